"""The window's hold on the library file: writes that wait when it fails, and news from other windows."""

import sys
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from qdr_desktop.errors import QdrError
from qdr_desktop.i18n import _
from qdr_desktop.models.session.backup_thread import BackupThread
from qdr_desktop.phrases import sentences
from qdr_desktop.storage.database import recovery
from qdr_desktop.storage.database.database import Database
from qdr_desktop.storage.database.failures import DamagedError, StatementError, StorageError
from qdr_desktop.storage.library.unsaved_work import TabWriter, is_work

T = TypeVar("T")
_FLUSH_AFTER_MS = 250
_POLL_EVERY_MS = 1000
_FIRST_BACKUP_AFTER_MS = 5000
_REOPEN_EVERY_MS = 30_000  # seldom, since an upgrade begins with a backup of the whole library
_BACKUP_EVERY_MS = 15 * 60 * 1000
Writer = Callable[[], Callable[[], None] | None]


def timer(parent: QObject, interval: int, action: Callable[[], object], once: bool = True) -> QTimer:
    made = QTimer(parent, singleShot=once, interval=interval)
    made.timeout.connect(action)
    return made


def is_passing(error: Exception) -> bool:
    """Whether the same write may succeed later."""
    return isinstance(error, StorageError) and not isinstance(error, StatementError)


def report_unexpected(error: Exception) -> None:
    sys.excepthook(type(error), error, error.__traceback__)


