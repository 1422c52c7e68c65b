"""Which part of the ground is in view, and where labels can stand on it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF

from qdr_desktop.rules.scene.geometry import Point

_MARGIN = 34
MIN_SCALE, MAX_SCALE = 1e-4, 5000.0


class Viewport(NamedTuple):
    """`scale` is in pixels to the metre."""

    centre: Point
    scale: float
    width: float
    height: float

    @staticmethod
    def around(points: Sequence[Point], width: float, height: float) -> "Viewport":
        xs, ys = [point.x for point in points], [point.y for point in points]
        across, along = max(max(xs) - min(xs), 0.1), max(max(ys) - min(ys), 0.1)
        scale = min(max(20, width - 2 * _MARGIN) / across, max(20, height - 2 * _MARGIN) / along)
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


class LabelPlaces:
    """Gives each label the nearest free place, or none. The most important ones ask first."""

    _DIRECTIONS = ((1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1), (0, -1), (0, 1))

    def __init__(self, bounds: QRectF) -> None:
        self._bounds = bounds
        self.taken: list[QRectF] = []
        self.labels: dict[str, QRectF] = {}

    def is_free(self, rect: QRectF) -> bool:
        return self._bounds.contains(rect) and not any(rect.intersects(other) for other in self.taken)

    def find(self, text: str, size: QSizeF, anchor: QPointF, gaps: Sequence[float]) -> QRectF | None:
        for gap in gaps:
            for across, down in self._DIRECTIONS:
                rect, reach = QRectF(QPointF(), size), gap * (0.7 if across and down else 1)
                rect.moveCenter(
                    anchor + QPointF(across * (reach + size.width() / 2), down * (reach + size.height() / 2))
                )
                if self.is_free(rect):
                    self.taken.append(rect)
                    self.labels[text] = rect
                    return rect
        return None
