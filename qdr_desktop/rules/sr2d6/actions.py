"""Tests on 2d6, and the attacks and spells that are made of two of them: rolled, or enumerated."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from qdr_desktop.dice import Dice
from qdr_desktop.rules.sr2d6.codes import LEVELS, Harm, Level, stage
from qdr_desktop.rules.sr2d6.modifiers import Worked

_WAYS = {total: 6 - abs(total - 7) for total in range(2, 13)}
_AVERAGE_POWER = 4


@dataclass(frozen=True)
class Check:
    """One test. `written` is the modifier on the sheet; `extras` are added to it, each under its name."""

    label: str
    written: Worked
    extras: tuple[tuple[int, str], ...] = ()

    def plus(self, value: int, name: str) -> "Check":
        return replace(self, extras=(*self.extras, (value, name))) if value else self

    def against(self, harm: Harm, name: str) -> "Check":
        return self.plus(_AVERAGE_POWER - harm.power, f"{name} {harm.power}")

    @property
    def modifier(self) -> int:
        return self.written.value + sum(value for value, _ in self.extras)

    def successes(self, on_dice: int) -> int:
        """With the Rules of 2 and 12."""
        return 0 if on_dice == 2 else max(int(on_dice == 12), on_dice + self.modifier)

    def odds(self) -> dict[int, float]:
        ways: defaultdict[int, int] = defaultdict(int)
        for on_dice, count in _WAYS.items():
            ways[self.successes(on_dice)] += count
        return {successes: count / 36 for successes, count in ways.items()}

    @property
    def chance(self) -> float:
        return 1 - self.odds()[0]

    @property
    def mean(self) -> float:
        return sum(successes * chance for successes, chance in self.odds().items())


class Rolled(NamedTuple):
    check: Check
    faces: tuple[int, int]

    @property
    def successes(self) -> int:
        return self.check.successes(sum(self.faces))


@dataclass(frozen=True)
class Action:
    """Either half is a test to roll, successes that were typed in, or absent."""

    name: str
    effort: Check | int | None = None
    resistance: Check | int | None = None
    harm: Harm | None = None
    kind: Literal["skill", "attack", "resist", "drain"] = "skill"

    @property
    def own_check(self) -> Check:
        """The test that the sheet's owner rolls first."""
        check = self.effort if isinstance(self.effort, Check) else self.resistance
        assert isinstance(check, Check)
        return check

    def misses(self, effort: int) -> bool:
        return self.kind in ("attack", "resist") and not effort

    def net(self, effort: int, resisted: int) -> int:
        return -resisted if self.kind == "drain" else effort - resisted

    def level(self, effort: int, resisted: int) -> Level | None:
        if not self.harm or self.misses(effort):
            return None
        return stage(self.harm.level, self.net(effort, resisted))


def _successes(half: Rolled | int | None) -> int:
    return half.successes if isinstance(half, Rolled) else half or 0


@dataclass(frozen=True)
class Resolution:
    action: Action
    effort: Rolled | int | None
    resistance: Rolled | int | None

    @property
    def successes(self) -> tuple[int, int]:
        return _successes(self.effort), _successes(self.resistance)

    @property
    def level(self) -> Level | None:
        return self.action.level(*self.successes)

    @property
    def outcome(self) -> str:
        """A key of `wound_odds`."""
        return "miss" if self.action.misses(self.successes[0]) else self.level or "none"


def roll(action: Action, dice: Dice) -> Resolution:
    def play(half: Check | int | None) -> Rolled | int | None:
        return Rolled(half, (dice.roll(6), dice.roll(6))) if isinstance(half, Check) else half

    effort = play(action.effort)
    missed = action.kind == "attack" and action.misses(_successes(effort))
    return Resolution(action, effort, None if missed else play(action.resistance))


def wound_odds(action: Action) -> dict[str, float]:
    """The chances of 'miss' (attacks only), 'none', and each level."""

    def odds(half: Check | int | None) -> dict[int, float]:
        return half.odds() if isinstance(half, Check) else {half or 0: 1.0}

    chances = dict.fromkeys([*["miss"] * action.misses(0), "none", *LEVELS], 0.0)
    resistances = odds(action.resistance)
    for effort, chance in odds(action.effort).items():
        for resisted, other in resistances.items():
            chances[Resolution(action, effort, resisted).outcome] += chance * other
    return chances
