"""The commands that roll a formula, or give its odds."""

import sys
from argparse import Namespace
from typing import Any

import msgspec

from qdr_desktop.cli import chat
from qdr_desktop.cli.arguments import Answer, command, dice_from
from qdr_desktop.errors import InputError
from qdr_desktop.formula import grades, language, words
from qdr_desktop.formula.bag import Variable, check_label
from qdr_desktop.formula.outcome import Rolled
from qdr_desktop.limits import range_of
from qdr_desktop.odds.budget import Budget, charge
from qdr_desktop.phrases import number, percent, quoted

_LONG_TABLE = 50_000  # totals
_SECONDS = 2.2  # so that with its start the command ends within 3
_LISTING = 600  # the cost of one total in JSON


def _formula(text: str, arguments: Namespace) -> language.Formula:
    variables = {}
    for pair in arguments.var:
        label, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise InputError(f"--var takes a name and a value, such as lvl=4, not {quoted(pair)}.")
        check_label(label)
        variables[label] = int(range_of(Variable, "value").read(value, label))
    return language.read(text, variables)


def _with_notes(
    formulas: list[language.Formula], arguments: Namespace, data: dict[str, Any]
) -> dict[str, Any]:
    """Called once there is an answer, so that a refusal stays one line."""
    notes = [note.text for formula in formulas for note in formula.notes]
    for note in () if arguments.json else notes:
        print("qdr: Note:", note, file=sys.stderr)
    return data | {"notes": notes}


def _line(rolled: Rolled) -> str:
    line = f"{rolled.text} = {rolled.total}"
    return f"{line} ({words.headline(rolled)})" if rolled.graded else line


def _roll(arguments: Namespace) -> Answer:
    dice, formula = dice_from(arguments), _formula(" ".join(arguments.formula), arguments)
    rolls = formula.roll_each(dice)
    dice.finish()
    comment = f" # {formula.comment}" if formula.comment else ""
    totals, text = [rolled.total for rolled in rolls], "; ".join(rolled.text for rolled in rolls)
    data = {"total": sum(totals), "text": text + comment, "dice": dice.drawn}
    if formula.is_several:
        data["totals"] = totals
    if any(rolled.graded for rolled in rolls):
        data["outcomes"] = [words.headline(rolled) for rolled in rolls]
    if formula.is_secret:
        data["secret"] = True
    return "\n".join(map(_line, rolls)) + comment, _with_notes([formula], arguments, data)


def _odds(arguments: Namespace) -> Answer:
    formula = _formula(" ".join(arguments.formula), arguments)
    rivals = [] if arguments.against is None else [_formula(arguments.against, arguments)]
    with Budget(_SECONDS):
        odds = formula.odds()
        summary, glitch, critical = odds.totals, odds.glitch, odds.critical_glitch
        contest = summary.against(rivals[0].odds().totals) if rivals else None
        if arguments.json:
            charge(len(summary.totals) * _LISTING)
    lines = [f"{'total':>13}  {'exactly':>8}  {'at least':>8}"]
    bars = summary.bars(*summary.likely_range())
    for bar in bars:
        totals = str(bar.low) if bar.low == bar.high else f"{bar.low} to {bar.high}"
        if bar.chance > 0:
            lines.append(f"{totals:>13}  {percent(bar.chance):>8}  {percent(bar.at_least):>8}")
            if odds.game and odds.game != "vampire" and bar.low == bar.high:
                lines[-1] += f"  {grades.grade_name(odds.game, bar.low)}"
    if bars[0].low > summary.totals.low or bars[-1].high < summary.totals.high:
        lines.append("rarer totals are not listed; --json gives them all")
    lines.append(f"mean {number(summary.mean)}, spread {number(summary.spread)}")
    data = {
        "odds": dict(summary.totals.items()) if arguments.json else {},
        "mean": summary.mean,
        "rest": summary.rest,
    }
    if summary.rest:
        lines.append(f"left out of the endless tail: {summary.rest:.1e}")
    if glitch is not None and critical is not None:
        lines.append(f"glitch {percent(glitch)}, critical glitch {percent(critical)}")
        data |= {"glitch": glitch, "critical_glitch": critical}
    if odds.messy is not None and odds.bestial is not None:
        lines.append(f"messy critical {percent(odds.messy)}, bestial if it fails {percent(odds.bestial)}")
        data |= {"messy_critical": odds.messy, "bestial_if_failed": odds.bestial}
    if contest:
        lines.append(words.contest_sentence(formula.text, rivals[0].text, contest))
        data |= contest._asdict()
    data = _with_notes([formula, *rivals], arguments, data)
    if len(summary.totals) > _LONG_TABLE:  # the standard library would take seconds over it
        return "\n".join(lines), msgspec.Raw(msgspec.json.encode(data))
    return "\n".join(lines), data


def add_commands(commands: Any) -> None:
    roll = command(commands, "roll", "roll a formula", _roll, rolls=True)
    chat.add_flags(roll)
    odds = command(commands, "odds", "give the exact odds of a formula", _odds)
    odds.add_argument("--against", metavar="FORMULA", help="also say how often it rolls higher than this one")
    for parser in (roll, odds):
        parser.add_argument("--var", action="append", default=[], metavar="NAME=N", help="set a variable")
        parser.add_argument(
            "formula", nargs="+", metavar="FORMULA", help="such as 3d6+2; put -- before a minus"
        )
