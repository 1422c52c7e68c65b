"""The SQLite file: where it is, how it is opened and checked, and its transactions and settings."""

import os
import sqlite3
import time
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from qdr_desktop.i18n import _
from qdr_desktop.storage.database import layout, migrations
from qdr_desktop.storage.database.backups import Backups
from qdr_desktop.storage.database.connecting import (
    connect,
    connect_alone,
    connect_in_memory,
    connect_read_only,
)
from qdr_desktop.storage.database.failures import (
    DamagedError,
    MigrationError,
    NewerVersionError,
    StatementError,
    code_of,
    explained,
    is_statements_fault,
)
from qdr_desktop.storage.database.failures import StorageError as StorageError
from qdr_desktop.storage.database.locks import InUseLocks
from qdr_desktop.storage.library.records import to_json

FILE_NAME = "library.sqlite3"
_QUICK_TO_CHECK = 2_000_000  # bytes. A larger log is checked by the backup that follows the start.
T = TypeVar("T")
Record = TypeVar("Record", bound=msgspec.Struct)


def data_folder() -> Path:
    if chosen := os.environ.get("QDR_DESKTOP_HOME"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("qdr-desktop", appauthor=False)


def _refuse_newer(path: Path, version: int) -> None:
    if version > len(migrations.MIGRATIONS):
        message = _("{path} is from a newer version of this program, and is left untouched.")
        raise NewerVersionError(message.format(path=path))


def _inspect(backups: Backups) -> int:
    """The library's version, found without writing to it."""
    path = backups.library
    if backups.library_is_lost:
        raise DamagedError(_("The library file is missing or damaged."))
    if not path.exists():
        return 0
    with closing(connect_read_only(path)) as connection:
        connection.execute("BEGIN")
        version = migrations.version_of(connection)
        is_ours = connection.execute("PRAGMA application_id").fetchone()[0] == migrations.APPLICATION_ID
        if is_ours:
            _refuse_newer(path, version)
        if not connection.execute("SELECT 1 FROM sqlite_master").fetchone() and not version:
            if backups.newest_first():
                raise DamagedError
            return 0  # another window has just made it
        if not is_ours or not layout.is_whole(connection):
            raise DamagedError
        is_due = backups.damage_suspected or version < len(migrations.MIGRATIONS)
        in_full = is_due or path.stat().st_size <= _QUICK_TO_CHECK
        for table in ("",) if in_full else ("(groups)", "(presets)", "(settings)"):
            if connection.execute(f"PRAGMA quick_check{table}").fetchone()[0] != "ok":
                raise DamagedError
        connection.execute("SELECT * FROM log ORDER BY id DESC LIMIT 100").fetchall()
        return version


def _identity(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None


def _migrate(connection: sqlite3.Connection) -> None:
    try:
        migrations.migrate(connection)
    except Exception as error:
        # The disk and the locks have words of their own; anything else is the migration's fault.
        if not is_statements_fault(error):
            raise
        message = _("The library could not be upgraded, and is left as it was: {cause}.")
        raise MigrationError(message.format(cause=error)) from error


class Database:
    """One connection, with transactions and settings. Every failure leaves it as a StorageError."""

    def __init__(self, connection: sqlite3.Connection, backups: Backups | None = None) -> None:
        self.connection = connection
        self.backups = backups
        self._identity = _identity(backups.library) if backups else None
        self.unreadable_settings: dict[str, str] = {}
        self._locks = InUseLocks()
        connection.execute("PRAGMA foreign_keys = ON")

    @classmethod
    def open(cls, folder: Path, patience: float = 30) -> "Database":
        backups = Backups(folder / FILE_NAME)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            version = _inspect(backups)
            backups.clear_suspicion()
            database = cls.connected(backups.library, patience)
            try:
                if version < len(migrations.MIGRATIONS):
                    if version:
                        backups.make(f"before-version-{len(migrations.MIGRATIONS)}")
                    _migrate(database.connection)
            except BaseException:
                database.close()
                raise
        except (sqlite3.Error, OSError) as error:
            raise explained(error) from None
        return database

    @classmethod
    def connected(cls, path: Path, patience: float) -> "Database":
        """Opens the file with no check and no migration."""
        connection = None
        try:
            connection = connect(path, patience)
            _use_write_ahead_log(connection, patience)
            migrations.version_of(connection)  # a new file has its shared index only once it is read
        except sqlite3.Error as error:
            if connection:
                connection.close()
            raise explained(error) from None
        database = cls(connection, Backups(path))
        database._locks.take(path)
        return database

    @classmethod
    def open_read_only(cls, path: Path) -> "Database":
        """An older file is migrated in memory, and one on a full disk is read into memory."""
        try:
            try:
                connection = connect_read_only(path)
            except sqlite3.OperationalError:
                with closing(connect_alone(path)) as alone:
                    _refuse_newer(path, migrations.version_of(alone))
                    return cls.in_memory(alone)
            if migrations.version_of(connection) != len(migrations.MIGRATIONS):
                with closing(connection):
                    return cls.in_memory(connection)
            database = cls(connection)
        except (sqlite3.Error, OSError) as error:
            raise explained(error) from None
        database._locks.take(path)
        return database

    @classmethod
    def in_memory(cls, copy_of: sqlite3.Connection | None = None) -> "Database":
        connection = connect_in_memory()
        if copy_of:
            copy_of.backup(connection)
        _migrate(connection)
        return cls(connection)

    def copy_without_log(self) -> "Database":
        """A copy in memory of all else that can be read. Its rolls are numbered on from this log's."""
        copy = Database.in_memory()
        for table in ("groups", "presets", "settings", "pictures", "sqlite_sequence"):
            columns = layout.columns_of(copy.connection, table)
            with suppress(StorageError):
                for row in self.rows(f"SELECT {', '.join(columns)} FROM {table}"):
                    copy.insert(table, dict(zip(columns, row, strict=True)), replacing=True)
        return copy

    @contextmanager
    def redirected_to(self, other: "Database") -> Iterator[None]:
        """Lets all who hold this database read and write the other one, inside the block."""
        own = self.connection, self.backups
        self.connection, self.backups = other.connection, None
        try:
            yield
        finally:
            self.connection, self.backups = own

    def close(self) -> None:
        self._locks.release()
        with suppress(sqlite3.Error):
            self.connection.close()
        self._locks.close()

    def adopt(self, other: "Database") -> None:
        """Goes on with another's connection, so that all who hold this one follow."""
        self.close()
        self.connection, self.backups, self._identity = other.connection, other.backups, other._identity
        self._locks = other._locks

    @property
    def has_moved(self) -> bool:
        """Whether the file was deleted or set aside, so that no later start would find what is written."""
        return self.backups is not None and _identity(self.backups.library) != self._identity

    def _lacks_a_table(self) -> bool:
        with suppress(sqlite3.Error):
            return not layout.is_whole(self.connection)
        return False

    def _failed(self, error: sqlite3.Error) -> StorageError:
        failure = explained(error)
        if isinstance(failure, StatementError) and self._lacks_a_table():
            failure = DamagedError()
        if isinstance(failure, DamagedError) and self.backups:
            self.backups.suspect_damage()
        return failure

    def rows(self, query: str, values: Sequence[Any] = ()) -> list[Any]:
        try:
            return self.connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise self._failed(error) from None

    def records(self, shape: type[Record], source: str, values: Sequence[Any] = ()) -> list[Record]:
        """Reads rows as structs, each field from the column of its name. `source` is what follows FROM."""
        names = shape.__struct_fields__
        rows = self.rows(f"SELECT {', '.join(names)} FROM {source}", values)
        return [shape(**dict(zip(names, row, strict=True))) for row in rows]

    def insert(self, table: str, columns: Mapping[str, Any], *, replacing: bool = False) -> int:
        """Gives the row's id."""
        verb, marks = "REPLACE" if replacing else "INSERT", ", ".join("?" * len(columns))
        self.rows(f"{verb} INTO {table} ({', '.join(columns)}) VALUES ({marks})", list(columns.values()))
        return int(self.rows("SELECT last_insert_rowid()")[0][0])

    @contextmanager
    def transaction(self, writing: bool = True) -> Iterator[None]:
        if self.connection.in_transaction:
            yield
            return
        try:
            self.connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            with self.connection:
                if writing and self.has_moved:
                    raise DamagedError(_("The library file is missing or damaged."))
                yield
        except sqlite3.Error as error:
            raise self._failed(error) from None

    def setting_text(self, key: str) -> str | None:
        return next((text for (text,) in self.rows("SELECT value FROM settings WHERE key = ?", [key])), None)

    def setting(self, key: str, default: T, kind: Any = None) -> T:
        """One that cannot be read gives the default, and is put aside before it is written over."""
        if (text := self.setting_text(key)) is None:
            return default
        try:
            value: T = msgspec.json.decode(text, type=kind or type(default))
        except (msgspec.DecodeError, RecursionError):
            self.unreadable_settings[key] = text
            return default
        self.unreadable_settings.pop(key, None)
        return value

    def set_setting_text(self, key: str, text: str) -> None:
        self.rows("REPLACE INTO settings (key, value) VALUES (?, ?)", [key, text])

    def set_setting(self, key: str, value: object) -> None:
        if (old := self.unreadable_settings.get(key)) is not None:
            self.set_setting_text(f"unreadable/{zlib.crc32(old.encode()):08x}/{key}", old)
        self.set_setting_text(key, to_json(value))

    def remove_setting(self, key: str) -> None:
        self.rows("DELETE FROM settings WHERE key = ?", [key])

    @property
    def outside_changes(self) -> int:
        """Differs from its last value if another connection has written since."""
        return int(self.rows("PRAGMA data_version")[0][0])


def _use_write_ahead_log(connection: sqlite3.Connection, patience: float) -> None:
    deadline = time.monotonic() + patience
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # This one statement does not wait for a lock by itself.
            if code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
    connection.execute("PRAGMA synchronous = FULL")  # what was acknowledged survives a power cut too
