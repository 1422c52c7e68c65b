"""The odds of one plain pool, which are binomial. They need no numpy, so the start need not wait for it."""

from collections import defaultdict
from math import comb

from qdr_desktop.odds.summary import ShortSummary
from qdr_desktop.rules.die import PlainDie
from qdr_desktop.rules.report import Throw
from qdr_desktop.rules.sr4.pools.chances import Sr4Odds
from qdr_desktop.rules.sr4.pools.setup import Setup

_MOST_DICE = 100
_MOST_FACES = 100


def is_plain(setup: Setup) -> bool:
    """Says whether each die is thrown once, and there is no threshold for which to weigh the uses of Edge."""
    test, die = setup.test, setup.die
    if not isinstance(die, PlainDie) or die.highest - die.lowest >= _MOST_FACES or setup.size > _MOST_DICE:
        return False
    if test.edge_before or test.roll_again or (test.threshold and setup.standing.edge):
        return False
    return test.kind in ("simple", "initiative")


def _binomial(size: int, one: float, other: float) -> list[float]:
    """Gives the chance that 0, 1, 2… of the dice fall the `one` way, and all the rest the `other`."""
    return [comb(size, n) * one**n * other ** (size - n) for n in range(size + 1)]


def plain_odds(setup: Setup) -> Sr4Odds[ShortSummary]:
    """Gives what `odds.odds` does for a test that `is_plain`, without the advice on Edge."""
    rule, size = setup.opening(setup.size, with_edge=False)
    faces = [rule.read(value) for value in range(setup.die.lowest, setup.die.highest + 1)]
    needed = rule.judge([faces[0]] * size).needed

    def share(count: int) -> float:
        return count / len(faces)

    def glitch(allowed: list[Throw]) -> float:
        failing = sum(face.failure for face in allowed)
        return min(1.0, sum(_binomial(size, share(failing), share(len(allowed) - failing))[needed:]))

    misses = [face for face in faces if not face.hit]
    chances: dict[int, float] = defaultdict(float)
    for hits, chance in enumerate(_binomial(size, share(len(faces) - len(misses)), share(len(misses)))):
        if chance:
            chances[setup.capped(hits)] += chance
    summary = ShortSummary(dict(chances))
    return Sr4Odds(summary, summary.at_least(setup.goal), glitch(faces), glitch(misses))
