"""Whom a blast catches, for many impacts at once: the one rule behind a shot, its odds and the best aim.

A token is caught if it is within the radius of the impact, edge included, and the line between the two
crosses no wall. That line crosses a wall at its very end too, so that corners do not leak; an impact or a
token that lies on a wall is on both sides of it.

With a `slack`, each impact is only known to within that distance. Doubt then counts for the thrower: an
enemy who may be caught is, and a friend who may escape does. That bounds the score of many aims at once.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from qdr_desktop.odds.budget import CALL, charge
from qdr_desktop.odds.lazy import Array, np
from qdr_desktop.rules.scene.geometry import (
    EDGE_TOLERANCE,
    Point,
    depths_in_polygon,
    distances_to_segments,
)
from qdr_desktop.rules.scene.scene import MAX_TOKENS, Place, Scene, Wall

_WALLS_AT_ONCE = 6
_NEAREST_WALLS = 32


@lru_cache(maxsize=8)
def wall_segments(walls: tuple[Wall, ...]) -> Array:
    """One row of x1, y1, x2, y2 for each wall. The array is shared, and must not be changed."""
    figures = chain.from_iterable([wall.start + wall.end for wall in walls])
    return np.fromiter(figures, float, 4 * len(walls)).reshape(-1, 4)


@lru_cache(maxsize=2)
def bounds_of(walls: tuple[Wall, ...]) -> tuple[Point, Point]:
    """The lower left and the upper right corner of the rectangle around the walls."""
    ends = wall_segments(walls).reshape(-1, 2)
    return Point(*ends.min(axis=0).tolist()), Point(*ends.max(axis=0).tolist())


def _depths_in_shadows(x: Array, y: Array, shadows: Array) -> Array:
    """How far each point (columns) lies inside each shadow (rows)."""
    points = np.ones((3, len(x)))
    points[0], points[1] = x, y
    behind, left, right = shadows @ points
    depths: Array = np.minimum(np.minimum(behind, left, out=left), right, out=right)
    return depths


@lru_cache(maxsize=2 * MAX_TOKENS)
def _walls_near(at: Point, reach: float, walls: tuple[Wall, ...]) -> tuple[Wall, ...]:
    """Returns the walls within the reach, nearest first."""
    charge(2 * CALL + 40 * len(walls))
    gaps = distances_to_segments(at.x, at.y, wall_segments(walls))
    near = (gaps <= reach).nonzero()[0]
    return tuple(walls[index] for index in near[gaps[near].argsort()].tolist())


@lru_cache(maxsize=2 * MAX_TOKENS)  # a drag changes the shadows of few tokens
def _shadows(at: Point, walls: tuple[Wall, ...]) -> Array:
    """The ground that each wall hides from `at`, as three half-planes a·x + b·y + c > 0 around `at`.

    The axes are the half-plane, the wall, and a, b, c. The walls come nearest first.
    """
    charge(12 * CALL + 2000 * len(walls))
    x1, y1, x2, y2 = (wall_segments.__wrapped__(walls) - (*at, *at)).T
    area, length = x1 * y2 - y1 * x2, np.hypot(x2 - x1, y2 - y1)
    facing = abs(area) > EDGE_TOLERANCE * length
    x1, y1, x2, y2, area, length = (part[facing] for part in (x1, y1, x2, y2, area, length))
    turn = np.sign(area)
    first, second, edge = turn / np.hypot(x1, y1), turn / np.hypot(x2, y2), np.full_like(area, EDGE_TOLERANCE)
    shadows = np.array(
        [
            [turn * (y2 - y1) / length, turn * (x1 - x2) / length, -abs(area) / length - edge],
            [-y1 * first, x1 * first, edge],
            [y2 * second, -x2 * second, edge],
        ]
    ).transpose(0, 2, 1)
    if len(area) <= 4:
        return shadows
    # A wall that stands wholly in a nearer one's shadow hides nothing more.
    nearest = shadows[:, :_NEAREST_WALLS]
    hidden = (_depths_in_shadows(x1, y1, nearest) > 0) & (_depths_in_shadows(x2, y2, nearest) > 0)
    return shadows[:, ~hidden.any(axis=0)]


def _in_place(x: Array, y: Array, slack: Array, place: Place) -> tuple[Array, Array]:
    """The numbers of the impacts that may lie in the place, and of those that surely do."""
    xs, ys = zip(*place.corners, strict=True)
    margin = slack + EDGE_TOLERANCE
    near = (
        (x + margin >= min(xs)) & (x - margin <= max(xs)) & (y + margin >= min(ys)) & (y - margin <= max(ys))
    )
    which = near.nonzero()[0]
    charge(9 * CALL + 12 * len(x) + 90 * len(which) * len(xs))
    depths = depths_in_polygon(x[which], y[which], place.corners) + EDGE_TOLERANCE
    return which[depths >= -slack[which]], which[depths >= slack[which]]


def place_at(scene: Scene, point: Point) -> Place | None:
    """The topmost, edge included."""
    x, y = np.array([point.x]), np.array([point.y])
    return next((place for place in reversed(scene.places) if len(_in_place(x, y, 0 * x, place)[0])), None)


class Cover:
    """A scene, made ready for blasts of one radius."""

    def __init__(self, scene: Scene, radius: float) -> None:
        self.scene, self._radius = scene, radius
        self.reach = radius * max([1.0, *(place.factor for place in scene.places)]) + EDGE_TOLERANCE
        self._places = scene.places if any(place.factor != 1 for place in scene.places) else ()
        self._shadows: list[Array | None] = [None] * len(scene.tokens)

    def _radii(self, x: Array, y: Array, slack: Array) -> tuple[Array, Array]:
        """The least and the greatest radius that each impact's blast may have."""
        least, most = np.full_like(x, self._radius), np.full_like(x, self._radius)
        for place in self._places:
            radius = self._radius * place.factor if place.factor else -np.inf
            maybe, surely = _in_place(x, y, slack, place)
            least[maybe], most[maybe] = np.minimum(least[maybe], radius), np.maximum(most[maybe], radius)
            least[surely] = most[surely] = radius
        return least, most

    def _shadows_of(self, index: int) -> Array:
        if (shadows := self._shadows[index]) is None:
            at = self.scene.tokens[index].at
            near = _walls_near(at, self.reach, self.scene.walls)
            shadows = self._shadows[index] = _shadows(at, near)
        return shadows

    def exposures(self, x: Array, y: Array, slack: Array | None = None) -> Iterator[tuple[Array, Array]]:
        """For each token, the numbers of the impacts that have it within their radius, and that catch it."""
        slack = np.zeros_like(x) if slack is None else slack
        x, y = x.clip(-1e100, 1e100), y.clip(-1e100, 1e100)  # their squares must not overflow
        least, most = self._radii(x, y, slack)
        leeway = {"enemy": slack, "friend": -slack}
        reaches = {"enemy": most + slack + EDGE_TOLERANCE, "friend": least - slack + EDGE_TOLERANCE}
        squares = {side: reach * abs(reach) for side, reach in reaches.items()}
        for index, token in enumerate(self.scene.tokens):
            charge(CALL + 5 * len(x))
            across, up = x - token.at.x, y - token.at.y
            within = caught = (across * across + up * up <= squares[token.side]).nonzero()[0]
            if len(within) and self.scene.walls:
                shadows = self._shadows_of(index)
                for first in range(0, shadows.shape[1], _WALLS_AT_ONCE):
                    if not len(caught):
                        break
                    some = shadows[:, first : first + _WALLS_AT_ONCE]
                    charge(2 * CALL + len(caught) * (20 + 6 * some.shape[1]))
                    depths = _depths_in_shadows(across[caught], up[caught], some).max(axis=0)
                    caught = caught[depths <= leeway[token.side][caught]]
            yield within, caught

    def chances(self, x: Array, y: Array, chances: Array) -> dict[str, float]:
        """Returns each token's chance to be caught, by its id, from the chance of each impact."""
        pairs = zip(self.scene.tokens, self.exposures(x, y), strict=True)
        return {token.id: min(1.0, float(chances[caught].sum())) for token, (_within, caught) in pairs}

    def scores(self, x: Array, y: Array, slack: Array | None = None) -> Array:
        """The enemies that each impact catches, less the friends."""
        scores = np.zeros_like(x)
        for token, (_within, caught) in zip(self.scene.tokens, self.exposures(x, y, slack), strict=True):
            scores[caught] += 1 if token.side == "enemy" else -1
        return scores


@lru_cache(maxsize=4)
def cover_of(scene: Scene, radius: float) -> Cover:
    return Cover(scene, radius)
