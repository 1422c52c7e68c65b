"""Spells, and the attribute with which each tradition resists drain."""

import re
from typing import Literal, NamedTuple

from msgspec import Struct

from qdr_desktop.i18n import N_
from qdr_desktop.rules.book_names import name_key
from qdr_desktop.rules.sr4.characters.attributes import AttributeName, Rating
from qdr_desktop.rules.sr4.characters.codes import Code, read_drain
from qdr_desktop.rules.sr4.characters.skills import Name
from qdr_desktop.rules.sr4.characters.weapons import Element, Id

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

DrainBasis = Literal["damage", "overflow", "toxin", "disease"]
_DRAIN_BASES: dict[str, DrainBasis] = {
    "damagevalue": "damage",
    "overflowdamage": "overflow",
    "toxindv": "toxin",
    "diseasedv": "disease",
}
# What players type is kept as typed, so these have the German and French words too.
_CATEGORY_WORDS: dict[Category, str] = {
    "combat": "combat|kampf",
    "detection": "d[eé]tection|wahrnehmung",
    "health": "health|heil|santé",
    "illusion": "illusion",
    "manipulation": "manipulation",
}
_ELEMENT_WORDS: dict[Element, str] = {
    "fire": r"fire|flam|napalm|feuer|\bfeu\b",
    "electricity": "lightning|[eé]le[ck]tri|blitz|foudre|éclair",
}


def category_in(words: str) -> Category | None:
    """Returns the category that a text names, such as "Combat Spells"."""
    key = name_key(words)
    return next((category for category, word in _CATEGORY_WORDS.items() if re.search(word, key)), None)


def element_in(words: str) -> Element | None:
    key = name_key(words)
    return next((element for element, word in _ELEMENT_WORDS.items() if re.search(word, key)), None)


class OtherDrain(NamedTuple):
    """A drain that rests on another number than the Force, such as the boxes that are healed."""

    basis: DrainBasis
    modifier: int


class Spell(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True, omit_defaults=True):
    """One spell of a character.

    Only a combat spell needs `damage` and `delivery`: there, None is a gap for the user to fill.
    """

    known_by = ("id",)

    id: Id
    name: Name
    category: Category = "combat"
    mana: bool = True  # or else physical
    damage: SpellDamage | None = None
    delivery: Delivery | None = None
    area: bool = False
    sustained: bool = False
    drain_code: Code = "(F/2)"
    element: Element | None = None  # None goes by its name

    @property
    def damage_element(self) -> Element | None:
        """What an indirect spell hurts with, where armor can be made against it."""
        return self.element or element_in(self.name)

    @property
    def drain_on(self) -> OtherDrain | None:
        """What the drain rests on, for a code such as "(Damage Value)-2". It is None for any other."""
        code = "".join(self.drain_code.casefold().replace("−", "-").split())
        found = re.fullmatch(r"\(?([a-z]+)\)?([+-][0-9]{1,2})?", code)
        if not found or found[1] not in _DRAIN_BASES:
            return None
        return OtherDrain(_DRAIN_BASES[found[1]], int(found[2] or 0))

    @property
    def drain(self) -> int | None:
        """The n of (F/2)+n. None while the code is of another form."""
        return read_drain(self.drain_code)

    @property
    def lacks_effect(self) -> bool:
        return self.category == "combat" and (self.delivery is None or self.damage is None)

    @property
    def lacks_drain(self) -> bool:
        return self.drain is None and self.drain_on is None


class SustainingFocus(Struct, frozen=True, forbid_unknown_fields=True):
    category: Category
    force: Rating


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
