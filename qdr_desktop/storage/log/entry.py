"""A roll as a row of the log."""

from datetime import datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _, in_english, is_english
from qdr_desktop.rules.report import Report, plain_row
from qdr_desktop.storage.kinds import Document, kind_named
from qdr_desktop.storage.library.links import Links
from qdr_desktop.storage.library.records import from_json, to_json
from qdr_desktop.storage.log.marks import Mark, marked
from qdr_desktop.storage.log.roll import Roll


class LogEntry(Struct, frozen=True, kw_only=True):
    """`name`, `text` and `public` (what a player may see, if that is less) are stored in English.

    `data` holds the inputs. An entry from format 1 has no `outcome`, and so only those words.
    """

    id: int = 0
    time: str
    kind: str
    name: str
    text: str
    public: str | None = None
    data: str = ""
    group_id: int | None = None
    kit: str = ""  # format 1 kept the roller's figures here
    dice: str = "[]"
    action: str = "roll"
    preset_id: int | None = None
    group_name: str = ""
    preset_name: str = ""
    outcome: str | None = None
    mark: Mark = ""
    typed: int = 0

    @staticmethod
    def of(roll: Roll[Any, Any]) -> "LogEntry":
        entry = LogEntry(
            time=datetime.now().astimezone().isoformat(timespec="seconds"),
            kind=roll.kind,
            name="",
            text="",
            data=to_json(roll.inputs),
            group_id=roll.group_id,
            dice=to_json(roll.dice),
            action=roll.action,
            preset_id=roll.preset_id,
            group_name=roll.group_name,
            preset_name=roll.preset_name,
            outcome=to_json(roll.outcome),
            typed=roll.typed,
        )
        with in_english():
            return entry._worded(roll)

    def _worded(self, roll: Roll[Any, Any]) -> "LogEntry":
        kind = kind_named(self.kind)
        public = kind.view(roll, "player_view") if kind.is_secret else None
        text = kind.report(roll).text
        return replace(self, name=kind.caption(roll), text=text, public=public.text if public else None)

    @property
    def roll(self) -> Roll[Any, Any] | None:
        """The roll that this entry records; None if only its words can be read."""
        if self.outcome is None:
            return None
        try:
            kind = kind_named(self.kind)
            return Roll(
                kind=self.kind,
                action=self.action,
                group_id=self.group_id,
                preset_id=self.preset_id,
                group_name=self.group_name,
                preset_name=self.preset_name,
                inputs=from_json(self.data, kind.state_type),
                dice=from_json(self.dice, tuple[int, ...]),
                outcome=from_json(self.outcome, kind.outcome_type),
                typed=self.typed,
            )
        except InputError:
            return None

    def inputs(self, links: Links) -> Any:
        """Returns what was rolled.

        Those of format 1 are upgraded here: a migration would have to rewrite the whole log.
        """
        kind = kind_named(self.kind)
        if self.outcome is None:
            return kind.read_document(kind.from_old_log(from_json(self.data, Document), self.name), links)
        return from_json(self.data, kind.state_type)

    @property
    def marked_text(self) -> str:
        return marked(self.text, self.mark)

    @property
    def headline(self) -> str:
        return self.marked_text.partition("\n")[0]

    @property
    def plain_report(self) -> Report:
        """The report as far as the stored words and faces alone give it."""
        headline, *working = self.text.split("\n")
        try:
            faces = from_json(self.dice, tuple[int, ...])
        except InputError:
            faces = ()
        return Report(headline, "", tuple(working), (plain_row("", faces, pips=False),) if faces else ())

    def translated(self) -> "LogEntry":
        roll = None if is_english() else self.roll
        return self._worded(roll) if roll else self

    def masked(self) -> "LogEntry":
        if self.public is None:
            return self
        try:
            name = _(kind_named(self.kind).masked_name)
        except InputError:
            name = _("Hidden")
        return LogEntry(
            id=self.id,
            time=self.time,
            kind=self.kind,
            name=name,
            text=self.public,
            public=self.public,
            mark=self.mark,
            typed=self.typed,
        )
