"""Exact odds for an action. Its rolls are independent, so each result is a sum over their hits."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count
from operator import mul

from qdr_desktop.dice import TypedDice
from qdr_desktop.errors import InputError
from qdr_desktop.odds.arithmetic import add, repeated, subtract
from qdr_desktop.odds.budget import CALL, PYTHON_STEP, charge
from qdr_desktop.odds.distribution import Distribution, merge
from qdr_desktop.odds.lazy import Array, np
from qdr_desktop.rules.die import D6
from qdr_desktop.rules.sr4.fight import damage, steps
from qdr_desktop.rules.sr4.fight.action import Action, Overrides, Role, Roller, Target
from qdr_desktop.rules.sr4.fight.resolve import SPIRIT, resist_size, size_of
from qdr_desktop.rules.sr4.fight.steps import Step
from qdr_desktop.rules.sr4.pools.pool import PoolRule
from qdr_desktop.rules.sr4.pools.pool_odds import PoolOdds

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
    """`physical` and `stun` hold the chance of each number of boxes, with 0 at index 0."""

    miss: float
    physical: tuple[float, ...]
    stun: tuple[float, ...]
    drop: float

    @property
    def wound(self) -> float:
        return min(1.0, sum(self.physical) + sum(self.stun))

    @property
    def boxes(self) -> list[float]:
        """Of either kind, from none up."""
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
    """`harm` is for one target. `gain` is a spirit's services, or the hits of a spell that does no damage."""

    success: float
    harm: HarmOdds | None = None
    gain: Distribution | None = None
    drain: Distribution | None = None


def _after_resisting(dvs: dict[int, float], resisted: Distribution) -> tuple[float, ...]:
    if not dvs or max(dvs) <= resisted.low:
        return (0.0,)
    arriving: Array = np.zeros(max(dvs) + 1)
    arriving[list(dvs)] = list(dvs.values())
    charge(CALL + len(arriving) * resisted.span)
    left = np.convolve(arriving, resisted.dense()[::-1])[resisted.high + 1 :]
    return (0.0, *left.tolist())


