"""The Fight tab's model. It hands commands to the engine, and stores and logs what follows."""

import pkgutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal, get_args

from msgspec.structs import asdict, replace
from PySide6.QtCore import Signal

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.models.session.services import Services
from qdr_desktop.models.tabs.fight import applied
from qdr_desktop.models.tabs.fight.game import GAMES, Game
from qdr_desktop.models.tabs.tab import TabModel
from qdr_desktop.phrases import listed
from qdr_desktop.rules.fight import commands, engine
from qdr_desktop.rules.fight.events import Amended, Applied, Discarded, Event, InitiativeRolled, Rolled
from qdr_desktop.rules.fight.fight import Fight
from qdr_desktop.rules.fight.roster import MAX_COMBATANTS, RosterEntry
from qdr_desktop.rules.fight.state import FightOutcome, FightState, GameName
from qdr_desktop.rules.fight.view import Overview, view
from qdr_desktop.rules.sr4.fight.actions.group_test import GroupTest
from qdr_desktop.rules.sr4.fight.example import example
from qdr_desktop.rules.sr4.fight.state import Sr4State
from qdr_desktop.storage.kinds.kind_fight import KIND
from qdr_desktop.storage.log.entry import LogEntry
from qdr_desktop.storage.log.roll import Roll

PartyPage = Literal["test", "afterwards", "members"]
_ENTRIES_SEARCHED = 20
_OWN_INITIATIVE = "own_initiative"
_WITH_OWN_DICE = (commands.Roll, commands.Amend, commands.AmendInitiative)  # these may be refused, or typed
_LARGE_CHANGES = (commands.Leave, commands.Reset, commands.TypeScore)


