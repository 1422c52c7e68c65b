"""Wound levels, and the damage and drain codes that name them."""

import re
from typing import Literal

from msgspec import Struct

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.limits import plain_signs
from qdr_desktop.phrases import quoted

Level = Literal["L", "M", "S", "D"]
LEVELS: tuple[Level, ...] = ("L", "M", "S", "D")
BOXES: dict[Level, int] = {"L": 1, "M": 3, "S": 6, "D": 10}

_DAMAGE = re.compile(
    r"(?:(?P<power>[0-9]{1,3})|(?P<open>\()?STR(?P<bonus>[+-][0-9]{1,2})?(?(open)\)))"
    r"(?P<level>[LMSD])(?:(?P<stun>STUN|\(STUN\))|PHYSICAL)?"
)
_FINAL_DRAIN = re.compile(r"([0-9]{1,3})([LMSD])")
_DRAIN = re.compile(
    r"(?P<bonus>[+-]?[0-9]{1,2})?(?P<open>\()?(?:(?P<level>[LMSD])|DL(?P<shift>[+-][0-9])?)(?(open)\))"
)


class Harm(Struct, frozen=True):
    """Damage or drain, before it is resisted."""

    power: int
    level: Level
    stun: bool = False

    @property
    def code(self) -> str:
        """The damage code as it is typed, which is the same in every language."""
        return f"{self.power}{self.level} Stun" if self.stun else f"{self.power}{self.level}"


def stage(level: Level, net: int) -> Level | None:
    """Every two net successes move the level one step. Below Light there is no damage."""
    index = LEVELS.index(level) + int(net / 2)
    return LEVELS[min(index, len(LEVELS) - 1)] if index >= 0 else None


def _squeezed(code: str) -> str:
    return "".join(plain_signs(code).split()).upper()


def _level(letter: str) -> Level:
    return LEVELS["LMSD".index(letter)]


def _refusal(message: str, code: str, field: str) -> InputError:
    return InputError(message.format(code=quoted(code)), field)


def read_damage(code: str, strength: int | None, field: str = "damage") -> Harm:
    found = _DAMAGE.fullmatch(_squeezed(code))
    if not found:
        message = _(
            "{code} is not a damage code. "
            "Expected a Power and L, M, S or D, such as 9M, 12M Stun or (STR+2)M."
        )
        raise _refusal(message, code, field)
    if found["power"]:
        power = int(found["power"])
    elif strength is None:
        raise _refusal(_("{code} needs the attacker's Strength."), code, field)
    else:
        power = strength + int(found["bonus"] or 0)
    return Harm(power, _level(found["level"]), bool(found["stun"]))


def read_drain(
    code: str, force: int | None, damage_level: Level | None, magic: int | None, field: str = "drain"
) -> Harm:
    stun = force is None or magic is None or force <= magic
    if final := _FINAL_DRAIN.fullmatch(_squeezed(code)):
        return Harm(int(final[1]), _level(final[2]), stun)
    found = _DRAIN.fullmatch(_squeezed(code))
    if not found:
        message = _("{code} is not a drain code. Expected one such as 3S, (M), +1(M), (DL) or +1(DL-1).")
        raise _refusal(message, code, field)
    if force is None:
        raise _refusal(_("{code} needs the spell's Force."), code, field)
    base = _level(found["level"]) if found["level"] else damage_level
    if base is None:
        raise _refusal(_("{code} needs the spell's damage level."), code, field)
    index = max(0, LEVELS.index(base) + int(found["shift"] or 0))
    past_deadly = max(0, index - LEVELS.index("D"))
    power = max(2, force // 2 + int(found["bonus"] or 0)) + 2 * past_deadly
    return Harm(power, LEVELS[index - past_deadly], stun)
