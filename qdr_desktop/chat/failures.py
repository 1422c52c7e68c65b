"""Why a message did not arrive. Causes are stored as codes, and never quote a server or an address."""

from typing import Literal

from qdr_desktop.errors import QdrError
from qdr_desktop.i18n import N_, _

Cause = Literal[
    "deleted",
    "bad_token",
    "archived",
    "forbidden",
    "needs_thread",
    "unknown_thread",
    "refused",
    "redirected",
    "not_a_hook",
    "rate_limited",
    "server_error",
    "unreachable",
    "untrusted",
    "no_answer",
    "closed",
]

# Calling such a hook again cannot help, and gets the caller blocked.
FINAL: tuple[Cause, ...] = ("deleted", "bad_token", "archived")

_SENTENCES: dict[Cause, str] = {
    "deleted": N_("The webhook or its channel has been deleted."),
    "bad_token": N_("The chat does not accept the webhook's address."),
    "archived": N_("The channel is archived."),
    "forbidden": N_("The chat does not allow this program to post there."),
    "needs_thread": N_("The channel is a forum: add ?thread_id= and a post's ID to the webhook's address."),
    "unknown_thread": N_("The thread cannot be found. Check the thread_id in the webhook's address."),
    "refused": N_("The chat refused the message (status {status})."),
    "redirected": N_("The webhook's address leads on to another one, which was not followed."),
    "not_a_hook": N_("The address answers with a web page, so it is not a webhook."),
    "rate_limited": N_("The chat has had too many messages, and takes no more for now."),
    "server_error": N_("The chat's server has a fault (status {status})."),
    "unreachable": N_("The chat cannot be reached. Check the connection to the internet."),
    "untrusted": N_("No secure connection could be made: the chat's certificate is not trusted."),
    "no_answer": N_("The chat did not answer. The message may have arrived all the same."),
    "closed": N_("The sending ended before the chat had answered."),
}


def explained(cause: Cause, status: int = 0) -> str:
    return _(_SENTENCES[cause]).format(status=status)


class ChatError(QdrError):
    def __init__(self, cause: Cause, status: int = 0) -> None:
        super().__init__(explained(cause, status))
        self.cause, self.status = cause, status
