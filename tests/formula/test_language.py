import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError, QdrError
from qdr_desktop.formula import assist, catalogue
from qdr_desktop.formula.doubts import FormulaError
from qdr_desktop.formula.functions.registry import FUNCTIONS
from qdr_desktop.formula.language import read
from qdr_desktop.odds.budget import Budget
from tests.support.common import shared, with_dice

VARIABLES = {"lvl": 4, "str": 3, "dex": -1, "agi": 5}


def roll(formula, *faces):
    return with_dice(read(formula, VARIABLES).roll, *faces)


def test_every_recorded_roll():
    lines = shared("vectors/formula-rolls.jsonl").read_text(encoding="utf-8").splitlines()
    assert lines
    for case in map(json.loads, lines):
        rolled = roll(case["formula"], *case["dice"])
        assert (rolled.total, rolled.text) == (case["total"], case.get("text", rolled.text)), case["formula"]


@pytest.mark.parametrize(
    ("formula", "total"),
    [
        ("7/2", 3),
        ("-1/2", 0),
        ("1/3*3", 1),
        ("2-3-4", -5),
        ("2+3*4", 14),
        ("--2", 2),
        ("2*-3", -6),
        (".6*5", 3),
        ("1,5*2", 3),
        ("max(1,5)", 5),
        ("LVL+Str", 7),
        ("6÷2×3−1", 8),
        ("rup(-1.5)+rdn(-1.5)+abs(dex)+min(2,1)", -1),
        ("(-2)d6", 0),
    ],
)
def test_arithmetic(formula, total):
    assert roll(formula).total == total


@pytest.mark.parametrize(
    ("formula", "faces", "text", "total"),
    [
        ("2d6 + str", (3, 4), "[3,4] + 3", 10),
        ("/r 1D6+2W4+t8", (1, 2, 3, 8), "[1]+[2,3]+[8]", 14),
        ("/roll\u00a0lvl d2", (1, 2, 2, 1), "[1,2,2,1]", 6),
        ("2d2d4", (1, 2, 4, 4, 3), "[4,4,3]", 11),
        ("-d6", (5,), "-[5]", -5),
        ("1d(0)", (1,), "[1]", 1),
        ("d%", (100,), "[100]", 100),
        ("4dF", (-1, 0, 1, 1), "[-1,0,1,1]", 1),
        ("4d6kh3", (3, 3, 5, 6), "[3,3!,5!,6!]", 14),
        ("4d6dl1", (3, 2, 5, 6), "[3!,2,5!,6!]", 14),
        ("2d20kl1", (4, 17), "[4!,17]", 4),
        ("3d6!", (6, 6, 1, 2, 3), "[6»6»1,2,3]", 18),
        ("shrun4(1d6,3,5,6,1)+2", (5, 4, 4), "[5!,4,4]+2", 3),
        ("rand(3,-2)", (-2,), "[-2]", -2),
        ("rak(2d2,1d2)", (2, 1, 1, 2, 1), "[2,3]", 5),
        ("reroll(1d6,2,2)", (1, 2, 1), "[1»2»1]", 1),
        ("expup(1d4,3,1d8,7,2)", (3, 7, 8), "[3»7»8]", 18),
        ("exp(1d6)", (6, 1, 6, 2), "[6»1»6»2]", 3),
        ("explode(1d10,2)", (2, 9, 5), "[2»9»5]", -2),
        ("explodeup(1d10,2)", (9, 1), "[9»1]", 10),
        ("rolemaster(1d10,9,2)", (9, 2, 10, 1), "[9»2»-10»-1]", 0),
        ("aeon(1d6,2,6)", (6, 6, 1, 2, 3, 4), "[6»{6»{1,2},3},4]", 10),
        ("bash(2,1d6)", (2, 2, 2, 5), "[2,2,2!,5!]", 11),
        ("hero(2.5)", (1, 6, 4), "[1:0,6:2,{2:1}=9:3]", 9),
        ("pool(1d10,2,7,10,1,10,1)", (10, 10, 1), "[10!!»10!!,1*]", 3),
        ("bwheel(1d6,2,4,6)", (6, 4, 1), "[6!»4!,1]", 2),
        ("dwars(1d6,1,5,6)", (6, 5), "[6!!»5!]", 3),
        ("nwod(1,8)", (10, 10, 3), "[23!!]", 2),
        ("owod(2,6)", (10, 10, 1), "[20!!,1:C]", 1),
        ("owod(3,6)", (7, 1, 1), "[7!,1,1:F]", 0),
        ("owod(2,6)", (2, 1), "[2,1:B]", -1),
        ("exal(2,7)", (10, 1), "[10!!,1]", 2),
        ("exal(2,7)", (3, 1), "[3,1≡B]", -1),
    ],
)
def test_dice_and_functions(formula, faces, text, total):
    rolled = roll(formula, *faces)
    assert (rolled.total, rolled.text) == (total, text)


