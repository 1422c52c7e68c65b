"""Addresses are only read here. Nothing is sent to them."""

import pytest

from qdr_desktop.chat.hook import needs_service, read_hook
from qdr_desktop.errors import InputError

DISCORD = "https://discord.com/api/v10/webhooks/12/se-cret_"
SLACK = "https://hooks.slack.com/services/T1/B2/secret"


@pytest.mark.parametrize(
    "pasted",
    [
        "https://discord.com/api/webhooks/12/se-cret_",
        " https://discord.com/api/v6/webhooks/12/se-cret_/\r\n",
        "<https://discord.com/api/webhooks/12/se-cret_>",
        "\ufeffdiscord.com/api/webhooks/12/se-cret_#",
        "HTTPS://discord.com/api/webhooks/12/se-cret_",
    ],
)
def test_a_copied_address_is_called_as_version_10(pasted):
    hook = read_hook(pasted)
    assert (hook.service, hook.url()) == ("discord", DISCORD)


def test_the_host_tells_the_service():
    assert read_hook(SLACK, "discord").service == "slack"
    assert read_hook(SLACK).url() == SLACK
    assert read_hook(DISCORD.replace("discord.com", "canary.discordapp.com")).service == "discord"
    assert not needs_service(SLACK) and not needs_service("no address")
    assert needs_service("https://discord.com.example/api/webhooks/12/secret")


def test_a_thread_stays_in_the_query():
    hook = read_hook(f"{DISCORD}?thread_id=7&wait=false")
    assert hook.url(wait="true") == f"{DISCORD}?thread_id=7&wait=true"


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("", "not a web address"),
        ("my secret", "not a web address"),
        ("ftp://chat.example/secret", "not a web address"),
        ("https://chat.example:port/secret", "not a web address"),
        ("https://chat..example/secret", "not a web address"),
        ("https://[secret", "not a web address"),
        ("https://me:secret@chat.example/", "not a web address"),
        ("https://chat.example/sécret", "not a web address"),
        (f"{SLACK}{'t' * 2000}", "not a web address"),
        (DISCORD.replace("https", "http"), "https://"),
        ("http://127.0.0.1.example/secret", "https://"),
        ("https://discord.com/channels/1/secret", "not to a webhook"),
        ("https://hooks.slack.com/services/secret", "not to a webhook"),
        ("https://chat.example/secret", "does not tell"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_address_is_refused_without_being_quoted(address, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read_hook(address)
    assert "cret" not in str(refusal.value)


def test_a_hook_does_not_show_its_address():
    assert "secret" not in f"{read_hook(SLACK)} {read_hook(SLACK)!r}"
