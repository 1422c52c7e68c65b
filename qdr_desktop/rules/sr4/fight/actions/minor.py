"""What the small actions between attacks share, such as standing up or reloading."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Self

from qdr_desktop.i18n import N_, _
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.groups import Group
from qdr_desktop.rules.sr4.fight.actions.options import Option
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import Effect, Effects, SpendAction
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.odds import ActionOdds, Chances
from qdr_desktop.rules.sr4.fight.rolls.records import OWN_ROLL, Cost
from qdr_desktop.rules.sr4.fight.rolls.result import Play, Result
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll, Step
from qdr_desktop.rules.sr4.pools.terms import Pool

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

FREE, SIMPLE, COMPLEX = Cost(actions=0), Cost(actions=1), Cost(actions=2)
_COST_WORDS = (N_("It is a Free Action."), N_("It is a Simple Action."), N_("It takes the whole action."))


def cost_of_free_action(actor: Combatant) -> Cost:
    """A second Free Action in a pass takes a Simple one."""
    return SIMPLE if actor.state.phase.free_spent else FREE


def cost_words(cost: Cost) -> str:
    return _(_COST_WORDS[max(0, min(cost.actions, COMPLEX.actions))])


class ResumeMainAction(Effect, frozen=True):
    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.planning(action=combatant.plan.main_action)


class MinorAction(Action, frozen=True, kw_only=True):
    """It rolls no dice unless a subclass lists some. Afterwards the actor is set up as before it."""

    group: ClassVar[Group | None] = "tactics"
    needs_fight: ClassVar[bool] = True

    pool: Pool = Pool()

    @classmethod
    def when_chosen(cls, actor: Combatant, key: ActionKey) -> Combatant:
        return actor

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        return []

    def rolls(self) -> list[PlannedRoll]:
        return []

    def resolve(self, play: Play) -> Result[Self]:
        for roll in self.rolls():
            play.hits(roll.role, roll.who)
        return Result(self)

    def all_effects(self, result: Result[Action]) -> Effects:
        """Only what takes a Simple Action or more ends the actor's aim and full defence."""
        for effect in super().all_effects(result):
            if self.cost.actions or not isinstance(effect, SpendAction):
                yield effect
        yield ResumeMainAction(self.actor.id)

    def odds(self, chances: Chances) -> ActionOdds:
        return ActionOdds(1.0)

    def preview(self) -> list[str]:
        return [cost_words(self.cost)]

    def detail(self, result: Result[Action]) -> list[str]:
        return [cost_words(self.cost)]


class MinorTest(MinorAction, frozen=True, kw_only=True):
    """A small action that needs a test if it has a `threshold`."""

    threshold: int = 0

    def rolls(self) -> list[PlannedRoll]:
        return [PlannedRoll(OWN_ROLL, self.actor, self.pool)] if self.threshold else []

    def odds(self, chances: Chances) -> ActionOdds:
        if not self.rolls():
            return super().odds(chances)
        hits = chances.hits(OWN_ROLL, self.actor)
        return ActionOdds(hits.at_least(max(1, self.threshold)), gain=hits)

    def succeeded(self, result: Result[Action]) -> bool:
        return not result.steps or result.hits >= max(1, self.threshold)

    def is_better(self, now: Result[Action], then: Result[Action], step: Step) -> float:
        if self.threshold and not self.succeeded(now):
            return float(self.succeeded(then))
        return super().is_better(now, then, step)
