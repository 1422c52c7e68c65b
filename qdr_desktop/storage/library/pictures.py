"""Pictures, each stored once under a key that is made from its bytes."""

from datetime import date, timedelta

from qdr_desktop.storage.database.database import Database

# Undo, or another window, may still bring back a picture that nothing stored refers to.
_GRACE = timedelta(days=7)
_UNUSED_SINCE = "unused_pictures"


def key_of(data: bytes) -> str:
    import hashlib  # not needed for the first paint

    return hashlib.sha256(data).hexdigest()


class Pictures:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, data: bytes) -> str:
        key = key_of(data)
        self._database.rows("INSERT OR IGNORE INTO pictures (key, data) VALUES (?, ?)", [key, data])
        return key

    def get(self, key: str) -> bytes | None:
        found = self._database.rows("SELECT data FROM pictures WHERE key = ?", [key])
        return bytes(found[0][0]) if found else None

    def _is_named_in(self, table: str, column: str, key: str) -> bool:
        query = f"SELECT 1 FROM {table} WHERE instr({column}, ?) LIMIT 1"
        return bool(self._database.rows(query, [f'"{key}"']))

    def remove_unused(self, today: date) -> None:
        """Those that no preset, tab or draft has named for a week, and that no logged roll names."""
        database = self._database
        with database.transaction():
            before = database.setting(_UNUSED_SINCE, dict[str, date](), dict[str, date])
            unused = {}
            for (key,) in database.rows("SELECT key FROM pictures"):
                if self._is_named_in("presets", "data", key) or self._is_named_in("settings", "value", key):
                    continue
                if today - (since := before.get(key[:16], today)) < _GRACE:
                    unused[key[:16]] = since  # in full, this setting would itself name the picture
                elif not self._is_named_in("log", "data", key):
                    database.rows("DELETE FROM pictures WHERE key = ?", [key])
            if unused != before:
                database.set_setting(_UNUSED_SINCE, unused)
