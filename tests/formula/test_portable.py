"""What goes to Quick Dice Roller, and what comes from it."""

import json
import re

import pytest

from qdr_desktop.formula.language import read
from qdr_desktop.formula.portable import portable, portable_names
from tests.support.common import assert_same_odds

VALUES = {"lvl": 2, "hit_points": 3}
NAMES = portable_names(VALUES)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("2d6 + LVL*(1d4)w8", "2d6 + LVL*(1d4)w8"),
        ("4d6kh3", "rak(1d6,4,3)"),
        ("4d6dl1+1", "rak(1d6,4,3)+1"),
        ("(lvl+1)d6dl1", "rak(1d6,lvl+1,lvl+1-1)"),
        ("3d6kl2", "(0-rak(0-1d6,3,2))"),
        ("d20+5 dis", "min(1d20,1d20)+5"),
        ("/r 2D% × 1,5", "2d100 * 1.5"),
        ("4dF+dF", "rak(rand(-1,1),4)+rand(-1,1)"),
        ("3d6!", "rak(expup(1d6,6),3)"),
        ("3d6!kh2", "rak(expup(1d6,6),3,2)"),
        ("1d10xo", "expup(1d10,10,1d10,10,1)"),
        ("2d6ro<=2", "rak(reroll(1d6,2,1),2)"),
        ("2d6rr1min3", "rak(max(rand(2,6),3),2)"),
        ("6d6>=5", "pool(1d6,6,5)"),
        ("3d10>=8!", "bwheel(1d10,3,8,10)"),
        ("5d10>=6f1", "pool(1d10,5,6,11,1)"),
        ("{1d8!,1d6!}kh1", "max(expup(1d8,8),expup(1d6,6))"),
        ("2*{1d4,1d6}", "2*((1d4)+(1d6))"),
        ("round(1d6/2)-floor(1d4/2)[a]", "rdn(1d6/2+0.5)-rdn(1d4/2)"),
        ("1d8[cold]+hit_points # Ice", "1d8+hitpoints"),
        ("(2d4kh1)d6", "(rak(1d4,2,1))d6"),
    ],
)
def test_a_rewritten_formula_has_the_same_odds(ours, theirs):
    assert portable(ours, VALUES, NAMES) == theirs
    before, after = (read(text, VALUES | {"hitpoints": 3}).odds().totals.totals for text in (ours, theirs))
    assert_same_odds(dict(after.items()), dict(before.items()), 0)


@pytest.mark.parametrize(
    "ours",
    ["1d20 >= 5", "if(1,2,3)", "6x 1d6", "1;2", "5d6dh1dl1", "3d6xk2", "1d6!p", "d{1,5}", "4d6kh3+nobody"],
)
def test_what_it_has_no_spelling_for(ours):
    assert portable(ours, VALUES, NAMES) is None


def test_names_stay_apart():
    assert portable_names(["a_b", "ab", "Stärke", "сила", "x"]) == {
        "a_b": "ab2",
        "stärke": "Starke",
        "сила": "var",
    }


def bag_file(folder, formulas, variables=()):
    rolls = [{"name": f"Roll {n}", "exp": text} for n, text in enumerate(formulas, 1)]
    bag = {"name": "Bag", "bags": {"diceBag": rolls}, "vars": {"varBag": list(variables)}}
    path = folder / "in.qdr.json"
    path.write_text(json.dumps({"version": 8, "diceBags": [bag]}), encoding="utf-8")
    return path


def test_an_export_rewrites_or_leaves_out_and_says_which(qdr, tmp_path):
    qdr("import", bag_file(tmp_path, ["4d6kh3+a_b", "1d20 >= 5", "2d6"], [{"lbl": "a_b", "val": 1}]))
    said = qdr("export", tmp_path / "out.qdr.json", "--group", "Bag")
    assert "Left out: 1 preset" in said
    assert re.search("no way to write “Roll 2”.*notation: “Roll 1”.*a_b → ab", said)
    (bag,) = json.loads((tmp_path / "out.qdr.json").read_text(encoding="utf-8"))["diceBags"]
    assert [roll["exp"] for roll in bag["bags"]["diceBag"]] == ["rak(1d6,4,3)+ab", "2d6"]
    assert bag["vars"]["varBag"][0]["lbl"] == "ab"


def test_a_faulty_variable_is_kept_and_the_import_says_so(qdr, tmp_path):
    said = qdr("import", bag_file(tmp_path, ["1d6"], [{"lbl": "a b", "val": 99, "min": 5, "max": 1}]))
    assert "marked ⚠: “a b”" in said
    qdr("export", tmp_path / "own.qdrpresets", "--group", "Bag")
    (group,) = json.loads((tmp_path / "own.qdrpresets").read_text(encoding="utf-8"))["groups"]
    (variable,) = group["kit"]["variables"]
    assert [variable[key] for key in ("label", "value", "low", "high")] == ["a b", 99, 5, 1]
    assert "marked ⚠: “a b”" in qdr("import", tmp_path / "own.qdrpresets")
