"""What to choose: the best attack on a target, and the Force of a spell."""

from collections.abc import Iterator
from typing import NamedTuple

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.phrases import shortened
from qdr_desktop.rules.sr4.characters.ammunition import AMMUNITION_TITLES, AmmunitionKind
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.rules.sr4.fight.actions import arms, magic
from qdr_desktop.rules.sr4.fight.actions.melee import MELEE_METRES, Melee
from qdr_desktop.rules.sr4.fight.actions.shoot import Shot
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.fight import Sr4Fight
from qdr_desktop.rules.sr4.fight.plan import Fire
from qdr_desktop.rules.sr4.fight.rolls.odds import ActionOdds, Chances, HarmOdds, odds_of

_WORTH_OF_A_DROP = 10


class AttackChoice(NamedTuple):
    """One way to attack with a weapon. `ammunition` is None for what is loaded now."""

    weapon: Weapon
    fire: Fire = "single"
    wide: bool = False
    ammunition: AmmunitionKind | None = None

    @property
    def title(self) -> str:
        parts = [shortened(self.weapon.title, 40)]
        if len(arms.fire_choices(self.weapon)) > 1:
            parts.append(_(arms.FIRE_TITLES[self.fire, self.wide]))
        if self.ammunition:
            parts.append(_(AMMUNITION_TITLES[self.ammunition]))
        return " · ".join(parts)


class Ranked(NamedTuple):
    choice: AttackChoice
    odds: HarmOdds
    actions: int


def _planning(combatant: Combatant, weapon: Weapon, fire: Fire, *, wide: bool) -> Combatant:
    return combatant.planning(action=("weapon", weapon.id), fire=fire, wide=wide, spread="narrow")


def taking(combatant: Combatant, choice: AttackChoice) -> Combatant:
    if choice.ammunition:
        combatant = arms.loading(combatant, choice.weapon.id, ammunition=choice.ammunition)
    return _planning(combatant, choice.weapon, choice.fire, wide=choice.wide)


def _choices(combatant: Combatant) -> Iterator[tuple[AttackChoice, Combatant]]:
    """Yields each possible attack, with the combatant set up for its weapon and fire mode."""
    for listed in combatant.character.attacks:
        weapon = arms.loaded_weapon(combatant, listed.id)
        if weapon is None or arms.explodes(weapon):
            continue
        loaded = None if weapon.own_ammunition else weapon.ammunition
        others = [kind for kind in weapon.ammunition_kinds if kind != loaded]
        for fire in arms.fire_modes(weapon):
            for wide in (False,) if fire == "single" else (False, True):
                chosen = _planning(combatant, weapon, fire, wide=wide)
                yield from ((AttackChoice(weapon, fire, wide, kind), chosen) for kind in (None, *others))


def best_attacks(fight: Sr4Fight, combatant: Combatant) -> list[Ranked]:
    """By the boxes to expect, where dropping the target counts as a track of ten more.

    Left out is what is empty, out of range or has a gap, and a Complex Action after a Simple one.
    """
    ranked, target = [], fight.target_of(combatant)
    far = target is not None and fight.distance(combatant, target) > MELEE_METRES
    for choice, chosen in _choices(combatant):
        weapon = choice.weapon.loaded_with(choice.ammunition) if choice.ammunition else choice.weapon
        try:
            action = (Melee if weapon.melee else Shot).with_weapon(fight, chosen, weapon)
        except InputError:
            continue
        too_long = action.cost.actions > combatant.actions_left > 0
        if action.blow and not too_long and not (far and weapon.melee):
            ranked.append(
                Ranked(choice, action.harm_odds(Chances(action), action.targets[0]), action.cost.actions)
            )
    return sorted(ranked, key=lambda each: each.odds.mean + _WORTH_OF_A_DROP * each.odds.drop, reverse=True)


class AtForce(NamedTuple):
    force: int
    odds: ActionOdds
    physical_drain: bool


def by_force(fight: Sr4Fight, combatant: Combatant) -> list[AtForce]:
    """The planned spell or spirit, at every Force that the caster can reach."""
    found = []
    for force in range(1, magic.most_force(combatant.character.magic_for_force) + 1):
        action = fight.planned(combatant.planning(force=force))
        assert action.drain
        found.append(AtForce(force, odds_of(action, fight.own.overrides), action.drain.physical))
    return found
