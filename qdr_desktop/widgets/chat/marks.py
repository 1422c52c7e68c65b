"""How the log tells what became of a roll in the chat."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from qdr_desktop.chat.failures import explained
from qdr_desktop.i18n import N_, _
from qdr_desktop.storage.log.deliveries import Delivery
from qdr_desktop.widgets.common.parts import Button, Note, column, row

# What stands in place of the entry's time, and the whole story.
_WORDS = {
    "kept": (N_("private"), N_("It is kept from the chat.")),
    "waiting": (N_("sending…"), N_("It is on its way to the chat.")),
    "sent": ("", N_("It is in the chat.")),
    "outdated": (N_("changed"), N_("It has changed since it was sent to the chat.")),
    "failed": (N_("not sent"), ""),
}


def mark_of(delivery: Delivery | None, when: str) -> str:
    if not delivery:
        return when
    if delivery.cause in ("no_answer", "closed"):
        return _("not confirmed")
    return _(_WORDS[delivery.state][0]) or f"✓ {when}"


def story_of(delivery: Delivery | None) -> str:
    if not delivery:
        return ""
    return explained(delivery.cause, delivery.status) if delivery.cause else _(_WORDS[delivery.state][1])


class UnsentNote(QWidget):
    """Under the log: why the chosen roll is not in the chat, and a button to send it."""

    def __init__(self, send: Callable[[], object]) -> None:
        super().__init__()
        self.cause, self._remark, self.button = Note(), Note("muted"), Button("", send, "offer")
        self.setLayout(column(self.cause, self._remark, row(self.button, None), spacing=3))
        self.hide()

    def show_delivery(self, delivery: Delivery | None) -> None:
        if not delivery or delivery.state in ("waiting", "sent"):
            self.hide()
            return
        failed = delivery.state == "failed"
        self.cause.say(story_of(delivery) if failed else "")
        self._remark.say("" if failed else story_of(delivery))
        self.button.set_caption(_("Send again") if failed else _("Send now"))
        self.show()
