import re
import sys

import pytest
from PySide6.QtWidgets import QApplication

from qdr_desktop.widgets.chat.setup_dialog import ChatDialog
from tests.support import stand_in
from tests.support.stand_in import TOKEN


@pytest.fixture
def set_up(workspace, chat_server):
    workspace.chat.setup.use(chat_server.discord, "discord")


def open_dialog(player):
    player.click(player.window.chat)
    (dialog,) = (each for each in player.window.findChildren(ChatDialog) if each.isVisible())
    player.qtbot.waitUntil(dialog.isActiveWindow)
    return dialog


def roll(player, faces):
    player.type(player.window.view().first_field, str(len(faces.split())))
    player.roll_with(faces)


def settled(player, workspace=None):
    """The state of each entry, oldest first, once nothing is on its way."""
    workspace = workspace or player.window.workspace

    def states():
        entries = [workspace.log.entry(row) for row in reversed(range(workspace.log.rowCount()))]
        return [delivery and delivery.state for delivery in map(workspace.chat.delivery, entries)]

    player.qtbot.waitUntil(lambda: "waiting" not in states(), timeout=20_000)
    return states()


def test_paste_test_and_roll(player, window, chat_server):
    roll(player, "6")
    assert window.chat.text() == "Set up the chat…"
    dialog = open_dialog(player)
    player.click(dialog.test)
    assert "not a web address" in dialog.error.text()
    player.type(dialog.address, chat_server.slack)
    player.choose(dialog.service, "Slack")
    player.type(dialog.player, "<!channel>")
    player.click(dialog.test)
    player.qtbot.waitUntil(dialog.success.isVisible, timeout=20_000)
    player.keys("Esc")
    player.activate()
    assert window.chat.text() == "● Sending to Slack"
    roll(player, "5 2 1")
    assert settled(player) == [None, "sent"]
    greeting, message = chat_server.texts
    assert greeting.endswith("Rolls will appear here.")
    assert message.startswith("&lt;!channel&gt; · ") and message.endswith("\n[5! 2 1*]")
    assert "\n1 hit\nThe dice were typed in, not rolled by the program.\n" in message


def test_a_failed_test_says_why_and_starts_nothing(player, workspace, chat_server):
    dialog = open_dialog(player)
    player.type(dialog.address, chat_server.discord + "x")
    player.click(dialog.test)
    player.qtbot.waitUntil(dialog.error.isVisible, timeout=20_000)
    assert "does not accept" in dialog.error.text()
    assert not workspace.chat.setup.is_sending


def test_the_switch_and_a_secret_roll(player, window, set_up, chat_server):
    player.click(window.chat)
    assert window.chat.text() == "○ Not sending to Discord"
    roll(player, "6")
    player.keys("Ctrl+K")
    player.type(window.view().first_field, "2")
    player.type(window.view().form["dice"], "5 2", "Ctrl+Shift+R")
    player.click(window.view().edge_buttons["reroll"])
    assert (settled(player), chat_server.requests) == ([None, "kept"], [])
    player.click(window.log.unsent.button)
    player.keys("Ctrl+Shift+K")
    assert (settled(player), len(chat_server.requests)) == ([None, "sent"], 1)


def test_edge_amends_the_message(player, window, set_up, chat_server):
    roll(player, "5 2 3")
    player.type(window.view().form["dice"], "6 6")
    player.click(window.view().edge_buttons["reroll"])
    assert settled(player) == ["sent"]
    assert [request.method for request in chat_server.requests] == ["POST", "PATCH"]
    assert chat_server.texts[0].endswith("\nFirst: \\[5! (2) (3)\\]\nReroll: \\[6! 6!\\]")
    assert "**3 hits**" in chat_server.texts[0]


@pytest.fixture
def slack(workspace, chat_server):
    """Slack's text needs no escapes, so it reads as the table sees it."""
    workspace.chat.setup.use(chat_server.slack, "slack")


