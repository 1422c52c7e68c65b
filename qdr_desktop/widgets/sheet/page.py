"""The character sheet itself: name, attributes, monitors and the lists."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.limits import max_length_of
from qdr_desktop.models.tabs.sheet import SheetModel
from qdr_desktop.rules.sr2d6.labels import DAMAGE_LEGEND, DRAIN_LEGEND, LEVEL_LEGEND, condition
from qdr_desktop.rules.sr2d6.sheet import LISTS, RowKind, Sheet
from qdr_desktop.widgets.common.fields import TextField
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.parts import ENTER_KEYS, Note, ShortLabel, box, column, label, row, styled
from qdr_desktop.widgets.sheet.monitors import Monitors
from qdr_desktop.widgets.sheet.scores import Scores
from qdr_desktop.widgets.sheet.table import RowTable

_TABLES: tuple[RowKind, ...] = (*LISTS, "resist")
_LEGENDS = {"weapons": DAMAGE_LEGEND, "spells": DRAIN_LEGEND}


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
    """The part of the sheet that scrolls. The owner places `resisting`, so that it stays in view."""

    cursor_moved = Signal(QWidget, QRect)

    def __init__(self, model: SheetModel, form: Form, roll: Callable[[], None]) -> None:
        super().__init__()
        self._model, self._form = model, form
        self._enter = _EnterMovesOn(self)
        self.condition = ShortLabel("warning")
        self.scores = Scores(form, self._enter)
        self.monitors = Monitors(_("Stun"), _("Physical"), _("Heal all wounds"))
        self.monitors.edited.connect(lambda tracks: model.set_wounds(**tracks))
        self.tables = {kind: self._table(kind, roll) for kind in _TABLES}
        for upper, lower in pairwise(self.tables.values()):
            upper.below, lower.above = lower, upper
        self.legends = {kind: Note("small") for kind in _LEGENDS}
        self.no_magic = Note("warning")
        self.resisting = box(self._list("resist"))
        wounds = column(self.monitors, label(_(LEVEL_LEGEND), "small", wrap=True), spacing=1)
        layout = column(
            self._title(), self.scores, wounds, *map(self._list, LISTS), self.no_magic, None, spacing=4
        )
        layout.setContentsMargins(0, 0, 4, 0)
        self.setLayout(layout)

    def _list(self, kind: RowKind) -> QLayout:
        table = self.tables[kind]
        legend = [self.legends[kind]] if kind in self.legends else []
        return column(table, table.note, *legend, spacing=0)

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

    def _table(self, kind: RowKind, roll: Callable[[], None]) -> RowTable:
        table, model = RowTable(kind), self._model
        table.typed.connect(partial(model.change_rows, typing=True))
        table.typing_ended.connect(model.services.history.end_gesture)
        table.edited.connect(model.change_rows)
        table.removed.connect(model.remove_row)
        table.chosen.connect(model.select)
        table.roll_asked.connect(roll)
        table.moved.connect(partial(self.cursor_moved.emit, table))
        return table

    def selected_table(self) -> RowTable:
        return self.tables.get(self._model.value.selected[0], self.tables["resist"])

    def finish_typing(self) -> bool:
        """Takes what is being typed. It returns False while a cell holds text that is refused."""
        return all(table.finish_typing() for table in self.tables.values())

    def show_sheet(self) -> None:
        sheet = self._model.value
        for table in self.tables.values():
            table.show_sheet(sheet)
        for kind, legend in self.legends.items():
            legend.say(_(_LEGENDS[kind]) if getattr(sheet, kind) else "")
        no_magic = _("Magic is 0, so all drain is Physical. Type the character's Magic above.")
        self.no_magic.say(no_magic if sheet.spells and not sheet.magic else "")
        self.scores.show_sheet(sheet)
        self.monitors.show_sheet(sheet)
        self.condition.setText(condition(sheet))
