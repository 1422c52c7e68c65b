"""The aim with the greatest score in a scene, over distance and bearing.

The score is full of steps, so nothing climbs it. Aims are searched by branch and bound instead: a patch of
neighbouring aims is dropped once the best that it could give is no better than an aim already found.
"""

import heapq
import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from qdr_desktop.odds.budget import CALL, SECOND, TooCostlyError, charge, spent
from qdr_desktop.odds.lazy import Array, np
from qdr_desktop.rules.ballistic.aiming import aiming
from qdr_desktop.rules.ballistic.chances import chances_of
from qdr_desktop.rules.ballistic.impacts import AIM_VALUES, scatter_of
from qdr_desktop.rules.ballistic.scale import end_of, value_of
from qdr_desktop.rules.ballistic.scenario import MAX_DISTANCE, MIN_DISTANCE, Scenario, allowed_distance
from qdr_desktop.rules.scene.cover import cover_of
from qdr_desktop.rules.scene.geometry import Point, plain_bearing
from qdr_desktop.rules.scene.scene import Scene

_EQUAL_SCORE = 1e-11
_PATCHES_AT_ONCE = 24
_LONGEST_SEARCH = 1.2 * SECOND
_LINES_OF_FIRE = 6  # the enemies that are tried one by one, since a degree is wide at long range


class BestAim(NamedTuple):
    """Where a crowded scene cut the search short, it is the best so far, and not `proven`."""

    distance: float
    bearing: float
    score: float
    proven: bool = True


class _Grid(NamedTuple):
    per_metre: int
    per_degree: int


_WIDE, _FINE = _Grid(2, 1), _Grid(10, 5)


class _Patch(NamedTuple):
    """Aims of one Value, counted in the steps of a grid. The ends are included."""

    grid: _Grid
    near: int
    far: int
    left: int
    right: int

    @property
    def is_one_aim(self) -> bool:
        return self.near == self.far and self.left == self.right

    @property
    def distance(self) -> float:
        return (self.near + self.far) / 2 / self.grid.per_metre

    @property
    def bearing(self) -> float:
        return (self.left + self.right) / 2 / self.grid.per_degree

    @property
    def half_depth(self) -> float:
        return (self.far - self.near) / 2 / self.grid.per_metre

    @property
    def half_angle(self) -> float:
        return math.radians((self.right - self.left) / 2 / self.grid.per_degree)

    def central_aim(self) -> "_Patch":
        distance, bearing = (self.near + self.far) // 2, (self.left + self.right) // 2
        return _Patch(self.grid, distance, distance, bearing, bearing)

    def parts(self) -> list["_Patch"]:
        """Halved in depth, in width or in both, so that the parts are about square."""
        centre, half_width = self.central_aim(), self.half_angle * self.distance
        depths, widths = [(self.near, self.far)], [(self.left, self.right)]
        if self.half_depth > half_width / 2:
            depths = [(self.near, centre.near), (centre.near + 1, self.far)]
        if half_width > self.half_depth / 2:
            widths = [(self.left, centre.left), (centre.left + 1, self.right)]
        return [_Patch(self.grid, *depth, *width) for depth in depths for width in widths]


def _patches(grid: _Grid, near: float, far: float, left: float, right: float) -> Iterator[_Patch]:
    """The grid's aims within these distances and bearings, one patch for each Value."""
    bearings = math.ceil(left * grid.per_degree), math.floor(right * grid.per_degree)
    for value in AIM_VALUES:
        first = math.ceil(max(near, MIN_DISTANCE, end_of(value - 1)) * grid.per_metre)
        last = math.floor(min(far, MAX_DISTANCE, end_of(value)) * grid.per_metre)
        if first <= last:
            yield _Patch(grid, first, last, *bearings)


