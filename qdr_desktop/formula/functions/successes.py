"""Functions that count successes."""

from collections.abc import Sequence

from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.formula.functions.base import Chain, Function, Thrown, counted_on, listed, pool_size
from qdr_desktop.i18n import N_, _
from qdr_desktop.odds.arithmetic import add, given, repeated
from qdr_desktop.odds.chains import chain_odds
from qdr_desktop.odds.distribution import Distribution, Number, merge
from qdr_desktop.rules.die import D6, D10, Die, PlainDie, refuse_endless
from qdr_desktop.rules.report import Throw
from qdr_desktop.rules.sr4.pools.pool import PoolRule
from qdr_desktop.rules.sr4.pools.pool_odds import PoolOdds

Steps = list[tuple[int, int]]


class Shadowrun4(Function):
    signature, example = "shrun4(roll, pool, target, again, fail)", "shrun4(1d6,8,5,7,1)"
    title, keywords = N_("Hits and glitches"), N_("SR4 pool successes Edge rule of six")
    game = "Shadowrun 4"
    help = N_(
        "A hit for each throw of `target` or more. `again` or more brings an extra throw. It is a glitch "
        "if at least half of all dice thrown show `fail` or less."
    )
    more_than_half = False

    def __init__(self, die: Die, size: int, target: int, again: int, fail: int) -> None:
        if size <= 0:
            raise InputError(_("The pool must hold at least 1 die, not {size}.").format(size=size))
        self._die, self._size = die, size
        self._rule = PoolRule(target, again, fail, more_than_half=self.more_than_half)
        self._rule.check(die, size)
        self.bounded = again > die.highest

    def roll(self, dice: Dice) -> Thrown:
        tally = self._rule.roll(self._die, self._size, dice)
        thrown = Thrown(tally.hits, tally.text, tally.throws, self._die == D6)
        if tally.critical:
            return replace(thrown, remarks=("critical_glitch",))
        return replace(thrown, remarks=("glitch",)) if tally.glitch else thrown

    def odds(self) -> Distribution:
        return PoolOdds(self._rule, self._die).hits(self._size)

    def glitch_odds(self) -> Distribution:
        """0 for no glitch, 1 for a plain one, 2 for a critical one."""
        pool = PoolOdds(self._rule, self._die)
        glitch, critical = pool.glitch(self._size), pool.glitch(self._size, critical=True)
        return Distribution.of([(0, 1 - glitch), (1, glitch - critical), (2, critical)])

    def bounds(self) -> Sequence[Number]:
        return [
            self._size if self._rule.read(end).hit else 0 for end in (self._die.lowest, self._die.highest)
        ]


class Shadowrun5(Shadowrun4):
    signature, example = "shrun5(roll, pool, target, again, fail)", "shrun5(1d6,8,5,7,1)"
    title, keywords = N_("Hits and glitches"), N_("SR5 pool successes Edge rule of six")
    game = "Shadowrun 5"
    help = N_("As `shrun4`, but a glitch takes more than half of the dice.")
    more_than_half = True


def _marked(value: int, successes: int) -> str:
    return f"{value}{'*' if successes < 0 else '!' * successes}"


class _Successes(Chain):
    def spell(self, chain: Steps) -> str:
        return "»".join(_marked(*step) for step in chain)

    def verdict(self, successes: int, ones: int) -> tuple[int, str]:
        """The result, and its mark, given the 1s among the first throws."""
        return successes, ""

    def roll(self, dice: Dice) -> Thrown:
        chains = [self.walk(dice) for index in range(self.size)]
        successes = sum(gain for chain in chains for face, gain in chain)
        value, mark = self.verdict(successes, sum(chain[0][0] == 1 for chain in chains))
        throws = [
            Throw(v, gain > 0, gain < 0, n > 0) for chain in chains for n, (v, gain) in enumerate(chain)
        ]
        thrown = Thrown(value, listed(map(self.spell, chains), mark), throws, self.die == D6)
        return replace(thrown, remarks=("botch",)) if mark.endswith("B") else thrown


class Pool(_Successes):
    signature = "pool(roll, pool, target[, double[, fail[, again[, limit]]]])"
    example = "pool(1d10,6,7,10,1)"
    title, keywords = N_("Count successes"), N_("hits target number double failures again")
    help = N_(
        "A success for each throw of `target` or more, and two from `double`; a miss of `fail` or less "
        "takes one away. `again` or more brings an extra throw, at most `limit` for each die; 0 is no "
        "limit."
    )

    def __init__(
        self,
        die: Die,
        size: int,
        target: int,
        double: int | None = None,
        fail: int | None = None,
        again: int | None = None,
        limit: int = 0,
    ) -> None:
        self.die, self.size, self._target = die, pool_size(size), target
        self._double, self._fail, self._again, self._limit = double, fail, again, limit
        if limit <= 0 and self.size:
            refuse_endless(die, again)
        self.bounded = again is None or again > die.highest

    def score(self, value: int) -> int:
        if value >= self._target:
            return 1 + (self._double is not None and value >= self._double)
        return -(self._fail is not None and value <= self._fail)

    def step(self, state: int, value: int) -> tuple[int, int | None]:
        again = self._again is not None and value >= self._again
        return self.score(value), counted_on(state, self._limit) if again else None


