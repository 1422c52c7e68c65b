"""The list of presets, in their groups."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QColor, QDropEvent, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QLineEdit,
    QStyledItemDelegate,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from qdr_desktop.i18n import _, pgettext
from qdr_desktop.models.preset_actions import PresetActions
from qdr_desktop.models.workspace import Workspace
from qdr_desktop.storage.records import FAVOURITES, Group, Preset
from qdr_desktop.storage.sharing import OWN_ENDING, QDR_ENDING
from qdr_desktop.widgets.common.dialogs import Question, ask_file_to_open, ask_file_to_save
from qdr_desktop.widgets.common.fields import SearchField
from qdr_desktop.widgets.common.menu_parts import add_action, passing_menu, with_keys
from qdr_desktop.widgets.common.parts import ENTER_KEYS, Button, Note, column, literal, row, tooltip
from qdr_desktop.widgets.common.theme import colours, font, scaled

_ID = Qt.ItemDataRole.UserRole
_MOST_FOUND = 300
_OPEN_AT_FIRST = 40  # presets; with more than these, groups start closed


class _Rows(QStyledItemDelegate):
    """Works out a preset's pool or formula only when its row is painted."""

    def __init__(self, dock: "PresetsDock", workspace: Workspace) -> None:
        super().__init__(dock)
        self._dock, self._workspace = dock, workspace

    def _fault(self, index: QModelIndex | QPersistentModelIndex) -> str:
        library = self._workspace.library
        preset = library.presets.get(index.data(_ID))
        return library.fault(preset) if preset else library.group_fault(index.data(_ID))

    def paint(self, painter: QPainter, option: Any, index: QModelIndex | QPersistentModelIndex) -> None:
        c, library, rect = colours(), self._workspace.library, option.rect.adjusted(2, 0, -5, 0)
        preset, chosen = library.presets.get(index.data(_ID)), index == self._dock.tree.currentIndex()
        painter.save()
        painter.fillRect(option.rect, QColor(c.accent if chosen else c.card))
        name, faulty = index.data(), bool(self._fault(index))
        side = "⚠" if faulty else ""
        painter.setFont(font(bold=not preset))
        metrics = painter.fontMetrics()
        if preset:
            side = (
                "⚠"
                if faulty
                else metrics.elidedText(
                    library.summary(preset), Qt.TextElideMode.ElideRight, rect.width() * 2 // 5
                )
            )
            side = f"★{preset.favourite}  {side}" if preset.favourite else side
        painter.setPen(QColor(c.on_accent if chosen else c.bad if faulty else c.muted))
        painter.drawText(rect, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, side)
        painter.setPen(QColor(c.on_accent if chosen else c.text))
        room = rect.width() - metrics.horizontalAdvance(side) - (6 if side else 0)
        painter.drawText(
            rect, Qt.AlignmentFlag.AlignVCenter, metrics.elidedText(name, Qt.TextElideMode.ElideRight, room)
        )
        painter.restore()

    def helpEvent(self, event: Any, view: QAbstractItemView, option: Any, index: Any) -> bool:
        preset = self._workspace.library.presets.get(index.data(_ID))
        notes = (
            [preset.note, self._fault(index), _("Click to load, double-click to roll")]
            if preset
            else [self._fault(index)]
        )
        view.setToolTip(tooltip("\n".join(filter(None, [index.data(), *notes]))))
        return False


class _Tree(QTreeWidget):
    dropped = Signal(object, object, bool)  # what, onto what, and whether below it
    key_pressed = Signal(object)

    def dropEvent(self, event: QDropEvent) -> None:
        place = event.position().toPoint()
        if (onto := self.itemAt(place)) and (moved := self.currentItem()):
            self.dropped.emit(
                moved.data(0, _ID), onto.data(0, _ID), place.y() > self.visualItemRect(onto).center().y()
            )
        event.setDropAction(Qt.DropAction.IgnoreAction)  # the library has moved it; Qt must not too

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()
        self.key_pressed.emit(event)
        if not event.isAccepted():
            super().keyPressEvent(event)


