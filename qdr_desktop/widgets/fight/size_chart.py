"""The runners' chance to win against each size of a squad. A click, or Left and Right, takes a size."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from qdr_desktop.i18n import _
from qdr_desktop.rules.fight.forecast.words import sampled_percent
from qdr_desktop.widgets.common.theme import colours, faded, font, scaled

_CENTRE = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


class SizeChart(QWidget):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.chances: Mapping[int, float | None] = {}
        self._size, self._is_stale = 0, False
        self.setAccessibleName(_("The runners' chance for each size of the squad"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFixedHeight(scaled(92))

    def show_chances(self, chances: Mapping[int, float | None], size: int) -> None:
        """Until there are new chances, the last ones stay in their place, greyed, if they have this size."""
        last = self.chances if size in self.chances else {}
        self.chances, self._size, self._is_stale = chances or last, size, not chances
        known = (
            f"{each}: {sampled_percent(chance)}" for each, chance in chances.items() if chance is not None
        )
        self.setAccessibleDescription("; ".join(known))
        self.update()

    def show_stale(self) -> None:
        self.show_chances({}, self._size)

    def _choose(self, size: int) -> None:
        self._size = size  # so that the next key goes on from here, before the new forecast has begun
        self.chosen.emit(size)

    def column_of(self, size: int) -> QRectF:
        width = self.width() / len(self.chances)
        return QRectF(list(self.chances).index(size) * width, 0, width, self.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for size in self.chances:
            if event.button() == Qt.MouseButton.LeftButton and self.column_of(size).contains(
                event.position()
            ):
                self._choose(size)
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Right:
            self._choose(self._size + 1)
        elif event.key() == Qt.Key.Key_Left and self._size > 1:
            self._choose(self._size - 1)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colours()
        with QPainter(self) as painter:
            painter.setOpacity(0.4 if self._is_stale else 1)
            painter.setFont(font(0.85))
            line = painter.fontMetrics().height() + 2
            floor = self.height() - line
            for size, chance in self.chances.items():
                cell, is_now = self.column_of(size), size == self._size
                if is_now:
                    painter.fillRect(cell, faded(c.accent, 0.3 if self.hasFocus() else 0.18))
                height = (chance or 0) * (floor - line)
                bar = QRectF(cell.left() + 0.15 * cell.width(), floor - height, 0.7 * cell.width(), height)
                painter.fillRect(bar, faded(c.accent, 1 if is_now else 0.55))
                painter.setFont(font(0.85, bold=is_now))
                painter.setPen(QColor(c.text))
                painter.drawText(QRectF(cell.left(), floor, cell.width(), line), _CENTRE, str(size))
                figure = "…" if chance is None else sampled_percent(chance)
                painter.drawText(QRectF(cell.left(), bar.top() - line, cell.width(), line), _CENTRE, figure)
            painter.fillRect(QRectF(0, floor, self.width(), 1), QColor(c.line))
