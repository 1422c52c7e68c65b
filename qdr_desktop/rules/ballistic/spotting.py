"""Play without the true distance: the estimate, the spotter's call, the correction. All three are ours."""

from typing import NamedTuple

from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.limits import range_of
from qdr_desktop.rules.ballistic.scale import measure, value_of
from qdr_desktop.rules.ballistic.scenario import MIN_DISTANCE, Scenario
from qdr_desktop.rules.ballistic.shot import Luck, Shot, roll_luck

# The share of the believed distance by which each correction moves it.
CORRECTIONS = {"Much nearer": -0.15, "A little nearer": -0.04, "A little farther": 0.04, "Much farther": 0.15}


class Estimate(NamedTuple):
    true_distance: float
    perception: Luck
    direction: Luck
    ds: int
    error: float

    @property
    def distance(self) -> float:
        return self.true_distance + self.direction.side * self.error

    @property
    def spoken(self) -> float:
        """To two figures, as one would say it. More would give the true distance's decimals away."""
        return _allowed(float(f"{self.distance:.2g}"))


class Call(NamedTuple):
    """All that the player hears. Each axis is 0 (on), ±1 (a little) or ±2 (well); + is long or right."""

    hit: bool
    along: int
    across: int

    @property
    def words(self) -> str:
        if self.hit:
            return "Hit"
        axes = ((self.along, "short", "long"), (self.across, "left", "right"))
        parts = [
            f"{'a little' if abs(n) == 1 else 'well'} {less if n < 0 else more}"
            for n, less, more in axes
            if n
        ]
        return ", ".join(parts).capitalize()


def _allowed(distance: float) -> float:
    return range_of(Scenario, "aim").clamp(round(distance, 1))


def estimate(scenario: Scenario, dice: Dice) -> Estimate:
    perception = roll_luck(dice)
    ds = scenario.perception + perception.value
    error = min(measure(value_of(scenario.target) - 7 - ds), scenario.target / 2)
    return Estimate(scenario.target, perception, roll_luck(dice), ds, error)


def believing(scenario: Scenario, distance: float) -> Scenario:
    """The character aims where they think that the target is."""
    return replace(scenario, belief=distance, aim=distance, aim_bearing=scenario.target_bearing)


def corrected(scenario: Scenario, correction: str) -> Scenario:
    share, belief = CORRECTIONS[correction], scenario.belief or scenario.aim
    step = max(MIN_DISTANCE, abs(share) * belief)
    return believing(scenario, _allowed(belief + step if share > 0 else belief - step))


def call(shot: Shot) -> Call:
    scenario = shot.scenario
    seen = shot.impact.turned(-scenario.target_bearing)
    little = max(2 * scenario.radius, 0.15 * scenario.target)

    def grade(offset: float) -> int:
        size = (abs(offset) > scenario.radius / 2) + (abs(offset) > little)
        return -size if offset < 0 else size

    return Call(True, 0, 0) if shot.hit else Call(False, grade(seen.y - scenario.target), grade(seen.x))
