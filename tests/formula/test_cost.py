"""The budget holds: no formula works for much longer than it is charged.

Work is counted in function calls, so only a loop that is not charged at all can break these bounds.
`python -m tests.support.heavy_formulas` compares the charges with the clock.
"""

import cProfile
import random

import pytest

from qdr_desktop.formula.language import read
from qdr_desktop.odds.budget import Budget
from tests.support.heavy_formulas import charged_seconds, heavy

MOST_CALLS = 500_000


def calls_made(text, allowed):
    with cProfile.Profile() as profile:
        charged_seconds(text, allowed)
    return sum(function.callcount for function in profile.getstats())


@pytest.fixture(autouse=True)
def loaded():
    read("2d6").odds()


def test_heavy_formulas_end_with_their_budget():
    chance = random.Random(0)
    formulas = [heavy(chance, depth) for depth in (0, 1, 2) for _formula in range(50)]
    assert [text for text in formulas if calls_made(text, allowed=0.05) > MOST_CALLS] == []


@pytest.mark.parametrize("text", ["130d6xodh1dl2cs>=1", "130d6xodh1dl2cs>=2", "130d6xodh1dl2cs<>6"])
def test_a_count_of_the_middle_dice_ends_with_its_budget(text):
    assert calls_made(text, allowed=2.2) < MOST_CALLS


def test_a_count_that_every_face_meets_is_the_number_of_dice_kept():
    with Budget(0.5):
        assert read("130d6xodh1dl2cs>=1").odds().totals.mean == pytest.approx(130 + 130 / 6 - 3)
