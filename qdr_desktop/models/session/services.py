"""What all tabs share."""

import random
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QThreadPool, QTimer, Signal

from qdr_desktop.models.session.history import History
from qdr_desktop.models.session.library import LibraryModel
from qdr_desktop.models.session.log import LogModel
from qdr_desktop.models.session.odds import Odds
from qdr_desktop.models.session.store import Store, timer
from qdr_desktop.rules.sr4.pools.setup import TableRules
from qdr_desktop.storage.kinds import kind_named
from qdr_desktop.storage.library.contents import Contents

_FIRST_ODDS_WITHIN_MS = 250
_KEYS_FIRST_MS = 60  # from the first odds, for a roll that was typed while the window opened
_SETTLES_AFTER_MS = 200  # from the first odds, so that they are painted first


class Services(QObject):
    """Until it is `awake`, nothing that needs numpy or lark is worked out: the window paints first.

    Until it `is_settled`, the other tabs' rules are not loaded: the first roll and its odds come first.
    """

    woke = Signal()
    first_odds_due = Signal()  # they have come, or are too slow to wait for
    settled = Signal()
    closing = Signal()
    told = Signal(str, bool)  # a message, and whether it reports a failure
    _first_odds_done, _rules_loaded = Signal(), Signal()  # from the worker to the window's thread

    def __init__(self, folder: Path, generator: random.Random | None, awake: bool) -> None:
        super().__init__()
        self.store = Store(folder)
        self.history = History()
        self.library = LibraryModel(self.store, self.history)
        self.log = LogModel(self.store, self.history)
        self.worker = QThreadPool(self, maxThreadCount=1)
        self.generator = generator
        self.awake, self._closed = awake, False
        self.is_settled = awake
        self._rules_loaded.connect(self._note_settled)

    @property
    def table_rules(self) -> TableRules:
        return self.store.recall("table_rules", TableRules())

    def set_table_rules(self, rules: TableRules) -> None:
        self.store.remember("table_rules", rules)

    def tell_soon(self, warning: str) -> None:
        """For what is found before there is a window to show it. It stays until it is dismissed."""
        QTimer.singleShot(0, self, lambda: self.told.emit(warning, True))

    def wake(self) -> None:
        if not self.awake:
            self.awake = True
            self.woke.emit()
            due = timer(self, _FIRST_ODDS_WITHIN_MS, self.first_odds_due.emit)
            due.start()
            self._first_odds_done.connect(partial(due.start, _KEYS_FIRST_MS))
            self._first_odds_done.connect(timer(self, _SETTLES_AFTER_MS, self._settle).start)
            self.worker.start(lambda: self._first_odds_done.emit())

    def _settle(self) -> None:
        one_of_each_kind = {preset.kind: preset for preset in self.library.presets.values()}

        def load_rules() -> None:
            try:
                for kind, preset in one_of_each_kind.items():
                    if (state := preset.readable_state) is not None:
                        kind_named(kind).fault(state, Contents())
            finally:
                self._rules_loaded.emit()

        if self.awake:
            self.worker.start(load_rules)

    def _note_settled(self) -> None:
        self.is_settled = True
        self.settled.emit()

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
