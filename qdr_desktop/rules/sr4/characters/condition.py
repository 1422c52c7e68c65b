"""How a character is doing just now: wounds, spent Edge, lasting effects, and what is in each gun."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from qdr_desktop.i18n import N_
from qdr_desktop.rules.sr4.characters.ammunition import AmmunitionKind
from qdr_desktop.rules.sr4.characters.attributes import Rating
from qdr_desktop.rules.sr4.characters.boosts import Boost, boosted
from qdr_desktop.rules.sr4.characters.care import Care, Count
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.matrix_gear import Sim
from qdr_desktop.rules.sr4.characters.modifiers import Modifier
from qdr_desktop.rules.sr4.characters.skills import Name
from qdr_desktop.rules.sr4.characters.spirits import MAX_SPIRITS, Spirit
from qdr_desktop.rules.sr4.characters.vehicles import Control
from qdr_desktop.rules.sr4.characters.weapons import Rounds

MAX_BOXES = 99
Boxes = Annotated[int, Meta(ge=0, le=MAX_BOXES)]
MAX_SUSTAINED = 20
NAMELESS_SPELL = N_("a spell")
_NO_CARE = Care()
GrenadeKind = Literal["fragmentation", "high_explosive", "flash_bang"]
Health = Literal["standing", "unconscious", "dying", "dead"]
STATUS_WORDS: dict[Health, str] = {
    "standing": "",
    "unconscious": N_("unconscious"),
    "dying": N_("dying"),
    "dead": N_("dead"),
}


class Status(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """An effect that lasts: for some `turns`, or else until somebody ends it."""

    known_by = ("id",)

    id: Name
    name: Name
    modifiers: tuple[Modifier, ...] = ()
    turns: Annotated[int, Meta(ge=1, le=9999)] | None = None
    stops_acting: bool = False
    sustained: bool = False  # a spell that this character keeps up
    focus: Name = ""  # which of the character's sustaining foci holds it, if one does
    link: Name = ""  # the same for the caster and the subject of one spell, so that it ends for both
    boost: Boost | None = None
    afterwards: "Status | None" = None  # what takes its place when it is ended
    stun_afterwards: Boxes = 0
    figures: Annotated[tuple[tuple[Name, Count], ...], Meta(max_length=20)] = ()  # for its own action

    def figure(self, name: str) -> int:
        return dict(self.figures).get(name, 0)


class Load(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What is now in the weapon of this `id`. None is as on the character's sheet."""

    known_by = ("id",)

    id: Name = ""
    ammunition: AmmunitionKind | None = None
    grenade: GrenadeKind | None = None
    rounds: Rounds | None = None


class CompanionCondition(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """How the character's spirit or vehicle of this `id` is doing."""

    known_by = ("id",)

    id: Name
    physical: Boxes = 0
    stun: Boxes = 0
    edge_spent: Rating = 0
    statuses: tuple[Status, ...] = ()
    loads: tuple[Load, ...] = ()
    control: Control = "pilot"

    @property
    def condition(self) -> "Condition":
        return Condition(self.physical, self.stun, self.edge_spent, self.statuses, self.loads)

    def holding(self, now: "Condition") -> "CompanionCondition":
        return CompanionCondition(
            self.id, now.physical, now.stun, now.edge_spent, now.statuses, now.loads, self.control
        )


class Condition(Struct, frozen=True, forbid_unknown_fields=True):
    """All about a character that changes in play and outlasts a fight."""

    physical: Boxes = 0
    stun: Boxes = 0
    edge_spent: Rating = 0
    statuses: tuple[Status, ...] = ()
    loads: tuple[Load, ...] = ()
    care: Care = Care()
    sim: Sim = "ar"
    icon: Boxes = 0  # of Matrix damage
    spirits: Annotated[tuple[Spirit, ...], Meta(max_length=MAX_SPIRITS)] = ()
    companions: tuple[CompanionCondition, ...] = ()

    @property
    def sustained(self) -> int:
        """The number of spells that are kept up."""
        return sum(1 for status in self.statuses if status.sustained)

    def sustaining(self, count: int) -> "Condition":
        """Drops the newest sustained spells, or adds nameless ones, until there are that many."""
        spells = [status for status in self.statuses if status.sustained][:count]
        taken = {status.id for status in spells}
        ids = [each for n in range(count) if (each := f"spell {n}") not in taken]
        spells += [Status(each, NAMELESS_SPELL, sustained=True) for each in ids[: count - len(spells)]]
        return replace(self, statuses=(*(each for each in self.statuses if not each.sustained), *spells))

    def status_with(self, status_id: str) -> Status | None:
        return next((status for status in self.statuses if status.id == status_id), None)

    def boosted(self, character: Character) -> Character:
        """Returns the character with what their statuses add."""
        return boosted(character, (status.boost for status in self.statuses))

    def load_of(self, weapon_id: str) -> Load | None:
        for load in self.loads:
            if load.id == weapon_id:
                return load
        return None

    def with_load(self, load: Load) -> "Condition":
        return replace(self, loads=(*(each for each in self.loads if each.id != load.id), load))

    def companion(self, companion_id: str) -> CompanionCondition:
        found = (each for each in self.companions if each.id == companion_id)
        return next(found, CompanionCondition(companion_id))

    def with_companion(self, changed: CompanionCondition) -> "Condition":
        """Stores a companion's condition. One that is as good as new is not listed."""
        every = {each.id: each for each in self.companions} | {changed.id: changed}
        worn = tuple(each for each in every.values() if each != CompanionCondition(each.id))
        return replace(self, companions=worn)

    def edge_left(self, character: Character) -> int:
        return max(0, character.edge - self.edge_spent)

    def wound_modifier(self, character: Character) -> int:
        physical, stun = min(self.physical, character.physical_boxes), min(self.stun, character.stun_boxes)
        return character.wound_rule.modifier(physical) + character.wound_rule.modifier(stun)

    def overflow(self, character: Character) -> int:
        return max(0, self.physical - character.physical_boxes)

    def status(self, character: Character) -> Health:
        if self.physical >= character.physical_boxes:
            return "dead" if self.overflow(character) > character.overflow_boxes else "dying"
        return "unconscious" if self.stun >= character.stun_boxes else "standing"

    @property
    def is_stabilised(self) -> bool:
        """Whether the bleeding was stopped, and no wound has come since."""
        return 0 < self.physical <= self.care.stabilised

    def with_wounds(self, physical: int, stun: int) -> "Condition":
        care = self.care if self.care == _NO_CARE else self.care.within(physical, stun)
        return replace(self, physical=physical, stun=stun, care=care)

    def with_stun(self, character: Character, boxes: int) -> "Condition":
        """Sets the Stun boxes. Stun beyond its track fills Physical."""
        spill = max(0, boxes - character.stun_boxes)
        return self.with_wounds(min(MAX_BOXES, self.physical + spill), boxes - spill)

    def damaged(self, character: Character, boxes: int, *, stun: bool) -> "Condition":
        """Marks boxes, or heals them if the number is negative. Whoever drops sustains no spell."""
        if stun:
            after = self.with_stun(character, max(0, self.stun + boxes))
        else:
            after = self.with_wounds(min(MAX_BOXES, max(0, self.physical + boxes)), self.stun)
        return after.sustaining(0) if self.statuses and after.status(character) != "standing" else after

    def spending_edge(self, character: Character, points: int = 1) -> "Condition":
        """Spends points of Edge. A negative number hands points back."""
        spent = min(self.edge_spent, character.edge) + points
        return replace(self, edge_spent=min(character.edge, max(0, spent)))
