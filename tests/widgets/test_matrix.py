"""A hacker's evening in the window: legwork on the SR4 Pool tab, their page, and cybercombat in a fight."""

from functools import partial

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from qdr_desktop.models.session.preset_search import search
from qdr_desktop.models.tabs.character import add_character
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.matrix_gear import MatrixGear, Program
from qdr_desktop.rules.sr4.characters.templates import guard
from qdr_desktop.rules.sr4.matrix.persona import held_by_black_ic
from qdr_desktop.rules.sr4.pools.setup import Source
from qdr_desktop.widgets.character.page import CharacterPage
from tests.support.characters import HACKER, TECHNOMANCER
from tests.support.fight_hands import Table
from tests.support.pool_hands import next_dice, plain


def become(workspace, character):
    workspace.switch_group(add_character(workspace.services, "Glitch", character).id)


@pytest.fixture
def view(player, window, workspace):
    window.resize(400, 700)
    become(workspace, HACKER)
    return player.tab(1)


def pick(player, view, caption):
    menu = view.character.matrix.menu
    menu.popup(view.mapToGlobal(view.rect().center()))
    entry = next(each for each in menu.actions() if each.text().startswith(caption))
    player.click(menu, menu.actionGeometry(entry).center())
    player.activate()


def roll(player, view, *rolls):
    next_dice(view, *rolls)
    player.keys("Ctrl+R")
    return view.result.headline.text()


def test_only_a_user_of_the_matrix_has_its_line(view, workspace):
    assert view.character.matrix.isVisible()
    become(workspace, Character(matrix=MatrixGear(3, 3, 3, 3)))
    assert not view.character.matrix.isVisible()


def test_a_node_is_hacked_roll_by_roll_and_undo_takes_one_back(player, view):
    player.choose(view.character.matrix.sim, "Hot sim")
    pick(player, view, "Hack on the fly")
    working = plain(view.pool_card.working).splitlines()
    assert working[0] == "5 + 5 Exploit + 2 hot sim = 12 dice"
    assert [line.split(":")[0] for line in working[1:]] == [
        "User",
        "Security",
        "Admin",
    ]
    player.choose(view.form["option/node/account"], "Admin")
    assert roll(player, view, (4, 12), (1, 6)) == "4 of 9 hits"
    assert roll(player, view, (1, 12), (4, 6)) == "5 of 9 hits, noticed"
    assert f"its Firewall is {3 + 4}" in view.result.detail.text()
    player.keys("Ctrl+Z")
    assert roll(player, view, (5, 12), (3, 6)) == "In, unseen"
    assert view.character.status_buttons == []


def test_black_ic_hurts_and_holds_the_player(player, view):
    line = view.character.matrix
    player.choose(line.sim, "Hot sim")
    pick(player, view, "Defend in cybercombat")
    player.choose(view.form["option/told/program"], "Black Hammer")
    player.type(view.form["option/told/hits"], "4")
    assert roll(player, view, (2, 8), (2, 7)) == "4 Physical"
    assert view.model.condition.physical == 4
    line.sim.setFocus()
    player.keys("Home")
    assert (line.sim.currentText(), "Only jacking out" in line.error.text()) == ("Hot sim", True)


def test_a_click_drops_a_thread(player, view, workspace):
    become(workspace, TECHNOMANCER)
    pick(player, view, "Thread")
    assert roll(player, view, (2, 8), (2, 8)) == "Exploit 7"
    player.click(view.character.status_buttons[0])
    assert view.model.condition.statuses == ()


@pytest.mark.parametrize("typed", ["trace", "track"])
def test_the_search_finds_a_task_by_its_name_or_its_program(player, view, workspace, typed):
    found = search(workspace.library, f"glitch {typed}", name_of=str, group_id=None, most=9)
    assert "Trace (Computer + Track)" in [each.name for each in found]


