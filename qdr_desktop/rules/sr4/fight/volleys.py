"""A squad's turn, which is our own rule: each attack meets the target as the one before left it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import TYPE_CHECKING, TypeGuard, cast, get_args

from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_
from qdr_desktop.rules.fight.commands import Amend, Change
from qdr_desktop.rules.sr4.fight.actions import arms, registry
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.options import Switch
from qdr_desktop.rules.sr4.fight.actions.volley import SingleAttack, Volley
from qdr_desktop.rules.sr4.fight.combatants.base import ACTIONS_IN_PASS, Combatant
from qdr_desktop.rules.sr4.fight.rolls.records import Overrides
from qdr_desktop.rules.sr4.fight.rolls.result import Play, Result

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

TOGETHER = Switch(
    "together",
    N_("The whole squad"),
    tip=N_("All of the squad who have yet to act make this attack, in one roll"),
)
SPREAD = Switch(
    "spread_out", N_("At all enemies"), tip=N_("The squad spreads its attacks evenly over the enemies")
)
TWICE = Switch("twice", N_("Twice"), tip=N_("Both Simple Actions make this attack, in one roll"))


def _is_single(action: Action) -> TypeGuard[SingleAttack]:
    return type(action) in get_args(SingleAttack) and len(action.targets) == 1


def mates_to_act(fight: Sr4Fight, leader: Combatant) -> list[Combatant]:
    """The leader's like in the squad, who have yet to act in this pass."""
    mates = set(fight.made_with(leader)) - {leader.id}
    if not mates:
        return []
    to_act = fight.order.waiting(fight.ranks) if fight.order.turn else fight.roster.ids
    return [each for who in to_act if who in mates and (each := fight.combatants[who]).can_act]


def _able_mates(fight: Sr4Fight, leader: Combatant, action: Action) -> list[Combatant]:
    return [each for each in mates_to_act(fight, leader) if each.actions_left >= action.cost.actions]


def _can_repeat(actor: Combatant, action: Action) -> bool:
    cost = action.cost
    weapon = arms.loaded_weapon(actor, cost.weapon) if cost.weapon else None
    has_time = 2 * cost.actions <= actor.actions_left
    return bool(cost.weapon) and has_time and not (weapon and arms.fires_once_in_a_pass(weapon, cost.fire))


def choices(fight: Sr4Fight, actor: Combatant, action: Action) -> list[Switch]:
    """The ways in which this action can become several."""
    action_type, key = registry.chosen(actor)
    if not _is_single(action) or {"area", "spread"} & set(action_type.options(actor, key)):
        return []
    found = [TWICE] if _can_repeat(actor, action) else []
    if _able_mates(fight, actor, action):
        found += [TOGETHER, SPREAD] if TOGETHER.of(actor) else [TOGETHER]
    return found


def planned(fight: Sr4Fight, action: Action) -> Volley | None:
    """What Roll makes of the action. It is None if that is the one attack."""
    actor = fight.get(action.actor.id)
    if actor is None or not (TOGETHER.of(actor) or TWICE.of(actor)):
        return None
    chosen = [each for each in choices(fight, actor, action) if each.of(actor)]
    if not chosen or fight.get(action.targets[0].who.id) is None:
        return None
    members = [actor, *(_able_mates(fight, actor, action) if TOGETHER in chosen else ())]
    target = fight.combatants[action.targets[0].who.id]
    return Volley(
        actor=action.actor,
        pool=action.pool,
        title=action.title,
        members=tuple(each.ref for each in members),
        plan=replace(actor.plan, target=target.id, distance=fight.distance(actor, target)),
        times=2 if TWICE in chosen else 1,
    )


def _targets(fight: Sr4Fight, volley: Volley) -> list[int]:
    """The chosen one, and then the enemies who follow them in the roster."""
    side, first = fight.combatants[volley.actor.id].side, volley.plan.target
    enemies = [
        each.id
        for each in fight.combatants.values()
        if each.side != side and (each.id == first or (each.health == "standing" and not each.entry.hidden))
    ]
    if first not in enemies:
        return [] if first is None else [first]
    return enemies[enemies.index(first) :] + enemies[: enemies.index(first)]


def _next_attack(fight: Sr4Fight, volley: Volley, who: int, targets: list[int]) -> SingleAttack | None:
    """Plans a member's attack.

    It is None for a member who has nobody left to attack, or who cannot, as with an empty gun.
    """
    member = fight.get(who)
    if member is None or not member.can_act:
        return None
    for target in map(fight.get, targets):
        if target and target.health == "standing" and target.id not in member.state.surprised_by:
            plan = replace(volley.plan, target=target.id, aim=member.plan.aim)
            try:
                action = fight.planned(member.changed(plan=plan))
            except InputError:
                continue  # another target may be in range
            return action if _is_single(action) else None
    return None


