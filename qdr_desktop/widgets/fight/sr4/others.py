"""Without a map: who else a grenade, an area spell or a spread of shot can catch."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.limits import Range
from qdr_desktop.rules.sr4.fight import commands
from qdr_desktop.widgets.common.fields import NumberField, Tick
from qdr_desktop.widgets.common.parts import (
    box,
    column,
    empty,
    follow_in_tab_order,
    label,
    literal,
    row,
    tooltip,
)
from qdr_desktop.widgets.common.theme import scaled
from qdr_desktop.widgets.fight.sr4.situation import Situation

_USUAL_METRES = 2.0


class NameTick(Tick):
    """A long name loses its middle, and pushes nothing aside."""

    def __init__(self, name: str) -> None:
        super().__init__(literal(name))
        self._name = name
        self.setToolTip(tooltip(name))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.width() - scaled(26)
        self.setText(literal(self.fontMetrics().elidedText(self._name, Qt.TextElideMode.ElideMiddle, room)))


class Others(QWidget):
    def __init__(self, now: Situation) -> None:
        super().__init__()
        self._now = now
        self._listed: list[tuple[int, str]] = []
        self._lines: dict[int, tuple[QWidget, NumberField]] = {}
        self._caption, self._list = label(role="small", wrap=True), column(spacing=1)
        self.setLayout(column(self._caption, self._list, spacing=2))

    def _line(self, who: int, name: str) -> QWidget:
        now = self._now
        tick = now.bind(
            f"other/{who}",
            NameTick(name),
            name,
            lambda: who in now.plan.others,
            lambda on: commands.AlsoCatch(now.actor.id, who, _USUAL_METRES if on else None),
        )
        caption = _("Metres from the aim to {name}").format(name=name)
        metres = now.bind(
            f"other/{who}/metres",
            NumberField(Range(-9999, 9999, whole=False, optional=True), caption),
            caption,
            lambda: now.plan.others.get(who),
            lambda typed: commands.AlsoCatch(now.actor.id, who, None if typed is None else float(typed)),
            _("To the right of the aim, as the thrower sees it. A minus is to the left."),
        )
        line = box(column(row((tick, 1), metres, spacing=2), now.form.noted(metres), spacing=0))
        self._lines[who] = line, metres
        return line

    def show_value(self) -> None:
        now = self._now
        is_second = "second_target" in now.options
        wanted = (
            is_second or "spread" in now.options or ("area" in now.options and not now.fight.ground.in_use)
        )
        self.setVisible(wanted)
        if not wanted:
            return
        grenade = "grenade" in now.options
        caption = _("The off hand's target, if it is another:") if is_second else _("Also caught:")
        self._caption.setText(
            _("Also near, in metres to the right of the aim (− for left):") if grenade else caption
        )
        bodies = (each for each in now.fight.combatants.values() if each.has_body)
        people = sorted(bodies, key=lambda each: each.side == now.actor.side)
        if (listed := [(each.id, each.name) for each in people]) != self._listed:
            self._listed, self._lines = listed, {}
            now.form.forget("other/")
            empty(self._list)
            for who, name in listed:
                self._list.addWidget(self._line(who, name))
            follow_in_tab_order(now.form["at_spot"], self)
        aimed_at = None if now.plan.at_spot and "spot" in now.options else now.target.id
        for who, (line, metres) in self._lines.items():
            line.setVisible(who != aimed_at and now.fight.combatants[who].health != "dead")
            metres.setVisible(grenade)
