"""Notices lie in the empty strips beside the menus and the tabs' titles, and move and cover nothing."""

from bisect import bisect_left
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QFrame, QMainWindow, QTabWidget, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.session.store import timer
from qdr_desktop.widgets.common.parts import Button, PlainLabel, announce, row, set_flag, styled
from qdr_desktop.widgets.common.theme import scaled

_GAP = 6
_FEWEST_PIXELS_OF_WORDS = 180
_UNFOLDED_WIDTH = 640


class _Words(PlainLabel):
    """A label that paints as many of its words as fit."""

    def __init__(self) -> None:
        super().__init__(wrap=True)
        self.setMinimumSize(1, 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        text, flags = self.text(), Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap
        metrics = self.fontMetrics()

        def overflows(words: str) -> bool:
            height = metrics.boundingRect(self.rect(), flags, words).height()
            return height > max(self.height(), metrics.lineSpacing() + 1)

        if overflows(text):
            too_many = bisect_left(range(len(text)), True, key=lambda n: overflows(text[:n] + "…"))
            text = text[: max(0, too_many - 1)] + "…"
        with QPainter(self) as painter:
            painter.drawText(self.rect(), flags, text)


class Notice(QFrame):
    """Words with their buttons. What its strip cannot hold is behind a button that unfolds it."""

    changed = Signal()

    def __init__(self, *buttons: QWidget) -> None:
        super().__init__()
        self.words, self.more = _Words(), Button(_("More"), self._fold_or_unfold, "quiet")
        self.is_unfolded = False
        line = row((self.words, 1), self.more, *buttons, spacing=4)
        line.setContentsMargins(5, 0, 1, 0)
        styled(self, "notice").setLayout(line)
        self.hide()

    def say(self, text: str, alarm: bool = True) -> None:
        if not (text or self.words.text()):
            return
        if text != self.words.text():
            self.is_unfolded = False
        self.words.setText(text)
        set_flag(self, "alarm", alarm and bool(text))
        QApplication.sendEvent(self, QEvent(QEvent.Type.StyleChange))  # an alarm has a wider border
        self.setVisible(bool(text))
        announce(self, text)
        self.changed.emit()

    def _fold_or_unfold(self) -> None:
        self.is_unfolded = not self.is_unfolded
        self.changed.emit()

    def room_for_words(self, width: int) -> int:
        buttons = [
            child
            for child in self.children()
            if isinstance(child, QWidget) and child not in (self.words, self.more) and not child.isHidden()
        ]
        return width - 10 - sum(max(each.sizeHint().width(), each.minimumWidth()) + 4 for each in buttons)

    def fits(self, strip: QRect) -> bool:
        room = self.room_for_words(strip.width())
        return room > 0 and self.words.heightForWidth(room) <= strip.height() - 2

    def lie_in(self, strip: QRect, below: QRect) -> None:
        """Unfolded, it starts at the top of the area `below` the strips."""
        self.more.set_caption(_("Less") if self.is_unfolded else _("More"))
        self.more.setVisible(self.is_unfolded or not self.fits(strip))
        if self.is_unfolded:
            width = min(below.width(), scaled(_UNFOLDED_WIDTH))
            height = self.words.heightForWidth(self.room_for_words(width - self.more.sizeHint().width() - 4))
            strip = QRect(below.right() + 1 - width, below.top(), width, height + 2 * _GAP)
        self.setGeometry(strip)
        self.raise_()


class Strips(QObject):
    """Gives each notice a strip. If they run out, a later notice lies over an earlier one."""

    def __init__(self, window: QMainWindow, tabs: QTabWidget) -> None:
        super().__init__(window)
        self._window, self._tabs = window, tabs
        self._notices: list[Notice] = []
        self._soon = timer(self, 0, self.place)

    def add(self, notice: Notice) -> None:
        notice.setParent(self._window)
        notice.changed.connect(self._follow)
        self._notices.append(notice)

    def _follow(self) -> None:
        if all(notice.isHidden() for notice in self._notices):
            return
        self._notices.sort(key=lambda notice: notice is self.sender())
        for neighbour in (self._tabs, self._tabs.tabBar(), self._window.menuBar(), *self._corners()):
            neighbour.installEventFilter(self)
        self.place()

    def eventFilter(self, watched: Any, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide):
            self._soon.start()
        return False

    def _corners(self) -> list[QWidget]:
        corners = (self._tabs.cornerWidget(), self._window.menuBar().cornerWidget())
        return [corner for corner in corners if corner]

    def _area(self, widget: QWidget) -> QRect:
        return QRect(widget.mapTo(self._window, QPoint()), widget.size())

    def _strip(self, left: int, bar: QRect) -> QRect:
        """Returns the room from `left` to the end of the bar, or to the button in its corner."""
        areas = [self._area(corner) for corner in self._corners() if corner.isVisible()]
        right = min((area.left() for area in areas if bar.contains(area.center())), default=bar.right())
        return QRect(left + _GAP, bar.top(), right - left - 2 * _GAP, bar.height())

    def place(self) -> None:
        tabs, menus = self._area(self._tabs), self._window.menuBar()
        titles = self._area(self._tabs.tabBar())
        titles.setWidth(self._tabs.tabBar().sizeHint().width())
        beside_titles = QRect(tabs.left(), titles.top(), tabs.width(), titles.height())
        below = tabs.adjusted(_GAP, titles.height(), -_GAP, 0)
        strips = [self._strip(titles.right(), beside_titles)]
        if not menus.isNativeMenuBar():
            strips.append(self._strip(menus.actionGeometry(menus.actions()[-1]).right(), self._area(menus)))
        taken: list[QRect] = []
        for notice in self._notices:
            if notice.isHidden():
                continue
            usable = [s for s in strips if notice.room_for_words(s.width()) > scaled(_FEWEST_PIXELS_OF_WORDS)]
            # In a tiny window nothing is empty, and the page's heading is what can best be spared.
            usable = usable or [QRect(below.left(), below.top(), below.width(), titles.height())]
            strip = max(usable, key=lambda s: (s not in taken, notice.fits(s), _capacity(notice, s)))
            taken.append(strip)
            notice.lie_in(strip, below)


def _capacity(notice: Notice, strip: QRect) -> int:
    """Where it fits whole, any strip is as good as another."""
    lines = max(1, (strip.height() - 2) // notice.words.fontMetrics().lineSpacing())
    return 0 if notice.fits(strip) else lines * notice.room_for_words(strip.width())
