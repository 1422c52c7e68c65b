import os
import statistics
import subprocess
import sys
import time

from tests.benchmarks.timing import ms, scratch_folder, show

_REPORT = """
import os
def painted(_=None):
    from PySide6.QtCore import QTimer
    print("painted", flush=True)
    resident = lambda: open("/proc/self/statm").read().split()[1] if os.path.exists("/proc/self") else "nan"
    QTimer.singleShot(1200, lambda: (print(resident(), flush=True), os._exit(0)))
"""
_BARE = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
class Window(QMainWindow):
    def paintEvent(self, event):
        QTimer.singleShot(0, painted)
application, window = QApplication([]), Window()
window.resize(1280, 688)
window.show()
application.exec()
"""
_OURS = "from qdr_desktop.app import main; main([], painted)"


def start(folder, code=_OURS):
    """Seconds to the first paint, and megabytes at rest, after the odds have appeared."""
    began = time.perf_counter()
    environment = os.environ | {"QDR_DESKTOP_HOME": str(folder), "PYTHONDONTWRITEBYTECODE": ""}
    with subprocess.Popen(
        [sys.executable, "-c", _REPORT + code], env=environment, stdout=subprocess.PIPE
    ) as child:
        child.stdout.readline()
        return time.perf_counter() - began, float(child.stdout.read().split()[-1]) * 4096 / 1e6


def measure():
    """against a bare QMainWindow, the median ratio of 31 pairs of starts"""
    with scratch_folder() as folder:
        start(folder)
        runs = [(*start(folder), *start(folder, _BARE)) for _ in range(31)]
    seconds, memory, bare_seconds, bare_memory = map(statistics.median, zip(*runs, strict=True))
    # Pair by pair, because the machine's speed drifts more in a run than within a pair.
    ratio = statistics.median(ours / bare for ours, _, bare, _ in runs)
    show("start to first paint", ratio, ms(seconds, bare_seconds))
    show("memory at rest", memory / bare_memory, f"{memory:.0f} MB against {bare_memory:.0f} MB")
