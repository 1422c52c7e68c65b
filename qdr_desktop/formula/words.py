"""A formula's result in words."""

from collections.abc import Iterable
from fractions import Fraction

from qdr_desktop.formula.outcome import Change, FormulaOutcome, Remark, Rolled
from qdr_desktop.formula.pools.compare import PRINTED, Compare
from qdr_desktop.i18n import N_, _, ngettext, pgettext
from qdr_desktop.phrases import listed, number, signed
from qdr_desktop.rules.report import DiceRow, Report, Tone

_TOTALS_IN_HEADLINE = 12
# The first that applies gives the result its colour.
_REMARKS: dict[Remark, tuple[str, Tone]] = {
    "critical_glitch": (N_("critical glitch"), "bad"),
    "botch": (N_("botch"), "bad"),
    "glitch": (N_("glitch"), "warning"),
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
    """None where nothing was to be reached."""
    if compared := rolled.compared:  # a quick modifier goes to what was rolled, and may turn the verdict
        margin = outcome.changed(compared.left) - Fraction(compared.right)
        return bool(Compare(compared.sign, 0).meets(margin) if outcome.changes else rolled.total)
    if outcome.at_least is None or not _has_goal(outcome, rolled):
        return None
    return outcome.total_of(rolled) >= outcome.at_least


def _verdict(outcome: FormulaOutcome, rolled: Rolled) -> tuple[list[str], Tone]:
    """The words of a headline, the main one first."""
    words = [] if rolled.is_test else [number(outcome.total_of(rolled))]
    remarks = [said for remark, said in _REMARKS.items() if remark in rolled.remarks]
    tone: Tone = remarks[0][1] if remarks else "plain"
    if (hit := _is_hit(outcome, rolled)) is not None:
        words.append(pgettext("verdict", "Hit") if hit else pgettext("verdict", "Miss"))
        is_glitch = bool({"critical_glitch", "botch", "glitch"} & set(rolled.remarks))
        tone = "bad" if not hit else tone if is_glitch else "good"
    return [*words, *(_(text) for text, colour in remarks)], tone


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
    bodies = (part for part in rolled.parts if part.body is not None)
    return found + [_("STUN {stun}, BODY {body}").format(stun=p.value, body=p.body) for p in bodies]


def _working(outcome: FormulaOutcome, rolled: Rolled) -> list[str]:
    lines = [f"{part.source}: {part.unseen} = {part.value}" for part in rolled.parts if part.unseen]
    changes = ", ".join(map(_caption, outcome.changes))
    if rolled.is_test:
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
    return tuple(
        DiceRow(part.label or (part.source if several else ""), part.throws, part.pips)
        for part in rolled.parts
    )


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


def report(outcome: FormulaOutcome) -> Report:
    asked = ", ".join([outcome.formula, *map(_caption, outcome.changes)])
    goal = ""
    if outcome.at_least is not None and any(_has_goal(outcome, rolled) for rolled in outcome.rolls):
        goal = _("at least {total}").format(total=number(outcome.at_least))
    working = tuple(line for rolled in outcome.rolls for line in _working(outcome, rolled))
    if len(outcome.rolls) == 1:
        (rolled,) = outcome.rolls
        words, tone = _verdict(outcome, rolled)
        return Report(
            ", ".join(words),
            _dotted([*_findings(outcome, rolled), goal, asked]),
            working,
            _rows(rolled),
            tone,
        )
    count, hits = len(outcome.rolls), [_is_hit(outcome, rolled) for rolled in outcome.rolls]
    facts = []
    if None not in hits:
        text = ngettext("{hits} of {n} roll hit", "{hits} of {n} rolls hit", count)
        facts.append(text.format(hits=hits.count(True), n=count))
    if not any(rolled.is_test for rolled in outcome.rolls):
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
    return Report(listed(headlines, _TOTALS_IN_HEADLINE), _dotted([*facts, goal, asked]), working, rows)
