"""Damage is noticed at once, and recovery keeps all that can be read."""

import json
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from qdr_desktop.storage.database import database, layout, migrations
from qdr_desktop.storage.database.database import FILE_NAME, Database
from qdr_desktop.storage.library.records import Group
from qdr_desktop.storage.log.log import Log
from tests.support.common import DATA, preset_named
from tests.support.damage import overwrite_page, pages_of, sql

posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows neither moves nor deletes an open file")


def roll(workspace, count):
    tab, made = workspace.tab("sr4"), []
    workspace.store.database.rows("PRAGMA synchronous = OFF")
    for _ in range(count):
        tab.roll()
        made.append(tab.entry.dice)
    return made


def logged(workspace):
    return [entry.dice for entry in Log(workspace.store.database).oldest_first()]


def rolled_and_closed(open_workspace, count):
    workspace = open_workspace()
    workspace.tab("sr4").save("Group", "Mine")
    made = roll(workspace, count)
    workspace.close()
    return made


@pytest.mark.parametrize("version", layout.TABLES)
def test_the_expected_layout_is_what_the_migrations_make(version):
    with closing(sqlite3.connect(":memory:")) as connection:
        for migration in migrations.MIGRATIONS[:version]:
            migration(connection)
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        made = {name: " ".join(layout.columns_of(connection, name)) for (name,) in tables}
    del made["sqlite_sequence"]
    assert made == layout.TABLES[version]


@pytest.mark.parametrize("table", ["log", "log_words"])
@pytest.mark.parametrize("place", ["root", 0, -1])
def test_a_page_of_the_log_is_overwritten(open_workspace, home, table, place):
    before = rolled_and_closed(open_workspace, 300 if (table, place) == ("log", 0) else 90)
    root, pages = pages_of(home, table)
    overwrite_page(home, root if place == "root" else pages[place])
    workspace = open_workspace()
    assert all(workspace.damage)
    since = roll(workspace, 20)
    workspace.answer_damage(restore=True)
    assert logged(workspace) == before + since
    workspace.log.set_query("mine")
    assert workspace.log.rowCount() >= min(100, len(before))


@pytest.mark.parametrize("while_open", [True, False])
def test_an_open_window_notices_damage_and_goes_on(open_workspace, home, qtbot, monkeypatch, while_open):
    before = rolled_and_closed(open_workspace, 150)
    page = pages_of(home, "log")[1][1]
    if not while_open:  # a long log is not checked at the start, but by the first backup
        monkeypatch.setattr(database, "_QUICK_TO_CHECK", 0)
        monkeypatch.setattr("qdr_desktop.models.session.store._FIRST_BACKUP_AFTER_MS", 0)
        overwrite_page(home, page)
    workspace = open_workspace()
    since = roll(workspace, 10)
    assert not any(workspace.damage)
    with qtbot.waitSignal(workspace.damage_changed, timeout=20_000):
        if while_open:
            overwrite_page(home, page)
    since += roll(workspace, 10)
    workspace.answer_damage(restore=True)
    assert not workspace.store.trouble
    workspace.close()
    assert logged(open_workspace()) == before + since


def test_with_no_backup_only_the_damaged_page_is_lost(open_workspace, home):
    before = rolled_and_closed(open_workspace, 100)
    shutil.rmtree(home / "backups")
    page = pages_of(home, "log")[1][3]
    on_page = int.from_bytes((home / FILE_NAME).read_bytes()[(page - 1) * 4096 + 3 :][:2])
    overwrite_page(home, page)
    workspace = open_workspace()
    assert (len(logged(workspace)), logged(workspace)[-1]) == (100 - on_page, before[-1])
    assert preset_named(workspace, "Mine")


def test_presets_on_both_sides_of_a_damaged_page_are_kept(open_workspace, home):
    workspace = open_workspace()
    for number in range(60):
        workspace.tab("sr4").save("Group", f"Number {number}")
    total = len(workspace.library.presets)
    workspace.close()
    shutil.rmtree(home / "backups")
    page = pages_of(home, "presets")[1][1]
    on_page = int.from_bytes((home / FILE_NAME).read_bytes()[(page - 1) * 4096 + 3 :][:2])
    overwrite_page(home, page)
    assert len(open_workspace().library.presets) == total - on_page


def test_a_file_cut_to_one_byte_spares_the_backup(open_workspace, home, qdr):
    before = rolled_and_closed(open_workspace, 3)
    os.truncate(home / FILE_NAME, 1)
    assert "Start the window" in qdr("presets", fails=True)
    open_workspace().close()
    workspace = open_workspace()
    workspace.answer_damage(restore=True)
    assert logged(workspace) == before


