import pytest
from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QApplication

from qdr_desktop.widgets.tabs import TABS
from qdr_desktop.widgets.window import MainWindow

SMALL, USUAL = (1024, 570), (1280, 688)
NARROW_TAB, WIDE_TAB = 1, 3
LONG_TITLES = ["SR4-Würfelpool", "2W6-Charakterbogen", "Ballistischer Schuss", "Formel", "Kampf"]


def shown(window):
    for _ in range(3):
        QApplication.processEvents()
    return [dock.objectName() for dock in window.docks.both if dock.isVisible()]


def area(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


@pytest.fixture(autouse=True)
def tab_widths(monkeypatch):
    for kind, width in (("sr4", 720), ("shot", 880)):
        monkeypatch.setitem(TABS, kind, TABS[kind]._replace(width=width))


@pytest.fixture
def small(player, window):
    window.resize(*SMALL)
    player.tab(WIDE_TAB)
    assert shown(window) == []
    return window


def test_the_first_window_leaves_room_for_its_title_bar(workspace, qtbot):
    qtbot.addWidget(window := MainWindow(workspace))
    screen = window.screen().availableSize()
    assert window.width() <= screen.width()
    assert window.height() <= screen.height() - 30


def test_the_docks_give_way_and_come_back_as_wide_as_they_were(player, window):
    widths = [dock.width() for dock in window.docks.both]
    window.resize(*SMALL)
    assert shown(window) == ["Presets"]
    player.tab(WIDE_TAB)
    assert shown(window) == []
    player.tab(NARROW_TAB)
    assert shown(window) == ["Presets"]
    window.resize(*USUAL)
    assert shown(window) == ["Presets", "Log"]
    assert [dock.width() for dock in window.docks.both] == widths


def test_a_dock_that_was_closed_stays_closed(player, window):
    window.docks.log.close()
    window.resize(*SMALL)
    player.tab(WIDE_TAB)
    window.resize(*USUAL)
    assert shown(window) == ["Presets"]


def test_a_closed_dock_leaves_its_button(player, window):
    window.docks.log.close()
    assert shown(window) == ["Presets"]
    player.click(window.docks.log.button)
    assert shown(window) == ["Presets", "Log"]
    assert not window.docks.log.button.isVisible()


def test_a_dock_that_was_dragged_wider_narrows_before_it_gives_way(player, window, qtbot):
    presets = window.docks.presets
    edge = area(presets).center() + QPoint(presets.width() // 2 + 3, 0)
    qtbot.mousePress(window, Qt.MouseButton.LeftButton, pos=edge)
    qtbot.mouseMove(window, edge + QPoint(100, 0))
    qtbot.waitUntil(lambda: presets.width() > 280)
    qtbot.mouseRelease(window, Qt.MouseButton.LeftButton, pos=edge + QPoint(100, 0))
    dragged = presets.width()
    player.tab(WIDE_TAB)
    assert (shown(window), window.tabs.width()) == (["Presets", "Log"], 880)
    player.tab(NARROW_TAB)
    shown(window)
    assert presets.width() == dragged


def test_a_restart_tells_a_closed_dock_from_one_that_gave_way(player, window, open_workspace, qtbot):
    window.docks.log.close()
    window.resize(700, 500)
    assert shown(window) == []
    window.close()
    qtbot.addWidget(again := MainWindow(open_workspace()))
    again.show()
    assert shown(again) == []
    again.resize(*USUAL)
    assert shown(again) == ["Presets"]


def test_a_search_brings_the_presets_until_the_roll(player, small, workspace):
    player.keys("Ctrl+F", *"catap")
    assert shown(small) == ["Presets"]
    player.keys("Return")
    assert (shown(small), workspace.log.entry(0).name.split()[-1]) == ([], "Catapult")
    assert small.view().isAncestorOf(QApplication.focusWidget())


def test_the_log_comes_by_key_or_button_and_goes_when_the_pointer_turns_to_the_page(player, small):
    for fetch in (lambda: player.keys("Ctrl+L"), lambda: player.click(small.docks.log.button)):
        fetch()
        assert (shown(small), QApplication.focusWidget()) == (["Log"], small.log.filter)
        QApplication.sendEvent(small.tabs, QEnterEvent(QPointF(), QPointF(), QPointF()))
        assert shown(small) == []


def test_the_presets_stay_for_the_second_click_of_a_double_click(player, window):
    window.resize(*SMALL)
    player.click_preset("Catapult")
    assert (shown(window), window.tabs.currentIndex()) == (["Presets"], WIDE_TAB - 1)


def test_a_dock_chosen_in_the_menu_stays_through_rolls(player, small):
    small.docks.log.toggleViewAction().trigger()
    player.keys("Ctrl+R", "Ctrl+R")
    assert shown(small) == ["Log"]


@pytest.mark.parametrize("size", [SMALL, USUAL])
@pytest.mark.parametrize("text", ["Saved.", "This file was not imported, for a long reason. " * 12])
def test_notices_cover_and_move_nothing(player, window, workspace, size, text):
    for number, title in enumerate(LONG_TITLES):
        window.tabs.setTabText(number, title)
    window.resize(*size)
    shown(window)
    page, bar, menus = area(window.view()), window.tabs.tabBar(), window.menuBar()
    workspace.store.database.rows("PRAGMA query_only = ON")
    player.keys("Ctrl+R")
    workspace.told.emit(text, True)
    shown(window)
    titles = [bar.tabRect(n).translated(area(bar).topLeft()) for n in range(bar.count())]
    in_use = [page, area(window.chat), *titles, *map(menus.actionGeometry, menus.actions())]
    for notice in (window.news, window.banners.trouble):
        assert notice.isVisible()
        assert [each for each in in_use if each.intersects(area(notice))] == []
    assert area(window.view()) == page


def test_a_long_notice_unfolds(player, window, workspace):
    workspace.told.emit("This file was not imported, for a long reason. " * 12, True)
    words = window.news.words
    player.click(window.news.more)
    assert words.heightForWidth(words.width()) <= words.height()
    workspace.told.emit("Saved.", False)
    assert not window.news.more.isVisible()
