"""The fields of the options that an action declares for itself."""

from PySide6.QtWidgets import QWidget

from qdr_desktop.i18n import _
from qdr_desktop.limits import Range
from qdr_desktop.rules.sr4.fight import commands
from qdr_desktop.rules.sr4.fight.actions.options import Number, OwnOption, Switch
from qdr_desktop.widgets.common.fields import Choice, NumberField, Tick, translated
from qdr_desktop.widgets.common.parts import box, column, empty, follow_in_tab_order
from qdr_desktop.widgets.fight.sr4.situation import Situation


def field_for(option: OwnOption) -> NumberField | Tick | Choice:
    if isinstance(option, Number):
        return NumberField(Range(option.low, option.high), _(option.title), letters=2)
    return Tick(_(option.title)) if isinstance(option, Switch) else Choice(translated(option.choices))


class OwnOptions(QWidget):
    def __init__(self, now: Situation) -> None:
        super().__init__()
        self._now = now
        self._listed: list[OwnOption] = []
        self._lines = column(spacing=3)
        self.setLayout(self._lines)

    def _line(self, option: OwnOption) -> QWidget:
        now, title, field = self._now, _(option.title), field_for(option)
        now.bind(
            f"option/{option.key}",
            field,
            title,
            lambda: option.of(now.actor),
            lambda value: commands.SetOption(
                now.actor.id, option.key, value if isinstance(value, str) else int(value)
            ),
            _(option.tip) if option.tip else "",
        )
        return field if isinstance(field, Tick) else box(now.form.line(field))

    def show_value(self) -> None:
        now = self._now
        self.setVisible(bool(now.own_options))
        if now.own_options == self._listed:
            return
        self._listed = now.own_options
        now.form.forget("option/")
        empty(self._lines)
        for option in self._listed:
            self._lines.addWidget(self._line(option))
        follow_in_tab_order(now.form["modifier"], self)
