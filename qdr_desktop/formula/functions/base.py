"""What a function of the language is."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar

from msgspec import Struct

from qdr_desktop.dice import MAX_FACES, Dice, check_pool
from qdr_desktop.errors import InputError
from qdr_desktop.formula.grades import Game
from qdr_desktop.formula.outcome import Graded, Remark
from qdr_desktop.i18n import _
from qdr_desktop.odds.arithmetic import repeated
from qdr_desktop.odds.chains import chain_odds
from qdr_desktop.odds.distribution import Distribution, Number
from qdr_desktop.phrases import grouped
from qdr_desktop.rules.die import Die, PlainDie
from qdr_desktop.rules.report import Throw

FUNCTIONS: dict[str, type["Described"]] = {}


class Thrown(Struct, frozen=True):
    """What one call gave. `natural` is the face of a lone d20, and `body` the Hero System's BODY."""

    value: Number
    text: str = ""
    throws: Sequence[Throw] = ()
    pips: bool = False
    remarks: tuple[Remark, ...] = ()
    natural: int | None = None
    body: int | None = None
    graded: Graded | None = None


def with_hits_marked(throws: Iterable[Throw]) -> list[str]:
    """Writes each face, with ! after a hit and * after a failure."""
    return [f"{t.value}{'!' if t.hit else '*' if t.failure else ''}" for t in throws]


def listed(items: Iterable[object], ending: str = "") -> str:
    return f"[{','.join(map(str, items))}{ending}]"


def pool_size(size: int) -> int:
    check_pool(size)
    return max(0, size)


def plain_die(low: int, high: int) -> PlainDie:
    if high - low >= MAX_FACES:
        raise InputError(_("This die passes the limit of {limit} faces.").format(limit=grouped(MAX_FACES)))
    return PlainDie(high, low)


class Described:
    """A subclass with a `signature` joins the language, its completion, its list and its manual.

    `title`, `help` and `keywords`, which are what people would search for, are marked with `N_`.
    """

    signature: ClassVar[str] = ""
    example: ClassVar[str] = ""
    title: ClassVar[str] = ""
    help: ClassVar[str] = ""
    game: ClassVar[str] = ""
    keywords: ClassVar[str] = ""

    def __init_subclass__(cls) -> None:
        if "signature" in vars(cls):
            FUNCTIONS[cls.signature.partition("(")[0]] = cls

    @classmethod
    def parameters(cls) -> list[str]:
        return re.findall(r"\w+", cls.signature)[1:]

    @classmethod
    def required(cls) -> int:
        return cls.signature.partition("[")[0].count(",") + 1


class Function(ABC, Described):
    """One call, with its arguments evaluated. The constructor refuses what cannot be rolled.

    Arguments named `roll` or `next` arrive as dice to throw, and the others as whole numbers, unless it
    is `fractional`.
    """

    fractional: ClassVar[bool] = False
    throws_dice: ClassVar[bool] = True
    # A faster way than case by case, for when the arguments are random.
    odds_from_arguments: ClassVar[Callable[..., Distribution] | None] = None
    graded_as: ClassVar[Game | None] = None  # the game in whose words its result is told
    bounded = True
    plain_die: PlainDie | None = None

    @classmethod
    def dice_arguments(cls, count: int) -> list[int]:
        return [index for index, name in enumerate(cls.parameters()[:count]) if name in ("roll", "next")]

    @abstractmethod
    def roll(self, dice: Dice) -> Thrown: ...

    @abstractmethod
    def odds(self) -> Distribution: ...

    @abstractmethod
    def bounds(self) -> Sequence[Number]:
        """Values that include the lowest and the highest result, extra throws aside."""


class Chain(Function):
    """`size` dice, each thrown until `step` says stop. The same `step` rolls it and gives its odds."""

    die: Die
    size = 1
    start: Any = 0

    @abstractmethod
    def step(self, state: Any, value: int) -> tuple[int, Any]:
        """What this throw adds to the total, and the next state, or None to stop."""

    def die_in(self, state: Any) -> Die:
        return self.die

    def walk(self, dice: Dice) -> list[tuple[int, int]]:
        """Throws one die to its end, and returns each throw with what it added."""
        state, steps = self.start, []
        while state is not None:
            value = self.die_in(state).throw(dice)
            gain, state = self.step(state, value)
            steps.append((value, gain))
        return steps

    def odds(self) -> Distribution:
        if not self.size:
            return Distribution.constant(0)
        return repeated(chain_odds(self.start, lambda state: self.die_in(state).odds(), self.step), self.size)

    def bounds(self) -> Sequence[Number]:
        return [self.size * self.step(self.start, end)[0] for end in (self.die.lowest, self.die.highest)]


def counted_on(count: int, limit: int) -> int | None:
    """One more extra throw, or None at the limit. Without a limit there is nothing to count."""
    if limit <= 0:
        return 0
    return count + 1 if count < limit else None
