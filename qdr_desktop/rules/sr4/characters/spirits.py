"""A spirit as its summoner keeps it: its type, its Force and the services that it owes."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.rules.sr4.characters.skills import Name
from qdr_desktop.rules.sr4.characters.weapons import Id

MAX_FORCE, MAX_SERVICES, MAX_SPIRITS = 50, 99, 100
SpiritType = Literal["air", "beasts", "earth", "fire", "man", "water"]
SPIRIT_TITLES: dict[SpiritType, str] = {
    "air": N_("Spirit of Air"),
    "beasts": N_("Spirit of Beasts"),
    "earth": N_("Spirit of Earth"),
    "fire": N_("Spirit of Fire"),
    "man": N_("Spirit of Man"),
    "water": N_("Spirit of Water"),
}


class Spirit(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A spirit that a character has summoned.

    A `type` of None is a gap. `powers` are the optional ones that were chosen.
    """

    known_by = ("id",)

    id: Id
    type: SpiritType | None
    force: Annotated[int, Meta(ge=1, le=MAX_FORCE)]
    services: Annotated[int, Meta(ge=0, le=MAX_SERVICES)] = 0
    bound: bool = False
    name: Name = ""
    powers: Annotated[tuple[Name, ...], Meta(max_length=20)] = ()

    @property
    def title(self) -> str:
        return self.name or (_(SPIRIT_TITLES[self.type]) if self.type else _("Spirit"))


def count_of_services(n: int) -> str:
    return ngettext("{n} service", "{n} services", n).format(n=n)


def type_gap(spirit: Spirit) -> str:
    text = _("{name} needs a type. Choose it on the character's page, under Spirits and drones.")
    return text.format(name=spirit.title)
