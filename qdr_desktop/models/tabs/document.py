"""The document that a tab has open: its value, its edits with undo, its preset and its drafts."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from qdr_desktop.errors import InputError, QdrError
from qdr_desktop.i18n import _
from qdr_desktop.models.session.drafts import draft_name
from qdr_desktop.models.session.services import Services
from qdr_desktop.phrases import quoted, sentences
from qdr_desktop.storage.kinds import Kind
from qdr_desktop.storage.library import arranging
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.held import Held, draft_key, held_key
from qdr_desktop.storage.library.library import Library, new_id
from qdr_desktop.storage.library.merging import ConflictError, merged
from qdr_desktop.storage.library.records import Group, Preset, clean_name, from_json, to_json
from qdr_desktop.storage.library.unsaved_work import drop_draft, put_draft

S = TypeVar("S", bound=Struct)


class Document(QObject, Generic[S]):
    """A document is one frozen value, with the preset and the group that it belongs to.

    It follows what happens to them in the library. A tab whose value loads or merges in a way of its own
    subclasses it.
    """

    changed = Signal()  # the value has changed, or the library that it draws on
    replaced = Signal()  # by a load, an undo or a redo, and not by the field being typed in
    switching = Signal()  # another value is about to be loaded
    switched = Signal(object)  # another value was loaded; the argument is what was held before
    saved = Signal(object)  # the preset's id

    def __init__(self, services: Services, kind: Kind[S, Any], example: S, *, uses_group: bool) -> None:
        super().__init__()
        self.services, self.library, self.kind = services, services.library, kind
        self._example, self._uses_group = example, uses_group
        self._left: dict[int, Held[S]] = {}  # each preset as this tab last left it
        held = self._recalled(held_key(self.kind.name)) or Held(example, example, is_example=True)
        held = self._with_present_example(held)
        self.held: Held[S] = self._up_to_date(replace(held, unsaved_id=held.unsaved_id or new_id()))
        services.store.restored.connect(self._follow_restore)
        self.library.changed.connect(self._follow_library)
        self.library.contents_changed.connect(self._follow_library)

    def _with_present_example(self, held: Held[S]) -> Held[S]:
        """An example that was never edited comes anew, since the language may have changed."""
        if held.is_example and self.kind.with_passing_fields(held.base, held.value) == held.value:
            value = self.kind.with_passing_fields(self._example, held.value)
            return replace(held, value=value, base=self._example)
        return held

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
        """Returns the held value with what has happened to its preset and its character elsewhere."""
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
            self.changed.emit()
        else:
            self._hold(held)

    def _hold(self, held: Held[S]) -> None:
        self.held = held
        self.remember()
        self.changed.emit()

    def remember(self) -> None:
        """Has what is held written to the library file, for the next start."""
        self.services.store.remember(held_key(self.kind.name), self.held)

    def change(self, text: str, after: S, gesture: str | None = None) -> None:
        """Makes an edit that can be undone. Edits of one `gesture` are one step until the gesture ends."""
        before = self.value
        if after != before:
            self._hold(replace(self.held, value=after))
            key = (self.kind.name, gesture) if gesture else None
            self.services.history.record(text, self._move_value, before, after, key)
            if not gesture:
                self.replaced.emit()

    def cancel_gesture(self, gesture: str) -> None:
        """For typing that has turned out to be meant for another field."""
        self.services.history.cancel_gesture((self.kind.name, gesture))

    def set_quietly(self, **fields: Any) -> None:
        """Sets fields with no step to undo, for what follows from a roll or from the focus."""
        self._hold(replace(self.held, value=replace(self.value, **fields)))

    def _move_value(self, start: S, end: S) -> None:
        """Undoes or redoes one edit, and leaves whatever else has changed since."""
        value = merged(start, end, self.value, mine_wins=True)
        self._hold(self._up_to_date(replace(self.held, value=value)))
        self.replaced.emit()

    @property
    def needs_draft(self) -> bool:
        """Whether a document that is put aside should come back as it is, and not as it is saved."""
        return self.modified

    def load(self, state: S, group_id: int | None, preset_id: int | None = None, text: str = "") -> None:
        preset = self.library.presets.get(preset_id or 0)
        base = preset.readable_state if preset else state
        self.switch_to(Held(self.adapted(state), base, preset_id, group_id, new_id()), text or _("Load"))

    def load_preset(self, preset: Preset) -> None:
        """A document comes back with the unsaved changes that it was left with."""
        draft = None
        if self.kind.is_document and preset.id == self.held.preset_id:
            draft = self.held
        elif self.kind.is_document:
            draft = self._recalled(draft_key(preset.id))
        if draft:
            self.switch_to(draft, _("Load preset"))
        else:
            self.load(preset.state, preset.group_id, preset.id, _("Load preset"))

    def revert(self) -> None:
        """Loads the preset again as it is saved."""
        if preset := self.preset:
            self.load(preset.state, preset.group_id, preset.id, _("Drop the changes"))

    def adopt_group(self, group_id: int) -> None:
        """Gives a group to a tab that has none. It is no step to undo."""
        if self.group_id is None:
            self._hold(self._up_to_date(replace(self.held, group_id=group_id)))

    def switch_to(self, held: Held[S], text: str) -> None:
        """Puts another value in place of this one, as one step to undo."""
        before = self.held
        self.switching.emit()
        with self.services.history.step(text):
            self._keep_unsaved_document()
            other = self.held

            def swap() -> None:
                # Each side comes back as it was last left, with what rolls have changed in it.
                nonlocal other
                coming, other = other, self.held
                if coming.preset_id and coming.preset_id != other.preset_id:
                    coming = self._left.get(coming.preset_id, coming)
                self._move_held(coming)

            self._move_held(held)
            if replace(self.held, unsaved_id=other.unsaved_id) != other:
                self.services.history.toggle(text, swap)
        self.switched.emit(before)

    def _move_held(self, end: Held[S]) -> None:
        if self.kind.is_document and end.preset_id != self.held.preset_id:
            if self.held.preset_id:
                self._left[self.held.preset_id] = self.held
            if self.preset and self.needs_draft:
                self._put_draft(self.preset.id, self.held)
            if end.preset_id:
                self._take_draft(draft_key(end.preset_id), end)
        self._hold(self._up_to_date(end))
        self.replaced.emit()

    def _put_draft(self, preset_id: int, held: Held[S] | None) -> None:
        """Stores a preset's draft. A draft that is there already goes to "Unsaved"."""
        key = draft_key(preset_id)
        self.services.store.pass_on(key, held, partial(put_draft, key=key, held=held))

    def _take_draft(self, key: str, coming: Held[S]) -> None:
        """Its place is emptied if it is what comes into the tab. It may be another window's instead."""
        store, shape = self.services.store, self.kind.held_type | None
        if draft := store.recall(key, None, shape):
            drafted, value = self._up_to_date(draft).value, self._up_to_date(coming).value
            is_taken = self.kind.with_passing_fields(drafted, value) == value
        else:
            is_taken = store.is_unreadable(key)  # writing over it puts it aside
        if is_taken:
            store.pass_on(key, None, partial(drop_draft, key=key, held=draft, shape=shape))

    @property
    def unsaved_name(self) -> str:
        """Returns the name for a document that is put away without ever having been saved."""
        return draft_name()

    def _keep_unsaved_document(self) -> None:
        if (
            not self.kind.is_document
            or self.preset
            or not self._differs_from(self.held.base or self._example)
        ):
            return
        group = _("Unsaved")
        add = self._adding(group, self.unsaved_name)

        def add_later() -> Callable[[], None]:
            add(self.library.stored)
            return self.library.reload

        try:
            self.library.perform("", add)
        except QdrError as error:
            self.services.store.write_soon(add_later, add_later)
            self.services.told.emit(sentences(str(error), _("Ctrl+Z brings back what the tab held.")), True)
        else:
            message = _("What the tab held was never saved, and is kept under {group}.")
            self.services.told.emit(message.format(group=quoted(group)), False)

    def _adding(self, group: str, name: str) -> Callable[[Library], Preset]:
        """A new group starts with the character and the variables that the tab is using."""
        contents = replace(self.contents, note="", origin=None) if self._uses_group else Contents()
        preset_id = 0 if self.preset else self.held.unsaved_id or 0
        preset = Preset(preset_id, 0, name, 0, self.kind.name, to_json(self.value))
        return lambda library: arranging.add(library, group, preset, contents)

    def _store(self, library: Library, group: str, name: str) -> Preset:
        from_json(to_json(self.value), self.kind.state_type)  # refuses what could not be read again
        old = arranging.replaced_by_saving(library, group, name, self.kind.name)
        if old is None:
            return self._adding(group, name)(library)
        try:
            value = self._joined(self.held, old.state) if old.id == self.held.preset_id else self.value
        except ConflictError:
            message = _(
                "{name} was changed elsewhere, in the same place as here. Save this under another name."
            )
            raise InputError(message.format(name=quoted(old.name)), "name") from None
        return library.update(old, data=to_json(value))

    def foretell_saving(self, group: str, name: str) -> str:
        """Says what saving under these names would do."""
        stored = self.library.stored
        try:
            if arranging.replaced_by_saving(stored, group, name, self.kind.name):
                return _("Replaces the preset of this name. Undo brings the old one back.")
            if stored.group_named(clean_name(group)):
                return _("A new preset.")
        except QdrError:
            return ""
        return _("A new preset, in a new group: a character or a dice bag.")

    def save(self, group: str, name: str, completed: Callable[[Contents], Contents]) -> Preset:
        """Overwrites a preset of that name and kind, but keeps what another window has added to it.

        `completed` adds to the group's contents whatever the preset needs there.
        """
        text, before = _("Save preset"), self.held
        with self.services.history.step(text):
            preset = self.library.perform(
                text, lambda library: _complete_group(library, self._store(library, group, name), completed)
            )
            if self.kind.is_document and preset.id != before.preset_id:
                self._put_draft(preset.id, None)  # that of the preset which was replaced would hide this
            after = Held(preset.state, preset.state, preset.id, preset.group_id, before.unsaved_id)
            self._move_saved(before, after)
            if after != before:
                self.services.history.record(text, self._move_saved, before, after)
        self.saved.emit(preset.id)
        return preset

    def _move_saved(self, start: Held[S], end: Held[S]) -> None:
        for held in (start, end):  # the save may have put another document in that preset's place
            self._left.pop(held.preset_id or 0, None)
        self._hold(replace(end, value=merged(start.value, end.value, self.value, mine_wins=True)))


def _complete_group(library: Library, preset: Preset, completed: Callable[[Contents], Contents]) -> Preset:
    group = library.get(Group, preset.group_id)
    contents = group.readable_contents if group else None
    if group and contents and (after := completed(contents)) != contents:
        library.update(group, data=to_json(after))
    return preset
