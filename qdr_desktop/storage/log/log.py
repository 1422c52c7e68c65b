"""The roll log. Nothing here reads more of it than one page or one slice of a search."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from qdr_desktop.i18n import in_english
from qdr_desktop.storage.database.database import Database
from qdr_desktop.storage.log.entry import LogEntry

SLICE = 20_000
_SEARCHED_CHARACTERS = 400


def _folded(text: str) -> str:
    return " ".join(text.casefold().replace("−", "-").split())


def _words(entry: LogEntry) -> str:
    return _folded(f"{entry.name} {entry.marked_text[:_SEARCHED_CHARACTERS]}")


def _words_in_both_languages(entry: LogEntry, *, masked: bool) -> str:
    """English, and the language in which it was rolled."""
    with in_english():
        english = _words(entry.masked() if masked else entry)
    translated = entry.translated()
    own = _words(translated.masked() if masked else translated)
    return english if own == english else f"{english} {own}"


def matches(entry: LogEntry, query: str) -> bool:
    return all(word in _words(entry) for word in _folded(query).split())


class Log:
    """Entries up to the `floor` are cleared: hidden at once, and deleted once that cannot be undone."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, entry: LogEntry) -> LogEntry:
        """Adds an entry whose id is 0 or less, and rewrites any other."""
        with self._database.transaction():
            columns = asdict(entry) | {"id": entry.id if entry.id > 0 else None}
            entry = replace(entry, id=self._database.insert("log", columns, replacing=True))
            words = {"id": entry.id, "words": _words_in_both_languages(entry, masked=False)}
            if entry.public is not None:
                words["public_words"] = _words_in_both_languages(entry, masked=True)
            self._database.insert("log_words", words, replacing=True)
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
            for table in ("log", "log_words", "deliveries"):
                self._database.rows(f"DELETE FROM {table} WHERE id <= ?", [min(up_to, self.floor)])

    def get(self, entry_id: int) -> LogEntry | None:
        return next(iter(self._database.records(LogEntry, "log WHERE id = ?", [entry_id])), None)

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
        while page := self._database.records(LogEntry, "log WHERE id > ? ORDER BY id LIMIT 1000", [after]):
            yield from page
            after = page[-1].id
