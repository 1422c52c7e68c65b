"""What a fight between sheets stores, beside the roster and the order that all games share."""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from qdr_desktop.rules.sr2d6.actions import Outcome
from qdr_desktop.rules.sr2d6.codes import Level
from qdr_desktop.rules.sr2d6.sheet import Force, ListKind, Name, Rating, Sheet, Situation
from qdr_desktop.rules.sr2d6.wounds import Wounds

# A row by its name and its turn among namesakes, so that it is found again after the sheet was edited.
Pick = tuple[ListKind, Name, int]


class Plan(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What a combatant does next. What is None is as the sheet has it, or is chosen by the program."""

    pick: Pick | None = None
    target: int | None = None
    patient: int | None = None
    situation: Situation = 0
    force: Force | None = None
    level: Level | None = None
    defender_successes: Rating | None = None
    also_caught: tuple[int, ...] = ()  # by an area spell, beside the target

    def without(self, fallen: Collection[int], mended: Collection[int]) -> "Plan":
        """Forgets the targets who have fallen, and a patient who has no more Physical damage."""
        return replace(
            self,
            target=None if self.target in fallen else self.target,
            patient=None if self.patient in mended else self.patient,
            also_caught=tuple(who for who in self.also_caught if who not in fallen),
        )


class SheetCombatantState(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A saved sheet, or a `sheet` from a file. Without `wounds` of their own, the sheet's count."""

    preset_id: int | None = None
    sheet: Sheet | None = None
    wounds: Wounds | None = None
    initiative: Annotated[int, Meta(ge=-999, le=99_999)] | None = None  # before wounds and passes
    initiative_faces: tuple[int, ...] = ()  # none for a score that was typed
    plan: Plan = Plan()


class Strike(Struct, frozen=True, forbid_unknown_fields=True):
    """One combatant's roll, and whom it was aimed at."""

    actor: int
    outcome: Outcome
    target: int | None = None
    id: str = ""
    area: tuple[int, ...] = ()  # in place of `target`, for the several targets of an area spell

    @property
    def targets(self) -> tuple[int, ...]:
        """The ids of the targets, in the order of the outcome's `singles`."""
        return self.area if self.target is None else (self.target,)


class SheetState(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The `strike` waits to be applied. Whoever is `done` has had one applied in this action."""

    combatants: dict[int, SheetCombatantState] = field(default_factory=dict, name="fighters")
    pass_cost: Annotated[int, Meta(ge=1, le=99)] = 10
    strike: Strike | None = None
    done: int | None = None
