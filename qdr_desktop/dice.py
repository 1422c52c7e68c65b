"""Where faces come from: the operating system, a seed, or a list typed in from the table."""

import random
import re
from collections.abc import Sequence

from qdr_desktop.errors import InputError
from qdr_desktop.limits import plain_signs
from qdr_desktop.phrases import counted, quoted

MAX_POOL = 10_000
MAX_DRAWN = 100_000
MAX_FACES = 1_000_000_000
MAX_STEPS = 1_000_000


def check_pool(size: int) -> None:
    if size > MAX_POOL:
        raise InputError(
            f"A pool of {size:,} passes the limit of {MAX_POOL:,} dice in one pool or sum.", "pool"
        )


class Dice:
    """The dice of one roll. Remembers what was drawn, and holds the roll to its limits."""

    def __init__(self, generator: random.Random | None = None) -> None:
        self._generator = generator or random.SystemRandom()
        self._steps = 0
        self.drawn: list[int] = []

    def roll(self, sides: int) -> int:
        return self.between(1, sides)

    def between(self, low: int, high: int) -> int:
        if len(self.drawn) >= MAX_DRAWN:
            raise InputError(f"This roll passes the limit of {MAX_DRAWN:,} dice drawn.")
        face = self._draw(low, high)
        self.drawn.append(face)
        return face

    def spend(self, steps: int) -> None:
        """Counts work that draws no dice, which nested pools of plain numbers would hide."""
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise InputError(f"This roll passes the limit of {MAX_STEPS:,} steps of arithmetic.")

    def finish(self) -> None:
        """Called when the roll is complete."""

    def _draw(self, low: int, high: int) -> int:
        # randrange rejects and redraws, so no face is favoured.
        return low + self._generator.randrange(high - low + 1)


class TypedDice(Dice):
    """Faces that were already rolled, in the order drawn."""

    def __init__(self, faces: Sequence[int]) -> None:
        super().__init__()
        self._faces = faces

    def finish(self) -> None:
        if len(self.drawn) < len(self._faces):
            message = f"Too many dice: {len(self._faces)} given, but this roll takes {len(self.drawn)}."
            raise InputError(message, "dice")

    def _draw(self, low: int, high: int) -> int:
        index = len(self.drawn)
        if index == len(self._faces):
            given = counted(index, "face")
            raise InputError(f"Too few dice: {given} given, and this roll needs more.", "dice")
        face = self._faces[index]
        if not low <= face <= high:
            raise InputError(f"Die {index + 1} cannot show {face}: it runs from {low} to {high}.", "dice")
        return face


def read_faces(text: str) -> list[int]:
    """Reads '5,3,6', '5 3 6', or a roll's own text such as '[5!,6!»3]'."""
    words = re.findall(r"[^\s,;»\[\]!]+", re.sub("≡[A-Z]", "", plain_signs(text)))
    for word in words:
        if not re.fullmatch(r"[+-]?[0-9]{1,18}", word):
            raise InputError(f"{quoted(word)} is not a face. Type whole numbers, such as 5 3 6.", "dice")
    return [int(word) for word in words]
