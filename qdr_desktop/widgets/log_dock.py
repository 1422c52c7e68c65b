"""The log of rolls, newest first."""

from collections.abc import Callable, Iterable
from datetime import date
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPalette,
    QPixmap,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QStyledItemDelegate,
    QTableView,
    QWidget,
)

from qdr_desktop.i18n import _
from qdr_desktop.models.session.log import Index
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.phrases import ARROW, isolated
from qdr_desktop.storage.log.entry import LogEntry
from qdr_desktop.widgets.chat.marks import UnsentNote, mark_of, story_of
from qdr_desktop.widgets.common.eliding import Namesakes
from qdr_desktop.widgets.common.fields import SearchField
from qdr_desktop.widgets.common.menu_parts import add_action, passing_menu, with_keys
from qdr_desktop.widgets.common.parts import ENTER_KEYS, Button, Note, column, row, tooltip
from qdr_desktop.widgets.common.tab_view import copy_text
from qdr_desktop.widgets.common.theme import Colours, colours, font

_DOT = " · "
_MARGINS = 18


def _pair_in(name: str) -> list[str]:
    """The actor and the target, for a name such as 'Kestrel → Guard 2: Knife'."""
    actor, arrow, rest = name.partition(ARROW)
    return [actor, rest.partition(":")[0].strip()] if arrow else []


