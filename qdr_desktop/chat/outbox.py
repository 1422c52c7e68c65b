"""Sends messages in order, on a thread of its own, so that nobody waits for the network."""

import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import TYPE_CHECKING

from qdr_desktop.chat.failures import ChatError
from qdr_desktop.chat.hook import Hook
from qdr_desktop.chat.message import Message

if TYPE_CHECKING:
    from qdr_desktop.chat.sender import Sender

Result = str | ChatError  # the message's id, or why it did not arrive


class Outbox:
    """Sends messages on a thread, where it calls `report` once for each, and never after `close`."""

    def __init__(self, hook: Hook, report: Callable[[int, Result], object]) -> None:
        self._report = report
        self._queue: SimpleQueue[tuple[int, Message, str | None] | None] = SimpleQueue()
        self._arrived: dict[int, str] = {}
        self._closed, self._reporting = threading.Event(), threading.Lock()
        # A daemon, so that a stalled request cannot keep the program from ending.
        self._thread = threading.Thread(target=self._work, args=[hook], name="chat", daemon=True)
        self._thread.start()

    def put(self, key: int, message: Message, *, amends: str | None = None) -> None:
        """It amends the last message with this key that arrived, or else the one whose id is `amends`."""
        self._queue.put((key, message, amends))

    def close(self, patience: float = 0) -> None:
        """What has not gone within `patience` seconds is not sent."""
        self._queue.put(None)
        self._thread.join(patience)
        with self._reporting:
            self._closed.set()

    def _work(self, hook: Hook) -> None:
        from qdr_desktop.chat.sender import Sender  # here, as ssl takes longer to load than a frame

        sender = Sender(hook, stopped=self._closed)
        while job := self._queue.get():
            result = self._send(sender, *job)
            with self._reporting:
                if self._closed.is_set():
                    return
                self._report(job[0], result)

    def _send(self, sender: "Sender", key: int, message: Message, amends: str | None) -> Result:
        earlier = self._arrived.get(key, amends)
        try:
            self._arrived[key] = sender.post(message) if earlier is None else sender.amend(earlier, message)
        except ChatError as error:
            return error
        return self._arrived[key]
