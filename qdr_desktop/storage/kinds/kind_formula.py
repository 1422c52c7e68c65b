"""Formulas."""

import msgspec

from qdr_desktop.formula.input import FormulaInput, Pin
from qdr_desktop.formula.outcome import FormulaOutcome
from qdr_desktop.rules.report import Report
from qdr_desktop.storage.kinds import Document, Kind, Viewer
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.links import Links
from qdr_desktop.storage.log.roll import Roll

FormulaRoll = Roll[FormulaInput, FormulaOutcome]


class FormulaKind(Kind[FormulaInput, FormulaOutcome]):
    name, state_type, outcome_type = "formula", FormulaInput, FormulaOutcome

    def report(self, roll: FormulaRoll) -> Report:
        from qdr_desktop.formula.words import report  # not needed for the first paint

        return report(roll.outcome)

    def caption(self, roll: FormulaRoll) -> str:
        if roll.preset_name:
            return super().caption(roll)
        return (roll.outcome.comment or roll.inputs.formula.strip())[:60]

    def view(self, roll: FormulaRoll, viewer: Viewer) -> Report | None:
        return None if roll.outcome.is_secret else self.report(roll)

    def summary(self, state: FormulaInput, contents: Contents) -> str:
        return state.formula[:100]

    def fault(self, state: FormulaInput, contents: Contents) -> str:
        from qdr_desktop.formula.language import fault  # not needed for the first paint

        return fault(state.formula, contents.bag.values)

    def listing(self, state: FormulaInput) -> dict[str, object]:
        return {"formula": state.formula}

    def to_file(self, state: FormulaInput, links: Links) -> Document:
        """Format 1 had one pin, as the text `pinned`. That is now the first of `pins`."""
        return super().to_file(state, links) | {"pinned": state.pins[0].formula if state.pins else ""}

    def from_file(self, document: Document, links: Links) -> Document:
        if "pinned" not in document:
            return document
        document = dict(document)
        pinned = msgspec.convert(document.pop("pinned"), str)
        pins = msgspec.convert(document.get("pins", ()), tuple[Pin, ...])
        if not pinned:
            pins = ()
        elif not pins or pins[0].formula != pinned:
            values = links.contents.bag.values
            used = tuple((name, value) for name, value in values.items() if name in pinned.casefold())
            pins = (Pin(pinned, used), *pins[1:])
        return document | {"pins": msgspec.to_builtins(pins)}


KIND = FormulaKind()
