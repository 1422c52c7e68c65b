"""Where rolls are sent and whether, shared by all windows; and the test of an address."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from qdr_desktop import APP_NAME
from qdr_desktop.chat.failures import ChatError
from qdr_desktop.chat.hook import Service, read_hook
from qdr_desktop.chat.message import Message
from qdr_desktop.chat.outbox import Outbox, Result
from qdr_desktop.errors import QdrError
from qdr_desktop.i18n import _
from qdr_desktop.models.session.services import Services
from qdr_desktop.models.session.store import timer
from qdr_desktop.storage.chat_settings import ChatSettings, read_settings, write_settings

_POLL_EVERY_MS = 1000


class ChatSetup(QObject):
    changed = Signal()
    tested = Signal(object)  # the ChatError, or None if the message arrived
    _answered = Signal(object, object)  # from the test's thread

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services, self._folder = services, services.store.folder
        self.settings = self._on_disk = read_settings(self._folder)
        self.hook = self.settings.hook
        self._test: tuple[object, Outbox] | None = None
        self._answered.connect(self._end_test)
        poll_timer = timer(self, _POLL_EVERY_MS, self.poll, once=False)
        poll_timer.start()
        services.closing.connect(poll_timer.stop)
        services.closing.connect(self.cancel_test)

    @property
    def is_usable(self) -> bool:
        return self.hook is not None and not self.settings.stopped

    @property
    def is_sending(self) -> bool:
        return self.is_usable and self.settings.sending

    def _take(self, settings: ChatSettings) -> None:
        self.settings, self.hook = settings, settings.hook
        self.changed.emit()

    def poll(self) -> None:
        """Follows what another window has changed."""
        if (found := read_settings(self._folder)) != self._on_disk:
            self._on_disk = found
            self._take(found)

    def edit(self, **fields: Any) -> None:
        """Changes the settings. The change holds in this window even if it cannot be stored."""
        self.poll()
        self._take(replace(self.settings, **fields))
        try:
            write_settings(self._folder, self.settings)
            self._on_disk = self.settings
        except QdrError as error:
            self._services.told.emit(str(error), True)

    def use(self, address: str, service: Service | None) -> None:
        """Starts the sending to this hook, or with no address forgets the present one."""
        if address.strip():
            service = read_hook(address, service).service
            self.edit(address=address.strip(), service=service, sending=True, stopped=None)
        else:
            self.edit(address="", service=None, sending=False, stopped=None)

    def test(self, address: str, service: Service | None, player: str) -> None:
        """Posts a greeting. `tested` follows, unless the address is refused at once."""
        hook, token = read_hook(address, service), object()
        self.cancel_test()
        outbox = Outbox(hook, partial(self._hear, token))
        self._test = token, outbox
        outbox.put(0, Message(APP_NAME, _("Rolls will appear here."), player=player))

    def _hear(self, token: object, key: int, result: Result) -> None:
        self._answered.emit(token, result)

    def _end_test(self, token: object, result: Result) -> None:
        if self._test and self._test[0] is token:
            self.cancel_test()
            self.tested.emit(result if isinstance(result, ChatError) else None)

    def cancel_test(self) -> None:
        if self._test:
            self._test[1].close()
            self._test = None
