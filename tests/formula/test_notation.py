"""The notation of other rollers: what it gives from known dice, and what is noted or refused."""

import random

import pytest

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.formula.assist import with_modifier
from qdr_desktop.formula.doubts import FormulaError
from qdr_desktop.formula.language import read
from qdr_desktop.formula.reading import reading
from tests.support.common import shared, with_dice

VARIABLES = {"lvl": 4, "tn": 8, "adv": 2, "к": 3}


def totals(formula, *faces):
    return [rolled.total for rolled in with_dice(read(formula, VARIABLES).roll_each, *faces)]


def test_the_examples_of_the_rules_page():
    table = shared("rules/notation.md").read_text(encoding="utf-8").split("## Examples")[1]
    rows = [line.strip("| ").split(" | ") for line in table.replace("−", "-").splitlines() if "`" in line]
    assert len(rows) > 20
    for formula, faces, expected in rows:
        assert totals(formula.strip("`"), *map(int, faces.split())) == list(map(int, expected.split(",")))


@pytest.mark.parametrize(
    ("formula", "faces", "text", "total"),
    [
        ("3d8ro", (1, 1, 7, 2), "[1→1,7,2]", 10),
        ("2d8rr1rr3", (3, 1, 2, 8), "[3→1→2,8]", 10),
        ("2d8 ro<>(lvl)", (5, 6, 4), "[5→6,4]", 10),
        ("2d4x>3", (4, 4, 1, 3), "[4»4»1,3]", 12),
        ("1d6xo", (6, 6), "[6»6]", 12),
        ("2d4!!", (4, 4, 1, 3), "[9,3]", 12),
        ("1d4!p", (4, 4, 1), "[4»3»0]", 7),
        ("2d4!!pkh1", (4, 3, 3), "[6!,3]", 6),
        ("2d4xdl1", (4, 1, 2), "[4!»1,2!]", 6),
        ("1d4rr1!", (4, 1, 2), "[4»1→2]", 6),
        ("3d8mi3ma6", (1, 4, 8), "[1→3,4,8→6]", 13),
        ("4d10dh1dl1", (5, 3, 7, 8), "[5!,3,7!,8]", 12),
        ("3d6plph", (2, 2, 2), "[2,2,2!]", 2),
        ("3d6kh(lvl-2)", (1, 2, 3), "[1,2!,3!]", 5),
        ("4d10>=tn f1", (8, 1, 10, 7), "[8!,1*,10!,7]", 1),
        ("3d6kh2<=3", (1, 3, 6), "[1,3!,6]", 1),
        ("2d6=6!", (6, 6, 2, 1), "[6!»6!»2,1]", 2),
        ("4dF!-1", (1, 0, 0, 0, -1), "[1»0,0,0,-1]-1", -1),
        ("dF!", (1, -1), "[1»-1]", 0),
        ("2dF=(-1)", (-1, 1), "[-1!,1]", 1),
        ("2d20kh>=15", (3, 15), "[3,15!]", 1),
        ("1d20>=25", (20,), "[20]", 0),
        ("(2d6)>=7", (3, 4), "([3,4])>=7", 1),
        ("2d6==7", (3, 4), "[3,4]==7", 1),
        ("2d6 != 7", (3, 4), "[3,4] != 7", 0),
        ("1d6+1!=3", (1,), "[1]+1!=3", 1),
        ("1d6/2 ≥ 2", (3,), "[3]/2 ≥ 2", 0),
        ("(3d6>=5)+1", (5, 6, 1), "([5!,6!,1])+1", 3),
        ("if(1d6 > 3,1d4,1d8)", (3, 8), "if([3] > 3,1d4,[8])", 8),
        ("attack(1d20,30,15,1d8,2d8)", (1,), "attack([1],30,15,1d8,2d8)", 0),
        ("attack(1d20,1d4,15,1d8,2d8)", (12, 3, 6), "attack([12],[3],15,[6],2d8)", 6),
        ("attack(1d20,0,30,1d8,2d8,19)", (19, 1, 2), "attack([19],0,30,1d8,[1,2],19)", 3),
        ("round(-1.5)+floor(1.5)+ceil(1.5)", (), "round(-1.5)+floor(1.5)+ceil(1.5)", 2),
        ("{1,5}", (), "{1,5}", 6),
        ("(1,5)*2", (), "(1.5)*2", 3),
        ("(1,5)kh1", (), "(1,5)kh1", 5),
        ("1d(2,5)k1", (2,), "[2]", 2),
        ("(1d4,1d6+1)kl1", (3, 1), "([3],[1]+1)kl1", 2),
        ("d{5..3,-1}", (2,), "[4]", 4),
        ("1d6 [fire; #1 — hot]", (2,), "[2] [fire; #1 — hot]", 2),
        ("1d20+adv", (7,), "[7]+2", 9),
        ("2d6+d20+d20 ADV", (1, 1, 4, 9, 5), "[1,1]+[4,9!]+[5]", 16),
        ("!roll [[1d6+1]] # why", (2,), "[2]+1", 3),
        ("output 1d6", (2,), "[2]", 2),
        ("1d6 — 1", (4,), "[4] - 1", 3),
        ("２ｄ６＋１", (2, 3), "[2,3]+1", 6),
        ("2к6+Д4+к", (2, 3, 4), "[2,3]+[4]+3", 12),
        ("1d10+d%", (0, 0), "[10]+[100]", 110),
    ],
)
def test_what_it_gives(formula, faces, text, total):
    rolled = with_dice(read(formula, VARIABLES).roll, *faces)
    assert (rolled.text, rolled.total) == (text, total)


