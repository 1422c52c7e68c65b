"""A member of a squad under the grunt rules: one track, and the squad's Edge and initiative roll."""

from collections.abc import Hashable
from typing import Self

from msgspec.structs import replace

from qdr_desktop.rules.fight.vitals import Track
from qdr_desktop.rules.sr4.characters.condition import MAX_BOXES, Health
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.combatants.state import Squad


class Grunt(Combatant, frozen=True):
    @property
    def _boxes(self) -> int:
        character = self.character
        return self.rulebook.number("grunt_boxes") + (max(character.body, character.willpower) + 1) // 2

    @property
    def _squad(self) -> Squad:
        return self.squad or Squad()

    @property
    def tracks(self) -> tuple[Track, ...]:
        return (Track("boxes", self.condition.physical, self._boxes),)

    @property
    def wound_modifier(self) -> int:
        filled = self.condition.physical
        return -(min(filled, self._boxes) // self.rulebook.number("grunt_wound_step")) if filled else 0

    @property
    def health(self) -> Health:
        if not self.condition.physical or self.condition.physical < self._boxes:
            return "standing"
        return "dead" if self.state.killed else "unconscious"

    def damaged(self, track: str, boxes: int) -> Self:
        """The attack that fills the track kills if it is Physical and over Body."""
        filled = min(MAX_BOXES, max(0, self.condition.physical + boxes))
        lethal = self.state.killed or (track == "physical" and boxes > self.character.body)
        condition = self.condition.sustaining(0) if filled >= self._boxes else self.condition
        hurt = self.with_condition(replace(condition, physical=filled))
        return hurt.changed(killed=lethal and filled >= self._boxes)

    @property
    def edge(self) -> int:
        return self._squad.rating

    @property
    def edge_left(self) -> int:
        return max(0, self._squad.rating - self._squad.edge_spent)

    @property
    def edge_account(self) -> Hashable:
        return "squad", self.entry.squad

    def spending_edge(self, points: int = 1) -> Self:
        spent = min(self.edge, max(0, self.edge - self.edge_left + points))
        return replace(self, squad=replace(self._squad, edge_spent=spent))

    @property
    def initiative_group(self) -> Hashable:
        return self.id if self.state.lieutenant else ("squad", self.entry.squad)

    @property
    def initiative_dice(self) -> int:
        """One member's wounds take no dice from the squad's roll."""
        return super().initiative_dice if self.state.lieutenant else self.initiative


KIND = Grunt
