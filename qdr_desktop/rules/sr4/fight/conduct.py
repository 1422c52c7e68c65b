"""Running the fight: who joins and leaves, what a plan comes to, and what Apply does with a result."""

from typing import NamedTuple

from msgspec import structs

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.fight import arms, attacks, defence, magic
from qdr_desktop.rules.sr4.fight.action import Action, Overrides
from qdr_desktop.rules.sr4.fight.battle import Battle
from qdr_desktop.rules.sr4.fight.person import ACTIONS_IN_PASS, Person
from qdr_desktop.rules.sr4.fight.resolve import Harm, Result, steps_ahead
from qdr_desktop.rules.sr4.fight.state import Fighter, Grunts, Phase, Shock, Sr4Fight, ticked


class Recruit(NamedTuple):
    """With a Professional `rating` they are grunts. A `lieutenant` joins a squad that is there."""

    fighter: Fighter
    rating: int | None = None
    lieutenant: bool = False


def enlisted(battle: Battle, ids: list[int], recruit: Recruit) -> Battle:
    """For newcomers who are in the roster already. Only one of a kind shares the library's wounds."""
    fighter, squads = recruit.fighter, dict(battle.state.squads)
    squad = battle.people[ids[0]].combatant.squad
    if recruit.rating is not None and squad is not None:
        squads[squad] = Grunts(recruit.rating)
    lent = any(
        each.group_id == fighter.group_id and not each.condition for each in battle.state.fighters.values()
    )
    if squad is not None or lent or fighter.group_id is None:
        fighter = structs.replace(fighter, condition=Condition())
    fighter = structs.replace(fighter, grunt=squad in squads, lieutenant=recruit.lieutenant)
    return battle.changed(fighters=battle.state.fighters | dict.fromkeys(ids, fighter), squads=squads)


def dismissed(battle: Battle) -> Battle:
    """Forgets whoever has left the roster."""
    state, people = battle.state, battle.people
    squads = {person.combatant.squad for person in people.values()}
    acted = state.result and state.result.action.actor.id in people
    return battle.changed(
        fighters={who: fighter for who, fighter in state.fighters.items() if who in people},
        squads={squad: grunts for squad, grunts in state.squads.items() if squad in squads},
        result=state.result if acted else None,
    )


def reset(state: Sr4Fight) -> Sr4Fight:
    """As before the first shot. Wounds that belong to the library stay."""
    fighters = {
        who: Fighter(
            group_id=each.group_id,
            character=each.character,
            condition=each.condition and Condition(),
            grunt=each.grunt,
            lieutenant=each.lieutenant,
            stance=ticked(each.stance, "prone", on=False),
            melee_defence=each.melee_defence,
            vision=each.vision,
            spirit_force=each.spirit_force,
            loads={weapon: structs.replace(load, rounds=None) for weapon, load in each.loads.items()},
            distances=each.distances,
            plan=each.plan,
        )
        for who, each in state.fighters.items()
    }
    squads = {squad: Grunts(grunts.rating) for squad, grunts in state.squads.items()}
    return Sr4Fight(fighters, squads, state.light, state.rulebook)


def planned(battle: Battle, person: Person) -> Action:
    """What Roll would do now."""
    sort, item = means = arms.means_of(defence.present(person))
    if weapon := arms.weapon_for(person, means):
        return attacks.attack(battle, person, weapon)
    if spell := person.character.spell(item):
        return magic.casting(battle, person, spell)
    return magic.conjuring(battle, person, binds=sort == "bind")


def carried_over(result: Result | None, action: Action, overrides: Overrides) -> Overrides:
    """When an action is rolled again, what was rolled at the table stands, if its pool is the same."""
    if not result or (result.action.actor, result.action.title) != (action.actor, action.title):
        return overrides
    sizes = {step.key: step.size for step in steps_ahead(action, overrides)}
    fitting = {step.key for step in result.steps if sizes.get(step.key) == step.size}
    hits = {key: typed for key, typed in result.overrides.hits.items() if key in fitting}
    faces = {key: typed for key, typed in result.overrides.faces.items() if key in fitting}
    with_edge = (key for key in result.overrides.edge_first if key in hits or key in faces)
    edge_first = tuple(sorted({*with_edge, *overrides.edge_first}))
    return structs.replace(
        overrides, hits=hits | overrides.hits, faces=faces | overrides.faces, edge_first=edge_first
    )


