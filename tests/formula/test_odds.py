import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from qdr_desktop.errors import InputError
from qdr_desktop.formula.functions.registry import FUNCTIONS
from qdr_desktop.formula.language import read
from qdr_desktop.odds.budget import Budget, CancelledError, TooCostlyError
from tests.support.common import assert_same_odds, enumerate_rolls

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
    *("floor(1d6/4)+ceil(1d4/3)", "round(1d6/2-3)", "if(1d4 > 1,1d4,1d2/2)", "attack(1d6,1d2,5,1d2,2d2+1,6)"),
    *(
        "1d8rr1rr3",
        "2d4ro<=2kl1",
        "3d6min2max4",
        "5d3dh1dl2",
        "4d4kh2>=3f1",
        "4d4dl1cs=2f4",
        "3d{-1,0,2..4}dh1",
    ),
    *("2d8x=3kh2", "2d8xdl1", "2d8x1dh1dl1", "3d4xo2kl2", "2d3xokh3>=2", "2d8!p", "2d8!!pkl1", "2d8!!cs>=9"),
    *("2d8>=5!", "1d9rr1!pcs<=1", "{1d4,1d6,2d2}kh2", "{1d4,1d6/2,3,1d3}dh1dl1", "{1d4,1d6,1d3}kl2>=2f1"),
    *("savage(8,-1,5)", "coc(45,1)", "coc(60,-2)", "vampire(4,2)", "2d3+1 crit"),
    *("1d6/2 <= 1d3", "(1d3)d(1d3+1)ro1kh2", "1d4+1d20 dis", "1d4[a]-1d3[b]"),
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


def _one_of(*texts):
    return st.sampled_from(["", *texts])


pools = st.tuples(
    st.sampled_from(["1", "2", "3", "(1d2)"]),
    st.sampled_from(["d3", "d4", "dF", "d{0,2,2,5}"]),
    _one_of("", "ro", "rr", "ro>=2", "rr2"),
    _one_of("", "!", "!!", "!p", "!!p", "x", "xo", "x=2", "xo<=1", "min2", "max0", "mi1ma2"),
    _one_of("kh1", "kh2", "kl2", "dl1", "dh1", "dh1dl1"),
    _one_of("", "cs>=2", "cs<>1", "cs>=3f<=1"),
).map("".join)
small = st.sampled_from(["2", "1d3", "1d2-1", "2d2kh1"])
AROUND = ["{0}", "{0}", "{0} >= {1}", "if({1},{0},{2})", "{{{0},{1},{2}}}kh2", "{{{1},{0},{2}}}dl1cs>=2"]


@given(st.builds(str.format, st.sampled_from(AROUND), pools, small, small))
@settings(max_examples=50)
def test_generated_endings_roll_as_their_odds_say(text):
    try:
        read(text)
    except InputError:
        assume(False)
    # However much is cut, no total that was played may be likelier than its odds say.
    check_against_enumeration(text, 2e-3)


@pytest.mark.parametrize(
    ("text", "peer"),
    [
        ("60d6", lambda: 60 @ icepool.d6),
        ("rak(1d12,12,5)", lambda: icepool.d12.highest(12, 5)),
        ("30d8rr1", lambda: 30 @ icepool.d8.reroll([1], depth="inf")),
        ("12d10dh2dl3", lambda: icepool.d10.pool(12)[3:-2].sum()),
        ("40d10kh20>=8", lambda: icepool.d10.map(lambda face: int(face >= 8)).highest(40, 20)),
        ("5d10!kh3", lambda: icepool.d10.explode(depth=12).highest(5, 3)),
        ("2d10xkh2", lambda: icepool.d10.explode_to_pool(2, depth=12).highest(2).sum()),
        (
            "{3d6,2d8,1d12,1d20}kh2",
            lambda: icepool.highest(3 @ icepool.d6, 2 @ icepool.d8, icepool.d12, icepool.d20, keep=2),
        ),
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
    "text",
    [
        "d1000000000",
        "10000d100000",
        "rak(1d1000,5000,2500)",
        "1d100000*1d100000",
        "(1d5000)d(1d5000)",
        "expup(1d10000,2)",
        "2000d100dh1dl1",
    ],
)
def test_heavy_odds_are_refused_before_the_work_is_done(text):
    with Budget() as budget, pytest.raises(TooCostlyError, match=r"seconds|500 MB"):
        read(text).odds()
    assert budget.spent < budget.allowed / 5


def test_odds_can_be_cancelled():
    with Budget() as budget, pytest.raises(CancelledError):
        budget.cancelled = True
        read("3d6").odds()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1/(1d2-1)", "divide by zero"),
        ("aeon(1d6,1,2)", "never end"),
        ("expup(10000d3k3,6)", "never end"),
        ("shrun5(9999d6!kh2,1,0,0,2)", "never end"),
        ("expup(9999dF!kh1,2.5)*2", "never end"),
    ],
)
def test_what_has_no_odds(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text).odds()
