"""Small Shadowrun 4 fights for the tests, with the target of the rules' worked examples."""

import random

from qdr_desktop.dice import Dice, TypedDice
from qdr_desktop.rules.fight.engine import step
from qdr_desktop.rules.fight.state import FightState
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.skills import Skill
from qdr_desktop.rules.sr4.characters.spells import Spell
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState
from qdr_desktop.rules.sr4.fight.fight import SquadOptions, Sr4Fight
from qdr_desktop.rules.sr4.fight.rolls.records import Overrides
from qdr_desktop.rules.sr4.fight.rolls.result import roll

TARGET = Character(body=4, reaction=4, willpower=3, ballistic=8, impact=6)
MANABOLT = Spell(id="bolt", name="Manabolt", damage="physical", delivery="direct")
MANABALL = Spell(
    id="ball", name="Manaball", damage="physical", delivery="direct", area=True, drain_code="(F/2)+2"
)
FLAMETHROWER = Spell(
    id="flame", name="Flamethrower", mana=False, damage="physical", delivery="indirect", drain_code="(F/2)+3"
)
MAGE = Character(
    magic=5,
    willpower=5,
    logic=4,
    drain_attribute="logic",
    skills=tuple(
        Skill(name, 5, "magic") for name in ("Spellcasting", "Summoning", "Binding", "Counterspelling")
    ),
    spells=(MANABOLT, MANABALL, FLAMETHROWER),
)


def gunner(damage="5P", ap=-1, **weapon):
    """With 12 dice, and a gun that is at short range at the usual 10 m."""
    usual = {"skill": "Automatics", "range_class": "smg", "modes": ("SA", "BF", "FA")}
    gun = Weapon(id="gun", name="Gun", damage=damage, ap=ap, **usual | weapon)
    return Character(agility=6, strength=5, skills=(Skill("Automatics", 6, "agility"),), weapons=(gun,))


def empty(library=None):
    return Sr4Fight.of(FightState(), library)


def sent(fight, *commands, dice=None):
    for command in commands:
        fight, _events = step(fight, command, dice or Dice(random.Random(0)))
    return fight


def join(fight, name, character, side="opposition", size=1, rating=None, squad=None):
    """Nobody rolls initiative for it, even in a running turn."""
    roster, ids = fight.roster.joined(name, side, size, squad)
    options = SquadOptions(rating, lieutenant=squad is not None)
    return fight.changed(roster=roster).enlisted(ids, CombatantState(character=character), options)


def duel(attacker, target=TARGET, **plan):
    """The attacker has id 1, and the target id 2."""
    fight = join(join(empty(), "A", attacker, "runners"), "T", target)
    return fight.with_combatant(fight.combatants[1].planning(**plan))


def changed(fight, who, **fields):
    return fight.with_combatant(fight.combatants[who].changed(**fields))


def action(fight, who=1):
    return fight.planned(fight.combatants[who])


def played(fight, attack, defence=0, resist=0, **others):
    """With hits in place of dice."""
    planned = action(fight)
    hits = {"attack/1": attack, "spirit/-1": defence, "drain/1": others.pop("drain", 0)}
    for target in planned.targets:
        hits |= {f"defence/{target.who.id}": defence, f"resist/{target.who.id}": resist}
    hits |= {f"{role}/{2 if role == 'shock' else 1}": value for role, value in others.items()}
    return roll(planned, TypedDice([]), Overrides(hits=hits))


def applied(fight, *hits, **others):
    return fight.with_own(result=played(fight, *hits, **others)).applied()


def faces(*rolls):
    """Each roll is (hits, dice)."""
    return [face for hits, dice in rolls for face in [5] * hits + [2] * (dice - hits)]
