"""A row of buttons that comes and goes with the formula or the bag."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QWidget

from qdr_desktop.i18n import _
from qdr_desktop.widgets.common.menu_parts import menu_button
from qdr_desktop.widgets.common.parts import Button, empty, follow_in_tab_order, literal, tooltip
from qdr_desktop.widgets.common.stacking import Flow
from qdr_desktop.widgets.common.theme import scaled


class Offer(NamedTuple):
    caption: str
    tip: str = ""


class OneLineFlow(Flow):
    """A flow that asks for the room of one line, and wraps only if it gets less."""

    def sizeHint(self) -> QSize:
        sizes = [item.sizeHint() for item in filter(None, map(self.itemAt, range(self.count())))]
        width = sum(size.width() + self.spacing() for size in sizes)
        return QSize(width, max((size.height() for size in sizes), default=0))


class ButtonRow(QWidget):
    """Past `most` buttons, the rest are in a menu. In the tab order they follow `after`."""

    chosen = Signal(int)

    def __init__(self, most: int, after: QWidget, role: str = "offer") -> None:
        super().__init__()
        self._most, self._after, self._role = most, after, role
        self._offers: Sequence[Offer] = ()
        self.buttons: list[Button] = []
        self._row = OneLineFlow()
        self.setLayout(self._row)
        self.hide()

    def show_offers(self, offers: Sequence[Offer]) -> None:
        if len(offers) != len(self._offers) or offers[self._most :] != self._offers[self._most :]:
            self._rebuild(offers)
        self._offers = offers
        for button, offer in zip(self.buttons, offers[: self._most], strict=False):
            button.set_caption(offer.caption)
            button.setToolTip(tooltip(offer.tip))
            button.setAccessibleDescription(offer.tip)
        self.setVisible(bool(offers))

    def _rebuild(self, offers: Sequence[Offer]) -> None:
        empty(self._row)
        actions = [partial(self.chosen.emit, index) for index in range(len(offers))]
        self.buttons = [Button("", action, self._role) for action in actions[: self._most]]
        rest = {
            literal(o.caption): action
            for o, action in zip(offers[self._most :], actions[self._most :], strict=True)
        }
        if rest:
            self.buttons.append(menu_button(_("More"), rest, self._role))
        for button in self.buttons:
            button.setMinimumWidth(scaled(30))
            self._row.addWidget(button)
            button.show()
        follow_in_tab_order(self._after, self)
