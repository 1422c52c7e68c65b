"""Characters to start from. Their figures are ours, and no book's."""

from collections.abc import Callable

from msgspec.structs import replace

from qdr_desktop.i18n import N_
from qdr_desktop.rules.sr4.characters.catalogue import new_spell, new_weapon
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.skills import Skill, new_skill
from qdr_desktop.rules.sr4.characters.weapons import Weapon


def _skills(ratings: dict[str, int]) -> tuple[Skill, ...]:
    return tuple(new_skill(name, rating) for name, rating in ratings.items())


def _smart(name: str) -> Weapon:
    return replace(new_weapon(name), sight="smartlink")


def ganger() -> Character:
    return Character(
        body=4,
        strength=4,
        charisma=2,
        logic=2,
        edge=1,
        ballistic=6,
        impact=4,
        skills=_skills({"Pistols": 2, "Blades": 2, "Unarmed Combat": 2, "Dodge": 1, "Intimidation": 2}),
        weapons=(new_weapon("Ares Predator IV"), new_weapon("Knife")),
    )


def guard() -> Character:
    return Character(
        reaction=4,
        edge=2,
        ballistic=8,
        impact=6,
        skills=_skills({"Automatics": 3, "Pistols": 3, "Clubs": 2, "Dodge": 2, "Perception": 3}),
        weapons=(new_weapon("HK-227X"), new_weapon("Fichetti Security 600"), new_weapon("Stun Baton")),
    )


def soldier() -> Character:
    return Character(
        body=5,
        agility=5,
        reaction=5,
        strength=4,
        intuition=4,
        willpower=4,
        passes=2,
        ballistic=10,
        impact=8,
        skills=_skills(
            {"Automatics": 5, "Throwing Weapons": 3, "Unarmed Combat": 4, "Dodge": 4, "Perception": 4}
        ),
        weapons=(_smart("Ares Alpha"), new_weapon("High Explosive Grenade")),
    )


def samurai() -> Character:
    return Character(
        body=5,
        agility=6,
        reaction=6,
        strength=5,
        charisma=2,
        intuition=4,
        logic=2,
        passes=3,
        ballistic=8,
        impact=6,
        skills=_skills(
            {"Automatics": 5, "Pistols": 4, "Blades": 4, "Dodge": 3, "Infiltration": 3, "Perception": 3}
        ),
        weapons=(_smart("Ingram Smartgun X"), _smart("Ares Predator IV"), new_weapon("Katana")),
    )


def magician() -> Character:
    return Character(
        strength=2,
        intuition=4,
        logic=5,
        willpower=5,
        magic=5,
        ballistic=6,
        impact=4,
        tradition="Hermetic",
        drain_attribute="logic",
        skills=_skills(
            {"Spellcasting": 5, "Counterspelling": 4, "Summoning": 3, "Binding": 2, "Dodge": 2, "Pistols": 1}
        ),
        weapons=(new_weapon("Colt America L36"),),
        spells=tuple(new_spell(name) for name in ("Manabolt", "Stunball", "Lightning Bolt", "Armor")),
    )


TEMPLATES: dict[str, Callable[[], Character]] = {
    N_("Ganger"): ganger,
    N_("Security guard"): guard,
    N_("Soldier"): soldier,
    N_("Street samurai"): samurai,
    N_("Magician"): magician,
    N_("Ordinary person"): Character,
}
