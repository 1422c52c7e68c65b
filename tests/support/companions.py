"""A summoner and a rigger, with their spirit and their drones."""

from msgspec.structs import replace

from qdr_desktop.rules.sr4.characters.catalogue import SPELLS, WEAPONS
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.matrix_gear import MatrixGear, Program
from qdr_desktop.rules.sr4.characters.skills import new_skill
from qdr_desktop.rules.sr4.characters.spirits import Spirit
from qdr_desktop.rules.sr4.characters.vehicles import Vehicle
from qdr_desktop.rules.sr4.companions.common_vehicles import read_autosofts

KNIGHT = next(each for each in WEAPONS if each.name == "Ingram White Knight")
DOG = Vehicle(
    id="dog",
    name="Doberman",
    handling=1,
    armor=6,
    sensor=3,
    skill="Pilot Ground Craft",
    weapons=(KNIGHT,),
    autosofts=read_autosofts("Targeting Heavy Weapons 4, Targeting Automatics 6; Defense 2, Clearsight 1"),
)
RIGGER = Character(
    intuition=5,
    willpower=4,
    skills=(new_skill("Gunnery", 4), new_skill("Dodge", 3), new_skill("Pilot Ground Craft", 5)),
    matrix=MatrixGear(response=4, programs=(Program("Command", 5), Program("Biofeedback Filter", 2))),
    control_rig=True,
    vehicles=(DOG, replace(DOG, id="pup", name="Pup")),
)
MAGE = Character(
    magic=6,
    drain_attribute="logic",
    skills=tuple(new_skill(name, 4) for name in ("Spellcasting", "Summoning", "Binding", "Banishing")),
    spells=tuple(each for each in SPELLS if each.name in ("Manabolt", "Powerbolt")),
)
BOUND = Spirit("ember", "fire", 5, services=3, bound=True)
