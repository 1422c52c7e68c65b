"""Which rolls a skill's specialisation covers. One that is not understood here is left to a tick."""

import re
from collections.abc import Iterable
from functools import lru_cache

from qdr_desktop.rules.book_names import name_key
from qdr_desktop.rules.sr4.characters.modifiers import Modifier, skill_tag, spell_tag, spirit_tag
from qdr_desktop.rules.sr4.characters.skills import Skill
from qdr_desktop.rules.sr4.characters.spells import category_in
from qdr_desktop.rules.sr4.characters.weapons import RangeClass, Weapon
from qdr_desktop.rules.sr4.pools.terms import SPECIALISATION_DICE

# Specialisations are stored as typed, so each pattern has the German and French words too.
_RANGES: dict[str, tuple[RangeClass, ...]] = {
    "tasers?": ("taser",),
    "heavy pistols?|schwere pistolen?|pistolets? lourds?": ("heavy_pistol",),
    "submachine guns?|smgs?|maschinenpistolen?|mitraillettes?": ("smg",),
    "assault rifles?|sturmgewehre?|fusils? d.assaut": ("assault_rifle",),
    "shotguns?|schrotflinten?": ("shotgun", "shot"),
    "sport(s|ing)? rifles?|sportgewehre?|fusils? de chasse": ("sport_rifle",),
    "sniper rifles?|scharfschützengewehre?|fusils? de précision": ("sniper_rifle",),
    "machine ?guns?|maschinengewehre?|mitrailleuses?": ("light_mg", "heavy_mg"),
    "assault cannons?|sturmkanonen?|canons? d.assaut": ("cannon",),
    "grenade launchers?|granatwerfer|lance-grenades?": ("grenade_launcher",),
    "(rocket|missile) launchers?|guided missiles?|raketenwerfer|lance-roquettes?": ("missile",),
    "bows?|bogen|bögen|arcs?": ("bow",),
    "crossbows?|armbrust|armbrüste|arbalètes?": ("light_crossbow", "medium_crossbow", "heavy_crossbow"),
    "lobbed|grenades?|granaten?": ("grenade", "aerodynamic_grenade"),
    "throwing kni(fe|ves)|wurfmesser|couteaux? de lancer": ("knife",),
    "shurikens?": ("shuriken",),
}
# The specialisation, and what is in the name of a weapon of that kind.
_KINDS = {
    "kni(fe|ves)|messer|couteaux?": "knife|dagger|messer|dolch|couteau",
    "swords?|schwert(er)?|épées?": "sword|katana|rapier|claymore|schwert|épée",
    "axes?|axt|äxte|haches?": r"axe?\b|tomahawk|axt|hache",
    "batons?|schlagstock|schlagstöcke|matraques?": "baton|schlagstock|matraque",
    "hammers?|hämmer|marteaux?": "hammer|marteau",
    "staff|staves|stab|stäbe|bâtons?": "staff|stab|bâton",
    "saps?": r"\bsap\b",
}
_SEMI_AUTOMATICS = "semi[- ]?automati(c|que)s?|halbautomatik(en)?"
_DEFENCES = {
    "ranged|fernkampf|distance": "ranged",
    "melee|close|nahkampf|mêlée|rapproché": "melee",
}
_PARRYING = r"(block(ing|en)?|parry(ing)?|parieren|parade|blocage)"
_SPIRITS = {
    "air|luft": "air",
    "beast|tier|bête": "beasts",
    "earth|erd|terre": "earth",
    "fire|feuer|feu": "fire",
    r"man\b|mensch|homme": "man",
    "water|wasser|eau": "water",
}


@lru_cache(maxsize=512)
def _covers(words: str, name: str, range_class: RangeClass | None, semi_automatic: bool) -> bool:
    if words == name:
        return True
    if re.fullmatch(_SEMI_AUTOMATICS, words):
        return semi_automatic and range_class in ("light_pistol", "heavy_pistol")
    if any(re.fullmatch(pattern, words) for pattern, ranges in _RANGES.items() if range_class in ranges):
        return True
    return any(re.fullmatch(kind, words) and re.search(names, name) for kind, names in _KINDS.items())


def covers(skill: Skill, weapon: Weapon) -> bool:
    """Whether the skill's specialisation names the weapon, its class or its kind."""
    if not skill.specialisation or not skill.rating:
        return False
    words, name = name_key(skill.specialisation), name_key(weapon.name)
    return _covers(words, name, weapon.range_class, "SA" in weapon.modes)


def _first_named(words: str, patterns: dict[str, str]) -> str | None:
    return next((found for pattern, found in patterns.items() if re.search(rf"\b({pattern})", words)), None)


@lru_cache(maxsize=512)
def _modifier(skill: str, specialisation: str) -> Modifier | None:
    key, words, tag = name_key(skill), name_key(specialisation), None
    if key in ("spellcasting", "counterspelling") and (category := category_in(words)):
        tag = spell_tag(category)
    elif key in ("summoning", "binding", "banishing") and (spirit := _first_named(words, _SPIRITS)):
        tag = spirit_tag(spirit)
    elif key == "dodge":
        tag = _first_named(words, _DEFENCES)
    elif re.fullmatch(_PARRYING, words):
        tag = "defence"
    return Modifier("specialisation", SPECIALISATION_DICE, (skill_tag(skill), tag)) if tag else None


def specialisation_modifiers(skills: Iterable[Skill]) -> list[Modifier]:
    """Returns the dice of the specialisations in a kind of spell, of spirit or of defence."""
    found = (
        _modifier(each.name, each.specialisation) for each in skills if each.specialisation and each.rating
    )
    return [modifier for modifier in found if modifier]
