"""The window around the tabs: keeping it on top, hiding tabs, the examples, and what an import selects."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMenu

from qdr_desktop import languages
from qdr_desktop.widgets.window import MainWindow
from tests.support.chummer_saves import save


def pick(window, menu, *captions):
    for caption in captions:
        menu.popup(window.pos())
        action = next(each for each in menu.actions() if each.text().replace("&", "") == caption)
        menu.hide()
        menu = next((sub for sub in menu.findChildren(QMenu) if sub.menuAction() is action), None)
    action.trigger()
    QApplication.processEvents()


def titles(window):
    return [window.tabs.tabText(n) for n in range(window.tabs.count()) if window.tabs.isTabVisible(n)]


def group_names(workspace):
    return [group.name for group in workspace.library.groups.values()]


@pytest.fixture
def razor(tmp_path):
    (path := tmp_path / "razor.chum").write_text(save(name="Razor"), encoding="utf-16")
    return path


def test_keep_on_top_leaves_the_window_in_place_and_outlasts_a_restart(player, window, open_workspace, qtbot):
    place = window.geometry()
    pick(window, window.menus[3], "Keep on top")
    assert window.isVisible() and window.geometry() == place
    window.close()
    qtbot.addWidget(again := MainWindow(open_workspace()))
    assert again.windowFlags() & Qt.WindowType.WindowStaysOnTopHint
    pick(again, again.menus[3], "Keep on top")
    assert not again.windowFlags() & Qt.WindowType.WindowStaysOnTopHint


def test_a_hidden_tab_appears_only_while_it_is_used_and_the_last_one_stays(player, window):
    for title in ("SR4 Pool", "2D6 Sheet", "Ballistic Shot", "Fight", "Formula"):
        pick(window, window.menus[3], "Show tabs", title)
    assert titles(window) == ["Formula"]
    player.activate()
    player.click_preset("Pistols")
    assert (titles(window), window.tabs.currentIndex()) == (["SR4 Pool", "Formula"], 0)
    player.tab(4)
    assert (titles(window), window.tabs.currentIndex()) == (["Formula"], 3)


def test_the_examples_go_in_one_step_and_come_back_in_one(player, window, workspace):
    before = (workspace.library.groups, workspace.library.presets)
    pick(window, window.menus[1], "Remove the examples")
    assert (workspace.library.groups, workspace.library.presets) == ({}, {})
    player.activate()
    player.keys("Ctrl+Z")
    assert (workspace.library.groups, workspace.library.presets) == before


def test_what_the_user_put_among_the_examples_stays(workspace):
    pool = workspace.tab("sr4")
    pool.set("pool", 13)
    pool.save("Kestrel (example)", "Pistols")
    pool.save("Dice bag (example)", "Mine")
    workspace.remove_examples()
    assert [preset.name for preset in workspace.library.presets.values()] == ["Pistols", "Mine"]
    assert "“Kestrel (example)”" in workspace.messages[-1]


def test_examples_that_were_given_in_another_language_go_too(open_workspace, home):
    languages.use_language(["de"], home)
    try:
        workspace = open_workspace()
    finally:
        languages.use_language(["en"], home)
    assert "Kestrel (Beispiel)" in group_names(workspace)
    workspace.remove_examples()
    assert group_names(workspace) == []


def test_an_import_selects_its_character_above_the_examples_as_one_step(player, workspace, razor):
    player.click_preset("Pistols")
    before = group_names(workspace)
    player.tab(4)
    workspace.import_files([razor])
    assert (workspace.current, player.window.view().form["group"].currentText()) == ("sr4", "Razor")
    assert group_names(workspace) == ["Razor", *before]
    player.keys("Ctrl+Z")
    assert (group_names(workspace), workspace.tab("sr4").preset.name) == (before, "Pistols")


def test_an_import_leaves_the_game_master_in_the_fight(player, workspace, razor):
    player.tab(5)
    workspace.import_files([razor])
    assert workspace.current == "fight"
