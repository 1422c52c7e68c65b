"""The commands for Shadowrun 4. Their pools are final: every modifier is in them already."""

from argparse import Namespace
from typing import Any

from qdr_desktop.cli import sr4_hack, sr4_pools
from qdr_desktop.cli.arguments import Answer, Parser, command, dice_from
from qdr_desktop.errors import InputError
from qdr_desktop.limits import Range, range_of
from qdr_desktop.phrases import number, percent, quoted
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.codes import (
    Damage,
    Penetration,
    read_damage,
    read_drain,
    read_penetration,
)
from qdr_desktop.rules.sr4.characters.standing import Standing
from qdr_desktop.rules.sr4.fight.actions import arms, magic
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.cast import DirectSpell
from qdr_desktop.rules.sr4.fight.actions.shoot import Shot
from qdr_desktop.rules.sr4.fight.plan import Plan
from qdr_desktop.rules.sr4.fight.rolls import words
from qdr_desktop.rules.sr4.fight.rolls.odds import odds_of
from qdr_desktop.rules.sr4.fight.rolls.records import (
    MAX_DICE,
    OWN_ROLL,
    Blow,
    CombatantRef,
    Overrides,
    Target,
    key_of,
)
from qdr_desktop.rules.sr4.fight.rolls.result import Result, roll
from qdr_desktop.rules.sr4.fight.rulebook import Rulebook
from qdr_desktop.rules.sr4.pools import play
from qdr_desktop.rules.sr4.pools import words as test_words
from qdr_desktop.rules.sr4.pools.setup import Setup, Sr4Test
from qdr_desktop.rules.sr4.pools.terms import Pool

_POOL = Range(-100, MAX_DICE)


def _type(*, stun: bool) -> str:
    return "S" if stun else "P"


def _test(arguments: Namespace) -> Answer:
    opposed = arguments.against is not None
    test = Sr4Test(
        pool=arguments.pool,
        kind="opposed" if opposed else "simple",
        threshold=arguments.threshold or 0,
        opponent_pool=arguments.against or 0,
        edge_before=bool(arguments.edge),
    )
    if opposed and arguments.threshold is not None:
        raise InputError("Give either --threshold or --against, not both.")
    dice = dice_from(arguments)
    outcome = play.roll(Setup(test, Standing(edge=arguments.edge, edge_left=arguments.edge)), dice)
    dice.finish()
    data = {
        "hits": outcome.hits,
        "net_hits": outcome.hits - (outcome.opponent.hits if outcome.opponent else test.threshold),
        "glitch": outcome.last.glitch,
        "critical_glitch": outcome.last.critical,
    }
    return test_words.report(outcome).text, data


def _odds(arguments: Namespace, action: Action, given: Overrides | None = None) -> Answer:
    if arguments.dice is not None or arguments.seed is not None:
        raise InputError("--odds rolls nothing, so it takes neither --dice nor --seed.")
    found = odds_of(action, given)
    assert found.harm
    data: dict[str, Any] = {"miss": found.harm.miss, "mean": found.harm.mean}
    lines = [f"miss {percent(found.harm.miss)}, mean {number(found.harm.mean)} boxes"]
    for name, track in (("physical", found.harm.physical), ("stun", found.harm.stun)):
        data[name] = {str(boxes): chance for boxes, chance in enumerate(track) if chance > 0}
    if found.drain:
        data["drain"] = {str(boxes): chance for boxes, chance in found.drain.items()}
    for name, title in (("physical", "Physical"), ("stun", "Stun"), ("drain", "drain")):
        lines += [
            f"{boxes:>3} {title:<8} {percent(chance):>7}" for boxes, chance in data.get(name, {}).items()
        ]
    return "\n".join(lines), data


def _rolled(arguments: Namespace, action: Action, given: Overrides | None = None) -> Result[Action]:
    dice = dice_from(arguments)
    result = roll(action, dice, given)
    dice.finish()
    return result


def _attack(arguments: Namespace) -> Answer:
    if (arguments.pool is None) == (arguments.hits is None):
        raise InputError("Give either --pool or --hits.")
    if arguments.wide and not arguments.burst:
        raise InputError("--wide needs a --burst.")
    burst = arms.FIRE[arguments.burst or "single"].rounds - 1
    armor = {"hardened" if arguments.hardened else "armor": arguments.armor}
    target = Target(
        CombatantRef(2, "Defender"),
        Pool.of(arguments.defence, wide_burst=-burst if arguments.wide else 0),
        body=arguments.body,
        knocked_down_by=min(arguments.body, Rulebook().number("sure_knockdown")),
        **armor,
    )
    blow = Blow(arguments.damage.value, arguments.damage.stun, arguments.ap, 0 if arguments.wide else burst)
    action = Shot(
        actor=CombatantRef(1, "Attacker"), pool=Pool(arguments.pool or 0), blow=blow, targets=(target,)
    )
    given = None if arguments.hits is None else Overrides(hits={key_of(OWN_ROLL, 1): arguments.hits})
    if arguments.odds:
        return _odds(arguments, action, given)
    result = _rolled(arguments, action, given)
    harm, resist = result.harms[0], result.step("resist", target.who.id)
    data = {
        "hits": result.hits,
        "defence_hits": result.steps[1].hits,
        "dv": harm.dv,
        "type": _type(stun=harm.stun) if resist else None,
        "resist_pool": resist.size if resist else None,
        "boxes": harm.boxes,
    }
    return words.report(result).text, data


