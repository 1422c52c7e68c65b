"""After the roll: the chance that a point of Edge helps whoever spends it."""

from qdr_desktop.odds.budget import CALL, charge
from qdr_desktop.odds.distribution import Distribution
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.rolls import steps
from qdr_desktop.rules.sr4.fight.rolls.odds import capped, hits_of
from qdr_desktop.rules.sr4.fight.rolls.result import Result, supposing
from qdr_desktop.rules.sr4.fight.rolls.steps import Step
from qdr_desktop.rules.sr4.pools.play import EdgeUse

EdgeOdds = dict[tuple[str, EdgeUse], float]  # by the step's key and the use
_NEGLIGIBLE = 1e-10  # the Rule of Six has a long tail, and each number of hits is played through


def hits_with_edge(result: Result[Action], step: Step, use: EdgeUse) -> Distribution:
    assert step.attempt
    tally, nothing = step.attempt.tally, hits_of(0)
    own, from_edge = Distribution.constant(tally.hits), nothing
    if use == "reroll":
        own = hits_of(len(tally.throws) - tally.hits).mapped(lambda hits: hits + tally.hits)
    else:
        from_edge = hits_of(step.who.edge, rule_of_six=use == "after")
    cap = result.action.planned_rolls[step.key].cap
    return capped(own, from_edge, cap, edge_escapes=result.action.edge_escapes_force)


def _helps(now: Result[Action], then: Result[Action], step: Step) -> float:
    return float(then.drain < now.drain) if step.role == "drain" else now.action.is_better(now, then, step)


def edge_odds(result: Result[Action], most_rolls: int | None = None) -> EdgeOdds:
    """For each use of Edge on each of the first rolls. The action says what counts as help."""
    chances: EdgeOdds = {}
    for step in result.steps[:most_rolls]:
        uses = [use for use in steps.edge_uses(step) if use != "negate"]
        now = result.action.narrowed(result, step) if uses else result
        helps_at: dict[int, float] = {}  # by the number of hits, which the uses share
        for use in uses:
            hits = hits_with_edge(now, step, use)
            helps = 0.0
            for n, chance in hits.items():
                if n <= step.hits or chance < _NEGLIGIBLE:
                    continue
                if n not in helps_at:
                    charge(3 * CALL * len(now.steps))
                    helps_at[n] = _helps(now, supposing(now, step.key, n), step)
                if helps_at[n] == 1:  # where these hits are sure to help, so are any more
                    helps += hits.at_least(n)
                    break
                helps += chance * helps_at[n]
            chances[step.key, use] = min(1.0, helps)
    return chances
