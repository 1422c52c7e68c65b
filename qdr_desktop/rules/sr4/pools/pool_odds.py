"""Exact odds for one pool, under any die and any glitch rule.

The dice of a pool are independent chains of throws, and both the hits and the glitch margin
(2 × failures − dice) are sums over throws. So each is one chain's distribution, raised to the pool's size.
"""

from collections.abc import Callable
from functools import cached_property

from qdr_desktop.odds.arithmetic import repeated
from qdr_desktop.odds.budget import PYTHON_STEP, charge
from qdr_desktop.odds.chains import chain_odds
from qdr_desktop.odds.distribution import Distribution, merge
from qdr_desktop.rules.die import Die
from qdr_desktop.rules.report import Throw
from qdr_desktop.rules.sr4.pools.pool import PoolRule


class PoolOdds:
    """The odds of one die under one rule, for a pool of any size."""

    def __init__(self, rule: PoolRule, die: Die) -> None:
        self._rule = rule
        self._die = die
        self._margins: dict[tuple[bool, bool], Distribution] = {}

    @cached_property
    def _faces(self) -> Distribution:
        return self._die.odds()

    @property
    def hit_chance(self) -> float:
        return self._faces.at_least(self._rule.target)

    def _chain(
        self, gain: Callable[[Throw], int], allowed: Callable[[Throw], bool] = lambda _: True
    ) -> Distribution:
        """The sum of `gain` over one die's throws, in the cases where each of them is `allowed`."""
        rule = self._rule

        def faces(extra: bool) -> Distribution:
            charge(PYTHON_STEP * len(self._faces))
            pairs = (pair for pair in self._faces.items() if allowed(rule.read(pair[0], extra)))
            return Distribution.of(pairs, self._faces.endless)

        def step(extra: bool, value: int) -> tuple[int, bool | None]:
            return gain(rule.read(value, extra)), rule.throws_again(value) or None

        return chain_odds(False, faces, step)

    def _margin(self, throw: Throw) -> int:
        return 2 * self._rule.counts_failure(throw) - self._rule.counts_die(throw)

    @cached_property
    def _hits_of_one(self) -> Distribution:
        return self._chain(lambda throw: throw.hit)

    @cached_property
    def _hits_of_one_rerolled(self) -> Distribution:
        # A throw is coded as 2 × (brings another) + (ends up a hit).
        rule, hit = self._rule, self.hit_chance
        pairs = []
        charge(PYTHON_STEP * len(self._faces))
        for value, chance in self._faces.items():
            saved = 1.0 if rule.read(value).hit else hit
            again = 2 * rule.throws_again(value)
            pairs += [(again + 1, chance * saved), (again, chance * (1 - saved))]
        codes = Distribution.of(pairs, self._faces.endless)
        return chain_odds(True, lambda _: codes, lambda _, code: (code % 2, code >= 2 or None))

    def hits(self, size: int) -> Distribution:
        self._rule.check(self._die, size)
        return repeated(self._hits_of_one, size)

    def hits_after_reroll(self, size: int) -> Distribution:
        return repeated(self._hits_of_one_rerolled, size)

    def _margin_reached(self, size: int, no_hit: bool, no_failure: bool) -> float:
        rule = self._rule
        if (no_hit, no_failure) not in self._margins:
            self._margins[no_hit, no_failure] = self._chain(
                self._margin, lambda t: not (no_hit and t.hit) and not (no_failure and rule.counts_failure(t))
            )
        return repeated(self._margins[no_hit, no_failure], size).at_least(rule.glitch_margin)

    def glitch(self, size: int, critical: bool = False) -> float:
        """The chance of any glitch, or of a critical one."""
        if size <= 0:
            return 0.0
        chance = self._margin_reached(size, critical, False)
        if size <= -self._rule.glitch_margin:  # Gremlins would let so few dice glitch with no failure at all
            chance -= self._margin_reached(size, critical, True)
        return max(0.0, chance)

    def hits_when_glitching(self, size: int) -> Distribution:
        """The part of `hits` that glitches. Hits and margin travel together as the two digits of one sum."""
        if size <= 0:
            return merge([])
        rule = self._rule
        base = 4 * max(repeated(self._chain(self._margin), size).reach, 1) + 2

        def part(allowed: Callable[[Throw], bool]) -> Distribution:
            both = repeated(self._chain(lambda t: t.hit * base + self._margin(t), allowed), size)
            hits, margin = divmod(both.values + base // 2, base)
            glitching = margin - base // 2 >= rule.glitch_margin
            return Distribution.from_unsorted(hits[glitching], both.chances[glitching], both.endless)

        found = part(lambda _: True)
        if size <= -rule.glitch_margin:
            return found.without(part(lambda throw: not rule.counts_failure(throw)))
        return found