def test_several_rolls():
    assert totals("2 1d6+1", 3, 4) == totals("2x1d6+1", 3, 4) == totals("1d6+1; 1d6+1", 3, 4) == [4, 5]
    assert totals("1d20 adv; 1d20 dis", 3, 9, 3, 9) == [9, 3]
    assert read("6x 1d4").odds().totals.mean == 2.5
    with pytest.raises(InputError, match="one at a time"):
        read("1d4; 1d6").odds()


def test_zero_is_no_position_in_a_list():
    with pytest.raises(InputError, match="cannot show 0"):
        totals("d{0..9}", 0)


@pytest.mark.parametrize(
    ("formula", "offers"),
    [
        ("4d6d1+5", ["4d6dl1+5", "(4d6)d1+5"]),
        ("4d6!d1", ["4d6xdl1", "(4d6!)d1"]),
        ("6d6 t5", ["6d6>=5", "(6d6)t5"]),
        ("2d6d4", ["(2d6)d4"]),
        ("6d6df", ["(6d6)df"]),
        ("d20 d6", ["d20; d6", "d20+d6", "(d20)d6"]),
        ("3d+2", ["3d6+2"]),
        ("10d0", ["10d10"]),
        ("1d00", ["1d%"]),
        ("(5-10)d10", []),
        ("5d10!k2", ["5d10xk2", "5d10!!k2"]),
        ("5d10>=8", ["5d10 >= 8"]),
        ("5d10 >= 8", ["5d10>=8"]),
        ("1d20cs>=19+5", ["1d20+5"]),
        ("3d6e6", ["3d6xo>=6", "3d6x=6"]),
        ("3d6x5", ["3d6*5", "3d6x=5"]),
        ("2d6!=5", ["2d6 != 5", "2d6x=5"]),
        ("2d6ro1!", []),
        ("+d20", ["d20 adv"]),
        ("/r -d20 # sneak", ["/r d20 dis # sneak"]),
        ("3x5", ["3*5"]),
    ],
)
def test_a_doubtful_formula_has_one_note(formula, offers):
    (note,) = read(formula).notes
    assert [fix.formula for fix in note.fixes] == offers
    assert all(offer in note.text and read(offer) for offer in offers)


@pytest.mark.parametrize(
    "formula", ["(6d6)d5", "4d6k3", "d%", "1d20>=15", "2d20kh1>=15", "3d6 >= 13", "5d10!!k2", "3d6!", "-d6"]
)
def test_a_plain_one_has_none(formula):
    assert read(formula).notes == ()


