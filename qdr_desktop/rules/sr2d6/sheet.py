"""A character sheet, with the roll that is set up on it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.book_names import name_key
from qdr_desktop.rules.sr2d6.codes import Level
from qdr_desktop.rules.sr2d6.modifiers import ResistanceModifier, SkillModifier
from qdr_desktop.rules.sr2d6.skills import AttributeName
from qdr_desktop.rules.sr2d6.spells import HARMFUL, SpellKind, known_spell
from qdr_desktop.rules.sr2d6.wounds import PhysicalBoxes, Standing, StunBoxes, Wounds

MAX_ROWS = 200
MAX_CAUGHT = 20

Rating = Annotated[int, Meta(ge=0, le=99)]
Force = Annotated[int, Meta(ge=1, le=99)]
Situation = Annotated[int, Meta(ge=-99, le=99)]
Name = Annotated[str, Meta(max_length=200)]
Armor = Literal["ballistic", "impact"]
ListKind = Literal["skills", "weapons", "spells"]
RowKind = Literal["skills", "weapons", "spells", "resist", "drain"]
Row = tuple[RowKind, Annotated[int, Meta(ge=0)]]

LISTS: tuple[ListKind, ...] = ("skills", "weapons", "spells")


class Skill(Struct, frozen=True, forbid_unknown_fields=True):
    known_by = ("name",)

    name: Name = ""
    rating: Rating = 3
    attribute: AttributeName | None = "intelligence"
    situation: Situation = 0


class Weapon(Struct, frozen=True, forbid_unknown_fields=True):
    known_by = ("name",)

    name: Name = ""
    skill: Name = ""
    damage: Name = "6M"
    armor: Armor = "ballistic"
    situation: Situation = 0


class Spell(Struct, frozen=True, forbid_unknown_fields=True):
    known_by = ("name",)

    name: Name = ""
    force: Force = 4
    level: Level = "M"
    drain: Name = ""
    kind: SpellKind = "other"
    stun: bool = False
    situation: Situation = 0
    area: bool | None = None  # formats 1 and 2 did not store it, so their spells go by name

    @property
    def is_area(self) -> bool:
        """Whether one casting wounds several targets."""
        if self.kind not in HARMFUL:
            return False
        if self.area is not None:
            return self.area
        known = known_spell(self.name)
        return bool(known and known.area)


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
    initiative_dice: Annotated[int, Meta(ge=1, le=9)] = 1
    ballistic: Rating = 0
    impact: Rating = 0
    skills: Annotated[tuple[Skill, ...], Meta(max_length=MAX_ROWS)] = ()
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=MAX_ROWS)] = ()
    spells: Annotated[tuple[Spell, ...], Meta(max_length=MAX_ROWS)] = ()
    stun: StunBoxes = 0
    physical: PhysicalBoxes = 0

    selected: Row = ("resist", 0)
    defender_id: int | None = None  # a saved sheet; without one, the three figures below defend
    defender_body: Rating = 4
    defender_willpower: Rating = 3
    defender_armor: Rating = 3
    defender_successes: Rating | None = None
    defender_count: Annotated[int, Meta(ge=1, le=MAX_CAUGHT)] = 1  # how many like them an area spell catches
    also_caught: Annotated[tuple[int, ...], Meta(max_length=MAX_CAUGHT)] = ()  # and which other saved sheets
    heals_defender: bool = False  # else a healing spell is cast on this sheet
    incoming: Name = "9M"
    incoming_armor: Armor = "ballistic"
    attacker_successes: Rating = 2
    attacker_strength: Rating | None = None
    resist_situation: Situation = 0
    drain: Name = "3S"
    drain_force: Force | None = None
    drain_level: Level = "M"
    drain_situation: Situation = 0

    def attribute(self, name: AttributeName) -> int:
        """Reaction follows Quickness and Intelligence unless it is set."""
        value: int | None = getattr(self, name)
        return (self.quickness + self.intelligence) // 2 if value is None else value

    def modifier_of(self, skill: Skill) -> SkillModifier:
        score = self.attribute(skill.attribute) if skill.attribute else None
        return SkillModifier(skill.rating, score, skill.attribute)

    def resistance(self, armor: Armor) -> ResistanceModifier:
        return ResistanceModifier(self.body, getattr(self, armor))

    def find_skill(self, name: str) -> Skill | None:
        key = name_key(name)
        return next((skill for skill in self.skills if name_key(skill.name) == key), None)

    def skill_named(self, name: str) -> Skill:
        if skill := self.find_skill(name):
            return skill
        if not name:
            raise InputError(_("Choose a skill."), "skill")
        raise InputError(_("This sheet has no skill {name}.").format(name=quoted(name)), "skill")

    @property
    def spellcasting(self) -> Skill | None:
        return self.find_skill("Spellcasting") or self.find_skill("Sorcery")

    @property
    def drain_resistance(self) -> SkillModifier:
        skill = self.spellcasting
        return SkillModifier(skill.rating if skill else 0, self.willpower, "willpower")

    def has_row(self, row: Row) -> bool:
        kind, index = row
        return kind not in LISTS or index < len(getattr(self, kind))

    def is_area_spell(self, row: Row) -> bool:
        return row[0] == "spells" and self.has_row(row) and self.spells[row[1]].is_area

    def situation_of(self, row: Row) -> int:
        """Returns that row's own bonus or penalty for the situation."""
        kind, index = row
        if kind not in LISTS:
            return self.resist_situation if kind == "resist" else self.drain_situation
        return int(getattr(self, kind)[index].situation) if self.has_row(row) else 0

    @property
    def wounds(self) -> Wounds:
        return Wounds(self.stun, self.physical)

    @property
    def standing(self) -> Standing:
        return self.wounds.standing(self.body)

    def with_wounds(self, wounds: Wounds) -> "Sheet":
        return replace(self, stun=wounds.stun, physical=wounds.physical)


# From `selected` on, the fields set a roll up and say nothing about the character.
SETUP_FIELDS = Sheet.__struct_fields__[Sheet.__struct_fields__.index("selected") :]
