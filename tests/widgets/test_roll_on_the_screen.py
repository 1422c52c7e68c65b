"""The result, Copy, Enter and Roll again all mean the roll on the screen."""

from PySide6.QtWidgets import QApplication

from qdr_desktop.rules.sr4.characters.sources import INITIATIVE
from qdr_desktop.widgets.window import MainWindow


def click_entry(player, row):
    entries = player.window.log.list
    player.click(entries.viewport(), entries.visualRect(player.window.workspace.log.index(row)).center())


def faces(view):
    return [throw.value for row in view.result.dice.rows for throw in row.throws]


def test_enter_after_a_preset_rolls_what_the_tab_shows_by_then(player, workspace):
    view = player.tab(1)
    player.click_preset("Pistols")
    view.model.load_source(INITIATIVE, view.model.group_id)  # as a menu does, which takes no focus
    player.keys("Return")
    assert view.result.headline.text().startswith("Initiative")
    player.click(player.window.log.again)
    assert [workspace.log.entry(row).name for row in range(2)] == ["Kestrel (example) · Initiative"] * 2


def test_a_result_keeps_its_own_name_and_formula(player):
    view = player.tab(1)
    player.keys("Ctrl+R")
    player.click_preset("Perception")
    assert (view.result.name.text(), view.result_card.formula.text()) == (
        "Earlier: Pool 8",
        "shrun4(1d6,8,5,7,1)",
    )


def test_a_click_on_an_entry_shows_it_for_copy_and_roll_again(player, workspace):
    view = player.tab(1)
    player.type(view.form["pool"], "3")
    player.roll_with("5 6 2")
    player.type(view.form["pool"], "2")
    player.roll_with("1 1")
    player.tab(4)
    click_entry(player, 1)
    assert (workspace.current, view.result.headline.text(), faces(view)) == ("sr4", "2 hits", [5, 6, 2])
    assert view.form["pool"].text() == "2"
    player.keys("Ctrl+Shift+C")
    assert QApplication.clipboard().text().startswith("Pool 3: 2 hits")
    player.click(player.window.log.again)
    assert (len(faces(view)), workspace.log.rowCount()) == (3, 3)


def test_an_extended_test_goes_on_from_the_log_after_a_restart(player, workspace, open_workspace, qtbot):
    view = player.tab(1)
    player.type(view.form["pool"], "4")
    player.type(view.form["threshold"], "12")
    player.choose(view.form["kind"], "Extended")
    assert player.roll_with("5 5 5 5") == "4 of 12"
    player.click_preset("Perception", double=True)
    player.window.close()
    player.window = MainWindow(again := open_workspace())
    qtbot.addWidget(player.window)
    player.window.resize(1280, 688)
    player.window.show()
    player.activate()
    click_entry(player, 1)
    view = player.window.view()
    player.type(view.form["dice"], "5 6 2 2")
    player.click(view.result_card.roll_on)
    assert (view.result.headline.text(), again.log.entry(1).headline) == ("6 of 12", "6 of 12")
    assert again.log.rowCount() == 2


def test_edge_on_a_roll_that_the_filter_hides(player, workspace):
    view, heard = player.tab(1), []
    workspace.log.added.connect(lambda _: heard.append("added"))
    workspace.log.amended.connect(lambda _: heard.append("amended"))
    player.type(player.window.log.filter, "rerolled")
    player.type(view.form["pool"], "2")
    player.roll_with("2 3")
    assert workspace.log.rowCount() == 0
    player.click(view.edge_buttons["reroll"])
    assert (workspace.log.rowCount(), heard) == (1, ["added", "amended"])
