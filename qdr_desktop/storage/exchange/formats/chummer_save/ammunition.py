"""What a weapon holds, and what it is loaded with."""

import re
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from qdr_desktop.i18n import _
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.sr4.characters.ammunition import AMMUNITION, Ammunition, AmmunitionKind
from qdr_desktop.rules.sr4.characters.codes import Penetration, read_penetration
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.storage.exchange.formats.chummer_save.tree import NO_GUID, key, number, text, within_limits

# The first that the gear's name holds is taken.
_KINDS: dict[str, AmmunitionKind] = {
    "regular": "regular",
    "apds": "apds",
    "ex-explosive": "ex_explosive",
    "explosive": "explosive",
    "gel": "gel",
    "flechette": "flechette",
    "stick-n-shock": "stick_n_shock",
}
_CAPACITY = re.compile(r"(?:([0-9]{1,2})x)?([0-9]{1,4})(?:\([a-z ]*\))?(?:x([0-9]{1,2}))?")


def capacity_of(code: str) -> int:
    """Returns the rounds that a gun holds: 50 for "50(c) or 100(belt)", and 40 for "10(ml)x4"."""
    found = _CAPACITY.match(code)
    return int(found[1] or 1) * int(found[2]) * int(found[3] or 1) if found else 0


class Loader:
    def __init__(self, root: Element, weapons: list[Element], notes: list[str]) -> None:
        self._gear = {key(gear, "guid"): gear for gear in root.iter("gear")}
        self._weapons = {key(weapon, "guid"): weapon for weapon in weapons}
        self._notes = notes

    def loaded(self, weapon: Weapon, element: Element) -> Weapon:
        """Returns the weapon as loaded in Chummer. One that was never loaded is full of regular ammo."""
        guid = key(element, "ammoloaded")
        if guid in ("", NO_GUID):
            return weapon
        rounds = number(element, "ammoremaining")
        weapon = replace(
            weapon, **within_limits(Weapon, rounds=rounds, capacity=max(rounds, weapon.capacity))
        )
        gear = self._gear.get(guid)
        if gear is None:
            note = _("The save no longer has the ammunition in {weapon}. It counts as regular ammo.")
            self._notes.append(note.format(weapon=quoted(weapon.name)))
            return weapon
        own = self._figures(gear)
        kind = _kind_of(gear)
        if own is None and kind is None:
            note = _("The save gives no figures for {ammunition} in {weapon}. It counts as regular ammo.")
            self._notes.append(note.format(ammunition=quoted(text(gear, "name")), weapon=quoted(weapon.name)))
        listed = weapon.loaded_with(kind or "regular")
        if own is None:
            return listed
        special = replace(weapon, own_ammunition=own, own_ammunition_name=text(gear, "name"))
        alike = special.strike(0) == listed.strike(0) and not own.dice and not own.recoil_compensation
        return listed if kind and alike else special

    def _figures(self, gear: Element) -> Ammunition | None:
        guid = key(gear, "weaponguid")
        grenade = self._weapons.get(guid) if guid else None
        if grenade is not None:
            return Ammunition(
                damage=text(grenade, "damage")[:80], fixed_ap=read_penetration(text(grenade, "ap"))
            )
        bonus = gear.find("weaponbonus")
        if bonus is None or not len(bonus):
            return None
        usual = AMMUNITION[_kind_of(gear) or "regular"]
        damage_type = key(bonus, "damagetype")
        return Ammunition(
            stun=damage_type.startswith("s") if damage_type.startswith(("p", "s")) else None,
            against_impact=usual.against_impact,
            flechette=usual.flechette or "(f)" in damage_type,
            electric="(e)" in damage_type,
            damage=text(bonus, "damagereplace")[:80],
            fixed_ap=_fixed_ap(bonus),
            **within_limits(
                Ammunition,
                dv=number(bonus, "damage"),
                ap=_added_ap(bonus),
                dice=number(bonus, "pool"),
                recoil_compensation=number(bonus, "rc"),
            ),
        )


def _kind_of(gear: Element) -> AmmunitionKind | None:
    name = key(gear, "name")
    if name.startswith(("minigrenade", "grenade", "rocket", "missile")):  # "High Explosive" is no bullet
        return None
    return next((kind for word, kind in _KINDS.items() if re.search(rf"\b{word}\b", name)), None)


def _fixed_ap(bonus: Element) -> Penetration | None:
    if text(bonus, "apreplace"):
        return read_penetration(text(bonus, "apreplace"))
    return "half" if read_penetration(text(bonus, "ap")) == "half" else None


def _added_ap(bonus: Element) -> int:
    ap = read_penetration(text(bonus, "ap"))
    return ap if isinstance(ap, int) else 0
