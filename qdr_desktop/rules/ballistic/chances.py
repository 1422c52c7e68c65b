"""Everyone's exact chance to be caught by one aim."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from qdr_desktop.odds.lazy import np
from qdr_desktop.rules.ballistic.impacts import ImpactMap, impact_map, impact_points
from qdr_desktop.rules.ballistic.scenario import Scenario
from qdr_desktop.rules.scene.cover import cover_of
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.rules.scene.scene import Scene


class Chances(NamedTuple):
    """What a shot is likely to catch.

    `caught` goes by the token's id. `enemies` and `friends` are how many of each to expect.
    """

    impacts: ImpactMap
    caught: dict[str, float]
    enemies: float
    friends: float

    @property
    def score(self) -> float:
        return self.enemies - self.friends


def chances_of(scenario: Scenario, shooter: Point, scene: Scene) -> Chances:
    impacts = impact_map(scenario)
    cover = cover_of(scene, scenario.radius)
    caught = cover.chances(impacts.x + shooter.x, impacts.y + shooter.y, impacts.chances)
    enemies = sum((caught[token.id] for token in scene.on_side("enemy")), 0.0)
    friends = sum((caught[token.id] for token in scene.on_side("friend")), 0.0)
    return Chances(impacts, caught, enemies, friends)


def scores_along(scenario: Scenario, shooter: Point, scene: Scene, aims: Sequence[float]) -> list[float]:
    """The score of each aim distance, on the scenario's bearing."""
    xs, ys, chances = zip(*(impact_points(replace(scenario, aim=aim)) for aim in aims), strict=True)
    x, y = np.concatenate(xs), np.concatenate(ys)
    scores = cover_of(scene, scenario.radius).scores(x + shooter.x, y + shooter.y)
    return list((scores.reshape(len(aims), -1) @ chances[0]).tolist())
