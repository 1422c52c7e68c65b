"""What all attacks with a weapon share: their entries in the list, their pools and their blows."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Self

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.sr4.characters.weapons import UNARMED_NAME, Weapon
from qdr_desktop.rules.sr4.fight.actions import arms, blasts
from qdr_desktop.rules.sr4.fight.actions.attack import Attack
from qdr_desktop.rules.sr4.fight.actions.options import Option
from qdr_desktop.rules.sr4.fight.combatants import defence
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.combatants.state import Stance
from qdr_desktop.rules.sr4.fight.plan import ActionKey, Plan
from qdr_desktop.rules.sr4.fight.rolls.records import Blow, Cost, Target
from qdr_desktop.rules.sr4.pools.terms import Pool

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

_SHOOTING: dict[Stance, int] = {"running": -2, "in_melee": -3, "in_vehicle": -3}
_OFF_HAND, _FURTHER_TARGET, _BLIND = -2, -2, -6


def most_aim(actor: Combatant, weapon: Weapon) -> int:
    return actor.rating(weapon.skill) // actor.rulebook.number("skill_per_aim")


def can_call_shot(actor: Combatant, weapon: Weapon) -> bool:
    return not weapon.scatter and arms.fire_of(actor, weapon) in ("single", "short")


def tactic_terms(plan: Plan, **dice: int) -> dict[str, int]:
    """Returns those of the given terms whose tactic is ticked."""
    return {tactic: count for tactic, count in dice.items() if tactic in plan.tactics} if plan.tactics else {}


def sight_dice(fight: Sr4Fight, actor: Combatant) -> int:
    """What light and smoke take from an attack by sight."""
    light = fight.own.light
    return defence.visibility(light, actor.state.vision, actor.character.senses) if light else 0


def shooting_terms(fight: Sr4Fight, actor: Combatant, target: Combatant | None) -> dict[str, int]:
    """What every ranged attack suffers, an indirect spell too."""
    state, old = actor.state, fight.rulebook.old
    earlier = [who for who in state.phase.targets if not target or who != target.id]
    terms: dict[str, int] = {stance: dice for stance, dice in _SHOOTING.items() if stance in state.stance}
    terms |= tactic_terms(state.plan, from_cover=-1 if old else -2, blind=_BLIND)
    if "blind" not in state.plan.tactics:  # blind fire stands in for it
        terms["visibility"] = sight_dice(fight, actor)
    if target and old:
        terms["cover"] = -defence.cover(target)
    terms["further_target"] = _FURTHER_TARGET * len(earlier)
    return terms


def distance_to_aim(fight: Sr4Fight, actor: Combatant, *, may_be_spot: bool = True) -> float:
    plan, target = actor.plan, fight.target_of(actor)
    if target and not (plan.at_spot and may_be_spot):
        return fight.distance(actor, target)
    here, spot = fight.ground.at(actor.id), blasts.aim_on_map(fight, actor, None)
    return round(math.dist(here, spot), 1) if here and spot else plan.distance


class Wielding:
    """A weapon in an actor's hands, as their plan has it. It works out the parts of the attack."""

    def __init__(self, fight: Sr4Fight, actor: Combatant, weapon: Weapon) -> None:
        self.fight, self.actor, self.weapon, self.plan = fight, actor, weapon, actor.plan
        self.strike = arms.strike_of(actor, weapon)
        calls = (self.plan.called_dv or "past_armor" in self.plan.tactics) and can_call_shot(actor, weapon)
        self._past_armor = calls and "past_armor" in self.plan.tactics
        self._called_dv = self.plan.called_dv if calls and not self._past_armor else 0

    def _armor(self, target: Combatant) -> int:
        return target.worn_armor(impact=self.strike.against_impact)

    def pool(self, target: Combatant | None, terms: Mapping[str, int]) -> Pool:
        called = self._armor(target) if target and self._past_armor else self._called_dv
        return self.actor.weapon_pool(self.weapon).plus(
            **terms,
            **tactic_terms(self.plan, off_hand=0 if self.actor.character.ambidextrous else _OFF_HAND),
            called_shot=-called,
            modifier=self.plan.modifier,
        )

    def shooting_pool(self, target: Combatant | None, distance: float, rounds: int) -> Pool:
        actor, plan, weapon, rulebook = self.actor, self.plan, self.weapon, self.fight.rulebook
        band = arms.range_band(actor, weapon, distance)
        terms = {
            "range": 0 if "magnification" in plan.tactics else rulebook.numbers("range_dice")[band],
            "recoil": -arms.recoil(actor, weapon, rounds) if weapon.modes else 0,
            "aim": plan.aim and min(plan.aim, most_aim(actor, weapon)),
            "point_blank": rulebook.number("point_blank") if "point_blank" in plan.tactics else 0,
        }
        return self.pool(target, terms | shooting_terms(self.fight, actor, target))

    def blow(self, choke: int = 0, burst: int = 0) -> Blow:
        strike = self.strike
        dv = max(0, strike.dv + self._called_dv + self.plan.extra_dv - 2 * choke)
        ap = (
            strike.ap
            if strike.ap == "half"
            else max(-99, min(99, strike.ap + self.plan.extra_ap + 2 * choke))
        )
        return Blow(dv, strike.stun, ap, burst, strike.electric)

    def target(self, combatant: Combatant, defence: Pool | None, **terms: int) -> Target:
        """Returns the combatant as this attack's target. `terms` are what it does to the defence."""
        tags = ["electricity"] if self.strike.electric else []
        if self.weapon.fire:
            tags.append("fire")
        if self.weapon.magical:
            tags.append("magical")
        if self.weapon.ammunition == "gel" and not self.weapon.own_ammunition:
            tags.append("gel")
        if self.actor.id in combatant.state.surprised_by:
            defence = None
        defence = defence and defence.plus(**terms, modifier=self.plan.defence_modifier)
        return combatant.as_target(defence, 0 if self._past_armor else self._armor(combatant), *tags)

    def cost(self) -> Cost:
        """What the shot or the throw uses up. A burst takes what rounds are left."""
        weapon, fire = self.weapon, arms.fire_of(self.actor, self.weapon)
        rounds = arms.FIRE[fire].rounds
        if weapon.capacity and not weapon.rounds_loaded:
            message = _("{weapon}: none is left.") if weapon.is_thrown else _("{weapon} is empty. Reload it.")
            raise InputError(message.format(weapon=weapon.title), "rounds")
        if weapon.capacity:
            rounds = min(rounds, weapon.rounds_loaded)
        return Cost(max(arms.FIRE[fire].actions, self.actor.least_actions(weapon)), weapon.id, rounds, fire)


