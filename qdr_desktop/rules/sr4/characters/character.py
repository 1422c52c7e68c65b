"""Who rolls: all that stays the same from one fight to the next. Wounds are in `condition`."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from qdr_desktop.rules.book_names import name_key
from qdr_desktop.rules.sr4.characters.attributes import AttributeName, Rating, monitor_boxes
from qdr_desktop.rules.sr4.characters.matrix_gear import MatrixGear
from qdr_desktop.rules.sr4.characters.modifiers import Bonus, Modifier
from qdr_desktop.rules.sr4.characters.senses import Senses
from qdr_desktop.rules.sr4.characters.skills import KNOWN_SKILLS, Name, Skill
from qdr_desktop.rules.sr4.characters.specialisations import specialisation_modifiers
from qdr_desktop.rules.sr4.characters.spells import Spell, SustainingFocus
from qdr_desktop.rules.sr4.characters.vehicles import MAX_VEHICLES, Vehicle
from qdr_desktop.rules.sr4.characters.weapons import UNARMED, UNARMED_ID, Weapon

MAX_NOT_COUNTED = 1000
MAX_LISTED = 50
Armor = Annotated[int, Meta(ge=0, le=99)]
Figure = AttributeName | Literal["ballistic", "impact", "passes"]


class WoundRule(Struct, frozen=True, forbid_unknown_fields=True):
    """Wounds cost one die for every `step` boxes past the first `ignored`, on each track."""

    step: Annotated[int, Meta(ge=1, le=20)] = 3
    ignored: Annotated[int, Meta(ge=0, le=40)] = 0

    def modifier(self, boxes: int) -> int:
        return -(max(0, boxes - self.ignored) // self.step)


class Character(Struct, frozen=True, dict=True, cache_hash=True, forbid_unknown_fields=True, kw_only=True):
    """Attributes are totals, with implants. Magic and Resonance are 0 for those who lack them."""

    body: Rating = 3
    agility: Rating = 3
    reaction: Rating = 3
    strength: Rating = 3
    charisma: Rating = 3
    intuition: Rating = 3
    logic: Rating = 3
    willpower: Rating = 3
    edge: Rating = 3
    magic: Rating = 0
    resonance: Rating = 0
    skills: tuple[Skill, ...] = ()
    initiative_bonus: Bonus = 0
    passes: Annotated[int, Meta(ge=1, le=9)] = 1
    ballistic: Armor = 0
    impact: Armor = 0
    hardened_armor: Armor = 0
    extra_physical_boxes: Annotated[int, Meta(ge=-7, le=40)] = 0
    extra_stun_boxes: Annotated[int, Meta(ge=-7, le=40)] = 0
    extra_overflow: Annotated[int, Meta(ge=0, le=40)] = 0
    wound_rule: WoundRule = WoundRule()
    resist_bonus: Bonus = 0
    drain_bonus: Bonus = 0
    drain_attribute: AttributeName | None = None  # paired with Willpower; None while it is not known
    tradition: Name = ""
    weapons: tuple[Weapon, ...] = ()
    spells: tuple[Spell, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    senses: Senses = Senses()
    magician_magic: Rating | None = None  # the part of a mystic adept's Magic that casts; None is all of it
    throw_range_bonus: Bonus = 0  # to Strength, for the range of a throw
    medkit: Rating = 0
    essence_lost: Rating = 0  # in full points
    running_rate: Annotated[int, Meta(ge=0, le=9999)] = 25  # metres in a turn
    ambidextrous: bool = False
    augmented_maxima: tuple[tuple[AttributeName, Rating], ...] = ()
    sustaining_foci: Annotated[tuple[SustainingFocus, ...], Meta(max_length=MAX_LISTED)] = ()
    drugs: Annotated[tuple[Name, ...], Meta(max_length=MAX_LISTED)] = ()  # those that they own
    not_counted: Annotated[tuple[Name, ...], Meta(max_length=MAX_NOT_COUNTED)] = ()  # named as in its save
    matrix: MatrixGear = MatrixGear()
    vehicles: Annotated[tuple[Vehicle, ...], Meta(max_length=MAX_VEHICLES)] = ()
    control_rig: bool = False
    guessed: tuple[Figure, ...] = ()  # figures that nobody gave, which only stand in

    def knows(self, *figures: Figure | None) -> bool:
        return not any(figure in self.guessed for figure in figures)

    def attribute(self, name: AttributeName | None) -> int:
        return int(getattr(self, name)) if name else 0

    @cached_property
    def _skills_by_key(self) -> dict[str, Skill]:
        return {name_key(skill.name): skill for skill in reversed(self.skills)}  # the first of a name counts

    @cached_property
    def lasting_modifiers(self) -> tuple[Modifier, ...]:
        """Their own `modifiers`, and those that follow from their specialisations."""
        return (*specialisation_modifiers(self.skills), *self.modifiers)

    def skill(self, name: str) -> Skill | None:
        """The character's own, or else the book's skill of that name, untrained."""
        key = name_key(name)
        if own := self._skills_by_key.get(key):
            return own
        known = KNOWN_SKILLS.get(key)
        return Skill(known.name, 0, known.attribute) if known and known.allows_untrained else None

    def skill_pool(self, skill: Skill) -> int:
        """Unwounded, and without the specialisation."""
        attribute = self.magic_for_force if skill.attribute == "magic" else self.attribute(skill.attribute)
        return attribute + skill.dice

    @property
    def magic_for_force(self) -> int:
        """The Magic that casts and conjures. It limits the Force, and decides whether drain is Physical."""
        return self.magic if self.magician_magic is None else min(self.magic, self.magician_magic)

    @cached_property
    def attacks(self) -> tuple[Weapon, ...]:
        """The weapons, and always the unarmed attack."""
        if any(weapon.id == UNARMED_ID for weapon in self.weapons):
            return self.weapons
        return (*self.weapons, UNARMED)

    def weapon(self, weapon_id: str) -> Weapon | None:
        for weapon in self.attacks:
            if weapon.id == weapon_id:
                return weapon
        return None

    def spell(self, spell_id: str) -> Spell | None:
        return next((spell for spell in self.spells if spell.id == spell_id), None)

    @property
    def initiative(self) -> int:
        return self.reaction + self.intuition + self.initiative_bonus

    @property
    def resist_pool(self) -> int:
        """The dice to resist damage, before armor."""
        return self.body + self.resist_bonus

    @property
    def drain_pool(self) -> int | None:
        if self.drain_attribute is None:
            return None
        return self.willpower + self.attribute(self.drain_attribute) + self.drain_bonus

    @cached_property
    def physical_boxes(self) -> int:
        return monitor_boxes(self.body) + self.extra_physical_boxes

    @cached_property
    def stun_boxes(self) -> int:
        return monitor_boxes(self.willpower) + self.extra_stun_boxes

    @property
    def overflow_boxes(self) -> int:
        """The boxes of overflow that they can survive. One more is death."""
        return self.body + self.extra_overflow


# Who rolls where only Edge, Body and Willpower were ever asked for.
SKETCH = Character(
    guessed=(
        "agility",
        "reaction",
        "strength",
        "charisma",
        "intuition",
        "logic",
        "ballistic",
        "impact",
        "passes",
    )
)
