"""Paste a webhook's address, and press Test."""

from PySide6.QtWidgets import QDialogButtonBox, QLineEdit, QWidget

from qdr_desktop.chat.failures import ChatError, explained
from qdr_desktop.chat.hook import SERVICE_NAMES, Service, needs_service
from qdr_desktop.errors import QdrError
from qdr_desktop.i18n import _, pgettext
from qdr_desktop.models.session.chat_setup import ChatSetup
from qdr_desktop.widgets.common.dialogs import Question
from qdr_desktop.widgets.common.fields import Choice, Tick
from qdr_desktop.widgets.common.manual_key import set_manual_page
from qdr_desktop.widgets.common.parts import Button, Note, announce, column, follow_in_tab_order, label
from qdr_desktop.widgets.common.theme import scaled

_LONGEST_NAME = 80


def _directions() -> list[QWidget]:
    sentences = (
        _("Rolls can appear in a Discord or Slack channel. Paste its webhook's address, and press Test."),
        _("Discord: Edit Channel › Integrations › Webhooks › New Webhook › Copy Webhook URL."),
        _("Slack: in an app's settings, Incoming Webhooks › Add New Webhook."),
    )
    return [label(sentences[0], wrap=True), *(label(text, "small", wrap=True) for text in sentences[1:])]


class ChatDialog(Question):
    """Sets up the chat. The address is never shown, as the screen may be shared."""

    def __init__(self, parent: QWidget, setup: ChatSetup) -> None:
        self._setup, settings = setup, setup.settings
        self.address = QLineEdit(settings.address, echoMode=QLineEdit.EchoMode.Password)
        self.service = Choice(list(SERVICE_NAMES.items()))
        self.service.show_value(settings.service or "discord")
        self.player = QLineEdit(settings.player, maxLength=_LONGEST_NAME, placeholderText=_("Optional"))
        fields = {
            _("Webhook's address"): self.address,
            _("Service"): self.service,
            _("Your name"): self.player,
        }
        super().__init__(parent, _("Set up the chat"), fields, self._save)
        set_manual_page(self, "chat.md")
        self.setFixedWidth(scaled(540))
        self.private = Tick(_("Keep the opposition's rolls in a fight private"))
        self.private.setChecked(settings.private_opposition)
        self.form.addRow(self.private)
        self.form.insertRow(0, column(*_directions(), spacing=3))
        self.success = Note("strong")
        self.form.addRow(self.success)
        self.test = Button(pgettext("button that tries the chat", "Test"), self._test, "offer")
        self.buttons.addButton(self.test, QDialogButtonBox.ButtonRole.ActionRole)
        follow_in_tab_order(self.address, self)
        self.address.textChanged.connect(self._follow_address)
        setup.tested.connect(self._show_test)
        self.finished.connect(setup.cancel_test)
        self._follow_address()
        self._say(error=explained(settings.stopped) if settings.stopped else "")

    @property
    def _service(self) -> Service:
        return list(SERVICE_NAMES)[self.service.currentIndex()]

    def _say(self, *, remark: str = "", success: str = "", error: str = "") -> None:
        for note, text in ((self.remark, remark), (self.success, success), (self.error, error)):
            note.say(text)
        self.resize(self.width(), self.heightForWidth(self.width()))  # Qt would squeeze the wrapped lines
        announce(self, remark or success or error)

    def _follow_address(self) -> None:
        self._setup.cancel_test()
        address = self.address.text()
        self.form.setRowVisible(self.service, needs_service(address))
        forgets = self._setup.hook and not address.strip()
        self._say(remark=_("With no address, the chat is turned off and forgotten.") if forgets else "")

    def _test(self) -> None:
        try:
            self._setup.test(self.address.text(), self._service, self.player.text())
        except QdrError as error:
            self._say(error=str(error))
        else:
            self._say(remark=_("Sending a test message…"))

    def _show_test(self, error: ChatError | None) -> None:
        if error:
            self._say(error=str(error))
            return
        self._setup.use(self.address.text(), self._service)
        self._save()
        self.buttons.setStandardButtons(QDialogButtonBox.StandardButton.NoButton)  # too late to cancel
        self._say(success=_("The test message has arrived. Rolls are now being sent."))

    def _save(self) -> None:
        settings, address = self._setup.settings, self.address.text().strip()
        if address != settings.address or (needs_service(address) and self._service != settings.service):
            self._setup.use(address, self._service)
        self._setup.edit(player=self.player.text().strip(), private_opposition=self.private.isChecked())
