"""A roll as a chat shows it, and the body that each service takes for it."""

import re
from collections.abc import Callable

from msgspec import Struct

from qdr_desktop.phrases import isolated, shortened

_DISCORD_MOST, _SLACK_MOST = 2000, 4000
_LONGEST_PART = 200  # of the first two lines, so that they fit whatever is escaped in them
_LONGEST_NAME = 80
_FORBIDDEN_IN_NAMES = re.compile("clyde|discord|everyone|here", re.IGNORECASE)
_SUPPRESS_EMBEDS = 4


class Message(Struct, frozen=True):
    """One roll, as the chat gets it.

    All of it is plain text. `title` says who rolled what; `player` is the person at the keyboard.
    """

    title: str
    result: str
    lines: tuple[str, ...] = ()
    player: str = ""


def _length(text: str) -> int:
    """Returns the length in UTF-16 units, the strictest way in which a service may count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _fitted(text: str, escape: Callable[[str], str], room: int) -> str:
    """Escaped, and cut between two of its characters if it is then too long."""
    if _length(whole := escape(text)) <= room:
        return whole
    kept = []
    for piece in map(escape, text):
        room -= _length(piece)
        if room < 1:
            break
        kept.append(piece)
    return "".join(kept) + "…"


def _for_discord(text: str) -> str:
    return re.sub(r"[\\*_~`><#\-\[\]|]", r"\\\g<0>", text)


def _for_slack(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _text(message: Message, escape: Callable[[str], str], *, most: int, name: str, bold: str) -> str:
    title = " · ".join(
        shortened(part, _LONGEST_PART) for part in (isolated(name), message.title) if part.strip()
    )
    result = shortened(message.result, _LONGEST_PART)
    head = [_fitted(title, escape, most // 4)] if title else []
    if result:
        head.append(bold + _fitted(result, escape, most // 4) + bold)
    rest = "\n".join(" ".join(line.split()) for line in message.lines if line.strip())
    room = most - _length("\n".join(head)) - 1
    return "\n".join([*head, _fitted(rest, escape, room)] if rest else head)


def _discord_takes(name: str) -> bool:
    return 0 < _length(name) <= _LONGEST_NAME and not _FORBIDDEN_IN_NAMES.search(name)


def discord_body(message: Message, *, editing: bool = False, name_in_text: bool = False) -> dict[str, object]:
    """The player's name stands as the author where Discord allows it, and otherwise in the text."""
    player = " ".join(message.player.split())
    is_author = _discord_takes(player) and not name_in_text
    body: dict[str, object] = {
        "content": _text(
            message, _for_discord, most=_DISCORD_MOST, name="" if is_author else player, bold="**"
        ),
        "allowed_mentions": {"parse": []},
        "flags": _SUPPRESS_EMBEDS,
    }
    if is_author and not editing:
        body["username"] = player
    return body


def slack_body(message: Message) -> dict[str, object]:
    text = _text(message, _for_slack, most=_SLACK_MOST, name=message.player, bold="")
    return {"text": text, "mrkdwn": False}
