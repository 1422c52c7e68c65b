"""What the player sees: the map with their belief and the impacts, the calls, and never a true distance."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.shot import ShotModel
from qdr_desktop.rules.ballistic.words import BEHIND, player_advice
from qdr_desktop.widgets.common.fields import Choice, TextField, translated
from qdr_desktop.widgets.common.parts import (
    Button,
    Note,
    ShortLabel,
    announce,
    box,
    card,
    column,
    heading,
    label,
    row,
)
from qdr_desktop.widgets.common.result_view import Headline
from qdr_desktop.widgets.common.stacking import Arranged
from qdr_desktop.widgets.common.theme import scaled
from qdr_desktop.widgets.scene.map_view import MapView
from qdr_desktop.widgets.shot.corrections import Corrections
from qdr_desktop.widgets.shot.overlays import player_side


class PlayerPane(QWidget):
    closed = Signal()

    def __init__(self, model: ShotModel) -> None:
        super().__init__()
        self._model = model
        self.headline, self.detail = Headline(44, centred=True), ShortLabel()
        self.belief = label(role="strong", wrap=True)
        for text in (self.detail, self.belief):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.map = MapView(model.maps.sizes_of)
        self.estimate = Button(
            _("Estimate again"), model.estimate, "offer", _("The target or you have moved")
        )
        self.behind = Choice(translated(BEHIND.items()))
        self.behind.setAccessibleName(_("Aim"))
        self.behind.setToolTip(_("A shot always falls short of its aim, and more so the farther it goes."))
        self.behind.edited.connect(model.aim_behind)
        self.corrections = Corrections(model)
        self._allowance = label(role="small", wrap=True)
        self.fire = Button("", model.roll_for_player, "primary")
        self.dice, self._error = TextField(hint=_("Dice from the table"), letters=14), Note()
        self.dice.setAccessibleName(_("Dice from the table"))
        self.dice.edited.connect(model.set_typed_dice)
        fit = Button(_("Fit the map"), self.map.fit, "quiet")
        ground = box(column((self.map, 1), row(fit, None), spacing=0))
        ground.setMinimumHeight(scaled(220))
        aiming = box(
            column(
                self.estimate,
                heading(_("Aim")),
                self.behind,
                heading(_("Correct the aim")),
                self._allowance,
                self.corrections,
                None,
                spacing=4,
            )
        )
        trigger = box(column(self._error, self.dice, self.fire, spacing=4))
        body = Arranged(
            lambda: row((ground, 1), column((aiming, 1), trigger), spacing=10),
            lambda: column((ground, 1), trigger, aiming),
        )
        self.setLayout(column(card(self.headline, self.detail, self.belief, (body, 1), spacing=5)))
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
        waiting = _("Where is the target?") if model.awaits_estimate else _("Ready to fire")
        self.headline.show_text(report.headline if report else waiting, report.tone if report else "muted")
        self.detail.setText(report.detail if report else "")
        self.belief.setText(player_advice(model.value))
        self.map.show_scene(*player_side(model))
        self.behind.setEnabled(belief is not None)
        self.behind.show_value(model.value.behind)
        self.corrections.follow()
        self._allowance.setText(self._next_step())
        self.fire.set_caption(_("Estimate") if model.awaits_estimate else _("Fire"))
        self.estimate.setVisible(bool(model.value.target) and belief is not None and not model.has_estimated)
        self.dice.show_value(model.typed_dice)
        self._error.say(str(model.error or ""))

    def _next_step(self) -> str:
        if self.corrections.isEnabled():
            return _("Correct once, then fire again.")
        if self._model.awaits_estimate:
            return _("Estimate first, then fire.")
        return _("Fire first, and see where it falls.")

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
