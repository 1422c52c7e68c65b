"""A character's weapons and spells, and the attacks on them, on the SR4 Pool tab.

This module brings in the fight's rules, so the tab imports it only once it needs it.
"""

from collections.abc import Callable
from typing import Any
from uuid import uuid4

from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.models.session.odds import Odds
from qdr_desktop.models.tabs.tab import TabModel
from qdr_desktop.rules.fight.commands import Change
from qdr_desktop.rules.sr4.characters import sources
from qdr_desktop.rules.sr4.characters.gaps import GapError, filled
from qdr_desktop.rules.sr4.companions import owned
from qdr_desktop.rules.sr4.fight.actions.matrix.cybercombat import MatrixDefence
from qdr_desktop.rules.sr4.fight.combatants.companion import Companion
from qdr_desktop.rules.sr4.fight.commands import FillGap, Reload
from qdr_desktop.rules.sr4.fight.fight import Sr4Fight
from qdr_desktop.rules.sr4.pools.setup import Source, Sr4Test
from qdr_desktop.rules.sr4.solo import odds, planning, played
from qdr_desktop.rules.sr4.solo.announced import Announced, read_announced
from qdr_desktop.rules.sr4.solo.odds import EdgeOffer, SoloOdds
from qdr_desktop.rules.sr4.solo.planning import Chosen, Planned
from qdr_desktop.rules.sr4.solo.played import Played
from qdr_desktop.rules.sr4.solo.player import ME, OWNER, Player, State
from qdr_desktop.storage.kinds.kind_sr4 import StoredOutcome
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.merging import merged
from qdr_desktop.storage.log.entry import LogEntry

_ENTRIES_SEARCHED = 100


