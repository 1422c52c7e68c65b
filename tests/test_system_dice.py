from collections import Counter
from itertools import cycle, islice

import pytest

from qdr_desktop.dice import Dice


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
