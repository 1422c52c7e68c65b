"""The parts of a formula. Each can roll itself, and knows its bounds and its odds."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import product
from typing import Any

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.formula.doubts import FormulaError, Span
from qdr_desktop.formula.functions.base import Function, Thrown
from qdr_desktop.formula.outcome import Compared, Remark
from qdr_desktop.i18n import N_, _
from qdr_desktop.odds import arithmetic
from qdr_desktop.odds.budget import PYTHON_STEP, charge
from qdr_desktop.odds.distribution import Distribution, Number
from qdr_desktop.rules.die import Die, PlainDie

MAX_VALUE = 10**100
_EMPTY_THROW_STEPS = 8  # the limit on dice drawn does not see a throw of none
_TOO_LARGE = N_("This passes the limit of 100 digits in a number.")
_BY_ZERO = N_("This divides by zero.")


class Trace:
    """What a roll did on the way to its total. `compared` is its last comparison, which is the outermost."""

    def __init__(self) -> None:
        self.thrown: list[tuple[Span, Thrown]] = []
        self.labels: list[tuple[str, Number]] = []
        self.label_of: dict[int, str] = {}  # by the index in `thrown`
        self.remarks: list[Remark] = []
        self.compared: Compared | None = None
        self.to_hit: int | None = None  # of its last attack, which is the outermost


class Term(ABC):
    """A part of a formula, which has a roll and odds.

    `lowest` and `highest` hold for the first throw only, unless it is `bounded`.
    """

    def __init__(self, span: Span, bounds: Sequence[Number], parts: Sequence["Term"] = ()) -> None:
        self.span, self.parts = span, parts
        self.lowest, self.highest = min(bounds), max(bounds)
        self.bounded: bool = all(part.bounded for part in parts)
        self.fixed: bool = all(part.fixed for part in parts)
        self.size: int = 1 + sum(part.size for part in parts)
        if max(-self.lowest, self.highest) >= MAX_VALUE:
            raise FormulaError(_(_TOO_LARGE), span)

    @abstractmethod
    def roll(self, dice: Dice, trace: Trace | None) -> Number: ...

    @abstractmethod
    def odds(self) -> Distribution: ...

    def as_die(self) -> Die:
        return _TermDie(self, int(self.lowest), int(self.highest), self.bounded)


@dataclass(frozen=True, slots=True)
class _TermDie:
    term: Term
    lowest: int
    highest: int
    bounded: bool
    known: Distribution | None = None

    def throw(self, dice: Dice) -> int:
        dice.spend(self.term.size)
        if self.term.fixed:
            return self.lowest
        return int(self.term.roll(dice, None))

    def odds(self) -> Distribution:
        # Normalised, or a rounding drift would pass for the chance that a chain of these ends.
        return self.term.odds().truncated().normalised() if self.known is None else self.known


class Constant(Term):
    def __init__(self, span: Span, value: Number, name: str = "") -> None:
        """`name` is that of the variable that it stands for."""
        super().__init__(span, [value])
        self.name = name
        self._shown = Thrown(value, f"({value})" if value < 0 else str(value)) if name else None

    def roll(self, dice: Dice, trace: Trace | None) -> Number:
        if self._shown and trace is not None:
            trace.thrown.append((self.span, self._shown))
        return self.lowest

    def odds(self) -> Distribution:
        return Distribution.constant(self.lowest)


class Sum(Term):
    """Terms with their signs, +1 or −1."""

    def __init__(self, span: Span, parts: Sequence[tuple[int, Term]]) -> None:
        ends = [sorted((sign * part.lowest, sign * part.highest)) for sign, part in parts]
        super().__init__(span, [sum(end) for end in zip(*ends, strict=True)], [part for sign, part in parts])
        self.signed = parts

    def roll(self, dice: Dice, trace: Trace | None) -> Number:
        total: Number = 0
        for sign, part in self.signed:
            total += sign * part.roll(dice, trace)
        return total

    def odds(self) -> Distribution:
        parts = (part.odds() if sign > 0 else part.odds().negated() for sign, part in self.signed)
        return reduce(arithmetic.add, parts)


class Product(Term):
    """A first factor, then others with a flag that says 'divide by it'."""

    def __init__(self, span: Span, first: Term, others: Sequence[tuple[bool, Term]]) -> None:
        ends = [first.lowest, first.highest]
        for divides, part in others:
            factors: list[Number] = [part.lowest, part.highest]
            if divides:
                if part.bounded and factors == [0, 0]:
                    raise FormulaError(_(_BY_ZERO), part.span)
                factors += [unit for unit in (-1, 1) if part.lowest <= unit <= part.highest]
                factors = [Fraction(1, factor) for factor in factors if factor] or [1]
            corners = [end * factor for end in ends for factor in factors]
            ends = [min(corners), max(corners)]
        super().__init__(span, ends, [first, *(part for divides, part in others)])
        self.first, self.others = first, others

    def roll(self, dice: Dice, trace: Trace | None) -> Number:
        total = self.first.roll(dice, trace)
        for divides, part in self.others:
            factor = part.roll(dice, trace)
            if divides and not factor:
                raise FormulaError(_(_BY_ZERO), part.span)
            total = Fraction(total, factor) if divides else total * factor
        if not -MAX_VALUE < total < MAX_VALUE:
            raise FormulaError(_(_TOO_LARGE), self.span)
        return total

    def odds(self) -> Distribution:
        total = self.first.odds()
        for divides, part in self.others:
            total = (arithmetic.divide if divides else arithmetic.multiply)(total, part.odds())
        if total.reach >= MAX_VALUE:
            raise FormulaError(_(_TOO_LARGE), self.span)
        return total


class Labelled(Term):
    """2d6[fire]: the label changes nothing, but gets a subtotal."""

    def __init__(self, span: Span, term: Term, label: str, *, subtracted: bool = False) -> None:
        super().__init__(span, [term.lowest, term.highest], [term])
        self.label, self._subtracted = label, subtracted

    def roll(self, dice: Dice, trace: Trace | None) -> Number:
        first = len(trace.thrown) if trace else 0
        value = self.parts[0].roll(dice, trace)
        if trace and self.label:
            trace.labels.append((self.label, -value if self._subtracted else value))
            for index in range(first, len(trace.thrown)):
                trace.label_of.setdefault(index, self.label)
        return value

    def odds(self) -> Distribution:
        return self.parts[0].odds()


class Call(Term):
    """A function with its arguments. Setting it up for new ones takes `setup_steps` of arithmetic."""

    setup_steps = 6

    def __init__(self, span: Span, function: type[Function], arguments: Sequence[Term]) -> None:
        self.span, self.function = span, function
        thrown = function.dice_arguments(len(arguments))
        self._dice = {index: arguments[index].as_die() for index in thrown}
        self._numbers = [argument for index, argument in enumerate(arguments) if index not in thrown]
        self.corners = corners = self._corners()
        super().__init__(span, [end for corner in corners for end in corner.bounds()], arguments)
        self.bounded = self.bounded and all(corner.bounded for corner in corners)
        self.fixed = self.fixed and not function.throws_dice
        self._settled = corners[0] if all(number.fixed for number in self._numbers) else None

    def _make(self, arguments: Sequence[Any]) -> Function:
        return self.function(*arguments)

    def _bind(self, values: Sequence[Number], dice: dict[int, Die] | None = None) -> Function:
        arguments: list[Any] = list(values if self.function.fractional else map(int, values))
        for index, die in (dice or self._dice).items():
            arguments.insert(index, die)
        try:
            return self._make(arguments)
        except InputError as error:
            raise FormulaError(str(error), self.span) from None

    def _corners(self) -> list[Function]:
        """The function at the extremes of its arguments. What fails at all of them is refused now."""
        extremes = ({n.lowest, n.highest, min(max(0, n.lowest), n.highest)} for n in self._numbers)
        corners, errors = [], []
        for values in product(*map(sorted, extremes)):
            try:
                corners.append(self._bind(values))
            except FormulaError as error:
                errors.append(error)
        if not corners:
            raise errors[0]
        return corners

    def roll(self, dice: Dice, trace: Trace | None) -> Number:
        if self._settled and self.function.throws_dice:
            function = self._settled
        else:
            function = self._bind([number.roll(dice, trace) for number in self._numbers])
            if function.throws_dice:
                dice.spend(self.setup_steps)
        drawn = len(dice.drawn)
        thrown = function.roll(dice)
        if function.throws_dice and len(dice.drawn) == drawn:
            dice.spend(_EMPTY_THROW_STEPS)
        if trace is not None and function.throws_dice:
            trace.thrown.append((self.span, thrown))
        return thrown.value

    def odds_of(self, question: Callable[[Any], Distribution]) -> Distribution:
        # Each die's odds are worked out once, however many cases the other arguments make.
        dice = {
            index: _TermDie(die.term, die.lowest, die.highest, die.bounded, die.odds())
            if isinstance(die, _TermDie)
            else die
            for index, die in self._dice.items()
        }
        if self._settled:
            return question(self._bind([number.lowest for number in self._numbers], dice))
        numbers = [number.odds() for number in self._numbers]
        if not self.function.fractional:
            numbers = [number.truncated() for number in numbers]
        charge(math.prod(map(len, numbers)) * self.setup_steps * 3 * PYTHON_STEP)
        return arithmetic.given(numbers, lambda *values: question(self._bind(values, dice)))

    def odds(self) -> Distribution:
        if not self._settled and (shortcut := self.function.odds_from_arguments):
            return shortcut(*(number.odds() for number in self._numbers))
        return self.odds_of(lambda function: function.odds())

    def as_die(self) -> Die:
        plain: PlainDie | None = self._settled.plain_die if self._settled else None
        return plain or super().as_die()
