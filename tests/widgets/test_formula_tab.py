import pytest
from PySide6.QtTest import QTest


@pytest.fixture
def view(player):
    return player.tab(4)


def test_dropped_dice_and_how_good_the_roll_was(player, view):
    player.type(view.line, "2d6kh1")
    assert player.roll_with("2 5") == "5"
    assert [throw.dropped for throw in view.result.dice.rows[0].throws] == [True, False]
    player.type(view.form["at_least"], "6")
    player.qtbot.waitUntil(lambda: view.figures.figures.get("at least 6") == "31\u00a0%")
    assert view.figures.figures["your 5"] == "better than 44\u00a0%"


def test_errors_are_underlined_as_you_type(player, view, workspace):
    player.type(view.line, "1d6+foo*2")
    assert view.line.underlined == (4, 7)
    assert "no variable “foo”" in view.hint.text()
    player.keys("Return")
    assert workspace.log.rowCount() == 0


def test_an_open_bracket_is_named_only_once_the_roll_is_asked_for(player, view):
    player.type(view.line, "rak(1d6,4")
    assert "never closed" not in view.hint.text()
    player.keys("Return")
    assert "never closed" in view.hint.text()


@pytest.mark.parametrize("key", ["Tab", "Return"])
def test_completion_and_the_argument_hint(player, view, workspace, key):
    player.type(view.line, "2+rer", key)
    assert (view.line.text(), workspace.log.rowCount()) == ("2+reroll(", 0)
    QTest.keyClicks(view.line, "1d6,")
    assert "<u>boundary</u>" in view.hint.text()


def test_earlier_formulas_are_on_the_arrow_keys(player, view):
    for text in ("1d4", "1d8"):
        player.type(view.line, text, "Return")
    player.type(view.line, "2d")
    assert [(player.keys(key), view.line.text())[1] for key in ("Up", "Up", "Up", "Down", "Down")] == [
        "1d8",
        "1d4",
        "1d4",
        "1d8",
        "2d",
    ]


def test_die_buttons_and_the_function_list(player, view):
    for sides in (6, 6, 20):
        player.click(view.die_buttons[sides])
    assert view.line.text() == "2d6+1d20"
    player.type(view.functions.search, "burning", "Return")
    assert view.line.text() == "bwheel(1d6,5,4,6)"


def test_many_rolls_at_once(player, view):
    player.type(view.line, "d6")
    player.type(view.form["times"], "3")
    assert player.roll_with("4 1 6") == "4, 1, 6"


def test_a_bags_variables_and_quick_modifiers(player, view, workspace):
    player.click_preset("Attack")
    view.form["variable/0"].setFocus()
    player.keys("Up")
    assert player.roll_with("10") == "14"
    for button in view.modifier_buttons[2:]:
        player.click(button)
    assert (view.result.headline.text(), workspace.log.entry(0).headline, workspace.log.rowCount()) == (
        "9",
        "9",
        1,
    )
    player.click(view.bag.add)
    player.answer(name="luck", value="7")
    player.type(view.line, "LUCK*2", "Return")
    assert view.result.headline.text() == "14"


def test_a_pinned_formula_shares_the_chart(player, view):
    player.type(view.line, "2d6")
    player.click(view.pin)
    player.type(view.line, "1d12")
    player.qtbot.waitUntil(lambda: not view.model.odds.busy and not view.model.pinned_odds.busy)
    assert view.chart.bars.chances == pytest.approx([1 / 12] * 12)
    assert view.chart.bars.compared == pytest.approx(
        [ways / 36 for ways in (0, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)]
    )
