"""What a weapon's category says of its skill and its range. All names here are in lower case."""

from qdr_desktop.rules.sr4.characters.weapons import RangeClass

_RANGES: dict[RangeClass, str] = {
    "taser": "tasers",
    "light_pistol": "holdouts, hold-outs, light pistols, machine pistols, pistol crossbows",
    "heavy_pistol": "heavy pistols",
    "smg": "submachine guns",
    "shotgun": "shotguns, shotguns (slug)",
    "shot": "flechette, shotguns (flechette)",
    "assault_rifle": "assault rifles",
    "sport_rifle": "sports rifles, sport rifles, sporting rifles, battle rifles",
    "sniper_rifle": "sniper rifles",
    "light_mg": "light machine guns",
    "heavy_mg": "medium machine guns, heavy machine guns, medium/heavy machinegun",
    "cannon": "assault cannons",
    "grenade_launcher": "grenade launchers",
    "missile": "missile launchers",
    "bow": "bows",
    "light_crossbow": "light crossbows",
    "medium_crossbow": "medium crossbows",
    "heavy_crossbow": "heavy crossbows",
    "knife": "thrown knife, throwing knife",
    "shuriken": "shuriken",
    "grenade": "grenades",
    "aerodynamic_grenade": "aerodynamic grenades",
}
_RANGE_BY_NAME = {name: range_class for range_class, names in _RANGES.items() for name in names.split(", ")}
_ROUNDS: dict[str, RangeClass] = {
    "minigrenade": "grenade_launcher",
    "rocket": "missile",
    "missile": "missile",
}
_CROSSBOWS: dict[str, RangeClass] = {
    "pistol": "light_pistol",
    "light": "light_crossbow",
    "medium": "medium_crossbow",
    "heavy": "heavy_crossbow",
}
# Their skill is Exotic Ranged Weapon, specialised in the whole category.
EXOTIC_CATEGORIES = ("flamethrowers", "laser weapons")
# The first whose endings fit is taken.
_SKILLS = {
    "Unarmed Combat": ("unarmed", "cyberware", "cyberware clubs"),
    "Blades": ("blades",),
    "Clubs": ("clubs",),
    "Automatics": ("machine pistols", "submachine guns", "assault rifles", "battle rifles"),
    "Longarms": ("shotguns", "rifles"),
    "Heavy Weapons": ("machine guns", "launchers", "cannons"),
    "Archery": ("bows",),
    "Throwing Weapons": ("throwing weapons",),
}


def range_class_of(range_name: str, weapon_name: str) -> RangeClass | None:
    """What has no range of its own is known by its name: "Rocket: Zapper", "Light Crossbow"."""
    if range_name == "gear":
        kind = weapon_name.partition(":")[0]
        if kind.startswith("grenade"):
            return "aerodynamic_grenade" if "aerodynamic" in weapon_name else "grenade"
        return _ROUNDS.get(kind)
    if range_name == "crossbows":
        return next((found for word, found in _CROSSBOWS.items() if word in weapon_name), None)
    return _RANGE_BY_NAME.get(range_name.removeprefix("cyberware "))


def is_exotic(category: str, *, melee: bool) -> bool:
    cybergun = category.startswith("cyberware") and not melee and not category.endswith("throwing weapons")
    return cybergun or "exotic" in category or category in EXOTIC_CATEGORIES


def skill_of(category: str, range_class: RangeClass | None) -> str:
    """Returns a weapon's skill. It is empty, which is a gap, for a melee weapon of no known category."""
    if category == "gear" and range_class != "melee":
        return "Heavy Weapons" if range_class in _ROUNDS.values() else "Throwing Weapons"
    for skill, endings in _SKILLS.items():
        if category.endswith(endings):
            return skill
    return "" if range_class == "melee" else "Pistols"
