"""The log as a list, newest first, of which only the part in view is ever read."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt, Signal

from qdr_desktop.i18n import _
from qdr_desktop.models.session.history import History
from qdr_desktop.models.session.store import Store, timer
from qdr_desktop.storage.exchange.formats import log_text
from qdr_desktop.storage.log.entry import LogEntry
from qdr_desktop.storage.log.log import Log, matches
from qdr_desktop.storage.log.marks import Mark

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_PAGE = 100
_MOST_LISTED = 1000  # after a roll; older rows are fetched again when they are scrolled to


class LogModel(QAbstractListModel):
    """An entry that could not be stored yet has a negative id, and waits in memory."""

    search_ended = Signal()
    added = Signal(object)  # an entry, rolled in this window
    amended = Signal(object)

    def __init__(self, store: Store, history: History) -> None:
        super().__init__()
        self._store, self._history, self._log = store, history, Log(store.database)
        self._ids: list[int] = []
        self._below: int | None = None
        self._wanted = self._cleared_to = 0
        self._unsaved: dict[int, LogEntry] = {}
        self._waiting_ids = count(-1, -1)
        self._stored_as: dict[int, int] = {}
        self._seen = (0, 0)
        self._read = lru_cache(maxsize=256)(self._log.get)
        self._translated = lru_cache(maxsize=64)(LogEntry.translated)
        self._slices = timer(self, 0, self._search_on)
        self.query, self.masked = "", False
        self.reload()
        store.changed_outside.connect(self._catch_up)
        store.recovered.connect(self.reload)
        store.restored.connect(self.reload)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._ids)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            entry = self.shown(index.row())
            return entry and f"{entry.name}: {entry.headline}"
        return None

    def entry(self, row: int) -> LogEntry | None:
        return self._get(self._ids[row]) if 0 <= row < len(self._ids) else None

    def _get(self, entry_id: int) -> LogEntry | None:
        return self._unsaved.get(entry_id) or self._store.read(lambda: self._read(entry_id), None)

    def id_of(self, entry: LogEntry) -> int:
        """Returns the entry's present id. That of an entry that had to wait changes once it is stored."""
        return self._stored_as.get(entry.id, entry.id)

    def current(self, entry: LogEntry) -> LogEntry:
        return self._get(self.id_of(entry)) or entry

    def shown(self, row: int) -> LogEntry | None:
        entry = self.entry(row)
        return entry and self.visible(entry)

    def visible(self, entry: LogEntry) -> LogEntry:
        """Returns the entry in the window's language, and masked while a player may be looking."""
        entry = self._translated(entry)
        return entry.masked() if self.masked else entry

    def text(self, entry: LogEntry, markdown: bool = False) -> str:
        """Returns the entry as it is copied to the clipboard."""
        return (log_text.markdown if markdown else log_text.plain)(self.visible(entry))

    @property
    def searching(self) -> bool:
        return self._slices.isActive()

    def canFetchMore(self, parent: Index = _ROOT) -> bool:
        return self._below is not None and not self.searching

    def fetchMore(self, parent: Index = _ROOT) -> None:
        self._wanted = len(self._ids) + _PAGE
        self._search_on()

    def _search_on(self) -> None:
        if (below := self._below) is not None:
            most = max(1, self._wanted - len(self._ids))
            page = self._store.read(lambda: self._log.search(self.query, self.masked, below, most), None)
            found, self._below = page or ([], None)
            self._insert(len(self._ids), found)
        if self._below is not None and len(self._ids) < self._wanted:
            self._slices.start()
        else:
            self.search_ended.emit()

    def _insert(self, row: int, ids: list[int]) -> None:
        if ids:
            self.beginInsertRows(_ROOT, row, row + len(ids) - 1)
            self._ids[row:row] = ids
            self.endInsertRows()

    def _extent(self) -> tuple[int, int]:
        return self._store.read(lambda: (self._log.floor, self._log.newest_id), self._seen)

    def reload(self) -> None:
        self._slices.stop()
        self.beginResetModel()
        self._translated.cache_clear()
        self._read.cache_clear()
        self._seen = self._extent()
        waiting = (e for e in reversed(self._unsaved.values()) if e.id < 0)
        self._ids = [entry.id for entry in waiting if matches(self.visible(entry), self.query)]
        self._below = self._seen[1] + 1
        self.endResetModel()
        self.fetchMore()

    def _catch_up(self) -> None:
        self._read.cache_clear()
        if self._extent() != self._seen:
            self.reload()

    def set_query(self, query: str) -> None:
        self.query = query
        self.reload()

    def set_masked(self, masked: bool) -> None:
        if masked != self.masked:
            self.masked = masked
            self.reload()

    def _put(self, entry: LogEntry) -> None:
        """Stores the entry before it returns, or keeps it until the library can be written."""
        self._unsaved[entry.id] = entry
        self._store.write_soon(("log", entry.id), lambda: self._write(entry.id))
        self._store.flush()

    def add(self, entry: LogEntry) -> LogEntry:
        key = next(self._waiting_ids)
        self._put(replace(entry, id=key))
        entry = replace(entry, id=self._stored_as.pop(key, key))
        if matches(self.visible(entry), self.query):
            self._insert(0, [entry.id])
            self._trim()
        self.added.emit(entry)
        return entry

    def amend(self, old: LogEntry, new: LogEntry) -> LogEntry:
        """Rewrites an entry, which keeps its time and its mark."""
        if self._is_cleared(old):
            return self.add(new)
        return self._rewrite(replace(new, id=self.id_of(old), time=old.time, mark=self.current(old).mark))

    def mark(self, entry: LogEntry, mark: Mark) -> None:
        """Says in the log and in the chat that a roll does not count. The empty mark takes that back."""
        current = self.current(entry)
        if current.id and current.mark != mark and not self._is_cleared(entry):  # id 0 was never logged
            self._rewrite(replace(current, id=self.id_of(entry), mark=mark))

    def mark_with_undo(self, entry: LogEntry, mark: Mark, *, after_undo: Mark = "") -> None:
        """Marks it as part of the open step of the history, whose undo leaves it marked `after_undo`."""
        self.mark(entry, mark)
        self._history.record(_("Mark the roll"), lambda _start, end: self.mark(entry, end), after_undo, mark)

    def _is_cleared(self, entry: LogEntry) -> bool:
        return 0 < self.id_of(entry) <= self._extent()[0]

    def _rewrite(self, entry: LogEntry) -> LogEntry:
        self._put(entry)
        entry = replace(entry, id=self.id_of(entry))
        if (entry.id in self._ids) != matches(self.visible(entry), self.query):
            self.reload()
        elif entry.id in self._ids:
            index = self.index(self._ids.index(entry.id))
            self.dataChanged.emit(index, index)
        self.amended.emit(entry)
        return entry

    def _write(self, key: int) -> Callable[[], None]:
        stored_id = self._log.put(self._unsaved[key]).id

        def stored() -> None:
            del self._unsaved[key]
            if key > 0:
                self._read.cache_clear()
            else:
                self._stored_as[key] = stored_id
                if key in self._ids:
                    self._ids[self._ids.index(key)] = stored_id
                # Else another window rolled too, and the next poll reloads.
                if stored_id == self._seen[1] + 1:
                    self._seen = (self._seen[0], stored_id)

        return stored

    def _trim(self) -> None:
        if len(self._ids) > _MOST_LISTED and self._ids[_MOST_LISTED - 1] > 0:
            self.beginRemoveRows(_ROOT, _MOST_LISTED, len(self._ids) - 1)
            del self._ids[_MOST_LISTED:]
            self._below = self._ids[-1]
            self.endRemoveRows()

    def clear(self) -> None:
        self._store.flush()
        floor, newest = self._extent()
        other = (newest, newest)

        def flip() -> None:
            nonlocal other
            current = (self._log.floor, self._cleared_to)
            self._log.set_floor(other[0])
            self._cleared_to, other = other[1], current
            self.reload()

        if newest > floor:
            flip()
            self._history.toggle(_("Clear the log"), flip)

    def _all_shown(self) -> Iterator[LogEntry]:
        for entry in self._log.oldest_first():
            yield self.visible(self._unsaved.get(entry.id, entry))
        yield from (self.visible(entry) for entry in self._unsaved.values() if entry.id < 0)

    def export(self, path: Path) -> int:
        return log_text.export(self._all_shown(), path)

    def close(self) -> None:
        self._slices.stop()
        if self._cleared_to:
            self._store.write_soon("purge", lambda: self._log.purge(self._cleared_to))
