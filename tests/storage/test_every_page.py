"""Whatever page of a library is overwritten, Restore brings back all that the backup holds."""

import json
import os
import random
import shutil
from contextlib import closing

import pytest

from qdr_desktop.storage.database import recovery
from qdr_desktop.storage.database.backups import Backups
from qdr_desktop.storage.database.database import FILE_NAME, Database
from qdr_desktop.storage.database.restoring import restore
from qdr_desktop.storage.library.library import Library
from qdr_desktop.storage.library.records import Group, Preset
from tests.support.chummer_saves import save, skill
from tests.support.common import shared
from tests.support.damage import PAGE, sql, with_page

NO_DAMAGE = ("", "")
ROWS = (
    "SELECT * FROM groups ORDER BY id",
    "SELECT * FROM presets ORDER BY id",
    "SELECT * FROM log ORDER BY id",
    "SELECT * FROM pictures ORDER BY key",
    "SELECT * FROM settings WHERE key GLOB '*/tab' ORDER BY key",
)


def rows(database):
    return [database.rows(query) for query in ROWS]


def damage_in(database):
    return database.setting("damage", NO_DAMAGE, tuple[str, str])


@pytest.fixture
def long_rows(open_workspace, home, tmp_path):
    """A closed library in which a character, a note, a sheet, a roll and a picture each span pages."""
    workspace = open_workspace()
    skills = [skill(f"Skill number {n} " + "x" * 150, 0, 4) for n in range(30)]
    (path := tmp_path / "runner.chum").write_text(save(skills=skills), encoding="utf-16")
    workspace.import_files([path])
    library = workspace.library.stored
    pool = workspace.tab("sr4")
    library.update(pool.save("Group", "Noted"), note="A long note. " * 700, favourite=7)
    pool.set("pool", 2500)
    pool.roll()
    library.pictures.put(random.Random(0).randbytes(9000))
    workspace.close()
    sql(home, "UPDATE groups SET data = json_set(data, '$.note', ?) WHERE name = 'Group'", "Lore. " * 1500)
    Backups(home / FILE_NAME).make()


def overwrite_each_page(home, copy, fill):
    """Gives the number of pages whose damage was reported, and of all pages."""
    sound, reported = (home / FILE_NAME).read_bytes(), 0
    with closing(Database.open_read_only(home / FILE_NAME)) as database:
        expected = rows(database)
    for number in range(1, len(sound) // PAGE + 1):
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(home / "backups", copy / "backups")
        (copy / FILE_NAME).write_bytes(with_page(sound, number, fill(PAGE)))
        with closing(recovery.open_for_window(copy).database) as database:
            database.backups.make_if_possible()  # as the window does, five seconds after its start
            if database.backups.found_damage:
                recovery.recover_while_open(database, copy)
            database.backups.make()  # today's backup is replaced before the user answers
            if offered := damage_in(database)[1]:
                reported += 1
                restore(database, offered)
            assert rows(database) == expected, number
    return reported, len(sound) // PAGE


@pytest.mark.parametrize("fill", [bytes, random.Random(1).randbytes], ids=["zeros", "random"])
def test_each_page_is_overwritten(long_rows, home, tmp_path, fill):
    reported, pages = overwrite_each_page(home, tmp_path / "copy", fill)
    assert reported > pages * 0.8  # the others are free


def test_each_page_of_six_real_characters_is_zeroed(home, tmp_path, qdr):
    qdr("import", shared("samples/chummer"))
    reported, pages = overwrite_each_page(home, tmp_path / "copy", bytes)
    assert reported > pages * 0.8


def garble(home, name, text='{"pool": \0\0\0'):
    sql(home, "UPDATE presets SET data = ? WHERE name = ?", text, name)


@pytest.fixture
def mine(open_workspace):
    workspace = open_workspace()
    workspace.tab("sr4").set("pool", 13)
    preset = workspace.tab("sr4").save("Group", "Mine")
    workspace.close()
    return preset


def test_a_garbled_row_is_reported_once_and_its_copy_outlasts_the_daily_backups(mine, home, open_workspace):
    garble(home, "Mine")
    workspace = open_workspace()
    offered = home / "backups" / workspace.damage[1]
    workspace.answer_damage(restore=False)
    workspace.close()
    for day in range(1, 8):
        Backups(home / FILE_NAME).make(f"2999-01-0{day}")
    assert open_workspace().damage == NO_DAMAGE
    with closing(Database.open_read_only(offered)) as backup:
        assert Library(backup).get(Preset, mine.id).state.pool == 13


def test_the_command_goes_on_and_spares_the_backup(mine, home, qdr, tmp_path):
    (backup,) = (home / "backups").iterdir()
    before = backup.read_bytes()
    garble(home, "Mine")
    assert "Mine (cannot be read)" in qdr("presets")
    export = {"format": "qdr-desktop", "version": 2, "groups": [{"name": "New"}]}
    (path := tmp_path / "new.json").write_text(json.dumps(export))
    qdr("import", path)
    assert backup.read_bytes() == before


def test_a_value_that_is_still_json_is_noticed_by_the_backup(mine, home, open_workspace, qtbot, monkeypatch):
    monkeypatch.setattr("qdr_desktop.models.session.store._FIRST_BACKUP_AFTER_MS", 0)
    garble(home, "Mine", '{"poom": 13}')
    workspace = open_workspace()
    qtbot.waitUntil(lambda: all(workspace.damage), timeout=20_000)
    workspace.library.stored.update(mine, name="Renamed since")
    workspace.answer_damage(restore=True)
    restored = workspace.library.presets[mine.id]
    assert (restored.name, restored.state.pool) == ("Renamed since", 13)


def test_the_last_sound_copy_may_be_in_an_older_backup(mine, home, open_workspace):
    (today,) = (home / "backups").iterdir()
    os.utime(older := today.rename(today.with_name("library-2020-01-01.sqlite3")), (0, 0))
    garble(home, "Mine")
    shutil.copy(home / FILE_NAME, today)  # as an earlier release made it
    workspace = open_workspace()
    assert not older.exists() and len(list(home.glob("backups/library-kept-*.sqlite3"))) == 2
    workspace.answer_damage(restore=True)
    assert workspace.library.presets[mine.id].state.pool == 13


def test_a_row_that_was_never_readable_is_no_damage(mine, home, open_workspace):
    shutil.rmtree(home / "backups")
    garble(home, "Mine")
    for _ in range(2):
        workspace = open_workspace()
        assert workspace.damage == NO_DAMAGE
        workspace.close()
    assert list(home.glob("backups/*.sqlite3"))


def test_restore_leaves_out_what_was_deleted_on_purpose(open_workspace, home):
    workspace = open_workspace()
    places = {"Deleted": "A", "Undeleted": "A", "Lost": "A", "With its group": "B", "Moved": "C"}
    saved = {name: workspace.tab("sr4").save(group, name) for name, group in places.items()}
    workspace.close()
    with closing(Database.open(home)) as database:
        library = Library(database)
        library.delete(saved["Deleted"])
        with library.editing() as change:
            library.delete(saved["Undeleted"])
        library.revert(change)
        library.update(saved["Moved"], group_id=saved["Lost"].group_id)
        for name in ("With its group", "Moved"):
            library.delete(library.get(Group, saved[name].group_id))
    sql(home, "DROP TABLE presets")
    workspace = open_workspace()
    workspace.answer_damage(restore=True)
    names = {preset.name for preset in workspace.library.presets.values()}
    assert names & set(places) == {"Undeleted", "Lost", "Moved"}
    assert not workspace.library.stored.group_named("B")
