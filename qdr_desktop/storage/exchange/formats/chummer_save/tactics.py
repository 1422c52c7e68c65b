"""What a save says about running, two guns, sustaining foci, drugs and grenades in stock."""

import re
from typing import Any
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from qdr_desktop.rules.sr4.characters.attributes import ATTRIBUTE_CODES, AttributeName
from qdr_desktop.rules.sr4.characters.character import MAX_LISTED, Character
from qdr_desktop.rules.sr4.characters.spells import SustainingFocus, category_in
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.storage.exchange.formats.chummer_save import possessions
from qdr_desktop.storage.exchange.formats.chummer_save.tree import items, key, number, text, within_limits

_SUSTAINING_FOCUS = "sustaining focus"
_HIGHEST_RATING = 50


def sustaining_focus(gear: Element) -> SustainingFocus | None:
    """Reads a sustaining focus; None for other gear, and for a focus that names no category."""
    category = category_in(f"{text(gear, 'name')} {text(gear, 'extra')}")
    if possessions.plain_name(gear) != _SUSTAINING_FOCUS or category is None:
        return None
    return SustainingFocus(category, **within_limits(SustainingFocus, force=number(gear, "rating")))


def _maxima(root: Element) -> tuple[tuple[AttributeName, int], ...]:
    by_code = {
        text(one, "name").upper(): number(one, "metatypeaugmax")
        for one in items(root, "attributes/attribute")
    }
    found = ((name, by_code.get(code, 0)) for name, code in ATTRIBUTE_CODES.items())
    return tuple((name, min(most, _HIGHEST_RATING)) for name, most in found if most > 0)


def _with_stock(weapon: Weapon, stock: dict[str, int]) -> Weapon:
    if not weapon.is_thrown or weapon.id not in stock:
        return weapon
    return replace(weapon, rounds=None, **within_limits(Weapon, capacity=stock[weapon.id]))


def with_tactics(root: Element, character: Character) -> Character:
    gear = list(possessions.gear_and_implants(root))
    stock = {key(each, "weaponguid"): number(each, "qty") for each in gear if key(each, "weaponguid")}
    foci = (focus for each in possessions.bonded_foci(root) if (focus := sustaining_focus(each)))
    drugs = sorted({text(each, "name") for each in gear if key(each, "category") == "drugs"})
    fields: dict[str, Any] = {}
    if rates := re.search(r"[0-9]{1,4}/([0-9]{1,4})", text(root, "movement")):
        fields = within_limits(Character, running_rate=int(rates[1]))
    return replace(
        character,
        weapons=tuple(_with_stock(weapon, stock) for weapon in character.weapons),
        ambidextrous=any(key(each, "name") == "ambidextrous" for each in items(root, "qualities/quality")),
        augmented_maxima=_maxima(root),
        sustaining_foci=tuple(foci)[:MAX_LISTED],
        drugs=tuple(drugs)[:MAX_LISTED],
        **fields,
    )
