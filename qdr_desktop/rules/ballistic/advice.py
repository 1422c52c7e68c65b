"""What to know before the shot: the best aim, its surroundings, and all of it in words."""

import math
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from qdr_desktop.i18n import _, ngettext
from qdr_desktop.odds.budget import TooCostlyError
from qdr_desktop.phrases import about_metres, listed, metres, number, percent, sentences, shortened
from qdr_desktop.rules.ballistic.best_aim import BestAim, best_aim
from qdr_desktop.rules.ballistic.chances import Chances, chances_of, scores_along
from qdr_desktop.rules.ballistic.engagement import Engagement
from qdr_desktop.rules.ballistic.scenario import Scenario, Shooting, allowed_distance
from qdr_desktop.rules.ballistic.words import to_the_side
from qdr_desktop.rules.scene.geometry import Point, plain_bearing, towards
from qdr_desktop.rules.scene.scene import Scene

_SAMPLES = 100
_SAME = 1e-9
_AHEAD = 45  # degrees to either side of an enemy, within which an aim is an aim at it
_FREAK = 0.05  # beyond the reach, a smaller chance than this is not worth offering


class Plan(NamedTuple):
    """`profile` pairs aim distances on the best bearing with their scores. `enemies` is the best aim's."""

    best: BestAim
    out_of_reach: bool
    enemies: float | None = None
    profile: tuple[tuple[float, float], ...] = ()

    @property
    def is_worth_taking(self) -> bool:
        return self.best.score > 0 and not self.out_of_reach

    def improves_on(self, chances: Chances) -> bool:
        return self.is_worth_taking and self.best.score > chances.score + _SAME


def _best_aim_ahead(scenario: Scenario, shooter: Point, scene: Scene) -> BestAim:
    """An aim with its back to the enemies counts on a shot that falls behind the shooter. Nobody aims so."""
    best = best_aim(scenario, shooter, scene)
    sights = [enemy.at.minus(shooter) for enemy in scene.on_side("enemy")]
    if sights and all(abs(plain_bearing(best.bearing - sight.bearing)) > 90 for sight in sights):
        ahead = min(sights, key=lambda sight: sight.distance).bearing
        with suppress(TooCostlyError):
            return best_aim(scenario, shooter, scene, (ahead - _AHEAD, ahead + _AHEAD))
        return best._replace(score=0, proven=False)
    return best


def plan_for(scenario: Scenario, shooter: Point, scene: Scene) -> Plan:
    best = _best_aim_ahead(scenario, shooter, scene)
    nearest = min((math.dist(enemy.at, shooter) for enemy in scene.on_side("enemy")), default=0)
    out_of_reach = nearest > scenario.reach and best.score < _FREAK
    with suppress(TooCostlyError):  # the search may have used the whole budget
        aimed = replace(scenario, aim=best.distance, aim_bearing=best.bearing)
        margin = max(2 * scenario.radius, 0.15 * best.distance)
        near, far = allowed_distance(best.distance - margin), allowed_distance(best.distance + 1.5 * margin)
        aims = sorted(
            {best.distance, *(round(near + (far - near) * n / _SAMPLES, 1) for n in range(_SAMPLES + 1))}
        )
        profile = tuple(zip(aims, scores_along(aimed, shooter, scene, aims), strict=True))
        return Plan(best, out_of_reach, chances_of(aimed, shooter, scene).enemies, profile)
    return Plan(best, out_of_reach)


def aim_of(distance: float, bearing: float) -> str:
    return _("{distance}, {bearing}°").format(distance=metres(distance), bearing=number(round(bearing, 1)))


def score(value: float) -> str:
    return number(round(value, 2))


