import ssl
import traceback

import pytest
import trustme

from qdr_desktop.chat import sender, transport
from qdr_desktop.chat.failures import ChatError
from qdr_desktop.chat.hook import read_hook
from qdr_desktop.chat.message import Message
from qdr_desktop.chat.sender import Sender
from tests.support import stand_in
from tests.support.stand_in import Answer, StandIn

ROLL, REROLL = Message("Pistols", "1 hit", player="Sam"), Message("Pistols", "3 hits", player="Sam")


def sender_to(server, service="discord", query=""):
    return Sender(read_hook(getattr(server, service) + query, service))


def cause_of(call, *arguments):
    with pytest.raises(ChatError) as failure:
        call(*arguments)
    assert "s3cr3t" not in "".join(traceback.format_exception(failure.value))
    return failure.value.cause


def test_discord_gets_a_roll_and_then_its_edit_in_the_same_thread(chat_server):
    discord = sender_to(chat_server, query="?thread_id=7")
    message_id = discord.post(ROLL)
    assert discord.amend(message_id, REROLL) == message_id
    assert chat_server.channel == {message_id: "Pistols\n**3 hits**"}
    post, patch = chat_server.requests
    assert post.path == f"/api/v10/webhooks/123/{stand_in.TOKEN}"
    assert (post.query, patch.query) == ({"thread_id": "7", "wait": "true"}, {"thread_id": "7"})
    assert post.body["allowed_mentions"] == patch.body["allowed_mentions"] == {"parse": []}


def test_an_edit_of_a_deleted_message_is_posted_and_the_hook_lives(chat_server):
    discord = sender_to(chat_server)
    message_id = discord.post(ROLL)
    chat_server.channel.clear()
    assert discord.amend(message_id, REROLL) in chat_server.channel
    assert chat_server.texts == ["Amended: Pistols\n**3 hits**"]


def test_an_edit_in_an_archived_thread_is_posted_there_anew(chat_server):
    discord = sender_to(chat_server, query="?thread_id=7")
    message_id = discord.post(ROLL)
    chat_server.script.append(stand_in.DISCORD_THREAD_ARCHIVED)
    assert discord.amend(message_id, REROLL) != message_id
    assert chat_server.texts[1] == "Amended: Pistols\n**3 hits**"
    assert chat_server.requests[-1].query["thread_id"] == "7"


@pytest.mark.parametrize("name", ["here", "Theresa", "EveryOne"])
def test_a_name_that_discord_is_known_to_refuse_goes_into_the_text_at_once(chat_server, name):
    sender_to(chat_server).post(Message("Pistols", "1 hit", player=name))
    assert (chat_server.texts, len(chat_server.requests)) == ([f"{name} · Pistols\n**1 hit**"], 1)


def test_any_other_refused_name_goes_into_the_text_from_then_on(chat_server):
    chat_server.script.append(stand_in.DISCORD_BAD_FIELD)
    discord = sender_to(chat_server)
    discord.amend(discord.post(ROLL), REROLL)
    discord.post(ROLL)
    assert chat_server.texts == ["Sam · Pistols\n**3 hits**", "Sam · Pistols\n**1 hit**"]
    assert ["username" in request.body for request in chat_server.requests] == [True, False, False, False]


def test_a_refusal_that_is_not_the_names_is_tried_only_once_more(chat_server):
    chat_server.script.extend([stand_in.DISCORD_BAD_FIELD] * 5)
    assert cause_of(sender_to(chat_server).post, ROLL) == "refused"
    assert len(chat_server.requests) == 2


def test_slack_gets_an_amendment_that_says_so(chat_server):
    slack = sender_to(chat_server, "slack")
    slack.amend(slack.post(ROLL), REROLL)
    assert chat_server.texts == ["Sam · Pistols\n1 hit", "Sam · Amended: Pistols\n3 hits"]


def test_a_success_without_a_message_gives_no_id(chat_server):
    chat_server.script.append(Answer(204))
    assert sender_to(chat_server).post(ROLL) == ""


def test_the_longest_roll_and_a_forbidden_name_arrive(chat_server):
    sender_to(chat_server).post(Message("é" * 5000, "*" * 5000, ("1*," * 10_000,), player="Clyde"))
    assert chat_server.texts[0].startswith("Clyde · éé")


@pytest.mark.parametrize(
    ("service", "answer", "seconds"),
    [("discord", stand_in.DISCORD_TOO_MANY, 0.25), ("slack", stand_in.SLACK_TOO_MANY, 1)],
)
def test_a_429_is_waited_out(chat_server, service, answer, seconds):
    chat_server.script.append(answer)
    sender_to(chat_server, service).post(ROLL)
    first, second = chat_server.requests
    assert second.time - first.time >= seconds - 0.02  # Windows' clock ticks every 16 ms
    assert len(chat_server.texts) == 1


