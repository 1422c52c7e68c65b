"""Opening the library for the window, which must go on whatever state the file is in."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from qdr_desktop.i18n import _
from qdr_desktop.phrases import sentences
from qdr_desktop.storage.database import layout, migrations, unreadable
from qdr_desktop.storage.database.backups import Backups
from qdr_desktop.storage.database.connecting import connect, connect_read_only
from qdr_desktop.storage.database.database import FILE_NAME, Database
from qdr_desktop.storage.database.failures import (
    DamagedError,
    MigrationError,
    NewerVersionError,
    StorageError,
    explained,
)
from qdr_desktop.storage.library.library import Library
from qdr_desktop.storage.library.records import Group
from qdr_desktop.storage.log.log import Log

PATIENCE = 2.0  # seconds that the window waits for another writer before it says that it cannot save
_PATIENCE_WITH_RECOVERY = 60.0


class Opened(Struct):
    """`cannot_save` gives the reason if nothing will reach the disk.

    If it `may_pass`, the window shows the user's library, and opening it for writing may succeed later.
    """

    database: Database
    cannot_save: str = ""
    may_pass: bool = False


def _open_undamaged(folder: Path, *, thorough: bool) -> Database:
    """A garbled row stops only the window, which can offer its sound copy. The command goes on."""
    database = Database.open(folder, PATIENCE)
    backups = Backups(folder / FILE_NAME)
    try:
        if unreadable.has_new_damage(database.connection, backups.newest_first(), thorough=thorough):
            raise DamagedError
    except (sqlite3.Error, OSError) as error:
        database.close()
        raise explained(error) from None
    except DamagedError:
        database.close()
        raise
    return database


def _is_sound(backup: Path) -> bool:
    with suppress(sqlite3.Error), closing(connect_read_only(backup)) as connection:
        return layout.is_whole(connection) and connection.execute("PRAGMA quick_check").fetchone() == ("ok",)
    return False


@contextmanager
def _one_window_at_a_time(folder: Path) -> Iterator[None]:
    with closing(connect(folder / "recovery.lock", _PATIENCE_WITH_RECOVERY)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


def _continue_from(new: Database, backup: Path | None, lost_groups: list[int], last_id: int) -> None:
    """Rolls are numbered on from the backup's, so that a restore can put each in its place."""
    from qdr_desktop.storage.database.salvage import last_log_id

    library, log = Library(new), Log(new)
    if backup:
        with closing(connect_read_only(backup)) as connection:
            last_id = max(last_id, last_log_id(connection))
    if backup and lost_groups:
        with suppress(StorageError), closing(Database.open_read_only(backup)) as old:
            for group in filter(None, (Library(old).get(Group, group_id) for group_id in lost_groups)):
                library.update(group, name=group.name, position=group.position, data=group.data)
    for (entry_id,) in new.rows("SELECT id FROM log EXCEPT SELECT id FROM log_words"):
        if entry := log.get(entry_id):
            log.put(entry)
    new.rows("DELETE FROM log_words WHERE id NOT IN (SELECT id FROM log)")
    new.rows("DELETE FROM sqlite_sequence WHERE name = 'log'")
    new.insert("sqlite_sequence", {"name": "log", "seq": max(last_id, log.newest_id)})
    new.set_setting("log_continued", True)
    new.set_setting("examples_given", bool(backup or library.groups()))


def _keep_last_sound_copies(new: sqlite3.Connection, backups: Backups, offered: Path | None) -> None:
    """The backup on offer is the newest, and what is garbled may be garbled in it too."""
    cells = unreadable.unreadable_cells(new)
    if offered:
        with closing(connect_read_only(offered)) as connection:
            cells |= unreadable.unreadable_cells(connection)
    for holder in unreadable.last_sound_copies(cells, backups.newest_first()):
        if holder != offered:
            backups.keep(holder)


