"""The menu of the battle map under a scene: opening one, and scaling, moving or removing it."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from qdr_desktop.errors import QdrError
from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.battle_maps import BattleMaps
from qdr_desktop.rules.scene.editing import laid_on
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.rules.scene.scene import PICTURE_ID, Picture, Scene
from qdr_desktop.storage.exchange.formats import MAP_ENDINGS, PICTURE_ENDINGS
from qdr_desktop.widgets.common.dialogs import ask_file_to_open
from qdr_desktop.widgets.common.menu_parts import add_action
from qdr_desktop.widgets.common.parts import literal
from qdr_desktop.widgets.scene.canvas import SceneCanvas
from qdr_desktop.widgets.scene.details import ask_length

ENDINGS = MAP_ENDINGS + PICTURE_ENDINGS


class MapMenu(QMenu):
    """The menu for battle maps. It changes the scene through the canvas, like any other edit."""

    def __init__(self, parent: QWidget, canvas: SceneCanvas, maps: BattleMaps) -> None:
        super().__init__(parent)
        self._canvas, self._maps = canvas, maps
        self._when_picture_came: Scene | None = None
        self.aboutToShow.connect(self._fill)
        canvas.measured.connect(lambda start, end: self._ask_length(start, end, _("Length of the line, m")))

    def _fill(self) -> None:
        canvas, picture = self._canvas, self._canvas.scene.picture
        self.clear()
        add_action(self, _("Open a map or a picture…"), self._ask_for_file)
        for name, scene in self._maps.saved():
            add_action(
                self, literal(_("Use the map of {name}").format(name=name)), partial(self._lay_map, scene)
            )
        self.addSeparator()
        if picture and picture.squares:
            add_action(self, _("Size of a square…"), partial(self._ask_for_square, picture.squares, picture))
        for text, action in (
            (_("Scale it by marking a length"), lambda: canvas.take_tool("ruler")),
            (_("Scale it by its width…"), self.ask_for_width),
            (_("Move it"), self._select_picture),
            (_("Remove it"), lambda: canvas.remove(PICTURE_ID)),
        ):
            add_action(self, text, action).setEnabled(picture is not None)

    def _ask_for_square(self, squares: float, picture: Picture) -> None:
        corner = picture.centre.plus(Point(picture.width / squares, 0))
        ask_length(self._canvas, picture.centre, corner, _("Size of a square, m"), with_things=True)

    def ask_for_width(self) -> None:
        if picture := self._canvas.scene.picture:
            half = Point(picture.width / 2, 0)
            self._ask_length(
                picture.centre.minus(half), picture.centre.plus(half), _("Width of the picture, m")
            )

    def _ask_length(self, start: Point, end: Point, caption: str) -> None:
        # What was set down on the picture stays on its spot there; what came before keeps its distances.
        untouched = self._when_picture_came == self._canvas.scene.without(PICTURE_ID)
        ask_length(self._canvas, start, end, caption, with_things=not untouched)

    def _select_picture(self) -> None:
        self._canvas.take_tool("")
        self._canvas.select(PICTURE_ID)
        self._canvas.setFocus()

    def _ask_for_file(self) -> None:
        kinds = _("Battle maps and pictures ({endings})").format(
            endings=" ".join(f"*{each}" for each in ENDINGS)
        )
        ask_file_to_open(self._canvas, _("Choose a battle map"), [kinds], self.open_file)

    def open_file(self, path: Path) -> None:
        """A file that cannot be used changes nothing, and the canvas says why."""
        try:
            if path.suffix.lower() in MAP_ENDINGS:
                battle_map = self._maps.add_with_walls(path)
                if self._lay_map(battle_map.scene):
                    self._maps.told.emit(battle_map.summary, False)
            else:
                self._lay_picture(path)
        except QdrError as error:
            self._canvas.refused.emit(str(error))

    def _lay_map(self, battle_map: Scene) -> bool:
        """Lays a battle map on the scene. Unlike a plain picture, it is in scale already."""
        canvas = self._canvas
        is_laid = canvas.change(_("Open a battle map"), lambda: laid_on(canvas.scene, battle_map))
        canvas.take_tool("")
        canvas.fit()
        return is_laid

    def _lay_picture(self, path: Path) -> None:
        """Lays a plain picture across the view, where it lies until it is scaled."""
        canvas, view = self._canvas, self._canvas.view
        key, size = self._maps.add(path)
        pixel = min(view.width / size.width(), view.height / size.height()) / view.scale
        half = Point(size.width(), size.height()).times(pixel / 2)
        picture = Picture(key, view.centre, 1, 1).placed((view.centre.minus(half), view.centre.plus(half)))
        if canvas.change(_("Add a picture"), lambda: canvas.scene.without(PICTURE_ID).having(picture)):
            self._when_picture_came = canvas.scene.without(PICTURE_ID)
            canvas.take_tool("ruler")
