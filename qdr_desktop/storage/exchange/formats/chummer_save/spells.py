"""Spells."""

from collections import Counter
from xml.etree.ElementTree import Element

from qdr_desktop.rules.sr4.characters.codes import drain_code, read_drain
from qdr_desktop.rules.sr4.characters.spells import CATEGORY_TITLES, Delivery, Spell, SpellDamage, element_in
from qdr_desktop.storage.exchange.formats.chummer_save.tree import MAX_TEXT, is_set, item_id, items, key, text

_EXTENDED_DRAIN = 2
_DAMAGE: dict[str, SpellDamage] = {"p": "physical", "s": "stun"}
_DELIVERIES: tuple[Delivery, ...] = ("indirect", "direct")


def read_spells(root: Element) -> tuple[Spell, ...]:
    elements = items(root, "spells/spell")
    names = Counter(text(element, "name") for element in elements)
    ids: set[str] = set()
    spells = []
    for element in elements:
        name = text(element, "name")
        if (names[name] > 1 or "[" in name) and text(element, "extra"):  # as Increase [Attribute] has
            name = f"{name} ({text(element, 'extra')})"[:MAX_TEXT]
        spells.append(_spell(element, item_id(element, ids), name))
    return tuple(spells)


def _spell(element: Element, spell_id: str, name: str) -> Spell:
    descriptors = {word.strip() for word in key(element, "descriptors").split(",")}
    code = text(element, "dv")[:80]
    drain = read_drain(code)
    if drain is not None and is_set(element, "extended"):
        code = drain_code(drain + _EXTENDED_DRAIN)
    return Spell(
        id=spell_id,
        name=name,
        category=next((one for one in CATEGORY_TITLES if one == key(element, "category")), "other"),
        mana=key(element, "type") == "m",
        damage=_DAMAGE.get(key(element, "damage")),
        delivery=next((one for one in _DELIVERIES if one in descriptors), None),
        area=bool(descriptors & {"area", "extended area"}) or "(a)" in key(element, "range"),
        sustained=key(element, "duration") == "s",
        drain_code=code,
        element=element_in(text(element, "extra")) if "elemental" in descriptors else None,
    )
