"""Undo and redo, for the whole window."""

import sys
from collections.abc import Callable, Hashable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from qdr_desktop.errors import QdrError

Values = dict[str, Any]


class History(QUndoStack):
    """Edits to one thing merge into one step until `end_gesture`."""

    failed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setUndoLimit(1000)
        self.gesture = 0

    def end_gesture(self) -> None:
        self.gesture += 1

    def edit(
        self, text: str, apply: Callable[[Values], None], old: Values, new: Values, key: Hashable = None
    ) -> None:
        """Applies `new` now. Only these values go back on undo, so what changed beside them stays."""
        apply(new)
        self.push(_Edit(self, text, apply, old, new, key and (key, self.gesture)))

    def toggle(self, text: str, flip: Callable[[], None]) -> None:
        """For something already done, which `flip` takes back and does again by turns."""
        self.push(_Edit(self, text, lambda _: flip(), {}, {}, None))


class _Edit(QUndoCommand):
    def __init__(
        self,
        history: History,
        text: str,
        apply: Callable[[Values], None],
        old: Values,
        new: Values,
        key: Hashable,
    ) -> None:
        super().__init__(text)
        self._history, self._apply, self._old, self._new, self._key = history, apply, old, new, key
        self._pushed = False

    def id(self) -> int:
        return 1 if self._key else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or other._key != self._key:
            return False
        self._old, self._new = other._old | self._old, self._new | other._new
        self.setObsolete(self._old == self._new)
        return True

    def redo(self) -> None:
        if self._pushed:
            self._run(self._new)
        self._pushed = True

    def undo(self) -> None:
        self._run(self._old)

    def _run(self, values: Values) -> None:
        self._history.end_gesture()
        try:
            self._apply(values)
        except Exception as error:  # one that escaped into Qt from here would crash the process
            self.setObsolete(True)
            if isinstance(error, QdrError):
                self._history.failed.emit(f"{self.text()} cannot be undone or redone. {error}")
            else:
                sys.excepthook(type(error), error, error.__traceback__)
