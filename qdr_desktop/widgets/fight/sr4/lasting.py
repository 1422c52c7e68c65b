"""What lasts on the selected combatant, each as a button that ends it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from qdr_desktop.i18n import _
from qdr_desktop.phrases import quoted, shortened
from qdr_desktop.rules.sr4.characters.condition import Status
from qdr_desktop.rules.sr4.fight import commands
from qdr_desktop.widgets.common.parts import Button, box, column, empty
from qdr_desktop.widgets.common.stacking import Flow
from qdr_desktop.widgets.fight.sr4.situation import Situation

_MOST_LETTERS = 24


class Lasting(QWidget):
    def __init__(self, now: Situation) -> None:
        super().__init__()
        self._now, self._area = now, column()
        self._shown: tuple[Status, ...] = ()
        self.buttons: list[Button] = []
        self.setLayout(self._area)
        self.hide()

    def _end(self, status: Status, text: str) -> None:
        self._now.model.keep_selected()
        self._now.model.send(commands.EndStatus(self._now.selected.id, status.id), text)

    def _button(self, status: Status) -> Button:
        name = _(status.name)
        text = _("End {status}").format(status=quoted(name))
        button = Button(
            f"{shortened(name, _MOST_LETTERS)} ×", partial(self._end, status, text), "quiet", text
        )
        button.setAccessibleName(text)
        return button

    def show_value(self) -> None:
        if (statuses := self._now.selected.statuses) == self._shown:
            return
        self._shown, self.buttons = statuses, [self._button(status) for status in statuses]
        empty(self._area)
        self._area.addWidget(box(Flow(*self.buttons)))
        self.setVisible(bool(statuses))
