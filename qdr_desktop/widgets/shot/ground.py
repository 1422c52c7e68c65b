"""What this game draws under a scene: rings or a grid, its two ranges, and where the shot can land."""

import math
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPolygonF

from qdr_desktop.i18n import _
from qdr_desktop.odds.lazy import np
from qdr_desktop.phrases import about_metres, metres, percent
from qdr_desktop.rules.ballistic.impacts import ImpactMap
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.widgets.common.theme import faded
from qdr_desktop.widgets.scene.drawing import SCALE_BAR_PIXELS
from qdr_desktop.widgets.scene.sketch import DASHED, DOTTED, Label, Sketch
from qdr_desktop.widgets.scene.viewport import Viewport

_LARGEST_CIRCLE = 300  # pixels; Qt draws all of a circle, however little of it is in view
_CELL = 13.0  # the width of a hexagon of the shading
_HEXAGON = QPolygonF(
    [QPointF(math.sin(n * math.pi / 3), math.cos(n * math.pi / 3)) * _CELL * 0.54 for n in range(6)]
)
_TILE = QPointF(8, 8)  # from a stamp's corner to its middle


@dataclass(frozen=True)
class Ground:
    shooter: Point
    near_range: float
    reach: float
    grid: bool

    def __call__(self, sketch: Sketch) -> None:
        c, step = sketch.colours, sketch.view.round_length(SCALE_BAR_PIXELS)
        sketch.pen(faded(c.line, 0.7))
        if self.grid:
            self._grid(sketch, step)
        else:
            self._rings(sketch, step)
        for text, radius, colour, style in (
            (_("near {distance}"), self.near_range, c.good, DOTTED),
            (_("average reach {distance}"), self.reach, c.warning, DASHED),
        ):
            sketch.pen(colour, 1.4, style)
            if (place := self._ring(sketch, radius)) is not None:
                sketch.wanted.append(
                    Label(text.format(distance=about_metres(radius)), place, colour, (2, 10))
                )

    def _ring(self, sketch: Sketch, radius: float) -> QPointF | None:
        """Draws the part in view of a ring around the shooter, and gives a place on it for a label."""
        view = sketch.view
        centre, corner = view.centre.minus(self.shooter), math.hypot(view.width, view.height) / 2 / view.scale
        if abs(radius - centre.distance) > corner or radius * view.scale < 8:
            return None
        spread = 180 if centre.distance <= corner else math.degrees(math.asin(corner / centre.distance))
        origin, pixels = view.to_screen(self.shooter), radius * view.scale
        middle, step = math.radians(centre.bearing), math.radians(spread / 40)

        def point(n: int) -> QPointF:
            return origin + QPointF(math.sin(middle + step * n), -math.cos(middle + step * n)) * pixels

        if pixels < _LARGEST_CIRCLE or spread == 180:
            sketch.painter.drawEllipse(origin, pixels, pixels)
        else:
            sketch.painter.drawPolyline(list(map(point, range(-40, 41))))
        inner = view.rect.adjusted(20, 20, -20, -20)
        return next(filter(inner.contains, map(point, range(-20 if spread == 180 else -40, 41, 2))), None)

    def _rings(self, sketch: Sketch, step: float) -> None:
        view = sketch.view
        distance, corner = (
            math.dist(view.centre, self.shooter),
            math.hypot(view.width, view.height) / 2 / view.scale,
        )
        for n in range(max(1, int((distance - corner) / step)), int((distance + corner) / step) + 1):
            if (place := self._ring(sketch, n * step)) is not None:
                sketch.wanted.append(Label(metres(n * step), place, sketch.colours.muted, (0,)))

    @staticmethod
    def _grid(sketch: Sketch, step: float) -> None:
        view = sketch.view
        low, high = view.to_ground(view.rect.bottomLeft()), view.to_ground(view.rect.topRight())
        for n in range(math.ceil(low.x / step), math.floor(high.x / step) + 1):
            sketch.line(Point(n * step, low.y), Point(n * step, high.y))
        for n in range(math.ceil(low.y / step), math.floor(high.y / step) + 1):
            sketch.line(Point(low.x, n * step), Point(high.x, n * step))
            edge = view.to_screen(Point(high.x, n * step))
            sketch.wanted.append(Label(metres(n * step), edge, sketch.colours.muted, (3,)))


@lru_cache(maxsize=1)
def _cells(impacts: ImpactMap, shooter: Point, view: Viewport) -> list[tuple[QPointF, float]]:
    """The chance to land in each hexagon in view. They are laid from the shooter, so panning keeps them."""
    origin, rise = view.to_screen(shooter), _CELL * math.sqrt(3) / 2
    x, y = impacts.x * view.scale, -impacts.y * view.scale
    seen = (abs(x + origin.x() - view.width / 2) < view.width / 2) & (
        abs(y + origin.y() - view.height / 2) < view.height / 2
    )
    line = np.rint(y[seen] / rise)
    shift = line % 2 / 2
    across = np.sign(x[seen]) * (np.rint(abs(x[seen]) / _CELL - shift) + shift)
    places, which = np.unique(across * _CELL + 1j * line * rise, return_inverse=True)
    chances = np.bincount(which, impacts.chances[seen])
    pairs = zip(places.tolist(), chances.tolist(), strict=True)
    return [(origin + QPointF(place.real, place.imag), chance) for place, chance in pairs if chance > 1e-5]


@lru_cache(maxsize=2)
def _stamp(colour: str, ratio: float) -> QImage:
    """One hexagon, which is several times quicker to copy than to draw."""
    stamp = QImage(math.ceil(16 * ratio), math.ceil(16 * ratio), QImage.Format.Format_ARGB32_Premultiplied)
    stamp.setDevicePixelRatio(ratio)
    stamp.fill(0)
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawPolygon(_HEXAGON.translated(_TILE))
    return stamp


def shade(sketch: Sketch, impacts: ImpactMap, shooter: Point) -> None:
    """The darker a cell, the likelier. A key in the corner gives the darkest."""
    painter, c = sketch.painter, sketch.colours
    if not (cells := _cells(impacts, shooter, sketch.view)):
        return
    darkest = max(chance for _place, chance in cells)
    stamp = _stamp(c.accent, painter.device().devicePixelRatioF())
    is_vector = painter.paintEngine().type() == QPaintEngine.Type.SVG
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(c.accent))
    for place, chance in cells:
        painter.setOpacity(0.08 + 0.62 * (chance / darkest) ** 0.5)
        if is_vector:
            painter.drawPolygon(_HEXAGON.translated(place))
        else:
            painter.drawImage(place - _TILE, stamp)
    painter.setOpacity(1)
    text, metrics = _("{chance} land here").format(chance=percent(darkest)), painter.fontMetrics()
    key = QRectF(
        3,
        sketch.view.height - metrics.height() - 9,
        metrics.horizontalAdvance(text) + 26,
        metrics.height() + 6,
    )
    painter.fillRect(key, faded(c.card, 0.85))
    painter.setBrush(faded(c.accent, 0.7))
    painter.drawPolygon(_HEXAGON.translated(key.left() + 10, key.center().y()))
    painter.setPen(QColor(c.muted))
    painter.drawText(key.adjusted(21, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)
    sketch.reserve(key.toRect())
