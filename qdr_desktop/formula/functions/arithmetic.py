"""Functions that throw no dice."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, ClassVar

from qdr_desktop.dice import Dice
from qdr_desktop.formula.functions.base import Function, Thrown
from qdr_desktop.i18n import N_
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
    signature, example = "abs(x)", "abs(1d6-1d6)"
    title, keywords = N_("Without its sign"), N_("absolute value difference distance")
    help = N_("`x` without its sign.")
    operation, odds_from_arguments = abs, _each_value(abs)


class RoundUp(_Arithmetic):
    signature, example = "rup(x)", "rup(1d6/2)"
    title, keywords = N_("Round up"), N_("ceiling half")
    help = N_("`x` rounded up.")
    operation, odds_from_arguments = math.ceil, _each_value(math.ceil)


class RoundDown(_Arithmetic):
    signature, example = "rdn(x)", "rdn((3d6-10)/2)"
    title, keywords = N_("Round down"), N_("floor half resistance modifier")
    help = N_("`x` rounded down.")
    operation, odds_from_arguments = math.floor, _each_value(math.floor)


class Ceiling(RoundUp):
    signature, example = "ceil(x)", "ceil(1d6/2)"
    title, keywords = N_("Round up"), N_("ceiling half")
    help = N_("Another name for `rup`.")


class Floor(RoundDown):
    signature, example = "floor(x)", "floor(8d6/2)"
    title, keywords = N_("Round down"), N_("half resistance modifier")
    help = N_("Another name for `rdn`.")


def _nearest(value: Number) -> int:
    return math.floor(value + Fraction(1, 2))


class Round(_Arithmetic):
    signature, example = "round(x)", "round(3d6/4)"
    title, keywords = N_("Round to the nearest"), N_("half")
    help = N_("`x` rounded to the nearest whole number. A half goes up, so −1.5 gives −1.")
    operation, odds_from_arguments = _nearest, _each_value(_nearest)


class Greater(_Arithmetic):
    signature, example = "max(a, b)", "max(1d20,1d20)"
    title, keywords = N_("The greater of two"), N_("maximum best higher advantage")
    help = N_("The greater of `a` and `b`.")
    operation, odds_from_arguments = max, greater


class Lesser(_Arithmetic):
    signature, example = "min(a, b)", "min(1d20,1d20)"
    title, keywords = N_("The lesser of two"), N_("minimum worst lower disadvantage")
    help = N_("The lesser of `a` and `b`.")
    operation, odds_from_arguments = min, lesser
