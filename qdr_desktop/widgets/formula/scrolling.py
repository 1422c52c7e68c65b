"""Brings a part of the page into view."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QScrollArea, QWidget

_MARGIN = 20  # of a text field, Qt brings only the cursor into view
_LAID_OUT_AFTER_MS = 30  # a new widget's size climbs one layout with each pass of the event loop


def scroll_to(widget: QWidget) -> None:
    """Scrolls each area around the widget as far as it takes to see it, once the widget has its place."""

    def scroll() -> None:
        parent = widget.parentWidget()
        while parent is not None:
            if isinstance(parent, QScrollArea):
                parent.ensureWidgetVisible(widget, 0, _MARGIN)
            parent = parent.parentWidget()

    QTimer.singleShot(_LAID_OUT_AFTER_MS, widget, scroll)