def _spell(arguments: Namespace) -> Answer:
    force = arguments.force
    magic.check_force(force, arguments.magic)
    drain = magic.spell_drain(force, arguments.magic, arguments.drain, Pool(arguments.drain_pool), Rulebook())
    action = DirectSpell(
        actor=CombatantRef(1, "Caster"),
        pool=Pool(arguments.pool),
        blow=Blow(force, arguments.stun),
        targets=(Target(CombatantRef(2, "Target"), Pool(arguments.resist)),),
        force=force,
        drain=drain,
    )
    if arguments.odds:
        return _odds(arguments, action)
    result = _rolled(arguments, action)
    data = {
        "hits": result.hits,
        "boxes": result.harms[0].boxes,
        "type": _type(stun=arguments.stun),
        "drain": result.drain,
        "drain_type": _type(stun=not drain.physical),
    }
    return words.report(result).text, data


def _damage(code: str) -> Damage:
    # A code that depends on Strength reads differently for two of them.
    if (damage := read_damage(code, 0)) and damage == read_damage(code, 9):
        return damage
    raise InputError(f"--damage must be a DV with P or S, such as 5P, not {quoted(code)}.")


def _penetration(code: str) -> Penetration:
    if (ap := read_penetration(code)) is None:
        raise InputError(f"--ap must be a whole number from −99 to 99, or half, not {quoted(code)}.")
    return ap


def _drain(code: str) -> int:
    if (modifier := read_drain(code)) is None:
        raise InputError(f"--drain must be of the form (F/2)+1, not {quoted(code)}.")
    return modifier


def _add_attack(attack: Parser) -> None:
    attack.number("--pool", _POOL, "the attacker's dice", default=None)
    attack.number("--hits", Range(0, MAX_DICE), "the attacker's hits, in place of --pool", default=None)
    attack.add_argument("--damage", required=True, type=_damage, metavar="CODE", help="such as 5P or 6S")
    attack.add_argument("--ap", type=_penetration, default=0, help="armor penetration: a number, or half")
    attack.number("--defence", _POOL, "the defender's dice")
    attack.number("--body", (Character, "body"), "the defender's Body")
    attack.number("--armor", (Character, "ballistic"), "the armor that meets this attack")
    attack.add_argument("--burst", type=str.lower, choices=("short", "long", "full"), help="a narrow burst")
    attack.add_argument("--wide", action="store_true", help="the burst lowers the defence instead")
    attack.add_argument("--hardened", action="store_true", help="the armor is hardened")


def _add_spell(spell: Parser) -> None:
    spell.number("--pool", _POOL, "the caster's dice")
    spell.number("--force", range_of(Plan, "force")._replace(optional=False), "the spell's Force")
    spell.number("--magic", (Character, "magic"), "drain is Physical if Force exceeds it")
    spell.number("--resist", _POOL, "the target's dice, with Counterspelling")
    spell.add_argument("--drain", required=True, type=_drain, metavar="CODE", help="such as (F/2)+1")
    spell.number("--drain-pool", _POOL, "the dice that resist the drain")
    spell.add_argument("--stun", action="store_true", help="the spell does Stun damage")


def add_commands(commands: Any) -> None:
    tests = commands.add_parser("sr4", help="roll a Shadowrun 4 test, attack or spell").add_subparsers(
        required=True, metavar="TEST"
    )
    test = command(tests, "test", "a simple or an opposed test", _test, rolls=True)
    test.number("--pool", (Sr4Test, "pool"), "the dice")
    test.number("--threshold", (Sr4Test, "threshold"), "the hits that it needs", default=None)
    test.number("--against", (Sr4Test, "opponent_pool"), "the opponent's dice", default=None)
    test.number("--edge", (Character, "edge"), "Edge dice, added before the roll", default=0)
    attack = command(tests, "attack", "an attack, through to the boxes", _attack, rolls=True)
    spell = command(tests, "spell", "a direct combat spell, and its drain", _spell, rolls=True)
    sr4_hack.add_command(tests)
    sr4_pools.add_command(tests)
    _add_attack(attack)
    _add_spell(spell)
    for parser in (attack, spell):
        parser.add_argument("--odds", action="store_true", help="give the exact odds, and roll nothing")
