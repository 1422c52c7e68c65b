"""Everyone's exact chance to be caught by one aim."""

from typing import NamedTuple

from qdr_desktop.rules.ballistic.impacts import ImpactMap, impact_map
from qdr_desktop.rules.ballistic.scenario import Scenario
from qdr_desktop.rules.scene.cover import cover_of
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.rules.scene.scene import Scene


class Chances(NamedTuple):
    """`caught` goes by the token's id. `enemies` and `friends` are how many of each to expect."""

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
