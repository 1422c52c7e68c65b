"""What all tabs share."""

import random
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QThreadPool, Signal

from qdr_desktop.models.history import History
from qdr_desktop.models.library import LibraryModel
from qdr_desktop.models.log import LogModel
from qdr_desktop.models.odds import Odds
from qdr_desktop.models.store import Store
from qdr_desktop.rules.sr4.setup import TableRules


class Services(QObject):
    """Until it is `awake`, nothing that needs numpy or lark is worked out: the window paints first."""

    woke = Signal()
    closing = Signal()
    told = Signal(str, bool)  # a message, and whether it reports a failure

    def __init__(self, folder: Path, generator: random.Random | None, awake: bool) -> None:
        super().__init__()
        self.store = Store(folder)
        self.history = History()
        self.library = LibraryModel(self.store, self.history)
        self.log = LogModel(self.store, self.history)
        self.worker = QThreadPool(self, maxThreadCount=1)
        self.generator = generator
        self.awake, self._closed = awake, False

    @property
    def table_rules(self) -> TableRules:
        return self.store.recall("table_rules", TableRules())

    def set_table_rules(self, rules: TableRules) -> None:
        self.store.remember("table_rules", rules)

    def wake(self) -> None:
        if not self.awake:
            self.awake = True
            self.woke.emit()

    def new_odds(self) -> Odds[Any]:
        odds = Odds[Any](self.worker)
        self.closing.connect(odds.cancel)
        return odds

    def close(self) -> None:
        if self._closed:
            return
        self.awake, self._closed = False, True
        self.closing.emit()
        self.worker.waitForDone()
        self.history.clear()
        self.log.close()
        self.store.close()
