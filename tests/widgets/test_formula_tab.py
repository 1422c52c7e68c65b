from itertools import product

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from qdr_desktop.formula.bag import Variable
from qdr_desktop.widgets.common.theme import colours


@pytest.fixture
def view(player):
    return player.tab(4)


def test_dropped_dice_and_how_good_the_roll_was(player, view):
    player.type(view.line, "2d6kh1")
    assert player.roll_with("2 5") == "5"
    assert [throw.dropped for throw in view.result.dice.rows[0].throws] == [True, False]
    player.type(view.form["at_least"], "6")
    player.qtbot.waitUntil(lambda: view.odds.figures.figures.get("at least 6") == "31\u00a0%")
    assert view.odds.figures.figures["your 5"] == "better than 44\u00a0%"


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
    player.click(view.notation.button)
    player.type(view.functions.search, "burning", "Return")
    assert view.line.text() == "2d6+1d20+bwheel(1d6,5,4,6)"


def test_an_example_replaces_an_example_and_never_what_was_typed(player, view):
    player.click(view.notation.button)
    player.type(view.functions.search, "fate", "Return")
    assert view.line.text() == "4dF"
    player.type(view.line, "2d6+3")
    player.type(view.functions.search, "min")
    player.click(view.functions.insert)
    assert (view.line.text(), view.line.selectedText()) == ("min(2d6+3,1d20)", "1d20")
    player.keys("Ctrl+Z")
    assert view.line.text() == "2d6+3"


def test_advantage_is_found_by_its_name_and_is_one_click(player, view):
    player.click(view.notation.button)
    player.type(view.functions.search, "advantage")
    assert view.functions.shown[0].example == "1d20+5 adv"
    player.type(view.line, "1d20+5 # sword")
    for word, text in (
        ("adv", "1d20+5 adv # sword"),
        ("dis", "1d20+5 dis # sword"),
        ("dis", "1d20+5 # sword"),
    ):
        player.click(view.advantage_buttons[word])
        assert view.line.text() == text
        assert view.advantage_buttons[word].isChecked() == (word in text)
    player.click(view.advantage_buttons["adv"])
    player.keys("Ctrl+Z")
    assert view.line.text() == "1d20+5 # sword"
    player.keys("Ctrl+Shift+Z")
    assert player.roll_with("3 20") == "25, natural 20"
    assert (view.model.report.tone, view.result.name.text()) == ("good", "sword")


def test_a_note_and_an_error_are_mended_in_one_click(player, view):
    player.type(view.line, "4d6d1")
    assert "dice of dice" in view.hint.text()
    player.click(view.hint.fixes.buttons[0])
    assert view.line.text() == "4d6dl1"
    assert "4 six-sided dice, drop the lowest" in view.hint.text()
    assert not view.hint.fixes.isVisible()
    player.type(view.line, "1d20+5 for atk", "Return", "Tab", "Tab", "Return")
    assert view.line.text() == "1d20+5 # for atk"


def test_hit_or_miss_with_its_chance_beforehand(player, view):
    player.type(view.line, "1d20+5 >= 15")
    player.qtbot.waitUntil(lambda: view.odds.figures.figures.get("Hit") == "55\u00a0%")
    assert [player.roll_with(face) for face in ("10", "9")] == ["Hit", "Miss"]
    assert "rolled 14, needed ≥ 15" in view.result.detail.text()
    player.type(view.form["modifiers"], "+1")
    player.click(view.modifiers.buttons[0])
    assert (view.result.headline.text(), view.result.detail.text()[:9]) == ("Hit", "rolled 15")
    player.type(view.line, "2d6")
    player.type(view.form["at_least"], "8")
    assert [player.roll_with(faces) for faces in ("4 4", "3 4")] == ["8, Hit", "7, Miss"]


def test_labels_have_subtotals_and_an_inner_die_is_shown(player, view):
    player.type(view.line, "1d8[cold]+2d6[fire]-1d4[bane]+1[fire]")
    assert player.roll_with("5 1 4 2") == "9"
    assert view.result.detail.text().startswith("cold 5 · fire 6 · bane −2")
    player.type(view.line, "(1d4)d8")
    player.roll_with("2 7 8")
    assert view.result.working.toPlainText() == "1d4: [2] = 2\n[7,8] = 15"


def test_several_rolls_stand_side_by_side_each_with_its_odds(player, view):
    player.type(view.line, "1d20 >= 11; 1d8+3")
    player.type(view.form["at_least"], "9")  # it belongs to the roll on the chart, and not to the damage
    player.roll_with("12 4")
    assert [tile.toolTip().count("Miss") for tile in view.tiles.tiles] == [0, 0]
    assert [tile.headline.text() for tile in view.tiles.tiles] == ["Hit", "7"]
    player.qtbot.waitUntil(lambda: view.odds.rolls.buttons[1].text() == "1d8+3: mean 7.5")
    player.click(view.odds.rolls.buttons[1])
    player.qtbot.waitUntil(lambda: view.odds.figures.figures.get("your 7") == "better than 38\u00a0%")


