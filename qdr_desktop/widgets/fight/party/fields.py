"""The fields of the party's window, which show parts of a set-up that is no tab's value."""

from collections.abc import Callable
from typing import Any

from qdr_desktop.widgets.common.form import BoundFields, F


class SetupFields(BoundFields):
    """`setup` returns the struct, and `change` takes new values for its fields by name."""

    def __init__(self, setup: Callable[[], Any], change: Callable[..., None]) -> None:
        super().__init__()
        self._setup, self._change = setup, change

    def bind(
        self,
        key: str,
        field: F,
        name: str,
        tip: str = "",
        get: Callable[[], Any] | None = None,
        put: Callable[[Any], object] | None = None,
    ) -> F:
        get = get or (lambda: getattr(self._setup(), key))
        return self._attach(key, field, name, tip, get, put or (lambda value: self._change(**{key: value})))
