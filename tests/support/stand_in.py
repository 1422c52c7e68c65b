"""A server on 127.0.0.1 that answers as Discord's and Slack's webhooks are documented to.

The installers' checks use it too, so it needs nothing of pytest.
"""

import json
import re
import ssl
import threading
import time
from collections import deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

TOKEN = "s3cr3t-T0KEN_of_the_hook"
_SLACK_KEY = TOKEN.replace("-", "")


@dataclass(frozen=True)
class Answer:
    status: int
    body: object = ""  # text, or what is sent as JSON
    headers: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: dict[str, str]
    headers: dict[str, str]
    body: Any
    time: float


def _error(status: int, code: int) -> Answer:
    return Answer(status, {"message": "See the code.", "code": code})


STALL, DROP = Answer(-1), Answer(-2)
DISCORD_DELETED = _error(404, 10015)
DISCORD_BAD_TOKEN = _error(401, 50027)
DISCORD_FORUM = _error(400, 220001)
DISCORD_BAD_FIELD = _error(400, 50035)
DISCORD_NO_THREAD = _error(404, 10003)
DISCORD_THREAD_ARCHIVED = _error(400, 50083)
DISCORD_TOO_MANY = Answer(429, {"message": "", "retry_after": 0.25, "global": False}, {"Retry-After": "1"})
SLACK_DELETED = Answer(404, "no_service")
SLACK_NO_CHANNEL = Answer(404, "channel_not_found")
SLACK_ARCHIVED = Answer(410, "channel_is_archived")
SLACK_PROHIBITED = Answer(403, "action_prohibited")
SLACK_INVALID = Answer(400, "invalid_payload")
SLACK_TOO_MANY = Answer(429, "rate_limited", {"Retry-After": "1"})
BLOCKED = Answer(403, "<html><title>Access denied</title></html>")
BAD_GATEWAY = Answer(502, "<html><title>Bad gateway</title></html>")
REDIRECT = Answer(307, "", {"Location": "/elsewhere"})


class StandIn:
    """Records each request. The answers in `script` come first, one to a request; None is the usual one."""

    def __init__(self, tls: ssl.SSLContext | None = None) -> None:
        self.requests: list[Request] = []
        self.script: deque[Answer | None] = deque()
        self.channel: dict[str, str] = {}  # each message's text by its id, in the order of arrival
        self.released = threading.Event()  # ends a stall
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler_for(self))
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}"
        self.discord = f"{self.origin}/api/webhooks/123/{TOKEN}"
        self.slack = f"{self.origin}/services/T1/B2/{_SLACK_KEY}"

    def __enter__(self) -> "StandIn":
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.released.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def texts(self) -> list[str]:
        return list(self.channel.values())

    def answer(self, request: Request) -> Answer:
        self.requests.append(request)
        if self.script and (scripted := self.script.popleft()):
            return scripted
        return self._as_slack(request) if request.path.startswith("/services/") else self._as_discord(request)

    def _add(self, text: str) -> str:
        message_id = str(1000 + len(self.requests))
        self.channel[message_id] = text
        return message_id

    def _as_slack(self, request: Request) -> Answer:
        if not request.path.endswith(f"/{_SLACK_KEY}"):
            return SLACK_DELETED
        if request.method != "POST" or not (request.body or {}).get("text"):
            return SLACK_INVALID
        self._add(request.body["text"])
        return Answer(200, "ok")

    def _as_discord(self, request: Request) -> Answer:
        if not re.fullmatch(r"DiscordBot \(.+, .+\)", request.headers.get("user-agent", "")):
            return BLOCKED
        found = re.fullmatch(r"/api(?:/v\d+)?/webhooks/123/([^/]+)(?:/messages/(\d+))?", request.path)
        if not found:
            return DISCORD_DELETED
        token, message_id = found.groups()
        if token != TOKEN:
            return DISCORD_BAD_TOKEN
        if refusal := _discord_refusal(request):
            return refusal
        if request.method == "POST":
            message_id = self._add(request.body["content"])
            return Answer(200, {"id": message_id}) if request.query.get("wait") == "true" else Answer(204)
        if message_id not in self.channel:
            return _error(404, 10008)
        self.channel[message_id] = request.body["content"]
        return Answer(200, {"id": message_id})


def _discord_refusal(request: Request) -> Answer | None:
    if request.body is None or request.headers.get("content-type") != "application/json":
        return _error(400, 50109)
    content, name = request.body.get("content", ""), request.body.get("username", "The hook")
    if not content.strip():
        return _error(400, 50006)
    if (
        len(content) > 2000
        or not 1 <= len(name) <= 80
        or re.search("clyde|discord|everyone|here", name.lower())
    ):
        return _error(400, 50035)
    return None


def _handler_for(stand_in: StandIn) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            answer = stand_in.answer(self._request())
            if answer is STALL:
                stand_in.released.wait(60)
            if answer is not STALL and answer is not DROP:
                self._send(answer)

        do_PATCH = do_GET = do_POST

        def _request(self) -> Request:
            try:
                body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode())
            except ValueError:
                body = None
            url = urlsplit(self.path)
            headers = {name.lower(): value for name, value in self.headers.items()}
            return Request(
                self.command, url.path, dict(parse_qsl(url.query)), headers, body, time.monotonic()
            )

        def _send(self, answer: Answer) -> None:
            data = (answer.body if isinstance(answer.body, str) else json.dumps(answer.body)).encode()
            self.send_response(answer.status)
            for name, value in {**answer.headers, "Content-Length": str(len(data))}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)

        def log_message(self, format: str, *args: Any) -> None:
            pass

    return Handler
