import sys

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from qdr_desktop.widgets.common.parts import Fold
from qdr_desktop.widgets.common.theme import DARK, colours
from qdr_desktop.widgets.window import MainWindow
from tests.support.chummer_saves import chummer_save
from tests.support.clipping import cut_off

TABS = [1, 2, 3, 4]


@pytest.mark.parametrize("number", TABS)
def test_the_first_ctrl_r_gives_a_result(player, workspace, number):
    view = player.tab(number)
    player.keys("Ctrl+R")
    assert view.result.headline.text() == workspace.log.entry(0).headline
    assert view.result.headline.accessibleDescription().startswith(view.result.headline.text())


def test_save_load_roll_rename_and_delete(player, window, workspace):
    view = player.tab(1)
    player.type(view.form["pool"], "11", "Ctrl+S")
    player.answer(name="<b>R&D</b>", group="Lab")
    assert (view.held.text(), view.held.textFormat(), view.held_state.text()) == (
        "Lab › <b>R&D</b>",
        Qt.TextFormat.PlainText,
        "",
    )
    player.type(view.form["pool"], "2")
    assert "changed" in view.held_state.text()
    player.click_preset("Fireball")
    assert (window.tabs.currentIndex(), workspace.log.rowCount()) == (3, 0)
    player.click_preset("<b>R&D</b>", double=True)
    assert len(view.result.dice.rows[0].throws) == 11
    player.keys("Return", "F2")
    player.answer(name="Research")
    assert (view.held.text(), workspace.log.rowCount()) == ("Lab › Research", 2)
    window.presets.tree.setFocus()
    player.keys("Del")
    assert view.held.text() == ""
    player.keys("Ctrl+Z")
    assert view.held.text() == "Lab › Research"


def test_search_favourites_and_rolling_again(player, window, workspace):
    player.keys("Alt+2", "Ctrl+F", *"fire", "Return")
    assert window.presets.tree.topLevelItemCount() == 1
    entries = window.log.list
    player.click(entries.viewport(), entries.visualRect(workspace.log.index(1)).center(), double=True)
    assert [workspace.log.entry(row).name.split()[-1] for row in range(3)] == [
        "Perception",
        "Fireball",
        "Perception",
    ]


def test_dropped_files_are_imported_and_a_bad_one_is_explained(player, window, workspace, tmp_path):
    (tmp_path / "wren.chum").write_text(chummer_save(), encoding="utf-16")
    (tmp_path / "notes.txt").write_text("hello")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / name) for name in ("notes.txt", "wren.chum")])
    window.dropEvent(
        QDropEvent(
            QPointF(),
            Qt.DropAction.CopyAction,
            data,
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.NoModifier,
        )
    )
    assert "notes.txt was not imported" in window.news.words.text()
    assert window.presets.current.name == "Wren"


def test_the_window_says_when_it_cannot_save(player, window, workspace):
    workspace.store.database.rows("PRAGMA query_only = ON")
    player.keys("Ctrl+R")
    assert window.view().model.report
    assert window.banners.trouble.isVisible()
    assert window.banners.trouble.words.text().startswith("Cannot save")


def test_the_window_and_its_docks_reopen_as_left(player, window, open_workspace, qtbot):
    player.tab(3)
    window.docks.log.close()
    window.resize(700, 500)
    window.workspace.set_look(theme="dark")
    qtbot.waitUntil(
        lambda: bool(window.workspace.store.database.setting("window", (b"", b""), tuple[bytes, bytes])[0])
    )
    again = MainWindow(open_workspace())
    qtbot.addWidget(again)
    again.show()
    assert (again.size(), again.tabs.currentIndex(), colours()) == (window.size(), 2, DARK)
    assert [dock.isVisible() or dock.away for dock in again.docks.both] == [True, False]


@pytest.mark.skipif(sys.platform != "linux", reason="measured with DejaVu Sans")
@pytest.mark.parametrize("number", TABS)
@pytest.mark.parametrize(("width", "height", "docks"), [(1280, 688, True), (1024, 570, False)])
def test_nothing_is_cut_off(player, window, number, width, height, docks):
    player.tab(number)
    window.resize(width, height)
    player.keys("Ctrl+R")
    player.qtbot.wait(50)
    assert (window.width(), window.height()) == (width, height)
    if docks:
        assert [dock.isVisible() for dock in window.docks.both] == [True, True]
    assert window.tabs.scroller.verticalScrollBar().maximum() == 0
    assert cut_off(window) == set()


@pytest.mark.parametrize("number", TABS)
def test_tab_reaches_every_control_and_each_has_a_name(player, window, number):
    view = player.tab(number)
    for fold in view.findChildren(Fold):
        player.click(fold.button)
    reached = [QApplication.focusWidget()]
    player.keys("Tab")
    while (focused := QApplication.focusWidget()) is not reached[0] and len(reached) < 500:
        reached.append(focused)
        player.keys("Tab")
    controls = [
        w
        for w in view.findChildren(QWidget)
        if w.isVisible() and w.isEnabled() and w.focusPolicy() & Qt.FocusPolicy.TabFocus
    ]
    assert [w for w in controls if w not in reached] == []
    assert [
        w for w in reached if not (w.accessibleName() or (isinstance(w, QAbstractButton) and w.text()))
    ] == []


def test_rolling_leaves_no_widgets_behind(player, window):
    for number in TABS:
        player.tab(number)
        player.keys("Ctrl+R")
    widgets = len(window.findChildren(QWidget))
    for number in TABS:
        player.tab(number)
        player.keys(*["Ctrl+R"] * 10)
    assert len(window.findChildren(QWidget)) == widgets


def test_help_lists_every_shortcut(player, window):
    player.keys("Ctrl+/")
    listed = window.commands.manual.pages.toPlainText().replace(
        "Alt+1 to Alt+9", " ".join(f"Alt+{n}" for n in range(1, 10))
    )
    keys = [key.toString() for menu in window.menus for a in menu.actions() for key in a.shortcuts()]
    assert len(keys) > 20
    assert [key for key in keys if key not in listed] == []


def test_help_opens_the_manual_at_the_tab(player, window):
    player.tab(3)
    player.keys("F1")
    assert "Niñoles" in window.commands.manual.pages.toPlainText()


def test_undo_says_what_it_undid_and_moves_nothing(player, window):
    field = window.view().form["pool"]
    place = field.mapToGlobal(field.rect().topLeft())
    player.type(field, "3", "Ctrl+Z")
    assert (window.news.isVisible(), window.news.words.text()) == (True, "Undone: Change “Dice pool”.")
    assert field.mapToGlobal(field.rect().topLeft()) == place


@pytest.mark.parametrize(("preset", "working"), [("Attack", "+3-2 ="), ("Ganger", "− 2 (situation)")])
def test_a_modifier_is_typed_after_a_click_on_a_formula_or_a_sheet(player, workspace, preset, working):
    player.click_preset(preset)
    player.keys("-", "2", "Return")
    assert working in workspace.log.entry(0).text
