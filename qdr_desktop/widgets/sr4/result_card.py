"""The result of an SR4 roll, what can still be done about it, and its working."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame, QWidget

from qdr_desktop.i18n import N_, _
from qdr_desktop.models.tabs.sr4 import Sr4Model
from qdr_desktop.phrases import percent
from qdr_desktop.rules.sr4.pools.play import EdgeUse
from qdr_desktop.widgets.common.parts import Button, ShortLabel, box, column, label, row, set_flag, styled
from qdr_desktop.widgets.common.result_view import ResultParts
from qdr_desktop.widgets.common.stacking import Flow
from qdr_desktop.widgets.sr4.unfolder import Unfolder

if TYPE_CHECKING:
    from qdr_desktop.widgets.sr4.solo_offers import SoloOffers

_EDGE_BUTTONS: dict[EdgeUse, str] = {
    "reroll": N_("Reroll misses"),
    "after": N_("Add Edge dice"),
    "long_shot": N_("Long shot"),
    "negate": N_("Negate glitch"),
}
_LEGEND = N_(
    "! is a hit, » an extra throw, ≡G a glitch and ≡C a critical glitch. "
    "The formula reads shrun4(die, dice, hit from, roll again from, fails up to)."
)


class ResultCard(QFrame):
    def __init__(self, model: Sr4Model, result: ResultParts, copy: QWidget) -> None:
        super().__init__()
        self._model, self._result = model, result
        tip = _("Costs a point of Edge. A figure is the chance that it rescues the test.")
        self.edge_buttons = {
            use: Button(_(text), partial(model.spend_edge, use), "offer", tip)
            for use, text in _EDGE_BUTTONS.items()
        }
        self.roll_on = Button(_("Next roll"), model.roll_on, "offer")
        self.roll_to_end = Button(_("To the end"), lambda: model.roll_on(to_the_end=True), "offer")
        self.restart = Button(_("Start again"), model.roll, "quiet")
        self._edge_caption, self.formula = label(_("Edge:"), "muted"), ShortLabel("small")
        offers = Flow(
            self.roll_on, self.roll_to_end, self.restart, self._edge_caption, *self.edge_buttons.values()
        )
        working = box(column(result.working, self.formula, label(_(_LEGEND), "small", wrap=True), spacing=2))
        self.unfolder = Unfolder(_("Working"), working, model.services.store)
        self._copy = copy
        self.solo_offers: SoloOffers | None = None
        self._offers_area = column(offers, spacing=0)
        styled(self, "card").setLayout(
            column(
                result.headline,
                result.detail,
                (result.dice, 1),
                self._offers_area,
                row(self.unfolder, (result.name, 1), copy, spacing=4),
                working,
                spacing=3,
                margin=8,
            )
        )
        self.unfolder.follow_setting("sr4/working_open", open_at_first=False)
        model.rescue.changed.connect(self.show_state)

    def show_state(self) -> None:
        model = self._model
        uses, rescue = model.edge_uses, model.rescue.fresh or {}
        self._edge_caption.setVisible(bool(uses))
        for use, button in self.edge_buttons.items():
            button.setVisible(use in uses)
            button.set_caption(_(_EDGE_BUTTONS[use]) + (f" {percent(rescue[use])}" if use in rescue else ""))
        for button in (self.roll_on, self.roll_to_end):
            button.setVisible(bool(model.outcome and model.outcome.can_continue))
        self.restart.setVisible(model.continues)
        self.formula.setText(model.formula)
        self._copy.setVisible(bool(model.entry) or self.unfolder.is_open)
        self._show_name()
        if not model.report:
            self._invite()
        if model.shows_solo and not self.solo_offers:
            from qdr_desktop.widgets.sr4.solo_offers import SoloOffers  # it brings in the fight's rules

            self.solo_offers = SoloOffers(model, self.restart)
            self._offers_area.addWidget(self.solo_offers)
        if self.solo_offers:
            self.solo_offers.show_offers()

    def _invite(self) -> None:
        """Before the first roll, it says what to do next."""
        model, result = self._model, self._result
        result.show_report(None)
        if model.error:
            result.headline.show_text(_("Not ready yet"), "muted")
            result.detail.setText(_("Mend the input, then press Enter."))
        elif model.value.source or model.value.attacked:
            result.detail.setText(_("Press Enter to roll."))

    def _show_name(self) -> None:
        """An earlier result fades, so that it does not pass for that of what has just been loaded."""
        model, name = self._model, self._result.name
        is_earlier = bool(model.entry) and not model.shows_loaded_roll
        name.setText(_("Earlier: {roll}").format(roll=model.result_name) if is_earlier else model.result_name)
        set_flag(name, "role", "warning" if is_earlier else "strong")
        self._result.headline.set_faded(is_earlier)
        self._result.dice.set_faded(is_earlier)
