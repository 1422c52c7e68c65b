"""A drone or a vehicle: one track, hardened armor, and pools that follow who is in control."""

from collections.abc import Hashable
from functools import cached_property
from typing import Self

import msgspec
from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _, ngettext
from qdr_desktop.phrases import number, signed
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.fight.vitals import Track
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Health
from qdr_desktop.rules.sr4.characters.gaps import Gap
from qdr_desktop.rules.sr4.characters.modifiers import TEST, Modifier, modified, skill_tag
from qdr_desktop.rules.sr4.characters.spells import Spell
from qdr_desktop.rules.sr4.characters.vehicles import CONTROL_TITLES, Control, Vehicle
from qdr_desktop.rules.sr4.characters.weapons import SIGHT_DICE, UNARMED_ID, Weapon
from qdr_desktop.rules.sr4.companions.common_vehicles import VEHICLES
from qdr_desktop.rules.sr4.fight.combatants import companion, defence
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant, LibraryCharacter
from qdr_desktop.rules.sr4.fight.combatants.companion import Companion, Library
from qdr_desktop.rules.sr4.fight.combatants.kind_person import Person
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.feedback import DUMPSHOCK, FEEDBACK
from qdr_desktop.rules.sr4.fight.rolls.records import Rigger, Target
from qdr_desktop.rules.sr4.matrix.persona import DUMPSHOCKED, HELD_ID, MATRIX, Persona
from qdr_desktop.rules.sr4.pools.terms import Pool

COMMAND = "Command"
_PILOTS_PASSES, _CONTROL_RIG_DICE = 3, 2
_NEVER = 9999
_MELEE_SKILLS = ("Unarmed Combat", "Blades", "Clubs")
_FOR_VEHICLES = (
    "weapon",
    "suppress",
    "enter_zone",
    "reload",
    "aim",
    "take_cover",
    "delay",
    "full_defence",
    "surprise",
    "run",
    "own_test",
    "own_initiative",
)


def _character_of(vehicle: Vehicle) -> Character:
    """Gives the rules that ask for attributes the vehicle's nearest figures."""
    return Character(
        body=vehicle.body,
        strength=vehicle.body,
        reaction=vehicle.response,
        intuition=vehicle.pilot,
        edge=0,
        passes=_PILOTS_PASSES,
        ballistic=vehicle.armor,
        impact=vehicle.armor,
        weapons=vehicle.weapons,
    )


