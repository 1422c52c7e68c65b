"""The presets and groups as the window holds them, with every edit on the undo stack."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from qdr_desktop.formula.bag import Modifier
from qdr_desktop.formula.input import FormulaInput
from qdr_desktop.models.history import History, Values
from qdr_desktop.models.store import Store
from qdr_desktop.rules.sr4.setup import Sr4Test
from qdr_desktop.rules.sr4.standing import Character
from qdr_desktop.storage.database import StorageError
from qdr_desktop.storage.library import Change, Library
from qdr_desktop.storage.records import Group, Kit, Preset, to_json, with_changes

T = TypeVar("T")
_LOOSE_KIT = Kit(modifiers=tuple(Modifier("flat", amount) for amount in (-1, 1, 2)))


class LibraryModel(QObject):
    """A group id of None stands for the character and variables that belong to no group."""

    changed = Signal()
    kit_changed = Signal()

    def __init__(self, store: Store, history: History) -> None:
        super().__init__()
        self._store, self._history = store, history
        self.stored = Library(store.database)
        self.groups: dict[int, Group] = {}
        self.presets: dict[int, Preset] = {}
        self._kits: dict[int, Kit] = {}
        self._unsaved_kits: dict[int, Kit] = {}
        self._revision = -1
        self.reload()
        store.changed_outside.connect(self._catch_up)

    def reload(self) -> None:
        def read() -> None:
            with self._store.database.transaction(writing=False):
                self._revision = self.stored.revision
                self.groups = {group.id: group for group in self.stored.groups()}
                self.presets = {preset.id: preset for preset in self.stored.presets()}

        self._store.read(read, None)
        self._kits = {}
        self.changed.emit()
        self.kit_changed.emit()

    def _catch_up(self) -> None:
        if self._store.read(lambda: self.stored.revision, self._revision) != self._revision:
            self.reload()

    def perform(self, text: str, action: Callable[[Library], T]) -> T:
        """Stored before it returns, or a QdrError says why not."""
        result, change = self._write(action)

        def flip() -> None:
            nonlocal change
            _, change = self._write(lambda library: library.revert(change))

        if change:
            self._history.toggle(text, flip)
        return result

    def _write(self, action: Callable[[Library], T]) -> tuple[T, Change]:
        self._store.flush()
        try:
            self._store.refuse_if_unsaved()
            with self.stored.editing() as change:
                result = action(self.stored)
        except StorageError as error:
            self._store.note_failure(error)
            raise StorageError(f"Not saved. {error}") from None
        self.reload()
        return result, change

    def kit(self, group_id: int | None) -> Kit:
        if group_id is None or group_id not in self.groups:
            return self._store.recall("loose_kit", _LOOSE_KIT)
        if group_id not in self._kits:
            self._kits[group_id] = self._unsaved_kits.get(group_id) or self.groups[group_id].kit
        return self._kits[group_id]

    def character(self, group_id: int | None) -> Character:
        return self.kit(group_id).character or Character()

    def set_kit(self, group_id: int | None, kit: Kit) -> None:
        """Takes effect at once, even while nothing can be saved."""
        if group_id is None or group_id not in self.groups:
            self._store.remember("loose_kit", kit)
        else:
            self._kits[group_id] = self._unsaved_kits[group_id] = kit
            self._store.write_soon(("kit", group_id), lambda: self._write_kit(group_id))
        self.kit_changed.emit()

    def _write_kit(self, group_id: int) -> Callable[[], None]:
        kit, known = self._unsaved_kits[group_id], self.groups.get(group_id)
        if known and (group := self.stored.get(Group, group_id)):
            self.stored.update(group, data=to_json(with_changes(group.kit, known.kit, kit)))

        def stored() -> None:
            del self._unsaved_kits[group_id]
            if known:
                self.groups[group_id] = replace(known, data=to_json(kit))

        return stored

    def edit_kit(self, group_id: int | None, text: str, merge: bool = False, **fields: Any) -> None:
        """`fields` are those of the kit or of its character."""

        def apply(values: Values) -> None:
            if group_id is None or group_id in self.groups:
                own = {name: value for name, value in values.items() if name in Kit.__struct_fields__}
                if others := {name: value for name, value in values.items() if name not in own}:
                    own["character"] = replace(self.character(group_id), **others)
                self.set_kit(group_id, replace(self.kit(group_id), **own))

        kit, character = self.kit(group_id), self.character(group_id)
        old = {name: getattr(kit if hasattr(kit, name) else character, name) for name in fields}
        if old != fields:
            self._history.edit(text, apply, old, fields, (group_id, text) if merge else None)

    def summary(self, preset: Preset) -> str:
        """A few characters to stand beside its name."""
        state = preset.readable_state
        if isinstance(state, Sr4Test):
            return str(max(0, state.size_for(self.character(preset.group_id))))
        if isinstance(state, FormulaInput):
            return state.formula[:100]
        return preset.kind.replace("d", "D")

    def fault(self, preset: Preset) -> str:
        state = preset.readable_state
        if isinstance(state, FormulaInput):
            from qdr_desktop.formula.language import fault  # not needed for the first paint

            return fault(state.formula, self.kit(preset.group_id).values)
        return "" if state else "This preset cannot be read. It is kept as it is."
