"""The commands for Shadowrun 2D6."""

from argparse import Namespace
from typing import Any

from qdr_desktop.cli.arguments import Answer, command, dice_from
from qdr_desktop.phrases import signed
from qdr_desktop.rules.sr2d6.actions import Action, Outcome, roll
from qdr_desktop.rules.sr2d6.codes import LEVELS, read_damage, read_drain
from qdr_desktop.rules.sr2d6.modifiers import Check, ResistanceModifier, SkillModifier
from qdr_desktop.rules.sr2d6.rows import casting, draining, resisting
from qdr_desktop.rules.sr2d6.sheet import Sheet, Skill, Spell
from qdr_desktop.rules.sr2d6.words import report
from qdr_desktop.rules.sr2d6.working import modifier_steps


def _rolled(action: Action, arguments: Namespace) -> tuple[Outcome, str]:
    dice = dice_from(arguments)
    outcome, written = roll(action, dice), action.own_check.written
    dice.finish()
    return outcome, f"{report(outcome).text}\nModifier {signed(written.value)}: {modifier_steps(written)}"


def _skill(a: Namespace) -> Answer:
    written = SkillModifier(a.skill, a.attribute)
    outcome, text = _rolled(Action("skill", effort=Check("test", written, situation=a.situation)), a)
    return text, {"modifier": written.value, "successes": outcome.successes}


def _resist(a: Namespace) -> Answer:
    harm, written = read_damage(a.damage, a.strength), ResistanceModifier(a.body, a.armor)
    outcome, text = _rolled(resisting(harm, written, attacker_successes=a.against, situation=a.situation), a)
    return text, {"modifier": written.value, "successes": outcome.resisted, "level": outcome.level}


def _drain(a: Namespace) -> Answer:
    harm = read_drain(a.drain, a.force, a.damage_level, a.magic)
    written = SkillModifier(a.skill, a.willpower, "willpower")
    outcome, text = _rolled(Action("drain", drain=draining(harm, written, a.situation)), a)
    return text, {
        "modifier": written.value,
        "successes": outcome.drain_resisted,
        "level": outcome.drain_level,
    }


def _spell(a: Namespace) -> Answer:
    written = SkillModifier(a.skill, a.willpower, "willpower")
    action = casting(
        Spell(force=a.force, level=a.damage_level, kind="physical", stun=a.stun),
        Check("casting", written, situation=a.situation),
        ResistanceModifier(a.resist, a.armor, attribute=None),
        draining(read_drain(a.drain, a.force, a.damage_level, a.magic), written),
    )
    outcome, text = _rolled(action, a)
    return text, {"successes": outcome.successes, "level": outcome.level, "drain_level": outcome.drain_level}


def add_commands(commands: Any) -> None:
    tests = commands.add_parser("2d6", help="roll a Shadowrun 2D6 test").add_subparsers(
        required=True, metavar="TEST"
    )
    rating = (Sheet, "body")
    skill = command(tests, "skill", "a skill or attack test", _skill, rolls=True)
    skill.number("--skill", rating, "the skill's rating")
    skill.number("--attribute", rating, "its linked attribute, if it has one", default=None)
    resist = command(tests, "resist", "resist damage", _resist, rolls=True)
    resist.number("--body", rating, "the defender's Body")
    resist.number("--armor", rating, "the armor that resists this attack")
    resist.add_argument("--damage", required=True, metavar="CODE", help="such as 9M, '12M Stun' or (STR+2)M")
    resist.number("--against", rating, "the attacker's successes")
    resist.number("--strength", rating, "the attacker's Strength", default=None)
    drain = command(tests, "drain", "resist drain", _drain, rolls=True)
    spell = command(tests, "spell", "cast a spell at a target, and resist its drain", _spell, rolls=True)
    for parser in (drain, spell):
        parser.number("--skill", rating, "Sorcery")
        parser.number("--willpower", rating, "Willpower")
        parser.add_argument("--drain", required=True, metavar="CODE", help="such as 3S, +1(M) or (DL-1)")
        parser.number("--force", (Spell, "force"), "the spell's Force", required=parser is spell)
        parser.add_argument(
            "--damage-level",
            type=str.upper,
            choices=LEVELS,
            required=parser is spell,
            help="the spell's damage level",
        )
        parser.number("--magic", rating, "drain is Physical if Force exceeds it", default=None)
    spell.number("--resist", rating, "the target's Willpower against a mana spell, else its Body")
    spell.number(
        "--armor", rating, "the armor that counts: half of Impact against an elemental spell", default=0
    )
    spell.add_argument("--stun", action="store_true", help="the spell does Stun damage")
    for parser in (skill, resist, drain, spell):
        parser.number("--situation", (Skill, "situation"), "added to the roll", default=0)
