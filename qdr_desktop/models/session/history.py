"""Undo and redo, for the whole window."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from msgspec import Struct
from PySide6.QtCore import Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from qdr_desktop.errors import QdrError
from qdr_desktop.i18n import _
from qdr_desktop.models.session.store import report_unexpected
from qdr_desktop.phrases import quoted, sentences

T = TypeVar("T")


class _Part(Struct):
    move: Callable[[Any, Any], None]
    before: Any
    after: Any

    def run(self, *, forward: bool) -> None:
        if forward:
            self.move(self.before, self.after)
        else:
            self.move(self.after, self.before)


class History(QUndoStack):
    """Edits to one thing merge into one step until `end_gesture`."""

    failed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setUndoLimit(1000)
        self._gesture = 0
        self._open_step: list[_Part] | None = None

    def end_gesture(self) -> None:
        self._gesture += 1

    def record(
        self, text: str, move: Callable[[T, T], None], before: T, after: T, key: Hashable = None
    ) -> None:
        """For something already done. Undo calls `move(after, before)`, and redo `move(before, after)`."""
        part = _Part(move, before, after)
        if self._open_step is not None:
            self._open_step.append(part)
        else:
            self.push(_Step(self, text, [part], (key, self._gesture) if key else None))

    def cancel_gesture(self, key: Hashable) -> None:
        """Takes back the edits of a gesture that is under way, and leaves nothing to undo or redo."""
        last = self.command(self.index() - 1)
        if isinstance(last, _Step) and last.key == (key, self._gesture):
            (part,) = last.parts
            part.run(forward=False)
            self.record(last.text(), part.move, part.after, part.before, key)  # merged, the two cancel out

    def toggle(self, text: str, flip: Callable[[], None]) -> None:
        """Records a step that is already done, which `flip` takes back and does again by turns."""
        self.record(text, lambda *_ends: flip(), False, True)

    @contextmanager
    def step(self, text: str) -> Iterator[None]:
        """Makes all that is recorded inside the block one step to undo."""
        if self._open_step is not None:
            yield
            return
        parts: list[_Part] = []
        self._open_step = parts
        try:
            yield
        finally:
            self._open_step = None
            if parts:
                self.push(_Step(self, text, parts, None))


class _Step(QUndoCommand):
    def __init__(self, history: History, text: str, parts: list[_Part], key: Hashable) -> None:
        super().__init__(text)
        self._history, self.parts, self.key = history, parts, key
        self._pushed = False

    def id(self) -> int:
        return 1 if self.key else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Step) or other.key != self.key:
            return False
        (part,), (next_part,) = self.parts, other.parts
        part.after = next_part.after
        self.setObsolete(part.before == part.after)
        return True

    def redo(self) -> None:
        if self._pushed:
            self._try(forward=True)
        self._pushed = True

    def undo(self) -> None:
        self._try(forward=False)

    def _run(self, *, forward: bool) -> None:
        done: list[_Part] = []
        try:
            for part in self.parts if forward else reversed(self.parts):
                part.run(forward=forward)
                done.append(part)
        except QdrError:
            for part in reversed(done):
                part.run(forward=not forward)
            raise

    def _try(self, *, forward: bool) -> None:
        self._history.end_gesture()
        try:
            self._run(forward=forward)
        except QdrError as error:
            self.setObsolete(True)
            refusal = _("{step} cannot be redone.") if forward else _("{step} cannot be undone.")
            self._history.failed.emit(sentences(refusal.format(step=quoted(self.text(), 80)), str(error)))
        except Exception as error:  # one that escaped into Qt from here would crash the process
            self.setObsolete(True)
            report_unexpected(error)
