"""A whole character, with a Physical and a Stun track."""

from collections.abc import Mapping
from typing import Self

from qdr_desktop.i18n import _, ngettext
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.fight.vitals import Track, physical_track, stun_track
from qdr_desktop.rules.sr4.characters.condition import Health
from qdr_desktop.rules.sr4.characters.templates import TEMPLATES
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant, LibraryCharacter
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.matrix.tasks import ATTACKS, SORT


class Person(Combatant, frozen=True):
    @classmethod
    def newcomers(cls, library: Mapping[int, tuple[str, LibraryCharacter]]) -> list[NewCombatant]:
        found = [
            NewCombatant(name, CombatantState(group_id=group)) for group, (name, _lent) in library.items()
        ]
        return found + [
            NewCombatant(_(name), CombatantState(character=make()), _("ready-made"))
            for name, make in TEMPLATES.items()
        ]

    @property
    def usual_action(self) -> ActionKey | None:
        """In VR the body lies limp, so a program takes the place of the gun."""
        if self.condition.sim == "ar":
            return None
        owned = (name for name, task in ATTACKS.items() if self.persona.program(task.program))
        return next(((SORT, name) for name in owned), None)

    @property
    def tracks(self) -> tuple[Track, ...]:
        character, condition = self.character, self.condition
        tracks = (
            physical_track(condition.physical, character.physical_boxes),
            stun_track(condition.stun, character.stun_boxes),
        )
        shows_icon = condition.icon or (condition.sim != "ar" and not character.resonance)
        return (*tracks, self.icon_track) if shows_icon else tracks

    @property
    def wound_modifier(self) -> int:
        condition = self.condition
        return condition.wound_modifier(self.character) if condition.physical or condition.stun else 0

    @property
    def health(self) -> Health:
        condition = self.condition
        return condition.status(self.character) if condition.physical or condition.stun else "standing"

    def damaged(self, track: str, boxes: int) -> Self:
        if track == "icon":
            return self.with_condition(self.persona.with_icon_damage(boxes))
        return self.with_condition(self.condition.damaged(self.character, boxes, stun=track == "stun"))

    def a_turn_later(self) -> Self:
        """Lets a turn pass, in which the dying bleed."""
        later, turns = super().a_turn_later(), self.state.turns_dying + 1
        if self.health != "dying" or self.is_stabilised:
            turns = 0
        elif turns >= self.character.body * self.rulebook.number("bleeding"):
            later, turns = later.damaged("physical", 1), 0
        return later.changed(turns_dying=turns)

    @property
    def turns_to_live(self) -> int:
        """The turns of bleeding after which one who is dying is dead."""
        boxes = self.character.overflow_boxes + 1 - self.condition.overflow(self.character)
        return max(1, boxes * self.character.body * self.rulebook.number("bleeding") - self.state.turns_dying)

    def notes(self) -> tuple[str, ...]:
        notes = super().notes()
        if notes != (_("dying"),):
            return notes
        n = self.turns_to_live
        return (ngettext("dies in {n} turn", "dies in {n} turns", n).format(n=n),)


KIND = Person
