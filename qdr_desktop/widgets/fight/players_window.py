"""The fight as the players may see it, for a second screen or a shared one."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.battle_maps import BattleMaps
from qdr_desktop.models.tabs.fight.tab import FightModel
from qdr_desktop.rules.fight.ground import token_id
from qdr_desktop.rules.fight.view import ground_view, public_roll, view
from qdr_desktop.widgets.common.manual_key import add_manual_key
from qdr_desktop.widgets.common.parts import ShortLabel, box, card, column, fit_screen, row
from qdr_desktop.widgets.common.result_view import Headline, ResultParts
from qdr_desktop.widgets.fight.roster import RosterList
from qdr_desktop.widgets.scene.map_view import MapView
from qdr_desktop.widgets.scene.overlay import Overlay


class PlayersWindow(QWidget):
    """The fight for the players' screen. It shows only what `rules/fight/view.py` gives them."""

    def __init__(self, parent: QWidget, model: FightModel) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._model = model
        self.setWindowTitle(_("The fight, for the players"))
        add_manual_key(self, "fight.md#the-map-and-the-players-window")
        self.turn, self.acting, self.roster = ShortLabel("strong"), Headline(40), RosterList()
        self.roster.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.result = result = ResultParts("")
        result.dice.keep_small()
        self.map = MapView(BattleMaps(model.services).sizes_of)
        self._map_card = box(column(self.map, margin=5), "card")
        self._result_card = card(
            result.name, result.headline, result.detail, (result.dice, 9), None, spacing=3
        )
        order = card(self.turn, self.acting, (self.roster, 1), spacing=3)
        self._right = column((self._map_card, 3), (self._result_card, 1))
        self.setLayout(row((order, 1), (self._right, 2), margin=6))
        fit_screen(self, QSize(1000, 620))
        model.changed.connect(self._follow)
        model.result_changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        if not self.isVisible() or not self._model.settled:
            return
        fight = self._model.fight
        overview = view(fight, "players")
        self.roster.show_rows(overview.rows, None, None)
        turn = _("Turn {turn} · pass {number}").format(turn=overview.turn, number=overview.pass_number)
        self.turn.setText(turn if overview.turn else _("No order yet"))
        acting = next((each.entry for each in overview.rows if each.acting), None)
        self.acting.show_text(_("{name} acts").format(name=acting.name) if acting else "", "plain")
        self._map_card.setVisible(fight.ground.in_use)
        if fight.ground.in_use:
            fallen = {token_id(each.entry.id) for each in overview.rows if each.vitals.out}
            overlay = Overlay(fallen=fallen, actor=token_id(acting.id) if acting else "")
            self.map.show_scene(ground_view(fight), overlay)
        self._show_roll()

    def _show_roll(self) -> None:
        roll, entry = self._model.shown, self._model.entry
        counts = roll is not None and not (entry and entry.mark)
        report = public_roll(roll.outcome, roll.inputs, self._model.value) if roll and counts else None
        self.result.show_report(report)
        if report is None:
            self.result.headline.show_text("", "muted")
        actor = roll.inputs.roster.get(roll.outcome.actor) if roll and report else None
        self.result.name.setText(actor.name if actor and actor.side == "runners" else "")
