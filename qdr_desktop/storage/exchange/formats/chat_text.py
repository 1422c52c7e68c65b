"""A log entry as a chat message: who, what, the result and the dice, without the working."""

from qdr_desktop.chat.message import Message
from qdr_desktop.i18n import _
from qdr_desktop.phrases import number
from qdr_desktop.rules.report import DiceRow, Throw
from qdr_desktop.storage.kinds import kind_named
from qdr_desktop.storage.log.entry import LogEntry

# About what a phone shows at once.
_MOST_ROWS, _MOST_DICE = 12, 60


def _face(throw: Throw) -> str:
    text = number(throw.value)
    if throw.dropped:
        return f"({text})"
    if throw.extra:
        text = f"»{text}"
    if throw.hit:
        return f"{text}!"
    return f"{text}*" if throw.failure else text


def _line(row: DiceRow) -> str:
    faces = [_face(throw) for throw in row.throws[:_MOST_DICE]]
    if len(row.throws) > _MOST_DICE:
        faces.append("…")
    dice = f"[{' '.join(faces)}]"
    return _("{label}: {dice}").format(label=row.label, dice=dice) if row.label else dice


def message_of(entry: LogEntry, *, player: str, private_opposition: bool) -> Message:
    """`entry` is as the log shows it. If it is masked, or from format 1, it has only words."""
    if (roll := entry.roll) is None:
        headline, *lines = entry.text.split("\n")
        return Message(entry.name, headline, tuple(lines), player)
    kind = kind_named(entry.kind)
    # The opposition's own roll comes here only if the GM has chosen to send it.
    in_part = private_opposition and not kind.is_opposition(roll)
    report = kind.report_without_opposition(roll) if in_part else kind.report(roll)
    lines = [_line(row) for row in report.rows[:_MOST_ROWS] if row.throws]
    if len(report.rows) > _MOST_ROWS:
        lines.append("…")
    detail = "" if report.detail == entry.name else report.detail
    return Message(entry.name, report.headline, (detail, *lines), player)