class FightModel(TabModel[FightState, FightOutcome]):
    """The Fight tab. While it is not `settled`, a change is under way, and `changed` is still to come."""

    kind = KIND
    party_wanted = Signal(object)  # the `PartyPage` that should open
    party_test_wanted = Signal(object)  # the `GroupTest` from the log that should be rolled again

    def __init__(self, services: Services) -> None:
        super().__init__(services, example())
        self._games: dict[GameName, Game[Any]] = {}
        self._fight: Fight | None = None
        self._overview: tuple[Fight, Overview] | None = None
        self._steps_open, self.settled = 0, False
        self._clicked: int | None = None
        self._waiting: FightOutcome | None = None

    @property
    def game(self) -> Game[Any]:
        return self._game_of(self.value.game)

    def _game_of(self, name: GameName) -> Game[Any]:
        if name not in self._games:
            self._games[name] = pkgutil.resolve_name(f"qdr_desktop.models.tabs.{GAMES[name].model}")(
                self.services
            )
        return self._games[name]

    @property
    def fight(self) -> Fight:
        """The stored state, joined to the library's characters as they are now."""
        state, fight = self.value, self._fight
        lent = self.game.lent(state)
        if fight is None or fight.state != state or fight.library != lent:
            fight = self._fight = self._with_settings(self.game.open(state, lent))
        return fight

    def _with_settings(self, fight: Fight) -> Fight:
        """Reads what other tabs and windows share, which is too slow to do at every look at the fight."""
        game: Game[Fight] = self.game
        fight = game.with_settings(fight)
        waiting = fight.waiting
        was_applied = waiting is not None and applied.was_applied(self.services, waiting)
        return fight if was_applied == fight.applied_before else replace(fight, applied_before=was_applied)

    @property
    def overview(self) -> Overview:
        fight = self.fight
        if self._overview is None or self._overview[0] is not fight:
            self._overview = fight, view(fight)
        return self._overview[1]

    def refresh(self) -> None:
        self.settled = False
        if self._steps_open:
            return
        self._fight = self._with_settings(self.fight)
        waiting, before = self._fight.waiting, self._waiting
        self._waiting = waiting
        if waiting and waiting != before and not (self.shown and self.shown.outcome == waiting):
            self.show_waiting()
        self.settled = not self.services.awake
        super().refresh()

    def work_out(self) -> None:
        try:
            self.game.work_out(self.fight)
        finally:
            self.settled = True

    # Commands.

    def send(self, command: commands.Command, text: str = "", *, typed: bool = False) -> None:
        """Carries it out as one step to undo, which `text` may name.

        What is `typed` is one step until the field is left.
        If a roll is refused, `error` says why. Any other command raises its InputError.
        """
        before, text = self.fight, text or (_(command.title) if command.title else "")

        def play(dice: Dice) -> tuple[Fight, list[Event]]:
            nonlocal before
            before = self._with_settings(self.fight)
            return engine.step(before, command, dice)

        is_change = isinstance(command, commands.Change)
        dice = Dice(self.services.generator)
        if isinstance(command, _WITH_OWN_DICE):
            stepped = self.throw(play)
        else:
            if not is_change:
                self.services.store.poll()  # another window may just have applied the same result
            stepped = play(dice)
        if stepped is None:
            return
        after, events = stepped
        if isinstance(
            command, commands.Next | commands.Apply | commands.RollInitiative | commands.ChooseActor
        ):
            self._clicked = None
        if typed:
            self._store(before, after, text)
            return
        with self.step(text, at_once=not is_change or isinstance(command, _LARGE_CHANGES)):
            self._store(before, after, text)
            for event in events:
                self._follow(event, after, tuple(dice.drawn), touches_library=after.library != before.library)

    def try_to(self, command: commands.Command, text: str = "", *, typed: bool = False) -> None:
        """Sends it for a control that has no place for an error: a refusal becomes a notice."""
        try:
            self.send(command, text, typed=typed)
        except InputError as error:
            self.services.told.emit(str(error), True)
            self.refresh()  # the control goes back to what holds

    @contextmanager
    def step(self, text: str, *, at_once: bool = True) -> Iterator[None]:
        """All inside is one step to undo, and is shown once. It is on the disk `at_once`, or else soon."""
        self.services.history.end_gesture()
        self._steps_open, self.settled = self._steps_open + 1, False
        try:
            with self.services.history.step(text):
                yield
        finally:
            self._steps_open -= 1
            if not self._steps_open:
                self.refresh()
                if at_once:
                    self.services.store.flush()
                    self.replaced.emit()

    def _store(self, before: Fight, after: Fight, text: str) -> None:
        """The view hears of it once, when the fight and the library agree again."""
        self._steps_open += 1
        try:
            if text:
                self.document.change(text, after.state, gesture=text)
            else:
                self.set_quietly(**asdict(after.state))
            for row_id, old in before.library.items():
                if (new := after.library[row_id]) != old:
                    self.game.store(row_id, old, new, text)
            self._fight = after
        finally:
            self._steps_open -= 1
        self.refresh()

    def _follow(self, event: Event, fight: Fight, drawn: tuple[int, ...], *, touches_library: bool) -> None:
        log = self.services.log
        match event:
            case InitiativeRolled(outcome, for_all):
                roll = self._roll_of(outcome, fight, "initiative" if for_all else _OWN_INITIATIVE)
                self._publish(replace(roll, dice=drawn) if drawn else roll)
            case Rolled(outcome, dropped):
                if dropped and (entry := self._entry_of(dropped)):
                    log.mark_with_undo(entry, "rolled_again")
                self._publish(self._roll_of(outcome, fight, "action"))
            case Amended(outcome, earlier):
                self._amend(outcome, earlier, fight)
            case Applied(outcome, again):
                if again:
                    message = _(
                        "This result was applied before, so the library's characters stay as they are."
                    )
                    self.services.told.emit(message, False)
                elif touches_library:
                    applied.note_applied(self.services, outcome)
            case Discarded(outcome):
                if (entry := self._entry_of(outcome)) and not applied.was_applied(self.services, outcome):
                    log.mark_with_undo(entry, "discarded")
                self.show_entry(None)

    def roll(self) -> None:
        self.send(commands.Roll(uuid.uuid4().hex))

    def load_entry(self, entry: LogEntry) -> None:
        """A roll of the party sets nothing up in the fight, so it is shown, and repeated from there."""
        if entry.action != _OWN_INITIATIVE:  # which would let its roller act out of turn
            super().load_entry(entry)
        if entry.action in (*get_args(PartyPage), _OWN_INITIATIVE):
            self.show_entry(entry)

    def repeat(self, action: str) -> None:
        if action == "initiative":
            if self.fight.waiting:
                self.show_waiting()  # a new turn would apply it unseen
                raise InputError(_("A result still waits. Apply or discard it first."))
            self.send(commands.RollInitiative())
        elif action == _OWN_INITIATIVE:
            raise InputError(
                _("That initiative was not everybody's. To change it, type a score under the list.")
            )
        elif action in get_args(PartyPage):
            logged = self.shown.outcome.sr4 if self.shown else None
            self.party_wanted.emit(action)
            if logged and isinstance(logged.action, GroupTest):
                self.party_test_wanted.emit(logged.action)
        else:
            self.roll()

    def add(self, command: commands.Join) -> None:
        if command.alone:
            self.show_entry(None)
        self.send(command)

    def new_fight(self, game: GameName) -> None:
        """Starts a fight with the party in it, and keeps the table's own numbers."""
        empty = FightState(game=game, sr4=Sr4State(rulebook=self.value.sr4.rulebook))
        rules = self._game_of(game)
        joining = commands.Join(rules.party()[:MAX_COMBATANTS], "runners")
        fight, _events = engine.step(rules.open(empty, {}), joining, Dice(self.services.generator))
        self.load(fight.state, None, text=_("New fight"))
        self.show_entry(None)

    def reset(self) -> None:
        self.send(commands.Reset())
        self.show_entry(None)
        if hurt := [row.entry.name for row in self.overview.rows if row.vitals.is_worn]:
            message = _("The library keeps the wounds and spent Edge of {names}. Heal them under the list.")
            self.services.told.emit(message.format(names=listed(hurt)), False)

    # Who is picked.

    @property
    def selected(self) -> RosterEntry | None:
        """Whose figures stand under the list: the last one clicked, or else the target."""
        fight, roster = self.fight, self.value.roster
        return roster.get(self._clicked) or roster.get(fight.target_id) or roster.get(fight.actor_id)

    def select(self, who: int) -> None:
        """An enemy becomes the target too; a friend only for help, or when no enemy is left."""
        fight = self.fight
        actor, chosen = fight.roster.get(fight.actor_id), fight.roster.get(who)
        is_enemy = actor and chosen and chosen.side != actor.side
        if who in fight.likely_targets() or (is_enemy and not fight.helps):
            self.aim_at(who)
        else:
            self._clicked = who
            self.refresh()

    def keep_selected(self) -> None:
        """Pins the selection while figures are typed, since those may change the order and the target."""
        self._clicked = self.selected.id if self.selected else None

    def aim_at(self, who: int) -> None:
        self._clicked = who
        self.send(commands.AimAt(who))

    def step_target(self, steps: int) -> None:
        """Aims at the next likely target down the list, or up."""
        likely, target = set(self.fight.likely_targets()), self.fight.target_id
        if ids := [row.entry.id for row in self.overview.rows if row.entry.id in likely]:
            self.aim_at(ids[(ids.index(target) + steps) % len(ids)] if target in ids else ids[0])

    # The log.

    def _roll_of(self, outcome: FightOutcome, fight: Fight, action: str) -> Roll[FightState, FightOutcome]:
        return replace(self.new_roll(outcome, action), inputs=fight.for_log(outcome))

    def log_aside(
        self, outcome: FightOutcome, earlier: FightOutcome | None, fight: Fight, page: PartyPage, dice: Dice
    ) -> None:
        """Logs a roll of the party, which is nobody's action in the order. It may amend an `earlier` one."""
        self._drawn, self._typed_faces = tuple(dice.drawn), 0
        if earlier and self._entry_of(earlier):
            self._amend(outcome, earlier, fight)
        else:
            roll = self._roll_of(outcome, fight, page)
            self._publish(replace(roll, inputs=replace(roll.inputs, actor=None)))

    def _publish(self, roll: Roll[FightState, FightOutcome]) -> None:
        self.publish_roll(roll)
        self.mark_undone_on_undo()

    def _amend(self, outcome: FightOutcome, earlier: FightOutcome, fight: Fight) -> None:
        """Logs a changed result in the entry of the earlier one. An undo gives that back."""
        if not (before := self._entry_of(earlier)):
            self._publish(self._roll_of(outcome, fight, "action"))
            return
        if before is not self.entry:
            self.show_entry(before)
        self.amend(outcome)
        assert self.entry

        def rewrite(start: LogEntry, end: LogEntry) -> None:
            self.services.log.amend(start, end)

        self.services.history.record("-", rewrite, before, self.entry)

    def _entry_of(self, outcome: FightOutcome) -> LogEntry | None:
        if self.shown and self.shown.outcome == outcome:
            return self.entry
        return self.recent_entry(lambda logged: logged == outcome, searched=_ENTRIES_SEARCHED)

    @property
    def shows_waiting(self) -> bool:
        """Whether the result on the screen is one that waits for Apply, and not an older one from the log."""
        waiting = self.fight.waiting
        return waiting is not None and (
            self.entry is None or bool(self.shown and self.shown.outcome == waiting)
        )

    def show_waiting(self) -> None:
        """Shows the waiting result with its entry in the log, as after a restart or an undo."""
        waiting = self.fight.waiting
        self.show_entry(self._entry_of(waiting) if waiting else None)

    def restored(self, present: FightState, logged: FightState) -> FightState:
        if logged.actor is None or present.game != logged.game or not present.roster.get(logged.actor):
            return present
        fight: Fight = self.game.open(present, self.game.lent(present))
        return fight.changed(actor=logged.actor).set_up_as(logged, logged.actor).state
