"""The SQLite file: where it is, how it is opened, and how its failures are put into words."""

import os
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from qdr_desktop.errors import QdrError
from qdr_desktop.i18n import _
from qdr_desktop.storage import migrations
from qdr_desktop.storage.backups import Backups
from qdr_desktop.storage.records import to_json

FILE_NAME = "library.sqlite3"
_FAULTS_OF_A_STATEMENT = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
T = TypeVar("T")
Record = TypeVar("Record", bound=msgspec.Struct)


class StorageError(QdrError):
    pass


class DamagedError(StorageError):
    pass


class NewerVersionError(StorageError):
    pass


class MigrationError(StorageError):
    """The file is sound, and is left in its old format."""


def data_folder() -> Path:
    if chosen := os.environ.get("QDR_DESKTOP_HOME"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("qdr-desktop", appauthor=False)


def explained(error: sqlite3.Error | OSError) -> StorageError:
    if isinstance(error, OSError):
        return StorageError(f"The data folder cannot be used: {error.strerror or error}.")
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or "no such" in str(error):
        return DamagedError("The library file is damaged.")
    causes = {
        sqlite3.SQLITE_FULL: "The disk is full.",
        sqlite3.SQLITE_IOERR: "The disk is full or failing.",
        sqlite3.SQLITE_READONLY: "The data folder is read-only.",
        sqlite3.SQLITE_CANTOPEN: "The data folder is read-only.",
        sqlite3.SQLITE_BUSY: "Another program is holding the library file.",
    }
    return StorageError(causes.get(code, f"The library file cannot be used: {error}."))


def _connect(address: str, patience: float) -> sqlite3.Connection:
    connection = sqlite3.connect(address, timeout=patience, isolation_level=None, uri=True)
    connection.text_factory = lambda raw: raw.decode(errors="replace")
    return connection


def connect_read_only(path: Path, patience: float = 10) -> sqlite3.Connection:
    connection = _connect(f"{path.as_uri()}?mode=ro", patience)
    try:
        migrations.version_of(connection)
    except sqlite3.Error as error:
        connection.close()
        if isinstance(explained(error), DamagedError) or os.access(path.parent, os.W_OK):
            raise
        # In a read-only folder SQLite cannot make the side files that it reads through.
        return _connect(f"{path.as_uri()}?immutable=1", patience)
    return connection


def _inspect(path: Path, thorough: bool) -> int:
    """The file's version, found without writing to it."""
    with closing(connect_read_only(path)) as connection:
        connection.execute("BEGIN")
        version, owner = (
            migrations.version_of(connection),
            connection.execute("PRAGMA application_id").fetchone()[0],
        )
        if version > len(migrations.MIGRATIONS):
            raise NewerVersionError(f"{path} is from a newer version of this program, and is left untouched.")
        if (
            owner != migrations.APPLICATION_ID
            and connection.execute("SELECT 1 FROM sqlite_master").fetchone()
        ):
            raise DamagedError("The library file is damaged.")
        # The log is too long to check at every start; the backup that follows reads all of it.
        for table in ("",) if thorough else ("(groups)", "(presets)", "(settings)") if version else ():
            if connection.execute(f"PRAGMA quick_check{table}").fetchone()[0] != "ok":
                raise DamagedError("The library file is damaged.")
        if version:
            connection.execute("SELECT * FROM log ORDER BY id DESC LIMIT 100").fetchall()
        return version


def _migrate(connection: sqlite3.Connection) -> None:
    try:
        migrations.migrate(connection)
    except Exception as error:
        # The disk and the locks have words of their own; anything else is the migration's fault.
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF not in _FAULTS_OF_A_STATEMENT:
            raise
        message = _("The library could not be upgraded, and is left as it was: {cause}.")
        raise MigrationError(message.format(cause=error)) from error


class Database:
    """One connection, with transactions and settings. Every failure leaves it as a StorageError."""

    def __init__(self, connection: sqlite3.Connection, backups: Backups | None = None) -> None:
        self.connection = connection
        self.backups = backups
        connection.execute("PRAGMA foreign_keys = ON")

    @classmethod
    def open(cls, folder: Path, patience: float = 30) -> "Database":
        path = folder / FILE_NAME
        backups = Backups(path)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            version = _inspect(path, backups.damage_suspected) if path.exists() else 0
            backups.clear_suspicion()
            connection = _connect(path.as_uri(), patience)
            try:
                _use_write_ahead_log(connection, patience)
                if version < len(migrations.MIGRATIONS):
                    if version:
                        backups.make(f"before-version-{len(migrations.MIGRATIONS)}")
                    _migrate(connection)
            except BaseException:
                connection.close()
                raise
        except (sqlite3.Error, OSError) as error:
            raise explained(error) from None
        return cls(connection, backups)

    @classmethod
    def open_read_only(cls, path: Path) -> "Database":
        """An older file is migrated in memory."""
        try:
            database = cls(connect_read_only(path))
            if database.rows("PRAGMA user_version")[0][0] != len(migrations.MIGRATIONS):
                with closing(database.connection):
                    return cls.in_memory(database.connection)
        except (sqlite3.Error, OSError) as error:
            raise explained(error) from None
        return database

    @classmethod
    def in_memory(cls, copy_of: sqlite3.Connection | None = None) -> "Database":
        connection = _connect(":memory:", 0)
        if copy_of:
            copy_of.backup(connection)
        _migrate(connection)
        return cls(connection)

    def close(self) -> None:
        with suppress(sqlite3.Error):
            self.connection.close()

    def _failed(self, error: sqlite3.Error) -> StorageError:
        failure = explained(error)
        if isinstance(failure, DamagedError) and self.backups:
            self.backups.suspect_damage()
        return failure

    def rows(self, query: str, values: Sequence[Any] = ()) -> list[Any]:
        try:
            return self.connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise self._failed(error) from None

    def records(self, shape: type[Record], source: str, values: Sequence[Any] = ()) -> list[Record]:
        """Each field is read from the column of its name. `source` is what follows FROM."""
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
                yield
        except sqlite3.Error as error:
            raise self._failed(error) from None

    def setting(self, key: str, default: T, kind: Any = None) -> T:
        """A setting that cannot be read is as good as absent."""
        for (text,) in self.rows("SELECT value FROM settings WHERE key = ?", [key]):
            with suppress(msgspec.DecodeError, RecursionError):
                value: T = msgspec.json.decode(text, type=kind or type(default))
                return value
        return default

    def set_setting(self, key: str, value: object) -> None:
        self.rows("REPLACE INTO settings (key, value) VALUES (?, ?)", [key, to_json(value)])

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
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
    connection.execute("PRAGMA synchronous = FULL")  # what was acknowledged survives a power cut too
