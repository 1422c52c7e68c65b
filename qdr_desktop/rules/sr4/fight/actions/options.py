"""The choices that an action offers before it is rolled. The window makes their fields."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from qdr_desktop.rules.sr4.fight.combatants.base import Combatant

# Each stands for a set of fields that several actions share, and whose values are fields of the `Plan`.
SharedOption = Literal[
    "modifier",  # any other dice, and Edge before the roll
    "aimed",  # it has a target, whose defence can be changed
    "dodged",  # the target's stance and full defence
    "sight",  # light, smoke and the attacker's vision
    "cover",  # the target's cover
    "ranged",  # movement, and firing blind or from cover
    "weapon",  # the off hand, and more AP
    "melee",  # charging, position and friends
    "shot",  # the distance, aiming and magnification
    "called",  # called shots
    "spread",  # others that a spread of shot catches
    "second_target",  # one other, for the off hand
    "area",  # others in the area
    "grenade",  # how far beside the aim those stand
    "spot",  # it may be aimed at nobody
    "magic",  # the Force
    "sim",  # AR, cold or hot sim
    "spell",  # Counterspelling
]


class Number(Struct, frozen=True):
    """An option of the action's own. Its value is kept in the plan under `key`."""

    key: str
    title: str
    low: int
    high: int
    usual: int = 0
    tip: str = ""

    def of(self, actor: Combatant) -> int:
        return self.among(actor.plan.options)

    def among(self, values: Mapping[str, int | str]) -> int:
        value = values.get(self.key)
        return min(self.high, max(self.low, value)) if isinstance(value, int) else self.usual


class Switch(Struct, frozen=True):
    key: str
    title: str
    usual: bool = False
    tip: str = ""

    def of(self, actor: Combatant) -> bool:
        return self.among(actor.plan.options)

    def among(self, values: Mapping[str, int | str]) -> bool:
        return bool(values.get(self.key, self.usual))


class OneOf(Struct, frozen=True):
    """An option with `choices`, each as (value, title). The first is the usual one."""

    key: str
    title: str
    choices: tuple[tuple[str, str], ...]
    tip: str = ""

    def of(self, actor: Combatant) -> str:
        return self.among(actor.plan.options)

    def among(self, values: Mapping[str, int | str]) -> str:
        chosen = values.get(self.key)
        return next((value for value, _title in self.choices if value == chosen), self.choices[0][0])


OwnOption = Number | Switch | OneOf
Option = SharedOption | OwnOption
