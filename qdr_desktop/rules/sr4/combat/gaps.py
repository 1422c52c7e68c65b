"""What a character's sheet leaves open. The fight asks for it, and never guesses."""

from typing import Any, Literal

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.rules.sr4.character import Character
from qdr_desktop.rules.sr4.skills import KNOWN_SKILLS, Skill, skill_key

GapKind = Literal[
    "character",
    "skill",
    "damage",
    "ap",
    "range_class",
    "drain_code",
    "delivery",
    "spell_damage",
    "drain_attribute",
]


class GapError(InputError):
    """`who` lacks it. `item` is the id of the weapon or the spell, or the name of the skill."""

    def __init__(self, message: str, kind: GapKind, who: int, item: str = "") -> None:
        super().__init__(message, "gap")
        self.kind, self.who, self.item = kind, who, item


def filled(character: Character, gap: GapError, value: Any) -> Character:
    if gap.kind == "drain_attribute":
        return replace(character, drain_attribute=value)
    if gap.kind == "skill":
        known = KNOWN_SKILLS.get(skill_key(gap.item))
        skill = Skill(gap.item, value, known.attribute if known else "agility")
        return replace(character, skills=(*character.skills, skill))
    change = {"damage" if gap.kind == "spell_damage" else gap.kind: value}
    if gap.kind in ("damage", "ap", "range_class"):
        weapons = (replace(each, **change) if each.id == gap.item else each for each in character.weapons)
        return replace(character, weapons=tuple(weapons))
    spells = (replace(each, **change) if each.id == gap.item else each for each in character.spells)
    return replace(character, spells=tuple(spells))
