"""Points on the ground, in metres."""

import math
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta

from qdr_desktop.odds.lazy import Array, np

# Round inputs often land exactly on an edge, where rounding must not decide.
EDGE_TOLERANCE = 1e-9

_Coordinate = Annotated[float, Meta(ge=-1e300, le=1e300)]


class Point(NamedTuple):
    """Metres to the right of the map's origin, and up the map. Bearings run clockwise from up."""

    x: _Coordinate
    y: _Coordinate

    def plus(self, other: "Point") -> "Point":
        return Point(self.x + other.x, self.y + other.y)

    def minus(self, other: "Point") -> "Point":
        return Point(self.x - other.x, self.y - other.y)

    def times(self, factor: float) -> "Point":
        return Point(self.x * factor, self.y * factor)

    def turned(self, bearing: float) -> "Point":
        """Clockwise about the origin, in degrees."""
        sine, cosine = math.sin(math.radians(bearing)), math.cos(math.radians(bearing))
        return Point(self.x * cosine + self.y * sine, self.y * cosine - self.x * sine)

    def rounded(self, decimals: int) -> "Point":
        return Point(round(self.x, decimals) + 0.0, round(self.y, decimals) + 0.0)

    @property
    def distance(self) -> float:
        return math.hypot(self.x, self.y)

    @property
    def bearing(self) -> float:
        return math.degrees(math.atan2(self.x, self.y))


ORIGIN = Point(0.0, 0.0)


def towards(distance: float, bearing: float) -> Point:
    return Point(0, distance).turned(bearing)


def plain_bearing(bearing: float) -> float:
    """The same direction, from −180 to 180."""
    return round(math.remainder(bearing, 360), 9) + 0.0


def middle(points: Sequence[Point]) -> Point:
    return Point(sum(p.x for p in points) / len(points), sum(p.y for p in points) / len(points))


def part_within(start: Point, end: Point, size: Point) -> tuple[Point, Point] | None:
    """The part of a line that lies in the rectangle from the origin to `size`, edge included."""
    first, last, way = 0.0, 1.0, end.minus(start)
    for at, delta, length in zip(start, way, size, strict=True):
        if delta:
            enter, leave = sorted((-at / delta, (length - at) / delta))
            first, last = max(first, enter), min(last, leave)
        elif not -EDGE_TOLERANCE <= at <= length + EDGE_TOLERANCE:
            return None
    return (start.plus(way.times(first)), start.plus(way.times(last))) if first < last else None


def distances_to_segments(x: Array | float, y: Array | float, segments: Array) -> Array:
    """The last axis of `segments` is x1, y1, x2, y2. The others broadcast against the points."""
    x1, y1, x2, y2 = (segments[..., n] for n in range(4))
    across, up = x2 - x1, y2 - y1
    share = (((x - x1) * across + (y - y1) * up) / np.maximum(across**2 + up**2, 1e-30)).clip(0, 1)
    distances: Array = np.hypot(x1 + share * across - x, y1 + share * up - y)
    return distances


def depths_in_polygon(x: Array, y: Array, corners: Sequence[Point]) -> Array:
    """How far each point lies inside the outline. Outside, it is negative."""
    edges = np.array([(*a, *b) for a, b in zip(corners, (*corners[1:], corners[0]), strict=True)])[:, None]
    x1, y1, x2, y2 = (edges[..., n] for n in range(4))
    to_the_left = ((x2 - x1) * (y - y1) > (y2 - y1) * (x - x1)) == (y2 > y1)
    inside = (((y1 > y) != (y2 > y)) & to_the_left).sum(axis=0) % 2 == 1
    distances = distances_to_segments(x, y, edges).min(axis=0)
    depths: Array = np.where(inside, distances, -distances)
    return depths
