"""What a character takes into the Matrix: a commlink, and programs or complex forms."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from qdr_desktop.i18n import N_
from qdr_desktop.rules.book_names import name_key
from qdr_desktop.rules.sr4.characters.attributes import Rating
from qdr_desktop.rules.sr4.characters.skills import Name

MAX_PROGRAMS = 200
Sim = Literal["ar", "cold", "hot"]
SIM_TITLES: dict[Sim, str] = {"ar": N_("AR"), "cold": N_("Cold sim"), "hot": N_("Hot sim")}
DeviceFigure = Literal["response", "signal", "system", "firewall"]
DEVICE_TITLES: dict[DeviceFigure, str] = {
    "response": N_("Response"),
    "signal": N_("Signal"),
    "system": N_("System"),
    "firewall": N_("Firewall"),
}
PROGRAMS = (
    "Analyze",
    "Armor",
    "Attack",
    "Biofeedback Filter",
    "Black Hammer",
    "Blackout",
    "Browse",
    "Command",
    "Data Bomb",
    "Decrypt",
    "Defuse",
    "ECCM",
    "Edit",
    "Encrypt",
    "Exploit",
    "Medic",
    "Scan",
    "Sniffer",
    "Spoof",
    "Stealth",
    "Track",
)
# What each model of commlink, and each operating system, sets.
MODELS: dict[str, dict[DeviceFigure, int]] = {
    "Meta Link": {"response": 1, "signal": 2},
    "CMT Clip": {"response": 1, "signal": 3},
    "Sony Emperor": {"response": 2, "signal": 3},
    "Renraku Sensei": {"response": 2, "signal": 4},
    "Novatech Airware": {"response": 3, "signal": 3},
    "Erika Elite": {"response": 3, "signal": 4},
    "Hermes Ikon": {"response": 4, "signal": 3},
    "Transys Avalon": {"response": 4, "signal": 4},
    "Fairlight Caliban": {"response": 4, "signal": 5},
    "Vector Xim": {"firewall": 1, "system": 1},
    "Redcap Nix": {"firewall": 1, "system": 2},
    "Renraku Ichi": {"firewall": 2, "system": 2},
    "Mangadyne Deva": {"firewall": 2, "system": 3},
    "Iris Orb": {"firewall": 3, "system": 3},
    "Novatech Navi": {"firewall": 3, "system": 4},
}


class Program(Struct, frozen=True, forbid_unknown_fields=True):
    """A program, or a technomancer's complex form."""

    known_by = ("name",)

    name: Name
    rating: Rating = 1


class MatrixGear(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A character's commlink and programs.

    A figure of the commlink is 0 while nobody has given it. A technomancer needs none of the four.
    """

    response: Rating = 0
    signal: Rating = 0
    system: Rating = 0
    firewall: Rating = 0
    programs: Annotated[tuple[Program, ...], Meta(max_length=MAX_PROGRAMS)] = ()
    filter_bonus: Rating = 0  # on a technomancer's own Biofeedback Filter

    def rating(self, program: str) -> int:
        """Returns 0 for a program that is not there."""
        key = name_key(program)
        return next((each.rating for each in self.programs if name_key(each.name) == key), 0)