class PresetsDock(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._library, self._actions = workspace, workspace.library, PresetActions(workspace)
        at_first = list(self._library.groups) if len(self._library.presets) <= _OPEN_AT_FIRST else []
        self._open = set(workspace.store.recall("open_groups", at_first, list[int]))
        self._loaded: int | None = None  # the preset that was loaded from here, until another row is chosen
        self._items: dict[int, QTreeWidgetItem] = {}
        self._members: dict[int, list[Preset]] = {}
        self.search = SearchField(_("Search the presets"), _("Search (Ctrl+F)"))
        self.tree = tree = _Tree()
        tree.setUniformRowHeights(True)
        tree.setHeaderHidden(True)
        tree.setIndentation(scaled(13))
        tree.setAccessibleName(_("Presets"))
        tree.setItemDelegate(_Rows(self, workspace))
        tree.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.note = Note("muted")
        self.more = Button(
            _("Edit") + " ▾",
            lambda: self._show_menu(self.more.mapToGlobal(self.more.rect().bottomLeft())),
            "quiet",
        )
        self.setLayout(
            column(
                self.search,
                self.note,
                (tree, 1),
                row(Button(_("+ New group"), self._ask_for_group, "quiet"), None, self.more),
                margin=4,
            )
        )
        self.search.textChanged.connect(self._fill)
        self.search.returnPressed.connect(self._roll_first_found)
        tree.itemClicked.connect(lambda: self._use(roll=False))
        tree.itemDoubleClicked.connect(lambda: self._use(roll=True))
        tree.currentItemChanged.connect(self._forget_loaded)
        tree.itemExpanded.connect(partial(self._toggled, True))
        tree.itemCollapsed.connect(partial(self._toggled, False))
        tree.customContextMenuRequested.connect(lambda at: self._show_menu(tree.viewport().mapToGlobal(at)))
        tree.key_pressed.connect(self._on_key)
        tree.dropped.connect(self._actions.drop)
        self._library.changed.connect(self._fill)
        self._library.contents_changed.connect(tree.viewport().update)
        workspace.player_view_changed.connect(self._fill)
        workspace.revealed.connect(self.reveal)
        self._fill()

    @property
    def current(self) -> Group | Preset | None:
        item = self.tree.currentItem()
        return self._actions.row(item.data(0, _ID)) if item else None

    def item_of(self, row_id: int) -> QTreeWidgetItem:
        return self._items[row_id]

    def _item(self, parent: QTreeWidget | QTreeWidgetItem, row_id: int, name: str) -> QTreeWidgetItem:
        self._items[row_id] = item = QTreeWidgetItem(parent, [name])
        item.setData(0, _ID, row_id)
        return item

    def _fill(self) -> None:
        tree, words, name_of = self.tree, self.search.text().casefold().split(), self._workspace.preset_name
        current, scrolled, groups = self.current, tree.verticalScrollBar().value(), self._library.groups
        presets = list(self._library.presets.values())
        if words:
            presets = [
                p
                for p in presets
                if all(w in f"{groups[p.group_id].name} {name_of(p)}".casefold() for w in words)
            ]
        self._members = defaultdict(list)
        for preset in presets[: _MOST_FOUND if words else None]:
            self._members[preset.group_id].append(preset)
        self._items = {}
        tree.clear()
        for group in groups.values():
            if not words or group.id in self._members:
                item = self._item(tree, group.id, group.name)
                item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
                item.setExpanded(bool(words) or group.id in self._open)
        if current and current.id in self._items:
            tree.setCurrentItem(self._items[current.id])
        tree.doItemsLayout()
        tree.verticalScrollBar().setValue(scrolled)
        if words:
            self.note.say(
                _("No preset matches.")
                if not presets
                else _("The first {n} matches.").format(n=_MOST_FOUND)
                if len(presets) > _MOST_FOUND
                else ""
            )
        else:
            self.note.say(
                ""
                if groups
                else _(
                    "Set a roll up and press Ctrl+S to keep it here, or drop a Chummer file on the window."
                )
            )

    def _toggled(self, opened: bool, item: QTreeWidgetItem) -> None:
        group_id = item.data(0, _ID)
        if opened and not item.childCount():  # a closed group costs nothing, however much it holds
            for preset in self._members.get(group_id, ()):
                self._item(item, preset.id, self._workspace.preset_name(preset))
        if not self.search.text().strip() and opened != (group_id in self._open):
            self._open ^= {group_id}
            self._workspace.store.remember("open_groups", list(self._open))

    def reveal(self, row_id: int) -> None:
        self.search.clear()
        found = self._actions.row(row_id)
        if found:
            self._items[found.group_id if isinstance(found, Preset) else found.id].setExpanded(True)
            self.tree.setCurrentItem(self._items[row_id])

    def _use(self, roll: bool) -> None:
        if isinstance(current := self.current, Preset):
            self._workspace.load(current, roll)
            self._loaded = current.id
        elif current and not roll:
            self._workspace.switch_group(current.id)

    def _forget_loaded(self) -> None:
        if (current := self.current) and current.id != self._loaded:
            self._loaded = None

    def _enter(self) -> None:
        """A loaded preset may have been changed on its tab since: what is on the screen is rolled."""
        if (current := self.current) and current.id == self._loaded:
            self._workspace.roll_asked.emit()
        else:
            self._use(roll=True)

    def _roll_first_found(self) -> None:
        if self.search.text().strip() and (top := self.tree.topLevelItem(0)) and (first := top.child(0)):
            self.tree.setCurrentItem(first)
            self._use(roll=True)
            self.search.selectAll()

    def _commands(self, current: Group | Preset) -> dict[str, tuple[str, Callable[[], object]]]:
        actions = self._actions
        commands: dict[str, tuple[str, Callable[[], object]]] = {
            _("Rename…"): ("F2", lambda: self._ask_for_name(current)),
            _("Duplicate"): ("Ctrl+D", lambda: actions.duplicate(current)),
            _("Move up"): ("Alt+Up", lambda: actions.shift(current, -1)),
            _("Move down"): ("Alt+Down", lambda: actions.shift(current, 1)),
            _("Delete"): ("Del", lambda: actions.delete(current)),
        }
        if self._workspace.hides(current):
            del commands[_("Rename…")]
        if isinstance(current, Group):
            return {**commands, _("Export…"): ("", lambda: self.ask_to_export(current.name))}
        return {
            _("Roll"): ("Enter", lambda: self._use(roll=True)),
            _("Load"): ("Space", lambda: self._use(roll=False)),
            **commands,
        }

    def _on_key(self, event: QKeyEvent) -> None:
        pressed = (
            "Enter"
            if event.key() in ENTER_KEYS
            else QKeySequence(event.keyCombination()).toString().replace("Num+", "")
        )
        for keys, command in self._commands(self.current).values() if self.current else ():
            if keys == pressed and keys:
                event.accept()
                (self._enter if keys == "Enter" else command)()

    def _show_menu(self, at: QPoint) -> None:
        menu, current = passing_menu(self), self.current
        for text, (keys, command) in self._commands(current).items() if current else ():
            add_action(menu, with_keys(text, keys), command)
        if isinstance(current, Preset):
            homes, numbers = menu.addMenu(_("Move to")), menu.addMenu(_("Favourite"))
            for group in self._library.groups.values():
                add_action(
                    homes,
                    literal(group.name),
                    partial(self._actions.drop, current.id, group.id, True),
                )
            holders = self._workspace.favourite_names
            for number in FAVOURITES:
                add_action(
                    numbers,
                    with_keys(literal(holders.get(number) or pgettext("favourite", "Free")), f"Alt+{number}"),
                    partial(self._actions.set_favourite, current, number),
                )
            add_action(numbers, _("Not a favourite"), partial(self._actions.set_favourite, current, None))
        add_action(menu, _("New group…"), self._ask_for_group)
        menu.popup(at)

    def ask_to_import(self) -> None:
        kinds = [
            _("Presets, Chummer, Quick Dice Roller") + f" (*{OWN_ENDING} *.chum *.json)",
            _("All files") + " (*)",
        ]
        ask_file_to_open(self, _("Import"), kinds, lambda path: self._workspace.import_files([path]))

    def ask_to_export(self, group: str | None = None) -> None:
        kinds = {_("Presets"): OWN_ENDING, _("Quick Dice Roller"): QDR_ENDING}
        ask_file_to_save(
            self,
            _("Export"),
            group or _("Presets"),
            kinds,
            lambda path: self._workspace.export_file(path, group),
        )

    def _ask_for_name(self, current: Group | Preset) -> None:
        name = QLineEdit(self._items[current.id].text(0))
        name.selectAll()
        Question(
            self,
            _("Rename"),
            {_("Name"): name},
            lambda: self._actions.rename(current, name.text()),
            _("Rename"),
        ).open()

    def _ask_for_group(self) -> None:
        name = QLineEdit(placeholderText=_("A character or a dice bag"))
        Question(
            self, _("New group"), {_("Name"): name}, lambda: self._actions.add_group(name.text()), _("Add")
        ).open()
