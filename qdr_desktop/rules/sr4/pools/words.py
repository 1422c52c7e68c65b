"""A Shadowrun 4 result in words, with its working."""

from collections.abc import Callable

from msgspec.structs import replace

from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.phrases import number, sentences, term
from qdr_desktop.rules.die import D6
from qdr_desktop.rules.report import DiceRow, Report, Tone
from qdr_desktop.rules.sr4.pools.play import Attempt, EdgeUse, Outcome
from qdr_desktop.rules.sr4.pools.pool import Tally
from qdr_desktop.rules.sr4.pools.setup import CRITICAL_SUCCESS, Setup
from qdr_desktop.rules.sr4.pools.terms import SPECIALISATION_DICE, count_of_dice, term_steps

GlitchWords = Callable[[Setup, Tally], str]
EDGE_SPENT: dict[EdgeUse, str] = {
    "before": N_("Edge before the roll: {dice}"),
    "after": N_("Edge dice added: {dice}"),
    "reroll": N_("Edge: misses rerolled: {dice}"),
    "long_shot": N_("Edge: long shot: {dice}"),
    "negate": N_("Edge: glitch negated: {dice}"),
}


def count_of_hits(n: int) -> str:
    return ngettext("{n} hit", "{n} hits", n).format(n=number(n))


def with_glitch(text: str, *, glitch: bool, critical: bool) -> str:
    if critical:
        return _("{result}, critical glitch").format(result=text)
    return _("{result}, glitch").format(result=text) if glitch else text


def _pool_steps(setup: Setup, helped: int) -> list[str]:
    test, standing = setup.test, setup.standing
    parts = {
        _("{term} modifier"): test.modifier,
        _("{term} specialisation"): SPECIALISATION_DICE if test.specialised else 0,
        _("{term} wounds"): 0 if test.resists_damage else standing.wound_modifier,
        _("{term} helpers"): helped,
        _("{term} Edge"): standing.edge if test.edge_before else 0,
    }
    steps = [text.format(term=term(value)) for text, value in parts.items() if value]
    return steps + term_steps(test.terms_for(standing))


def _is_long_shot(setup: Setup, helped: int) -> bool:
    return setup.test.edge_before and setup.size + helped <= 0


def pool_working(setup: Setup, helped: int = 0) -> str:
    """'8 + 2 specialisation − 1 wounds = 9 dice'."""
    dice = setup.opening(setup.size + helped, setup.test.edge_before)[1]
    if _is_long_shot(setup, helped):
        return ngettext("Long shot: {n} Edge die", "Long shot: {n} Edge dice", dice).format(n=dice)
    total = count_of_dice(dice) if dice else _("no dice")
    if steps := _pool_steps(setup, helped):
        return f"{number(setup.test.pool)} {' '.join(steps)} = {total}"
    return total


def glitch_sentences(setup: Setup, tally: Tally) -> str:
    """Says how near the dice came to a glitch."""
    if setup.rule.fail == 1:
        text = ngettext("{n} die of {all} shows a 1.", "{n} dice of {all} show a 1.", tally.failures)
    else:
        text = ngettext("{n} die of {all} is a failure.", "{n} dice of {all} are failures.", tally.failures)
    needed = ngettext("A glitch takes {n} such die.", "A glitch takes {n} such dice.", tally.needed)
    return sentences(text.format(n=tally.failures, all=tally.dice), needed.format(n=tally.needed))


def _glitch_count(setup: Setup, tally: Tally) -> str:
    """Says it in the words of the command, which scripts may rely on."""
    n = tally.failures
    if setup.rule.fail == 1:
        text = ngettext(
            "{n} one of {dice}; a glitch takes {needed}", "{n} ones of {dice}; a glitch takes {needed}", n
        )
    else:
        text = ngettext(
            "{n} failure of {dice}; a glitch takes {needed}",
            "{n} failures of {dice}; a glitch takes {needed}",
            n,
        )
    return text.format(n=n, dice=count_of_dice(tally.dice), needed=tally.needed)


