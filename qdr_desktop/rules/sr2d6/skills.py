"""SR3's skills and the attributes that they are linked to."""

from typing import Literal, get_args

from qdr_desktop.rules.book_names import name_key

AttributeName = Literal["body", "quickness", "strength", "charisma", "intelligence", "willpower", "reaction"]
ATTRIBUTES: tuple[AttributeName, ...] = get_args(AttributeName)

_BY_ATTRIBUTE: dict[AttributeName, str] = {
    "body": "Athletics, Diving",
    "quickness": "Assault Rifles, Laser Weapons, Pistols, Rifles, Shotguns, Stealth, Submachine Guns, Whips",
    "strength": "Clubs, Cyber-Implant Combat, Edged Weapons, Heavy Weapons, Pole Arms, Projectile Weapons, "
    "Throwing Weapons, Unarmed Combat, Underwater Combat",
    "intelligence": "Aura Reading, Biotech, Build/Repair, Computer, Demolitions, Electronics, Gunnery, "
    "Knowledge, Language, Launch Weapons",
    "charisma": "Etiquette, Instruction, Interrogation, Intimidation, Leadership, Negotiation",
    "willpower": "Conjuring, Sorcery, Spellcasting",
    "reaction": "Bike, Car, Hovercraft, LTA Aircraft, Motorboat, Rotor Aircraft, Sailboat, Ship, Submarine, "
    "Vector Thrust Aircraft, Winged Aircraft",
}
SKILLS = {name: attribute for attribute, names in _BY_ATTRIBUTE.items() for name in names.split(", ")}


def known_skill(name: str) -> str | None:
    return next((known for known in SKILLS if name_key(known) == name_key(name)), None)
