"""A combatant's state in a few words."""

from qdr_desktop.i18n import N_, _
from qdr_desktop.phrases import number
from qdr_desktop.rules.sr4.characters.condition import Status
from qdr_desktop.rules.sr4.fight.person import Person
from qdr_desktop.rules.sr4.fight.state import Stance

_STATUS: dict[Status, str] = {"unconscious": N_("down"), "dying": N_("dying"), "dead": N_("dead")}
_STANCES: dict[Stance, str] = {
    "prone": N_("prone"),
    "partial_cover": N_("cover"),
    "good_cover": N_("good cover"),
    "running": N_("running"),
    "in_melee": N_("in melee"),
    "in_vehicle": N_("in a vehicle"),
    "unaware": N_("unaware"),
}


def notes(person: Person) -> tuple[str, ...]:
    """The most pressing first."""
    fighter = person.fighter
    if person.missing:
        return (_("character deleted"),)
    if person.status == "dying" and fighter.stabilised:
        return (_("down"), _("stabilised"))
    if person.status != "standing":
        return (_(_STATUS[person.status]),)
    found = [number(person.wound_modifier)] if person.wound_modifier else []
    if fighter.shock:
        found.append(_("down, shocked") if fighter.shock.down else _("shocked"))
    found += [_(word) for stance, word in _STANCES.items() if stance in fighter.stance]
    if fighter.full_defence:
        found.append(_("full defence"))
    if fighter.sustained:
        found.append(_("sustains {n}").format(n=fighter.sustained))
    return tuple(found)
