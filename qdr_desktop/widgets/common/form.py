"""Binds fields to a model, one line each, and puts every error beside its field."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct
from PySide6.QtWidgets import QVBoxLayout, QWidget

from qdr_desktop.limits import range_of
from qdr_desktop.models.tabs.tab import TabModel
from qdr_desktop.widgets.common.fields import Choice, NumberField, TextField, Tick
from qdr_desktop.widgets.common.monitor import Monitor
from qdr_desktop.widgets.common.parts import Note, column, row, tooltip, under_name

Field = TextField | Tick | Choice | Monitor
F = TypeVar("F", bound=Field)


class _Binding(Struct):
    field: Field
    get: Callable[[], Any]
    note: Note | None = None


class Form:
    """Fields are known by key, which for a field of the model's value is that field's name."""

    def __init__(self, model: TabModel[Any, Any]) -> None:
        self._model = model
        self._bindings: dict[str, _Binding] = {}

    def __getitem__(self, key: str) -> Any:
        return self._bindings[key].field

    def __contains__(self, key: str) -> bool:
        return key in self._bindings

    def bind(
        self,
        key: str,
        field: F,
        name: str,
        get: Callable[[], Any] | None = None,
        put: Callable[[Any], object] | None = None,
        tip: str = "",
    ) -> F:
        model, typed = self._model, isinstance(field, TextField)
        self._bindings[key] = binding = _Binding(field, get or (lambda: getattr(model.value, key)))
        field.setObjectName(key)
        field.setAccessibleName(name)
        if tip:
            field.setToolTip(tooltip(tip))
        field.edited.connect(put or (lambda value: model.set(key, value, merge=typed, label=name)))
        if isinstance(field, TextField):
            field.editingFinished.connect(model.services.history.end_gesture)
            field.fault_changed.connect(self.show_errors)
        field.show_value(binding.get())
        return field

    def number(self, key: str, name: str, hint: str = "", tip: str = "", **options: Any) -> NumberField:
        field = NumberField(range_of(type(self._model.value), key), name, hint, **options)
        return self.bind(key, field, name, tip=tip)

    def tick(self, key: str, text: str, tip: str = "") -> Tick:
        return self.bind(key, Tick(text), text, tip=tip)

    def noted(self, *fields: QWidget) -> Note:
        """The one place where these fields' errors are shown."""
        note = Note()
        for field in fields:
            if binding := self._bindings.get(field.objectName()):
                binding.note = note
        return note

    def line(self, *fields: QWidget, captions: bool = True) -> QVBoxLayout:
        """Fields side by side, each under its name."""
        cells = (under_name(field) if captions else field for field in fields)
        return column(row(*((cell, 1) for cell in cells)), self.noted(*fields), spacing=2)

    def forget(self, prefix: str) -> None:
        self._bindings = {
            key: binding for key, binding in self._bindings.items() if not key.startswith(prefix)
        }

    def refresh(self, force: bool = False) -> None:
        for binding in list(self._bindings.values()):
            binding.field.show_value(binding.get(), force)

    def show_errors(self) -> None:
        error, said = self._model.error, dict[Note, str]()
        for key, binding in self._bindings.items():
            if binding.note:
                fault = getattr(binding.field, "fault", "") or (
                    str(error) if error and error.field == key else ""
                )
                said[binding.note] = said.get(binding.note) or fault
        for note, text in said.items():
            note.say(text)

    def shows_error_of(self, key: str, page: QWidget) -> bool:
        binding = self._bindings.get(key)
        return bool(binding and binding.note and binding.field.isVisibleTo(page))

    def first_fault(self, page: QWidget) -> TextField | None:
        """A field that shows something other than what would be rolled."""
        for field in [binding.field for binding in self._bindings.values()]:
            if isinstance(field, TextField) and field.isVisibleTo(page):
                if field.hasFocus():
                    field.take_text()
                if field.fault:
                    return field
        return None
