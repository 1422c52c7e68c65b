"""Shadowrun 4 in the Fight tab."""

from collections.abc import Iterable, Mapping
from functools import partial

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.models.session.odds import Odds
from qdr_desktop.models.session.services import Services
from qdr_desktop.models.tabs.character import add_character
from qdr_desktop.models.tabs.fight.game import Game
from qdr_desktop.models.tabs.fight.tab import FightModel
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.fight.state import FightState
from qdr_desktop.rules.sr4.fight import advice, commands, volleys
from qdr_desktop.rules.sr4.fight.actions import registry
from qdr_desktop.rules.sr4.fight.actions.attack import Attack
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.surprise import Surprise
from qdr_desktop.rules.sr4.fight.actions.volley import Volley
from qdr_desktop.rules.sr4.fight.combatants import kinds
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant, LibraryCharacter
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState
from qdr_desktop.rules.sr4.fight.fight import Sr4Fight
from qdr_desktop.rules.sr4.fight.party.gathering import group_played_by
from qdr_desktop.rules.sr4.fight.rolls.edge_odds import EdgeOdds, edge_odds
from qdr_desktop.rules.sr4.fight.rolls.odds import ActionOdds, odds_of
from qdr_desktop.rules.sr4.fight.rolls.result import Result, steps_ahead
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.merging import merged

ROLLS_AT_FIRST = 12  # a crowd's result lists only so many rolls, until the rest is asked for


def _with_change(before: LibraryCharacter, after: LibraryCharacter, contents: Contents) -> Contents:
    character = merged(before.character, after.character, contents.roller, mine_wins=True)
    condition = merged(before.condition, after.condition, contents.condition, mine_wins=True)
    return replace(contents, character=character, condition=condition)


class Sr4Game(Game[Sr4Fight]):
    """Joins a Shadowrun 4 fight to the library.

    `action` is what Roll would do now, and None while it cannot be done.
    """

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.action: Action | None = None
        self.volley: Volley | None = None  # if Roll makes several attacks, of which `action` is the first
        self.odds: Odds[ActionOdds] = services.new_odds()
        self.forces: Odds[list[advice.AtForce]] = services.new_odds()
        self.dangers: Odds[dict[int, float]] = services.new_odds()  # for the map
        self.edge_odds: Odds[EdgeOdds] = services.new_odds()
        self.unfolded_result: str | None = None  # the id of the result whose rolls are all listed
        self._opened: tuple[str, int] | None = None  # a volley's id, and the attack whose rolls are shown

    def _characters(self, group_ids: Iterable[int | None]) -> dict[int, LibraryCharacter]:
        return {
            group_id: LibraryCharacter(contents.character, contents.condition)
            for group_id in group_ids
            if group_id in self.library.groups and (contents := self.library.contents(group_id)).character
        }

    def lent(self, state: FightState) -> dict[int, LibraryCharacter]:
        return self._characters({each.group_id for each in state.sr4.combatants.values()})

    def open(self, state: FightState, lent: Mapping[int, LibraryCharacter]) -> Sr4Fight:
        return Sr4Fight.of(state, lent)

    def with_settings(self, fight: Sr4Fight) -> Sr4Fight:
        rules = self.services.table_rules
        return fight if rules == fight.table_rules else replace(fight, table_rules=rules)

    def store(self, row_id: int, before: LibraryCharacter, after: LibraryCharacter, text: str) -> None:
        self.library.change_contents(row_id, text, partial(_with_change, before, after), merge=True)

    def characters(self) -> list[tuple[int, str]]:
        """The library's, as their groups' ids and names."""
        return [(each, self.library.groups[each].name) for each in self._characters(self.library.groups)]

    def newcomers(self) -> list[NewCombatant]:
        groups = self.library.groups
        named = {each: (groups[each].name, lent) for each, lent in self._characters(groups).items()}
        in_order = sorted(kinds().items(), key=lambda kind: kind[0] != "person")
        party = self.party()
        members = [each.source for each in party]
        others = (each for _name, kind in in_order for each in kind.newcomers(named))
        return party + [each for each in others if each.source not in members]

    def party(self) -> list[NewCombatant]:
        return [
            NewCombatant(name, CombatantState(group_id=group_id), in_party=True)
            for group_id, name in self.characters()
            if self.library.contents(group_id).in_party
        ]

    def is_in(self, state: FightState, member: NewCombatant) -> bool:
        return member.source.group_id in map(group_played_by, state.sr4.combatants.values())

    def rolls_listed(self, result: Result[Action] | None) -> int | None:
        """How many rolls are listed, of a result or of the next roll. None is all."""
        return None if (result.id if result else "") == self.unfolded_result else ROLLS_AT_FIRST

    def open_attack(self, fight: Sr4Fight, index: int | None) -> None:
        self._opened = None if index is None or not fight.result else (fight.result.id, index)

    def opened_attack(self, fight: Sr4Fight) -> int | None:
        result = fight.result
        if not (result and self._opened and isinstance(result.action, Volley)):
            return None
        result_id, index = self._opened
        return index if result_id == result.id and index < len(result.action.attacks) else None

    def result_in_view(self, fight: Sr4Fight) -> Result[Action] | None:
        """The waiting result; but of a volley, only an attack that is opened."""
        result, index = fight.result, self.opened_attack(fight)
        if result and isinstance(result.action, Volley):
            return None if index is None else result.action.attacks[index]
        return result

    def is_barred(self, fight: Sr4Fight) -> bool:
        return self.action is not None and fight.is_barred(self.action)

    def awaits_initiative(self, fight: Sr4Fight) -> bool:
        if fight.order.turn or isinstance(self.action, Surprise):
            return False
        return any(each.state.surprised_by for each in fight.combatants.values())

    def is_won(self, fight: Sr4Fight) -> bool:
        """Care, and an attack on somebody who was picked on purpose, are still rolled."""
        actor = fight.actor
        if fight.beaten != "opposition" or actor is None or fight.helps:
            return False
        attacks_anybody = actor.plan.target is None and not actor.plan.at_spot
        return attacks_anybody and issubclass(registry.chosen(actor).type, Attack)

    def work_out(self, fight: Sr4Fight) -> None:
        actor, overrides, self.action = fight.actor, fight.own.overrides, None
        self.volley = None
        if result := self.result_in_view(fight):
            listed = self.rolls_listed(result)
            self.edge_odds.ask((result, listed), lambda: edge_odds(result, listed))
        try:
            action = fight.planned()
            steps_ahead(action, overrides)  # refuses a pool that is too large
        except InputError:
            for odds in (self.odds, self.forces, self.dangers):
                odds.clear()
            raise
        self.action, self.volley = action, volleys.planned(fight, action)
        self.odds.ask((action, overrides), lambda: odds_of(action, overrides))
        if fight.ground.in_use and isinstance(action, Attack):
            self.dangers.ask((action, overrides), partial(action.wound_chances, overrides))
        else:
            self.dangers.clear()
        if action.drain and action.force and actor:
            question = (action, overrides, actor.character, fight.ground)
            self.forces.ask(question, lambda: advice.by_force(fight, actor))
        else:
            self.forces.clear()


def group_of(model: FightModel, combatant: Combatant) -> int | None:
    """The combatant's group in the library. A character of the fight's own is put there first."""
    if (character := combatant.state.character) is None:
        return combatant.state.group_id
    with model.step(_("Put into the library")):
        group = add_character(
            model.services, combatant.name.rstrip("0123456789 ") or combatant.name, character
        )
        model.send(commands.LinkToGroup(combatant.id, group.id))
    return group.id
