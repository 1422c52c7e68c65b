"""From an empty file to format 1."""

import sqlite3

from qdr_desktop.storage.database.migrations import APPLICATION_ID

_STATEMENTS = (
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
)


def migrate(connection: sqlite3.Connection) -> None:
    for statement in _STATEMENTS:
        connection.execute(statement)
