import os
import subprocess
import sys

import pytest

from qdr_desktop.storage.database.database import FILE_NAME, StorageError
from tests.support import crashes
from tests.support.chummer_saves import chummer_save
from tests.support.common import ROOT
from tests.support.damage import sql


def names(workspace):
    return {preset.name for preset in workspace.library.presets.values()}


@pytest.fixture
def used(open_workspace):
    """A library with the preset 'Mine' and one roll, closed and so backed up."""
    workspace = open_workspace()
    workspace.tab("sr4").save("Group", "Mine")
    workspace.tab("sr4").roll()
    workspace.close()


def test_killed_at_random_moments(home):
    assert crashes.kill_while_writing(home, len(crashes.FAULTS)) >= len(crashes.FAULTS)


def test_two_windows_and_the_command_write_at_once(home, tmp_path, qdr):
    with crashes.start_writer(home, "left", 30) as left, crashes.start_writer(home, "right", 30) as right:
        said = [left.stdout.readline().strip()]
        for number in range(10):
            (path := tmp_path / "runner.chum").write_text(
                chummer_save(name=f"Runner {number}"), encoding="utf-16"
            )
            qdr("import", path)
        said += left.stdout.read().splitlines() + right.stdout.read().splitlines()
    assert (len(said), crashes.lost(home, said)) == (120, set())
    assert sum(preset["group"].startswith("Runner") for preset in qdr("presets", "--json")) == 10


def test_a_window_picks_up_anothers_presets_and_rolls(open_workspace, qtbot):
    here, there = open_workspace(), open_workspace()
    there.tab("sr4").save("Group", "From there")
    there.tab("sr4").roll()
    qtbot.waitUntil(lambda: "From there" in names(here) and here.log.rowCount() == 1)


def test_two_windows_change_one_character(open_workspace):
    here = open_workspace()
    group = here.tab("sr4").save("Group", "Mine").group_id
    there = open_workspace()
    here.tab("sr4").set_stun(3)
    there.tab("sr4").choose_group(group)
    there.tab("sr4").change_character("edge", 6, "Edge")
    here.close(), there.close()
    contents = open_workspace().library.contents(group)
    assert (contents.condition.stun, contents.character.edge) == (3, 6)


def test_undo_does_not_wipe_out_another_windows_save(open_workspace):
    here, there = open_workspace(), open_workspace()
    preset = here.tab("sr4").save("Group", "Mine")
    there.tab("sr4").set("pool", 17)
    there.tab("sr4").save("Group", "Mine")
    here.history.undo()
    assert "another window" in here.messages[-1]
    assert here.library.stored.preset_named(preset.group_id, "Mine").state.pool == 17


def test_a_full_disk(workspace, qdr):
    database, tab = workspace.store.database, workspace.tab("sr4")
    database.rows("PRAGMA max_page_count = 1")
    tab.set("pool", 5000)
    tab.roll()
    assert "disk is full" in workspace.store.trouble
    assert workspace.log.entry(0).headline == tab.report.headline
    tab.spend_edge("reroll")
    assert tab.contents.standing.edge_left == 2
    with pytest.raises(StorageError, match="Not saved"):
        tab.save("Group", "Mine")
    database.rows("PRAGMA max_page_count = 100000")
    workspace.store.poll()
    assert not workspace.store.trouble
    assert [entry["text"] for entry in qdr("log", "--json")] == [tab.report.text]


def test_wounds_and_an_unsaved_sheet_wait_until_they_can_be_written(workspace, open_workspace):
    database, tab = workspace.store.database, workspace.tab("2d6")
    saved = tab.save("Gang", "Boss")
    database.rows("PRAGMA query_only = ON")
    tab.set_wounds(stun=3)
    tab.new_sheet()
    tab.set("name", "Never saved")
    workspace.load(saved)
    assert workspace.store.trouble and tab.value.stun == 3
    database.rows("PRAGMA query_only = OFF")
    workspace.store.poll()
    later = open_workspace()
    assert later.library.presets[saved.id].state.stun == 3 and "Never saved" in names(later)


def test_a_folder_that_cannot_be_made(open_workspace, tmp_path):
    (tmp_path / "file").touch()
    workspace = open_workspace(tmp_path / "file/data")
    workspace.tab("sr4").roll()
    assert "folder cannot be used" in workspace.store.trouble
    assert workspace.log.rowCount() == 1
    with pytest.raises(StorageError, match="Not saved"):
        workspace.tab("sr4").save("Group", "Mine")


