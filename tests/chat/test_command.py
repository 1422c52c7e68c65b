import json

import pytest

from qdr_desktop.cli import main
from tests.support import stand_in


def test_a_roll_is_printed_as_ever_and_posted(qdr, chat_server):
    roll = ("roll", "--dice", "6,2,5,4", "4d6kh3")
    assert qdr(*roll, "--post", chat_server.discord, "--chat", "Discord") == qdr(*roll)
    assert qdr(*roll, "--json", "--post", chat_server.slack, "--chat", "slack") == qdr(*roll, "--json")
    typed = "The dice were typed in, not rolled by the program."
    assert chat_server.texts == [
        f"4d6kh3\n**15**\n{typed}\n\\[6!,2,5!,4!\\] = 15",
        f"4d6kh3\n15\n{typed}\n[6!,2,5!,4!] = 15",
    ]


def test_a_seeded_roll_says_so_and_a_real_one_has_no_caution(qdr, chat_server):
    for seed in (("--seed", 1), ()):
        qdr("roll", "1d6", *seed, "--post", chat_server.slack, "--chat", "slack")
    seeded, real = (text.splitlines() for text in chat_server.texts)
    assert "came from a seed" in seeded[2] and (len(seeded), len(real)) == (4, 3)


@pytest.mark.parametrize("answer", [stand_in.DISCORD_DELETED, stand_in.BAD_GATEWAY, stand_in.DROP])
def test_a_roll_that_cannot_be_posted_is_still_printed(chat_server, capsys, answer):
    chat_server.script.append(answer)
    status = main(
        ["roll", "--json", "--dice", "4", "1d6", "--post", chat_server.discord, "--chat", "discord"]
    )
    out, err = capsys.readouterr()
    assert (status, json.loads(out)["total"], err.count("\n")) == (1, 4, 1)
    assert stand_in.TOKEN not in err


def test_bad_input_posts_nothing(qdr, chat_server):
    assert "--chat" in qdr("roll", "1d6", "--post", chat_server.discord, fails=True)
    assert "--post" in qdr("roll", "1d6", "--chat", "slack", fails=True)
    assert "not a web address" in qdr("roll", "1d6", "--post", "", fails=True)
    qdr("roll", "1d6+", "--post", chat_server.discord, "--chat", "discord", fails=True)
    assert chat_server.requests == []


@pytest.mark.parametrize("words", [("odds", "1d6", "--post"), ("roll", "1d6", "--chat"), ("--post",)])
def test_a_misplaced_address_is_not_repeated(qdr, chat_server, words):
    assert stand_in.TOKEN.casefold() not in qdr(*words, chat_server.discord, fails=True).casefold()
