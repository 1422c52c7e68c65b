"""The map to drag things on: mouse, keyboard, zoom and pan."""

from pathlib import Path

from PySide6.QtCore import QLineF, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from qdr_desktop.errors import InputError
from qdr_desktop.models.shot import ShotModel
from qdr_desktop.phrases import metres
from qdr_desktop.rules.ballistic.impacts import ImpactMap
from qdr_desktop.rules.ballistic.scenario import Scenario
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.widgets.common.theme import colours
from qdr_desktop.widgets.shot.ground import Ground
from qdr_desktop.widgets.shot.picture import Picture, Scene
from qdr_desktop.widgets.shot.viewport import Viewport

KEYS = (
    "Drag the aim or the target. Keys: A or T picks one, arrows move it, Ctrl+arrows pan, "
    "+ and − zoom, 0 fits, Page Up and Page Down choose an impact."
)
_ARROWS = {
    Qt.Key.Key_Up: (1, 0),
    Qt.Key.Key_Down: (-1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}
_GRAB = 13


class Canvas(QWidget):
    """Fits the scenario by itself, until the user zooms or pans."""

    def __init__(self, model: ShotModel) -> None:
        super().__init__()
        self._model = model
        self._own_view: Viewport | None = None
        self._drag_view: Viewport | None = None
        self._dragging, self._held = "", "aim"
        self._pointer = QPointF()
        self._ground: Ground | None = None
        self._ground_key: object = None
        self._backdrop = QImage()
        self.grid = False
        self.picture: Picture | None = None
        self.setAccessibleName("Map of the shot")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(200, 200)
        for signal in (model.changed, model.result_changed, model.plan.changed):
            signal.connect(self._follow)
        model.replaced.connect(self._keep_target_in_view)
        self._follow()

    def _follow(self) -> None:
        scenario = self._model.value
        places = (
            f"{name} at {metres(getattr(scenario, name))}, bearing {getattr(scenario, f'{name}_bearing'):g}"
            for name in ("target", "aim")
        )
        self.setAccessibleDescription(f"{'; '.join(places)}; {len(self._model.shots)} impacts. {KEYS}")
        self.update()

    def _keep_target_in_view(self) -> None:
        if self.view.pinned(self._model.value.target_point)[1]:
            self.fit()

    def _around_target(self, radius: float) -> list[Point]:
        target = self._model.value.target_point
        return [Point(target.x + side * radius, target.y + side * radius) for side in (-1, 1)]

    @property
    def view(self) -> Viewport:
        if chosen := self._drag_view or self._own_view:
            return chosen._replace(width=self.width(), height=self.height())
        # Impacts are left out: a wild one is marked at the edge, rather than shrink all else to a dot.
        scenario = self._model.value
        points = [
            Point(0, 0),
            scenario.aim_point,
            *self._around_target(max(scenario.radius, scenario.target / 12)),
        ]
        return Viewport.around(points, self.width(), self.height())

    def _look(self, view: Viewport | None) -> None:
        self._own_view = view
        self.update()

    def fit(self) -> None:
        self._look(None)

    def close_in(self) -> None:
        plan, scenario = self._model.plan.value, self._model.value
        radius = max(
            2 * scenario.radius, 1.5 * min(plan.impacts.median_miss, scenario.target / 4) if plan else 0
        )
        self._look(
            Viewport.around([scenario.aim_point, *self._around_target(radius)], self.width(), self.height())
        )

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        self._look(self.view.zoomed(factor, about or self.view.pinned(self._model.value.target_point)[0]))

    def toggle_grid(self) -> None:
        self.grid = not self.grid
        self.update()

    @property
    def _lie_of_the_land(self) -> tuple[Viewport, Scenario, ImpactMap | None, bool]:
        plan = self._model.plan.value
        return self.view, self._model.value, plan.impacts if plan else None, self.grid

    def _paint(self, painter: QPainter, ground: Ground | None = None, held: str = "") -> Picture:
        model, ground = self._model, ground or Ground(painter, *self._lie_of_the_land)
        return Picture(painter, self.view, Scene(model.value, model.shots, model.chosen, held), ground)

    def paintEvent(self, event: QPaintEvent) -> None:
        # The ground is most of the work, and a shot does not change it.
        ratio = self.devicePixelRatioF()
        if (key := (self._lie_of_the_land, ratio, colours())) != self._ground_key:
            self._ground_key, self._backdrop = key, QImage(self.size() * ratio, QImage.Format.Format_RGB32)
            self._backdrop.setDevicePixelRatio(ratio)
            self._backdrop.fill(colours().card)  # at 150 % the ground covers half of the last pixel
            with QPainter(self._backdrop) as painter:
                self._ground = Ground(painter, *key[0])
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._backdrop)
            self.picture = self._paint(painter, self._ground, self._held if self.hasFocus() else "")

    def image(self) -> QImage:
        image = QImage(self.size() * 3, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(3)
        with QPainter(image) as painter:
            self._paint(painter)
        return image

    def write_png(self, path: Path) -> None:
        if not self.image().save(str(path), "PNG"):  # type: ignore[call-overload]
            raise InputError("The picture cannot be written.")

    def write_svg(self, path: Path) -> None:
        path.write_bytes(self.svg())

    def svg(self) -> bytes:
        from PySide6.QtCore import QBuffer
        from PySide6.QtSvg import QSvgGenerator

        buffer, generator = QBuffer(), QSvgGenerator()
        generator.setOutputDevice(buffer)
        generator.setSize(QSize(self.size()))
        generator.setViewBox(QRect(self.rect()))
        generator.setResolution(self.logicalDpiX())
        generator.setTitle("Ballistic shot")
        with QPainter(generator) as painter:
            self._paint(painter)
        return bytes(buffer.data().data())

    def _thing_at(self, place: QPointF) -> str | int:
        """'aim', 'target', an impact's number, or '' for open ground."""
        scenario, view = self._model.value, self.view
        handles = {"aim": view.pinned(scenario.aim_point)[0], "target": view.pinned(scenario.target_point)[0]}
        near: list[tuple[float, str | int]] = [
            (QLineF(at, place).length(), name) for name, at in handles.items()
        ]
        marks = self.picture.marks if self.picture else {}
        near += [(QLineF(marks[number], place).length() + 3, number) for number in reversed(marks)]
        distance, thing = min(near, key=lambda pair: round(pair[0]))
        if distance <= _GRAB:
            return thing
        # Where the aim covers the target, the target's circle is its handle.
        reach = min(max(scenario.radius * view.scale, 2 * _GRAB), min(self.width(), self.height()) / 4)
        return "target" if QLineF(handles["target"], place).length() <= reach else ""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        thing = self._thing_at(self._pointer) if event.button() == Qt.MouseButton.LeftButton else ""
        if isinstance(thing, int):
            self._model.choose_shot(thing)
            return
        self._dragging = thing or "ground"
        if thing:
            self._model.services.history.end_gesture()
            self._held, self._drag_view = thing, self.view  # the ground must not slide under the pointer
            self._pointer -= self.view.pinned(getattr(self._model.value, f"{thing}_point"))[0]
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragging == "ground":
            self._look(self.view.moved(event.position() - self._pointer))
            self._pointer = event.position()
        elif self._dragging:
            self._model.move(self._dragging, self.view.to_ground(event.position() - self._pointer))
        else:
            thing, shape = self._thing_at(event.position()), Qt.CursorShape
            self.setCursor(
                shape.PointingHandCursor
                if isinstance(thing, int)
                else shape.SizeAllCursor
                if thing
                else shape.OpenHandCursor
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragging, self._drag_view = "", None
        self._model.services.history.end_gesture()
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, model, modifiers = Qt.Key(event.key()), self._model, event.modifiers()
        if key in _ARROWS:
            farther, clockwise = _ARROWS[key]
            steps = 10 if modifiers & Qt.KeyboardModifier.ShiftModifier else 1
            if modifiers & Qt.KeyboardModifier.ControlModifier:
                self._look(self.view.moved(QPointF(-clockwise, farther) * 30))
            else:
                model.nudge(self._held, farther * steps, clockwise * steps)
        elif key in (Qt.Key.Key_A, Qt.Key.Key_T):
            self._held = "aim" if key == Qt.Key.Key_A else "target"
            self.update()
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom(1 / 1.4 if key == Qt.Key.Key_Minus else 1.4)
        elif key == Qt.Key.Key_0:
            self.fit()
        elif key in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown) and model.shots:
            model.choose_shot(
                model.chosen + (1 if key == Qt.Key.Key_PageDown else -1) if model.chosen else max(model.shots)
            )
        else:
            super().keyPressEvent(event)
