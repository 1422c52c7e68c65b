"""The commands for the ballistic shot."""

from argparse import Namespace
from typing import Any

from qdr_desktop.cli.arguments import Answer, Parser, command, dice_from
from qdr_desktop.phrases import number, percent
from qdr_desktop.rules.ballistic import words as shot_words
from qdr_desktop.rules.ballistic.aiming import aiming
from qdr_desktop.rules.ballistic.impacts import impact_map
from qdr_desktop.rules.ballistic.scenario import Scenario
from qdr_desktop.rules.ballistic.shot import fire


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
    shot = command(commands, "shot", "fire a ballistic shot", _shot, rolls=True)
    shot.number("--aim", (Scenario, "aim"), "the aim distance in metres")
    shot.number("--ds", (Scenario, "ds"), "a DS rolled at the table", default=None)
    plan = command(commands, "plan", "find the best aim for a ballistic shot", _plan)
    plan.number("--target", (Scenario, "target"), "the target's distance in metres")
    plan.number("--radius", (Scenario, "radius"), "the effect radius in metres")
    plan.number("--aim", (Scenario, "aim"), "the aim to judge (default: the target)", default=None)
    _add_weapon(shot)
    _add_weapon(plan)
