"""A short list of common drones and vehicles, and autosofts as they are typed."""

import re

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.limits import max_length_of, range_of
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.book_names import name_and_rating, name_key
from qdr_desktop.rules.sr4.characters.catalogue import WEAPONS
from qdr_desktop.rules.sr4.characters.vehicles import MAX_AUTOSOFTS, Autosoft, Vehicle, VehicleSkill
from qdr_desktop.rules.sr4.companions.owned import new_id

_GROUND: VehicleSkill = "Pilot Ground Craft"
_AIR: VehicleSkill = "Pilot Aircraft"
_TARGETING = 3


def _common(name: str, skill: VehicleSkill, figures: tuple[int, int, int, int], gun: str = "") -> Vehicle:
    """The gun, and the Targeting autosoft that comes with it, are our choice."""
    pilot, body, armor, sensor = figures
    return Vehicle(
        id=name,
        name=name,
        pilot=pilot,
        body=body,
        armor=armor,
        sensor=sensor,
        skill=skill,
        weapons=tuple(each for each in WEAPONS if each.name == gun),
        autosofts=(Autosoft("Targeting", _TARGETING),) if gun else (),
    )


VEHICLES = (
    _common("Doberman", _GROUND, (3, 3, 6, 3), "Ingram White Knight"),
    _common("Steel Lynx", _GROUND, (3, 4, 9, 3), "Ingram White Knight"),
    _common("Roto-drone", _AIR, (3, 3, 2, 3), "AK-97"),
    _common("Fly-Spy", _AIR, (3, 1, 0, 2)),
    _common("Bulldog", _GROUND, (2, 16, 8, 1)),
)


def new_vehicle(name: str) -> Vehicle:
    """Has the figures of the common one of that name, and otherwise some to type over."""
    known = next((each for each in VEHICLES if name_key(each.name) == name_key(name)), None)
    return replace(known, id=new_id()) if known else Vehicle(id=new_id(), name=name)


def read_autosofts(text: str) -> tuple[Autosoft, ...]:
    """Reads a list such as "Targeting 3, Clearsight 4"."""
    found = []
    for part in filter(str.strip, re.split("[,;]", text)):
        name, rating = name_and_rating(part)
        if not rating or len(name) > max_length_of(Autosoft, "name"):
            message = _("{text} cannot be read. Write it like {example}.")
            raise InputError(message.format(text=quoted(part.strip()), example="Targeting 3"))
        found.append(Autosoft(name, int(range_of(Autosoft, "rating").read(rating, name))))
    if len(found) > MAX_AUTOSOFTS:
        raise InputError(_("A vehicle has at most {most} autosofts.").format(most=MAX_AUTOSOFTS))
    return tuple(found)


def autosoft_words(autosofts: tuple[Autosoft, ...]) -> str:
    return ", ".join(f"{each.name} {each.rating}" for each in autosofts)
