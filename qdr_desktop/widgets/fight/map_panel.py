"""The fight's map: the scene's editor, with the combatants as its tokens."""

import dataclasses

from PySide6.QtWidgets import QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.battle_maps import BattleMaps
from qdr_desktop.models.tabs.fight.tab import FightModel
from qdr_desktop.rules.fight import commands
from qdr_desktop.rules.fight.ground import token_id
from qdr_desktop.rules.scene.scene import Scene
from qdr_desktop.widgets.common.parts import column
from qdr_desktop.widgets.fight.page import GamePage
from qdr_desktop.widgets.scene.editor import SceneEditor


class MapPanel(QWidget):
    def __init__(self, model: FightModel, *footer: QWidget) -> None:
        super().__init__()
        self._model, self._document = model, model.held.unsaved_id
        self._page: GamePage | None = None
        self.editor = SceneEditor(BattleMaps(model.services), *footer, tools=("wall",))
        self.canvas = canvas = self.editor.canvas
        self.setLayout(column(self.editor))
        canvas.setAccessibleName(_("Map of the fight"))
        canvas.edited.connect(self._store)
        canvas.gesture_ended.connect(model.services.history.end_gesture)
        canvas.selection_changed.connect(self._pick)
        canvas.ground_clicked.connect(lambda at: self._page and self._page.aim_at_spot(at))
        canvas.marker_moved.connect(lambda _marker, at: self._page and self._page.aim_at_spot(at))

    def _store(self, scene: Scene, text: str, gesture: bool) -> None:
        self._model.send(commands.EditMap(scene), text, typed=gesture)

    def _pick(self, token: str) -> None:
        for who in self._model.value.roster.ids:
            if token_id(who) == token:
                self._model.select(who)

    def show_page(self, page: GamePage) -> None:
        model, self._page = self._model, page
        fight = model.fight
        ground, actor, target = fight.ground, fight.actor_id, fight.target_id
        fallen = {token_id(who) for who in fight.roster.ids if fight.is_out(who)}
        overlay = dataclasses.replace(page.overlay(), fallen=fallen)
        if actor is not None and (here := ground.at(actor)):
            there = (
                overlay.markers[0].at
                if overlay.markers
                else ground.at(target)
                if target is not None
                else None
            )
            facing = there.minus(here).bearing if there else 0.0
            overlay = dataclasses.replace(overlay, actor=token_id(actor), facing=facing)
        self.canvas.show_scene(ground.scene, overlay)
        if model.held.unsaved_id != self._document:
            self._document = model.held.unsaved_id
            self.canvas.take_tool("")
            self.canvas.fit()
