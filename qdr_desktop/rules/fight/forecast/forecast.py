"""Many plays of one fight, and what they add up to."""

import math
import random
from collections import Counter
from typing import Any, NamedTuple

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.fight.fight import Fight
from qdr_desktop.rules.fight.forecast.play import Watcher, play
from qdr_desktop.rules.fight.forecast.sheet_tactics import SheetTactics
from qdr_desktop.rules.fight.forecast.sr4_tactics import Sr4Tactics
from qdr_desktop.rules.fight.forecast.tactics import Tactics
from qdr_desktop.rules.fight.roster import RosterEntry, Side
from qdr_desktop.rules.sr2d6.fight import SheetFight
from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

FIGHTS = 1000
SECONDS = 10
_Z = 1.96  # for a margin of 95 %


def tactics_for(fight: Fight, metres: float) -> Tactics[Any]:
    """Returns the tactics for the fight's game.

    `metres` is how far apart the sides start where there is no map. A side with nobody is refused.
    """
    tactics: Tactics[Any]
    if isinstance(fight, Sr4Fight):
        tactics = Sr4Tactics(fight, metres)
    else:
        assert isinstance(fight, SheetFight)
        tactics = SheetTactics(fight)
    if len({each.side for each in fight.roster if tactics.takes_part(each.id)}) < 2:
        raise InputError(_("A forecast needs somebody on each side."))
    return tactics


class Fate(NamedTuple):
    """One combatant's chances to end up down, and dying or dead; and the boxes that they deal."""

    entry: RosterEntry
    down: float
    dying: float
    boxes: float


class Figures(NamedTuple):
    """What a forecast has found.

    `margin` is that of `runners_win`. `runner_down` is the chance that one who now stands goes down.
    """

    fights: int
    runners_win: float
    opposition_wins: float
    undecided: float
    margin: float
    turns: float
    runner_down: float
    fates: list[Fate]


def margin_of(share: float, fights: int) -> float:
    """Half the width of Wilson's interval, which stays above 0 where every fight has ended alike."""
    spread = math.sqrt(share * (1 - share) / fights + _Z**2 / (4 * fights**2))
    return _Z * spread / (1 + _Z**2 / fights)


class _Course(NamedTuple):
    winner: Side | None
    turns: int
    runners_down: int


class Forecast:
    """The tally of many played fights. It keeps only counts, so its memory does not grow."""

    def __init__(self, tactics: Tactics[Any], seed: int) -> None:
        self.tactics, self.fights = tactics, 0
        self._seeds = random.Random(seed)
        start = tactics.start
        self._entries = [each for each in start.roster if tactics.takes_part(each.id)]
        self._runners = {
            each.id
            for each in self._entries
            if each.side == "runners" and not tactics.is_down(start, each.id)
        }
        self._courses = Counter[_Course]()
        self._examples: dict[_Course, int] = {}  # a seed for each
        self._down, self._dying, self._boxes = Counter[int](), Counter[int](), Counter[int]()

    def play_one(self, watcher: Watcher) -> None:
        seed = self._seeds.getrandbits(32)
        ending = play(self.tactics, seed, watcher)
        course = _Course(ending.winner, ending.turns, len(self._runners.intersection(ending.down)))
        self._courses[course] += 1
        self._examples.setdefault(course, seed)
        self._down.update(ending.down)
        self._dying.update(ending.dying)
        self._boxes.update(ending.boxes_dealt)
        self.fights += 1

    def _winners(self) -> Counter[Side | None]:
        winners = Counter[Side | None]()
        for course, count in self._courses.items():
            winners[course.winner] += count
        return winners

    def figures(self) -> Figures:
        """Needs at least one fight."""
        n, winners, courses = self.fights, self._winners(), self._courses.items()
        return Figures(
            fights=n,
            runners_win=winners["runners"] / n,
            opposition_wins=winners["opposition"] / n,
            undecided=winners[None] / n,
            margin=margin_of(winners["runners"] / n, n),
            turns=sum(course.turns * count for course, count in courses) / n,
            runner_down=sum(count for course, count in courses if course.runners_down) / n,
            fates=[
                Fate(each, self._down[each.id] / n, self._dying[each.id] / n, self._boxes[each.id] / n)
                for each in self._entries
            ],
        )

    def typical_seed(self) -> int:
        """Returns the seed of a fight with the likeliest winner, and the commonest length and losses."""
        ((winner, _count),) = self._winners().most_common(1)
        return self._examples[
            next(course for course, _n in self._courses.most_common() if course.winner == winner)
        ]
