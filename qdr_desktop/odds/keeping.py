"""Odds when only some dice count: the highest, the lowest or the middle ones, of one kind or of several."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import pairwise

from qdr_desktop.i18n import _
from qdr_desktop.odds.arithmetic import add, greater, repeated
from qdr_desktop.odds.budget import CALL, TooCostlyError, charge, foresee
from qdr_desktop.odds.counting import binomial
from qdr_desktop.odds.distribution import MACHINE_LIMIT, Distribution, faintest
from qdr_desktop.odds.lazy import Array, np

Kind = tuple[Distribution, int]  # a die, and how many of it
Scores = Callable[[Array], Array]

_BLOCK = 200_000  # cells worked on at once


def _check_size(die: Distribution, keep: int) -> None:
    if not die.whole or die.reach * keep >= MACHINE_LIMIT:
        raise TooCostlyError(_("These odds cannot be worked out: the values are too large."))


def _lowest_kept(chances: Array, pool: int, keep: int) -> Array:
    """For each face and each number of throws above it, the chance that this face is the lowest kept."""
    up_to = chances.cumsum()
    below = np.concatenate([[0.0], up_to[:-1]])
    above = np.concatenate([chances[::-1].cumsum()[::-1][1:], [0.0]])
    higher, dropped = np.arange(keep), np.arange(pool - keep + 1)
    cells = keep * len(dropped)
    charge(20 * CALL + (40 * cells + 60 * keep) * len(chances), max(cells, keep * len(chances)))
    weights = binomial(pool, higher, above[:, None], up_to[:, None])
    lower, equal = (below / up_to)[:, None, None], (chances / up_to)[:, None, None]
    step = max(1, _BLOCK // cells)
    for block in (slice(start, start + step) for start in range(0, len(chances), step)):
        weights[block] *= binomial(pool - higher[:, None], dropped, lower[block], equal[block]).sum(axis=2)
    return weights


def _excesses_one_by_one(chances: Array, faces: list[int], weights: Array) -> Iterator[Array]:
    """Yields, for each lowest kept face, the odds of how far the higher throws exceed it in all."""
    span, keep = len(chances), weights.shape[1]
    products = (keep - 1) * (keep - 2) / 2 * span**2 / 3  # on average, over the faces
    charge(len(faces) * (2 * CALL + keep * (3000 + 5 * keep * span) + 0.3 * products))
    for face, by_higher in zip(faces, weights.tolist(), strict=True):
        foresee(0)  # they may have been cancelled
        excess = chances[face:].copy()
        excess[0] = 0
        excess /= excess.sum() or 1
        sums, backwards = np.array(by_higher[-1:]), excess[::-1].copy()
        for weight in by_higher[-2::-1]:
            sums = np.correlate(sums, backwards, "full")  # np.convolve, less its overhead
            sums[0] += weight
        yield sums


def _excesses_together(chances: Array, faces: list[int], weights: Array) -> Iterator[Array]:
    """The same through an FFT. It drowns chances below 1e-16, which an endless tail loses anyway."""
    span, keep = len(chances), weights.shape[1]
    needed = max(span, (keep - 1) * (span - 1) + 1)
    grain = 1 << max(0, needed.bit_length() - 3)
    size = math.ceil(needed / grain) * grain  # a length that the FFT is quick at
    charge(4 * CALL + len(faces) * (CALL + size * (60 + 3 * keep)), size)
    padded, step = np.concatenate([chances, np.zeros(span)]), max(1, _BLOCK // size)
    for start in range(0, len(faces), step):
        foresee(0)
        excesses = padded[np.add.outer(faces[start : start + step], np.arange(span))]
        excesses[:, 0] = 0
        excesses /= np.maximum(excesses.sum(axis=1, keepdims=True), 1e-300)
        spectra = np.fft.rfft(excesses, size)
        sums = np.zeros_like(spectra)
        for by_face in weights[start : start + step].T[::-1]:
            sums *= spectra
            sums += by_face[:, None]
        rows = np.fft.irfft(sums, size)
        rows[rows < rows.max(axis=1, keepdims=True) * 2e-15] = 0
        yield from rows


def keep_highest(die: Distribution, pool: int, keep: int) -> Distribution:
    """The sum of the `keep` highest of `pool` throws.

    Fix the lowest kept value and how many throws lie above it: those are then independent, and their
    excess is a plain sum. That is one short run of convolutions for each face.
    """
    if keep >= pool or keep <= 0 or len(die) == 1:
        return repeated(die, min(keep, pool))
    _check_size(die, keep)
    foresee(0, keep * die.span)
    weights = _lowest_kept(die.chances, pool, keep)
    if keep == 1:
        return (
            Distribution(die.values, weights[:, 0], die.endless)
            .part(weights[:, 0] > faintest(die.endless))
            .normalised()
        )
    likely = weights.sum(axis=1) > faintest(die.endless)
    faces, total = (die.values[likely] - die.low).tolist(), np.zeros(keep * (die.span - 1) + 1)
    excesses = _excesses_together if die.endless else _excesses_one_by_one
    for face, sums in zip(faces, excesses(die.dense(), faces, weights[likely]), strict=True):
        reached = total[keep * face : keep * face + len(sums)]
        reached += sums[: len(reached)]
    # The logarithms of a large pool leave a drift, which must not pass for a chance of something else.
    return Distribution.from_dense(keep * die.low, total, die.endless).normalised()


def _placing(count: int, most: int, here: float, below: float) -> Array:
    """From so many dice placed, the chances of so many once those that show this value are placed too."""
    placed = np.arange(most + 1)[:, None]
    more = np.arange(count + 1) - placed
    chances = binomial(count - placed, np.maximum(more, 0), here / (here + below), below / (here + below))
    chances[more < 0] = 0
    chances[:, most] = chances[:, most:].sum(axis=1)
    return chances[:, : most + 1]


def _sweep(kinds: Sequence[Kind], ranks: range, scores: Scores | None) -> Distribution:
    """Places the dice from the highest value down, remembering only how many of each kind are placed.

    Each step down in score adds that step once for every kept die placed so far. The totals wrap around
    a table that is just wide enough for the final ones.
    """
    charge(CALL + 100 * sum(len(die) for die, count in kinds))
    # Repeats do no harm, as they fall into one run, and np.unique takes many times longer than a sort.
    values = np.sort(np.concatenate([die.values for die, count in kinds]))[::-1]
    worth = scores(values) if scores else values
    last_of_run = np.append(worth[1:] != worth[:-1], True)
    floors, worth = values[last_of_run].tolist(), worth[last_of_run].tolist()
    endless = any(die.endless for die, count in kinds)
    if len(floors) == 1:  # every face scores the same
        return Distribution.of([(len(ranks) * worth[0], 1.0)], endless)
    shape = [min(count, ranks.stop) + 1 for die, count in kinds]
    least, width = len(ranks) * min(worth), len(ranks) * (max(worth) - min(worth)) + 1
    cells = math.prod(shape) * width
    moves = [size * (count + 1) for size, (die, count) in zip(shape, kinds, strict=True)]
    step_cost = CALL * (10 * len(kinds) + 2 * len(ranks)) + 60 * sum(moves) + 5 * len(values) * len(kinds)
    step_cost += 3 * len(ranks) * math.prod(shape)  # each number of kept dice searches all the states
    charge(len(floors) * (step_cost + cells * (12 + sum(6 + size / 8 for size in shape))), max(cells, *moves))
    kept = np.clip(sum(np.indices(shape, sparse=True)) - ranks.start, 0, len(ranks))
    table = np.zeros((*shape, width))
    table.flat[-least % width] = 1
    ceiling = int(values[0])
    for floor, score, next_score in zip(floors, worth, [*worth[1:], 0], strict=True):
        for axis, (die, count) in enumerate(kinds):
            if here := float(die.chances[(die.values >= floor) & (die.values <= ceiling)].sum()):
                placing = _placing(count, shape[axis] - 1, here, die.below(floor))
                table = np.moveaxis(np.tensordot(placing, table, (0, axis)), 0, axis)
        for number in range(1, len(ranks) + 1):
            states = kept == number
            table[states] = np.roll(table[states], number * (score - next_score) % width, axis=1)
        ceiling = floor - 1
    return Distribution.from_dense(least, table.reshape(-1, width).sum(axis=0), endless).normalised()


def _kind_by_kind(kinds: Sequence[Kind], ranks: range, scores: Scores | None) -> Distribution:
    """For kinds that never overtake each other, from the highest down: each has ranks of its own."""
    parts, first = [], 0
    for die, count in kinds:
        own = range(max(0, ranks.start - first), min(count, ranks.stop - first))
        parts.append(kept_odds([(die, count)], own, scores))
        first += count
    return reduce(add, parts)


def kept_odds(kinds: Sequence[Kind], ranks: range, scores: Scores | None = None) -> Distribution:
    """The sum of the dice at `ranks`, the highest being at 0, or the sum of their `scores`."""
    kinds = [(die, count) for die, count in kinds if count]
    size = sum(count for die, count in kinds)
    if not ranks:
        return Distribution.constant(0)
    if len(ranks) == size:
        if scores:
            charge(sum(CALL + 30 * len(die) for die, count in kinds))
            kinds = [
                (Distribution.from_unsorted(scores(d.values), d.chances, d.endless), n) for d, n in kinds
            ]
        return reduce(add, (repeated(die, count) for die, count in kinds))
    if size - ranks.start < ranks.stop:  # nearer to the lowest end, so seen from there
        mirrored = [(die.negated(), count) for die, count in kinds]
        from_below = range(size - ranks.stop, size - ranks.start)
        if scores:
            return kept_odds(mirrored, from_below, lambda values: scores(-values))
        return kept_odds(mirrored, from_below).negated()
    kinds = sorted(kinds, key=lambda kind: (kind[0].high, kind[0].low), reverse=True)
    if len(kinds) > 1 and all(upper[0].low >= lower[0].high for upper, lower in pairwise(kinds)):
        return _kind_by_kind(kinds, ranks, scores)
    if not scores and not ranks.start:
        if len(kinds) == 1:
            return keep_highest(kinds[0][0], size, len(ranks))
        if len(ranks) == 1:
            return reduce(greater, (keep_highest(die, count, 1) for die, count in kinds))
    for kind in kinds:
        _check_size(kind[0], len(ranks))
    return _sweep(kinds, ranks, scores)
