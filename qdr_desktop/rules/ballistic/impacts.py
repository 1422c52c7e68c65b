"""Every place where a shot can land, with its exact chance."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from qdr_desktop.odds.arithmetic import subtract
from qdr_desktop.odds.chains import chain_odds
from qdr_desktop.odds.distribution import Distribution
from qdr_desktop.odds.lazy import Array, np
from qdr_desktop.odds.summary import Summary
from qdr_desktop.rules.ballistic.scale import measure, value_of
from qdr_desktop.rules.ballistic.scenario import MAX_DISTANCE, MIN_DISTANCE, Scenario
from qdr_desktop.rules.ballistic.shot import OPENS_ON, Luck, lateral_distance, vertical_error
from qdr_desktop.rules.die import D10
from qdr_desktop.rules.scene.geometry import EDGE_TOLERANCE, Point

AIM_VALUES = range(value_of(MIN_DISTANCE), value_of(MAX_DISTANCE) + 1)
_LATERAL_ROLLS = [Luck((good,), (bad,)) for good, bad in product(range(1, 11), repeat=2)]
_LATERAL_WAYS = Counter(abs(luck.value) for luck in _LATERAL_ROLLS)


class Scatter(NamedTuple):
    """How a weapon scatters, to either side alike. The axes are the aim's Value, the DS, the lateral roll."""

    short: Array
    lateral: Array
    chance: Array


@cache
def _luck_odds(open_roll: bool) -> Distribution:
    die = chain_odds(
        0, lambda _: D10.odds(), lambda _, face: (face, 0 if open_roll and face == OPENS_ON else None)
    )
    return Summary.of(subtract(die, die)).totals


@lru_cache(maxsize=8)
def _scatter(scenario: Scenario) -> Scatter:
    luck = _luck_odds(scenario.open_roll) if scenario.ds is None else Distribution.constant(0)
    base = scenario.level + scenario.difficulty if scenario.ds is None else scenario.ds
    errors = np.array([vertical_error(scenario, value, base) for value in AIM_VALUES])[:, None] - luck.values
    every = range(int(errors.min()), int(errors.max()) + 1)
    short = np.array([measure(eb) for eb in every])
    lateral = np.array([[lateral_distance(scenario, eb, roll) for roll in _LATERAL_WAYS] for eb in every])
    chance = np.outer(luck.chances, np.array(list(_LATERAL_WAYS.values())) / len(_LATERAL_ROLLS))
    return Scatter(short[errors - every[0], None], lateral[errors - every[0]], chance)


def scatter_of(scenario: Scenario) -> Scatter:
    names = ("pb", "lb", "level", "difficulty", "ds", "open_roll", "lateral_in_metres")
    return _scatter(Scenario(**{name: getattr(scenario, name) for name in names}))


def down_range(scenario: Scenario, aim: float, short: Array) -> Array:
    return np.maximum(0, aim - short) if scenario.stop_at_shooter else aim - short


def median(distances: Array, chances: Array) -> float:
    order = distances.argsort(axis=None)
    return float(distances.flat[order[np.searchsorted(chances.ravel()[order].cumsum(), 0.5 - 1e-12)]])


@dataclass(frozen=True, eq=False)
class ImpactMap:
    x: Array
    y: Array
    chances: Array
    hit: float
    median_miss: float


def impact_points(scenario: Scenario) -> tuple[Array, Array, Array]:
    """The x, the y and the chance of every impact."""
    scatter, row = scatter_of(scenario), AIM_VALUES.index(value_of(scenario.aim))
    lateral = np.concatenate([-scatter.lateral[row], scatter.lateral[row]], axis=1)
    ahead = down_range(scenario, scenario.aim, scatter.short[row])
    chances = np.concatenate([scatter.chance, scatter.chance], axis=1).ravel() / 2
    right, forward = Point(1, 0).turned(scenario.aim_bearing), Point(0, 1).turned(scenario.aim_bearing)
    x, y = (lateral * right.x + ahead * forward.x).ravel(), (lateral * right.y + ahead * forward.y).ravel()
    return x, y, chances


def impact_map(scenario: Scenario) -> ImpactMap:
    x, y, chances = impact_points(scenario)
    target, reach = scenario.target_point, scenario.radius + EDGE_TOLERANCE
    misses = np.hypot(x - target.x, y - target.y)
    hit = min(1.0, float(chances[misses <= reach].sum()))
    return ImpactMap(x, y, chances, hit, median(misses, chances))
