"""Shadowrun 2D6 sheets."""

from qdr_desktop.rules.report import Report
from qdr_desktop.rules.sr2d6.sheet import Sheet
from qdr_desktop.storage.contents import Contents
from qdr_desktop.storage.kinds import Kind
from qdr_desktop.storage.roll import Roll

SheetRoll = Roll[Sheet, tuple[str, Report]]


class SheetKind(Kind[Sheet, tuple[str, Report]]):
    name, state_type, outcome_type = "2d6", Sheet, tuple[str, Report]
    is_document = True
    passing_fields = ("selected",)

    def report(self, roll: SheetRoll) -> Report:
        return roll.outcome[1]

    def caption(self, roll: SheetRoll) -> str:
        return " · ".join(name for name in (roll.preset_name or roll.inputs.name, roll.outcome[0]) if name)

    def summary(self, state: Sheet, contents: Contents) -> str:
        return "2D6"


KIND = SheetKind()
