"""Finding stored values that cannot be read, and the backups in which they still can.

SQLite checks the structure of its file, but not what a row holds. A value that a backup holds in readable
form, and the library no longer does, is damage too.
"""

import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from qdr_desktop.errors import InputError
from qdr_desktop.storage.database import layout, migrations
from qdr_desktop.storage.database.connecting import connect_read_only
from qdr_desktop.storage.kinds import kind_named
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.records import from_json, to_json

_REPORTED = "reported_unreadable"  # the setting that lists the cells of which the user has been told


def _is_json(column: str) -> str:
    return f"json_valid({column})"


def _has_no_zeros(column: str) -> str:
    return f"NOT instr(CAST({column} AS BLOB), x'00')"


def _is_text(column: str) -> str:
    return f"is_text(CAST({column} AS BLOB))"


# What holds of each readable cell, in SQL, by table and column. The quick conditions load no game's rules.
_QUICK = {
    ("groups", "data"): _is_json("data"),
    ("presets", "data"): _is_json("data"),
    ("presets", "favourite"): "favourite BETWEEN 1 AND 9",
    ("presets", "note"): _has_no_zeros("note"),
    ("presets", "chummer_skill"): _has_no_zeros("chummer_skill"),
    ("settings", "value"): _is_json("value"),
}
_THOROUGH = _QUICK | {
    ("groups", "data"): "is_contents(CAST(data AS BLOB))",
    ("presets", "data"): "is_state(CAST(kind AS BLOB), CAST(data AS BLOB))",
    ("presets", "note"): _is_text("note"),
    ("presets", "chummer_skill"): _is_text("chummer_skill"),
    ("pictures", "data"): "key = sha256(CAST(data AS BLOB))",
    ("log", "text"): _has_no_zeros("text"),
    ("log", "public"): _has_no_zeros("public"),
    ("log", "data"): _is_json("data"),
    ("log", "dice"): _is_json("dice"),
    ("log", "outcome"): _is_json("outcome"),
}


class Cell(NamedTuple):
    """One column of one row. `key` is the row's primary key."""

    table: str
    column: str
    key: int | str


def _key_column(table: str) -> str:
    return "key" if table in ("settings", "pictures") else "id"


def _holds_text(raw: bytes) -> bool:
    try:
        return "\0" not in raw.decode()
    except UnicodeDecodeError:
        return False


def _holds_contents(raw: bytes) -> bool:
    try:
        from_json(raw.decode(), Contents)
    except (InputError, UnicodeDecodeError):
        return False
    return True


def _holds_state(kind: bytes, raw: bytes) -> bool:
    try:
        from_json(raw.decode(), kind_named(kind.decode()).state_type)
    except (InputError, UnicodeDecodeError):
        return False
    return True


def _sha256(raw: bytes) -> str:
    import hashlib  # not needed for the first paint

    return hashlib.sha256(raw).hexdigest()


def _conditions(connection: sqlite3.Connection, *, thorough: bool) -> dict[tuple[str, str], str]:
    """Returns the SQL check for each column that this file has, and registers their functions."""
    connection.create_function("is_text", 1, _holds_text)
    connection.create_function("is_contents", 1, _holds_contents)
    connection.create_function("is_state", 2, _holds_state)
    connection.create_function("sha256", 1, _sha256)
    return {
        (table, column): f"CASE WHEN {column} IS NULL THEN 1 ELSE {condition} END"
        for (table, column), condition in (_THOROUGH if thorough else _QUICK).items()
        if column in layout.columns_of(connection, table)
    }


def unreadable_cells(connection: sqlite3.Connection, *, thorough: bool = True) -> set[Cell]:
    # The rows of an older format are not meant to be read before their migration.
    thorough = thorough and migrations.version_of(connection) == len(migrations.MIGRATIONS)
    return {
        Cell(table, column, key)
        for (table, column), readable in _conditions(connection, thorough=thorough).items()
        for (key,) in connection.execute(f"SELECT {_key_column(table)} FROM {table} WHERE NOT {readable}")
    }


def _readable_in(backup: sqlite3.Connection, cells: set[Cell]) -> set[Cell]:
    conditions, found = _conditions(backup, thorough=True), set()
    for cell in cells:
        if readable := conditions.get((cell.table, cell.column)):
            query = f"SELECT 1 FROM {cell.table} WHERE {_key_column(cell.table)} = ? AND {readable}"
            with suppress(sqlite3.DatabaseError):  # the backup may be damaged too
                if backup.execute(query, [cell.key]).fetchall():
                    found.add(cell)
    return found


def last_sound_copies(cells: set[Cell], backups: Iterable[Path]) -> dict[Path, set[Cell]]:
    """Finds for each cell the first of the backups in which it can be read."""
    wanted, holders = set(cells), {}
    for path in backups:
        if not wanted:
            break
        with suppress(sqlite3.Error), closing(connect_read_only(path)) as backup:
            if found := _readable_in(backup, wanted):
                holders[path] = found
                wanted -= found
    return holders


def has_new_damage(connection: sqlite3.Connection, backups: Iterable[Path], *, thorough: bool = True) -> bool:
    """Whether something that a backup can read has become unreadable, and the user has not been told."""
    cells = unreadable_cells(connection, thorough=thorough)
    for (text,) in connection.execute("SELECT value FROM settings WHERE key = ?", [_REPORTED]).fetchall():
        with suppress(InputError):
            cells -= from_json(text, set[Cell])
    return bool(last_sound_copies(cells, backups))


def note_as_reported(connection: sqlite3.Connection) -> None:
    """What is unreadable now stays as it is, and no longer counts as new damage."""
    cells = to_json(unreadable_cells(connection))
    connection.execute("REPLACE INTO settings (key, value) VALUES (?, ?)", [_REPORTED, cells])


def mend(connection: sqlite3.Connection, backup: sqlite3.Connection, cells: set[Cell]) -> None:
    """Copies those of the cells that the backup can read. The rest of a preset stays as it is now."""
    for cell in _readable_in(backup, cells):
        # Nothing shows whether the ids between a roll's texts are damaged, so a roll is copied whole.
        columns = layout.columns_of(backup, "log") if cell.table == "log" else [cell.column]
        row = f"WHERE {_key_column(cell.table)} = ?"
        values = backup.execute(f"SELECT {', '.join(columns)} FROM {cell.table} {row}", [cell.key]).fetchone()
        assignments = ", ".join(f"{column} = ?" for column in columns)
        connection.execute(f"UPDATE {cell.table} SET {assignments} {row}", [*values, cell.key])
