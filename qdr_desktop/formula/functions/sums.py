"""Functions that add dice up."""

from collections.abc import Sequence

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.formula.functions.base import Function, Thrown, listed, plain_die, pool_size
from qdr_desktop.odds.arithmetic import add, given, repeated
from qdr_desktop.odds.chains import chain_odds
from qdr_desktop.odds.counting import branching_sum, keep_highest
from qdr_desktop.odds.distribution import NEGLIGIBLE, Distribution, Number, merge
from qdr_desktop.rules.die import D6, Die, PlainDie, refuse_endless
from qdr_desktop.rules.report import Throw


class RollAndKeep(Function):
    """Roll and keep: the sum of the highest `keep` of `pool` throws. Without `keep`, of them all."""

    signature, example = "rak(roll, pool[, keep])", "rak(1d6,4,3)"

    def __init__(self, die: Die, size: int, keep: int | None = None, lowest: bool = False) -> None:
        self.die, self.size, self._lowest = die, pool_size(size), lowest
        self._keep = self.size if keep is None else min(max(0, keep), self.size)
        if self.size == self._keep == 1 and isinstance(die, PlainDie):
            self.plain_die = die

    def roll(self, dice: Dice) -> Thrown:
        throw = self.die.throw
        values = [throw(dice) for _ in range(self.size)]
        if self._keep == self.size:
            return Thrown(sum(values), listed(values), list(map(Throw, values)), self.die == D6)
        # The sort is stable, so of equal throws the earlier is dropped.
        order = sorted(range(self.size), key=values.__getitem__, reverse=self._lowest)
        dropped = set(order[: self.size - self._keep])
        throws = [Throw(value, dropped=index in dropped) for index, value in enumerate(values)]
        text = listed(t.value if t.dropped else f"{t.value}!" for t in throws)
        return Thrown(sum(t.value for t in throws if not t.dropped), text, throws, self.die == D6)

    def odds(self) -> Distribution:
        if self._lowest:
            return keep_highest(self.die.odds().negated(), self.size, self._keep).negated()
        return keep_highest(self.die.odds(), self.size, self._keep)

    def bounds(self) -> Sequence[Number]:
        return self._keep * self.die.lowest, self._keep * self.die.highest


class Random(RollAndKeep):
    """A whole number from `a` to `b`, each as likely as the others."""

    signature, example = "rand(a, b)", "rand(-1,1)"

    def __init__(self, a: int, b: int) -> None:
        super().__init__(plain_die(min(a, b), max(a, b)), 1)


class Reroll(Function):
    """Throws again while the value is `boundary` or less, at most `times` more. The last throw counts."""

    signature, example = "reroll(roll, boundary, times)", "reroll(1d6,1,1)"

    def __init__(self, die: Die, boundary: int, times: int) -> None:
        self._die, self._boundary, self._times = die, boundary, max(0, times)

    def roll(self, dice: Dice) -> Thrown:
        values = [self._die.throw(dice)]
        while values[-1] <= self._boundary and len(values) <= self._times:
            values.append(self._die.throw(dice))
        throws = [Throw(v, extra=n > 1, dropped=n < len(values)) for n, v in enumerate(values, 1)]
        return Thrown(values[-1], f"[{'»'.join(map(str, values))}]", throws, self._die == D6)

    def odds(self) -> Distribution:
        faces = self._die.odds()
        low, high = faces.part(faces.values <= self._boundary), faces.part(faces.values > self._boundary)
        if not len(low) or not len(high):
            return faces
        all_low = min(1.0, low.mass) ** self._times
        return merge([low.scaled(all_low), high.scaled((1 - all_low * low.mass) / high.mass)])

    def bounds(self) -> Sequence[Number]:
        return self._die.lowest, self._die.highest


