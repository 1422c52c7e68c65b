"""The character sheet itself: name, attributes, monitors and the lists."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QWidget

from qdr_desktop.i18n import N_, _
from qdr_desktop.limits import max_length_of
from qdr_desktop.models.tabs.sheet import SheetModel
from qdr_desktop.phrases import signed
from qdr_desktop.rules.sr2d6.labels import ATTRIBUTE_NAMES, condition
from qdr_desktop.rules.sr2d6.modifiers import Modifier, attribute_modifier
from qdr_desktop.rules.sr2d6.sheet import LISTS, RowKind, Sheet
from qdr_desktop.rules.sr2d6.skills import ATTRIBUTES
from qdr_desktop.rules.sr2d6.working import attribute_working, modifier_working
from qdr_desktop.widgets.common.fields import TextField
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.parts import ENTER_KEYS, column, label, row, styled, tooltip
from qdr_desktop.widgets.sheet.monitors import Monitors
from qdr_desktop.widgets.sheet.table import RowTable

_TABLES: tuple[RowKind, ...] = (*LISTS, "resist")
# Each score's caption and its full name.
_SCORES = {
    "body": (N_("BOD"), ATTRIBUTE_NAMES["body"]),
    "quickness": (N_("QUI"), ATTRIBUTE_NAMES["quickness"]),
    "strength": (N_("STR"), ATTRIBUTE_NAMES["strength"]),
    "charisma": (N_("CHA"), ATTRIBUTE_NAMES["charisma"]),
    "intelligence": (N_("INT"), ATTRIBUTE_NAMES["intelligence"]),
    "willpower": (N_("WIL"), ATTRIBUTE_NAMES["willpower"]),
    "reaction": (N_("REA"), ATTRIBUTE_NAMES["reaction"]),
    "magic": (N_("MAG"), N_("Magic")),
    "ballistic": (N_("Ballistic"), N_("Ballistic armor")),
    "impact": (N_("Impact"), N_("Impact armor")),
}


def _centred(made: QLabel) -> QLabel:
    made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return made


class _EnterMovesOn(QObject):
    """In a field of the sheet, Enter takes the value and goes to the next field. It rolls nothing."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key()
        if pressed not in ENTER_KEYS or not isinstance(watched, TextField):
            return False
        watched.take_text()
        if not watched.fault:
            watched.focusNextChild()
        return True


class SheetPage(QWidget):
    cursor_moved = Signal(QRect)

    def __init__(self, model: SheetModel, form: Form, roll: Callable[[], None]) -> None:
        super().__init__()
        self._model, self._form = model, form
        self._enter = _EnterMovesOn(self)
        self.modifiers = {
            key: _centred(label(role="strong" if key in ATTRIBUTES else "small")) for key in _SCORES
        }
        self.condition = label(role="warning")
        self.monitors = Monitors(_("Stun"), _("Physical"), _("Heal all wounds"))
        self.monitors.edited.connect(lambda tracks: model.set_wounds(**tracks))
        self.tables = {kind: self._table(kind, roll) for kind in _TABLES}
        for upper, lower in pairwise(self.tables.values()):
            upper.below, lower.above = lower, upper
        lists = (column(table, table.note, spacing=0) for table in self.tables.values())
        layout = column(self._title(), self._scores(), self.monitors, *lists, None, spacing=6)
        layout.setContentsMargins(0, 0, 4, 0)
        self.setLayout(layout)

    def _title(self) -> QLayout:
        name = _("Character's name")
        self.name = styled(self._form.bind("name", TextField(hint=name), name), "title")
        self.name.setMaxLength(max_length_of(Sheet, "name"))
        tip = _("Initiative is Reaction and these dice, summed")
        dice = self._form.number("initiative_dice", _("Initiative dice"), tip=tip, steppers=False, letters=2)
        dice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for field in (self.name, dice):
            field.installEventFilter(self._enter)
        line = row((self.name, 1), self.condition, label(_("Initiative dice"), "small"), dice)
        return column(line, self._form.noted(dice), spacing=0)

    def _scores(self) -> QLayout:
        grid, fields = QGridLayout(), []
        grid.setHorizontalSpacing(4)
        grid.setVerticalSpacing(1)
        for place, (key, (caption, name)) in enumerate(_SCORES.items()):
            field = styled(self._form.number(key, _(name), tip=_(name), steppers=False, letters=2), "medium")
            field.setAlignment(Qt.AlignmentFlag.AlignCenter)
            field.installEventFilter(self._enter)
            fields.append(field)
            for line, widget in enumerate((_centred(label(_(caption), "small")), field, self.modifiers[key])):
                grid.addWidget(widget, line, place)
            grid.setColumnStretch(place, 1)
        return column(grid, self._form.noted(*fields), spacing=0)

    def _table(self, kind: RowKind, roll: Callable[[], None]) -> RowTable:
        table, model = RowTable(kind), self._model
        table.typed.connect(partial(model.change_rows, typing=True))
        table.typing_ended.connect(model.services.history.end_gesture)
        table.edited.connect(model.change_rows)
        table.removed.connect(model.remove_row)
        table.chosen.connect(model.select)
        table.roll_asked.connect(roll)
        table.moved.connect(lambda rect: self.cursor_moved.emit(rect.translated(table.pos())))
        return table

    def selected_table(self) -> RowTable:
        return self.tables.get(self._model.value.selected[0], self.tables["resist"])

    def finish_typing(self) -> bool:
        """False while a cell holds text that is refused."""
        return all(table.finish_typing() for table in self.tables.values())

    def _show_modifier(self, key: str, text: str, explanation: str) -> None:
        self.modifiers[key].setText(text)
        self.modifiers[key].setToolTip(tooltip(explanation))
        self._form[key].setAccessibleDescription(explanation)

    def _show_resistance(self, key: str, written: Modifier, text: str, explanation: str) -> None:
        working = explanation.format(working=modifier_working(written))
        self._show_modifier(key, text.format(modifier=signed(written.value)), working)

    def show_sheet(self) -> None:
        sheet = self._model.value
        for table in self.tables.values():
            table.show_sheet(sheet)
        for name in ATTRIBUTES:
            score = sheet.attribute(name)
            explanation = _("Attribute modifier: {working}").format(working=attribute_working(score))
            self._show_modifier(name, signed(attribute_modifier(score)), explanation)
        for armor in ("ballistic", "impact"):
            explanation = _("Damage resistance modifier: {working}")
            self._show_resistance(armor, sheet.resistance(armor), _("resist {modifier}"), explanation)
        explanation = _("Drain resistance modifier: {working}")
        self._show_resistance("magic", sheet.drain_resistance, _("drain {modifier}"), explanation)
        self._form["reaction"].setPlaceholderText(str(sheet.attribute("reaction")))
        self.monitors.show_sheet(sheet)
        self.condition.setText(condition(sheet))