class Store(QObject):
    """The window's access to the database. `trouble` says why nothing can be saved just now, or is empty."""

    trouble_changed = Signal()
    changed_outside = Signal()
    recovered = Signal()  # the file was damaged or could not be written, and a sound one is open now
    passed_on = Signal()
    restored = Signal()  # from a backup

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        opened = recovery.open_for_window(folder)
        self.database = opened.database
        self._lasting_trouble = self.trouble = opened.cannot_save
        self._waiting: dict[Hashable, Writer] = {}
        self._settings: dict[str, Any] = {}
        self._on_the_way: dict[str, Any] = {}  # settings that are read from the file again once stored
        self._outside_changes = self.database.outside_changes
        self._may_recover = not opened.cannot_save
        self._backup = BackupThread(self.database)
        self._tabs = TabWriter(self.database)
        self._flush_timer = timer(self, _FLUSH_AFTER_MS, self.flush)
        self._backup_timer = timer(self, _FIRST_BACKUP_AFTER_MS, self._back_up, once=False)
        self._poll_timer = timer(self, _POLL_EVERY_MS, self.poll, once=False)
        self._backup_timer.start()
        self._poll_timer.start()
        self._reopen_timer = timer(self, _REOPEN_EVERY_MS, self._reopen, once=False)
        if opened.may_pass:
            self._reopen_timer.start()

    def recall(self, key: str, default: T, kind: Any = None) -> T:
        for known in (self._settings, self._on_the_way):
            if key in known:
                value: T = known[key]
                return value
        return self.read(lambda: self.database.setting(key, default, kind), default)

    def take_up(self, key: str, default: T, kind: Any) -> T:
        """Recalls a tab's state, and notes that this window is going to work on it."""
        if key not in self._settings:
            self.read(lambda: self._tabs.note_read(key), None)
        return self.recall(key, default, kind)

    def is_unreadable(self, key: str) -> bool:
        """Whether `recall` has given the default in its place."""
        return key in self.database.unreadable_settings and key not in self._settings | self._on_the_way

    def remember(self, key: str, value: object) -> None:
        self._settings[key] = value
        write = self._tabs.write if is_work(key) else self.database.set_setting
        self.write_soon(key, lambda: write(key, value))

    def pass_on(self, key: str, value: object, write: Callable[[Database], None]) -> None:
        """For a setting that windows share. Until `write` has run, in its turn, `recall` gives `value`."""

        def stored() -> None:
            self._on_the_way.pop(key, None)
            self.passed_on.emit()

        def writer() -> Callable[[], None]:
            write(self.database)
            return stored

        self._on_the_way[key] = value
        self.write_soon(writer, writer)

    def change_shared(self, key: str, default: T, kind: Any, change: Callable[[T], T]) -> None:
        """`change` is applied again to what is stored by then, which another window may have added to."""

        def write(database: Database) -> None:
            database.set_setting(key, change(database.setting(key, default, kind)))

        self.pass_on(key, change(self.recall(key, default, kind)), write)

    def read(self, reader: Callable[[], T], otherwise: T) -> T:
        try:
            return reader()
        except StorageError as error:
            self.note_failure(error)
            return otherwise

    def write_soon(self, key: Hashable, writer: Writer) -> None:
        """Waits, and is tried again, until it is stored. What `writer` returns is called once it is."""
        self._waiting[key] = writer
        if self._poll_timer.isActive() and not self._flush_timer.isActive():  # not once it is closed
            self._flush_timer.start()

    def flush(self) -> None:
        """A write that can never succeed is reported and dropped, and holds up no other."""
        self._flush_timer.stop()
        if self._lasting_trouble:
            return
        while writers := dict(self._waiting):
            afterwards = []
            try:
                with self.database.transaction():
                    for writer in writers.values():
                        afterwards.append(writer())
            except Exception as error:
                if isinstance(error, StorageError) and (is_passing(error) or len(afterwards) == len(writers)):
                    self.note_failure(error)
                    return
                del self._waiting[list(writers)[len(afterwards)]]
                report_unexpected(error)
            else:
                self._finish(writers, afterwards)
                return

    def _finish(self, written: dict[Hashable, Writer], afterwards: list[Callable[[], None] | None]) -> None:
        self._waiting = {key: one for key, one in self._waiting.items() if written.get(key) is not one}
        self._set_trouble("")
        for step in filter(None, afterwards):
            try:
                step()
            except Exception as error:
                report_unexpected(error)

    def try_to_save_all(self) -> bool:
        """Tries every way to store the writes that wait, and gives whether none is left."""
        self._reopen()
        self.flush()
        if self._waiting:
            self._recover()
        if not self.trouble:
            self.flush()  # what followed from the last writes
        return not self._waiting

    def write_waiting_into(self, scratch: Database) -> None:
        """Makes the waiting writes in another database. They go on waiting for this one."""
        with self.database.redirected_to(scratch):
            for writer in list(self._waiting.values()):
                with suppress(QdrError), self.database.transaction():
                    writer()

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

    def _recover(self) -> None:
        """Once only: a disk that damages the new file too must not be filled with copies."""
        is_damaged = bool(self.database.backups and self.database.backups.found_damage)
        if not self._may_recover or not (is_damaged or self.database.has_moved):
            return
        self._may_recover = False
        self._backup.cancel()
        try:
            recovery.recover_while_open(self.database, self.folder)
        except StorageError:
            self.note_failure(DamagedError())
            return
        self._go_on_with_another_file()

    def _reopen(self) -> None:
        """A library that could only be read at the start may have room or permission by now."""
        if not self._reopen_timer.isActive():
            return
        try:
            recovery.reopen_for_writing(self.database, self.folder)
        except StorageError:
            return
        self._reopen_timer.stop()
        self._lasting_trouble, self._may_recover = "", True
        self._go_on_with_another_file()

    def _go_on_with_another_file(self) -> None:
        self._backup, self._outside_changes = BackupThread(self.database), -1
        self._set_trouble("")
        for key, value in list(self._settings.items()):
            self.remember(key, value)
        self.flush()
        self.recovered.emit()

    def restore(self, backup_name: str) -> None:
        from qdr_desktop.storage.database.restoring import restore  # hardly ever needed

        restore(self.database, backup_name)
        self.restored.emit()
        self.changed_outside.emit()

    def poll(self) -> None:
        self._backup.check_if_touched()
        self._recover()
        if self.trouble and not self._lasting_trouble:
            self.flush()
        changes = self.read(lambda: self.database.outside_changes, self._outside_changes)
        if changes != self._outside_changes:
            self._outside_changes = changes
            self.changed_outside.emit()

    def _back_up(self) -> None:
        self._backup_timer.setInterval(_BACKUP_EVERY_MS)
        self._backup.start_if_due()

    def close(self) -> None:
        for running in (self._backup_timer, self._poll_timer):
            running.stop()
        self.try_to_save_all()
        self._reopen_timer.stop()
        self._backup.finish()
        self.database.close()
