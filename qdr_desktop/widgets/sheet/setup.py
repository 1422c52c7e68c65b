"""The selected row's roll: its working, and what can be set for it."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QStackedWidget, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.limits import range_of
from qdr_desktop.models.tabs.sheet import SheetModel
from qdr_desktop.rules.book_names import translated_name
from qdr_desktop.rules.sr2d6.actions import Action
from qdr_desktop.rules.sr2d6.codes import LEVELS
from qdr_desktop.rules.sr2d6.labels import SITUATION_TIP, level_name
from qdr_desktop.rules.sr2d6.sheet import LISTS, Row, Sheet, Skill
from qdr_desktop.rules.sr2d6.words import action_title
from qdr_desktop.rules.sr2d6.working import check_working, modifier_working
from qdr_desktop.widgets.common.fields import Choice
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.parts import box, column, label, row, tooltip, under_name
from qdr_desktop.widgets.common.sum_field import SumField
from qdr_desktop.widgets.common.tab_view import TabView
from qdr_desktop.widgets.common.theme import font
from qdr_desktop.widgets.sheet.caught import Bystander, CaughtButton

_WORKING_LINES = 3  # always, so that nothing below them jumps from row to row


def _all_rows(sheet: Sheet) -> list[tuple[Row, str]]:
    rows: list[tuple[Row, str]] = [
        ((kind, index), translated_name(each.name) if kind == "skills" else each.name)
        for kind in LISTS
        for index, each in enumerate(getattr(sheet, kind))
    ]
    return [*rows, (("resist", 0), _("Resist damage")), (("drain", 0), _("Resist drain"))]


def _working_lines(action: Action) -> list[str]:
    """Writes out the tests of an action. Of an area spell's targets, only the first is written out."""
    checks = action.singles[0].checks
    lines = [check_working(check) for check in checks]
    if len(lines) < _WORKING_LINES:
        lines.insert(0, _("Modifier: {working}").format(working=modifier_working(checks[0].written)))
    return lines


class SetupPanel(QWidget):
    """`rows` chooses the row in a narrow window, where the sheet itself is out of view."""

    def __init__(self, view: TabView[SheetModel], dice: QWidget) -> None:
        super().__init__()
        model, form = view.model, view.form
        self._model, self._workspace = model, view.workspace
        self.rows = form.bind("selected", Choice(), _("What to roll"), put=model.select)
        self.title, self.working = label(role="strong", wrap=True), label(role="small", wrap=True)
        self.situation = form.bind(
            "situation",
            SumField(range_of(Skill, "situation"), _("Situation")),
            _("Situation"),
            lambda: model.value.situation_of(model.value.selected),
            model.set_situation,
            _(SITUATION_TIP),
        )
        self.caught = CaughtButton(self._bystanders, _("Other sheets are listed here once they are saved"))
        self.caught.edited.connect(self._catch)
        self._options = self._make_options(form)
        self._stack = QStackedWidget()
        for page in self._options.values():
            self._stack.addWidget(page)
        self._lines = box(column(self.working, view.error, spacing=0))
        last = row((form.line(self.situation, dice), 1), column(None, view.roll_button))
        self.setLayout(column(self.rows, self.title, self._lines, self._stack, last, spacing=2))
        self.rows.hide()
        self.working.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._reserve_lines()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange):
            self._reserve_lines()

    def _reserve_lines(self) -> None:
        self._lines.setMinimumHeight(_WORKING_LINES * QFontMetrics(font(0.9)).lineSpacing())

    def _bystanders(self) -> list[Bystander]:
        model = self._model
        caught = {each.id for each in model.also_caught}
        return [
            Bystander(each.id, f"{each.name} ({model.library.groups[each.group_id].name})", each.id in caught)
            for each in model.other_sheets()
            if each.id != model.value.defender_id
        ]

    def _catch(self, preset_ids: tuple[int, ...]) -> None:
        with self._workspace.reporting():
            self._model.catch(preset_ids)

    def _make_harm_options(self, form: Form) -> QWidget:
        typed = form.number(
            "defender_successes",
            _("Their successes"),
            _("roll them"),
            _("If the defender has rolled already, type the successes here"),
        )
        count = form.number(
            "defender_count",
            _("Defenders"),
            tip=_("How many like the defender the area catches. Each resists alone."),
        )
        self._area = box(row((under_name(count), 2), (under_name(self.caught), 3)))
        return box(column(row((self._area, 5), (under_name(typed), 3)), form.noted(count, typed), spacing=2))

    def _make_options(self, form: Form) -> dict[str, QWidget]:
        patients = Choice([(False, _("This sheet")), (True, _("The defender"))])
        hits = form.number("attacker_successes", _("Their successes"), tip=_("The attacker's successes"))
        strength = form.number("attacker_strength", _("Their Strength"), tip=_("For a code such as (STR+2)M"))
        force = form.number("drain_force", _("Force"), tip=_("For a code such as +1(M)"))
        levels = Choice([(level, f"{level} · {level_name(level)}") for level in LEVELS])
        form.bind("drain_level", levels, _("Damage level (DL)"), tip=_("For a code such as (DL)"))
        return {
            "none": QWidget(),
            "harm": self._make_harm_options(form),
            "healing": box(form.line(form.bind("heals_defender", patients, _("Cast on")))),
            "resist": box(form.line(hits, strength)),
            "drain": box(form.line(force, levels)),
        }

    def _options_wanted(self) -> str:
        sheet, action = self._model.value, self._model.action
        if sheet.selected[0] in ("resist", "drain"):
            return sheet.selected[0]
        if not (action and action.has_target):
            return "none"
        return "harm" if action.harm else "healing"

    def show_action(self) -> None:
        sheet, action = self._model.value, self._model.action
        if not self.rows.isHidden():
            self.rows.set_options(_all_rows(sheet))
        self._stack.setCurrentWidget(self._options[self._options_wanted()])
        self._area.setVisible(sheet.is_area_spell(sheet.selected))
        if not self._area.isHidden():
            self.caught.show_caught()
        self.title.setText(action_title(action) if action else _("This row cannot be rolled yet"))
        lines = _working_lines(action) if action else []
        self.working.setText("\n".join(lines))
        self.working.setVisible(bool(lines))  # an error takes its place
        checks = action.singles[0].checks if action else []
        self.working.setToolTip(tooltip("\n".join(modifier_working(check.written) for check in checks)))
