"""The dice operator, with the endings that people know from other rollers: 4dF, 3d6!, 4d6kh3."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from qdr_desktop.dice import Dice
from qdr_desktop.formula.functions.base import Function, Thrown, plain_die, pool_size
from qdr_desktop.formula.functions.exploding import ExplodeUp
from qdr_desktop.formula.functions.sums import RollAndKeep
from qdr_desktop.odds.arithmetic import compound, given
from qdr_desktop.odds.distribution import Distribution, Number
from qdr_desktop.rules.die import Die, PlainDie

FUDGE = PlainDie(1, -1)


@dataclass(frozen=True)
class _ExplodingDie:
    chain: ExplodeUp
    lowest: int
    highest: int
    bounded = False

    def throw(self, dice: Dice) -> int:
        return sum(gain for _, gain in self.chain.walk(dice))

    def odds(self) -> Distribution:
        return self.chain.odds()


class _PlainDice(RollAndKeep):
    def __init__(self, count: int, faces: int) -> None:
        super().__init__(plain_die(1, max(1, faces)), count)

    @classmethod
    def parameters(cls) -> list[str]:
        return ["count", "faces"]

    @staticmethod
    def _random_sum(counts: Distribution, faces: Distribution) -> Distribution:
        counts = counts.mapped(lambda count: pool_size(int(count)))
        return given([faces.truncated()], lambda sides: compound(counts, plain_die(1, max(1, sides)).odds()))

    odds_from_arguments = _random_sum


@lru_cache(maxsize=256)
def dice_operator(fudge: bool, explodes: bool, keeping: str) -> type[Function]:
    """A function of the count and the faces. `keeping` is an ending such as 'kh3', or empty."""
    if not (fudge or explodes or keeping):
        return _PlainDice
    how = re.sub("[0-9]", "", keeping)
    number = int(keeping[len(how) :] or 1)

    class DiceWithEnding(Function):
        bounded = not explodes

        def __init__(self, count: int, faces: int) -> None:
            die: Die = FUDGE if fudge else plain_die(1, max(1, faces))
            keep = None if not how else count - number if how.startswith("d") else number
            self._inner: Function
            if explodes and not how:
                self._inner = chain = ExplodeUp(die)
                chain.size = pool_size(count)
            else:
                die = _ExplodingDie(ExplodeUp(die), die.lowest, die.highest) if explodes else die
                self._inner = RollAndKeep(die, count, keep, lowest=how in ("kl", "dh"))

        def roll(self, dice: Dice) -> Thrown:
            return self._inner.roll(dice)

        def odds(self) -> Distribution:
            return self._inner.odds()

        def bounds(self) -> Sequence[Number]:
            return self._inner.bounds()

    return DiceWithEnding
