"""What a combatant's plan comes to: the action, and whom it is aimed at."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.sr2d6.actions import Action
from qdr_desktop.rules.sr2d6.editing import change_row
from qdr_desktop.rules.sr2d6.fight_combatant import SheetCombatant
from qdr_desktop.rules.sr2d6.rows import action_for, area_action

Combatants = Mapping[int, SheetCombatant]


class Planned(NamedTuple):
    """An action with its targets, of whom only an area spell has several."""

    action: Action
    targets: tuple[SheetCombatant, ...] = ()


def heals(actor: SheetCombatant) -> bool:
    return bool((spell := actor.spell) and spell.kind == "healing")


def _enemy_of(actor: SheetCombatant, everyone: Combatants) -> SheetCombatant | None:
    """The one they chose, or else the first enemy who still stands."""
    others = [each for each in everyone.values() if each.id != actor.id]
    chosen, side = actor.state.plan.target, actor.entry.side
    return min(others, key=lambda p: (p.id != chosen, p.entry.side == side, p.is_out), default=None)


def _patient_of(actor: SheetCombatant, everyone: Combatants) -> SheetCombatant:
    """The one they chose, or else the worst hurt of their side who is alive."""

    def need(combatant: SheetCombatant) -> tuple[int, bool]:
        alive = combatant.sheet and combatant.sheet.standing != "dead"
        return (combatant.sheet.physical if combatant.sheet and alive else 0), combatant.id == actor.id

    friends = (each for each in everyone.values() if each.entry.side == actor.entry.side)
    return everyone.get(actor.state.plan.patient or 0) or max(friends, key=need)


def target_of(actor: SheetCombatant, everyone: Combatants) -> SheetCombatant | None:
    """Who is under the crosshair: the patient of a healing spell, and otherwise an enemy."""
    return _patient_of(actor, everyone) if heals(actor) else _enemy_of(actor, everyone)


def planned(actor: SheetCombatant, everyone: Combatants) -> Planned:
    sheet, plan, name = actor.usable_sheet(), actor.state.plan, actor.entry.name
    if actor.is_out:
        raise InputError(_("{name} is out of the fight.").format(name=name))
    if not (row := actor.row):
        raise InputError(_("The sheet of {name} has no weapon, spell or skill.").format(name=name))
    choices = {"force": plan.force, "level": plan.level} if actor.spell else {}
    changes = change_row(sheet, row, situation=plan.situation, **{k: v for k, v in choices.items() if v})
    sheet = replace(sheet, defender_successes=plan.defender_successes, **changes)
    unaimed = action_for(sheet, row)
    if not unaimed.has_target:
        return Planned(unaimed)
    if not (target := target_of(actor, everyone)):
        raise InputError(_("There is nobody to attack. Add an opponent."))
    caught = set(plan.also_caught) - {target.id} if sheet.is_area_spell(row) else set()
    targets = (target, *(each for each in everyone.values() if each.id in caught and each.sheet))
    named = [(each.entry.name, each.usable_sheet()) for each in targets]
    return Planned(area_action(sheet, row, named), targets)
