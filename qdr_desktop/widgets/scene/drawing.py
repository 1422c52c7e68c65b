"""A scene and its overlay in paint, for the screen and for files."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPen, QPolygonF

from qdr_desktop.i18n import _
from qdr_desktop.phrases import about_metres, metres, number, shortened
from qdr_desktop.rules.scene.blast import outline
from qdr_desktop.rules.scene.geometry import Point, middle
from qdr_desktop.rules.scene.scene import Picture, Place, Scene, Token, Wall
from qdr_desktop.widgets.common.theme import faded
from qdr_desktop.widgets.scene.overlay import Impact, Marker, Overlay
from qdr_desktop.widgets.scene.sketch import DASHED, DOTTED, SOLID, Label, Sketch
from qdr_desktop.widgets.scene.stamps import CENTRED, Burst, Figure, Sign, square
from qdr_desktop.widgets.scene.viewport import Viewport
from qdr_desktop.widgets.scene.walls import draw_walls

SCALE_BAR_PIXELS = 55
_NUMBERED = 12  # older impacts are plain dots
_CROWD = 40  # of more tokens than this, a name is left out rather than led far away
_FEW_WALLS = 3  # of more, only those with a name are pointed to when they are out of view
_GAPS = (11, 20, 32, 48, 68)


@lru_cache(maxsize=2)
def _blast_shape(walls: tuple[Wall, ...], at: Point, radius: float, view: Viewport) -> QPolygonF:
    return view.polygon(outline(walls, at, radius))


class Drawing:
    """Paints a scene. Afterwards, `marks` holds each impact's place by its number."""

    def __init__(self, sketch: Sketch, scene: Scene, overlay: Overlay) -> None:
        self.sketch, self._scene, self._overlay = sketch, scene, overlay
        self._painter, self._view, self._c = sketch.painter, sketch.view, sketch.colours
        self.marks: dict[int, QPointF] = {}
        for place in scene.places:
            self._place(place)
        self._blast()
        if overlay.shading:
            overlay.shading(sketch)
        self._walls()
        chosen = self._impacts()
        caught = {effect.token_id for effect in overlay.blast.caught()} if overlay.blast else set()
        for token in scene.tokens:
            self._token(token, caught=token.id in caught)
        for marker in overlay.markers:
            self._marker(marker)
        if chosen:
            self._numbered_impact(chosen)
        if overlay.measured:
            self._scale_bar()

    def _pointer_to(self, point: Point, colour: str, name: str) -> str:
        """Draws an arrow on the edge, towards what is out of view, and gives the words for it."""
        place = self._view.pinned(point)[0]
        bearing = round(point.minus(self._view.centre).bearing)
        self.sketch.mark(Sign(colour, self._c.card, "arrow", bearing), place, 8)
        if not self._overlay.measured:
            return _("{name}, out of view").format(name=name)
        distance = about_metres(math.dist(point, self._view.to_ground(place)))
        return _("{name}, {distance} out of view").format(name=name, distance=distance)

    def _place(self, place: Place) -> None:
        c, name = self._c, shortened(place.name, 24)
        if not place.factor:
            name = _("{place} (dud)").format(place=name)
        elif place.factor != 1:
            name = _("{place} (×{factor})").format(place=name, factor=number(place.factor))
        shape = self._view.polygon(place.corners)
        seen = shape.boundingRect().adjusted(0, 0, 1, 1) & self._view.rect
        if seen.isEmpty():
            text = self._pointer_to(middle(place.corners), c.muted, name)
            self.sketch.wanted.append(
                Label(text, self._view.pinned(middle(place.corners))[0], c.muted, (11, 24))
            )
            return
        edge = c.text if self._scene.picture else c.muted
        self.sketch.pen(edge, 1, DASHED, faded(c.muted if place.factor else c.accent, 0.16))
        self._painter.drawPolygon(shape)
        anchor = QPointF(seen.center().x(), seen.top() + min(11, seen.height() / 2))
        self.sketch.wanted.append(Label(name, anchor, c.muted, (0, 10), place.id))

    def _blast(self) -> None:
        blast = self._overlay.blast
        if blast and blast.radius and max(map(abs, blast.at)) < 1e9:
            self.sketch.pen(self._c.warning, 1, fill=faded("#ff9a1f", 0.3))
            self._painter.drawPolygon(_blast_shape(self._scene.walls, blast.at, blast.radius, self._view))

    def _walls(self) -> None:
        draw_walls(self.sketch, self._scene)
        walls = self._scene.walls_and_doors
        for wall in walls if len(walls) <= _FEW_WALLS else [wall for wall in walls if wall.name]:
            name, centre = shortened(wall.name, 24), middle(wall.points)
            if (line := self._view.clipped(wall.start, wall.end)) is not None:
                anchor = line.center()
            else:
                name = self._pointer_to(centre, self._c.muted, name or _("Wall"))
                anchor = self._view.pinned(centre)[0]
            if name:
                self.sketch.wanted.append(Label(name, anchor, self._c.text, (6, 16), wall.id))

    def _token(self, token: Token, *, caught: bool) -> None:
        c, note = self._c, self._overlay.notes.get(token.id, "")
        colour, name = c.bad if token.side == "enemy" else c.good, shortened(token.name, 20)
        if token.id in self._overlay.fallen:
            colour = c.muted
        place, beyond = self._view.pinned(token.at)
        if beyond:
            name = self._pointer_to(token.at, colour, name)
        else:
            facing = round(self._overlay.facing) if token.id == self._overlay.actor else None
            last_word = token.name.rpartition(" ")[2]
            number = last_word if last_word.isdecimal() and len(last_word) <= 2 else ""
            self.sketch.mark(Figure(colour, c.card, token.side == "enemy", caught, facing, number), place, 8)
        gaps = _GAPS if len(self._scene.tokens) <= _CROWD else _GAPS[:3]
        text = f"{name} · {note}" if note else name
        self.sketch.wanted.append(Label(text, place, colour, gaps, token.id, note))

    def _marker(self, marker: Marker) -> None:
        c, text = self._c, marker.label
        colour = c.text if marker.shape == "crosshair" else c.accent
        place, beyond = self._view.pinned(marker.at)
        if beyond:
            text = self._pointer_to(marker.at, colour, text)
        else:
            self.sketch.mark(Sign(colour, c.card, marker.shape), place, 11)
        self.sketch.wanted.append(Label(text, place, colour, [gap + 3 for gap in _GAPS], marker.id))

    def _impacts(self) -> Impact | None:
        """Leaves out the chosen one, which belongs on top of the tokens, and gives it."""
        impacts = self._overlay.impacts
        chosen = next((impact for impact in impacts if impact.number == self._overlay.chosen), None)
        # Dice give few outcomes, so many impacts share a place.
        pinned = {at: self._view.pinned(at) for at in {impact.at for impact in impacts}}
        self.marks = {impact.number: pinned[impact.at][0] for impact in impacts}
        self._painter.setPen(QPen(QColor(self._c.warning), 4))
        self._painter.drawPoints(QPolygonF([place for place, beyond in pinned.values() if not beyond]))
        numbered = []
        for impact in [*([chosen] if chosen else []), *impacts[: -_NUMBERED - 1 : -1]]:
            disc = square(self.marks[impact.number], 8).toRect()
            if self.sketch.is_free(disc):  # unless a newer one is in the way
                self.sketch.reserve(disc)
                numbered.append(impact)
        for impact in reversed(numbered):
            if impact is not chosen:
                self._numbered_impact(impact)
        return chosen

    def _numbered_impact(self, impact: Impact) -> None:
        place, beyond = self._view.pinned(impact.at)
        c, chosen = self._c, impact.number == self._overlay.chosen
        if beyond:
            text = self._pointer_to(impact.at, c.warning, f"#{impact.number}")
            self.sketch.wanted.append(Label(text, place, c.warning, _GAPS if chosen else _GAPS[:2]))
            return
        self.sketch.mark(Burst(c.warning, c.card, c.text, impact.number, impact.hit, chosen), place, 10)

    def _scale_bar(self) -> None:
        view, painter, step = self._view, self._painter, self._view.round_length(SCALE_BAR_PIXELS)
        line, length = painter.fontMetrics().height() + 2, step * view.scale
        bar, tick = QRectF(view.width - length - 8, view.height - line - 10, length, line + 5), QPointF(0, -5)
        painter.fillRect(bar, faded(self._c.card, 0.8))
        self.sketch.reserve(bar.toRect())
        self.sketch.pen(self._c.text, 1.4)
        painter.drawPolyline(
            [bar.bottomLeft() + tick, bar.bottomLeft(), bar.bottomRight(), bar.bottomRight() + tick]
        )
        painter.drawText(bar, CENTRED, metres(step))


