"""Play without the true distance: the estimate, the spotter's call, the correction. All three are ours."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.i18n import N_
from qdr_desktop.rules.ballistic.engagement import Engagement
from qdr_desktop.rules.ballistic.scale import measure, value_of
from qdr_desktop.rules.ballistic.scenario import MIN_DISTANCE, Bearing, Distance, allowed_distance
from qdr_desktop.rules.ballistic.shot import Luck, Shot, roll_luck
from qdr_desktop.rules.scene.geometry import Point, plain_bearing

ILLUSIONS = {
    0: N_("No illusion"),
    -20: N_("Seems nearer: over water, snow or a valley; uphill; clear air"),
    20: N_("Seems farther: fog or dusk; downhill; along a street"),
}


class Correction(NamedTuple):
    label: str
    share: float = 0  # of the believed distance
    degrees: float = 0


CORRECTIONS = {
    "much nearer": Correction(N_("Much nearer"), share=-0.15),
    "nearer": Correction(N_("A little nearer"), share=-0.04),
    "farther": Correction(N_("A little farther"), share=0.04),
    "much farther": Correction(N_("Much farther"), share=0.15),
    "much left": Correction(N_("Well to the left"), degrees=-8),
    "left": Correction(N_("A little left"), degrees=-2),
    "right": Correction(N_("A little right"), degrees=2),
    "much right": Correction(N_("Well to the right"), degrees=8),
}


def spoken(distance: float) -> float:
    """To two figures, as one would say it. More would give the true distance's decimals away."""
    return allowed_distance(round(float(f"{distance:.2g}"), 1))


class Estimate(Struct, frozen=True, tag="estimate"):
    """`depth` picks under or over, and `side` left or right."""

    true_distance: Distance
    true_bearing: Bearing
    illusion: Annotated[int, Meta(ge=-50, le=50)]
    ds: int
    perception: Luck
    depth: Luck
    side: Luck

    @property
    def apparent(self) -> float:
        """The distance as the landscape makes it look."""
        return self.true_distance * (100 + self.illusion) / 100

    @property
    def error(self) -> float:
        return min(measure(value_of(self.true_distance) - 7 - self.ds), self.apparent / 2)

    @property
    def side_error(self) -> float:
        return min(measure(value_of(self.true_distance) - 12 - self.ds), self.apparent / 4)

    @property
    def place(self) -> Point:
        """Where the target seems to be, as seen along the true line to it."""
        return Point(self.side.side * self.side_error, self.apparent + self.depth.side * self.error)

    @property
    def distance(self) -> float:
        return spoken(self.place.y)

    @property
    def bearing(self) -> float:
        return plain_bearing(round(self.true_bearing + self.place.bearing, 1))


class Call(NamedTuple):
    """What the player hears. Each is 0 (on), ±1 (a little) or ±2 (well); + is long or right."""

    along: int
    across: int


def estimate(engagement: Engagement, dice: Dice) -> Estimate:
    scenario, perception = engagement.scenario, roll_luck(dice)
    ds = scenario.perception + perception.value
    depth, side = roll_luck(dice), roll_luck(dice)
    return Estimate(
        scenario.target, scenario.target_bearing, engagement.illusion, ds, perception, depth, side
    )


def believing(engagement: Engagement, distance: float, bearing: float) -> Engagement:
    """The character aims where they think that the target is."""
    return replace(engagement, belief=distance, belief_bearing=bearing, aim=distance, aim_bearing=bearing)


def corrected(engagement: Engagement, correction: Correction) -> Engagement:
    """The belief and the aim take the same step, so an aim that was set behind the belief stays behind it."""
    if (belief := engagement.belief) is None:
        return engagement  # the aim may be the true distance
    if correction.degrees:
        return replace(
            engagement,
            belief_bearing=plain_bearing(engagement.belief_bearing + correction.degrees),
            aim_bearing=plain_bearing(engagement.aim_bearing + correction.degrees),
        )
    step = max(MIN_DISTANCE, abs(correction.share) * belief)
    if correction.share < 0:
        step = -step
    belief, aim = (allowed_distance(round(distance + step, 1)) for distance in (belief, engagement.aim))
    return replace(engagement, belief=belief, aim=aim)


def call(shot: Shot) -> Call:
    scenario = shot.scenario
    seen = shot.impact.turned(-scenario.target_bearing)
    little = max(2 * scenario.radius, 0.15 * scenario.target)

    def grade(offset: float) -> int:
        size = 2 if abs(offset) > little else 1 if abs(offset) > scenario.radius / 2 else 0
        return -size if offset < 0 else size

    return Call(grade(seen.y - scenario.target), grade(seen.x))
