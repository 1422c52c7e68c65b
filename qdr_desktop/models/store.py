"""The window's hold on the library file: writes that wait when it fails, and news from other windows."""

import sqlite3
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from qdr_desktop.i18n import _
from qdr_desktop.phrases import sentences
from qdr_desktop.storage import recovery
from qdr_desktop.storage.database import DamagedError, StorageError

T = TypeVar("T")
_FLUSH_AFTER_MS = 250
_POLL_EVERY_MS = 1000
_FIRST_BACKUP_AFTER_MS = 5000
_BACKUP_EVERY_MS = 15 * 60 * 1000
_QUICK_TO_BACK_UP = 50_000_000  # bytes


def timer(parent: QObject, interval: int, action: Callable[[], object], once: bool = True) -> QTimer:
    made = QTimer(parent, singleShot=once, interval=interval)
    made.timeout.connect(action)
    return made


class Store(QObject):
    """`trouble` says why nothing can be saved just now, or is empty."""

    trouble_changed = Signal()
    changed_outside = Signal()

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        opened = recovery.open_for_window(folder)
        self.database = opened.database
        self._lasting_trouble = self.trouble = opened.cannot_save
        self._waiting: dict[Hashable, Callable[[], Callable[[], None] | None]] = {}
        self._settings: dict[str, Any] = {}
        self._outside_changes = self.database.outside_changes
        self._backed_up_at = -1
        self._backup: threading.Thread | None = None
        self._flush_timer = timer(self, _FLUSH_AFTER_MS, self.flush)
        self._backup_timer = timer(self, _FIRST_BACKUP_AFTER_MS, self._back_up, once=False)
        self._poll_timer = timer(self, _POLL_EVERY_MS, self.poll, once=False)
        self._backup_timer.start()
        self._poll_timer.start()

    def recall(self, key: str, default: T, kind: Any = None) -> T:
        if key in self._settings:
            value: T = self._settings[key]
            return value
        return self.read(lambda: self.database.setting(key, default, kind), default)

    def remember(self, key: str, value: object) -> None:
        self._settings[key] = value
        self.write_soon(key, lambda: self.database.set_setting(key, value))

    def read(self, reader: Callable[[], T], otherwise: T) -> T:
        try:
            return reader()
        except StorageError as error:
            self.note_failure(error)
            return otherwise

    def write_soon(self, key: Hashable, writer: Callable[[], Callable[[], None] | None]) -> None:
        """Waits, and is tried again, until it is stored. What `writer` returns is called once it is."""
        self._waiting[key] = writer
        if not self._flush_timer.isActive():
            self._flush_timer.start()

    def flush(self) -> None:
        self._flush_timer.stop()
        if not self._waiting:
            return
        try:
            with self.database.transaction():
                afterwards = [writer() for writer in self._waiting.values()]
        except StorageError as error:
            self.note_failure(error)
            return
        self._waiting.clear()
        self._set_trouble("")
        for step in filter(None, afterwards):
            step()

    def refuse_if_unsaved(self) -> None:
        """A preset must not look saved while it lives in memory only, or while older writes still wait."""
        if self._lasting_trouble or (self._waiting and self.trouble):
            raise StorageError(self.trouble)

    def note_failure(self, error: StorageError) -> None:
        advice = _("Start the program again to recover it.") if isinstance(error, DamagedError) else ""
        self._set_trouble(sentences(str(error), advice))

    def _set_trouble(self, trouble: str) -> None:
        if (trouble := self._lasting_trouble or trouble) != self.trouble:
            self.trouble = trouble
            # After one long wait for a lock, do not hold up every roll with another.
            with suppress(StorageError):
                self.database.rows(
                    f"PRAGMA busy_timeout = {50 if trouble else int(recovery.PATIENCE * 1000)}"
                )
            self.trouble_changed.emit()

    def poll(self) -> None:
        if self.trouble and not self._lasting_trouble:
            self.flush()
        changes = self.read(lambda: self.database.outside_changes, self._outside_changes)
        if changes != self._outside_changes:
            self._outside_changes = changes
            self.changed_outside.emit()

    def _is_backed_up(self) -> bool:
        return self._backed_up_at == self.database.connection.total_changes

    def _back_up(self) -> None:
        self._backup_timer.setInterval(_BACKUP_EVERY_MS)
        backups = self.database.backups
        if backups and not self._is_backed_up() and not (self._backup and self._backup.is_alive()):
            self._backed_up_at = self.database.connection.total_changes
            self._backup = threading.Thread(target=backups.make_if_possible)
            self._backup.start()

    def close(self) -> None:
        for running in (self._backup_timer, self._poll_timer):
            running.stop()
        self.flush()
        if backups := self.database.backups:
            with suppress(OSError, sqlite3.Error):
                backups.cancelled = backups.library.stat().st_size > _QUICK_TO_BACK_UP
                if self._backup:
                    self._backup.join()
                if not backups.cancelled and not self._is_backed_up():
                    backups.make()
        self.database.close()
