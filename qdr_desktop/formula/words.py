"""A formula's result in words."""

from collections.abc import Iterable
from fractions import Fraction

from qdr_desktop.formula import grades
from qdr_desktop.formula.outcome import Change, FormulaOutcome, Remark, Rolled
from qdr_desktop.formula.pools.compare import PRINTED, Compare
from qdr_desktop.i18n import N_, _, ngettext, pgettext
from qdr_desktop.odds.summary import Contest
from qdr_desktop.phrases import listed, number, percent, quoted, signed
from qdr_desktop.rules.report import DiceRow, Report, Tone

_TOTALS_IN_HEADLINE = 12
_GRADED_WORDS_IN_HEADLINE = 2  # with more it would not fit a narrow window
# The first that applies gives the result its colour.
_REMARKS: dict[Remark, tuple[str, Tone]] = {
    "critical_glitch": (N_("critical glitch"), "bad"),
    "botch": (N_("botch"), "bad"),
    "glitch": (N_("glitch"), "warning"),
    "bestial_failure": (N_("bestial failure"), "bad"),
    "messy_critical": (N_("messy critical"), "warning"),
    "critical": (N_("critical win"), "good"),
    "bestial_if_failed": (N_("bestial if it fails"), "warning"),
    "critical_dice": (N_("critical damage"), "good"),
    "critical_hit": (N_("critical hit"), "good"),
    "hit": (N_("the attack hits"), "good"),
    "miss": (N_("the attack misses"), "bad"),
    "natural_20": (N_("natural 20"), "good"),
    "natural_1": (N_("natural 1"), "bad"),
}


def _exact(text: str | Fraction) -> str:
    value = Fraction(text)
    return number(int(value) if value.denominator == 1 else float(value))


def _dotted(texts: Iterable[str]) -> str:
    return " · ".join(text for text in texts if text)


def _caption(change: Change) -> str:
    if change.variable:
        return f"{signed(change.amount)} ({change.variable})"
    return f"{signed(change.amount)}\u00a0%" if change.percent else signed(change.amount)


def _has_goal(outcome: FormulaOutcome, rolled: Rolled) -> bool:
    """Whether an `at_least` would be meant for this roll."""
    return not rolled.is_test and outcome.asked_of in ("", rolled.source)


def _is_hit(outcome: FormulaOutcome, rolled: Rolled) -> bool | None:
    """Says whether the roll reached its goal; None if it had none."""
    if compared := rolled.compared:  # a quick modifier goes to what was rolled, and may turn the verdict
        margin = outcome.changed(compared.left) - Fraction(compared.right)
        return bool(Compare(compared.sign, 0).meets(margin) if outcome.changes else rolled.total)
    if outcome.at_least is None or not _has_goal(outcome, rolled):
        return None
    return outcome.total_of(rolled) >= outcome.at_least


def _total_words(outcome: FormulaOutcome, rolled: Rolled) -> list[str]:
    total = outcome.total_of(rolled)
    if rolled.graded:
        return [grades.grade_name(rolled.graded.game, total)]
    if rolled.to_hit is not None:
        to_hit = _("{total} to hit").format(total=number(rolled.to_hit))
        if rolled.is_missed_attack:
            return [to_hit, pgettext("verdict", "Miss")]
        return [to_hit, _("{total} damage").format(total=number(total))]
    return [] if rolled.is_test else [number(total)]


def _telling_remarks(rolled: Rolled, hit: bool | None) -> set[Remark]:
    """The remarks that add to the headline, now that it is known whether the roll reached its goal."""
    remarks = set(rolled.remarks)
    if rolled.to_hit is not None:
        remarks -= {"hit", "miss"}
        if "critical_hit" in remarks:
            remarks.discard("natural_20")
    if hit:
        remarks -= {"bestial_if_failed", "bestial_failure"}
    elif hit is not None:
        remarks -= {"critical", "messy_critical"}
        if "bestial_if_failed" in remarks:
            remarks = remarks - {"bestial_if_failed"} | {"bestial_failure"}
    return remarks


