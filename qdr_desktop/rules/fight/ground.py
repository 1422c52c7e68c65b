"""The map of a fight: a scene whose tokens are the combatants."""

import math

from msgspec import Struct
from msgspec.structs import replace

from qdr_desktop.rules.fight.roster import Roster, RosterEntry
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.rules.scene.scene import Scene, Side, Token

_APART, _ABREAST, _IN_A_LINE = 10.0, 3.0, 11
_LONGEST_LABEL = 16


def token_id(who: int) -> str:
    return f"combatant-{who}"


def _label(name: str) -> str:
    """A map has little room, and the end of a name is what tells a squad apart."""
    return name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 4].rstrip()}…{name[-3:]}"


def _free_spot(entry: RosterEntry, taken: set[Point]) -> Point:
    """The two sides line up facing each other, from the middle outward."""
    index = 0
    while True:
        line, place = divmod(index, _IN_A_LINE)
        x = _ABREAST * ((place + 1) // 2 if place % 2 else -place // 2)
        spot = Point(x, -_ABREAST * line if entry.side == "runners" else _APART + _ABREAST * line)
        if spot not in taken:
            return spot
        index += 1


class Ground(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The fight's map.

    While it is `in_use`, distances are measured on it. `spot` is an aim that is no combatant.
    """

    in_use: bool = False
    scene: Scene = Scene()
    spot: Point | None = None

    def peopled(self, roster: Roster) -> "Ground":
        """Returns the ground with one token for each combatant, and no others."""
        if not self.in_use and not self.scene.tokens:
            return self
        standing = {token.id: token.at for token in self.scene.tokens}
        taken, tokens = set(standing.values()), []
        for entry in roster:
            at = standing.get(token_id(entry.id)) or _free_spot(entry, taken)
            taken.add(at)
            side: Side = "friend" if entry.side == "runners" else "enemy"
            tokens.append(Token(token_id(entry.id), _label(entry.name), at, side))
        return replace(self, scene=replace(self.scene, tokens=tuple(tokens)))

    def at(self, who: int) -> Point | None:
        """Returns where a combatant stands; None unless the map is in use."""
        token = self.scene.token(token_id(who)) if self.in_use else None
        return token.at if token else None

    def between(self, one: int, other: int) -> float | None:
        here, there = self.at(one), self.at(other)
        return round(math.dist(here, there), 1) if here and there else None
