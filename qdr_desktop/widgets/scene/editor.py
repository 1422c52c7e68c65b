"""The canvas with its buttons, its menus and its battle map: all that a tab needs to let a scene be built."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMenu, QWidget

from qdr_desktop.errors import QdrError
from qdr_desktop.i18n import N_, _
from qdr_desktop.models.tabs.battle_maps import ENDINGS, BattleMaps
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.rules.scene.scene import PICTURE_ID, Picture, Scene, Thing, Token
from qdr_desktop.widgets.common.dialogs import ask_file_to_open
from qdr_desktop.widgets.common.menu_parts import add_action, passing_menu
from qdr_desktop.widgets.common.parts import Button, Item, Note, column, literal, row
from qdr_desktop.widgets.scene.canvas import ALL_TOOLS, SceneCanvas, Tool
from qdr_desktop.widgets.scene.details import ask_details, ask_length
from qdr_desktop.widgets.scene.map_view import ZOOM_STEP

Actions = Mapping[str, Callable[[], object]]
# Each tool's button, its tip, and its line in the context menu.
_TOOLS: dict[Tool, tuple[str, str, str]] = {
    "enemy": (N_("+ Enemy"), N_("Add enemies (E on the map)"), N_("Add an enemy here")),
    "friend": (N_("+ Friend"), N_("Add friends (F on the map)"), N_("Add a friend here")),
    "wall": (N_("+ Wall"), N_("Draw walls, which stop a blast (W on the map)"), N_("Add a wall here")),
    "place": (N_("+ Place"), N_("Mark a place, such as a roof (P on the map)"), N_("Add a place here")),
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
        *footer: Item,
        tools: Sequence[Tool] = ALL_TOOLS,
        actions_for: Callable[[Thing], Actions] = lambda _thing: {},
    ) -> None:
        super().__init__()
        self._maps, self._actions_for = maps, actions_for
        self._when_picture_came: Scene | None = None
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
        self.picture_button = Button(
            _("Picture") + " ▾", role="quiet", tip=_("Or drop a battle map on the map")
        )
        self.picture_button.setMenu(menu := QMenu(self.picture_button))
        menu.aboutToShow.connect(lambda: self._fill_picture_menu(menu))
        zoom = (
            Button("−", lambda: canvas.zoom(1 / ZOOM_STEP), "quiet", _("Zoom out")),
            Button("+", lambda: canvas.zoom(ZOOM_STEP), "quiet", _("Zoom in")),
            Button(_("Fit"), canvas.fit, "quiet", _(_KEYS)),
        )
        header = row(*self.tools.values(), None, self.picture_button, spacing=0)
        self.setLayout(
            column(header, (canvas, 1), self.error, row(*zoom, *(footer or [None]), spacing=0), spacing=2)
        )
        self.setAcceptDrops(True)
        canvas.setAccessibleDescription(_(_KEYS))
        canvas.refused.connect(self.error.say)
        canvas.tool_changed.connect(self._show_tool)
        canvas.details_wanted.connect(self._ask_details)
        canvas.measured.connect(lambda start, end: self._ask_length(start, end, _("Length of the line, m")))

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
            half = Point(thing.width / 2, 0)
            self._ask_length(thing.centre.minus(half), thing.centre.plus(half), _("Width of the picture, m"))
        elif thing and self._can_rename(thing):
            ask_details(self.canvas, thing)

    def _ask_length(self, start: Point, end: Point, caption: str) -> None:
        # What was set down on the picture stays on its spot there; what came before keeps its distances.
        untouched = self._when_picture_came == self.canvas.scene.without(PICTURE_ID)
        ask_length(self.canvas, start, end, caption, with_things=not untouched)

    def _fill_picture_menu(self, menu: QMenu) -> None:
        canvas = self.canvas
        menu.clear()
        add_action(menu, _("Choose a battle map…"), self._ask_for_picture)
        for text, action in (
            (_("Scale it by marking a length"), lambda: canvas.take_tool("ruler")),
            (_("Scale it by its width…"), lambda: self._ask_details(PICTURE_ID)),
            (_("Move it"), self._select_picture),
            (_("Remove it"), lambda: canvas.remove(PICTURE_ID)),
        ):
            add_action(menu, text, action).setEnabled(canvas.scene.picture is not None)

    def _select_picture(self) -> None:
        self.canvas.take_tool("")
        self.canvas.select(PICTURE_ID)
        self.canvas.setFocus()

    def _ask_for_picture(self) -> None:
        kinds = _("Pictures ({endings})").format(endings=" ".join(f"*{ending}" for ending in ENDINGS))
        ask_file_to_open(self, _("Choose a battle map"), [kinds], self.lay_picture)

    def lay_picture(self, path: Path) -> None:
        """Across the view, until it is scaled."""
        canvas, view = self.canvas, self.canvas.view
        try:
            key, size = self._maps.add(path)
        except QdrError as error:
            self.error.say(str(error))
            return
        pixel = min(view.width / size.width(), view.height / size.height()) / view.scale
        half = Point(size.width(), size.height()).times(pixel / 2)
        corners = (view.centre.minus(half), view.centre.plus(half))
        if canvas.change(
            _("Add a picture"), lambda: canvas.scene.having(Picture(key, view.centre, 1, 1).placed(corners))
        ):
            self._when_picture_came = canvas.scene.without(PICTURE_ID)
            canvas.take_tool("ruler")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _picture_in(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _picture_in(event.mimeData()):
            event.acceptProposedAction()
            self.lay_picture(path)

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
