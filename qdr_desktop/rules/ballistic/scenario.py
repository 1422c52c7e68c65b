"""A weapon, a shooter, a target and an aim; and the book's rules of thumb about them."""

import math
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from qdr_desktop.rules.ballistic.scale import end_of, measure, value_of

MIN_DISTANCE, MAX_DISTANCE = 0.1, 100_000.0
# Round inputs often land exactly on the edge of the effect, where rounding must not decide.
EDGE_TOLERANCE = 1e-9

Value = Annotated[int, Meta(ge=-60, le=60)]
Distance = Annotated[float, Meta(ge=MIN_DISTANCE, le=MAX_DISTANCE)]
Bearing = Annotated[float, Meta(ge=-360, le=360)]


class Point(NamedTuple):
    """Metres to the shooter's right, and straight ahead."""

    x: float
    y: float

    def turned(self, bearing: float) -> "Point":
        """Clockwise about the shooter, in degrees."""
        sine, cosine = math.sin(math.radians(bearing)), math.cos(math.radians(bearing))
        return Point(self.x * cosine + self.y * sine, self.y * cosine - self.x * sine)

    @property
    def distance(self) -> float:
        return math.hypot(self.x, self.y)

    @property
    def bearing(self) -> float:
        return math.degrees(math.atan2(self.x, self.y))


class Scenario(Struct, frozen=True, forbid_unknown_fields=True):
    pb: Value = 22
    lb: Value = 8
    level: Value = 2
    difficulty: Value = 0
    ds: Value | None = None
    open_roll: bool = False
    stop_at_shooter: bool = False
    lateral_in_metres: bool = False
    target: Distance = 25.0
    target_bearing: Bearing = 0.0
    radius: Annotated[float, Meta(ge=0.1, le=1000)] = 5.0
    aim: Distance = 25.0
    aim_bearing: Bearing = 0.0
    perception: Value = 2
    belief: Distance | None = None  # where the character thinks that the target is

    @property
    def target_point(self) -> Point:
        return Point(0, self.target).turned(self.target_bearing)

    @property
    def aim_point(self) -> Point:
        return Point(0, self.aim).turned(self.aim_bearing)

    @property
    def reach(self) -> float:
        """The greatest reach on an average roll."""
        return measure(self.pb + self.level + self.difficulty - 6)

    @property
    def near_range(self) -> float:
        """Up to here 2·D ≤ Pb + Level, and the target is aimed at directly."""
        return end_of((self.pb + self.level) // 2)


def precision_for(longest_reach: float, typical_level: int) -> int:
    """Our own rule for a weapon's Pb."""
    return value_of(longest_reach) + 6 - typical_level
