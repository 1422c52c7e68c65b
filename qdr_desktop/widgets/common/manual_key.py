"""F1 in the windows beside the main one, which its menu bar does not reach."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

if TYPE_CHECKING:
    from qdr_desktop.widgets.help import Manual

CONTENTS = "README.md"
_PAGE = "manual_page"


def set_manual_page(widget: QWidget, page: str) -> None:
    """Name the page that explains the widget, and the dialogs that it opens."""
    widget.setProperty(_PAGE, page)


def _page_of(widget: QObject | None) -> str:
    while widget is not None:
        if page := widget.property(_PAGE):
            return str(page)
        widget = widget.parent()
    return CONTENTS


def open_manual(window: QWidget, page: str) -> "Manual":
    """Each window has a manual of its own, since a modal dialog blocks all but its children."""
    from qdr_desktop.widgets.help import Manual

    manual = window.findChild(Manual, options=Qt.FindChildOption.FindDirectChildrenOnly) or Manual(window)
    manual.show_page(page)
    return manual


def add_manual_key(window: QWidget, page: str = "") -> None:
    """Let F1 open the page, or without one the page of whatever opened the window."""
    set_manual_page(window, page)
    QShortcut(QKeySequence("F1"), window, lambda: open_manual(window, _page_of(window)))
