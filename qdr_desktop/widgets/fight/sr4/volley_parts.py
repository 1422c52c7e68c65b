"""A squad's turn in the window: the ticks that ask for it, and the list of its attacks."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QStyle, QStyleOptionButton, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.rules.sr4.fight import volleys
from qdr_desktop.rules.sr4.fight.actions.options import Switch
from qdr_desktop.rules.sr4.fight.actions.volley import Volley, attack_line
from qdr_desktop.widgets.common.fields import Tick
from qdr_desktop.widgets.common.parts import Button, column, label
from qdr_desktop.widgets.common.theme import scaled
from qdr_desktop.widgets.fight.sr4.situation import Situation


class VolleyTicks:
    def __init__(self, now: Situation) -> None:
        self._now = now
        self.ticks = {each: self._tick(each) for each in (volleys.TOGETHER, volleys.SPREAD, volleys.TWICE)}

    def _tick(self, switch: Switch) -> Tick:
        now, title = self._now, _(switch.title)
        return now.bind(
            switch.key,
            Tick(title),
            title,
            lambda: switch.of(now.actor),
            lambda on: volleys.SetHabit(now.actor.id, switch.key, on),
            _(switch.tip),
        )

    def show_value(self) -> None:
        now, action = self._now, self._now.game.action
        offered = volleys.choices(now.fight, now.actor, action) if action else []
        for switch, tick in self.ticks.items():
            tick.setVisible(switch in offered)


class _Line(Button):
    """A long one loses the start of its names, since the outcome stands at its end."""

    def sizeHint(self) -> QSize:
        return QSize(0, super().sizeHint().height())

    minimumSizeHint = sizeHint

    def paintEvent(self, event: QPaintEvent) -> None:
        self.initStyleOption(option := QStyleOptionButton())
        option.text = "▸ " + self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideLeft, self.width() - scaled(20)
        )
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, option, painter, self)


class AttackList(QWidget):
    """A click opens one attack, whose rolls then stand in the list's place."""

    def __init__(self, now: Situation) -> None:
        super().__init__()
        self._now = now
        self.buttons: list[_Line] = []
        self.back = Button("", partial(self._open, None), "fold")
        self._hint = label(
            _("Click an attack for its dice, for Edge, or to overrule it."), "small", wrap=True
        )
        self._lines = column(spacing=0)
        self.setLayout(column(self.back, self._lines, self._hint, spacing=2))

    def _open(self, index: int | None) -> None:
        self._now.game.open_attack(self._now.fight, index)
        self._now.model.refresh()

    def show_attacks(self, volley: Volley, most: int | None) -> None:
        opened = self._now.game.opened_attack(self._now.fight)
        listed = volley.attacks[:most] if opened is None else ()
        for index in range(len(self.buttons), len(listed)):
            self.buttons.append(button := _Line("", partial(self._open, index), "line"))
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._lines.addWidget(button)
        for index, button in enumerate(self.buttons):
            if index < len(listed):
                button.set_caption(attack_line(listed[index], with_attacker=len(volley.members) > 1))
            button.setVisible(index < len(listed))
        self._hint.setVisible(opened is None)
        self.back.setVisible(opened is not None)
        if opened is not None:
            caption = _("Attack {number} of {count}. Back to all")
            self.back.set_caption("◂ " + caption.format(number=opened + 1, count=len(volley.attacks)))
