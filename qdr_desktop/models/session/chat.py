"""Sends this window's rolls to the chat, and knows what became of each."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import SimpleQueue

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from qdr_desktop.chat.failures import FINAL, ChatError
from qdr_desktop.chat.hook import Hook
from qdr_desktop.chat.outbox import Outbox, Result
from qdr_desktop.i18n import _
from qdr_desktop.models.session.chat_setup import ChatSetup
from qdr_desktop.models.session.services import Services
from qdr_desktop.phrases import sentences
from qdr_desktop.storage.exchange.formats.chat_text import message_of
from qdr_desktop.storage.kinds import Viewer, kind_named
from qdr_desktop.storage.log.deliveries import Delivery, read_delivery, write_delivery
from qdr_desktop.storage.log.entry import LogEntry

_PATIENCE_AT_CLOSING = 1.0  # seconds for the last roll to get out


class ChatModel(QObject):
    """Sends rolls to the chat, and tracks what became of each.

    A roll's key is the id that its entry had when the chat first met it.
    """

    delivery_changed = Signal()
    _answered = Signal()  # from the outbox's thread

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services, self._log, self._store = services, services.log, services.store
        self.setup = ChatSetup(services)
        self._outbox: Outbox | None = None
        self._outbox_hook: Hook | None = None
        self._answers: SimpleQueue[tuple[int, Result]] = SimpleQueue()
        self._on_the_way: Counter[int] = Counter()
        self._deliveries: dict[int, Delivery] = {}  # those that are on the way, or not yet stored
        self._unstored: list[LogEntry] = []  # entries that the disk refused, whose ids may change
        self._secret = False
        self._answered.connect(self._take_answers)
        self.setup.changed.connect(self._follow_setup)
        self._log.added.connect(self._follow_added)
        self._log.amended.connect(self._follow_amended)
        services.closing.connect(lambda: self._close_outbox(_PATIENCE_AT_CLOSING))

    @property
    def is_busy(self) -> bool:
        return bool(self._on_the_way)

    def _key(self, entry: LogEntry) -> int:
        entry_id = self._log.id_of(entry)
        return next((old.id for old in self._unstored if self._log.id_of(old) == entry_id), entry_id)

    def delivery(self, entry: LogEntry) -> Delivery | None:
        key = self._key(entry)
        if key in self._deliveries:
            return self._deliveries[key]
        stored = self._store.read(lambda: read_delivery(self._store.database, key), None)
        if stored and stored.state == "waiting":  # and the program ended
            return replace(stored, state="failed", cause="closed")
        return stored

    def _note(self, key: int, delivery: Delivery) -> None:
        def forget() -> None:
            if key not in self._on_the_way:
                del self._deliveries[key]

        def write() -> Callable[[], None]:
            write_delivery(self._store.database, key, delivery)
            return forget

        self._deliveries[key] = delivery
        if key > 0:
            self._store.write_soon(("delivery", key), write)
        self.delivery_changed.emit()

    def _meet(self, entry: LogEntry) -> int:
        if (key := self._key(entry)) < 0 and key not in self._deliveries:
            self._unstored.append(entry)
        return key

    @contextmanager
    def in_secret(self) -> Iterator[None]:
        """What is rolled meanwhile is not sent, nor are its later amendments."""
        self._secret = True
        try:
            yield
        finally:
            self._secret = False

    @property
    def is_in_secret(self) -> bool:
        return self._secret

    def _is_private(self, entry: LogEntry) -> bool:
        roll = entry.roll
        return self._secret or (roll is not None and kind_named(roll.kind).view(roll, self._viewer) is None)

    @property
    def _viewer(self) -> Viewer:
        return "chat_without_opposition" if self.setup.settings.private_opposition else "chat"

    def _follow_added(self, entry: LogEntry) -> None:
        self.setup.poll()
        if not self.setup.is_sending:
            return
        if self._is_private(entry):
            self._note(self._meet(entry), Delivery("kept"))
        else:
            self.send(entry)

    def _follow_amended(self, entry: LogEntry) -> None:
        self.setup.poll()
        delivery = self.delivery(entry)
        if not delivery or delivery.state == "kept":
            return
        if self.setup.is_sending and not self._secret:
            self.send(entry)
        elif delivery.state != "failed":
            self._note(self._key(entry), replace(delivery, state="outdated"))

    def send(self, entry: LogEntry) -> None:
        """Whatever the switch says. If the roll is in the chat already, its message is amended."""
        if not (self.setup.hook and self.setup.is_usable):
            return
        if not self._outbox:
            self._outbox, self._outbox_hook = Outbox(self.setup.hook, self._hear), self.setup.hook
        settings, earlier, key = self.setup.settings, self.delivery(entry), self._meet(entry)
        message = message_of(self._log.visible(entry), self._viewer, player=settings.player)
        message_id = earlier.message_id if earlier else None
        self._on_the_way[key] += 1
        self._note(key, Delivery("waiting", message_id))
        self._outbox.put(key, message, amends=message_id)

    def _hear(self, key: int, result: Result) -> None:
        self._answers.put((key, result))
        self._answered.emit()

    def _take_answers(self) -> None:
        while not self._answers.empty():
            key, result = self._answers.get()
            self._settle(key, result)
            if isinstance(result, ChatError):
                self._tell_of(result)

    def _settle(self, key: int, result: Result) -> None:
        self._on_the_way -= Counter([key])
        delivery = self._deliveries[key]
        if isinstance(result, ChatError):
            settled = Delivery("failed", delivery.message_id, result.cause, result.status)
        else:
            settled = Delivery("outdated" if delivery.state == "outdated" else "sent", result)
        self._note(key, Delivery("waiting", settled.message_id) if key in self._on_the_way else settled)

    def _tell_of(self, error: ChatError) -> None:
        if error.cause in FINAL:
            news = sentences(str(error), _("Rolls are no longer sent. Set the chat up again."))
            if self.setup.hook == self._outbox_hook:
                self.setup.edit(sending=False, stopped=error.cause)
        else:
            news = sentences(str(error), _("The roll can be sent again from the log."))
        self._services.told.emit(news, True)

    def _follow_setup(self) -> None:
        if self.setup.hook != self._outbox_hook or self.setup.settings.stopped:
            self._close_outbox()

    def _close_outbox(self, patience: float = 0) -> None:
        if outbox := self._outbox:
            self._outbox = None
            outbox.close(patience)
            self._take_answers()
            for key in list(self._on_the_way.elements()):
                self._settle(key, ChatError(self.setup.settings.stopped or "closed"))
