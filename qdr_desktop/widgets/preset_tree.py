"""The rows of the presets' list: groups, presets, and the derived pools that a search finds."""

from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QDropEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QTreeWidget, QTreeWidgetItem

from qdr_desktop.i18n import _
from qdr_desktop.models.session.preset_search import Pool
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.rules.sr4.characters.sources import plain_test
from qdr_desktop.storage.kinds import kind_named
from qdr_desktop.storage.library.records import Group, Preset
from qdr_desktop.widgets.common.eliding import Namesakes
from qdr_desktop.widgets.common.parts import tooltip
from qdr_desktop.widgets.common.theme import colours, font, scaled

Row = Group | Preset | Pool
Key = int | Pool
Index = QModelIndex | QPersistentModelIndex
_PLACE = Qt.ItemDataRole.UserRole


def key_of(row: Row) -> Key:
    return row if isinstance(row, Pool) else row.id


class PresetTree(QTreeWidget):
    dropped = Signal(object, object, bool)  # the ids of what and of onto what, and whether below it
    key_pressed = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._library = workspace.library
        self._keys: list[Key] = []
        self.items_by_key: dict[Key, QTreeWidgetItem] = {}
        self._namesakes: dict[int | None, Namesakes] = {}  # by group; None for the groups themselves
        self.setUniformRowHeights(True)
        self.setHeaderHidden(True)
        self.setIndentation(scaled(13))
        self.setAccessibleName(_("Presets"))
        self.setItemDelegate(_Rows(self, workspace))
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def empty(self) -> None:
        self.clear()
        self._keys, self.items_by_key, self._namesakes = [], {}, {}

    def add(self, row: Row, name: str, parent: QTreeWidgetItem | None = None) -> QTreeWidgetItem:
        self.items_by_key[key_of(row)] = item = QTreeWidgetItem(parent or self, [name])
        item.setData(0, _PLACE, len(self._keys))
        self._keys.append(key_of(row))
        return item

    def row_at(self, index: Index) -> Row | None:
        """Returns the group or the preset at that index, as the library has it now."""
        place = index.data(_PLACE)
        key = None if place is None else self._keys[place]
        if isinstance(key, int):
            return self._library.presets.get(key) or self._library.groups.get(key)
        return key

    def namesakes_of(self, row: Row) -> Namesakes:
        """The names that it must be told from."""
        group_id = None if isinstance(row, Group) else row.group_id
        if group_id not in self._namesakes:
            if group_id is None:
                names = [group.name for group in self._library.groups.values()]
            else:
                parent = self.items_by_key[group_id]
                names = [child.text(0) for n in range(parent.childCount()) if (child := parent.child(n))]
            self._namesakes[group_id] = Namesakes(names)
        return self._namesakes[group_id]

    def dropEvent(self, event: QDropEvent) -> None:
        place = event.position().toPoint()
        index = self.indexAt(place)
        moved, onto = self.row_at(self.currentIndex()), self.row_at(index)
        if isinstance(moved, Group | Preset) and isinstance(onto, Group | Preset):
            self.dropped.emit(moved.id, onto.id, place.y() > self.visualRect(index).center().y())
        event.setDropAction(Qt.DropAction.IgnoreAction)  # the library has moved it; Qt must not too

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()
        self.key_pressed.emit(event)
        if not event.isAccepted():
            super().keyPressEvent(event)


class _Rows(QStyledItemDelegate):
    """Works out a preset's pool or formula only when its row is painted."""

    def __init__(self, tree: PresetTree, workspace: Workspace) -> None:
        super().__init__(tree)
        self._tree, self._library = tree, workspace.library
        self._workspace = workspace
        workspace.services.settled.connect(self._repaint)

    def _repaint(self) -> None:
        self._tree.viewport().update()

    def _must_wait(self, row: Row) -> bool:
        """Says whether a row must wait for its kind's rules, which load a moment after the start."""
        workspace = self._workspace
        return isinstance(row, Preset) and not workspace.services.is_settled and row.kind != workspace.current

    def _fault(self, row: Row) -> str:
        if isinstance(row, Pool) or self._must_wait(row):
            return ""
        return self._library.fault(row) if isinstance(row, Preset) else self._library.group_fault(row.id)

    def _summary(self, row: Row) -> str:
        if isinstance(row, Pool):
            contents = self._library.contents(row.group_id)
            return kind_named("sr4").summary(plain_test(row.source, contents.roller), contents)
        return self._library.summary(row) if isinstance(row, Preset) and not self._must_wait(row) else ""

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        if not (row := self._tree.row_at(index)):
            return
        c, rect = colours(), option.rect.adjusted(2, 0, -5, 0)
        chosen, faulty = index == self._tree.currentIndex(), bool(self._fault(row))
        painter.save()
        painter.fillRect(option.rect, QColor(c.accent if chosen else c.card))
        letters = font(bold=isinstance(row, Group))
        letters.setItalic(isinstance(row, Pool))
        painter.setFont(letters)
        metrics = painter.fontMetrics()
        side = "⚠" if faulty else self._summary(row)
        side = metrics.elidedText(side, Qt.TextElideMode.ElideRight, rect.width() * 2 // 5)
        if isinstance(row, Preset) and row.favourite:
            side = f"★{row.favourite}  {side}"
        painter.setPen(QColor(c.on_accent if chosen else c.bad if faulty else c.muted))
        painter.drawText(rect, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, side)
        painter.setPen(QColor(c.on_accent if chosen else c.text))
        room = rect.width() - metrics.horizontalAdvance(side) - (6 if side else 0)
        name = index.data()
        if metrics.horizontalAdvance(name) > room:
            name = self._tree.namesakes_of(row).elided(name, metrics, room)
        painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter, name)
        painter.restore()

    def helpEvent(self, event: Any, view: QAbstractItemView, option: Any, index: Any) -> bool:
        lines = []
        if row := self._tree.row_at(index):
            lines = [index.data(), row.note if isinstance(row, Preset) else "", self._fault(row)]
            if not isinstance(row, Group):
                lines.append(_("Click to load, double-click to roll"))
        view.setToolTip(tooltip("\n".join(filter(None, lines))))
        return False