def test_a_commlink_and_programs_are_typed_in(qtbot):
    page = CharacterPage(Character())
    qtbot.addWidget(page)
    page.edited.connect(lambda character, _field: page.show_character(character))
    page.show()
    for typed in ("hermes", "iris", "expl 5"):
        QTest.keyClicks(page.matrix.add, typed)
        QTest.keyClick(page.matrix.add, Qt.Key.Key_Return)
    assert page.form.value.matrix == MatrixGear(4, 3, 3, 3, (Program("Exploit", 5),))
    assert "no more than 3" in page.matrix.caps.text()
    assert page.matrix.figures.text() == "Initiative: 7 in cold sim, 8 in hot sim."


def test_edge_after_a_roll_changes_the_sum_and_not_the_node(player, view, qtbot):
    pick(player, view, "Hack on the fly")
    player.choose(view.form["option/node/account"], "Admin")
    roll(player, view, (2, 10), (1, 6))
    solo = view.model.solo
    qtbot.waitUntil(lambda: bool(solo.edge_offers))
    next_dice(view, (3, 8))
    solo.spend_edge(next(offer for offer in solo.edge_offers if offer.use == "reroll"))
    assert plain(view.pool_card.working).splitlines()[1:3] == [
        "Extended test: 5 of 9 hits so far.",
        "The node has 1 hit against Stealth 5.",
    ]


def test_the_wrong_ways_to_a_matrix_roll_point_to_the_right_one(player, view):
    view.model.load_source(Source("skill", "Hacking"), view.model.group_id)
    assert "skill and a program" in view.pool_card.cautions.text()
    player.type(view.character.attacked, "black hammer 4, 3 hits")
    assert "Defend in cybercombat" in str(view.model.error)


def test_a_hacker_crashes_ic_in_the_order_of_the_fight(player):
    table = Table(player)
    table.seat("Glitch", HACKER, in_library=True)
    player.click(table.view.add_button)
    dialog = table.dialog()
    player.type(dialog.search, "black ic 2")
    player.click(dialog.sides["opposition"])
    player.activate()
    player.choose(table.view.form["actor"], "Glitch")
    player.choose(table.form["action"], "Attack an icon")
    player.choose(table.form["sim"], "Hot sim")
    assert (table.pool, table.combatant("Glitch").passes) == ("4 + 4 Attack + 2 hot sim = 10 dice", 3)
    table.roll_at_table(attack="6", defence="1", resist="0")
    assert table.headline == "The icon crashes"
    player.click(table.view.apply_button)
    assert table.combatant("Black IC 2").notes() == ("crashed",)


def test_the_sim_mode_is_switched_in_the_rows_menu(player):
    table = Table(player)
    table.seat("Glitch", HACKER)
    table.click_row("Glitch")
    table.pick(table.view.order.more, "Cold sim")
    assert (table.combatant("Glitch").initiative, table.combatant("Glitch").notes()) == (9, ("cold sim",))


def test_a_second_enter_does_not_roll_a_defence_again(player, view, workspace):
    pick(player, view, "Defend in cybercombat")
    player.keys("Return", "Return")
    assert workspace.log.rowCount() == 1 and "marked already" in workspace.messages[-1]
    player.keys("Return")
    assert workspace.log.rowCount() == 2


def test_in_vr_a_program_comes_first_and_black_ic_refuses_a_switch_in_words(player):
    table = Table(player)
    group_id = table.seat("Glitch", replace(HACKER, weapons=guard().weapons), in_library=True)
    table.seat("Guard", guard(), "opposition")
    held = Condition(sim="hot", statuses=(held_by_black_ic(8),))
    table.workspace.library.change_contents(group_id, "", partial(replace, condition=held))
    assert table.form["action"].currentText().startswith("Attack an icon")
    table.form["sim"].setFocus()
    player.keys("Home")
    assert table.form["sim"].currentText() == "Hot sim" and "Only jacking out" in table.workspace.messages[-1]
    player.choose(table.form["action"], guard().weapons[0].name)
    assert "Glitch is in VR, and their body lies limp." in table.model.fight.cautions(table.game.action)
