"""Painted dice: hits filled, failures with cut corners, extra throws round, dropped ones struck."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QScrollBar, QWidget

from qdr_desktop.i18n import N_, _
from qdr_desktop.phrases import number
from qdr_desktop.rules.report import DiceRow, Throw
from qdr_desktop.widgets.common.parts import styled
from qdr_desktop.widgets.common.theme import Colours, colours, font, scaled

_SIZES = (52, 46, 40, 34, 29, 25, 21)
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # cells of a 3 × 3 grid
_SPOKEN = 60
_FADED_OPACITY = 0.45
_MARKS = {"extra": N_("extra"), "hit": N_("hit"), "failure": N_("failure"), "dropped": N_("dropped")}


@lru_cache(maxsize=512)
def face_picture(throw: Throw, pips: bool, size: int, ratio: float, c: Colours) -> QPixmap:
    picture = QPixmap(math.ceil(size * ratio), math.ceil(size * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    rect, middle = QRectF(1, 1, size - 2, size - 2), size / 2
    edge = c.bad if throw.failure else c.good if throw.hit else c.muted
    ink = QColor(c.card if throw.hit else c.bad if throw.failure else c.text)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setOpacity(0.4 if throw.dropped else 1)
        painter.setPen(QPen(QColor(edge), 2 if throw.failure else 1.3))
        painter.setBrush(QColor(c.good if throw.hit else c.card))
        if throw.failure:
            far, near = middle - 1, middle * 0.48
            corners = [(near, far), (far, near), (far, -near), (near, -far)]
            painter.drawPolygon(
                [QPointF(middle + s * x, middle + s * y) for s in (1, -1) for x, y in corners]
            )
        else:
            rounding = middle if throw.extra else size * 0.18
            painter.drawRoundedRect(rect, rounding, rounding)
        if pips and throw.value in _PIPS:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(ink)
            pitch = size * (0.21 if throw.extra or throw.failure else 0.24)
            for down, across in (divmod(int(cell), 3) for cell in _PIPS[throw.value]):
                painter.drawEllipse(
                    QPointF(middle + (across - 1) * pitch, middle + (down - 1) * pitch),
                    size * 0.085,
                    size * 0.085,
                )
        else:
            text, digits = number(throw.value), font(bold=True)
            digits.setPixelSize(max(5, int(size * min(0.52, 1.15 / len(text)))))
            painter.setFont(digits)
            painter.setPen(ink)
            painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, text)
        if throw.dropped:
            painter.setPen(QPen(QColor(c.text), 1.5))
            painter.drawLine(rect.bottomLeft(), rect.topRight())
    return picture


def _spoken(throw: Throw) -> str:
    marks = [_(words) for name, words in _MARKS.items() if getattr(throw, name)]
    return " ".join([str(throw.value), *marks])


class DiceView(QAbstractScrollArea):
    """Picks the largest dice that fit; past the smallest it scrolls, and paints only what is in view."""

    def __init__(self) -> None:
        super().__init__()
        styled(self, "bare").setAccessibleName(_("Dice"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # Our own: to wrap a widget that Qt made, PySide sets up every widget class, which slows the start.
        self.setViewport(QWidget())
        self.setVerticalScrollBar(QScrollBar())
        self.rows: Sequence[DiceRow] = ()
        self._small = self.is_faded = False
        self._size = self._indent = self._columns = 1
        self._first_lines = [0]
        self._tumble = QVariantAnimation(self, startValue=1.0, endValue=0.0, duration=220)
        self._tumble.valueChanged.connect(lambda: self.viewport().update())

    def keep_small(self) -> None:
        """From now on the dice have their least size, and leave all other room to their neighbours."""
        self._small = True

    def set_faded(self, faded: bool) -> None:
        self.is_faded = faded
        self.viewport().update()

    def sizeHint(self) -> QSize:
        return QSize(100, 54)

    def minimumSizeHint(self) -> QSize:
        return QSize(60, 30)

    def show_rows(self, rows: Sequence[DiceRow]) -> None:
        self.rows = rows
        lines = (f"{row.label} {', '.join(map(_spoken, row.throws[:_SPOKEN]))}".strip() for row in rows[:10])
        self.setAccessibleDescription(". ".join(lines))
        self._arrange()
        self.verticalScrollBar().setValue(0)

    def tumble(self) -> None:
        """The dice settle into place, showing their true faces from the first frame."""
        self._tumble.stop()
        self._tumble.start()

    @property
    def _pitch(self) -> int:
        return self._size + max(5, self._size // 5)

    def _arrange(self) -> None:
        metrics, height = QFontMetrics(font(0.9)), self.viewport().height()
        widest = max((metrics.horizontalAdvance(row.label) for row in self.rows[-20:]), default=0)
        self._indent = min(widest + 8, scaled(130)) if widest else 0
        sizes = _SIZES[-1:] if self._small else _SIZES
        for self._size in sizes:
            self._columns = max(1, (self.width() - self._indent - 6) // self._pitch)
            self._first_lines = [0]
            for row in self.rows:
                self._first_lines.append(self._first_lines[-1] + math.ceil(len(row.throws) / self._columns))
            if (overflow := (self._first_lines[-1] - 1) * self._pitch + self._size - height) <= 0:
                break
        if self._small:
            self.setMaximumHeight(self._first_lines[-1] * self._pitch + 2 * self.frameWidth())
        bar = self.verticalScrollBar()
        bar.setRange(0, max(0, overflow))
        bar.setPageStep(height)
        bar.setSingleStep(self._pitch)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if overflow > 0 else Qt.FocusPolicy.NoFocus)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, size, pitch, top = colours(), self._size, self._pitch, self.verticalScrollBar().value()
        moving = self._tumble.state() == QVariantAnimation.State.Running
        swing, ratio = self._tumble.currentValue() ** 3 if moving else 0, self.devicePixelRatioF()
        with QPainter(self.viewport()) as painter:
            painter.setOpacity(_FADED_OPACITY if self.is_faded else 1)
            painter.setPen(QColor(c.muted))
            painter.setFont(font(0.9))
            for line in range(top // pitch, min(self._first_lines[-1], (top + self.height()) // pitch + 1)):
                index = bisect_right(self._first_lines, line) - 1
                row, y = self.rows[index], line * pitch - top
                start = (line - self._first_lines[index]) * self._columns
                if not start and row.label:
                    caption = painter.fontMetrics().elidedText(
                        row.label, Qt.TextElideMode.ElideMiddle, self._indent - 6
                    )
                    painter.setPen(QColor(c.muted if row.tone == "plain" else getattr(c, row.tone)))
                    painter.drawText(QRectF(0, y, self._indent, size), Qt.AlignmentFlag.AlignVCenter, caption)
                    painter.setPen(QColor(c.muted))
                for place, throw in enumerate(row.throws[start : start + self._columns]):
                    x = self._indent + place * pitch
                    if throw.extra:
                        painter.drawText(
                            QRectF(x - pitch + size - 4, y, pitch - size + 8, size),
                            Qt.AlignmentFlag.AlignCenter,
                            "»",
                        )
                    painter.translate(x + size / 2, y + size / 2)
                    if swing:
                        painter.rotate(swing * (35 if place % 2 else -35))
                        painter.scale(1 - swing / 4, 1 - swing / 4)
                    painter.drawPixmap(
                        QPointF(-size / 2, -size / 2), face_picture(throw, row.pips, size, ratio, c)
                    )
                    painter.resetTransform()