def draw_selection(
    sketch: Sketch, selected: Token | Wall | Place | Picture | Marker, corner: int | None
) -> None:
    """A frame around a point, or a handle on each corner. That of `corner` is filled."""
    view, c = sketch.view, sketch.colours
    if isinstance(selected, Token | Marker):
        sketch.pen(c.accent, 1.5, DOTTED)
        sketch.painter.drawRect(square(view.pinned(selected.at)[0], 14))
    elif isinstance(selected, Picture):
        sketch.pen(c.accent, 4, SOLID)
        frame = QRectF(*map(view.to_screen, selected.points)).normalized()
        sketch.painter.drawRect(frame & view.rect)
    else:
        for index, point in enumerate(selected.points):
            sketch.pen(c.accent, 1.5, fill=c.accent if index == corner else c.card)
            sketch.painter.drawRect(square(view.pinned(point)[0], 4.5))


def draw_hint(sketch: Sketch, text: str) -> None:
    """Across the top of the map."""
    flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
    words = sketch.painter.boundingRect(QRect(6, 3, round(sketch.view.width) - 12, 200), flags, text)
    banner = QRect(0, 0, round(sketch.view.width), words.height() + 6)
    sketch.painter.fillRect(banner, faded(sketch.colours.accent, 0.92))
    sketch.painter.setPen(QColor(sketch.colours.on_accent))
    sketch.painter.drawText(words, flags, text)
    sketch.reserve(banner)
