"""Pen, lines and labels on a view of the ground."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QRegion

from qdr_desktop.phrases import isolated
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.widgets.common.theme import colours, faded, font
from qdr_desktop.widgets.scene.stamps import Caption, Stamp, printed
from qdr_desktop.widgets.scene.viewport import Viewport

SOLID, DASHED, DOTTED = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine
_Side = tuple[int, int, float]  # of a label's anchor: across, down, and the gap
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

    def __init__(self, painter: QPainter, view: Viewport, *, for_a_file: bool = False) -> None:
        self.painter, self.view, self.colours = painter, view, colours()
        self.wanted: list[Label] = []
        self.labels: list[tuple[Label, QRect]] = []
        self._taken, self._bounds = QRegion(), view.rect.toRect().adjusted(2, 2, -2, -2)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(font(0.85))
        self._points, self._ratio = painter.font().pointSizeF(), painter.device().devicePixelRatioF()
        self._for_a_file = for_a_file
        self._sides: dict[str, _Side | None] = {}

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

    def stamp(self, stamp: Stamp, *places: tuple[int, int]) -> None:
        painter = self.painter
        if self._for_a_file:
            for x, y in places:
                painter.save()
                painter.translate(x, y)
                stamp.draw(painter)
                painter.restore()
        else:
            image, across, down = printed(stamp, self._ratio)
            for x, y in places:
                painter.drawImage(x - across, y - down, image)

    def mark(self, stamp: Stamp, place: QPointF, radius: int) -> None:
        """A stamp that labels keep clear of."""
        x, y = round(place.x()), round(place.y())
        self.stamp(stamp, (x, y))
        self.reserve(QRect(x - radius, y - radius, 2 * radius, 2 * radius))

    def write_labels(self, earlier: "Sketch | None" = None) -> None:
        """Each keeps its side from the `earlier` sketch while it can, so a drag does not shuffle them."""
        sides = earlier._sides if earlier else {}
        for label in sorted(self.wanted, key=lambda label: -len(label.gaps)):
            key = label.owner or label.text
            choices = _sides_for(tuple(label.gaps))
            if key in sides:
                choices = (side, *choices) if (side := sides[key]) else ()
            self._sides[key] = self._write(label, choices)
            if not self._sides[key] and label.brief:
                self._write(label._replace(text=label.brief), _sides_for(tuple(label.gaps[:2])))

    def _is_nearer_another(self, label: Label, rect: QRect) -> bool:
        around = QRectF(rect).adjusted(-14, -14, 14, 14)
        return any(
            around.contains(other.anchor) for other in self.wanted if other.owner and other is not label
        )

    def _write(self, label: Label, sides: Sequence[_Side]) -> _Side | None:
        x, y = label.anchor.x(), label.anchor.y()
        if not sides or abs(x) + abs(y) > 1e6:
            return None
        caption = Caption(label.colour, self.colours.card, isolated(label.text), self._points)
        width, height = _size_of(caption)
        for side in sides:
            across, down, gap = side
            middle = round(x + across * (gap + width / 2)), round(y + down * (gap + height / 2))
            if self.is_free(rect := QRect(middle[0] - width // 2, middle[1] - height // 2, width, height)):
                if gap > 15 or (gap > 8 and self._is_nearer_another(label, rect)):
                    leader = QLineF(x, y, x + across * gap, y + down * gap)
                    self.pen(faded(label.colour, 0.7))
                    self.painter.drawLine(leader.pointAt(8 / leader.length()), leader.p2())
                self.stamp(caption, middle)
                self.reserve(rect)
                self.labels.append((label, rect))
                return side
        return None


@cache
def _sides_for(gaps: tuple[float, ...]) -> tuple[_Side, ...]:
    return tuple(
        (across, down, gap * 0.75 if across and down else gap)
        for gap in gaps
        for across, down in (_DIRECTIONS if gap else ((0, 0),))
    )


@lru_cache(maxsize=1000)
def _size_of(caption: Caption) -> tuple[int, int]:
    size = caption.size()
    return size.width(), size.height()
