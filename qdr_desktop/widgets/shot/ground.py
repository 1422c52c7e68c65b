"""What this game draws under a scene: rings or a grid, its ranges, and where the shot can land."""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QPainter

from qdr_desktop.i18n import _
from qdr_desktop.odds.lazy import np
from qdr_desktop.phrases import about_metres, metres, percent
from qdr_desktop.rules.ballistic.impacts import ImpactMap
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.widgets.common.theme import faded
from qdr_desktop.widgets.scene.drawing import SCALE_BAR_PIXELS
from qdr_desktop.widgets.scene.sketch import DASHED, DOTTED, Label, Sketch
from qdr_desktop.widgets.scene.stamps import Stamp
from qdr_desktop.widgets.scene.viewport import Viewport

_LARGEST_CIRCLE = 300  # pixels; Qt draws all of a circle, however little of it is in view
_CELL = 13.0  # the width of a hexagon of the shading
_TONES = 16


@dataclass(frozen=True)
class Ground:
    shooter: Point
    near_range: float
    reach: float
    maximum_aim: float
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
            (_("maximum aim {distance}"), self.maximum_aim, c.bad, DASHED),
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
def _cells(
    impacts: ImpactMap, shooter: Point, view: Viewport
) -> tuple[float, dict[int, list[tuple[int, int]]]]:
    """The chance in the darkest hexagon in view, and the places of them all by their tone.

    They are laid from the shooter, so panning keeps them.
    """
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
    darkest, cells = float(chances.max(initial=0)), defaultdict(list)
    for place, chance in zip(
        (places + complex(origin.x(), origin.y())).tolist(), chances.tolist(), strict=True
    ):
        if chance > 1e-5:
            cells[round(_TONES * math.sqrt(chance / darkest))].append((round(place.real), round(place.imag)))
    return darkest, cells


@dataclass(frozen=True)
class _Hexagon(Stamp):
    tone: int
    on_picture: bool

    def size(self) -> QSize:
        return QSize(16, 16)

    def draw(self, painter: QPainter) -> None:
        share = self.tone / _TONES
        if self.on_picture:  # a pale wash would be lost in the picture's own colours
            painter.setPen(faded(self.paper, 0.5 + 0.5 * share))
            painter.setBrush(faded(self.colour, 0.3 + 0.68 * share))
        else:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(self.colour, 0.08 + 0.62 * share))
        corners = [QPointF(math.sin(n * math.pi / 3), math.cos(n * math.pi / 3)) for n in range(6)]
        painter.drawPolygon([corner * _CELL * 0.54 for corner in corners])


def shade(sketch: Sketch, impacts: ImpactMap, shooter: Point, *, on_picture: bool) -> None:
    """The darker a cell, the likelier. A key in the corner gives the darkest."""
    c, (darkest, cells) = sketch.colours, _cells(impacts, shooter, sketch.view)
    for tone, places in cells.items():
        sketch.stamp(_Hexagon(c.accent, c.card, tone, on_picture), *places)
    if cells:
        key = QPointF(12, sketch.view.height - 13)
        sketch.mark(_Hexagon(c.accent, c.card, _TONES, on_picture), key, 7)
        text = _("{chance} of shots land on such a spot").format(chance=percent(darkest))
        sketch.wanted.append(Label(text, key, c.muted, (8, 9, 10), brief=percent(darkest)))
