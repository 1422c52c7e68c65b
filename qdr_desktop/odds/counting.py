"""Closed forms for what cannot be had by adding: binomials and branching."""

import math
from functools import lru_cache

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.odds.arithmetic import compound, repeated
from qdr_desktop.odds.budget import CALL, charge
from qdr_desktop.odds.distribution import NEGLIGIBLE, Distribution
from qdr_desktop.odds.lazy import Array, np


@lru_cache(maxsize=4)
def _log_factorials(size: int) -> Array:
    return np.array([math.lgamma(n + 1) for n in range(size)])


def _log(chance: Array | float) -> Array:
    """Returns logarithms. That of 0 is hugely negative but finite, so that 0 ** 0 comes out as 1."""
    return np.asarray(np.where(np.greater(chance, 0), np.log(np.maximum(chance, 1e-320)), -1e30))


def binomial(trials: Array | int, wins: Array, win: Array | float, lose: Array | float) -> Array:
    """The binomial chances, through logarithms so that 10,000 trials do not overflow."""
    losses = trials - wins
    table = _log_factorials(1 << int(np.max(trials)).bit_length())
    ways = table[trials] - table[wins] - table[losses]
    return np.asarray(np.exp(ways + wins * _log(win) + losses * _log(lose)))


def branching_sum(die: Distribution, pool: int, splits_from: int, branches: int) -> Distribution:
    """The sum of `pool` throws, where one of `splits_from` or more gives way to `branches` new ones."""
    leaves = die.part(die.values < splits_from)
    split, stay = die.at_least(splits_from), leaves.mass
    if not split or pool <= 0:
        return repeated(die, pool)
    if split * branches > 1 + 1e-12 or (branches and not stay):
        raise InputError(_("This roll may never end, so it has no odds."))
    size = 64 if branches else pool + 1
    while True:
        charge(CALL + 600 * (pool + branches * size), 30 * (pool + branches * size))
        splits = np.arange(size)
        throws = pool + branches * splits
        # The hitting-time theorem: the chance that the family ends after exactly this many throws.
        chances = pool / throws * binomial(throws, splits, split, stay)
        if not branches or (chances[-1] < NEGLIGIBLE / 1000 and chances.sum() > 0.5):
            break
        size *= 2
    count = Distribution.from_unsorted(throws - splits, chances, branches > 0)
    return compound(count, leaves.scaled(1 / (stay or 1)))