@posix_only
def test_a_file_cut_while_it_is_open_spares_the_backup(open_workspace, home):
    before = rolled_and_closed(open_workspace, 3)
    workspace = open_workspace()
    os.truncate(home / FILE_NAME, 1)
    workspace.close()
    workspace = open_workspace()
    workspace.answer_damage(restore=True)
    assert logged(workspace) == before


@pytest.mark.parametrize("table", layout.TABLES[3])
def test_a_missing_table_is_damage(open_workspace, home, qdr, table):
    before = rolled_and_closed(open_workspace, 3)
    sql(home, f"DROP TABLE {table}")
    assert "Start the window" in qdr("log", fails=True)
    workspace = open_workspace()
    assert all(workspace.damage) and not workspace.store.trouble
    workspace.answer_damage(restore=True)
    assert logged(workspace) == before
    assert workspace.library.groups[preset_named(workspace, "Mine").group_id].name == "Group"


def test_a_table_that_goes_while_the_window_is_open(open_workspace, home):
    before = rolled_and_closed(open_workspace, 3)
    workspace = open_workspace()
    sql(home, "DROP TABLE log_words")
    since = roll(workspace, 3)
    assert all(workspace.damage) and not workspace.store.trouble
    assert logged(workspace) == before + since


@posix_only
def test_a_file_deleted_under_two_windows_loses_nothing(open_workspace, home):
    left, right = open_workspace(), open_workspace()
    made = roll(left, 2) + roll(right, 2)
    for path in home.glob(f"{FILE_NAME}*"):
        path.unlink()
    made += roll(left, 2) + roll(right, 2) + roll(left, 1)
    left.close(), right.close()
    assert logged(open_workspace()) == made


def test_a_wrong_statement_is_no_damage(workspace):
    with pytest.raises(database.StorageError, match="no such"):
        workspace.store.database.rows("SELECT nothing_like_it FROM log")
    assert not workspace.store.database.backups.damage_suspected


def test_a_restore_keeps_ids_pictures_drafts_and_tabs(open_workspace, home):
    before = open_workspace()
    sheets = before.tab("2d6")
    first = sheets.save("Gang", "Boss")
    second = sheets.save("Gang", "Thug")
    sheets.set("name", "Drafted")
    before.load(first)
    sheets.set("name", "In the tab")
    sheets.roll()
    key = before.library.stored.pictures.put(b"a picture")
    before.close()
    (home / FILE_NAME).write_bytes(b"junk" * 999)
    workspace = open_workspace()
    sheets = workspace.tab("2d6")
    since = workspace.tab("sr4").save("Gang", "Since")
    workspace.tab("sr4").roll()
    workspace.answer_damage(restore=True)
    presets = workspace.library.presets
    entries = [workspace.log.entry(row) for row in (1, 0)]
    assert [presets[entry.preset_id].name for entry in entries] == ["Boss", "Since"]
    assert {entry.group_id for entry in entries} == {since.group_id} == {presets[first.id].group_id}
    assert (sheets.value.name, sheets.preset.id) == ("In the tab", first.id)
    workspace.load(presets[second.id])
    assert sheets.value.name == "Drafted"
    assert workspace.library.stored.pictures.get(key) == b"a picture"


def test_a_restore_keeps_both_unsaved_sheets_and_both_characters(open_workspace, home):
    for name, edge in (("Before", 5), ("Since", 6)):
        workspace = open_workspace()
        workspace.tab("2d6").set("name", name)
        workspace.tab("sr4").change_character("edge", edge, "Edge")
        workspace.tab("sr4").save("Runner", name)
        if name == "Before":
            workspace.close()
            (home / FILE_NAME).unlink()
    workspace.answer_damage(restore=True)
    library = workspace.library
    edges = [
        library.contents(preset_named(workspace, name).group_id).character.edge
        for name in ("Before", "Since")
    ]
    assert edges == [5, 6]
    assert workspace.tab("2d6").value.name == "Since"
    assert "Before" in [preset.state.name for preset in library.presets.values() if preset.kind == "2d6"]


