"""An immutable table of exact values and their chances."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct

from qdr_desktop.odds.budget import CALL, PYTHON_STEP, charge
from qdr_desktop.odds.lazy import Array, np

Number = int | Fraction

MACHINE_LIMIT = 2**61  # two such values still add up inside an int64
FRACTION_STEP = 8 * PYTHON_STEP
# Far below the 1e-12 that is promised, because 100,000 dice may each lose this much.
NEGLIGIBLE = 1e-20


def faintest(endless: bool) -> float:
    """The least chance worth keeping. One near the smallest float would only slow later products down."""
    return NEGLIGIBLE / 100 if endless else 1e-300


class Distribution(Struct, frozen=True, eq=False):
    """`values` ascend; they are int64 where possible, else Python's own exact numbers.

    The chances may sum to less than 1: a part of a distribution is a distribution too.
    `endless` says that a tail without end was cut somewhere on the way.
    """

    values: Array
    chances: Array
    endless: bool = False

    @staticmethod
    def of(pairs: Iterable[tuple[Number, float]], endless: bool = False) -> "Distribution":
        merged: defaultdict[Number, float] = defaultdict(float)
        for value, chance in pairs:
            if chance > 0:
                merged[value] += chance
        values = sorted(merged)
        chances = np.array([merged[value] for value in values], dtype=float)
        if all(value.denominator == 1 and abs(value.numerator) < MACHINE_LIMIT for value in values):
            return Distribution(np.array([int(value) for value in values], dtype=np.int64), chances, endless)
        return Distribution(np.array(values, dtype=object), chances, endless)

    @staticmethod
    def constant(value: Number) -> "Distribution":
        return Distribution.of([(value, 1.0)])

    @staticmethod
    def uniform(low: int, high: int) -> "Distribution":
        size = high - low + 1
        charge(CALL + 5 * size, size)
        if max(-low, high) >= MACHINE_LIMIT:
            return Distribution.of((value, 1 / size) for value in range(low, high + 1))
        return Distribution(np.arange(low, high + 1, dtype=np.int64), np.full(size, 1 / size))

    @staticmethod
    def from_dense(low: int, chances: Array, endless: bool = False) -> "Distribution":
        kept = (chances > faintest(endless)).nonzero()[0]
        return Distribution(kept + low, chances[kept], endless)

    @staticmethod
    def from_unsorted(values: Array, chances: Array, endless: bool) -> "Distribution":
        if not len(values):
            return Distribution(values, chances, endless)
        low = int(values.min())
        if int(values.max()) - low < 4 * len(values) + 1000:
            return Distribution.from_dense(low, np.bincount(values - low, chances), endless)
        distinct, places = np.unique(values, return_inverse=True)
        return Distribution(distinct, np.bincount(places, chances), endless)

    def __len__(self) -> int:
        return len(self.values)

    def items(self) -> Iterator[tuple[Any, float]]:
        return zip(self.values.tolist(), self.chances.tolist(), strict=True)

    @property
    def whole(self) -> bool:
        """Whether the values are int64, which the fast paths need."""
        return bool(self.values.dtype != object)

    @property
    def low(self) -> int:
        return int(self.values[0])

    @property
    def high(self) -> int:
        return int(self.values[-1])

    @property
    def span(self) -> int:
        return self.high - self.low + 1

    @property
    def reach(self) -> int:
        return max(-self.low, self.high)

    @property
    def mass(self) -> float:
        return float(self.chances.sum())

    @property
    def mean(self) -> float:
        return float(self.values.astype(float) @ self.chances) / self.mass

    @property
    def spread(self) -> float:
        """The standard deviation."""
        return float(np.sqrt((self.values.astype(float) - self.mean) ** 2 @ self.chances / self.mass))

    def at_least(self, value: int) -> float:
        return min(1.0, float(self.chances[self.values >= value].sum()))

    def below(self, value: int) -> float:
        return min(1.0, float(self.chances[self.values < value].sum()))

    def exactly(self, value: int) -> float:
        return float(self.chances[self.values == value].sum())

    def dense(self) -> Array:
        """The chance of every whole number from `low` to `high`."""
        if self.span == len(self):
            return self.chances
        charge(self.span, self.span)
        chances = np.zeros(self.span)
        chances[self.values - self.low] = self.chances
        return chances

    def part(self, mask: Array) -> "Distribution":
        return Distribution(self.values[mask], self.chances[mask], self.endless)

    def without(self, part: "Distribution") -> "Distribution":
        """What is left when a part is taken out. Rounding dust is not left behind as an outcome."""
        charge(CALL + PYTHON_STEP * len(self))
        taken = dict(part.items())
        left = self.chances - np.array([taken.get(value, 0.0) for value in self.values.tolist()])
        return Distribution(self.values, left, self.endless).part(left > self.chances * 1e-13)

    def scaled(self, weight: float) -> "Distribution":
        return Distribution(self.values, self.chances * weight, self.endless)

    def normalised(self) -> "Distribution":
        """A part as a whole of its own: the odds given that it happens."""
        return self.scaled(1 / self.mass)

    def negated(self) -> "Distribution":
        return Distribution(-self.values[::-1], self.chances[::-1], self.endless)

    def clipped(self, low: int | None, high: int | None) -> "Distribution":
        return Distribution.from_unsorted(np.clip(self.values, low, high), self.chances, self.endless)

    def mapped(self, function: Callable[[Any], Number]) -> "Distribution":
        charge(CALL + len(self) * (2 * PYTHON_STEP if self.whole else FRACTION_STEP))
        return Distribution.of(((function(value), chance) for value, chance in self.items()), self.endless)

    def truncated(self) -> "Distribution":
        return self if self.whole else self.mapped(int)


def merge(parts: Sequence[Distribution]) -> Distribution:
    """Parts that exclude each other, as one distribution."""
    if len(parts) == 1:
        return parts[0]
    size = sum(map(len, parts))
    endless = any(part.endless for part in parts)
    if parts and all(part.whole for part in parts):
        charge(CALL + 20 * size, size / 3)
        values = np.concatenate([part.values for part in parts])
        return Distribution.from_unsorted(values, np.concatenate([part.chances for part in parts]), endless)
    charge(size * FRACTION_STEP)
    return Distribution.of((pair for part in parts for pair in part.items()), endless)