class _Search:
    def __init__(self, scenario: Scenario, shooter: Point, scene: Scene) -> None:
        self._scenario, self._shooter, self._scene = scenario, shooter, scene
        self._cover = cover_of(scene, scenario.radius)
        self._farthest = self._cover.reach + max((math.dist(t.at, shooter) for t in scene.tokens), default=0)
        self._outcomes = cache(self._list_outcomes)
        self.best = BestAim(scenario.aim, scenario.aim_bearing, -math.inf)

    def _offer(self, distance: float, bearing: float, score: float) -> None:
        if score > self.best.score + min(_EQUAL_SCORE, abs(score) / 1000):
            self.best = BestAim(distance, plain_bearing(bearing), score)

    def try_line_of_fire(self, enemy: Point) -> None:
        """The aim that would be best if this enemy stood alone."""
        charge(0.01 * SECOND)
        distance = aiming(replace(self._scenario, target=allowed_distance(enemy.distance))).best_aim
        for bearing in (round(enemy.bearing, 1), enemy.bearing):
            aimed = replace(self._scenario, aim=distance, aim_bearing=bearing)
            self._offer(distance, bearing, chances_of(aimed, self._shooter, self._scene).score)

    def _list_outcomes(self, value: int, cell: float) -> Array:
        """Rows of lateral distance, shortfall, chance and spread: one stands for all in its square `cell`."""
        scatter, row = scatter_of(self._scenario), AIM_VALUES.index(value)
        lateral, short = np.broadcast_arrays(scatter.lateral[row], scatter.short[row])
        if self._scenario.stop_at_shooter:
            short = np.minimum(short, end_of(value))
        off_the_map = np.maximum(end_of(value - 1) - short, short - end_of(value))
        matters = np.maximum(lateral, off_the_map) <= self._farthest
        places = np.concatenate([side * lateral[matters] + 1j * short[matters] for side in (-1, 1)])
        cells = np.round(places / cell) if cell else places
        _cells, firsts, which = np.unique(cells, return_index=True, return_inverse=True)
        charge(10 * CALL + 150 * len(which))
        chances = np.bincount(which, np.tile(scatter.chance[matters] / 2, 2))
        spread = np.zeros(len(firsts))
        np.maximum.at(spread, which, abs(places - places[firsts][which]))
        return np.array([places.real[firsts], places.imag[firsts], chances, spread])

    def _bounds(self, patches: Sequence[_Patch]) -> list[float]:
        """No aim in a patch scores more than its bound, which is exact for a patch of one aim."""
        figures, outcomes = [], []
        for patch in patches:
            size = min(max(patch.half_depth, patch.half_angle * patch.distance), self._scenario.radius)
            cell = 2.0 ** math.floor(math.log2(size / 4)) if size else 0
            turn = math.radians(patch.bearing)
            figures.append(
                (patch.distance, math.sin(turn), math.cos(turn), patch.half_depth, patch.half_angle)
            )
            outcomes.append(self._outcomes(value_of(patch.distance), cell))
        owners = np.repeat(np.arange(len(patches)), [each.shape[1] for each in outcomes])
        charge(2 * CALL * len(patches) + 100 * len(owners))
        distance, sine, cosine, depth, angle = np.array(figures).T[:, owners]
        lateral, short, chances, spread = np.concatenate(outcomes, axis=1)
        ahead = distance - short
        if self._scenario.stop_at_shooter:
            nearest, farthest = np.maximum(0, ahead - depth), np.maximum(0, ahead + depth)
            ahead, depth = (nearest + farthest) / 2, (farthest - nearest) / 2
        x = self._shooter.x + lateral * cosine + ahead * sine
        y = self._shooter.y + ahead * cosine - lateral * sine
        # How far an impact can move, across and along the line of fire, while the aim stays in its patch.
        across = (abs(ahead) + abs(lateral) * angle / 2) * angle
        along = (abs(lateral) + abs(ahead) * angle / 2) * angle + depth
        slack = np.sqrt(across**2 + along**2) + spread
        return list(np.bincount(owners, chances * self._cover.scores(x, y, slack), len(patches)).tolist())

    def search(self, patches: list[_Patch]) -> None:
        waiting: list[tuple[float, _Patch]] = []
        while patches:
            if spent() > _LONGEST_SEARCH:
                raise TooCostlyError
            for patch, bound in zip(patches, self._bounds(patches), strict=True):
                if patch.is_one_aim:
                    self._offer(patch.distance, patch.bearing, bound)
                else:
                    heapq.heappush(waiting, (-bound, patch))
            promising: list[_Patch] = []
            while waiting and len(promising) < _PATCHES_AT_ONCE:
                if -waiting[0][0] <= self.best.score + _EQUAL_SCORE:
                    break
                promising.append(heapq.heappop(waiting)[1])
            patches = [patch.central_aim() for patch in promising[:4]]
            patches += [part for patch in promising for part in patch.parts()]


def best_aim(
    scenario: Scenario, shooter: Point, scene: Scene, bearings: tuple[float, float] = (-179, 180)
) -> BestAim:
    """No aim on a grid of 0.5 m and 1°, between these `bearings`, beats it.

    Its neighbourhood is then searched to 0.1 m and 0.2°.
    """
    search = _Search(scenario, shooter, scene)
    try:
        for enemy in scene.on_side("enemy")[:_LINES_OF_FIRE]:
            search.try_line_of_fire(enemy.at.minus(shooter))
        search.search(list(_patches(_WIDE, 0, MAX_DISTANCE, *bearings)))
        distance, bearing = search.best[:2]
        search.search(list(_patches(_FINE, distance - 1, distance + 1, bearing - 1, bearing + 1)))
    except TooCostlyError:
        if search.best.score == -math.inf:
            raise
        return search.best._replace(proven=False)
    return search.best
