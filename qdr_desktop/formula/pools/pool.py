"""A pool of dice: some are kept, and those are summed or counted."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from qdr_desktop.dice import Dice
from qdr_desktop.formula.functions.base import Function, Thrown, pool_size, with_hits_marked
from qdr_desktop.formula.pools.compare import Compare, near
from qdr_desktop.formula.pools.dice import Exploding, Face, Plain, PoolDie
from qdr_desktop.odds.arithmetic import given, repeated
from qdr_desktop.odds.distribution import Distribution, Number
from qdr_desktop.odds.keeping import Kind, kept_odds
from qdr_desktop.rules.die import PlainDie
from qdr_desktop.rules.report import Throw


@dataclass(frozen=True)
class Keep:
    """Keeps the `highest` or the `lowest` so many, or else all but those dropped at either end."""

    highest: int | None = None
    lowest: int | None = None
    drop_highest: int = 0
    drop_lowest: int = 0

    def ranks(self, size: int) -> range:
        """The places that are kept, the highest die being at 0."""
        if self.highest is not None:
            return range(min(max(0, self.highest), size))
        if self.lowest is not None:
            return range(size - min(max(0, self.lowest), size), size)
        first = min(self.drop_highest, size)
        return range(first, max(first, size - self.drop_lowest))

    def dropped(self, values: Sequence[int]) -> set[int]:
        """Their indices. The sorts are stable, so of equal dice the earlier is dropped."""
        ranks = self.ranks(len(values))
        if len(ranks) == len(values):
            return set()
        rising, low = sorted(range(len(values)), key=values.__getitem__), len(values) - ranks.stop
        falling = sorted(rising[low:], key=values.__getitem__, reverse=True) if ranks.start else []
        return {*rising[:low], *falling[: ranks.start]}


KEEP_ALL = Keep()


@dataclass(frozen=True)
class Count:
    success: Compare
    failure: Compare | None = None

    @property
    def near(self) -> set[int]:
        return near(filter(None, (self.success, self.failure)))

    def score(self, value: int) -> int:
        if self.success.meets(value):
            return 1
        return -1 if self.failure and self.failure.meets(value) else 0

    def scores(self, values: Any) -> Any:
        """Does what `score` does, for a whole array."""
        successes = self.success.meets(values).astype(int)
        return successes - self.failure.meets(values) if self.failure else successes


@dataclass(frozen=True)
class Total:
    """How values come to one total: those kept are counted, or without a `count` summed."""

    keep: Keep = KEEP_ALL
    count: Count | None = None

    def judge(self, values: Sequence[int]) -> tuple[int, list[Throw]]:
        dropped = () if self.keep is KEEP_ALL else self.keep.dropped(values)
        if not self.count:
            if not dropped:
                return sum(values), list(map(Throw, values))
            throws = [Throw(value, dropped=index in dropped) for index, value in enumerate(values)]
            return sum(throw.value for throw in throws if not throw.dropped), throws
        scores = [0 if index in dropped else self.count.score(value) for index, value in enumerate(values)]
        return sum(scores), [
            Throw(value, hit=score > 0, failure=score < 0, dropped=index in dropped)
            for index, (value, score) in enumerate(zip(values, scores, strict=True))
        ]

    def odds(self, kinds: Sequence[Kind]) -> Distribution:
        ranks = self.keep.ranks(sum(count for die, count in kinds))
        return kept_odds(kinds, ranks, self.count.scores if self.count else None)


SUM = Total()


def _shown(face: Face, verdict: Throw) -> list[Throw]:
    """The dice to paint for one die of the pool: those that it replaced, then itself or its chain."""
    if face.chain and not (verdict.hit or verdict.failure):
        return [t for link in face.chain for t in _shown(link, Throw(link.value, dropped=verdict.dropped))]
    last = Throw(face.value, verdict.hit, verdict.failure, face.extra, verdict.dropped)
    return [*(Throw(value, extra=face.extra, dropped=True) for value in face.replaced), last]


class DicePool(Function):
    """Several like dice. With `extras_apart`, each extra throw of an exploding die is a die of its own."""

    def __init__(
        self, die: PoolDie, size: int, total: Total = SUM, *, extras_apart: bool = False, sides: int = 0
    ) -> None:
        """`sides` is for a die that is numbered from 1, under whatever wraps it."""
        self.die, self.size, self.total, self._sides = die, pool_size(size), total, sides
        self._apart = die if extras_apart and isinstance(die, Exploding) else None
        self.bounded = not isinstance(die, Exploding)
        self.kept = len(total.keep.ranks(self.size))
        is_one_die = self.size == self.kept == 1 and not total.count
        if is_one_die and isinstance(die, Plain) and isinstance(die.die, PlainDie):
            self.plain_die = die.die

    def roll(self, dice: Dice) -> Thrown:
        if isinstance(self.die, Plain):
            throw = self.die.die.throw
            total, throws = self.total.judge([throw(dice) for index in range(self.size)])
            return self._thrown(total, ",".join(self._marked(throws)), throws)
        if self._apart:
            faces = [face for index in range(self.size) for face in self._apart.throw_chain(dice)]
        else:
            faces = [self.die.throw(dice) for index in range(self.size)]
        total, verdicts = self.total.judge([face.value for face in faces])
        text, throws = "", []
        for face, verdict, marked in zip(faces, verdicts, self._marked(verdicts), strict=True):
            text += "»" if face.extra else ","
            for value in face.replaced:
                text += f"{value}→"
            text += marked
            if face.replaced or face.extra or face.chain:
                throws += _shown(face, verdict)
            else:
                throws.append(verdict)
        return self._thrown(total, text[1:], throws)

    def _marked(self, throws: Sequence[Throw]) -> list[str]:
        if self.total.count:
            return with_hits_marked(throws)
        if self.total.keep is not KEEP_ALL and any(throw.dropped for throw in throws):
            return [str(t.value) if t.dropped else f"{t.value}!" for t in throws]
        return [str(throw.value) for throw in throws]

    def _thrown(self, total: int, text: str, throws: Sequence[Throw]) -> Thrown:
        natural = None
        if self._sides == 20 and self.kept == 1 and self.bounded:
            natural = next(throw.value for throw in throws if not throw.dropped)
        return Thrown(total, f"[{text}]", throws, pips=self._sides == 6, natural=natural)

    def odds(self) -> Distribution:
        if not self.size:
            return Distribution.constant(0)
        if not (die := self._apart):
            return self.total.odds([(self.die.odds(), self.size)])
        if self.total.keep == KEEP_ALL:
            return repeated(die.odds(self.total.count.score if self.total.count else int), self.size)
        explosions, keep = die.explosions(self.size), self.total.keep
        if die.only_on_its_highest and not die.once and (kept := keep.highest or keep.lowest):
            # Once there are enough highest faces to fill the kept dice, more change nothing.
            enough = kept if keep.highest else max(0, kept - self.size)
            explosions = explosions.clipped(None, min(enough, explosions.high))
        return given([explosions], lambda count: self.total.odds(die.kinds(self.size, count)))

    def countable(self) -> set[int]:
        """Values that stand for all that a die of this pool can be worth, as far as its count can tell."""
        asked = self.total.count.near if self.total.count else set()
        values = self.die.values(asked)
        if isinstance(self.die, Exploding):
            if not self._apart:
                return values | {value for value in asked if not min(0, *values) <= value <= max(values)}
            if self.die.penetrating:
                return values | {min(values) - 1}
        return values

    def bounds(self) -> Sequence[Number]:
        if count := self.total.count:
            return [self.kept * count.score(value) for value in self.countable()]
        return [self.kept * value for value in self.die.values()]
