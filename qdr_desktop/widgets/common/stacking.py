"""Layouts for a page that may be as narrow as a strip beside a video call."""

from collections.abc import Callable

import shiboken6
from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QLayoutItem, QScrollArea, QWidget

from qdr_desktop.widgets.common.parts import column

_ANY_HEIGHT = 2**24 - 1  # Qt's own limit


def is_narrow(widget: QWidget | None) -> bool:
    """Says whether the page that holds this widget is too narrow for cards side by side."""
    while widget is not None and widget.property("narrow") is None:
        widget = widget.parentWidget()
    return widget is not None and bool(widget.property("narrow"))


def _dismantle(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if inner := item.layout():
            _dismantle(inner)
            inner.deleteLater()
        else:
            shiboken6.delete(item)  # or the widget would go on reporting its size to this one


class Arranged(QWidget):
    """The same widgets, laid out in one way on a wide page and in another on a narrow one.

    Both functions place all of the widgets, in layouts that they make anew at each call.
    """

    def __init__(self, wide: Callable[[], QLayout], narrow: Callable[[], QLayout]) -> None:
        super().__init__()
        self._arrangements = {False: wide, True: narrow}
        self._narrow = False
        self._layout = column(wide())
        self.setLayout(self._layout)

    def arrange(self) -> None:
        if is_narrow(self) != self._narrow:
            self.rearrange()

    def rearrange(self) -> None:
        """Calls the function again, for one whose layout depends on more than the width."""
        self._narrow = is_narrow(self)
        _dismantle(self._layout)
        self._layout.addLayout(self._arrangements[self._narrow]())
        self.updateGeometry()

    def showEvent(self, event: QShowEvent) -> None:
        self.arrange()  # it may have been built after the page became narrow


class Unroller(QObject):
    """On a narrow page, which scrolls as a whole, it makes a scroll area as high as its content."""

    def __init__(self, area: QScrollArea) -> None:
        super().__init__(area)
        self._area = area

    def arrange(self) -> None:
        content = self._area.widget()
        assert content
        if is_narrow(self._area):
            content.installEventFilter(self)
            self._fit(content)
        else:
            content.removeEventFilter(self)
            self._area.setMinimumHeight(0)
            self._area.setMaximumHeight(_ANY_HEIGHT)

    def _fit(self, content: QWidget) -> None:
        wrapped = content.heightForWidth(self._area.width())
        height = wrapped if wrapped > 0 else content.sizeHint().height()
        self._area.setFixedHeight(height + 2 * self._area.frameWidth())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize) and isinstance(watched, QWidget):
            self._fit(watched)
        return False


class Flow(QLayout):
    """A row of small widgets that goes on in the next line when it is full, like words."""

    def __init__(self, *widgets: QWidget, spacing: int = 4) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._heights: dict[int, int] = {}  # by the width; Qt asks for each many times over
        self.setSpacing(spacing)
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def invalidate(self) -> None:
        self._heights = {}
        super().invalidate()

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self._heights[width] = max(
                (place.bottom() + 1 for _item, place in self._places(width)), default=0
            )
        return self._heights[width]

    def minimumSize(self) -> QSize:
        size = QSize(0, 0)
        for item in self._items:
            size = size.expandedTo(item.minimumSize())
        return size

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, place in self._places(area.width()):
            item.setGeometry(place.translated(area.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        shown = [item for item in self._items if not item.isEmpty()]
        height = max((item.sizeHint().height() for item in shown), default=0)
        places, x, y = [], 0, 0
        for item in shown:
            wanted = min(item.sizeHint().width(), width)
            if x and x + wanted > width:
                x, y = 0, y + height + self.spacing()
            places.append((item, QRect(x, y, wanted, height)))
            x += wanted + self.spacing()
        return places
