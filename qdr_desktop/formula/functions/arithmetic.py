"""Functions that throw no dice."""

import math
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from qdr_desktop.dice import Dice
from qdr_desktop.formula.functions.base import Function, Thrown
from qdr_desktop.odds.arithmetic import greater, lesser
from qdr_desktop.odds.distribution import Distribution, Number


class _Arithmetic(Function):
    fractional = True
    throws_dice = False
    operation: ClassVar[Callable[..., Any]]

    def __init__(self, *arguments: Number) -> None:
        self._value: Number = type(self).operation(*arguments)

    def roll(self, dice: Dice) -> Thrown:
        return Thrown(self._value)

    def odds(self) -> Distribution:
        return Distribution.constant(self._value)

    def bounds(self) -> Sequence[Number]:
        return [self._value]


def _each_value(operation: Callable[[Any], Number]) -> Callable[..., Distribution]:
    return lambda values: values.mapped(operation)


class Absolute(_Arithmetic):
    """`x` without its sign."""

    signature, example = "abs(x)", "abs(1d6-1d6)"
    operation, odds_from_arguments = abs, _each_value(abs)


class RoundUp(_Arithmetic):
    """`x` rounded up."""

    signature, example = "rup(x)", "rup(1d6/2)"
    operation, odds_from_arguments = math.ceil, _each_value(math.ceil)


class RoundDown(_Arithmetic):
    """`x` rounded down."""

    signature, example = "rdn(x)", "rdn((3d6-10)/2)"
    operation, odds_from_arguments = math.floor, _each_value(math.floor)


class Greater(_Arithmetic):
    """The greater of `a` and `b`."""

    signature, example = "max(a, b)", "max(1d20,1d20)"
    operation, odds_from_arguments = max, greater


class Lesser(_Arithmetic):
    """The lesser of `a` and `b`."""

    signature, example = "min(a, b)", "min(1d20,1d20)"
    operation, odds_from_arguments = min, lesser