def test_a_spent_allowance_delays_the_next_message(chat_server):
    chat_server.script.append(
        Answer(204, "", {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "0.2"})
    )
    discord = sender_to(chat_server)
    discord.post(ROLL)
    discord.post(ROLL)
    first, second = chat_server.requests
    assert second.time - first.time >= 0.18


def test_a_ban_of_an_hour_is_reported_and_respected(chat_server):
    chat_server.script.append(Answer(429, {"retry_after": 3600}))
    discord = sender_to(chat_server)
    assert cause_of(discord.post, ROLL) == cause_of(discord.post, ROLL) == "rate_limited"
    assert len(chat_server.requests) == 1


def test_endless_429s_come_to_an_end(chat_server):
    chat_server.script.extend([Answer(429, {"retry_after": 0})] * 100)
    assert cause_of(sender_to(chat_server).post, ROLL) == "rate_limited"


@pytest.mark.parametrize(
    ("service", "answer", "cause"),
    [
        ("discord", stand_in.DISCORD_DELETED, "deleted"),
        ("discord", stand_in.DISCORD_BAD_TOKEN, "bad_token"),
        ("slack", stand_in.SLACK_DELETED, "deleted"),
        ("slack", stand_in.SLACK_NO_CHANNEL, "deleted"),
        ("slack", stand_in.SLACK_ARCHIVED, "archived"),
        ("slack", Answer(400, "invalid_token"), "bad_token"),
        ("slack", Answer(403, "invalid_token"), "bad_token"),
    ],
)
def test_a_dead_hook_is_never_called_again(chat_server, service, answer, cause):
    chat_server.script.append(answer)
    dead = sender_to(chat_server, service)
    assert cause_of(dead.post, ROLL) == cause_of(dead.amend, "1", ROLL) == cause
    assert len(chat_server.requests) == 1


@pytest.mark.parametrize(
    ("service", "answer", "cause"),
    [
        ("discord", stand_in.DISCORD_FORUM, "needs_thread"),
        ("discord", stand_in.DISCORD_NO_THREAD, "unknown_thread"),
        ("discord", stand_in.BAD_GATEWAY, "server_error"),
        ("discord", stand_in.REDIRECT, "redirected"),
        ("discord", Answer(302, "", {"Location": "/elsewhere"}), "redirected"),
        ("discord", stand_in.STALL, "no_answer"),
        ("discord", stand_in.DROP, "no_answer"),
        ("discord", Answer(200, "<html>Welcome</html>"), "not_a_hook"),
        ("slack", stand_in.SLACK_PROHIBITED, "forbidden"),
        ("slack", stand_in.SLACK_INVALID, "refused"),
    ],
)
def test_a_failure_is_named_and_not_tried_again_unasked(chat_server, monkeypatch, service, answer, cause):
    chat_server.script.append(answer)
    chat = sender_to(chat_server, service)
    with monkeypatch.context() as patch:
        if answer is stand_in.STALL:
            patch.setattr(sender, "TIMEOUT", 0.5)
        assert cause_of(chat.post, ROLL) == cause
    chat.post(ROLL)
    assert (len(chat_server.requests), len(chat_server.texts)) == (2, 1)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"content": " "}, 50006),
        ({"content": "6" * 2001}, 50035),
        ({"content": "6", "username": "Clyde"}, 50035),
    ],
    ids=["empty", "long", "name"],
)
def test_a_body_that_breaks_discords_limits_is_refused(chat_server, monkeypatch, body, code):
    assert transport.exchange("POST", chat_server.discord, body, timeout=5, direct=True).field("code") == code
    monkeypatch.setattr(sender, "discord_body", lambda message, **options: body)
    assert cause_of(sender_to(chat_server).post, ROLL) == "refused"


def test_another_user_agent_would_be_blocked(chat_server, monkeypatch):
    monkeypatch.setattr(transport, "_USER_AGENT", "Python-urllib")
    assert cause_of(sender_to(chat_server).post, ROLL) == "forbidden"


def test_a_server_that_has_gone_is_unreachable():
    with StandIn() as server:
        gone = sender_to(server)
    assert cause_of(gone.post, ROLL) == "unreachable"


def test_a_local_hook_passes_by_the_proxy(chat_server, monkeypatch):
    with StandIn() as proxy:
        monkeypatch.setenv("http_proxy", proxy.origin)
        monkeypatch.setenv("no_proxy", "")
        sender_to(chat_server).post(ROLL)
    assert (len(proxy.requests), len(chat_server.texts)) == (0, 1)


@pytest.mark.parametrize(
    ("host", "trusted", "arrives"),
    [("127.0.0.1", True, True), ("127.0.0.1", False, False), ("chat.example", True, False)],
)
def test_https_needs_a_trusted_certificate_for_its_host(tmp_path, monkeypatch, host, trusted, arrives):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(host).configure_cert(tls)
    (authority if trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "trusted.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))
    with StandIn(tls) as server:
        if arrives:
            sender_to(server).post(ROLL)
        else:
            assert cause_of(sender_to(server).post, ROLL) == "untrusted"
    assert bool(server.requests) == arrives
