"""What every tab's model does: hold one frozen value, load and save it, roll it, and log the roll."""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, TypeVar

from msgspec.structs import asdict, replace
from PySide6.QtCore import QObject, Signal

from qdr_desktop.dice import Dice, TypedDice, read_faces
from qdr_desktop.errors import InputError
from qdr_desktop.models.history import Values
from qdr_desktop.models.services import Services
from qdr_desktop.rules.report import Report
from qdr_desktop.storage import arranging, log
from qdr_desktop.storage.formats import log_text
from qdr_desktop.storage.records import Kit, LogEntry, Preset, State, read_state, to_json

S = TypeVar("S", bound=State)
T = TypeVar("T")


class TabModel(QObject, Generic[S]):
    kind: ClassVar[str]
    title: ClassVar[str]

    changed = Signal()
    replaced = Signal()  # by a load, an undo or a redo, and not by the field being typed in
    result_changed = Signal()
    rolled = Signal()
    refused = Signal()  # a roll was asked for, and `error` says why there is none
    saved = Signal(object)  # the preset's id

    def __init__(self, services: Services, example: S) -> None:
        super().__init__()
        self.services, self.library = services, services.library
        self.value: S = services.store.recall(f"{self.kind}/state", example)
        held = services.store.recall(f"{self.kind}/held", (None, None), tuple[int | None, int | None])
        self._preset_id: int | None = held[0]
        self._group_id: int | None = held[1]
        self.typed_dice = ""
        self.error: InputError | None = None
        self.report: Report | None = None
        self.entry: LogEntry | None = None
        self._dice_drawn: list[int] = []
        self._editing = False
        self.library.kit_changed.connect(self.refresh)
        services.woke.connect(self.refresh)

    @property
    def preset(self) -> Preset | None:
        return self.library.presets.get(self._preset_id or 0)

    @property
    def group_id(self) -> int | None:
        if preset := self.preset:  # it may have been moved since it was loaded
            return preset.group_id
        return self._group_id if self._group_id in self.library.groups else None

    @property
    def kit(self) -> Kit:
        return self.library.kit(self.group_id)

    @property
    def modified(self) -> bool:
        state = self.preset and self.preset.readable_state
        return bool(state and self.adapted(state) != self.value)

    def adapted(self, state: Any) -> S:
        """A preset's state as it would stand in the tab."""
        adapted: S = state
        return adapted

    def refresh(self) -> None:
        self.error = None
        if self.services.awake:
            try:
                self.work_out()
            except InputError as error:
                self.error = error
        self.changed.emit()

    def work_out(self) -> None:
        """Asks for the odds of the present value. An InputError says why it cannot be rolled."""

    def set(self, field: str, value: object, merge: bool = False) -> None:
        self.edit(f"Change {field.replace('_', ' ')}", merge, **{field: value})

    def edit(self, text: str, merge: bool = False, **fields: Any) -> None:
        old = {name: getattr(self if name.startswith("_") else self.value, name) for name in fields}
        if old != fields:
            self._editing = merge
            self.services.history.edit(text, self._apply, old, fields, (self.kind, text) if merge else None)

    def set_quietly(self, **fields: Any) -> None:
        """For what follows from a roll or from the focus, which undo should not step through."""
        self._editing = True
        self._apply(fields)

    def _apply(self, values: Values) -> None:
        editing, self._editing = self._editing, False
        self._preset_id = values.get("_preset_id", self._preset_id)
        self._group_id = values.get("_group_id", self._group_id)
        self.value = replace(
            self.value, **{name: v for name, v in values.items() if not name.startswith("_")}
        )
        self.services.store.remember(f"{self.kind}/state", self.value)
        self.services.store.remember(f"{self.kind}/held", (self._preset_id, self._group_id))
        self.refresh()
        if not editing:
            self.replaced.emit()

    def load(
        self, state: State, group_id: int | None, preset_id: int | None = None, text: str = "Load"
    ) -> None:
        self.edit(text, **asdict(self.adapted(state)), _preset_id=preset_id, _group_id=group_id)
        self.replaced.emit()

    def presets_beside(self, entry: LogEntry) -> list[Preset]:
        presets = self.library.presets.values()
        return [p for p in presets if p.group_id == entry.group_id and p.kind == self.kind]

    def load_entry(self, entry: LogEntry) -> None:
        held = next((p.id for p in self.presets_beside(entry) if entry.name.endswith(f"· {p.name}")), None)
        self.load(read_state(self.kind, entry.data), entry.group_id, held, "Load from the log")

    def choose_group(self, group_id: int | None) -> None:
        self.edit("Switch group", _group_id=group_id, _preset_id=None)

    def save(self, group: str, name: str) -> Preset:
        """A new group starts with the character and the variables that the tab is using."""
        kit = Kit(character=self.kit.character, variables=self.kit.variables, modifiers=self.kit.modifiers)
        preset = self.library.perform(
            "Save preset", lambda library: arranging.save(library, group, name, self.kind, self.value, kit)
        )
        self.set_quietly(_preset_id=preset.id, _group_id=preset.group_id)
        self.saved.emit(preset.id)
        return preset

    @property
    def roll_name(self) -> str:
        if not self.preset:
            return self.title
        return f"{self.library.groups[self.preset.group_id].name} · {self.preset.name}"

    def set_typed_dice(self, text: str) -> None:
        self.typed_dice = text
        self.refresh()

    def roll(self) -> None:
        raise NotImplementedError

    def throw(self, play: Callable[[Dice], T], follows: bool = False) -> T | None:
        """Plays with the typed dice if there are any. If that fails, `error` says why and nothing changes."""
        self.services.history.end_gesture()
        try:
            typed = self.typed_dice.strip()
            dice = TypedDice(read_faces(typed)) if typed else Dice(self.services.generator)
            outcome = play(dice)
            dice.finish()
        except InputError as error:
            self.error = error
            self.changed.emit()
            self.refused.emit()
            return None
        self._dice_drawn = self._dice_drawn * follows + dice.drawn
        if self.typed_dice or self.error:
            self.set_typed_dice("")
        return outcome

    def publish(
        self, report: Report, name: str = "", follows: bool = False, public: Report | None = None
    ) -> None:
        """Logs a result, then shows it. One that `follows` the last takes over its entry."""
        dice, earlier = to_json(self._dice_drawn), self.entry if follows else None
        if earlier:
            entry = replace(earlier, text=report.text, dice=dice)
        else:
            kit = to_json(Kit(character=self.kit.character, variables=self.kit.variables))
            inputs = (to_json(self.value), self.group_id, kit, dice)
            entry = LogEntry(
                0,
                log.now(),
                self.kind,
                name or self.roll_name,
                report.text,
                public.text if public else None,
                *inputs,
            )
        self.entry, self.report = self.services.log.record(entry, earlier), report
        self.result_changed.emit()
        self.rolled.emit()

    def result_text(self, markdown: bool = False) -> str:
        if not self.entry:
            return ""
        entry = self.entry.masked() if self.services.log.masked else self.entry
        return log_text.markdown(entry) if markdown else log_text.plain(entry)
