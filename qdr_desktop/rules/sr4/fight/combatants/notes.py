"""The few words that the list shows beside a combatant, such as "prone" or "full defence"."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.phrases import number
from qdr_desktop.rules.sr4.characters.condition import NAMELESS_SPELL, Health, Status
from qdr_desktop.rules.sr4.fight.combatants.state import Stance

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.combatants.base import Combatant

_HEALTH_WORDS: dict[Health, str] = {"unconscious": N_("down"), "dying": N_("dying"), "dead": N_("dead")}
_STANCE_WORDS: dict[Stance, str] = {
    "prone": N_("prone"),
    "partial_cover": N_("cover"),
    "good_cover": N_("good cover"),
    "running": N_("running"),
    "in_melee": N_("in melee"),
    "in_vehicle": N_("in a vehicle"),
    "unaware": N_("unaware"),
}


def _status_words(status: Status) -> str:
    name = _(status.name)
    if status.sustained and not (status.boost or status.modifiers):
        name = _("sustains {spell}").format(spell=name)
    if n := status.turns:
        return ngettext("{status}, {n} turn", "{status}, {n} turns", n).format(status=name, n=n)
    return name


def usual_notes(combatant: Combatant) -> tuple[str, ...]:
    """Returns the notes that any kind of combatant may have, the most pressing first."""
    if combatant.missing:
        return (_("character deleted"),)
    if combatant.health == "dying" and combatant.is_stabilised:
        return (_("down"), _("stabilised"))
    if combatant.health != "standing":
        return (_(_HEALTH_WORDS[combatant.health]),)
    found = [number(combatant.wound_modifier)] if combatant.wound_modifier else []
    found += [_status_words(status) for status in combatant.statuses if status.name != NAMELESS_SPELL]
    found += [_(word) for stance, word in _STANCE_WORDS.items() if stance in combatant.state.stance]
    if combatant.condition.sim != "ar":
        found.append(_("hot sim") if combatant.persona.is_hot else _("cold sim"))
    if combatant.state.full_defence:
        found.append(_("full defence"))
    if combatant.state.delay:
        found.append(_("delays"))
    if combatant.plan.aim:
        found.append(_("aims +{n}").format(n=combatant.plan.aim))
    if combatant.state.zone:
        found.append(_("suppresses ({threshold})").format(threshold=combatant.state.zone.threshold))
    if nameless := sum(1 for status in combatant.statuses if status.name == NAMELESS_SPELL):
        found.append(_("sustains {n}").format(n=nameless))
    return tuple(found)
