"""Exact odds for a whole test, and for what Edge would do to it."""

from functools import cached_property

from qdr_desktop.odds.arithmetic import add, given, repeated, subtract
from qdr_desktop.odds.budget import foresee, spent
from qdr_desktop.odds.distribution import Distribution, merge
from qdr_desktop.odds.summary import Summary
from qdr_desktop.rules.sr4.pools.chances import Sr4Odds
from qdr_desktop.rules.sr4.pools.play import EdgeUse, Outcome, edge_uses
from qdr_desktop.rules.sr4.pools.pool import PoolRule
from qdr_desktop.rules.sr4.pools.pool_odds import PoolOdds
from qdr_desktop.rules.sr4.pools.setup import Setup

_ADVICE: tuple[EdgeUse | None, ...] = (None, "before", "after", "reroll")


class _Calculator:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._pools: dict[PoolRule, PoolOdds] = {}
        self._later_rolls: dict[int, Distribution] = {}

    def pool(self, rule: PoolRule) -> PoolOdds:
        if rule not in self._pools:
            self._pools[rule] = PoolOdds(rule, self.setup.die)
        return self._pools[rule]

    def capped(self, hits: Distribution) -> Distribution:
        cap = self.setup.test.hit_cap
        return hits if cap is None else hits.clipped(None, cap)

    @cached_property
    def sizes(self) -> Distribution:
        """The player's pool, which helpers make random."""
        setup, bonus = self.setup, Distribution.constant(0)
        if setup.test.kind == "teamwork":
            bonus = (
                self.pool(setup.table_rule).hits(sum(setup.test.helpers)).clipped(0, setup.test.leader_skill)
            )
        return add(bonus, Distribution.constant(setup.size))

    @cached_property
    def opponent(self) -> Distribution:
        test = self.setup.test
        if test.opponent_hits is not None:
            return Distribution.constant(test.opponent_hits)
        return self.pool(self.setup.table_rule).hits(test.opponent_pool)

    def hits_of(self, size: int, use: EdgeUse | None) -> Distribution:
        setup = self.setup
        if size <= 0 and use != "before":
            return Distribution.constant(0)
        if use == "reroll":
            return self.capped(self.pool(setup.rule).hits_after_reroll(size))
        rule, count = setup.opening(size, use == "before")
        hits = self.pool(rule).hits(count)
        if use == "after":
            hits = add(hits, self.pool(setup.rule_of_six).hits(setup.standing.edge))
        return self.capped(hits)

    def hits(self, use: EdgeUse | None) -> Distribution:
        return given([self.sizes], lambda size: self.hits_of(size, use))

    def glitch(self, with_edge: bool, critical: bool) -> float:
        openings = ((self.setup.opening(size, with_edge), chance) for size, chance in self.sizes.items())
        return sum(chance * self.pool(rule).glitch(count, critical) for (rule, count), chance in openings)

    def success(self, hits: Distribution) -> float:
        if self.setup.test.kind == "opposed":
            return subtract(hits, self.opponent).at_least(1)
        return hits.at_least(self.setup.goal)

    def progress(self, size: int, with_edge: bool) -> Distribution:
        """What one roll adds to an extended test. Critical glitches are left out: they end it."""
        test = self.setup.test
        rule, count = self.setup.opening(size, with_edge)
        pool = self.pool(rule)
        if not test.glitch_costs_hits:
            return self.capped(pool.hits(count).without(Distribution.of([(0, pool.glitch(count, True))])))
        glitching = pool.hits_when_glitching(count)
        survived = self.capped(glitching.part(glitching.values > 0))
        clean = self.capped(pool.hits(count).without(glitching))
        return merge([clean, subtract(survived, Distribution.uniform(1, test.glitch_die))])

    def later_progress(self, size: int) -> Distribution:
        if size not in self._later_rolls:
            self._later_rolls[size] = self.progress(size, False)
        return self._later_rolls[size]

    def within(self, with_edge: bool) -> list[float]:
        setup, start = self.setup, spent()
        running, finished = Distribution.constant(0), [0.0]
        for index in range(setup.last_roll):
            size = setup.size_in_roll(index)
            gain = self.progress(size, True) if with_edge and not index else self.later_progress(size)
            running = add(running, gain).clipped(0, None)
            finished.append(min(1.0, finished[-1] + running.at_least(setup.goal)))
            running = running.part(running.values < setup.goal)
            if running.mass < 1e-13:
                break
            foresee((spent() - start) / (index + 1))
        return finished[1:]


def odds(setup: Setup) -> Sr4Odds[Summary]:
    calculator, test = _Calculator(setup), setup.test
    chosen: EdgeUse | None = "before" if test.edge_before else None
    uses = _ADVICE if setup.standing.edge else (chosen,)
    glitch, critical = (calculator.glitch(test.edge_before, only) for only in (False, True))
    if test.kind == "extended":
        within = {use: calculator.within(use == "before") for use in uses[:2]}
        advice = {use: chances[-1] for use, chances in within.items()}
        first_roll = Summary.of(calculator.hits(chosen))
        return Sr4Odds(first_roll, advice[chosen], glitch, critical, advice, within=within[chosen])
    hits = {use: calculator.hits(use) for use in uses}
    advice = {use: calculator.success(hits[use]) for use in uses}
    tie = loss = 0.0
    if test.kind == "opposed":
        net = subtract(hits[chosen], calculator.opponent)
        tie, loss = net.exactly(0), net.below(0)
    return Sr4Odds(Summary.of(hits[chosen]), advice[chosen], glitch, critical, advice, tie, loss)


def rescue_odds(outcome: Outcome) -> dict[EdgeUse, float]:
    """For a test that has failed: the chance that each remaining use of Edge makes it succeed."""
    setup, last = outcome.setup, outcome.last
    if outcome.success or outcome.can_continue or setup.test.kind == "initiative":
        return {}
    if setup.test.kind == "extended" and setup.test.glitch_costs_hits:
        return {}  # the glitch, judged anew, would change the total too
    if last.critical and len(outcome.attempts) < setup.last_roll and setup.test.kind == "extended":
        return {}  # Edge would reopen the test, not decide it
    calculator = _Calculator(setup)
    single, edge = calculator.pool(setup.single_throws), setup.standing.edge
    more = {
        "reroll": lambda: repeated(single.hits(1), len(last.tally.throws) - last.tally.hits),
        "after": lambda: calculator.pool(setup.rule_of_six).hits(edge),
        "long_shot": lambda: single.hits(edge),
    }
    needed = outcome.goal - (outcome.hits - last.hits)
    return {
        use: calculator.capped(add(more[use](), Distribution.constant(last.tally.hits))).at_least(needed)
        for use in edge_uses(outcome, 1)
        if use in more
    }
