"""A tab's state and a draft have one place each. What one window writes over there, of another's, is kept."""

import os
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

from qdr_desktop.errors import InputError
from qdr_desktop.storage.database.database import Database
from qdr_desktop.storage.kinds import kind_named
from qdr_desktop.storage.library.records import to_json


class Displaced(NamedTuple):
    place: str  # the key that it is kept under
    key: str  # the key that it had
    text: str


def is_work(key: str) -> bool:
    """Whether the setting may hold unsaved changes to a document."""
    first, _slash, rest = key.partition("/")
    if rest == "tab":
        with suppress(InputError):
            return kind_named(first).is_document
    return first == "draft"


def displace(database: Database, key: str, text: str, window: str) -> None:
    database.set_setting_text(f"displaced/{window}/{key}", text)


def all_displaced(database: Database, keys: str = "*") -> list[Displaced]:
    rows = database.rows("SELECT key, value FROM settings WHERE key GLOB ?", [f"displaced/*/{keys}"])
    return [Displaced(place, place.split("/", 2)[-1], text) for place, text in rows]


def put_draft(database: Database, key: str, held: object) -> None:
    """A tab empties the place when it takes a draft up, so whatever lies there is other work."""
    if (text := database.setting_text(key)) and text not in (to_json(None), to_json(held)):
        displace(database, key, text, os.urandom(6).hex())
    database.set_setting(key, held)


def drop_draft(database: Database, key: str, held: object, shape: Any) -> None:
    """Deletes a draft, unless another window has put its own there since."""
    if database.setting(key, None, shape) in (held, None):
        database.set_setting(key, None)


class TabWriter:
    """One window's. Each write leaves a stamp, by which another window knows that it has not seen it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._window, self._writes = os.urandom(6).hex(), count()
        self._seen: dict[str, str | None] = {}

    def note_read(self, key: str) -> None:
        """The window builds on what is stored there now."""
        self._seen[key] = self._database.setting_text(f"stamp/{key}")

    def write(self, key: str, value: object) -> None:
        database, stamp_key = self._database, f"stamp/{key}"
        stamp, text = database.setting_text(stamp_key), database.setting_text(key)
        if stamp and text and stamp != self._seen.get(key):
            window = database.setting(stamp_key, ("", 0), tuple[str, int])[0]
            if window != self._window:
                displace(database, key, text, window)
        database.remove_setting(f"displaced/{self._window}/{key}")
        database.set_setting(stamp_key, (self._window, next(self._writes)))
        database.set_setting(key, value)
