"""From a hit to the boxes that must be resisted. The roll and the odds both come through here."""

import math
from typing import NamedTuple

from qdr_desktop.i18n import N_
from qdr_desktop.rules.sr4.characters.codes import Penetration
from qdr_desktop.rules.sr4.characters.condition import Status
from qdr_desktop.rules.sr4.characters.modifiers import Modifier
from qdr_desktop.rules.sr4.fight.rolls.records import Blow, Scatter, Spot, Target

SHOCK_THRESHOLD = 3
SHOCK_TURNS = 2
SHOCK_DICE = -2
SHOCK_ID = "shock"
DIRECTIONS = 6


class Wound(NamedTuple):
    """The damage that is left to resist.

    `modified_dv` is what met the armor; `dv` has a narrow burst in it too.
    """

    dv: int
    stun: bool
    modified_dv: int


def modified_armor(armor: int, ap: Penetration) -> int:
    if ap == "half":
        return (armor + 1) // 2
    return max(0, armor + ap) if armor else 0


def armor_against(blow: Blow, target: Target) -> int:
    return modified_armor(target.armor + target.hardened, blow.ap)


def wound_from(blow: Blow, target: Target, net_hits: int, metres: int = 0) -> Wound | None:
    """Returns the wound to resist; None if a blast has died away, or hardened armor holds."""
    if target.ignores(blow):
        return None
    dv = blow.dv - blow.falloff * metres
    if metres > blow.radius and (not blow.falloff or dv <= 0):
        return None
    if blow.net_hits_add:
        dv += net_hits
    if target.hardened and dv <= modified_armor(target.hardened, blow.ap):
        return None
    return Wound(dv + blow.burst, blow.stun or dv <= armor_against(blow, target), dv)


def blast_reach(blow: Blow) -> int:
    """The first whole metre at which a blast does nothing."""
    fading = math.ceil(blow.dv / blow.falloff) if blow.falloff else 0
    return max(blow.radius + 1, fading)


def scattered(scatter: Scatter, rolled: int, net_hits: int) -> int:
    return max(0, rolled - scatter.less_per_hit * max(0, net_hits))


def landing(metres: int, direction: int) -> Spot:
    """Returns where it lands, from the aim. Direction 1 is beyond it; each next is 60° clockwise."""
    angle = math.radians(360 / DIRECTIONS * (direction - 1))
    return metres * math.sin(angle), metres * math.cos(angle)


def metres_from_blast(target: Target, metres: int, direction: int) -> int | None:
    """Returns the target's distance from the blast, rounded down; None behind a wall."""
    if (metres, direction) in target.sheltered_from:
        return None
    return math.floor(math.dist(target.place, landing(metres, direction)) + 1e-9)


def switched_off(turns: int) -> Status:
    return Status(SHOCK_ID, N_("shorted out"), turns=turns, stops_acting=True)


def shocked(turns: int, *, down: bool) -> Status:
    name = N_("down, shocked") if down else N_("shocked")
    return Status(SHOCK_ID, name, (Modifier("shock", SHOCK_DICE),), turns, stops_acting=down)
