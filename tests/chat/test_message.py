import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qdr_desktop.chat.message import Message, discord_body, slack_body

ROLL = Message("*a* <b> @all", "1 hit", ("[1*,5!,1*]",), player="Sam")


def test_discord_gets_text_that_stays_text_and_pings_nobody():
    assert discord_body(ROLL) == {
        "content": "\\*a\\* \\<b\\> @all\n**1 hit**\n\\[1\\*,5!,1\\*\\]",
        "username": "Sam",
        "allowed_mentions": {"parse": []},
        "flags": 4,
    }


def test_slack_gets_text_that_stays_text():
    assert slack_body(ROLL) == {"text": "Sam · *a* &lt;b&gt; @all\n1 hit\n[1*,5!,1*]", "mrkdwn": False}


@pytest.mark.parametrize("name", ["Bonnie and CLYDE", "Discordia", "n" * 81])
def test_a_name_that_discord_refuses_goes_into_the_text(name):
    body = discord_body(Message("Pistols", "1 hit", player=name))
    assert "username" not in body
    assert body["content"] == f"{name} · Pistols\n**1 hit**"


def test_a_name_cannot_fake_a_line():
    assert slack_body(Message("Pistols\n9 hits", "1 hit"))["text"] == "Pistols 9 hits\n1 hit"


def test_a_text_of_exactly_the_limit_is_whole():
    assert discord_body(Message("a", "b", ("6" * 1992,)))["content"] == "a\n**b**\n" + "6" * 1992
    assert discord_body(Message("a", "b", ("6" * 1993,)))["content"] == "a\n**b**\n" + "6" * 1991 + "…"


LONG = st.builds(lambda text, times: text * times, st.text("*\\&<a🎲", max_size=4), st.integers(0, 1500))


@settings(max_examples=40)
@given(LONG, LONG, LONG)
def test_long_text_is_cut_between_escapes_and_keeps_the_result(name, title, dice):
    message = Message(title, "3 hits", (dice,), name)
    content, text = discord_body(message)["content"], slack_body(message)["text"]
    assert len(content.encode("utf-16-le")) <= 2 * 2000 and len(text) <= 4000
    assert "**3 hits**" in content and "3 hits" in text
    assert not re.search(r"[\\*<]", re.sub(r"\\[\\*<]|\*\*3 hits\*\*", "", content))
    assert not re.search("[&<]", re.sub("&amp;|&lt;", "", text))