class Aeon(Function):
    """The sum of `pool` throws. One of `target` or more counts nothing, and gives way to `branches` new
    throws (2 if left out)."""

    signature, example = "aeon(roll, pool, target[, branches])", "aeon(1d6,4,6)"

    def __init__(self, die: Die, size: int, target: int, branches: int = 2) -> None:
        self._die, self._size, self._target, self._branches = (
            die,
            pool_size(size),
            target,
            pool_size(branches),
        )
        if self._size and self._branches:
            refuse_endless(die, target)
        self.bounded = die.highest < target

    def roll(self, dice: Dice) -> Thrown:
        throws, text, waiting = [], ["["], [self._size]
        while waiting:
            if not waiting[-1]:
                waiting.pop()
                text.append("}" if waiting else "]")
                continue
            waiting[-1] -= 1
            value = self._die.throw(dice)
            throws.append(Throw(value, extra=len(waiting) > 1, dropped=value >= self._target))
            text.append(f"{'' if text[-1] in '[»{' else ','}{value}")
            if value >= self._target:
                text.append("»{")
                waiting.append(self._branches)
        return Thrown(sum(t.value for t in throws if not t.dropped), "".join(text), throws, self._die == D6)

    def odds(self) -> Distribution:
        return branching_sum(self._die.odds(), self._size, self._target, self._branches)

    def bounds(self) -> Sequence[Number]:
        return self._size * self._die.lowest, self._size * self._die.highest


class Bash(Function):
    """BASH!: the sum of `n` throws. If all are equal, more are added until one differs."""

    signature, example = "bash(n, roll)", "bash(2,1d6)"
    bounded = False

    def __init__(self, size: int, die: Die) -> None:
        if size < 2:
            raise InputError(f"bash needs at least 2 dice, not {size}.")
        if die.bounded and die.lowest == die.highest:
            raise InputError("This roll would never end: all its throws are equal.")
        self._size, self._die = pool_size(size), die

    def roll(self, dice: Dice) -> Thrown:
        values = [self._die.throw(dice) for _ in range(self._size)]
        if len(set(values)) == 1:
            while values[-1] == values[0]:
                values.append(self._die.throw(dice))
        throws = [Throw(value, extra=index >= self._size) for index, value in enumerate(values)]
        return Thrown(
            sum(values), listed(f"{t.value}{'!' * t.extra}" for t in throws), throws, self._die == D6
        )

    def odds(self) -> Distribution:
        faces, size = self._die.odds(), self._size
        first_throws = repeated(faces, size)
        equal = Distribution(faces.values, faces.chances**size, True)
        equal = equal.part(equal.chances > NEGLIGIBLE / len(faces))

        def run_on(face: int) -> Distribution:
            more = chain_odds(0, lambda _: faces, lambda _, value: (value, 0 if value == face else None))
            return add(more, Distribution.constant(size * face))

        return merge([first_throws.without(equal.mapped(lambda face: size * face)), given([equal], run_on)])

    def bounds(self) -> Sequence[Number]:
        return self._size * self._die.lowest, self._size * self._die.highest


class Hero(Function):
    """Hero System: STUN is the sum of `n` six-sided dice, with BODY beside it. A fraction of .5 or more
    adds a half die."""

    signature, example = "hero(n)", "hero(3.5)"
    fractional = True

    def __init__(self, size: Number) -> None:
        self._size = pool_size(int(size))
        self._half = 2 * (size - self._size) >= 1

    @staticmethod
    def _halved(face: int) -> int:
        return (face + 1) // 2

    def roll(self, dice: Dice) -> Thrown:
        faces = [dice.roll(6) for _ in range(self._size)]
        scores = [(face, (face > 1) + (face == 6)) for face in faces]
        words = [f"{stun}:{body}" for stun, body in scores]
        if self._half:
            face = dice.roll(6)
            scores.append((self._halved(face), int(face >= 4)))
            words.append(f"{{{scores[-1][0]}:{scores[-1][1]}}}")
        stun, body = sum(score[0] for score in scores), sum(score[1] for score in scores)
        throws = [Throw(score[0]) for score in scores]
        return Thrown(stun, listed(words, f"={stun}:{body}"), throws, True, f"STUN {stun}, BODY {body}")

    def odds(self) -> Distribution:
        whole = repeated(D6.odds(), self._size)
        return add(whole, D6.odds().mapped(self._halved)) if self._half else whole

    def bounds(self) -> Sequence[Number]:
        return self._size + self._half, 6 * self._size + 3 * self._half
