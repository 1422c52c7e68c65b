"""Small Shadowrun 4 fights for the tests, with the target of the rules' worked examples."""

from dataclasses import replace

from qdr_desktop.dice import TypedDice
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.skills import Skill
from qdr_desktop.rules.sr4.characters.spells import Spell
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.rules.sr4.fight import conduct, resolve
from qdr_desktop.rules.sr4.fight.action import Overrides
from qdr_desktop.rules.sr4.fight.battle import Battle
from qdr_desktop.rules.sr4.fight.state import Fighter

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


def join(battle, name, character, side="opposition", size=1, rating=None, squad=None):
    roster, ids = battle.roster.joined(name, side, size, squad)
    recruit = conduct.Recruit(Fighter(character=character), rating, lieutenant=squad is not None)
    return conduct.enlisted(replace(battle, roster=roster), ids, recruit)


def duel(attacker, target=TARGET, **plan):
    """The attacker has id 1, and the target id 2."""
    battle = join(join(Battle(), "A", attacker, "runners"), "T", target)
    return battle.with_person(battle.people[1].planning(**plan))


def changed(battle, who, **fields):
    return battle.with_person(battle.people[who].changed(**fields))


def action(battle, who=1):
    return conduct.planned(battle, battle.people[who])


def played(battle, attack, defence=0, resist=0, **others):
    """With hits in place of dice."""
    planned = action(battle)
    hits = {"attack/1": attack, "spirit/-1": defence, "drain/1": others.pop("drain", 0)}
    for target in planned.targets:
        hits |= {f"defence/{target.who.id}": defence, f"resist/{target.who.id}": resist}
    hits |= {f"{role}/{2 if role == 'shock' else 1}": value for role, value in others.items()}
    return resolve.roll(planned, TypedDice([]), Overrides(hits=hits))


def applied(battle, *hits, **others):
    return conduct.applied(battle.changed(result=played(battle, *hits, **others)))
