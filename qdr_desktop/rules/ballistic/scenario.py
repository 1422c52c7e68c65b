"""A weapon, a shooter, a target and an aim; and the book's rules of thumb about them."""

from typing import Annotated

from msgspec import Meta, Struct

from qdr_desktop.rules.ballistic.scale import end_of, measure, value_of
from qdr_desktop.rules.scene.geometry import Point, towards

MIN_DISTANCE, MAX_DISTANCE = 0.1, 100_000.0

Value = Annotated[int, Meta(ge=-60, le=60)]
Distance = Annotated[float, Meta(ge=MIN_DISTANCE, le=MAX_DISTANCE)]
Bearing = Annotated[float, Meta(ge=-360, le=360)]
Radius = Annotated[float, Meta(ge=0.1, le=1000)]


class Shooting(Struct, frozen=True, forbid_unknown_fields=True):
    """The weapon, the shooter and the aim. Distances and bearings are taken from the shooter."""

    pb: Value = 22
    lb: Value = 8
    level: Value = 2
    difficulty: Value = 0
    ds: Value | None = None
    open_roll: bool = False
    stop_at_shooter: bool = False
    lateral_in_metres: bool = False
    radius: Radius = 5.0
    aim: Distance = 25.0
    aim_bearing: Bearing = 0.0
    perception: Value = 2
    belief: Distance | None = None  # how far the character thinks that the target is

    @property
    def aim_point(self) -> Point:
        return towards(self.aim, self.aim_bearing)

    @property
    def reach(self) -> float:
        """The greatest reach on an average roll."""
        return measure(self.pb + self.level + self.difficulty - 6)

    @property
    def maximum_aim(self) -> float:
        """Aimed this far, a shot drops at the shooter's feet: Measure(Pb + DS), on an average roll."""
        return measure(self.pb + (self.level + self.difficulty if self.ds is None else self.ds))

    @property
    def near_range(self) -> float:
        """Up to here 2·D ≤ Pb + Level, and the target is aimed at directly."""
        return end_of((self.pb + self.level) // 2)


class Scenario(Shooting, frozen=True):
    """One shot at one target on open ground, with the shooter at the origin: all that the book knows of."""

    target: Distance = 25.0
    target_bearing: Bearing = 0.0

    @property
    def target_point(self) -> Point:
        return towards(self.target, self.target_bearing)


def allowed_distance(distance: float) -> float:
    return min(max(distance, MIN_DISTANCE), MAX_DISTANCE)


def precision_for(longest_reach: float, typical_level: int) -> int:
    """Our own rule for a weapon's Pb."""
    return value_of(longest_reach) + 6 - typical_level
