"""Claws and teeth. Their figures are free text, such as "Bite: (STR/2+1)P, AP 0, -1 Reach"."""

import re
from xml.etree.ElementTree import Element

from qdr_desktop.rules.sr4.characters.codes import read_penetration
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.storage.exchange.formats.chummer_save.tree import text, within_limits

NATURAL_WEAPON = "natural weapon"
_DAMAGE = re.compile(r"(?:\(STR[^()]{0,12}\)(?: ?[+-] ?[0-9]{1,2})?|\b[0-9]{1,2}) ?[PS]\b(?:\([ef]\))?", re.I)
_AP = re.compile(r"\bAP:? ?(-?half|[+-]?[0-9]{1,2}|[-—])", re.I)
_REACH = re.compile(r"\bReach:? ?([+-]?[0-9])\b|(?:^|[,;] ?)([+-]?[0-9]) Reach", re.I)
_NAME = re.compile(r".*?(?=[:(,0-9]|\bDV\b|$)", re.I)


def natural_weapon(power: Element, weapon_id: str, extra_reach: int) -> Weapon:
    """A figure that the text lacks, or gives in two ways, is a gap."""
    figures = text(power, "extra").replace("−", "-").replace("–", "-")
    damages, aps = set(_DAMAGE.findall(figures)), set(_AP.findall(figures))
    name, reach = _NAME.match(figures), _REACH.search(figures)
    return Weapon(
        id=weapon_id,
        name=(name[0].strip() if name else "") or text(power, "name"),
        skill="Unarmed Combat",
        damage=damages.pop() if len(damages) == 1 else "",
        ap=read_penetration(aps.pop()) if len(aps) == 1 else None,
        range_class="melee",
        **within_limits(Weapon, reach=extra_reach + (int(reach[1] or reach[2]) if reach else 0)),
    )
