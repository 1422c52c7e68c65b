"""One shot, from the dice to the impact."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from qdr_desktop.dice import Dice
from qdr_desktop.rules.ballistic.scale import measure, value_of
from qdr_desktop.rules.ballistic.scenario import Scenario
from qdr_desktop.rules.scene.geometry import EDGE_TOLERANCE, Point

OPENS_ON = 10


class Luck(NamedTuple):
    """±d10: the throws of the luck die and of the bad-luck die."""

    good: tuple[int, ...]
    bad: tuple[int, ...]

    @property
    def value(self) -> int:
        return sum(self.good) - sum(self.bad)

    @property
    def side(self) -> int:
        """−1 is left and +1 right. On a double, odd goes left."""
        return -1 if self.value < 0 or (not self.value and self.good[0] % 2) else 1


def roll_luck(dice: Dice, open_roll: bool = False) -> Luck:
    def one_die() -> tuple[int, ...]:
        throws = [dice.roll(10)]
        while open_roll and throws[-1] == OPENS_ON:
            throws.append(dice.roll(10))
        return tuple(throws)

    return Luck(one_die(), one_die())


def vertical_error(scenario: Scenario, aim_value: int, ds: int) -> int:
    return 2 * aim_value - scenario.pb - ds


def lateral_cap(scenario: Scenario) -> int:
    return scenario.pb + scenario.level - 3


def lateral_distance(scenario: Scenario, eb: int, roll: int) -> float:
    value = min(eb, lateral_cap(scenario)) - scenario.lb
    return measure(value) + abs(roll) if scenario.lateral_in_metres else measure(value + abs(roll))


@dataclass(frozen=True, eq=False)
class Shot:
    """`local` is the impact as seen along the line of fire; `impact` is the same place on the map."""

    scenario: Scenario
    manipulation: Luck | None
    lateral_roll: Luck
    ds: int
    eb: int
    short: float
    local: Point
    impact: Point

    @property
    def miss(self) -> float:
        return math.dist(self.impact, self.scenario.target_point)

    @property
    def hit(self) -> bool:
        return self.miss <= self.scenario.radius + EDGE_TOLERANCE

    @property
    def out_of_reach(self) -> bool:
        return self.local.y < 0


def fire(scenario: Scenario, dice: Dice) -> Shot:
    manipulation, ds = None, scenario.ds
    if ds is None:
        manipulation = roll_luck(dice, scenario.open_roll)
        ds = scenario.level + scenario.difficulty + manipulation.value
    eb = vertical_error(scenario, value_of(scenario.aim), ds)
    short = min(measure(eb), scenario.aim) if scenario.stop_at_shooter else measure(eb)
    sideways = roll_luck(dice)
    local = Point(sideways.side * lateral_distance(scenario, eb, sideways.value), scenario.aim - short)
    return Shot(scenario, manipulation, sideways, ds, eb, short, local, local.turned(scenario.aim_bearing))
