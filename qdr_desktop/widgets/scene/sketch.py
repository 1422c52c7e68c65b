"""Pen, lines and labels on a view of the ground."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QRegion

from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.widgets.common.theme import colours, faded, font
from qdr_desktop.widgets.scene.viewport import Viewport

SOLID, DASHED, DOTTED = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine
CENTRED = Qt.AlignmentFlag.AlignCenter
_DIRECTIONS = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))


class Label(NamedTuple):
    """It stands at the first of its `gaps` from the anchor that is free. Most gaps choose first."""

    text: str
    anchor: QPointF
    colour: str
    gaps: Sequence[float]
    owner: str = ""  # the id of what it names, which can be dragged by it
    brief: str = ""  # what to say where there is no room for the text


class Sketch:
    """Collects the `wanted` labels while it is drawn on. `write_labels` then finds them room."""

    def __init__(self, painter: QPainter, view: Viewport) -> None:
        self.painter, self.view, self.colours = painter, view, colours()
        self.wanted: list[Label] = []
        self.labels: list[tuple[Label, QRect]] = []
        self._taken, self._bounds = QRegion(), view.rect.toRect().adjusted(2, 2, -2, -2)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(font(0.85))

    def pen(
        self, colour: str | QColor, width: float = 1, style: Qt.PenStyle = SOLID, fill: str | QColor = ""
    ) -> None:
        self.painter.setPen(QPen(QColor(colour), width, style))
        self.painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)

    def line(self, start: Point, end: Point) -> QPointF | None:
        """Gives the middle of the part that is in view."""
        if (part := self.view.clipped(start, end)) is None:
            return None
        self.painter.drawLine(part)
        return part.center()

    def reserve(self, rect: QRect) -> None:
        self._taken += rect

    def is_free(self, rect: QRect) -> bool:
        return not self._taken.intersects(rect) and self._bounds.contains(rect)

    def write_labels(self) -> None:
        self.painter.setFont(font(0.85))
        for label in sorted(self.wanted, key=lambda label: -len(label.gaps)):
            if not self._write(label) and label.brief:
                self._write(label._replace(text=label.brief))

    def _free_place(self, label: Label) -> QRect | None:
        metrics = self.painter.fontMetrics()
        width, height = metrics.horizontalAdvance(label.text) + 6, metrics.height() + 1
        left, top = label.anchor.x() - width / 2, label.anchor.y() - height / 2
        for gap in label.gaps:
            for across, down in _DIRECTIONS if gap else ((0, 0),):
                reach = gap * 0.75 if across and down else gap
                x, y = left + across * (reach + width / 2), top + down * (reach + height / 2)
                if abs(x) + abs(y) < 1e6 and self.is_free(rect := QRect(round(x), round(y), width, height)):
                    return rect
        return None

    def _write(self, label: Label) -> bool:
        if (rect := self._free_place(label)) is None:
            return False
        self.reserve(rect)
        self.labels.append((label, rect))
        x, y = label.anchor.x(), label.anchor.y()
        nearest = QPointF(min(max(x, rect.left()), rect.right()), min(max(y, rect.top()), rect.bottom()))
        if (leader := QLineF(label.anchor, nearest)).length() > 16:
            self.pen(faded(label.colour, 0.7))
            self.painter.drawLine(QLineF(leader.pointAt(8 / leader.length()), nearest))
        self.painter.fillRect(rect, faded(self.colours.card, 0.85))
        self.painter.setPen(QColor(label.colour))
        self.painter.drawText(rect, CENTRED, label.text)
        return True


def square(centre: QPointF, radius: float) -> QRectF:
    return QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
