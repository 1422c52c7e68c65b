"""`qdr forecast`: who wins a fight between the library's characters."""

import random
import re
from argparse import Namespace
from typing import Any

from qdr_desktop.cli import who
from qdr_desktop.cli.arguments import Answer, command
from qdr_desktop.dice import Dice
from qdr_desktop.limits import Range
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.fight.commands import Join
from qdr_desktop.rules.fight.engine import step
from qdr_desktop.rules.fight.events import Event
from qdr_desktop.rules.fight.fight import Fight
from qdr_desktop.rules.fight.forecast import words
from qdr_desktop.rules.fight.forecast.forecast import FIGHTS, SECONDS, Figures, Forecast, tactics_for
from qdr_desktop.rules.fight.roster import MAX_COMBATANTS, Side
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.fight.fight import Sr4Fight
from qdr_desktop.rules.sr4.fight.plan import Plan

_MOST_FIGHTS = 100_000
# What a step of the engine takes, roughly, in seconds. Work is counted and not timed, so that a seed repeats.
_STEP, _STEP_FOR_EACH_COMBATANT = 120e-6, 1e-6


def _joining(text: str, side: Side, characters: who.Characters) -> Join:
    """ "Guard*6" is six of them, unless a character has that very name."""
    several = re.fullmatch(r"(.+?)\s*[*×]\s*([0-9]+)\s*", text)
    if several and all(name != text for name, _lent in characters.values()):
        size = int(Range(1, MAX_COMBATANTS).read(several[2], f"The number after {quoted(several[1])}"))
        return Join([who.newcomer(several[1], characters)], side, size)
    return Join([who.newcomer(text, characters)], side)


def _fight(arguments: Namespace) -> Sr4Fight:
    characters = who.library_characters()
    unhurt = {
        group: (name, lent._replace(condition=Condition())) for group, (name, lent) in characters.items()
    }
    fight = who.empty_fight(unhurt)
    sides: dict[Side, list[str]] = {"runners": arguments.runner, "opposition": arguments.opposition}
    for side, texts in sides.items():
        for text in texts:
            fight, _events = step(fight, _joining(text, side, unhurt), Dice())
    return fight


def _text(figures: Figures, left_out: list[str]) -> str:
    percent = words.sampled_percent
    rows = [
        f"{percent(each.down):>6} {percent(each.dying):>6} {each.boxes:>6.1f}  {each.entry.name}"
        for each in figures.fates
    ]
    heading = f"{'down':>6} {'dying':>6} {'deals':>6}"
    return "\n".join(
        [words.headline(figures), words.detail(figures), heading, *rows, *left_out, words.assumptions("sr4")]
    )


def _forecast(arguments: Namespace) -> Answer:
    fight = _fight(arguments)
    seed = random.getrandbits(32) if arguments.seed is None else arguments.seed
    forecast, seconds = Forecast(tactics_for(fight, arguments.metres), seed), 0.0

    def count(now: Fight, _events: list[Event]) -> None:
        nonlocal seconds
        seconds += _STEP + _STEP_FOR_EACH_COMBATANT * len(now.roster)

    while forecast.fights < (arguments.fights or FIGHTS) and (arguments.fights or seconds < SECONDS):
        forecast.play_one(count)
    figures, left_out = forecast.figures(), forecast.tactics.left_out
    data = {
        key: getattr(figures, key)
        for key in ("runners_win", "opposition_wins", "undecided", "margin", "turns", "fights")
    }
    return _text(figures, left_out), data | {
        "down": {each.entry.name: each.down for each in figures.fates},
        "left_out": left_out,
    }


def add_commands(commands: Any) -> None:
    forecast = command(
        commands, "forecast", "play a Shadowrun 4 fight many times, and tell who wins", _forecast
    )
    for flag in ("--runner", "--opposition"):
        forecast.add_argument(
            flag, required=True, nargs="+", action="extend", metavar="WHO", help="a character; WHO*6 is six"
        )
    forecast.number("--metres", (Plan, "distance"), "how far apart the sides start", default=Plan().distance)
    forecast.number("--fights", Range(1, _MOST_FIGHTS), "how many to play", default=None)
    forecast.add_argument("--seed", type=int, metavar="N", help="give the same answer every time")
