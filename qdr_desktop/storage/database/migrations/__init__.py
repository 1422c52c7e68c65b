"""The layout of the SQLite file, as numbered migrations. A released one is never edited."""

import importlib
import sqlite3
from collections.abc import Callable

APPLICATION_ID = 0x51445244  # "QDRD"
Migration = Callable[[sqlite3.Connection], None]


def _to_format(number: int) -> Migration:
    # Imported only when it is due, which is hardly ever.
    return lambda connection: importlib.import_module(f"{__name__}.format_{number}").migrate(connection)


MIGRATIONS = [_to_format(1), _to_format(2), _to_format(3)]


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    """Runs all migrations that are due, in one transaction."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        # Read under the lock: another process may just have done it.
        for version in range(version_of(connection), len(MIGRATIONS)):
            MIGRATIONS[version](connection)
            connection.execute(f"PRAGMA user_version = {version + 1}")
