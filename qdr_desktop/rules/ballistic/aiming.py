"""The aim distance with the best chance to hit, along the line to one target.

The chance is a sawtooth, so nothing climbs it: each outcome hits for one run of aims, and the runs are
added up. Aims are counted in tenths of a metre.
"""

import heapq
import math
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from qdr_desktop.odds.lazy import Array, np
from qdr_desktop.rules.ballistic.impacts import AIM_VALUES, down_range, impact_map, median, scatter_of
from qdr_desktop.rules.ballistic.scale import end_of, value_of
from qdr_desktop.rules.ballistic.scenario import MAX_DISTANCE, Scenario
from qdr_desktop.rules.scene.geometry import EDGE_TOLERANCE

_LAST = round(10 * MAX_DISTANCE)
# The first aim of each Value, and one past the end.
_BAND_STARTS = [math.ceil(10 * end_of(value - 1)) for value in AIM_VALUES] + [_LAST + 1]
_EQUAL_CHANCE = 1e-12


class Aiming(NamedTuple):
    best_aim: float
    best_chance: float


@lru_cache(maxsize=2)
def _narrow_enough(scenario: Scenario) -> tuple[Array, Array, Array, Array]:
    """The outcomes that stray less than the radius: their band, leeway in depth, shortfall and chance."""
    scatter, radius = scatter_of(scenario), scenario.radius + EDGE_TOLERANCE
    band, ds, roll = (scatter.lateral <= radius).nonzero()
    depth = np.sqrt(radius**2 - scatter.lateral[band, ds, roll] ** 2)
    return band, depth, scatter.short[band, ds, 0], scatter.chance[ds, roll]


def _steps(scenario: Scenario) -> tuple[Array, Array]:
    """The aims at which the chance changes, and the chance from each of them on."""
    outcomes = _narrow_enough(replace(scenario, target=1.0))  # the same for every target
    too_near = np.searchsorted(_BAND_STARTS, 10 * (scenario.target - scenario.radius) - 1) - 1
    band, depth, short, chance = (part[np.searchsorted(outcomes[0], too_near) :] for part in outcomes)
    nearest = scenario.target - depth + short
    if scenario.stop_at_shooter:
        nearest[depth >= scenario.target] = 0
    bands = np.array(_BAND_STARTS)
    first = np.maximum(np.ceil(10 * nearest), bands[band])
    end = np.minimum(np.floor(10 * (scenario.target + depth + short)) + 1, bands[band + 1])
    real = first < end
    chance = chance[real]
    starts, places = np.unique(np.concatenate([first[real], end[real], bands]), return_inverse=True)

    def running(weights: Array) -> Array:
        return np.bincount(places, np.concatenate([weights, -weights, 0 * bands])).cumsum()

    # Counting the open runs keeps rounding dust from passing for a chance.
    return starts.astype(int), np.where(running(np.ones_like(chance)) > 0, running(chance).clip(0, 1), 0)


def _smallest_median_miss(scenario: Scenario, runs: list[tuple[int, int]]) -> int:
    """Branch and bound: no aim in a run beats the median of each outcome's closest approach."""
    scatter, target = scatter_of(scenario), scenario.target

    def bounded(first: int, last: int) -> tuple[float, int, int]:
        row = AIM_VALUES.index(value_of(first / 10))
        near, far = (down_range(scenario, aim / 10, scatter.short[row]) for aim in (first, last))
        closest = np.hypot(scatter.lateral[row], np.maximum(0, np.maximum(near - target, target - far)))
        return round(median(closest, scatter.chance), 9), first, last

    waiting = sorted(bounded(*run) for run in runs)
    while True:
        _, first, last = heapq.heappop(waiting)
        if first == last:
            return first
        middle = (first + last) // 2
        heapq.heappush(waiting, bounded(first, middle))
        heapq.heappush(waiting, bounded(middle + 1, last))


@lru_cache(maxsize=8)
def _aiming(scenario: Scenario) -> Aiming:
    starts, chances = _steps(scenario)
    top = chances.max()
    tied = (chances[:-1] >= top - min(_EQUAL_CHANCE, top / 1000)).nonzero()[0]
    runs: list[tuple[int, int]] = []
    for first, end in zip(starts[tied].tolist(), starts[tied + 1].tolist(), strict=True):
        joins = runs and runs[-1][1] == first - 1 and first not in _BAND_STARTS
        runs.append((runs.pop()[0] if joins else first, end - 1))
    best = _smallest_median_miss(scenario, runs) / 10
    return Aiming(best, impact_map(replace(scenario, aim=best)).hit)


def aiming(scenario: Scenario) -> Aiming:
    # Cached without the present aim, so that dragging it costs nothing here.
    return _aiming(replace(scenario, aim=1.0, aim_bearing=0.0, target_bearing=0.0, belief=None, perception=0))
