"""A fight as the engine sees it: what is stored, joined to the library's characters in it."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any, Self

from msgspec import Struct, field
from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.rules.fight.ground import Ground
from qdr_desktop.rules.fight.order import Order, Rank
from qdr_desktop.rules.fight.roster import Roster, RosterEntry, Side
from qdr_desktop.rules.fight.scores import Score
from qdr_desktop.rules.fight.state import FightOutcome, FightState
from qdr_desktop.rules.fight.vitals import Vitals


class Fight(Struct, frozen=True, dict=True, kw_only=True):
    """A value: every change returns a new one. Each game is a subclass, which knows its combatants.

    `library` holds the characters or sheets that combatants share with the library, by id; the engine
    returns it changed. `applied_before` says that the library already bears the waiting result.
    """

    state: FightState
    library: Mapping[int, Any] = field(default_factory=dict)
    applied_before: bool = False

    @property
    def roster(self) -> Roster:
        return self.state.roster

    @property
    def order(self) -> Order:
        return self.state.order

    @property
    def ground(self) -> Ground:
        return self.state.ground

    def with_state(self, state: FightState) -> Self:
        return replace(self, state=state)

    def changed(self, **fields: Any) -> Self:
        """Replaces fields of the state. The map's tokens follow the roster."""
        state = replace(self.state, **fields)
        if "roster" in fields or "ground" in fields:
            state = replace(state, ground=state.ground.peopled(state.roster))
        return self.with_state(state)

    @cached_property
    def _rankings(self) -> dict[int, Mapping[int, Rank]]:
        return {}

    def ranks(self, pass_number: int) -> Mapping[int, Rank]:
        """Returns the rank of each who has an action in that pass. The highest rank is first."""
        if pass_number not in self._rankings:
            self._rankings[pass_number] = self.ranking(pass_number)
        return self._rankings[pass_number]

    @property
    def acting(self) -> int | None:
        """Whose action it is, by the order."""
        return self.order.acting(self.ranks)

    @property
    def actor_id(self) -> int | None:
        """For whom `Roll` rolls: somebody out of turn, whoever is acting, or else the first in the roster."""
        roster = self.roster
        if roster.get(self.state.actor):
            return self.state.actor
        acting = self.acting
        return acting if roster.get(acting) else next(iter(roster.ids), None)

    @property
    def interrupted(self) -> bool:
        """Whether somebody acts out of turn, while another's action waits."""
        return self.state.actor is not None and self.acting not in (None, self.actor_id)

    @property
    def beaten(self) -> Side | None:
        """The side of which all are out."""
        members, standing = self.roster.members, set()
        for each in members:
            if each.side not in standing and not self.is_out(each.id):
                standing.add(each.side)
        return next((each.side for each in members if each.side not in standing), None)

    def possible_targets(self) -> list[RosterEntry]:
        """Lists whom the actor can aim at. Only an action that helps can be aimed at oneself."""
        actor, helps = self.actor_id, self.helps
        return [each for each in self.roster if helps or each.id != actor]

    def likely_targets(self) -> list[int]:
        """The standing enemies, or the friends for an action that helps; failing those, anybody."""
        actor, possible = self.roster.get(self.actor_id), self.possible_targets()
        if actor is None:
            return []
        if self.helps:
            likely = [each for each in possible if each.side == actor.side]
        else:
            likely = [each for each in possible if each.side != actor.side and not self.is_out(each.id)]
        return [each.id for each in likely or possible]

    # Who is in it.

    def resumed(self) -> Self:
        """Hands over to the library what an earlier format kept in the fight."""
        return self

    def enlisted(self, ids: list[int], source: Any, options: Any) -> Self:
        """Sets up newcomers who are in the roster already. `options` are the game's own."""
        raise NotImplementedError

    def without_leavers(self) -> Self:
        """Forgets whoever is no longer in the roster."""
        raise NotImplementedError

    def reset(self) -> Self:
        """Returns the fight as it was before the first shot. What belongs to the library stays."""
        raise NotImplementedError

    def is_out(self, who: int) -> bool:
        raise NotImplementedError

    def vitals(self) -> Mapping[int, Vitals]:
        """Returns each combatant's figures, with the boxes that the waiting result would add."""
        raise NotImplementedError

    # The order.

    def ranking(self, pass_number: int) -> Mapping[int, Rank]:
        """Works out `ranks`."""
        raise NotImplementedError

    def score(self, who: int) -> int | None:
        raise NotImplementedError

    def with_initiative(self, ids: list[int], dice: Dice) -> Self:
        """Rolls for those of them who can act."""
        raise NotImplementedError

    def scores(self, ids: list[int]) -> list[Score]:
        """The scores of those who have rolled, with their dice."""
        raise NotImplementedError

    def with_score(self, who: int, score: int | None) -> Self:
        """Takes a score from the table, as it stands now. None clears it."""
        raise NotImplementedError

    def without_scores(self) -> Self:
        raise NotImplementedError

    def after_action(self, who: int) -> Self:
        return self

    def acting_with(self, who: int) -> list[int]:
        """The others whose action ends with this one, as a squad's does."""
        return []

    def is_idle(self, who: int) -> bool:
        """Whether the rules leave them nothing to do with their action, so that `Next` may pass over them."""
        return False

    @property
    def next_ends_turn(self) -> bool:
        """Whether this is the last pass, and nobody after the one who acts has anything to do in it."""
        is_last_pass = self.order.passes(self.ranks) == self.order.pass_number
        return is_last_pass and all(map(self.is_idle, self.order.waiting(self.ranks)[1:]))

    def in_new_pass(self) -> Self:
        return self

    def after_turn(self) -> Self:
        """Clears the scores, and lets time pass."""
        raise NotImplementedError

    # The actor's action.

    @property
    def helps(self) -> bool:
        """Whether the action that is set up is meant for a friend."""
        return False

    @property
    def target_id(self) -> int | None:
        raise NotImplementedError

    def aimed_at(self, who: int) -> Self:
        raise NotImplementedError

    @property
    def action_is_over(self) -> bool:
        """Whether the actor has nothing left to do."""
        raise NotImplementedError

    def rolled(self, dice: Dice, result_id: str) -> Self:
        """Rolls the action that is set up. Its result then waits. An InputError says why it cannot be."""
        raise NotImplementedError

    @property
    def waiting(self) -> FightOutcome | None:
        """The result that waits for Apply."""
        raise NotImplementedError

    @property
    def result_is_final(self) -> bool:
        """Whether the result that has just come has no test to look at, and so needs no Apply."""
        return False

    @property
    def gives_way(self) -> bool:
        """Whether the one whose action it is has put it off, so that the next one acts."""
        return False

    def with_effects(self) -> Self:
        """Marks what the waiting result does, and clears it."""
        raise NotImplementedError

    @cached_property
    def _marked(self) -> Self:
        """The list shows this before Apply, which then need not work it out again."""
        return self.with_effects()

    def applied(self) -> Self:
        """Applies the waiting result, but never twice to the library."""
        after = self._marked if self.waiting else self
        if self.applied_before:
            return replace(after, applied_before=False).with_library(self.library)
        return after

    def with_library(self, library: Mapping[int, Any]) -> Self:
        return replace(self, library=library)

    def discarded(self) -> Self:
        raise NotImplementedError

    # The log.

    def for_log(self, outcome: FightOutcome) -> FightState:
        """The part of the state that is needed to show a roll and to roll it again."""
        raise NotImplementedError

    def _only(self, concerned: Collection[int | None], actor: int | None) -> Self:
        members = tuple(each for each in self.roster if each.id in concerned)
        roster = replace(self.roster, members=members)
        small = self.changed(roster=roster, order=Order(self.order.turn), actor=actor, ground=Ground())
        return small.without_leavers().discarded()

    def set_up_as(self, logged: FightState, actor: int) -> Self:
        """Gives the actor the plan that they had at a roll in the log."""
        raise NotImplementedError
