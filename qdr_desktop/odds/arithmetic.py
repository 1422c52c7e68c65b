"""Sums, products and mixtures of independent distributions."""

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any, TypeVar

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.odds.budget import CALL, MAX_CELLS, PYTHON_STEP, charge, foresee, spent
from qdr_desktop.odds.distribution import FRACTION_STEP, MACHINE_LIMIT, Distribution, Number, faintest, merge
from qdr_desktop.odds.lazy import Array, np

T = TypeVar("T")
_Dense = tuple[int, Array]  # the lowest value, and the chance of each from there

_PAIR = 60  # the cost of listing and sorting one pair of values
_DIRECT_UP_TO = 2e8


def convolution_cost(first: float, second: float) -> float:
    if first * second <= _DIRECT_UP_TO:
        return 0.3 * first * second + 10 * (first + second)
    return 250 * (first + second)


def convolve(first: Array, second: Array) -> Array:
    size = len(first) + len(second) - 1
    charge(CALL + convolution_cost(len(first), len(second)), size)
    # Direct products keep even a chance of 1e-200 exact; an FFT drowns it, so it waits until it must.
    if len(first) * len(second) <= _DIRECT_UP_TO:
        return np.convolve(first, second)
    padded = 1 << (size - 1).bit_length()
    result = np.fft.irfft(np.fft.rfft(first, padded) * np.fft.rfft(second, padded), padded)[:size]
    result[result < result.max() * 2e-15] = 0
    return result


def _exact_pairs(a: Distribution, b: Distribution, function: Callable[[Any, Any], Number]) -> Distribution:
    if not (len(a) and len(b)):
        return Distribution.of([], a.endless or b.endless)
    charge(len(a) * len(b) * FRACTION_STEP * 2)
    pairs = ((function(x, y), p * q) for (x, p), (y, q) in product(a.items(), b.items()))
    return Distribution.of(pairs, a.endless or b.endless)


def _whole_pairs(a: Distribution, b: Distribution, values_of: Callable[..., Array]) -> Distribution:
    charge(CALL + len(a) * len(b) * _PAIR, len(a) * len(b))
    values, chances = values_of(a.values, b.values), np.outer(a.chances, b.chances)
    return Distribution.from_unsorted(values.ravel(), chances.ravel(), a.endless or b.endless)


def _unit(*parts: Distribution) -> int:
    """What to multiply by to make all values whole and small, or 0 if nothing does or they are whole."""
    unit = 1
    for part in (part for part in parts if not part.whole):
        charge(PYTHON_STEP * len(part))
        for value in part.values.tolist():
            unit = math.lcm(unit, value.denominator)
            if unit > 10_000:
                return 0
    return unit if unit > 1 and all(len(part) and part.reach < 10**5 for part in parts) else 0


def _times(part: Distribution, factor: Number) -> Distribution:
    return part.mapped(lambda value: value * factor)


def add(a: Distribution, b: Distribution) -> Distribution:
    if not (a.whole and b.whole and len(a) and len(b)):
        if unit := _unit(a, b):
            return _times(add(_times(a, unit), _times(b, unit)), Fraction(1, unit))
        return _exact_pairs(a, b, operator.add)
    a_low, a_high, b_low, b_high = a.low, a.high, b.low, b.high
    if max(-a_low, a_high) + max(-b_low, b_high) >= MACHINE_LIMIT:
        return _exact_pairs(a, b, operator.add)
    pairs, first, second = len(a) * len(b), a_high - a_low + 1, b_high - b_low + 1
    if pairs <= MAX_CELLS and CALL + pairs * _PAIR < convolution_cost(first, second):
        return _whole_pairs(a, b, np.add.outer)
    return Distribution.from_dense(a_low + b_low, convolve(a.dense(), b.dense()), a.endless or b.endless)


def subtract(a: Distribution, b: Distribution) -> Distribution:
    return add(a, b.negated())


