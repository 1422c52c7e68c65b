"""The list of presets, in their groups. Its dialogs are imported when they are asked for."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QLineEdit,
    QTreeWidgetItem,
    QWidget,
)

from qdr_desktop.i18n import _, pgettext
from qdr_desktop.models.session.preset_actions import PresetActions
from qdr_desktop.models.session.preset_search import Found, Pool, search
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.phrases import sentences
from qdr_desktop.rules.sr4.characters.gaps import gaps_of
from qdr_desktop.storage.exchange.formats import MAP_ENDINGS, OWN_ENDING, QDR_ENDING
from qdr_desktop.storage.library.records import FAVOURITES, Group, Preset
from qdr_desktop.widgets.common.fields import SearchField
from qdr_desktop.widgets.common.manual_key import set_manual_page
from qdr_desktop.widgets.common.menu_parts import add_action, passing_menu, with_keys
from qdr_desktop.widgets.common.parts import ENTER_KEYS, Button, Note, column, literal, row
from qdr_desktop.widgets.preset_tree import Key, PresetTree, Row, key_of

_MOST_FOUND = 300
_OPEN_AT_FIRST = 40  # presets; with more than these, groups start closed


class PresetsDock(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        set_manual_page(self, "presets.md")
        self._workspace, self._library, self._actions = workspace, workspace.library, PresetActions(workspace)
        at_first = list(self._library.groups) if len(self._library.presets) <= _OPEN_AT_FIRST else []
        self._open = set(workspace.store.recall("open_groups", at_first, list[int]))
        self._loaded: Key | None = None  # the row that was loaded from here, until another is chosen
        self._members: dict[int, list[Found]] = {}
        self.search = SearchField(_("Search the presets"), _("Search (Ctrl+F)"))
        self.tree = tree = PresetTree(workspace)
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
        self._library.contents_changed.connect(self._follow_characters)
        workspace.player_view_changed.connect(self._fill)
        workspace.revealed.connect(self.reveal)
        self._fill()

    @property
    def current(self) -> Row | None:
        return self.tree.row_at(self.tree.currentIndex())

    def item_of(self, key: Key) -> QTreeWidgetItem:
        return self.tree.items_by_key[key]

    @property
    def _searching(self) -> bool:
        return bool(self.search.text().strip())

    def _follow_characters(self) -> None:
        if self._searching:
            self._fill()  # a pool may have come or gone
        else:
            self.tree.viewport().update()

    def _found(self) -> list[Found]:
        workspace = self._workspace
        if not self._searching:
            return list(self._library.presets.values())
        return search(
            self._library,
            self.search.text(),
            name_of=workspace.preset_name,
            group_id=workspace.tab(workspace.current).group_id,
            most=_MOST_FOUND,
            actions=self._actions.character_actions,
        )

    def _fill(self) -> None:
        tree, groups, found = self.tree, self._library.groups, self._found()
        current, scrolled, loaded = self.current, tree.verticalScrollBar().value(), self._loaded
        self._members = defaultdict(list)
        for member in found:
            self._members[member.group_id].append(member)
        tree.empty()
        for group_id in list(self._members if self._searching else groups):
            item = tree.add(groups[group_id], groups[group_id].name)
            item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
            item.setExpanded(self._searching or group_id in self._open)
        if current and key_of(current) in tree.items_by_key:
            tree.setCurrentItem(self.item_of(key_of(current)))
        self._loaded = loaded
        tree.doItemsLayout()
        tree.verticalScrollBar().setValue(scrolled)
        self.note.say(self._remark(len(found)))

    def _remark(self, found: int) -> str:
        if self._searching and not found:
            workspace = self._workspace
            character = workspace.tab(workspace.current).contents.character
            hint = _("A pool that rests on a gap is not offered: Ctrl+I shows this character's gaps.")
            return sentences(_("No preset matches."), hint if character and gaps_of(character) else "")
        if self._searching and found == _MOST_FOUND:
            return _("The first {n} matches.").format(n=_MOST_FOUND)
        if not self._library.groups:
            return _("Set a roll up and press Ctrl+S to keep it here, or drop a Chummer file on the window.")
        return ""

    def _toggled(self, opened: bool, item: QTreeWidgetItem) -> None:
        group = self.tree.row_at(self.tree.indexFromItem(item))
        if not isinstance(group, Group):
            return
        if opened and not item.childCount():  # a closed group costs nothing, however much it holds
            for member in self._members.get(group.id, ()):
                name = member.name if isinstance(member, Pool) else self._workspace.preset_name(member)
                self.tree.add(member, name, item)
        if not self._searching and opened != (group.id in self._open):
            self._open ^= {group.id}
            self._workspace.store.remember("open_groups", list(self._open))

    def reveal(self, row_id: int) -> None:
        self.search.clear()
        found = self._actions.row(row_id)
        if found:
            self.item_of(found.group_id if isinstance(found, Preset) else found.id).setExpanded(True)
            self.tree.setCurrentItem(self.item_of(row_id))

    def _use(self, roll: bool) -> None:
        current = self.current
        if isinstance(current, Pool):
            self._actions.load_pool(current, roll=roll)
        elif isinstance(current, Preset):
            self._workspace.load(current, roll)
        elif current and not roll:
            self._workspace.switch_group(current.id)
        if isinstance(current, Pool | Preset):
            self._loaded = key_of(current)

    @property
    def _current_is_loaded(self) -> bool:
        return bool((current := self.current) and key_of(current) == self._loaded)

    def _forget_loaded(self) -> None:
        if self.current and not self._current_is_loaded:
            self._loaded = None

    def _enter(self) -> None:
        """A preset that was loaded may have changed on its tab since: what is on the screen is rolled."""
        if self._current_is_loaded:
            self._workspace.roll_asked.emit()
        else:
            self._use(roll=True)

    def _roll_first_found(self) -> None:
        if self._searching and (top := self.tree.topLevelItem(0)) and (first := top.child(0)):
            self.tree.setCurrentItem(first)
            self._use(roll=True)
            self.search.selectAll()

    def _start_modifier(self, typed: str) -> bool:
        """A sign or a digit, typed on a preset, goes on in the tab's modifier."""
        current = self.current
        if not isinstance(current, Pool | Preset) or not re.fullmatch(r"[-+0-9]", typed):
            return False
        if not self._current_is_loaded:
            self._use(roll=False)
        if isinstance(current, Pool) or current.readable_state is not None:  # else a message has said why not
            self._workspace.show_tab(current.kind if isinstance(current, Preset) else "sr4")
            self._workspace.modifier_started.emit(typed)
        return True

    def _edit_character(self, group_id: int) -> None:
        from qdr_desktop.widgets.character.dialog import open_character  # not needed at the start

        open_character(self, self._workspace, group_id)

    def _ask_for_character(self) -> None:
        from qdr_desktop.widgets.character.dialog import ask_for_character

        ask_for_character(self, self._workspace)

    def _commands(self, current: Row) -> dict[str, tuple[str, Callable[[], object]]]:
        actions = self._actions
        rolling: dict[str, tuple[str, Callable[[], object]]] = {
            _("Roll"): ("Enter", lambda: self._use(roll=True)),
            _("Load"): ("Space", lambda: self._use(roll=False)),
        }
        if isinstance(current, Pool):
            return rolling
        commands: dict[str, tuple[str, Callable[[], object]]] = {
            _("Rename…"): ("F2", lambda: self._ask_for_name(current)),
            _("Duplicate"): ("Ctrl+D", lambda: actions.duplicate(current)),
            _("Move up"): ("Alt+Up", lambda: actions.shift(current, -1)),
            _("Move down"): ("Alt+Down", lambda: actions.shift(current, 1)),
            _("Delete"): ("Del", lambda: actions.delete(current)),
        }
        if self._workspace.hides(current):
            del commands[_("Rename…")]
        if isinstance(current, Preset):
            return rolling | commands
        return {
            _("Edit the character…"): ("", lambda: self._edit_character(current.id)),
            **commands,
            _("Export…"): ("", lambda: self.ask_to_export(current.name)),
        }

    def _on_key(self, event: QKeyEvent) -> None:
        if self._start_modifier(event.text()):
            event.accept()
            return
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
        add_action(menu, _("New character…"), self._ask_for_character)
        add_action(menu, _("Import a folder…"), self.ask_to_import_folder)
        menu.popup(at)

    def ask_to_import(self) -> None:
        from qdr_desktop.widgets.common.dialogs import ask_files_to_open

        maps = " ".join(f"*{ending}" for ending in MAP_ENDINGS)
        kinds = [
            _("Presets, Chummer, Quick Dice Roller, battle maps") + f" (*{OWN_ENDING} *.chum *.json {maps})",
            _("All files") + " (*)",
        ]
        ask_files_to_open(self, _("Import"), kinds, self._workspace.import_files)

    def ask_to_import_folder(self) -> None:
        from qdr_desktop.widgets.common.dialogs import ask_for_folder

        ask_for_folder(
            self, _("Import a folder of Chummer saves"), lambda path: self._workspace.import_files([path])
        )

    def ask_to_export(self, group: str | None = None) -> None:
        from qdr_desktop.widgets.common.dialogs import ask_file_to_save

        kinds = {_("Presets"): OWN_ENDING, _("Quick Dice Roller"): QDR_ENDING}
        ask_file_to_save(
            self,
            _("Export"),
            group or _("Presets"),
            kinds,
            lambda path: self._workspace.export_file(path, group),
        )

    def _ask_for_name(self, current: Group | Preset) -> None:
        from qdr_desktop.widgets.common.dialogs import Question

        name = QLineEdit(self.item_of(current.id).text(0))
        name.selectAll()
        Question(
            self,
            _("Rename"),
            {_("Name"): name},
            lambda: self._actions.rename(current, name.text()),
            _("Rename"),
        ).open()

    def _ask_for_group(self) -> None:
        from qdr_desktop.widgets.common.dialogs import Question

        name = QLineEdit(placeholderText=_("A character or a dice bag"))
        Question(
            self, _("New group"), {_("Name"): name}, lambda: self._actions.add_group(name.text()), _("Add")
        ).open()
