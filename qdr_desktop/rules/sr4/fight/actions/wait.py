"""Holding back: delaying an action, and going on full defence."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.minor import (
    FREE,
    MinorAction,
)
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import Effect, Effects
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.result import Result

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight


class StartDelay(Effect, frozen=True):
    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.changed(delay="declared" if combatant.id == fight.acting else "held")


class Delay(MinorAction, frozen=True, kw_only=True, tag="delay"):
    """The next one acts. Whoever delays keeps their score, and acts out of turn when they like."""

    menu_title, needs_body = N_("Delay"), False

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        return super().takes(actor, key) and actor.state.initiative is not None

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        if not actor.actions_left:
            raise InputError(_("{name} has no action left in this pass.").format(name=actor.name), "action")
        return cls(actor=actor.ref, cost=FREE)

    def effects(self, result: Result[Action]) -> Effects:
        yield StartDelay(self.actor.id)

    def preview(self) -> list[str]:
        return [_("To act later, double-click their row.")]

    def headline(self, result: Result[Action]) -> str:
        return _("Delays")

    def detail(self, result: Result[Action]) -> list[str]:
        return self.preview()


class OweFullDefence(Effect, frozen=True):
    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.changed(full_defence="owed")


class Defend(MinorAction, frozen=True, kw_only=True, tag="full_defence"):
    """Goes on full defence, which takes this action if that is still whole, and otherwise the next."""

    menu_title, needs_body = N_("Full defence"), False

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        state = actor.state
        return super().takes(actor, key) and state.initiative is not None and state.full_defence != "owed"

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        return cls(actor=actor.ref, cost=FREE)

    def effects(self, result: Result[Action]) -> Effects:
        yield OweFullDefence(self.actor.id)

    def preview(self) -> list[str]:
        return [_("It takes the next whole action, and lasts until the one after.")]

    def headline(self, result: Result[Action]) -> str:
        return _("Full defence")

    def detail(self, result: Result[Action]) -> list[str]:
        return self.preview()
