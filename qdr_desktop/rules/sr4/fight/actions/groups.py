"""The groups that the list of actions is divided into."""

from typing import Literal

from qdr_desktop.i18n import N_

Group = Literal["weapons", "spells", "grenades", "tactics", "magic", "care", "drones", "matrix", "other"]

# In the order of the list.
GROUP_TITLES: dict[Group, str] = {
    "weapons": N_("Weapons"),
    "spells": N_("Spells"),
    "grenades": N_("Grenades"),
    "tactics": N_("Move and prepare"),
    "magic": N_("Spirits"),
    "care": N_("Care"),
    "drones": N_("Drones"),
    "matrix": N_("Matrix"),
    "other": N_("Other actions"),
}
# An entry of one of these sorts is in that sort's group, unless its action names another.
GROUP_OF_SORT: dict[str, Group] = {"weapon": "weapons", "spell": "spells", "grenade": "grenades"}
