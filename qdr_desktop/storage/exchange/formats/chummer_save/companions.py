"""A save's spirits, and its vehicles with their guns and autosofts."""

import re
from collections import Counter
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.sr4.characters.condition import CompanionCondition
from qdr_desktop.rules.sr4.characters.spirits import MAX_SPIRITS, SPIRIT_TITLES, Spirit, type_gap
from qdr_desktop.rules.sr4.characters.vehicles import (
    MAX_AUTOSOFTS,
    USUAL_RESPONSE,
    Autosoft,
    Vehicle,
    VehicleSkill,
)
from qdr_desktop.storage.exchange.formats.chummer_save.possessions import gear_and_implants, plain_name
from qdr_desktop.storage.exchange.formats.chummer_save.tree import (
    MAX_TEXT,
    is_on,
    is_set,
    item_id,
    items,
    key,
    number,
    text,
    within_limits,
)
from qdr_desktop.storage.exchange.formats.chummer_save.weapons import WeaponReader

# Looked for in the category, the name and the mods, since a drone's category gives only its size.
_SKILL_SIGNS: dict[VehicleSkill, str] = {
    "Pilot Aircraft": r"takeoff|aircraft|rotorcraft|vtol|glider|\blav\b|roto-drone|fly-spy",
    "Pilot Watercraft": r"boat|watercraft|submarine|\bships?\b",
    "Pilot Ground Craft": r"\b(bikes|cars?|trucks|hovercraft|doberman|steel lynx)\b",
    "Pilot Anthroform": r"walker mode",
}


def read_spirits(root: Element, notes: list[str]) -> tuple[Spirit, ...]:
    """A spirit has no guid, so its id is its name and its place among its namesakes."""
    elements = [each for each in items(root, "spirits/spirit") if key(each, "type") in ("", "spirit")]
    if len(elements) > MAX_SPIRITS:
        message = _("It passes the limit of {limit} <{tag}> elements.")
        raise InputError(message.format(limit=MAX_SPIRITS, tag="spirit"))
    seen, spirits = Counter[str](), []
    for element in elements:
        name = key(element, "name")
        seen[name[:60]] += 1
        spirit_type = next((each for each, title in SPIRIT_TITLES.items() if title.casefold() == name), None)
        spirits.append(
            Spirit(
                id=f"{name[:60]} {seen[name[:60]]}".replace("/", " "),
                type=spirit_type,
                bound=is_on(element, "bound"),
                name=text(element, "crittername") or ("" if spirit_type else text(element, "name")),
                **within_limits(Spirit, force=number(element, "force"), services=number(element, "services")),
            )
        )
    notes += [type_gap(each) for each in spirits if each.type is None]
    if len(elements) < len(root.findall("spirits/spirit")):
        notes.append(_("Its sprites are left out."))
    return tuple(spirits)


def has_control_rig(root: Element) -> bool:
    return any(plain_name(each) == "control rig" for each in gear_and_implants(root))


def _autosofts(gear: Iterable[Element]) -> list[Autosoft]:
    found = []
    for each in gear:
        if plain_name(each) == "autosoft":
            name = text(each, "extra")
        elif key(each, "category") == "autosofts":
            name = f"{text(each, 'name')} {text(each, 'extra')}".strip()[:MAX_TEXT]
        else:
            continue
        if name:
            found.append(Autosoft(name, **within_limits(Autosoft, rating=number(each, "rating"))))
    return found


def _bonus(mod: Element, figure: str) -> int | None:
    """Returns None if the mod has no such bonus, or one that is no plain number."""
    value = text(mod, f"bonus/{figure}").replace("Rating", str(number(mod, "rating")))
    return int(value) if re.fullmatch(r"[-+]?\d{1,4}", value) else None


def _vehicle(element: Element, vehicle_id: str, weapons: WeaponReader, shared: list[Autosoft]) -> Vehicle:
    mods = [mod for mod in items(element, "mods/mod") if is_on(mod, "installed")]
    figures = {name: number(element, name) for name in ("handling", "pilot", "body", "armor", "sensor")}
    for mod in mods:
        if not is_set(mod, "included"):
            armor = _bonus(mod, "armor")
            figures["armor"] = figures["armor"] if armor is None else armor
            figures["body"] += _bonus(mod, "body") or 0
    signs = " ".join([key(element, "category"), key(element, "name"), *(key(mod, "name") for mod in mods)])
    guns = [gun for holder in (element, *mods) for gun in items(holder, "weapons//weapon")]
    return Vehicle(
        id=vehicle_id,
        name=text(element, "name"),
        skill=next((skill for skill, sign in _SKILL_SIGNS.items() if re.search(sign, signs)), None),
        weapons=weapons.mounted(guns),
        autosofts=tuple(dict.fromkeys([*_autosofts(element.iter("gear")), *shared]))[:MAX_AUTOSOFTS],
        **within_limits(Vehicle, response=number(element, "devicerating") or USUAL_RESPONSE, **figures),
    )


def read_vehicles(
    root: Element, weapons: WeaponReader
) -> tuple[tuple[Vehicle, ...], tuple[CompanionCondition, ...]]:
    """Returns them, and the damage of those that have any. Each runs its owner's autosofts too."""
    elements = items(root, "vehicles/vehicle")
    for part in ("mod", "weapon", "accessory", "weaponmod"):
        items(root, f"vehicles//{part}")  # the limit holds for all vehicles together
    shared = _autosofts(gear_and_implants(root))[::-1][:MAX_AUTOSOFTS] if elements else []
    ids: set[str] = set()
    vehicles, damage = [], []
    for element in elements:
        vehicle = _vehicle(element, item_id(element, ids).replace("/", " "), weapons, shared)
        vehicles.append(vehicle)
        if (boxes := number(element, "physicalcmfilled")) > 0:
            damage.append(CompanionCondition(vehicle.id, min(vehicle.boxes, boxes)))
    return tuple(vehicles), tuple(damage)
