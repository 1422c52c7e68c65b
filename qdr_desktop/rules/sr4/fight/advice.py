"""What to choose: the best attack on a target, and the Force of a spell."""

from collections.abc import Iterator
from typing import NamedTuple

from qdr_desktop.errors import InputError
from qdr_desktop.rules.sr4.characters.ammunition import AmmunitionKind
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.rules.sr4.fight import arms, attacks, conduct, odds
from qdr_desktop.rules.sr4.fight.battle import Battle
from qdr_desktop.rules.sr4.fight.odds import ActionOdds, HarmOdds
from qdr_desktop.rules.sr4.fight.person import Person
from qdr_desktop.rules.sr4.fight.state import Fire


class Option(NamedTuple):
    """`ammunition` is None for what is loaded now."""

    weapon: Weapon
    fire: Fire = "single"
    wide: bool = False
    ammunition: AmmunitionKind | None = None


class Ranked(NamedTuple):
    option: Option
    odds: HarmOdds
    actions: int


def _planning(person: Person, weapon: Weapon, fire: Fire, *, wide: bool) -> Person:
    return person.planning(means=("weapon", weapon.id), fire=fire, wide=wide, spread="narrow")


def taking(person: Person, option: Option) -> Person:
    if option.ammunition:
        person = arms.loading(person, option.weapon.id, ammunition=option.ammunition)
    return _planning(person, option.weapon, option.fire, wide=option.wide)


def _options(person: Person) -> Iterator[tuple[Option, Person]]:
    """Each with the person set up for its weapon and fire mode."""
    for listed in person.character.attacks:
        weapon = arms.weapon_for(person, ("weapon", listed.id))
        if weapon is None or attacks.explodes(weapon):
            continue
        loaded = None if weapon.own_ammunition else weapon.ammunition
        others = [kind for kind in weapon.ammunition_kinds if kind != loaded]
        for fire in arms.fire_modes(weapon):
            for wide in (False,) if fire == "single" else (False, True):
                chosen = _planning(person, weapon, fire, wide=wide)
                yield from ((Option(weapon, fire, wide, kind), chosen) for kind in (None, *others))


def best_attacks(battle: Battle, person: Person) -> list[Ranked]:
    """By the chance to drop the target, to a whole percent, and then by the boxes to expect.

    Left out is what is empty, out of range or has a gap, and a Complex Action after a Simple one.
    """
    ranked, target = [], battle.target_of(person)
    far = target is not None and (battle.ground.between(person.id, target.id) or 0) > attacks.MELEE_METRES
    for option, chosen in _options(person):
        weapon = option.weapon.loaded_with(option.ammunition) if option.ammunition else option.weapon
        try:
            action = attacks.attack(battle, chosen, weapon)
        except InputError:
            continue
        too_long = action.cost.actions > person.actions_left > 0
        if action.blow and not too_long and not (far and weapon.melee):
            ranked.append(Ranked(option, odds.harm_odds(action, action.targets[0]), action.cost.actions))
    return sorted(ranked, key=lambda each: (round(each.odds.drop, 2), each.odds.mean), reverse=True)


class AtForce(NamedTuple):
    force: int
    odds: ActionOdds
    physical_drain: bool


def by_force(battle: Battle, person: Person) -> list[AtForce]:
    """The planned spell or spirit, at every Force that the caster can reach."""
    found = []
    for force in range(1, 2 * person.character.magic + 1):
        action = conduct.planned(battle, person.planning(force=force))
        assert action.drain
        found.append(AtForce(force, odds.odds(action, battle.state.overrides), action.drain.physical))
    return found
