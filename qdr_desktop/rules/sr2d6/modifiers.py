"""The modifiers that are worked out beforehand and written on the sheet, and the tests that use them."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Literal

from msgspec import Struct

from qdr_desktop.rules.sr2d6.skills import AttributeName

Role = Literal["test", "attack", "casting", "resistance", "drain"]

_BASE = -7
_AVERAGE_POWER = 4
_WAYS = {total: 6 - abs(total - 7) for total in range(2, 13)}


def half_up(value: int) -> int:
    return (value + 1) // 2


def attribute_modifier(attribute: int) -> int:
    return (attribute - 4) // 2


class SkillModifier(Struct, frozen=True, tag="skill"):
    """A skill's modifier. The drain resistance modifier is one too, from Sorcery and Willpower."""

    skill: int
    score: int | None  # of the linked attribute, if there is one
    attribute: AttributeName | None = None

    @property
    def value(self) -> int:
        linked = 0 if self.score is None else attribute_modifier(self.score)
        return half_up(self.skill) + linked + _BASE


class ResistanceModifier(Struct, frozen=True, tag="resistance"):
    """What a resistance test adds to its dice. Against a mana spell, Willpower stands in for Body."""

    score: int
    armor: int
    attribute: AttributeName | None = "body"

    @property
    def value(self) -> int:
        return half_up(self.score) + half_up(self.armor) + _BASE


Modifier = SkillModifier | ResistanceModifier


def _successes(on_dice: int, modifier: int) -> int:
    """Returns the successes of a roll, with the Rules of 2 and 12."""
    if on_dice == 2:
        return 0
    return max(1 if on_dice == 12 else 0, on_dice + modifier)


@cache
def _odds(modifier: int) -> Mapping[int, float]:
    ways = Counter[int]()
    for on_dice, count in _WAYS.items():
        ways[_successes(on_dice, modifier)] += count
    return {successes: count / 36 for successes, count in ways.items()}


class Check(Struct, frozen=True, omit_defaults=True):
    """One test on 2d6. `written` is the modifier on the sheet, and `power` that of what is resisted."""

    role: Role
    written: Modifier
    power: int | None = None
    wounds: int = 0
    situation: int = 0

    @property
    def power_modifier(self) -> int:
        return 0 if self.power is None else _AVERAGE_POWER - self.power

    @property
    def modifier(self) -> int:
        return self.written.value + self.power_modifier + self.wounds + self.situation

    def successes(self, on_dice: int) -> int:
        return _successes(on_dice, self.modifier)

    def odds(self) -> Mapping[int, float]:
        """The chance of each number of successes."""
        return _odds(self.modifier)

    @property
    def chance(self) -> float:
        return 1 - self.odds()[0]

    @property
    def mean(self) -> float:
        return sum(successes * chance for successes, chance in self.odds().items())
