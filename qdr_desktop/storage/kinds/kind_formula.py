"""Formulas."""

from qdr_desktop.formula.input import FormulaInput
from qdr_desktop.rules.report import Report
from qdr_desktop.storage.contents import Contents
from qdr_desktop.storage.kinds import Kind
from qdr_desktop.storage.roll import Roll

FormulaRoll = Roll[FormulaInput, Report]


class FormulaKind(Kind[FormulaInput, Report]):
    name, state_type, outcome_type = "formula", FormulaInput, Report

    def report(self, roll: FormulaRoll) -> Report:
        return roll.outcome

    def caption(self, roll: FormulaRoll) -> str:
        return super().caption(roll) if roll.preset_name else roll.inputs.formula.strip()[:60]

    def summary(self, state: FormulaInput, contents: Contents) -> str:
        return state.formula[:100]

    def fault(self, state: FormulaInput, contents: Contents) -> str:
        from qdr_desktop.formula.language import fault  # not needed for the first paint

        return fault(state.formula, contents.bag.values)

    def listing(self, state: FormulaInput) -> dict[str, object]:
        return {"formula": state.formula}


KIND = FormulaKind()
