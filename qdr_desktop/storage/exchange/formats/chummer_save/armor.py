"""Worn and built-in armor."""

import re
from xml.etree.ElementTree import Element

from qdr_desktop.i18n import _
from qdr_desktop.phrases import quoted
from qdr_desktop.storage.exchange.formats.chummer_save.tree import is_on, items, key, number, text


def worn_armor(root: Element, tag: str) -> int:
    """Returns the armor that is worn. `tag` is "b" for Ballistic, or "i" for Impact."""
    items(root, "armors//armormod")  # the limit holds for all pieces together
    best = clothing = added = 0
    for piece in items(root, "armors/armor"):
        if not is_on(piece, "equipped"):
            continue
        mods = sum(number(mod, tag) for mod in items(piece, "armormods/armormod") if is_on(mod, "equipped"))
        worth = number(piece, tag) + mods - number(piece, tag + "damage")
        if not text(piece, tag).startswith("+"):
            best = max(best, worth)
        elif key(piece, "category") == "clothing":
            clothing += worth
        else:
            added += worth
    return max(best, clothing) + added


def hardened_armor(root: Element, notes: list[str]) -> int:
    best = 0
    for power in items(root, "critterpowers/critterpower"):
        if key(power, "name") != "hardened armor":
            continue
        rating = text(power, "extra")
        if re.fullmatch(r"[0-9]{1,2}", rating):
            best = max(best, int(rating))
        else:
            note = _(
                "Hardened Armor is rated {rating}, which is not one number. Type it on the character's page."
            )
            notes.append(note.format(rating=quoted(rating)))
    return best
