"""A scene that things are added to: the tools, which draw with the mouse and add with a key."""

import math
from collections.abc import Sequence
from typing import Literal

from PySide6.QtCore import QLineF, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from qdr_desktop.i18n import N_, _
from qdr_desktop.phrases import about_metres
from qdr_desktop.rules.scene.editing import new_place, new_token, rectangle
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.rules.scene.scene import Picture, Thing, Token, Wall, new_id
from qdr_desktop.widgets.common.theme import faded
from qdr_desktop.widgets.scene.drawing import draw_hint
from qdr_desktop.widgets.scene.map_view import Images
from qdr_desktop.widgets.scene.picking import joined
from qdr_desktop.widgets.scene.selecting import CLICK_PIXELS, SelectingView
from qdr_desktop.widgets.scene.sketch import Label, Sketch

Tool = Literal["", "enemy", "friend", "wall", "place", "ruler"]
ALL_TOOLS: tuple[Tool, ...] = ("enemy", "friend", "wall", "place")
_HINTS = {
    "enemy": N_("Click where each enemy stands. Esc ends."),
    "friend": N_("Click where each friend stands. Esc ends."),
    "wall": N_("Drag from one end of a wall to the other. Esc ends."),
    "place": N_("Drag across the place, from corner to corner."),
    "ruler": N_("To scale it, drag along a length that you know. Esc skips this."),
}
_STEPS = {
    "enemy": N_("Add an enemy"),
    "friend": N_("Add a friend"),
    "wall": N_("Add a wall"),
    "place": N_("Add a place"),
}
_TOOL_KEYS: dict[Qt.Key, Tool] = {
    Qt.Key.Key_E: "enemy",
    Qt.Key.Key_F: "friend",
    Qt.Key.Key_W: "wall",
    Qt.Key.Key_P: "place",
}


class SceneCanvas(SelectingView):
    tool_changed = Signal()
    measured = Signal(object, object)  # the two points that the ruler was drawn between

    def __init__(self, images: Images) -> None:
        super().__init__(images)
        self.tool: Tool = ""
        self.offered: Sequence[Tool] = ALL_TOOLS
        self._stroke: tuple[Point, Point] | None = None  # from where the tool was set down, to the pointer

    def take_tool(self, tool: Tool) -> None:
        self.tool, self._stroke = tool, None
        if tool:
            self.select("")
            self.setFocus()
        self.setCursor(Qt.CursorShape.CrossCursor if tool else Qt.CursorShape.OpenHandCursor)
        self.tool_changed.emit()
        self.update()

    def cursor_at(self, place: QPointF) -> Qt.CursorShape:
        return Qt.CursorShape.CrossCursor if self._uses_tool(place) else super().cursor_at(place)

    def _uses_tool(self, place: QPointF) -> bool:
        """Says whether a click uses the tool. While tokens are set down, those there can still be moved."""
        if self.tool in ("enemy", "friend"):
            view = self.view
            gaps = (QLineF(view.to_screen(each.at), place).length() for each in self._standing())
            return all(gap > 2 * CLICK_PIXELS for gap in gaps)
        return bool(self.tool)

    def _add(self, tool: Tool, start: Point, end: Point) -> None:
        thing: Thing
        if tool == "wall":
            thing = Wall(new_id(), start, end)
        elif tool == "place":
            thing = new_place(self.scene, start, end)
        else:
            thing = new_token(self.scene, "enemy" if tool == "enemy" else "friend", start)
        if self.change(_(_STEPS[tool]), lambda: self.scene.having(thing)) and self.scene.find(thing.id):
            self.select(thing.id)
            if tool == "place":
                self.take_tool("")
                self.details_wanted.emit(thing.id)

    def add_at(self, tool: Tool, place: QPointF) -> None:
        """Adds a thing of a handy size, to be moved and stretched afterwards."""
        half = {"wall": QPointF(40, 0), "place": QPointF(40, 30)}.get(tool, QPointF())
        view = self.view
        self._add(
            tool, view.snapped(view.to_ground(place - half)), view.snapped(view.to_ground(place + half))
        )

    def _free_spot(self) -> QPointF:
        """Beside the selected token, or else in the middle; and on top of nothing that stands there."""
        view, thing = self.view, self.selection
        start = view.pinned(thing.at)[0] if isinstance(thing, Token) else view.rect.center()
        taken = [view.to_screen(each.at) for each in self._standing()]
        spots = (start + QPointF(math.cos(n), -math.sin(n)) * (30 + 4 * n) for n in range(200))
        free = (spot for spot in spots if all((spot - at).manhattanLength() > 24 for at in taken))
        return next(filter(view.rect.adjusted(15, 15, -15, -15).contains, free), view.rect.center())

    def _point_at(self, place: QPointF) -> Point:
        if self.tool == "wall":
            return joined(place, self.view, self.scene)
        point = self.view.to_ground(place)
        return point if self.tool == "ruler" else self.view.snapped(point)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = event.position()
        if event.button() != Qt.MouseButton.LeftButton or not self._uses_tool(place):
            super().mousePressEvent(event)
        elif self.tool in ("enemy", "friend"):
            self.add_at(self.tool, place)
        elif not self._stroke:
            self._stroke = (self._point_at(place), self._point_at(place))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._uses_tool(event.position()):
            super().mouseDoubleClickEvent(event)
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._stroke:
            self._stroke = (self._stroke[0], self._point_at(event.position()))
            self.update()
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self._stroke or event.button() != Qt.MouseButton.LeftButton:
            return
        start, end = self._stroke[0], self._point_at(event.position())
        if math.dist(start, end) * self.view.scale < 2 * CLICK_PIXELS:
            return  # a click sets one end down, and the next click the other
        self._stroke = None
        if self.tool == "ruler":
            self.take_tool("")
            self.measured.emit(start, end)
        else:
            self._add(self.tool, start, end)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if (
            _TOOL_KEYS.get(key) in self.offered
            and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        ):
            self.add_at(_TOOL_KEYS[key], self._free_spot())
        elif key == Qt.Key.Key_Space and self.tool in _STEPS:
            self.add_at(self.tool, self._free_spot())
        elif key == Qt.Key.Key_Escape and self.tool:
            self.take_tool("")
        else:
            super().keyPressEvent(event)

    def paint_tools(self, sketch: Sketch) -> None:
        super().paint_tools(sketch)
        accent = sketch.colours.accent
        if self._stroke:
            sketch.pen(accent, 3, fill=faded(accent, 0.15))
            if self.tool == "place":
                sketch.painter.drawPolygon(sketch.view.polygon(rectangle(*self._stroke)))
            elif (middle := sketch.line(*self._stroke)) is not None:
                sketch.wanted.append(
                    Label(about_metres(math.dist(*self._stroke)), middle, accent, (6, 16, 30))
                )
        if self.tool:
            draw_hint(sketch, _(_HINTS[self.tool]))
        elif isinstance(self.selection, Picture):
            draw_hint(sketch, _("Drag the picture, or move it with the arrow keys. Esc ends."))