def test_six_ability_scores_need_no_scrolling(player, view):
    player.type(view.line, "6x 4d6kh3", "Return")
    QTest.qWait(20)
    assert [tile.dice.verticalScrollBar().maximum() for tile in view.tiles.tiles] == [0] * 6


def test_many_rolls_at_once(player, view):
    player.type(view.line, "d6")
    player.type(view.form["times"], "3")
    assert player.roll_with("4 1 6") == "4, 1, 6"


def test_a_bags_variables_and_quick_modifiers(player, view, workspace):
    player.click_preset("Attack")
    view.bag.rows[0].value.setFocus()
    player.keys("Up")
    assert player.roll_with("10") == "14"
    for button in view.modifiers.buttons[2:]:
        player.click(button)
    assert (view.result.headline.text(), workspace.log.entry(0).headline, workspace.log.rowCount()) == (
        "9",
        "9",
        1,
    )
    player.click(view.bag.add)
    QTest.keyClicks(QApplication.focusWidget(), "luck")
    player.keys("Return")
    QTest.keyClicks(QApplication.focusWidget(), "-1")
    player.type(view.line, "LUCK*2", "Return")
    assert view.result.headline.text() == "−2"
    added = view.bag.rows[-1]
    player.click(added.more)
    player.click(added.remove)
    assert "no variable “LUCK”" in view.hint.text()
    player.keys("Ctrl+Z")
    assert view.model.bag.values["luck"] == -1


def test_a_modifier_goes_to_the_roll_on_the_screen(player, view, workspace):
    player.type(view.form["modifiers"], "-50%")
    for formula in ("7", "20"):
        player.type(view.line, formula, "Return")
    view.model.show_entry(workspace.log.entry(1))
    player.click(view.modifiers.buttons[0])
    assert [workspace.log.entry(row).headline for row in (0, 1)] == ["20", "3"]


def test_a_faulty_variable_is_marked_and_holds_up_no_roll(player, view):
    view.model.put_variable(0, Variable("a b", 99, 5, 1))
    (variable,) = view.bag.rows
    assert variable.fault.text().startswith("⚠ “a b” cannot name a variable")
    assert "above its highest" in variable.fault.text()
    variable.name.setFocus()
    player.type(view.line, "3", "Return")
    assert view.result.headline.text() == "3"
    player.type(variable.name, "ab")
    player.type(variable.high, "99")
    assert not variable.fault.isVisible()


def settled(player, model):
    player.qtbot.waitUntil(lambda: not any(odds.busy for odds in (model.odds, *model.pinned_odds)))


def test_up_to_four_pinned_formulas_share_the_chart(player, view):
    for formula in ("2d6", "1d4", "1d6", "1d8", "1d12"):
        player.type(view.line, formula)
        player.click(view.odds.pin)
    settled(player, view.model)
    assert [pin.formula for pin in view.model.value.pins] == ["2d6", "1d4", "1d6", "1d8"]
    assert view.odds.chart.bars.chances == pytest.approx([1 / 12] * 12)
    assert view.odds.chart.bars.compared[0] == pytest.approx(
        [ways / 36 for ways in (0, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)]
    )
    player.click(view.odds.keys[1].remove)
    assert [key.name.text() for key in view.odds.keys if key.isVisible()] == ["2d6", "1d6", "1d8"]


def test_no_pinned_line_reaches_the_figures(player, view):
    player.type(view.line, "1d2+3")
    player.click(view.odds.pin)
    player.type(view.line, "2d4")
    settled(player, view.model)
    picture = view.odds.chart.grab().toImage()
    rows = {name: set() for name in (colours().warning, colours().muted)}
    for x, y in product(range(picture.width() // 4, picture.width()), range(picture.height() * 2 // 3)):
        rows.get(picture.pixelColor(x, y).name(), set()).add(y)
    assert max(rows[colours().muted]) < min(rows[colours().warning])


def test_a_pin_keeps_the_values_that_it_was_pinned_with(player, view):
    view.model.put_variable(0, Variable("str", 3))
    player.type(view.line, "1d20+str")
    player.click(view.odds.pin)
    player.type(view.bag.rows[0].value, "8")
    settled(player, view.model)
    key = view.odds.keys[0]
    assert (key.name.text(), key.figure.text()) == ("1d20+str (str 3)", "mean 13.5")
    assert view.odds.figures.figures["mean"] == "18.5"
