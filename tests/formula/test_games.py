"""Results in a game's own words, and which of two formulas wins."""

from itertools import product

import pytest
from msgspec.structs import replace

from qdr_desktop.formula import criticals, words
from qdr_desktop.formula.language import read
from qdr_desktop.formula.outcome import Change, FormulaOutcome
from tests.support.common import enumerate_rolls, with_dice


def outcome(text, *faces, **fields):
    formula = read(text)
    asked_of = formula.rolls[0].text if len(formula.rolls) > 1 else ""
    return FormulaOutcome(text, tuple(with_dice(formula.roll_each, *faces)), asked_of=asked_of, **fields)


@pytest.mark.parametrize(
    ("formula", "faces", "total", "headline"),
    [
        ("savage(8)", (3, 2), 0, "Failure"),
        ("savage(8)", (1, 4), 1, "Success"),
        ("savage(8)", (8, 3, 5), 2, "Success with 1 raise"),
        ("savage(4,1,5)", (2, 6, 6, 1), 3, "Success with 2 raises"),
        ("savage(8,5)", (1, 1), -1, "Critical failure"),
        ("savage(8)+1", (1, 4), 2, "2"),
        ("coc(60)", (1,), 4, "Critical success"),
        ("coc(60)", (12,), 3, "Extreme success"),
        ("coc(60)", (30,), 2, "Hard success"),
        ("coc(60)", (31,), 1, "Regular success"),
        ("coc(50)", (99,), 0, "Failure"),
        ("coc(49)", (96,), -1, "Fumble"),
        ("coc(120)", (0,), -1, "Fumble"),
        ("coc(60,1)", (74, 2), 2, "Hard success"),
        ("coc(60,1)", (70, 0), 0, "Failure"),
        ("coc(60,-1)", (10, 0), -1, "Fumble"),
        ("vampire(4,1)", (6, 5, 10, 3), 2, "2 successes"),
        ("vampire(4,1)", (10, 10, 10, 7), 6, "6 successes, critical win"),
        ("vampire(3,1)", (10, 2, 10), 4, "4 successes, messy critical"),
        ("vampire(3,1)", (1, 2, 3), 0, "0 successes"),
        ("vampire(3,1)", (2, 2, 1), 0, "0 successes, bestial failure"),
        ("vampire(2,5)", (1, 8), 1, "1 success, bestial if it fails"),
        ("attack(1d20,5,15,1d8+3,2d8+3)", (18, 3), 6, "23 to hit, 6 damage"),
        ("attack(1d20,5,15,1d8+3,2d8+3)", (4,), 0, "9 to hit, Miss"),
        ("attack(1d20,5,15,1d8+3,2d8+3)", (20, 1, 2), 6, "25 to hit, 6 damage, critical hit"),
    ],
)
def test_the_result_is_in_the_games_words(formula, faces, total, headline):
    rolled = outcome(formula, *faces)
    assert (rolled.totals, words.report(rolled).headline) == ([total], headline)


def test_a_difficulty_settles_whether_hunger_shows():
    def headline(difficulty):
        return words.report(outcome("vampire(3,2)", 10, 10, 1, at_least=difficulty)).headline

    assert headline(4) == "4 successes, messy critical"
    assert headline(5) == "4 successes, bestial failure"
    assert words.report(outcome("vampire(2)", 6, 1, at_least=2)).headline == "1 success, not enough"
    unsettled = words.report(outcome("vampire(3,2)", 10, 10, 1))
    assert unsettled.headline == "4 successes, messy critical"
    assert unsettled.detail.startswith("bestial if it fails")


@pytest.mark.parametrize(
    ("formula", "faces", "change", "headline"),
    [
        ("savage(8)", (3, 2), 2, "Success"),
        ("savage(8)", (1, 1), 9, "Critical failure"),
        ("coc(60)", (63,), -3, "Regular success"),
    ],
)
def test_a_quick_modifier_goes_to_the_die_and_not_to_the_grade(formula, faces, change, headline):
    assert words.report(outcome(formula, *faces, changes=(Change(change),))).headline == headline


@pytest.mark.parametrize("text", ["vampire(3,2)", "vampire(3,1)", "vampire(1,1)", "vampire(2)"])
def test_the_chances_of_hunger_equal_enumeration(text):
    remarks, _cut = enumerate_rolls(lambda dice: " ".join(read(text).roll(dice).remarks))
    odds = read(text).odds()
    for word, chance in (("messy", odds.messy), ("bestial", odds.bestial)):
        assert chance == pytest.approx(sum(p for said, p in remarks.items() if word in said), abs=1e-12)


def test_only_repeats_of_one_roll_are_summed():
    assert "sum" not in words.report(outcome("1d20+7; 2d6+4", 12, 3, 5)).text
    assert "sum 8" in words.report(outcome("2x 1d6", 3, 5)).detail


def test_a_natural_20_adds_dice_to_its_own_damage_once():
    rolled = outcome("1d20+7; 2d6[cut]+4+1d4[fire]; 1d20; 1d8", 20, 3, 5, 2, 7, 8)
    assert criticals.critical_dice(rolled) == {1: "2d6[cut]+1d4[fire]"}
    added = with_dice(lambda dice: criticals.with_critical_dice(rolled, dice), 1, 6, 4)
    assert added.totals == [27, 25, 7, 8]
    assert added.rolls[1].subtotals == (("cut", "15"), ("fire", "6"))
    assert criticals.critical_dice(added) == criticals.critical_dice(replace(rolled, asked_of="")) == {}


def test_a_contest_equals_enumeration(qdr):
    margins = [a + b - c for a, b, c in product(range(1, 7), range(1, 7), range(1, 13))]
    expected = [sum(map(test, margins)) / len(margins) for test in ((0).__lt__, (0).__eq__, (0).__gt__)]
    answer = qdr("odds", "--json", "2d6", "--against", "1d12")
    assert [answer["wins"], answer["ties"], answer["loses"]] == pytest.approx(expected)
    assert qdr("odds", "1d12", "--against", "2d6").splitlines()[-1] == (
        "“2d6” beats “1d12” 50 % of the time and loses 42 %; they tie 8.3 %."
    )
    assert "are even" in qdr("odds", "1d7", "--against", "1d5+1")


def test_the_command_names_the_grade(qdr):
    assert qdr("roll", "--dice", "8,3,5", "savage(8)").strip() == "[8»3!,5] = 2 (Success with 1 raise)"
    assert qdr("roll", "--json", "--dice", "30", "coc(60)")["outcomes"] == ["Hard success"]
