"""From a combatant's plan with a weapon to an `Action`: shots, blows and grenades."""

import math

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.book_names import translated_name
from qdr_desktop.rules.sr4.characters.character import SPECIALISATION_DICE
from qdr_desktop.rules.sr4.characters.weapons import SIGHT_DICE, Strike, Weapon
from qdr_desktop.rules.sr4.fight import arms, blasts, defence
from qdr_desktop.rules.sr4.fight.action import Action, Blow, Cost, Pool, Scatter, Target
from qdr_desktop.rules.sr4.fight.battle import Battle
from qdr_desktop.rules.sr4.fight.gaps import GapError
from qdr_desktop.rules.sr4.fight.person import Person
from qdr_desktop.rules.sr4.fight.state import Plan, Spread, Stance

MELEE_METRES = 5  # ours: on a map, a blow from farther off gets a warning
_SHOOTING: dict[Stance, int] = {"running": -2, "in_melee": -3, "in_vehicle": -3}
_OFF_HAND, _FURTHER_TARGET, _BLIND = -2, -2, -6
# Each step of a shotgun's choke takes 2 off the DV and the defence, adds 2 to AP, and catches one more.
CHOKE_STEPS: dict[Spread, int] = {"narrow": 0, "medium": 1, "wide": 2}


def skill_pool(person: Person, name: str) -> Pool:
    skill = person.character.skill(name)
    if skill is None:
        message = _("{name} has no {skill}, which cannot be used untrained. Type its rating.")
        raise GapError(
            message.format(name=person.name, skill=translated_name(name)), "skill", person.id, name
        )
    return Pool(person.character.skill_pool(skill))


def most_aim(person: Person, weapon: Weapon) -> int:
    return person.rating(weapon.skill) // person.rulebook.number("skill_per_aim")


def can_call_shot(person: Person, weapon: Weapon) -> bool:
    return not weapon.scatter and arms.fire_of(person, weapon) in ("single", "short")


def choke(person: Person, weapon: Weapon) -> int:
    return CHOKE_STEPS[person.fighter.plan.spread] if arms.fires_shot(weapon) else 0


def needed_target(battle: Battle, person: Person) -> Person:
    if target := battle.target_of(person):
        return defence.present(target)
    raise InputError(_("There is nobody to attack. Add another combatant."), "target")


def with_others(battle: Battle, person: Person, target: Person) -> list[Person]:
    """The target, and those who are ticked as caught too."""
    others = (battle.get(who) for who in person.fighter.plan.others if who != target.id)
    return [target, *(defence.present(other) for other in others if other)]


def _tactics(plan: Plan, **dice: int) -> dict[str, int]:
    return {tactic: count for tactic, count in dice.items() if tactic in plan.tactics}


def shooting_terms(battle: Battle, person: Person, target: Person | None) -> dict[str, int]:
    """What every ranged attack suffers, an indirect spell too."""
    fighter = person.fighter
    earlier = [who for who in fighter.phase.targets if not target or who != target.id]
    sight = defence.visibility(battle.state.light, fighter.vision)
    return {
        **{stance: dice for stance, dice in _SHOOTING.items() if stance in fighter.stance},
        **_tactics(fighter.plan, from_cover=-1 if battle.rulebook.old else -2, blind=_BLIND),
        "visibility": 0 if "blind" in fighter.plan.tactics else sight,  # blind fire stands in for it
        "cover": -defence.cover(target) if target and battle.rulebook.old else 0,
        "further_target": _FURTHER_TARGET * len(earlier),
    }


