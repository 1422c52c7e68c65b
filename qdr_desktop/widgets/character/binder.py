"""Binds fields to the parts of one frozen value: a character, or one of its skills, weapons or spells."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.limits import max_length_of, range_of
from qdr_desktop.widgets.common.fields import Choice, NumberField, TextField, Tick
from qdr_desktop.widgets.common.form import BoundFields, F
from qdr_desktop.widgets.common.parts import Note, ShortLabel, column, set_flag

T = TypeVar("T", bound=Struct)


class Binder(BoundFields, Generic[T]):
    """Binds fields to the parts of one value.

    `put` takes the changed value, and the key of the field that changed it.
    """

    def __init__(self, value: T, put: Callable[[T, str], None]) -> None:
        super().__init__()
        self.value, self._put = value, put
        self.errors = Note()

    def bind(
        self,
        key: str,
        field: F,
        name: str,
        *,
        tip: str = "",
        get: Callable[[T], Any] | None = None,
        changed: Callable[[T, Any], T] | None = None,
    ) -> F:
        """`get` and `changed` are for a field that is not simply the value's field `key`."""
        read = get or (lambda value: getattr(value, key))
        change = changed or (lambda value, new: replace(value, **{key: new}))

        def put(new: object) -> None:
            self._put(change(self.value, new), key)

        self._attach(key, field, name, tip or name, lambda: read(self.value), put)
        self.noted(field, note=self.errors)
        return field

    def number(self, key: str, name: str, *, tip: str = "", hint: str = "") -> NumberField:
        field = NumberField(range_of(type(self.value), key), name, hint, letters=2)
        return self.bind(key, field, name, tip=tip)

    def text(self, key: str, name: str, *, hint: str = "", tip: str = "", **options: Any) -> TextField:
        field = TextField(str.strip, hint=hint)
        field.setMaxLength(max_length_of(type(self.value), key))
        return self.bind(key, field, name, tip=tip, **options)

    def choice(self, key: str, name: str, titles: Mapping[Any, str], **options: Any) -> Choice:
        field = Choice([(value, _(title)) for value, title in titles.items()])
        field.setPlaceholderText("?")
        return self.bind(key, field, name, **options)

    def tick(self, key: str, name: str, **options: Any) -> Tick:
        return self.bind(key, Tick(name), name, **options)

    def show_value(self, value: T) -> None:
        self.value = value
        self.refresh()

    def mark_gaps(self, keys: Iterable[str]) -> None:
        open_keys = set(keys)
        for key, field in self.fields.items():
            set_flag(field, "gap", key in open_keys)


def caption(text: str) -> ShortLabel:
    made = ShortLabel("small")
    made.setText(text)
    return made


def captioned(field: QWidget, text: str = "") -> QVBoxLayout:
    return column(caption(text or field.accessibleName()), field, spacing=1)


def grid(*fields: QWidget, columns: int) -> QGridLayout:
    """Equally wide, each under its name."""
    layout = QGridLayout()
    layout.setSpacing(6)
    for place, field in enumerate(fields):
        layout.addLayout(captioned(field), *divmod(place, columns))
    for each in range(columns):
        layout.setColumnStretch(each, 1)
    return layout
