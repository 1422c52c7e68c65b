"""Which part of the ground is in view."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPolygonF

from qdr_desktop.rules.scene.geometry import Point, part_within

_MARGIN = 34
MIN_SCALE, MAX_SCALE = 1e-4, 5000.0


class Viewport(NamedTuple):
    """The part of the ground that is in view. `scale` is in pixels to the metre."""

    centre: Point
    scale: float
    width: float
    height: float

    @staticmethod
    def around(points: Sequence[Point], width: float, height: float) -> "Viewport":
        xs, ys = [point.x for point in points], [point.y for point in points]
        across, along = max(max(xs) - min(xs), 1), max(max(ys) - min(ys), 1)
        scale = min(max(20, width - 2 * _MARGIN) / across, max(20, height - 2 * _MARGIN) / along)
        scale = min(max(scale, MIN_SCALE), MAX_SCALE)
        return Viewport(Point((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2), scale, width, height)

    @property
    def rect(self) -> QRectF:
        return QRectF(0, 0, self.width, self.height)

    def to_screen(self, point: Point) -> QPointF:
        x, y = (point.x - self.centre.x) * self.scale, (point.y - self.centre.y) * self.scale
        return QPointF(self.width / 2 + x, self.height / 2 - y)

    def to_ground(self, place: QPointF) -> Point:
        x, y = place.x() - self.width / 2, self.height / 2 - place.y()
        return Point(self.centre.x + x / self.scale, self.centre.y + y / self.scale)

    def pinned(self, point: Point, inset: float = 11) -> tuple[QPointF, bool]:
        """Its place, or if that is out of view, the place on the edge in its direction; and which it is."""
        x, y = (point.x - self.centre.x) * self.scale, (self.centre.y - point.y) * self.scale
        beyond = max(abs(x) / max(1, self.width / 2 - inset), abs(y) / max(1, self.height / 2 - inset), 1)
        return QPointF(self.width / 2 + x / beyond, self.height / 2 + y / beyond), beyond > 1

    def clipped(self, start: Point, end: Point) -> QLineF | None:
        """The part of a line that is in view: a dashed line a million pixels long would stall the painter."""
        a, b = self.to_screen(start), self.to_screen(end)
        part = part_within(Point(a.x(), a.y()), Point(b.x(), b.y()), Point(self.width, self.height))
        return QLineF(*part[0], *part[1]) if part else None

    def polygon(self, points: Sequence[Point]) -> QPolygonF:
        """An area on the screen, cut down to about the view if it is far larger."""
        polygon, limit = (
            QPolygonF([self.to_screen(p) for p in points]),
            self.rect.adjusted(-2e3, -2e3, 2e3, 2e3),
        )
        return polygon if limit.contains(polygon.boundingRect()) else polygon.intersected(QPolygonF(limit))

    def zoomed(self, factor: float, about: QPointF) -> "Viewport":
        fixed, closer = (
            self.to_ground(about),
            self._replace(scale=min(max(self.scale * factor, MIN_SCALE), MAX_SCALE)),
        )
        return closer.moved(about - closer.to_screen(fixed))

    def moved(self, by: QPointF) -> "Viewport":
        return self._replace(centre=self.to_ground(self.rect.center() - by))

    def round_length(self, pixels: float) -> float:
        """1, 2 or 5 times a power of ten metres, at least this long on the screen."""
        least = pixels / self.scale
        decade = 10.0 ** math.floor(math.log10(least))
        return next(step * decade for step in (1, 2, 5, 10) if step * decade >= least)

    def snapped(self, point: Point) -> Point:
        """Rounds a point to as many decimals as a pixel can tell."""
        return point.rounded(0 if self.scale < 2 else 1 if self.scale < 100 else 2)
