from itertools import product

import pytest

from qdr_desktop.rules.die import PlainDie
from qdr_desktop.rules.sr4.characters.standing import Standing
from qdr_desktop.rules.sr4.pools.odds import odds
from qdr_desktop.rules.sr4.pools.plain_odds import is_plain, plain_odds
from qdr_desktop.rules.sr4.pools.setup import Setup, Sr4Test

OPTIONS = [
    {},
    {"threshold": 3},
    {"kind": "initiative"},
    {"hit_cap": 2},
    {"rushed": True},
    {"gremlins": 4},
    {"target": 7},
    {"target": 1},
    {"target": 3, "fail": 4},
    {"fail": 0, "gremlins": 2},
    {"glitch_rule": "first_throws"},
]


def test_four_dice_have_the_odds_of_all_their_throws():
    throws = list(product(range(1, 7), repeat=4))
    hitting = [throw for throw in throws if max(throw) >= 5]
    glitching = [throw for throw in throws if throw.count(1) >= 2]
    critical = [throw for throw in glitching if max(throw) < 5]
    found = plain_odds(Setup(Sr4Test(pool=4)))
    expected = [len(each) / len(throws) for each in (hitting, glitching, critical)]
    assert [found.success, found.glitch, found.critical_glitch] == pytest.approx(expected)
    assert found.hits.mean == pytest.approx(4 / 3)


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_the_figures_and_the_chart_are_those_of_the_general_odds(options):
    for pool, faces in product((-2, 0, 1, 2, 7, 20, 21, 100), (6, 10)):
        setup = Setup(Sr4Test(pool=pool, **options), Standing(edge=0), PlainDie(faces))
        assert is_plain(setup)
        plain, general = plain_odds(setup), odds(setup)
        for figure in ("success", "glitch", "critical_glitch"):
            assert getattr(plain, figure) == pytest.approx(getattr(general, figure), abs=1e-12)
        assert plain.hits.mean == pytest.approx(general.hits.mean)
        assert plain.hits.likely_range() == general.hits.likely_range()
        assert all(plain.hits.spans(total) == general.hits.spans(total) for total in range(-1, 103))
        for bar, other in zip(plain.hits.bars(0, 70), general.hits.bars(0, 70), strict=True):
            assert bar == pytest.approx(other, abs=1e-12)


@pytest.mark.parametrize(
    "options",
    [
        {"edge_before": True},
        {"roll_again": True},
        {"threshold": 2},
        {"pool": 101},
        {"kind": "opposed"},
        {"kind": "extended"},
        {"kind": "teamwork"},
    ],
    ids=str,
)
def test_any_other_test_is_left_to_the_general_odds(options):
    assert not is_plain(Setup(Sr4Test(**options), Standing(edge=3)))
