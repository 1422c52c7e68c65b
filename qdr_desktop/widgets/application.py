"""The QApplication, which hears of the files that macOS wants opened."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class Application(QApplication):
    """macOS sends a double-clicked file as an event, perhaps before the window is ready for it."""

    def __init__(self, arguments: list[str]) -> None:
        self._waiting: list[Path] = []
        self._open: Callable[[list[Path]], object] = self._waiting.extend
        super().__init__(arguments)

    def open_files_with(self, open_files: Callable[[list[Path]], object]) -> None:
        """Calls it for the files that have come so far, and for each later one."""
        self._open = open_files
        if self._waiting:
            open_files(self._waiting)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._open([Path(event.file())])
            return True
        return super().event(event)
