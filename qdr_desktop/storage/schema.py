"""The layout of the SQLite file, as numbered migrations. A released one is never edited."""

import sqlite3

APPLICATION_ID = 0x51445244  # "QDRD"

MIGRATIONS: list[tuple[str, ...]] = [
    (
        """CREATE TABLE groups (
            id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, position REAL NOT NULL, data TEXT NOT NULL)""",
        """CREATE TABLE presets (
            id INTEGER PRIMARY KEY, group_id INTEGER NOT NULL REFERENCES groups, name TEXT NOT NULL,
            position REAL NOT NULL, kind TEXT NOT NULL, data TEXT NOT NULL, favourite INTEGER,
            note TEXT NOT NULL, chummer_skill TEXT NOT NULL, UNIQUE (group_id, name))""",
        "CREATE INDEX presets_by_position ON presets (position)",
        """CREATE TABLE log (
            id INTEGER PRIMARY KEY AUTOINCREMENT, time TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL,
            text TEXT NOT NULL, public TEXT, data TEXT NOT NULL, group_id INTEGER, kit TEXT NOT NULL,
            dice TEXT NOT NULL)""",
        # Narrow, so that the filter reads as little as it can.
        "CREATE TABLE log_words (id INTEGER PRIMARY KEY, words TEXT NOT NULL, public_words TEXT)",
        "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
        f"PRAGMA application_id = {APPLICATION_ID}",
    ),
]


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    """All that are due, or none."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        # Read under the lock: another process may just have done it.
        for version in range(version_of(connection), len(MIGRATIONS)):
            for statement in MIGRATIONS[version]:
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {version + 1}")
