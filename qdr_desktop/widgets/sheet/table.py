"""One list of the sheet, worked like a spreadsheet with keys and the mouse."""

from functools import partial

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QApplication, QTableView, QWidget

from qdr_desktop.errors import InputError
from qdr_desktop.rules.sr2d6.editing import Changes, change_row
from qdr_desktop.rules.sr2d6.sheet import LISTS, RowKind, Sheet
from qdr_desktop.widgets.common.menu_parts import add_action, passing_menu
from qdr_desktop.widgets.common.parts import ENTER_KEYS, Note, literal
from qdr_desktop.widgets.sheet.drawing import menu_width
from qdr_desktop.widgets.sheet.editor import CellDelegate, CellEditor
from qdr_desktop.widgets.sheet.grid import RowGrid
from qdr_desktop.widgets.sheet.rows import REMOVE, ROLL, Index

_Key = Qt.Key
_NO_HINT = QAbstractItemDelegate.EndEditHint.NoHint


def _typed_in(sheet: Sheet) -> tuple[object, ...]:
    return sheet.skills, sheet.weapons, sheet.spells, sheet.incoming, sheet.incoming_armor, sheet.drain


class RowTable(RowGrid):
    """One editable list of the sheet. `above` and `below` are where the arrows lead at its ends."""

    typed = Signal(object)  # Changes, again with each key until `typing_ended`
    typing_ended = Signal()
    edited = Signal(object)
    removed = Signal(object)  # Row
    chosen = Signal(object)  # Row
    roll_asked = Signal()
    moved = Signal(QRect)

    def __init__(self, kind: RowKind) -> None:
        super().__init__(kind)
        self.note = Note()
        self.above: RowTable | None = None
        self.below: RowTable | None = None
        self.editor: CellEditor | None = None
        self._sending, self._refusal = False, ""
        delegate = CellDelegate(self.rows, self)
        delegate.opened.connect(self._follow_editor)
        self.setItemDelegate(delegate)
        self.setEditTriggers(QTableView.EditTrigger.AnyKeyPressed | QTableView.EditTrigger.EditKeyPressed)
        self._place(0, 0)

    def show_sheet(self, sheet: Sheet) -> None:
        before = self.rows.sheet
        if not self._sending and _typed_in(sheet) != _typed_in(before):
            self._refusal = ""
            self._drop_editor()
        line, column = self._cursor
        super().show_sheet(sheet)
        selected = self.rows.line_of(sheet.selected)
        if not self.editor:
            line = line if selected is None or sheet.selected == before.selected else selected
            self._place(min(line, self.rows.rowCount() - 1), column)
        self._show_fault()

    def _show_fault(self) -> None:
        self.note.say((self.editor and self.editor.fault) or self._refusal or self.rows.first_fault())

    def _follow_editor(self, editor: CellEditor) -> None:
        self.editor, self._refusal = editor, ""
        editor.edited.connect(self._send_typed)
        editor.fault_changed.connect(self._show_fault)

    def _send_typed(self, changes: Changes) -> None:
        self._sending = True
        try:
            self.typed.emit(changes)
        finally:
            self._sending = False

    def finish_typing(self) -> bool:
        """Takes what is being typed. It returns False while the open cell holds text that is refused."""
        if editor := self.editor:
            editor.take_text()
            if editor.fault:
                editor.selectAll()
                return False
            self._drop_editor()
        return True

    def _drop_editor(self) -> None:
        if editor := self.editor:
            self.editor = None
            editor.blockSignals(True)
            super().closeEditor(editor, _NO_HINT)
            self.typing_ended.emit()
            self._show_fault()

    def _cancel_typing(self) -> None:
        if self.editor:
            self._send_typed(self.editor.undone())
            self._drop_editor()

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """The focus has left. Refused text cannot stay in the cell, so the note keeps it."""
        if self.editor and not self.finish_typing():
            self._refusal = self.editor.fault
            self._cancel_typing()

    def _change(self, make: "partial[Changes]") -> None:
        try:
            self.edited.emit(make())
        except InputError as error:
            self._refusal = str(error)
            self._show_fault()

    @property
    def _cursor(self) -> tuple[int, int]:
        return max(0, self.currentIndex().row()), max(0, self.currentIndex().column())

    def _place(self, line: int, column: int) -> None:
        nearest = min(self.rows.stops(line), key=lambda stop: abs(stop - column))
        self.setCurrentIndex(self.rows.index(line, nearest))

    def cursor_rect(self) -> QRect:
        return self.visualRect(self.currentIndex()).translated(self.viewport().pos())

    def go_to(self, line: int, column: int = 0) -> None:
        """Moves the cursor, as the user does: the row is selected. A negative line counts from the end."""
        line %= self.rows.rowCount()
        self._place(line, column)
        self.setFocus()
        if not self.rows.is_empty(line):
            self.chosen.emit(self.rows.row_at(line))
        self.moved.emit(self.cursor_rect())

    def go_to_selected(self) -> None:
        self.go_to(self.rows.line_of(self.rows.sheet.selected) or 0, self._cursor[1])

    def go_to_fault(self) -> None:
        """Puts the cursor on the cell that keeps the selected row from being rolled, if there is one."""
        line = self.rows.line_of(self.rows.sheet.selected)
        if line is not None and (column := self.rows.look(line).wrong) is not None:
            self.go_to(line, column)

    def _step_across(self, way: int, *, wrap: bool) -> bool:
        line, column = self._cursor
        if ahead := [stop for stop in self.rows.stops(line)[::way] if (stop - column) * way > 0]:
            self.go_to(line, ahead[0])
        elif wrap and 0 <= line + way < self.rows.rowCount():
            self.go_to(line + way, 0 if way > 0 else self.rows.cell_count)
        else:
            return False
        return True

    def _step_along(self, way: int, *, whole_list: bool) -> None:
        (line, column), neighbour = self._cursor, self.below if way > 0 else self.above
        if not whole_list and 0 <= line + way < self.rows.rowCount():
            self.go_to(line + way, column)
        elif neighbour:
            neighbour.go_to(0 if whole_list or way > 0 else -1)

    def focusNextPrevChild(self, forward: bool) -> bool:
        if not self.finish_typing() or self._step_across(1 if forward else -1, wrap=True):
            return True
        return super().focusNextPrevChild(forward)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.TabFocusReason:
            self.go_to(0)
        elif event.reason() == Qt.FocusReason.BacktabFocusReason:
            self.go_to(-1, self.rows.cell_count)

    def _open_menu(self) -> None:
        line, column = self._cursor
        cell, row = self.rows.cell(line, column), self.rows.row_at(line)
        if not cell or not (offers := cell.offers(self.rows.sheet)):
            return

        def choose(offer: str) -> None:
            self._change(partial(change_row, self.rows.sheet, row, **cell.read(offer)))

        menu = passing_menu(self)
        for offer in offers:
            action = add_action(menu, literal(cell.spelled_out(offer)), partial(choose, offer))
            if offer == self.rows.text(line, column):
                menu.setActiveAction(action)
        menu.popup(self.mapToGlobal(self.cursor_rect().bottomLeft()))

    def _activate(self) -> None:
        line, column = self._cursor
        if self.rows.is_empty(line):
            self.edit(self.currentIndex())
        else:
            self.go_to(line, column)
            self.roll_asked.emit()

    def _remove(self, line: int) -> None:
        if self.rows.kind in LISTS and not self.rows.is_empty(line):
            self.removed.emit(self.rows.row_at(line))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, (line, column) = event.key(), self._cursor
        control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        if self.editor:
            if key == _Key.Key_Escape:
                self._cancel_typing()
            ends = key in (*ENTER_KEYS, _Key.Key_Up, _Key.Key_Down, _Key.Key_PageUp, _Key.Key_PageDown)
            if not ends or not self.finish_typing() or key in ENTER_KEYS:
                return
        if key in ENTER_KEYS:
            self._activate()
        elif key == _Key.Key_Down and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self._open_menu()
        elif key in (_Key.Key_Up, _Key.Key_Down):
            self._step_along(1 if key == _Key.Key_Down else -1, whole_list=control)
        elif key in (_Key.Key_PageUp, _Key.Key_PageDown):
            self.go_to(
                min(max(0, line + (10 if key == _Key.Key_PageDown else -10)), self.rows.rowCount() - 1),
                column,
            )
        elif key in (_Key.Key_Left, _Key.Key_Right):
            self._step_across(1 if key == _Key.Key_Right else -1, wrap=False)
        elif key in (_Key.Key_Home, _Key.Key_End):
            self.go_to(0 if key == _Key.Key_Home else -1, column)
        elif key in (_Key.Key_Delete, _Key.Key_Backspace) and control:
            self._remove(line)
        elif key in (_Key.Key_Delete, _Key.Key_Backspace):
            self.edit(self.currentIndex(), QTableView.EditTrigger.AnyKeyPressed, event)
        elif event.matches(QKeySequence.StandardKey.Paste):
            self._change(partial(self.rows.pasted, line, column, QApplication.clipboard().text()))
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Typing fills a cell, and never looks for one."""

    def _click(self, index: Index, x: float, *, double: bool) -> None:
        line, column = index.row(), index.column()
        extra, cell = self.rows.extra(column), self.rows.cell(line, column)
        again = self.hasFocus() and (line, column) == self._cursor
        if extra == REMOVE:
            if not double:  # the next row has moved up under the pointer
                self._remove(line)
            return
        self.go_to(line, column if cell else 0)
        if self.rows.is_empty(line):
            self.edit(self.currentIndex())
        elif cell and cell.has_menu and (again or x > self.visualRect(index).right() - 2 * menu_width()):
            self._open_menu()
        elif cell and again:
            self.edit(index)
        elif not cell and double != (extra == ROLL):
            self.roll_asked.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and index.isValid() and self.finish_typing():
            self._click(index, event.position().x(), double=event.type() == QEvent.Type.MouseButtonDblClick)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Dragging moves nothing."""
