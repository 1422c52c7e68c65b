import random
from collections import Counter
from itertools import cycle, islice

import pytest

from qdr_desktop.dice import Dice, read_faces
from qdr_desktop.errors import InputError
from qdr_desktop.limits import Range
from qdr_desktop.phrases import percent
from tests.support.common import with_dice
from tests.support.fairness import unfairness


@pytest.mark.parametrize("sides", [6, 10, 20])
def test_faces_and_pairs_are_even(sides):
    assert max(map(abs, unfairness(sides, 60_000, random.Random(sides)))) < 3.5


def test_the_check_catches_modulo_bias_and_sticky_dice():
    class Biased(random.Random):
        def randrange(self, count):
            return self.getrandbits(5) % count

    class Sticky(random.Random):
        last = 0

        def randrange(self, count):
            self.last = self.last if self.random() < 0.05 else super().randrange(count)
            return self.last

    assert unfairness(6, 60_000, Biased(1))[0] > 6
    assert unfairness(6, 60_000, Sticky(1))[1] > 6


def test_dice_come_from_the_operating_system(monkeypatch):
    monkeypatch.setattr(random, "_urandom", bytes)
    monkeypatch.setattr("os.urandom", bytes)
    assert [Dice().roll(sides) for sides in (6, 1000) * 10] == [1] * 20


@pytest.mark.parametrize("sides", [1, 2, 6, 20, 100, 129, 256])
def test_no_face_is_favoured_by_the_bytes_of_the_operating_system(sides, monkeypatch):
    every_byte = cycle(range(256))
    monkeypatch.setattr("os.urandom", lambda size: bytes(islice(every_byte, size)))
    dice, each = Dice(), 3 * (256 // sides)
    assert Counter(dice.roll(sides) for _throw in range(each * sides)) == dict.fromkeys(
        range(1, sides + 1), each
    )


def test_a_die_with_more_faces_than_a_byte_reaches_them():
    dice = Dice()
    assert max(dice.roll(1000) for _throw in range(200)) > 256


@pytest.mark.parametrize("text", ["5,3,6", " 5 3\u00a06 ", "5; 3; 6", "[5!,3»6!≡G]"])
def test_typed_faces(text):
    assert read_faces(text) == [5, 3, 6]


@pytest.mark.parametrize(
    ("faces", "cause"), [((1,), "Too few"), ((1, 2, 3), "Too many"), ((1, 7), "cannot show 7")]
)
def test_wrong_faces_are_named(faces, cause):
    with pytest.raises(InputError, match=cause):
        with_dice(lambda dice: (dice.roll(6), dice.roll(6)), *faces)


@pytest.mark.parametrize("text", ["12,5", "12.5", " +12,50 "])
def test_either_decimal_mark(text):
    assert Range(0.1, 100, whole=False).read(text, "Aim") == 12.5


@pytest.mark.parametrize("text", ["", "nan", "1e1", "61", "1.5", "1_0"])
def test_a_refusal_gives_the_range(text):
    with pytest.raises(InputError, match="Pb must be a whole number from −60 to 60"):
        Range(-60, 60).read(text, "Pb")


def test_percent_never_rounds_to_certainty():
    assert [percent(p)[:-2] for p in (0, 1e-9, 0.5, 0.9999, 1)] == ["0", "<0.1", "50", ">99.9", "100"]


@pytest.mark.parametrize("sides", [1, 6, 8, 100])
def test_several_dice_at_once_are_those_of_one_by_one(sides):
    one_by_one = Dice(random.Random(5))
    assert Dice(random.Random(5)).roll_several(200, sides) == [one_by_one.roll(sides) for _ in range(200)]
