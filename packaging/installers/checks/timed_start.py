"""Starts the window for the benchmark, which times the lines that this prints.

The first line follows the first paint. Ctrl+R is pressed at once, and the second line follows the painted
result with its odds. The third gives the pages of memory at rest.
"""

import os
from pathlib import Path
from typing import Any

from qdr_desktop import app

_RESTS_AFTER_MS = 1500


def _report_memory() -> None:
    statm = Path("/proc/self/statm")
    print(statm.read_text().split()[1] if statm.exists() else "nan", flush=True)
    os._exit(0)


def _painted(window: Any) -> None:
    print(flush=True)
    # Not at the top: the start imports Qt in its own order.
    from PySide6.QtCore import QEvent, Qt, QTimer
    from PySide6.QtGui import QKeyEvent
    from PySide6.QtWidgets import QApplication

    model = window.view().model

    def press() -> None:
        if not window.isActiveWindow():
            QTimer.singleShot(1, press)
            return
        key = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier)
        QApplication.sendEvent(window.focusWidget(), key)
        look()

    def look() -> None:
        if model.odds.busy:
            model.odds.changed.connect(look, Qt.ConnectionType.SingleShotConnection)
        elif model.report and model.odds.value:
            window.view().repaint()
            print(flush=True)
            QTimer.singleShot(_RESTS_AFTER_MS, _report_memory)
        else:
            os._exit(1)

    window.activateWindow()
    QTimer.singleShot(0, press)


def main() -> int:
    return app.main([], _painted)