def multiply(a: Distribution, b: Distribution) -> Distribution:
    if unit := _unit(a, b):
        return _times(multiply(_times(a, unit), _times(b, unit)), Fraction(1, unit**2))
    if a.whole and b.whole and a.reach * b.reach < MACHINE_LIMIT:
        return _whole_pairs(a, b, np.multiply.outer)
    return _exact_pairs(a, b, operator.mul)


def divide(a: Distribution, b: Distribution) -> Distribution:
    if b.exactly(0):
        raise InputError(_("This can divide by zero, so it has no odds."))
    return _exact_pairs(a, b, Fraction)


def greater(a: Distribution, b: Distribution) -> Distribution:
    charge(CALL + (len(a) + len(b)) * (_PAIR if a.whole and b.whole else 5 * FRACTION_STEP))

    def winning(one: Distribution, other: Distribution, ties: bool) -> Distribution:
        beaten = np.searchsorted(other.values, one.values, "right" if ties else "left")
        chances = one.chances * np.concatenate([[0.0], other.chances.cumsum()])[beaten]
        return Distribution(one.values, chances, one.endless).part(chances > 0)

    return merge([winning(a, b, True), winning(b, a, False)])


def lesser(a: Distribution, b: Distribution) -> Distribution:
    return greater(a.negated(), b.negated()).negated()


def _dense_sum(a: _Dense, b: _Dense, faintest: float) -> _Dense:
    chances = convolve(a[1], b[1])
    seen = (chances > faintest).nonzero()[0]
    first, last = (int(seen[0]), int(seen[-1])) if len(seen) else (0, 0)
    return a[0] + b[0] + first, chances[first : last + 1]


def _by_squaring(each: T, times: int, plus: Callable[[T, T], T]) -> T:
    total = each
    for bit in f"{times:b}"[1:]:
        total = plus(total, total)
        if bit == "1":
            total = plus(total, each)
    return total


def repeated(each: Distribution, times: int) -> Distribution:
    """The sum of `times` independent copies."""
    if times <= 0:
        return Distribution.constant(0)
    is_dense = each.whole and len(each) and each.span < 10 * len(each)
    if times == 1 or not is_dense or each.reach * times >= MACHINE_LIMIT:
        return _by_squaring(each, times, add)
    if (width := float(times * each.span)) > 10_000:
        # Beyond 40 standard deviations a chance is too small for a float.
        width = min(width, 80 * each.spread * math.sqrt(times))
        foresee(convolution_cost(width / 2, width / 2), width)
    plus = partial(_dense_sum, faintest=faintest(each.endless))
    return Distribution.from_dense(*_by_squaring((each.low, each.dense()), times, plus), each.endless)


def compound(count: Distribution, each: Distribution) -> Distribution:
    """The sum of a random number of copies, in Horner's form: one step for each count."""
    counts = list(count.items())
    if each.whole and len(each) and counts:
        foresee(convolution_cost(count.span * each.span / 4, each.span) * len(counts))
    total, above = merge([]), count.high
    for times, chance in reversed(counts):
        total = merge([add(total, repeated(each, above - times)), Distribution.of([(0, chance)])])
        above = times
    total = add(total, repeated(each, above))
    return Distribution(total.values, total.chances, total.endless or count.endless)


def given(arguments: Sequence[Distribution], outcome: Callable[..., Distribution]) -> Distribution:
    """The outcome of a step whose own arguments are random."""
    cases = math.prod(map(len, arguments))
    foresee(cases * 4 * CALL)
    start, total, waiting = spent(), merge([]), []
    # The largest arguments come first: they cost the most, so a refusal comes early.
    for done, case in enumerate(product(*(list(argument.items())[::-1] for argument in arguments)), 1):
        charge(3 * CALL)
        part = outcome(*(value for value, chance in case))
        waiting.append(part.scaled(math.prod(chance for value, chance in case)))
        if done % 16 == 0:
            total, waiting = merge([total, *waiting]), []
        foresee((spent() - start) / done * (cases - done) / 3)
    total = merge([total, *waiting] if len(total) else waiting)
    return Distribution(total.values, total.chances, total.endless or any(a.endless for a in arguments))
