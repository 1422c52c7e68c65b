"""The dice of a pool: a plain one, and those that wrap another to reroll, clamp or explode it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec import Struct

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.formula.pools.compare import Compare, near
from qdr_desktop.i18n import _
from qdr_desktop.odds.arithmetic import repeated
from qdr_desktop.odds.budget import CALL, charge
from qdr_desktop.odds.chains import chain_odds, rerolled
from qdr_desktop.odds.distribution import Distribution, merge
from qdr_desktop.odds.keeping import Kind
from qdr_desktop.rules.die import Die, PlainDie, refuse_endless


class Face(Struct, frozen=True):
    """A die on the table. It took the place of the faces `replaced`, or is the sum of those in `chain`."""

    value: int
    replaced: tuple[int, ...] = ()
    extra: bool = False
    chain: tuple["Face", ...] = ()


class PoolDie(ABC):
    @abstractmethod
    def throw(self, dice: Dice) -> Face: ...

    @abstractmethod
    def odds(self) -> Distribution: ...

    @abstractmethod
    def values(self, asked: Set[int] = frozenset()) -> set[int]:
        """Returns its lowest and highest values, and those of `asked` that it can show."""


@dataclass(frozen=True)
class Plain(PoolDie):
    die: Die

    def throw(self, dice: Dice) -> Face:
        return Face(self.die.throw(dice))

    def odds(self) -> Distribution:
        return self.die.odds()

    def values(self, asked: Set[int] = frozenset()) -> set[int]:
        low, high = self.die.lowest, self.die.highest
        return {low, high, *(value for value in asked if low <= value <= high)}


@dataclass(frozen=True)
class Listed(PoolDie):
    """d{0,1,3..5}. What is drawn is the position in the list."""

    runs: tuple[range, ...]

    @cached_property
    def sides(self) -> int:
        return sum(map(len, self.runs))

    def throw(self, dice: Dice) -> Face:
        dice.spend(len(self.runs) // 10)
        place = dice.position(self.sides) - 1
        for run in self.runs:
            if place < len(run):
                break
            place -= len(run)
        return Face(run[place])

    def odds(self) -> Distribution:
        return merge(
            [
                Distribution.uniform(*sorted((run[0], run[-1]))).scaled(len(run) / self.sides)
                for run in self.runs
            ]
        )

    def values(self, asked: Set[int] = frozenset()) -> set[int]:
        ends = {end for run in self.runs for end in (run[0], run[-1])}
        return ends | {value for value in asked if any(value in run for run in self.runs)}


@dataclass(frozen=True)
class Rerolled(PoolDie):
    """Thrown again while it meets any of `points`, or only `once`."""

    die: PoolDie
    points: Sequence[Compare]
    once: bool

    def __post_init__(self) -> None:
        answers = set(map(self._meets, self.die.values(near(self.points))))
        if True not in answers:
            raise InputError(_("No face of this die would be rerolled."))
        if False not in answers:
            raise InputError(_("Every face of this die would be rerolled."))

    def _meets(self, value: Any) -> Any:
        met = False
        for point in self.points:
            met |= point.meets(value)
        return met

    def throw(self, dice: Dice) -> Face:
        replaced: list[int] = []
        value = self.die.throw(dice).value
        while self._meets(value) and not (self.once and replaced):
            replaced.append(value)
            value = self.die.throw(dice).value
        return Face(value, tuple(replaced))

    def odds(self) -> Distribution:
        faces = self.die.odds()
        return rerolled(faces, self._meets(faces.values), times=1 if self.once else None)

    def values(self, asked: Set[int] = frozenset()) -> set[int]:
        values = self.die.values(asked | near(self.points))
        return values if self.once else {value for value in values if not self._meets(value)}


@dataclass(frozen=True)
class Clamped(PoolDie):
    die: PoolDie
    least: int | None
    most: int | None

    def _clamp(self, value: int) -> int:
        if self.least is not None and value < self.least:
            return self.least
        return self.most if self.most is not None and value > self.most else value

    def throw(self, dice: Dice) -> Face:
        face = self.die.throw(dice)
        value = self._clamp(face.value)
        return face if value == face.value else Face(value, (*face.replaced, face.value))

    def odds(self) -> Distribution:
        return self.die.odds().clipped(self.least, self.most)

    def values(self, asked: Set[int] = frozenset()) -> set[int]:
        return set(map(self._clamp, self.die.values(asked)))


@dataclass(frozen=True)
class Exploding(PoolDie):
    """A face that meets `point` brings another throw. As one die, it is the sum of that chain."""

    die: PoolDie
    point: Compare
    once: bool = False
    penetrating: bool = False

    def __post_init__(self) -> None:
        values = self.die.values(near([self.point]))
        if not any(map(self.point.meets, values)):
            raise InputError(_("No face of this die would explode."))
        if self.point.sign == ">=" and not self.once:
            refuse_endless(PlainDie(max(values), min(values)), self.point.number)
        if all(map(self.point.meets, values)):
            raise InputError(_("Every face of this die would explode."))

    def step(self, extra: bool, face: int) -> tuple[int, bool | None]:
        """What a throw is worth, and True if an extra one follows. It gives both the roll and the odds."""
        explodes = self.point.meets(face) and not (self.once and extra)
        return face - 1 if self.penetrating and extra else face, explodes or None

    def throw_chain(self, dice: Dice) -> list[Face]:
        faces: list[Face] = []
        extra: bool | None = False
        while extra is not None:
            face = self.die.throw(dice)
            worth, following = self.step(extra, face.value)
            faces.append(Face(worth, face.replaced, extra))
            extra = following
        return faces

    def throw(self, dice: Dice) -> Face:
        chain = tuple(self.throw_chain(dice))
        return chain[0] if len(chain) == 1 else Face(sum(face.value for face in chain), chain=chain)

    def _chain_odds(self, gain: Callable[[int, bool], int]) -> Distribution:
        """The sum of `gain`, which is told each throw's worth and whether it explodes."""
        faces = self.die.odds()

        def step(extra: bool, face: int) -> tuple[int, bool | None]:
            worth, following = self.step(extra, face)
            return gain(worth, following is not None), following

        # Where an extra throw is like the first, one state serves for both.
        return chain_odds(not (self.once or self.penetrating), lambda extra: faces, step)

    def odds(self, score: Callable[[int], int] = int) -> Distribution:
        """The sum of the `score` of each throw."""
        return self._chain_odds(lambda worth, explodes: score(worth))

    def explosions(self, size: int) -> Distribution:
        """How many throws explode in a pool of `size`."""
        return repeated(self._chain_odds(lambda worth, explodes: 1 if explodes else 0), size)

    @property
    def only_on_its_highest(self) -> bool:
        return [v for v in self.values(near([self.point])) if self.point.meets(v)] == [max(self.values())]

    def kinds(self, size: int, explosions: int) -> list[Kind]:
        """The dice on the table once the number of explosions is known. They are then independent."""
        faces = self.die.odds()
        charge(CALL + 30 * len(faces))
        explodes = self.point.meets(faces.values)
        exploded, calm = faces.part(explodes).normalised(), faces.part(~explodes).normalised()
        if self.once:
            return [(exploded, explosions), (calm, size - explosions), (faces, explosions)]
        return [(exploded, explosions), (calm, size)]

    def values(self, asked: Set[int] = frozenset()) -> set[int]:
        """Returns the values of its first throw."""
        return self.die.values(asked)
