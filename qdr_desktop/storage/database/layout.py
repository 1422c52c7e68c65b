"""The tables and columns that a library of each format must have."""

import sqlite3

from qdr_desktop.storage.database import migrations

_FORMAT_1 = {
    "groups": "id name position data",
    "presets": "id group_id name position kind data favourite note chummer_skill",
    "log": "id time kind name text public data group_id kit dice",
    "log_words": "id words public_words",
    "settings": "key value",
}
_FORMAT_2 = _FORMAT_1 | {
    "log": _FORMAT_1["log"] + " action preset_id group_name preset_name outcome",
    "pictures": "key data",
    "deliveries": "id data",
}
_FORMAT_3 = _FORMAT_2 | {
    "log": _FORMAT_2["log"] + " mark typed",
    "deletions": "id",
}
TABLES = {1: _FORMAT_1, 2: _FORMAT_2, 3: _FORMAT_3}


def columns_of(connection: sqlite3.Connection, table: str) -> list[str]:
    """Returns the names of a table's columns; none if there is no such table."""
    return [name for (name,) in connection.execute("SELECT name FROM pragma_table_info(?)", [table])]


def is_whole(connection: sqlite3.Connection) -> bool:
    tables = TABLES.get(migrations.version_of(connection))
    return tables is not None and all(
        set(columns.split()) <= set(columns_of(connection, table)) for table, columns in tables.items()
    )
