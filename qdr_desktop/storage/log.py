"""The roll log. Nothing here reads more of it than one page or one slice of a search."""

from collections.abc import Iterator
from datetime import datetime

from msgspec.structs import astuple, replace

from qdr_desktop.storage.database import Database
from qdr_desktop.storage.records import LogEntry

SLICE = 20_000
_SEARCHED_CHARACTERS = 400


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def _folded(text: str) -> str:
    return " ".join(text.casefold().replace("−", "-").split())


def _words(entry: LogEntry) -> str:
    return _folded(f"{entry.name} {entry.text[:_SEARCHED_CHARACTERS]}")


def matches(entry: LogEntry, query: str) -> bool:
    return all(word in _words(entry) for word in _folded(query).split())


class Log:
    """Entries up to the `floor` are cleared: hidden at once, and deleted once that cannot be undone."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, entry: LogEntry) -> LogEntry:
        """Adds an entry whose id is 0 or less, and rewrites any other."""
        with self._database.transaction():
            row = (entry.id if entry.id > 0 else None, *astuple(entry)[1:])
            self._database.rows(f"REPLACE INTO log VALUES ({','.join('?' * len(row))})", row)
            entry = replace(entry, id=self._database.rows("SELECT last_insert_rowid()")[0][0])
            public = None if entry.public is None else _words(entry.masked())
            self._database.rows("REPLACE INTO log_words VALUES (?, ?, ?)", [entry.id, _words(entry), public])
        return entry

    @property
    def newest_id(self) -> int:
        return int(self._database.rows("SELECT max(id) FROM log")[0][0] or 0)

    @property
    def floor(self) -> int:
        return self._database.setting("log_floor", 0)

    def set_floor(self, floor: int) -> None:
        self._database.set_setting("log_floor", floor)

    def purge(self, up_to: int) -> None:
        with self._database.transaction():
            for table in ("log", "log_words"):
                self._database.rows(f"DELETE FROM {table} WHERE id <= ?", [min(up_to, self.floor)])

    def get(self, entry_id: int) -> LogEntry | None:
        return next(
            (LogEntry(*row) for row in self._database.rows("SELECT * FROM log WHERE id = ?", [entry_id])),
            None,
        )

    def search(self, query: str, masked: bool, below: int, most: int) -> tuple[list[int], int | None]:
        """One slice: the ids that match, newest first, and where to go on from, or None at the end."""
        words, floor = _folded(query).split()[:20], self.floor
        lowest = max(floor, below - SLICE)
        column = "coalesce(public_words, words)" if masked else "words"
        conditions = f" AND instr({column}, ?)" * len(words)
        statement = f"SELECT id FROM log_words WHERE id < ? AND id > ?{conditions} ORDER BY id DESC LIMIT ?"
        found = [row[0] for row in self._database.rows(statement, [below, lowest, *words, most])]
        return found, found[-1] if len(found) == most else lowest + 1 if lowest > floor else None

    def oldest_first(self, last: int | None = None) -> Iterator[LogEntry]:
        after = self.floor
        if last is not None:
            earlier = self._database.rows("SELECT id FROM log ORDER BY id DESC LIMIT 1 OFFSET ?", [last])
            after = max(after, earlier[0][0] if earlier else 0)
        while page := self._database.rows("SELECT * FROM log WHERE id > ? ORDER BY id LIMIT 1000", [after]):
            yield from (LogEntry(*row) for row in page)
            after = page[-1][0]