class _Calculator:
    def __init__(self, action: Action, overrides: Overrides) -> None:
        self.action, self.overrides = action, overrides

    def _known(self, step: Step, cap: int | None) -> int | None:
        """The hits, if they were rolled at the table."""
        key, escapes = step.key, self.action.edge_escapes_force
        edge_first = key in self.overrides.edge_first
        if (hits := self.overrides.hits.get(key)) is not None:
            return steps.given_hits(hits, cap, with_edge=edge_first, edge_escapes=escapes)
        if key not in self.overrides.faces:
            return None
        try:
            attempt = steps.throw(
                step, self.action.glitches, TypedDice(self.overrides.faces[key]), edge_first=edge_first
            )
        except InputError:
            return None  # still being typed
        return steps.rolled_hits(attempt, cap, edge_escapes=escapes)

    def roll(self, role: Role, who: Roller, size: int, cap: int | None = None) -> Distribution:
        step = Step(role, who, size_of(self.overrides, role, who.id, size))
        if (known := self._known(step, cap)) is not None:
            return Distribution.constant(known)
        if role in steps.SUMMED:
            return repeated(D6.odds(), step.size)
        if step.key not in self.overrides.edge_first:
            return hits_of(step.size) if cap is None else hits_of(step.size).clipped(None, cap)
        own, from_edge = (hits_of(dice, rule_of_six=step.size > 0) for dice in (step.size, who.edge))
        return capped(own, from_edge, cap, edge_escapes=self.action.edge_escapes_force)

    def attack(self) -> Distribution:
        return self.roll("attack", self.action.actor, self.action.pool.size, self.action.hit_cap)

    def countered(self, hits: Distribution, target: Target, *, resisting: bool) -> Distribution:
        counter = self.action.counterspelling
        if counter and target.guarded and counter.resists == resisting:
            return add(hits, self.roll("counter", counter.who, counter.dice))
        return hits

    def defence(self, target: Target) -> Distribution:
        return hits_of(0) if target.defence is None else self.roll("defence", target.who, target.defence.size)

    def net_hits(self, target: Target) -> Distribution:
        return margin(self.attack(), self.countered(self.defence(target), target, resisting=False))

    @cached_property
    def scatter(self) -> dict[tuple[int, int], float]:
        """The chance of each (metres off the aim, net hits that add to the DV)."""
        action = self.action
        assert action.scatter and action.blow
        net = self.net_hits(action.targets[0]) if action.targets else self.attack()
        rolled = self.roll("scatter", action.actor, action.scatter.dice)
        charge(PYTHON_STEP * len(net) * len(rolled))
        chances: dict[tuple[int, int], float] = defaultdict(float)
        for hits, chance in net.clipped(0, None).items():
            for total, of_total in rolled.items():
                added = hits if action.blow.net_hits_add else 0
                chances[damage.scattered(action.scatter, total, hits), added] += chance * of_total
        return chances

    def arrivals(self, target: Target) -> Iterator[tuple[tuple[int, int] | None, float]]:
        """Each way that it can go, and its chance: (net hits, metres from a blast), or None for a miss."""
        if not self.action.scatter:
            yield from (
                ((net, 0) if net > 0 else None, chance) for net, chance in self.net_hits(target).items()
            )
            return
        assert self.action.blow
        directions, reach = self.roll("direction", self.action.actor, 1), damage.blast_reach(self.action.blow)
        for (metres, net), chance in self.scatter.items():
            charge(3 * PYTHON_STEP * len(directions))
            for direction, of_direction in directions.items():
                away = damage.metres_from_blast(target, metres, direction if metres else 1)
                yield None if away is None or away >= reach else (net, away), chance * of_direction

    def harm(self, target: Target) -> HarmOdds:
        action, miss = self.action, 0.0
        assert action.blow
        dvs: dict[bool, dict[int, float]] = {False: defaultdict(float), True: defaultdict(float)}
        for arrival, chance in self.arrivals(target):
            if arrival is None:
                miss += chance
            elif wound := damage.wound_from(action.blow, target, *arrival):
                dvs[wound.stun][max(0, wound.dv)] += chance
        resisted = hits_of(0)
        if action.kind != "direct":
            resisted = self.roll("resist", target.who, resist_size(action, target))
        resisted = self.countered(resisted, target, resisting=True)
        physical, stun = _after_resisting(dvs[False], resisted), _after_resisting(dvs[True], resisted)
        drop = sum(physical[max(1, target.dropped_by_physical) :]) + sum(
            stun[max(1, target.dropped_by_stun) :]
        )
        return HarmOdds(min(1.0, miss), physical, stun, min(1.0, drop))

    def most_net_hits(self) -> Distribution:
        """Over all the targets, who share the casting roll and the Counterspelling."""
        counter, parts = self.action.counterspelling, []
        countering = self.roll("counter", counter.who, counter.dice) if counter else hits_of(0)
        defences = [(self.defence(target), target.guarded) for target in self.action.targets]
        attack = self.attack()
        charge(CALL * len(defences) * (attack.high + 1) * len(countering))
        for extra, of_extra in countering.items():
            # The lowest defence, as far as it can matter.
            at_least = np.ones(attack.high + 2)
            for hits, guarded in defences:
                shift = extra if guarded else 0
                at_least *= [hits.at_least(least - shift) for least in range(attack.high + 2)]
            lowest = Distribution.from_dense(0, at_least - np.append(at_least[1:], 0.0))
            parts.append(subtract(attack, lowest).clipped(0, None).scaled(of_extra))
        return merge(parts)

    def drain(self, hits: Distribution | None) -> Distribution | None:
        action, drain = self.action, self.action.drain
        if drain is None:
            return None
        if hits is None:
            hits = self.most_net_hits() if drain.net_hits_add and action.targets else hits_of(0)
        values = hits.mapped(lambda each: damage.drain_value(action, drain, each))
        return subtract(values, self.roll("drain", action.actor, drain.pool.size)).clipped(0, None)


def harm_odds(action: Action, target: Target, overrides: Overrides | None = None) -> HarmOdds:
    return _Calculator(action, overrides or Overrides()).harm(target)


def wound_chances(action: Action, overrides: Overrides) -> dict[int, float]:
    """For each target, by id."""
    calculator = _Calculator(action, overrides)
    return {target.who.id: calculator.harm(target).wound for target in action.targets if action.blow}


def odds(action: Action, overrides: Overrides | None = None) -> ActionOdds:
    """Against the first target, if there are several."""
    calculator = _Calculator(action, overrides or Overrides())
    if action.conjures:
        spirit = calculator.roll("spirit", SPIRIT, action.spirit_dice)
        net = subtract(calculator.attack(), spirit)
        gain = net.mapped(lambda hits: damage.services(action, hits))
        return ActionOdds(net.at_least(1), gain=gain, drain=calculator.drain(spirit))
    if action.blow and action.targets:
        harm = calculator.harm(action.targets[0])
        return ActionOdds(1 - harm.miss, harm, drain=calculator.drain(None))
    net = calculator.net_hits(action.targets[0]) if action.targets else calculator.attack()
    return ActionOdds(net.at_least(1), gain=net.clipped(0, None), drain=calculator.drain(None))