def _plain_tone(outcome: FormulaOutcome, rolled: Rolled) -> Tone:
    """The colour of a result on which there is no remark."""
    if rolled.to_hit is not None:
        return "bad" if "miss" in rolled.remarks else "good"
    if rolled.graded and outcome.total_of(rolled) < grades.SUCCESS:
        return "bad"
    return "good" if rolled.graded and rolled.graded.game != "vampire" else "plain"


def _verdict(outcome: FormulaOutcome, rolled: Rolled) -> tuple[list[str], Tone]:
    """The words of a headline, the main one first."""
    words, hit = _total_words(outcome, rolled), _is_hit(outcome, rolled)
    telling = _telling_remarks(rolled, hit)
    remarks = [said for remark, said in _REMARKS.items() if remark in telling]
    tone = remarks[0][1] if remarks else _plain_tone(outcome, rolled)
    if hit is not None:
        if not rolled.graded and rolled.to_hit is None:
            words.append(pgettext("verdict", "Hit") if hit else pgettext("verdict", "Miss"))
        elif not (rolled.graded and remarks):  # a critical or a bestial failure says it already
            words.append(_("enough") if hit else _("not enough"))
        is_marred = bool({"critical_glitch", "botch", "glitch", "messy_critical"} & telling)
        tone = "bad" if not hit else tone if is_marred else "good"
    return [*words, *(_(text) for text, colour in remarks)], tone


def headline(rolled: Rolled) -> str:
    """Puts one roll's result into words, with no goal and no quick modifier."""
    return ", ".join(_verdict(FormulaOutcome(rolled.source, (rolled,)), rolled)[0])


def _findings(outcome: FormulaOutcome, rolled: Rolled) -> list[str]:
    found = [f"{label} {_exact(value)}" for label, value in rolled.subtotals]
    if compared := rolled.compared:
        needed = f"{PRINTED[compared.sign]} {_exact(compared.right)}"
        found.insert(
            0,
            _("rolled {total}, needed {goal}").format(
                total=_exact(outcome.changed(compared.left)), goal=needed
            ),
        )
    if (graded := rolled.graded) and graded.game != "vampire":
        needed = f"{'≥' if graded.game == 'savage' else '≤'} {number(graded.goal)}"
        total = _exact(outcome.changed(graded.rolled))
        found.insert(0, _("rolled {total}, needed {goal}").format(total=total, goal=needed))
    bodies = (part for part in rolled.parts if part.body is not None)
    return found + [_("STUN {stun}, BODY {body}").format(stun=p.value, body=p.body) for p in bodies]


def _working(outcome: FormulaOutcome, rolled: Rolled) -> list[str]:
    lines = [f"{part.source}: {part.unseen} = {part.value}" for part in rolled.parts if part.unseen]
    changes = ", ".join(map(_caption, outcome.changes))
    if rolled.is_test or rolled.graded:
        line = (
            _("{working}, then {changes}").format(working=rolled.text, changes=changes)
            if changes
            else rolled.text
        )
        return [*lines, f"{line}: {_verdict(outcome, rolled)[0][0]}"]
    line = f"{rolled.text} = {rolled.total}"
    if changes:
        total = outcome.total_of(rolled)
        line = _("{working}, then {changes} = {total}").format(working=line, changes=changes, total=total)
    return [*lines, line]


def _rows(rolled: Rolled) -> tuple[DiceRow, ...]:
    several = len(rolled.parts) > 1
    rows = [
        DiceRow(part.label or (part.source if several else ""), part.throws, part.pips)
        for part in rolled.parts
    ]
    if rows and rolled.graded and (hunger := rolled.graded.hunger):
        pool = rows.pop()
        if plain := pool.throws[:-hunger]:
            rows.append(DiceRow(pool.label, plain, pips=False))
        rows.append(DiceRow(_("Hunger"), pool.throws[-hunger:], pips=False, tone="bad"))
    return tuple(rows)


