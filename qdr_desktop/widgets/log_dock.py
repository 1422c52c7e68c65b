"""The log of rolls, newest first."""

from collections.abc import Callable
from datetime import date
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QKeySequence, QPainter, QPixmap
from PySide6.QtWidgets import (
    QAbstractItemView,
    QStyledItemDelegate,
    QTableView,
    QWidget,
)

from qdr_desktop.models.log import Index, LogModel
from qdr_desktop.models.workspace import Workspace
from qdr_desktop.widgets.common.dialogs import ask_file_to_save
from qdr_desktop.widgets.common.fields import SearchField
from qdr_desktop.widgets.common.menu_parts import add_action, passing_menu
from qdr_desktop.widgets.common.parts import ENTER_KEYS, Button, Note, column, row, tooltip
from qdr_desktop.widgets.common.tab_view import copy_text
from qdr_desktop.widgets.common.theme import Colours, colours, font


@lru_cache(maxsize=64)
def _row_picture(
    name: str, when: str, headline: str, chosen: bool, size: tuple[int, int], ratio: float, c: Colours
) -> QPixmap:
    """Kept, because every roll moves all rows down."""
    picture, side = QPixmap(QSize(*size) * ratio), Qt.AlignmentFlag
    picture.setDevicePixelRatio(ratio)
    picture.fill(QColor(c.tint if chosen else c.card))
    rect, cut = QRect(0, 0, *size).adjusted(6, 4, -6, -4), Qt.TextElideMode.ElideRight
    what_first = " · ".join(reversed(name.split(" · ", 1)))  # the group is the part to cut
    with QPainter(picture) as painter:
        painter.fillRect(rect.left(), size[1] - 1, rect.width(), 1, QColor(c.window))
        painter.setFont(font(0.85))
        painter.setPen(QColor(c.muted))
        painter.drawText(rect, side.AlignRight | side.AlignTop, when)
        room = rect.width() - painter.fontMetrics().horizontalAdvance(when) - 6
        painter.drawText(rect, side.AlignTop, painter.fontMetrics().elidedText(what_first, cut, room))
        painter.setFont(font(1.1, bold=True))
        painter.setPen(QColor(c.text))
        painter.drawText(
            rect, side.AlignBottom, painter.fontMetrics().elidedText(headline, cut, rect.width())
        )
    return picture


class _Entries(QStyledItemDelegate):
    def __init__(self, view: QTableView, log: LogModel) -> None:
        super().__init__(view)
        self._list, self._log = view, log

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        if entry := self._log.shown(index.row()):
            when = entry.time[11:16] if entry.time.startswith(date.today().isoformat()) else entry.time[:10]
            rect, chosen = option.rect, index == self._list.currentIndex()
            look = (rect.width(), rect.height()), self._list.devicePixelRatioF(), colours()
            painter.drawPixmap(rect.topLeft(), _row_picture(entry.name, when, entry.headline, chosen, *look))

    def helpEvent(self, event: Any, view: QAbstractItemView, option: Any, index: Index) -> bool:
        view.setToolTip(tooltip(self._log.text(index.row())[:600]))
        return False


class _List(QTableView):
    """A table of one column: a list would lay every row out again after each roll."""

    def __init__(self) -> None:
        super().__init__(showGrid=False)
        self.setTabKeyNavigation(False)
        self.horizontalHeader().setStretchLastSection(True)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self._fit_rows()

    def _fit_rows(self) -> None:
        height = QFontMetrics(font(0.85)).height() + QFontMetrics(font(1.1)).height() + 9
        self.verticalHeader().setDefaultSectionSize(height)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange):
            self._fit_rows()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS or event.matches(QKeySequence.StandardKey.Copy):
            event.ignore()
        else:
            super().keyPressEvent(event)


class LogDock(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._log = workspace, workspace.log
        self.filter = SearchField("Filter the log")
        self.list = _List()
        self.list.setAccessibleName("Log of rolls")
        self.list.setModel(self._log)
        self.list.setItemDelegate(_Entries(self.list, self._log))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.note = Note("muted")
        self.again = Button(
            "Roll again", lambda: self._load(roll=True), "quiet", "The selected roll, or else the newest"
        )
        self.more = Button(
            "More ▾", lambda: self._show_menu(self.more.mapToGlobal(self.more.rect().bottomLeft())), "quiet"
        )
        self.setLayout(
            column(self.filter, self.note, (self.list, 1), row(self.again, None, self.more), margin=4)
        )
        self.filter.textChanged.connect(self._log.set_query)
        self.list.doubleClicked.connect(lambda: self._load(roll=True))
        self.list.customContextMenuRequested.connect(
            lambda at: self._show_menu(self.list.viewport().mapToGlobal(at))
        )
        for signal in (self._log.search_ended, self._log.rowsInserted, self._log.modelReset):
            signal.connect(self._show_state)
        self._show_state()

    def _show_state(self) -> None:
        empty = not self._log.rowCount()
        self.again.setEnabled(not empty)
        self.note.say(
            ("No roll matches." if self.filter.text() else "Every roll is kept here.")
            if empty and not self._log.searching
            else ""
        )

    @property
    def _row(self) -> int:
        return max(0, self.list.currentIndex().row())

    def _load(self, roll: bool) -> None:
        if entry := self._log.entry(self._row):
            self._workspace.load_entry(entry, roll)

    def _clear(self) -> None:
        with self._workspace.reporting():
            self._log.clear()
            self._workspace.told.emit("The log is cleared. Ctrl+Z brings it back.", False)

    def ask_to_export(self) -> None:
        ask_file_to_save(
            self, "Export the log", "Rolls", {"CSV": ".csv", "Text": ".txt"}, self._workspace.export_log
        )

    def _show_menu(self, at: QPoint) -> None:
        commands: dict[str, Callable[[], object]] = {
            "Roll again\tEnter": lambda: self._load(roll=True),
            "Load into its tab": lambda: self._load(roll=False),
            "Copy as text\tCtrl+C": lambda: copy_text(self._log.text(self._row)),
            "Copy as Markdown": lambda: copy_text(self._log.text(self._row, markdown=True)),
            "Export the log…": self.ask_to_export,
            "Clear the log": self._clear,
        }
        menu = passing_menu(self)
        for text, command in commands.items():
            add_action(menu, text, command)
        menu.popup(at)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.list.hasFocus() and event.key() in ENTER_KEYS:
            self._load(roll=True)
        elif event.matches(QKeySequence.StandardKey.Copy):
            copy_text(self._log.text(self._row))
        else:
            super().keyPressEvent(event)