@pytest.mark.parametrize(
    ("formula", "cause", "offers"),
    [
        ("2d6ro<3", "includes the number", ["2d6ro<=2", "2d6ro<=3"]),
        ("5d10>tn", "includes the number", ["5d10>=(tn+1)", "5d10>=tn", "5d10 > tn"]),
        ("4d6r1", "disagree", ["4d6ro1", "4d6rr1"]),
        ("1d20+5 for atk", "comment", ["1d20+5 # for atk"]),
        ("1d20+5 vs AC 15", "no part", ["1d20+5 >= 15", "1d20+5 # vs AC 15"]),
        ("1d20+5 avd", "no part", ["1d20+5 adv", "1d20+5 # avd"]),
        ("2d6 fire damage", "comment", ["2d6 # fire damage"]),
        ("1d20 lvl", "comment", ["1d20 + lvl", "1d20 # lvl"]),
        ("1d20+5 advantage", "no part", ["1d20+5 adv"]),
        ("6#4d6", "comment", ["6x 4d6"]),
        ("1d6x10", "No face", ["1d6*10"]),
        ("(1d6+1)x10", "missing", ["(1d6+1)*10"]),
        ("2d6>=7", "none could", ["2d6 >= 7"]),
        ("2d6>=1", "every one", ["2d6 >= 1"]),
        ("5+1d20>=15", "could count", ["5+1d20 >= 15", "5+(1d20>=15)"]),
        ("5d10>=8+1", "could count", ["5d10 >= 8+1", "(5d10>=8)+1"]),
        ("3d6>= 5", "no space", ["3d6>=5", "3d6 >= 5"]),
        ("1d20>=1d20", "cannot follow", ["1d20 >= 1d20", "(1d20>=1)d20"]),
        ("3d6!6>=5", "could belong", ["3d6!6cs>=5", "3d6!6 >= 5"]),
        ("4d6ro1d1", "cannot follow", ["4d6ro1dl1", "(4d6ro1)d1"]),
        ("{1,2}d6", "cannot follow", ["({1,2})d6"]),
        ("4d6kh3ro1", "too late", ["4d6ro1kh3"]),
        ("{3d20+5}>21", "one part", ["(3d20+5) > 21"]),
        ("(1d4,1d6)", "needs a keep", ["{1d4,1d6}"]),
        ("4d6kh3dl1", "keep with a drop", []),
        ("4d6kh3kl1", "second ending", []),
        ("4d6ro1rr2", "second ending", []),
        ("4d6!min2", "explodes cannot", []),
        ("4d6min5max2", "above the most", []),
        ("1d6rr<=6", "Every face", []),
        ("1d2rr1rr2", "Every face", []),
        ("1d6ro7", "No face", []),
        ("5d10>=6f>=9", "both", []),
        ("5d10f1", "from a count", []),
        ("2d6ro(1d4)", "no dice", []),
        ("1 < 2 < 3", "chain", []),
        ("2d6 adv", "plain d20", []),
        ("1001x 1d6", "1,000", []),
        ("d99" + "rr1" * 17, "16 endings", []),
        ("d{1,a}", "List the faces", []),
        ("{1,2)", "never opened", []),
    ],
)
def test_an_ambiguous_one_is_refused_with_each_reading(formula, cause, offers):
    with pytest.raises(FormulaError, match=cause) as caught:
        read(formula, VARIABLES)
    assert [fix.formula for fix in caught.value.fixes] == offers
    assert all(offer in str(caught.value) and read(offer, VARIABLES) for offer in offers)


def test_fifty_levels_of_everything():
    formula = read("0 < 1+1*-d(" * 49 + "2" + ")[a]" * 49)
    assert formula.roll(Dice(random.Random(0))).total == formula.odds().totals.mean == 0
    assert reading(formula)


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("4d6kh3", "4 six-sided dice, keep the highest 3"),
        ("1d20+lvl adv", "2 twenty-sided dice, keep the highest, plus lvl (4)"),
        ("6x 1d7 >= 3", "6 times: a hit if 1 die from 1 to 7 is at least 3"),
        ("4d6d1", "(4 six-sided dice) dice from 1 to 1"),
        ("2d8ro<=2!", "2 eight-sided dice, reroll 2 or less once, explode on the highest face"),
        ("floor((1d4+1)/2)", "((1 four-sided die plus 1) divided by 2) rounded down"),
    ],
)
def test_the_reading(formula, words):
    assert reading(read(formula, VARIABLES)) == words


@pytest.mark.parametrize(
    ("formula", "modified"),
    [
        ("1d20+5 adv # to hit", "1d20+5- adv # to hit"),
        ("1d20+5>=15", "1d20+5->=15"),
        ("1d20 + max(1, 2) >= 15", "1d20 + max(1, 2)- >= 15"),
        ("6d6>=5", "6d6>=5-"),
        ("if(1d20 > 10, 1, 0)", "if(1d20 > 10, 1, 0)-"),
        ("1d20[a > b]; 1d8", "1d20[a > b]-; 1d8"),
    ],
)
def test_a_typed_modifier_goes_to_the_roll_and_not_to_its_target(formula, modified):
    text, cursor, _end = with_modifier(formula, "-")
    assert (text, text[cursor - 1]) == (modified, "-")