def line_advice(target: float, chance: float, best_aim: float, best_chance: float) -> str:
    """'Aim 3 m behind the target: 84 % instead of 72 %.'"""
    if not best_chance:
        return _("Unreachable: no aim can hit this target.")
    if best_chance <= chance + 1e-12:
        return _("No aim is better than this one: {present}.").format(present=percent(chance))
    if (gap := round(best_aim - target, 2)) > 0:
        text = _("Aim {gap} behind the target: {best} instead of {present}.")
    elif gap < 0:
        text = _("Aim {gap} before the target: {best} instead of {present}.")
    else:
        text = _("Aim at the target: {best} instead of {present}.")
    return text.format(gap=metres(abs(gap)), best=percent(best_chance), present=percent(chance))


def scene_advice(present_score: float, best: BestAim) -> str:
    if best.score <= 0:
        text = _("No aim is expected to catch more enemies than friends.")
    elif best.score <= present_score + _SAME:
        text = _("No aim is better than this one.")
    else:
        text = _("Aim at {aim}: score {best} instead of {present}.").format(
            aim=aim_of(best.distance, best.bearing), best=score(best.score), present=score(present_score)
        )
    return sentences(text, "" if best.proven else _("The scene is too crowded to try every aim."))


def _lone_enemy_advice(engagement: Engagement, chances: Chances, plan: Plan) -> str:
    best = plan.best
    if best.score <= 0:
        return _("No aim is likelier to catch the enemy than a friend.")
    if best.score <= chances.score + _SAME:
        return _("No aim is better than this one.")
    scenario, aim = engagement.scenario, aim_of(best.distance, best.bearing)
    if plan.enemies is None:
        return _("Aim at {aim}.").format(aim=aim)
    from_target = towards(best.distance, best.bearing - scenario.target_bearing).minus(
        Point(0, scenario.target)
    )
    aside, behind = from_target.rounded(1)
    if plan.enemies <= chances.enemies:
        text = _("Aim at {aim}: {best} to hit, and safer for your own side.")
    elif not aside:
        return line_advice(0, chances.enemies, behind, plan.enemies)
    elif behind > 0:
        text = _("Aim {gap} behind the target and {side}: {best} instead of {present}.")
    else:
        text = _("Aim at {aim}: {best} instead of {present}.")
    odds = {"best": percent(plan.enemies), "present": percent(chances.enemies)}
    return text.format(aim=aim, gap=metres(behind), side=to_the_side(aside), **odds)


def advice(engagement: Engagement, chances: Chances, plan: Plan) -> str:
    """Says where to aim: in chances for a lone enemy, and in scores for more."""
    enemies = engagement.scene.on_side("enemy")
    if not enemies:
        return _("Add an enemy to aim at.")
    if plan.out_of_reach:
        return _("Out of reach: no aim has as much as {chance} to hit.").format(chance=percent(_FREAK))
    if len(enemies) > 1:
        return scene_advice(chances.score, plan.best)
    crowded = "" if plan.best.proven else _("The scene is too crowded to try every aim.")
    return sentences(_lone_enemy_advice(engagement, chances, plan), crowded)


def ranges(shooting: Shooting) -> str:
    text = _("Aim straight at a target within {near}. An average roll reaches {reach}; maximum aim {most}.")
    return text.format(
        near=about_metres(shooting.near_range),
        reach=metres(shooting.reach),
        most=metres(shooting.maximum_aim),
    )


def friends_warning(scene: Scene, chances: Chances) -> str:
    """'Friend at risk: Wisp 27 %'"""
    friends = [(chances.caught.get(each.id, 0), each.name) for each in scene.on_side("friend")]
    at_risk = [
        f"{shortened(name, 20)} {percent(chance)}" for chance, name in sorted(friends, reverse=True) if chance
    ]
    if not at_risk:
        return ""
    text = ngettext("Friend at risk: {friends}", "Friends at risk: {friends}", len(at_risk))
    return text.format(friends=listed(at_risk, 3))


def reach_warning(scenario: Scenario) -> str:
    if scenario.target <= scenario.reach:
        return ""
    return _("Beyond the average reach of {reach}.").format(reach=metres(scenario.reach))
