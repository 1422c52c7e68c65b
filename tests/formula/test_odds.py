import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from qdr_desktop.errors import InputError
from qdr_desktop.formula.functions import FUNCTIONS
from qdr_desktop.formula.language import read
from qdr_desktop.odds.budget import Budget, CancelledError, TooCostlyError
from tests.support import assert_same_odds, enumerate_rolls

CASES = [
    *(
        "abs(1d4-1d4)",
        "rup(1d6/4)+rdn(1d6/-4)",
        "max(1d4/2,1d3)",
        "min(1d6,2d3)",
        "rand(1d2,-1d2)",
        "1d6/1d4*1d3",
    ),
    *(
        "(1d3-1)d(1d3)",
        "3dF",
        "4d3kh2",
        "3d4kl1",
        "3d3dh1",
        "2d3!",
        "2d3!kh1",
        "rak(1d3-2,1d3,2)",
        "rak(expup(1d3),2,1)",
    ),
    *(
        "reroll(1d4,2,2)",
        "reroll(1d4,4,1)",
        "expup(1d4,3,1d3)",
        "expup(1d2,1,1d2,1,3)",
        "exp(1d6,6,1,2,1)",
        "exp(1d12)",
    ),
    *(
        "explode(1d20,1)",
        "explodeup(1d5,1)",
        "rolemaster(1d6)",
        "rolemaster(1d4,3,1,2)",
        "aeon(1d3,2,3,1)",
        "aeon(1d3,2,3,0)",
    ),
    *(
        "aeon(rdn(rand(0,9)/9)+1,0,2)",
        "aeon(1d2,2,3)",
        "bash(2,1d3)",
        "bash(3,1d2-2)",
        "hero(2.5)",
        "hero(1d3/2)",
        "pool(1d4,2,3,4,1,4,2)",
    ),
    *("shrun4(1d4,1d2,3,4,1)", "shrun5(2d2,2,3,5,2)", "bwheel(1d4,2,3,4)", "dwars(1d4,2,3,4)", "nwod(2,8)"),
    *("owod(3,6)", "owod(2,1)", "owod(2,11)", "exal(3,7)", "exal(2,1)", "exal(0,7)"),
]


def check_against_enumeration(text, smallest):
    formula = read(text)
    enumerated, cut = enumerate_rolls(lambda dice: formula.roll(dice).total, smallest)
    summary = formula.odds().totals
    assert_same_odds(dict(summary.totals.items()), enumerated, cut)
    assert summary.rest < 1e-12
    if not cut:
        assert set(summary.totals.values.tolist()) == set(enumerated)
    return cut


@pytest.mark.parametrize("text", CASES)
def test_odds_equal_enumeration_of_the_roller(text):
    assert check_against_enumeration(text, 1e-7) < 1e-3


def test_those_cases_cover_every_function():
    assert all(any(f"{name}(" in case for case in CASES) for name in FUNCTIONS)


SHAPES = [
    "({}+{})",
    "({}-{})",
    "({}*{})",
    "({}/2+{})",
    "max({},{})",
    "min({},{})",
    "rak({},2,1)",
    "abs({})",
    "rup({}/2)",
    "reroll({},1,1)",
    "expup({},2,1d2,2,1)",
    "pool({},2,2,3,0)",
    "shrun4({},1,2,99,1)",
    "rand(0,min(2,abs({})))",
]
generated = st.recursive(
    st.sampled_from(["1", "-2", "0.5", "1d2", "1d3", "dF"]),
    lambda inner: st.builds(str.format, st.sampled_from(SHAPES), inner, inner),
    max_leaves=4,
)


@given(generated)
@settings(max_examples=120)
def test_generated_formulas(text):
    assume(check_against_enumeration(text, 1e-4) < 1e-9)


@pytest.mark.parametrize(
    ("text", "peer"),
    [
        ("60d6", lambda: 60 @ icepool.d6),
        ("rak(1d12,12,5)", lambda: icepool.d12.highest(12, 5)),
        ("rak(expup(1d4),4,2)", lambda: icepool.d4.explode(depth=22).highest(4, 2)),
    ],
)
def test_odds_equal_icepools(text, peer):
    die = peer()
    assert_same_odds(
        dict(read(text).odds().totals.totals.items()),
        {total: float(die.probability(total)) for total in die.outcomes()},
        0,
    )


def test_branching_against_its_first_step():
    # One d6 is 1 to 5, or with one chance in six two such dice: mean = 15/6 + 2·mean/6.
    summary = read("aeon(1d6,1,6)").odds().totals
    assert summary.mean == pytest.approx(3.75)
    assert summary.totals.exactly(2) == pytest.approx(1 / 6 + (1 / 6) ** 3)


def test_an_endless_tail_is_cut_and_reported():
    summary = read("expup(1d6)").odds().totals
    assert 0 < summary.rest < 1e-12
    assert summary.totals.mass + summary.rest == pytest.approx(1, abs=1e-14)
    assert read("100d6").odds().totals.totals.exactly(600) == pytest.approx(6.0**-100, rel=1e-9, abs=0)


@pytest.mark.parametrize(
    "text", ["d1000000000", "10000d100000", "rak(1d1000,5000,2500)", "1d100000*1d100000", "(1d5000)d(1d5000)"]
)
def test_heavy_odds_are_refused_before_the_work_is_done(text):
    with Budget() as budget, pytest.raises(TooCostlyError, match=r"seconds|500 MB"):
        read(text).odds()
    assert budget.spent < budget.allowed / 5


def test_odds_can_be_cancelled():
    with Budget() as budget, pytest.raises(CancelledError):
        budget.cancelled = True
        read("3d6").odds()


@pytest.mark.parametrize(("text", "cause"), [("1/(1d2-1)", "divide by zero"), ("aeon(1d6,1,2)", "never end")])
def test_what_has_no_odds(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text).odds()
