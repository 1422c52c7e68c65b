"""Which of a character's wounds have had which care."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

FULL_ESSENCE = 6
MAX_COUNT = 999
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]


class Care(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Each kind of care works once on a set of wounds, so it notes how many boxes it left behind.

    Boxes beyond those are new damage, and can be treated again.
    """

    aided_physical: Count = 0  # by First Aid
    aided_stun: Count = 0
    healed: Count = 0  # by the spell
    stun_at_heal: Count = 0  # which First Aid cannot follow either
    doctored: Count = 0  # by Medicine, on both tracks together
    rest_dice: Count = 0  # that Medicine gave
    stabilised: Count = 0  # the Physical boxes at which the bleeding was stopped
    failed_tries: Count = 0  # to stabilise

    def within(self, physical: int, stun: int) -> "Care":
        """Forgets the care of boxes that have healed since."""
        if not physical and not stun:
            return Care()
        return replace(
            self,
            aided_physical=min(self.aided_physical, physical),
            aided_stun=min(self.aided_stun, stun),
            healed=min(self.healed, physical),
            stun_at_heal=min(self.stun_at_heal, stun),
            doctored=min(self.doctored, physical + stun),
            stabilised=min(self.stabilised, physical),
        )
