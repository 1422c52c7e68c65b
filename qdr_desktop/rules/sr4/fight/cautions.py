"""What the rules do not allow, or the game master may not mean. It is said, and still rolls."""

from collections.abc import Iterator

from qdr_desktop.i18n import _
from qdr_desktop.phrases import listed, metres
from qdr_desktop.rules.sr4.fight import arms, attacks
from qdr_desktop.rules.sr4.fight.action import Action
from qdr_desktop.rules.sr4.fight.battle import Battle
from qdr_desktop.rules.sr4.fight.person import Person

_MOST_NAMES = 3


def _about_actions(person: Person, action: Action) -> str:
    if not person.can_act:
        return _("{name} is out of the fight.")
    if person.fighter.full_defence == "owed":
        return _("The action of {name} goes into full defence.")
    if not person.actions_left:
        return _("{name} has no action left in this pass.")
    if action.cost.actions > person.actions_left:
        return _("This is a Complex Action, and {name} has only a Simple one left.")
    return ""


def _about_weapon(person: Person, action: Action) -> Iterator[str]:
    weapon, cost = arms.weapon_for(person, arms.means_of(person)), action.cost
    if weapon is None or weapon.melee:
        return
    if person.actions_left and (cost.weapon, cost.fire) in person.fighter.phase.fired:
        if cost.fire == "long":
            yield _("Only one long burst can be fired in a pass.")
        elif cost.fire == "single" and "SS" in weapon.modes and "SA" not in weapon.modes:
            yield _("A single-shot weapon fires once in a pass.")
    if person.fighter.plan.aim > (most := attacks.most_aim(person, weapon)):
        yield _("With this skill, aiming gives at most +{most}.").format(most=most)


def _about_targets(battle: Battle, person: Person, action: Action) -> Iterator[str]:
    targets = [battle.people[target.who.id] for target in action.targets]
    if guessed := [each.name for each in (person, *targets) if each.character.guessed]:
        message = _("Some figures of {names} are only guesses. Check the character's page, under More.")
        yield message.format(names=listed(guessed, _MOST_NAMES))
    if not targets or not action.blow:
        return
    if all(each.status != "standing" for each in targets):
        yield _("{name} is out of the fight.").format(name=targets[0].name)
    if friends := [each.name for each in targets if each.combatant.side == person.combatant.side]:
        yield _("It can hit friends: {names}.").format(names=listed(friends, _MOST_NAMES))
    apart = battle.ground.between(person.id, targets[0].id)
    if action.kind == "melee" and apart and apart > attacks.MELEE_METRES:
        yield _("On the map, the target is {distance} away.").format(distance=metres(apart))


def cautions(battle: Battle, person: Person, action: Action) -> list[str]:
    if result := battle.state.result:
        warning = _("The set-up has changed. Rolling again drops the result: to keep it, apply it first.")
        return [warning] if result.action != action else []
    about_actions = _about_actions(person, action).format(name=person.name)
    return [about_actions, *_about_weapon(person, action), *_about_targets(battle, person, action)]
