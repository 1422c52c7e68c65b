"""The commands for a spirit's services and for who is in control of a vehicle."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from qdr_desktop.i18n import N_
from qdr_desktop.rules.fight.commands import Change
from qdr_desktop.rules.sr4.characters.vehicles import Control
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.combatants.kind_spirit import SpiritCombatant
from qdr_desktop.rules.sr4.fight.combatants.kind_vehicle import VehicleCombatant
from qdr_desktop.rules.sr4.fight.commands import CombatantChange
from qdr_desktop.rules.sr4.fight.fight import Sr4Fight


class ChangeSpirit(CombatantChange, frozen=True):
    """Sets fields of the `Spirit`, such as its services."""

    fields: Mapping[str, Any]

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.with_spirit(**self.fields) if isinstance(combatant, SpiritCombatant) else combatant


class UseService(CombatantChange, frozen=True):
    """Uses up one service. The spirit stays while it does its last."""

    title = N_("Use a service")

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        if not isinstance(combatant, SpiritCombatant):
            return combatant
        return combatant.with_spirit(services=max(0, combatant.spirit.services - 1))


class Dismiss(CombatantChange, frozen=True):
    title = N_("Dismiss the spirit")

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.sent_away() if isinstance(combatant, SpiritCombatant) else combatant


class SetControl(Change[Sr4Fight], frozen=True):
    """Changes who controls a vehicle.

    In a turn the scores follow: each keeps its hits, and a vehicle takes the score of its rigger.
    """

    title = N_("Change who is in control")
    who: int
    control: Control

    def applied(self, fight: Sr4Fight) -> Sr4Fight:
        vehicle = fight.get(self.who)
        if not isinstance(vehicle, VehicleCombatant):
            return fight
        after = fight.with_combatant(vehicle.controlled(self.control))
        after = after.with_combatants(
            each.changed(initiative=replace(rolled, unwounded=rolled.unwounded + change))
            for who, each in after.combatants.items()
            if (rolled := each.state.initiative)
            and (change := each.initiative - fight.combatants[who].initiative)
        )
        vehicle = after.combatants[self.who]
        rigger = after.get(vehicle.stands_in_for)
        if rigger and rigger.state.initiative:
            return after.with_combatant(vehicle.changed(initiative=rigger.state.initiative))
        return after
