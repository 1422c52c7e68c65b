"""What a character's sheet leaves open. The fight asks for it, and never guesses."""

import dataclasses
from typing import Any, Literal

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.limits import Range
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.book_names import name_key
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.codes import read_damage, read_drain, read_penetration
from qdr_desktop.rules.sr4.characters.skills import KNOWN_SKILLS, Skill
from qdr_desktop.rules.sr4.fight.person import Person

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


def read_answer(gap: GapError, text: str) -> Any:
    """What was typed, as the value that fills the gap."""
    text = text.strip()
    if gap.kind == "skill":
        return Range(1, 50).read(text, gap.item)
    value: object
    if gap.kind == "ap":
        value, example = read_penetration(text) if text else None, "-1"
    elif gap.kind == "damage":
        value, example = text if read_damage(text, 0) else None, "6P"
    else:
        value, example = None if read_drain(text) is None else text, "(F/2)+1"
    if value is None:
        raise InputError(
            _("{text} cannot be read. Write it like {example}.").format(text=quoted(text), example=example)
        )
    return value


def filled(character: Character, gap: GapError, value: Any) -> Character:
    if gap.kind == "drain_attribute":
        return replace(character, drain_attribute=value)
    if gap.kind == "skill":
        known = KNOWN_SKILLS.get(name_key(gap.item))
        skill = Skill(gap.item, value, known.attribute if known else "agility")
        return replace(character, skills=(*character.skills, skill))
    change = {"damage" if gap.kind == "spell_damage" else gap.kind: value}
    if gap.kind in ("damage", "ap", "range_class"):
        weapons = (replace(each, **change) if each.id == gap.item else each for each in character.weapons)
        return replace(character, weapons=tuple(weapons))
    spells = (replace(each, **change) if each.id == gap.item else each for each in character.spells)
    return replace(character, spells=tuple(spells))


def mended(person: Person, gap: GapError, value: Any) -> Person:
    """For a missing character, `value` is the id of the group that takes its place."""
    if gap.kind == "character":
        return person.changed(group_id=value)
    return dataclasses.replace(person, character=filled(person.character, gap, value))
