"""Half of the Fight tab's model: the fight as it stands, who is picked, and the result in view."""

import pkgutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from msgspec.structs import replace

from qdr_desktop.i18n import N_, _
from qdr_desktop.models.session.services import Services
from qdr_desktop.models.tabs.fight.game import Game, Vitals
from qdr_desktop.models.tabs.tab import TabModel
from qdr_desktop.rules.fight.ground import Ground
from qdr_desktop.rules.fight.order import Order
from qdr_desktop.rules.fight.roster import Combatant, Side
from qdr_desktop.rules.sr4.fight.example import example
from qdr_desktop.storage.kinds.kind_fight import KIND, Fight, FightOutcome, GameName
from qdr_desktop.storage.log.roll import Roll

_ENTRIES_SEARCHED = 20


class Declared(NamedTuple):
    title: str
    model: str  # a `Game`, under qdr_desktop.models
    page: str  # a `GamePage`, under qdr_desktop.widgets


GAMES: dict[GameName, Declared] = {
    "sr4": Declared(N_("Shadowrun 4"), "fight.sr4:Sr4Game", "fight.sr4.page:Sr4Page"),
    "sr2d6": Declared(N_("Shadowrun 2D6"), "fight.sr2d6:SheetGame", "fight.sr2d6:SheetFightPage"),
}


class Row(NamedTuple):
    """One who is `done` has acted in this pass, or has no action in it."""

    combatant: Combatant
    vitals: Vitals
    acting: bool
    done: bool