def _hits(attempt: Attempt) -> str:
    if attempt.hits < attempt.tally.hits:
        text = ngettext("{n} hit ({rolled} rolled)", "{n} hits ({rolled} rolled)", attempt.hits)
        return text.format(n=attempt.hits, rolled=attempt.tally.hits)
    return count_of_hits(attempt.hits)


def _opposed_verdict(last: Attempt, opponent: Tally) -> tuple[str, str]:
    if opponent.critical:
        detail = _("{hits} against {theirs}; the opponent has a critical glitch")
    elif opponent.glitch:
        detail = _("{hits} against {theirs}; the opponent has a glitch")
    else:
        detail = _("{hits} against {theirs}")
    detail, net = detail.format(hits=_hits(last), theirs=opponent.hits), last.hits - opponent.hits
    if net > 0:
        return ngettext("{n} net hit", "{n} net hits", net).format(n=net), detail
    return _("Lost by {n}").format(n=-net) if net else _("Tie"), detail


def _extended_verdict(outcome: Outcome) -> tuple[str, str]:
    n = len(outcome.attempts)
    if outcome.success:
        detail = ngettext("Done after {n} roll", "Done after {n} rolls", n)
    elif outcome.can_continue:
        detail = ngettext("Still going after {n} roll", "Still going after {n} rolls", n)
    else:
        detail = ngettext("Failed after {n} roll", "Failed after {n} rolls", n)
    return _("{hits} of {goal}").format(hits=outcome.hits, goal=outcome.setup.goal), detail.format(n=n)


def _threshold_verdict(hits: int, threshold: int) -> str:
    net = hits - threshold
    if net < 0:
        text = _("Failure: {n} short of threshold {threshold}")
    elif net >= CRITICAL_SUCCESS:
        text = ngettext(
            "Critical success: {n} net hit over threshold {threshold}",
            "Critical success: {n} net hits over threshold {threshold}",
            net,
        )
    else:
        text = ngettext(
            "Success: {n} net hit over threshold {threshold}",
            "Success: {n} net hits over threshold {threshold}",
            net,
        )
    return text.format(n=abs(net), threshold=threshold)


def _verdict(outcome: Outcome) -> tuple[str, str]:
    """The headline and the line under it, glitches aside."""
    test, last = outcome.setup.test, outcome.last
    if test.kind == "initiative":
        pool = max(0, last.size)
        return _("Initiative {score}").format(score=pool + last.hits), f"{pool} + {_hits(last)}"
    if outcome.opponent:
        return _opposed_verdict(last, outcome.opponent)
    if test.kind == "extended":
        return _extended_verdict(outcome)
    if test.threshold:
        return _hits(last), _threshold_verdict(last.hits, test.threshold)
    return _hits(last), "" if last.tally.throws or outcome.bought else _("No dice: the test fails")


def _summed(tally: Tally) -> str:
    return f"{tally.text} = {tally.hits}"


def attempt_working(attempt: Attempt) -> list[str]:
    """The dice of one roll, before and after Edge."""
    lines = []
    if attempt.first and attempt.edge_use != "negate":
        lines.append(_summed(attempt.first))
    dice = _summed(attempt.tally)
    lines.append(_(EDGE_SPENT[attempt.edge_use]).format(dice=dice) if attempt.edge_use else dice)
    if attempt.glitch and not attempt.tally.glitch:
        lines.append(_("The first roll's glitch stands."))
    if n := attempt.loss:
        lines.append(ngettext("The glitch costs {n} hit.", "The glitch costs {n} hits.", n).format(n=n))
    return lines


def _helper_working(index: int, tally: Tally) -> str:
    if tally.critical:
        text = _("Helper {n}: {dice} critical glitch")
    elif tally.glitch:
        text = _("Helper {n}: {dice} glitch")
    else:
        text = _("Helper {n}: {dice}")
    return text.format(n=index, dice=_summed(tally))