@pytest.mark.parametrize("damaged", ["all", "log", "groups"])
def test_a_restore_from_a_backup_of_format_1(open_workspace, home, qdr, damaged):
    (home / "backups").mkdir(parents=True)
    for path in (home / FILE_NAME, home / "backups/library-2026-01-01.sqlite3"):
        shutil.copy(DATA / "library-1-rich.sqlite3", path)
    with closing(Database.open_read_only(home / FILE_NAME)) as whole:
        links = whole.rows("SELECT id, group_id, preset_id FROM log")
    overwrite_page(home, 1 if damaged == "all" else pages_of(home, damaged)[0])
    workspace = open_workspace()
    roll(workspace, 1)
    workspace.answer_damage(restore=True)
    answers = json.loads((DATA / "library-1-rich.answers.json").read_text(encoding="utf-8"))
    assert qdr("presets", "--json") == answers["presets"]
    assert qdr("log", "--json")[:-1] == answers["log"]
    assert workspace.store.database.rows("SELECT id, group_id, preset_id FROM log")[:-1] == links


def test_an_offer_that_format_1_left_open(open_workspace, home):
    """Its new library numbered the rolls from 1 again."""
    before = rolled_and_closed(open_workspace, 3)
    next((home / "backups").iterdir()).rename(kept := home.parent / "library-kept.sqlite3")
    shutil.rmtree(home)
    since = rolled_and_closed(open_workspace, 2)
    kept.rename(home / "backups" / kept.name)
    sql(home, "UPDATE log SET time = '2026-01-01T20:00:00+00:00'")
    sql(home, "REPLACE INTO settings VALUES ('damage', ?)", json.dumps(["", kept.name]))
    workspace = open_workspace()
    workspace.answer_damage(restore=True)
    assert logged(workspace) + roll(workspace, 1) == logged(workspace)
    assert logged(workspace)[:-1] == before + since
    assert [preset.name for preset in workspace.library.presets.values()].count("Mine") == 1


def test_an_unreadable_group_is_kept_byte_for_byte(open_workspace, home, qdr, tmp_path):
    rolled_and_closed(open_workspace, 0)
    sql(home, "UPDATE groups SET data = ? WHERE name = 'Group'", text := '{"note": "mine",  "luck": 3}')
    workspace = open_workspace()
    tab, preset = workspace.tab("sr4"), preset_named(workspace, "Mine")
    workspace.load(preset, roll=True)
    assert "cannot be read" in str(tab.error) and not workspace.log.rowCount()
    tab.set_stun(2)
    assert "kept" in workspace.messages[-1]
    workspace.store.flush()
    assert workspace.library.stored.get(Group, preset.group_id).data == text
    qdr("export", tmp_path / "all.json")
    other = open_workspace(tmp_path / "other")
    other.import_files([tmp_path / "all.json"])
    assert other.library.stored.group_named("Group").data == text


@pytest.mark.parametrize("keys", ["2d6/tab", "draft/*"])
def test_an_unreadable_tab_or_draft_is_kept_and_reported(open_workspace, home, qtbot, keys):
    workspace = open_workspace()
    tab = workspace.tab("2d6")
    saved = tab.save("Gang", "Boss")
    tab.set("name", "Drafted")
    tab.new_sheet()
    workspace.close()
    sql(home, "UPDATE settings SET value = ? WHERE key GLOB ?", text := '{"value": {"luck": 3}}', keys)
    workspace = open_workspace()
    workspace.load(saved)
    workspace.tab("2d6").new_sheet()
    qtbot.waitUntil(lambda: any("cannot be read" in message for message in workspace.messages))
    workspace.close()
    assert sql(home, "SELECT value FROM settings WHERE key GLOB 'unreadable/*'") == [(text,)]


def sheets_kept(workspace):
    presets = workspace.library.presets.values()
    return [preset.state.name for preset in presets if preset.kind == "2d6" and preset.state.name[0] == "#"]


@pytest.mark.parametrize("saved", [True, False])
def test_two_windows_with_unsaved_work_in_one_tab(open_workspace, saved):
    left = open_workspace()
    if saved:
        left.tab("2d6").save("Gang", "Boss")
        left.store.flush()
    right = open_workspace()
    right.tab("2d6")
    for window, name in ((left, "#L"), (right, "#R"), (left, "#Left"), (right, "#Right")):
        window.tab("2d6").set("name", name)
        window.store.flush()
    left.close(), right.close()
    for _ in range(2):
        workspace = open_workspace()
        assert (workspace.tab("2d6").value.name, sheets_kept(workspace)) == ("#Right", ["#Left"])
        workspace.close()


def test_one_window_after_another_leaves_no_copies(open_workspace):
    for name in ("#1", "#2", "#3"):
        workspace = open_workspace()
        workspace.tab("2d6").set("name", name)
        workspace.close()
    assert sheets_kept(open_workspace()) == []
