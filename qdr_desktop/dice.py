"""Where faces come from: the operating system, a seed, or a list typed in from the table."""

import os
import random
import re
from collections.abc import Iterator, Sequence

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _, ngettext
from qdr_desktop.limits import plain_signs
from qdr_desktop.phrases import grouped, quoted

MAX_POOL = 10_000
MAX_DRAWN = 100_000
MAX_FACES = 1_000_000_000
MAX_STEPS = 1_000_000
_HIGHEST_PRINTED_AS_ZERO = ((1, 10), (1, 100))
_SYSTEM = random.SystemRandom()
_BYTE_VALUES = 256
_BYTES_AT_ONCE = 32  # to ask the operating system takes longer than all the rest of a throw


def check_pool(size: int) -> None:
    if size > MAX_POOL:
        message = _("A pool of {size} passes the limit of {limit} dice in one pool or sum.")
        raise InputError(message.format(size=grouped(size), limit=grouped(MAX_POOL)), "pool")


class Dice:
    """The dice of one roll. Remembers what was drawn, and holds the roll to its limits."""

    def __init__(self, generator: random.Random | None = None) -> None:
        self._generator = generator or _SYSTEM
        self._bytes: Iterator[int] = iter(b"")
        self._steps = 0
        self.drawn: list[int] = []

    def roll(self, sides: int) -> int:
        return self.between(1, sides)

    def roll_several(self, count: int, sides: int) -> list[int]:
        """The same faces as `roll` would give one by one. From a seed, they come faster."""
        if self._generator is _SYSTEM or len(self.drawn) + count > MAX_DRAWN:
            return [self.roll(sides) for _die in range(count)]
        # What randrange does, without its checks: enough bits for a face, drawn again if they are too many.
        bits, width = self._generator.getrandbits, sides.bit_length()
        faces: list[int] = []
        while len(faces) < count:
            if (value := bits(width)) < sides:
                faces.append(value + 1)
        self.drawn += faces
        return faces

    def between(self, low: int, high: int) -> int:
        if len(self.drawn) >= MAX_DRAWN:
            raise InputError(
                _("This roll passes the limit of {limit} dice drawn.").format(limit=grouped(MAX_DRAWN))
            )
        face = self._draw(low, high)
        self.drawn.append(face)
        return face

    def position(self, count: int) -> int:
        """A place in a list, from 1. No die has it printed on it."""
        return self.between(1, count)

    def spend(self, steps: int) -> None:
        """Counts work that draws no dice, which nested pools of plain numbers would hide."""
        self._steps += steps
        if self._steps > MAX_STEPS:
            message = _("This roll passes the limit of {limit} steps of arithmetic.")
            raise InputError(message.format(limit=grouped(MAX_STEPS)))

    def draw_the_rest(self, generator: random.Random | None, per_test: int) -> None:
        """Lets typed faces stop after any whole test of `per_test` dice. The generator throws the others."""

    def finish(self) -> None:
        """Called when the roll is complete."""

    def _draw(self, low: int, high: int) -> int:
        """Both ways reject what would favour a face, and draw again."""
        sides = high - low + 1
        if self._generator is not _SYSTEM or sides > _BYTE_VALUES:
            return low + self._generator.randrange(sides)
        fair_below = _BYTE_VALUES - _BYTE_VALUES % sides
        while True:
            for byte in self._bytes:
                if byte < fair_below:
                    return low + byte % sides
            self._bytes = iter(os.urandom(_BYTES_AT_ONCE))


class TypedDice(Dice):
    """Faces that were already rolled, in the order drawn."""

    def __init__(self, faces: Sequence[int]) -> None:
        super().__init__()
        self._faces = faces
        self._draws_the_rest = False

    def roll_several(self, count: int, sides: int) -> list[int]:
        return [self.roll(sides) for _die in range(count)]

    def draw_the_rest(self, generator: random.Random | None, per_test: int) -> None:
        self._generator = generator or self._generator
        self._draws_the_rest = bool(self._faces) and len(self._faces) % per_test == 0

    def finish(self) -> None:
        if len(self.drawn) < len(self._faces):
            message = _("Too many dice: {given} given, but this roll takes {taken}.")
            raise InputError(message.format(given=len(self._faces), taken=len(self.drawn)), "dice")

    def position(self, count: int) -> int:
        self._check(self._next(), 1, count)
        return super().position(count)

    def _next(self) -> int:
        given = len(self._faces)
        if len(self.drawn) == given:
            message = ngettext(
                "Too few dice: {n} face given, and this roll needs more.",
                "Too few dice: {n} faces given, and this roll needs more.",
                given,
            )
            raise InputError(message.format(n=given), "dice")
        return self._faces[len(self.drawn)]

    def _check(self, face: int, low: int, high: int) -> None:
        if not low <= face <= high:
            message = _("Die {place} cannot show {face}: it runs from {low} to {high}.")
            raise InputError(message.format(place=len(self.drawn) + 1, face=face, low=low, high=high), "dice")

    def _draw(self, low: int, high: int) -> int:
        if self._draws_the_rest and len(self.drawn) >= len(self._faces):
            return super()._draw(low, high)
        face = self._next()
        if face == 0 and (low, high) in _HIGHEST_PRINTED_AS_ZERO:
            return high
        self._check(face, low, high)
        return face


def read_faces(text: str) -> list[int]:
    """Reads '5,3,6', '5 3 6', or a roll's own text such as '[5!,6!»3]'."""
    words = re.findall(r"[^\s,;»→\[\]!]+", re.sub("≡[A-Z]", "", plain_signs(text)))
    for word in words:
        if not re.fullmatch(r"[+-]?[0-9]{1,18}", word):
            message = _("{text} is not a face. Type whole numbers, such as 5 3 6.")
            raise InputError(message.format(text=quoted(word)), "dice")
    return [int(word) for word in words]
