"""Copying every row that can still be read out of a damaged library. The rows keep their ids."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from qdr_desktop.i18n import _
from qdr_desktop.storage.database import layout, migrations
from qdr_desktop.storage.library.library import free_name
from qdr_desktop.storage.library.records import LOOSE

_PAGE = 50
_LAST_ROWID = 2**62


class _Table:
    def __init__(self, connection: sqlite3.Connection, name: str, columns: list[str]) -> None:
        self._connection = connection
        self._query = f"SELECT rowid, {', '.join(columns)} FROM {name} WHERE rowid >= ? ORDER BY 1 LIMIT ?"

    def _page(self, start: int, size: int) -> list[Any] | None:
        """Returns so many rows from `start` on; None if damage lies among them."""
        try:
            return self._connection.execute(self._query, [start, size]).fetchall()
        except sqlite3.DatabaseError:
            return None

    def _is_damaged_at(self, start: int) -> bool:
        """Says whether reading fails there, or gives a row whose garbled id lies before `start`."""
        rows = self._page(start, 1)
        return rows is None or any(row[0] < start for row in rows)

    def _past_damage(self, start: int) -> int | None:
        """Where reading works again. Ids may lie far apart, so the strides grow, and then are halved."""
        bad, good = start, start + 1
        while self._is_damaged_at(good):
            bad, good = good, good + 1 + (good - start) // 8
            if good > _LAST_ROWID:
                return None
        while good - bad > 1:
            middle = (bad + good) // 2
            bad, good = (middle, good) if self._is_damaged_at(middle) else (bad, middle)
        return good

    def readable_rows(self) -> Iterator[Any]:
        start: int | None = 0
        while start is not None and start <= _LAST_ROWID:
            rows = self._page(start, _PAGE) or self._page(start, 1)
            if rows is None:
                start = self._past_damage(start)
            elif rows:
                yield from (row[1:] for row in rows)
                ahead = [row[0] for row in rows if row[0] >= start]
                start = ahead[-1] + 1 if ahead else self._past_damage(start)
            else:
                return


def last_log_id(connection: sqlite3.Connection) -> int:
    """The highest that was ever given out, as far as can be read."""
    ids = [0]
    for query in ("SELECT max(id) FROM log", "SELECT max(seq) FROM sqlite_sequence WHERE name = 'log'"):
        with suppress(sqlite3.DatabaseError):
            ids.append(connection.execute(query).fetchone()[0])
    return max(one for one in ids if isinstance(one, int))


def _format_of(damaged: sqlite3.Connection) -> int | None:
    with suppress(sqlite3.DatabaseError):
        damaged.execute("PRAGMA writable_schema = ON")  # or SQLite reads nothing of a file that is cut short
        columns = set(layout.columns_of(damaged, "log"))
        for version, tables in reversed(layout.TABLES.items()):
            if set(tables["log"].split()) <= columns:
                return version
        if (version := migrations.version_of(damaged)) in layout.TABLES:
            return version
    return None


def _copy_table(damaged: sqlite3.Connection, new: sqlite3.Connection, table: str) -> None:
    """Texts travel as bytes, so that one that is garbled arrives as it is and is still known for garbled."""
    types = dict(new.execute("SELECT name, type FROM pragma_table_info(?)", [table]))
    read = [f"CAST({name} AS BLOB)" if kind == "TEXT" else name for name, kind in types.items()]
    marks = ["CAST(? AS TEXT)" if kind == "TEXT" else "?" for kind in types.values()]
    insert = f"REPLACE INTO {table} ({', '.join(types)}) VALUES ({', '.join(marks)})"
    for row in _Table(damaged, table, read).readable_rows():
        with suppress(sqlite3.IntegrityError):
            new.execute(insert, row)


def _stand_in_for_lost_groups(new: sqlite3.Connection) -> list[int]:
    lost = new.execute("SELECT DISTINCT group_id FROM presets EXCEPT SELECT id FROM groups").fetchall()
    for (group_id,) in lost:
        name = free_name(_("Recovered"), {name for (name,) in new.execute("SELECT name FROM groups")})
        new.execute("INSERT INTO groups (id, name, position, data) VALUES (?, ?, 0, '{}')", [group_id, name])
    return [group_id for (group_id,) in lost if group_id != LOOSE]


def salvage(damaged: sqlite3.Connection, new: sqlite3.Connection) -> list[int]:
    """Fills an empty file, in the damaged one's format. Gives the groups of which only presets are left."""
    if (version := _format_of(damaged)) is None:
        return []
    new.execute("BEGIN")
    with new:
        for migration in migrations.MIGRATIONS[:version]:
            migration(new)
        new.execute(f"PRAGMA user_version = {version}")
        for table in layout.TABLES[version]:
            _copy_table(damaged, new, table)
        return _stand_in_for_lost_groups(new)
