"""What an SR4 action shows on the map: the aim, the blast, and what each token stands to take or took."""

import dataclasses
from collections import Counter

from qdr_desktop.i18n import _
from qdr_desktop.phrases import percent
from qdr_desktop.rules.fight.ground import token_id
from qdr_desktop.rules.scene.blast import Projectile, blast_at
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.rules.sr4.characters.codes import damage_code
from qdr_desktop.rules.sr4.fight.actions import blasts
from qdr_desktop.rules.sr4.fight.actions.attack import Attack
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.rolls.result import Result
from qdr_desktop.widgets.fight.sr4.situation import Situation
from qdr_desktop.widgets.fight.sr4.wedges import wedges
from qdr_desktop.widgets.scene.overlay import Impact, Marker, Overlay

AIM = "aim"


def _after(now: Situation, result: Result[Action]) -> Overlay:
    action = result.action
    boxes = Counter[tuple[int, bool]]()
    for harm in result.harms:
        boxes[harm.who, harm.stun] += harm.boxes
    notes: dict[str, str] = {}
    for (who, stun), n in (+boxes).items():
        notes[token_id(who)] = f"{notes.get(token_id(who), '')} {damage_code(n, stun=stun)}".strip()
    if not isinstance(action, Attack) or not action.on_map:
        return Overlay(notes=notes)
    thrower, aim = (Point(*point) for point in action.on_map)
    at = blasts.on_map(thrower, aim, result.blast) if result.blast else aim
    blast = blast_at(now.fight.ground.scene, at, Projectile(action.radius))
    return Overlay(notes=notes, impacts=[Impact(1, at, hit=bool(notes))], chosen=1, blast=blast)


def _of_action(now: Situation) -> Overlay:
    game, action = now.game, now.game.action
    if result := now.fight.result:
        return _after(now, result)
    chances = game.dangers.fresh or {}
    notes = {token_id(who): percent(chance) for who, chance in chances.items() if chance > 0}
    if "area" not in now.options:
        return Overlay(notes=notes)
    aim = blasts.aim_on_map(
        now.fight, now.actor, None if now.plan.at_spot or now.target.missing else now.target
    )
    if aim is None:
        return Overlay()
    blast = (
        blast_at(now.fight.ground.scene, aim, Projectile(action.radius))
        if isinstance(action, Attack) and action.on_map
        else None
    )
    markers = [Marker(AIM, aim, _("Aim"), _("Aim here"))] if now.plan.at_spot else []
    return Overlay(markers=markers, notes=notes, blast=blast)


def overlay(now: Situation) -> Overlay:
    return dataclasses.replace(_of_action(now), shading=wedges(now))
