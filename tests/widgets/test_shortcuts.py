from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QShortcut

from qdr_desktop.widgets.tabs import TABS

WHOLE_WINDOW = (Qt.ShortcutContext.WindowShortcut, Qt.ShortcutContext.ApplicationShortcut)


def test_no_two_live_shortcuts_are_the_same(player, window, qtbot):
    """Qt gives an ambiguous key to neither."""
    qtbot.waitUntil(lambda: any(action.shortcuts() for action in window.findChildren(QAction)))
    for number, kind in enumerate(TABS, 1):
        player.tab(number)
        actions = (each for each in window.findChildren(QAction) if each.shortcutContext() in WHOLE_WINDOW)
        shortcuts = (each for each in window.findChildren(QShortcut) if each.context() in WHOLE_WINDOW)
        keys = [key.toString() for action in actions for key in action.shortcuts()]
        keys += [each.key().toString() for each in shortcuts if each.parent().isVisible()]
        assert "Ctrl+R" in keys
        assert (kind, [key for key, uses in Counter(keys).items() if uses > 1]) == (kind, [])
