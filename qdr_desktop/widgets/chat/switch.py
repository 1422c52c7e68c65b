"""The switch that says whether rolls are being sent."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenuBar, QTabWidget

from qdr_desktop.chat.failures import explained
from qdr_desktop.chat.hook import SERVICE_NAMES
from qdr_desktop.i18n import _
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.storage.log.entry import LogEntry
from qdr_desktop.widgets.common.parts import Button, announce, set_flag, tooltip

_MARKS = {"stopped": "✕", "on": "●", "off": "○"}


class ChatSwitch(Button):
    """Turns sending to the chat on and off. While there is no hook to send to, it opens the set-up."""

    def __init__(self, workspace: Workspace, host: QMenuBar | QTabWidget) -> None:
        super().__init__("", self.flip, "switch")
        self._workspace, self._chat, self._host = workspace, workspace.chat, host
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # its keys are in the Roll menu
        self._short = False
        self._chat.setup.changed.connect(self._show_state)
        self._show_state()

    def _words(self) -> tuple[str, str, str]:
        """Returns the switch's state, caption and tip."""
        setup = self._chat.setup
        if not setup.hook:
            return "unset", _("Set up the chat…"), _("Send your rolls to a Discord or Slack channel.")
        if cause := setup.settings.stopped:
            return "stopped", "✕ " + _("The chat has stopped"), explained(cause)
        service = SERVICE_NAMES[setup.hook.service]
        if setup.is_sending:
            caption = _("Sending to {service}").format(service=service)
            return "on", f"● {caption}", _("Click to keep your rolls to yourself.")
        caption = _("Not sending to {service}").format(service=service)
        return "off", f"○ {caption}", _("Click to send your rolls.")

    def _short_caption(self, state: str) -> str:
        hook = self._chat.setup.hook
        return f"{_MARKS[state]} {SERVICE_NAMES[hook.service]}" if hook else _("Chat…")

    def set_short(self, short: bool) -> None:
        """Shortens the caption, to leave the menus their room in a narrow window."""
        if short != self._short:
            self._short = short
            set_flag(self._host, "short", short)
            self._show_state()

    def _show_state(self) -> None:
        state, caption, tip = self._words()
        set_flag(self, "state", state)
        self.set_caption(self._short_caption(state) if self._short else caption)
        self.setToolTip(tooltip(tip))
        self._host.setCornerWidget(self)  # again, or its corner would keep the old width
        self.show()
        announce(self, caption)

    def ask_to_set_up(self) -> None:
        from qdr_desktop.widgets.chat.setup_dialog import ChatDialog

        ChatDialog(self.window(), self._chat.setup).open()

    def flip(self) -> None:
        if self._chat.setup.is_usable:
            self._chat.setup.edit(sending=not self._chat.setup.is_sending)
        else:
            self.ask_to_set_up()

    def send(self, entry: LogEntry | None) -> None:
        delivery = entry and self._chat.delivery(entry)
        if not self._chat.setup.is_usable:
            self.ask_to_set_up()
        elif delivery and delivery.state in ("waiting", "sent"):
            self._workspace.told.emit(_("That roll has been sent already."), False)
        elif entry:
            self._chat.send(entry)
