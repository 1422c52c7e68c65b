"""What a hit on a vehicle does to the rigger who is jumped into it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qdr_desktop.i18n import N_, _
from qdr_desktop.odds.arithmetic import add, given, subtract
from qdr_desktop.odds.distribution import Distribution
from qdr_desktop.rules.sr4.characters.codes import damage_code
from qdr_desktop.rules.sr4.fight.rolls.records import Target, key_of
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll
from qdr_desktop.rules.sr4.pools.terms import Pool

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.actions.base import Action
    from qdr_desktop.rules.sr4.fight.rolls.odds import Chances, HarmOdds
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


def _to_resist(target: Target, boxes: int) -> dict[str, int]:
    """Returns what the rigger must resist after so many boxes on the vehicle, by the role of the roll."""
    rigger = target.rigger
    if rigger is None or boxes <= 0:
        return {}
    is_wrecked = boxes >= target.dropped_by_physical
    values = {FEEDBACK: _value(target, boxes), DUMPSHOCK: rigger.dumpshock if is_wrecked else 0}
    return {role: value for role, value in values.items() if value}


def resolve(play: Play, target: Target, boxes: int) -> None:
    """Notes the rigger's boxes as figures of the result."""
    for role, value in _to_resist(target, boxes).items():
        play.figure(role, target.who.id, max(0, value - play.hits(role, target.who)))


def odds(chances: Chances, target: Target, harm: HarmOdds) -> Distribution | None:
    """Returns the odds of the rigger's boxes, from feedback and dumpshock together."""
    if target.rigger is None:
        return None

    def taken(boxes: int) -> Distribution:
        total = Distribution.constant(0)
        for role, value in _to_resist(target, boxes).items():
            left = subtract(Distribution.constant(value), chances.hits(role, target.who))
            total = add(total, left.clipped(0, None))
        return total

    return given([Distribution.of(enumerate(harm.boxes))], taken)


def boxes_of(result: Result[Action], who: int) -> dict[str, int]:
    """Returns the rigger's boxes by their track. Dumpshock is there even if all of it was resisted."""
    if not (figures := result.figures):
        return {}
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
