"""The canvas with its buttons, its menus and its battle map: all that a tab needs to let a scene be built."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMenu, QWidget

from qdr_desktop.i18n import N_, _
from qdr_desktop.models.tabs.battle_maps import BattleMaps
from qdr_desktop.rules.scene.scene import Picture, Thing, Token, Wall
from qdr_desktop.widgets.common.menu_parts import add_action, passing_menu
from qdr_desktop.widgets.common.parts import Button, Note, column, literal
from qdr_desktop.widgets.common.stacking import Flow
from qdr_desktop.widgets.scene.canvas import ALL_TOOLS, SceneCanvas, Tool
from qdr_desktop.widgets.scene.details import ask_details
from qdr_desktop.widgets.scene.map_menu import ENDINGS, MapMenu
from qdr_desktop.widgets.scene.map_view import ZOOM_STEP
from qdr_desktop.widgets.scene.selecting import door_step

Actions = Mapping[str, Callable[[], object]]
# Each tool's button, its tip, and its line in the context menu.
_TOOLS: dict[Tool, tuple[str, str, str]] = {
    "enemy": (N_("+ Enemy"), N_("Add enemies (E on the map)"), N_("Add an enemy here")),
    "friend": (N_("+ Friend"), N_("Add friends (F on the map)"), N_("Add a friend here")),
    "wall": (N_("+ Wall"), N_("Draw walls, which stop a blast (W on the map)"), N_("Add a wall here")),
    "place": (N_("+ Named place"), N_("Mark a place, such as a roof (P on the map)"), N_("Add a place here")),
}
_KEYS = N_(
    "Drag anything, double-click to rename it, or right-click. On the map, N selects the next thing, C a "
    "corner of it, arrows move it, F2 renames and Delete removes it. Ctrl+arrows pan, + and − zoom, 0 fits."
)


def _picture_in(data: QMimeData) -> Path | None:
    paths = (Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile())
    return next((path for path in paths if path.suffix.lower() in ENDINGS), None)


class SceneEditor(QWidget):
    """`footer` follows the zoom buttons. `actions_for` adds a game's lines to a thing's context menu.

    Without the tool "enemy", the tokens are the tab's own: they can be moved, and nothing else.
    """

    def __init__(
        self,
        maps: BattleMaps,
        *footer: QWidget,
        tools: Sequence[Tool] = ALL_TOOLS,
        actions_for: Callable[[Thing], Actions] = lambda _thing: {},
    ) -> None:
        super().__init__()
        self._actions_for = actions_for
        self.canvas = canvas = SceneCanvas(maps.sizes_of)
        canvas.offered, canvas.tokens_fixed = tools, "enemy" not in tools
        self.error = Note()
        self.tools = {
            tool: Button(_(caption), partial(self._toggle, tool), "quiet", _(tip))
            for tool, (caption, tip, _line) in _TOOLS.items()
            if tool in tools
        }
        for button in self.tools.values():
            button.setCheckable(True)
        tip = _("A Universal VTT file (.dd2vtt) or a picture. You can also drop one on the map.")
        self.picture_button = Button(_("Battle map") + " ▾", role="quiet", tip=tip)
        self.map_menu = MapMenu(self.picture_button, canvas, maps)
        self.picture_button.setMenu(self.map_menu)
        zoom = (
            Button("−", lambda: canvas.zoom(1 / ZOOM_STEP), "quiet", _("Zoom out")),
            Button("+", lambda: canvas.zoom(ZOOM_STEP), "quiet", _("Zoom in")),
            Button(_("Fit"), canvas.fit, "quiet", _(_KEYS)),
        )
        header = Flow(*self.tools.values(), self.picture_button, spacing=0)
        buttons = Flow(*zoom, *footer, spacing=0)
        self.setLayout(column(header, (canvas, 1), self.error, buttons, spacing=2))
        self.setAcceptDrops(True)
        canvas.setAccessibleDescription(_(_KEYS))
        canvas.refused.connect(self.error.say)
        canvas.tool_changed.connect(self._show_tool)
        canvas.details_wanted.connect(self._ask_details)

    def _toggle(self, tool: Tool) -> None:
        self.canvas.take_tool("" if self.canvas.tool == tool else tool)

    def _show_tool(self) -> None:
        for tool, button in self.tools.items():
            button.setChecked(tool == self.canvas.tool)

    def _can_rename(self, thing: Thing) -> bool:
        return not (self.canvas.tokens_fixed and isinstance(thing, Token))

    def _ask_details(self, thing_id: str) -> None:
        thing = self.canvas.scene.find(thing_id)
        if isinstance(thing, Picture):
            self.map_menu.ask_for_width()
        elif thing and self._can_rename(thing):
            ask_details(self.canvas, thing)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _picture_in(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _picture_in(event.mimeData()):
            event.acceptProposedAction()
            self.map_menu.open_file(path)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        canvas = self.canvas
        place = QPointF(canvas.mapFrom(self, event.pos()))
        thing = canvas.thing_at(place)
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            thing = canvas.scene.find(canvas.selected)
            place = canvas.view.pinned(thing.points[0])[0] if thing else canvas.view.rect.center()
        elif not canvas.view.rect.contains(place):
            return
        canvas.take_tool("")
        canvas.setFocus(Qt.FocusReason.OtherFocusReason)
        canvas.select(thing.id if thing else "")
        self._menu_for(thing, place).popup(canvas.mapToGlobal(place.toPoint()) + QPoint(2, 2))

    def _menu_for(self, thing: Thing | None, place: QPointF) -> QMenu:
        canvas, menu = self.canvas, passing_menu(self)
        if thing:
            for text, action in self._actions_for(thing).items():
                add_action(menu, literal(text), action)
            if isinstance(thing, Wall) and thing.door:
                add_action(menu, door_step(thing), partial(canvas.swing, thing))
            add_action(menu, _("Rename or change…") + "\tF2", lambda: self._ask_details(thing.id)).setEnabled(
                self._can_rename(thing)
            )
            add_action(menu, _("Remove"), lambda: canvas.remove(thing.id)).setEnabled(not canvas.keeps(thing))
            menu.addSeparator()
        point = canvas.view.snapped(canvas.view.to_ground(place))
        for marker in canvas.overlay.markers:
            if marker.verb:
                add_action(menu, marker.verb, partial(canvas.move_marker, marker.id, point))
        for tool in canvas.offered:
            add_action(menu, _(_TOOLS[tool][2]), partial(canvas.add_at, tool, place))
        return menu
