"""What can still be done about the result of an action or an attack. It brings in the fight's rules."""

from functools import partial

from PySide6.QtWidgets import QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.sr4 import Sr4Model
from qdr_desktop.rules.sr4.solo import words
from qdr_desktop.rules.sr4.solo.odds import EdgeOffer
from qdr_desktop.widgets.common.parts import Button, empty, follow_in_tab_order
from qdr_desktop.widgets.common.stacking import Flow


class SoloOffers(QWidget):
    def __init__(self, model: Sr4Model, after: QWidget) -> None:
        super().__init__()
        self._solo, self._after = model.solo, after
        self._shown: tuple[str, list[EdgeOffer]] = ("", [])
        self.mark: Button | None = None
        self.edge_buttons: list[Button] = []
        self._flow = Flow(spacing=3)
        self.setLayout(self._flow)
        self.setMinimumWidth(1)  # a long offer does not widen the strip
        self._solo.edge_odds.changed.connect(self.show_offers)

    def show_offers(self) -> None:
        solo, played = self._solo, self._solo.shown
        # While the attack is still in its field, the main button marks it.
        left_over = played and played.harms and solo.waits and not solo.enter_marks
        marking, offers = words.marking_words(played) if played and left_over else "", solo.edge_offers
        self.setVisible(bool(marking or offers))
        if (marking, offers) == self._shown:
            return
        self._shown = (marking, offers)
        empty(self._flow)
        self.mark = Button(marking, solo.mark, "offer") if marking else None
        self.edge_buttons = [
            Button(
                words.offer_words(offer, played.result.action),
                partial(solo.spend_edge, offer),
                "chip",
                _("Costs a point of Edge. The figure is what it brings on average."),
            )
            for offer in offers
            if played
        ]
        for button in filter(None, (self.mark, *self.edge_buttons)):
            self._flow.addWidget(button)
        follow_in_tab_order(self._after, self)
