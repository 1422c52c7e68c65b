"""The fields of the options that an action declares for itself."""

from PySide6.QtWidgets import QWidget

from qdr_desktop.i18n import _
from qdr_desktop.limits import Range
from qdr_desktop.rules.sr4.fight import commands
from qdr_desktop.rules.sr4.fight.actions.options import Number, OwnOption, Switch
from qdr_desktop.widgets.common.fields import Choice, NumberField, Tick, translated
from qdr_desktop.widgets.common.parts import Fold, box, column, empty, follow_in_tab_order
from qdr_desktop.widgets.fight.sr4.situation import Situation

_MOST_UNFOLDED, _ABOVE_THE_FOLD = 6, 2


def field_for(option: OwnOption) -> NumberField | Tick | Choice:
    if isinstance(option, Number):
        return NumberField(Range(option.low, option.high), _(option.title), letters=2)
    return Tick(_(option.title)) if isinstance(option, Switch) else Choice(translated(option.choices))


class OwnOptions(QWidget):
    """The fields of the options that an action declares. Of very many, only the first are unfolded."""

    def __init__(self, now: Situation) -> None:
        super().__init__()
        self._now = now
        self._listed: list[OwnOption] = []
        self.fold: Fold | None = None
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
        if now.own_options != self._listed:
            self._list()
        if self.fold:
            folded = self._listed[_ABOVE_THE_FOLD:]
            self.fold.set_in_use([_(each.title) for each in folded if each.of(now.actor) != each.among({})])

    def _list(self) -> None:
        now = self._now
        self._listed, self.fold = now.own_options, None
        now.form.forget("option/")
        empty(self._lines)
        shown = _ABOVE_THE_FOLD if len(self._listed) > _MOST_UNFOLDED else _MOST_UNFOLDED
        for option in self._listed[:shown]:
            self._lines.addWidget(self._line(option))
        if folded := self._listed[shown:]:
            self.fold = Fold(_("More"), lambda: column(*map(self._line, folded), spacing=3))
            self._lines.addWidget(self.fold)
        follow_in_tab_order(now.form["modifier"], self)
