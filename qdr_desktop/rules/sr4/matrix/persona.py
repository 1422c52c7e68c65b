"""A character as the Matrix sees them: their device, their programs, and what their sim mode brings."""

from typing import NamedTuple

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _
from qdr_desktop.rules.book_names import name_key
from qdr_desktop.rules.sr4.characters.attributes import monitor_boxes
from qdr_desktop.rules.sr4.characters.care import MAX_COUNT
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition, Status
from qdr_desktop.rules.sr4.characters.matrix_gear import DeviceFigure, Sim
from qdr_desktop.rules.sr4.characters.modifiers import Modifier

MATRIX = "matrix"  # the tag of every roll that is made through the Matrix
FILTER = "Biofeedback Filter"
HOT_SIM_DICE = 2
DUMPSHOCK_DV = 5
DUMPSHOCKED = Status("dumpshock", N_("dumpshock"), (Modifier("dumpshock", -2),))
HELD_ID = "matrix/held"
_THREADING_DICE = 2
_LONGEST_NAME = 200
_PASSES: dict[Sim, int] = {"cold": 2, "hot": 3}
_HACKERS_SKILLS = ("Hacking", "Cybercombat")


class Dumpshock(NamedTuple):
    """The shock of being thrown out of VR.

    It is resisted with `dice`, and then the status `DUMPSHOCKED` lasts for some `minutes`.
    """

    dv: int
    stun: bool
    dice: int
    minutes: int


def program_tag(program: str) -> str:
    return f"program:{name_key(program)}"[:_LONGEST_NAME]


def thread_id(form: str) -> str:
    """Returns the id of the status that holds a threaded form."""
    return f"thread/{name_key(form)}"[:_LONGEST_NAME]


def threaded(form: str, added: int, name: str) -> Status:
    """Returns the status of a form that is held, which hinders every test but those with that form."""
    modifiers = (
        Modifier("threading", -_THREADING_DICE),
        Modifier("threading", _THREADING_DICE, (program_tag(form),)),
    )
    return Status(
        thread_id(form), name[:_LONGEST_NAME], modifiers, figures=(("added", min(added, MAX_COUNT)),)
    )


def held_by_black_ic(dice: int) -> Status:
    """Returns the status of one who must beat that many dice to jack out."""
    return Status(HELD_ID, N_("held by Black IC"), figures=(("dice", dice),))


def uses_matrix(character: Character) -> bool:
    """Says whether the character works in the Matrix. Everybody has a commlink, so that is no sign."""
    if character.resonance or character.matrix.programs:
        return True
    return any(skill.rating for skill in character.skills if skill.name in _HACKERS_SKILLS)


class Persona(NamedTuple):
    """Somebody in the Matrix: with Resonance a technomancer's living persona, or else the commlink's."""

    character: Character
    condition: Condition

    @property
    def is_living(self) -> bool:
        return self.character.resonance > 0

    @property
    def sim_modes(self) -> tuple[Sim, ...]:
        return ("ar", "hot") if self.is_living else ("ar", "cold", "hot")

    @property
    def in_vr(self) -> bool:
        return self.condition.sim != "ar"

    @property
    def sim(self) -> Sim:
        """The sim mode that they are in. A technomancer's VR is always hot."""
        return "hot" if self.is_living and self.in_vr else self.condition.sim

    @property
    def is_hot(self) -> bool:
        return self.sim == "hot"

    def in_sim(self, sim: Sim) -> Condition:
        """Returns the condition after a switch, or refuses it in words."""
        if sim != self.sim and self.in_vr and self.condition.status_with(HELD_ID):
            raise InputError(_("Black IC holds the connection. Only jacking out ends it."))
        if sim != "ar" and not self.figure("response"):
            raise InputError(_("VR needs the commlink's Response. Type it on the character's page."))
        return replace(self.condition, sim=sim)

    def figure(self, name: DeviceFigure) -> int:
        """Returns 0 for one that nobody has given."""
        character = self.character
        if not self.is_living:
            return int(getattr(character.matrix, name))
        own = {
            "response": character.intuition,
            "signal": (character.resonance + 1) // 2,
            "system": character.logic,
            "firewall": character.willpower,
        }
        in_vr = 1 if name == "response" and self.in_vr else 0
        return min(own[name], character.resonance) + in_vr

    def unthreaded(self, program: str) -> int:
        character = self.character
        if self.is_living and name_key(program) == name_key(FILTER):
            return character.charisma + character.matrix.filter_bonus
        return character.matrix.rating(program)

    def program(self, name: str) -> int:
        """Returns the rating of a program or a complex form, with what is threaded. It is 0 without one."""
        thread = self.condition.status_with(thread_id(name))
        return self.unthreaded(name) + (thread.figure("added") if thread else 0)

    @property
    def initiative(self) -> int:
        """The Initiative attribute in the present sim mode. In AR it is the body's."""
        character = self.character
        if not self.in_vr:
            return character.initiative
        response = character.intuition if self.is_living else character.matrix.response
        return response + character.intuition + (1 if self.is_hot else 0)

    @property
    def passes(self) -> int:
        return _PASSES.get(self.sim, self.character.passes)

    @property
    def icon_boxes(self) -> int:
        """The boxes of their icon. A technomancer has none: their Matrix damage is Stun."""
        return 0 if self.is_living else monitor_boxes(self.figure("system"))

    @property
    def has_crashed(self) -> bool:
        return 0 < self.icon_boxes <= self.condition.icon

    def with_icon_damage(self, boxes: int) -> Condition:
        return replace(self.condition, icon=min(self.icon_boxes, max(0, self.condition.icon + boxes)))

    @property
    def feedback_dice(self) -> int:
        """The dice against Black IC, dumpshock and a drone's feedback."""
        return self.character.willpower + self.program(FILTER)

    def dumpshock(self) -> Dumpshock | None:
        """Returns what it would cost to be thrown out of the Matrix now, which in AR is nothing."""
        if not self.in_vr:
            return None
        minutes = max(0, 10 - self.character.willpower)
        return Dumpshock(DUMPSHOCK_DV, not self.is_hot, self.feedback_dice, minutes)

    def with_sim(self, modifiers: list[Modifier]) -> list[Modifier]:
        """In VR, the Matrix initiative takes the place of the body's, and of all that speeds the body up."""
        if not self.in_vr:
            return modifiers
        found = [each for each in modifiers if "initiative" not in each.meets]
        found.append(Modifier("in_vr", self.initiative - self.character.initiative, ("initiative",)))
        if self.is_hot:
            found.append(Modifier("hot_sim", HOT_SIM_DICE, (MATRIX,)))
        return found
