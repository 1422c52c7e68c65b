import os
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

from qdr_desktop.assets import resource
from tests.benchmarks.timing import ms, scratch_folder, show

_ROUNDS = 21
_REPORT = """
import os
def report(then_rest=False):
    from PySide6.QtCore import QTimer
    print(flush=True)
    resident = lambda: open("/proc/self/statm").read().split()[1] if os.path.exists("/proc/self") else "nan"
    if then_rest:
        QTimer.singleShot(1500, lambda: (print(resident(), flush=True), os._exit(0)))
"""
_BARE = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
class Window(QMainWindow):
    def paintEvent(self, event):
        QTimer.singleShot(0, lambda: (report(), report(then_rest=True)))
application, window = QApplication([]), Window()
window.resize(1280, 688)
window.show()
application.exec()
"""
# Ctrl+R is pressed as soon as the window has been painted.
_OURS = """
from qdr_desktop.app import main
def painted(window):
    report()
    from PySide6.QtCore import Qt, QTimer
    from PySide6.QtTest import QTest
    model = window.view().model
    def press():
        assert QTest.qWaitForWindowActive(window)
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier)
        look()
    def look():
        if model.odds.busy:
            model.odds.changed.connect(look, Qt.ConnectionType.SingleShotConnection)
        elif model.report and model.odds.value:
            window.view().repaint()
            report(then_rest=True)
        else:
            os._exit(1)
    window.activateWindow()
    QTimer.singleShot(0, press)
main([], painted)
"""


class Start(NamedTuple):
    paint: float
    result: float
    megabytes: float


def start(folder, code=_OURS, language="en"):
    """Seconds to the first paint and to a painted result with its odds, and the memory at rest."""
    environment = os.environ | {
        "QDR_DESKTOP_HOME": str(folder),
        "QDR_DESKTOP_LANGUAGE": language,
        "PYTHONDONTWRITEBYTECODE": "",
    }
    began, seconds = time.perf_counter(), []
    with subprocess.Popen(
        [sys.executable, "-c", _REPORT + code], env=environment, stdout=subprocess.PIPE
    ) as child:
        for _ in range(2):
            assert child.stdout.readline(), "the window showed no result"
            seconds.append(time.perf_counter() - began)
        return Start(*seconds, float(child.stdout.read().split()[-1]) * 4096 / 1e6)


def _show_ratio(what, ours, bare, words=ms):
    # Round by round, because the machine's speed drifts more in a run than within a round.
    ratio = statistics.median(one / other for one, other in zip(ours, bare, strict=True))
    show(what, ratio, words(statistics.median(ours), statistics.median(bare)))


def measure():
    """against a bare QMainWindow's first paint, the median ratio of 21 rounds of starts"""
    assert resource("languages/de.mo").exists(), "there is no German catalogue to start with"
    with scratch_folder() as folder:
        start(folder)
        rounds = [(start(folder), start(folder, _BARE), start(folder, language="de")) for _ in range(_ROUNDS)]
    english, bare, german = (Start(*zip(*each, strict=True)) for each in zip(*rounds, strict=True))
    for language, ours in (("", english), (", in German", german)):
        _show_ratio(f"start to first paint{language}", ours.paint, bare.paint)
        _show_ratio(f"start to a result with its odds{language}", ours.result, bare.paint)
    _show_ratio("memory at rest", english.megabytes, bare.megabytes, "{:.0f} MB against {:.0f} MB".format)
