"""What a weapon's name says about its skill, and what its skill says about the armor that resists it."""

import re

from qdr_desktop.rules.book_names import name_key
from qdr_desktop.rules.sr2d6.sheet import Armor, Sheet
from qdr_desktop.rules.sr2d6.skills import known_skill

_FIRES_BULLETS = {
    "Assault Rifles",
    "Gunnery",
    "Heavy Weapons",
    "Pistols",
    "Rifles",
    "Shotguns",
    "Submachine Guns",
}
# Everyday words, in the window's three languages.
_WORDS_BY_SKILL = {
    "Edged Weapons": "katana sword knife dagger machete schwert messer dolch épée sabre couteau dague",
    "Clubs": "club baton keule knüppel schlagstock matraque massue",
    "Pole Arms": "staff spear speer kampfstab lance",
    "Unarmed Combat": "fist fists punch unarmed faust poing poings",
    "Projectile Weapons": "bow crossbow bogen armbrust arc arbalète",
    "Throwing Weapons": "shuriken throwing wurfmesser wurfstern",
    "Whips": "whip peitsche fouet",
    "Pistols": "pistol revolver pistole pistolet",
    "Shotguns": "shotgun schrotflinte",
}
_SKILL_BY_WORD = {word: skill for skill, words in _WORDS_BY_SKILL.items() for word in words.split()}


def skill_implied_by(weapon_name: str) -> str | None:
    """The first word that names a weapon decides, so a throwing knife is thrown."""
    words = re.findall(r"\w+", name_key(weapon_name))
    return next((_SKILL_BY_WORD[word] for word in words if word in _SKILL_BY_WORD), None)


def armor_implied_by(skill_name: str, sheet: Sheet) -> Armor | None:
    """Ballistic meets bullets, and Impact all else. A user's own skill tells only if it uses Strength."""
    if known := known_skill(skill_name):
        return "ballistic" if known in _FIRES_BULLETS else "impact"
    skill = sheet.find_skill(skill_name)
    return "impact" if skill and skill.attribute == "strength" else None
