"""The Formula tab."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.formula import bag, criticals, language, words
from qdr_desktop.formula.bag import Modifier, Variable
from qdr_desktop.formula.dice_bag import DiceBag
from qdr_desktop.formula.doubts import MissingVariableError
from qdr_desktop.formula.input import MAX_PINS, FormulaInput, Pin
from qdr_desktop.formula.language import Formula, FormulaOdds
from qdr_desktop.formula.outcome import FormulaOutcome
from qdr_desktop.i18n import _
from qdr_desktop.models.session.odds import Odds
from qdr_desktop.models.session.services import Services
from qdr_desktop.models.tabs.document import Document
from qdr_desktop.models.tabs.tab import TabModel
from qdr_desktop.phrases import listed, quoted
from qdr_desktop.storage.kinds.kind_formula import KIND
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.merging import merged
from qdr_desktop.storage.library.records import Preset

_REMEMBERED = 100


class FormulaDocument(Document[FormulaInput]):
    def adapted(self, state: Any) -> FormulaInput:
        """Pinned formulas stay, so that presets can be compared with them."""
        adapted: FormulaInput = replace(state, pins=state.pins or self.value.pins)
        return adapted


class FormulaModel(TabModel[FormulaInput, FormulaOutcome]):
    """The Formula tab.

    `formula` is the present one, if it can be read. `odds` are those of its roll number `charted`.
    """

    kind, document_type, uses_group = KIND, FormulaDocument, True

    asked = Signal(object)  # the queries that must be answered before the roll

    def __init__(self, services: Services) -> None:
        super().__init__(services, FormulaInput())
        self.formula: Formula | None = None
        self.odds: Odds[FormulaOdds] = services.new_odds()
        self.odds_of_each: Odds[list[FormulaOdds]] = services.new_odds()
        self.pinned_odds: list[Odds[FormulaOdds]] = [services.new_odds() for slot in range(MAX_PINS)]
        self.earlier: list[str] = services.store.recall("formula/earlier", [], list[str])
        self._charted = 0

    @property
    def bag(self) -> DiceBag:
        return self.contents.bag

    @property
    def charted(self) -> int:
        return min(self._charted, len(self.formula.rolls) - 1) if self.formula else 0

    def chart(self, index: int) -> None:
        """Chooses whose odds are shown, of several rolls at once."""
        self._charted = index
        self.refresh()

    def completed(self, contents: Contents) -> Contents:
        if contents.bag == DiceBag():
            return replace(contents, bag=self.bag)
        used = {name for name, _value in self.formula.variables} if self.formula else set()
        lacking = used - set(contents.bag.values)
        brought = (each for each in self.bag.variables if each.label.casefold() in lacking)
        return replace(contents, bag=replace(contents.bag, variables=(*contents.bag.variables, *brought)))

    def _ask_about_pins(self) -> None:
        for slot, odds in enumerate(self.pinned_odds):
            if slot >= len(self.value.pins):
                odds.clear()
                continue
            pin = self.value.pins[slot]
            try:
                pinned = language.read(pin.formula, self.bag.values | dict(pin.variables))
            except InputError:
                odds.clear()
            else:
                odds.ask((pin.formula, pinned.variables), pinned.odds)

    def work_out(self) -> None:
        try:
            self.formula = formula = self._read()
            self.odds.ask((formula.text, formula.variables, self.charted), formula.rolls[self.charted].odds)
            if len(formula.rolls) > 1:
                question = (formula.text, formula.variables)
                self.odds_of_each.ask(question, lambda: [roll.odds() for roll in formula.rolls])
            else:
                self.odds_of_each.clear()
        except InputError:
            self.formula = None
            self.odds.clear()
            self.odds_of_each.clear()
            raise
        finally:
            self._ask_about_pins()

    def _read(self, answers: Mapping[str, str] | None = None) -> Formula:
        return language.read(self.value.formula, self.bag.values, answers)

    @property
    def rolled_preset(self) -> Preset | None:
        state = self.preset and self.preset.readable_state
        same = isinstance(state, FormulaInput) and state.formula == self.value.formula
        return self.preset if same else None

    def _play(self, formula: Formula, answers: Mapping[str, str], dice: Dice) -> FormulaOutcome:
        value, is_one_roll = self.value, len(formula.rolls) == 1
        return FormulaOutcome(
            formula.text.strip(),
            tuple(formula.roll_each(dice, value.times)),
            comment=formula.comment,
            at_least=value.at_least,
            asked_of="" if is_one_roll else formula.rolls[min(self.charted, len(formula.rolls) - 1)].text,
            variables=formula.variables,
            answers=tuple((q.prompt, q.caption_of(answers[q.prompt])) for q in formula.queries),
            is_secret=formula.is_secret,
        )

    def roll(self) -> None:
        """A formula with queries is not rolled yet: `asked` is emitted, and `roll_with` takes the answers."""
        queries = language.queries_of(self.value.formula)
        if queries and not isinstance(self.error, MissingVariableError):
            self.asked.emit(queries)
        else:
            self._roll({})

    def roll_with(self, answers: Mapping[str, str]) -> None:
        """Raises an InputError if the answers make no formula, so that they can be corrected."""
        with suppress(MissingVariableError):  # that is mended on the tab
            self._read(answers)
        self._roll(answers)

    def _roll(self, answers: Mapping[str, str]) -> None:
        if outcome := self.throw(lambda dice: self._play(self._read(answers), answers, dice)):
            others = (text for text in self.earlier if text != outcome.formula)
            self.earlier = [*others, outcome.formula][-_REMEMBERED:]
            self.services.store.remember("formula/earlier", self.earlier)
            self.publish(outcome)

    @property
    def critical_dice(self) -> str:
        """The dice that a natural 20 on the screen has yet to add to its damage, or empty."""
        return listed(criticals.critical_dice(self.shown.outcome).values(), 3) if self.shown else ""

    def add_critical_dice(self) -> None:
        shown = self.shown
        if shown and (outcome := self.throw(partial(criticals.with_critical_dice, shown.outcome))):
            self.amend(outcome)

    @property
    def saved_rolls(self) -> list[Preset]:
        """The saved formulas of the dice bag, or with no bag those of all groups."""
        groups = {group_id: group.position for group_id, group in self.library.groups.items()}
        presets = [
            preset
            for preset in self.library.presets.values()
            if preset.kind == self.kind.name and self.group_id in (None, preset.group_id)
        ]
        return sorted(presets, key=lambda preset: (groups.get(preset.group_id, 0), preset.position))

    @property
    def last_total(self) -> int | None:
        """Before quick modifiers, and only while the odds shown are those of the roll on the screen."""
        if not (self.shown and self.formula):
            return None
        outcome, formula = self.shown.outcome, self.formula
        same = (outcome.formula, outcome.variables) == (formula.text.strip(), formula.variables)
        if not same or len(outcome.rolls) != len(formula.rolls):
            return None
        rolled = outcome.rolls[self.charted]
        is_as_charted = rolled.source == formula.rolls[self.charted].text  # a query may have changed it
        return rolled.total if is_as_charted and "critical_dice" not in rolled.remarks else None

    @property
    def present_pin(self) -> Pin | None:
        """What pinning would keep: the roll whose odds are shown."""
        if not self.formula:
            return None
        text = self.formula.rolls[self.charted].text
        return Pin(text, language.read(text, self.bag.values).variables)

    @property
    def can_pin(self) -> bool:
        return len(self.value.pins) < MAX_PINS and self.present_pin not in (None, *self.value.pins)

    def contest(self, slot: int) -> str:
        """Says whether the present roll or the pinned one wins. It is empty until both have their odds."""
        present, pin = self.present_pin, self.value.pins[slot]
        own, other = self.odds.fresh, self.pinned_odds[slot].fresh
        if not (present and own and other) or present == pin:
            return ""
        return words.contest_sentence(present.name, pin.name, own.totals.against(other.totals))

    def pin(self) -> None:
        if self.can_pin:
            self.edit(_("Pin a formula"), pins=(*self.value.pins, self.present_pin))

    def unpin(self, slot: int) -> None:
        self.edit(_("Unpin a formula"), pins=self.value.pins[:slot] + self.value.pins[slot + 1 :])

    def add_to_roll(self, modifier: Modifier) -> None:
        if self.shown:
            outcome = self.shown.outcome
            changes = (*outcome.changes, modifier.change(self.bag.values))
            self.amend_with_undo(_("Add a quick modifier"), replace(outcome, changes=changes))

    def read_modifiers(self, text: str) -> tuple[Modifier, ...]:
        """Reads the typed quick modifiers. Those that stay keep their names and notes."""
        known = {modifier.caption: modifier for modifier in self.bag.modifiers}
        words = text.replace(",", " ").replace("\u00a0", "").replace(" %", "%").split()
        typed = (bag.read_modifier(word, self.bag.values) for word in words)
        return tuple(known.get(modifier.caption, modifier) for modifier in typed)

    def set_modifiers(self, modifiers: tuple[Modifier, ...]) -> None:
        text = _("Change the quick modifiers")
        self._change_bag(text, lambda bag: replace(bag, modifiers=modifiers), merge=True)

    def _change_bag(self, text: str, change: Callable[[DiceBag], DiceBag], *, merge: bool) -> None:
        self.library.change_contents(
            self.group_id, text, lambda c: replace(c, bag=change(c.bag)), merge=merge
        )

    def read_label(self, index: int, text: str) -> str:
        """A name for the variable at `index`, which may be one past the last."""
        label, others = text.strip(), self.bag.variables[:index] + self.bag.variables[index + 1 :]
        bag.check_label(label)
        if any(other.label.casefold() == label.casefold() for other in others):
            raise InputError(_("This bag has a variable {name} already.").format(name=quoted(label)))
        return label

    def put_variable(self, index: int, variable: Variable | None, *, merge: bool = False) -> None:
        """Adds one at the end, changes one, or with None removes it."""
        old = self.bag.variables
        new = old[:index] + ((variable,) if variable else ()) + old[index + 1 :]
        if not variable:
            text = _("Remove a variable")
        else:
            text = _("Change a variable") if index < len(old) else _("Add a variable")

        def changed(bag: DiceBag) -> DiceBag:
            if variable and index < len(old):
                bag = bag.renamed(old[index].label, variable.label)
            return replace(bag, variables=merged(old, new, bag.variables))

        self._change_bag(text, changed, merge=merge)