def _played(action: SingleAttack, earlier: Result[SingleAttack] | None, dice: Dice) -> Result[SingleAttack]:
    """Dice that lie on the table count again where the pool is the same, and so do numbers typed for them."""
    if earlier is None:
        return Play(action, Overrides(), (), dice).result(action, "")
    sizes = {key: roll.pool.size for key, roll in action.planned_rolls.items()}
    same = {key for key, roll in earlier.action.planned_rolls.items() if sizes.get(key) == roll.pool.size}
    typed = earlier.overrides
    typed = replace(typed, faces={key: faces for key, faces in typed.faces.items() if key in same})
    return Play(action, typed, (*earlier.steps, *earlier.unused), dice).result(action, "")


def after(fight: Sr4Fight, attack: Result[SingleAttack]) -> Sr4Fight:
    return fight.with_own(result=attack).with_effects()


def rolled(
    fight: Sr4Fight, volley: Volley, settled: Sequence[Result[SingleAttack]], dice: Dice, result_id: str
) -> Result[Volley]:
    """Plays the attacks that follow the `settled` ones. Those that the volley holds lend their dice."""
    ring = _targets(fight, volley)
    spreads = len(volley.members) > 1 and bool(volley.plan.options.get(SPREAD.key))
    attacks: list[Result[SingleAttack]] = []
    for time in range(volley.times):
        for place, member in enumerate(volley.members):
            attack = None
            if len(attacks) < len(settled):
                if settled[len(attacks)].action.actor.id == member.id:
                    attack = settled[len(attacks)]
            else:
                start = place % len(ring) if spreads and ring else 0
                if action := _next_attack(fight, volley, member.id, ring[start:] + ring[:start]):
                    own = [each for each in volley.attacks if each.action.actor.id == member.id]
                    attack = _played(action, own[time] if time < len(own) else None, dice)
            if attack:
                attacks.append(attack)
                fight = after(fight, attack)
    targets = {each.action.targets[0].who.id: each.action.targets[0] for each in attacks}
    return Result(
        replace(volley, attacks=tuple(attacks), targets=tuple(targets.values())),
        steps=tuple(step for each in attacks for step in each.steps),
        unused=tuple(step for each in attacks for step in each.unused),
        harms=tuple(harm for each in attacks for harm in each.harms),
        id=result_id,
    )


class SetHabit(Change["Sr4Fight"], frozen=True):
    """Sets a switch for one combatant, and for all who have not had it set, so that one click will do."""

    title = N_("Edit")
    who: int
    key: str
    holds: bool

    def applied(self, fight: Sr4Fight) -> Sr4Fight:
        return fight.with_combatants(
            each.planning(options={**each.plan.options, self.key: int(self.holds)})
            for each in fight.combatants.values()
            if each.id == self.who or self.key not in each.plan.options
        )


class InVolley(Amend["Sr4Fight"], frozen=True):
    """Amends one attack of the waiting volley. Those after it follow anew."""

    title = N_("Edit")
    index: int
    command: Amend[Sr4Fight]

    def applied(self, fight: Sr4Fight, dice: Dice) -> Sr4Fight:
        result, start = fight.result, fight.discarded()
        if result is None or not isinstance(volley := result.action, Volley):
            return fight
        before = volley.attacks[: self.index]
        then = reduce(after, before, start).with_own(result=volley.attacks[self.index])
        amended = cast(Result[SingleAttack], self.command.applied(then, dice).result)
        return fight.with_result(rolled(start, volley, [*before, amended], dice, result.id))


def acting_with(fight: Sr4Fight, leader: Combatant) -> list[int]:
    """Those whose action ends with the leader's: who attacked with them, or all if the leader let it pass."""
    if not TOGETHER.of(leader) or leader.state.delay == "declared":
        return []
    passed = leader.actions_left == ACTIONS_IN_PASS
    return [each.id for each in mates_to_act(fight, leader) if passed or each.state.phase.actions]


def with_plan_handed_on(fight: Sr4Fight, member: Combatant) -> Sr4Fight:
    """The next of a squad starts with what the last one did."""
    if member.entry.squad is None or not member.state.phase.actions:
        return fight
    plan = replace(member.plan, aim=0)
    mates = (fight.combatants[who] for who in fight.made_with(member) if who != member.id)
    others = [each for each in mates if each.plan != plan and not each.plan.aim]
    return fight.with_combatants(each.changed(plan=plan) for each in others) if others else fight
