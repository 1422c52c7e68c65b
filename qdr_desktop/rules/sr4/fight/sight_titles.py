"""The names of the kinds of light and of vision."""

from qdr_desktop.i18n import N_
from qdr_desktop.rules.sr4.fight.combatants.state import Vision
from qdr_desktop.rules.sr4.fight.plan import Light

LIGHT_TITLES: dict[Light, str] = {
    "partial_light": N_("Partial light"),
    "dark": N_("Dark"),
    "glare": N_("Glare"),
    "light_smoke": N_("Light smoke"),
    "heavy_smoke": N_("Heavy smoke"),
    "thermal_smoke": N_("Thermal smoke"),
}
VISION_TITLES: dict[Vision, str] = {
    "normal": N_("Own vision"),
    "low_light": N_("Low-light vision"),
    "thermographic": N_("Thermographic"),
    "ultrasound": N_("Ultrasound"),
}
