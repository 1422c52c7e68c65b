"""A log entry as a chat message: who, what, the outcome, how it came about, and the dice."""

from qdr_desktop.chat.message import Message
from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.phrases import isolated, number
from qdr_desktop.rules.report import DiceRow, Throw
from qdr_desktop.storage.kinds import Viewer, kind_named
from qdr_desktop.storage.log.entry import LogEntry
from qdr_desktop.storage.log.marks import marked

TYPED_DICE = N_("The dice were typed in, not rolled by the program.")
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


def _cautions(entry: LogEntry, dice: int) -> list[str]:
    """Says what any kind of roll must own up to. These lines come early, where nothing is cut off."""
    lines = [_("This roll does not count.")] if entry.mark else []
    if 0 < entry.typed < dice:
        text = ngettext("{n} of the dice was typed in.", "{n} of the dice were typed in.", entry.typed)
        lines.append(text.format(n=entry.typed))
    elif entry.typed:
        lines.append(_(TYPED_DICE))
    return lines


def _message(entry: LogEntry, result: str, lines: tuple[str, ...], player: str) -> Message:
    return Message(isolated(entry.name), isolated(result), tuple(map(isolated, lines)), player)


def message_of(entry: LogEntry, viewer: Viewer, *, player: str) -> Message:
    """`entry` is as the log shows it. If it is masked, or from format 1, it has only words."""
    if (roll := entry.roll) is None:
        headline, *lines = entry.marked_text.split("\n")
        return _message(entry, headline, (*_cautions(entry, entry.typed), *lines), player)
    kind = kind_named(entry.kind)
    # A roll that is kept from the chat comes here only if the user has chosen to send it all the same.
    report = kind.view(roll, viewer) or kind.report(roll)
    lines = [_line(row) for row in report.rows[:_MOST_ROWS] if row.throws]
    if len(report.rows) > _MOST_ROWS:
        lines.append("…")
    detail = "" if report.detail == entry.name else report.detail
    told = (*_cautions(entry, len(roll.dice)), detail, *report.for_chat, *lines)
    return _message(entry, marked(report.headline, entry.mark), told, player)
