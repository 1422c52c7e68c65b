"""What is rolled in one go, and how it came out. Both are data without words, so the log can keep them."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.rules.sr2d6.codes import Harm, Level, stage
from qdr_desktop.rules.sr2d6.modifiers import Check
from qdr_desktop.rules.sr2d6.sheet import Sheet
from qdr_desktop.rules.sr2d6.wounds import Wounds

DICE_PER_TEST = 2

Faces = tuple[int, int]
Side = Check | int | None  # a test to roll, successes that were typed in, or nobody


class Drain(Struct, frozen=True):
    check: Check
    harm: Harm

    def level(self, successes: int) -> Level | None:
        return stage(self.harm.level, -successes)


class Caught(Struct, frozen=True):
    """One of the several targets of an area spell."""

    known_by = ("name",)

    name: str
    resistance: Side


class Action(Struct, frozen=True, omit_defaults=True):
    """All that one row rolls. `name` is the row's own, and `harm` is what a hit does.

    A spell `heals` so many boxes at most, of the patient's `healable` ones if those are known.
    Where it catches several targets, `area` takes the place of `resistance`.
    """

    kind: Literal["skill", "attack", "spell", "resist", "drain"]
    name: str = ""
    effort: Side = None
    resistance: Side = None
    harm: Harm | None = None
    heals: int = 0
    drain: Drain | None = None
    healable: int | None = None
    area: tuple[Caught, ...] = ()

    @property
    def singles(self) -> list["Action"]:
        """The action as each of its targets meets it."""
        return [replace(self, resistance=each.resistance, area=()) for each in self.area] or [self]

    @property
    def checks(self) -> list[Check]:
        """All tests of the action, in the order of their dice."""
        resistances = (each.resistance for each in self.singles)
        sides = (self.effort, *resistances, self.drain.check if self.drain else None)
        return [side for side in sides if isinstance(side, Check)]

    @property
    def own_check(self) -> Check:
        """The test that the sheet's owner rolls first."""
        return self.checks[0]

    @property
    def has_target(self) -> bool:
        """Whether it wounds or heals someone of the roller's choice."""
        return self.kind in ("attack", "spell") and bool(self.harm or self.heals)

    def level(self, effort: int, resisted: int) -> Level | None:
        return stage(self.harm.level, effort - resisted) if self.harm and effort else None

    def healed(self, effort: int) -> int:
        return min(effort, self.heals, self.heals if self.healable is None else self.healable)


def _successes(side: Side, faces: Faces | None) -> int:
    if isinstance(side, Check):
        return side.successes(sum(faces)) if faces else 0
    return side or 0


class Outcome(Struct, frozen=True, omit_defaults=True):
    """An action with the faces of each test that was rolled. All else follows from them."""

    action: Action
    effort_faces: Faces | None = None
    resistance_faces: Faces | None = None
    drain_faces: Faces | None = None
    area_faces: tuple[Faces | None, ...] = ()

    @property
    def singles(self) -> list["Outcome"]:
        """How it came out for each of its targets. Ask these for the wounds of an area spell."""
        faces = self.area_faces or (self.resistance_faces,)
        return [
            Outcome(action, self.effort_faces, each, self.drain_faces)
            for action, each in zip(self.action.singles, faces, strict=True)
        ]

    @property
    def rolls(self) -> list[tuple[Check, Faces]]:
        action = self.action
        pairs = (
            (action.effort, self.effort_faces),
            *((each.action.resistance, each.resistance_faces) for each in self.singles),
            (action.drain.check if action.drain else None, self.drain_faces),
        )
        return [(side, faces) for side, faces in pairs if isinstance(side, Check) and faces]

    @property
    def successes(self) -> int:
        return _successes(self.action.effort, self.effort_faces)

    @property
    def resisted(self) -> int:
        return _successes(self.action.resistance, self.resistance_faces)

    @property
    def drain_resisted(self) -> int:
        return _successes(self.action.drain.check, self.drain_faces) if self.action.drain else 0

    @property
    def level(self) -> Level | None:
        """The level of the wound, or None if there is none."""
        return self.action.level(self.successes, self.resisted)

    @property
    def drain_level(self) -> Level | None:
        return self.action.drain.level(self.drain_resisted) if self.action.drain else None

    @property
    def healed(self) -> int:
        return self.action.healed(self.successes)

    @property
    def touches_target(self) -> bool:
        return self.action.has_target and bool(self.level or self.healed)

    @property
    def touches_roller(self) -> bool:
        return bool(self.drain_level or (self.action.kind == "resist" and self.level))

    def _wounded(self, wounds: Wounds) -> Wounds:
        return wounds.taking(self.level, stun=self.action.harm.stun) if self.action.harm else wounds

    def target_after(self, target: Sheet) -> Wounds:
        """Returns the target's wounds after this roll. The dead are not healed."""
        if not self.touches_target or (self.healed and target.standing == "dead"):
            return target.wounds
        return self._wounded(target.wounds).healed(self.healed)

    def roller_after(self, roller: Sheet) -> Wounds:
        if drain := self.action.drain:
            return roller.wounds.taking(self.drain_level, stun=drain.harm.stun)
        return self._wounded(roller.wounds) if self.action.kind == "resist" else roller.wounds


def roll(action: Action, dice: Dice) -> Outcome:
    """After a miss or a failed casting, no resistance is rolled. Drain is due all the same."""

    def throw(side: Side) -> Faces | None:
        return (dice.roll(6), dice.roll(6)) if isinstance(side, Check) else None

    effort = throw(action.effort)
    missed = effort is not None and not _successes(action.effort, effort)
    resistances = tuple(None if missed else throw(each.resistance) for each in action.singles)
    drain = throw(action.drain.check) if action.drain else None
    if action.area:
        return Outcome(action, effort, drain_faces=drain, area_faces=resistances)
    return Outcome(action, effort, resistances[0], drain)
