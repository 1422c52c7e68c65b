"""What a fight stores about one combatant, and about a squad."""

from typing import Annotated, Any, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from qdr_desktop.rules.sr4.characters.attributes import Rating
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import MAX_SUSTAINED, Condition, Load, Status
from qdr_desktop.rules.sr4.characters.skills import Name
from qdr_desktop.rules.sr4.fight.plan import Metres, Plan
from qdr_desktop.rules.sr4.fight.rolls.damage import shocked
from qdr_desktop.rules.sr4.fight.rolls.records import Blow, Record, Spot
from qdr_desktop.rules.sr4.fight.rolls.steps import Step

Count = Annotated[int, Meta(ge=0, le=9999)]
Vision = Literal["normal", "low_light", "thermographic", "ultrasound"]
MeleeDefence = Literal["best", "parry", "block", "dodge"]
Stance = Literal["partial_cover", "good_cover", "prone", "running", "in_melee", "in_vehicle", "unaware"]


class Phase(Record, frozen=True):
    """What a combatant has done in this pass."""

    actions: Count = 0
    rounds: Count = 0
    fired: tuple[tuple[str, str], ...] = ()  # the weapon's id, and the `Fire`
    targets: tuple[int, ...] = ()
    free_spent: bool = False
    ran: bool = False


class Initiative(Record, frozen=True):
    """A rolled initiative.

    `unwounded` is the score without any wound modifier, so that each new wound lowers it by itself.
    """

    unwounded: int
    roll: Step | None = None
    first_in_pass: int | None = None
    extra_pass: bool = False


class Wedge(Record, frozen=True):
    """A field of fire that starts at the `gun`, and is `width` metres wide where it passes the `aim`."""

    gun: Spot
    aim: Spot
    width: Annotated[int, Meta(ge=1, le=100)]


class Squad(Record, frozen=True):
    """A squad under the grunt rules. Its Professional Rating is the Edge that they share."""

    rating: Annotated[int, Meta(ge=0, le=6)] = 1
    edge_spent: Rating = 0


class Zone(Record, frozen=True):
    """Where a combatant's suppressive fire lies, until their next action. `wedge` is None without a map."""

    threshold: Count
    weapon_id: Name
    blow: Blow
    wedge: Wedge | None = None
    is_new: bool = True  # the action in which it was laid is not yet over


class Format2Shock(Record, frozen=True):
    turns: Count
    down: bool = False


class CombatantState(Record, frozen=True, kw_only=True):
    """Without a `character` or a `condition` of its own, it has that of the library's group.

    `kind` names the module that has its rules, and `details` holds whatever only that kind stores.
    """

    kind: Name = "person"
    details: dict[str, Any] = field(default_factory=dict)
    group_id: int | None = None
    character: Character | None = None
    condition: Condition | None = None
    lieutenant: bool = False
    killed: bool = False  # for a kind whose tracks cannot tell
    initiative: Initiative | None = None
    phase: Phase = Phase()
    defences: Count = 0
    # "owed" until it has used up an action, and then "held" until the one after.
    full_defence: Literal["owed", "held"] | None = None
    # "declared" while it is still their action, and then "held" until they act or their next one is over.
    delay: Literal["declared", "held"] | None = None
    surprised_by: tuple[int, ...] = ()
    zone: Zone | None = None
    ran_this_turn: bool = False  # so that "running" ends with the turn
    stance: tuple[Stance, ...] = ()
    melee_defence: MeleeDefence = "best"
    vision: Vision = "normal"
    spirit_force: Rating = 0  # of a person whom a format 2 fight marked as a spirit
    alone: bool = False  # on the SR4 Pool tab, where only the game master knows the others
    statuses: tuple[Status, ...] = ()  # those that are counted in turns, and so end with the fight
    turns_dying: Count = 0
    stabilised: bool = False
    distances: dict[int, Metres] = field(default_factory=dict)
    plan: Plan = Plan()
    # Only format 2 wrote these four: see `upgraded`.
    grunt: bool = False
    shock: Format2Shock | None = None
    sustained: Annotated[int, Meta(ge=0, le=MAX_SUSTAINED)] = 0
    loads: dict[str, Load] = field(default_factory=dict)

    def plays(self, group_id: int | None) -> bool:
        """Says whether it is that group's character in person, and no copy with wounds of its own."""
        is_of_group = group_id is not None and self.group_id == group_id
        return is_of_group and self.kind == "person" and not self.condition

    @property
    def is_of_format_2(self) -> bool:
        return bool(self.grunt or self.shock or self.sustained or self.loads)


def upgraded(state: CombatantState, condition: Condition) -> tuple[CombatantState, Condition]:
    """Moves what format 2 stored to today's places. Its rounds and sustained spells go into the condition."""
    if state.sustained:
        condition = condition.sustaining(state.sustained)
    for weapon_id, load in state.loads.items():
        condition = condition.with_load(replace(load, id=weapon_id))
    shock = [shocked(state.shock.turns, down=state.shock.down)] if state.shock and state.shock.turns else []
    kind, statuses = "grunt" if state.grunt else state.kind, (*state.statuses, *shock)
    return replace(
        state, kind=kind, statuses=statuses, grunt=False, shock=None, sustained=0, loads={}
    ), condition
