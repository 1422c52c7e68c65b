"""SR3's two condition monitors."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from qdr_desktop.rules.sr2d6.codes import BOXES, Level

TRACK = 10
MAX_BOXES = 200
_PENALTY_FROM = (1, 3, 6)

StunBoxes = Annotated[int, Meta(ge=0, le=TRACK)]
PhysicalBoxes = Annotated[int, Meta(ge=0, le=MAX_BOXES)]
Standing = Literal["up", "down", "dying", "dead"]


class Wounds(Struct, frozen=True, forbid_unknown_fields=True):
    stun: StunBoxes = 0
    physical: PhysicalBoxes = 0

    @property
    def modifier(self) -> int:
        """The wound modifier, for skill and attack tests and for initiative, but not for resistance."""
        return -sum(boxes >= step for boxes in (self.stun, self.physical) for step in _PENALTY_FROM)

    @property
    def overflow(self) -> int:
        return max(0, self.physical - TRACK)

    @property
    def is_out(self) -> bool:
        """Whether a track is full, which puts them out of the fight."""
        return max(self.stun, self.physical) >= TRACK

    def standing(self, body: int) -> Standing:
        if self.overflow > body:
            return "dead"
        if self.overflow:
            return "dying"
        return "down" if self.is_out else "up"

    def taking(self, level: Level | None, *, stun: bool) -> "Wounds":
        """Adds a wound of that level. Stun beyond its track fills Physical."""
        boxes = BOXES[level] if level else 0
        to_stun = min(boxes, TRACK - self.stun) if stun else 0
        return Wounds(self.stun + to_stun, min(MAX_BOXES, self.physical + boxes - to_stun))

    def healed(self, boxes: int) -> "Wounds":
        return Wounds(self.stun, max(0, self.physical - boxes))
