"""One action, with every number looked up: all that its roll, its odds and its words need."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from qdr_desktop.rules.sr4.characters.codes import Penetration
from qdr_desktop.rules.sr4.pools.pool import GlitchRule

MAX_DICE = 500
_UNKNOWN_TRACK = 9999  # nothing fills it
Size = Annotated[int, Meta(ge=0, le=MAX_DICE)]
Face = Annotated[int, Meta(ge=1, le=6)]
# A "spell" is one that does no damage.
ActionKind = Literal["ranged", "melee", "grenade", "direct", "indirect", "spell", "summon", "bind"]
Role = Literal[
    "initiative", "attack", "counter", "defence", "scatter", "direction", "resist", "shock", "spirit", "drain"
]
Figure = Literal["distance", "dv", "stun", "boxes", "knockdown", "drain"]
Point = tuple[float, float]


class Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The settings that all of a fight's stored values share."""


class Pool(Record, frozen=True):
    """Dice, as a sum whose terms are named by the keys of `roll_words.TERMS`."""

    base: int = 0
    terms: tuple[tuple[str, int], ...] = ()

    @staticmethod
    def of(base: int, **terms: int) -> "Pool":
        return Pool(base).plus(**terms)

    def plus(self, **terms: int) -> "Pool":
        return Pool(self.base, self.terms + tuple(term for term in terms.items() if term[1]))

    @property
    def size(self) -> int:
        """It may be 0 or less."""
        return self.base + sum([dice for name, dice in self.terms])


class Roller(Record, frozen=True):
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


class Target(Record, frozen=True):
    """`armor` and `hardened` are those that meet this blow. Without `defence`, the target does not roll."""

    who: Roller = Roller()
    defence: Pool | None = None
    guarded: bool = False  # by the action's Counterspelling
    body: int = 0  # the dice to resist, before armor
    armor: int = 0
    hardened: int = 0
    shock_pool: int = 0
    knocked_down_by: int = 10
    dropped_by_physical: int = _UNKNOWN_TRACK
    dropped_by_stun: int = _UNKNOWN_TRACK
    place: Point = (0.0, 0.0)  # metres to the right of a grenade's aim, and beyond it
    sheltered_from: tuple[tuple[int, int], ...] = ()  # the (metres, direction) of blasts behind a wall


class Counterspelling(Record, frozen=True):
    who: Roller
    dice: int
    resists: bool = False  # its hits go to resisting the damage, not to the defence


class Drain(Record, frozen=True):
    """For a spirit, `value` is the least, and its hits decide the rest."""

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


class Glitches(Record, frozen=True):
    """The table's own way of counting them."""

    rule: GlitchRule = "all_dice"
    reroll_clears: bool = False


class Action(Record, frozen=True):
    kind: ActionKind
    actor: Roller
    pool: Pool
    title: str = ""  # the weapon's or the spell's name
    blow: Blow | None = None
    targets: tuple[Target, ...] = ()
    force: int | None = None
    edge_escapes_force: bool = True
    counterspelling: Counterspelling | None = None
    drain: Drain | None = None
    scatter: Scatter | None = None
    on_map: tuple[Point, Point] | None = None  # where a grenade or an area spell comes from, and its aim
    spirit_dice: int = 0
    cost: Cost = Cost()
    glitches: Glitches = Glitches()

    @property
    def conjures(self) -> bool:
        return self.kind in ("summon", "bind")

    @property
    def hit_cap(self) -> int | None:
        return None if self.conjures else self.force


def key_of(what: Role | Figure, who: int) -> str:
    """Names one roll, or one figure of the result."""
    return f"{what}/{who}"


class Overrides(Record, frozen=True):
    """What the table says, in place of what the program would roll or work out. All go by `key_of`."""

    pools: dict[str, Size] = field(default_factory=dict)
    hits: dict[str, Size] = field(default_factory=dict)
    faces: dict[str, tuple[Face, ...]] = field(default_factory=dict)
    edge_first: tuple[str, ...] = ()
    figures: dict[str, Size] = field(default_factory=dict)

    @property
    def typed(self) -> bool:
        return bool(self.pools or self.hits or self.faces)
