"""A webhook's address. It is a secret, so no error and no `repr` holds any of it."""

import re
from typing import Literal
from urllib.parse import SplitResult, parse_qsl, urlencode, urlsplit

from msgspec import Struct

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _

Service = Literal["discord", "slack"]
SERVICE_NAMES: dict[Service, str] = {"discord": "Discord", "slack": "Slack"}

_HOSTS: dict[Service, str] = {
    "discord": r"((www|ptb|canary)\.)?discord(app)?\.com",
    "slack": r"hooks\.slack(-gov)?\.com",
}
_PATHS: dict[Service, str] = {
    "discord": r"/api(/v\d+)?/webhooks/\d+/[\w-]+",
    "slack": r"/services/\w+/\w+/\w+",
}
_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")
_LONGEST_ADDRESS = 2000


class Hook(Struct, frozen=True):
    service: Service
    parts: SplitResult

    def __repr__(self) -> str:
        return f"Hook({self.service}, …)"

    @property
    def is_local(self) -> bool:
        return self.parts.hostname in _THIS_COMPUTER

    def url(self, tail: str = "", **query: str) -> str:
        """The address with more path and more query. Its own query, such as a thread, stays."""
        asked = urlencode(dict(parse_qsl(self.parts.query)) | query)
        return self.parts._replace(path=self.parts.path + tail, query=asked, fragment="").geturl()


def _split(address: str) -> SplitResult | None:
    # Chats and mail programs put brackets or quotes around an address.
    address = address.strip(" \t\r\n\u00a0\ufeff<>\"'")
    if len(address) > _LONGEST_ADDRESS or not re.fullmatch("[!-~]+", address):
        return None
    try:
        parts = urlsplit(address if "://" in address else f"https://{address}")
        has_host = parts.port != 0 and (parts.hostname or "").encode("idna")
    except ValueError:
        return None
    return parts if has_host and parts.scheme in ("http", "https") and "@" not in parts.netloc else None


def _service_at(parts: SplitResult) -> Service | None:
    return next((name for name, hosts in _HOSTS.items() if re.fullmatch(hosts, parts.hostname or "")), None)


def needs_service(address: str) -> bool:
    """Whether this is an address whose host does not tell its service."""
    parts = _split(address)
    return parts is not None and _service_at(parts) is None


def read_hook(address: str, service: Service | None = None) -> Hook:
    """Reads a webhook's address. `service` counts only where the host does not tell."""
    parts = _split(address)
    if parts is None:
        raise InputError(_("That is not a web address. Paste the webhook's whole address."), "address")
    if parts.scheme == "http" and parts.hostname not in _THIS_COMPUTER:
        raise InputError(_("The webhook's address must start with https://."), "address")
    known = _service_at(parts)
    service = known or service
    if service is None:
        raise InputError(_("The address does not tell whether it is Discord's or Slack's."), "service")
    path = parts.path.rstrip("/")
    if known and not re.fullmatch(_PATHS[known], path):
        raise InputError(
            _("That address leads to {service}, but not to a webhook. Copy it again, whole.").format(
                service=SERVICE_NAMES[known]
            ),
            "address",
        )
    if service == "discord":
        # Without a version, Discord answers as version 6, which counts its waits in milliseconds.
        path = re.sub(r"/api(/v\d+)?/webhooks/", "/api/v10/webhooks/", path)
    return Hook(service, parts._replace(path=path))
