"""The Formula tab."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.formula import bag, language, play
from qdr_desktop.formula.bag import Modifier, Variable
from qdr_desktop.formula.dice_bag import DiceBag
from qdr_desktop.formula.input import FormulaInput
from qdr_desktop.formula.language import Formula, FormulaOdds
from qdr_desktop.formula.play import FormulaOutcome
from qdr_desktop.models.odds import Odds
from qdr_desktop.models.services import Services
from qdr_desktop.models.tab import TabModel
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.report import Report
from qdr_desktop.storage.kinds.kind_formula import KIND
from qdr_desktop.storage.merging import merged
from qdr_desktop.storage.records import Preset

_REMEMBERED = 100


class FormulaModel(TabModel[FormulaInput, Report]):
    kind, uses_group = KIND, True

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
            formula = language.read(text, self.contents.bag.values)
        except InputError:
            odds.clear()
            raise
        odds.ask((text, self.contents.bag.variables), formula.odds)

    def work_out(self) -> None:
        if not self.value.pinned:
            self.pinned_odds.clear()
        else:
            with suppress(InputError):
                self._ask(self.pinned_odds, self.value.pinned)
        self._ask(self.odds, self.value.formula)

    def _formula(self) -> Formula:
        return language.read(self.value.formula, self.contents.bag.values)

    @property
    def rolled_preset(self) -> Preset | None:
        state = self.preset and self.preset.readable_state
        same = isinstance(state, FormulaInput) and state.formula == self.value.formula
        return self.preset if same else None

    def roll(self) -> None:
        if outcome := self.throw(lambda dice: play.roll(self._formula(), self.value.times, dice)):
            self.outcome, self._rolled_question = outcome, (self.value.formula, self.contents.bag.variables)
            self.earlier = [*(text for text in self.earlier if text != outcome.formula), outcome.formula][
                -_REMEMBERED:
            ]
            self.services.store.remember("formula/earlier", self.earlier)
            self.publish(play.report(outcome))

    @property
    def last_total(self) -> int | None:
        """Before quick modifiers, and only while the odds shown are those of that roll."""
        current = self._rolled_question == (self.value.formula, self.contents.bag.variables)
        return (
            self.outcome.rolls[0].total if self.outcome and current and len(self.outcome.rolls) == 1 else None
        )

    def toggle_pin(self) -> None:
        self.set("pinned", "" if self.value.pinned else self.value.formula.strip())

    def add_to_roll(self, modifier: Modifier) -> None:
        if self.outcome:
            self.outcome = self.outcome.modified(modifier, self.contents.bag.values)
            self.amend(play.report(self.outcome))

    def read_modifiers(self, text: str) -> tuple[Modifier, ...]:
        """Those that stay keep their names and notes."""
        known = {modifier.caption: modifier for modifier in self.contents.bag.modifiers}
        words = text.replace(",", " ").replace("\u00a0", "").replace(" %", "%").split()
        typed = (bag.read_modifier(word, self.contents.bag.values) for word in words)
        return tuple(known.get(modifier.caption, modifier) for modifier in typed)

    def set_modifiers(self, modifiers: tuple[Modifier, ...], merge: bool = False) -> None:
        self._change_bag("Change the quick modifiers", merge, lambda bag: replace(bag, modifiers=modifiers))

    def _change_bag(self, text: str, merge: bool, change: Callable[[DiceBag], DiceBag]) -> None:
        self.library.change_contents(
            self.group_id, text, lambda c: replace(c, bag=change(c.bag)), merge=merge
        )

    def put_variable(self, index: int, variable: Variable | None, merge: bool = False) -> None:
        """Adds one at the end, changes one, or with None removes it."""
        before, after = self.contents.bag.variables[:index], self.contents.bag.variables[index + 1 :]
        if variable and not merge:
            bag.check_label(variable.label)
            if any(other.label.casefold() == variable.label.casefold() for other in before + after):
                raise InputError(f"This bag has a variable {quoted(variable.label)} already.")
            if variable.low > variable.high:
                raise InputError("The lowest value must not be above the highest.")
            if not variable.low <= variable.value <= variable.high:
                raise InputError(f"The value must lie from {variable.low} to {variable.high}.")
        kept = (variable,) if variable else ()
        old, new = self.contents.bag.variables, before + kept + after
        self._change_bag(
            "Change a variable", merge, lambda bag: replace(bag, variables=merged(old, new, bag.variables))
        )
