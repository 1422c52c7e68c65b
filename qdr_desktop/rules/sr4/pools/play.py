"""Rolling a test, and what can follow the roll: Edge, and the next roll of an extended test."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.sr4.pools.pool import Tally, hits_to_buy
from qdr_desktop.rules.sr4.pools.setup import Setup

EdgeUse = Literal["before", "after", "reroll", "long_shot", "negate"]


class Attempt(Struct, frozen=True):
    """The player's own dice in one roll. `first` holds them as they lay before Edge changed them."""

    tally: Tally
    size: int
    hits: int
    glitch: bool
    edge_use: EdgeUse | None = None
    first: Tally | None = None
    loss: int | None = None

    @property
    def critical(self) -> bool:
        return self.glitch and not self.hits


class Outcome(Struct, frozen=True):
    setup: Setup
    attempts: tuple[Attempt, ...]
    opponent: Tally | None = None
    helpers: tuple[Tally, ...] = ()
    bought: bool = False

    @property
    def last(self) -> Attempt:
        return self.attempts[-1]

    @property
    def edge_used(self) -> bool:
        return any(attempt.edge_use for attempt in self.attempts)

    @property
    def running_totals(self) -> list[int]:
        totals = [0]
        for attempt in self.attempts:
            totals.append(max(0, totals[-1] + attempt.hits - (attempt.loss or 0)))
        return totals[1:]

    @property
    def hits(self) -> int:
        return self.running_totals[-1]

    @property
    def goal(self) -> int:
        """The hits that this test needs to succeed."""
        return self.opponent.hits + 1 if self.opponent else self.setup.goal

    @property
    def success(self) -> bool:
        return self.hits >= self.goal

    @property
    def can_continue(self) -> bool:
        if self.setup.test.kind != "extended" or self.success or self.last.critical:
            return False
        return len(self.attempts) < self.setup.last_roll


def _attempt(
    setup: Setup, tally: Tally, size: int, use: EdgeUse | None = None, first: Tally | None = None
) -> Attempt:
    first_counts = use == "reroll" and not setup.test.reroll_clears_glitch
    glitch = use != "negate" and (tally.glitch or bool(first_counts and first and first.glitch))
    return Attempt(tally, size, setup.capped(tally.hits), glitch, use, first)


def _with_loss(setup: Setup, attempt: Attempt, dice: Dice, rolled: int | None = None) -> Attempt:
    test = setup.test
    if test.kind == "extended" and test.glitch_costs_hits and attempt.glitch and not attempt.critical:
        return replace(attempt, loss=rolled or dice.roll(test.glitch_die))
    return attempt


def _throw(setup: Setup, size: int, with_edge: bool, dice: Dice) -> Attempt:
    rule, count = setup.opening(size, with_edge)
    use: EdgeUse | None = ("before" if size > 0 else "long_shot") if with_edge else None
    return _with_loss(setup, _attempt(setup, rule.roll(setup.die, count, dice), size, use), dice)


def roll(setup: Setup, dice: Dice) -> Outcome:
    """Rolls a test. Dice are drawn for the helpers, then the player, then the opponent."""
    test = setup.test
    if test.edge_before and not setup.standing.edge_left:
        raise InputError(_("No Edge is left. Refresh it, or roll without."), "edge_before")
    helpers: tuple[Tally, ...] = ()
    if test.kind == "teamwork":
        helpers = tuple(setup.table_rule.roll(setup.die, size, dice) for size in test.helpers)
    bonus = min(sum(helper.hits for helper in helpers), test.leader_skill)
    attempt = _throw(setup, setup.size + bonus, test.edge_before, dice)
    opponent = None
    if test.kind == "opposed" and test.opponent_hits is not None:
        opponent = Tally(hits=test.opponent_hits)
    elif test.kind == "opposed":
        opponent = setup.table_rule.roll(setup.die, test.opponent_pool, dice)
    return Outcome(setup, (attempt,), opponent, helpers)


def hits_for_sale(setup: Setup) -> int:
    return hits_to_buy(setup.size)


def buy(setup: Setup) -> Outcome:
    return Outcome(setup, (_attempt(setup, Tally(hits=hits_for_sale(setup)), setup.size),), bought=True)


def roll_on(outcome: Outcome, dice: Dice, to_the_end: bool = False) -> Outcome:
    """The next roll of an extended test, or all that remain."""
    setup = outcome.setup
    while outcome.can_continue:
        attempt = _throw(setup, setup.size_in_roll(len(outcome.attempts)), False, dice)
        outcome = replace(outcome, attempts=(*outcome.attempts, attempt))
        if not to_the_end:
            break
    return outcome


def edge_uses(outcome: Outcome, points_left: int) -> list[EdgeUse]:
    """What Edge can still do for this result."""
    if outcome.edge_used or outcome.bought or points_left <= 0:
        return []
    last = outcome.last
    if last.size <= 0:
        return ["long_shot"]
    uses: list[EdgeUse] = ["reroll"] if last.tally.hits < len(last.tally.throws) else []
    uses.append("after")
    return [*uses, "negate"] if last.glitch else uses


def spend_edge(outcome: Outcome, use: EdgeUse, dice: Dice) -> Outcome:
    setup, last = outcome.setup, outcome.last
    if use not in edge_uses(outcome, 1):
        raise InputError(_("Edge cannot be used that way on this roll."))
    if use == "long_shot":
        attempt = _throw(setup, last.size, True, dice)
    else:
        throws, rule = last.tally.throws, setup.rule
        if use == "after":
            throws += setup.rule_of_six.throw(setup.die, setup.standing.edge, dice)
        elif use == "reroll":
            throws = tuple(t if t.hit else rule.read(setup.die.throw(dice), t.extra) for t in throws)
        changed = _attempt(setup, rule.judge(throws), last.size, use, last.tally)
        attempt = _with_loss(setup, changed, dice, last.loss)
    return replace(outcome, attempts=(*outcome.attempts[:-1], attempt))
