"""Bringing a backup back. What the library can read stays, and every id goes on meaning the same."""

import sqlite3
from contextlib import closing

from msgspec import Struct
from msgspec.structs import asdict, replace

from qdr_desktop.errors import InputError
from qdr_desktop.storage.database import layout, migrations, unreadable
from qdr_desktop.storage.database.connecting import connect_read_only, connect_to_scratch_file
from qdr_desktop.storage.database.database import Database
from qdr_desktop.storage.database.failures import explained
from qdr_desktop.storage.exchange.importing import joined
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.library import Library, free_name
from qdr_desktop.storage.library.records import LOOSE, Group, Preset, from_json, to_json
from qdr_desktop.storage.library.unsaved_work import displace, is_work
from qdr_desktop.storage.log.log import Log

_LOG_TABLES = ("log", "log_words", "deliveries")
_ID_COLUMNS = (
    *(("groups", "id"), ("presets", "id"), ("presets", "group_id")),
    *(("log", "group_id"), ("log", "preset_id")),
)
_TEXTS_WITH_IDS = (
    *(("presets", "data"), ("log", "data"), ("log", "outcome")),
    *(("settings", "key"), ("settings", "value")),
)
_SHORTEST_ID = 9  # digits. Ids are random, so one that is this long is no other number in a text.


class _Lineage(Struct):
    unsaved_id: int | None = None


def _change_id(backup: Database, old: int, new: int) -> None:
    for table, column in _ID_COLUMNS:
        backup.rows(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", [new, old])
    for table, column in _TEXTS_WITH_IDS if len(str(old)) >= _SHORTEST_ID else ():
        statement = (
            f"UPDATE OR IGNORE {table} SET {column} = replace({column}, ?, ?) WHERE instr({column}, ?)"
        )
        backup.rows(statement, [str(old), str(new), str(old)])


def _can_be_one(now: Contents | None, then: Contents | None) -> bool:
    if now is None or then is None:
        return False
    return None in (now.character, then.character) or now.character == then.character


def _leave_out_what_was_deleted(database: Database, backup: Database) -> None:
    """A deleted group is needed after all if it held a preset that was moved out of it, and is now lost."""
    deleted = database.rows("SELECT id FROM deletions")
    backup.connection.executemany("DELETE FROM presets WHERE id = ?", deleted)
    library, old = Library(database), Library(backup)
    for (row_id,) in deleted:
        if old.get(Group, row_id) and all(library.get(Preset, one.id) for one in old.presets(row_id)):
            backup.rows("DELETE FROM groups WHERE id = ?", [row_id])


def _mend_from_other_backups(database: Database) -> None:
    assert database.backups
    cells = unreadable.unreadable_cells(database.connection)
    for path, found in unreadable.last_sound_copies(cells, database.backups.newest_first()).items():
        with closing(connect_read_only(path)) as backup:
            unreadable.mend(database.connection, backup, found)


def _restore_groups(database: Database, backup: Database) -> None:
    """A namesake that was made since is taken for the same group, unless it is another character."""
    library, old = Library(database), Library(backup)
    for group in filter(None, [old.get(Group, LOOSE), *old.groups()]):
        if group.id != LOOSE and library.get(Group, group.id):
            continue
        now = library.group_named(group.name)
        is_new = now is not None and (now.id == LOOSE or not old.get(Group, now.id))
        if now and is_new and _can_be_one(now.readable_contents, group.readable_contents):
            contents = joined(now.contents, group.contents)
            contents = replace(contents, origin=contents.origin or group.contents.origin)
            library.update(now, data=to_json(contents))
            if now.id != group.id:
                _change_id(backup, group.id, now.id)
        elif group.id != LOOSE:
            name = free_name(group.name, library.names().group_ids)
            database.insert("groups", asdict(replace(group, name=name)))


def _restore_presets(database: Database, backup: Database) -> None:
    library, old = Library(database), Library(backup)
    for preset in old.presets():
        now = library.preset_named(preset.group_id, preset.name)
        if now and (now.kind, now.data) == (preset.kind, preset.data):
            if not old.get(Preset, now.id) and not library.get(Preset, preset.id):
                _change_id(backup, preset.id, now.id)
    for preset in old.presets():
        if not library.get(Preset, preset.id) and library.get(Group, preset.group_id):
            taken = preset.favourite and library.favourite(preset.favourite)
            added = library.add_preset(replace(preset, favourite=None) if taken else preset)
            library.update(added, position=preset.position)


def _make_room_in_log(database: Database, backup: Database) -> None:
    """Format 1 numbered the rolls after a damage from 1 again."""
    first = database.rows("SELECT id, time FROM log ORDER BY id LIMIT 1")
    newest = Log(backup).newest_id
    if not first or first[0][0] > newest:
        return
    if (entry := Log(backup).get(first[0][0])) and entry.time == first[0][1]:
        return
    if entry or not database.setting("log_continued", False):
        for table in _LOG_TABLES:
            database.rows(f"UPDATE {table} SET id = -id")
            database.rows(f"UPDATE {table} SET id = ? - id", [newest])


def _copy_missing_rows(database: Database, backup: Database, table: str) -> None:
    columns = layout.columns_of(database.connection, table)
    names, marks = ", ".join(columns), ", ".join("?" * len(columns))
    rows = backup.connection.execute(f"SELECT {names} FROM {table}")
    database.connection.executemany(f"INSERT OR IGNORE INTO {table} ({names}) VALUES ({marks})", rows)


def _is_same_document(first: str, second: str) -> bool:
    try:
        return bool(from_json(first, _Lineage) == from_json(second, _Lineage))
    except InputError:
        return first == second


def _restore_settings(database: Database, backup: Database) -> None:
    for key, then in backup.rows("SELECT key, value FROM settings"):
        now = database.setting_text(key)
        if now is not None and is_work(key) and not _is_same_document(now, then):
            displace(database, key, then, "backup")
    _copy_missing_rows(database, backup, "settings")


def restore(database: Database, backup_name: str) -> None:
    """Restores the library from a backup, wholly or not at all."""
    assert database.backups
    try:
        # A scratch copy, since it may need upgrading, and some of its ids changing.
        with closing(Database(connect_to_scratch_file())) as backup:
            with closing(connect_read_only(database.backups.folder / backup_name)) as file:
                file.backup(backup.connection)
            migrations.migrate(backup.connection)
            backup.rows("PRAGMA foreign_keys = OFF")
            with database.transaction():
                garbled = unreadable.unreadable_cells(database.connection)
                unreadable.mend(database.connection, backup.connection, garbled)
                _leave_out_what_was_deleted(database, backup)
                _restore_groups(database, backup)
                _restore_presets(database, backup)
                _make_room_in_log(database, backup)
                for table in (*_LOG_TABLES, "pictures"):
                    _copy_missing_rows(database, backup, table)
                _restore_settings(database, backup)
                _mend_from_other_backups(database)
                unreadable.note_as_reported(database.connection)
                database.set_setting("revision", Library(database).revision + 1)
                database.set_setting("damage", ("", ""))
    except sqlite3.Error as error:
        raise explained(error) from None
