"""After the roll: the chance that a point of Edge helps whoever spends it."""

from math import prod

from msgspec.structs import replace

from qdr_desktop.odds.budget import CALL, charge
from qdr_desktop.odds.distribution import Distribution
from qdr_desktop.rules.sr4.fight import odds, resolve, steps
from qdr_desktop.rules.sr4.fight.action import key_of
from qdr_desktop.rules.sr4.fight.resolve import Harm, Result
from qdr_desktop.rules.sr4.fight.steps import Step
from qdr_desktop.rules.sr4.pools.play import EdgeUse

EdgeOdds = dict[tuple[str, EdgeUse], float]  # by the step's key and the use


def _new_hits(result: Result, step: Step, use: EdgeUse) -> Distribution:
    assert step.attempt
    tally, nothing = step.attempt.tally, odds.hits_of(0)
    own, from_edge = Distribution.constant(tally.hits), nothing
    if use == "reroll":
        own = odds.hits_of(len(tally.throws) - tally.hits).mapped(lambda hits: hits + tally.hits)
    else:
        from_edge = odds.hits_of(step.who.edge, rule_of_six=use == "after")
    cap = result.action.hit_cap if step.role == "attack" else None
    return odds.capped(own, from_edge, cap, edge_escapes=result.action.edge_escapes_force)


def _boxes(result: Result, harm: Harm) -> Distribution:
    """Certain, unless the target has yet to resist."""
    resist = result.step("resist", harm.who)
    if not resist or resist.attempt or resist.given or key_of("boxes", harm.who) in result.overrides.figures:
        return Distribution.constant(harm.boxes)
    return odds.hits_of(resist.size).mapped(lambda hits: max(0, harm.boxes - hits))


def _better(now: Result, then: Result, step: Step) -> float:
    action = now.action
    if step.role == "drain":
        return float(then.drain < now.drain)
    if step.role == "shock":
        return float(then.harms[-1].shocked_down < now.harms[-1].shocked_down)
    if action.conjures:
        return float(then.net_hits > max(0, now.net_hits))
    if then.blast and now.blast and step.role != "resist":
        closer, farther = then.blast[0] < now.blast[0], then.blast[0] > now.blast[0]
        return float(closer if step.role == "attack" else farther)
    pairs = list(zip(now.harms, then.harms, strict=True))
    if not action.blow and step.role == "attack":
        gains = any(new.net_hits > max(0, old.net_hits) for old, new in pairs)
        return float(gains if pairs else then.hits > now.hits)
    if not action.blow:
        return float(any(max(0, new.net_hits) < old.net_hits for old, new in pairs))
    if step.role == "attack":
        return 1 - prod(_boxes(then, new).below(old.boxes + 1) for old, new in pairs)
    return float(any(new.boxes < old.boxes for old, new in pairs))


def _narrowed(result: Result, step: Step) -> Result:
    """To the one target whose roll it is, so that a crowd costs no more than its size."""
    if step.role not in ("defence", "resist", "shock"):
        return result
    action = result.action
    kept = {step.who.id, action.targets[0].who.id} if action.scatter else {step.who.id}
    targets = tuple(target for target in action.targets if target.who.id in kept)
    rolls = tuple(
        each for each in result.steps if each.who.id in kept or each.role not in ("defence", "resist")
    )
    harms = tuple(harm for harm in result.harms if harm.who in kept)
    return replace(result, action=replace(action, targets=targets), steps=rolls, harms=harms)


def edge_odds(result: Result) -> EdgeOdds:
    """To help is to deal more boxes or take fewer, to scatter less, or to get more from a spirit or spell."""
    chances: EdgeOdds = {}
    for step in result.steps:
        now = _narrowed(result, step)
        for use in steps.edge_uses(step):
            if use == "negate":
                continue
            hits = _new_hits(now, step, use)
            charge(3 * CALL * len(hits) * len(now.steps))
            better = ((n, chance) for n, chance in hits.items() if n > step.hits)
            helps = sum(
                chance * _better(now, resolve.supposing(now, step.key, n), step) for n, chance in better
            )
            chances[step.key, use] = min(1.0, helps)
    return chances
