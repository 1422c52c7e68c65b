"""A player's action, or an attack on them, once it is rolled: what it costs at once, and what it does."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.sr4.fight.actions.registry import AnyAction
from qdr_desktop.rules.sr4.fight.effects import AddStatus, Damage, Effect, FightEffect
from qdr_desktop.rules.sr4.fight.rolls import result as results
from qdr_desktop.rules.sr4.fight.rolls.result import Result
from qdr_desktop.rules.sr4.pools.play import EdgeUse
from qdr_desktop.rules.sr4.solo.planning import Planned
from qdr_desktop.rules.sr4.solo.player import ME, Player, State

_MOST_UNMARKED = 10


class Played(Struct, frozen=True):
    """An action that one player has rolled.

    `before` is the character as they were, so that Edge can work the cost out anew.
    """

    result: Result[AnyAction]
    before: State
    companion: str = ""  # the id of the spirit or the vehicle that acted or was attacked

    @staticmethod
    def read(stored: dict[str, Any]) -> "Played":
        played = msgspec.convert(stored, Played, str_keys=True)
        if not played.result.is_whole:
            raise ValueError("The result does not belong to its action")
        return played

    def stored(self) -> dict[str, Any]:
        stored: dict[str, Any] = msgspec.to_builtins(self, str_keys=True)
        return stored

    @property
    def is_attack_on_me(self) -> bool:
        return self.result.action.actor.id != ME

    def _is_harm(self, effect: Effect | FightEffect) -> bool:
        return self.is_attack_on_me and isinstance(effect, Damage | AddStatus)

    @property
    def harms(self) -> list[Effect | FightEffect]:
        """The boxes and the shock of an attack on the player, which wait for a second Enter."""
        return [effect for effect in self.result.action.all_effects(self.result) if self._is_harm(effect)]

    def charged(self, player: Player) -> State:
        """Returns the player less what is marked at once: rounds, drain, Edge, a die off the next defence."""
        effects = self.result.action.all_effects(self.result)
        state = replace(player, companion=self.companion).after(
            effect for effect in effects if not self._is_harm(effect)
        )
        if not self.is_attack_on_me:
            return state
        unmarked = (*state.situation.unmarked, self.result.id)[-_MOST_UNMARKED:]
        return replace(state, situation=replace(state.situation, unmarked=unmarked))

    def waits_in(self, state: State) -> bool:
        return self.result.id in state.situation.unmarked

    def marked(self, player: Player) -> State:
        """Returns the player with the boxes, which are marked only once."""
        if not self.waits_in(player.state):
            return player.state
        state = replace(player, companion=self.companion).after(self.harms)
        unmarked = tuple(each for each in state.situation.unmarked if each != self.result.id)
        return replace(state, situation=replace(state.situation, unmarked=unmarked))

    def is_latest(self, player: Player) -> bool:
        """Says whether nothing has happened to the player since, so that Edge can still change it."""
        return self.charged(replace(player, state=self.before)) == player.state


def _affordable(played: Played, player: Player) -> Played:
    if (
        len(played.result.edge_spenders)
        > replace(player, state=played.before, companion=played.companion).edge_left
    ):
        raise InputError(_("No Edge is left. Refresh it, or roll without."))
    return played


def roll(player: Player, planned: Planned, dice: Dice, result_id: str) -> Played:
    result = results.roll(planned.action, dice, planned.overrides, result_id)
    return _affordable(Played(result, player.state, player.companion), player)


def with_edge(player: Player, played: Played, key: str, use: EdgeUse, dice: Dice) -> Played:
    return _affordable(replace(played, result=results.with_edge(played.result, key, use, dice)), player)