@pytest.mark.parametrize(
    ("formula", "cause", "where"),
    [
        ("2+", "missing after", "+"),
        ("2+*3", "missing before", "*"),
        ("2 3", "operator", "3"),
        ("(1+2", "never closed", "("),
        ("1+2)", "never opened", ")"),
        ("1+rak(1d6)", "Too few", "rak(1d6)"),
        ("abs(1,2)", "Too many", "abs(1,2)"),
        ("shrn4(1)", "Did you mean “shrun4”", "shrn4"),
        ("1+lvld6", "Did you mean “lvl”", "lvld6"),
        ("1d6$", "no meaning", "$"),
        (" ", "empty", " "),
        ("1d6/(2-2)", "by zero", "2-2"),
        ("shrun4(1d6,3,5,1,1)", "never end", "shrun4(1d6,3,5,1,1)"),
        ("1+expup(1d1)", "never end", "expup(1d1)"),
        ("exp(1d2)", "never end", "exp(1d2)"),
        ("shrun4(1d6,0,5,7,1)", "at least 1", "shrun4(1d6,0,5,7,1)"),
        ("10001d6", "10,000 dice", "10001d6"),
        ("d1000000001", "1,000,000,000 faces", "d1000000001"),
        ("(" * 51 + "1" + ")" * 51, "50 levels", "("),
        ("1+" * 1000 + "7", "2,000 characters", "7"),
    ],
    ids=lambda value: value[:20],
)
def test_an_error_names_its_cause_and_place(formula, cause, where):
    with pytest.raises(FormulaError, match=cause) as caught:
        read(formula, VARIABLES)
    assert formula[slice(*caught.value.span)] == where


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("rak(10000d6,11)", "100,000 dice drawn"),
        ("1000x " + "1/3+" * 300 + "1", "steps"),
        ("rak(rak(rak(1,9999),9999),9999)", "steps"),
    ],
    ids=lambda value: value[:20],
)
def test_a_roll_is_held_to_its_budget(formula, cause):
    with pytest.raises(InputError, match=cause):
        read(formula).roll(Dice(random.Random(1)))


@pytest.mark.parametrize(
    "formula",
    ["10000d6", "d1000000000", "expup(1d100,2)", "1+" * 999 + "1", "-" * 1999 + "1"],
    ids=lambda f: f[:16],
)
def test_what_is_just_within_the_limits_rolls(formula):
    assert read(formula).roll(Dice(random.Random(1))).total


def test_a_fraction_of_thousands_of_digits():
    assert read("1" + "/x" * 900, {"x": 2**31 - 1}).roll(Dice()).total == 0


def test_fifty_levels_roll_and_have_odds():
    formula = read("shrun4(1+-1*" * 50 + "1d2" + ",1,0,9,0)" * 50)
    assert formula.odds().totals.totals.exactly(formula.roll(Dice()).total) > 0


PIECES = [
    *"0123456789+-*/(),,.d!% ",
    "d6",
    "1d",
    "dF",
    "kh",
    "lvl",
    "999",
    "1000000000",
    *(f"{name}(" for name in FUNCTIONS),
]
ARGUMENTS = st.sampled_from(
    [
        "0",
        "1",
        "2",
        "6",
        "-3",
        "0.5",
        "1d6",
        "1d1",
        "2d4-5",
        "1d3/2",
        "3d6!",
        "9999",
        "10000000000000000000000",
    ]
)
CALLS = st.builds(
    lambda name, arguments: f"{name}({','.join(arguments[: len(FUNCTIONS[name].parameters())])})",
    st.sampled_from(sorted(FUNCTIONS)),
    st.lists(ARGUMENTS, min_size=2, max_size=7),
)


@given(st.text(max_size=20) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | CALLS)
@settings(max_examples=1200)
def test_any_text_gives_a_result_or_one_of_our_errors(text):
    assist.argument_at(text)
    assist.completions(text, VARIABLES)
    try:
        formula = read(text, VARIABLES)
        assert isinstance(formula.roll(Dice(random.Random(0))).total, int)
        with Budget(0.05):
            summary = formula.odds().totals
    except QdrError as error:
        assert str(error)
    else:
        assert summary.totals.mass == pytest.approx(1)


def test_every_entry_has_words_and_an_example_that_works():
    assert len(FUNCTIONS) == 32
    for entry in catalogue.entries():
        assert entry.help and entry.title and entry.keywords and entry.game
        assert entry.example.startswith(entry.name)
        assert read(entry.example).rolls[0].odds().totals.rest < 1e-12


@pytest.mark.parametrize(
    ("formula", "search", "result"),
    [
        ("2d6+3 # hit", "floor", "floor(2d6+3) # hit"),
        ("2d6+", "fudge", "2d6+4dF"),
        ("1d20+2 adv", "fudge", "1d20+2+4dF adv"),
        ("1d20+2; 1d8", "disadvantage", "1d20+2 dis; 1d8"),
        ("3d6+1", "several times", "6x 3d6+1"),
        ("3d6+1", "count successes", "3d6+1; 6d6>=5"),
    ],
)
def test_an_example_joins_what_was_typed(formula, search, result):
    entry = catalogue.search(search)[0]
    assert assist.with_example(formula, len(formula), len(formula), entry).text == result


def test_help_while_typing():
    assert [assist.completions(text, [])[1] for text in ("1d6 # ro", "1d6[ro", "1d6 ro")] == [[], [], []]
    assert assist.completions("2+SH", ["shield"]) == ("SH", ["shield", "shrun4(", "shrun5("])
    assert assist.completions("4d6kh", [])[1] == []
    assert assist.argument_at("rak(max(1,2),(3")[1] == "pool"
    assert [assist.with_die(text, 6) for text in ("", "d6", "2+2d6", "1d8", "2*")] == [
        "1d6",
        "2d6",
        "2+3d6",
        "1d8+1d6",
        "2*1d6",
    ]
