"""IC or an agent: a program with an icon and no body. Its rating is each of its skills."""

from collections.abc import Mapping
from typing import ClassVar, Self

from qdr_desktop.i18n import N_, _
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.fight.vitals import Track
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Health
from qdr_desktop.rules.sr4.characters.matrix_gear import MatrixGear, Program
from qdr_desktop.rules.sr4.characters.skills import new_skill
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant, LibraryCharacter
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState
from qdr_desktop.rules.sr4.matrix.persona import uses_matrix
from qdr_desktop.rules.sr4.matrix.tasks import ATTACKS, SORT, TASKS

_RATINGS = range(1, 7)
_PASSES = 3
_SKILLS = ("Computer", "Cybercombat", "Hacking")
_PROGRAMS = ("Analyze", "Armor", "Track")
_WEAPONS = {N_("IC {rating}"): ("Attack",), N_("Black IC {rating}"): ("Black Hammer", "Blackout")}


def ic_of(rating: int, weapons: tuple[str, ...]) -> CombatantState:
    """Makes IC whose programs have its rating, as has the node that it runs on."""
    programs = tuple(Program(name, rating) for name in (*weapons, *_PROGRAMS))
    character = Character(
        edge=0,
        skills=tuple(new_skill(name, rating) for name in _SKILLS),
        matrix=MatrixGear(rating, rating, rating, rating, programs),
    )
    return CombatantState(kind="ic", character=character)


class Ic(Combatant, frozen=True):
    has_body: ClassVar[bool] = False

    @classmethod
    def newcomers(cls, library: Mapping[int, tuple[str, LibraryCharacter]]) -> list[NewCombatant]:
        """Offers IC once the library has somebody whom it could fight."""
        if not any(uses_matrix(lent.character) for _name, lent in library.values()):
            return []
        return [
            NewCombatant(_(name).format(rating=rating), ic_of(rating, weapons), _("Matrix"))
            for name, weapons in _WEAPONS.items()
            for rating in _RATINGS
        ]

    def does_in_matrix(self, name: str) -> bool:
        return name in TASKS and self.character.matrix.rating(TASKS[name].program) > 0

    @property
    def usual_action(self) -> tuple[str, str] | None:
        return next(((SORT, name) for name in ATTACKS if self.does_in_matrix(name)), None)

    @property
    def tracks(self) -> tuple[Track, ...]:
        return (self.icon_track,)

    @property
    def wound_modifier(self) -> int:
        return 0

    @property
    def health(self) -> Health:
        return "dead" if self.persona.has_crashed else "standing"

    def damaged(self, track: str, boxes: int) -> Self:
        return self.with_condition(self.persona.with_icon_damage(boxes)) if track == "icon" else self

    @property
    def initiative(self) -> int:
        return self.rating("Cybercombat") + self.character.matrix.response

    @property
    def passes(self) -> int:
        return _PASSES

    @property
    def can_be_surprised(self) -> bool:
        return False

    def notes(self) -> tuple[str, ...]:
        return (_("crashed"),) if self.persona.has_crashed else super().notes()


KIND = Ic
