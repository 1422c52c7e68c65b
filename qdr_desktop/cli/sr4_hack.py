"""`qdr sr4 hack`: hacking a node on the fly, to the end, or its exact odds."""

from argparse import Namespace
from typing import Any

from qdr_desktop.cli.arguments import Answer, command, dice_from
from qdr_desktop.errors import InputError
from qdr_desktop.limits import Range
from qdr_desktop.phrases import number, percent
from qdr_desktop.rules.sr4.characters.matrix_gear import Program
from qdr_desktop.rules.sr4.fight.actions.matrix.hack import Hack
from qdr_desktop.rules.sr4.fight.rolls import words
from qdr_desktop.rules.sr4.fight.rolls.records import MAX_DICE, CombatantRef
from qdr_desktop.rules.sr4.fight.rolls.result import roll
from qdr_desktop.rules.sr4.matrix.intrusion import ACCOUNT_TITLES, Intrusion, outlook
from qdr_desktop.rules.sr4.pools.terms import Pool


def _odds(arguments: Namespace, intrusion: Intrusion) -> Answer:
    if arguments.dice is not None or arguments.seed is not None:
        raise InputError("--odds rolls nothing, so it takes neither --dice nor --seed.")
    found = outlook(intrusion, arguments.pool)
    assert found
    return f"unseen {percent(found.unseen)}, mean {number(found.mean_rolls)} rolls", found._asdict()


def _hack(arguments: Namespace) -> Answer:
    intrusion = Intrusion(arguments.firewall, arguments.analyze, arguments.stealth, arguments.account)
    if arguments.odds:
        return _odds(arguments, intrusion)
    dice, lines = dice_from(arguments), []
    while True:
        action = Hack(
            actor=CombatantRef(1, "Hacker"), task="hack", pool=Pool(arguments.pool), intrusion=intrusion
        )
        result = roll(action, dice)
        intrusion = action.after(result)
        lines += [words.step_working(step, action) for step in result.steps]
        if intrusion.is_in:
            break
    dice.finish()
    text = "\n".join([action.headline(result), " ".join(action.detail(result)), *lines])
    return text, {"rolls": intrusion.rolls, "unseen": not intrusion.is_seen}


def add_command(tests: Any) -> None:
    hack = command(tests, "hack", "hack a node on the fly", _hack, rolls=True)
    hack.number("--pool", Range(1, MAX_DICE), "the hacker's dice: Hacking + Exploit")
    hack.number("--stealth", (Program, "rating"), "the hacker's Stealth")
    hack.number("--firewall", (Intrusion, "firewall"), "the node's Firewall")
    hack.number("--analyze", (Intrusion, "analyze"), "the node's Analyze")
    hack.add_argument(
        "--account", type=str.lower, choices=tuple(ACCOUNT_TITLES), default="user", help="the account to get"
    )
    hack.add_argument("--odds", action="store_true", help="give the exact odds, and roll nothing")
