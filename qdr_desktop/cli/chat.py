"""Posting a roll to a chat."""

import sys
from argparse import Namespace
from typing import Any

from qdr_desktop.chat.hook import SERVICE_NAMES, Hook, needs_service, read_hook
from qdr_desktop.chat.message import Message
from qdr_desktop.cli.arguments import Parser
from qdr_desktop.errors import InputError
from qdr_desktop.phrases import number
from qdr_desktop.storage.exchange.formats.chat_text import TYPED_DICE


def add_flags(roll: Parser) -> None:
    roll.add_argument("--post", metavar="URL", help="also post the roll to this Discord or Slack webhook")
    roll.add_argument(
        "--chat", type=str.lower, choices=SERVICE_NAMES, help="whose webhook it is, if its host does not tell"
    )


def hook_from(arguments: Namespace) -> Hook | None:
    address, service = getattr(arguments, "post", None), getattr(arguments, "chat", None)
    if address is None:
        if service:
            raise InputError("--chat goes with --post.")
        return None
    if not service and needs_service(address):
        raise InputError("The address does not tell whose webhook it is. Add --chat discord or --chat slack.")
    return read_hook(address, service)


def _cautions(arguments: Namespace) -> list[str]:
    """The table must know when the dice were not left to chance."""
    if arguments.dice is not None:
        return [TYPED_DICE]
    return [] if arguments.seed is None else ["The dice came from a seed, and fall the same every time."]


def post_roll(hook: Hook, arguments: Namespace, text: str, data: dict[str, Any]) -> None:
    from qdr_desktop.chat.sender import Sender  # no other command needs ssl

    if data.get("secret"):
        print("qdr: Note: A roll for the GM alone is not posted.", file=sys.stderr)
        return
    totals = ", ".join(data.get("outcomes") or map(number, data.get("totals", [data["total"]])))
    lines = (*_cautions(arguments), *text.splitlines())
    Sender(hook).post(Message(" ".join(arguments.formula), totals, lines))
