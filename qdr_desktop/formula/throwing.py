"""The terms that take endings: the dice operator, and a group of parts."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.formula.doubts import Span
from qdr_desktop.formula.functions.base import plain_die, pool_size
from qdr_desktop.formula.pools.dice import Listed, Plain, PoolDie
from qdr_desktop.formula.pools.endings import NO_ENDINGS, Endings
from qdr_desktop.formula.pools.pool import DicePool, Total
from qdr_desktop.formula.terms import Call, Sum, Term, Trace
from qdr_desktop.odds.arithmetic import compound, given
from qdr_desktop.odds.distribution import Distribution, Number
from qdr_desktop.rules.die import PlainDie

FUDGE = Plain(PlainDie(1, -1))


class Throwing(Call):
    """`count` dice of `faces` faces, or that many of a `special` die, which has its own faces."""

    def __init__(
        self,
        span: Span,
        count: Term,
        faces: Term,
        endings: Endings = NO_ENDINGS,
        special: PoolDie | None = None,
    ) -> None:
        self.count, self.faces, self.endings, self.special = count, faces, endings, special
        if endings.reroll or endings.explosion:  # their points are checked against the faces
            points = len(endings.reroll.points) if endings.reroll else 1
            self.setup_steps = (20 + points**2) * (
                1 + len(special.runs) // 4 if isinstance(special, Listed) else 1
            )
        super().__init__(span, DicePool, [count, faces])

    def _make(self, arguments: Sequence[Any]) -> DicePool:
        count, faces = arguments
        if self.special:
            return self.endings.pool(self.special, count, sides=0)
        return self.endings.pool(Plain(plain_die(1, max(1, faces))), count, sides=faces)

    @property
    def pools(self) -> list[DicePool]:
        """The pool at each extreme of its count and its faces."""
        return [corner for corner in self.corners if isinstance(corner, DicePool)]

    @property
    def most_kept(self) -> int:
        return max(pool.kept for pool in self.pools)

    def countable(self) -> set[int]:
        return {value for pool in self.pools for value in pool.countable()}

    def odds(self) -> Distribution:
        if self.count.fixed or self.special or self.endings != NO_ENDINGS:
            return super().odds()
        counts = self.count.odds().mapped(lambda count: pool_size(int(count)))
        faces = self.faces.odds().truncated()
        return given([faces], lambda sides: compound(counts, plain_die(1, max(1, sides)).odds()))


class Braces(Sum):
    """A group such as {a,b} with no ending, which is just a sum."""


class Group(Term):
    """{a,b}kh1: each part is truncated, and is then kept or counted like a die."""

    def __init__(self, span: Span, parts: Sequence[Term], total: Total) -> None:
        self.total = total
        self.most_kept = len(total.keep.ranks(len(parts)))
        ends = [
            total.judge([int(p.lowest) for p in parts])[0],
            total.judge([int(p.highest) for p in parts])[0],
        ]
        if total.count and not all(part.fixed for part in parts):
            ends = [-self.most_kept if total.count.failure else 0, self.most_kept]
        super().__init__(span, ends, parts)
        self.size += 4  # sorting them

    def countable(self) -> set[int]:
        """Values that stand for all that a part can be worth, as far as the count can tell."""
        asked = self.total.count.near if self.total.count else set()
        if not self.bounded:
            return asked
        return {value for part in self.parts for value in Plain(part.as_die()).values(asked)}

    def roll(self, dice: Dice, trace: Trace | None) -> Number:
        values, firsts = [], []
        for part in self.parts:
            firsts.append(len(trace.thrown) if trace else 0)
            values.append(int(part.roll(dice, trace)))
        total, verdicts = self.total.judge(values)
        if trace:
            for verdict, first, end in zip(verdicts, firsts, [*firsts[1:], len(trace.thrown)], strict=True):
                marks = {mark: True for mark in ("hit", "failure", "dropped") if getattr(verdict, mark)}
                for index in range(first, end) if marks else ():
                    span, thrown = trace.thrown[index]
                    dice.spend(len(thrown.throws) // 4)
                    throws = [t if t.dropped else replace(t, **marks) for t in thrown.throws]
                    natural = None if verdict.dropped else thrown.natural
                    trace.thrown[index] = span, replace(thrown, throws=throws, natural=natural)
        return total

    def odds(self) -> Distribution:
        return self.total.odds([(part.odds().truncated(), 1) for part in self.parts])
