"""Pictures, each stored once under a key that is made from its bytes."""

from qdr_desktop.storage.database import Database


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
