"""The roster: a row for each combatant, in the order of the pass."""

from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from qdr_desktop.i18n import _
from qdr_desktop.models.fight.game import Track, Vitals
from qdr_desktop.models.fight.tab import Row
from qdr_desktop.phrases import number, sentences
from qdr_desktop.rules.fight.roster import SIDE_TITLES
from qdr_desktop.widgets.common.parts import ENTER_KEYS, tooltip
from qdr_desktop.widgets.common.theme import colours, faded, font, scaled

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_SCORE_WIDTH, _TRACK_WIDTH, _MOST_DOTS = 38, 66, 7
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


def _track_words(track: Track, *, only: bool) -> str:
    text = _("Stun {filled} of {boxes}.") if track.stun else _("Physical {filled} of {boxes}.")
    return (_("Boxes {filled} of {boxes}.") if only else text).format(filled=track.filled, boxes=track.boxes)


def row_words(row: Row) -> str:
    vitals = row.vitals
    return sentences(
        _("{name} ({side}).").format(name=row.combatant.name, side=_(SIDE_TITLES[row.combatant.side])),
        _("Acts now.") if row.acting else "",
        "" if vitals.score is None else _("Initiative {score}.").format(score=number(vitals.score)),
        *(_track_words(track, only=len(vitals.tracks) == 1) for track in vitals.tracks),
        _("Edge {left} of {edge}.").format(left=vitals.edge_left, edge=vitals.edge) if vitals.edge else "",
        ", ".join(vitals.notes),
    )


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


def _paint_track(painter: QPainter, track: Track, rect: QRectF) -> None:
    c, pitch = colours(), rect.width() / max(1, track.boxes)
    filled, clear = QColor(c.warning if track.stun else c.bad), faded(c.muted, 0.22)
    coming = faded(filled.name(), 0.45)
    for box in range(track.boxes):
        colour = filled if box < track.filled else coming if box < track.filled + track.coming else clear
        painter.fillRect(QRectF(rect.left() + box * pitch, rect.top(), pitch - 1, rect.height()), colour)


