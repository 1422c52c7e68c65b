"""The parts that actions are made of, with every number looked up. They are stored with a result."""

from typing import Annotated, Self, TypeVar

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from qdr_desktop.rules.sr4.characters.codes import Penetration
from qdr_desktop.rules.sr4.pools.terms import Pool, Term

T = TypeVar("T")
MAX_DICE = 500
_UNKNOWN_TRACK = 9999  # nothing fills it
Size = Annotated[int, Meta(ge=0, le=MAX_DICE)]
Face = Annotated[int, Meta(ge=1, le=6)]
Role = str  # what a roll is for, such as "defence"
OWN_ROLL = "attack"  # the role of the actor's own roll, whatever the action
MEMBER = "member"  # the role of each one's roll, where several roll together
Spot = tuple[float, float]


class Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The settings that all of a fight's stored values share."""


class CombatantRef(Record, frozen=True):
    """Whose roll it is, with the Edge that they had then."""

    known_by = ("id",)

    id: int = 0
    name: str = ""
    edge: int = 0


class Blow(Record, frozen=True):
    """The damage on its way. `burst` is added only after armor has decided between Physical and Stun."""

    dv: int
    stun: bool = False
    ap: Penetration = 0
    burst: int = 0
    electric: bool = False
    net_hits_add: bool = True
    falloff: int = 0
    radius: int = 0


class Rigger(Record, frozen=True):
    """Somebody who is jumped into the target, and resists with these `dice`. A figure of 0 does not apply."""

    dice: int
    boxes_per_point: Size = 0  # of the vehicle, for each point of feedback
    dumpshock: int = 0
    dumpshock_is_stun: bool = False


class Target(Record, frozen=True):
    """Somebody whom an action is aimed at, with what they meet it with.

    `armor` and `hardened` are those that meet this blow. Without `defence`, the target does not roll.
    """

    who: CombatantRef = CombatantRef()
    defence: Pool | None = None
    guarded: bool = False  # by the action's Counterspelling
    body: int = 0  # the dice to resist, before armor
    resist_terms: tuple[Term, ...] = ()
    armor: int = 0
    hardened: int = 0
    shock_pool: int = 0
    shock_terms: tuple[Term, ...] = ()
    knocked_down_by: int = 10
    dropped_by_physical: int = _UNKNOWN_TRACK
    dropped_by_stun: int = _UNKNOWN_TRACK
    place: Spot = (0.0, 0.0)  # metres to the right of a grenade's aim, and beyond it
    sheltered_from: tuple[tuple[int, int], ...] = ()  # the (metres, direction) of blasts behind a wall
    given_hits: int = 0  # stand against the attack in place of a roll
    is_machine: bool = False
    is_immune: bool = False  # to this attack
    rigger: Rigger | None = None

    def ignores(self, blow: Blow) -> bool:
        return self.is_immune or (self.is_machine and blow.stun)

    def is_dropped_by(self, boxes: int, *, stun: bool) -> bool:
        """Says whether so many boxes put them out of the fight, if they were still in it."""
        return 0 < (self.dropped_by_stun if stun else self.dropped_by_physical) <= boxes


class Counterspelling(Record, frozen=True):
    who: CombatantRef
    dice: int
    resists: bool = False  # its hits go to resisting the damage, not to the defence
    terms: tuple[Term, ...] = ()

    @property
    def pool(self) -> Pool:
        return Pool(self.dice, self.terms)


class Drain(Record, frozen=True):
    """The drain to resist. For a spirit, `value` is the least, and the spirit's hits decide the rest."""

    value: int
    pool: Pool
    physical: bool = False
    net_hits_add: bool = False


class Scatter(Record, frozen=True):
    dice: int
    less_per_hit: int


class Cost(Record, frozen=True):
    """What the action uses up. A Complex Action counts as two."""

    actions: int = 2
    weapon: str = ""
    rounds: int = 0
    fire: str = ""
    sustains: bool = False


def key_of(what: str, who: int) -> str:
    """Names one roll, or one figure of the result."""
    return f"{what}/{who}"


def _with_entry(table: dict[str, T], key: str, value: T | None) -> dict[str, T]:
    rest = {each: own for each, own in table.items() if each != key}
    return rest if value is None else {**rest, key: value}


class Overrides(Record, frozen=True):
    """What the table says, in place of what the program would roll or work out. All go by `key_of`.

    Giving None to one of the `with_…` methods takes back what was typed.
    """

    pools: dict[str, Size] = field(default_factory=dict)
    hits: dict[str, Size] = field(default_factory=dict)
    faces: dict[str, tuple[Face, ...]] = field(default_factory=dict)
    edge_first: tuple[str, ...] = ()
    figures: dict[str, Size] = field(default_factory=dict)

    @property
    def typed(self) -> bool:
        return bool(self.pools or self.hits or self.faces)

    def with_pool(self, key: str, size: int | None) -> Self:
        return replace(self, pools=_with_entry(self.pools, key, size))

    def with_hits_or_faces(self, key: str, typed: int | tuple[int, ...] | None) -> Self:
        hits, faces = (None, typed) if isinstance(typed, tuple) else (typed, None)
        return replace(
            self, hits=_with_entry(self.hits, key, hits), faces=_with_entry(self.faces, key, faces)
        )

    def with_edge_first(self, key: str, *, on: bool) -> Self:
        keys = {*self.edge_first, key} if on else set(self.edge_first) - {key}
        return replace(self, edge_first=tuple(sorted(keys)))

    def with_figure(self, key: str, value: int | None) -> Self:
        return replace(self, figures=_with_entry(self.figures, key, value))
