import os
import shutil
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

from qdr_desktop import __version__
from qdr_desktop.assets import resource
from tests.benchmarks.timing import ms, scratch_folder, show
from tests.support.common import ROOT

_ROUNDS = 21
_BARE_WINDOW = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
def report_memory():
    print(open("/proc/self/statm").read().split()[1] if os.path.exists("/proc/self") else "nan", flush=True)
    os._exit(0)
class Window(QMainWindow):
    def paintEvent(self, event):
        QTimer.singleShot(0, lambda: (print(flush=True), print(flush=True)))
        QTimer.singleShot(1500, report_memory)
application, window = QApplication([]), Window()
window.resize(1280, 688)
window.show()
application.exec()
"""
_BARE = (sys.executable, "-c", _BARE_WINDOW)
_FROM_SOURCE = (sys.executable, "-c", "from installers.checks.timed_start import main; main()")
_SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")


class Start(NamedTuple):
    paint: float
    result: float
    megabytes: float


def start(folder, command=_FROM_SOURCE, language="en"):
    """Seconds to the first paint and to a painted result with its odds, and the memory at rest."""
    environment = os.environ | {
        "QDR_DESKTOP_HOME": str(folder),
        "QDR_DESKTOP_LANGUAGE": language,
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "packaging")]),
    }
    began, seconds = time.perf_counter(), []
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as child:
        for _ in range(2):
            assert child.stdout.readline(), "the window showed no result"
            seconds.append(time.perf_counter() - began)
        return Start(*seconds, float(child.stdout.read().split()[-1]) * 4096 / 1e6)


def _show_ratio(what, ours, bare, words=ms):
    # Round by round, because the machine's speed drifts more in a run than within a round.
    ratio = statistics.median(one / other for one, other in zip(ours, bare, strict=True))
    show(what, ratio, words(statistics.median(ours), statistics.median(bare)))


def _installed_program():
    """The bundle that the installers hold, or the copy that QDR_DESKTOP_PROGRAM names."""
    built = ROOT / "build" / _SYSTEM / "qdr-desktop" / "qdr-desktop"
    program = shutil.which(os.environ.get("QDR_DESKTOP_PROGRAM") or built)
    if program and __version__ in subprocess.check_output([program, "--version"], text=True).split():
        return program
    print(f"  Version {__version__} is not built, so the installed program is not measured.")
    return None


def measure():
    """against a bare QMainWindow's first paint, the median ratio of 21 rounds of starts"""
    assert resource("languages/de.mo").exists(), "there is no German catalogue to start with"
    ways = {"": (_FROM_SOURCE, "en"), ", in German": (_FROM_SOURCE, "de")}
    if program := _installed_program():
        ways[", installed"] = ((program, "--timed-start"), "en")
    with scratch_folder() as folder:
        # A library for each language, or every start would translate the examples anew.
        starts = [(folder / language, command, language) for command, language in ways.values()]
        for each in starts:
            start(*each)
        rounds = [[start(*each) for each in ((folder, _BARE), *starts)] for _ in range(_ROUNDS)]
    bare, *others = (Start(*zip(*each, strict=True)) for each in zip(*rounds, strict=True))
    megabytes = "{:.0f} MB against {:.0f} MB".format
    for way, ours in zip(ways, others, strict=True):
        _show_ratio(f"start to first paint{way}", ours.paint, bare.paint)
        _show_ratio(f"start to a result with its odds{way}", ours.result, bare.paint)
        _show_ratio(f"memory at rest{way}", ours.megabytes, bare.megabytes, megabytes)
