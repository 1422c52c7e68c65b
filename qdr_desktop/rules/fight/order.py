"""Turns, passes and whose action it is.

The order is never stored, only who has acted in this pass. The rest follows from the game's `Ranking`
each time, so a wound or a newcomer takes effect at once, and nobody acts twice in a pass.
"""

from collections.abc import Callable, Mapping
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

MAX_PASSES = 99
Rank = tuple[int, ...]
# For the number of a pass: the ids of all who have an action in it, with their ranks. The highest is first.
Ranking = Callable[[int], Mapping[int, Rank]]


class Order(Struct, frozen=True, forbid_unknown_fields=True):
    """How far the turn has got.

    Turn 0 is before initiative. Whoever has `begun` their action keeps it, whatever the ranks do.
    """

    turn: Annotated[int, Meta(ge=0)] = 0
    pass_number: Annotated[int, Meta(ge=1, le=MAX_PASSES)] = 1
    acted: tuple[int, ...] = ()
    begun: int | None = None

    @property
    def untouched(self) -> bool:
        """Whether nothing has happened yet in this turn."""
        return self == Order(self.turn)

    def waiting(self, ranking: Ranking) -> list[int]:
        """Who is still to act in this pass, starting with the one whose action it is."""
        if not self.turn:
            return []
        ranks, gone = ranking(self.pass_number), {*self.acted, self.begun}
        rest = [who for who in ranks if who not in gone]
        rest.sort(key=ranks.__getitem__, reverse=True)
        return rest if self.begun is None else [self.begun, *rest]

    def acting(self, ranking: Ranking) -> int | None:
        if self.turn and self.begun is not None:
            return self.begun
        return next(iter(self.waiting(ranking)), None)

    def passes(self, ranking: Ranking) -> int:
        """How many this turn has, as things stand."""
        last = self.pass_number
        while last < MAX_PASSES and ranking(last + 1):
            last += 1
        return last

    def after_action(self, ranking: Ranking) -> "Order | None":
        """Returns the order once the present action is over; None if that ends the turn."""
        waiting = self.waiting(ranking)
        if len(waiting) > 1:
            return Order(self.turn, self.pass_number, (*self.acted, waiting[0]))
        if self.turn and self.pass_number < MAX_PASSES and ranking(self.pass_number + 1):
            return Order(self.turn, self.pass_number + 1)
        return None

    def next_turn(self) -> "Order":
        return Order(self.turn + 1)

    def without(self, who: int) -> "Order":
        acted = tuple(each for each in self.acted if each != who)
        return replace(self, acted=acted, begun=None if self.begun == who else self.begun)
