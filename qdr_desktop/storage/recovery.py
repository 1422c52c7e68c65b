"""Opening the library for the window, which must start whatever state the file is in."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from qdr_desktop.errors import QdrError
from qdr_desktop.storage import migrations
from qdr_desktop.storage.backups import Backups
from qdr_desktop.storage.database import (
    FILE_NAME,
    DamagedError,
    Database,
    NewerVersionError,
    StorageError,
    explained,
)
from qdr_desktop.storage.library import Library
from qdr_desktop.storage.log import Log

PATIENCE = 2.0  # seconds that the window waits for another writer before it says that it cannot save


class Opened(NamedTuple):
    """`cannot_save` gives the reason if nothing will reach the disk."""

    database: Database
    cannot_save: str = ""


def _soundest_backup(backups: Backups) -> Path | None:
    for path in backups.newest_first():
        with suppress(StorageError), closing(Database.open_read_only(path)) as backup:
            if backup.rows("PRAGMA quick_check") == [("ok",)]:
                return backups.keep(path)
    return None


def _copy_presets(source: Database, target: Database, *, newer: bool = False) -> bool:
    """Says whether there were any."""
    from qdr_desktop.storage.exporting import export_of  # a sound library starts without these
    from qdr_desktop.storage.importing import import_into

    return bool(import_into(Library(target), export_of(Library(source)), newer=newer).groups)


def _start_anew(folder: Path, backups: Backups) -> Database:
    aside = backups.set_library_aside() if backups.library.exists() else None
    database, backup = Database.open(folder, PATIENCE), _soundest_backup(backups)
    with database.transaction():
        database.set_setting("damage", (aside.name if aside else "", backup.name if backup else ""))
        database.set_setting("examples_given", backup is not None)
    if aside:
        # The damage may lie in the log alone, and these presets may be newer than any backup.
        with (
            suppress(QdrError, TypeError, AttributeError),
            closing(Database.open_read_only(aside)) as damaged,
        ):
            if _copy_presets(damaged, database):
                database.set_setting("examples_given", True)
    return database


def open_for_window(folder: Path) -> Opened:
    path = folder / FILE_NAME
    backups = Backups(path)
    try:
        try:
            if backups.library_is_lost:
                raise DamagedError
            return Opened(Database.open(folder, PATIENCE))
        except DamagedError:
            return Opened(_start_anew(folder, backups))
    except NewerVersionError as error:
        return Opened(Database.in_memory(), str(error))
    except (StorageError, OSError) as error:
        reason = str(explained(error) if isinstance(error, OSError) else error)
    with suppress(StorageError):
        readable = Database.open_read_only(path)
        Library(readable).presets()
        return Opened(readable, reason)
    return Opened(Database.in_memory(), reason)


def restore(database: Database, backup_name: str) -> None:
    """Brings a backup back. What has been saved and rolled since the damage stays too."""
    assert database.backups
    try:
        with closing(Database.open_read_only(database.backups.folder / backup_name)) as backup:
            # Merged in a scratch file first, so that the library is replaced in one step.
            with closing(Database(sqlite3.connect("", isolation_level=None))) as merged:
                backup.connection.backup(merged.connection)
                migrations.migrate(merged.connection)
                with merged.transaction():
                    _copy_presets(database, merged, newer=True)
                    for entry in Log(database).oldest_first():
                        Log(merged).put(replace(entry, id=0))
                    merged.set_setting("damage", ("", ""))
                merged.connection.backup(database.connection)
    except sqlite3.Error as error:
        raise explained(error) from None