class VehicleCombatant(Companion, frozen=True):
    vehicle: Vehicle = Vehicle(id="none", name="")

    @classmethod
    def newcomers(cls, library: Library) -> list[NewCombatant]:
        common = [
            NewCombatant(each.name, companion.state_of(each), _("drone or vehicle")) for each in VEHICLES
        ]
        return companion.owned_newcomers(library, "vehicle") + common

    @classmethod
    def named(cls, text: str, library: Library) -> NewCombatant | None:
        return companion.named_companion(text, library, "vehicle")

    def completed(self) -> Self:
        if self.state.group_id is None:
            vehicles: tuple[Vehicle, ...] = (msgspec.convert(self.state.details, Vehicle),)
        else:
            vehicles = self.owner.character.vehicles if self.owner else ()
        vehicle = next((each for each in vehicles if each.id == self.companion_id), None)
        if vehicle is None:
            return replace(self, missing=True, owner=None, character=_character_of(self.vehicle))
        return replace(self, vehicle=vehicle, character=_character_of(vehicle), missing=False)

    def kept_in(self, lent: LibraryCharacter, before: Combatant) -> LibraryCharacter:
        """A gap that was filled in one of its guns is mended on the owner's page."""
        lent = super().kept_in(lent, before)
        if self.character.weapons == before.character.weapons:
            return lent
        mended = replace(self.vehicle, weapons=self.character.weapons)
        vehicles = tuple(mended if each.id == mended.id else each for each in lent.character.vehicles)
        return lent._replace(character=replace(lent.character, vehicles=vehicles))

    # Who is in control.

    @cached_property
    def _owner_in_person(self) -> Person | None:
        if not self.owner or not self.is_kept_by_owner:
            return None
        return Person(self.entry, CombatantState(), *self.owner, None, self.rulebook).boosted()

    @property
    def _persona(self) -> Persona:
        assert self.owner
        return Persona(self.owner.condition.boosted(self.owner.character), self.owner.condition)

    @cached_property
    def control(self) -> Control:
        """Who controls it now.

        The Pilot takes over from a rigger who is down, or who has left VR while jumped in.
        """
        owner = self._owner_in_person
        if owner is None or not owner.can_act:
            return "pilot"
        chosen = owner.condition.companion(self.companion_id).control
        return "pilot" if chosen == "jumped" and not self._persona.in_vr else chosen

    @property
    def rigger(self) -> Person | None:
        """Returns its owner while they are in control."""
        return None if self.control == "pilot" else self._owner_in_person

    def controlled(self, control: Control) -> Self:
        """Returns it under that control.

        A rigger is in control of one at a time. Jumping in from AR goes to hot sim.
        """
        owner = self._owner_in_person
        if control == self.control and owner is None:
            return self
        if owner is None:
            message = _(
                "{name} has no rigger. Give it to a character, under Spirits and drones on their page."
            )
            raise InputError(message.format(name=self.name))
        if control != "pilot" and not owner.can_act:
            raise InputError(_("The rigger is out of the fight."))
        if control != "pilot" and self.health != "standing":
            raise InputError(_("{name} is out of the fight.").format(name=self.name))
        if control == "remote":
            self._check_command()
        persona, condition = self._persona, owner.condition
        if control == "jumped" and not persona.in_vr:
            condition = persona.in_sim("hot")
        if control != "pilot":
            for other in condition.companions:
                condition = condition.with_companion(replace(other, control="pilot"))
        kept = replace(condition.companion(self.companion_id), control=control)
        return self.with_owners_condition(condition.with_companion(kept))

    def _check_command(self) -> None:
        if not self._persona.program(COMMAND):
            raise InputError(_("Remote control needs the Command program. Type it on the character's page."))

    # Wounds.

    @property
    def tracks(self) -> tuple[Track, ...]:
        return (Track("boxes", self.condition.physical, self.vehicle.boxes),)

    @property
    def wound_modifier(self) -> int:
        return -(
            min(self.condition.physical, self.vehicle.boxes) // self.rulebook.number("vehicle/wound_step")
        )

    @property
    def health(self) -> Health:
        return "standing" if self.condition.physical < self.vehicle.boxes else "dead"

    def damaged(self, track: str, boxes: int) -> Self:
        if track in (FEEDBACK, DUMPSHOCK):
            return self._rigger_hurt(boxes, is_dumped=track == DUMPSHOCK)
        if track == "stun":
            return self
        filled = min(self.vehicle.boxes, max(0, self.condition.physical + boxes))
        return self.with_condition(replace(self.condition, physical=filled))

    def _rigger_hurt(self, boxes: int, *, is_dumped: bool) -> Self:
        if not (owner := self._owner_in_person):
            return self
        shock = self._persona.dumpshock() if is_dumped else None
        owner = owner.damaged("physical" if shock and not shock.stun else "stun", boxes)
        if not shock:
            return self.with_owners_condition(owner.condition)
        condition = replace(owner.without_status(HELD_ID).with_status(DUMPSHOCKED).condition, sim="ar")
        left = replace(condition.companion(self.companion_id), control="pilot")
        return self.with_owners_condition(condition.with_companion(left))

    # Edge and the order.

    @property
    def edge(self) -> int:
        return self.rigger.edge if self.rigger else 0

    @property
    def edge_left(self) -> int:
        return self.rigger.edge_left if self.rigger else 0

    @property
    def edge_account(self) -> Hashable:
        return self.stands_in_for or self.id

    def spending_edge(self, points: int = 1) -> Self:
        rigger = self.rigger
        return self.with_owners_condition(rigger.spending_edge(points).condition) if rigger else self

    @property
    def stands_in_for(self) -> int | None:
        return self.owner_id if self.rigger and self.can_act else None

    @property
    def initiative(self) -> int:
        return self.rigger.initiative if self.rigger else self.vehicle.pilot + self.vehicle.response

    @property
    def score(self) -> int | None:
        """A rolled score keeps its hits and follows whoever is in control, however that came about."""
        rolled = self.state.initiative
        if rolled and rolled.roll:
            return self.initiative + rolled.roll.hits + self.initiative_wounds
        return super().score

    @property
    def initiative_dice(self) -> int:
        return self.rigger.initiative_dice if self.rigger else super().initiative_dice

    @property
    def initiative_group(self) -> Hashable:
        return self.stands_in_for or self.id

    @property
    def passes(self) -> int:
        return self.rigger.passes if self.rigger else _PILOTS_PASSES

    @property
    def initiative_wounds(self) -> int:
        return (self.rigger or self).wound_modifier

    # Pools.

    def allows(self, key: ActionKey) -> bool:
        return key[0] in _FOR_VEHICLES and key != ("weapon", UNARMED_ID)

    def least_actions(self, weapon: Weapon) -> int:
        return self.rulebook.number("vehicle/attack_actions")

    @property
    def feels_recoil(self) -> bool:
        return self.rulebook.holds("vehicle/recoil")

    @property
    def modifiers(self) -> list[Modifier]:
        own = [Modifier("damage", self.wound_modifier)] if self.wound_modifier else []
        return own + [modifier for status in self.statuses for modifier in status.modifiers]

    def _pool(self, alone: int, jumped: int, autosoft: int, skill: str | None) -> Pool:
        """Returns a pool. Its base is `alone` for the Pilot, `jumped` if jumped in, and else Command."""
        rigger = self.rigger
        if rigger is None:
            return self.modified(Pool.of(alone, autosoft=autosoft), TEST)
        base = jumped if self.control == "jumped" else self._persona.program(COMMAND)
        return self._riggers(rigger, base, skill)

    def _riggers(self, rigger: Person, base: int, skill: str | None) -> Pool:
        pool, tags = Pool(base), [TEST, MATRIX]
        if skill:
            pool, tags = pool.plus(skill=rigger.skill_dice(skill)), [*tags, skill_tag(skill)]
        has_rig = self.control == "jumped" and rigger.character.control_rig
        pool = modified(pool, [*rigger.modifiers, *self.modifiers], *tags)
        return pool.plus(control_rig=_CONTROL_RIG_DICE if has_rig else 0)

    def rating(self, skill: str) -> int:
        """Returns the rating with a mounted weapon's skill, which only limits aiming."""
        if skill not in (weapon.skill for weapon in self.vehicle.weapons):
            return 0
        return self.rigger.rating("Gunnery") if self.rigger else self.vehicle.autosoft("Targeting", skill)

    def weapon_pool(self, weapon: Weapon) -> Pool:
        if self.control == "remote":
            self._check_command()
        vehicle = self.vehicle
        targeting = vehicle.autosoft("Targeting", weapon.skill, weapon.name)
        return self._pool(vehicle.pilot, vehicle.sensor, targeting, "Gunnery").plus(
            **{weapon.sight: SIGHT_DICE[weapon.sight]}, gear=weapon.extra_dice + weapon.load().dice
        )

    def _with_full_defence(self, pool: Pool) -> Pool:
        if not self.state.full_defence:
            return pool
        rigger = self.rigger
        return pool.plus(full_defence=max(0, rigger.skill_dice("Dodge")) if rigger else self._defense)

    @property
    def _defense(self) -> int:
        return self.vehicle.autosoft("Defense") or self.vehicle.autosoft("Defence")

    def ranged_defence(self) -> Pool | None:
        response = self.vehicle.response
        return defence.at_range(self, self._with_full_defence(self._pool(response, response, 0, None)))

    def melee_defence(self, reach: int) -> tuple[Pool | None, int]:
        skill = max(_MELEE_SKILLS, key=self.rigger.skill_dice) if self.rigger else None
        pool = self._pool(self.vehicle.pilot, self.vehicle.response, self._defense, skill)
        return defence.in_melee(self, self._with_full_defence(pool), 0, reach)

    def _feeling_rigger(self) -> Rigger | None:
        shock = self._persona.dumpshock() if self.control == "jumped" else None
        if shock is None:
            return None
        feels = self._persona.is_hot or self.rulebook.holds("vehicle/cold_feedback")
        divisor = self.rulebook.number("vehicle/feedback_share") if feels else 0
        shock_dv = shock.dv if self.rulebook.holds("vehicle/dumpshock") else 0
        return Rigger(shock.dice, divisor, shock_dv, shock.stun)

    def as_target(self, pool: Pool | None, armor: int, *tags: str) -> Target:
        vehicle, left = self.vehicle, self.boxes_to_drop("boxes")
        return Target(
            who=self.present().ref,
            defence=pool,
            body=vehicle.body,
            hardened=armor,
            shock_pool=vehicle.body + vehicle.armor,
            knocked_down_by=_NEVER,
            dropped_by_physical=left,
            is_machine=True,
            rigger=self._feeling_rigger(),
        )

    def against_direct_spell(self, target: Target, spell: Spell) -> Target:
        hits = self.rulebook.number("vehicle/spell_hits")
        return replace(target, defence=None, given_hits=0 if spell.mana else hits, is_immune=spell.mana)

    def tests(self) -> dict[str, str]:
        return {"notice": _("Sensors"), "manoeuvre": _("Manoeuvre")}

    def test_pool(self, name: str) -> Pool:
        vehicle, rigger = self.vehicle, self.rigger
        if name == "notice":
            if rigger:
                return self._riggers(rigger, vehicle.sensor, "Perception")
            return self._pool(vehicle.sensor, 0, vehicle.autosoft("Clearsight"), None)
        if vehicle.skill is None:
            message = _("{name} needs a skill. Choose it on the character's page, under Spirits and drones.")
            raise InputError(message.format(name=self.name))
        if rigger and rigger.character.skill(vehicle.skill) is None:
            raise InputError(Gap("skill", name=vehicle.skill).sentence)
        pool = self._pool(
            vehicle.pilot, vehicle.response, vehicle.autosoft("Maneuver", vehicle.skill), vehicle.skill
        )
        return pool.plus(handling=vehicle.handling if self.rulebook.holds("vehicle/handling") else 0)

    def test_threshold(self, name: str, threshold: int) -> int:
        """VR makes driving easier, but a test still needs a hit."""
        is_eased = name == "manoeuvre" and self.rigger is not None and self._persona.in_vr
        return threshold - 1 if is_eased and threshold > 1 else threshold

    # Words.

    def description(self) -> list[str]:
        vehicle = self.vehicle
        figures = _(
            "Pilot {pilot}, Body {body}, Armor {armor}, Sensor {sensor}, "
            "Response {response}, Handling {handling}."
        ).format(
            pilot=vehicle.pilot,
            body=vehicle.body,
            armor=vehicle.armor,
            sensor=vehicle.sensor,
            response=vehicle.response,
            handling=signed(vehicle.handling) if vehicle.handling else number(0),
        )
        order = ngettext(
            "Initiative {initiative}, {n} pass.", "Initiative {initiative}, {n} passes.", self.passes
        )
        return [figures, order.format(initiative=self.initiative, n=self.passes)]

    def notes(self) -> tuple[str, ...]:
        if self.missing:
            return super().notes()
        if self.health != "standing":
            return (_("wrecked"),)
        return (*([_(CONTROL_TITLES[self.control])] if self.rigger else []), *super().notes())


KIND = VehicleCombatant
