"""One list of the sheet as a table model: its cells, then each row's figures and two buttons."""

from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _, pgettext
from qdr_desktop.phrases import decimal_mark, percent, signed
from qdr_desktop.rules.sr2d6.actions import Action
from qdr_desktop.rules.sr2d6.editing import Changes, change_row
from qdr_desktop.rules.sr2d6.rows import action_for
from qdr_desktop.rules.sr2d6.sheet import LISTS, Row, RowKind, Sheet
from qdr_desktop.rules.sr2d6.working import check_steps, harm_meaning, modifier_working
from qdr_desktop.widgets.common.parts import tooltip
from qdr_desktop.widgets.sheet.cells import CELLS, Cell, narrow_caption

Index = QModelIndex | QPersistentModelIndex

# The columns after the cells, counted from the end. The figures keep Roll away from Remove.
EXTRAS = ROLL, MODIFIER, CHANCE, MEAN, REMOVE = range(-5, 0)
_FIGURE_CAPTIONS = {MODIFIER: N_("Mod."), CHANCE: N_("Chance"), MEAN: N_("Average")}
_FIGURE_TIPS = {
    MODIFIER: N_("The modifier, with wounds and the situation. It is added to the dice: higher is better."),
    CHANCE: N_("The chance of at least one success."),
    MEAN: N_("The average number of successes."),
}
_INVITATIONS = {"skills": N_("+ Add a skill"), "weapons": N_("+ Add a weapon"), "spells": N_("+ Add a spell")}
_RESIST_ROWS: tuple[Row, ...] = (("resist", 0), ("drain", 0))
_RESIST_NAMES = (N_("Damage"), N_("Drain"))
_NOWHERE = QModelIndex()


def roll_caption() -> str:
    return pgettext("short, on a row's button", "Roll")


class Figured(NamedTuple):
    """What a row rolls, or why it cannot be rolled."""

    action: Action | None = None
    fault: InputError | None = None


class Look(NamedTuple):
    """All that the painting of a line depends on. `wrong` is the column that keeps it from being rolled."""

    texts: list[str]
    stops: list[int]
    selected: bool = False
    empty: bool = False
    wrong: int | None = None
    modifier_tone: str = "text"


