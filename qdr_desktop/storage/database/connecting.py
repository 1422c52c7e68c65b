"""Connecting to a SQLite file by its path."""

import os
import sqlite3
from pathlib import Path, PurePath

from qdr_desktop.storage.database import migrations
from qdr_desktop.storage.database.failures import DamagedError, explained


def address_of(path: PurePath) -> str:
    """The URI of a file. SQLite refuses a host in it, so the server of a UNC path goes into the path."""
    address = path.as_uri()
    return address if address.startswith("file:///") else address.replace("file://", "file:////", 1)


def _connect(address: str, patience: float) -> sqlite3.Connection:
    connection = sqlite3.connect(address, timeout=patience, isolation_level=None, uri=True)
    connection.text_factory = lambda raw: raw.decode(errors="replace")
    return connection


def connect(path: Path, patience: float) -> sqlite3.Connection:
    return _connect(address_of(path), patience)


def connect_in_memory() -> sqlite3.Connection:
    return _connect(":memory:", 0)


def connect_to_scratch_file() -> sqlite3.Connection:
    """SQLite deletes the file when the connection closes."""
    return _connect("", 0)


def connect_read_only(path: Path, patience: float = 10) -> sqlite3.Connection:
    connection = _connect(f"{address_of(path)}?mode=ro", patience)
    try:
        migrations.version_of(connection)
    except sqlite3.Error as error:
        connection.close()
        if isinstance(explained(error), DamagedError) or os.access(path.parent, os.W_OK):
            raise
        # In a read-only folder SQLite cannot make the side files that it reads through.
        return _connect(f"{address_of(path)}?immutable=1", patience)
    return connection


def connect_alone(path: Path) -> sqlite3.Connection:
    """A connection that shuts all others out. It needs no shared index, for which a full disk has no room."""
    connection = _connect(f"{address_of(path)}?mode=rw", 0)
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return connection
