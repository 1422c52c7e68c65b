"""The roster: a row for each combatant, in the order of the pass."""

from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from qdr_desktop.i18n import _
from qdr_desktop.phrases import number, sentences
from qdr_desktop.rules.fight.roster import SIDE_TITLES
from qdr_desktop.rules.fight.view import Row
from qdr_desktop.rules.fight.vitals import Track
from qdr_desktop.widgets.common.parts import ENTER_KEYS, tooltip
from qdr_desktop.widgets.common.theme import colours, scaled
from qdr_desktop.widgets.fight.row_picture import SCORE_WIDTH, Look, row_picture

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


def _track_words(track: Track) -> str:
    return _("{track} {filled} of {boxes}.").format(
        track=_(track.title), filled=track.filled, boxes=track.boxes
    )


def row_words(row: Row) -> str:
    vitals = row.vitals
    return sentences(
        _("{name} ({side}).").format(name=row.entry.name, side=_(SIDE_TITLES[row.entry.side])),
        _("Acts now.") if row.acting else "",
        "" if vitals.score is None else _("Initiative {score}.").format(score=number(vitals.score)),
        *map(_track_words, vitals.tracks),
        _("Edge {left} of {edge}.").format(left=vitals.edge_left, edge=vitals.edge) if vitals.edge else "",
        ", ".join(vitals.notes),
    )


def _acting(rows: list[Row]) -> int | None:
    return next((row.entry.id for row in rows if row.acting), None)


class _Rows(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self.target: int | None = None

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return row_words(self.rows[index.row()])
        return tooltip(row_words(self.rows[index.row()])) if role == Qt.ItemDataRole.ToolTipRole else None


class _Painter(QStyledItemDelegate):
    def __init__(self, rows: _Rows) -> None:
        super().__init__(rows)
        self._rows = rows

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, scaled(35))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, rect = self._rows.rows[index.row()], option.rect
        look = Look(rect.width(), rect.height(), painter.device().devicePixelRatioF(), colours())
        selected, is_target = (
            bool(option.state & QStyle.StateFlag.State_Selected),
            row.entry.id == self._rows.target,
        )
        painter.drawPixmap(rect.topLeft(), row_picture(row, look, selected=selected, is_target=is_target))


class RosterList(QListView):
    """The rows of the combatants. Enter is left to the tab, where it rolls and applies."""

    picked = Signal(object)  # a combatant's id, as with all of these
    opened = Signal(object)
    menu_wanted = Signal(object, object)  # and where
    score_wanted = Signal(object, str)  # and the first digit, if one was typed
    removal_wanted = Signal(object)
    next_wanted = Signal()

    def __init__(self) -> None:
        super().__init__(uniformItemSizes=True)
        self._rows, self._following = _Rows(), False
        self._acting: int | None = None
        self._true_order: list[Row] = []
        self.setModel(self._rows)
        self.setItemDelegate(_Painter(self._rows))
        self.setAccessibleName(_("Combatants"))
        self.setProperty("role", "bare")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.doubleClicked.connect(lambda: self.opened.emit(self.current))

    def sizeHint(self) -> QSize:
        return QSize(200, scaled(35) * 4)

    def minimumSizeHint(self) -> QSize:
        return QSize(120, scaled(70))

    @property
    def rows(self) -> list[Row]:
        return self._rows.rows

    @property
    def current(self) -> int | None:
        place = self.currentIndex().row()
        return self.rows[place].entry.id if 0 <= place < len(self.rows) else None

    def index_of(self, who: int | None) -> QModelIndex:
        return self._rows.index(next((n for n, row in enumerate(self.rows) if row.entry.id == who), -1))

    def show_rows(self, rows: list[Row], selected: int | None, target: int | None) -> None:
        """Shows the rows. While the pointer is on the list and the same one acts, each keeps its place."""
        self._true_order = rows
        places = {row.entry.id: place for place, row in enumerate(self.rows)}
        is_same = _acting(rows) == self._acting and places.keys() == {row.entry.id for row in rows}
        if is_same and self.viewport().underMouse():
            rows = sorted(rows, key=lambda row: places[row.entry.id])
        self._show(rows, selected, target)

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._show(self._true_order, self.current, self._rows.target)

    def _show(self, rows: list[Row], selected: int | None, target: int | None) -> None:
        self._following = True
        before, targets = self.rows, {target} ^ {self._rows.target}
        if len(rows) != len(before):
            self._rows.beginResetModel()
        self._rows.rows, self._rows.target = rows, target
        if len(rows) != len(before):
            self._rows.endResetModel()
        for place, (old, new) in enumerate(zip(before, rows, strict=False)):
            if old != new or new.entry.id in targets:
                self.update(self._rows.index(place))
        self.setCurrentIndex(self.index_of(selected))
        acting = _acting(rows)
        if acting != self._acting:
            self._acting = acting
            self.scrollTo(self.index_of(acting))
        self._following = False

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if not self._following and self.current is not None:
            self.picked.emit(self.current)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and self.indexAt(event.position().toPoint()).isValid():
            self.picked.emit(self.current)  # it may have been the current row, and not the target
            if event.position().x() < scaled(SCORE_WIDTH):
                self.score_wanted.emit(self.current, "")

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.current is not None:
            self.menu_wanted.emit(self.current, event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            event.ignore()
        elif event.key() == Qt.Key.Key_Space:
            self.next_wanted.emit()
        elif event.key() == Qt.Key.Key_Delete and self.current is not None:
            self.removal_wanted.emit(self.current)
        elif event.text().isdecimal() and self.current is not None:
            self.score_wanted.emit(self.current, event.text())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(colours().muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect(), flags, _("Nobody is here yet. Press “Add” above."))