class SoloModel:
    """`chosen`, `told` and `planned` are about what is loaded, and `shown` about the result on the screen."""

    def __init__(self, tab: TabModel[Sr4Test, StoredOutcome]) -> None:
        self._tab, self._library, self._history = tab, tab.library, tab.services.history
        self.chosen: Chosen | None = None
        self.told: Announced | None = None
        self.planned: Planned | None = None
        self.shown: Played | None = None
        self._last_defence: tuple[LogEntry | None, Sr4Test] | None = None
        self.odds: Odds[SoloOdds] = tab.services.new_odds()
        self.edge_odds: Odds[list[EdgeOffer]] = tab.services.new_odds()

    def _player(self, group_id: int | None, contents: Contents | None = None) -> Player:
        group, contents = (
            self._library.groups.get(group_id or 0),
            contents or self._library.contents(group_id),
        )
        state = State(contents.condition, contents.situation)
        return Player(group.name if group else "", contents.roller, state, self._tab.value.table_rules)

    def _acting(self, contents: Contents | None = None) -> Player:
        """Returns the character, or their spirit or vehicle if one of its actions is loaded."""
        companion_id = sources.companion_of(self._tab.value.source)
        return replace(self._player(self._tab.group_id, contents), companion=companion_id)

    @property
    def companion(self) -> Companion | None:
        """The spirit or the vehicle whose action is loaded."""
        player = self._acting()
        try:
            found = player.combatant if player.companion else None
        except InputError:  # it is gone, or has a gap, which the tab's error names
            return None
        return found if isinstance(found, Companion) else None

    @property
    def companions_actions(self) -> dict[Source, str]:
        return planning.every_action(self._acting())

    def usual_action_of(self, companion_id: str) -> Source:
        """Returns the first of its actions."""
        try:
            return next(
                iter(planning.every_action(replace(self._player(self._tab.group_id), companion=companion_id)))
            )
        except InputError:  # loading any of them shows why
            return sources.action_source(("own_initiative", ""), companion_id)

    def send(self, command: Change[Sr4Fight], text: str = "") -> None:
        """Changes whoever is acting, as a step to undo. An InputError refuses it."""

        def changed(contents: Contents) -> Contents:
            player = self._acting(contents)
            fight = command.applied(player.fight())
            state = player.as_left_by(fight)
            if player.companion:
                vehicles = fight.library[OWNER].character.vehicles
                contents = replace(contents, character=replace(contents.roller, vehicles=vehicles))
            return replace(contents, condition=state.condition, situation=state.situation)

        changed(self._tab.contents)  # so that a refusal reaches the caller
        self._library.change_contents(self._tab.group_id, text or _(command.title), changed)

    def _change(self, group_id: int | None, text: str, change: Callable[[Player], State]) -> None:
        def changed(contents: Contents) -> Contents:
            state = change(self._player(group_id, contents))
            return replace(contents, condition=state.condition, situation=state.situation)

        self._library.change_contents(group_id, text, changed)

    @property
    def every_action(self) -> dict[Source, str]:
        return planning.every_action(self._player(self._tab.group_id))

    @property
    def findable_actions(self) -> dict[Source, str]:
        """The character's actions, and those of their spirits and vehicles."""
        return self.every_action | planning.companions_actions(self._player(self._tab.group_id))

    @property
    def passes(self) -> int:
        """The character's initiative passes, as a fight would count them."""
        return self._player(self._tab.group_id).combatant.passes

    def clear(self) -> None:
        self.chosen = self.told = self.planned = None

    def work_out(self) -> None:
        """Plans what is loaded, and asks for its odds. An InputError says why it cannot be rolled."""
        self.clear()
        test, player = self._tab.value, self._acting()
        try:
            if answer := test.attacked:
                self.told = told = read_announced(answer.words)
                self.planned = planning.attack_on(player, told, answer)
                self.odds.ask((player, told, answer), lambda: odds.attacked_odds(player, told, answer))
            else:
                self.chosen = planning.chosen(player, test)
                self.planned = planned = planning.own_action(player, test)
                self.odds.ask(planned, lambda: odds.own_odds(planned))
        except InputError:
            self.odds.clear()
            raise

    def follow_result(self) -> None:
        stored = self._tab.shown.outcome.played if self._tab.shown else None
        self.shown = shown = Played.read(stored) if stored else None
        if shown:
            self.edge_odds.ask(shown, lambda: odds.edge_offers(shown))

    @property
    def _roller(self) -> Player | None:
        """Whoever made the roll on the screen, unless they are gone or the roll was taken back."""
        roll, entry = self._tab.shown, self._tab.entry
        if not roll or not entry or entry.mark or roll.group_id not in self._library.groups:
            return None
        player = replace(self._player(roll.group_id), companion=self.shown.companion if self.shown else "")
        is_gone = player.companion and player.companion not in owned.owned_by(
            player.character, player.state.condition
        )
        return None if is_gone else player

    def roll(self) -> None:
        """What it costs is marked at once, as a step to undo."""
        tab = self._tab

        def throw(dice: Dice) -> Played:
            self.work_out()
            assert self.planned
            return played.roll(self._acting(), self.planned, dice, uuid4().hex)

        if not (result := tab.throw(throw)):
            return
        if result.is_attack_on_me and self.waits and self.shown and self.shown.harms:
            tab.services.told.emit(
                _("The attack before is not marked. Click it in the log to mark it."), False
            )
        text = _("Defend") if result.is_attack_on_me else result.result.action.caption()
        with self._history.step(text):
            outcome = StoredOutcome.of_played(result.stored(), tab.contents.standing)
            self._change(tab.group_id, text, result.charged)
            tab.publish(outcome)
            tab.mark_undone_on_undo()
        # The ticks for Edge clear themselves, or the next roll would spend another point.
        if answer := tab.value.attacked:
            tab.set_quietly(attacked=replace(answer, edge_on=(), rolled=result.result.id))
        else:
            tab.set_quietly(edge_before=False)
        if isinstance(result.result.action, MatrixDefence):
            self._last_defence = (tab.entry, tab.value)

    @property
    def waits(self) -> bool:
        """Whether the result on the screen is an attack whose boxes are still to be marked."""
        roller = self._roller
        return bool(self.shown and roller and self.shown.waits_in(roller.state))

    @property
    def enter_marks(self) -> bool:
        """Whether the attack that waits is the one in the field."""
        typed = self._tab.value.attacked
        return bool(typed and self.shown and typed.rolled == self.shown.result.id and self.waits)

    def show_waiting(self) -> None:
        """Shows the result of the attack in the field, as after a restart, so it is not rolled twice."""
        tab = self._tab
        typed = tab.value.attacked
        if not typed or typed.rolled not in tab.contents.situation.unmarked or self.enter_marks:
            return

        def is_its_result(outcome: StoredOutcome) -> bool:
            return bool(outcome.played and Played.read(outcome.played).result.id == typed.rolled)

        if entry := tab.recent_entry(is_its_result, searched=_ENTRIES_SEARCHED):
            tab.show_entry(entry)

    def takes_second_enter(self) -> bool:
        """A defence in the Matrix is marked at once. An Enter that would mark it must not roll it again."""
        tab, last = self._tab, self._last_defence
        self._last_defence = None
        if last != (tab.entry, tab.value):
            return False
        tab.services.told.emit(_("That is marked already. Roll once more for a new attack."), False)
        return True

    def mark(self) -> None:
        """Marks the boxes of the attack that waits, and empties the field if it still holds that attack."""
        tab, text = self._tab, _("Mark the boxes")
        tab.services.store.poll()
        if not (self.waits and self.shown and tab.shown):
            return
        with self._history.step(text):
            if self.enter_marks:
                tab.edit(text, attacked=None)
            self._change(tab.shown.group_id, text, self.shown.marked)

    @property
    def edge_left(self) -> int:
        """The Edge that is left to whoever acts: the character, or their spirit or vehicle."""
        return self.companion.edge_left if self.companion else self._tab.contents.standing.edge_left

    @property
    def edge_offers(self) -> list[EdgeOffer]:
        roller = self._roller
        if not (self.shown and roller and roller.edge_left):
            return []
        return (self.edge_odds.fresh or []) if self.shown.is_latest(roller) else []

    def spend_edge(self, offer: EdgeOffer) -> None:
        tab, old, text = self._tab, self.shown, _("Spend Edge")

        def throw(dice: Dice) -> Played:
            roller = self._roller
            if not (old and roller and offer in self.edge_offers):
                raise InputError(_("Edge cannot be used that way on this roll."))
            return played.with_edge(roller, old, offer.step.key, offer.use, dice)

        new = tab.throw(throw)
        if not (new and old and tab.shown):
            return

        def charge_anew(player: Player) -> State:
            before = replace(player, state=old.before)
            return merged(old.charged(before), new.charged(before), player.state)

        with self._history.step(text):
            self._change(tab.shown.group_id, text, charge_anew)
            tab.amend_with_undo(text, replace(tab.shown.outcome, played=new.stored()))

    def reload(self) -> None:
        if self.chosen and (weapon := self.chosen.weapon):
            self.send(Reload(ME, weapon.id))

    def fill_gap(self, error: GapError, value: Any) -> None:
        if self.companion:
            self.send(FillGap(ME, error.gap, value))
            return
        self._library.change_contents(
            self._tab.group_id,
            _("Fill a gap"),
            lambda c: replace(c, character=filled(c.roller, error.gap, value)),
        )

    def choose(self, name: str, **fields: Any) -> None:
        """Changes how the loaded action is used. `name` is that of the field in the window."""
        choices = replace(self._tab.value.choices, **fields)
        self._tab.set("choices", choices, merge=True, label=name)
