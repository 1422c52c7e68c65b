"""What a character's figures leave open. A gap is gone as soon as its field is filled."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _
from qdr_desktop.limits import Range
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.book_names import translated_name
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.codes import read_damage, read_drain, read_penetration
from qdr_desktop.rules.sr4.characters.modifiers import UNSETTLED, Modifier, weapon_tag
from qdr_desktop.rules.sr4.characters.skills import new_skill
from qdr_desktop.rules.sr4.characters.spells import Spell
from qdr_desktop.rules.sr4.characters.weapons import Weapon

GapField = Literal[
    "character",
    "guessed",
    "tradition",
    "damage",
    "ap",
    "range_class",
    "skill",
    "drain_code",
    "effect",
    "meets",
]
_SENTENCES: dict[GapField, str] = {
    "character": N_("The character of {name} is no longer in the library. Choose another."),
    "guessed": N_("The marked figures were never given, and are only guesses."),
    "tradition": N_("Choose a tradition, or the attribute that resists drain."),
    "damage": N_("{name} needs a damage code, such as 5P or 10P (-2/m)."),
    "ap": N_("{name} needs its AP."),
    "range_class": N_("{name} needs its range."),
    "skill": N_("{name} needs a skill that this character can use."),
    "drain_code": N_("{name} needs a drain code, such as (F/2)+1."),
    "effect": N_("{name} needs to be direct or indirect, and Physical or Stun."),
    "meets": N_("{name} is not counted until you choose its roll on the character's page."),
}
_DRAINING_SKILLS = ("Spellcasting", "Ritual Spellcasting", "Summoning", "Binding", "Banishing")


class Gap(NamedTuple):
    """A figure that a character lacks.

    `item` is the weapon, spell or modifier that has it. `name` is a missing skill or character.
    """

    field: GapField
    item: Weapon | Spell | Modifier | None = None
    name: str = ""

    @property
    def sentence(self) -> str:
        if self.field == "skill" and not self.item:
            message = _("{skill} cannot be used untrained. Type its rating.")
            return message.format(skill=translated_name(self.name))
        return _(_SENTENCES[self.field]).format(name=quoted(self.item.name if self.item else self.name))


class GapError(InputError):
    """A roll needs a figure that the combatant `who` lacks. We ask for it, and never guess."""

    def __init__(self, gap: Gap, who: int = 0) -> None:
        super().__init__(gap.sentence, "gap")
        self.gap, self.who = gap, who


def takes_drain(character: Character) -> bool:
    skills = (character.skill(name) for name in _DRAINING_SKILLS)
    return bool(character.magic and (character.spells or any(skill and skill.rating for skill in skills)))


def gaps_of(character: Character) -> list[Gap]:
    gaps = [Gap("guessed")] if character.guessed else []
    if character.drain_attribute is None and takes_drain(character):
        gaps.append(Gap("tradition"))
    for weapon in character.weapons:
        gaps += _weapon_gaps(character, weapon)
    for spell in character.spells:
        if spell.lacks_effect:
            gaps.append(Gap("effect", spell))
        if spell.lacks_drain:
            gaps.append(Gap("drain_code", spell))
    return gaps + modifier_gaps(character)


def modifier_gaps(character: Character, tag: str = UNSETTLED) -> list[Gap]:
    """Lists the modifiers whose rolls are not chosen yet.

    These hold up no roll, since nobody knows which roll they belong to. `tag` narrows them down.
    """
    unsettled = (each for each in character.modifiers if each.on and each.is_unsettled)
    return [Gap("meets", each) for each in unsettled if tag in each.meets]


def _weapon_gaps(character: Character, weapon: Weapon) -> Iterator[Gap]:
    if character.skill(weapon.skill) is None:
        yield Gap("skill", weapon)
    if weapon.loaded_damage(character.strength) is None:
        yield Gap("damage", weapon)
    if weapon.loaded_ap() is None:
        yield Gap("ap", weapon)
    if weapon.range_class is None:
        yield Gap("range_class", weapon)


def read_answer(gap: Gap, text: str) -> Any:
    """Turns what was typed into the value that fills the gap."""
    text = text.strip()
    if gap.field == "skill":
        return Range(1, 50).read(text, _("Rating"))
    value: object
    if gap.field == "ap":
        value, example = read_penetration(text) if text else None, "-1"
    elif gap.field == "damage":
        value, example = text if read_damage(text, 0) else None, "6P"
    else:
        value, example = None if read_drain(text) is None else text, "(F/2)+1"
    if value is None:
        raise InputError(
            _("{text} cannot be read. Write it like {example}.").format(text=quoted(text), example=example)
        )
    return value


def _settled(character: Character, modifier: Modifier, meets: tuple[str, ...]) -> Character:
    """Says which rolls a modifier meets. If those are a weapon's, it is a focus, and so magical."""
    modifiers = (replace(each, meets=meets) if each == modifier else each for each in character.modifiers)
    weapons = (
        replace(each, magical=True) if weapon_tag(each.id) in meets else each for each in character.weapons
    )
    return replace(character, modifiers=tuple(modifiers), weapons=tuple(weapons))


def filled(character: Character, gap: Gap, value: Any) -> Character:
    """Fills a gap.

    `value` is the drain attribute for a tradition, and (delivery, damage) for a spell's effect.
    """
    item = gap.item
    if gap.field == "skill":
        skill = new_skill(item.skill if isinstance(item, Weapon) else gap.name, value)
        if isinstance(item, Weapon):
            skill = replace(skill, attribute="agility")
        return replace(character, skills=(*character.skills, skill))
    if isinstance(item, Modifier):
        return _settled(character, item, value)
    if item is None:
        return replace(character, drain_attribute=value)
    change: dict[str, Any] = (
        {"delivery": value[0], "damage": value[1]} if gap.field == "effect" else {gap.field: value}
    )
    if isinstance(item, Weapon):
        weapons = (replace(each, **change) if each.id == item.id else each for each in character.weapons)
        return replace(character, weapons=tuple(weapons))
    spells = (replace(each, **change) if each.id == item.id else each for each in character.spells)
    return replace(character, spells=tuple(spells))
