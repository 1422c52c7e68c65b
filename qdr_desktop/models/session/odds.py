"""Odds that follow each keystroke: at once when they are cheap, on a worker thread when they are not."""

import sys
from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QThreadPool, Signal

from qdr_desktop.errors import QdrError
from qdr_desktop.odds.budget import Budget, CancelledError, TooCostlyError

T = TypeVar("T")
_AT_ONCE_SECONDS = 0.008


class Odds(QObject, Generic[T]):
    """The odds that a tab has asked the worker for.

    While it is `busy`, `value` is the previous answer. `refusal` says why there is none.
    """

    changed = Signal()
    _answered = Signal(object, object)

    def __init__(self, worker: QThreadPool) -> None:
        super().__init__()
        self._worker = worker
        self._budget: Budget | None = None
        self._question: object = None
        self.value: T | None = None
        self.refusal = ""
        self._answered.connect(self._receive)

    @property
    def busy(self) -> bool:
        return self._budget is not None

    @property
    def fresh(self) -> T | None:
        """The answer to the present question, once it has come."""
        return None if self.busy else self.value

    def cancel(self) -> None:
        if self._budget:
            self._budget.cancelled = True
        self._budget = self._question = None

    def clear(self) -> None:
        if self._question is None:
            return
        self.cancel()
        self.value, self.refusal = None, ""
        self.changed.emit()

    def ask(self, question: object, work: Callable[[], T], *, needs_numpy: bool = True) -> None:
        """`question` stands for all that `work` depends on: the same one is not worked out twice running."""
        if question == self._question:
            return
        self.cancel()
        self._question, self._budget = question, Budget(_AT_ONCE_SECONDS)
        # The first answer has to wait for numpy to load, which the window should not.
        would_wait = needs_numpy and "numpy" not in sys.modules
        answer = TooCostlyError() if would_wait else _attempt(self._budget, work)
        if not isinstance(answer, TooCostlyError):
            self._receive(self._budget, answer)
            return
        self._budget = budget = Budget()
        self._worker.start(lambda: self._answered.emit(budget, _attempt(budget, work)))
        self.changed.emit()

    def _receive(self, budget: Budget, answer: T | Exception) -> None:
        if budget is not self._budget:
            return
        self._budget = None
        self.value = None if isinstance(answer, Exception) else answer
        self.refusal = str(answer) if isinstance(answer, QdrError) else ""
        self.changed.emit()
        if isinstance(answer, Exception) and not self.refusal:
            raise answer


def _attempt(budget: Budget, work: Callable[[], T]) -> T | Exception:
    try:
        with budget:
            return CancelledError() if budget.cancelled else work()
    except (QdrError, CancelledError) as error:
        return error.with_traceback(None)  # the frames would keep large arrays alive
    except Exception as error:
        return error
