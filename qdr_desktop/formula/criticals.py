"""The dice that a natural 20 adds to the damage that was rolled with it, as in 1d20+7; 2d6+4."""

from fractions import Fraction

from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.formula.language import read
from qdr_desktop.formula.outcome import FormulaOutcome, Rolled, written
from qdr_desktop.formula.terms import Labelled, Sum, Term
from qdr_desktop.formula.throwing import Throwing


def _has_d20(term: Term) -> bool:
    if isinstance(term, Throwing) and term.faces.fixed and term.faces.lowest == 20:
        return True
    return any(map(_has_d20, term.parts))


def _dice_of(term: Term, code: str, sign: int = 1, label: str = "") -> str | None:
    """The dice of a sum without its numbers, each with its sign. It is None for all but a plain sum."""
    if term.fixed:
        return ""
    if isinstance(term, Labelled):
        return _dice_of(term.parts[0], code, sign, f"[{term.label}]")
    if isinstance(term, Throwing) and not term.endings.total.count:
        return f"{'+' if sign > 0 else '-'}{code[slice(*term.span)]}{label}"
    if isinstance(term, Sum):
        parts = [_dice_of(part, code, sign * own_sign, label) for own_sign, part in term.signed]
        return None if None in parts else "".join(filter(None, parts))
    return None


def critical_dice(outcome: FormulaOutcome) -> dict[int, str]:
    """The dice still to add, by the index of each roll between a natural 20 and the next d20."""
    owed, is_critical = {}, False
    if not outcome.asked_of or not any("natural_20" in rolled.remarks for rolled in outcome.rolls):
        return {}
    for index, rolled in enumerate(outcome.rolls):
        try:
            (roll,) = read(rolled.source, dict(outcome.variables)).rolls
        except InputError:  # an entry of the log may come from anywhere
            return {}
        if _has_d20(roll.term):
            is_critical = "natural_20" in rolled.remarks
        elif is_critical and "critical_dice" not in rolled.remarks:
            if dice := _dice_of(roll.term, roll.code):
                owed[index] = dice.removeprefix("+")
    return owed


def _added(rolled: Rolled, extra: Rolled) -> Rolled:
    exact = Fraction(rolled.exact or rolled.total) + extra.total
    more = dict(extra.subtotals)
    return replace(
        rolled,
        total=int(exact),
        exact="" if exact == int(exact) else written(exact),
        text=f"{rolled.text}{'' if extra.text.startswith('-') else '+'}{extra.text}",
        parts=rolled.parts + extra.parts,
        subtotals=tuple(
            (label, written(Fraction(value) + Fraction(more.get(label, 0))))
            for label, value in rolled.subtotals
        ),
        remarks=(*rolled.remarks, "critical_dice"),
    )


def with_critical_dice(outcome: FormulaOutcome, dice: Dice) -> FormulaOutcome:
    """Rolls the dice that are owed. Those already on the table stay as they fell."""
    rolls = list(outcome.rolls)
    for index, formula in critical_dice(outcome).items():
        rolls[index] = _added(rolls[index], read(formula, dict(outcome.variables)).roll(dice))
    return replace(outcome, rolls=tuple(rolls))