def _rebuild(path: Path, backups: Backups, damaged: sqlite3.Connection | None, aside: str) -> None:
    from qdr_desktop.storage.database.salvage import last_log_id, salvage  # hardly ever needed

    backup = next((backups.keep(one) for one in backups.newest_first() if _is_sound(one)), None)
    with closing(connect(path, 0)) as connection:
        lost_groups = salvage(damaged, connection) if damaged else []
        migrations.migrate(connection)
        new = Database(connection)
        with new.transaction():
            _continue_from(new, backup, lost_groups, last_log_id(damaged) if damaged else 0)
            _keep_last_sound_copies(connection, backups, backup)
            unreadable.note_as_reported(connection)
            new.set_setting("damage", (aside, backup.name if backup else ""))


def _start_anew(backups: Backups, damaged: sqlite3.Connection | None) -> None:
    """The new file is whole before the old one moves, so a kill or a full disk on the way loses nothing."""
    aside, partial = backups.name_for_damaged(), backups.library.with_suffix(".partial")
    if damaged:
        with suppress(sqlite3.Error):
            damaged.execute("BEGIN IMMEDIATE")  # no other window adds to it meanwhile
    try:
        for leftover in (partial, Path(f"{partial}-journal")):
            leftover.unlink(missing_ok=True)
        _rebuild(partial, backups, damaged, aside.name if backups.library.exists() else "")
        if damaged and os.name == "nt":
            damaged.close()  # Windows moves no open file
        backups.move_library(aside)
        partial.rename(backups.library)
    finally:
        partial.unlink(missing_ok=True)
        if damaged:
            with suppress(sqlite3.Error):
                damaged.rollback()


def _recovered(folder: Path, live: Database | None = None) -> Database:
    """`live` is a window's own connection, which can still read a file that has been deleted."""
    backups = Backups(folder / FILE_NAME)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with _one_window_at_a_time(folder):
            if not live or backups.library.exists():
                with suppress(DamagedError):
                    return _open_undamaged(folder, thorough=True)  # another window has seen to it
            if live:
                _start_anew(backups, live.connection)
            elif backups.library_is_lost:
                _start_anew(backups, None)
            else:
                with closing(connect(backups.library, PATIENCE)) as damaged:
                    _start_anew(backups, damaged)
            return Database.open(folder, PATIENCE)
    except (sqlite3.Error, OSError) as error:
        raise explained(error) from None


def recover_while_open(database: Database, folder: Path) -> None:
    """Turns a connection to a damaged, deleted or replaced library into one to a sound library."""
    try:
        database.adopt(_recovered(folder, database))
    except StorageError:
        if os.name == "nt":
            database.adopt(Database.connected(folder / FILE_NAME, PATIENCE))
        raise


def reopen_for_writing(database: Database, folder: Path) -> None:
    """Turns a connection that could only read into one that writes, or raises a StorageError."""
    database.adopt(Database.open(folder, patience=0.05))


def _stand_in(folder: Path, reason: str) -> Opened:
    """An empty library in memory. It gets no examples if they would seem to replace the user's presets."""
    database = Database.in_memory()
    if os.path.exists(folder / FILE_NAME):  # noqa: PTH110 (never raises)
        database.set_setting("examples_given", True)
        reason = sentences(reason, _("Your presets cannot be shown now, but none has been deleted."))
    return Opened(database, reason)


def open_for_window(folder: Path) -> Opened:
    try:
        try:
            return Opened(_open_undamaged(folder, thorough=Backups(folder / FILE_NAME).damage_suspected))
        except DamagedError:
            return Opened(_recovered(folder))
    except NewerVersionError as error:
        return _stand_in(folder, str(error))
    except StorageError as error:
        reason, may_pass = str(error), not isinstance(error, MigrationError)
    with suppress(StorageError):
        readable = Database.open_read_only(folder / FILE_NAME)
        Library(readable).presets()
        readable.rows("PRAGMA query_only = ON")  # a copy in memory must not seem to keep anything
        return Opened(readable, reason, may_pass)
    return _stand_in(folder, reason)
