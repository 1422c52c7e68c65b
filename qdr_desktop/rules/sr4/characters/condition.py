"""How a character is doing just now: wounds and spent Edge."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from qdr_desktop.i18n import N_
from qdr_desktop.rules.sr4.characters.attributes import Rating
from qdr_desktop.rules.sr4.characters.character import Character

MAX_BOXES = 99
Boxes = Annotated[int, Meta(ge=0, le=MAX_BOXES)]
Status = Literal["standing", "unconscious", "dying", "dead"]
STATUS_WORDS: dict[Status, str] = {
    "standing": "",
    "unconscious": N_("unconscious"),
    "dying": N_("dying"),
    "dead": N_("dead"),
}


class Condition(Struct, frozen=True, forbid_unknown_fields=True):
    physical: Boxes = 0
    stun: Boxes = 0
    edge_spent: Rating = 0

    def edge_left(self, character: Character) -> int:
        return max(0, character.edge - self.edge_spent)

    def wound_modifier(self, character: Character) -> int:
        physical, stun = min(self.physical, character.physical_boxes), min(self.stun, character.stun_boxes)
        return character.wound_rule.modifier(physical) + character.wound_rule.modifier(stun)

    def overflow(self, character: Character) -> int:
        return max(0, self.physical - character.physical_boxes)

    def status(self, character: Character) -> Status:
        if self.overflow(character) > character.overflow_boxes:
            return "dead"
        if self.physical >= character.physical_boxes:
            return "dying"
        return "unconscious" if self.stun >= character.stun_boxes else "standing"

    def with_stun(self, character: Character, boxes: int) -> "Condition":
        """Stun beyond its track fills Physical."""
        spill = max(0, boxes - character.stun_boxes)
        return replace(self, stun=boxes - spill, physical=min(MAX_BOXES, self.physical + spill))

    def damaged(self, character: Character, boxes: int, *, stun: bool) -> "Condition":
        """A negative number heals."""
        if stun:
            return self.with_stun(character, max(0, self.stun + boxes))
        return replace(self, physical=min(MAX_BOXES, max(0, self.physical + boxes)))

    def spending_edge(self, character: Character, points: int = 1) -> "Condition":
        """A negative number hands points back."""
        spent = min(self.edge_spent, character.edge) + points
        return replace(self, edge_spent=min(character.edge, max(0, spent)))
