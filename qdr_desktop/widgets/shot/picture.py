"""The top-down picture of a scenario. The canvas, the PNG and the SVG are all painted by this."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from qdr_desktop.odds.lazy import np
from qdr_desktop.phrases import about_metres, metres, percent
from qdr_desktop.rules.ballistic.impacts import ImpactMap
from qdr_desktop.rules.ballistic.scenario import Point, Scenario
from qdr_desktop.rules.ballistic.shot import Shot
from qdr_desktop.rules.ballistic.words import side_of
from qdr_desktop.widgets.common.theme import colours, faded, font
from qdr_desktop.widgets.shot.viewport import LabelPlaces, Viewport

_SHOOTER = Point(0, 0)
_CELL = 13.0  # the width of a hexagon of the impact map
_NUMBERED = 30  # older impacts are plain dots
_TRAIL = 8
_CENTRE = Qt.AlignmentFlag.AlignCenter
_SOLID, _DASHED, _DOTTED = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine
_HEXAGON = QPolygonF(
    [QPointF(math.sin(n * math.pi / 3), math.cos(n * math.pi / 3)) * _CELL * 0.54 for n in range(6)]
)


@dataclass(frozen=True)
class Scene:
    scenario: Scenario
    impacts: ImpactMap | None
    shots: Mapping[int, Shot]
    chosen: int | None
    grid: bool = False
    held: str = ""  # what the keyboard moves


def _cells(impacts: ImpactMap, view: Viewport) -> list[tuple[float, float, float]]:
    """The chance to land in each hexagon in view. They are laid from the shooter, so panning keeps them."""
    origin, rise = view.to_screen(_SHOOTER), _CELL * math.sqrt(3) / 2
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


class Picture:
    """Painting leaves `marks`, the place of each impact by its number, and `places`, the labels."""

    def __init__(self, painter: QPainter, view: Viewport, scene: Scene) -> None:
        self._painter, self._view, self._scene, self._c = painter, view, scene, colours()
        self.places = LabelPlaces(view.rect.adjusted(2, 2, -2, -2))
        self.marks: dict[int, QPointF] = {}
        self._wanted: list[tuple[str, QPointF, str, Sequence[float]]] = []
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(font(0.85))
        painter.fillRect(view.rect, QColor(self._c.card))
        step = view.round_length(55)
        ring_labels = self._ground(step)
        darkest = self._shading()
        self._ranges()
        self._offsets()
        self._actors()
        self._impacts()
        self._legend(step, darkest)
        self._wanted.sort(key=lambda wish: -len(wish[3]))
        for text, anchor, colour, gaps in self._wanted + ring_labels:
            self._label(text, anchor, colour, gaps)

    def _pen(self, colour: str | QColor, width: float = 1, style: Qt.PenStyle = _SOLID) -> None:
        self._painter.setPen(QPen(QColor(colour), width, style))
        self._painter.setBrush(Qt.BrushStyle.NoBrush)

    def _reserve(self, centre: QPointF, radius: float) -> None:
        self.places.taken.append(QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius))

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

    def _ring(self, radius: float) -> QPointF | None:
        """Draws the part in view of a ring around the shooter, and gives a place on it for a label."""
        view = self._view
        distance, corner = view.centre.distance, math.hypot(view.width, view.height) / 2 / view.scale
        if abs(radius - distance) > corner or radius * view.scale < 8:
            return None
        spread = 180 if distance <= corner else math.degrees(math.asin(corner / distance))
        origin, pixels = view.to_screen(_SHOOTER), radius * view.scale
        middle, step = math.radians(view.centre.bearing), math.radians(spread / 40)
        x, y, angles = origin.x(), origin.y(), (middle + step * n for n in range(-40, 41))
        points = [QPointF(x + pixels * math.sin(angle), y - pixels * math.cos(angle)) for angle in angles]
        self._painter.drawPolyline(points)
        inner = view.rect.adjusted(20, 20, -20, -20)
        return next((point for point in points[20 * (spread == 180) :] if inner.contains(point)), None)

    def _ground(self, step: float) -> list[tuple[str, QPointF, str, Sequence[float]]]:
        view, labels = self._view, list[tuple[str, QPointF, str, Sequence[float]]]()
        self._pen(faded(self._c.line, 0.7))
        low, high = view.to_ground(view.rect.bottomLeft()), view.to_ground(view.rect.topRight())
        if self._scene.grid:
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

    def _shading(self) -> float:
        cells = _cells(self._scene.impacts, self._view) if self._scene.impacts else []
        darkest, painter = max((chance for _, _, chance in cells), default=0), self._painter
        painter.setPen(Qt.PenStyle.NoPen)
        for x, y, chance in cells:
            painter.setBrush(faded(self._c.accent, 0.08 + 0.72 * (chance / darkest) ** 0.5))
            painter.drawPolygon(_HEXAGON.translated(x, y))
        return darkest

    def _ranges(self) -> None:
        scenario, c = self._scene.scenario, self._c
        for name, radius, colour, style in (
            ("near", scenario.near_range, c.good, _DOTTED),
            ("average reach", scenario.reach, c.warning, _DASHED),
        ):
            self._pen(colour, 1.4, style)
            text, place = f"{name} {about_metres(radius)}", self._ring(radius)
            if place:
                self._wanted.append((text, place, colour, (2, 10)))
            elif radius > self._view.centre.distance:
                self._wanted.append((f"↑ {text}", self._view.rect.topRight(), colour, (6, 30)))

    def _offsets(self) -> None:
        if shot := self._scene.shots.get(self._scene.chosen or 0):
            corner = Point(0, shot.local.y).turned(shot.scenario.aim_bearing)
            self._pen(self._c.text, 1.8)
            for start, end, text in (
                (shot.scenario.aim_point, corner, f"{metres(shot.short)} short"),
                (corner, shot.impact, side_of(shot)),
            ):
                middle = self._line(start, end) or self._view.pinned(end)[0]
                self._wanted.append((text, middle, self._c.text, (5, 14, 26, 42, 60, 80)))

    def _actors(self) -> None:
        painter, view, scenario, c = self._painter, self._view, self._scene.scenario, self._c
        self._pen(c.muted, 1, _DASHED)
        self._line(_SHOOTER, scenario.aim_point)
        target, radius = view.to_screen(scenario.target_point), scenario.radius * view.scale
        self._pen(c.bad, 1.6)
        painter.setBrush(faded(c.bad, 0.1))
        if radius < 1e5:
            painter.drawEllipse(target, radius, radius)
        actors = [
            ("Shooter", _SHOOTER, c.text),
            ("Target", scenario.target_point, c.bad),
            ("Aim", scenario.aim_point, c.text),
        ]
        if scenario.belief:
            actors.append(("Belief", Point(0, scenario.belief).turned(scenario.target_bearing), c.warning))
        for name, point, colour in actors:
            place, _ = view.pinned(point)
            self._symbol(name, place, colour)
            self._reserve(place, 9)
            text = name if point is _SHOOTER else f"{name} {metres(round(point.distance, 6))}"
            self._wanted.append((text, place, colour, (14, 26, 42, 60, 80)))
            if name.lower() == self._scene.held:
                self._pen(c.accent, 1.5, _DOTTED)
                painter.drawRect(QRectF(place.x() - 13, place.y() - 13, 26, 26))

    def _symbol(self, name: str, at: QPointF, colour: str) -> None:
        painter = self._painter
        self._pen(colour, 1.8)
        if name == "Aim":
            painter.drawEllipse(at, 7, 7)
            painter.drawLines(
                [QLineF(at + way * 4, at + way * 11) for way in map(QPointF, (1, -1, 0, 0), (0, 0, 1, -1))]
            )
        elif name == "Belief":
            painter.drawPolygon([at + QPointF(x, y) for x, y in ((0, -13), (13, 0), (0, 13), (-13, 0))])
        else:
            painter.setBrush(QColor(colour))
            if name == "Target":
                painter.drawRect(QRectF(at.x() - 3, at.y() - 3, 6, 6))
            else:
                painter.drawPolygon([at + QPointF(x, y) for x, y in ((0, -8), (7, 7), (0, 3), (-7, 7))])

    def _impacts(self) -> None:
        painter, scene, c = self._painter, self._scene, self._c
        # Dice give few outcomes, so many impacts share a place.
        pinned = {impact: self._view.pinned(impact) for impact in {s.impact for s in scene.shots.values()}}
        self.marks = {number: pinned[shot.impact][0] for number, shot in scene.shots.items()}
        numbers = list(scene.shots)
        self._pen(faded(c.warning, 0.7), 1.2)
        target = scene.scenario.target_point
        painter.drawPolyline(
            [self.marks[n] for n in numbers[-_TRAIL:] if scene.shots[n].scenario.target_point == target]
        )
        # A number stands on its impact unless a newer one is in the way.
        discs, numbered = LabelPlaces(self._view.rect), []
        for number in dict.fromkeys(
            [*([scene.chosen] if scene.chosen else []), *numbers[: -_NUMBERED - 1 : -1]]
        ):
            disc = QRectF(self.marks[number] - QPointF(8, 8), QSizeF(16, 16))
            if discs.is_free(disc):
                discs.taken.append(disc)
                numbered.append(number)
            elif number in numbers[-_TRAIL:]:
                self._wanted.append((f"#{number}", self.marks[number], c.warning, (9, 16)))
        painter.setPen(QPen(QColor(c.warning), 5, _SOLID, Qt.PenCapStyle.RoundCap))
        painter.drawPoints(QPolygonF([place for place, _ in pinned.values()]))
        for number in reversed(numbered):
            self._numbered_impact(number, *pinned[scene.shots[number].impact])
        painter.setFont(font(0.85))

    def _numbered_impact(self, number: int, place: QPointF, beyond: bool) -> None:
        painter, c, shot = self._painter, self._c, self._scene.shots[number]
        chosen, colour = number == self._scene.chosen, c.good if shot.hit else c.warning
        radius = 10 if chosen else 8
        disc = QRectF(place.x() - radius, place.y() - radius, 2 * radius, 2 * radius)
        self._pen(c.text if chosen else colour, 2)
        painter.setBrush(QColor(colour if shot.hit else c.card))
        painter.drawRoundedRect(disc, 2 if beyond else radius, 2 if beyond else radius)
        painter.setPen(QColor(c.card if shot.hit else c.text))
        digits = font(bold=True)
        digits.setPixelSize(10 if number < 100 else 7)
        painter.setFont(digits)
        painter.drawText(disc, _CENTRE, str(number))
        self._reserve(place, radius)
        if beyond:
            behind = shot.out_of_reach
            where = f"{metres(-shot.local.y)} behind" if behind else f"{about_metres(shot.miss)} off"
            self._wanted.append(
                (f"#{number}: {where}", place, c.warning, (12, 24, 40, 60, 80) if chosen else (12, 24, 40))
            )

    def _legend(self, step: float, darkest: float) -> None:
        painter, view, c = self._painter, self._view, self._c
        line, length = painter.fontMetrics().height() + 2, step * view.scale
        keys = [
            f"{percent(darkest)} in a cell" if darkest else "landing chance",
            f"effect {metres(self._scene.scenario.radius)}",
            "hit",
            "miss",
        ]
        width = max(map(painter.fontMetrics().horizontalAdvance, keys)) + 26
        panel = QRectF(3, view.height - 4 * line - 5, width, 4 * line + 2)
        bar = QRectF(view.width - length - 8, view.height - line - 10, length, line + 5)
        for rect in (panel, bar):
            painter.fillRect(rect, faded(c.card, 0.8))
            self.places.taken.append(rect)
        for index, (text, edge, fill) in enumerate(
            zip(
                keys,
                (c.card, c.bad, c.good, c.warning),
                (faded(c.accent, 0.8), faded(c.bad, 0.1), c.good, c.card),
                strict=True,
            )
        ):
            at = QPointF(panel.left() + 10, panel.top() + (index + 0.5) * line)
            self._pen(edge, 1.5)
            painter.setBrush(QColor(fill))
            if index:
                painter.drawEllipse(at, 4.5, 4.5)
            else:
                painter.drawPolygon(_HEXAGON.translated(at))
            self._pen(c.muted)
            painter.drawText(
                QRectF(at.x() + 11, at.y() - line / 2, width, line), Qt.AlignmentFlag.AlignVCenter, text
            )
        self._pen(c.text, 1.4)
        tick = QPointF(0, -5)
        painter.drawPolyline(
            [bar.bottomLeft() + tick, bar.bottomLeft(), bar.bottomRight(), bar.bottomRight() + tick]
        )
        painter.drawText(bar, _CENTRE, metres(step))

    def _label(self, text: str, anchor: QPointF, colour: str, gaps: Sequence[float]) -> None:
        painter = self._painter
        metrics = painter.fontMetrics()
        if rect := self.places.find(
            text, QSizeF(metrics.horizontalAdvance(text) + 6, metrics.height() + 1), anchor, gaps
        ):
            nearest = QPointF(
                min(max(anchor.x(), rect.left()), rect.right()),
                min(max(anchor.y(), rect.top()), rect.bottom()),
            )
            if QLineF(anchor, nearest).length() > 15:
                self._pen(faded(colour, 0.6), 0.8)
                painter.drawLine(anchor, nearest)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(self._c.card, 0.85))
            painter.drawRoundedRect(rect, 3, 3)
            painter.setPen(QColor(colour))
            painter.drawText(rect, _CENTRE, text)
