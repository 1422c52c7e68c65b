"""What a character brings to every test: Edge and wounds."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

Attribute = Annotated[int, Meta(ge=0, le=50)]
Boxes = Annotated[int, Meta(ge=0, le=99)]
BOXES_PER_PENALTY = 3


class Character(Struct, frozen=True, forbid_unknown_fields=True):
    edge: Attribute = 3
    edge_spent: Attribute = 0
    body: Attribute = 3
    willpower: Attribute = 3
    physical: Boxes = 0
    stun: Boxes = 0

    @property
    def edge_left(self) -> int:
        return max(0, self.edge - self.edge_spent)

    @property
    def physical_track(self) -> int:
        return 8 + (self.body + 1) // 2

    @property
    def stun_track(self) -> int:
        return 8 + (self.willpower + 1) // 2

    @property
    def wound_modifier(self) -> int:
        filled = min(self.physical, self.physical_track), min(self.stun, self.stun_track)
        return -sum(boxes // BOXES_PER_PENALTY for boxes in filled)

    @staticmethod
    def penalties(track: int) -> dict[int, int]:
        """The boxes at which a track's modifier changes, and to what."""
        return {
            boxes: -(boxes // BOXES_PER_PENALTY)
            for boxes in range(BOXES_PER_PENALTY, track + 1, BOXES_PER_PENALTY)
        }

    def with_stun(self, boxes: int) -> "Character":
        """Stun beyond its track fills Physical."""
        spill = max(0, boxes - self.stun_track)
        return replace(self, stun=boxes - spill, physical=min(99, self.physical + spill))

    def after_spending_edge(self) -> "Character":
        return replace(self, edge_spent=min(self.edge, self.edge_spent + 1))
