"""One list of the sheet on the screen. Its rows are painted, so a long list costs little."""

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QTableView

from qdr_desktop.rules.sr2d6.sheet import RowKind, Sheet
from qdr_desktop.widgets.common.parts import styled
from qdr_desktop.widgets.common.theme import scaled
from qdr_desktop.widgets.sheet.drawing import Captions, LinePainter, line_height, measure
from qdr_desktop.widgets.sheet.rows import Index, Look, Rows

_NARROW = 420


class RowGrid(QTableView):
    """A table that is as tall as its rows, since it is the page that scrolls."""

    def __init__(self, kind: RowKind) -> None:
        super().__init__(showGrid=False)
        self.rows = Rows(kind, self)
        self._measured: object = None
        self._widths: list[int] = []
        self._tall: dict[int, int] = {}
        self._painted: dict[int, Look] = {}
        self.setHorizontalHeader(Captions(self.rows))
        self.setModel(self.rows)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.setTabKeyNavigation(False)
        self.setAutoScroll(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        styled(self, "bare").setAccessibleName(self.rows.caption(0))

    def minimumSizeHint(self) -> QSize:
        return QSize(scaled(240), 0)

    sizeHint = minimumSizeHint

    def show_sheet(self, sheet: Sheet) -> None:
        self.rows.show_sheet(sheet)
        self._arrange()
        for line in self._lines_in(self.viewport().visibleRegion().boundingRect()):
            if self.rows.look(line) != self._painted.get(line):
                self.viewport().update(self._line_rect(line))

    def _line_rect(self, line: int) -> QRect:
        return QRect(0, self.rowViewportPosition(line), self.width(), self.rowHeight(line))

    def _repaint_cursor(self, index: Index) -> None:
        if index.isValid():
            self.viewport().update(self._line_rect(index.row()))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        for index in (current, previous):
            self._repaint_cursor(index)

    def _lines_in(self, rect: QRect) -> range:
        first, last = self.rowAt(rect.top()), self.rowAt(rect.bottom())
        if rect.isEmpty() or first < 0:
            return range(0)
        return range(first, self.rows.rowCount() if last < 0 else last + 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            lines = LinePainter(painter, self.rows, self._widths)
            for line in self._lines_in(event.rect()):
                self._painted[line] = self.rows.look(line)
                lines.paint(self._painted[line], self.rowViewportPosition(line), self.rowHeight(line))
            if self.hasFocus() and (cursor := self.currentIndex()).isValid():
                whole_line = self.rows.is_empty(cursor.row())
                lines.paint_cursor(self._line_rect(cursor.row()) if whole_line else self.visualRect(cursor))

    def _arrange(self) -> None:
        texts = [self.rows.column_texts(column) for column in range(self.rows.cell_count)]
        if (texts, self.width(), line_height()) == self._measured:
            return
        self._measured = texts, self.width(), line_height()
        self.rows.set_narrow(self.width() < scaled(_NARROW))
        self._widths, tall = measure(self.rows, texts, self.width())
        for column, width in enumerate(self._widths):
            self.setColumnWidth(column, width)
        lines = self.verticalHeader()
        lines.setDefaultSectionSize(line_height())
        for line in {*self._tall, *tall}:
            lines.resizeSection(line, tall.get(line, line_height()))
        self._tall = tall
        self.setFixedHeight(self.horizontalHeader().sizeHint().height() + lines.length())
        self.updateGeometries()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._arrange()
