"""What every tab's model does with its document: edit it, roll it, log the roll, and show one."""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, TypeVar

from msgspec.structs import asdict, replace
from PySide6.QtCore import QObject, Signal

from qdr_desktop.dice import Dice, TypedDice, read_faces
from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.models.session.services import Services
from qdr_desktop.models.tabs.document import Document, S
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.report import Report
from qdr_desktop.storage.kinds import Kind
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.held import Held
from qdr_desktop.storage.library.records import Preset
from qdr_desktop.storage.log.entry import LogEntry
from qdr_desktop.storage.log.marks import marked
from qdr_desktop.storage.log.roll import R, Roll

T = TypeVar("T")


class TabModel(QObject, Generic[S, R]):
    """A subclass names its `kind`, asks for its odds in `work_out`, and rolls with `throw` and `publish`.

    It has a `document`, and passes the everyday calls on to it.
    `entry` is the result on the screen. `shown` is its roll, unless format 1 logged it.
    """

    kind: ClassVar[Kind[Any, Any]]
    document_type: ClassVar[type[Document[Any]]] = Document
    uses_group: ClassVar[bool] = False  # it rolls with a group's character or variables

    changed = Signal()
    replaced = Signal()  # by a load, an undo or a redo, and not by the field being typed in
    result_changed = Signal()
    rolled = Signal()  # dice have just fallen, for a new entry or for an amended one
    refused = Signal()  # a roll was asked for, and `error` says why there is none

    def __init__(self, services: Services, example: S) -> None:
        super().__init__()
        self.services, self.library = services, services.library
        self.document: Document[S] = self.document_type(
            services, self.kind, example, uses_group=self.uses_group
        )
        self.document.changed.connect(self.refresh)
        self.document.replaced.connect(self.replaced)
        self.typed_dice = ""
        self.error: InputError | None = None
        self.entry: LogEntry | None = None
        self.shown: Roll[S, R] | None = None
        self.report: Report | None = None
        self._drawn: tuple[int, ...] = ()
        self._typed_faces = 0
        services.woke.connect(self.refresh)
        services.store.changed_outside.connect(self._follow_entry)
        services.log.amended.connect(self._follow_mark)

    @property
    def value(self) -> S:
        return self.document.value

    @property
    def held(self) -> Held[S]:
        return self.document.held

    @property
    def preset(self) -> Preset | None:
        return self.document.preset

    @property
    def group_id(self) -> int | None:
        return self.document.group_id

    @property
    def contents(self) -> Contents:
        return self.document.contents

    @property
    def modified(self) -> bool:
        return self.document.modified

    def set(self, field: str, value: object, merge: bool = False, label: str = "") -> None:
        """Edits one field. `label` is its name in the window."""
        text = _("Change {field}").format(field=quoted(label)) if label else _("Edit")
        self.document.change(text, self.edited({field: value}), field if merge else None)

    def edit(self, text: str, merge: bool = False, **fields: Any) -> None:
        """Changes fields. With `merge`, edits of one `text` are one step to undo until the gesture ends."""
        self.document.change(text, self.edited(fields), text if merge else None)

    def edited(self, fields: dict[str, Any]) -> S:
        """Returns the value after an edit. A subclass adds whatever follows from it."""
        return replace(self.value, **fields)

    def set_quietly(self, **fields: Any) -> None:
        self.document.set_quietly(**fields)

    def load(self, state: S, group_id: int | None, preset_id: int | None = None, text: str = "") -> None:
        self.document.load(state, group_id, preset_id, text)

    def load_preset(self, preset: Preset) -> None:
        self.document.load_preset(preset)

    def revert(self) -> None:
        self.document.revert()

    def choose_group(self, group_id: int | None) -> None:
        self.document.switch_to(replace(self.held, group_id=group_id, preset_id=None), _("Switch group"))

    def save(self, group: str, name: str) -> Preset:
        return self.document.save(group, name, self.completed)

    def completed(self, contents: Contents) -> Contents:
        """Returns the contents of a group that is saved into, with whatever the preset needs there."""
        return contents

    def refresh(self) -> None:
        self.error = None
        if self.services.awake:
            try:
                self._refuse_unreadable_group()
                self.work_out()
            except InputError as error:
                self.error = error
        self.changed.emit()

    def _refuse_unreadable_group(self) -> None:
        if self.uses_group and (fault := self.library.group_fault(self.group_id)):
            raise InputError(fault, "group")

    def work_out(self) -> None:
        """Asks for the odds of the present value. An InputError says why it cannot be rolled."""

    def set_typed_dice(self, text: str) -> None:
        self.typed_dice = text
        self.refresh()

    def roll(self) -> None:
        raise NotImplementedError

    def repeat(self, action: str) -> None:
        """Roll again, for a tab that logs more than one kind of action."""
        self.roll()

    def throw(self, play: Callable[[Dice], T]) -> T | None:
        """Plays with the typed dice if there are any. If that fails, `error` says why and nothing changes."""
        self.services.history.end_gesture()
        self.services.store.poll()  # another window may just have wounded the roller, or spent the Edge
        try:
            self._refuse_unreadable_group()
            faces = read_faces(self.typed_dice)
            dice = TypedDice(faces) if self.typed_dice.strip() else Dice(self.services.generator)
            outcome = play(dice)
            dice.finish()
        except InputError as error:
            self.error = error
            self.changed.emit()
            self.refused.emit()
            return None
        self._drawn, self._typed_faces = tuple(dice.drawn), len(faces)
        if self.typed_dice or self.error:
            self.set_typed_dice("")
        return outcome

    @property
    def rolled_preset(self) -> Preset | None:
        """The preset that a roll of the present value is logged under."""
        return self.preset

    def new_roll(self, outcome: R, action: str = "roll") -> Roll[S, R]:
        """Makes the record of a roll, from the present value and the dice of the last `throw`."""
        preset, group = self.rolled_preset, self.library.groups.get(self.group_id or 0)
        unsaved_id = self.held.unsaved_id if self.kind.is_document else None
        return Roll(
            kind=self.kind.name,
            action=action,
            group_id=self.group_id,
            preset_id=preset.id if preset else unsaved_id,
            group_name=group.name if group else "",
            preset_name=preset.name if preset else "",
            inputs=self.value,
            dice=self._drawn,
            outcome=outcome,
            typed=self._typed_count,
        )

    @property
    def _typed_count(self) -> int:
        return min(len(self._drawn), self._typed_faces)

    def publish(self, outcome: R, action: str = "roll") -> None:
        self.publish_roll(self.new_roll(outcome, action))

    def publish_roll(self, roll: Roll[S, R]) -> None:
        """Logs it, then shows it."""
        self._drawn = ()
        if self.kind.is_document and not self.preset:
            self.document.remember()  # the log now refers to its unsaved id
        self._show(self.services.log.add(LogEntry.of(roll)), roll)
        self.rolled.emit()

    def mark_undone_on_undo(self) -> None:
        """An undo of the open step then marks the roll on the screen as undone."""
        assert self.entry
        self.services.log.mark_with_undo(self.entry, "", after_undo="undone")

    def recent_entry(self, is_wanted: Callable[[R], bool], *, searched: int) -> LogEntry | None:
        """Returns this tab's newest entry with such an outcome, among the log's last `searched` entries."""
        log = self.services.log
        for row in range(min(log.rowCount(), searched)):
            entry = log.entry(row)
            if entry and entry.kind == self.kind.name and (roll := entry.roll) and is_wanted(roll.outcome):
                return entry
        return None

    def amend(self, outcome: R) -> None:
        """The roll on the screen goes on, as after Edge: its entry is rewritten, with any dice since."""
        assert self.entry and self.shown
        roll = replace(
            self.shown,
            dice=self.shown.dice + self._drawn,
            typed=self.shown.typed + self._typed_count,
            outcome=outcome,
        )
        self._drawn = ()
        self._show(self.services.log.amend(self.entry, LogEntry.of(roll)), roll)
        self.rolled.emit()

    def amend_with_undo(self, text: str, outcome: R) -> None:
        """Amends the roll on the screen as a step to undo, which brings the earlier result back."""
        before = self.entry
        self.amend(outcome)
        after = self.entry
        assert before and after

        def move(start: LogEntry, end: LogEntry) -> None:
            if self.services.log.current(after).outcome != start.outcome:
                raise InputError(_("The roll has been changed since."))
            self.show_entry(self.services.log.amend(after, end))
            self.replaced.emit()

        self.services.history.record(text, move, before, after)

    def show_entry(self, entry: LogEntry | None) -> None:
        """Puts an earlier roll on the screen, or none. The inputs stay as they are."""
        self._show(entry, entry.roll if entry else None)

    def _show(self, entry: LogEntry | None, roll: Roll[S, R] | None) -> None:
        self.entry, self.shown = entry, roll
        if roll:
            self.report = self.kind.report(roll)
        else:
            self.report = entry.plain_report if entry else None
        if entry and entry.mark and self.report:
            headline = marked(self.report.headline, entry.mark)
            self.report = replace(self.report, headline=headline, tone="plain")
        self.follow_result()
        self.result_changed.emit()

    def follow_result(self) -> None:
        """Called when `shown` has changed, before the view hears of it."""

    def _follow_entry(self) -> None:
        """Shows the entry anew if another window has amended or marked it."""
        if self.entry:
            stored = self.services.log.current(self.entry)
            if (stored.outcome, stored.mark) != (self.entry.outcome, self.entry.mark):
                self.show_entry(stored)

    def _follow_mark(self, entry: LogEntry) -> None:
        if self.entry and self.services.log.id_of(self.entry) == entry.id and self.entry.mark != entry.mark:
            self.show_entry(entry)

    @property
    def result_name(self) -> str:
        """Who rolled what is on the screen."""
        if self.shown:
            return self.kind.caption(self.shown)
        return self.entry.name if self.entry else ""

    def result_text(self, markdown: bool = False) -> str:
        return self.services.log.text(self.entry, markdown) if self.entry else ""

    def restored(self, present: S, logged: S) -> S:
        """A document as it stands now, set up for a roll that was logged earlier."""
        state: S = self.kind.with_passing_fields(present, logged)
        return state

    def load_entry(self, entry: LogEntry) -> None:
        """A document comes back as it is now, with today's wounds, if it still exists."""
        text = _("Load from the log")
        logged = entry.inputs(self.library.links(entry.group_id))
        preset = self.library.presets.get(entry.preset_id or 0)
        if not self.kind.is_document:
            self.load(logged, entry.group_id, preset.id if preset else None, text)
            return
        with self.services.history.step(text):
            if preset:
                self.load_preset(preset)
            elif entry.preset_id is None or entry.preset_id not in (
                self.held.preset_id,
                self.held.unsaved_id,
            ):
                self.document.switch_to(Held(logged, logged, None, entry.group_id, entry.preset_id), text)
            self.edit(text, **asdict(self.restored(self.value, logged)))
            self.replaced.emit()
