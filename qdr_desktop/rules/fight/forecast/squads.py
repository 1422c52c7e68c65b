"""Making a squad larger or smaller, to tune a fight."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from qdr_desktop.rules.fight.commands import Command, EditMap, Join, Leave
from qdr_desktop.rules.fight.fight import Fight
from qdr_desktop.rules.fight.forecast.tactics import Tactics
from qdr_desktop.rules.fight.ground import token_id
from qdr_desktop.rules.fight.roster import MAX_COMBATANTS, NewCombatant, RosterEntry
from qdr_desktop.rules.scene.geometry import Point

_SIZES_TRIED = 9
_APART = 1.5  # metres between a squad's last member and each one who is added


class SquadSize(NamedTuple):
    number: int
    name: str
    members: list[RosterEntry]  # without its lieutenant


def squads_of(fight: Fight, tactics: Tactics[Any]) -> list[SquadSize]:
    """Lists the squads, those of the opposition first."""
    members: dict[int, list[RosterEntry]] = {}
    for each in sorted(fight.roster, key=lambda each: each.side == "runners"):
        if each.squad is not None and tactics.copy_of(fight, each.id) is not None:
            members.setdefault(each.squad, []).append(each)
    return [
        SquadSize(number, found[0].name.rstrip("0123456789 ") or found[0].name, found)
        for number, found in members.items()
    ]


def sizes_to_try(fight: Fight, squad: SquadSize) -> list[int]:
    """A few on either side of its present size, in larger steps for a large squad."""
    size = len(squad.members)
    stride = max(1, round(size / 8))
    first = size - stride * min(_SIZES_TRIED // 2, (size - 1) // stride)
    most = size + MAX_COMBATANTS - len(fight.roster)
    return [each for each in range(first, first + stride * _SIZES_TRIED, stride) if each <= most]


def resizing(fight: Fight, tactics: Tactics[Any], squad: SquadSize, size: int) -> list[Command]:
    """Returns the commands that give a squad that size.

    The last members leave, or unhurt copies of the last one join beside them.
    """
    last, more = squad.members[-1], size - len(squad.members)
    if more <= 0:
        return [Leave(each.id) for each in squad.members[size:]]
    join = Join([NewCombatant(squad.name, tactics.copy_of(fight, last.id))], last.side, more, squad.number)
    at = fight.ground.at(last.id)
    if at is None:
        return [join]
    roster, ids = fight.roster.joined(squad.name, last.side, more, squad.number)
    scene = fight.ground.peopled(roster).scene
    spots = {token_id(who): at.plus(Point(_APART * place, 0)) for place, who in enumerate(ids, 1)}
    tokens = tuple(replace(each, at=spots.get(each.id, each.at)) for each in scene.tokens)
    return [join, EditMap(replace(scene, tokens=tokens))]
