"""What the SR4 Pool tab stores for a player's fighting. It loads none of the fight's rules."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from qdr_desktop.rules.sr4.characters.condition import Status

MAX_ANNOUNCEMENT = 200
Count = Annotated[int, Meta(ge=0, le=9999)]
Word = Annotated[str, Meta(max_length=80)]


class Choices(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """How one weapon, spell or other action is used. `options` are the action's own, by their keys."""

    fire: Word = ""  # empty for the weapon's slowest mode
    wide: bool = False
    range_band: Annotated[int, Meta(ge=0, le=3)] = 0
    force: Annotated[int, Meta(ge=1, le=100)] | None = None  # None is the caster's Magic
    options: tuple[tuple[Word, int | str], ...] = ()


class Attacked(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The game master's words, more dice for the defence, and the roles of the rolls with Edge before.

    `rolled` is the id of the result, once these very words have been rolled.
    """

    words: Annotated[str, Meta(max_length=MAX_ANNOUNCEMENT)]
    modifier: Annotated[int, Meta(ge=-100, le=100)] = 0
    edge_on: tuple[Word, ...] = ()
    rolled: Word = ""


def _a_turn_later(statuses: tuple[Status, ...]) -> tuple[Status, ...]:
    lasting = (status for status in statuses if status.turns != 1)
    return tuple(replace(status, turns=status.turns and status.turns - 1) for status in lasting)


class CompanionSituation(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What a fight would remember about the character's spirit or vehicle of this `id`."""

    known_by = ("id",)

    id: Word
    defences: Count = 0
    statuses: tuple[Status, ...] = ()


class Situation(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What a fight would remember about a character, kept for a player who has no fight of their own."""

    actions: Count = 0  # this and the next two count from the first shot of the pass
    rounds: Count = 0
    fired: tuple[tuple[str, str], ...] = ()
    defences: Count = 0
    full_defence: bool = False
    statuses: tuple[Status, ...] = ()  # those that are counted in turns
    light: Word = ""
    vision: Word = ""
    unmarked: tuple[str, ...] = ()  # the ids of the attacks on them whose boxes are still to be marked
    companions: tuple[CompanionSituation, ...] = ()

    def of_companion(self, companion_id: str) -> CompanionSituation:
        return next(
            (each for each in self.companions if each.id == companion_id), CompanionSituation(companion_id)
        )

    def with_companion(self, changed: CompanionSituation) -> "Situation":
        every = {each.id: each for each in self.companions} | {changed.id: changed}
        return replace(
            self, companions=tuple(each for each in every.values() if each.defences or each.statuses)
        )

    def in_new_pass(self) -> "Situation":
        companions = tuple(replace(each, defences=0) for each in self.companions if each.statuses)
        return replace(
            self, actions=0, rounds=0, fired=(), defences=0, full_defence=False, companions=companions
        )

    def in_new_turn(self) -> "Situation":
        companions = tuple(replace(each, statuses=_a_turn_later(each.statuses)) for each in self.companions)
        return replace(self, statuses=_a_turn_later(self.statuses), companions=companions).in_new_pass()
