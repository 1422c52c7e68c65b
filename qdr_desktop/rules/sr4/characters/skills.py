"""A character's skills, and the book's active skills with their attributes."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from qdr_desktop.rules.book_names import name_key
from qdr_desktop.rules.sr4.characters.attributes import AttributeName

Name = Annotated[str, Meta(max_length=200)]


class Skill(Struct, frozen=True, forbid_unknown_fields=True):
    """One skill of a character.

    Rating 0 is untrained. `bonus` is all that gear, qualities and powers add to the pool.
    """

    known_by = ("name",)

    name: Name
    rating: Annotated[int, Meta(ge=0, le=100)] = 0
    attribute: AttributeName | None = None
    bonus: Annotated[int, Meta(ge=-300, le=10_100)] = 0
    specialisation: Name = ""

    @property
    def dice(self) -> int:
        """What it adds to its attribute."""
        return (self.rating or -1) + self.bonus


class KnownSkill(NamedTuple):
    name: str
    attribute: AttributeName
    allows_untrained: bool


# A star marks a skill that cannot be used untrained.
_BY_ATTRIBUTE: dict[AttributeName, str] = {
    "body": "Diving, Parachuting",
    "agility": "Archery, Automatics, Blades, Clubs, Escape Artist, Forgery, Gunnery, Gymnastics, "
    "Heavy Weapons, Infiltration, Locksmith, Longarms, Palming, Pistols, Throwing Weapons, Unarmed Combat",
    "reaction": "Dodge, Pilot Aerospace*, Pilot Aircraft*, Pilot Anthroform*, Pilot Ground Craft, "
    "Pilot Watercraft",
    "strength": "Climbing, Running, Swimming",
    "charisma": "Con, Etiquette, Instruction, Intimidation, Leadership, Negotiation",
    "intuition": "Artisan, Assensing*, Disguise, Navigation, Perception, Shadowing, Tracking",
    "logic": "Aeronautics Mechanic*, Arcana*, Armorer, Automotive Mechanic*, Chemistry*, Computer, "
    "Cybercombat, Cybertechnology*, Data Search, Demolitions, Electronic Warfare*, First Aid, Hacking, "
    "Hardware*, Industrial Mechanic*, Medicine*, Nautical Mechanic*, Software*",
    "willpower": "Astral Combat*, Survival",
    "magic": "Banishing*, Binding*, Counterspelling*, Enchanting*, Ritual Spellcasting*, "
    "Spellcasting*, Summoning*",
    "resonance": "Compiling*, Decompiling*, Registering*",
}


KNOWN_SKILLS = {
    name_key(name.rstrip("*")): KnownSkill(name.rstrip("*"), attribute, not name.endswith("*"))
    for attribute, names in _BY_ATTRIBUTE.items()
    for name in names.split(", ")
}


def new_skill(name: str, rating: int) -> Skill:
    """The book's skill of that name, an exotic weapon's, or else a knowledge skill."""
    known = KNOWN_SKILLS.get(name_key(name))
    if known:
        return Skill(known.name, rating, known.attribute)
    return Skill(name, rating, "agility" if name_key(name).startswith("exotic ") else "logic")
