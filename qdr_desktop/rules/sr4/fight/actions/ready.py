"""Making ready to shoot: reloading, and taking aim."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.rules.sr4.fight.actions import arms
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.minor import (
    COMPLEX,
    SIMPLE,
    MinorAction,
)
from qdr_desktop.rules.sr4.fight.actions.weapon import most_aim
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import Effect, Effects, SpendFreeAction
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.result import Result

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight


class Refill(Effect, frozen=True):
    weapon_id: str
    rounds: int

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return arms.loading(combatant, self.weapon_id, rounds=self.rounds)


class Reloading(MinorAction, frozen=True, kw_only=True, tag="reload"):
    """Reloads a gun. A clip takes a Simple Action to come out, which a smartgun saves, and one to go in."""

    menu_title = N_("Reload")

    weapon_id: str = ""
    rounds: int = 0

    @classmethod
    def keys(cls, actor: Combatant) -> list[ActionKey]:
        return [("reload", weapon.id) for weapon in actor.character.weapons if weapon.capacity]

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        weapon = arms.loaded_weapon(actor, key[1]) if key[0] == "reload" else None
        return weapon is not None and weapon.can_be_reloaded

    @classmethod
    def title_of(cls, actor: Combatant, key: ActionKey) -> str:
        return _("Reload {weapon}").format(weapon=arms.listed_gun(actor, key).title)

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        weapon = arms.listed_gun(actor, key)
        ejects = weapon.sight == "smartlink" and not actor.state.phase.free_spent
        return cls(
            actor=actor.ref,
            title=weapon.name,
            cost=SIMPLE if ejects else COMPLEX,
            weapon_id=weapon.id,
            rounds=weapon.capacity,
        )

    def effects(self, result: Result[Action]) -> Effects:
        if self.cost == SIMPLE:
            yield SpendFreeAction(self.actor.id)
        yield Refill(self.actor.id, self.weapon_id, self.rounds)

    def caption(self) -> str:
        return _("Reload {weapon}").format(weapon=self.title)

    def headline(self, result: Result[Action]) -> str:
        return ngettext("Reloaded: {n} round", "Reloaded: {n} rounds", self.rounds).format(n=self.rounds)


def _aimable(actor: Combatant) -> list[Weapon]:
    return [weapon for weapon in actor.character.weapons if not weapon.melee and most_aim(actor, weapon)]


class HoldAim(Effect, frozen=True):
    dice: int
    attack: ActionKey

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.planning(aim=self.dice, main_action=self.attack)


class TakeAim(MinorAction, frozen=True, kw_only=True, tag="aim"):
    """Each action adds a die to the next shot, with the weapon that was set up, or else the first gun."""

    menu_title = N_("Take aim")

    dice: int
    attack: ActionKey

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        return super().takes(actor, key) and bool(_aimable(actor))

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        attack = actor.plan.main_action
        weapon = arms.weapon_for(actor, attack) if attack else None
        if attack is None or weapon is None or weapon.melee:
            weapon = _aimable(actor)[0]
            attack = ("weapon", weapon.id)
        if actor.plan.aim >= (most := most_aim(actor, weapon)):
            raise InputError(_("With this skill, aiming gives at most +{most}.").format(most=most), "action")
        return cls(actor=actor.ref, cost=SIMPLE, dice=actor.plan.aim + 1, attack=attack)

    def effects(self, result: Result[Action]) -> Effects:
        yield HoldAim(self.actor.id, self.dice, self.attack)

    def headline(self, result: Result[Action]) -> str:
        return _("Aims: +{n} on the next shot").format(n=self.dice)
