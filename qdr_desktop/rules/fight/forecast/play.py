"""One fight, played by the engine from where it stands to its end."""

import random
from collections import Counter
from collections.abc import Callable
from itertools import takewhile
from typing import Any, NamedTuple

from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.rules.fight.commands import Apply, Change, Command, Next, Roll, RollInitiative
from qdr_desktop.rules.fight.engine import step
from qdr_desktop.rules.fight.events import Applied, Event
from qdr_desktop.rules.fight.fight import Fight
from qdr_desktop.rules.fight.forecast.tactics import Tactics
from qdr_desktop.rules.fight.roster import Side

MOST_TURNS = 20
_MOST_ROLLS_IN_ACTION = 4  # running, standing up, and two Simple Actions
_ROLL, _APPLY, _NEXT = Roll(), Apply(), Next()
Watcher = Callable[[Fight, list[Event]], None]  # is told of each step, and may raise to end the play


class Ending(NamedTuple):
    """How one played fight ended.

    `winner` is None if both sides still stand after the last turn, or neither does.
    """

    winner: Side | None
    turns: int
    down: list[int]
    dying: list[int]
    boxes_dealt: Counter[int]


class _Begin(Change[Fight], frozen=True):
    """Gives the action to one of those whose it could be."""

    who: int

    def applied(self, fight: Fight) -> Fight:
        return fight.changed(order=replace(fight.order, begun=self.who))


class _Play:
    def __init__(self, tactics: Tactics[Any], generator: random.Random, watcher: Watcher) -> None:
        self._tactics, self._generator, self._watcher = tactics, generator, watcher
        self._fight: Fight = tactics.start
        self._sides = {each.id: each.side for each in self._fight.roster if tactics.takes_part(each.id)}
        self._standing: dict[Side, list[int]] = {}
        self._boxes_dealt = Counter[int]()
        self._count_the_standing()

    def _count_the_standing(self) -> None:
        self._standing = {"runners": [], "opposition": []}
        for who, side in self._sides.items():
            if not self._tactics.is_down(self._fight, who):
                self._standing[side].append(who)

    @property
    def _is_decided(self) -> bool:
        return not (self._standing["runners"] and self._standing["opposition"])

    def _send(self, command: Command, dice: Dice) -> list[Event]:
        self._fight, events = step(self._fight, command, dice)
        if events:
            self._watcher(self._fight, events)
        return events

    def _next_actor(self, dice: Dice) -> int | None:
        """Returns who acts next. A full tie is decided at random."""
        fight = self._fight
        if fight.order.begun is not None:
            return fight.order.begun
        waiting, ranks, tie_key = (
            fight.order.waiting(fight.ranks),
            fight.ranks(fight.order.pass_number),
            self._tactics.tie_key,
        )
        if not waiting:
            return None
        best = tie_key(ranks[waiting[0]])
        tied = list(takewhile(lambda who: tie_key(ranks[who]) == best, waiting))
        who = tied[0] if len(tied) == 1 else self._generator.choice(tied)
        self._send(_Begin(who), dice)
        return who

    def _act(self, who: int, dice: Dice) -> None:
        """Plays one action. A combatant keeps their target until it drops, then takes one at random."""
        tactics = self._tactics
        for _roll in range(_MOST_ROLLS_IN_ACTION):
            if self._is_decided or self._fight.action_is_over:
                return
            enemies = self._standing["runners" if self._sides[who] == "opposition" else "opposition"]
            target = tactics.target_of(self._fight, who)
            if target is None or target not in enemies:
                target = self._generator.choice(enemies)
            commands = tactics.set_up(self._fight, who, target)
            if commands is None:
                return
            try:
                events = [
                    event for command in (*commands, _ROLL, _APPLY) for event in self._send(command, dice)
                ]
            except InputError:
                return  # such as an attack on somebody by whom they are surprised
            for event in events:
                if isinstance(event, Applied):
                    self._boxes_dealt[who] += tactics.boxes_dealt(event.outcome)
            if tactics.is_down(self._fight, target) or tactics.is_down(self._fight, who):
                self._count_the_standing()

    def ending(self) -> Ending:
        first_turn, turns = max(1, self._fight.order.turn), 0
        if not self._fight.order.turn and not self._is_decided:
            self._send(RollInitiative(), Dice(self._generator))
        while not self._is_decided and self._fight.order.turn < first_turn + MOST_TURNS:
            turns, dice = self._fight.order.turn - first_turn + 1, Dice(self._generator)
            if (who := self._next_actor(dice)) is not None and who in self._sides:
                self._act(who, dice)
            if not self._is_decided and self._send(_NEXT, dice):
                self._count_the_standing()  # a new turn, in which a drug may have worn off
        fight, tactics = self._fight, self._tactics
        sides = [side for side, standing in self._standing.items() if standing]
        down = [who for who in self._sides if tactics.is_down(fight, who)]
        dying = [who for who in down if tactics.is_dying(fight, who)]
        return Ending(sides[0] if len(sides) == 1 else None, turns, down, dying, self._boxes_dealt)


def play(tactics: Tactics[Any], seed: int, watcher: Watcher) -> Ending:
    """The same seed gives the same fight."""
    return _Play(tactics, random.Random(seed), watcher).ending()
