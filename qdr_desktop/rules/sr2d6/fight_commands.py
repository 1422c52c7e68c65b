"""The commands of a Shadowrun 2D6 fight, beside those of every game."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from qdr_desktop.i18n import N_
from qdr_desktop.rules.fight.commands import Change
from qdr_desktop.rules.sr2d6.fight import SheetFight
from qdr_desktop.rules.sr2d6.fight_state import Pick, Plan


class Choose(Change[SheetFight], frozen=True):
    """Takes another weapon, spell or skill. The situation and the Force belonged to the last one."""

    title = N_("Choose what to roll")
    pick: Pick

    def applied(self, fight: SheetFight) -> SheetFight:
        actor = fight.actor
        if not actor or self.pick == actor.pick:
            return fight
        return fight.with_combatant(actor.id, plan=Plan(self.pick, actor.state.plan.target))


class Declare(Change[SheetFight], frozen=True):
    """Sets fields of the actor's `Plan`."""

    title = N_("Edit")
    fields: Mapping[str, Any]

    def applied(self, fight: SheetFight) -> SheetFight:
        return fight.planning(actor.id, **self.fields) if (actor := fight.actor) else fight


class SetWounds(Change[SheetFight], frozen=True):
    """Sets the filled boxes of the tracks that it names."""

    title = N_("Change wounds")
    who: int
    tracks: Mapping[str, int]

    def applied(self, fight: SheetFight) -> SheetFight:
        return fight.wounded(self.who, lambda sheet: replace(sheet.wounds, **self.tracks))


class SetPassCost(Change[SheetFight], frozen=True):
    title = N_("Change the cost of a pass")
    points: int

    def applied(self, fight: SheetFight) -> SheetFight:
        return fight.with_own(pass_cost=self.points)
