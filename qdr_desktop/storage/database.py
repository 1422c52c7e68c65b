"""The SQLite file: where it is, how it is opened, and how its failures are put into words."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from qdr_desktop.errors import QdrError
from qdr_desktop.storage import schema
from qdr_desktop.storage.backups import Backups
from qdr_desktop.storage.records import to_json

FILE_NAME = "library.sqlite3"
T = TypeVar("T")


class StorageError(QdrError):
    pass


class DamagedError(StorageError):
    pass


class NewerVersionError(StorageError):
    pass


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
        schema.version_of(connection)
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
            schema.version_of(connection),
            connection.execute("PRAGMA application_id").fetchone()[0],
        )
        if version > len(schema.MIGRATIONS):
            raise NewerVersionError(f"{path} is from a newer version of this program, and is left untouched.")
        if owner != schema.APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise DamagedError("The library file is damaged.")
        # The log is too long to check at every start; the backup that follows reads all of it.
        for table in ("",) if thorough else ("(groups)", "(presets)", "(settings)") if version else ():
            if connection.execute(f"PRAGMA quick_check{table}").fetchone()[0] != "ok":
                raise DamagedError("The library file is damaged.")
        if version:
            connection.execute("SELECT * FROM log ORDER BY id DESC LIMIT 100").fetchall()
        return version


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
                if version < len(schema.MIGRATIONS):
                    if version:
                        backups.make(f"before-version-{len(schema.MIGRATIONS)}")
                    schema.migrate(connection)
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
            if database.rows("PRAGMA user_version")[0][0] != len(schema.MIGRATIONS):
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
        schema.migrate(connection)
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
        self.rows("REPLACE INTO settings VALUES (?, ?)", [key, to_json(value)])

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