class Rows(QAbstractTableModel):
    """A list ends in an empty line, which becomes a row when it is typed in. Figures are made when shown."""

    def __init__(self, kind: RowKind, parent: QObject) -> None:
        super().__init__(parent)
        self.kind, self.sheet = kind, Sheet()
        self.cell_count = len(CELLS[kind])
        self.narrow = False
        self.left_out: set[int] = set()  # the columns of cells that a narrow list has no room for
        self._lines = self._lines_for(self.sheet)
        self._figured: dict[int, Figured] = {}
        self._looks: dict[int, Look] = {}

    def _lines_for(self, sheet: Sheet) -> int:
        return len(getattr(sheet, self.kind)) + 1 if self.kind in LISTS else len(_RESIST_ROWS)

    def show_sheet(self, sheet: Sheet) -> None:
        # Lines come and go only at the end, so that an open editor keeps its place.
        self.sheet, lines = sheet, self._lines_for(sheet)
        self._figured, self._looks = {}, {}
        if lines > self._lines:
            self.beginInsertRows(_NOWHERE, self._lines, lines - 1)
            self._lines = lines
            self.endInsertRows()
        elif lines < self._lines:
            self.beginRemoveRows(_NOWHERE, lines, self._lines - 1)
            self._lines = lines
            self.endRemoveRows()

    def rowCount(self, parent: Index = _NOWHERE) -> int:
        return 0 if parent.isValid() else self._lines

    def columnCount(self, parent: Index = _NOWHERE) -> int:
        return 0 if parent.isValid() else self.cell_count + len(EXTRAS)

    def row_at(self, line: int) -> Row:
        return (self.kind, line) if self.kind in LISTS else _RESIST_ROWS[line]

    def line_of(self, row: Row) -> int | None:
        if self.kind not in LISTS:
            return _RESIST_ROWS.index(row) if row in _RESIST_ROWS else None
        return row[1] if row[0] == self.kind and self.sheet.has_row(row) else None

    def is_empty(self, line: int) -> bool:
        return not self.sheet.has_row(self.row_at(line))

    def extra(self, column: int) -> int | None:
        """Returns which of EXTRAS a column is, or None if it holds cells."""
        return EXTRAS[column - self.cell_count] if column >= self.cell_count else None

    def cell(self, line: int, column: int) -> Cell | None:
        """Returns the cell at that place; None where nothing can be typed."""
        if column >= self.cell_count or (column and self.is_empty(line)):
            return None
        return CELLS[self.row_at(line)[0]][column]

    def set_narrow(self, narrow: bool) -> None:
        self.narrow, cells = narrow, enumerate(CELLS[self.kind])
        left_out = {column for column, cell in cells if narrow and cell and cell.wide_only}
        if left_out != self.left_out:
            self.left_out, self._looks = left_out, {}

    def shown_columns(self) -> list[int]:
        return [column for column in range(self.cell_count) if column not in self.left_out]

    def stops(self, line: int) -> list[int]:
        """The columns that the cursor visits."""
        return [column for column in self.shown_columns() if self.cell(line, column)]

    def column_texts(self, column: int) -> list[str]:
        cell = CELLS[self.kind][column]
        if cell and self.kind in LISTS:
            return [cell.text(item) for item in getattr(self.sheet, self.kind)]
        return [self.text(line, column) for line in range(self._lines)]

    def figured(self, line: int) -> Figured:
        if line not in self._figured:
            try:
                self._figured[line] = Figured(action_for(self.sheet, self.row_at(line)))
            except InputError as error:
                self._figured[line] = Figured(fault=error)
        return self._figured[line]

    def first_fault(self) -> str:
        """Says why a row cannot be rolled, the selected one first. A skill can always be rolled."""
        if self.kind == "skills":
            return ""
        for line in (self.line_of(self.sheet.selected), *range(self._lines)):
            if line is not None and not self.is_empty(line) and (fault := self.figured(line).fault):
                return str(fault)
        return ""

    def text(self, line: int, column: int) -> str:
        extra = self.extra(column)
        if self.is_empty(line):
            return "" if column else _(_INVITATIONS[self.kind])
        if cell := self.cell(line, column):
            return cell.text(getattr(self.sheet, self.kind)[line] if self.kind in LISTS else self.sheet)
        if extra is None:
            return "" if column else _(_RESIST_NAMES[line])
        if extra == REMOVE:
            return "×" if self.kind in LISTS else ""
        if extra == ROLL:
            return roll_caption()
        if not (action := self.figured(line).action):
            return "?" if extra == MODIFIER else ""
        check = action.own_check
        if extra == MODIFIER:
            return signed(check.modifier)
        return percent(check.chance) if extra == CHANCE else f"{check.mean:.1f}".replace(".", decimal_mark())

    def look(self, line: int) -> Look:
        if line not in self._looks:
            self._looks[line] = self._look(line)
        return self._looks[line]

    def _look(self, line: int) -> Look:
        texts, stops = [self.text(line, column) for column in range(self.columnCount())], self.stops(line)
        if self.is_empty(line):
            return Look(texts, stops, empty=True)
        (action, fault), selected = self.figured(line), self.row_at(line) == self.sheet.selected
        if action:
            tone = "warning" if action.own_check.situation else "text"
            return Look(texts, stops, selected, modifier_tone=tone)
        fields = {cell.field: n for n in stops if (cell := self.cell(line, n))}
        return Look(
            texts, stops, selected, wrong=fields.get(fault.field) if fault else None, modifier_tone="bad"
        )

    def caption(self, column: int) -> str:
        if (extra := self.extra(column)) is not None:
            return _(_FIGURE_CAPTIONS[extra]) if extra in _FIGURE_CAPTIONS else ""
        cell = CELLS[self.kind][column]
        if not cell:
            return _("Resist")
        return narrow_caption(cell.caption) if self.narrow else _(cell.caption)

    def _explanation(self, line: int) -> str:
        action, fault = self.figured(line)
        if not action:
            return str(fault)
        check = action.own_check
        return _("On the sheet: {written}\nThis roll: {steps}, with a chance of {chance}").format(
            written=modifier_working(check.written), steps=check_steps(check), chance=percent(check.chance)
        )

    def _column_tip(self, column: int) -> str:
        if (extra := self.extra(column)) is not None:
            return _(_FIGURE_TIPS[extra]) if extra in _FIGURE_TIPS else ""
        cell = CELLS[self.kind][column]
        return _(cell.tip) if cell and cell.tip else ""

    def _cell_tip(self, line: int, column: int) -> str:
        """A code is explained by what it comes to in this row, and any other cell by its column."""
        cell, action = self.cell(line, column), self.figured(line).action
        if not (cell and cell.tip):
            return ""
        if action and action.drain and cell.field == "drain":
            return harm_meaning(action.drain.harm)
        if action and action.harm and cell.field in ("damage", "level", "incoming"):
            return harm_meaning(action.harm)
        return _(cell.tip)

    def _tip(self, line: int, column: int) -> str:
        extra = self.extra(column)
        if self.is_empty(line):
            return ""
        if extra is None:
            return self._cell_tip(line, column)
        if extra == REMOVE:
            return _("Remove this row (Ctrl+Del)") if self.kind in LISTS else ""
        return _("Roll this row (Enter)") if extra == ROLL else self._explanation(line)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        line, column = index.row(), index.column()
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return self.text(line, column)
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(self._tip(line, column))
        if role == Qt.ItemDataRole.AccessibleDescriptionRole and not self.is_empty(line):
            return self._tip(line, column) or self._explanation(line)
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if role == Qt.ItemDataRole.ToolTipRole and orientation == Qt.Orientation.Horizontal:
            return tooltip(self._column_tip(section))
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        return self.caption(section) if orientation == Qt.Orientation.Horizontal else section + 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        if index.isValid() and self.cell(index.row(), index.column()):
            return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsEditable
        return Qt.ItemFlag.ItemIsEnabled

    def pasted(self, line: int, column: int, text: str) -> Changes:
        """Lines of cells with tabs between them, as a spreadsheet copies them. Bad text changes nothing."""
        sheet, changes = self.sheet, Changes()
        copied = [each for each in text.splitlines() if each.strip()]
        for offset, each in enumerate(copied if self.kind in LISTS else copied[:1]):
            row = self.row_at(line + offset)
            for cell, typed in zip(CELLS[row[0]][column:], each.split("\t"), strict=False):
                if cell and typed.strip():
                    changes |= change_row(sheet, row, **cell.read(typed))
                    sheet = replace(sheet, **changes)
        return changes
