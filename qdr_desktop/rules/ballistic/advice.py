"""What to know before the shot: the best aim, its surroundings, and all of it in words."""

import math
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from qdr_desktop.i18n import _, ngettext
from qdr_desktop.odds.budget import TooCostlyError
from qdr_desktop.phrases import listed, metres, number, percent, sentences, shortened
from qdr_desktop.rules.ballistic.best_aim import BestAim, best_aim
from qdr_desktop.rules.ballistic.chances import Chances, chances_of, scores_along
from qdr_desktop.rules.ballistic.engagement import Engagement
from qdr_desktop.rules.ballistic.scenario import Scenario, allowed_distance
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.rules.scene.scene import Scene

_SAMPLES = 100
_SAME = 1e-9


class Plan(NamedTuple):
    """`profile` pairs aim distances on the best bearing with their scores. `enemies` is the best aim's."""

    best: BestAim
    enemies: float | None = None
    profile: tuple[tuple[float, float], ...] = ()


def plan_for(scenario: Scenario, shooter: Point, scene: Scene) -> Plan:
    best = best_aim(scenario, shooter, scene)
    with suppress(TooCostlyError):  # the search may have used the whole budget
        aimed = replace(scenario, aim=best.distance, aim_bearing=best.bearing)
        margin = max(2 * scenario.radius, 0.15 * best.distance)
        near, far = allowed_distance(best.distance - margin), allowed_distance(best.distance + 1.5 * margin)
        aims = sorted(
            {best.distance, *(round(near + (far - near) * n / _SAMPLES, 1) for n in range(_SAMPLES + 1))}
        )
        profile = tuple(zip(aims, scores_along(aimed, shooter, scene, aims), strict=True))
        return Plan(best, chances_of(aimed, shooter, scene).enemies, profile)
    return Plan(best)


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


def advice(engagement: Engagement, chances: Chances, plan: Plan) -> str:
    """In chances for a lone enemy, and in scores for more."""
    best, enemies = plan.best, engagement.scene.on_side("enemy")
    turns = [abs(math.remainder(best.bearing - engagement.sight(each.at)[1], 360)) for each in enemies]
    if not enemies:
        return _("Add an enemy to aim at.")
    if best.score > 0 and min(turns) > 135:
        remark = _("The best aim points away, and counts on a shot that falls behind the shooter.")
        return sentences(scene_advice(chances.score, best), remark)
    if len(enemies) > 1 or plan.enemies is None or best.score <= 0 or plan.enemies < chances.enemies:
        return scene_advice(chances.score, best)
    if best.score <= chances.score + _SAME or turns[0] <= 0.05:
        return line_advice(engagement.scenario.target, chances.enemies, best.distance, plan.enemies)
    return _("Aim at {aim}: {best} instead of {present}.").format(
        aim=aim_of(best.distance, best.bearing), best=percent(plan.enemies), present=percent(chances.enemies)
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
