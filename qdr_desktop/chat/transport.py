"""One HTTP request. This is all the network code in the program."""

import json
import os
import ssl
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message as Headers
from http.client import HTTPException
from typing import Any
from urllib import request
from urllib.error import URLError

import truststore

from qdr_desktop import __version__
from qdr_desktop.chat.failures import ChatError

# Discord asks for this form, and its firewall may block any other.
_USER_AGENT = f"DiscordBot (qdr-desktop, {__version__})"
_LONGEST_REPLY = 65_536


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Headers
    body: bytes

    def field(self, name: str) -> Any:
        """Returns a field of the JSON body; None if it is absent, or the body is no JSON object."""
        with suppress(ValueError, AttributeError, RecursionError):
            return json.loads(self.body).get(name)
        return None


def _trust() -> ssl.SSLContext:
    """The system's certificates, unless the user names a file of others."""
    if own := os.environ.get("SSL_CERT_FILE"):
        with suppress(OSError):
            return ssl.create_default_context(cafile=own)
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _opener(*, direct: bool) -> request.OpenerDirector:
    """Unlike urllib's usual one, it follows no redirect and takes no status for an error."""
    opener = request.OpenerDirector()
    opener.add_handler(request.HTTPHandler())
    opener.add_handler(request.HTTPSHandler(context=_trust()))
    if not direct:
        opener.add_handler(request.ProxyHandler())
    return opener


def exchange(method: str, url: str, body: object, *, timeout: float, direct: bool) -> Reply:
    """`direct` passes by the system's proxy."""
    headers = {"Content-Type": "application/json", "User-Agent": _USER_AGENT}
    data = json.dumps(body, ensure_ascii=False).encode(errors="replace")
    call = request.Request(url, data, headers, method=method)
    # The library's errors may quote the address, so none is passed on.
    try:
        with _opener(direct=direct).open(call, timeout=timeout) as response:
            return Reply(response.status, response.headers, response.read(_LONGEST_REPLY))
    except URLError as error:  # before the request was out
        untrusted = isinstance(error.reason, ssl.SSLCertVerificationError)
        raise ChatError("untrusted" if untrusted else "unreachable") from None
    except (OSError, HTTPException):
        raise ChatError("no_answer") from None
    except ValueError:  # a malformed host or proxy
        raise ChatError("unreachable") from None
