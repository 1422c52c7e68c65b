"""A Shadowrun 4 result in words, with its working."""

from msgspec.structs import replace

from qdr_desktop.phrases import counted, number, term
from qdr_desktop.rules.die import D6
from qdr_desktop.rules.report import DiceRow, Report, Tone
from qdr_desktop.rules.sr4.play import Attempt, EdgeUse, Outcome
from qdr_desktop.rules.sr4.pool import Tally
from qdr_desktop.rules.sr4.setup import CRITICAL_SUCCESS, SPECIALISATION_BONUS, Setup

EDGE_SPENT: dict[EdgeUse, str] = {
    "before": "Edge before the roll",
    "after": "Edge dice added",
    "reroll": "Edge: misses rerolled",
    "long_shot": "Edge: long shot",
    "negate": "Edge: glitch negated",
}


def pool_working(setup: Setup, helped: int = 0) -> str:
    """'8 + 2 specialisation − 1 wounds = 9 dice'."""
    test = setup.test
    size = setup.size + helped
    _, dice = setup.opening(size, test.edge_before)
    if test.edge_before and size <= 0:
        return f"Long shot: {counted(dice, 'Edge die', 'Edge dice')}"
    parts = {
        "modifier": test.modifier,
        "specialisation": SPECIALISATION_BONUS * test.specialised,
        "wounds": 0 if test.resists_damage else setup.character.wound_modifier,
        "helpers": helped,
        "Edge": setup.character.edge * test.edge_before,
    }
    steps = "".join(f" {term(value)} {name}" for name, value in parts.items() if value)
    total = counted(dice, "die", "dice") if dice else "no dice"
    return f"{number(test.pool)}{steps} = {total}" if steps else total


def _glitch_working(setup: Setup, tally: Tally) -> str:
    failures = counted(tally.failures, "one" if setup.rule.fail == 1 else "failure")
    return f"{failures} of {counted(tally.dice, 'die', 'dice')}; a glitch takes {tally.needed}"


def _glitch_word(glitch: bool, critical: bool) -> str:
    return "critical glitch" if critical else "glitch" if glitch else ""


def _hits(attempt: Attempt) -> str:
    rolled = f" ({attempt.tally.hits} rolled)" if attempt.hits < attempt.tally.hits else ""
    return counted(attempt.hits, "hit") + rolled


def _verdict(outcome: Outcome) -> tuple[str, str]:
    """The headline and the line under it, glitches aside."""
    setup, last = outcome.setup, outcome.last
    test = setup.test
    if test.kind == "initiative":
        score = max(0, last.size) + last.hits
        return f"Initiative {score}", f"{max(0, last.size)} + {_hits(last)}"
    if outcome.opponent:
        net = last.hits - outcome.opponent.hits
        theirs = _glitch_word(outcome.opponent.glitch, outcome.opponent.critical)
        detail = f"{_hits(last)} against {outcome.opponent.hits}" + (
            theirs and f"; the opponent has a {theirs}"
        )
        return counted(net, "net hit") if net > 0 else f"Lost by {-net}" if net else "Tie", detail
    if test.kind == "extended":
        rolls = counted(len(outcome.attempts), "roll")
        state = "Done" if outcome.success else "Still going" if outcome.can_continue else "Failed"
        return f"{outcome.hits} of {setup.goal}", f"{state} after {rolls}"
    if not test.threshold:
        return _hits(last), "No dice: the test fails" if not last.tally.throws and not outcome.bought else ""
    net = last.hits - test.threshold
    if net < 0:
        return _hits(last), f"Failure: {-net} short of threshold {test.threshold}"
    word = "Critical success" if net >= CRITICAL_SUCCESS else "Success"
    return _hits(last), f"{word}: {counted(net, 'net hit')} over threshold {test.threshold}"


def _attempt_working(setup: Setup, attempt: Attempt) -> list[str]:
    lines = []
    if attempt.first and attempt.edge_use != "negate":
        lines.append(f"{attempt.first.text} = {attempt.first.hits}")
    spent = f"{EDGE_SPENT[attempt.edge_use]}: " if attempt.edge_use else ""
    lines.append(f"{spent}{attempt.tally.text} = {attempt.tally.hits}")
    if attempt.glitch and not attempt.tally.glitch:
        lines.append("The first roll's glitch stands.")
    if attempt.loss:
        lines.append(f"The glitch costs {counted(attempt.loss, 'hit')}.")
    return lines


def _working(outcome: Outcome) -> list[str]:
    setup, first = outcome.setup, outcome.attempts[0]
    pool = pool_working(setup, first.size - setup.size)
    if outcome.bought:
        return [f"Bought with no roll: {number(setup.size)} dice ÷ 4"]
    lines = [
        f"Helper {index}: {tally.text} = {tally.hits} {_glitch_word(tally.glitch, tally.critical)}".strip()
        for index, tally in enumerate(outcome.helpers, 1)
    ]
    for index, (attempt, total) in enumerate(zip(outcome.attempts, outcome.running_totals, strict=True), 1):
        steps = _attempt_working(setup, attempt)
        lines += [f"Roll {index}: {' '.join(steps)} → {total}"] if setup.test.kind == "extended" else steps
    if outcome.last.tally.throws:
        lines.append(_glitch_working(setup, outcome.last.tally))
    if outcome.opponent and outcome.opponent.throws:
        lines.append(f"Opponent: {outcome.opponent.text} = {outcome.opponent.hits}")
    return [*lines, f"Pool: {pool}"] if "=" in pool else lines


def _rows(outcome: Outcome) -> list[DiceRow]:
    pips, last = outcome.setup.die == D6, outcome.last
    rows = [DiceRow(f"Helper {n}", helper.throws, pips) for n, helper in enumerate(outcome.helpers, 1)]
    throws, first = last.tally.throws, last.first.throws if last.first else ()
    if last.edge_use == "after":
        rows += [DiceRow("Pool", first, pips), DiceRow("Edge", throws[len(first) :], pips)]
    elif last.edge_use == "reroll":
        rerolled = tuple(new for old, new in zip(first, throws, strict=True) if not old.hit)
        kept = tuple(replace(throw, dropped=not throw.hit) for throw in first)
        rows += [DiceRow("First", kept, pips), DiceRow("Reroll", rerolled, pips)]
    else:
        rows.append(DiceRow("You" if outcome.opponent or outcome.helpers else "", throws, pips))
    if outcome.opponent:
        rows.append(DiceRow("Opponent", outcome.opponent.throws, pips))
    return [row for row in rows if row.throws]


def report(outcome: Outcome) -> Report:
    headline, detail = _verdict(outcome)
    last, kind = outcome.last, outcome.setup.test.kind
    tone: Tone = "good" if outcome.success else "plain"
    if last.glitch:
        tone = "bad" if last.critical else "warning"
        alone = last.critical and kind in ("simple", "teamwork")
        headline = "Critical glitch" if alone else f"{headline}, {_glitch_word(True, last.critical)}"
    return Report(headline, detail, tuple(_working(outcome)), tuple(_rows(outcome)), tone)
