"""One pool of dice: hits, extra throws and glitches. This is Quick Dice Roller's `shrun4`."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from qdr_desktop.dice import Dice, check_pool
from qdr_desktop.rules.die import Die, refuse_endless
from qdr_desktop.rules.report import Throw

GlitchRule = Literal["all_dice", "starting_pool", "first_throws"]


class Tally(Struct, frozen=True):
    """Thrown dice, judged: `failures` of `dice` counted toward a glitch, which took `needed`."""

    throws: tuple[Throw, ...] = ()
    hits: int = 0
    failures: int = 0
    dice: int = 0
    needed: int = 1

    @property
    def glitch(self) -> bool:
        return self.failures >= self.needed

    @property
    def critical(self) -> bool:
        return self.glitch and not self.hits

    @property
    def text(self) -> str:
        listed = "".join(map(_written, self.throws))[1:]
        return f"[{listed}{'≡C' if self.critical else '≡G' if self.glitch else ''}]"


def _written(throw: Throw) -> str:
    return f"{'»' if throw.extra else ','}{throw.value}{'!' if throw.hit else ''}"


class PoolRule(Struct, frozen=True):
    target: int = 5
    again: int | None = None
    fail: int | None = 1
    glitch_rule: GlitchRule = "all_dice"
    gremlins: int = 0
    more_than_half: bool = False  # Shadowrun 5's glitch

    def read(self, value: int, extra: bool = False) -> Throw:
        return Throw(value, value >= self.target, self.fail is not None and value <= self.fail, extra)

    def throws_again(self, value: int) -> bool:
        return self.again is not None and value >= self.again

    def counts_failure(self, throw: Throw) -> bool:
        return throw.failure and not (throw.extra and self.glitch_rule == "first_throws")

    def counts_die(self, throw: Throw) -> bool:
        return not throw.extra or self.glitch_rule == "all_dice"

    @property
    def glitch_margin(self) -> int:
        """A glitch is at least one failure, and 2 × failures − dice of at least this."""
        return self.more_than_half - 2 * self.gremlins

    def check(self, die: Die, size: int) -> None:
        check_pool(size)
        refuse_endless(die, self.again, "again")

    def throw(self, die: Die, size: int, dice: Dice) -> tuple[Throw, ...]:
        self.check(die, size)
        throws = []
        for _ in range(size):
            throws.append(self.read(die.throw(dice)))
            while self.throws_again(throws[-1].value):
                throws.append(self.read(die.throw(dice), extra=True))
        return tuple(throws)

    def judge(self, throws: Sequence[Throw]) -> Tally:
        dice = hits = failures = 0
        for throw in throws:
            hits += throw.hit
            if throw.extra:
                dice += self.counts_die(throw)
                failures += self.counts_failure(throw)
            else:  # a first throw counts under every rule
                dice += 1
                failures += throw.failure
        return Tally(tuple(throws), hits, failures, dice, max(1, (dice + self.glitch_margin + 1) // 2))

    def roll(self, die: Die, size: int, dice: Dice) -> Tally:
        return self.judge(self.throw(die, size, dice))


def hits_to_buy(size: int) -> int:
    """Returns the hits that a pool buys in place of a roll: one for every four dice."""
    return max(0, size) // 4
