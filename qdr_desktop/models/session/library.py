"""The presets and groups as the window holds them, with every edit on the undo stack."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.models.session.history import History
from qdr_desktop.models.session.store import Store, is_passing, report_unexpected
from qdr_desktop.phrases import sentences
from qdr_desktop.rules.sr4.characters.lasting import lost_links, without_links
from qdr_desktop.storage.database.database import StorageError
from qdr_desktop.storage.kinds import kind_named
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.library import Change, Library, changed_since, value_of
from qdr_desktop.storage.library.links import Links, Names
from qdr_desktop.storage.library.merging import ConflictError, merged
from qdr_desktop.storage.library.records import LOOSE, Group, Preset, to_json
from qdr_desktop.storage.library.skill_presets import SkillEdit, changes_skills

T = TypeVar("T")
Changer = Callable[[Any], Any]
GroupWriter = Callable[[Library, Group, Contents], Group]


class _Waiting(NamedTuple):
    """A change that is shown already, and is still to be stored."""

    row_id: int
    change: Changer
    write_group: GroupWriter


class LibraryModel(QObject):
    """A group id of None stands for the character and variables that belong to no group.

    `perform` is stored before it returns. The `change_…` methods show at once and are stored soon, even
    if the disk is full just now. They take a function, which is applied again to what is stored by then,
    so that what another window did meanwhile is built on and not overwritten.
    """

    changed = Signal()
    contents_changed = Signal()  # only a group's contents; `changed` covers them too
    refused = Signal(str)

    def __init__(self, store: Store, history: History) -> None:
        super().__init__()
        self._store, self._history = store, history
        self.stored = Library(store.database)
        self.groups: dict[int, Group] = {}
        self.presets: dict[int, Preset] = {}
        self._loose = Group(LOOSE, "", 0, "{}")
        self._contents: dict[int, Contents | None] = {}
        self._waiting: list[_Waiting] = []
        self._revision = -1
        self.reload()
        store.changed_outside.connect(self._catch_up)
        store.recovered.connect(self.reload)
        store.restored.connect(self.reload)

    def reload(self) -> None:
        def read() -> None:
            with self._store.database.transaction(writing=False):
                revision, groups, presets = self.stored.revision, self.stored.groups(), self.stored.presets()
                self._loose = self.stored.get(Group, LOOSE) or self._loose
            self._revision, self._contents = revision, {}
            self.groups = {group.id: group for group in groups}
            self.presets = {preset.id: preset for preset in presets}
            for waiting in self._waiting:
                with suppress(Exception):  # storing it will report why
                    self._show(waiting.row_id, waiting.change(value_of(self._row(waiting.row_id))))

        self._store.read(read, None)
        self.changed.emit()

    def _catch_up(self) -> None:
        if self._store.read(lambda: self.stored.revision, self._revision) != self._revision:
            self._history.end_gesture()  # or the step would take the other window's change in
            self.reload()

    def perform(self, text: str, action: Callable[[Library], T]) -> T:
        """Changes the library as a step to undo. It is stored at once, or a QdrError says why not."""
        result, change = self._write(action)

        def flip() -> None:
            nonlocal change
            change = self._write(lambda library: library.revert(change))[1]

        if change:
            self._history.toggle(text, flip)
        return result

    def _write(self, action: Callable[[Library], T]) -> tuple[T, Change]:
        self._store.flush()
        try:
            self._store.refuse_if_unsaved()
            with self.stored.editing() as change:
                result = action(self.stored)
        except StorageError as error:
            self._store.note_failure(error)
            raise StorageError(sentences(_("Not saved."), str(error))) from None
        self.reload()
        return result, change

    def _row(self, row_id: int) -> Group | Preset:
        row = self._loose if row_id == LOOSE else self.groups.get(row_id) or self.presets.get(row_id)
        if row is None:
            raise InputError(_("That group or preset has been deleted."))
        return row

    def _group(self, group_id: int | None) -> Group:
        return self.groups.get(group_id or LOOSE, self._loose)

    def _readable_contents(self, group_id: int | None) -> Contents | None:
        group = self._group(group_id)
        if group.id not in self._contents:
            self._contents[group.id] = group.readable_contents
        return self._contents[group.id]

    def contents(self, group_id: int | None) -> Contents:
        """Returns a group's contents, empty if unreadable: ask `group_fault` before rolling with them."""
        return self._readable_contents(group_id) or Contents()

    def group_fault(self, group_id: int | None) -> str:
        if self._readable_contents(group_id) is None:
            return _("This group's character and variables cannot be read. They are kept as they are.")
        return ""

    def state(self, preset: Preset) -> Any:
        """Returns a preset's state with what it derives from its group, or raises an InputError."""
        state = preset.state
        return kind_named(preset.kind).resolved(state, self.contents(preset.group_id))

    def links(self, group_id: int | None) -> Links:
        return Links(self.contents(group_id), self._store.read(self.stored.names, Names()))

    def summary(self, preset: Preset) -> str:
        """A few characters to stand beside its name."""
        try:
            return kind_named(preset.kind).summary(self.state(preset), self.contents(preset.group_id))
        except InputError:
            return ""

    def fault(self, preset: Preset) -> str:
        if (state := preset.readable_state) is None:
            return _("This preset cannot be read. It is kept as it is.")
        return kind_named(preset.kind).fault(state, self.contents(preset.group_id))

    def change_contents(
        self, group_id: int | None, text: str, change: Callable[[Contents], Contents], *, merge: bool = False
    ) -> None:
        """Changes a group's contents. With no `text` it is no step to undo, as when a roll costs Edge."""
        before = self.contents(group_id).condition
        is_linked = any(status.link for status in before.statuses)
        with self._history.step(text) if is_linked and text else nullcontext():
            self._change(group_id or LOOSE, text, change, merge)
            if links := lost_links(before, self.contents(group_id).condition):
                self._end_spells(links, text)

    def _end_spells(self, links: set[str], text: str) -> None:
        """A spell that has ended for one character ends for the other who shared it."""

        def change(contents: Contents) -> Contents:
            return replace(contents, condition=without_links(contents.condition, links))

        for group_id in list(self.groups):
            if any(status.link in links for status in self.contents(group_id).condition.statuses):
                self._change(group_id, text, change, merge=False)

    def change_state(self, preset_id: int, text: str, change: Changer, *, merge: bool = False) -> None:
        """A tab that holds the preset follows."""
        self._change(preset_id, text, change, merge)

    def _change(self, row_id: int, text: str, change: Changer, merge: bool) -> None:
        try:
            before = value_of(self._row(row_id))
        except InputError as error:
            self.refused.emit(str(error))
            return
        if (after := change(before)) == before:
            return
        edit = SkillEdit()
        self._queue(_Waiting(row_id, change, edit.store), after)

        def move(start: Any, end: Any) -> None:
            self._move(row_id, start, end, edit.undo if end is before else edit.redo)

        if text:
            # A merged step keeps only its first `move`, which would not know the later edits' presets.
            stands_alone = not merge or (isinstance(before, Contents) and changes_skills(before, after))
            self._history.record(text, move, before, after, None if stands_alone else (row_id, text))

    def _move(self, row_id: int, start: Any, end: Any, write_group: GroupWriter) -> None:
        """Undoes or redoes one change to a group or a preset."""
        self._store.poll()
        row = self._row(row_id)
        try:
            value = merged(start, end, value_of(row))
        except ConflictError:
            raise changed_since(row) from None
        self._queue(_Waiting(row_id, partial(merged, start, end), write_group), value)

    def _queue(self, waiting: _Waiting, value: Any) -> None:
        self._waiting.append(waiting)
        self._store.write_soon("library", self._write_waiting)
        self._show(waiting.row_id, value)
        (self.changed if waiting.row_id in self.presets else self.contents_changed).emit()

    def _show(self, row_id: int, value: Any) -> None:
        row = replace(self._row(row_id), data=to_json(value))
        if isinstance(row, Preset):
            self.presets[row_id] = row
            return
        self._contents[row_id] = value
        if row_id == LOOSE:
            self._loose = row
        else:
            self.groups[row_id] = row

    def _store_change(self, waiting: _Waiting) -> None:
        row = self.stored.current(self._row(waiting.row_id))
        try:
            value = waiting.change(value_of(row))
        except (ConflictError, LookupError):  # what it was meant for has changed, or is gone
            raise changed_since(row) from None
        if isinstance(row, Group):
            waiting.write_group(self.stored, row, value)
        else:
            self.stored.update(row, data=to_json(value))

    def _write_waiting(self) -> Callable[[], None]:
        refusals, up_to_date = [], self.stored.revision == self._revision
        faults: list[Exception] = []
        with self.stored.editing() as rows:
            for waiting in self._waiting:
                try:
                    self._store_change(waiting)
                except InputError as error:
                    refusals.append(sentences(_("Not saved."), str(error)))
                except Exception as error:
                    if is_passing(error):
                        raise
                    refusals.append(_("Not saved."))
                    faults.append(error)
        revision = self.stored.revision

        def stored() -> None:
            self._waiting.clear()
            if up_to_date and not refusals and all(before and after for before, after in rows):
                self._revision = revision
            else:
                self.reload()
            for refusal in dict.fromkeys(refusals):
                self.refused.emit(refusal)
            for fault in faults:
                report_unexpected(fault)

        return stored
