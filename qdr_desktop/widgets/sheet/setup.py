"""The selected row's roll: its working, and what can be set for it."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.limits import range_of
from qdr_desktop.models.tabs.sheet import SheetModel
from qdr_desktop.rules.sr2d6.codes import LEVELS
from qdr_desktop.rules.sr2d6.sheet import Skill
from qdr_desktop.rules.sr2d6.words import action_title
from qdr_desktop.rules.sr2d6.working import check_working, modifier_working
from qdr_desktop.widgets.common.fields import Choice, NumberField
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.parts import box, column, label, row, tooltip

_WORKING_LINES = 3  # always, so that nothing below them jumps from row to row


class SetupPanel(QWidget):
    def __init__(self, model: SheetModel, form: Form, dice: QWidget, error: QWidget, button: QWidget) -> None:
        super().__init__()
        self._model = model
        self.title, self.working = label(role="strong", wrap=True), label(role="small", wrap=True)
        self.situation = form.bind(
            "situation",
            NumberField(range_of(Skill, "situation"), _("Situation")),
            _("Situation"),
            lambda: model.value.situation_of(model.value.selected),
            model.set_situation,
            _("Added to this row's test, and to no other. SR3's +2 to a target number is −2 here"),
        )
        self._options = self._make_options(form)
        self._stack = QStackedWidget()
        for page in self._options.values():
            self._stack.addWidget(page)
        last = row((form.line(self.situation, dice), 1), column(None, button))
        self.setLayout(column(self.title, self.working, self._stack, error, last, spacing=2))

    def _make_options(self, form: Form) -> dict[str, QWidget]:
        typed = form.number(
            "defender_successes",
            _("Defender's successes"),
            _("roll them"),
            _("Type them to roll no resistance"),
        )
        patients = Choice([(False, _("This sheet")), (True, _("The defender"))])
        hits = form.number("attacker_successes", _("Their successes"), tip=_("The attacker's successes"))
        strength = form.number("attacker_strength", _("Their Strength"), tip=_("For a code such as (STR+2)M"))
        force = form.number("drain_force", _("Force"), tip=_("For a code such as +1(M)"))
        levels = form.bind("drain_level", Choice([(level, level) for level in LEVELS]), _("Damage level"))
        return {
            "none": QWidget(),
            "harm": box(form.line(typed)),
            "healing": box(form.line(form.bind("heals_defender", patients, _("Cast on")))),
            "resist": box(form.line(hits, strength)),
            "drain": box(form.line(force, levels)),
        }

    def _options_wanted(self) -> str:
        kind, action = self._model.value.selected[0], self._model.action
        if kind in ("resist", "drain"):
            return kind
        if not (action and action.has_target):
            return "none"
        return "harm" if action.harm else "healing"

    def show_action(self) -> None:
        action = self._model.action
        self._stack.setCurrentWidget(self._options[self._options_wanted()])
        self.title.setText(action_title(action) if action else _("This row cannot be rolled yet"))
        checks = action.checks if action else []
        written = [modifier_working(check.written) for check in checks]
        lines = [check_working(check) for check in checks]
        if len(lines) < _WORKING_LINES:
            lines = [*written[:1], *lines]
        self.working.setText("\n".join(lines + [""] * (_WORKING_LINES - len(lines))))
        self.working.setToolTip(tooltip("\n".join(written)))
