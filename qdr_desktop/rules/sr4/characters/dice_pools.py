"""A character's pools with all their terms. Every tab takes its dice from here."""

from collections.abc import Sequence

from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.modifiers import (
    TEST,
    Modifier,
    modified,
    skill_tag,
    spell_tag,
    weapon_tag,
)
from qdr_desktop.rules.sr4.characters.skills import Skill
from qdr_desktop.rules.sr4.characters.specialisations import covers
from qdr_desktop.rules.sr4.characters.weapons import SIGHT_DICE, Weapon
from qdr_desktop.rules.sr4.matrix.persona import Persona
from qdr_desktop.rules.sr4.pools.terms import SPECIALISATION_DICE, Pool

SUSTAINING_DICE = -2


def modifiers_of(character: Character, condition: Condition, wounds: int | None = None) -> list[Modifier]:
    """All that now add to or take from the character's rolls. `wounds` replaces their wound modifier."""
    if wounds is None:
        wounds = condition.wound_modifier(character)
    found = list(character.lasting_modifiers)
    if wounds:
        found.append(Modifier("wounds", wounds))
    for status in condition.statuses:
        if status.sustained and not status.focus:
            eased = sum(each.boost.sustaining for each in condition.statuses if each.boost)
            found.append(Modifier("sustaining", min(0, SUSTAINING_DICE + eased)))
        found += status.modifiers
    return found if condition.sim == "ar" else Persona(character, condition).with_sim(found)


def skill_pool(character: Character, modifiers: Sequence[Modifier], name: str, *tags: str) -> Pool | None:
    """Returns a skill's pool with its terms; None if the character cannot use that skill."""
    skill = character.skill(name)
    return None if skill is None else pool_of_skill(character, modifiers, skill, *tags)


def pool_of_skill(character: Character, modifiers: Sequence[Modifier], skill: Skill, *tags: str) -> Pool:
    return modified(Pool(character.skill_pool(skill)), modifiers, TEST, skill_tag(skill.name), *tags)


def casting_roll(category: str = "") -> tuple[str, ...]:
    """Returns the skill and then the tags for `skill_pool`, to cast a spell of that category or any."""
    return ("Spellcasting", "casting", *([spell_tag(category)] if category else []))


def weapon_pool(character: Character, modifiers: Sequence[Modifier], weapon: Weapon) -> Pool | None:
    """The attack before the situation counts. None if the weapon's skill cannot be used."""
    skill = character.skill(weapon.skill)
    if skill is None:
        return None
    pool = Pool(character.skill_pool(skill)).plus(
        specialisation=SPECIALISATION_DICE if weapon.specialised or covers(skill, weapon) else 0,
        **{weapon.sight: SIGHT_DICE[weapon.sight]},
        gear=weapon.extra_dice + weapon.load().dice,
    )
    manner = "melee" if weapon.melee else "ranged"
    return modified(pool, modifiers, TEST, "attack", manner, skill_tag(weapon.skill), weapon_tag(weapon.id))
