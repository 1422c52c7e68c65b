"""One shot, from the dice to the impact."""

import math
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from qdr_desktop.dice import Dice
from qdr_desktop.rules.ballistic.scale import measure, value_of
from qdr_desktop.rules.ballistic.scenario import Scenario
from qdr_desktop.rules.scene.geometry import Point

OPENS_ON = 10

_Throws = Annotated[tuple[int, ...], Meta(min_length=1)]


class Luck(NamedTuple):
    """±d10: the throws of the luck die and of the bad-luck die."""

    good: _Throws
    bad: _Throws

    @property
    def value(self) -> int:
        return sum(self.good) - sum(self.bad)

    @property
    def side(self) -> int:
        """The side of a miss: −1 is left and +1 right. On a double, odd goes left."""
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


class Shot(Struct, frozen=True, forbid_unknown_fields=True):
    """One shot with its result.

    `local` is the impact as seen along the line of fire; `impact` is the same place from the shooter.
    """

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
    def faces(self) -> tuple[int, ...]:
        """The faces of all dice, in the order in which they were drawn."""
        return tuple(
            face for luck in (self.manipulation, self.lateral_roll) if luck for die in luck for face in die
        )

    @property
    def is_behind_shooter(self) -> bool:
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
