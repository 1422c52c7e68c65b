"""Chi-square checks of faces and of consecutive pairs.

`python -m tests.support.fairness` tries the system's dice.
"""

import math
import sys
from collections import Counter

from qdr_desktop.dice import MAX_DRAWN, Dice


def _deviations(counts, cells):
    """How far the chi-square is from what chance gives, in standard deviations (Wilson and Hilferty)."""
    expected, freedom = sum(counts.values()) / cells, cells - 1
    chi_square = (
        sum((count - expected) ** 2 for count in counts.values()) / expected
        + (cells - len(counts)) * expected
    )
    return ((chi_square / freedom) ** (1 / 3) - 1 + 2 / (9 * freedom)) / math.sqrt(2 / (9 * freedom))


def unfairness(sides, throws, generator=None):
    faces = []
    while len(faces) < throws:
        dice = Dice(generator)
        faces += [dice.roll(sides) for _ in range(min(MAX_DRAWN, throws - len(faces)))]
    return _deviations(Counter(faces), sides), _deviations(
        Counter(zip(faces[::2], faces[1::2], strict=True)), sides**2
    )


if __name__ == "__main__":
    worst = 0
    for sides in (4, 6, 8, 10, 12, 20, 100):
        faces, pairs = unfairness(sides, 2_000_000)
        print(f"d{sides}: faces {faces:+.2f}, pairs {pairs:+.2f} standard deviations")
        worst = max(worst, abs(faces), abs(pairs))
    sys.exit(worst > 4)
