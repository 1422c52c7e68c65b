"""Play without the true distance: the estimate, the spotter's call, the correction. All three are ours."""

import math
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.i18n import N_
from qdr_desktop.rules.ballistic.engagement import Correction, Engagement
from qdr_desktop.rules.ballistic.scale import measure, value_of
from qdr_desktop.rules.ballistic.scenario import MIN_DISTANCE, Bearing, Distance, Shooting, allowed_distance
from qdr_desktop.rules.ballistic.shot import Luck, Shot, roll_luck
from qdr_desktop.rules.scene.geometry import Point, plain_bearing

ILLUSIONS = {
    0: N_("No illusion"),
    -20: N_("Seems nearer: over water, snow or a valley; uphill; clear air"),
    20: N_("Seems farther: fog or dusk; downhill; along a street"),
}


_STEPS = (0, 2, 6)  # of no, a small and a large correction, in tolerances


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
        return min(measure(value_of(self.true_distance) - 12 - self.ds), self.true_distance / 4)

    @property
    def believed_distance(self) -> float:
        return self.apparent + self.depth.side * self.error

    @property
    def turn(self) -> float:
        """The error to the side is an angle at the true distance, so it is at most 14°."""
        return Point(self.side.side * self.side_error, self.true_distance).bearing

    @property
    def distance(self) -> float:
        return spoken(self.believed_distance)

    @property
    def bearing(self) -> float:
        return plain_bearing(round(self.true_bearing + self.turn, 1))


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


def _aim_behind(shooting: Shooting, belief: float, behind: int) -> float:
    """A little behind is what an average shot at the belief falls short by. Well behind is twice that."""
    short = measure(2 * value_of(belief) - shooting.pb - shooting.level - shooting.difficulty)
    return allowed_distance(belief + round(behind * max(MIN_DISTANCE, min(short, belief / 2)), 1))


def players_aim(engagement: Engagement) -> Point | None:
    """Where the player has chosen to aim. It follows from their belief alone."""
    if engagement.belief is None:
        return None
    distance = _aim_behind(engagement, engagement.belief, engagement.behind)
    return engagement.on_map(distance, engagement.belief_bearing)


def aiming_behind(engagement: Engagement, behind: int) -> Engagement:
    if engagement.belief is None:
        return engagement  # the aim may be the true distance
    aim = _aim_behind(engagement, engagement.belief, behind)
    return replace(engagement, behind=behind, aim=aim, aim_bearing=engagement.belief_bearing)


def believing(engagement: Engagement, distance: float, bearing: float) -> Engagement:
    """The character aims where they think that the target is, or as far behind it as they have chosen."""
    after = replace(engagement, belief=distance, belief_bearing=bearing, correction=None)
    return aiming_behind(after, engagement.behind)


def without_belief(engagement: Engagement) -> Engagement:
    after = replace(engagement, belief=None, belief_bearing=0.0, estimated=None, behind=0, correction=None)
    return after.aimed_at_target()


def next_correction(engagement: Engagement) -> Correction | None:
    """What a shot that is fired now allows."""
    if engagement.belief is None:
        return None
    return Correction(engagement.on_map(engagement.belief, engagement.belief_bearing))


def tolerance(distance: float, radius: float) -> float:
    """A shot within this of the target is on it, and within three times this it is a little off."""
    return min(max(radius / 2, distance / 30), distance / 14)


def corrected(engagement: Engagement, along: int, across: int) -> Engagement:
    """A correction is the size of the miss that calls for it. The belief and the aim take the same step."""
    correction, belief = engagement.correction, engagement.belief
    if correction is None or belief is None:
        return engagement
    distance, bearing = engagement.sight(correction.believed)
    unit = tolerance(distance, engagement.radius)  # from the belief, so that it tells nothing of the truth
    farther, aside = (math.copysign(_STEPS[abs(grade)] * unit, grade) for grade in (along, across))
    bearing = plain_bearing(round(bearing + Point(aside, distance).bearing, 1))
    distance = allowed_distance(round(distance + farther, 1))
    after = replace(
        engagement,
        correction=replace(correction, along=along, across=across),
        belief=distance,
        belief_bearing=bearing,
        aim=allowed_distance(round(engagement.aim + distance - belief, 1)),
        aim_bearing=plain_bearing(engagement.aim_bearing + bearing - engagement.belief_bearing),
    )
    return aiming_behind(after, after.behind) if after.behind else after


def call(shot: Shot) -> Call:
    scenario = shot.scenario
    seen, unit = shot.impact.turned(-scenario.target_bearing), tolerance(scenario.target, scenario.radius)

    def grade(offset: float) -> int:
        size = 2 if abs(offset) > 3 * unit else 1 if abs(offset) > unit else 0
        return -size if offset < 0 else size

    return Call(grade(seen.y - scenario.target), grade(seen.x))
