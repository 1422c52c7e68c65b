"""What a rule needs to know of the thing that it throws, be it a d6 or a whole formula."""

from typing import Protocol

from msgspec import Struct

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.odds.distribution import Distribution


class Die(Protocol):
    @property
    def lowest(self) -> int: ...

    @property
    def highest(self) -> int: ...

    @property
    def bounded(self) -> bool:
        """Whether it never explodes. If it does, `lowest` and `highest` hold for its first throw only."""

    def throw(self, dice: Dice) -> int: ...

    def odds(self) -> Distribution: ...


class PlainDie(Struct, frozen=True):
    highest: int
    lowest: int = 1
    bounded = True

    def throw(self, dice: Dice) -> int:
        return dice.between(self.lowest, self.highest)

    def odds(self) -> Distribution:
        return Distribution.uniform(self.lowest, self.highest)


D6 = PlainDie(6)
D10 = PlainDie(10)


def refuse_endless(die: Die, again_from: int | None, field: str = "") -> None:
    if again_from is not None and die.bounded and die.lowest >= again_from:
        raise InputError(
            _("This roll would never end: every throw is {n} or more.").format(n=again_from), field
        )
