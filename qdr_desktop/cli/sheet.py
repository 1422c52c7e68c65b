"""The commands for Shadowrun 2D6."""

from argparse import Namespace
from typing import Any

from qdr_desktop.cli.arguments import Answer, command, dice_from
from qdr_desktop.limits import range_of
from qdr_desktop.phrases import signed
from qdr_desktop.rules.sr2d6 import actions
from qdr_desktop.rules.sr2d6 import words as sheet_words
from qdr_desktop.rules.sr2d6.codes import LEVELS
from qdr_desktop.rules.sr2d6.rows import action_for
from qdr_desktop.rules.sr2d6.sheet import RowKind, Sheet, Skill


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


def add_commands(commands: Any) -> None:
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
