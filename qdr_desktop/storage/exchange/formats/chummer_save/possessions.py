"""What a character has with them and in use: not what is stored, taken off, or in a vehicle."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from qdr_desktop.storage.exchange.formats.chummer_save.tree import is_on, is_set, items, key, limited

_CARRIED = ("gears", "armors", "cyberwares", "weapons")


def plain_name(item: Element) -> str:
    """Returns its name in lower case, without what follows in brackets."""
    return key(item, "name").partition("(")[0].strip()


def gear_and_implants(root: Element) -> Iterator[Element]:
    """What is inside something that is taken off is left out with it."""
    waiting = [section for tag in _CARRIED for section in root.findall(tag)]
    while waiting:
        element = waiting.pop()
        if element.tag in ("gear", "cyberware"):
            yield element
        waiting += [
            each for each in element if len(each) and is_on(each, "equipped") and is_on(each, "installed")
        ]


def worn_armor_mods(root: Element) -> list[Element]:
    worn = (piece for piece in items(root, "armors/armor") if is_on(piece, "equipped"))
    return [mod for piece in worn for mod in items(piece, "armormods/armormod") if is_on(mod, "equipped")]


def bonded_foci(root: Element) -> list[Element]:
    """Returns the gear of each bonded focus, with the parts of a stacked one."""
    listed = {key(focus, "gearid") for focus in items(root, "foci/focus")} - {""}
    foci = [
        gear
        for gear in gear_and_implants(root)
        if (is_set(gear, "bonded") or key(gear, "guid") in listed)
        and key(gear, "category") != "stacked focus"
    ]
    stacks = (stack for stack in items(root, "stackedfoci/stackedfocus") if is_set(stack, "bonded"))
    return limited([*reversed(foci), *(gear for stack in stacks for gear in items(stack, "gears/gear"))])
