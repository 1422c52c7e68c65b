"""The Formula tab."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.formula import bag, language, play
from qdr_desktop.formula.bag import Modifier, Variable
from qdr_desktop.formula.input import FormulaInput
from qdr_desktop.formula.language import Formula, FormulaOdds
from qdr_desktop.formula.play import FormulaOutcome
from qdr_desktop.models.odds import Odds
from qdr_desktop.models.services import Services
from qdr_desktop.models.tab import TabModel
from qdr_desktop.phrases import quoted

_REMEMBERED = 100


class FormulaModel(TabModel[FormulaInput]):
    kind, title = "formula", "Formula"

    def __init__(self, services: Services) -> None:
        super().__init__(services, FormulaInput())
        self.odds: Odds[FormulaOdds] = services.new_odds()
        self.pinned_odds: Odds[FormulaOdds] = services.new_odds()
        self.outcome: FormulaOutcome | None = None
        self.earlier: list[str] = services.store.recall("formula/earlier", [], list[str])
        self._rolled_question: object = None
        self.refresh()

    def adapted(self, state: Any) -> FormulaInput:
        """A pinned formula stays, so that presets can be compared with it."""
        adapted: FormulaInput = replace(state, pinned=state.pinned or self.value.pinned)
        return adapted

    def _ask(self, odds: Odds[FormulaOdds], text: str) -> None:
        try:
            formula = language.read(text, self.kit.values)
        except InputError:
            odds.clear()
            raise
        odds.ask((text, self.kit.variables), formula.odds)

    def work_out(self) -> None:
        if not self.value.pinned:
            self.pinned_odds.clear()
        else:
            with suppress(InputError):
                self._ask(self.pinned_odds, self.value.pinned)
        self._ask(self.odds, self.value.formula)

    def _formula(self) -> Formula:
        return language.read(self.value.formula, self.kit.values)

    @property
    def roll_name(self) -> str:
        state = self.preset and self.preset.readable_state
        same = isinstance(state, FormulaInput) and state.formula == self.value.formula
        return super().roll_name if same else self.value.formula.strip()[:60]

    def roll(self) -> None:
        if outcome := self.throw(lambda dice: play.roll(self._formula(), self.value.times, dice)):
            self.outcome, self._rolled_question = outcome, (self.value.formula, self.kit.variables)
            self.earlier = [*(text for text in self.earlier if text != outcome.formula), outcome.formula][
                -_REMEMBERED:
            ]
            self.services.store.remember("formula/earlier", self.earlier)
            self.publish(play.report(outcome))

    @property
    def last_total(self) -> int | None:
        """Before quick modifiers, and only while the odds shown are those of that roll."""
        current = self._rolled_question == (self.value.formula, self.kit.variables)
        return (
            self.outcome.rolls[0].total if self.outcome and current and len(self.outcome.rolls) == 1 else None
        )

    def toggle_pin(self) -> None:
        self.set("pinned", "" if self.value.pinned else self.value.formula.strip())

    def add_to_roll(self, modifier: Modifier) -> None:
        if self.outcome:
            self.outcome = self.outcome.modified(modifier, self.kit.values)
            self.publish(play.report(self.outcome), follows=True)

    def read_modifiers(self, text: str) -> tuple[Modifier, ...]:
        """Those that stay keep their names and notes."""
        known = {modifier.caption: modifier for modifier in self.kit.modifiers}
        words = text.replace(",", " ").replace("\u00a0", "").replace(" %", "%").split()
        typed = (bag.read_modifier(word, self.kit.values) for word in words)
        return tuple(known.get(modifier.caption, modifier) for modifier in typed)

    def set_modifiers(self, modifiers: tuple[Modifier, ...], merge: bool = False) -> None:
        self.library.edit_kit(self.group_id, "Change the quick modifiers", merge, modifiers=modifiers)

    def put_variable(self, index: int, variable: Variable | None, merge: bool = False) -> None:
        """Adds one at the end, changes one, or with None removes it."""
        before, after = self.kit.variables[:index], self.kit.variables[index + 1 :]
        if variable and not merge:
            bag.check_label(variable.label)
            if any(other.label.casefold() == variable.label.casefold() for other in before + after):
                raise InputError(f"This bag has a variable {quoted(variable.label)} already.")
            if variable.low > variable.high:
                raise InputError("The lowest value must not be above the highest.")
            if not variable.low <= variable.value <= variable.high:
                raise InputError(f"The value must lie from {variable.low} to {variable.high}.")
        kept = (variable,) if variable else ()
        self.library.edit_kit(self.group_id, "Change a variable", merge, variables=before + kept + after)
