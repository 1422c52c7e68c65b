"""What stands on the ground: actors, impacts, labels and the legend. For the screen and for files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from qdr_desktop.phrases import about_metres, metres, percent
from qdr_desktop.rules.ballistic.scenario import Scenario
from qdr_desktop.rules.ballistic.shot import Shot
from qdr_desktop.rules.ballistic.words import side_of
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.widgets.common.theme import faded, font
from qdr_desktop.widgets.shot.ground import DASHED, DOTTED, HEXAGON, SHOOTER, SOLID, Ground, Sketch
from qdr_desktop.widgets.shot.viewport import LabelPlaces, Viewport

_NUMBERED = 30  # older impacts are plain dots
_TRAIL = 8
_CENTRE = Qt.AlignmentFlag.AlignCenter


@dataclass(frozen=True)
class Scene:
    scenario: Scenario
    shots: Mapping[int, Shot]
    chosen: int | None
    held: str = ""  # what the keyboard moves


class Picture(Sketch):
    """Painting leaves `marks`, the place of each impact by its number, and `places`, the labels."""

    def __init__(self, painter: QPainter, view: Viewport, scene: Scene, ground: Ground) -> None:
        super().__init__(painter, view)
        self._scene, self._wanted = scene, list(ground.range_labels)
        self.places = LabelPlaces(view.rect.adjusted(2, 2, -2, -2))
        self.marks: dict[int, QPointF] = {}
        painter.setFont(font(0.85))
        self._offsets()
        self._actors()
        self._impacts()
        self._legend(ground.step, ground.darkest)
        self._wanted.sort(key=lambda wish: -len(wish[3]))
        for text, anchor, colour, gaps in self._wanted + ground.line_labels:
            self._label(text, anchor, colour, gaps)

    def _reserve(self, centre: QPointF, radius: float) -> None:
        self.places.taken.append(QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius))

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
        self._pen(c.muted, 1, DASHED)
        self._line(SHOOTER, scenario.aim_point)
        target, radius = view.to_screen(scenario.target_point), scenario.radius * view.scale
        self._pen(c.bad, 1.6)
        painter.setBrush(faded(c.bad, 0.1))
        if radius < 1e5:
            painter.drawEllipse(target, radius, radius)
        actors = [
            ("Shooter", SHOOTER, c.text),
            ("Target", scenario.target_point, c.bad),
            ("Aim", scenario.aim_point, c.text),
        ]
        if scenario.belief:
            actors.append(("Belief", Point(0, scenario.belief).turned(scenario.target_bearing), c.warning))
        for name, point, colour in actors:
            place, _ = view.pinned(point)
            self._symbol(name, place, colour)
            self._reserve(place, 9)
            text = name if point is SHOOTER else f"{name} {metres(round(point.distance, 6))}"
            self._wanted.append((text, place, colour, (14, 26, 42, 60, 80)))
            if name.lower() == self._scene.held:
                self._pen(c.accent, 1.5, DOTTED)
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
        painter.setPen(QPen(QColor(c.warning), 5, SOLID, Qt.PenCapStyle.RoundCap))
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
                painter.drawPolygon(HEXAGON.translated(at))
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
