"""Everything that the window shows, and the actions that span its tabs."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from qdr_desktop.errors import InputError, QdrError
from qdr_desktop.i18n import _, language_code, ngettext
from qdr_desktop.models.session.drafts import has_unsaved_changes, keep_displaced_work
from qdr_desktop.models.session.importer import Importer
from qdr_desktop.models.session.services import Services
from qdr_desktop.models.tabs.tab import TabModel
from qdr_desktop.phrases import listed, quoted, sentences
from qdr_desktop.rules.book_names import translated_name
from qdr_desktop.storage.kinds import kind_named
from qdr_desktop.storage.library.records import Preset
from qdr_desktop.storage.log.entry import LogEntry

if TYPE_CHECKING:
    from qdr_desktop.models.session.chat import ChatModel

ModelMakers = Mapping[str, Callable[[Services], TabModel[Any, Any]]]  # by kind, in the tabs' order


class Look(Struct, frozen=True):
    theme: Literal["system", "light", "dark"] = "system"
    large_text: bool = False
    animation: bool = True
    on_top: bool = False
    hidden_tabs: tuple[str, ...] = ()


class Workspace(QObject):
    current_changed = Signal()
    result_changed = Signal()  # of any tab
    roll_asked = Signal()  # of what the tab in view holds
    modifier_started = Signal(str)  # for that roll: its first sign or digit, typed in the list of presets
    look_changed = Signal()
    language_chosen = Signal()
    player_view_changed = Signal()
    damage_changed = Signal()
    revealed = Signal(object)  # the id of a group or preset that the list should show
    told = Signal(str, bool)  # a message, and whether it reports a failure

    def __init__(
        self, folder: Path, makers: ModelMakers, generator: random.Random | None = None, awake: bool = True
    ) -> None:
        super().__init__()
        self.services = services = Services(folder, generator, awake)
        self.store, self.history = services.store, services.history
        self.library, self.log = services.library, services.log
        self._makers = makers
        self._tabs: dict[str, TabModel[Any, Any]] = {}
        self.current = kind if (kind := self.store.recall("tab", "")) in makers else next(iter(makers))
        self.look = self.store.recall("look", Look())
        self.language = self.store.recall("language", "")  # empty for the system's
        self.player_view = self.store.recall("player_view", False)
        self.player_window = False
        self._steps_before_player = 0
        self._undone_by_gm: object = None
        self.log.set_masked(self.player_view)
        services.told.connect(self.told)
        self.history.failed.connect(self._tell_failure)
        self.library.refused.connect(self._tell_failure)
        self.importer = Importer(services)
        self.importer.arrived.connect(self._show_imported)
        self.importer.opened.connect(self.load)
        self.store.recovered.connect(self.damage_changed)
        self._give_examples()
        self._keep_displaced("*")
        # Not the tabs' states: another window may still be working on its own.
        self.store.passed_on.connect(lambda: self._keep_displaced("draft/*"))

    def _keep_displaced(self, keys: str) -> None:
        if kept := keep_displaced_work(self.services, keys):
            self.services.tell_soon(kept)

    def _give_examples(self) -> None:
        database = self.store.database
        if not self.store.recall("examples_given", False):
            from qdr_desktop.storage.exchange.importing import import_into
            from qdr_desktop.storage.library.examples import examples  # only a first start needs these

            with suppress(QdrError), database.transaction():
                if not database.setting("examples_given", False):
                    import_into(self.library.stored, examples())
                    database.set_setting("examples_given", True)
                    database.set_setting("examples_language", language_code())
            self.library.reload()

    def translate_examples(self) -> None:
        """Has the unedited examples follow the window's language. Call it before any tab is made."""
        language = language_code()
        if self.store.recall("examples_language", "") == language:
            return
        from qdr_desktop.storage.library.example_groups import translate_examples  # seldom needed

        database = self.store.database
        with suppress(QdrError), database.transaction():  # on a full disk, the next start tries again
            translate_examples(self.library.stored, language, self._being_edited())
            database.set_setting("examples_language", language)
        self.library.reload()

    def _being_edited(self) -> set[int]:
        """The ids of the presets with unsaved changes."""
        return {p.id for p in self.library.presets.values() if has_unsaved_changes(self.services, p)}

    def _tell_failure(self, text: str) -> None:
        self.told.emit(text, True)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Turns a failure that the user can mend into a message."""
        try:
            yield
        except QdrError as error:
            self._tell_failure(str(error))

    def tab(self, kind: str) -> TabModel[Any, Any]:
        if kind not in self._tabs:
            self._tabs[kind] = model = self._makers[kind_named(kind).name](self.services)
            model.refresh()
            model.result_changed.connect(self.result_changed)
            model.replaced.connect(lambda: self.show_tab(kind))  # an undo is seen where it happens
            model.document.saved.connect(self.revealed)
        return self._tabs[kind]

    @cached_property
    def chat(self) -> "ChatModel":
        """The window asks for it after its first paint, and from then on rolls are sent."""
        from qdr_desktop.models.session.chat import ChatModel

        return ChatModel(self.services)

    def show_tab(self, kind: str) -> None:
        if kind != self.current:
            self.current = kind
            self.store.remember("tab", kind)
            self.current_changed.emit()

    def set_look(self, **fields: Any) -> None:
        self.look = replace(self.look, **fields)
        self.store.remember("look", self.look)
        self.look_changed.emit()

    def set_tab_hidden(self, kind: str, hidden: bool) -> None:
        """The last tab cannot be hidden. A hidden one still appears while something is loaded into it."""
        hidden_tabs = tuple(k for k in self._makers if (hidden if k == kind else k in self.look.hidden_tabs))
        if shown := [each for each in self._makers if each not in hidden_tabs]:
            self.set_look(hidden_tabs=hidden_tabs)
            if hidden and kind == self.current:
                self.show_tab(shown[0])

    def set_language(self, code: str) -> None:
        if code != self.language:
            self.language = code
            self.store.remember("language", code)
            self.language_chosen.emit()

    def set_player_view(self, in_tab: bool, in_window: bool) -> None:
        if in_tab and not self.player_view:
            self.history.end_gesture()
            self._steps_before_player = self.history.index()
            self._undone_by_gm = self.history.command(self.history.index())
        self.player_view, self.player_window = in_tab, in_window
        self.store.remember("player_view", in_tab or in_window)
        self.store.flush()
        self.log.set_masked(in_tab or in_window)
        self.player_view_changed.emit()

    def undo(self) -> bool:
        """Says whether it did. The player view cannot take back what the GM did before it."""
        if self.player_view and self.history.index() <= self._steps_before_player:
            self.told.emit(_("That step was the GM's. Go back to the GM's view to undo it."), False)
            return False
        self.history.undo()
        return True

    def redo(self) -> bool:
        """Says whether it did. Nor can the player view bring back what the GM has undone."""
        step = self.history.command(self.history.index())
        if self.player_view and step is not None and step is self._undone_by_gm:
            self.told.emit(_("That step was the GM's. Go back to the GM's view to redo it."), False)
            return False
        self.history.redo()
        return True

    def preset_name(self, preset: Preset) -> str:
        if self.hides(preset):  # a scenario's name may well hold its distance
            return _("Hidden scenario")
        return translated_name(preset.name) if preset.name == preset.chummer_skill else preset.name

    def hides(self, row: object) -> bool:
        if self.player_view and isinstance(row, Preset):
            with suppress(InputError):
                return kind_named(row.kind).is_secret
        return False

    def load(self, preset: Preset, roll: bool = False) -> None:
        with self.reporting():
            self.library.state(preset)  # says why, if it cannot be read
            self.tab(preset.kind).load_preset(preset)
            if roll:
                self.tab(preset.kind).roll()

    def load_entry(self, entry: LogEntry, roll: bool = False) -> None:
        with self.reporting():
            self.tab(entry.kind).load_entry(entry)
            if roll:
                self.tab(entry.kind).repeat(entry.action)

    def show_entry(self, entry: LogEntry) -> None:
        with self.reporting():
            self.tab(entry.kind).show_entry(entry)
            self.show_tab(entry.kind)

    @property
    def shown_entry(self) -> LogEntry | None:
        """The log entry of the roll on the screen."""
        entry = self.tab(self.current).entry
        return self.log.current(entry) if entry else None

    @property
    def shown_entries(self) -> list[LogEntry]:
        """The log entries whose results the tabs show."""
        return [self.log.current(tab.entry) for tab in self._tabs.values() if tab.entry]

    @property
    def favourite_names(self) -> dict[int, str]:
        return {p.favourite: self.preset_name(p) for p in self.library.presets.values() if p.favourite}

    def roll_favourite(self, number: int) -> None:
        if preset := next((p for p in self.library.presets.values() if p.favourite == number), None):
            self.load(preset, roll=True)
        else:
            message = _("No preset is favourite {n}. Right-click one to make it a favourite.")
            self.told.emit(message.format(n=number), False)

    def switch_group(self, group_id: int) -> None:
        """Makes it the character or the dice bag of the tab in view, if that tab has one."""
        if (tab := self.tab(self.current)).uses_group and tab.group_id != group_id:
            tab.choose_group(group_id)

    def import_files(self, paths: Sequence[Path]) -> None:
        self.importer.start(paths)

    def _show_imported(self, group_id: int) -> None:
        self.revealed.emit(group_id)
        contents = self.library.contents(group_id)
        if not contents.is_character:
            return
        # A game master who fills a fight stays with it, and so does whoever has put the SR4 tab away.
        if self.current == "fight" or "sr4" in self.look.hidden_tabs:
            self.tab("sr4").document.adopt_group(group_id)
        elif contents.origin or self.current == "sr4":
            self.tab("sr4").choose_group(group_id)
            self.show_tab("sr4")

    def remove_examples(self) -> None:
        from qdr_desktop.storage.library.example_groups import remove_examples  # not needed at the start

        with self.reporting():
            self.store.flush()
            edited = self._being_edited()
            removed, kept = self.library.perform(
                _("Remove the examples"), lambda library: remove_examples(library, edited)
            )
            done = _("Removed the examples. Ctrl+Z brings them back.") if removed else ""
            stays = _("What differs from the examples stays in {groups}.")
            stays = stays.format(groups=listed([quoted(name) for name in kept])) if kept else ""
            self.told.emit(sentences(done, stays) or _("There are no examples to remove."), False)

    def export_file(self, path: Path, group: str | None = None) -> None:
        from qdr_desktop.storage.exchange.exporting import export_of  # not needed at the start
        from qdr_desktop.storage.exchange.import_export import write_file

        with self.reporting():
            self.store.flush()
            export = export_of(self.library.stored, group)
            kinds = {preset.kind for each in export.groups for preset in each.presets}
            if any(self.hides(preset) and preset.kind in kinds for preset in self.library.presets.values()):
                raise InputError(_("A scene holds the true distance. Go back to the GM's view to export it."))
            done, warning = write_file(path, export), self._left_out({each.name for each in export.groups})
            self.told.emit(sentences(done, warning), bool(warning))

    def _left_out(self, groups: set[str]) -> str:
        changed = [
            quoted(preset.name)
            for preset in self.library.presets.values()
            if self.library.groups[preset.group_id].name in groups
            and has_unsaved_changes(self.services, preset)
        ]
        return _("It lacks the unsaved changes to {names}.").format(names=listed(changed)) if changed else ""

    def export_log(self, path: Path) -> None:
        with self.reporting():
            n = self.log.export(path)
            message = ngettext("Exported {n} roll to {file}.", "Exported {n} rolls to {file}.", n)
            self.told.emit(message.format(n=n, file=path.name), False)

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
                self.store.restore(self.damage[1])
                self.history.clear()
                done = _("The backup is restored, with what you saved and rolled since.")
                self.told.emit(sentences(done, keep_displaced_work(self.services)), False)
            self.store.database.set_setting("damage", ("", ""))
            self.damage_changed.emit()

    def close(self) -> None:
        self.importer.cancel()
        self.services.close()
