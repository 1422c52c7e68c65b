"""Powers, qualities, armor mods and foci that add dice to some rolls, and that no total in a save holds."""

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from qdr_desktop.rules.book_names import name_key
from qdr_desktop.rules.sr4.characters.modifiers import UNSETTLED, Modifier, spell_tag, weapon_tag
from qdr_desktop.rules.sr4.characters.spells import category_in
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.storage.exchange.formats.chummer_save.improvements import Improvements
from qdr_desktop.storage.exchange.formats.chummer_save.possessions import (
    bonded_foci,
    plain_name,
    worn_armor_mods,
)
from qdr_desktop.storage.exchange.formats.chummer_save.tree import items, key, number, text, within_limits

# By an item's name: the tag of each roll that gets its rating.
RATED = {
    "combat sense": ("defence", "surprise"),
    "spell resistance": ("spell_resistance",),
    "magic resistance": ("spell_resistance",),
    "nonconductivity": ("electricity",),
    "fire resistance": ("fire",),
}
SPELL_FOCI = {"spellcasting focus": "casting", "counterspelling focus": "counterspelling"}
WEAPON_FOCUS = "weapon focus"
ATTRIBUTE_TESTS = {
    "Composure": "composure",
    "JudgeIntentions": "judge_intentions",
    "LiftAndCarry": "lifting",
    "Memory": "memory",
}


def _modifier(name: str, dice: int, *meets: str, source: str = "") -> Modifier:
    """Its id is the same in the next save, so that a modifier that was switched off stays off."""
    modifier_id = f"{source or name_key(name)[:80]}/{meets[0] if source else '/'.join(meets)}"
    return Modifier(name, meets=meets, id=modifier_id[:200], **within_limits(Modifier, dice=dice))


def _rating(item: Element) -> int:
    """Reads an item's rating. A quality has it in its name: "Magic Resistance (Rating 2)"."""
    named = re.search(r"\(rating ([0-9]{1,2})\)", key(item, "name"))
    return int(named[1]) if named else number(item, "rating") or 1


def _rated(root: Element) -> Iterator[Modifier]:
    for item in (*items(root, "powers/power"), *items(root, "qualities/quality"), *worn_armor_mods(root)):
        for tag in RATED.get(plain_name(item), ()):
            yield _modifier(text(item, "name").partition("(")[0].strip(), _rating(item), tag)


def focused_weapon(focus: Element, weapons: Sequence[Weapon]) -> Weapon | None:
    """Returns the melee weapon that a weapon focus names."""
    named = key(focus, "extra")
    return next((each for each in weapons if each.melee and named in (name_key(each.name), each.id)), None)


def _foci(root: Element, weapons: tuple[Weapon, ...], improvements: Improvements) -> Iterator[Modifier]:
    for focus in bonded_foci(root):
        kind, name, source = plain_name(focus), text(focus, "name"), key(focus, "guid")[:80]
        if kind in SPELL_FOCI and not improvements.has_effect(focus):
            category = category_in(f"{name} {text(focus, 'extra')}")
            tag = spell_tag(category) if category else UNSETTLED
            yield _modifier(name, _rating(focus), SPELL_FOCI[kind], tag, source=source)
        elif kind == WEAPON_FOCUS:
            weapon = focused_weapon(focus, weapons)
            tag = weapon_tag(weapon.id) if weapon else UNSETTLED
            yield _modifier(name, _rating(focus), "attack", tag, source=source)


def _improved(improvements: Improvements) -> Iterator[Modifier]:
    for kind, test in ATTRIBUTE_TESTS.items():
        for name, dice in improvements.by_giver(kind).items():
            yield _modifier(name, dice, f"attribute:{test}")
    for improved in dict.fromkeys(key(one, "improvedname") for one in improvements.of_type("SpellCategory")):
        category = category_in(improved)
        for name, dice in improvements.by_giver("SpellCategory", improved).items():
            yield _modifier(name, dice, "casting", spell_tag(category) if category else UNSETTLED)


def read_modifiers(
    root: Element, weapons: tuple[Weapon, ...], improvements: Improvements
) -> tuple[Modifier, ...]:
    """Of two that are alike, such as the same mod on two pieces of armor, the higher counts."""
    best: dict[object, Modifier] = {}
    for modifier in (*_rated(root), *_foci(root, weapons, improvements), *_improved(improvements)):
        alike = modifier.id if modifier.is_unsettled else (name_key(modifier.name), modifier.meets)
        if modifier.dice and (alike not in best or modifier.dice > best[alike].dice):
            best[alike] = modifier
    return tuple({modifier.id: modifier for modifier in best.values()}.values())
