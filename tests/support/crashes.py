"""Kills a process that saves and rolls among faults. `python -m tests.support.crashes` does it 200 times."""

import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from itertools import count
from pathlib import Path

from qdr_desktop.storage.database.backups import Backups
from qdr_desktop.storage.database.database import FILE_NAME, Database
from qdr_desktop.storage.library.library import Library
from qdr_desktop.storage.log.log import Log
from tests.support.common import ROOT
from tests.support.damage import overwrite_page, pages_of, sql


def _pick_the_library(workspace):
    library = workspace.store.folder / FILE_NAME
    workspace.import_files([library])
    workspace.export_file(library)
    subprocess.run([sys.executable, "-c", _PRESETS], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)


def _refuse_writes_for_a_while(workspace):
    workspace.store.database.rows("PRAGMA query_only = ON")
    workspace.tab("sr4").roll()
    assert workspace.store.trouble
    workspace.store.database.rows("PRAGMA query_only = OFF")
    workspace.store.poll()


def _delete_the_library(workspace):
    if os.name != "nt":
        for path in workspace.store.folder.glob(f"{FILE_NAME}*"):
            path.unlink()
        workspace.store.poll()


def _overwrite_a_page(folder):
    root, pages = pages_of(folder, "log")
    overwrite_page(folder, pages[0] if pages else root)


_PRESETS = "from qdr_desktop.cli import main; main(['presets'])"
# Each round has one: either the window meets it while it runs, or it finds it at its start.
WHILE_RUNNING = {
    "nothing": lambda workspace: None,
    "picked": _pick_the_library,
    "refused": _refuse_writes_for_a_while,
    "deleted": _delete_the_library,
}
BEFORE_THE_START = {
    "page": _overwrite_a_page,
    "table": lambda folder: sql(folder, "DROP TABLE presets"),
    "cut": lambda folder: os.truncate(folder / FILE_NAME, 1),
}
FAULTS = [*WHILE_RUNNING, *BEFORE_THE_START]


def write(folder, label, rounds, fault):
    """Saves and rolls as the window does, and prints each name once it has been acknowledged."""
    from PySide6.QtCore import QCoreApplication

    from qdr_desktop.models.session.workspace import Workspace
    from qdr_desktop.widgets.tabs import MODEL_MAKERS

    _application = QCoreApplication([])
    workspace = Workspace(Path(folder), MODEL_MAKERS, awake=False)
    if workspace.damage[1]:
        workspace.answer_damage(restore=True)
    if fault in WHILE_RUNNING:
        WHILE_RUNNING[fault](workspace)
        workspace.answer_damage(restore=False)
    tab = workspace.tab("2d6")
    for number in range(int(rounds)) if int(rounds) else count():
        tab.set("name", name := f"{label}-{number}")
        tab.save(label, name)
        print("saved", name, flush=True)
        tab.roll()
        assert not workspace.store.trouble
        print("rolled", name, flush=True)
        time.sleep(0.002)
    workspace.close()


def start_writer(folder, label, rounds=0, fault="nothing"):
    code = "import sys; from tests.support.crashes import write; write(*sys.argv[1:])"
    words = [sys.executable, "-c", code, folder, label, str(rounds), fault]
    environment = os.environ | {"QDR_DESKTOP_HOME": str(folder)}
    return subprocess.Popen(words, cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True)


def lost(folder, acknowledged):
    with closing(Database.open(folder)) as database:
        assert database.rows("PRAGMA integrity_check") == [("ok",)]
        kept = {f"saved {preset.name}" for preset in Library(database).presets()}
        kept |= {f"rolled {entry.name.split()[0]}" for entry in Log(database).oldest_first()}
    return set(acknowledged) - kept


def kill_while_writing(folder, rounds):
    acknowledged, moments = [], random.Random(0)
    for number in range(rounds):
        if (fault := FAULTS[number % len(FAULTS)]) in BEFORE_THE_START:
            Backups(folder / FILE_NAME).make()  # only a backup can hold what is overwritten
            sql(folder, "PRAGMA wal_checkpoint(TRUNCATE)")
            BEFORE_THE_START[fault](folder)
            Backups(folder / FILE_NAME).make_if_possible()  # as a window's first one does, in a long log
        with start_writer(folder, f"round{number}", fault=fault) as writer:
            said = writer.stdout.readline()
            assert said, fault
            time.sleep(moments.uniform(0, 0.1))
            writer.kill()
            acknowledged += (said + writer.stdout.read()).split("\n")[:-1]
        assert not lost(folder, acknowledged), fault
    return len(acknowledged)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=ROOT) as scratch:
        print(
            f"200 kills: all {kill_while_writing(Path(scratch), 200)} acknowledged saves and rolls were there"
        )
