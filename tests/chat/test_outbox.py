import subprocess
import sys
from queue import SimpleQueue

import pytest

from qdr_desktop.chat.hook import read_hook
from qdr_desktop.chat.message import Message
from qdr_desktop.chat.outbox import Outbox
from tests.support import stand_in
from tests.support.common import ROOT


@pytest.fixture
def reports():
    return SimpleQueue()


@pytest.fixture
def outbox(chat_server, reports):
    made = Outbox(read_hook(chat_server.discord, "discord"), lambda *report: reports.put(report))
    yield made
    made.close()


def test_messages_keep_their_order_through_a_429_and_a_failure(outbox, chat_server, reports):
    chat_server.script.extend([stand_in.DISCORD_TOO_MANY, None, stand_in.BAD_GATEWAY])
    for key in range(5):
        outbox.put(key, Message(f"roll {key}", ""))
    results = [reports.get(timeout=20) for _ in range(5)]
    assert chat_server.texts == ["roll 0", "roll 2", "roll 3", "roll 4"]
    assert [key for key, _ in results] == [0, 1, 2, 3, 4]
    assert results[1][1].cause == "server_error"


def test_an_amendment_finds_a_message_that_was_still_waiting(outbox, chat_server):
    outbox.put(1, Message("1 hit", ""))
    outbox.put(2, Message("another", ""))
    outbox.put(1, Message("3 hits", ""))
    outbox.close(patience=20)
    assert chat_server.texts == ["3 hits", "another"]


def test_an_amendment_of_a_lost_message_is_simply_posted(outbox, chat_server):
    chat_server.script.append(stand_in.BAD_GATEWAY)
    outbox.put(1, Message("1 hit", ""))
    outbox.put(1, Message("3 hits", ""))
    outbox.close(patience=20)
    assert chat_server.texts == ["3 hits"]


_ENDS_IN_A_STALL = """
import sys
from qdr_desktop.chat import hook, message, outbox, sender
sender.TIMEOUT = 600
box = outbox.Outbox(hook.read_hook(sys.argv[1], "discord"), print)
box.put(1, message.Message("1 hit", ""))
box.close(patience=1.5)
"""


def test_a_stall_does_not_keep_the_program_from_ending(chat_server):
    chat_server.script.append(stand_in.STALL)
    command = [sys.executable, "-c", _ENDS_IN_A_STALL, chat_server.discord]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, timeout=40)
    assert (done.returncode, done.stdout, done.stderr, len(chat_server.requests)) == (0, b"", b"", 1)
