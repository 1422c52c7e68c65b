"""Every offer rolls, and means what its source meant. What belongs to another roller is named."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qdr_desktop.dice import Dice
from qdr_desktop.formula.doubts import FormulaError
from qdr_desktop.formula.language import read

VARIABLES = {"lvl": 4, "dex": 3}


def offers(formula):
    try:
        return [fix.formula for note in read(formula, VARIABLES).notes for fix in note.fixes]
    except FormulaError as error:
        return [fix.formula for fix in error.fixes]


DICE = st.sampled_from(
    [
        "1d20",
        "4d6",
        "8d10",
        "(4+3)d6",
        "d6",
        "4dF",
        "{5d10!!}",
        "{1d6,1d8}",
        "@{lvl}d6",
        "?{Dice|3}d6",
        "[[2d4]]",
    ]
)
ENDINGS = st.sampled_from(
    [
        ">5",
        ">=5",
        "<3",
        "=6",
        "!",
        "!!",
        "!>5",
        "!=5",
        "x5",
        "e6",
        "e",
        "r1",
        "r<2",
        "ro",
        "rr1",
        "kh2",
        "k",
        "k-2",
        "d1",
        "dl1",
        "cs>4",
        "cs>=5",
        "cf<2",
        "f1",
        "min2",
        "s",
        "s5",
        " t5",
        " e6",
        " ie6",
        " r1",
        " f1",
        " k2",
        " d6",
        " >= 5",
        ">= 5",
        ">=@{dex}",
        ">?{Goal}",
        "even",
        "x 2",
    ]
)
TERMS = st.tuples(DICE, st.lists(ENDINGS, max_size=3).map("".join)).map("".join)
TAILS = st.sampled_from(
    ["", "", "+2", "+dex", " fire", " fire + 1d4 cold", " vs 12", " adv", " crit", " # x"]
)
FORMULAS = st.tuples(st.lists(TERMS, min_size=1, max_size=2).map("+".join), TAILS).map("".join)


@given(FORMULAS)
@settings(max_examples=400)
def test_every_offer_rolls(formula):
    for offer in offers(formula):
        assert read(offer, VARIABLES).roll_each(Dice(random.Random(0)))


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("8d6 t5 e6", ["8d6xo>=6cs>=5"]),
        ("8d6 t5 e5", ["8d6xo>=5cs>=5"]),
        ("6d10 t7 f1 ie10 + 2", ["6d10x>=10cs>=7f<=1 + 2"]),
        ("3d6ie", ["3d6x"]),
        ("(4+3)d6>5!", ["(4+3)d6>=6!", "(4+3)d6>=5!"]),
        ("{5d10!!}>=8", ["5d10!!cs>=8", "(5d10!!) >= 8"]),
        ("{5d10!!}>8", ["5d10!!cs>=9", "5d10!!cs>=8", "(5d10!!) > 8"]),
        ("{4d6!}kh3", ["4d6xkh3"]),
        ("5d10>=8!ro1", ["5d10ro1!cs>=8"]),
        ("5d10>=8ro", ["5d10rocs>=8"]),
        ("5d10ro >= 8", ["5d10rocs>=8"]),
        ("4d6r1r2", ["4d6ro1ro2", "4d6rr1rr2"]),
        ("12d10s7", ["12d10>=7"]),
        ("4d6sdkh3", ["4d6kh3"]),
        ("5d6k-2", ["5d6kl2"]),
        ("1d20cs>19+5", ["1d20+5", "1d20cs>=20+5", "1d20cs>=19+5"]),
        ("1d8+3 slashing + 2d6 fire", ["1d8+3[slashing]+2d6[fire]"]),
        ("[highest 3 of 4d6]", ["4d6kh3"]),
        ("1d20+@abilities.dex.mod", ["1d20+dex"]),
        ("/r 2d6r<2+@{Ann|dex}+?{Bonus|0} &{tracker}", [
            f"/r 2d6{reroll}+@{{Ann|dex}}+?{{Bonus|0}} &{{tracker}}"
            for reroll in ("ro<=1", "ro<=2", "rr<=1", "rr<=2")
        ]),
    ],
)  # fmt: skip
def test_an_offer_means_what_its_source_meant(formula, expected):
    assert offers(formula) == expected


def test_the_count_of_compounded_dice_has_its_mean():
    assert read(offers("{5d10!!}>=8")[0]).odds().totals.mean == pytest.approx(5 * 0.3)


@pytest.mark.parametrize(
    ("formula", "named"),
    [
        ("1d6even", "“even” is Foundry's"),
        ("6d6odd", "“odd” is Foundry's"),
        ("5%2", "remainder"),
        ("2^3", "power"),
        ("2**3", "power"),
        ("7//2", "Avrae's division"),
        ("1d20+@str", "Foundry's reference"),
        ("4d6s", "sorting"),
        ("4d6sd", "sorting"),
        ("4d6u", "equal faces"),
        ("4d6ra1", "Avrae's reroll and add"),
        ("6d6sf<3", "failed dice"),
        ("3d6ms>10", "margin"),
        ("3d6ie6", "Dice Maiden's endless explosion"),
        ("3d6ir1", "Dice Maiden's endless reroll"),
        ("[highest 1 of 2d6]", "AnyDice"),
        ("&{template:default} {{roll=[[1d20]]}}", "Roll20 template"),
        ("%{Ann|attack}", "ability of a Roll20 sheet"),
        ("1d20+5 sword", "no part of the formula"),
    ],
)
def test_what_is_still_refused_is_named(formula, named):
    with pytest.raises(FormulaError, match=named):
        read(formula)
