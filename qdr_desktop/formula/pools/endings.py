"""All the endings of one die or group, as plain data."""

from dataclasses import dataclass

from qdr_desktop.formula.pools.compare import Compare
from qdr_desktop.formula.pools.dice import Clamped, Exploding, PoolDie, Rerolled
from qdr_desktop.formula.pools.pool import SUM, DicePool, Total


@dataclass(frozen=True)
class Reroll:
    """The ending that throws a die again. A point of None is the die's lowest face."""

    points: tuple[Compare | None, ...]
    once: bool


@dataclass(frozen=True)
class Explosion:
    """The ending that adds throws.

    A point of None is the die's highest face. `summed` makes one die of each chain.
    """

    point: Compare | None = None
    once: bool = False
    summed: bool = False
    penetrating: bool = False


@dataclass(frozen=True)
class Endings:
    """`worked_out` says that some of their numbers came from a bracket or a variable.

    `is_as_typed` is false for dice that a crit has doubled, or whose highlight was skipped.
    """

    reroll: Reroll | None = None
    explosion: Explosion | None = None
    least: int | None = None
    most: int | None = None
    total: Total = SUM
    worked_out: bool = False
    is_as_typed: bool = True

    def pool(self, die: PoolDie, size: int, sides: int) -> DicePool:
        faces = die.values()
        if reroll := self.reroll:
            points = [point or Compare("=", min(faces)) for point in reroll.points]
            die = Rerolled(die, points, once=reroll.once)
        if explosion := self.explosion:
            point = explosion.point or Compare(">=", max(faces))
            die = Exploding(die, point, once=explosion.once, penetrating=explosion.penetrating)
        if self.least is not None or self.most is not None:
            die = Clamped(die, self.least, self.most)
        extras_apart = bool(explosion and not explosion.summed)
        return DicePool(die, size, self.total, extras_apart=extras_apart, sides=sides)


NO_ENDINGS = Endings()
