"""Closed forms for what cannot be had by adding: binomials, keeping the highest, branching."""

import math
from functools import lru_cache

from qdr_desktop.errors import InputError
from qdr_desktop.odds.arithmetic import compound, convolution_cost, repeated
from qdr_desktop.odds.budget import CALL, TooCostlyError, charge, foresee
from qdr_desktop.odds.distribution import MACHINE_LIMIT, NEGLIGIBLE, Distribution
from qdr_desktop.odds.lazy import Array, np


@lru_cache(maxsize=4)
def _log_factorials(size: int) -> Array:
    return np.array([math.lgamma(n + 1) for n in range(size)])


def _binomial(trials: Array | int, wins: Array, win: float, lose: float) -> Array:
    """The binomial chances, through logarithms so that 10,000 trials do not overflow."""
    losses = trials - wins
    if win <= 0 or lose <= 0:
        return np.asarray((wins + 0 * losses if win <= 0 else losses) == 0, dtype=float)
    table = _log_factorials(1 << int(np.max(trials)).bit_length())
    ways = table[trials] - table[wins] - table[losses]
    return np.asarray(np.exp(ways + wins * math.log(win) + losses * math.log(lose)))


def keep_highest(die: Distribution, pool: int, keep: int) -> Distribution:
    """The sum of the `keep` highest of `pool` throws.

    Fix the lowest kept value and how many throws lie above it: those are then independent, and their
    excess is a plain sum. That is one short run of convolutions for each face.
    """
    if keep >= pool or keep <= 0:
        return repeated(die, min(keep, pool))
    if not die.whole or die.reach * keep >= MACHINE_LIMIT:
        raise TooCostlyError("These odds cannot be worked out: the values are too large.")
    chances, span = die.dense(), die.span
    below = np.concatenate([[0.0], chances.cumsum()])
    above = np.concatenate([chances[::-1].cumsum()[::-1], [0.0]])[1:]
    higher, dropped = np.arange(keep), np.arange(pool - keep + 1)
    face_cost = (
        4 * CALL + 30 * keep * len(dropped) + keep * (2500 + convolution_cost(keep * span / 4, span / 2))
    )
    foresee(face_cost * len(die) / (4 if die.endless else 1), max(keep * span, keep * len(dropped)))
    total = np.zeros(keep * (span - 1) + 1)
    for face in chances.nonzero()[0].tolist():
        up_to = below[face + 1]
        weights = _binomial(pool, higher, above[face], up_to)
        few_lower = _binomial(pool - higher[:, None], dropped, below[face] / up_to, chances[face] / up_to)
        weights = weights * few_lower.sum(axis=1)
        if die.endless and weights.sum() < NEGLIGIBLE / 100:
            continue
        charge(face_cost)
        excess = np.concatenate([[0.0], chances[face + 1 :] / (above[face] or 1)])
        sums = weights[-1:].copy()
        for weight in weights[-2::-1].tolist():
            sums = np.convolve(sums, excess)
            sums[0] += weight
        total[keep * face : keep * face + len(sums)] += sums
    return Distribution.from_dense(keep * die.low, total, die.endless)


def branching_sum(die: Distribution, pool: int, splits_from: int, branches: int) -> Distribution:
    """The sum of `pool` throws, where one of `splits_from` or more gives way to `branches` new ones."""
    leaves = die.part(die.values < splits_from)
    split, stay = die.at_least(splits_from), leaves.mass
    if not split or pool <= 0:
        return repeated(die, pool)
    if split * branches > 1 + 1e-12 or (branches and not stay):
        raise InputError("This roll may never end, so it has no odds.")
    size = 64 if branches else pool + 1
    while True:
        charge(CALL + 600 * (pool + branches * size), 30 * (pool + branches * size))
        splits = np.arange(size)
        throws = pool + branches * splits
        # The hitting-time theorem: the chance that the family ends after exactly this many throws.
        chances = pool / throws * _binomial(throws, splits, split, stay)
        if not branches or (chances[-1] < NEGLIGIBLE / 1000 and chances.sum() > 0.5):
            break
        size *= 2
    count = Distribution.from_unsorted(throws - splits, chances, branches > 0)
    return compound(count, leaves.scaled(1 / (stay or 1)))
