"""Vision, which a save only tells by the names of qualities, powers, implants and gear."""

import re
from xml.etree.ElementTree import Element

from qdr_desktop.rules.sr4.characters.senses import Senses
from qdr_desktop.storage.exchange.formats.chummer_save.possessions import gear_and_implants, plain_name
from qdr_desktop.storage.exchange.formats.chummer_save.tree import items, key

_WORDS = {
    "low_light": "low[- ]?light",
    "thermographic": "thermographic",
    "ultrasound": "ultrasound",
    "flare_compensation": "flare comp",
}
_OF_METATYPE = {"elf": "low_light", "ork": "low_light", "dwarf": "thermographic", "troll": "thermographic"}
SENSE_POWERS = ("enhanced senses", "improved sense")


def senses_in(words: str) -> set[str]:
    return {sense for sense, pattern in _WORDS.items() if re.search(pattern, words)}


def read_senses(root: Element) -> Senses:
    qualities = items(root, "qualities/quality")
    powers = [*items(root, "powers/power"), *items(root, "critterpowers/critterpower")]
    names = [key(item, "name") for item in (*qualities, *powers, *gear_and_implants(root))]
    names += [key(power, "extra") for power in powers if plain_name(power) in SENSE_POWERS]
    found = senses_in("\n".join(name for name in names if "flashlight" not in name))
    # Old saves leave out the metatype's. A metavariant that lists its own qualities may have other eyes.
    lists_its_own = any(key(each, "qualitysource").startswith("metatype") for each in qualities)
    if key(root, "metatype") in _OF_METATYPE and not (key(root, "metavariant") and lists_its_own):
        found.add(_OF_METATYPE[key(root, "metatype")])
    return Senses(**dict.fromkeys(found, True))
