"""Every offer is read before it is made, so that none leads to a refusal."""

from collections.abc import Callable, Sequence

from qdr_desktop.formula.doubts import Fix, FormulaError

_MOST_OFFERS = 6
_MOST_STEPS = 8
_MOST_CHARACTERS = 12_000  # read for one formula's offers, so that typing is never held up


class OfferCheck:
    """Tries out the offers for one formula. `read` raises a FormulaError for what it refuses."""

    def __init__(self, read: Callable[[str], object]) -> None:
        self._read, self._characters_left = read, _MOST_CHARACTERS

    def sound(self, fixes: Sequence[Fix], steps: int = 0) -> list[Fix]:
        """Those that can be read. One that meets a further doubt gives way to that doubt's offers."""
        found: dict[str, Fix] = {}
        for fix in fixes:
            self._characters_left -= len(fix.formula)
            if self._characters_left < 0:
                break
            try:
                self._read(fix.formula)
            except FormulaError as error:
                if steps < _MOST_STEPS and not error.is_guess:
                    further = self.sound(error.fixes, steps + 1)
                    # Where a doubt has several readings, each of them keeps a place among the offers.
                    found |= {each.formula: each for each in further[: _MOST_OFFERS // len(fixes) or 1]}
            else:
                found[fix.formula] = fix
            if len(found) >= _MOST_OFFERS:
                break
        return list(found.values())[:_MOST_OFFERS]
