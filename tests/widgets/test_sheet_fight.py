"""The 2D6 fight, played from the keyboard."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from tests.support.sheet_hands import MAGE, SAMURAI, type_in, write


def add(player, view, name, side):
    player.keys("Ctrl+J")
    (dialog,) = (each for each in view.findChildren(QDialog) if each.isVisible())
    player.qtbot.waitUntil(dialog.isActiveWindow)
    write(name)
    player.click(dialog.sides[side])
    player.activate()


def choose_from_menu(view, words):
    menu = view.menu_button.menu()
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if words in action.text()).trigger()


@pytest.fixture
def view(player):
    type_in(player, SAMURAI)
    type_in(player, MAGE)
    view = player.tab(5)
    choose_from_menu(view, "2D6")
    add(player, view, "kai", "runners")
    add(player, view, "wisp", "opposition")
    return view


def test_a_samurai_and_a_mage_fight_to_a_knock_out_on_three_keys(player, view, workspace):
    player.keys("Ctrl+Return")
    for _action in range(40):
        if not any(row.vitals.out for row in view.model.overview.rows):
            player.keys("Return", "Return", "Ctrl+Return")
    loser = next(row.entry.name for row in view.model.overview.rows if row.vitals.out)
    saved = next(preset.state for preset in workspace.library.presets.values() if preset.name == loser)
    assert (max(saved.stun, saved.physical) >= 10, player.window.view()) == (True, view)


def test_a_spell_is_chosen_cast_lower_and_rolled_with_real_dice(player, view):
    page = view.page
    player.choose(view.actor, "Wisp")
    player.keys("Ctrl+U")
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(page.pick.view(), key)
    player.activate()
    player.type(page.force, "4")
    player.choose(page.form["level"], "D")
    assert page.title.text() == "Manabolt · 4D · drain 2D Stun"
    assert "The drain drops Wisp: 2.8" in page.stakes.text()  # only a 2 on the dice, at −1
    player.type(page.form["dice"], "4 4 5", "Return")
    assert "Too few dice" in view.model.error.args[0]
    player.type(page.form["dice"], "4 4 5 5 3 4", "Return")
    assert view.result.headline.text() == "Deadly wound · Light drain"
    player.keys("Return")
    assert page.monitors.physical.accessibleDescription() == "10 of 10 boxes"
    player.click(page.monitors.heal)
    assert not any(row.vitals.out for row in view.model.overview.rows)


def choose_pick(player, view, words):
    player.choose(view.actor, "Wisp")
    player.choose(view.page.pick, words)


def test_the_crosshair_of_a_healing_spell_is_on_the_patient(player, view):
    choose_pick(player, view, "Heal")
    assert (view.target.currentText(), view.page.title.text()) == (
        "Wisp",
        "Heal · nothing to heal · drain 2M Stun",
    )
    player.choose(view.target, "Kai")
    player.click(view.page.monitors.physical, view.page.monitors.physical.box_rect(2).center().toPoint())
    player.type(view.page.form["dice"], "6 6", "Return")
    assert view.result.headline.text().startswith("Heals 2 boxes")


def test_the_cost_of_a_pass_is_changed_from_the_menu(player, view):
    choose_from_menu(view, "Points that a pass")
    player.answer(points="7")
    assert view.model.value.sr2d6.pass_cost == 7


def test_the_last_blow_stays_in_view_and_the_end_is_said(player, view):
    player.keys("Ctrl+Return")
    while not view.order.ending.isVisible():
        player.keys("Return")
        blow = view.result.headline.text()
        player.keys("Ctrl+Return")
    assert view.order.ending.text().endswith("are out.")
    assert view.result.headline.text() == blow


def test_next_shows_the_result_that_waits_before_it_applies_it(player, view, workspace):
    player.keys("Ctrl+Return", "Ctrl+R", "Ctrl+R")
    waiting = view.model.fight.waiting
    workspace.show_entry(workspace.log.entry(1))
    player.keys("Ctrl+Return")
    assert (view.model.fight.waiting, view.model.shows_waiting) == (waiting, True)


def test_the_warning_of_unsaved_changes_follows_the_sheets_tab(player, view):
    player.type(player.tab(2).form["body"], "5")
    assert "Wisp has changes" in player.tab(5).page.unsaved.text()
    player.click(player.tab(2).revert)
    assert not player.tab(5).page.unsaved.isVisible()
