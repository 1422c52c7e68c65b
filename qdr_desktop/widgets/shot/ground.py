"""What lies under the shooter, the target and the impacts: rings or a grid, the shading, and the ranges."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from qdr_desktop.odds.lazy import np
from qdr_desktop.phrases import about_metres, metres
from qdr_desktop.rules.ballistic.impacts import ImpactMap
from qdr_desktop.rules.ballistic.scenario import Scenario
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.widgets.common.theme import colours, faded
from qdr_desktop.widgets.shot.viewport import Viewport

Wish = tuple[str, QPointF, str, Sequence[float]]  # a label: its text, anchor, colour, and the gaps to try
SHOOTER = Point(0, 0)
SOLID, DASHED, DOTTED = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine
_LARGEST_CIRCLE = 1000  # pixels; Qt draws all of a circle, however little of it is in view
_CELL = 13.0  # the width of a hexagon of the impact map
HEXAGON = QPolygonF(
    [QPointF(math.sin(n * math.pi / 3), math.cos(n * math.pi / 3)) * _CELL * 0.54 for n in range(6)]
)


def _cells(impacts: ImpactMap, view: Viewport) -> list[tuple[float, float, float]]:
    """The chance to land in each hexagon in view. They are laid from the shooter, so panning keeps them."""
    origin, rise = view.to_screen(SHOOTER), _CELL * math.sqrt(3) / 2
    x, y = impacts.x * view.scale, -impacts.y * view.scale
    seen = (abs(x + origin.x() - view.width / 2) < view.width / 2) & (
        abs(y + origin.y() - view.height / 2) < view.height / 2
    )
    line = np.rint(y[seen] / rise)
    shift = line % 2 / 2
    across = np.sign(x[seen]) * (np.rint(abs(x[seen]) / _CELL - shift) + shift)
    places, which = np.unique(across * _CELL + 1j * line * rise, return_inverse=True)
    chances = np.bincount(which, impacts.chances[seen])
    return [
        (p.real + origin.x(), p.imag + origin.y(), c)
        for p, c in zip(places.tolist(), chances.tolist(), strict=True)
        if c > 1e-5
    ]


class Sketch:
    """Pen and lines on a view of the ground."""

    def __init__(self, painter: QPainter, view: Viewport) -> None:
        self._painter, self._view, self._c = painter, view, colours()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _pen(self, colour: str | QColor, width: float = 1, style: Qt.PenStyle = SOLID) -> None:
        self._painter.setPen(QPen(QColor(colour), width, style))
        self._painter.setBrush(Qt.BrushStyle.NoBrush)

    def _line(self, start: Point, end: Point) -> QPointF | None:
        """Draws the part in view, and gives its middle: a dashed line a million pixels long would stall."""
        a, b = self._view.to_screen(start), self._view.to_screen(end)
        first, last = 0.0, 1.0
        for at, delta, size in (
            (a.x(), b.x() - a.x(), self._view.width),
            (a.y(), b.y() - a.y(), self._view.height),
        ):
            if delta:
                enter, leave = sorted((-at / delta, (size - at) / delta))
                first, last = max(first, enter), min(last, leave)
            elif not 0 <= at <= size:
                return None
        if first >= last:
            return None
        part = QLineF(a + (b - a) * first, a + (b - a) * last)
        self._painter.drawLine(part)
        return part.center()


class Ground(Sketch):
    """Painting leaves the `step` between its lines, the chance in the `darkest` cell, and labels to place."""

    def __init__(
        self, painter: QPainter, view: Viewport, scenario: Scenario, impacts: ImpactMap | None, grid: bool
    ) -> None:
        super().__init__(painter, view)
        painter.fillRect(view.rect, QColor(self._c.card))
        self.step = view.round_length(55)
        self.line_labels = self._lines(self.step, grid)
        self.darkest = self._shading(impacts)
        self.range_labels: list[Wish] = []
        self._ranges(scenario)

    def _ring(self, radius: float) -> QPointF | None:
        """Draws the part in view of a ring around the shooter, and gives a place on it for a label."""
        view = self._view
        distance, corner = view.centre.distance, math.hypot(view.width, view.height) / 2 / view.scale
        if abs(radius - distance) > corner or radius * view.scale < 8:
            return None
        spread = 180 if distance <= corner else math.degrees(math.asin(corner / distance))
        origin, pixels = view.to_screen(SHOOTER), radius * view.scale
        middle, step = math.radians(view.centre.bearing), math.radians(spread / 40)

        def point(n: int) -> QPointF:
            return origin + QPointF(math.sin(middle + step * n), -math.cos(middle + step * n)) * pixels

        if pixels < _LARGEST_CIRCLE:
            self._painter.drawEllipse(origin, pixels, pixels)
        else:
            self._painter.drawPolyline(list(map(point, range(-40, 41))))
        inner = view.rect.adjusted(20, 20, -20, -20)
        return next(filter(inner.contains, map(point, range(-20 if spread == 180 else -40, 41, 2))), None)

    def _lines(self, step: float, grid: bool) -> list[Wish]:
        view, labels = self._view, list[Wish]()
        self._pen(faded(self._c.line, 0.7))
        low, high = view.to_ground(view.rect.bottomLeft()), view.to_ground(view.rect.topRight())
        if grid:
            for n in range(math.ceil(low.x / step), math.floor(high.x / step) + 1):
                self._line(Point(n * step, low.y), Point(n * step, high.y))
            for n in range(math.ceil(low.y / step), math.floor(high.y / step) + 1):
                self._line(Point(low.x, n * step), Point(high.x, n * step))
                labels.append(
                    (metres(n * step), view.to_screen(Point(high.x, n * step)), self._c.muted, (3,))
                )
            return labels
        corner = math.dist(low, high) / 2
        for n in range(
            max(1, int((view.centre.distance - corner) / step)),
            int((view.centre.distance + corner) / step) + 1,
        ):
            if place := self._ring(n * step):
                labels.append((metres(n * step), place, self._c.muted, (0,)))
        return labels

    def _shading(self, impacts: ImpactMap | None) -> float:
        cells = _cells(impacts, self._view) if impacts else []
        darkest, painter = max((chance for _, _, chance in cells), default=0), self._painter
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(self._c.accent))
        for x, y, chance in cells:
            painter.setOpacity(0.08 + 0.72 * (chance / darkest) ** 0.5)
            painter.drawConvexPolygon(HEXAGON.translated(x, y))
        painter.setOpacity(1)
        return darkest

    def _ranges(self, scenario: Scenario) -> None:
        c = self._c
        for name, radius, colour, style in (
            ("near", scenario.near_range, c.good, DOTTED),
            ("average reach", scenario.reach, c.warning, DASHED),
        ):
            self._pen(colour, 1.4, style)
            text, place = f"{name} {about_metres(radius)}", self._ring(radius)
            if place:
                self.range_labels.append((text, place, colour, (2, 10)))
            elif radius > self._view.centre.distance:
                self.range_labels.append((f"↑ {text}", self._view.rect.topRight(), colour, (6, 30)))
