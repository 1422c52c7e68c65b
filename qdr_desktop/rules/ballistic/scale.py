"""Values and Measures: the game's logarithmic scale."""

import math
from functools import cache

_MEASURES = ("1", "1.25", "1.5", "2", "2.5", "3", "4", "5", "6", "8")


@cache
def measure(value: int) -> float:
    decade, step = divmod(value, 10)
    return float(f"{_MEASURES[step]}e{decade}")  # through text, so that 0.3 is the float nearest to 0.3


def value_of(distance: float) -> int:
    return round(10 * math.log10(distance))


def end_of(value: int) -> float:
    """Where distances stop having this Value."""
    return float(10 ** ((value + 0.5) / 10))
