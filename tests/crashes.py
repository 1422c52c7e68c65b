"""Kills a process that is saving and rolling. `python -m tests.crashes` does it 200 times."""

import random
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from itertools import count
from pathlib import Path

from qdr_desktop.storage.database import Database
from qdr_desktop.storage.library import Library
from qdr_desktop.storage.log import Log
from tests.support import ROOT


def write(folder, label, rounds):
    """Saves and rolls as the window does, and prints each name once it has been acknowledged."""
    from PySide6.QtCore import QCoreApplication

    from qdr_desktop.models.workspace import Workspace
    from qdr_desktop.widgets.tabs import MODEL_MAKERS

    _application = QCoreApplication([])
    workspace = Workspace(Path(folder), MODEL_MAKERS, awake=False)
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


def start_writer(folder, label, rounds=0):
    code = "import sys; from tests.crashes import write; write(*sys.argv[1:])"
    return subprocess.Popen(
        [sys.executable, "-c", code, folder, label, str(rounds)], cwd=ROOT, stdout=subprocess.PIPE, text=True
    )


def lost(folder, acknowledged):
    with closing(Database.open(folder)) as database:
        assert database.rows("PRAGMA integrity_check") == [("ok",)]
        kept = {f"saved {preset.name}" for preset in Library(database).presets()}
        kept |= {f"rolled {entry.name.split()[0]}" for entry in Log(database).oldest_first()}
    return set(acknowledged) - kept


def kill_while_writing(folder, rounds):
    acknowledged, moments = [], random.Random(0)
    for number in range(rounds):
        with start_writer(folder, f"round{number}") as writer:
            said = writer.stdout.readline()
            time.sleep(moments.uniform(0, 0.1))
            writer.kill()
            acknowledged += (said + writer.stdout.read()).split("\n")[:-1]
        assert not lost(folder, acknowledged)
    return len(acknowledged)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=ROOT) as scratch:
        print(
            f"200 kills: all {kill_while_writing(Path(scratch), 200)} acknowledged saves and rolls were there"
        )
