"""Choosing who is in the party."""

from functools import partial

from PySide6.QtWidgets import QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.fight.party import PartyModel
from qdr_desktop.widgets.common.fields import Tick
from qdr_desktop.widgets.common.parts import (
    Button,
    Scroller,
    column,
    empty,
    follow_in_tab_order,
    label,
    literal,
    row,
)


class MembersPage(QWidget):
    def __init__(self, model: PartyModel) -> None:
        super().__init__()
        self._model, self._listed = model, dict[int, str]()
        self.ticks: dict[int, Tick] = {}
        self._list, self.hint = column(spacing=4), label(role="muted", wrap=True)
        self.admit = Button(_("Take in the runners of this fight"), model.admit_runners, "offer")
        self.setLayout(
            column(self.hint, row(self.admit, None), (Scroller(column(self._list, None)), 1), margin=8)
        )

    def show_value(self) -> None:
        library = self._model.library
        if (listed := {group: known.name for group, known in library.items()}) != self._listed:
            self._listed, self.ticks = listed, {group: Tick(literal(name)) for group, name in listed.items()}
            empty(self._list)
            for group, tick in self.ticks.items():
                tick.edited.connect(partial(self._model.set_member, group))
                self._list.addWidget(tick)
            follow_in_tab_order(self.admit, self)
        for group, tick in self.ticks.items():
            tick.setChecked(library[group].in_party)
        self.admit.setVisible(bool(self._model.runners_outside_party()))
        self.hint.setText(
            _("Tick the players' characters. Every new fight starts with them.")
            if library
            else _("The library has no character yet. A Chummer save comes in by File › Import.")
        )
