"""Roll20's macros, and the last word crit."""

import pytest

from qdr_desktop.formula.doubts import FormulaError, MissingVariableError
from qdr_desktop.formula.language import read
from qdr_desktop.formula.portable import portable
from tests.support.common import with_dice

VARIABLES = {"dex": 3, "lvl": 2, "str_mod": -1, "hp_max": 30, "crit": 19}


@pytest.mark.parametrize(
    ("formula", "faces", "totals"),
    [
        ("/roll 1d20+@{dex}", (10,), [13]),
        ("1d20 + @{Ann Lee|DEX}[DEX] + @{selected|str-mod}", (10,), [12]),
        ("@{lvl}d@{dex}kh@{lvl}+@{Ann|hp|max}", (1, 3), [34]),
        ("1d20+?{Bonus, if any (#1)|2}+?{Other}", (10,), [12]),
        ("1d20+?{Range|Short,1|Long,-3}", (10,), [11]),
        ("?{Dice|2}d6+?{Dice}", (1, 4), [7]),
        ("?{Attack|Plain,1d20|Advantage,2d20kh1}+?{Stat|Dex,@{Ann|dex}|None,0}", (10,), [13]),
        ("/gmroll 1d20+2 &{tracker}", (10,), [12]),
        ("[[1d20+2 &{tracker}]]", (10,), [12]),
        ("/r [[1d4]]d6", (2, 3, 4), [7]),
        ("[[1d4]]+[[1d6[fire]]]*2", (2, 3), [8]),
        ("[[[[1d4]]d6+[[floor(@{dex}/2)]]]] # Why", (1, 5), [6]),
        ("!rr 3 1d20+5", (1, 2, 3), [6, 7, 8]),
        ("1d20cf<5+2", (3,), [5]),
        ("1d20cf<@{dex}+2 adv", (3, 9), [11]),
        ("1d6[@{name} ?{x}] # ?{y} [[", (4,), [4]),
        ("2d6+4 crit", (1, 2, 3, 4), [14]),
        ("1d20; (lvl)d8ro1+d4 CRIT", (20, 1, 2, 3, 4, 5, 1, 1), [20, 16]),
        ("2d6+crit", (1, 2), [22]),
    ],
)
def test_what_it_gives(formula, faces, totals):
    assert [rolled.total for rolled in with_dice(read(formula, VARIABLES).roll_each, *faces)] == totals


def test_a_query_takes_its_answer_and_else_its_default_with_a_note():
    text = "1d20+?{Range|Short,0|Long,-3}"
    (note,) = read(text).notes
    assert "“Range”" in note.text and "“Short”" in note.text
    assert read(text).odds().totals.mean == pytest.approx(10.5)
    assert with_dice(read(text, answers={"Range": "-3"}).roll, 10).total == 7
    assert read("1d6[?{x}] # ?{y}").queries == ()


def test_an_error_points_at_what_was_typed():
    text = "1d20cs>19+?{Bonus|0}+@{Ann|wis}+1 &{tracker}"
    with pytest.raises(MissingVariableError) as caught:
        read(text)
    assert (caught.value.name, text[slice(*caught.value.span)]) == ("wis", "@{Ann|wis}")


@pytest.mark.parametrize("formula", ["5 crit", "4d6kh3 crit", "(1d4)d6 crit", "expup(1d6)+1d4 crit"])
def test_crit_refuses_what_has_no_plain_double(formula):
    with pytest.raises(FormulaError, match="to double"):
        read(formula)


@pytest.mark.parametrize(
    ("formula", "exported"),
    [
        ("2d6+4 crit", "rak(1d6,4)+4"),
        ("(lvl)d6 crit", None),
        ("1d20cf<3+@{dex} &{tracker}", "1d20+dex"),
        ("1d20+?{Bonus|2}", None),
        ("savage(8)", None),
    ],
)
def test_an_export_for_quick_dice_roller_keeps_the_odds_or_leaves_it_out(formula, exported):
    assert portable(formula, VARIABLES, {}) == exported
