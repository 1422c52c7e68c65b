"""A scene to look at: it zooms and pans, and gives its picture."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.rules.scene.cover import bounds_of
from qdr_desktop.rules.scene.geometry import ORIGIN, Point
from qdr_desktop.rules.scene.scene import Scene
from qdr_desktop.widgets.common.theme import colours
from qdr_desktop.widgets.scene.drawing import Drawing
from qdr_desktop.widgets.scene.overlay import Layer, Overlay
from qdr_desktop.widgets.scene.sketch import Label, Sketch
from qdr_desktop.widgets.scene.viewport import Viewport

ZOOM_STEP = 1.4
ARROWS = {
    Qt.Key.Key_Up: Point(0, 1),
    Qt.Key.Key_Down: Point(0, -1),
    Qt.Key.Key_Left: Point(-1, 0),
    Qt.Key.Key_Right: Point(1, 0),
}
# A picture's hash to the picture at full size, at half size, and so on; to nothing if it is missing.
Images = Callable[[str], Sequence[QImage]]


class _Layer(NamedTuple):
    """Paint that is kept for as long as what it depends on, its `key`, stays the same."""

    key: object
    image: QImage
    labels: list[Label]

    def painted(self, key: object, view: Viewport, paint: Layer) -> "_Layer":
        """A copy, with more paint on it."""
        image = self.image.copy()
        with QPainter(image) as painter:
            paint(sketch := Sketch(painter, view))
        return _Layer(key, image, self.labels + sketch.wanted)


class MapView(QWidget):
    """Fits the scene by itself, until it is zoomed, panned or worked on."""

    def __init__(self, images: Images) -> None:
        super().__init__()
        self._images = images
        self.scene, self.overlay = Scene(), Overlay()
        self.drawing: Drawing | None = None
        self._own_view: Viewport | None = None
        self._panned_from: QPointF | None = None
        self._picture = self._ground = _Layer(None, QImage(), [])
        self.setAccessibleName(_("Map"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(200, 160)

    def show_scene(self, scene: Scene, overlay: Overlay) -> None:
        self.scene, self.overlay = scene, overlay
        self.update()

    @property
    def view(self) -> Viewport:
        width, height = self.width(), self.height()
        if own := self._own_view:
            grown = min(width, height) / min(own.width, own.height)
            return Viewport(own.centre, own.scale * grown, width, height)
        # Impacts are left out: a wild one is marked at the edge, rather than shrink all else to a dot.
        points = [point for thing in self.scene.all_but_walls for point in thing.points]
        if walls := self.scene.walls_and_doors:
            points += bounds_of(walls)
        points += [*(marker.at for marker in self.overlay.markers), *self.overlay.also_in_view]
        return Viewport.around(points if len(points) > 1 else _around(*points), width, height)

    def look(self, view: Viewport | None) -> None:
        self._own_view = view
        self.update()

    def fit(self) -> None:
        self.look(None)

    def look_at(self, points: Sequence[Point]) -> None:
        self.look(Viewport.around(points, self.width(), self.height()))

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        self.look(self.view.zoomed(factor, self.view.rect.center() if about is None else about))

    def _paint_picture(self, sketch: Sketch) -> None:
        painter, view = sketch.painter, sketch.view
        painter.fillRect(view.rect, QColor(sketch.colours.card))
        if picture := self.scene.picture:
            whole = QRectF(*map(view.to_screen, picture.points)).normalized()
            sizes, seen = self._images(picture.hash), whole & view.rect
            if not sizes:
                text = _("The picture is missing, or cannot be read.")
                sketch.wanted.append(Label(text, view.rect.center(), sketch.colours.bad, (0, 20, 40, 60)))
            elif not seen.isEmpty():
                # Qt blends only four pixels, so a picture that is shrunk by more than half would shimmer.
                wanted = whole.width() * painter.device().devicePixelRatioF()
                image = next((each for each in reversed(sizes) if each.width() >= wanted), sizes[0])
                across, down = image.width() / whole.width(), image.height() / whole.height()
                corner = seen.topLeft() - whole.topLeft()
                part = QRectF(
                    corner.x() * across, corner.y() * down, seen.width() * across, seen.height() * down
                )
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.setOpacity(0.7)  # paler, so that what is drawn on it stands out
                painter.drawImage(seen, image, part)
                painter.setOpacity(1)

    def _paint_ground(self, sketch: Sketch) -> None:
        if self.overlay.ground:
            self.overlay.ground(sketch)

    @property
    def is_dragged(self) -> bool:
        return self._panned_from is not None

    def paint_tools(self, sketch: Sketch) -> None:
        """What only the screen shows."""

    def paintEvent(self, event: QPaintEvent) -> None:
        view, ratio = self.view, self.devicePixelRatioF()
        if (key := (view, self.scene.picture, ratio, colours())) != self._picture.key:
            blank = QImage(self.size() * ratio, QImage.Format.Format_RGB32)
            blank.setDevicePixelRatio(ratio)
            blank.fill(colours().card)  # at 150 % the ground covers half of the last pixel
            self._picture = _Layer(None, blank, []).painted(key, view, self._paint_picture)
        if (key, self.overlay.ground) != self._ground.key:
            self._ground = self._picture.painted((key, self.overlay.ground), view, self._paint_ground)
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._ground.image)
            earlier = self.drawing.sketch if self.drawing and self.is_dragged else None
            self.drawing = Drawing(sketch := Sketch(painter, view), self.scene, self.overlay)
            self.paint_tools(sketch)
            sketch.wanted += self._ground.labels
            sketch.write_labels(earlier)

    def _paint_for_a_file(self, painter: QPainter) -> None:
        sketch = Sketch(painter, self.view, for_a_file=True)
        self._paint_picture(sketch)
        self._paint_ground(sketch)
        Drawing(sketch, self.scene, self.overlay)
        sketch.write_labels()

    def image(self) -> QImage:
        image = QImage(self.size() * 3, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(3)
        with QPainter(image) as painter:
            self._paint_for_a_file(painter)
        return image

    def png(self) -> bytes:
        """In memory, since Qt does not notice a write that fails while its file is being closed."""
        buffer = QBuffer()
        self.image().save(buffer, "PNG")  # type: ignore[call-overload]
        return bytes(buffer.data().data())

    def svg(self) -> bytes:
        from PySide6.QtSvg import QSvgGenerator

        buffer, generator = QBuffer(), QSvgGenerator()
        generator.setOutputDevice(buffer)
        generator.setSize(self.size())
        generator.setViewBox(self.rect())
        generator.setResolution(self.logicalDpiX())
        generator.setTitle(self.accessibleName())
        with QPainter(generator) as painter:
            self._paint_for_a_file(painter)
        return bytes(buffer.data().data())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.RightButton:
            self._panned_from = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._panned_from is not None:
            self.look(self.view.moved(event.position() - self._panned_from))
            self._panned_from = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._panned_from = None
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if way := ARROWS.get(key):
            self.look(self.view.moved(QPointF(-way.x, way.y) * 30))
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom(1 / ZOOM_STEP if key == Qt.Key.Key_Minus else ZOOM_STEP)
        elif key == Qt.Key.Key_0:
            self.fit()
        else:
            super().keyPressEvent(event)


def _around(point: Point = ORIGIN) -> list[Point]:
    """Returns the corners of some room to build in, around a point."""
    return [point.minus(Point(15, 15)), point.plus(Point(15, 15))]
