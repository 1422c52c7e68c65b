"""A character sheet, with the roll that is set up on it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.sr2d6.codes import BOXES, Level
from qdr_desktop.rules.sr2d6.modifiers import Worked, resistance_modifier, skill_modifier
from qdr_desktop.rules.sr2d6.skills import AttributeName, same_name

Rating = Annotated[int, Meta(ge=0, le=99)]
Name = Annotated[str, Meta(max_length=200)]
Armor = Literal["ballistic", "impact"]
RowKind = Literal["skills", "weapons", "spells", "resist", "drain"]

TRACK = 10
MAX_ROWS = 200
MAX_BOXES = 200
PENALTY_FROM = (1, 3, 6)


class Skill(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name = ""
    rating: Rating = 3
    attribute: AttributeName = "intelligence"


class Weapon(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name = ""
    skill: Name = ""
    damage: Name = "6M"
    armor: Armor = "ballistic"


class Spell(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name = ""
    force: Annotated[int, Meta(ge=1, le=99)] = 4
    level: Level = "M"
    drain: Name = "(DL)"


class Sheet(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name = ""
    body: Rating = 3
    quickness: Rating = 3
    strength: Rating = 3
    charisma: Rating = 3
    intelligence: Rating = 3
    willpower: Rating = 3
    reaction: Rating | None = None
    magic: Rating = 0
    ballistic: Rating = 0
    impact: Rating = 0
    skills: Annotated[tuple[Skill, ...], Meta(max_length=MAX_ROWS)] = ()
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=MAX_ROWS)] = ()
    spells: Annotated[tuple[Spell, ...], Meta(max_length=MAX_ROWS)] = ()
    stun: Annotated[int, Meta(ge=0, le=TRACK)] = 0
    physical: Annotated[int, Meta(ge=0, le=MAX_BOXES)] = 0

    selected: tuple[RowKind, Annotated[int, Meta(ge=0)]] = ("resist", 0)
    situation: Annotated[int, Meta(ge=-99, le=99)] = 0
    defender: tuple[str, str] | None = None  # a saved sheet, by group and name
    defender_body: Rating = 4
    defender_armor: Rating = 3
    defender_successes: Rating | None = None
    incoming: Name = "9M"
    incoming_armor: Armor = "ballistic"
    attacker_successes: Rating = 2
    attacker_strength: Rating | None = None
    drain: Name = "3S"
    drain_force: Annotated[int, Meta(ge=1, le=99)] | None = None
    drain_level: Level = "M"

    def attribute(self, name: AttributeName) -> int:
        value: int | None = getattr(self, name)
        return (self.quickness + self.intelligence) // 2 if value is None else value

    def modifier_of(self, skill: Skill) -> Worked:
        return skill_modifier(skill.rating, self.attribute(skill.attribute), skill.attribute.title())

    def resistance(self, armor: Armor) -> Worked:
        return resistance_modifier(self.body, getattr(self, armor))

    def skill_named(self, name: str) -> Skill:
        for skill in self.skills:
            if same_name(skill.name, name):
                return skill
        raise InputError(f"This sheet has no skill {quoted(name)}." if name else "Choose a skill.", "skill")

    @property
    def spellcasting(self) -> Skill | None:
        names = ("Spellcasting", "Sorcery")
        return next((skill for name in names for skill in self.skills if same_name(skill.name, name)), None)

    @property
    def drain_resistance(self) -> Worked:
        return skill_modifier(
            self.spellcasting.rating if self.spellcasting else 0, self.willpower, "Willpower"
        )

    @property
    def wound_modifier(self) -> int:
        return -sum(boxes >= step for boxes in (self.stun, self.physical) for step in PENALTY_FROM)

    @property
    def overflow(self) -> int:
        return max(0, self.physical - TRACK)

    @property
    def condition(self) -> str:
        if self.overflow > self.body:
            return "dead"
        if self.overflow:
            return f"dying, overflow {self.overflow} of {self.body}"
        return "down" if TRACK in (self.stun, self.physical) else ""

    def wounded(self, level: Level, stun: bool) -> "Sheet":
        """Stun beyond its track fills Physical."""
        to_stun = min(BOXES[level], TRACK - self.stun) if stun else 0
        physical = min(MAX_BOXES, self.physical + BOXES[level] - to_stun)
        return replace(self, stun=self.stun + to_stun, physical=physical)
