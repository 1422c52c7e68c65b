"""A distribution as people get it: its endless tail cut, its figures, and the bars of its chart."""

import math
from bisect import bisect_left
from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct

from qdr_desktop.odds.budget import CALL, charge
from qdr_desktop.odds.distribution import FRACTION_STEP, Distribution
from qdr_desktop.odds.lazy import np

_TAIL = 2e-13  # at each end, so that the rest stays below 1e-12
_UNSEEN = 5e-4  # at each end of a long chart
_DRAWN_WHOLE = 21  # a chart of up to so many totals leaves none out


class Bar(NamedTuple):
    """The totals from `low` to `high`; `at_least` is the chance of `low` or more."""

    low: int
    high: int
    chance: float
    at_least: float


class Contest(NamedTuple):
    """The chances that one roll's total is over, at and under that of another."""

    wins: float
    ties: float
    loses: float


def _edges(low: int, high: int, most: int) -> list[int]:
    """Gives where each of at most `most` bars of equal width begins, and where one more would."""
    width = math.ceil((high - low + 1) / most)
    return list(range(low, high + width + 1, width))


def _bars(edges: list[int], tails: list[float]) -> list[Bar]:
    """`tails` holds the chance of each edge or more."""
    return [
        Bar(edge, edges[index + 1] - 1, tails[index] - tails[index + 1], tails[index])
        for index, edge in enumerate(edges[:-1])
    ]


class Summary(Struct, frozen=True, eq=False):
    totals: Distribution
    mean: float
    spread: float
    rest: float

    @staticmethod
    def of(totals: Distribution) -> "Summary":
        charge(CALL + 50 * len(totals))
        # Thousands of convolutions leave a rounding drift, which must not pass for a tail.
        totals = totals.scaled(1 / totals.mass)
        if not totals.endless:
            return Summary(totals, totals.mean, totals.spread, 0.0)
        kept = (totals.chances.cumsum() > _TAIL) & (totals.chances[::-1].cumsum()[::-1] > _TAIL)
        return Summary(totals.part(kept), totals.mean, totals.spread, totals.part(~kept).mass)

    def spans(self, total: int) -> bool:
        return self.totals.low <= total <= self.totals.high

    def against(self, other: "Summary") -> Contest:
        own, theirs = self.totals, other.totals
        charge(CALL + (len(own) + len(theirs)) * (60 if own.whole and theirs.whole else FRACTION_STEP))
        first_equal = np.searchsorted(theirs.values, own.values, "left")
        first_above = np.searchsorted(theirs.values, own.values, "right")
        # Each is summed from its own end, so that what cannot happen is exactly 0.
        before = np.concatenate([[0.0], theirs.chances.cumsum()])
        from_here = np.concatenate([theirs.chances[::-1].cumsum()[::-1], [0.0]])
        equal = np.where(first_above > first_equal, np.append(theirs.chances, 0.0)[first_equal], 0.0)
        chances = (before[first_equal], equal, from_here[first_above])
        return Contest(*(min(1.0, float(own.chances @ each)) for each in chances))

    def likely_range(self) -> tuple[int, int]:
        """The totals worth drawing."""
        totals = self.totals
        if totals.span <= _DRAWN_WHOLE and not totals.endless:
            return totals.low, totals.high
        first, last = np.searchsorted(totals.chances.cumsum(), [_UNSEEN, 1 - _UNSEEN])
        return int(totals.values[first]), int(totals.values[last])

    def bars(self, low: int, high: int, most: int = 60) -> list[Bar]:
        """Returns at most `most` bars of equal width from `low` to `high`."""
        edges = _edges(low, high, most)
        from_here = np.concatenate([self.totals.chances[::-1].cumsum()[::-1], [0.0]])
        return _bars(edges, from_here[np.searchsorted(self.totals.values, edges)].tolist())


class ShortSummary(Struct, frozen=True):
    """A few totals in ascending order, with their chances. It gives a chart without loading numpy."""

    chances: dict[int, float]

    @property
    def mean(self) -> float:
        return sum(total * chance for total, chance in self.chances.items())

    def at_least(self, least: int) -> float:
        return min(1.0, sum(chance for total, chance in self.chances.items() if total >= least))

    def spans(self, total: int) -> bool:
        return min(self.chances) <= total <= max(self.chances)

    def likely_range(self) -> tuple[int, int]:
        totals = list(self.chances)
        if totals[-1] - totals[0] < _DRAWN_WHOLE:
            return totals[0], totals[-1]
        up_to = list(accumulate(self.chances.values()))
        return totals[bisect_left(up_to, _UNSEEN)], totals[bisect_left(up_to, 1 - _UNSEEN)]

    def bars(self, low: int, high: int, most: int = 60) -> list[Bar]:
        edges = _edges(low, high, most)
        return _bars(edges, [self.at_least(edge) for edge in edges])


Charted = Summary | ShortSummary
