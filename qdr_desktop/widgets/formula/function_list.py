"""The searchable list of functions."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QWidget

from qdr_desktop.formula import assist
from qdr_desktop.widgets.common.fields import SearchField
from qdr_desktop.widgets.common.parts import ENTER_KEYS, Button, column, label


class FunctionList(QWidget):
    chosen = Signal(str)  # an example

    def __init__(self) -> None:
        super().__init__()
        self._shown: list[assist.Entry] = []
        self.search = SearchField("Search the functions")
        self.list = QListWidget()
        self.list.setAccessibleName("Functions")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setMinimumHeight(60)
        self.help, self.insert = label(role="small", wrap=True), Button("", self._choose, "quiet")
        self.setLayout(column(self.search, (self.list, 1), self.help, self.insert, spacing=4))
        self.search.textChanged.connect(self._filter)
        self.list.currentRowChanged.connect(self._describe)
        self.list.itemDoubleClicked.connect(self._choose)
        self._filter()

    def _filter(self) -> None:
        words = self.search.text().casefold().split()
        found = (
            entry for entry in assist.entries() if all(word in " ".join(entry).casefold() for word in words)
        )
        self.list.clear()
        self._shown = sorted(found, key=lambda entry: not entry.name.startswith("".join(words)))
        self.list.addItems([entry.signature for entry in self._shown])
        self.list.setCurrentRow(0)
        self._describe()

    def _current(self) -> assist.Entry | None:
        return self._shown[self.list.currentRow()] if 0 <= self.list.currentRow() < len(self._shown) else None

    def _describe(self) -> None:
        entry = self._current()
        self.help.setText(entry.plain_help if entry else "No function matches.")
        self.insert.set_caption(f"Insert {entry.example}" if entry else "")
        self.insert.setEnabled(entry is not None)

    def _choose(self) -> None:
        if entry := self._current():
            self.chosen.emit(entry.example)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._choose()
        else:
            super().keyPressEvent(event)