def _edge_account(person: Person) -> object:
    return (person.combatant.squad,) if person.grunts else person.id


def edge_left(battle: Battle, person: Person, result: Result | None) -> int:
    """After what is spent on a result that is still to be applied. It is negative if that is too much."""
    spenders = (battle.get(who) for who in result.edge_spenders) if result else ()
    spent = sum(1 for each in spenders if each and _edge_account(each) == _edge_account(person))
    return person.edge_left - spent


def check_edge(battle: Battle, result: Result) -> None:
    for step in result.steps:
        if step.spent_edge and (person := battle.get(step.who.id)) and edge_left(battle, person, result) < 0:
            raise InputError(
                _("{name} has too little Edge left for that.").format(name=person.name), step.key
            )


def _having_acted(battle: Battle, person: Person, result: Result) -> Person:
    action, fighter = result.action, person.fighter
    cost, phase, plan = action.cost, fighter.phase, fighter.plan
    weapon = arms.weapon_for(person, ("weapon", cost.weapon))
    if weapon and weapon.capacity:
        person = arms.loading(person, weapon.id, rounds=max(0, weapon.rounds_loaded - cost.rounds))
    aimed_at = [
        target.who.id for target in action.targets[:1] if action.kind != "grenade" or not plan.at_spot
    ]
    phase = Phase(
        phase.actions + cost.actions,
        phase.rounds + cost.rounds if weapon and weapon.modes else phase.rounds,
        (*phase.fired, (cost.weapon, cost.fire)) if cost.fire else phase.fired,
        tuple(dict.fromkeys((*phase.targets, *aimed_at))),
    )
    if not battle.order.turn and phase.actions >= ACTIONS_IN_PASS:
        phase = Phase()  # without initiative, no Next will end the pass
    sustains = (
        cost.sustains and result.hits > 0 and (not result.harms or any(h.net_hits > 0 for h in result.harms))
    )
    person = person.changed(
        phase=phase,
        defences=0,
        full_defence=None,
        sustained=min(20, fighter.sustained + 1) if sustains else fighter.sustained,
    )
    lasting = tuple(tactic for tactic in plan.tactics if tactic not in ("past_armor", "charging"))
    person = person.planning(aim=0, called_dv=0, tactics=lasting)
    return person.damaged(result.drain, stun=not action.drain.physical) if action.drain else person


def _harmed(person: Person, harm: Harm, *, defended: bool) -> Person:
    person = person.damaged(harm.boxes, stun=harm.stun)
    fighter = person.fighter
    if harm.shock_turns:
        before = fighter.shock or Shock(0)
        person = person.changed(
            shock=Shock(max(before.turns, harm.shock_turns), before.down or harm.shocked_down)
        )
    falls = harm.knocked_down or harm.shocked_down
    return person.changed(
        defences=fighter.defences + 1 if defended else fighter.defences,
        stance=ticked(fighter.stance, "prone", on=True) if falls else fighter.stance,
    )


def applied(battle: Battle) -> Battle:
    """The waiting result takes effect: Edge, rounds, recoil, drain, boxes and knockdowns."""
    result = battle.state.result
    if result is None:
        return battle
    for who in result.edge_spenders:
        if spender := battle.get(who):
            battle = battle.with_person(spender.spending_edge())
    if actor := battle.get(result.action.actor.id):
        battle = battle.with_person(_having_acted(battle, actor, result))
    dodges = result.action.kind not in ("direct", "spell")
    battle = battle.with_people(
        _harmed(person, harm, defended=dodges and bool(result.step("defence", harm.who)))
        for harm in result.harms
        if (person := battle.get(harm.who))
    )
    # Whoever aimed at one who has now fallen goes on to the next enemy.
    fallen = {
        harm.who for harm in result.harms if (person := battle.get(harm.who)) and person.status != "standing"
    }
    aiming = (each for each in battle.people.values() if each.fighter.plan.target in fallen)
    battle = battle.with_people(each.planning(target=None) for each in aiming)
    return battle.changed(result=None)