class _Attack:
    def __init__(self, battle: Battle, person: Person, weapon: Weapon) -> None:
        self.battle, self.person, self.weapon = battle, person, weapon
        self.plan, self.rulebook = person.fighter.plan, battle.rulebook
        self.strike: Strike = arms.strike_of(person, weapon)
        self.calls = can_call_shot(person, weapon)
        self.past_armor = self.calls and "past_armor" in self.plan.tactics
        self.called_dv = self.plan.called_dv if self.calls and not self.past_armor else 0

    def armor(self, target: Person) -> int:
        return defence.worn_armor(target, impact=self.strike.against_impact)

    def pool(self, target: Person | None, **terms: int) -> Pool:
        weapon, plan = self.weapon, self.plan
        pool = skill_pool(self.person, weapon.skill).plus(
            specialisation=SPECIALISATION_DICE if weapon.specialised else 0,
            **{weapon.sight: SIGHT_DICE[weapon.sight]},
            gear=weapon.extra_dice + weapon.load().dice,
        )
        called = self.armor(target) if target and self.past_armor else self.called_dv
        pool = self.person.burdened(pool).plus(**terms, **_tactics(plan, off_hand=_OFF_HAND))
        return pool.plus(called_shot=-called, modifier=plan.modifier)

    def blow(self, choke: int = 0, burst: int = 0) -> Blow:
        strike = self.strike
        dv = max(0, strike.dv + self.called_dv + self.plan.extra_dv - 2 * choke)
        ap = (
            strike.ap
            if strike.ap == "half"
            else max(-99, min(99, strike.ap + self.plan.extra_ap + 2 * choke))
        )
        return Blow(dv, strike.stun, ap, burst, strike.electric)

    def target(self, person: Person, pool: Pool | None) -> Target:
        gel = self.weapon.ammunition == "gel" and not self.weapon.own_ammunition
        return defence.as_target(person, pool, 0 if self.past_armor else self.armor(person), gel=gel)

    def action(self, pool: Pool) -> Action:
        return Action("ranged", self.person.roller, pool, self.weapon.name, glitches=self.battle.glitches)

    def melee(self) -> Action:
        target, number = needed_target(self.battle, self.person), self.rulebook.number
        guard, reach = defence.melee_defence(target, self.weapon.reach, modifier=self.plan.defence_modifier)
        helps = {name: number(name) for name in ("charging", "better_position", "touch_only")}
        pool = self.pool(
            target,
            reach=reach,
            **_tactics(self.plan, **helps),
            target_prone=number("target_prone") if "prone" in target.fighter.stance else 0,
            friends=min(self.plan.friends, number("most_friends")),
        )
        harmless = "touch_only" in self.plan.tactics and not self.strike.electric
        blow = None if harmless else self.blow()
        return replace(self.action(pool), kind="melee", blow=blow, targets=(self.target(target, guard),))

    def cost(self) -> Cost:
        weapon, fire = self.weapon, arms.fire_of(self.person, self.weapon)
        rounds = arms.FIRE[fire].rounds
        if weapon.capacity and not weapon.rounds_loaded:
            raise InputError(_("{weapon} is empty. Reload it.").format(weapon=weapon.title), "rounds")
        if weapon.capacity:
            rounds = min(rounds, weapon.rounds_loaded)
        return Cost(arms.FIRE[fire].actions, weapon.id, rounds, fire)

    def shooting_pool(self, target: Person | None, distance: float, rounds: int) -> Pool:
        person, plan = self.person, self.plan
        band = arms.range_band(person, self.weapon, distance)
        return self.pool(
            target,
            range=0 if "magnification" in plan.tactics else self.rulebook.numbers("range_dice")[band],
            recoil=-arms.recoil(person, self.weapon, rounds) if self.weapon.modes else 0,
            aim=min(plan.aim, most_aim(person, self.weapon)),
            **_tactics(plan, point_blank=self.rulebook.number("point_blank")),
            **shooting_terms(self.battle, person, target),
        )

    def shot(self) -> Action:
        target, cost = needed_target(self.battle, self.person), self.cost()
        pool = self.shooting_pool(target, self.battle.distance(self.person, target), cost.rounds)
        narrow, wide = (0, cost.rounds - 1) if self.plan.wide else (cost.rounds - 1, 0)
        opened = choke(self.person, self.weapon)
        terms = {"wide_burst": -wide, "spread": -2 * opened, "modifier": self.plan.defence_modifier}
        caught = with_others(self.battle, self.person, target) if opened else [target]
        if len(caught) > opened + 1:
            message = _("This spread catches at most {most} targets.").format(most=opened + 1)
            raise InputError(message, "others")
        targets = tuple(self.target(each, defence.ranged_defence(each, **terms)) for each in caught)
        return replace(self.action(pool), blow=self.blow(opened, narrow), targets=targets, cost=cost)

    def grenade(self) -> Action:
        battle, person, strike = self.battle, self.person, self.strike
        target, cost = None if self.plan.at_spot else needed_target(battle, person), self.cost()
        distance = distance_to_aim(battle, person)
        pool = self.shooting_pool(target, distance, cost.rounds)
        blow = replace(
            self.blow(),
            net_hits_add=self.rulebook.holds("net_hits_add_to_blast"),
            falloff=strike.falloff,
            radius=strike.radius,
        )
        scatter = Scatter(*self.rulebook.numbers(f"scatter/{self.weapon.scatter or 'standard'}"))
        targets = []
        for each, place, sheltered_from in blasts.in_danger(battle, person, target, blow, scatter, distance):
            terms = {"area": defence.AREA_ATTACK, "modifier": self.plan.defence_modifier}
            dodging = defence.ranged_defence(each, **terms) if target and each.id == target.id else None
            targets.append(replace(self.target(each, dodging), place=place, sheltered_from=sheltered_from))
        return replace(
            self.action(pool),
            kind="grenade",
            on_map=blasts.line_on_map(battle, person, target),
            blow=blow,
            targets=tuple(targets),
            scatter=scatter,
            cost=cost,
        )


def distance_to_aim(battle: Battle, person: Person, *, may_be_spot: bool = True) -> float:
    plan, target = person.fighter.plan, battle.target_of(person)
    if target and not (plan.at_spot and may_be_spot):
        return battle.distance(person, target)
    here, spot = battle.ground.at(person.id), blasts.aim_on_map(battle, person, None)
    return round(math.dist(here, spot), 1) if here and spot else plan.distance


def explodes(weapon: Weapon) -> bool:
    strike = weapon.strike(0)
    return bool(weapon.scatter or (strike and (strike.falloff or strike.radius))) and not weapon.melee


def attack(battle: Battle, person: Person, weapon: Weapon) -> Action:
    planned = _Attack(battle, person, weapon)
    if weapon.melee:
        return planned.melee()
    return planned.grenade() if explodes(weapon) else planned.shot()
