"""A spirit in a body. Its type and its Force give all its figures."""

from typing import Any, Self

import msgspec
from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.limits import range_of
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.book_names import name_key, translated_name
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.fight.vitals import Track, physical_track, stun_track
from qdr_desktop.rules.sr4.characters.condition import Health
from qdr_desktop.rules.sr4.characters.spirits import SPIRIT_TITLES, Spirit, SpiritType, count_of_services
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.rules.sr4.companions import owned, spirit_figures
from qdr_desktop.rules.sr4.fight.combatants import companion
from qdr_desktop.rules.sr4.fight.combatants.companion import Companion, Library
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.records import Target
from qdr_desktop.rules.sr4.pools.terms import Pool

USUAL_FORCE = 4
_NOT_FOR_SPIRITS = ("grenade", "first_aid", "stabilise", "medicine", "drug", "matrix", "rest")
_FIGHTING_SKILLS = ("Dodge", "Unarmed Combat", "Exotic Ranged Weapon")


def free_spirit(spirit_type: SpiritType, force: int, services: int = 0) -> NewCombatant:
    """Returns one that belongs to no character of the library."""
    spirit = Spirit(spirit_type, spirit_type, force, services)
    return NewCombatant(spirit.title, companion.state_of(spirit), _("any Force"))


def is_free_spirit(newcomer: NewCombatant) -> bool:
    return bool(newcomer.source.kind == "spirit" and newcomer.source.group_id is None)


def at_force(newcomer: NewCombatant, force: int) -> NewCombatant:
    state = newcomer.source
    return newcomer._replace(source=replace(state, details={**state.details, "force": force}))


class SpiritCombatant(Companion, frozen=True):
    """`has_left` says that its summoner no longer has it."""

    spirit: Spirit = Spirit("none", None, 1)
    has_left: bool = False

    @classmethod
    def newcomers(cls, library: Library) -> list[NewCombatant]:
        free = [free_spirit(each, USUAL_FORCE) for each in SPIRIT_TITLES]
        return companion.owned_newcomers(library, "spirit") + free

    @classmethod
    def named(cls, text: str, library: Library) -> NewCombatant | None:
        first, *parts = (name_key(part) for part in text.split(":"))
        if first != "spirit" or not parts:
            return companion.named_companion(text, library, "spirit")
        spirit_type = next((each for each in SPIRIT_TITLES if each == parts[0]), None)
        if spirit_type is None or len(parts) != len(("type", "force")):
            message = _("{text} cannot be read. Write it like spirit:fire:5, with one of {types}.")
            raise InputError(message.format(text=quoted(text), types=", ".join(SPIRIT_TITLES)))
        return free_spirit(spirit_type, int(range_of(Spirit, "force").read(parts[1], _("Force"))))

    def completed(self) -> Self:
        stored = msgspec.convert(self.state.details, Spirit)
        spirits = self.owner.condition.spirits if self.owner else (stored,)
        found = next((each for each in spirits if each.id == stored.id and each.type), None)
        spirit = found or stored
        if spirit.type is None or (self.state.group_id is not None and not self.owner):
            return replace(self, missing=True)
        character = spirit_figures.character_of(spirit, self.rulebook)
        has_left = found is None or self.state.killed
        return replace(self, spirit=spirit, has_left=has_left, character=character, missing=False)

    def with_spirit(self, **fields: Any) -> Self:
        """Changes it where it is kept: with its summoner, or else in the fight."""
        spirit = replace(self.spirit, **fields)
        if self.has_left:
            return self
        if self.owner:
            return self.with_owners_condition(owned.with_spirit(self.owner.condition, spirit)).completed()
        return self.changed(details=companion.as_details(spirit)).completed()

    def sent_away(self) -> Self:
        if self.owner and self.is_kept_by_owner:
            return self.with_owners_condition(owned.without(self.owner.condition, self.spirit.id)).completed()
        return self.changed(killed=True).completed()

    @property
    def tracks(self) -> tuple[Track, ...]:
        character, condition = self.character, self.condition
        return (
            physical_track(condition.physical, character.physical_boxes),
            stun_track(condition.stun, character.stun_boxes),
        )

    @property
    def wound_modifier(self) -> int:
        return self.condition.wound_modifier(self.character)

    @property
    def health(self) -> Health:
        """A full track sends it home, so it never lies dying."""
        is_whole = self.condition.status(self.character) == "standing"
        return "standing" if is_whole and not self.has_left else "dead"

    def damaged(self, track: str, boxes: int) -> Self:
        return self.with_condition(self.condition.damaged(self.character, boxes, stun=track == "stun"))

    def healed(self) -> Self:
        return super().healed().completed()

    def allows(self, key: ActionKey) -> bool:
        return key[0] not in _NOT_FOR_SPIRITS

    def least_actions(self, weapon: Weapon) -> int:
        return self.rulebook.number("spirit/attack_actions")

    def as_target(self, pool: Pool | None, armor: int, *tags: str) -> Target:
        passes = "magical" in tags or ("fire" in tags and self.spirit.type == "water")
        immunity = 0 if passes else self.spirit.force * self.rulebook.number("spirit_armor")
        return replace(super().as_target(pool, armor, *tags), hardened=immunity)

    def tests(self) -> dict[str, str]:
        """The spirit's skills that are no attack. In a fight, they are listed under Skill test."""
        skills = (each.name for each in self.character.skills if each.name not in _FIGHTING_SKILLS)
        return {name: translated_name(name) for name in skills} if self.state.alone else {}

    def test_pool(self, name: str) -> Pool:
        return self.skill_pool(name)

    def description(self) -> list[str]:
        return spirit_figures.description(self.spirit, self.rulebook)

    def notes(self) -> tuple[str, ...]:
        if self.missing:
            return super().notes()
        if self.health != "standing":
            return (_("gone") if self.has_left else _("sent home"),)
        spirit = self.spirit
        services = [count_of_services(spirit.services)] if self.owner or spirit.services else []
        # Translators: F is the Force. It is short, so that the services fit the row too.
        force = _("F{force}").format(force=spirit.force)
        return (force, *services, *super().notes())


KIND = SpiritCombatant
