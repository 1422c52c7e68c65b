"""Starting and closing while nothing can be saved."""

import csv
import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit

from qdr_desktop.storage.database.database import FILE_NAME
from qdr_desktop.widgets.closing import ClosingQuestion
from qdr_desktop.widgets.launcher import Launcher
from tests.support.common import DATA, files_capped_at
from tests.support.damage import sql


@pytest.fixture
def launcher(qtbot, home):
    made = Launcher(home)
    qtbot.addWidget(made.window)
    made.window.show()
    made.workspace.services.wake()
    yield made
    made.window.removeEventFilter(made)
    made.close()


def refuse_writes(workspace, refusing=True):
    workspace.store.database.rows(f"PRAGMA query_only = {refusing}")


def question_of(window):
    return next((one for one in window.findChildren(ClosingQuestion) if one.isVisible()), None)


def save_in(question, folder):
    QTest.mouseClick(question.save, Qt.MouseButton.LeftButton)
    (dialog,) = (one for one in question.findChildren(QFileDialog) if one.isVisible())
    field = dialog.findChild(QLineEdit, "fileNameEdit")
    field.setText(str(folder))
    QTest.keyClick(field, Qt.Key.Key_Return)


def test_closing_says_what_would_be_lost_and_saves_it_elsewhere(launcher, qtbot, tmp_path, open_workspace):
    window, workspace = launcher.window, launcher.workspace
    pool, sheet = workspace.tab("sr4"), workspace.tab("2d6")
    pool.save("Runner", "Pistols")
    sheet.save("Gang", "Boss")
    workspace.store.flush()
    refuse_writes(workspace)
    pool.set_stun(4)
    pool.roll(), pool.roll()
    headline = pool.report.headline
    sheet.set("name", "Typed on a full disk")
    assert not window.close()
    question = question_of(window)
    assert all(words in question.losses.text() for words in ("2 rolls", "Runner", "Boss"))

    (stick := tmp_path / "stick").mkdir()
    with files_capped_at(0):
        save_in(question, stick)
    assert "cannot be written" in question.error.text() and window.isVisible()
    save_in(question, stick)
    qtbot.waitUntil(window.isHidden)
    launcher.close()

    with next(stick.glob("*.csv")).open(encoding="utf-8-sig", newline="") as file:
        rolls = list(csv.DictReader(file))
    assert (len(rolls), rolls[-1]["result"]) == (2, headline)
    later = open_workspace()
    known = set(later.library.presets)
    later.import_files(list(stick.glob("*.qdrpresets")))
    new = {preset.name: preset for preset in later.library.presets.values() if preset.id not in known}
    assert set(new) == {"Pistols", "Boss"} and new["Boss"].state.name == "Typed on a full disk"
    assert later.library.stored.group_named("Runner (unsaved)").contents.condition.stun == 4


def test_cancelling_keeps_the_work_until_there_is_room(launcher, qdr):
    window, workspace = launcher.window, launcher.workspace
    refuse_writes(workspace)
    workspace.tab("sr4").roll()
    window.close()
    QTest.keyClick(question_of(window), Qt.Key.Key_Escape)
    assert window.isVisible() and not question_of(window)
    refuse_writes(workspace, refusing=False)
    assert window.close() and len(qdr("log", "--json")) == 1


def test_the_user_may_choose_to_lose_it(launcher, qtbot):
    refuse_writes(launcher.workspace)
    launcher.workspace.tab("sr4").roll()
    launcher.window.close()
    QTest.mouseClick(question_of(launcher.window).lose, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(launcher.window.isHidden)


def test_looking_around_is_no_work_to_ask_about(launcher):
    refuse_writes(launcher.workspace)
    for kind in ("2d6", "shot", "formula", "fight"):
        launcher.window.go_to(kind)
    launcher.workspace.store.flush()
    assert launcher.workspace.store.trouble and launcher.window.close()


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_start_on_a_full_disk_shows_the_users_presets(home, open_workspace, qdr, version):
    home.mkdir()
    shutil.copy(DATA / f"library-{version}.sqlite3", home / FILE_NAME)
    sql(home, "PRAGMA journal_mode = WAL")
    theirs = sorted(name for (name,) in sql(home, "SELECT name FROM presets"))
    ((rolls,),) = sql(home, "SELECT count(*) FROM log")
    with files_capped_at(0):
        workspace = open_workspace()
        workspace.tab("sr4").roll()
        assert "disk is full" in workspace.store.trouble and not workspace.store.try_to_save_all()
    assert sorted(preset.name for preset in workspace.library.presets.values()) == theirs
    assert workspace.store.try_to_save_all() and not workspace.store.trouble
    assert len(qdr("log", "--json")) == workspace.log.rowCount() == rolls + 1