@pytest.mark.skipif(os.name == "nt", reason="uses POSIX permissions")
def test_a_read_only_folder(used, home):
    # Root may write anywhere, so the window runs as nobody, from a copy that nobody can reach.
    code = """
import os, shutil, sys, tempfile, pathlib
from PySide6.QtCore import QCoreApplication
from qdr_desktop.models.tabs import sheet
from qdr_desktop.models.session import workspace
with tempfile.TemporaryDirectory() as scratch:
    folder = pathlib.Path(shutil.copytree(sys.argv[1], scratch, dirs_exist_ok=True))
    folder.chmod(0o555)
    application, user = QCoreApplication([]), os.geteuid()
    os.setresuid(65534, 65534, 0) if not user else None
    opened = workspace.Workspace(folder, {"2d6": sheet.SheetModel}, awake=False)
    opened.tab("2d6").roll()
    names = [p.name for p in opened.library.presets.values()]
    print(opened.store.trouble, opened.log.rowCount(), "Mine" in names)
    opened.close()
    os.setresuid(0, 0, 0) if not user else None
"""
    said = subprocess.run([sys.executable, "-c", code, home], cwd=ROOT, capture_output=True, text=True)
    assert said.stdout.strip() == "The data folder is read-only. 2 True", said.stderr


@pytest.mark.parametrize(
    "damage",
    [lambda raw: b"junk" * 999, lambda raw: raw[:5000], lambda raw: raw[:4096] + b"\xff" * (len(raw) - 4096)],
)
def test_a_damaged_file_is_set_aside_and_the_backup_offered(used, home, open_workspace, qdr, damage):
    damaged = damage((home / FILE_NAME).read_bytes())
    (home / FILE_NAME).write_bytes(damaged)
    assert "damaged" in qdr("presets", fails=True)
    open_workspace().close()  # the offer, and its backup, outlast a start at which nobody answers
    workspace = open_workspace()
    assert (home / workspace.damage[0]).read_bytes() == damaged
    workspace.tab("formula").save("Group", "Since")
    workspace.tab("formula").roll()
    workspace.answer_damage(restore=True)
    assert {"Mine", "Since"} <= names(workspace)
    assert (workspace.log.rowCount(), workspace.damage) == (2, ("", ""))


def test_restoring_keeps_wounds_taken_since(open_workspace, home):
    before = open_workspace()
    before.tab("sr4").change_character("edge", 5, "Edge")
    before.tab("sr4").save("Runner", "Pistols")
    before.close()
    (home / FILE_NAME).unlink()
    workspace = open_workspace()
    tab = workspace.tab("sr4")
    tab.set_physical(7)
    tab.save("Runner", "Clubs")
    workspace.answer_damage(restore=True)
    assert workspace.library.stored.group_named("Runner").contents.condition.physical == 7


def test_two_windows_wound_one_sheet(open_workspace):
    left, right = open_workspace(), open_workspace()
    saved = left.tab("2d6").save("Gang", "Boss")
    right.store.poll()
    right.load(saved)
    right.tab("2d6").set_wounds(physical=6)
    left.tab("2d6").set_wounds(stun=1)
    for window in (right, left):
        window.store.flush()
    for window in (left, right):
        window.store.poll()
        assert (window.tab("2d6").value.stun, window.tab("2d6").value.physical) == (1, 6)


def test_an_emptied_file_is_not_taken_for_a_first_start(used, home, open_workspace, qdr):
    (home / FILE_NAME).write_bytes(b"")
    assert "Start the window" in qdr("presets", fails=True)
    assert open_workspace().damage[1]


def test_an_unreadable_preset_is_kept_and_harms_no_other(used, home, open_workspace, qdr, tmp_path):
    sql(home, "UPDATE presets SET data = '{broken' WHERE name = 'Mine'")
    workspace = open_workspace()
    broken = next(preset for preset in workspace.library.presets.values() if preset.name == "Mine")
    workspace.load(broken)
    assert "kept" in workspace.messages[-1]
    assert "Pistols" in names(workspace)
    assert workspace.tab("sr4").save("Group", "Mine").name == "Mine (2)"
    qdr("export", tmp_path / "all.json")
    assert "{broken" in (tmp_path / "all.json").read_text(encoding="utf-8")
    assert "added" not in qdr("import", tmp_path / "all.json")


def test_a_newer_file_is_refused_untouched(used, home, open_workspace, qdr):
    sql(home, "PRAGMA user_version = 99")
    before = (home / FILE_NAME).read_bytes()
    assert "newer version" in qdr("presets", fails=True)
    workspace = open_workspace()
    workspace.tab("sr4").roll()
    assert "newer version" in workspace.store.trouble
    assert "none has been deleted" in workspace.store.trouble and not workspace.library.presets
    workspace.close()
    assert (home / FILE_NAME).read_bytes() == before


@pytest.mark.parametrize("name", ["<b>bold</b> & co", '"O\'Neil"; --', "影の走者 🎲", "رامي", "100%_"])
def test_names_come_back_as_typed(open_workspace, qdr, name):
    open_workspace().tab("sr4").save(name, name)
    assert {"group": name, "name": name, "kind": "sr4", "pool": 8} in qdr("presets", "--json")