class WeaponAttack(Attack, frozen=True, kw_only=True):
    """A subclass says which weapons it `uses`, and plans `with_weapon`."""

    @classmethod
    def uses(cls, weapon: Weapon) -> bool:
        raise NotImplementedError

    @classmethod
    def with_weapon(cls, fight: Sr4Fight, actor: Combatant, weapon: Weapon) -> Self:
        raise NotImplementedError

    @classmethod
    def weapon_options(cls, actor: Combatant, weapon: Weapon) -> list[Option]:
        return []

    @classmethod
    def _weapon(cls, actor: Combatant, key: ActionKey) -> Weapon:
        weapon = arms.weapon_for(actor, key)
        assert weapon
        return weapon

    @classmethod
    def keys(cls, actor: Combatant) -> list[ActionKey]:
        return [("weapon", weapon.id) for weapon in actor.character.attacks]

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        weapon = actor.character.weapon(key[1]) if key[0] == "weapon" else None
        return weapon is not None and cls.uses(weapon)

    @classmethod
    def title_of(cls, actor: Combatant, key: ActionKey) -> str:
        return cls._weapon(actor, key).title

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        weapon = cls._weapon(actor, key)
        options: list[Option] = [
            "modifier",
            "aimed",
            "dodged",
            "sight",
            "weapon",
            *cls.weapon_options(actor, weapon),
        ]
        return [*options, "called"] if can_call_shot(actor, weapon) else options

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        return cls.with_weapon(fight, actor, cls._weapon(actor, key))

    def cautions(self, fight: Sr4Fight, actor: Combatant) -> list[str]:
        lines, cost = super().cautions(fight, actor), self.cost
        weapon = arms.loaded_weapon(actor, cost.weapon)
        if weapon is None:
            return lines
        if actor.actions_left and arms.has_fired_its_share(actor, weapon, arms.fire_of(actor, weapon)):
            if cost.fire == "long":
                lines.append(_("Only one long burst can be fired in a pass."))
            else:
                lines.append(_("A single-shot weapon fires once in a pass."))
        if actor.plan.aim > (most := most_aim(actor, weapon)):
            lines.append(_("With this skill, aiming gives at most +{most}.").format(most=most))
        return lines

    def caption(self) -> str:
        ours = self.title in (UNARMED_NAME, *map(arms.grenade_title, arms.GRENADES))
        return _(self.title) if ours else self.title
