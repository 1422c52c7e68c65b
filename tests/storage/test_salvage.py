import sqlite3
from contextlib import closing
from itertools import islice

from qdr_desktop.storage.database.salvage import _Table


def test_a_last_row_that_is_cut_off_does_not_make_the_reading_endless(tmp_path):
    """SQLite reads the missing bytes as zeros, so that the row with the highest id comes back as row 0."""
    path = tmp_path / "cut.sqlite3"
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("CREATE TABLE groups (id INTEGER PRIMARY KEY, name TEXT)")
        # A page fills from its end, so the row that is written first is the one that is cut off.
        rows = [(3 * 10**14, "x" * 3000), (10**14, "first"), (2 * 10**14, "second")]
        connection.executemany("INSERT INTO groups VALUES (?, ?)", rows)
    raw = path.read_bytes()
    path.write_bytes(raw[: raw.index(b"first") + len(b"first")])
    with closing(sqlite3.connect(path)) as damaged:
        damaged.execute("PRAGMA writable_schema = ON")
        names = [name for (name,) in islice(_Table(damaged, "groups", ["name"]).readable_rows(), 1000)]
    assert {name for name in names if name} == {"first", "second"}
    assert len(names) < 1000
