"""Small pieces of layout."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from qdr_desktop.i18n import _
from qdr_desktop.phrases import isolated
from qdr_desktop.widgets.common.theme import scaled

W = TypeVar("W", bound=QWidget)
B = TypeVar("B", bound=QBoxLayout)
# A widget or a layout, either with a stretch factor, or None for empty space that stretches.
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_SPEAKS_AFTER_MS = 100  # Qt's accessibility is slow to set up, and the result is painted first


def styled(widget: W, role: str) -> W:
    widget.setProperty("role", role)
    return widget


def set_flag(widget: QWidget, name: str, value: object) -> None:
    """Changes a property that the style sheet looks at."""
    if (widget.property(name) or False) != value:
        widget.setProperty(name, value)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):  # the first style() is slow
            widget.style().unpolish(widget)
            widget.style().polish(widget)


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so it is made HTML, with the text escaped."""
    escaped = isolated(text).replace("&", "&amp;").replace("<", "&lt;").replace("\n", "<br>")
    return escaped and f"<qt>{escaped}</qt>"


def literal(caption: str) -> str:
    """Escapes a caption, since Qt takes a lone & in a button or a menu for the mark of a shortcut."""
    return isolated(caption).replace("&", "&&")


def announce(widget: QWidget, text: str) -> None:
    widget.setAccessibleDescription(text)

    def speak() -> None:
        from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

        if QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))

    if widget.isVisible():
        QTimer.singleShot(_SPEAKS_AFTER_MS, widget, speak)


class PlainLabel(QLabel):
    """A label for plain text.

    A name in its text is never taken for HTML, and cannot turn the words around it.
    """

    def __init__(self, *, wrap: bool = False) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)

    def setText(self, text: str) -> None:
        super().setText(isolated(text))


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    made = styled(PlainLabel(wrap=wrap), role)
    made.setText(text)
    if wrap:
        made.setMinimumWidth(1)
    return made


class Note(PlainLabel):
    """Words that take no room while there are none."""

    def __init__(self, role: str = "error") -> None:
        super().__init__(wrap=True)
        styled(self, role).setMinimumWidth(1)
        self.hide()

    def say(self, text: str) -> None:
        if isolated(text) != self.text():
            self.setText(text)
            self.setVisible(bool(text))


class ShortLabel(PlainLabel):
    """One line, which is cut short rather than push its neighbours aside."""

    def __init__(self, role: str = "", *, keeps_end: bool = False) -> None:
        super().__init__()
        styled(self, role)
        self._cut = Qt.TextElideMode.ElideMiddle if keeps_end else Qt.TextElideMode.ElideRight

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            text = self.fontMetrics().elidedText(self.text(), self._cut, self.width() + 1)
            painter.drawText(self.rect(), self.alignment(), text)


class Button(QPushButton):
    def __init__(
        self, text: str, action: Callable[[], object] | None = None, role: str = "", tip: str = ""
    ) -> None:
        super().__init__()
        self.set_caption(text)
        styled(self, role).setToolTip(tooltip(tip))
        # A click leaves the cursor in the field where it was, so that Enter still rolls.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(False)
        if tip and len(text) <= 2:
            self.setAccessibleName(tip)
        if action:
            self.clicked.connect(lambda: action())

    def set_caption(self, text: str) -> None:
        self.setText(literal(text))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)


def show_fold_state(button: Button, title: str, *, is_open: bool) -> None:
    """Captions a button that unfolds something, with an arrow and for a screen reader."""
    button.set_caption(f"{'▾' if is_open else '▸'} {title}")
    state = _("{title}, open") if is_open else _("{title}, closed")
    button.setAccessibleName(state.format(title=title))


def _filled(layout: B, items: tuple[Item, ...], spacing: int, margin: int) -> B:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part, stretch)
        else:
            layout.addLayout(part, stretch)
    return layout


def row(*items: Item, spacing: int = 6, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margin)


def column(*items: Item, spacing: int = 6, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margin)


def box(layout: QLayout, role: str = "") -> QFrame:
    frame = styled(QFrame(), role)
    frame.setLayout(layout)
    return frame


def card(*items: Item, spacing: int = 6) -> QFrame:
    return box(column(*items, spacing=spacing, margin=10), "card")


def heading(text: str) -> QLabel:
    return label(text.upper(), "heading")


def under_name(field: QWidget, caption: QWidget | None = None) -> QVBoxLayout:
    return column(caption or label(field.accessibleName(), "small"), field, spacing=1)


def fit_screen(window: QWidget, wanted: QSize) -> None:
    """Resizes a window, but no further than the screen has room for it and its frame."""
    window.resize(wanted.boundedTo(window.screen().availableSize() - QSize(16, 48)))


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


class Scroller(QScrollArea):
    """Scrolls up and down. Given a `width`, it keeps to that, in step with the text size."""

    def __init__(self, layout: QLayout, width: int = 0) -> None:
        super().__init__(widgetResizable=True)
        self._width = width
        content = QWidget()
        content.setObjectName("content")
        content.setLayout(layout)
        self.setWidget(content)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        content.setAutoFillBackground(False)
        if width:
            self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return QSize(scaled(self._width or 400), 200)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        self.updateGeometry()


class Fold(QWidget):
    """Rarely used options, built when they are first opened. `in_use` names those that are set."""

    def __init__(self, title: str, build: Callable[[], QLayout]) -> None:
        super().__init__()
        self._title, self._build = title, build
        self._body: QWidget | None = None
        self.button = Button("", self.toggle, "fold")
        self._in_use = Note("warning")
        self._summary = ""
        self._layout = column(self.button, self._in_use, spacing=2)
        self.setLayout(self._layout)
        self._show_state()

    @property
    def is_open(self) -> bool:
        return bool(self._body and not self._body.isHidden())

    def toggle(self) -> None:
        opening = not self.is_open
        if not self._body:
            self._body = box(self._build())
            self._layout.addWidget(self._body)
            follow_in_tab_order(self.button, self._body)
        self._body.setVisible(opening)
        self._show_state()

    def set_in_use(self, names: list[str]) -> None:
        self._summary = ", ".join(names)
        self._show_state()

    def _show_state(self) -> None:
        show_fold_state(self.button, self._title, is_open=self.is_open)
        self._in_use.say("" if self.is_open else self._summary)


def _in_reading_order(widget: QWidget) -> list[QWidget]:
    if isinstance(widget, QScrollArea) and (content := widget.widget()):
        return _in_reading_order(content)
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        return [widget]
    return _inside(widget.layout())


def _inside(layout: QLayout | None) -> list[QWidget]:
    # Not with `itemAt`: PySide keeps its wrapper of an item that Qt has since deleted, takes the next
    # object at that address for it, and crashes.
    if layout is None or (host := layout.parentWidget()) is None:
        return []
    children = [*host.children(), *layout.children()]
    parts = [child for child in children if isinstance(child, QWidget | QLayout)]
    by_place = {layout.indexOf(part): part for part in parts}
    found = []
    for place in sorted(by_place.keys() - {-1}):
        part = by_place[place]
        found += _in_reading_order(part) if isinstance(part, QWidget) else _inside(part)
    return found


def follow_in_tab_order(previous: QWidget, container: QWidget) -> None:
    """Tab then walks the container as it is laid out, and not as it happened to be built."""
    for widget in _in_reading_order(container):
        if widget is not previous:
            QWidget.setTabOrder(previous, widget)
            previous = widget
