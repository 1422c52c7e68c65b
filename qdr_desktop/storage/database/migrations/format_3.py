"""From format 2 to 3: marks on logged rolls, and a record of what was deleted on purpose."""

import sqlite3

_STATEMENTS = (
    # Says that a roll was discarded, undone or rolled again.
    "ALTER TABLE log ADD COLUMN mark TEXT NOT NULL DEFAULT ''",
    # How many of a roll's dice were typed in.
    "ALTER TABLE log ADD COLUMN typed INTEGER NOT NULL DEFAULT 0",
    # The ids of deleted groups and presets, which restoring a backup must not bring back.
    "CREATE TABLE deletions (id INTEGER PRIMARY KEY)",
    "CREATE TRIGGER group_deleted AFTER DELETE ON groups BEGIN REPLACE INTO deletions VALUES (old.id); END",
    "CREATE TRIGGER preset_deleted AFTER DELETE ON presets BEGIN REPLACE INTO deletions VALUES (old.id); END",
    "CREATE TRIGGER group_added AFTER INSERT ON groups BEGIN DELETE FROM deletions WHERE id = new.id; END",
    "CREATE TRIGGER preset_added AFTER INSERT ON presets BEGIN DELETE FROM deletions WHERE id = new.id; END",
    # The table's rules on glitches take the keys that a fight's results have for them.
    "UPDATE settings SET value = replace(replace(value, '\"glitch_rule\"', '\"rule\"'),"
    " '\"reroll_clears_glitch\"', '\"reroll_clears\"') WHERE key = 'table_rules'",
)


def migrate(connection: sqlite3.Connection) -> None:
    for statement in _STATEMENTS:
        connection.execute(statement)
