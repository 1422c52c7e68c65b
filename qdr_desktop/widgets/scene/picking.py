"""What lies under the pointer."""

from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPolygonF

from qdr_desktop.rules.scene.cover import wall_segments
from qdr_desktop.rules.scene.geometry import Point, distances_to_segments
from qdr_desktop.rules.scene.scene import Picture, Place, Scene, Wall
from qdr_desktop.widgets.scene.drawing import Drawing
from qdr_desktop.widgets.scene.overlay import Overlay
from qdr_desktop.widgets.scene.viewport import Viewport

_REACH = 12  # pixels
_LINE_REACH = 6
_RIM = 9


class Grip(NamedTuple):
    """A thing or a marker, or one `corner` of it; or an `impact`; or, with none of them, open ground."""

    id: str = ""
    corner: int | None = None
    impact: int | None = None
    is_area: bool = False  # the inside of a place, which is ground as well


def _point_under(
    place: QPointF, view: Viewport, scene: Scene, overlay: Overlay, drawing: Drawing | None, selected: str
) -> Grip | None:
    def gap(point: Point) -> float:
        return QLineF(view.pinned(point)[0], place).length()

    # Of those on one spot, the selected one comes first, then a marker.
    near = [(gap(each.at) + (-2 if each.id == selected else 1), Grip(each.id)) for each in scene.tokens]
    for marker in overlay.markers:
        if marker.follows:  # the token under it is gripped in the middle, and the marker by its rim
            near.append((_RIM if gap(marker.at) <= _REACH + 3 else gap(marker.at), Grip(marker.id)))
        else:
            near.append((gap(marker.at) + (-2 if marker.id == selected else 0), Grip(marker.id)))
    if isinstance(chosen := scene.find(selected), Wall | Place):
        near += [(gap(point), Grip(selected, n)) for n, point in enumerate(chosen.points)]
    marks = reversed(drawing.marks.items()) if drawing else ()
    near += [(QLineF(mark, place).length() + 3, Grip(impact=number)) for number, mark in marks]
    distance, grip = min(near, key=lambda pair: pair[0], default=(_REACH + 1, None))
    return grip if distance <= _REACH else None


def _wall_under(place: QPointF, view: Viewport, scene: Scene) -> Grip | None:
    walls = scene.walls_and_doors
    if not walls:
        return None
    gaps = distances_to_segments(*view.to_ground(place), wall_segments(walls)) * view.scale
    near = (gaps <= _LINE_REACH).nonzero()[0].tolist()
    if not near:
        return None
    wall = walls[min(near, key=lambda index: (not walls[index].door, gaps[index]))]  # a door is small
    ends = (
        n for n, end in enumerate(wall.points) if QLineF(view.to_screen(end), place).length() <= _LINE_REACH
    )
    return Grip(wall.id, next(ends, None))


def _area_under(place: QPointF, view: Viewport, scene: Scene, selected: str) -> Grip | None:
    if isinstance(scene.find(selected), Picture):
        return Grip(selected)
    for area in reversed(scene.places):
        shape = view.polygon(area.corners)
        # One that fills the view is ground to pan by, and is dragged by its name.
        fills_view = QPolygonF(view.rect).subtracted(shape).isEmpty()
        if shape.containsPoint(place, Qt.FillRule.OddEvenFill) and not fills_view:
            return Grip(area.id, is_area=True)
    return None


def grip_at(
    place: QPointF, view: Viewport, scene: Scene, overlay: Overlay, drawing: Drawing | None, selected: str
) -> Grip:
    labels = drawing.sketch.labels if drawing else []
    named = (Grip(label.owner) for label, rect in labels if label.owner and rect.contains(place.toPoint()))
    return (
        _point_under(place, view, scene, overlay, drawing, selected)
        or next(named, None)
        or _wall_under(place, view, scene)
        or _area_under(place, view, scene, selected)
        or Grip()
    )


def joined(place: QPointF, view: Viewport, scene: Scene, but: str = "") -> Point:
    """The ground under the pointer, or the end of a wall close by: a gap would let a blast through."""
    walls, point = scene.walls_and_doors, view.to_ground(place)
    ends = wall_segments(walls).reshape(-1, 2)
    close = ((((ends - point) * view.scale) ** 2).sum(axis=1) <= (_LINE_REACH + 2) ** 2).nonzero()[0].tolist()
    near = (walls[index // 2].points[index % 2] for index in close if walls[index // 2].id != but)
    return next(near, view.snapped(view.to_ground(place)))