def tiles(outcome: FormulaOutcome) -> list[Report]:
    """Each of several rolls by itself. The detail names its formula, unless they all have the same."""
    differ, made = len({rolled.source for rolled in outcome.rolls}) > 1, []
    for rolled in outcome.rolls:
        (main, *others), tone = _verdict(outcome, rolled)
        detail = _dotted([*others, *_findings(outcome, rolled), rolled.source if differ else ""])
        throws = tuple(throw for part in rolled.parts for throw in part.throws)
        row = DiceRow("", throws, pips=all(part.pips for part in rolled.parts))
        made.append(Report(main, detail, rows=(row,), tone=tone))
    return made


def contest_sentence(first: str, second: str, contest: Contest) -> str:
    """Which of two formulas rolls higher more often. `contest` is seen from the first."""
    wins, ties, loses = contest
    if abs(wins - loses) < 1e-9:
        text = _("{first} and {second} are even: each wins {wins} of the time, and they tie {ties}.")
    else:
        text = _("{first} beats {second} {wins} of the time and loses {loses}; they tie {ties}.")
        if loses > wins:
            first, second, wins, loses = second, first, loses, wins
    return text.format(
        first=quoted(first),
        second=quoted(second),
        wins=percent(wins),
        ties=percent(ties),
        loses=percent(loses),
    )


def _asked(outcome: FormulaOutcome) -> str:
    """What was rolled. Of a macro with queries, that is the answers and the formula that they made."""
    formula = outcome.formula
    if outcome.answers:
        formula = "; ".join(dict.fromkeys(rolled.source for rolled in outcome.rolls))
    answers = (_("{prompt}: {answer}").format(prompt=p, answer=answer) for p, answer in outcome.answers)
    return _dotted([*answers, ", ".join([formula, *map(_caption, outcome.changes)])])


def _variables_used(outcome: FormulaOutcome) -> tuple[str, ...]:
    values = listed((f"{name} = {number(value)}" for name, value in outcome.variables), 12)
    return (_("Variables: {values}.").format(values=values),) if values else ()


def report(outcome: FormulaOutcome) -> Report:
    asked = _asked(outcome)
    goal = ""
    if outcome.at_least is not None and any(_has_goal(outcome, rolled) for rolled in outcome.rolls):
        goal = _("at least {total}").format(total=number(outcome.at_least))
    working = tuple(line for rolled in outcome.rolls for line in _working(outcome, rolled))
    if len(outcome.rolls) == 1:
        (rolled,) = outcome.rolls
        words, tone = _verdict(outcome, rolled)
        in_headline = _GRADED_WORDS_IN_HEADLINE if rolled.graded else len(words)
        return Report(
            ", ".join(words[:in_headline]),
            _dotted([*words[in_headline:], *_findings(outcome, rolled), goal, asked]),
            working,
            _rows(rolled),
            tone,
            for_chat=_variables_used(outcome),
        )
    count, hits = len(outcome.rolls), [_is_hit(outcome, rolled) for rolled in outcome.rolls]
    facts = []
    if None not in hits:
        text = ngettext("{hits} of {n} roll hit", "{hits} of {n} rolls hit", count)
        facts.append(text.format(hits=hits.count(True), n=count))
    # Only repeats of one roll add up to something: an attack and its damage do not.
    is_one_roll = not outcome.asked_of and len({rolled.source for rolled in outcome.rolls}) == 1
    if is_one_roll and not any(rolled.is_test or rolled.graded for rolled in outcome.rolls):
        text = ngettext("{n} roll, sum {sum}", "{n} rolls, sum {sum}", count)
        facts.append(text.format(n=count, sum=number(sum(outcome.totals))))
    headlines = []
    for rolled in outcome.rolls[: _TOTALS_IN_HEADLINE + 1]:
        main, *others = _verdict(outcome, rolled)[0]
        headlines.append(f"{main} ({', '.join(others)})" if others else main)
    rows = tuple(
        DiceRow(_("Roll {n}").format(n=place), part.throws, part.pips)
        for place, rolled in enumerate(outcome.rolls, 1)
        for part in rolled.parts
    )
    totals, detail = listed(headlines, _TOTALS_IN_HEADLINE), _dotted([*facts, goal, asked])
    return Report(totals, detail, working, rows, for_chat=_variables_used(outcome))