class Board(TabModel[Fight, FightOutcome]):
    """While it is not `settled`, a change is under way, and `changed` is still to come."""

    kind = KIND

    def __init__(self, services: Services) -> None:
        battle = example()
        super().__init__(services, Fight(roster=battle.roster, sr4=battle.state, example=True))
        self._games: dict[GameName, Game] = {}
        self._steps_open, self.settled = 0, False
        self._selected: int | None = None
        self._waiting: FightOutcome | None = None

    @property
    def game(self) -> Game:
        name = self.value.game
        if name not in self._games:
            self._games[name] = pkgutil.resolve_name(f"qdr_desktop.models.tabs.{GAMES[name].model}")(self)
        return self._games[name]

    @property
    def acting(self) -> int | None:
        """By the order."""
        return self.value.order.acting(self.game.ranks)

    @property
    def actor(self) -> int | None:
        """For whom Roll rolls."""
        roster = self.value.roster
        if roster.get(self.value.actor):
            return self.value.actor
        acting = self.acting
        return acting if roster.get(acting) else next(iter(roster.ids), None)

    @property
    def interrupted(self) -> bool:
        """Whether somebody acts out of turn, while another's action waits."""
        return self.acting not in (None, self.actor)

    @property
    def selected(self) -> Combatant | None:
        """Whose figures stand under the roster: the last one clicked, or else the target."""
        roster = self.value.roster
        return roster.get(self._selected) or roster.get(self.game.target) or roster.get(self.actor)

    @property
    def passes(self) -> int:
        return self.value.order.passes(self.game.ranks)

    def beaten(self, vitals: Mapping[int, Vitals]) -> Side | None:
        """The side of which all are out."""
        roster = self.value.roster
        standing = {each.side for each in roster if not vitals[each.id].out}
        return next((each.side for each in roster if each.side not in standing), None)

    def rows(self) -> list[Row]:
        """In the order of this pass; then those who have no action in it, and last those who are out."""
        order, game = self.value.order, self.game
        waiting, vitals = order.waiting(game.ranks), game.vitals()
        places = {who: place for place, who in enumerate((*order.acted, *waiting))}
        rows = [
            Row(each, vitals[each.id], [each.id] == waiting[:1], order.turn > 0 and each.id not in waiting)
            for each in self.value.roster
        ]
        if not order.turn:
            return rows

        def place(row: Row) -> tuple[bool, int, int]:
            out = row.vitals.out and not row.acting
            return out, places.get(row.combatant.id, len(places)), -(row.vitals.score or 0)

        return sorted(rows, key=place)

    def refresh(self) -> None:
        self.settled = False
        if self._steps_open:
            return
        waiting, before = self.game.waiting, self._waiting
        self._waiting = waiting
        if waiting and waiting != before and not (self.shown and self.shown.outcome == waiting):
            self.show_waiting()
        self.settled = not self.services.awake
        super().refresh()

    def work_out(self) -> None:
        try:
            self.game.work_out()
        finally:
            self.settled = True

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

    def change(self, **fields: Any) -> None:
        """Inside a `step`."""
        self.edit("-", merge=True, **fields)

    def edited(self, fields: dict[str, Any]) -> Fight:
        fight = super().edited(fields)
        if "roster" in fields or "ground" in fields:
            return replace(fight, ground=fight.ground.peopled(fight.roster))
        return fight

    def rename(self, who: int, name: str) -> None:
        if name.strip():
            self.edit(_("Rename"), roster=self.value.roster.changed(who, name=name.strip()))

    def change_side(self, member: Combatant) -> None:
        side = "opposition" if member.side == "runners" else "runners"
        self.edit(_("Change sides"), roster=self.value.roster.changed(member.id, side=side))

    def select(self, who: int) -> None:
        """An enemy becomes the target too; a friend only when no enemy is left."""
        roster = self.value.roster
        actor, chosen = roster.get(self.actor), roster.get(who)
        if actor and chosen and chosen.id != actor.id:
            vitals = self.game.vitals()
            enemies = (each for each in roster if each.side != actor.side and not vitals[each.id].out)
            if chosen.side != actor.side or not any(enemies):
                self.aim_at(who)
                return
        self._selected = who
        self.refresh()

    def keep_selected(self) -> None:
        """While their figures are typed, which may well change the order and the target."""
        self._selected = self.selected.id if self.selected else None

    def aim_at(self, who: int) -> None:
        self._selected = who
        with self.step(_("Change the target"), at_once=False):
            self.game.aim_at(who)

    def step_target(self, steps: int) -> None:
        """To the next enemy down the roster, or up."""
        actor, target = self.value.roster.get(self.actor), self.game.target
        others = [row for row in self.rows() if actor and row.combatant.id != actor.id]
        enemies = [row for row in others if actor and row.combatant.side != actor.side and not row.vitals.out]
        if ids := [row.combatant.id for row in enemies or others]:
            self.aim_at(ids[(ids.index(target) + steps) % len(ids)] if target in ids else ids[0])

    def choose_actor(self, who: int) -> None:
        self._selected = None
        self.set_quietly(actor=None if who == self.acting else who)

    def set_score(self, who: int, score: int | None) -> None:
        with self.step(_("Type an initiative score")):
            self.game.set_score(who, score)

    def use_map(self, in_use: bool) -> None:
        self.edit(
            _("Use the map") if in_use else _("Put the map away"),
            ground=replace(self.value.ground, in_use=in_use),
        )

    def new_roll(self, outcome: FightOutcome, action: str = "roll") -> Roll[Fight, FightOutcome]:
        """The log keeps only those whom the roll concerns, since a whole fight can be large."""
        fight, concerned = self.value, self.game.concerned(outcome)
        roster = replace(fight.roster, members=tuple(each for each in fight.roster if each.id in concerned))
        small = replace(
            fight, roster=roster, order=Order(fight.order.turn), actor=outcome.actor, ground=Ground()
        )
        return replace(super().new_roll(outcome, action), inputs=self.game.trimmed(small))

    def log(self, outcome: FightOutcome, earlier: FightOutcome | None = None) -> None:
        """A result that follows from an `earlier` one takes over its entry."""
        if earlier and self.shown and self.shown.outcome == earlier:
            self.amend(outcome)
        else:
            self.publish(outcome, "action")

    @property
    def shows_waiting(self) -> bool:
        """Whether the result on the screen is one that waits for Apply, and not an older one from the log."""
        waiting = self.game.waiting
        return waiting is not None and (
            self.entry is None or bool(self.shown and self.shown.outcome == waiting)
        )

    def show_waiting(self) -> None:
        """After a restart or an undo too, it is joined to its entry in the log."""
        log, waiting = self.services.log, self.game.waiting
        recent = (log.entry(row) for row in range(min(log.rowCount(), _ENTRIES_SEARCHED)))
        rolls = ((entry, entry.roll) for entry in recent if entry and entry.kind == self.kind.name)
        self.show_entry(next((entry for entry, roll in rolls if roll and roll.outcome == waiting), None))
