"""Walls and doors in paint. There may be thousands, so their places are worked out all at once."""

from functools import lru_cache
from itertools import starmap

from PySide6.QtCore import QLineF, QPointF

from qdr_desktop.i18n import _
from qdr_desktop.rules.scene.cover import wall_segments
from qdr_desktop.rules.scene.scene import Scene, Wall
from qdr_desktop.widgets.scene.sketch import DOTTED, Label, Sketch
from qdr_desktop.widgets.scene.viewport import Viewport

_CROWDED = 400  # with more walls in view, they are drawn thinner
_LONGEST_UNCLIPPED = 2000  # pixels


@lru_cache(maxsize=6)
def _lines(walls: tuple[Wall, ...], view: Viewport) -> list[QLineF]:
    """The screen's lines for the walls that are in view."""
    if not walls:
        return []
    ends = (wall_segments(walls).reshape(-1, 2, 2) - view.centre) * (view.scale, -view.scale)
    ends += (view.width / 2, view.height / 2)
    low, high = ends.min(axis=1), ends.max(axis=1)
    seen = ((high >= 0) & (low <= (view.width, view.height))).all(axis=1)
    long = (high - low).max(axis=1) > _LONGEST_UNCLIPPED
    clipped = [view.clipped(*walls[index].points) for index in (seen & long).nonzero()[0]]
    lines = list(starmap(QLineF, ends[seen & ~long].reshape(-1, 4).tolist()))
    return lines + [line for line in clipped if line is not None]


def draw_walls(sketch: Sketch, scene: Scene) -> None:
    """A shut door is a thick line in the accent colour, and an open one is dotted."""
    c, painter = sketch.colours, sketch.painter
    walls = _lines(scene.walls, sketch.view)
    shut = _lines(tuple(wall for wall in scene.walls if wall.door), sketch.view)
    opened = _lines(scene.open_doors, sketch.view)
    width = 3.5 if len(walls) < _CROWDED else 2
    if scene.picture:  # the halo sets a wall off from whatever the picture shows
        sketch.pen(c.card, width + 2.5)
        painter.drawLines(walls + opened)
    sketch.pen(c.text, width)
    painter.drawLines(walls)
    sketch.pen(c.accent, width + 3)
    painter.drawLines(shut)
    sketch.pen(c.accent, width - 1, DOTTED)
    painter.drawLines(opened)


def draw_door_key(sketch: Sketch, scene: Scene) -> None:
    """Tells in the upper corner what a door looks like, and that it can be clicked."""
    if scene.open_doors or any(wall.door for wall in scene.walls):
        sketch.pen(sketch.colours.accent, 6.5)
        sketch.painter.drawLine(QPointF(8, 12), QPointF(20, 12))
        text = _("Click a door to open or shut it")
        sketch.wanted.append(Label(text, QPointF(20, 12), sketch.colours.muted, (6, 7, 8)))
