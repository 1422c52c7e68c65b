"""A condition monitor: a row of boxes to tick."""

from collections.abc import Mapping

from PySide6.QtCore import QLineF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from qdr_desktop.i18n import _, ngettext
from qdr_desktop.widgets.common.parts import announce, tooltip
from qdr_desktop.widgets.common.theme import colours, font, scaled

_STEPS = {Qt.Key.Key_Right: 1, Qt.Key.Key_Up: 1, Qt.Key.Key_Plus: 1, Qt.Key.Key_Space: 1}
_STEPS |= {Qt.Key.Key_Left: -1, Qt.Key.Key_Down: -1, Qt.Key.Key_Minus: -1, Qt.Key.Key_Backspace: -1}


class Monitor(QWidget):
    """`tone` names the colour of a filled box. `most` may lie beyond the track, for overflow."""

    edited = Signal(object)

    def __init__(self, tone: str, most: int) -> None:
        super().__init__()
        self._tone, self._most = tone, most
        self._filled, self._track = 0, 10
        self._marks: Mapping[int, str] = {}
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setToolTip(
            tooltip(
                _("Click a box to fill up to it, and the last filled one to clear it. Arrow keys work too.")
            )
        )

    def sizeHint(self) -> QSize:
        return QSize(scaled(150), scaled(21))

    def set_track(self, boxes: int, marks: Mapping[int, str]) -> None:
        if (boxes, marks) != (self._track, self._marks):
            self._track, self._marks = boxes, marks
            self.update()

    def show_value(self, filled: int, force: bool = False) -> None:
        if filled != self._filled or not self.accessibleDescription():
            self._filled = filled
            words = ngettext("{filled} of {n} box", "{filled} of {n} boxes", self._track)
            announce(self, words.format(filled=filled, n=self._track))
            self.update()

    def box_rect(self, number: int) -> QRectF:
        pitch = min(self.width() / self._track, 1.3 * self.height())
        return QRectF((number - 1) * pitch + 1, 1.5, pitch - 2.5, self.height() - 3)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for number in range(1, self._track + 1):
            if event.position().x() <= self.box_rect(number).right() + 1:
                self.edited.emit(
                    min(number, self._filled) - 1 if min(self._filled, self._track) == number else number
                )
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self.edited.emit(min(max(0, self._filled + step), self._most))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font(0.75))
            for number in range(1, self._track + 1):
                rect, filled = self.box_rect(number), number <= self._filled
                painter.setPen(
                    QPen(QColor(c.accent if self.hasFocus() else c.muted), 1.6 if self.hasFocus() else 0.8)
                )
                painter.setBrush(QColor(getattr(c, self._tone) if filled else c.card))
                painter.drawRoundedRect(rect, 3, 3)
                painter.setPen(QPen(QColor(c.card if filled else c.muted), 1.6))
                if filled:
                    cross = QRectF(0, 0, min(8, rect.width() - 4), 8)
                    cross.moveCenter(rect.center())
                    painter.drawLine(QLineF(cross.topLeft(), cross.bottomRight()))
                    painter.drawLine(QLineF(cross.topRight(), cross.bottomLeft()))
                elif rect.width() >= 12:
                    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, self._marks.get(number, ""))
