import random
import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from qdr_desktop.app import QT_ARGUMENTS
from tests.support.common import ROOT

FRAME = 1 / 60


def median_time(action, repeats):
    times = []
    for number in range(repeats):
        start = time.perf_counter()
        action(number)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def show(what, ratio, detail):
    print(f"  {what:<52}{ratio:>10,.2f} ×   {detail}", flush=True)


def ms(*seconds):
    return " against ".join(f"{1000 * each:,.{2 if each < 0.01 else 0}f} ms" for each in seconds)


def megabytes():
    return (
        int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6
        if Path("/proc/self").exists()
        else float("nan")
    )


@contextmanager
def scratch_folder():
    """Beside the checkout, on a real disk: a roll waits for it."""
    (ROOT / "build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=ROOT / "build") as name:
        yield Path(name)


def settle(window):
    """Until the odds have arrived and all is painted."""
    from PySide6.QtWidgets import QApplication

    window.workspace.services.worker.waitForDone()
    for _ in range(3):
        QApplication.processEvents()


@contextmanager
def open_window(folder):
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from qdr_desktop.models.session.workspace import Workspace
    from qdr_desktop.widgets.tabs import MODEL_MAKERS
    from qdr_desktop.widgets.window import MainWindow

    QApplication.instance() or QApplication(QT_ARGUMENTS)
    workspace = Workspace(folder, MODEL_MAKERS, random.Random(0))
    window = MainWindow(workspace)
    window.show()
    QTest.qWaitForWindowExposed(window)
    settle(window)
    yield window
    window.close()
    workspace.close()
    window.deleteLater()
    QTest.qWait(10)
