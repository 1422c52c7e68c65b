"""Initiative, passes, and what wears off or gets worse as the turns go by."""

from collections.abc import Iterable

from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.fight.order import Rank
from qdr_desktop.rules.sr4.fight import steps
from qdr_desktop.rules.sr4.fight.battle import Battle
from qdr_desktop.rules.sr4.fight.person import Person
from qdr_desktop.rules.sr4.fight.state import Initiative, Phase
from qdr_desktop.rules.sr4.fight.steps import Step
from qdr_desktop.rules.sr4.pools.play import EdgeUse


def ranks(battle: Battle, pass_number: int) -> dict[int, Rank]:
    """The `Ranking` of the order."""
    return {
        person.id: (rolled.first_in_pass == pass_number, *person.rank)
        for person in battle.people.values()
        if (rolled := person.fighter.initiative) and person.rank and person.passes >= pass_number
    }


def _roll_key(person: Person) -> object:
    """The grunts of a squad share one roll, all but their lieutenant."""
    return (person.combatant.squad,) if person.grunts and not person.fighter.lieutenant else person.id


def _thrown(battle: Battle, person: Person, dice: Dice) -> Initiative:
    size = person.character.initiative
    shares_roll = _roll_key(person) != person.id
    if battle.rulebook.holds("wounds_cost_initiative_dice") and not shares_roll:
        size += person.wound_modifier
    step = Step("initiative", person.roller, size)
    attempt = steps.throw(step, battle.glitches, dice)
    return Initiative(
        person.character.initiative + attempt.hits, replace(step, hits=attempt.hits, attempt=attempt)
    )


def rolled_for(battle: Battle, who: Iterable[int], dice: Dice) -> Battle:
    """A grunt whose squad has rolled already takes that roll."""
    rolling = [battle.people[each] for each in who]
    ids = {person.id for person in rolling}
    rolls = {
        _roll_key(person): Initiative(rolled.unwounded, rolled.roll)
        for person in battle.people.values()
        if (rolled := person.fighter.initiative) and person.id not in ids
    }
    people = []
    for person in rolling:
        if person.status == "standing" and not person.missing:
            if _roll_key(person) not in rolls:
                rolls[_roll_key(person)] = _thrown(battle, person, dice)
            people.append(person.changed(initiative=rolls[_roll_key(person)]))
    return battle.with_people(people)


def _for_whole_roll(battle: Battle, person: Person, unwounded: int, roll: Step | None) -> Battle:
    sharing = (each for each in battle.people.values() if _roll_key(each) == _roll_key(person))
    return battle.with_people(
        each.changed(
            initiative=replace(each.fighter.initiative or Initiative(0), unwounded=unwounded, roll=roll)
        )
        for each in sharing
    )


def with_score(battle: Battle, person: Person, typed: int | None) -> Battle:
    """A score that was rolled at the table, with the wounds so far in it."""
    if typed is None:
        return battle.with_person(person.changed(initiative=None))
    return _for_whole_roll(battle, person, typed - person.wound_modifier, None)


def _paying(person: Person) -> Person:
    if not person.edge_left:
        raise InputError(_("{name} has no Edge left.").format(name=person.name))
    return person.spending_edge()


def edge_uses(person: Person) -> list[EdgeUse]:
    rolled = person.fighter.initiative
    return steps.edge_uses(rolled.roll) if rolled and rolled.roll and person.edge_left else []


def with_edge_on_roll(battle: Battle, person: Person, use: EdgeUse, dice: Dice) -> Battle:
    rolled = person.fighter.initiative
    assert rolled and rolled.roll
    attempt = steps.with_edge(rolled.roll, use, battle.glitches, dice)
    unwounded = rolled.unwounded + attempt.hits - rolled.roll.hits
    roll = replace(rolled.roll, hits=attempt.hits, attempt=attempt)
    return _for_whole_roll(battle.with_person(_paying(person)), person, unwounded, roll)


def pass_to_go_first_in(battle: Battle, person: Person) -> int | None:
    """This one, or the next for someone who has had their action. None if they have no such pass."""
    order, rolled = battle.order, person.fighter.initiative
    number = order.pass_number + 1 if person.id in (*order.acted, order.begun) else order.pass_number
    has_pass = order.turn and rolled and rolled.first_in_pass != number and person.id in ranks(battle, number)
    return number if has_pass else None


def going_first(battle: Battle, person: Person) -> Battle:
    assert person.fighter.initiative
    first = replace(person.fighter.initiative, first_in_pass=pass_to_go_first_in(battle, person))
    return battle.with_person(_paying(person).changed(initiative=first))


def can_buy_pass(battle: Battle, person: Person) -> bool:
    rolled = person.fighter.initiative
    in_time = person.passes + 1 >= battle.order.pass_number
    return bool(battle.order.turn and rolled and not rolled.extra_pass and person.can_act and in_time)


def buying_pass(battle: Battle, person: Person) -> Battle:
    assert person.fighter.initiative
    return battle.with_person(
        _paying(person).changed(initiative=replace(person.fighter.initiative, extra_pass=True))
    )


def after_action(battle: Battle, person: Person) -> Battle:
    held = "held" if person.fighter.full_defence == "owed" else None
    return battle.with_person(person.changed(defences=0, full_defence=held))


def in_new_pass(battle: Battle) -> Battle:
    busy = (person for person in battle.people.values() if person.fighter.phase != Phase())
    return battle.with_people(person.changed(phase=Phase()) for person in busy)


def _a_turn_later(person: Person) -> Person:
    shock, turns = person.fighter.shock, person.fighter.turns_dying + 1
    if shock:
        shock = replace(shock, turns=shock.turns - 1) if shock.turns > 1 else None
    if person.status != "dying" or person.fighter.stabilised:
        turns = 0
    elif turns >= person.character.body * person.rulebook.number("bleeding"):
        person, turns = person.damaged(1, stun=False), 0
    return person.changed(initiative=None, phase=Phase(), shock=shock, turns_dying=turns)


def after_turn(battle: Battle) -> Battle:
    """Scores are gone, a shock wears off, and the dying bleed."""
    return battle.with_people(_a_turn_later(person) for person in battle.people.values())
