"""The commands that roll a formula, or give its odds."""

from argparse import Namespace
from typing import Any

from qdr_desktop.cli import chat
from qdr_desktop.cli.arguments import Answer, command, dice_from
from qdr_desktop.errors import InputError
from qdr_desktop.formula import language
from qdr_desktop.formula.bag import Variable, check_label
from qdr_desktop.limits import range_of
from qdr_desktop.odds.budget import Budget
from qdr_desktop.phrases import number, percent, quoted


def _formula(arguments: Namespace) -> language.Formula:
    variables = {}
    for pair in arguments.var:
        label, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise InputError(f"--var takes a name and a value, such as lvl=4, not {quoted(pair)}.")
        check_label(label)
        variables[label] = int(range_of(Variable, "value").read(value, label))
    return language.read(" ".join(arguments.formula), variables)


def _roll(arguments: Namespace) -> Answer:
    dice = dice_from(arguments)
    rolled = _formula(arguments).roll(dice)
    dice.finish()
    return f"{rolled.text} = {rolled.total}", {"total": rolled.total, "text": rolled.text, "dice": dice.drawn}


def _odds(arguments: Namespace) -> Answer:
    formula = _formula(arguments)
    with Budget():
        summary, glitch, critical = formula.odds()
    lines = [f"{'total':>13}  {'exactly':>8}  {'at least':>8}"]
    bars = summary.bars(*summary.likely_range())
    for bar in bars:
        totals = str(bar.low) if bar.low == bar.high else f"{bar.low} to {bar.high}"
        lines += [f"{totals:>13}  {percent(bar.chance):>8}  {percent(bar.at_least):>8}"] * (bar.chance > 0)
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
    return "\n".join(lines), data


def add_commands(commands: Any) -> None:
    roll = command(commands, "roll", "roll a formula", _roll, rolls=True)
    chat.add_flags(roll)
    for parser in (roll, command(commands, "odds", "give the exact odds of a formula", _odds)):
        parser.add_argument("--var", action="append", default=[], metavar="NAME=N", help="set a variable")
        parser.add_argument(
            "formula", nargs="+", metavar="FORMULA", help="such as 3d6+2; put -- before a minus"
        )
