"""The Fight tab stays calm: one next step, rows that hold still, and a layout for any width."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMenu, QPushButton

from qdr_desktop.rules.fight.commands import RollInitiative, TypeScore
from qdr_desktop.rules.sr4.fight import advice, commands
from tests.support.clipping import cut_off
from tests.support.fight_hands import Table
from tests.support.fights import TARGET, gunner


@pytest.fixture
def table(player):
    """A acts first, then T, then U."""
    table = Table(player)
    table.seat("A", gunner(capacity=30))
    table.seat("T", TARGET, "opposition")
    table.seat("U", TARGET, "opposition")
    for name, score in (("A", 20), ("T", 10), ("U", 9)):
        table.model.send(TypeScore(table.combatant(name).id, score))
    table.model.send(RollInitiative())
    return table


def lit(view):
    buttons = view.findChildren(QPushButton)
    return [each for each in buttons if each.isVisible() and each.property("role") == "primary"]


def test_one_button_in_one_place_plays_a_whole_action(table, player):
    captions, places = [], set()
    for _click in range(4):
        QApplication.processEvents()
        (button,) = lit(table.view)
        captions.append(button.text())
        places.add(button.mapTo(table.view, button.rect().center()).toTuple())
        player.click(button)
    assert captions == ["Roll", "Apply", "Roll", "Apply, next"]
    assert len(places) == 1 and table.acting != "A"


def test_a_roll_is_offered_anew_only_after_the_set_up_has_changed(table, player):
    player.keys("Ctrl+R")
    assert not table.view.redo.isVisible()
    player.click(table.form["target/good_cover"])
    player.click(table.view.redo)
    assert table.model.fight.result.steps[1].size == 8 and not table.view.redo.isVisible()


def test_the_list_of_actions_folds_the_grenades_into_one_line(table, player):
    player.click(table.form["action"])
    menu = QApplication.activePopupWidget()
    assert menu.actions()[0].text() == "Gun"
    (grenades,) = (each for each in menu.actions() if each.text() == "Grenades")
    player.click(menu, menu.actionGeometry(grenades).center())
    (inner,) = (each for each in menu.findChildren(QMenu) if each.title() == "Grenades")
    player.qtbot.waitUntil(inner.isVisible)
    player.click(inner, inner.actionGeometry(inner.actions()[0]).center())
    assert table.combatant("A").plan.action[0] == "grenade"


def test_rows_keep_their_places_until_the_pointer_leaves(table, player):
    roster = table.view.order.roster
    QTest.mouseMove(player.window.windowHandle(), roster.mapTo(player.window, QPoint(90, 50)))
    table.model.send(commands.SetBoxes(table.combatant("T").id, "physical", 6))
    assert table.names == ["A", "T", "U"]
    QTest.mouseMove(player.window.windowHandle(), QPoint(700, 5))
    assert table.names == ["A", "U", "T"]


def test_the_dying_show_how_long_they_have(table):
    table.model.send(commands.SetBoxes(table.combatant("T").id, "physical", TARGET.physical_boxes + 1))
    # Death comes with one box more than Body, and a box bleeds every Body turns.
    assert table.view.order.roster.rows[-1].vitals.notes == (f"dies in {TARGET.body**2} turns",)


def test_the_form_for_real_dice_drops_the_last_headline_and_tab_finds_a_new_line(table, player):
    table.roll_at_table(attack="0", defence="1")
    assert table.headline == "Miss"
    player.type(table.line("A attacks").hits, "2", "Return")
    player.type(table.line("T defends").hits, "5", "Return")
    player.type(table.line("T defends").hits, "1", "Tab")
    assert table.line("T resists").isAncestorOf(QApplication.focusWidget())
    player.click(table.view.apply_button)
    assert table.headline == "Ready to roll"
    player.click(table.page.real_dice)
    assert table.headline == table.workspace.log.entry(0).headline


def test_scatter_stands_under_its_own_heading(table, player):
    player.choose(table.form["action"], "High-explosive")
    player.click(table.page.real_dice)
    headings = [each.text() for each in table.line("Scatter").findChildren(QLabel) if each.isVisible()]
    assert "Sum" in headings and "Hits" not in headings


def test_best_counts_boxes_above_a_slim_chance_to_drop_and_offers_no_fist_at_ten_metres(table):
    table.seat("Wall", replace(TARGET, body=9, ballistic=12, impact=12), "opposition")
    table.click_row("Wall")
    ranked = advice.best_attacks(table.model.fight, table.model.fight.actor)
    assert not any(each.choice.weapon.melee for each in ranked)
    assert all(each.odds.mean < ranked[0].odds.mean + 0.5 for each in ranked)


def test_the_map_takes_the_whole_tab_and_the_fight_goes_on(table, player):
    player.keys("Ctrl+M")
    player.click(table.view.large_map)
    assert table.view.map.width() > 0.95 * table.view.width()
    player.click(table.view.roll_button)
    assert table.view.result.headline.isVisible() and table.view.apply_button.isVisible()
    player.keys("Ctrl+M")
    assert table.view.order.roster.isVisible() and cut_off(player.window) == set()


@pytest.mark.parametrize("width", [360, 640])
def test_a_narrow_window_has_the_list_the_button_and_the_result_in_view(table, player, qtbot, width):
    player.window.resize(width, 560)
    qtbot.waitUntil(lambda: table.view.narrow)
    player.keys("Ctrl+R")
    assert cut_off(player.window) == set()
    assert player.window.tabs.scroller.horizontalScrollBar().maximum() == 0
    assert table.view.order.roster.width() > width - 60
    for part in (table.view.order.roster, table.view.apply_button, table.view.result.headline):
        assert part.visibleRegion().boundingRect() == part.rect()


def test_a_squads_turn_is_one_roll_and_one_apply_and_an_attack_can_be_opened(player):
    table = Table(player)
    table.seat("Guard", gunner(capacity=30), "opposition", size=6)
    table.seat("T", replace(TARGET, extra_physical_boxes=40, extra_stun_boxes=40, body=12, impact=20))
    player.click(table.form["together"])
    assert table.view.roll_button.text() == "Roll 6 attacks"
    player.click(table.view.roll_button)
    player.click(table.page.rolls.attacks.buttons[2])
    player.type(table.line("Guard 3 attacks").hits, "0", "Return")
    player.click(table.page.rolls.attacks.back)
    assert table.page.rolls.attacks.buttons[2].text().endswith("Guard 3 → T: Miss")
    assert table.workspace.log.rowCount() == 1 and not table.view.redo.isVisible()
    boxes = sum(harm.boxes for harm in table.model.fight.result.harms)
    player.click(table.view.apply_button)
    assert sum(track.filled for track in table.combatant("T").tracks) == boxes
    player.keys("Ctrl+Z")
    assert not any(track.filled for track in table.combatant("T").tracks)


def test_after_a_long_burst_next_is_lit_until_another_fire_mode_is_chosen(table, player):
    player.choose(table.form["fire"], "Long burst")
    assert not table.form["twice"].isVisible()
    table.roll_at_table(attack="0")
    player.click(table.view.apply_button)
    assert [each.text() for each in lit(table.view)] == ["Next"] and table.acting == "A"
    player.choose(table.form["fire"], "Short burst")
    assert lit(table.view) == [table.view.roll_button]


def test_a_changed_fight_that_was_saved_still_fits_a_strip_and_can_be_put_back(table, player, qtbot):
    table.model.save("Run", "Docks")
    player.click(table.form["dark"])
    player.window.resize(360, 560)
    qtbot.waitUntil(lambda: table.view.narrow)
    assert cut_off(player.window) == set()
    assert player.window.tabs.scroller.horizontalScrollBar().maximum() == 0
    table.pick(table.view.menu_button, "Drop the changes")
    assert not table.model.modified
