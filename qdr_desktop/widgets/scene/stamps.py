"""The small things that a map repeats. Each draws itself about the origin.

On the screen they are drawn once and then copied, which is several times quicker.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QLineF, QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter, QPen, QPolygonF

from qdr_desktop.widgets.common.theme import faded, font

CENTRED = Qt.AlignmentFlag.AlignCenter
_FLAME, _SOOT = "#ffc266", "#17202a"  # the same in the light and the dark look


def square(centre: QPointF, radius: float) -> QRectF:
    return QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)


def _shape(*corners: tuple[float, float]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in corners])


@dataclass(frozen=True)
class Stamp:
    colour: str
    paper: str

    def size(self) -> QSize:
        return QSize(32, 32)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError


@lru_cache(maxsize=1000)
def printed(stamp: Stamp, ratio: float) -> tuple[QImage, int, int]:
    """Returns a stamp's image, and where the origin lies in it."""
    size = stamp.size()
    across, down = size.width() // 2, size.height() // 2
    image = QImage(
        math.ceil(size.width() * ratio),
        math.ceil(size.height() * ratio),
        QImage.Format.Format_ARGB32_Premultiplied,
    )
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(across, down)
        stamp.draw(painter)
    return image, across, down


@dataclass(frozen=True)
class Caption(Stamp):
    text: str
    points: float

    def _font(self) -> QFont:
        face = font()
        face.setPointSizeF(self.points)
        return face

    def size(self) -> QSize:
        metrics = QFontMetrics(self._font())
        return QSize(metrics.horizontalAdvance(self.text) + 6, metrics.height() + 1)

    def draw(self, painter: QPainter) -> None:
        size = self.size()
        rect = QRectF(QPoint(-(size.width() // 2), -(size.height() // 2)), size)
        painter.fillRect(rect, faded(self.paper, 0.85))
        painter.setFont(self._font())
        painter.setPen(QColor(self.colour))
        painter.drawText(rect, CENTRED, self.text)


@dataclass(frozen=True)
class Figure(Stamp):
    """A token. An enemy is square, a friend round, and whoever acts is an arrowhead `facing` a bearing."""

    is_enemy: bool
    caught: bool
    facing: int | None
    number: str = ""  # a squad member's

    def draw(self, painter: QPainter) -> None:
        if self.caught:
            painter.setPen(QPen(QColor(self.colour), 1.5))
            painter.setBrush(QColor(_FLAME))
            painter.drawEllipse(square(QPointF(), 10.5))
        painter.setPen(QColor(self.paper))
        painter.setBrush(QColor(self.colour))
        if self.facing is not None:
            painter.rotate(self.facing)
            painter.drawPolygon(_shape((0, -10), (8, 8), (0, 4), (-8, 8)))
        elif self.is_enemy:
            painter.drawRect(square(QPointF(), 6.5))
        else:
            painter.drawEllipse(square(QPointF(), 7))
        if self.number and self.facing is None:
            digits = font(bold=True)
            digits.setPixelSize(11 if len(self.number) == 1 else 8)
            painter.setFont(digits)
            painter.drawText(square(QPointF(), 7), CENTRED, self.number)


@dataclass(frozen=True)
class Sign(Stamp):
    """A crosshair, a diamond, or an arrow on a `bearing`, with a halo against the picture."""

    shape: str
    bearing: int = 0

    def draw(self, painter: QPainter) -> None:
        painter.rotate(self.bearing)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for colour, width in ((faded(self.paper, 0.8), 4), (QColor(self.colour), 1.8)):
            painter.setPen(QPen(colour, width))
            if self.shape == "diamond":
                painter.drawPolygon(_shape((0, -13), (13, 0), (0, 13), (-13, 0)))
            elif self.shape == "arrow":
                painter.drawLines([QLineF(0, -8, x, y) for x, y in ((-6, -1), (6, -1), (0, 8))])
            else:
                painter.drawEllipse(square(QPointF(), 8))
                ways = map(QPointF, (1, -1, 0, 0), (0, 0, 1, -1))
                painter.drawLines([QLineF(way * 5, way * 12) for way in ways])


@dataclass(frozen=True)
class Burst(Stamp):
    """An impact with its number: a star, unlike any token. A hit is filled."""

    ink: str
    number: int
    hit: bool
    chosen: bool

    def draw(self, painter: QPainter) -> None:
        tip, digits = 14.5 if self.chosen else 12, font(bold=True)
        corners = [QLineF.fromPolar(7 if n % 2 else tip, n * 22.5).p2() for n in range(16)]
        painter.setPen(QPen(QColor(self.ink if self.chosen else self.colour), 1.2))
        painter.setBrush(QColor(_FLAME if self.hit else self.paper))
        painter.drawPolygon(corners)
        digits.setPixelSize(10 if self.number < 100 else 7)
        painter.setFont(digits)
        painter.setPen(QColor(_SOOT if self.hit else self.ink))
        painter.drawText(square(QPointF(), 9), CENTRED, str(self.number))
