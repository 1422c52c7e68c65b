"""Exact odds for an action. Its rolls are independent, so each result is a sum over their hits."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from operator import mul
from typing import TYPE_CHECKING, Any

from qdr_desktop.dice import TypedDice
from qdr_desktop.errors import InputError
from qdr_desktop.odds.arithmetic import add, repeated, subtract
from qdr_desktop.odds.budget import CALL, charge
from qdr_desktop.odds.distribution import Distribution
from qdr_desktop.odds.lazy import Array, np
from qdr_desktop.rules.die import D6
from qdr_desktop.rules.sr4.fight.rolls import steps
from qdr_desktop.rules.sr4.fight.rolls.records import CombatantRef, Overrides, Role, key_of
from qdr_desktop.rules.sr4.fight.rolls.result import step_for
from qdr_desktop.rules.sr4.fight.rolls.steps import Step
from qdr_desktop.rules.sr4.pools.pool import PoolRule
from qdr_desktop.rules.sr4.pools.pool_odds import PoolOdds

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.actions.base import Action

_PLAIN, _RULE_OF_SIX = PoolOdds(PoolRule(), D6), PoolOdds(PoolRule(again=6), D6)
_ROUNDING = 1e-12


@lru_cache(maxsize=512)
def hits_of(size: int, *, rule_of_six: bool = False) -> Distribution:
    return (_RULE_OF_SIX if rule_of_six else _PLAIN).hits(max(0, size))


# The same few pairs come up for every fire mode and kind of ammunition.
margin = lru_cache(maxsize=256)(subtract)


def capped(
    own: Distribution, from_edge: Distribution, cap: int | None, *, edge_escapes: bool
) -> Distribution:
    """`steps.capped`, for every number of hits at once."""
    if edge_escapes:
        return add(own if cap is None else own.clipped(None, cap), from_edge)
    both = add(own, from_edge)
    return both if cap is None else both.clipped(None, cap)


@dataclass(frozen=True)
class HarmOdds:
    """The odds of what an attack does to one target.

    `physical` and `stun` hold the chance of each number of boxes, with 0 at index 0.
    """

    miss: float
    physical: tuple[float, ...]
    stun: tuple[float, ...]
    drop: float

    @property
    def wound(self) -> float:
        return min(1.0, sum(self.physical) + sum(self.stun))

    @property
    def boxes(self) -> list[float]:
        """The chance of each number of boxes, Physical or Stun, with 0 at index 0."""
        either = [0.0] * max(len(self.physical), len(self.stun))
        for track in (self.physical, self.stun):
            for boxes, chance in enumerate(track):
                either[boxes] += chance
        unhurt = 1 - self.wound
        return [max(self.miss, unhurt if unhurt > _ROUNDING else 0.0), *either[1:]]

    @property
    def mean(self) -> float:
        return sum(sum(map(mul, count(), track)) for track in (self.physical, self.stun))


@dataclass(frozen=True)
class ActionOdds:
    """`harm` is for one target. `gain` is a spirit's services, or the hits of a spell that does no damage.

    `rigger` is the boxes of whoever is jumped into that target.
    """

    success: float
    harm: HarmOdds | None = None
    gain: Distribution | None = None
    drain: Distribution | None = None
    rigger: Distribution | None = None

    @property
    def outcomes(self) -> Distribution:
        """The boxes, or else the gain."""
        if self.harm:
            return Distribution.of(enumerate(self.harm.boxes))
        return hits_of(0) if self.gain is None else self.gain


def after_resisting(dvs: dict[int, float], resisted: Distribution) -> tuple[float, ...]:
    """Turns the chance of each DV into the chance of each number of boxes, with 0 at index 0."""
    if not dvs or max(dvs) <= resisted.low:
        return (0.0,)
    arriving: Array = np.zeros(max(dvs) + 1)
    arriving[list(dvs)] = list(dvs.values())
    charge(CALL + len(arriving) * resisted.span)
    left = np.convolve(arriving, resisted.dense()[::-1])[resisted.high + 1 :]
    return (0.0, *left.tolist())


class Chances:
    """The odds of an action's planned rolls, with typed dice and Edge before the roll taken in."""

    def __init__(self, action: Action, overrides: Overrides | None = None) -> None:
        self._action, self._overrides = action, overrides or Overrides()
        self.shared: dict[str, Any] = {}  # for what an action works out once for all its targets
        self._prefix = ""

    def part(self, prefix: str) -> Chances:
        """Returns the odds for an action within this one, whose roles have that prefix."""
        part = Chances(self._action, self._overrides)
        part._prefix = prefix
        return part

    def _known(self, step: Step, cap: int | None) -> int | None:
        """The hits, if they were rolled at the table."""
        key, overrides, escapes = step.key, self._overrides, self._action.edge_escapes_force
        edge_first = key in overrides.edge_first
        if (hits := overrides.hits.get(key)) is not None:
            return steps.given_hits(hits, cap, with_edge=edge_first, edge_escapes=escapes)
        if key not in overrides.faces:
            return None
        try:
            attempt = steps.throw(
                step, self._action.table_rules, TypedDice(overrides.faces[key]), edge_first=edge_first
            )
        except InputError:
            return None  # still being typed
        return steps.rolled_hits(attempt, cap, edge_escapes=escapes)

    def hits(self, role: Role, who: CombatantRef) -> Distribution:
        """The odds of what `Play.hits` would return."""
        key = key_of(self._prefix + role, who.id)
        planned = self._action.planned_rolls[key]
        step, cap = step_for(planned, key, self._overrides), planned.cap
        if (known := self._known(step, cap)) is not None:
            return Distribution.constant(known)
        if step.sides:
            return repeated(Distribution.uniform(1, step.sides), step.size)
        if key not in self._overrides.edge_first:
            return hits_of(step.size) if cap is None else hits_of(step.size).clipped(None, cap)
        own, from_edge = (hits_of(dice, rule_of_six=step.size > 0) for dice in (step.size, who.edge))
        return capped(own, from_edge, cap, edge_escapes=self._action.edge_escapes_force)


def odds_of(action: Action, overrides: Overrides | None = None) -> ActionOdds:
    """Works out an action's odds with its drain, against the first target if there are several."""
    chances = Chances(action, overrides)
    odds, drain = action.odds(chances), action.drain
    if drain is None:
        return odds
    values = action.draining_odds(chances).mapped(lambda hits: action.drain_value(drain, hits))
    left = subtract(values, chances.hits("drain", action.actor)).clipped(0, None)
    return replace(odds, drain=left)
