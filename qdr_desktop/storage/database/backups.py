"""Automatic backups of the library file, and setting a damaged one aside."""

import os
import sqlite3
import time
from contextlib import closing, suppress
from datetime import date, datetime
from itertools import count
from pathlib import Path

from qdr_desktop.storage.database import layout, unreadable
from qdr_desktop.storage.database.connecting import connect_read_only
from qdr_desktop.storage.database.failures import DAMAGE_CODES, DamagedError, StorageError, code_of

DAYS_KEPT = 5
_SMALLEST_DATABASE = 512  # bytes. SQLite takes a file of one byte for a new one.


class Backups:
    def __init__(self, library: Path) -> None:
        self.library = library
        self.folder = library.parent / "backups"
        self._suspicion = library.with_suffix(".check")
        self.cancelled = self.found_damage = False

    def make(self, label: str = "") -> Path:
        """Today's backup, or one with a label of its own. Safe to call from any thread."""
        if self.library_is_lost:
            self.suspect_damage()
            raise DamagedError
        self.folder.mkdir(exist_ok=True)
        finished = self.folder / f"library-{label or date.today().isoformat()}.sqlite3"
        partial = self.folder / f"{os.urandom(6).hex()}.partial"
        try:
            self._copy_if_sound(partial)
            with partial.open("r+b") as written:
                os.fsync(written.fileno())
            partial.replace(finished)
        except sqlite3.DatabaseError as error:
            if code_of(error) in DAMAGE_CODES:
                self.suspect_damage()
            raise
        finally:
            partial.unlink(missing_ok=True)
        abandoned = [
            path for path in self.folder.glob("*.partial") if path.stat().st_mtime < time.time() - 86_400
        ]
        for old in sorted(self.folder.glob("library-????-??-??.sqlite3"))[:-DAYS_KEPT] + abandoned:
            old.unlink(missing_ok=True)
        return finished

    def _copy_if_sound(self, copy: Path) -> None:
        """Every row is read, so that a damaged library never replaces or outlives a sound backup."""
        with closing(connect_read_only(self.library, patience=30)) as source:
            source.set_progress_handler(lambda: self.cancelled, 100_000)
            if not layout.is_whole(source):
                self.suspect_damage()
                raise DamagedError
            source.execute("VACUUM INTO ?", [str(copy)])
        with closing(connect_read_only(copy)) as copied:
            copied.set_progress_handler(lambda: self.cancelled, 100_000)
            if unreadable.has_new_damage(copied, self.newest_first()):
                self.suspect_damage()
                raise DamagedError

    def make_if_possible(self, label: str = "") -> None:
        with suppress(sqlite3.Error, OSError, StorageError):
            self.make(label)

    def newest_first(self) -> list[Path]:
        return sorted(
            self.folder.glob("library-*.sqlite3"), key=lambda path: path.stat().st_mtime, reverse=True
        )

    @property
    def library_is_lost(self) -> bool:
        """A missing or empty file is a first start only if there are no backups of it."""
        size = self.library.stat().st_size if self.library.exists() else 0
        return size < _SMALLEST_DATABASE and bool(size or self.newest_first())

    def keep(self, backup: Path) -> Path:
        """Takes a backup out of the daily round, so that nothing replaces it while it is on offer."""
        return backup.rename(self._unused(self.folder, "kept"))

    def name_for_damaged(self) -> Path:
        return self._unused(self.library.parent, "damaged")

    def move_library(self, aside: Path) -> None:
        for ending in ("-wal", "-shm", ""):
            with suppress(FileNotFoundError):
                Path(f"{self.library}{ending}").rename(f"{aside}{ending}")

    @staticmethod
    def _unused(folder: Path, word: str) -> Path:
        names = (folder / f"library-{word}-{datetime.now():%Y%m%d-%H%M%S}-{n}.sqlite3" for n in count(1))
        return next(path for path in names if not path.exists())

    @property
    def damage_suspected(self) -> bool:
        return os.path.exists(self._suspicion)  # noqa: PTH110 (never raises)

    def suspect_damage(self) -> None:
        """The next start checks the whole file."""
        self.found_damage = True
        with suppress(OSError):
            self._suspicion.touch()

    def clear_suspicion(self) -> None:
        with suppress(OSError):
            self._suspicion.unlink()
