"""The GM's map: the scene's editor, tied to the tab's model."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.models.tabs.shot import ShotModel
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.rules.scene.scene import Thing, Token
from qdr_desktop.widgets.common.dialogs import ask_file_to_save
from qdr_desktop.widgets.common.menu_parts import menu_button
from qdr_desktop.widgets.common.parts import Button, column
from qdr_desktop.widgets.scene.canvas import SceneCanvas
from qdr_desktop.widgets.scene.editor import Actions, SceneEditor
from qdr_desktop.widgets.shot.overlays import AIM, BELIEF, around, gm_overlay


class MapPanel(QWidget):
    def __init__(self, workspace: Workspace, model: ShotModel, copy_button: Button) -> None:
        super().__init__()
        self._workspace, self._model = workspace, model
        self._grid = False
        self._document = model.held.unsaved_id  # it is new with each scene that is loaded
        more = {
            _("Grid or range rings"): self.toggle_grid,
            _("Clear the impacts"): model.clear_impacts,
            _("Copy the map"): lambda: QApplication.clipboard().setImage(self.canvas.image()),
            _("Copy the map as SVG"): self._copy_svg,
            _("Save the map…"): lambda: ask_file_to_save(
                self, _("Save the map"), _("Shot"), {"PNG": ".png", "SVG": ".svg"}, self.save_picture
            ),
        }
        self.close_up = Button(_("Close up"), self._close_in, "quiet", _("Look at the target's surroundings"))
        footer = (self.close_up, menu_button(_("More"), more), copy_button)
        self.editor = SceneEditor(model.maps, *footer, actions_for=self._actions_for)
        self.canvas: SceneCanvas = self.editor.canvas
        canvas = self.canvas
        self.setLayout(column(self.editor))
        canvas.setAccessibleName(_("Map of the shot"))
        canvas.edited.connect(model.stage)
        canvas.marker_moved.connect(self._move_marker)
        canvas.ground_clicked.connect(self._aim_at_click)
        canvas.gesture_ended.connect(model.services.history.end_gesture)
        canvas.impact_chosen.connect(model.choose_impact)
        for key, select in (("A", lambda: canvas.select(AIM)), ("T", self._select_target)):
            QShortcut(QKeySequence(key), canvas, select, context=Qt.ShortcutContext.WidgetShortcut)
        for signal in (model.changed, model.result_changed, model.odds.chances.changed):
            signal.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        model, canvas = self._model, self.canvas
        canvas.kept = {model.value.shooter_id}
        canvas.show_scene(model.value.scene, gm_overlay(model, grid=self._grid))
        if (document := model.held.unsaved_id) != self._document:
            self._document = document
            canvas.take_tool("")
            canvas.fit()

    def _move_marker(self, marker_id: str, to: Point) -> None:
        if marker_id == BELIEF:
            self._model.move_belief(to)
        else:
            self._model.move_aim(to)

    def _aim_at_click(self, at: Point) -> None:
        self.canvas.move_marker(AIM, at)

    def _select_target(self) -> None:
        if target := self._model.value.target:
            self.canvas.select(target.id)

    def _actions_for(self, thing: Thing) -> Actions:
        model, value = self._model, self._model.value
        if not isinstance(thing, Token) or thing == value.shooter:
            return {}
        if thing.side == "friend":
            return {_("Make this the shooter"): partial(model.choose_shooter, thing.id)}
        actions = {_("Aim at this enemy"): partial(model.aim_at_enemy, thing.id)}
        if thing != value.target:
            actions[_("Make this the target")] = partial(model.choose_target, thing.id)
        return actions

    def toggle_grid(self) -> None:
        self._grid = not self._grid
        self._follow()

    def _close_in(self) -> None:
        value, chances = self._model.value, self._model.odds.chances.value
        aim, scatter = (
            value.on_map(value.aim, value.aim_bearing),
            chances.impacts.median_miss if chances else 0,
        )
        radius = max(1.4 * value.radius, 1.5 * min(scatter, value.scenario.target / 4))
        self.canvas.look_at([aim, *around(value.target.at if value.target else aim, radius)])

    def _copy_svg(self) -> None:
        data, svg = QMimeData(), self.canvas.svg()
        data.setData("image/svg+xml", svg)
        data.setText(svg.decode())
        QApplication.clipboard().setMimeData(data)

    def save_picture(self, path: Path) -> None:
        with self._workspace.reporting():
            self._model.save_picture(
                path, self.canvas.svg() if path.suffix.lower() == ".svg" else self.canvas.png()
            )
            self._workspace.told.emit(_("Saved {file}.").format(file=path.name), False)
