"""Binds fields to a value, one line each, and puts every error beside its field."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtWidgets import QVBoxLayout, QWidget

from qdr_desktop.limits import range_of
from qdr_desktop.models.tabs.tab import TabModel
from qdr_desktop.widgets.common.fields import Choice, NumberField, TextField, Tick
from qdr_desktop.widgets.common.parts import Note, column, row, tooltip, under_name

if TYPE_CHECKING:
    from qdr_desktop.widgets.common.monitor import Monitor

    Field = TextField | Tick | Choice | Monitor

F = TypeVar("F", bound="Field")


class BoundFields:
    """Fields, known by key, that show parts of a value, pass on their edits, and show their errors.

    A subclass says where the value lives: `Form` in a tab's model, and `Binder` on a character's page.
    """

    def __init__(self) -> None:
        self.fields: dict[str, Field] = {}
        self._getters: dict[str, Callable[[], Any]] = {}
        self._notes: dict[str, Note] = {}

    def __getitem__(self, key: str) -> Any:
        return self.fields[key]

    def __contains__(self, key: str) -> bool:
        return key in self.fields

    def _attach(
        self, key: str, field: F, name: str, tip: str, get: Callable[[], Any], put: Callable[[Any], object]
    ) -> F:
        self.fields[key], self._getters[key] = field, get
        self._notes.pop(key, None)
        field.setObjectName(key)
        field.setAccessibleName(name)
        if tip:
            field.setToolTip(tooltip(tip))
        field.edited.connect(put)
        if isinstance(field, TextField):
            field.fault_changed.connect(self.show_errors)
        field.show_value(get())
        return field

    def noted(self, *fields: QWidget, note: Note | None = None) -> Note:
        """The one place where these fields' errors are shown."""
        note = note or Note()
        for field in fields:
            if field.objectName() in self.fields:
                self._notes[field.objectName()] = note
        return note

    def line(self, *fields: QWidget, captions: bool = True) -> QVBoxLayout:
        """Fields side by side, each under its name."""
        cells = (under_name(field) if captions else field for field in fields)
        return column(row(*((cell, 1) for cell in cells)), self.noted(*fields), spacing=2)

    def forget(self, prefix: str) -> None:
        for key in [key for key in self.fields if key.startswith(prefix)]:
            del self.fields[key], self._getters[key]
            self._notes.pop(key, None)

    def refresh(self, force: bool = False) -> None:
        for field, get in [(field, self._getters[key]) for key, field in self.fields.items()]:
            field.show_value(get(), force)

    def _error_of(self, key: str) -> str:
        return str(getattr(self.fields[key], "fault", ""))

    def show_errors(self) -> None:
        said: dict[Note, str] = {}
        for key in self.fields:
            if note := self._notes.get(key):
                said[note] = said.get(note) or self._error_of(key)
        for note, text in said.items():
            note.say(text)

    def shows_error_of(self, key: str, page: QWidget) -> bool:
        return key in self._notes and self.fields[key].isVisibleTo(page)

    def first_fault(self, page: QWidget) -> TextField | None:
        """A field that shows something other than what would be rolled."""
        for field in list(self.fields.values()):
            if isinstance(field, TextField) and field.isVisibleTo(page):
                if field.hasFocus():
                    field.take_text()
                if field.fault:
                    return field
        return None


class Form(BoundFields):
    """The fields of a tab. The key of one that shows a field of the model's value is that field's name."""

    def __init__(self, model: TabModel[Any, Any]) -> None:
        super().__init__()
        self._model = model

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
        if isinstance(field, TextField):
            field.editingFinished.connect(model.services.history.end_gesture)
        get = get or (lambda: getattr(model.value, key))
        put = put or (lambda value: model.set(key, value, merge=typed, label=name))
        return self._attach(key, field, name, tip, get, put)

    def number(self, key: str, name: str, hint: str = "", tip: str = "", **options: Any) -> NumberField:
        field = NumberField(range_of(type(self._model.value), key), name, hint, **options)
        return self.bind(key, field, name, tip=tip)

    def tick(self, key: str, text: str, tip: str = "") -> Tick:
        return self.bind(key, Tick(text), text, tip=tip)

    def _error_of(self, key: str) -> str:
        error = self._model.error
        return super()._error_of(key) or (str(error) if error and error.field == key else "")
