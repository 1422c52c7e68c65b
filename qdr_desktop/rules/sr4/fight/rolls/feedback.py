"""What a hit on a vehicle does to the rigger who is jumped into it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qdr_desktop.i18n import N_, _
from qdr_desktop.rules.sr4.characters.codes import damage_code
from qdr_desktop.rules.sr4.fight.rolls.records import Target, key_of
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll
from qdr_desktop.rules.sr4.pools.terms import Pool

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.actions.base import Action
    from qdr_desktop.rules.sr4.fight.rolls.result import Play, Result

FEEDBACK, DUMPSHOCK = "feedback", "dumpshock"  # each names a roll, a figure, and a track of the vehicle
ROLL_TITLES = {
    FEEDBACK: N_("The rigger of {name} resists feedback"),
    DUMPSHOCK: N_("The rigger of {name} resists dumpshock"),
}
FIGURE_TITLES = {FEEDBACK: N_("Boxes of feedback"), DUMPSHOCK: N_("Boxes of dumpshock")}


def rolls(target: Target) -> list[PlannedRoll]:
    rigger = target.rigger
    if rigger is None:
        return []
    roles = {FEEDBACK: rigger.boxes_per_point, DUMPSHOCK: rigger.dumpshock}
    return [PlannedRoll(role, target.who, Pool(rigger.dice)) for role, applies in roles.items() if applies]


def _value(target: Target, boxes: int) -> int:
    """Returns the Stun that the rigger must resist, which is rounded up."""
    rigger = target.rigger
    return -(-boxes // rigger.boxes_per_point) if rigger and rigger.boxes_per_point else 0


def resolve(play: Play, target: Target, boxes: int) -> None:
    """Notes the rigger's boxes as figures of the result."""
    rigger, who = target.rigger, target.who
    if rigger is None or boxes <= 0:
        return
    if value := _value(target, boxes):
        play.figure(FEEDBACK, who.id, max(0, value - play.hits(FEEDBACK, who)))
    if rigger.dumpshock and boxes >= target.dropped_by_physical:
        play.figure(DUMPSHOCK, who.id, max(0, rigger.dumpshock - play.hits(DUMPSHOCK, who)))


def boxes_of(result: Result[Action], who: int) -> dict[str, int]:
    """Returns the rigger's boxes by their track. Dumpshock is there even if all of it was resisted."""
    figures = result.figures
    return {name: figures[key] for name in (FEEDBACK, DUMPSHOCK) if (key := key_of(name, who)) in figures}


def words(result: Result[Action], target: Target, boxes: int) -> list[str]:
    taken, lines = boxes_of(result, target.who.id), []
    if target.rigger is None:
        return []
    if FEEDBACK in taken:
        text = _("Of {code} feedback, the rigger takes {n}.")
        lines.append(text.format(code=damage_code(_value(target, boxes), stun=True), n=taken[FEEDBACK]))
    if DUMPSHOCK in taken:
        code = damage_code(target.rigger.dumpshock, stun=target.rigger.dumpshock_is_stun)
        lines.append(_("Of {code} dumpshock, the rigger takes {n}.").format(code=code, n=taken[DUMPSHOCK]))
    return lines