def test_a_message_tells_the_pool_with_its_terms_and_that_four_sixes_were_typed(
    player, window, slack, chat_server
):
    player.type(window.view().first_field, "3")
    player.type(window.view().form["modifier"], "1")
    player.roll_with("6 6 6 6")
    player.keys("Ctrl+R")
    settled(player)
    typed, rolled = chat_server.texts
    assert typed.splitlines()[1:] == [
        "4 hits",
        "The dice were typed in, not rolled by the program.",
        "The pool is 3 + 1 modifier = 4 dice.",
        "[6! 6! 6! 6!]",
    ]
    assert "typed" not in rolled and "The pool is 3 + 1 modifier = 4 dice." in rolled


def test_a_message_tells_of_edge_and_of_dice_that_were_typed_only_in_part(player, window, slack, chat_server):
    roll(player, "5 2 3")
    player.click(window.view().edge_buttons["reroll"])
    settled(player)
    assert {"3 of the dice were typed in.", "Edge was spent to reroll the misses."} <= set(
        chat_server.texts[-1].splitlines()
    )


@pytest.mark.parametrize(
    ("fields", "action", "sentence"),
    [
        ({}, "buy", "The hits were bought, not rolled: one for every four dice."),
        ({"edge_before": True}, "roll", "Edge was spent before the roll, so sixes are rolled again."),
        ({"edge_before": True, "pool": 0}, "roll", "Edge was spent on a long shot."),
        ({"target": 2}, "roll", "A hit takes 2 or more."),
        ({"die": "1d6+3"}, "roll", "Each die is 1d6+3."),
        ({"roll_again": True}, "roll", "A die that shows 6 or more is rolled again."),
    ],
)
def test_a_message_tells_whatever_favoured_the_roll(
    player, window, slack, chat_server, fields, action, sentence
):
    model = window.view().model
    model.edit("Edit", **fields)
    model.repeat(action)
    settled(player)
    assert sentence in chat_server.texts[0].splitlines()


def test_every_tab_tells_of_typed_dice(player, workspace, slack, chat_server):
    for kind in ("sr4", "2d6", "shot", "formula"):
        tab = workspace.tab(kind)
        if kind == "formula":
            tab.set("formula", "2d6")
        tab.roll()
        tab.set_typed_dice(" ".join(map(str, tab.shown.dice)))
        tab.roll()
    settled(player)
    assert ["typed in" in text for text in chat_server.texts] == [False, True] * 4


def test_a_discarded_roll_says_so_in_its_message_until_that_is_undone(player, workspace, set_up, chat_server):
    roll(player, "6 5")
    workspace.log.mark_with_undo(workspace.shown_entry, "discarded")
    settled(player)
    (text,) = chat_server.texts
    assert "\n**Discarded: 2 hits**\nThis roll does not count.\n" in text
    player.keys("Ctrl+Z")
    settled(player)
    (text,) = chat_server.texts
    assert "\n**2 hits**\n" in text and "count" not in text


def test_edge_with_the_switch_off_waits_to_be_sent(player, window, set_up, chat_server):
    roll(player, "5 2 3")
    player.keys("Ctrl+K")
    player.click(window.view().edge_buttons["reroll"])
    player.qtbot.waitUntil(lambda: len(chat_server.texts) == 1, timeout=20_000)
    assert settled(player) == ["outdated"]
    player.keys("Ctrl+Shift+K")
    assert settled(player) == ["sent"]
    assert [request.method for request in chat_server.requests] == ["POST", "PATCH"]


def test_a_lost_roll_is_marked_and_can_be_sent_again(player, window, set_up, chat_server):
    chat_server.script.append(stand_in.BAD_GATEWAY)
    roll(player, "6")
    roll(player, "6 6")
    assert settled(player) == ["failed", "sent"]
    assert not window.log.unsent.isVisible()
    rows = window.log.list
    player.click(rows.viewport(), rows.visualRect(rows.model().index(1)).center())
    assert "502" in window.log.unsent.cause.text()
    player.click(window.log.unsent.button)
    assert settled(player) == ["sent", "sent"]
    assert "1 hit" in chat_server.texts[1]


def test_a_deleted_hook_stops_the_sending_for_good(player, window, set_up, chat_server, open_workspace):
    chat_server.script.extend([stand_in.DISCORD_TOO_MANY, stand_in.DISCORD_DELETED])
    player.keys("Ctrl+R", "Ctrl+R")
    assert set(settled(player)) <= {"failed", None}
    player.keys("Ctrl+R")
    assert len(chat_server.requests) == 2
    assert "deleted" in window.news.words.text() and "stopped" in window.chat.text()
    assert not open_workspace().chat.setup.is_sending
    assert "deleted" in open_dialog(player).error.text()


