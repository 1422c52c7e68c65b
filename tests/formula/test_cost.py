"""The budget holds: no formula works for much longer than it is charged.

The bounds are on CPU time and many times what is needed, so only a cost that is not counted at all can
break them. `python -m tests.support.heavy_formulas` looks more closely.
"""

import random
import time

import pytest

from qdr_desktop.formula.language import read
from qdr_desktop.odds.budget import Budget
from tests.support.heavy_formulas import charged_seconds, heavy


def cpu_seconds(text, allowed):
    start = time.thread_time()
    charged_seconds(text, allowed)
    return time.thread_time() - start


@pytest.fixture(autouse=True)
def loaded():
    read("2d6").odds()


def test_heavy_formulas_end_with_their_budget():
    chance = random.Random(0)
    formulas = [heavy(chance, depth) for depth in (0, 1, 2) for _formula in range(50)]
    assert [text for text in formulas if cpu_seconds(text, allowed=0.05) > 1] == []


@pytest.mark.parametrize("text", ["130d6xodh1dl2cs>=1", "130d6xodh1dl2cs>=2", "130d6xodh1dl2cs<>6"])
def test_a_count_of_the_middle_dice_ends_within_three_seconds(text):
    assert cpu_seconds(text, allowed=2.2) < 3


def test_a_count_that_every_face_meets_is_the_number_of_dice_kept():
    with Budget(0.5):
        assert read("130d6xodh1dl2cs>=1").odds().totals.mean == pytest.approx(130 + 130 / 6 - 3)
