"""What the player sees: the map with their belief and the impacts, the calls, and never a true distance."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.shot import ShotModel
from qdr_desktop.phrases import metres, sentences
from qdr_desktop.rules.ballistic.spotting import CORRECTIONS, spoken
from qdr_desktop.widgets.common.fields import TextField
from qdr_desktop.widgets.common.parts import Button, Note, announce, card, column, heading, label, row
from qdr_desktop.widgets.common.result_view import Headline
from qdr_desktop.widgets.scene.map_view import MapView
from qdr_desktop.widgets.shot.overlays import player_side


class PlayerPane(QWidget):
    closed = Signal()

    def __init__(self, model: ShotModel) -> None:
        super().__init__()
        self._model = model
        self.headline, self.belief = Headline(56, centred=True), label(role="medium", wrap=True)
        self.belief.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.map = MapView(model.maps.sizes_of)
        self.estimate = Button(_("Estimate"), model.estimate, "offer")
        self.corrections = buttons = {
            key: Button(_(each.label), partial(model.correct, each)) for key, each in CORRECTIONS.items()
        }
        self.fire = Button("", model.roll_for_player, "primary")
        self.dice, self._error = TextField(hint=_("Dice from the table"), letters=14), Note()
        self.dice.setAccessibleName(_("Dice from the table"))
        self.dice.edited.connect(model.set_typed_dice)
        controls = column(
            self.estimate,
            heading(_("Correct")),
            buttons["much farther"],
            buttons["farther"],
            row((buttons["left"], 1), (buttons["right"], 1), spacing=4),
            row((buttons["much left"], 1), (buttons["much right"], 1), spacing=4),
            buttons["nearer"],
            buttons["much nearer"],
            None,
            Button(_("Fit the map"), self.map.fit, "quiet"),
            self._error,
            self.dice,
            self.fire,
            spacing=4,
        )
        self.setLayout(
            column(card(self.headline, self.belief, (row((self.map, 1), controls, spacing=10), 1)))
        )
        model.changed.connect(self._follow)
        model.result_changed.connect(self._follow)
        model.rolled.connect(self._announce)

    def _announce(self) -> None:
        if self.isVisible():
            announce(self.headline, self.headline.text())

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        model = self._model
        report, belief = model.player_report, model.value.belief
        self.headline.show_text(
            report.headline if report else _("Ready to fire"), report.tone if report else "muted"
        )
        thought = _("Estimate where the target is, then fire.")
        if belief is not None:
            thought = _("You think it is about {distance} away.").format(distance=metres(spoken(belief)))
        self.belief.setText(sentences(report.detail if report else "", thought))
        self.map.show_scene(*player_side(model))
        for button in self.corrections.values():
            button.setEnabled(belief is not None)
        self.fire.set_caption(_("Estimate") if model.awaits_estimate else _("Fire"))
        self.estimate.setEnabled(model.value.target is not None and not model.has_estimated)
        self.dice.show_value(model.typed_dice)
        self._error.say(str(model.error or ""))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
