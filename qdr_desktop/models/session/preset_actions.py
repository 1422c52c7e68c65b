"""Arranging presets and groups. Each action is one step to undo."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from qdr_desktop.i18n import _
from qdr_desktop.models.session.preset_search import Pool
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.phrases import quoted
from qdr_desktop.storage.library import arranging
from qdr_desktop.storage.library.library import Library
from qdr_desktop.storage.library.records import Group, Preset

if TYPE_CHECKING:
    from qdr_desktop.models.tabs.sr4 import Sr4Model


class PresetActions:
    """Those that take a name raise a QdrError for their dialog to show; the others tell the window."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._library = workspace, workspace.library

    def row(self, row_id: int) -> Group | Preset | None:
        return self._library.presets.get(row_id) or self._library.groups.get(row_id)

    @property
    def sr4(self) -> "Sr4Model":
        return cast("Sr4Model", self._workspace.tab("sr4"))

    @property
    def character_actions(self) -> list[Pool]:
        """Lists all that the character of the SR4 Pool tab, and their spirits and vehicles, can do."""
        if (group_id := self.sr4.character_id) is None:
            return []
        return [Pool(group_id, source, title) for source, title in self.sr4.solo.findable_actions.items()]

    def load_pool(self, pool: Pool, *, roll: bool) -> None:
        self.sr4.load_source(pool.source, pool.group_id)
        if roll:
            self.sr4.roll()

    def _perform(self, text: str, action: Callable[[Library], Group | Preset | None]) -> None:
        with self._workspace.reporting():
            if made := self._library.perform(text, action):
                self._workspace.revealed.emit(made.id)

    def add_group(self, name: str) -> None:
        group = self._library.perform(_("Add a group"), lambda library: library.add_group(name))
        self._workspace.revealed.emit(group.id)
        self._workspace.switch_group(group.id)

    def rename(self, row: Group | Preset, name: str) -> None:
        self._library.perform(_("Rename"), lambda library: arranging.rename(library, row, name))

    def duplicate(self, row: Group | Preset) -> None:
        self._perform(_("Duplicate"), lambda library: arranging.duplicate(library, row))

    def delete(self, row: Group | Preset) -> None:
        with self._workspace.reporting():
            self._library.perform(_("Delete"), lambda library: library.delete(row))
            name = self._workspace.preset_name(row) if isinstance(row, Preset) else row.name
            self._workspace.told.emit(
                _("Deleted {name}. Ctrl+Z brings it back.").format(name=quoted(name)), False
            )

    def set_favourite(self, preset: Preset, number: int | None) -> None:
        self._perform(
            _("Change a favourite"), lambda library: arranging.set_favourite(library, preset, number)
        )

    def _neighbours(self, row: Group | Preset) -> list[int]:
        if isinstance(row, Group):
            return list(self._library.groups)
        return [preset.id for preset in self._library.presets.values() if preset.group_id == row.group_id]

    def _move(self, row: Group | Preset, group_id: int | None, index: int) -> None:
        self._perform(_("Move"), lambda library: arranging.move(library, row, group_id, index))

    def shift(self, row: Group | Preset, step: int) -> None:
        neighbours = self._neighbours(row)
        if 0 <= (index := neighbours.index(row.id) + step) < len(neighbours):
            self._move(row, row.group_id if isinstance(row, Preset) else None, index)

    def drop(self, moved_id: int, onto_id: int, below: bool) -> None:
        moved, onto = self.row(moved_id), self.row(onto_id)
        if isinstance(moved, Group) and isinstance(onto, Preset):
            onto, below = self.row(onto.group_id), True
        if not moved or not onto or moved == onto:
            return
        if isinstance(moved, Preset) and isinstance(onto, Group):
            self._move(moved, onto.id, len(self._library.presets))
        else:
            others = [row_id for row_id in self._neighbours(onto) if row_id != moved.id]
            self._move(
                moved, onto.group_id if isinstance(onto, Preset) else None, others.index(onto.id) + below
            )
