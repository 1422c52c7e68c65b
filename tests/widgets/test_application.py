import subprocess
import sys

from tests.support.chummer_saves import chummer_save
from tests.support.common import ROOT

_DOUBLE_CLICKS = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from qdr_desktop.app import main

def double_click(name):
    QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(name))

def opened(window):
    double_click(sys.argv[1])
    QTimer.singleShot(0, lambda: (double_click(sys.argv[2]), QApplication.quit()))

sys.exit(main([], opened))
"""


def test_a_file_from_the_finder_is_imported_while_the_window_opens_and_later(qdr, tmp_path):
    files = {name: tmp_path / f"{name} é.chum" for name in ("Early", "Late")}
    for name, file in files.items():
        file.write_text(chummer_save(name=name), encoding="utf-16")
    subprocess.run([sys.executable, "-c", _DOUBLE_CLICKS, *files.values()], cwd=ROOT, check=True, timeout=60)
    assert {preset["group"] for preset in qdr("presets", "--json")} >= set(files)
