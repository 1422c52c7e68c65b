"""The choices for the weapon or the spell that is loaded. This module brings in the fight's rules."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _
from qdr_desktop.limits import Range, range_of
from qdr_desktop.models.tabs.sr4 import Sr4Model
from qdr_desktop.phrases import metres
from qdr_desktop.rules.sr4.fight.actions import arms, magic
from qdr_desktop.rules.sr4.fight.actions.options import Number, OneOf, OwnOption
from qdr_desktop.rules.sr4.fight.sight_titles import LIGHT_TITLES, VISION_TITLES
from qdr_desktop.rules.sr4.solo.inputs import Choices
from qdr_desktop.rules.sr4.solo.planning import Chosen
from qdr_desktop.widgets.common.fields import Choice, NumberField, Tick, translated
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.parts import Button, box, column, empty, label, row
from qdr_desktop.widgets.common.stacking import Flow
from qdr_desktop.widgets.fight.sr4.gap_banner import GapBanner

_BANDS = (N_("Short, to {end}"), N_("Medium, to {end}"), N_("Long, to {end}"), N_("Extreme, to {end}"))


class _FittedChoice(Choice):
    """A choice that is as wide as what it shows, so that three of them fit a strip."""

    def sizeHint(self) -> QSize:
        size = super().sizeHint()
        size.setWidth(self.fontMetrics().horizontalAdvance(self.currentText()) + 28)
        return size

    def show_value(self, value: Any, force: bool = False) -> None:
        super().show_value(value, force)
        self.updateGeometry()


class ActionChoices(QWidget):
    def __init__(self, model: Sr4Model, form: Form) -> None:
        super().__init__()
        self._model, self._solo, self._form = model, model.solo, form
        solo = model.solo
        self._fire = form.bind(
            "fire",
            _FittedChoice(),
            _("Fire mode"),
            self._chosen_fire,
            lambda mode: solo.choose(_("Fire mode"), fire=mode[0], wide=mode[1]),
        )
        self._range = form.bind(
            "range",
            _FittedChoice(),
            _("Range"),
            lambda: model.value.choices.range_band,
            lambda band: solo.choose(_("Range"), range_band=band),
        )
        self._light = self._situation(
            "light", _("Visibility"), [("", N_("Good light")), *LIGHT_TITLES.items()]
        )
        self._vision = self._situation("vision", _("Vision"), list(VISION_TITLES.items()))
        force = form.bind(
            "force",
            NumberField(range_of(Choices, "force")._replace(optional=False), _("Force")),
            _("Force"),
            lambda: magic.force_of(solo.chosen.me) if solo.chosen else 1,
            lambda typed: solo.choose(_("Force"), force=typed),
            _("Over your Magic, the drain is Physical"),
        )
        self._force = box(row(label(_("Force")), force, spacing=4))
        self.reload = Button("", solo.reload, "quiet", _("Fills the weapon"))
        self._own_options: list[OwnOption] = []
        self._own_flow = Flow()
        shared = Flow(self._force, self._fire, self._range, self._light, self._vision, self.reload)
        self.gap = GapBanner(solo.fill_gap)
        model.refused.connect(self.gap.insist)
        self.setLayout(column(shared, self._own_flow, self.gap, form.noted(force), spacing=2))

    def _situation(self, key: str, name: str, options: list[tuple[Any, str]]) -> Choice:
        model = self._model
        return self._form.bind(
            key,
            _FittedChoice(translated(options)),
            name,
            lambda: getattr(model.contents.situation, key) or options[0][0],
            lambda value: model.change_situation(name, **{key: value}),
        )

    def _chosen_fire(self) -> tuple[str, bool] | None:
        chosen = self._solo.chosen
        if not chosen or not (weapon := chosen.weapon):
            return None
        fire = arms.fire_of(chosen.me, weapon)
        return fire, chosen.me.plan.wide and fire != "single"

    def show_choices(self, chosen: Chosen) -> None:
        weapon, options = chosen.weapon, chosen.options
        modes = arms.fire_choices(weapon) if weapon else []
        self._fire.set_options(modes)
        self._fire.setVisible(len(modes) > 1)
        bands = self._bands(chosen)
        self._range.set_options(bands)
        self._range.setVisible(bool(bands))
        self._light.setVisible("sight" in options)
        self._vision.setVisible("sight" in options and bool(self._model.contents.situation.light))
        self._force.setVisible("magic" in options)
        self.reload.setVisible(bool(weapon and weapon.capacity))
        if weapon:
            text = (_("{left} left") if weapon.is_thrown else _("Reload {left}/{all}")).format(
                left=weapon.rounds_loaded, all=weapon.capacity
            )
            self.reload.set_caption(text)
            self.reload.setEnabled(weapon.can_be_reloaded)
        self.gap.show_error(self._model.error)
        self._show_own_options([option for option in options if not isinstance(option, str)])

    def _bands(self, chosen: Chosen) -> list[tuple[int, str]]:
        weapon = chosen.weapon
        try:
            ends = arms.range_ends(chosen.me, weapon) if weapon and not weapon.melee else ()
        except InputError:  # a gap, which the tab's error names
            return []
        return [(band, _(_BANDS[band]).format(end=metres(end))) for band, end in enumerate(ends)]

    def _show_own_options(self, options: list[OwnOption]) -> None:
        """An action declares these itself, so a new kind of action needs nothing here."""
        if options == self._own_options:
            return
        self._own_options = options
        self._form.forget("option/")
        empty(self._own_flow)
        for option in options:
            title = _(option.title)
            field: NumberField | Choice | Tick
            if isinstance(option, Number):
                field = NumberField(Range(option.low, option.high), title)
            elif isinstance(option, OneOf):
                field = _FittedChoice(translated(option.choices))
            else:
                field = Tick(title)
            get, put = partial(self._own_value, option), partial(self._set_own_value, option)
            self._form.bind(f"option/{option.key}", field, title, get, put, _(option.tip))
            self._own_flow.addWidget(field if isinstance(field, Tick) else box(row(label(title), field)))

    def _own_value(self, option: OwnOption) -> int | str | None:
        return option.of(self._solo.chosen.me) if self._solo.chosen else False

    def _set_own_value(self, option: OwnOption, value: int | str) -> None:
        stored = int(value) if isinstance(value, bool) else value
        values = dict(self._model.value.choices.options) | {option.key: stored}
        self._solo.choose(_(option.title), options=tuple(values.items()))
