"""Holding a tab's one frozen value: editing it, and following the library."""

from contextlib import suppress
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from qdr_desktop.i18n import _
from qdr_desktop.models.session.services import Services
from qdr_desktop.phrases import quoted
from qdr_desktop.storage.kinds import Kind
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.held import Held, held_key
from qdr_desktop.storage.library.library import new_id
from qdr_desktop.storage.library.merging import ConflictError, merged
from qdr_desktop.storage.library.records import Preset

S = TypeVar("S", bound=Struct)


class Holder(QObject, Generic[S]):
    kind: ClassVar[Kind[Any, Any]]
    uses_group: ClassVar[bool] = False  # it rolls with a group's character or variables

    changed = Signal()
    replaced = Signal()  # by a load, an undo or a redo, and not by the field being typed in

    def __init__(self, services: Services, example: S) -> None:
        super().__init__()
        self.services, self.library = services, services.library
        self._example = example
        held = self._recalled(held_key(self.kind.name)) or Held(example, example)
        self.held: Held[S] = self._up_to_date(replace(held, unsaved_id=held.unsaved_id or new_id()))
        services.store.restored.connect(self._follow_restore)
        self.library.changed.connect(self._follow_library)
        self.library.contents_changed.connect(self._follow_library)

    def _recalled(self, key: str) -> Held[S] | None:
        held: Held[S] | None = self.services.store.take_up(key, None, self.kind.held_type | None)
        if self.services.store.is_unreadable(key):
            self.services.tell_soon(
                _("A tab's unsaved changes cannot be read. They are kept in the library file as they are.")
            )
        return held

    def _follow_restore(self) -> None:
        """A tab that has not been used since the damage gets back what it held."""
        if (held := self._recalled(held_key(self.kind.name))) and held != self.held:
            self._hold(self._up_to_date(replace(held, unsaved_id=held.unsaved_id or new_id())))

    @property
    def value(self) -> S:
        return self.held.value

    @property
    def preset(self) -> Preset | None:
        return self.library.presets.get(self.held.preset_id or 0)

    @property
    def group_id(self) -> int | None:
        return self._group_of(self.held)

    def _group_of(self, held: Held[S]) -> int | None:
        if preset := self.library.presets.get(held.preset_id or 0):  # it may have been moved since
            return preset.group_id
        return held.group_id if held.group_id in self.library.groups else None

    @property
    def contents(self) -> Contents:
        return self.library.contents(self.group_id)

    @property
    def modified(self) -> bool:
        """Whether it differs from its preset."""
        state = self.preset.readable_state if self.preset else None
        return state is not None and self._differs_from(self.adapted(state))

    def _differs_from(self, state: S) -> bool:
        state = self.kind.resolved(state, self.contents)
        return bool(self.kind.with_passing_fields(state, self.value) != self.value)

    def adapted(self, state: S) -> S:
        """A preset's state as it would stand in the tab."""
        return state

    def refresh(self) -> None:
        self.changed.emit()

    def _joined(self, held: Held[S], stored: S) -> S:
        """The tab's unsaved changes, on top of the preset as it is stored. May raise a ConflictError."""
        contents = self.library.contents(self._group_of(held))
        base, theirs = (
            self.kind.with_passing_fields(self.kind.resolved(state, contents), held.value)
            for state in (held.base or stored, stored)
        )
        joined: S = merged(base, self.kind.resolved(held.value, contents), theirs)
        return joined

    def _up_to_date(self, held: Held[S]) -> Held[S]:
        """With what has happened to its preset and its character elsewhere."""
        preset = self.library.presets.get(held.preset_id or 0)
        stored = preset.readable_state if preset else None
        if stored is not None and stored != held.base:
            with suppress(ConflictError):  # both stay, and saving will say so
                held = replace(held, value=self._joined(held, stored), base=stored)
        contents = self.library.contents(self._group_of(held))
        return replace(held, value=self.kind.resolved(held.value, contents))

    def _follow_library(self) -> None:
        held = self._up_to_date(self.held)
        if held.base != self.held.base:
            self.services.history.end_gesture()
        if held == self.held:
            self.refresh()
        else:
            self._hold(held)

    def _hold(self, held: Held[S]) -> None:
        self.held = held
        self._remember()
        self.refresh()

    def _remember(self) -> None:
        self.services.store.remember(held_key(self.kind.name), self.held)

    def set(self, field: str, value: object, merge: bool = False, label: str = "") -> None:
        """`label` is the field's name in the window."""
        text = _("Change {field}").format(field=quoted(label)) if label else _("Edit")
        self._edit(text, {field: value}, field if merge else None)

    def edit(self, text: str, merge: bool = False, **fields: Any) -> None:
        """With `merge`, edits of one `text` are one step to undo until the gesture ends."""
        self._edit(text, fields, text if merge else None)

    def _edit(self, text: str, fields: dict[str, Any], gesture: str | None) -> None:
        before, after = self.value, self.edited(fields)
        if after != before:
            self._hold(replace(self.held, value=after))
            key = (self.kind.name, gesture) if gesture else None
            self.services.history.record(text, self._move_value, before, after, key)
            if not gesture:
                self.replaced.emit()

    def edited(self, fields: dict[str, Any]) -> S:
        """The value after an edit. A subclass adds whatever follows from it."""
        return replace(self.value, **fields)

    def set_quietly(self, **fields: Any) -> None:
        """For what follows from a roll or from the focus, which undo should not step through."""
        self._hold(replace(self.held, value=replace(self.value, **fields)))

    def _move_value(self, start: S, end: S) -> None:
        """Only what that step changed goes back, so what changed beside it stays."""
        value = merged(start, end, self.value, mine_wins=True)
        self._hold(self._up_to_date(replace(self.held, value=value)))
        self.replaced.emit()
