"""The Ballistic Shot tab's page: the GM's view, or the player's."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut

from qdr_desktop.i18n import _
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.models.tabs.shot import ShotModel
from qdr_desktop.widgets.common.parts import Button, Scroller, box, card, column, row, styled
from qdr_desktop.widgets.common.result_view import ResultParts
from qdr_desktop.widgets.common.tab_view import TabView
from qdr_desktop.widgets.common.theme import scaled
from qdr_desktop.widgets.shot.inputs import ShotInputs
from qdr_desktop.widgets.shot.map_panel import MapPanel
from qdr_desktop.widgets.shot.odds_panel import OddsPanel
from qdr_desktop.widgets.shot.player_pane import PlayerPane


class ShotView(TabView[ShotModel]):
    def __init__(self, workspace: Workspace) -> None:
        invitation = _("Drag the aim, then fire. Drag anyone to move them, and double-click to name them.")
        super().__init__(workspace, "shot", ResultParts(invitation, 40), _("Fire"))
        model, result = self.model, self.result
        self.inputs, self.odds = ShotInputs(workspace, model, self.form), OddsPanel(model)
        self.map = MapPanel(workspace, model, self.copy_button())
        self.canvas = self.map.canvas
        self.first_field = self.form["target"]
        typed = self.typed_dice(
            _("Luck and bad luck for the shot, then luck and bad luck for the side: 7 6 3 5")
        )
        left = card(
            (Scroller(column(self.inputs), 208), 1),
            self.error,
            self.form.line(typed, captions=False),
            self.roll_button,
        )
        # Of a fixed height, so that the map does not jump with each result.
        consequence = Scroller(column(styled(result.detail, ""), None, spacing=0))
        consequence.setFixedHeight(scaled(32))
        middle = card(result.headline, consequence, (self.map, 1), spacing=0)
        right = card(
            Scroller(column(self.odds, result.name, result.dice, (result.working, 1), spacing=5), 188)
        )
        self._gm_view = box(row(left, (middle, 1), right))
        self.player = PlayerPane(model)
        self.player_window: PlayerPane | None = None
        self.switch_view = Button(
            "", lambda: workspace.set_player_view(not workspace.player_view, workspace.player_window), "quiet"
        )
        tip = _("The player view in a window of its own, to share on a screen")
        self.second_window = Button(_("Player window"), self._open_player_window, "quiet", tip)
        header = self.header(self.switch_view, self.second_window)
        self.finish(column(header, (self._gm_view, 1), (self.player, 1), spacing=4))
        workspace.player_view_changed.connect(self._show_side)
        self._show_side()

    def _open_player_window(self) -> None:
        workspace = self.workspace
        if not self.player_window:
            self.player_window = window = PlayerPane(self.model)
            window.setParent(self, Qt.WindowType.Window)
            window.setWindowTitle(_("Player view"))
            window.resize(760, 540)
            window.closed.connect(lambda: workspace.set_player_view(workspace.player_view, in_window=False))
            QShortcut(QKeySequence("Ctrl+R"), window, self.model.roll_for_player)
            window.dice.returnPressed.connect(self.model.roll_for_player)
        workspace.set_player_view(workspace.player_view, in_window=True)
        self.player_window.show()
        self.player_window.raise_()

    def _show_side(self) -> None:
        hidden = self.model.in_players_hands = self.workspace.player_view
        self._gm_view.setVisible(not hidden)
        self.player.setVisible(hidden)
        self.switch_view.set_caption(_("Back to the GM's view") if hidden else _("Player view"))
        self.first_field = self.player.fire if hidden else self.form["target"]
        self._follow_value()

    def show_value(self) -> None:
        self.inputs.show_value()

    def show_result(self) -> None:
        super().show_result()
        if report := self.model.report:
            self.result.detail.setText(report.detail)  # in full, since it scrolls here
