"""Everything that the window shows, and the actions that span its tabs."""

import importlib
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from qdr_desktop.assets import resource
from qdr_desktop.errors import QdrError
from qdr_desktop.models.services import Services
from qdr_desktop.models.tab import TabModel
from qdr_desktop.phrases import counted
from qdr_desktop.storage import recovery, sharing
from qdr_desktop.storage.bundles import bundles_of, receive
from qdr_desktop.storage.records import LogEntry, Preset, read_state

# Each tab's title, and its model by name: a tab that is never opened is never imported.
TABS = {
    "sr4": ("SR4 Pool", "sr4.Sr4Model"),
    "2d6": ("2D6 Sheet", "sheet.SheetModel"),
    "shot": ("Ballistic Shot", "shot.ShotModel"),
    "formula": ("Formula", "formula.FormulaModel"),
}


class Look(Struct, frozen=True):
    theme: Literal["system", "light", "dark"] = "system"
    large_text: bool = False
    animation: bool = True


class Workspace(QObject):
    current_changed = Signal()
    look_changed = Signal()
    player_view_changed = Signal()
    damage_changed = Signal()
    revealed = Signal(object)  # the id of a group or preset that the list should show
    told = Signal(str, bool)  # a message, and whether it reports a failure

    def __init__(self, folder: Path, generator: random.Random | None = None, awake: bool = True) -> None:
        super().__init__()
        self.services = services = Services(folder, generator, awake)
        self.store, self.history = services.store, services.history
        self.library, self.log = services.library, services.log
        self._tabs: dict[str, TabModel[Any]] = {}
        self.current = kind if (kind := self.store.recall("tab", "sr4")) in TABS else "sr4"
        self.look = self.store.recall("look", Look())
        self.player_view = self.store.recall("player_view", False)
        self.player_window = False
        self.log.set_masked(self.player_view)
        self.history.failed.connect(self._tell_failure)
        self._give_examples()

    def _give_examples(self) -> None:
        database = self.store.database
        if not self.store.recall("examples_given", False):
            with suppress(QdrError), database.transaction():
                if not database.setting("examples_given", False):
                    receive(self.library.stored, sharing.read_file(resource("examples.qdrpresets")))
                    database.set_setting("examples_given", True)
            self.library.reload()

    def _tell_failure(self, text: str) -> None:
        self.told.emit(text, True)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Turns a failure that the user can mend into a message."""
        try:
            yield
        except QdrError as error:
            self._tell_failure(str(error))

    def tab(self, kind: str) -> TabModel[Any]:
        if kind not in self._tabs:
            module, name = TABS[kind][1].split(".")
            self._tabs[kind] = model = getattr(importlib.import_module(f"{__package__}.{module}"), name)(
                self.services
            )
            model.replaced.connect(lambda: self.show_tab(kind))  # an undo is seen where it happens
            model.saved.connect(self.revealed)
        return self._tabs[kind]

    def show_tab(self, kind: str) -> None:
        if kind != self.current:
            self.current = kind
            self.store.remember("tab", kind)
            self.current_changed.emit()

    def set_look(self, **fields: Any) -> None:
        self.look = replace(self.look, **fields)
        self.store.remember("look", self.look)
        self.look_changed.emit()

    def set_player_view(self, in_tab: bool, in_window: bool) -> None:
        self.player_view, self.player_window = in_tab, in_window
        self.store.remember("player_view", in_tab or in_window)
        self.store.flush()
        self.log.set_masked(in_tab or in_window)
        self.player_view_changed.emit()

    def preset_name(self, preset: Preset) -> str:
        """A scenario's name may well hold its distance."""
        return "Hidden scenario" if self.hides(preset) else preset.name

    def hides(self, row: object) -> bool:
        return self.player_view and isinstance(row, Preset) and row.kind == "shot"

    def load(self, preset: Preset, roll: bool = False) -> None:
        with self.reporting():
            state = preset.state
            self.tab(preset.kind).load(state, preset.group_id, preset.id, "Load preset")
            if roll:
                self.tab(preset.kind).roll()

    def load_entry(self, entry: LogEntry, roll: bool = False) -> None:
        with self.reporting():
            read_state(entry.kind, entry.data)  # refuses an unknown kind before its tab is asked for
            self.tab(entry.kind).load_entry(entry)
            if roll:
                self.tab(entry.kind).roll()

    @property
    def favourite_names(self) -> dict[int, str]:
        return {p.favourite: self.preset_name(p) for p in self.library.presets.values() if p.favourite}

    def roll_favourite(self, number: int) -> None:
        if preset := next((p for p in self.library.presets.values() if p.favourite == number), None):
            self.load(preset, roll=True)
        else:
            self.told.emit(f"No preset is favourite {number}. Right-click one to make it a favourite.", False)

    def switch_group(self, group_id: int) -> None:
        """Makes it the character or the dice bag of the tab in view, if that tab has one."""
        if self.current in ("sr4", "formula") and (tab := self.tab(self.current)).group_id != group_id:
            tab.choose_group(group_id)

    def _import(self, path: Path) -> str:
        delivery = sharing.read_file(path)
        receipt = self.library.perform("Import", lambda library: receive(library, delivery))
        for group in receipt.groups[:1]:
            self.revealed.emit(group.id)
            if delivery.from_chummer and (tab := self.tab("sr4")).group_id is None:
                tab.set_quietly(_group_id=group.id)
        return receipt.text

    def import_files(self, paths: Sequence[Path]) -> None:
        """Each file stands or falls alone."""
        said, failed = [], False
        for path in paths:
            try:
                said.append(self._import(path))
            except QdrError as error:
                said.insert(0, str(error))
                failed = True
        if said:
            self.told.emit("\n".join(said), failed)

    def export_file(self, path: Path, group: str | None = None) -> None:
        with self.reporting():
            self.store.flush()
            self.told.emit(sharing.write_file(path, bundles_of(self.library.stored, group)), False)

    def export_log(self, path: Path) -> None:
        with self.reporting():
            self.told.emit(f"Exported {counted(self.log.export(path), 'roll')} to {path.name}.", False)

    @property
    def damage(self) -> tuple[str, str]:
        """The names of the file that was set aside and of the backup on offer. Either may be empty."""
        return self.store.read(
            lambda: self.store.database.setting("damage", ("", ""), tuple[str, str]), ("", "")
        )

    def answer_damage(self, restore: bool) -> None:
        with self.reporting():
            self.store.flush()
            if restore:
                recovery.restore(self.store.database, self.damage[1])
                self.history.clear()
                self.library.reload()
                self.log.reload()
                self.told.emit("The backup is restored, with what you saved and rolled since.", False)
            self.store.database.set_setting("damage", ("", ""))
            self.damage_changed.emit()

    def close(self) -> None:
        self.services.close()
