"""What an SR4 fight remembers, beside the roster and the order."""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta, field

from qdr_desktop.rules.sr4.characters.ammunition import AmmunitionKind
from qdr_desktop.rules.sr4.characters.attributes import Rating
from qdr_desktop.rules.sr4.characters.character import Bonus, Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.weapons import Rounds
from qdr_desktop.rules.sr4.fight.action import Overrides, Record
from qdr_desktop.rules.sr4.fight.resolve import Result
from qdr_desktop.rules.sr4.fight.rulebook import Rulebook
from qdr_desktop.rules.sr4.fight.steps import Step

T = TypeVar("T", bound=str)
Metres = Annotated[float, Meta(ge=0, le=9999)]
Count = Annotated[int, Meta(ge=0, le=9999)]
Fire = Literal["single", "short", "long", "full"]
Spread = Literal["narrow", "medium", "wide"]
Grenade = Literal["fragmentation", "high_explosive", "flash_bang"]
Vision = Literal["normal", "low_light", "thermographic", "ultrasound"]
Light = Literal["partial_light", "dark", "glare", "light_smoke", "heavy_smoke", "thermal_smoke"]
MeleeDefence = Literal["best", "parry", "block", "dodge"]
Stance = Literal["partial_cover", "good_cover", "prone", "running", "in_melee", "in_vehicle", "unaware"]
Tactic = Literal[
    "point_blank",
    "off_hand",
    "from_cover",
    "blind",
    "magnification",
    "past_armor",
    "charging",
    "better_position",
    "touch_only",
]
# An id within its sort: a weapon's, a spell's, or a `Grenade`.
Means = tuple[Literal["weapon", "grenade", "spell", "summon", "bind"], str]
_RIVALS = (
    ("partial_cover", "good_cover"),
    ("partial_light", "dark"),
    ("light_smoke", "heavy_smoke", "thermal_smoke"),
)


class Plan(Record, frozen=True):
    """What a combatant is about to do. It stays, so that doing it again takes no setting up."""

    means: Means | None = None
    target: int | None = None
    others: dict[int, Annotated[float, Meta(ge=-9999, le=9999)]] = field(
        default_factory=dict
    )  # also caught; metres beside the aim
    at_spot: bool = False
    distance: Metres = 10.0
    fire: Fire | None = None
    wide: bool = False
    spread: Spread = "narrow"
    tactics: tuple[Tactic, ...] = ()
    aim: Annotated[int, Meta(ge=0, le=50)] = 0
    called_dv: Annotated[int, Meta(ge=0, le=4)] = 0
    friends: Annotated[int, Meta(ge=0, le=20)] = 0
    modifier: Bonus = 0
    defence_modifier: Bonus = 0
    extra_dv: Bonus = 0
    extra_ap: Bonus = 0
    force: Annotated[int, Meta(ge=1, le=100)] | None = None  # None is the caster's Magic
    counterspeller: int | None = None


class Load(Record, frozen=True):
    """What is in a weapon now. None is as on the character's sheet."""

    ammunition: AmmunitionKind | None = None
    grenade: Grenade | None = None
    rounds: Rounds | None = None


class Phase(Record, frozen=True):
    """What a combatant has done in this pass."""

    actions: Count = 0
    rounds: Count = 0
    fired: tuple[tuple[str, str], ...] = ()  # the weapon's id, and the `Fire`
    targets: tuple[int, ...] = ()


class Initiative(Record, frozen=True):
    """`unwounded` is the score without any wound modifier, so that each new wound lowers it by itself."""

    unwounded: int
    roll: Step | None = None
    first_in_pass: int | None = None
    extra_pass: bool = False


class Shock(Record, frozen=True):
    turns: Count
    down: bool = False


class Fighter(Record, frozen=True):
    """Without a `character` or a `condition` of its own, it has that of the library's group."""

    group_id: int | None = None
    character: Character | None = None
    condition: Condition | None = None
    grunt: bool = False
    lieutenant: bool = False
    killed: bool = False  # a grunt's one track cannot tell
    initiative: Initiative | None = None
    phase: Phase = Phase()
    defences: Count = 0
    # "owed" until it has used up an action, and then "held" until the one after.
    full_defence: Literal["owed", "held"] | None = None
    stance: tuple[Stance, ...] = ()
    melee_defence: MeleeDefence = "best"
    vision: Vision = "normal"
    sustained: Annotated[int, Meta(ge=0, le=20)] = 0
    spirit_force: Rating = 0
    shock: Shock | None = None
    turns_dying: Count = 0
    stabilised: bool = False
    loads: dict[str, Load] = field(default_factory=dict)
    distances: dict[int, Metres] = field(default_factory=dict)
    plan: Plan = Plan()


class Grunts(Record, frozen=True):
    """A squad under the grunt rules. Its Professional Rating is the Edge that they share."""

    rating: Annotated[int, Meta(ge=0, le=6)] = 1
    edge_spent: Rating = 0


class Sr4Fight(Record, frozen=True):
    """`overrides` are for the next roll. A `result` waits for Apply."""

    fighters: dict[int, Fighter] = field(default_factory=dict)
    squads: dict[int, Grunts] = field(default_factory=dict)
    light: tuple[Light, ...] = ()
    rulebook: Rulebook = Rulebook()
    overrides: Overrides = Overrides()
    result: Result | None = None

    def __post_init__(self) -> None:
        if self.result and not self.result.is_whole:
            raise ValueError("The result does not belong to its action")


def ticked(ticks: tuple[T, ...], tick: T, *, on: bool) -> tuple[T, ...]:
    """A tick takes the place of any that cannot hold together with it. Sorted, so that equal is equal."""
    rivals = next((group for group in _RIVALS if on and tick in group), (tick,))
    others = [each for each in ticks if each not in rivals]
    return tuple(sorted([*others, tick] if on else others))
