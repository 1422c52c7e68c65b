"""Each step states its cost before it runs, so that heavy odds are refused rather than waited for.

Costs are rough nanoseconds, counted and not timed: the same formula gets the same answer everywhere.
"""

from contextvars import ContextVar
from typing import Self

from qdr_desktop.errors import QdrError
from qdr_desktop.i18n import _

SECOND = 1e9
MAX_CELLS = 3_000_000  # with the temporary arrays of an FFT or a sort, this stays under 500 MB
CALL = 10_000  # a handful of numpy calls on small arrays
PYTHON_STEP = 600


class TooCostlyError(QdrError):
    pass


class CancelledError(Exception):
    """Nobody wants these odds any more."""


class Budget:
    """`with Budget():` limits all odds computed inside it, in this thread."""

    def __init__(self, seconds: float = 3.0) -> None:
        self.allowed = seconds * SECOND
        self.spent = 0.0
        self.cancelled = False

    def __enter__(self) -> Self:
        self._token = _current.set(self)
        return self

    def __exit__(self, *exception: object) -> None:
        _current.reset(self._token)


_current: ContextVar[Budget | None] = ContextVar("budget", default=None)


def spent() -> float:
    budget = _current.get()
    return budget.spent if budget else 0.0


def foresee(cost: float, cells: float = 0) -> None:
    """Refuses now if work that is still to come will not fit."""
    if cells > MAX_CELLS:
        raise TooCostlyError(
            _("These odds would need more than 500 MB of memory: there are too many outcomes.")
        )
    if budget := _current.get():
        if budget.cancelled:
            raise CancelledError
        if budget.spent + cost > budget.allowed:
            raise TooCostlyError(_("These odds would take more than a few seconds to work out."))


def charge(cost: float, cells: float = 0) -> None:
    foresee(cost, cells)
    if budget := _current.get():
        budget.spent += cost
