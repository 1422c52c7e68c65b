"""The attributes, with their names and the codes that sheets print."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from qdr_desktop.i18n import N_

MAX_RATING = 50
Rating = Annotated[int, Meta(ge=0, le=MAX_RATING)]
AttributeName = Literal[
    "body",
    "agility",
    "reaction",
    "strength",
    "charisma",
    "intuition",
    "logic",
    "willpower",
    "edge",
    "magic",
    "resonance",
]
ATTRIBUTES: tuple[AttributeName, ...] = get_args(AttributeName)
ATTRIBUTE_TITLES: dict[AttributeName, str] = {
    "body": N_("Body"),
    "agility": N_("Agility"),
    "reaction": N_("Reaction"),
    "strength": N_("Strength"),
    "charisma": N_("Charisma"),
    "intuition": N_("Intuition"),
    "logic": N_("Logic"),
    "willpower": N_("Willpower"),
    "edge": N_("Edge"),
    "magic": N_("Magic"),
    "resonance": N_("Resonance"),
}
ATTRIBUTE_CODES: dict[AttributeName, str] = {
    "body": N_("BOD"),
    "agility": N_("AGI"),
    "reaction": N_("REA"),
    "strength": N_("STR"),
    "charisma": N_("CHA"),
    "intuition": N_("INT"),
    "logic": N_("LOG"),
    "willpower": N_("WIL"),
    "edge": N_("EDG"),
    "magic": N_("MAG"),
    "resonance": N_("RES"),
}


def monitor_boxes(rating: int) -> int:
    """Returns the boxes of a condition monitor: 8, and half of what it rests on, rounded up."""
    return 8 + (rating + 1) // 2
