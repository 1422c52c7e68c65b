"""The SR4 Pool tab."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict, replace

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.formula.sr4_die import sr4_setup
from qdr_desktop.i18n import _
from qdr_desktop.limits import max_length_of, range_of
from qdr_desktop.models.session.odds import Odds
from qdr_desktop.models.session.services import Services
from qdr_desktop.models.tabs.document import Document
from qdr_desktop.models.tabs.tab import TabModel
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.sr4.characters import sources
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.codes import read_wounds
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.lasting import ended
from qdr_desktop.rules.sr4.pools import play, words
from qdr_desktop.rules.sr4.pools.play import EdgeUse, Outcome
from qdr_desktop.rules.sr4.pools.setup import Setup, Source, Sr4Test, TableRules
from qdr_desktop.rules.sr4.solo.inputs import Attacked, Choices
from qdr_desktop.storage.kinds.kind_sr4 import KIND, StoredOutcome, outcome_of
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.held import Held
from qdr_desktop.storage.library.records import Preset

if TYPE_CHECKING:
    from qdr_desktop.models.tabs.sr4_solo import SoloModel
    from qdr_desktop.odds.summary import Charted
    from qdr_desktop.rules.sr4.pools.chances import Sr4Odds


def _odds(setup: Setup) -> "Sr4Odds[Charted]":
    from qdr_desktop.rules.sr4.pools.odds import odds  # on the worker, after the first paint

    return odds(setup)


def _rescue_odds(outcome: Outcome) -> dict[EdgeUse, float]:
    from qdr_desktop.rules.sr4.pools.odds import rescue_odds

    return rescue_odds(outcome)


def _choices_key(group_id: int | None, source: Source) -> str:
    return f"sr4/choices/{group_id}/{source.name}"


class Sr4Document(Document[Sr4Test]):
    def adapted(self, state: Sr4Test) -> Sr4Test:
        """The glitch rules belong to the table: a preset that sets none leaves them as they are."""
        usual, table = asdict(TableRules()), asdict(self.services.table_rules)
        return replace(state, **{name: table[name] for name in usual if getattr(state, name) == usual[name]})

    def _hold(self, held: Held[Sr4Test]) -> None:
        if held.value.table_rules != self.value.table_rules:
            self.services.set_table_rules(held.value.table_rules)
        test = held.value
        if test.source and test.source == self.value.source and test.choices != self.value.choices:
            self.services.store.remember(_choices_key(self._group_of(held), test.source), test.choices)
        super()._hold(held)

    def switch_to(self, held: Held[Sr4Test], text: str) -> None:
        last = (self.value, self.preset.id if self.preset else None)
        self.services.store.remember(f"sr4/last/{self.group_id}", last)
        super().switch_to(held, text)


class Sr4Model(TabModel[Sr4Test, StoredOutcome]):
    kind, document_type, uses_group = KIND, Sr4Document, True

    def __init__(self, services: Services) -> None:
        super().__init__(services, Sr4Test())
        self.setup: Setup | None = None
        self.outcome: Outcome | None = None
        self.odds: Odds[Sr4Odds[Charted]] = services.new_odds()
        self.rescue: Odds[dict[EdgeUse, float]] = services.new_odds()
        self._unfinished = False
        self._solo: SoloModel | None = None
        self.document.switching.connect(self._end_extended_test)
        self.document.replaced.connect(self._show_waiting_attack)
        services.woke.connect(self._show_waiting_attack)

    @property
    def character(self) -> Character:
        return self.contents.boosted

    @property
    def condition(self) -> Condition:
        return self.contents.condition

    @property
    def solo(self) -> "SoloModel":
        """Weapons, spells and attacks on the character. The first use loads the fight's rules."""
        if not self._solo:
            from qdr_desktop.models.tabs.sr4_solo import SoloModel

            self._solo = SoloModel(self)
        return self._solo

    @property
    def plays_solo(self) -> bool:
        """Whether an action or an attack is loaded. Until the first paint is over, none is."""
        return self.services.awake and (self.value.is_action or self.value.attacked is not None)

    @property
    def shows_solo(self) -> bool:
        return bool(self.shown and self.shown.outcome.played)

    @property
    def pool_size(self) -> int:
        """What the pool's field shows: for an action, all its dice but the modifier."""
        planned = self.solo.planned if self.plays_solo and not self.value.attacked else None
        return planned.action.pool.size - self.value.modifier if planned else self.value.pool

    @property
    def has_character(self) -> bool:
        return self.character_id is not None

    @property
    def character_id(self) -> int | None:
        return self.group_id if self.contents.is_character else None

    @property
    def characters(self) -> dict[int, str]:
        """The names of the groups that are characters, by id."""
        groups = self.library.groups.values()
        return {group.id: group.name for group in groups if self.library.contents(group.id).is_character}

    def edited(self, fields: dict[str, Any]) -> Sr4Test:
        """A figure of the user's own cuts the test loose from the character."""
        test = super().edited(fields)
        if fields.get("again") is not None:
            test = replace(test, roll_again=True)
        if test.is_action:
            return replace(test, source=None, choices=Choices()) if "pool" in fields else test
        if self.kind.resolved(test, self.contents) == test:
            return test
        if "pool" in fields:  # other dice altogether, and no longer that skill, initiative or resistance
            kind = "simple" if test.kind == "initiative" else test.kind
            test = replace(test, kind=kind, specialisation="", specialised=False, resists_damage=False)
        return replace(test, source=None)

    @property
    def rolled_preset(self) -> Preset | None:
        """The preset that the roll is logged under; None once another pool is typed over it."""
        preset = self.preset
        saved = preset.readable_state if preset else None
        if saved is None or self.value.attacked:
            return None
        saved = self.kind.resolved(saved, self.contents)
        return preset if (saved.pool, saved.source) == (self.value.pool, self.value.source) else None

    @property
    def shows_loaded_roll(self) -> bool:
        """Whether the result on the screen comes from the pool that is loaded, whatever its modifiers."""
        shown, test, preset = self.shown, self.value, self.rolled_preset
        if not shown or (shown.group_id, shown.preset_id) != (self.group_id, preset.id if preset else None):
            return False
        if test.attacked and shown.inputs.attacked:
            return test.attacked.words == shown.inputs.attacked.words
        if test.attacked or shown.inputs.attacked:
            return False
        return shown.inputs.source == test.source and bool(test.source or shown.inputs.pool == test.pool)

    def _setup(self) -> Setup:
        return sr4_setup(self.value, self.contents.standing, self.contents.bag.values)

    def work_out(self) -> None:
        if self.plays_solo:
            self.setup = None
            self.odds.clear()
            self.solo.work_out()
            return
        try:
            self.setup = setup = self._setup()
            rule, count = setup.opening(setup.size, self.value.edge_before)
            rule.check(setup.die, count)
        except InputError:
            self.setup = None
            self.odds.clear()
            raise
        if self.odds_are_of_edge_roll and self.outcome:
            self.setup = setup = self.outcome.setup
        self._ask_for_odds(setup)

    def _ask_for_odds(self, setup: Setup) -> None:
        from qdr_desktop.rules.sr4.pools.plain_odds import is_plain, plain_odds  # after the first paint

        question = (setup.test, setup.standing, self.contents.bag.variables)
        if is_plain(setup):
            self.odds.ask(question, lambda: plain_odds(setup), needs_numpy=False)
        else:
            self.odds.ask(question, lambda: _odds(setup))

    @property
    def odds_are_of_edge_roll(self) -> bool:
        """The tick for Edge clears itself, but the chart stays with that roll until an input changes."""
        shown = self.shown
        if (
            not shown
            or not self.outcome
            or not shown.inputs.edge_before
            or shown.group_id != self.group_id
            or self.continues
        ):
            return False
        same_dice = self.outcome.setup.size == self.value.size_for(self.contents.standing)
        return same_dice and replace(shown.inputs, edge_before=False) == self.value

    @property
    def pool_working(self) -> str:
        return words.pool_working(Setup(self.value, self.contents.standing))

    @property
    def hits_for_sale(self) -> int:
        return play.hits_for_sale(Setup(self.value, self.contents.standing))

    @property
    def continues(self) -> bool:
        """Whether the next roll belongs to an extended test that is under way."""
        if not self._unfinished or not self.shown or self.shown.group_id != self.group_id:
            return False
        return replace(self.shown.inputs, edge_before=False) == self.value  # the tick clears itself

    @property
    def formula(self) -> str:
        """The formula of the roll on the screen; before the first roll, that of the test as it is set up."""
        if self.outcome:
            setup, size = self.outcome.setup, self.outcome.attempts[0].size
        elif self.setup and not self.entry:
            setup, size = self.setup, self.setup.size
        else:
            return ""
        has_dice = setup.opening(size, setup.test.edge_before)[1]
        return setup.formula(size, setup.test.edge_before) if has_dice else ""

    @property
    def dice_text(self) -> str:
        return f"{self.outcome.last.tally.text} = {self.outcome.last.tally.hits}" if self.outcome else ""

    def choose_group(self, group_id: int | None) -> None:
        """Switches to a character, who comes back with the test that they last had."""
        if group_id == self.group_id:
            return
        store = self.services.store
        test, preset_id = store.recall(f"sr4/last/{group_id}", (Sr4Test(), None), tuple[Sr4Test, int | None])
        preset = self.library.presets.get(preset_id or 0)
        held = preset_id if preset and preset.group_id == group_id else None
        self.load(test, group_id, held, _("Switch character"))

    def _end_extended_test(self) -> None:
        self._unfinished = False

    def load_source(self, source: Source, group_id: int | None) -> None:
        """One of a character's pools that is no preset. An action comes back as it was last used."""
        test = sources.plain_test(source, self.library.contents(group_id).boosted)
        choices = self.services.store.recall(_choices_key(group_id, source), Choices())
        self.load(replace(test, choices=choices) if test.is_action else test, group_id)

    def type_attack(self, words: str) -> None:
        """Takes what the game master said. With no words, the tab is back at what was loaded."""
        typed = self.value.attacked or Attacked("")
        if words != typed.words:
            typed = replace(typed, words=words, rolled="")
        self.set_quietly(attacked=typed if words.strip() else None)

    def _show_waiting_attack(self) -> None:
        if self.plays_solo:
            self.solo.show_waiting()

    def answer_attack(self, **fields: Any) -> None:
        if self.value.attacked:
            self.set_quietly(attacked=replace(self.value.attacked, **fields))

    def change_situation(self, label: str, **fields: Any) -> None:
        text = _("Change {field}").format(field=quoted(label))
        self.library.change_contents(
            self.group_id, text, lambda c: replace(c, situation=replace(c.situation, **fields))
        )

    def start_pass(self) -> None:
        self.library.change_contents(
            self.group_id, _("New pass"), lambda c: replace(c, situation=c.situation.in_new_pass())
        )

    def end_status(self, status_id: str) -> None:
        """Drops a sustained spell, or ends another lasting effect."""

        def without(contents: Contents) -> Contents:
            passing = tuple(status for status in contents.situation.statuses if status.id != status_id)
            condition = ended(contents.roller, contents.condition, status_id)
            return replace(
                contents, condition=condition, situation=replace(contents.situation, statuses=passing)
            )

        self.library.change_contents(self.group_id, _("End an effect"), without)

    def change_character(self, field: str, value: object, label: str, merge: bool = False) -> None:
        def change(contents: Contents) -> Contents:
            return replace(contents, character=replace(contents.roller, **{field: value}))

        text = _("Change {field}").format(field=quoted(label))
        self.library.change_contents(self.group_id, text, change, merge=merge)

    def set_physical(self, boxes: int) -> None:
        self.change_condition(_("Change wounds"), lambda c: c.condition.with_wounds(boxes, c.condition.stun))

    def set_stun(self, boxes: int) -> None:
        self.change_condition(_("Change wounds"), lambda c: c.condition.with_stun(c.boosted, boxes))

    def take_damage(self, typed: str) -> None:
        """Marks typed damage, such as "6P", "3S" or "4P 2S". A negative number heals."""
        wounds = read_wounds(typed)

        def damaged(contents: Contents) -> Condition:
            condition = contents.condition
            for wound in wounds:
                condition = condition.damaged(contents.boosted, wound.value, stun=wound.stun)
            return condition

        self.change_condition(_("Change wounds"), damaged)

    def spend_edge_points(self, points: int) -> None:
        """Spends the character's Edge. A negative number hands points back."""
        self.change_condition(_("Change Edge"), lambda c: c.condition.spending_edge(c.roller, points))

    def change_condition(self, text: str, condition: Callable[[Contents], Condition]) -> None:
        self.library.change_contents(self.group_id, text, lambda c: replace(c, condition=condition(c)))

    @staticmethod
    def read_helpers(text: str) -> tuple[int, ...]:
        pools, most = text.replace(",", " ").replace(";", " ").split(), max_length_of(Sr4Test, "helpers")
        if len(pools) > most:
            raise InputError(_("At most {n} can help.").format(n=most))
        return tuple(int(range_of(Sr4Test, "threshold").read(pool, _("A helper's pool"))) for pool in pools)

    def roll(self) -> None:
        if self.value.is_action or self.value.attacked:
            self.solo.roll()
        elif outcome := self.throw(lambda dice: play.roll(self._setup(), dice)):
            if outcome.edge_used:
                self.library.change_contents(self.group_id, "", Contents.after_spending_edge)
            self.publish(self._stored(outcome))
            if self.value.kind == "initiative":
                self.library.change_contents(
                    self.group_id, _("New turn"), lambda c: replace(c, situation=c.situation.in_new_turn())
                )
            if outcome.edge_used:
                self.set_quietly(edge_before=False)  # or the next Enter would spend another point

    def buy_hits(self) -> None:
        if outcome := self.throw(lambda _dice: play.buy(self._setup())):
            self.publish(self._stored(outcome), "buy")

    def repeat(self, action: str) -> None:
        if action == "buy":
            self.buy_hits()
        else:
            self.roll()

    def _stored(self, outcome: Outcome) -> StoredOutcome:
        return StoredOutcome.of(outcome, self.contents.bag.values)

    def follow_result(self) -> None:
        self.outcome = outcome = outcome_of(self.shown) if self.shown and not self.shows_solo else None
        if self._solo or self.shows_solo:
            self.solo.follow_result()
        self._unfinished = bool(outcome and outcome.can_continue)
        if outcome and not outcome.success:
            self.rescue.ask(outcome, lambda: _rescue_odds(outcome))
        else:
            self.rescue.clear()
        if self.setup and self.setup.test != self.value:  # the chart was that of an earlier roll with Edge
            self.refresh()

    @property
    def edge_uses(self) -> list[EdgeUse]:
        """What Edge can do for the result on the screen, if whoever rolled it has any left."""
        if not self.outcome or not self.shown:
            return []
        roller = self.shown.group_id
        if (roller is not None and roller not in self.library.groups) or self.library.group_fault(roller):
            return []
        return play.edge_uses(self.outcome, self.library.contents(roller).standing.edge_left)

    def spend_edge(self, use: EdgeUse) -> None:
        def spend(dice: Dice) -> Outcome:
            if not self.outcome or use not in self.edge_uses:
                raise InputError(_("Edge cannot be used that way on this roll."))
            return play.spend_edge(self.outcome, use, dice)

        if (outcome := self.throw(spend)) and self.shown:
            self.library.change_contents(self.shown.group_id, "", Contents.after_spending_edge)
            self.amend(StoredOutcome.of(outcome, self.shown.outcome.variables))

    def roll_on(self, to_the_end: bool = False) -> None:
        def go_on(dice: Dice) -> Outcome:
            if not self.outcome or not self.outcome.can_continue:
                raise InputError(_("This test is over."))
            return play.roll_on(self.outcome, dice, to_the_end)

        if (outcome := self.throw(go_on)) and self.shown:
            self.amend(StoredOutcome.of(outcome, self.shown.outcome.variables))

    @property
    def last_hits(self) -> int | None:
        """The last roll's hits, to mark on the chart while that still shows the pool that was rolled."""
        outcome = self.outcome
        if not outcome or not self.setup or outcome.bought:
            return None
        rolled, shown = ((setup.size, setup.test.edge_before) for setup in (outcome.setup, self.setup))
        return outcome.last.hits if rolled == shown else None
