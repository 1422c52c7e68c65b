"""F1 in every tab and window, and the links and pictures of the manual in its viewer."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from qdr_desktop.widgets.help import Manual
from tests.support.common import ROOT

DOCS = (ROOT / "docs").resolve()
PAGES = sorted(page.relative_to(DOCS).as_posix() for page in DOCS.rglob("*.md"))


def page_shown(manual):
    return Path(manual.pages.source().toLocalFile()).resolve().relative_to(DOCS).as_posix()


def first_line_in_view(manual):
    return manual.pages.cursorForPosition(QPoint(20, 10)).block().text()


def press_f1(window, qtbot):
    window.activateWindow()
    qtbot.waitUntil(lambda: QApplication.activeWindow() is window)
    QTest.keyClick(window.focusWidget() or window, Qt.Key.Key_F1)
    (manual,) = (each for each in window.findChildren(Manual) if each.isVisible())
    page = page_shown(manual)
    manual.close()
    return page


@pytest.fixture
def manual(window):
    return Manual(window)


def test_f1_opens_the_page_of_each_tab(player, window, qtbot):
    for number, page in enumerate(("sr4.md", "sheet.md", "shot.md", "formulas.md", "fight.md"), 1):
        player.tab(number)
        assert press_f1(window, qtbot) == page
        player.activate()


@pytest.mark.parametrize(
    ("tab", "keys", "page"),
    [
        (1, "Ctrl+S", "presets.md"),
        (1, "Ctrl+N", "characters.md"),
        (1, "Ctrl+I", "characters.md"),
        (1, "Ctrl+K", "chat.md"),
        (5, "Ctrl+J", "fight.md"),
        (5, "Ctrl+G", "party.md"),
        (5, "Ctrl+Shift+F", "forecast.md"),
    ],
)
def test_f1_opens_the_page_of_another_window(player, window, qtbot, tab, keys, page):
    player.tab(tab)
    player.keys(keys)
    qtbot.waitUntil(lambda: QApplication.activeWindow() not in (None, window))
    other = QApplication.activeWindow()
    assert press_f1(other, qtbot) == page
    other.close()


def test_a_click_on_a_link_leads_to_its_heading(manual):
    manual.show_page("files.md")
    assert manual.pages.find("battle maps")
    words = manual.pages.textCursor()
    words.setPosition(words.selectionStart() + 3)
    where = manual.pages.cursorRect(words).center()
    QTest.mouseClick(manual.pages.viewport(), Qt.MouseButton.LeftButton, pos=where)
    assert (page_shown(manual), first_line_in_view(manual)) == ("shot.md", "Use a battle map")


def test_every_picture_loads_and_fits_a_narrow_window(manual):
    manual.resize(400, 600)
    for page in PAGES:
        manual.show_page(page)
        for name in re.findall(r"!\[.*?\]\((.+?)\)", (DOCS / page).read_text(encoding="utf-8")):
            picture = manual.pages.document().resource(QTextDocument.ResourceType.ImageResource, QUrl(name))
            assert picture.width() > 100, (page, name)
    manual.show_page("sr4.md")
    QApplication.processEvents()
    assert manual.pages.horizontalScrollBar().maximum() == 0
