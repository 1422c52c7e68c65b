"""The Formula tab through an evening: saved rolls, macros, criticals, other games and a narrow window."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from qdr_desktop.cli import main


@pytest.fixture
def view(player):
    return player.tab(4)


def my_rolls(view):
    return {button.text(): button for button in view.my_rolls.rolls.buttons}


def dialog_of(player):
    player.qtbot.waitUntil(lambda: QApplication.activeModalWidget() is not None)
    dialog = QApplication.activeModalWidget()
    player.qtbot.waitUntil(dialog.isActiveWindow)
    return dialog


def test_a_saved_formula_is_a_button_that_rolls(player, view, workspace):
    assert not view.notation.is_open
    player.type(view.form["dice"], "10")
    player.click(my_rolls(view)["Attack"])
    assert (view.line.text(), view.result.headline.text()) == ("1d20+str", "13")
    player.type(view.line, "1d4", "Ctrl+S")
    player.answer(name="Dagger")
    player.type(view.line, "5")
    player.click(my_rolls(view)["Dagger"])
    assert (view.line.text(), workspace.log.rowCount()) == ("1d4", 2)


def test_insert_starts_afresh_after_a_roll_until_the_formula_is_touched(player, view):
    player.type(view.line, "2d6+3", "Return")
    player.click(view.notation.button)
    QTest.keyClicks(QApplication.focusWidget(), "fate")
    player.keys("Return")
    assert view.line.text() == "4dF"
    player.type(view.line, "2d6+3", "Return", "End")
    player.click(view.functions.insert)
    assert view.line.text() == "2d6+3+4dF"


def test_a_macro_gets_its_variable_and_asks_at_each_roll(player, view, workspace):
    player.type(view.line, "/r 1d20+@{Ann|dex}+?{Range|Short,0|Long,-3}+?{Bonus|2}")
    player.click(view.hint.fixes.buttons[0])
    QTest.keyClicks(QApplication.focusWidget(), "4")
    player.qtbot.waitUntil(lambda: view.odds.figures.figures.get("mean") == "16.5")
    player.type(view.form["dice"], "10", "Return")
    dialog = dialog_of(player)
    player.choose(dialog.fields["Range"], "Long")
    player.type(dialog.fields["Bonus"], "1+", "Return")
    assert "missing" in dialog.error.text() and workspace.log.rowCount() == 0
    player.type(dialog.fields["Bonus"], "1", "Return")
    player.activate()
    assert view.result.headline.text() == "12"
    assert view.result.detail.text().startswith("Range: Long · Bonus: 1")
    player.keys("Ctrl+R")
    dialog_of(player)
    player.keys("Esc")
    assert workspace.log.rowCount() == 1


def test_secret_rolls_stay_out_of_the_chat_which_gets_the_games_words(player, view, workspace, chat_server):
    workspace.chat.setup.use(chat_server.slack, "slack")
    player.type(view.line, "/gmroll 1d20", "Return")
    player.type(view.line, "1d20+?{Bonus}", "Ctrl+Shift+R")
    dialog_of(player)
    player.keys("Return")
    player.activate()
    player.type(view.line, "coc(60)")
    player.roll_with("30")
    player.qtbot.waitUntil(lambda: not workspace.chat.is_busy, timeout=20_000)
    (message,) = chat_server.texts
    assert "\nHard success\n" in message and workspace.log.rowCount() == 3


def test_the_command_posts_the_games_words_and_no_roll_for_the_gm(chat_server, capsys):
    for formula in ("/gmroll 1d100", "coc(60)"):
        assert main(["roll", "--dice", "30", formula, "--post", chat_server.slack, "--chat", "slack"]) == 0
    assert "is not posted" in capsys.readouterr().err
    assert [text.split("\n")[:2] for text in chat_server.texts] == [["coc(60)", "Hard success"]]


def test_one_click_adds_the_dice_of_a_critical_hit(player, view, workspace):
    player.type(view.line, "1d20+7; 2d6+4")
    player.roll_with("19 3 5")
    assert not view.critical.isVisible()
    player.roll_with("20 3 5")
    player.type(view.form["dice"], "1 6")
    player.click(view.critical)
    assert [tile.headline.text() for tile in view.tiles.tiles] == ["27", "19"]
    assert not view.critical.isVisible()
    assert (workspace.log.rowCount(), workspace.log.entry(0).roll.dice) == (2, (20, 3, 5, 1, 6))


def test_the_chart_names_the_grades(player, view):
    player.type(view.line, "coc(60)")
    player.roll_with("30")
    player.qtbot.waitUntil(lambda: view.odds.figures.figures.get("to succeed") == "60\u00a0%")
    bars = view.odds.chart.bars
    assert dict(zip(bars.labels, bars.chances, strict=True)) == pytest.approx(
        {"Fumble": 0.01, "Failure": 0.39, "Regular": 0.3, "Hard": 0.18, "Extreme": 0.11, "Critical": 0.01}
    )
    assert bars.labels[bars.rolled] == "Hard"


def test_a_sentence_says_which_formula_wins(player, view):
    assert not view.odds.contest.isVisible()
    player.type(view.line, "1d4")
    player.click(view.odds.pin)
    player.type(view.line, "1d2")
    player.qtbot.waitUntil(lambda: "beats" in view.odds.contest.text())
    assert view.odds.contest.text().replace("\u00a0", " ") == (
        "“1d4” beats “1d2” 63 % of the time and loses 13 %; they tie 25 %."
    )


@pytest.mark.parametrize("formula", ["1d20cs>19+5", "6x 4d6kh3", "1d20+7; 2d6+4; 1d8", "vampire(9,3)"])
def test_a_narrow_window_shows_the_input_and_the_result_together(player, view, window, formula):
    window.resize(360, 560)
    player.qtbot.waitUntil(lambda: view.narrow)
    player.type(view.line, formula, "Return")
    QTest.qWait(60)
    port = window.tabs.scroller.viewport()
    assert window.tabs.scroller.horizontalScrollBar().maximum() == 0
    for part in (view.line, view.roll_button, view.result.detail):
        assert port.rect().contains(QRect(part.mapTo(port, QPoint()), part.size()))
    assert my_rolls(view)["Attack"].isVisible()
    window.resize(1280, 688)
    player.qtbot.waitUntil(lambda: not view.narrow)
    assert my_rolls(view)["Attack"].isVisible() and view.bag.isVisible()


@pytest.mark.parametrize(("faces", "takes_one"), [("9", False), ("12 4", True)])
def test_a_missed_attack_has_no_damage_for_a_quick_modifier(player, view, faces, takes_one):
    player.type(view.line, "attack(1d20,5,15,1d8+3,2d8+3)")
    player.roll_with(faces)
    assert view.modifiers.isEnabled() == takes_one