def _shortened(name: str, namesakes: Namesakes, metrics: QFontMetrics, room: int) -> str:
    width_of = metrics.horizontalAdvance
    if (pair := _pair_in(name)) and width_of(name) > room:
        room -= width_of(ARROW)
        actor = namesakes.elided(pair[0], metrics, max(room - width_of(pair[1]), room // 2))
        return actor + ARROW + namesakes.elided(pair[1], metrics, room - width_of(actor))
    who, _dot, what = name.partition(_DOT)
    if not what:
        return namesakes.elided(name, metrics, room)
    room -= metrics.horizontalAdvance(_DOT)
    who = namesakes.elided(who, metrics, max(room - metrics.horizontalAdvance(what), room * 3 // 5))
    return namesakes.elided(what, metrics, room - metrics.horizontalAdvance(who)) + _DOT + who


def _headline_font(headline: str, width: int) -> QFont:
    """A long one, such as a spell's wound with its drain, shrinks before it is cut."""
    faces = [*(font(scale, bold=True) for scale in (1.1, 0.95, 0.85)), font(0.8)]
    return next(
        (face for face in faces if QFontMetrics(face).horizontalAdvance(headline) <= width), faces[-1]
    )


@lru_cache(maxsize=64)
def _row_picture(
    name: str,
    when: str,
    headline: str,
    chosen: bool,
    unsent: bool,
    counts: bool,
    size: tuple[int, int],
    ratio: float,
    c: Colours,
) -> QPixmap:
    """Paints one row of the log. The picture is cached, because every roll moves all rows down."""
    picture, side = QPixmap(QSize(*size) * ratio), Qt.AlignmentFlag
    picture.setDevicePixelRatio(ratio)
    picture.fill(QColor(c.tint if chosen else c.card))
    rect, cut = QRect(0, 0, *size).adjusted(6, 4, -6, -4), Qt.TextElideMode.ElideRight
    with QPainter(picture) as painter:
        painter.fillRect(rect.left(), size[1] - 1, rect.width(), 1, QColor(c.window))
        painter.setFont(font(0.85))
        if unsent:
            painter.fillRect(0, 0, 3, size[1] - 1, QColor(c.bad))
        painter.setPen(QColor(c.bad if unsent else c.muted))
        painter.drawText(rect, side.AlignRight | side.AlignTop, when)
        painter.setPen(QColor(c.muted))
        painter.drawText(rect, side.AlignTop, isolated(name))
        painter.setFont(_headline_font(headline, rect.width()))
        painter.setPen(QColor(c.text if counts else c.muted))
        painter.drawText(
            rect, side.AlignBottom, painter.fontMetrics().elidedText(isolated(headline), cut, rect.width())
        )
    return picture


class _Entries(QStyledItemDelegate):
    def __init__(self, view: QTableView, workspace: Workspace) -> None:
        super().__init__(view)
        self._list, self._workspace, self._log = view, workspace, workspace.log
        self._namesakes = Namesakes(())
        self._captions: dict[tuple[str, int, int], str] = {}
        workspace.library.changed.connect(self._learn_groups)
        self._learn_groups()

    def _learn_groups(self) -> None:
        self._learn(group.name for group in self._workspace.library.groups.values())

    def _learn(self, names: Iterable[str]) -> None:
        if self._namesakes.add(names):
            self._captions.clear()
            self._list.viewport().update()

    def _caption(self, name: str, width: int, when: str) -> str:
        """What was rolled and by whom, each shortened so that it differs from the others in the log."""
        metrics = QFontMetrics(font(0.85))
        room = width - _MARGINS - metrics.horizontalAdvance(when)
        key = (name, room, metrics.height())
        if key not in self._captions:
            self._learn(_pair_in(name) or name.split(_DOT, 1))
            self._captions[key] = _shortened(name, self._namesakes, metrics, room)
        return self._captions[key]

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        if entry := self._log.shown(index.row()):
            when = entry.time[11:16] if entry.time.startswith(date.today().isoformat()) else entry.time[:10]
            rect, shown = option.rect, self._workspace.shown_entry
            chosen = shown is not None and shown.id == entry.id
            look = (rect.width(), rect.height()), self._list.devicePixelRatioF(), colours()
            delivery = self._workspace.chat.delivery(entry)
            unsent = delivery is not None and delivery.state == "failed"
            names = ARROW.join(_pair_in(entry.name))
            needed = QFontMetrics(font(0.85)).horizontalAdvance(names + when) + _MARGINS
            when = mark_of(delivery, "" if names and needed > rect.width() else when)  # the names come first
            caption = self._caption(entry.name, rect.width(), when)
            picture = _row_picture(caption, when, entry.headline, chosen, unsent, not entry.mark, *look)
            painter.drawPixmap(rect.topLeft(), picture)

    def helpEvent(self, event: Any, view: QAbstractItemView, option: Any, index: Index) -> bool:
        entry = self._log.entry(index.row())
        texts = (self._log.text(entry)[:600], story_of(self._workspace.chat.delivery(entry))) if entry else ()
        view.setToolTip(tooltip("\n".join(texts).strip()))
        return False


class _List(QTableView):
    """A table of one column: a list would lay every row out again after each roll."""

    picked = Signal()  # the user has moved to the current row, or clicked it

    def __init__(self) -> None:
        super().__init__(showGrid=False)
        # For a viewport of Qt's own making, PySide would first set up every class of widget.
        self.setViewport(QWidget(autoFillBackground=True))
        self.viewport().setBackgroundRole(QPalette.ColorRole.Base)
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
            return
        before = self.currentIndex()
        super().keyPressEvent(event)
        if self.currentIndex() != before or event.key() == Qt.Key.Key_Space:
            self.picked.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if self.indexAt(event.position().toPoint()).isValid():
            self.picked.emit()


class LogDock(QWidget):
    def __init__(self, workspace: Workspace, send_to_chat: Callable[[LogEntry | None], None]) -> None:
        super().__init__()
        self._workspace, self._log, self._send_to_chat = workspace, workspace.log, send_to_chat
        self.filter = SearchField(_("Filter the log"))
        self.list = _List()
        self.list.setAccessibleName(_("Log of rolls"))
        self.list.setModel(self._log)
        self.list.setItemDelegate(_Entries(self.list, workspace))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.note = Note("muted")
        self.again = Button(
            _("Roll again"),
            lambda: self._load(roll=True),
            "quiet",
            _("The roll on the screen, or else the newest"),
        )
        self.more = Button(
            _("More") + " ▾",
            lambda: self._show_menu(self.more.mapToGlobal(self.more.rect().bottomLeft())),
            "quiet",
        )
        self.unsent = UnsentNote(self.send)
        buttons = row(self.again, None, self.more)
        self.setLayout(column(self.filter, self.note, (self.list, 1), self.unsent, buttons, margin=4))
        self.filter.textChanged.connect(self._log.set_query)
        self.list.picked.connect(self._show_picked)
        for changed in (
            workspace.result_changed,
            workspace.current_changed,
            workspace.chat.delivery_changed,
            workspace.store.changed_outside,
            self._log.modelReset,
        ):
            changed.connect(self._repaint)
        self._repaint()
        self._log.added.connect(self._start_from_the_top)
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
            (_("No roll matches.") if self.filter.text() else _("Every roll is kept here."))
            if empty and not self._log.searching
            else ""
        )

    def _repaint(self) -> None:
        self.list.viewport().update()
        entry = self.entry
        self.unsent.show_delivery(self._workspace.chat.delivery(entry) if entry else None)

    def _start_from_the_top(self) -> None:
        self.list.doItemsLayout()  # left for later, it would have every row painted a second time
        if self.list.currentIndex().isValid():
            self.list.setCurrentIndex(self._log.index(0))

    def _show_picked(self) -> None:
        if entry := self._log.entry(self.list.currentIndex().row()):
            self._workspace.show_entry(entry)

    @property
    def entry(self) -> LogEntry | None:
        """What the commands mean: the roll on the screen, or else the newest."""
        return self._workspace.shown_entry or self._log.entry(0)

    def _load(self, roll: bool) -> None:
        if entry := self.entry:
            self._workspace.load_entry(entry, roll)

    def _copy(self, markdown: bool = False) -> None:
        if entry := self.entry:
            copy_text(self._log.text(entry, markdown))

    def send(self) -> None:
        self._send_to_chat(self.entry)

    def _clear(self) -> None:
        with self._workspace.reporting():
            self._log.clear()
            self._workspace.told.emit(_("The log is cleared. Ctrl+Z brings it back."), False)

    def ask_to_export(self) -> None:
        from qdr_desktop.widgets.common.dialogs import ask_file_to_save  # not needed at the start

        ask_file_to_save(
            self,
            _("Export the log"),
            _("Rolls"),
            {_("CSV"): ".csv", _("Text"): ".txt"},
            self._workspace.export_log,
        )

    def _show_menu(self, at: QPoint) -> None:
        commands: dict[str, Callable[[], object]] = {
            with_keys(_("Roll again"), "Enter"): lambda: self._load(roll=True),
            _("Load into its tab"): lambda: self._load(roll=False),
            with_keys(_("Copy as text"), "Ctrl+C"): self._copy,
            _("Copy as Markdown"): lambda: self._copy(markdown=True),
            with_keys(_("Send to the chat"), "Ctrl+Shift+K"): self.send,
            _("Export the log…"): self.ask_to_export,
            _("Clear the log"): self._clear,
        }
        menu = passing_menu(self)
        for text, command in commands.items():
            add_action(menu, text, command)
        menu.popup(at)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.list.hasFocus() and event.key() in ENTER_KEYS:
            self._load(roll=True)
        elif event.matches(QKeySequence.StandardKey.Copy):
            self._copy()
        else:
            super().keyPressEvent(event)
