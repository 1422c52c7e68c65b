"""A scene whose things are selected, moved and removed, by mouse and by keyboard."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.phrases import metres, quoted
from qdr_desktop.rules.scene.editing import moved
from qdr_desktop.rules.scene.geometry import Point, middle
from qdr_desktop.rules.scene.scene import Picture, Place, Scene, Thing, Token, Wall
from qdr_desktop.widgets.common.parts import announce
from qdr_desktop.widgets.scene.drawing import draw_selection
from qdr_desktop.widgets.scene.map_view import ARROWS, Images, MapView
from qdr_desktop.widgets.scene.overlay import Marker, Overlay
from qdr_desktop.widgets.scene.picking import Grip, grip_at, joined
from qdr_desktop.widgets.scene.sketch import Sketch
from qdr_desktop.widgets.scene.walls import draw_door_key

CLICK_PIXELS = 4  # a press that moves less is a click


def name_of(thing: Thing | Marker) -> str:
    if isinstance(thing, Marker):
        return thing.label
    if isinstance(thing, Picture):
        return _("The picture")
    if isinstance(thing, Wall):
        return thing.name or (_("Door") if thing.door else _("Wall"))
    return thing.name or _("Unnamed")


def door_step(door: Wall) -> str:
    return _("Open the door") if door.door == "shut" else _("Shut the door")


def _points_of(thing: Thing | Marker) -> tuple[Point, ...]:
    return (thing.at,) if isinstance(thing, Marker) else thing.points


def _is_wall_of_map(thing: Thing) -> bool:
    return isinstance(thing, Wall) and thing.came_with_picture and not thing.door


class _Drag(NamedTuple):
    pressed: QPointF
    offset: QPointF  # from the point that follows the pointer
    begun: bool = False


class SelectingView(MapView):
    """It changes nothing itself: its owner stores what is `edited`, and calls `show_scene` with it."""

    edited = Signal(object, str, bool)  # the new scene, the step's name, and whether it is part of a gesture
    marker_moved = Signal(str, object)  # its id and the point; always part of a gesture
    gesture_ended = Signal()
    selection_changed = Signal(str)
    ground_clicked = Signal(object)  # the point, after a click that was no drag
    impact_chosen = Signal(int)
    details_wanted = Signal(str)  # of the thing with this id
    refused = Signal(str)  # why; empty after an edit that went well

    def __init__(self, images: Images) -> None:
        super().__init__(images)
        self.kept: set[str] = set()  # the ids of tokens that cannot be removed, or change sides
        self.tokens_fixed = False  # they stand for something else, and can only be moved
        self.selected, self.corner = "", Grip().corner
        self._drag: _Drag | None = None
        self._ground_pressed: QPointF | None = None
        self._pressed_on_wall: QPointF | None = None
        self._editing = False
        self.setMouseTracking(True)

    def show_scene(self, scene: Scene, overlay: Overlay) -> None:
        """A token or a marker that something else has moved out of view brings the whole scene into it."""
        if self._own_view and not self._editing:
            known = {(each.id, each.at) for each in self._standing()}
            super().show_scene(scene, overlay)
            arrived = [each.at for each in self._standing() if (each.id, each.at) not in known]
            if any(self.view.pinned(point)[1] for point in arrived):
                self.fit()
        else:
            super().show_scene(scene, overlay)
        if self.selected and not self.selection:
            self.select("")

    def _standing(self) -> list[Token | Marker]:
        return [*self.overlay.markers, *self.scene.tokens]

    @property
    def selection(self) -> Thing | Marker | None:
        marker = next((each for each in self.overlay.markers if each.id == self.selected), None)
        return marker or self.scene.find(self.selected)

    def select(self, thing_id: str, corner: int | None = None) -> None:
        if (thing_id, corner) == (self.selected, self.corner):
            return
        self.selected, self.corner = thing_id, corner
        self.gesture_ended.emit()
        self.selection_changed.emit(thing_id)
        self._say_where()
        self.update()

    def _say_where(self) -> None:
        if thing := self.selection:
            x, y = middle(_points_of(thing))
            announce(
                self, _("{name}: {x} right, {y} up").format(name=name_of(thing), x=metres(x), y=metres(y))
            )

    def _report(self, tell: Callable[[], None]) -> None:
        self.look(self.view)  # the ground must not slide under the pointer
        self._editing = True
        try:
            tell()
        finally:
            self._editing = False

    def change(self, text: str, make: Callable[[], Scene], *, gesture: bool = False) -> bool:
        """Whether the scene could be made."""
        try:
            scene = make()
        except InputError as error:
            self.refused.emit(str(error))
            return False
        self.refused.emit("")
        self._report(lambda: self.edited.emit(scene, text, gesture))
        return True

    def move_marker(self, marker_id: str, to: Point) -> None:
        self._report(lambda: self.marker_moved.emit(marker_id, to))

    def _shift(self, by: Point) -> None:
        thing = self.selection
        if isinstance(thing, Marker):
            self.move_marker(thing.id, thing.at.plus(by))
        elif thing:
            text = _("Move {name}").format(name=quoted(name_of(thing)))
            self.change(text, lambda: moved(self.scene, thing, by, self.corner), gesture=True)

    def swing(self, door: Wall) -> None:
        self.change(door_step(door), lambda: self.scene.having(door.swung()))

    def keeps(self, thing: Thing) -> bool:
        return thing.id in self.kept or (self.tokens_fixed and isinstance(thing, Token))

    def remove(self, thing_id: str) -> None:
        if not (thing := self.scene.find(thing_id)):
            return
        name = quoted(name_of(thing))
        if self.keeps(thing):
            self.refused.emit(_("{name} can be moved, but not removed.").format(name=name))
        else:
            self.change(_("Remove {name}").format(name=name), lambda: self.scene.without(thing_id))

    def grip_at(self, place: QPointF) -> Grip:
        return grip_at(place, self.view, self.scene, self.overlay, self.drawing, self.selected)

    @property
    def is_dragged(self) -> bool:
        return self._drag is not None or super().is_dragged

    def paint_tools(self, sketch: Sketch) -> None:
        draw_door_key(sketch, self.scene)
        if (thing := self.selection) and (self.hasFocus() or isinstance(thing, Picture)):
            draw_selection(sketch, thing, self.corner)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)
            return
        place = event.position()
        grip = self.grip_at(place)
        self.gesture_ended.emit()
        was_selected = grip.id == self.selected
        # A click that only puts down a wall, a place or the picture is no click on the ground.
        lets_go = not was_selected and isinstance(self.selection, Wall | Place | Picture)
        self.select(grip.id, grip.corner)
        wall = self.selection if isinstance(self.selection, Wall) else None
        if grip.impact is not None:
            self.impact_chosen.emit(grip.impact)
        elif wall and wall.came_with_picture and not was_selected:
            # A dungeon is full of walls: a drag pans, unless a click has picked the wall first.
            self._pressed_on_wall = place
            super().mousePressEvent(event)
        elif thing := self.selection:
            if isinstance(thing, Place) and grip.is_area and not lets_go:
                self._ground_pressed = place
            point = _points_of(thing)[grip.corner or 0]
            is_pinned = isinstance(thing, Token | Marker) or grip.corner is not None
            self._drag = _Drag(
                place, place - (self.view.pinned(point)[0] if is_pinned else self.view.to_screen(point))
            )
        else:
            self._ground_pressed = None if lets_go else place
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place, drag, thing = event.position(), self._drag, self.selection
        if drag and thing:
            if drag.begun or (place - drag.pressed).manhattanLength() >= CLICK_PIXELS:
                self._drag = drag._replace(begun=True)
                if isinstance(thing, Wall) and self.corner is not None:
                    to = joined(place - drag.offset, self.view, self.scene, but=thing.id)
                else:
                    to = self.view.snapped(self.view.to_ground(place - drag.offset))
                self._shift(to.minus(_points_of(thing)[self.corner or 0]))
        elif event.buttons():
            super().mouseMoveEvent(event)
        else:
            self.setCursor(self.cursor_at(place))

    def cursor_at(self, place: QPointF) -> Qt.CursorShape:
        grip = self.grip_at(place)
        thing = self.scene.find(grip.id)
        if grip.impact is not None or (isinstance(thing, Wall) and thing.door):
            return Qt.CursorShape.PointingHandCursor
        return Qt.CursorShape.SizeAllCursor if grip.id else Qt.CursorShape.OpenHandCursor

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        on_ground, on_wall, drag = self._ground_pressed, self._pressed_on_wall, self._drag
        self._ground_pressed = self._pressed_on_wall = self._drag = None

        def is_click(pressed: QPointF | None) -> bool:
            return pressed is not None and (event.position() - pressed).manhattanLength() < CLICK_PIXELS

        thing = self.selection
        if on_ground is not None and is_click(on_ground):
            self.ground_clicked.emit(self.view.snapped(self.view.to_ground(on_ground)))
        elif isinstance(thing, Wall) and thing.door and (is_click(on_wall) or (drag and not drag.begun)):
            self.swing(thing)
        elif on_wall is not None and not is_click(on_wall):
            self.select("")
        self.gesture_ended.emit()

    def thing_at(self, place: QPointF) -> Thing | None:
        """Looks through the markers and the impacts."""
        if thing := self.scene.find(self.grip_at(place).id):
            return thing
        return self.scene.find(grip_at(place, self.view, self.scene, Overlay(), None, "").id)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        thing = self.thing_at(event.position())
        if isinstance(thing, Wall) and thing.door:
            self.mousePressEvent(event)  # two quick clicks open it and shut it again
        elif event.button() == Qt.MouseButton.LeftButton and thing:
            self.select(thing.id)
            self.details_wanted.emit(thing.id)

    def _select_next(self, step: int) -> None:
        things = sorted(self.scene.things, key=_is_wall_of_map)  # they may be thousands, so they come last
        ids = [marker.id for marker in self.overlay.markers] + [thing.id for thing in things]
        if ids:
            self.select(ids[(ids.index(self.selected) + step) % len(ids) if self.selected in ids else 0])

    def _choose_next_impact(self, step: int) -> None:
        numbers, chosen = [impact.number for impact in self.overlay.impacts], self.overlay.chosen
        index = numbers.index(chosen) + step if chosen in numbers else len(numbers) - 1
        if 0 <= index < len(numbers):
            self.impact_chosen.emit(numbers[index])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, thing = Qt.Key(event.key()), self.selection
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().keyPressEvent(event)
        elif key in ARROWS and thing:
            self._shift(ARROWS[key].times(max(0.1, self.view.round_length(2)) * (10 if shift else 1)))
            self._say_where()
        elif key == Qt.Key.Key_Space and isinstance(thing, Wall) and thing.door:
            self.swing(thing)
        elif key == Qt.Key.Key_N:
            self._select_next(-1 if shift else 1)
        elif key == Qt.Key.Key_C and isinstance(thing, Wall | Place):
            following = 0 if self.corner is None else self.corner + 1
            self.select(thing.id, following if following < len(thing.points) else None)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.remove(self.selected)
        elif key == Qt.Key.Key_F2 and self.scene.find(self.selected):
            self.details_wanted.emit(self.selected)
        elif key == Qt.Key.Key_Escape and thing:
            self.select("")
        elif key in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self._choose_next_impact(1 if key == Qt.Key.Key_PageDown else -1)
        else:
            super().keyPressEvent(event)
