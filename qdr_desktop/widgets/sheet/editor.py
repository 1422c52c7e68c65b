"""The one field that opens over whichever cell is being typed in."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.rules.sr2d6.editing import Changes, change_row
from qdr_desktop.rules.sr2d6.sheet import LISTS
from qdr_desktop.widgets.common.fields import TextField
from qdr_desktop.widgets.common.parts import ENTER_KEYS, styled
from qdr_desktop.widgets.sheet.cells import MAX_TEXT, completion
from qdr_desktop.widgets.sheet.rows import Index, Rows


class CellEditor(TextField):
    """Each keystroke changes the sheet as it was before the first, so a name on its way implies nothing."""

    def __init__(self, rows: Rows, line: int, column: int) -> None:
        super().__init__(self._changes)
        cell = rows.cell(line, column)
        assert cell
        self._cell, self._row, self._before = cell, rows.row_at(line), rows.sheet
        self._offers = cell.offers(rows.sheet)
        self._first_text = "" if rows.is_empty(line) else rows.text(line, column)
        styled(self, "cell").setMaxLength(MAX_TEXT)
        self.setAccessibleName(_("{column}, row {number}").format(column=_(cell.caption), number=line + 1))
        self.setText(self._first_text)

    def undone(self) -> Changes:
        """What takes the typing back."""
        fields = (*LISTS, "selected") if self._row[0] in LISTS else (self._cell.field,)
        return {field: getattr(self._before, field) for field in fields}

    def _changes(self, text: str) -> Changes:
        if text == self._first_text:
            return self.undone()
        return self.undone() | change_row(self._before, self._row, **self._cell.read(text))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Escape, *ENTER_KEYS):
            event.ignore()  # for the table
        elif not self._complete(event.text()):
            super().keyPressEvent(event)

    def _complete(self, key: str) -> bool:
        """Offers the rest of a name, selected, so that the next key goes over it."""
        start = self.selectionStart() if self.hasSelectedText() else self.cursorPosition()
        if not (key and key.isprintable() and start + self.selectionLength() == len(self.text())):
            return False
        typed = self.text()[:start] + key
        if not (offer := completion(typed, self._offers)):
            return False
        self.setText(offer)
        self.setSelection(len(typed), len(offer) - len(typed))
        self.take_text()
        return True


class CellDelegate(QStyledItemDelegate):
    """The editor reports its own changes, so nothing goes through the table model."""

    opened = Signal(object)

    def __init__(self, rows: Rows, parent: QObject) -> None:
        super().__init__(parent)
        self._rows = rows

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = CellEditor(self._rows, index.row(), index.column())
        editor.setParent(parent)
        self.opened.emit(editor)
        return editor

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setGeometry(option.rect)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        pass

    def setModelData(self, editor: QWidget, model: object, index: Index) -> None:
        pass

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        return event.type() != QEvent.Type.KeyPress and super().eventFilter(editor, event)
