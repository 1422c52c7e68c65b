"""What a character's figures leave open. A gap is gone as soon as its field is filled."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from qdr_desktop.i18n import N_, _
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.spells import Spell
from qdr_desktop.rules.sr4.characters.weapons import Weapon

GapField = Literal["guessed", "tradition", "damage", "ap", "range_class", "skill", "drain_code", "effect"]
_SENTENCES: dict[GapField, str] = {
    "guessed": N_("The marked figures were never given, and are only guesses."),
    "tradition": N_("Choose a tradition, or the attribute that resists drain."),
    "damage": N_("{name} needs a damage code, such as 5P or 10P (-2/m)."),
    "ap": N_("{name} needs its AP."),
    "range_class": N_("{name} needs its range."),
    "skill": N_("{name} needs a skill that this character can use."),
    "drain_code": N_("{name} needs a drain code, such as (F/2)+1."),
    "effect": N_("{name} needs to be direct or indirect, and Physical or Stun."),
}
_DRAINING_SKILLS = ("Spellcasting", "Ritual Spellcasting", "Summoning", "Binding", "Banishing")


class Gap(NamedTuple):
    """`item` is the weapon or the spell that has it, if one does."""

    field: GapField
    item: Weapon | Spell | None = None

    @property
    def sentence(self) -> str:
        return _(_SENTENCES[self.field]).format(name=quoted(self.item.name) if self.item else "")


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
        if spell.category == "combat" and (spell.delivery is None or spell.damage is None):
            gaps.append(Gap("effect", spell))
        if spell.drain is None:
            gaps.append(Gap("drain_code", spell))
    return gaps


def _weapon_gaps(character: Character, weapon: Weapon) -> Iterator[Gap]:
    if character.skill(weapon.skill) is None:
        yield Gap("skill", weapon)
    if weapon.loaded_damage(character.strength) is None:
        yield Gap("damage", weapon)
    if weapon.loaded_ap() is None:
        yield Gap("ap", weapon)
    if weapon.range_class is None:
        yield Gap("range_class", weapon)
