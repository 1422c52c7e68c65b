"""The commands that roll, or give odds."""

from argparse import Namespace
from typing import Any

from qdr_desktop.cli.arguments import Answer, Parser, command, dice_from
from qdr_desktop.errors import InputError
from qdr_desktop.formula import language
from qdr_desktop.formula.bag import Variable, check_label
from qdr_desktop.limits import range_of
from qdr_desktop.odds.budget import Budget
from qdr_desktop.phrases import number, percent, quoted, signed
from qdr_desktop.rules.ballistic import words as shot_words
from qdr_desktop.rules.ballistic.aiming import aiming
from qdr_desktop.rules.ballistic.impacts import impact_map
from qdr_desktop.rules.ballistic.scenario import Scenario
from qdr_desktop.rules.ballistic.shot import fire
from qdr_desktop.rules.sr2d6 import actions
from qdr_desktop.rules.sr2d6 import words as sheet_words
from qdr_desktop.rules.sr2d6.codes import LEVELS
from qdr_desktop.rules.sr2d6.rows import action_for
from qdr_desktop.rules.sr2d6.sheet import RowKind, Sheet, Skill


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


def _sheet_roll(arguments: Namespace, row: RowKind, **fields: Any) -> Answer:
    action, dice = action_for(Sheet(situation=arguments.situation, **fields), (row, 0)), dice_from(arguments)
    resolution, written = actions.roll(action, dice), action.own_check.written
    dice.finish()
    data: dict[str, Any] = {"modifier": written.value, "successes": resolution.successes[row != "skills"]}
    if action.harm:
        data["level"] = resolution.level
    return f"{sheet_words.report(resolution).text}\nModifier {signed(written.value)}: {written.steps}", data


def _skill(a: Namespace) -> Answer:
    text, data = _sheet_roll(a, "skills", intelligence=a.attribute, skills=(Skill("Skill", a.skill),))
    return text.replace("Intelligence", f"attribute {a.attribute}"), data  # the command names none


def _resist(a: Namespace) -> Answer:
    attack = {"incoming": a.damage, "attacker_successes": a.against, "attacker_strength": a.strength}
    return _sheet_roll(a, "resist", body=a.body, ballistic=a.armor, **attack)


def _drain(a: Namespace) -> Answer:
    spell = {"drain": a.drain, "drain_force": a.force, "drain_level": a.damage_level}
    magic = int(range_of(Sheet, "magic").high) if a.magic is None else a.magic
    return _sheet_roll(
        a, "drain", willpower=a.willpower, magic=magic, skills=(Skill("Sorcery", a.skill),), **spell
    )


def _scenario(arguments: Namespace, **fields: Any) -> Scenario:
    names = ("pb", "lb", "level", "difficulty", "open_roll", "stop_at_shooter", "lateral_in_metres")
    return Scenario(**{name: getattr(arguments, name) for name in names}, **fields)


def _shot(arguments: Namespace) -> Answer:
    dice = dice_from(arguments)
    shot = fire(_scenario(arguments, aim=arguments.aim, ds=arguments.ds), dice)
    dice.finish()
    text = "\n".join([shot_words.landing(shot), *shot_words.working(shot)])
    return text, {"ds": shot.ds, "eb": shot.eb, "short": shot.short, "x": shot.local.x, "y": shot.local.y}


def _plan(a: Namespace) -> Answer:
    scenario = _scenario(a, target=a.target, radius=a.radius, aim=a.aim or a.target)
    chance, best = impact_map(scenario).hit, aiming(scenario)
    lines = [
        f"Aimed at {number(scenario.aim)} m: {percent(chance)} to hit.",
        shot_words.advice(scenario, chance, best),
    ]
    data = {"aim": scenario.aim, "chance": chance, "best_aim": best.best_aim, "best_chance": best.best_chance}
    return "\n".join([*lines, shot_words.reach_warning(scenario)]).strip(), data


def _add_formula_commands(commands: Any) -> None:
    roll = command(commands, "roll", "roll a formula", _roll, rolls=True)
    for parser in (roll, command(commands, "odds", "give the exact odds of a formula", _odds)):
        parser.add_argument("--var", action="append", default=[], metavar="NAME=N", help="set a variable")
        parser.add_argument(
            "formula", nargs="+", metavar="FORMULA", help="such as 3d6+2; put -- before a minus"
        )


def _add_sheet_commands(commands: Any) -> None:
    tests = commands.add_parser("2d6", help="roll a Shadowrun 2D6 test").add_subparsers(
        required=True, metavar="TEST"
    )
    rating = (Sheet, "body")
    skill = command(tests, "skill", "a skill or attack test", _skill, rolls=True)
    skill.number("--skill", rating, "the skill's rating")
    skill.number("--attribute", rating, "its linked attribute")
    resist = command(tests, "resist", "resist damage", _resist, rolls=True)
    resist.number("--body", rating, "the defender's Body")
    resist.number("--armor", rating, "the armor that resists this attack")
    resist.add_argument("--damage", required=True, metavar="CODE", help="such as 9M, '12M Stun' or (STR+2)M")
    resist.number("--against", rating, "the attacker's successes")
    resist.number("--strength", rating, "the attacker's Strength", default=None)
    drain = command(tests, "drain", "resist drain", _drain, rolls=True)
    drain.number("--skill", rating, "Sorcery")
    drain.number("--willpower", rating, "Willpower")
    drain.add_argument("--drain", required=True, metavar="CODE", help="such as 3S, +1(M) or (DL-1)")
    drain.number("--force", (Sheet, "drain_force"), "the spell's Force", default=None)
    drain.add_argument("--damage-level", type=str.upper, choices=LEVELS, help="the spell's damage level")
    drain.number("--magic", rating, "drain is Physical if Force exceeds it", default=None)
    for parser in (skill, resist, drain):
        parser.number("--situation", (Sheet, "situation"), "added to the roll", default=0)


def _add_weapon(parser: Parser) -> None:
    parser.number("--pb", (Scenario, "pb"), "the weapon's vertical precision")
    parser.number("--lb", (Scenario, "lb"), "its lateral stability")
    parser.number("--level", (Scenario, "level"), "the shooter's Level")
    parser.number(
        "--difficulty", (Scenario, "difficulty"), "added to the roll: positive is easier", default=0
    )
    parser.add_argument(
        "--open", dest="open_roll", action="store_true", help="a 10 is rolled again and added"
    )
    parser.add_argument("--stop-at-shooter", action="store_true", help="never land behind the shooter")
    parser.add_argument(
        "--lateral-in-metres", action="store_true", help="add the lateral roll to the Measure"
    )


def add_commands(commands: Any) -> None:
    _add_formula_commands(commands)
    _add_sheet_commands(commands)
    shot = command(commands, "shot", "fire a ballistic shot", _shot, rolls=True)
    shot.number("--aim", (Scenario, "aim"), "the aim distance in metres")
    shot.number("--ds", (Scenario, "ds"), "a DS rolled at the table", default=None)
    plan = command(commands, "plan", "find the best aim for a ballistic shot", _plan)
    plan.number("--target", (Scenario, "target"), "the target's distance in metres")
    plan.number("--radius", (Scenario, "radius"), "the effect radius in metres")
    plan.number("--aim", (Scenario, "aim"), "the aim to judge (default: the target)", default=None)
    _add_weapon(shot)
    _add_weapon(plan)
