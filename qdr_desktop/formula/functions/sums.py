"""Functions that add dice up."""

from collections.abc import Sequence

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.formula.functions.base import Function, Thrown, listed, plain_die, pool_size
from qdr_desktop.formula.pools.dice import Plain
from qdr_desktop.formula.pools.pool import DicePool, Keep, Total
from qdr_desktop.i18n import N_, _
from qdr_desktop.odds.arithmetic import add, given, repeated
from qdr_desktop.odds.chains import chain_odds, rerolled
from qdr_desktop.odds.counting import branching_sum
from qdr_desktop.odds.distribution import NEGLIGIBLE, Distribution, Number, merge
from qdr_desktop.rules.die import D6, Die, PlainDie, refuse_endless
from qdr_desktop.rules.report import Throw


class RollAndKeep(DicePool):
    signature, example = "rak(roll, pool[, keep])", "rak(1d6,4,3)"
    title, keywords = N_("Roll and keep"), N_("highest best drop L5R 7th Sea")
    game = "Legend of the Five Rings"
    help = N_("The sum of the highest `keep` of `pool` throws. Without `keep`, of them all.")

    def __init__(self, die: Die, size: int, keep: int | None = None) -> None:
        sides = die.highest if isinstance(die, PlainDie) and die.lowest == 1 else 0
        super().__init__(Plain(die), size, Total(Keep(highest=keep)), sides=sides)


class Random(RollAndKeep):
    signature, example = "rand(a, b)", "rand(-1,1)"
    title, keywords = N_("A number in a range"), N_("random between table")
    help = N_("A whole number from `a` to `b`, each as likely as the others.")

    def __init__(self, a: int, b: int) -> None:
        super().__init__(plain_die(min(a, b), max(a, b)), 1)


class Reroll(Function):
    signature, example = "reroll(roll, boundary, times)", "reroll(1d6,1,1)"
    title, keywords = N_("Reroll low results"), N_("again luck")
    help = N_(
        "Throws again while the value is `boundary` or less, at most `times` more. The last throw counts."
    )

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
        return rerolled(faces, faces.values <= self._boundary, self._times)

    def bounds(self) -> Sequence[Number]:
        return self._die.lowest, self._die.highest


class Aeon(Function):
    signature, example = "aeon(roll, pool, target[, branches])", "aeon(1d6,4,6)"
    title, keywords = N_("Dice that split in two"), N_("branch replace")
    game = "Aeon"
    help = N_(
        "The sum of `pool` throws. One of `target` or more counts nothing, and gives way to `branches` "
        "new throws (2 if left out)."
    )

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
    signature, example = "bash(n, roll)", "bash(2,1d6)"
    title, keywords = N_("Doubles roll on"), N_("equal matching explode")
    game = "BASH!"
    help = N_("The sum of `n` throws. If all are equal, more are added until one differs.")
    bounded = False

    def __init__(self, size: int, die: Die) -> None:
        if size < 2:
            raise InputError(_("bash needs at least 2 dice, not {size}.").format(size=size))
        if die.bounded and die.lowest == die.highest:
            raise InputError(_("This roll would never end: all its throws are equal."))
        self._size, self._die = pool_size(size), die

    def roll(self, dice: Dice) -> Thrown:
        values = [self._die.throw(dice) for index in range(self._size)]
        if len(set(values)) == 1:
            while values[-1] == values[0]:
                values.append(self._die.throw(dice))
        throws = [Throw(value, extra=index >= self._size) for index, value in enumerate(values)]
        return Thrown(
            sum(values), listed(f"{t.value}{'!' if t.extra else ''}" for t in throws), throws, self._die == D6
        )

    def odds(self) -> Distribution:
        faces, size = self._die.odds(), self._size
        first_throws = repeated(faces, size)
        equal = Distribution(faces.values, faces.chances**size, True)
        equal = equal.part(equal.chances > NEGLIGIBLE / len(faces))

        def run_on(face: int) -> Distribution:
            more = chain_odds(
                0, lambda state: faces, lambda state, value: (value, 0 if value == face else None)
            )
            return add(more, Distribution.constant(size * face))

        return merge([first_throws.without(equal.mapped(lambda face: size * face)), given([equal], run_on)])

    def bounds(self) -> Sequence[Number]:
        return self._size * self._die.lowest, self._size * self._die.highest


class Hero(Function):
    signature, example = "hero(n)", "hero(3.5)"
    title, keywords = N_("STUN and BODY damage"), N_("Champions normal half die")
    game = "Hero System"
    help = N_(
        "STUN is the sum of `n` six-sided dice, with BODY beside it. A fraction of .5 or more adds a half"
        " die."
    )
    fractional = True

    def __init__(self, size: Number) -> None:
        self._size = pool_size(int(size))
        self._half = 2 * (size - self._size) >= 1

    @staticmethod
    def _halved(face: int) -> int:
        return (face + 1) // 2

    def roll(self, dice: Dice) -> Thrown:
        faces = [dice.roll(6) for index in range(self._size)]
        scores = [(face, (face > 1) + (face == 6)) for face in faces]
        words = [f"{stun}:{body}" for stun, body in scores]
        if self._half:
            face = dice.roll(6)
            scores.append((self._halved(face), int(face >= 4)))
            words.append(f"{{{scores[-1][0]}:{scores[-1][1]}}}")
        stun, body = sum(score[0] for score in scores), sum(score[1] for score in scores)
        throws = [Throw(score[0]) for score in scores]
        return Thrown(stun, listed(words, f"={stun}:{body}"), throws, pips=True, body=body)

    def odds(self) -> Distribution:
        whole = repeated(D6.odds(), self._size)
        return add(whole, D6.odds().mapped(self._halved)) if self._half else whole

    def bounds(self) -> Sequence[Number]:
        return (self._size + 1, 6 * self._size + 3) if self._half else (self._size, 6 * self._size)
