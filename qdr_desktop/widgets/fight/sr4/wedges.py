"""The wedges of suppressive fire on the map."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QPolygonF

from qdr_desktop.rules.sr4.fight.actions.suppress import Suppress, corners
from qdr_desktop.rules.sr4.fight.combatants.state import Wedge
from qdr_desktop.widgets.common.theme import faded
from qdr_desktop.widgets.fight.sr4.situation import Situation
from qdr_desktop.widgets.scene.sketch import Sketch


@dataclass(frozen=True)
class Wedges:
    """A layer of the map. The wedge that is only `planned` is dashed."""

    laid: tuple[Wedge, ...]
    planned: Wedge | None

    def __call__(self, sketch: Sketch) -> None:
        lines = [(wedge, Qt.PenStyle.SolidLine) for wedge in self.laid]
        lines += [(self.planned, Qt.PenStyle.DashLine)] if self.planned else []
        for wedge, style in lines:
            sketch.pen(sketch.colours.warning, 1.5, style, faded(sketch.colours.warning, 0.18))
            sketch.painter.drawPolygon(
                QPolygonF([sketch.view.to_screen(corner) for corner in corners(wedge)])
            )


def wedges(now: Situation) -> Wedges | None:
    zones = (each.state.zone for each in now.fight.combatants.values() if each.can_act)
    laid = tuple(zone.wedge for zone in zones if zone and zone.wedge)
    action = now.fight.result.action if now.fight.result else now.game.action
    planned = action.wedge if isinstance(action, Suppress) else None
    return Wedges(laid, planned) if laid or planned else None
