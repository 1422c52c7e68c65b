"""What summoning, binding and banishing do to a spirit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from qdr_desktop.rules.sr4.characters.spirits import MAX_SERVICES, Spirit
from qdr_desktop.rules.sr4.companions import owned
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.combatants.companion import state_of
from qdr_desktop.rules.sr4.fight.combatants.kind_spirit import SpiritCombatant
from qdr_desktop.rules.sr4.fight.effects import Effect, FightEffect

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight


def _keeps_spirits(summoner: Combatant) -> bool:
    """Says whether the library keeps the summoner's spirits. If it does not, the fight does."""
    return summoner.state.plays(summoner.state.group_id)


def _free_id(summoner: Combatant) -> str:
    return f"summoned by {summoner.id}"


def unbound_spirit(fight: Sr4Fight, summoner: Combatant) -> Spirit | None:
    if _keeps_spirits(summoner):
        return owned.unbound_spirit(summoner.condition)
    return next((each.spirit for each in _unbound_in_fight(fight, summoner)), None)


def _unbound_in_fight(fight: Sr4Fight, summoner: Combatant) -> list[SpiritCombatant]:
    spirits = (each for each in fight.combatants.values() if isinstance(each, SpiritCombatant))
    return [
        each
        for each in spirits
        if each.spirit.id == _free_id(summoner) and not each.spirit.bound and not each.has_left
    ]


class Arrive(FightEffect, frozen=True):
    """The spirit joins its summoner's side, and the unbound one that they had leaves."""

    summoner: int
    spirit: Spirit

    def on(self, fight: Sr4Fight) -> Sr4Fight:
        summoner, spirit = fight.get(self.summoner), self.spirit
        if summoner is None:
            return fight
        if _keeps_spirits(summoner):
            condition = summoner.condition
            if earlier := owned.unbound_spirit(condition):
                condition = owned.without(condition, earlier.id)
            fight = fight.with_combatant(summoner.with_condition(owned.with_spirit(condition, spirit)))
            state = state_of(spirit, summoner.state.group_id)
        else:
            fight = fight.with_combatants(each.sent_away() for each in _unbound_in_fight(fight, summoner))
            state = state_of(replace(spirit, id=_free_id(summoner)))
        roster, ids = fight.roster.joined(spirit.title, summoner.side)
        return fight.changed(roster=roster).enlisted(ids, state, None)


class BecomeBound(FightEffect, frozen=True):
    summoner: int
    services: int

    def on(self, fight: Sr4Fight) -> Sr4Fight:
        summoner = fight.get(self.summoner)
        spirit = unbound_spirit(fight, summoner) if summoner else None
        if summoner is None or spirit is None:
            return fight
        services = min(MAX_SERVICES, spirit.services + self.services)
        if not _keeps_spirits(summoner):
            bound = _unbound_in_fight(fight, summoner)[0].with_spirit(bound=True, services=services)
            return fight.with_combatant(bound)
        condition = owned.with_spirit(summoner.condition, replace(spirit, bound=True, services=services))
        return fight.with_combatant(summoner.with_condition(condition))


class CancelServices(Effect, frozen=True):
    """Takes services from a spirit. With none left, it leaves."""

    services: int

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        if not isinstance(combatant, SpiritCombatant):
            return combatant
        left = combatant.spirit.services - self.services
        return combatant.with_spirit(services=left) if left > 0 else combatant.sent_away()
