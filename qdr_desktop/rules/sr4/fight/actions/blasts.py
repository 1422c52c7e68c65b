"""Who stands where a grenade or an area spell may catch them: on the map, or as typed."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

from qdr_desktop.odds.lazy import np
from qdr_desktop.rules.fight.ground import token_id
from qdr_desktop.rules.scene.cover import cover_of
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.rules.scene.scene import Scene
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.rolls import damage
from qdr_desktop.rules.sr4.fight.rolls.records import Blow, Scatter, Spot

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

Blast = tuple[int, int]  # metres from the aim, and the direction die


class Endangered(NamedTuple):
    combatant: Combatant
    place: Spot
    sheltered_from: tuple[Blast, ...] = ()


def aim_on_map(fight: Sr4Fight, combatant: Combatant, target: Combatant | None) -> Point | None:
    """Returns where a blast is aimed: the chosen spot, or else the target. None without a map."""
    ground = fight.ground
    if not ground.in_use:
        return None
    if target is None and ground.spot:
        return ground.spot
    return ground.at((target or fight.target_of(combatant) or combatant).id)


def line_on_map(fight: Sr4Fight, combatant: Combatant, target: Combatant | None) -> tuple[Spot, Spot] | None:
    """Where a blast comes from, and its aim. None without a map."""
    here, aim = fight.ground.at(combatant.id), aim_on_map(fight, combatant, target)
    return ((here.x, here.y), (aim.x, aim.y)) if here and aim else None


def on_map(thrower: Point, aim: Point, blast: Blast) -> Point:
    return aim.plus(Point(*damage.landing(*blast)).turned(aim.minus(thrower).bearing))


def possible_blasts(scatter: Scatter) -> list[Blast]:
    directions = range(1, damage.DIRECTIONS + 1)
    return [(0, 1), *((metres, way) for metres in range(1, 6 * scatter.dice + 1) for way in directions)]


def _sheltered(scene: Scene, points: list[Point], reach: float) -> dict[str, list[int]]:
    """For each token, the numbers of the points that are in reach of it, but behind a wall."""
    if not scene.walls:
        return {}
    x, y = np.array(points, float).T
    exposures = cover_of(Scene(scene.tokens, scene.walls), reach).exposures(x, y)
    pairs = zip(scene.tokens, exposures, strict=True)
    return {token.id: sorted({*within.tolist()} - {*caught.tolist()}) for token, (within, caught) in pairs}


def _alive(fight: Sr4Fight, target: Combatant | None) -> list[Combatant]:
    """Lists all who are alive, the target first."""
    others = (each for each in fight.combatants.values() if not target or each.id != target.id)
    return [
        *([target] if target else []),
        *(each for each in others if each.has_body and each.health != "dead"),
    ]


def in_danger(
    fight: Sr4Fight,
    combatant: Combatant,
    target: Combatant | None,
    blow: Blow,
    scatter: Scatter,
    distance: float,
) -> list[Endangered]:
    """All whom the grenade can reach, however it scatters. The target is first, or else the nearest."""
    thrower, aim = fight.ground.at(combatant.id), aim_on_map(fight, combatant, target)
    reach = damage.blast_reach(blow)
    if not thrower or not aim:
        beside = combatant.plan.others | ({target.id: 0.0} if target else {})
        found = [
            Endangered(each, (beside[each.id], 0.0)) for each in _alive(fight, target) if each.id in beside
        ]
        if combatant.id not in beside and distance < reach + 6 * scatter.dice:
            found.append(Endangered(combatant, (0.0, -distance)))
    else:
        blasts = possible_blasts(scatter)
        behind_walls = _sheltered(fight.ground.scene, [on_map(thrower, aim, each) for each in blasts], reach)
        found = []
        for each in _alive(fight, target):
            at = fight.ground.at(each.id)
            if at and math.dist(at, aim) < reach + 6 * scatter.dice:
                x, y = at.minus(aim).turned(-aim.minus(thrower).bearing).rounded(9)
                sheltered = tuple(blasts[index] for index in behind_walls.get(token_id(each.id), ()))
                found.append(Endangered(each, (x, y), sheltered))
    return sorted(found, key=lambda each: math.hypot(*each.place))


def in_area(fight: Sr4Fight, combatant: Combatant, target: Combatant | None, radius: int) -> list[Combatant]:
    """Everybody within the radius of a spell, friends too. Without a map, those who are ticked."""
    aim = aim_on_map(fight, combatant, target)
    if not aim:
        return [each for each in _alive(fight, target) if each is target or each.id in combatant.plan.others]
    behind_walls = _sheltered(fight.ground.scene, [aim], radius)
    return [
        each
        for each in _alive(fight, target)
        if (at := fight.ground.at(each.id))
        and math.dist(at, aim) <= radius + 1e-9
        and not behind_walls.get(token_id(each.id))
    ]
