"""Spells, and the attribute with which each tradition resists drain."""

from typing import Literal

from msgspec import Struct

from qdr_desktop.i18n import N_
from qdr_desktop.rules.book_names import name_key
from qdr_desktop.rules.sr4.characters.attributes import AttributeName
from qdr_desktop.rules.sr4.characters.codes import Code, read_drain
from qdr_desktop.rules.sr4.characters.skills import Name
from qdr_desktop.rules.sr4.characters.weapons import Id

Category = Literal["combat", "detection", "health", "illusion", "manipulation", "other"]
SpellDamage = Literal["physical", "stun"]
Delivery = Literal["direct", "indirect"]
CATEGORY_TITLES: dict[Category, str] = {
    "combat": N_("Combat"),
    "detection": N_("Detection"),
    "health": N_("Health"),
    "illusion": N_("Illusion"),
    "manipulation": N_("Manipulation"),
    "other": N_("Other"),
}


class Spell(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True, omit_defaults=True):
    """Only a combat spell needs `damage` and `delivery`: there, None is a gap for the user to fill."""

    id: Id
    name: Name
    category: Category = "combat"
    mana: bool = True  # or else physical
    damage: SpellDamage | None = None
    delivery: Delivery | None = None
    area: bool = False
    sustained: bool = False
    drain_code: Code = "(F/2)"

    @property
    def drain(self) -> int | None:
        """The n of (F/2)+n. None while the code is of another form."""
        return read_drain(self.drain_code)


_BY_ATTRIBUTE: dict[AttributeName, str] = {
    "logic": "Hermetic, Chaos Magic, Gardnerian Wicca, Hindu, Islamic, Qabbalistic, Wuxing, Zoroastrian",
    "charisma": "Shamanic, Aboriginal, Aztec, Black Magic, Christian Theurgy, Norse, Path of the Wheel, "
    "Shinto, Voodoo",
    "intuition": "Buddhist, Druidic, Egyptian, Goddess Wicca, Insect, Poisoner, Psionic, Rastafarian, "
    "Witchcraft",
}
TRADITIONS: dict[str, AttributeName] = {
    name: attribute for attribute, names in _BY_ATTRIBUTE.items() for name in names.split(", ")
}


def drain_attribute_of(tradition: str) -> AttributeName | None:
    """What the tradition pairs with Willpower; None for one that the books do not have."""
    key = name_key(tradition)
    return next((attribute for name, attribute in TRADITIONS.items() if name_key(name) == key), None)