def _working(outcome: Outcome, glitch_words: GlitchWords) -> list[str]:
    setup = outcome.setup
    if outcome.bought:
        return [_("Bought with no roll: {dice} ÷ 4").format(dice=count_of_dice(setup.size))]
    lines = [_helper_working(index, tally) for index, tally in enumerate(outcome.helpers, 1)]
    for index, (attempt, total) in enumerate(zip(outcome.attempts, outcome.running_totals, strict=True), 1):
        steps = attempt_working(attempt)
        if setup.test.kind == "extended":
            steps = [_("Roll {n}: {dice} → {total}").format(n=index, dice=" ".join(steps), total=total)]
        lines += steps
    if outcome.last.tally.throws:
        lines.append(glitch_words(setup, outcome.last.tally))
    if outcome.opponent and outcome.opponent.throws:
        lines.append(_("Opponent: {dice}").format(dice=_summed(outcome.opponent)))
    helped = outcome.attempts[0].size - setup.size
    if _pool_steps(setup, helped) and not _is_long_shot(setup, helped):
        lines.append(_("Pool: {working}").format(working=pool_working(setup, helped)))
    return lines


def _helper_row(n: int, helper: Tally, *, pips: bool) -> DiceRow:
    if helper.glitch:
        return DiceRow(
            _("⚠ Helper {n}").format(n=n), helper.throws, pips, "bad" if helper.critical else "warning"
        )
    return DiceRow(_("Helper {n}").format(n=n), helper.throws, pips)


def _helpers_glitches(helpers: tuple[Tally, ...]) -> list[str]:
    """The critical ones first."""
    numbered = list(enumerate(helpers, 1))
    critical = [_("⚠ Helper {n} has a critical glitch!").format(n=n) for n, one in numbered if one.critical]
    plain = [
        _("Helper {n} has a glitch.").format(n=n) for n, one in numbered if one.glitch and not one.critical
    ]
    return critical + plain


def _rows(outcome: Outcome) -> list[DiceRow]:
    pips, last = outcome.setup.die == D6, outcome.last
    rows = []
    throws, first = last.tally.throws, last.first.throws if last.first else ()
    if last.edge_use == "after":
        rows += [DiceRow(_("Pool"), first, pips), DiceRow(_("Edge"), throws[len(first) :], pips)]
    elif last.edge_use == "reroll":
        rerolled = tuple(new for old, new in zip(first, throws, strict=True) if not old.hit)
        kept = tuple(replace(throw, dropped=not throw.hit) for throw in first)
        rows += [DiceRow(_("First"), kept, pips), DiceRow(_("Reroll"), rerolled, pips)]
    else:
        rows.append(DiceRow(_("You") if outcome.opponent or outcome.helpers else "", throws, pips))
    if outcome.opponent:
        rows.append(DiceRow(_("Opponent"), outcome.opponent.throws, pips))
    rows += [_helper_row(n, helper, pips=pips) for n, helper in enumerate(outcome.helpers, 1)]
    return [row for row in rows if row.throws]


def report(outcome: Outcome, glitch_words: GlitchWords = _glitch_count) -> Report:
    headline, detail = _verdict(outcome)
    last = outcome.last
    tone: Tone = "good" if outcome.success else "plain"
    if any(helper.critical for helper in outcome.helpers):
        tone = "warning"
    detail = " · ".join(filter(None, [detail, sentences(*_helpers_glitches(outcome.helpers))]))
    if last.glitch:
        tone = "bad" if last.critical else "warning"
    if last.critical and outcome.setup.test.kind in ("simple", "teamwork"):
        headline = _("Critical glitch")
    else:
        headline = with_glitch(headline, glitch=last.glitch, critical=last.critical)
    return Report(headline, detail, tuple(_working(outcome, glitch_words)), tuple(_rows(outcome)), tone)
