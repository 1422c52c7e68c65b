"""Medics and hackers for the tests of the rules and of the window."""

from msgspec.structs import replace

from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.matrix_gear import MatrixGear, Program
from qdr_desktop.rules.sr4.characters.skills import Skill, new_skill
from qdr_desktop.rules.sr4.characters.spells import Spell
from tests.support.fights import MAGE


def health_spell(name, code):
    return Spell(id=name, name=name, category="health", drain_code=code)


MEDIC = Character(logic=4, medkit=6, skills=(Skill("First Aid", 3, "logic"), Skill("Medicine", 2, "logic")))
HEALER = replace(
    MAGE,
    spells=(
        health_spell("Heal", "(Damage Value)-2"),
        health_spell("Stabilize", "(Overflow damage)-2"),
        health_spell("Antidote", "(Toxin DV)-2"),
    ),
)


def programs(**ratings):
    return tuple(Program(name.replace("_", " "), rating) for name, rating in ratings.items())


SKILLS = {"Hacking": 5, "Cybercombat": 4, "Computer": 4, "Electronic Warfare": 3, "Software": 3}
HACKER = Character(
    intuition=5,
    logic=5,
    skills=tuple(new_skill(name, rating) for name, rating in SKILLS.items()),
    matrix=MatrixGear(
        4, 3, 3, 2, programs(Exploit=5, Stealth=5, Attack=4, Armor=2, Track=3, Medic=2, Biofeedback_Filter=4)
    ),
)
TECHNOMANCER = replace(
    HACKER, resonance=5, matrix=MatrixGear(programs=programs(Exploit=5, Stealth=2, Track=3))
)
