"""The one comparison: for rerolls, explosions, counts and totals."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

_TESTS = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "<>": operator.ne,
}
_OTHER_SPELLINGS = {"≥": ">=", "≤": "<=", "==": "=", "!=": "<>", "≠": "<>"}
PRINTED = {">=": "≥", "<=": "≤", ">": ">", "<": "<", "=": "=", "<>": "≠"}


def plain_sign(sign: str) -> str:
    return _OTHER_SPELLINGS.get(sign, sign)


@dataclass(frozen=True, slots=True)
class Compare:
    sign: str
    number: int

    def meets(self, value: Any) -> Any:
        """Says whether a value passes the test, or which values of an array do."""
        return _TESTS[self.sign](value, self.number)


def near(points: Iterable[Compare]) -> set[int]:
    """The values at which the points change their answers. With a die's ends, they stand for all faces."""
    return {point.number + step for point in points for step in (-1, 0, 1)}
