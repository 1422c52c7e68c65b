"""A second process must see that the library is open, whatever the first has browsed."""

import subprocess
import sys
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from qdr_desktop.storage.database.connecting import address_of
from qdr_desktop.storage.database.database import FILE_NAME, Database
from tests.support.common import ROOT

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only there does a dialog drop the locks")

# It browses the data folder, and then saves and rolls before and after the test has run the command.
WINDOW = """
import os, sys
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileSystemModel, QWidget
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.storage.database.database import data_folder
from qdr_desktop.widgets.common.dialogs import ask_file_to_open
from qdr_desktop.widgets.tabs import MODEL_MAKERS

application, window = QApplication([]), QWidget()
workspace = Workspace(data_folder(), MODEL_MAKERS, awake=False)
window.setProperty("folder", str(data_folder()))
ask_file_to_open(window, "Import", ["All (*)"], print)
listed = []
window.findChild(QFileSystemModel).directoryLoaded.connect(listed.append)
while str(data_folder()) not in listed:
    QTest.qWait(10)
for path in data_folder().glob("library.*"):
    path.open("rb").close()  # as the dialogs of other toolkits may
for name in ("Before", "After"):
    workspace.tab("2d6").save("Group", name)
    workspace.tab("2d6").roll()
    print(workspace.store.trouble or "saved", flush=True)
    sys.stdin.readline()
os._exit(0)
"""


def is_index_in_use(home):
    """Asks as SQLite does. If it seems unused, SQLite cuts it short, and whoever reads it dies of SIGBUS."""
    import fcntl

    with (home / f"{FILE_NAME}-shm").open("r+b") as index:
        try:
            fcntl.lockf(index, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, 128)
        except OSError:
            return True
    return False


@linux_only
def test_browsing_the_data_folder_leaves_the_library_locked(home, qdr):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", WINDOW], cwd=ROOT, **pipes) as window:
        for name in ("Before", "After"):
            assert window.stdout.readline() == "saved\n"
            assert is_index_in_use(home)
            assert name in qdr("presets")
            assert (home / f"{FILE_NAME}-wal").exists() and (home / f"{FILE_NAME}-shm").exists()
            print(file=window.stdin, flush=True)
    assert (window.returncode, len(qdr("log", "--json"))) == (0, 2)


def test_the_last_to_close_still_leaves_one_file(home):
    first, second = Database.open(home), Database.open(home)
    first.close()
    second.set_setting("key", "value")
    second.close()
    assert [path.name for path in home.iterdir()] == [FILE_NAME]


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (PureWindowsPath(r"\\server\share\my data\a.db"), "file:////server/share/my%20data/a.db"),
        (PureWindowsPath(r"C:\data #1\a.db"), "file:///C:/data%20%231/a.db"),
        (PurePosixPath("/data?/a.db"), "file:///data%3F/a.db"),
    ],
)
def test_an_address_has_no_host(path, address):
    assert address_of(path) == address
