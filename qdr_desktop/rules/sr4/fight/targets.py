"""Whom a combatant's action is aimed at, and how far away they are."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qdr_desktop.rules.sr4.fight.actions import registry
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight


def target_of(fight: Sr4Fight, combatant: Combatant) -> Combatant | None:
    """Returns the chosen target; or else the first enemy, if need be one who is down; or anybody else.

    Only those count whom the chosen action can reach. An enemy who has surprised them comes last.
    """
    chosen = fight.get(combatant.state.plan.target)
    action_type = registry.chosen(combatant).type
    reaches, prefers = action_type.reaches, action_type.prefers
    if chosen and chosen.id != combatant.id and reaches(chosen):
        return chosen
    for each in fight.combatants.values():  # as a rule, one of the first few is the one
        is_enemy = each.side != combatant.side and each.id not in combatant.state.surprised_by
        if is_enemy and each.health == "standing" and reaches(each) and prefers(each):
            return each
    others = [each for each in fight.combatants.values() if each.id != combatant.id and reaches(each)]
    barred = combatant.state.surprised_by
    return min(
        others,
        key=lambda each: (each.side == combatant.side, each.health != "standing", each.id in barred),
        default=None,
    )


def patient_of(fight: Sr4Fight, combatant: Combatant) -> Combatant:
    """Returns the chosen patient, or else the worst hurt of their side who is alive."""
    friends = (
        each for each in fight.combatants.values() if each.side == combatant.side and each.health != "dead"
    )
    return fight.get(combatant.plan.patient) or max(
        (each for each in friends if each.has_body),
        key=lambda each: sum(track.filled for track in each.tracks if track.name != "icon"),
        default=combatant,
    )


def distance(fight: Sr4Fight, one: Combatant, other: Combatant) -> float:
    """Returns the metres on the map; or else as last typed for these two, or for anybody."""
    metres = fight.ground.between(one.id, other.id)
    if metres is None:
        metres = one.state.distances.get(other.id)
    return other.state.distances.get(one.id, one.plan.distance) if metres is None else metres
