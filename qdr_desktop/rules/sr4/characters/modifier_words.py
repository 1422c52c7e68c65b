"""The rolls that a modifier can be put on, in words; and a modifier as somebody types it."""

import os
import re

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _
from qdr_desktop.limits import range_of
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.book_names import in_shown_order, name_key, translated_name
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.modifiers import TEST, Modifier, skill_tag, spell_tag, weapon_tag
from qdr_desktop.rules.sr4.characters.skills import KNOWN_SKILLS
from qdr_desktop.rules.sr4.characters.spells import CATEGORY_TITLES

Tags = tuple[str, ...]
_TITLES: dict[Tags, str] = {
    ("defence",): N_("Defence"),
    ("defence", "ranged"): N_("Defence at range"),
    ("defence", "melee"): N_("Defence in melee"),
    ("attack",): N_("Attacks"),
    ("attack", "ranged"): N_("Ranged attacks"),
    ("attack", "melee"): N_("Melee attacks"),
    (TEST,): N_("All tests"),
    ("initiative",): N_("Initiative"),
    ("surprise",): N_("Surprise"),
    ("resist",): N_("Resist damage"),
    ("electricity",): N_("Resist electricity"),
    ("fire",): N_("Resist fire"),
    ("spell_resistance",): N_("Resist spells"),
    ("drain",): N_("Resist drain"),
    ("attribute:composure",): N_("Composure"),
    ("attribute:judge_intentions",): N_("Judge intentions"),
    ("attribute:lifting",): N_("Lift and carry"),
    ("attribute:memory",): N_("Memory"),
}
_SPELL_SKILLS = {"casting": "Spellcasting", "counterspelling": "Counterspelling"}
_TYPED = re.compile(
    r"(?:(?P<name>.*?)\s*:\s*(?=[-+−–\d]))?(?P<dice>[-+−–]?\s*\d+)\s*"
    r"(?:(?:dice|die|würfel|dés?)\s+)?(?:(?:on|to|for|auf|für|bei|en|sur|à)\s+)?(?P<roll>.*)",
    re.IGNORECASE,
)


def roll_titles(character: Character) -> dict[Tags, str]:
    """Returns every roll of this character that a modifier can meet, the most usual first."""
    titles = {tags: _(title) for tags, title in _TITLES.items()}
    for tag, skill in _SPELL_SKILLS.items():
        for category, title in CATEGORY_TITLES.items():
            if category != "other":
                titles[tag, spell_tag(category)] = f"{translated_name(skill)} ({_(title)})"
    titles |= {("attack", weapon_tag(weapon.id)): weapon.title for weapon in character.attacks}
    names = {known.name for known in KNOWN_SKILLS.values()} | {skill.name for skill in character.skills}
    return titles | {(skill_tag(name),): translated_name(name) for name in in_shown_order(names)}


def example() -> str:
    return f"+2 {_(_TITLES[('defence',)])}"


def rolls_for(character: Character, modifier: Modifier) -> dict[Tags, str]:
    """A focus whose save does not say what it is for is offered only the rolls that it can be for."""
    titles = roll_titles(character)
    if not modifier.is_unsettled:
        return titles
    kinds = {spell_tag(category) for category in CATEGORY_TITLES}
    kinds |= {weapon_tag(weapon.id) for weapon in character.attacks if weapon.melee}
    return {
        tags: title for tags, title in titles.items() if tags[0] == modifier.meets[0] and tags[-1] in kinds
    }


def typed_parts(typed: str) -> tuple[str, str, str]:
    """Splits "Drill: +2 on defence" into its name, its dice and its roll. Any of them may be empty."""
    found = _TYPED.fullmatch(typed.strip())
    if not found:
        return "", "", typed.strip()
    return found["name"] or "", "".join(found["dice"].split()), found["roll"]


def new_modifier(typed: str, character: Character) -> Modifier:
    name, dice, roll = typed_parts(typed)
    if not dice or not roll:
        raise InputError(_("Type the dice and the roll, such as {example}.").format(example=example()))
    meets = next(
        (tags for tags, title in roll_titles(character).items() if name_key(title) == name_key(roll)), None
    )
    if meets is None:
        raise InputError(_("There is no roll called {name}. Press ↓ for a list.").format(name=quoted(roll)))
    return Modifier(
        name, int(range_of(Modifier, "dice").read(dice, _("Dice"))), meets, id=os.urandom(6).hex()
    )
