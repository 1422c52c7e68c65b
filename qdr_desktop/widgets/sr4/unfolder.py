"""A button that shows and hides a part of the page, and remembers which."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from qdr_desktop.models.session.store import Store
from qdr_desktop.widgets.common.parts import Button, show_fold_state


class Unfolder(Button):
    changed = Signal()

    def __init__(self, title: str, body: QWidget, store: Store) -> None:
        super().__init__("", role="fold")
        self._title, self._body, self._store = title, body, store
        self._key, self.is_open = "", False
        self.clicked.connect(self._toggle)

    def follow_setting(self, key: str, *, open_at_first: bool) -> None:
        self._key, self.is_open = key, self._store.recall(key, open_at_first)
        self._show_state()

    def _toggle(self) -> None:
        self.is_open = not self.is_open
        self._store.remember(self._key, self.is_open)
        self._show_state()

    def _show_state(self) -> None:
        show_fold_state(self, self._title, is_open=self.is_open)
        self._body.setVisible(self.is_open)
        self.changed.emit()