def _paint_edge(painter: QPainter, vitals: Vitals, line: QRectF) -> float:
    """Gives the width that it took."""
    c, pitch = colours(), scaled(7.6)
    if vitals.edge > _MOST_DOTS:
        text = f"● {vitals.edge_left}/{vitals.edge} "
        painter.setPen(QColor(c.accent))
        painter.drawText(line, _LEFT, text)
        return painter.fontMetrics().horizontalAdvance(text)
    painter.setPen(QPen(QColor(c.accent), 1))
    for point in range(vitals.edge):
        painter.setBrush(QColor(c.accent) if point < vitals.edge_left else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(
            QPointF(line.left() + (point + 0.4) * pitch, line.center().y()), pitch / 3, pitch / 3
        )
    return vitals.edge * pitch + 4 if vitals.edge else 0


def _paint_crosshair(painter: QPainter, middle: QPointF) -> None:
    radius = scaled(4)
    painter.setPen(QPen(QColor(colours().bad), 1.3))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(middle, radius, radius)
    for arm in (QPointF(1.6 * radius, 0), QPointF(0, 1.6 * radius)):
        painter.drawLine(middle - arm, middle + arm)


class _Painter(QStyledItemDelegate):
    def __init__(self, rows: _Rows) -> None:
        super().__init__(rows)
        self._rows = rows

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, scaled(35))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, c = self._rows.rows[index.row()], colours()
        rect = QRectF(option.rect).adjusted(1, 1, -1, -1)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        chosen = option.state & QStyle.StateFlag.State_Selected
        painter.setPen(QPen(QColor(c.muted), 1) if chosen else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(c.tint) if row.acting else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        self._paint_score(
            painter, row, QRectF(rect.left() + 2, rect.top() + 3, scaled(_SCORE_WIDTH) - 7, rect.height() - 6)
        )
        width = min(scaled(_TRACK_WIDTH) + max(0, rect.width() - scaled(230)) / 2, scaled(130))
        tracks = QRectF(rect.right() - width - 3, rect.top() + 5, width, rect.height() - 10)
        height = (tracks.height() - 2) / 2
        for place, track in enumerate(row.vitals.tracks):
            top = tracks.top() + (place * (height + 2) if len(row.vitals.tracks) > 1 else height / 2)
            _paint_track(painter, track, QRectF(tracks.left(), top, width, height))
        left = rect.left() + scaled(_SCORE_WIDTH)
        right = tracks.left() - 4 if row.vitals.tracks else rect.right()
        self._paint_words(painter, row, QRectF(left, rect.top() + 1, right - left, rect.height() - 2))
        painter.restore()

    def _paint_score(self, painter: QPainter, row: Row, rect: QRectF) -> None:
        """Runners have a round badge, and the opposition a square one."""
        c, runner = colours(), row.combatant.side == "runners"
        colour = QColor(c.accent if runner else c.bad)
        if row.done:
            colour.setAlphaF(0.35)
        painter.setPen(QPen(colour, 1.2))
        painter.setBrush(colour if row.acting else Qt.BrushStyle.NoBrush)
        rounding = rect.height() / 2 if runner else 2
        painter.drawRoundedRect(rect, rounding, rounding)
        painter.setFont(font(1.1, bold=True))
        painter.setPen(QColor(c.card if row.acting else c.muted if row.done else c.text))
        painter.drawText(
            rect, Qt.AlignmentFlag.AlignCenter, "–" if row.vitals.score is None else number(row.vitals.score)
        )

    def _paint_words(self, painter: QPainter, row: Row, rect: QRectF) -> None:
        c, vitals = colours(), row.vitals
        upper, lower = rect.adjusted(0, 0, 0, -rect.height() / 2), rect.adjusted(0, rect.height() / 2, 0, 0)
        if row.combatant.id == self._rows.target:
            _paint_crosshair(painter, QPointF(upper.right() - scaled(7), upper.center().y() + 1))
            upper.setRight(upper.right() - scaled(15))
        face = font(bold=row.acting)
        face.setStrikeOut(vitals.out)
        painter.setFont(face)
        painter.setPen(QColor(c.muted if row.done or vitals.out else c.text))
        name = painter.fontMetrics().elidedText(
            row.combatant.name, Qt.TextElideMode.ElideMiddle, int(upper.width())
        )
        painter.drawText(upper, _LEFT | Qt.TextFlag.TextSingleLine, name)
        painter.setFont(font(0.85, bold=vitals.out))
        if not vitals.out:
            lower.setLeft(lower.left() + _paint_edge(painter, vitals, lower))
        painter.setPen(QColor(c.bad if vitals.out else c.warning))
        notes = ", ".join(vitals.notes)
        painter.drawText(
            lower,
            _LEFT,
            painter.fontMetrics().elidedText(notes, Qt.TextElideMode.ElideRight, int(lower.width())),
        )


class RosterList(QListView):
    """Enter is left to the tab, where it rolls and applies."""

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
        self.setModel(self._rows)
        self.setItemDelegate(_Painter(self._rows))
        self.setAccessibleName(_("Combatants"))
        self.setProperty("role", "bare")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.doubleClicked.connect(lambda: self.opened.emit(self.current))

    def minimumSizeHint(self) -> QSize:
        return QSize(120, scaled(70))

    @property
    def rows(self) -> list[Row]:
        return self._rows.rows

    @property
    def current(self) -> int | None:
        place = self.currentIndex().row()
        return self.rows[place].combatant.id if 0 <= place < len(self.rows) else None

    def index_of(self, who: int | None) -> QModelIndex:
        return self._rows.index(next((n for n, row in enumerate(self.rows) if row.combatant.id == who), -1))

    def show_rows(self, rows: list[Row], selected: int | None, target: int | None) -> None:
        self._following = True
        before, targets = self.rows, {target} ^ {self._rows.target}
        if len(rows) != len(before):
            self._rows.beginResetModel()
        self._rows.rows, self._rows.target = rows, target
        if len(rows) != len(before):
            self._rows.endResetModel()
        for place, (old, new) in enumerate(zip(before, rows, strict=False)):
            if old != new or new.combatant.id in targets:
                self.update(self._rows.index(place))
        self.setCurrentIndex(self.index_of(selected))
        acting = next((row.combatant.id for row in rows if row.acting), None)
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
            if event.position().x() < scaled(_SCORE_WIDTH):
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
