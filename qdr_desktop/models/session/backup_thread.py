"""A window's backups, made beside its work. A backup reads the whole file, so it also finds damage."""

import threading
from contextlib import suppress

from qdr_desktop.storage.database.database import Database

_QUICK_TO_BACK_UP = 50_000_000  # bytes


class BackupThread:
    def __init__(self, database: Database) -> None:
        self._database, self._backups = database, database.backups
        self._thread: threading.Thread | None = None
        self._backed_up_at = -1
        self._touched_at = self._size_and_time()[1]

    def _size_and_time(self) -> tuple[int, int]:
        with suppress(OSError):
            if self._backups:
                status = self._backups.library.stat()
                return status.st_size, status.st_mtime_ns
        return 0, 0

    @property
    def _is_due(self) -> bool:
        return self._backed_up_at != self._database.connection.total_changes

    def _start(self) -> bool:
        if not self._backups or (self._thread and self._thread.is_alive()):
            return False
        self._backed_up_at = self._database.connection.total_changes
        self._thread = threading.Thread(target=self._backups.make_if_possible)
        self._thread.start()
        return True

    def start_if_due(self) -> None:
        if self._is_due:
            self._start()

    def check_if_touched(self) -> None:
        """SQLite writes to the file itself only every few hundred rolls. Any other writer may harm it."""
        size, time = self._size_and_time()
        if time != self._touched_at and size <= _QUICK_TO_BACK_UP and self._start():
            self._touched_at = time

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def cancel(self) -> None:
        if self._backups:
            self._backups.cancelled = True
            self.wait()
            self._backups.cancelled = False

    def finish(self) -> None:
        """Ends the thread, with a last backup unless that would hold up the closing."""
        if self._size_and_time()[0] > _QUICK_TO_BACK_UP:
            self.cancel()
            return
        self.wait()
        if self._backups and self._is_due:
            self._backups.make_if_possible()
