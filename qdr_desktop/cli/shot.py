"""The commands for the ballistic shot."""

from argparse import Namespace
from collections.abc import Callable
from typing import Any

from qdr_desktop.cli.arguments import Answer, Parser, command, dice_from
from qdr_desktop.errors import InputError
from qdr_desktop.limits import Range
from qdr_desktop.odds.budget import Budget
from qdr_desktop.phrases import number, percent, quoted
from qdr_desktop.rules.ballistic import advice
from qdr_desktop.rules.ballistic import words as shot_words
from qdr_desktop.rules.ballistic.aiming import aiming
from qdr_desktop.rules.ballistic.best_aim import best_aim
from qdr_desktop.rules.ballistic.chances import chances_of
from qdr_desktop.rules.ballistic.impacts import impact_map
from qdr_desktop.rules.ballistic.scenario import MAX_DISTANCE, Scenario, allowed_distance
from qdr_desktop.rules.ballistic.shot import fire
from qdr_desktop.rules.scene.geometry import ORIGIN, Point
from qdr_desktop.rules.scene.scene import Scene, Side, Token, Wall

_SEARCH_SECONDS = 1.8
_COORDINATE = Range(-MAX_DISTANCE, MAX_DISTANCE, whole=False)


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
        advice.line_advice(scenario.target, chance, best.best_aim, best.best_chance),
    ]
    data = {"aim": scenario.aim, "chance": chance, "best_aim": best.best_aim, "best_chance": best.best_chance}
    return "\n".join([*lines, advice.reach_warning(scenario)]).strip(), data


def _points(flag: str, form: str) -> Callable[[str], list[Point]]:
    """A reader of 'X,Y' or 'X1,Y1,X2,Y2'. Between semicolons, a comma is a decimal mark."""

    def read(text: str) -> list[Point]:
        parts = text.strip().strip("()").split(";" if ";" in text else ",")
        if len(parts) != form.count(",") + 1:
            raise InputError(f"{flag} takes {form} in metres, not {quoted(text)}.")
        numbers = [_COORDINATE.read(part, f"Each figure of {flag}") for part in parts]
        return list(map(Point, numbers[::2], numbers[1::2]))

    return read


def _tokens(side: Side, title: str, places: list[list[Point]]) -> list[Token]:
    return [Token(f"{side} {n}", f"{title} {n}", at, side) for n, (at,) in enumerate(places, 1)]


def _scene(a: Namespace) -> Answer:
    enemies, friends = _tokens("enemy", "Enemy", a.enemy), _tokens("friend", "Friend", a.friend)
    walls = tuple(Wall(f"wall {n}", start, end) for n, (start, end) in enumerate(a.wall, 1))
    scene, first = Scene((*enemies, *friends), walls), enemies[0].at
    aim = a.aim or allowed_distance(first.distance)
    bearing = first.bearing if a.bearing is None else a.bearing
    scenario = _scenario(a, radius=a.radius, ds=a.ds, aim=aim, aim_bearing=bearing)
    with Budget(_SEARCH_SECONDS):
        chances, best = chances_of(scenario, ORIGIN, scene), best_aim(scenario, ORIGIN, scene)
    lines = [
        f"Aimed at {advice.aim_of(aim, bearing)}: score {advice.score(chances.score)}.",
        *(f"{token.name}: {percent(chances.caught[token.id])} to be caught" for token in scene.tokens),
        advice.scene_advice(chances.score, best),
    ]
    return "\n".join(lines), {
        "enemies": [chances.caught[token.id] for token in enemies],
        "friends": [chances.caught[token.id] for token in friends],
        "score": chances.score,
        "best_aim": best.distance,
        "best_bearing": best.bearing,
        "best_score": best.score,
        "proven": best.proven,
    }


def _add_scene(commands: Any) -> Parser:
    scene = command(
        commands, "scene", "give everyone's chance to be caught by a shot, and the best aim", _scene
    )
    for flag, form, text in (
        ("--enemy", "X,Y", "an enemy, in metres to the shooter's right and ahead"),
        ("--friend", "X,Y", "a friend; 0,0 is the shooter"),
        ("--wall", "X1,Y1,X2,Y2", "a wall, which stops a blast"),
    ):
        required = flag == "--enemy"
        scene.add_argument(
            flag,
            type=_points(flag, form),
            action="append",
            default=[],
            required=required,
            metavar=form,
            help=text,
        )
    scene.number("--radius", (Scenario, "radius"), "the effect radius in metres")
    scene.number("--aim", (Scenario, "aim"), "the aim distance (default: the first enemy's)", default=None)
    scene.number("--bearing", (Scenario, "aim_bearing"), "its bearing in degrees, clockwise", default=None)
    scene.number("--ds", (Scenario, "ds"), "a DS rolled at the table", default=None)
    return scene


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
    _add_weapon(_add_scene(commands))