def close_after_two_rolls(workspace, open_workspace, qtbot, chat_server):
    workspace.tab("sr4").roll()
    qtbot.waitUntil(lambda: len(chat_server.requests) == 1, timeout=20_000)
    workspace.tab("sr4").roll()
    workspace.close()
    again = open_workspace()
    return [again.chat.delivery(again.log.entry(row)) for row in (1, 0)]


def test_rolling_and_closing_do_not_wait_for_a_stall(workspace, set_up, open_workspace, qtbot, chat_server):
    chat_server.script.append(stand_in.STALL)
    deliveries = close_after_two_rolls(workspace, open_workspace, qtbot, chat_server)
    assert [(delivery.state, delivery.cause) for delivery in deliveries] == [("failed", "closed")] * 2
    assert len(chat_server.requests) == 1


def test_a_roll_just_before_closing_still_goes(workspace, set_up, open_workspace, qtbot, chat_server):
    deliveries = close_after_two_rolls(workspace, open_workspace, qtbot, chat_server)
    assert [delivery.message_id for delivery in deliveries] == list(chat_server.channel)


def test_a_second_window_follows_the_switch_and_amends(
    player, workspace, set_up, chat_server, open_workspace
):
    roll(player, "5 2 3")
    settled(player)
    workspace.store.flush()
    other = open_workspace()
    assert other.chat.setup.is_sending
    other.show_entry(other.log.entry(0))
    other.tab("sr4").spend_edge("reroll")
    assert settled(player, other) == ["sent"]
    player.keys("Ctrl+K")
    other.tab("sr4").roll()
    assert settled(player, other) == ["sent", None]
    assert [request.method for request in chat_server.requests] == ["POST", "PATCH"]


def test_the_player_view_masks_the_chat(player, workspace, set_up, chat_server):
    view = player.tab(3)
    view.model.save("Siege", "Gate at 47")
    player.click(view.switch_view)
    player.keys("Ctrl+R", "Ctrl+R")
    assert settled(player) == ["sent", "sent"]
    estimate, shot = chat_server.texts
    assert re.findall(r"\d+", estimate) == re.findall(r"\d+", view.player.belief.text())[-1:]
    assert not any(letter.isdigit() for letter in shot)


def test_the_address_is_in_one_private_file_and_nowhere_else(
    player, window, workspace, set_up, chat_server, home, tmp_path
):
    chat_server.script.append(stand_in.DISCORD_DELETED)
    player.keys("Ctrl+R")
    settled(player)
    dialog = open_dialog(player)
    assert TOKEN not in dialog.address.displayText()
    for widget in QApplication.allWidgets():
        words = (widget.toolTip(), widget.accessibleDescription(), widget.property("text"))
        assert widget is dialog.address or TOKEN not in str(words)
    player.keys("Esc")
    workspace.export_file(tmp_path / "all.qdrpresets")
    workspace.export_log(tmp_path / "log.csv")
    workspace.store.database.backups.make()
    holders = [path for path in tmp_path.rglob("*") if path.is_file() and TOKEN.encode() in path.read_bytes()]
    assert holders == [home / "chat-secret.json"]
    assert sys.platform == "win32" or holders[0].stat().st_mode & 0o077 == 0


def test_clearing_the_address_forgets_it(player, window, set_up, home):
    window.chat.ask_to_set_up()
    dialog = window.findChild(ChatDialog)
    player.qtbot.waitUntil(dialog.isActiveWindow)
    player.type(dialog.address, "", "Return")
    assert window.chat.text() == "Set up the chat…"
    assert TOKEN not in (home / "chat-secret.json").read_text()


@pytest.mark.parametrize("content", [b"", b"\xff{", b'{"sending": true, "address": "nonsense"}'])
def test_a_damaged_set_up_leaves_the_chat_off(home, open_workspace, content):
    home.mkdir()
    (home / "chat-secret.json").write_bytes(content)
    assert not open_workspace().chat.setup.is_sending
