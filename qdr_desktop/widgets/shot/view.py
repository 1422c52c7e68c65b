"""The Ballistic Shot tab's page: the GM's view, or the player's."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLayout

from qdr_desktop.i18n import _
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.models.tabs.shot import ShotModel
from qdr_desktop.widgets.common.manual_key import add_manual_key
from qdr_desktop.widgets.common.parts import Button, Scroller, box, card, column, row, styled
from qdr_desktop.widgets.common.result_view import ResultParts
from qdr_desktop.widgets.common.save_dialog import ask_to_save
from qdr_desktop.widgets.common.stacking import Arranged
from qdr_desktop.widgets.common.tab_view import TabView
from qdr_desktop.widgets.common.theme import scaled
from qdr_desktop.widgets.shot.inputs import ShotInputs
from qdr_desktop.widgets.shot.map_panel import MapPanel
from qdr_desktop.widgets.shot.player_pane import PlayerPane

_SIDE_WIDTH = 236


class ShotView(TabView[ShotModel]):
    def __init__(self, workspace: Workspace) -> None:
        invitation = _(
            "Drag the shooter and the target into place, then fire. To aim elsewhere, click the ground. "
            "The shading shows where the shot may land."
        )
        super().__init__(workspace, "shot", ResultParts(invitation, 40), _("Fire"))
        model = self.model
        self.inputs = ShotInputs(workspace, model, self.form)
        self.odds = self.inputs.odds
        self.map = MapPanel(workspace, model, self.copy_button())
        self.canvas = self.map.canvas
        self.first_field = self.form["target"]
        self._gm_view = self._lay_out_gm_view()
        self.player = PlayerPane(model)
        self.player_window: PlayerPane | None = None
        self.new_scene = Button(
            _("New scene"), model.new_scene, "quiet", _("One shooter and one target. This scene is kept.")
        )
        self.switch_view = Button(
            "",
            lambda: workspace.set_player_view(not workspace.player_view, workspace.player_window),
            "quiet",
            _("The player's side of the table, where the true distance is hidden"),
        )
        tip = _("The player view in a window of its own, to share on a screen")
        self.second_window = Button(_("Player window"), self._open_player_window, "quiet", tip)
        self._scene_buttons = box(row(self.new_scene, self.switch_view, self.second_window, spacing=2))
        self._in_header, self._under_header = row(self._scene_buttons), row(None)
        header = column(self.header(box(self._in_header)), self._under_header, spacing=0)
        self.finish(column(header, (self._gm_view, 1), (self.player, 1), spacing=4))
        model.changed.connect(self._hide_from_player)
        workspace.player_view_changed.connect(self._show_side)
        self._show_side()

    def _lay_out_result(self) -> QLayout:
        result = self.result
        self.working_button = Button(
            "", self._toggle_working, "fold", _("The dice, and each step of the rule")
        )
        # Of fixed heights, so that the map does not jump with each result.
        sentence = Scroller(column(styled(result.detail, ""), None, spacing=0))
        sentence.setFixedHeight(scaled(34))
        self._working = box(row((column(result.name, (result.dice, 1), spacing=2), 2), (result.working, 3)))
        self._working.setFixedHeight(scaled(124))
        self._show_working(is_open=False)
        return column(row((result.headline, 1), self.working_button), sentence, self._working, spacing=0)

    def _lay_out_gm_view(self) -> Arranged:
        typed = self.typed_dice(
            _("Four d10: luck and bad luck for the range, then luck and bad luck for the side: 7 6 3 5")
        )
        self._scrolled_inputs = column(self.inputs)
        self._scroller = Scroller(self._scrolled_inputs, _SIDE_WIDTH)
        self._side = column(
            (self._scroller, 1),
            self.error,
            self.form.line(typed, captions=False),
            self.roll_button,
            margin=10,
        )
        side, ground = box(self._side, "card"), card(self._lay_out_result(), (self.map, 1), spacing=0)
        return Arranged(lambda: row(side, (ground, 1)), lambda: column((ground, 1), side))

    def show_width(self) -> None:
        """A narrow page scrolls as a whole. Fire then stands under the map, and the fields follow it."""
        (self._side if self.narrow else self._scrolled_inputs).addWidget(self.inputs)
        (self._under_header if self.narrow else self._in_header).addWidget(self._scene_buttons)
        self._scroller.setHidden(self.narrow)
        self.canvas.setMinimumHeight(scaled(220 if self.narrow else 160))

    def _toggle_working(self) -> None:
        self._show_working(is_open=self._working.isHidden())

    def _show_working(self, *, is_open: bool) -> None:
        self._working.setHidden(not is_open)
        self.working_button.set_caption(f"{'▾' if is_open else '▸'} {_('Working')}")
        state = _("{title}, open") if is_open else _("{title}, closed")
        self.working_button.setAccessibleName(state.format(title=_("Working")))

    def _open_player_window(self) -> None:
        workspace = self.workspace
        if not self.player_window:
            self.player_window = window = PlayerPane(self.model)
            window.setParent(self, Qt.WindowType.Window)
            window.setProperty("narrow", False)  # it does not follow the width of the tab
            window.setWindowTitle(_("Player view"))
            add_manual_key(window, "shot.md#play-without-knowing-the-distance")
            window.resize(860, 580)
            window.closed.connect(lambda: workspace.set_player_view(workspace.player_view, in_window=False))
            QShortcut(QKeySequence("Ctrl+R"), window, self.model.roll_for_player)
            window.dice.returnPressed.connect(self.model.roll_for_player)
        workspace.set_player_view(workspace.player_view, in_window=True)
        self.player_window.show()
        self.player_window.raise_()

    def _show_side(self) -> None:
        hidden = self.model.in_players_hands = self.workspace.player_view
        self._gm_view.setVisible(not hidden)
        self.new_scene.setVisible(not hidden)
        self.player.setVisible(hidden)
        self.switch_view.set_caption(_("Back to the GM's view") if hidden else _("Player view"))
        self.first_field = self.player.fire if hidden else self.form["target"]
        self._follow_value()
        self._hide_from_player()

    def _hide_from_player(self) -> None:
        if self.model.in_players_hands:
            self.revert.hide()

    def show_value(self) -> None:
        self.inputs.show_value()

    def show_result(self) -> None:
        super().show_result()
        if report := self.model.report:
            self.result.detail.setText(report.detail)  # in full, since it scrolls here

    def ask_to_save(self) -> None:
        if not (own_place := self.model.place_for_example):
            super().ask_to_save()
        elif not self._refuses():
            group, name = own_place
            ask_to_save(self, self.model, name, group)
