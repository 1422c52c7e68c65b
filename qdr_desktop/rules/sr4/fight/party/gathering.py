"""The party and the fight's combatants together, as a fight that is never stored.

So the fight's own actions serve the party, whether or not its members are in the fight.
"""

from collections.abc import Mapping
from typing import NamedTuple

from qdr_desktop.rules.fight.commands import Change
from qdr_desktop.rules.fight.order import Order
from qdr_desktop.rules.fight.roster import MAX_COMBATANTS, Side
from qdr_desktop.rules.sr4.fight.actions.registry import AnyAction
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant, LibraryCharacter
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState, Squad
from qdr_desktop.rules.sr4.fight.effects import SpendAction, apply_effects
from qdr_desktop.rules.sr4.fight.fight import Sr4Fight
from qdr_desktop.rules.sr4.fight.rolls.result import Result


class Known(NamedTuple):
    """A character of the library."""

    name: str
    lent: LibraryCharacter
    in_party: bool


def group_played_by(state: CombatantState) -> int | None:
    """Returns the group whose character this is. A copy with wounds of its own has none."""
    return state.group_id if state.kind == "person" and not state.condition else None


def with_character(fight: Sr4Fight, group_id: int, known: Known, side: Side, size: int = 1) -> Sr4Fight:
    roster, ids = fight.roster.joined(known.name, side, size)
    fight = fight.with_library({**fight.library, group_id: known.lent}).changed(roster=roster)
    return fight.enlisted(ids, CombatantState(group_id=group_id), None)


def gathered(fight: Sr4Fight, library: Mapping[int, Known]) -> Sr4Fight:
    """Adds the members of the party who are not in the fight. No turns are counted in it."""
    fight = fight.resumed().discarded().changed(order=Order(), actor=None)
    present = {group_played_by(each.state) for each in fight.combatants.values()}
    for group_id, known in library.items():
        if known.in_party and group_id not in present and len(fight.roster) < MAX_COMBATANTS:
            fight = with_character(fight, group_id, known, "runners")
    return fight


def runners(fight: Sr4Fight) -> list[Combatant]:
    """Lists the party: the runners' side, without its spirits and drones."""
    side = (each for each in fight.combatants.values() if each.side == "runners")
    return [each for each in side if not each.missing and not each.is_companion]


def after_result(fight: Sr4Fight, result: Result[AnyAction]) -> Sr4Fight:
    """Applies it outside the order, so that it uses up no action. Edge that somebody lacks is refused."""
    fight.with_result(result)
    effects = (each for each in result.action.all_effects(result) if not isinstance(each, SpendAction))
    return apply_effects(fight, effects)


class TakeOver(Change[Sr4Fight], frozen=True):
    """Gives the fight's own combatants and squads what became of them in the gathering."""

    states: Mapping[int, CombatantState]
    squads: Mapping[int, Squad]

    def applied(self, fight: Sr4Fight) -> Sr4Fight:
        own = fight.own
        states = {who: self.states.get(who, state) for who, state in own.combatants.items()}
        squads = {number: self.squads.get(number, squad) for number, squad in own.squads.items()}
        return fight.with_own(combatants=states, squads=squads)