class BurningWheel(Pool):
    signature, example = "bwheel(roll, pool, target, again)", "bwheel(1d6,5,4,6)"
    title, keywords = N_("Open-ended successes"), N_("pool Mouse Guard Torchbearer")
    game = "Burning Wheel"
    help = N_("A success for each throw of `target` or more; `again` or more brings an extra throw.")

    def __init__(self, die: Die, size: int, target: int, again: int) -> None:
        super().__init__(die, size, target, again=again)


class DoubleAgain(BurningWheel):
    signature, example = "dwars(roll, pool, target, again)", "dwars(1d6,5,5,6)"
    title, keywords = N_("Successes that double and roll on"), N_("pool hits again")
    game = ""
    help = N_("As `bwheel`, but a throw of `again` or more also counts one more success.")

    def score(self, value: int) -> int:
        return super().score(value) + (self._again is not None and value >= self._again)


def _summed(chain: Steps) -> str:
    return _marked(sum(value for value, gain in chain), sum(gain for face, gain in chain))


class NewWorldOfDarkness(Pool):
    signature, example = "nwod(pool, target)", "nwod(6,8)"
    title, keywords = N_("Successes with 10-again"), N_("pool Chronicles Vampire Requiem")
    game = "New World of Darkness"
    help = N_("Ten-sided dice, a success for each throw of `target` or more, and every 10 is thrown again.")

    def __init__(self, size: int, target: int) -> None:
        super().__init__(D10, size, target, again=10)

    def spell(self, chain: Steps) -> str:
        return _summed(chain)


class _Botching(_Successes):
    """Ten-sided pools in which 1s count against the result."""

    die = D10

    def __init__(self, size: int, target: int) -> None:
        self.size, self._target = pool_size(size), target

    def _without_ones(self) -> Distribution:
        return chain_odds(0, lambda state: (D10 if state else PlainDie(10, 2)).odds(), self.step)

    def bounds(self) -> Sequence[Number]:
        low, high = super().bounds()
        return self.verdict(int(low), self.size)[0], high


class OldWorldOfDarkness(_Botching):
    signature, example = "owod(pool, target)", "owod(6,6)"
    title, keywords = N_("Successes and botches"), N_("pool Vampire Masquerade Werewolf Mage")
    game = "Old World of Darkness"
    help = N_(
        "Ten-sided dice, a success from `target`, and a 10 is thrown once more. Any 1 cancels a success; "
        "more 1s than successes is 0; with no success it is a botch, −1."
    )
    bounded = False

    def step(self, state: int, value: int) -> tuple[int, int | None]:
        return (1, 1) if value == 10 and not state else (int(value >= self._target), None)

    def spell(self, chain: Steps) -> str:
        return _summed(chain)

    def verdict(self, successes: int, ones: int) -> tuple[int, str]:
        if not ones:
            return successes, ""
        if not successes:
            return -1, ":B"
        return (0, ":F") if ones > successes else (successes - 1, ":C")

    def odds(self) -> Distribution:
        other_die, worth_of_one = self._without_ones(), self.step(0, 1)[0]

        def with_ones(ones: int) -> Distribution:
            successes = add(repeated(other_die, self.size - ones), Distribution.constant(ones * worth_of_one))
            return successes.mapped(lambda count: self.verdict(count, ones)[0])

        return given([repeated(Distribution.of([(0, 0.9), (1, 0.1)]), self.size)], with_ones)


class Exalted(_Botching):
    signature, example = "exal(pool, target)", "exal(6,7)"
    title, keywords = N_("Successes with double 10s"), N_("pool botch")
    game = "Exalted"
    help = N_(
        "Ten-sided dice, a success from `target` and one more for a 10. No success and any 1 is a botch, −1."
    )

    def step(self, state: int, value: int) -> tuple[int, None]:
        return (value >= self._target) + (value == 10), None

    def verdict(self, successes: int, ones: int) -> tuple[int, str]:
        return (-1, "≡B") if ones and not successes else (successes, "")

    def odds(self) -> Distribution:
        successes = super().odds()
        blank = (0.9 * self._without_ones().exactly(0)) ** self.size
        no_success = Distribution.of([(0, blank), (-1, successes.exactly(0) - blank)])
        return merge([no_success, successes.part(successes.values > 0)])
