"""What a character can see with, beside plain sight."""

from msgspec import Struct

from qdr_desktop.i18n import N_


class Senses(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The kinds of vision that someone has. The best for the light counts."""

    low_light: bool = False
    thermographic: bool = False
    ultrasound: bool = False
    flare_compensation: bool = False


SENSE_TITLES = {
    "low_light": N_("Low-light"),
    "thermographic": N_("Thermographic"),
    "ultrasound": N_("Ultrasound"),
    "flare_compensation": N_("Flare compensation"),
}
