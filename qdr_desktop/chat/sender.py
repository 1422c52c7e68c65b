"""Posts and amends messages through one webhook, within its rate limits. Each call blocks until it knows."""

import threading
import time
from contextlib import suppress

from msgspec.structs import replace

from qdr_desktop.chat.failures import FINAL, Cause, ChatError
from qdr_desktop.chat.hook import Hook
from qdr_desktop.chat.message import Message, discord_body, slack_body
from qdr_desktop.chat.transport import Reply, exchange
from qdr_desktop.i18n import _

TIMEOUT = 8.0
_LONGEST_WAIT = 120.0
_MOST_TRIES = 8
# Discord's error codes.
_UNKNOWN_THREAD, _UNKNOWN_MESSAGE, _BAD_FIELD = 10003, 10008, 50035
_ARCHIVED_THREAD, _FORUM_NEEDS_THREAD = 50083, 220001
_CAUSES: dict[int, Cause] = {401: "bad_token", 403: "forbidden", 404: "deleted", 410: "archived"}


def _seconds(*candidates: object) -> float:
    """The first that is a length of time, or else one second."""
    for candidate in candidates:
        with suppress(ValueError):
            if (seconds := float(str(candidate))) >= 0:
                return seconds
    return 1.0


def _pause_after(reply: Reply) -> float:
    if reply.status == 429:
        return _seconds(reply.field("retry_after"), reply.headers["Retry-After"])
    if reply.headers["X-RateLimit-Remaining"] == "0":
        return _seconds(reply.headers["X-RateLimit-Reset-After"])
    return 0


def _fault_in(reply: Reply) -> Cause | None:
    if reply.status < 300:
        is_page = reply.body.lstrip().startswith(b"<")  # a hotel's login, or a mistyped address
        return "not_a_hook" if is_page else None
    if reply.status < 400:
        return "redirected"
    if reply.status >= 500:
        return "server_error"
    if reply.field("code") == _FORUM_NEEDS_THREAD:
        return "needs_thread"
    if reply.field("code") == _UNKNOWN_THREAD:
        return "unknown_thread"
    if reply.body.strip() == b"invalid_token":  # Slack's word for a revoked hook, whatever the status
        return "bad_token"
    return _CAUSES.get(reply.status, "refused")


class Sender:
    def __init__(self, hook: Hook, stopped: threading.Event | None = None) -> None:
        """Setting `stopped` ends a wait, and lets no further request out."""
        self._hook = hook
        self._free_at = 0.0
        self._dead: Cause | None = None
        self._refused_names: set[str] = set()
        self._stopped = stopped or threading.Event()

    def post(self, message: Message) -> str:
        """Gives the message's id, which is empty where the service has none."""
        if self._hook.service == "slack":
            self._check(self._call("POST", self._hook.url(), slack_body(message)))
            return ""
        url, body = self._hook.url(wait="true"), self._discord_body(message)
        reply = self._call("POST", url, body)
        if reply.field("code") == _BAD_FIELD and "username" in body:
            # Not all of Discord's rules for an author's name are published.
            self._refused_names.add(message.player)
            reply = self._call("POST", url, self._discord_body(message))
        self._check(reply)
        message_id = str(reply.field("id"))
        return message_id if message_id.isascii() and message_id.isdigit() else ""

    def amend(self, message_id: str, message: Message) -> str:
        """Edits a message. Where that cannot be done, posts a new one which says that it amends."""
        if self._hook.service == "discord" and message_id:
            url = self._hook.url(f"/messages/{message_id}")
            reply = self._call("PATCH", url, self._discord_body(message, editing=True))
            if reply.field("code") not in (_UNKNOWN_MESSAGE, _ARCHIVED_THREAD):
                self._check(reply)
                return message_id
        return self.post(replace(message, title=_("Amended: {title}").format(title=message.title)))

    def _discord_body(self, message: Message, *, editing: bool = False) -> dict[str, object]:
        return discord_body(message, editing=editing, name_in_text=message.player in self._refused_names)

    def _call(self, method: str, url: str, body: object) -> Reply:
        """Sends a request. Only a 429 is tried again: after anything else, it may have arrived."""
        if self._dead:
            raise ChatError(self._dead)
        give_up_at = time.monotonic() + _LONGEST_WAIT
        for _try in range(_MOST_TRIES):
            if self._free_at > give_up_at:
                break
            if self._stopped.wait(max(0, self._free_at - time.monotonic())):
                raise ChatError("closed")
            reply = exchange(method, url, body, timeout=TIMEOUT, direct=self._hook.is_local)
            self._free_at = time.monotonic() + _pause_after(reply)
            if reply.status != 429:
                return reply
        raise ChatError("rate_limited")

    def _check(self, reply: Reply) -> None:
        if cause := _fault_in(reply):
            if cause in FINAL:
                self._dead = cause
            raise ChatError(cause, reply.status)
