"""A drone or a vehicle, with its guns and the autosofts that its Pilot runs."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from qdr_desktop.i18n import N_
from qdr_desktop.rules.book_names import name_key
from qdr_desktop.rules.sr4.characters.attributes import Rating, monitor_boxes
from qdr_desktop.rules.sr4.characters.skills import Name
from qdr_desktop.rules.sr4.characters.weapons import Id, Weapon

MAX_VEHICLES, MAX_AUTOSOFTS = 1000, 100
USUAL_RESPONSE = 3
Control = Literal["pilot", "remote", "jumped"]
CONTROL_TITLES: dict[Control, str] = {
    "pilot": N_("On its own"),
    "remote": N_("Remote control"),
    "jumped": N_("Jumped in"),
}
VehicleSkill = Literal[
    "Pilot Ground Craft", "Pilot Aircraft", "Pilot Anthroform", "Pilot Watercraft", "Pilot Aerospace"
]


class Autosoft(Struct, frozen=True, forbid_unknown_fields=True):
    """A drone's program.

    Its `name` is its sort, and then what it is for, if anything: "Targeting Heavy Weapons".
    """

    known_by = ("name",)

    name: Name
    rating: Rating


class Vehicle(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True, omit_defaults=True):
    """A vehicle or a drone. A `skill` of None is a gap, which only a manoeuvre needs filled."""

    known_by = ("id",)

    id: Id
    name: Name
    handling: Annotated[int, Meta(ge=-20, le=20)] = 0
    pilot: Rating = 3
    body: Annotated[int, Meta(ge=0, le=99)] = 3
    armor: Annotated[int, Meta(ge=0, le=99)] = 0
    sensor: Rating = 1
    response: Rating = USUAL_RESPONSE
    skill: VehicleSkill | None = None
    weapons: tuple[Weapon, ...] = ()
    autosofts: Annotated[tuple[Autosoft, ...], Meta(max_length=MAX_AUTOSOFTS)] = ()

    @property
    def title(self) -> str:
        """The name without the size or the class that Chummer adds in brackets."""
        return self.name.partition(" (")[0]

    @property
    def boxes(self) -> int:
        return monitor_boxes(self.body)

    def autosoft(self, sort: str, *subjects: str) -> int:
        """Returns the best rating of that sort, among those that are for anything or for a subject."""
        best = 0
        for each in self.autosofts:
            first, _space, subject = name_key(each.name).partition(" ")
            subject = subject.strip("():, ")
            fits = not subjects or any(subject in name_key(wanted) for wanted in subjects)
            if first.rstrip(":,") == name_key(sort) and fits:
                best = max(best, each.rating)
        return best
