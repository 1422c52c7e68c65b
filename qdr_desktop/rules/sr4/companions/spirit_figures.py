"""All that follows from a spirit's type and Force."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from qdr_desktop.i18n import _
from qdr_desktop.rules.book_names import name_key, translated_name
from qdr_desktop.rules.sr4.characters.attributes import ATTRIBUTE_CODES
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.skills import Skill, new_skill
from qdr_desktop.rules.sr4.characters.spirits import SPIRIT_TITLES, Spirit, SpiritType, type_gap
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.rules.sr4.fight.rulebook import Rulebook

ELEMENTAL_ATTACK, NATURAL_WEAPON = "Elemental Attack", "Natural Weapon"
_EXOTIC, _FLIGHT = "Exotic Ranged Weapon", "Flight"
_COMMON_SKILLS = ("Perception", "Assensing", "Astral Combat", "Dodge", "Unarmed Combat")
_COMMON_POWERS = ("Astral Form", "Materialization", "Sapience")
_PASSES = 2


class Nature(NamedTuple):
    """The figures of one type of spirit.

    The first five are added to the Force, and `initiative` to twice the Force.
    """

    body: int
    agility: int
    reaction: int
    strength: int
    initiative: int
    running_rate: int
    skills: tuple[str, ...]
    powers: tuple[str, ...]
    optional: tuple[str, ...]


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split(", "))


NATURES: dict[SpiritType, Nature] = {
    "air": Nature(
        *(-2, 3, 4, -3, 3),
        running_rate=75,
        skills=(_EXOTIC, _FLIGHT),
        powers=_names("Accident, Concealment, Confusion, Engulf, Movement, Search"),
        optional=_names("Elemental Attack, Energy Aura, Fear, Guard, Noxious Breath, Psychokinesis"),
    ),
    "beasts": Nature(
        *(2, 1, 2, 2, 2),
        running_rate=45,
        skills=(),
        powers=_names("Animal Control, Enhanced Senses, Fear, Movement"),
        optional=_names("Concealment, Confusion, Guard, Natural Weapon, Noxious Breath, Search, Venom"),
    ),
    "earth": Nature(
        *(4, -2, 2, 4, 2),
        running_rate=25,
        skills=(_EXOTIC,),
        powers=_names("Binding, Guard, Movement, Search"),
        optional=_names("Concealment, Confusion, Elemental Attack, Engulf, Fear"),
    ),
    "fire": Nature(
        *(1, 2, 3, -2, 3),
        running_rate=40,
        skills=(_EXOTIC, _FLIGHT),
        powers=_names("Accident, Confusion, Elemental Attack, Energy Aura, Engulf, Allergy to Water"),
        optional=_names("Fear, Guard, Noxious Breath, Search"),
    ),
    "man": Nature(
        *(1, 0, 2, -2, 2),
        running_rate=25,
        skills=("Spellcasting",),
        powers=_names("Accident, Concealment, Confusion, Enhanced Senses, Guard, Influence, Search"),
        optional=_names("Fear, Innate Spell, Movement, Psychokinesis"),
    ),
    "water": Nature(
        *(2, 0, 2, 0, 2),
        running_rate=25,
        skills=(_EXOTIC,),
        powers=_names("Concealment, Confusion, Engulf, Movement, Search, Allergy to Fire"),
        optional=_names("Accident, Binding, Elemental Attack, Energy Aura, Guard, Weather Control"),
    ),
}
_NOT_CALLED_BY: dict[str, SpiritType] = {"hermetic": "beasts", "shamanic": "fire"}


def book_names() -> Iterable[str]:
    """Returns the names of the powers and skills, for the catalogues."""
    yield from _COMMON_POWERS
    for nature in NATURES.values():
        yield from (*nature.skills, *nature.powers, *nature.optional)


def types_called_by(summoner: Character) -> list[SpiritType]:
    barred = _NOT_CALLED_BY.get(name_key(summoner.tradition))
    return [each for each in SPIRIT_TITLES if each != barred]


def optional_powers(spirit: Spirit) -> tuple[str, ...]:
    return NATURES[spirit.type].optional if spirit.type else ()


def chosen_powers(spirit: Spirit) -> list[str]:
    """Leaves out any that were chosen while it was of another type."""
    return [each for each in optional_powers(spirit) if each in spirit.powers]


def toggled(spirit: Spirit, power: str) -> tuple[str, ...]:
    """Returns its optional powers with that one, or without it if it had it."""
    return tuple(sorted({*chosen_powers(spirit)} ^ {power}))


def _most_powers(spirit: Spirit, rulebook: Rulebook) -> int:
    return spirit.force // rulebook.number("spirit/force_per_power")


def powers_to_choose(spirit: Spirit, rulebook: Rulebook) -> int:
    return max(0, _most_powers(spirit, rulebook) - len(chosen_powers(spirit)))


def _attacks(spirit: Spirit, nature: Nature, *, may_choose: bool) -> Iterable[Weapon]:
    """An optional attack is at hand for as long as it could still be chosen."""
    powers = (*nature.powers, *(nature.optional if may_choose else chosen_powers(spirit)))
    damage = f"{spirit.force}P"
    if ELEMENTAL_ATTACK in powers:
        yield Weapon(
            id="elemental",
            name=translated_name(ELEMENTAL_ATTACK),
            skill=_EXOTIC,
            damage=damage,
            ap="half",
            range_class="elemental",
            strength=spirit.force,  # its ranges are multiples of this
            magical=True,
            fire=spirit.type == "fire",
        )
    if NATURAL_WEAPON in powers:
        name = translated_name(NATURAL_WEAPON)
        yield Weapon(
            id="natural", name=name, skill="Unarmed Combat", damage=damage, range_class="melee", magical=True
        )


def _skill(name: str, force: int) -> Skill:
    return Skill(name, force, "strength") if name == _FLIGHT else new_skill(name, force)


@lru_cache(maxsize=64)
def _character(spirit: Spirit, nature: Nature, least: int, *, may_choose: bool) -> Character:
    force = spirit.force
    body, agility, reaction, strength = (max(least, force + more) for more in nature[:4])
    return Character(
        body=body,
        agility=agility,
        reaction=reaction,
        strength=strength,
        charisma=force,
        intuition=force,
        logic=force,
        willpower=force,
        edge=force,
        magic=force,
        skills=tuple(_skill(name, force) for name in (*_COMMON_SKILLS, *nature.skills)),
        initiative_bonus=force + nature.initiative - reaction,
        passes=_PASSES,
        running_rate=nature.running_rate,
        drain_attribute="charisma",
        weapons=tuple(_attacks(spirit, nature, may_choose=may_choose)),
    )


def character_of(spirit: Spirit, rulebook: Rulebook) -> Character:
    """Returns it as it is in a body. Its type must be known."""
    assert spirit.type
    least, may_choose = rulebook.number("spirit/least_attribute"), powers_to_choose(spirit, rulebook) > 0
    return _character(spirit, NATURES[spirit.type], least, may_choose=may_choose)


def description(spirit: Spirit, rulebook: Rulebook) -> list[str]:
    """Returns its figures and powers, in a few sentences."""
    if spirit.type is None:
        return [type_gap(spirit)]
    character = character_of(spirit, rulebook)
    attributes = ", ".join(
        f"{_(ATTRIBUTE_CODES[name])}\u00a0{character.attribute(name)}"
        for name in ("body", "agility", "reaction", "strength")
    )
    figures = _(
        "{attributes}; all else {force}. Initiative {initiative}, 2 passes. Immunity {armor}."
    ).format(
        attributes=attributes,
        force=spirit.force,
        initiative=character.initiative,
        armor=spirit.force * rulebook.number("spirit_armor"),
    )
    powers = (*NATURES[spirit.type].powers, *chosen_powers(spirit), *_COMMON_POWERS)
    lines = [figures, _("Powers: {names}.").format(names=", ".join(map(translated_name, powers)))]
    if len(chosen_powers(spirit)) > _most_powers(spirit, rulebook):
        lines.append(_("It has more optional powers than its Force allows."))
    return lines
