"""What the commands share: flags, their reading, and the shape of an answer."""

import argparse
import random
import re
from collections.abc import Callable
from typing import Any, NoReturn

from msgspec import Struct

from qdr_desktop.dice import Dice, TypedDice, read_faces
from qdr_desktop.errors import InputError
from qdr_desktop.limits import Range, range_of

Answer = tuple[str, Any]  # for people, and for --json


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)
        # So that --dice -1,0 and --drain -1(L) are values and not flags.
        self._negative_number_matcher = re.compile(r"-[.,]?\d")

    def error(self, message: str) -> NoReturn:
        # A webhook's address is a secret.
        message = re.sub(r"\S*(://|/webhooks/|/services/)\S*", "…", message)
        raise InputError(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")

    def number(self, flag: str, allowed: Range | tuple[type[Struct], str], text: str, **options: Any) -> None:
        limits = allowed if isinstance(allowed, Range) else range_of(*allowed)
        options.setdefault("required", "default" not in options)
        metavar = "N" if limits.whole else "M"
        self.add_argument(
            flag, type=lambda typed: limits.read(typed, flag), metavar=metavar, help=text, **options
        )


def command(commands: Any, name: str, text: str, run: Callable[[Any], Answer], rolls: bool = False) -> Parser:
    parser: Parser = commands.add_parser(name, help=text, description=text.capitalize() + ".")
    parser.set_defaults(run=run)
    parser.add_argument("--json", action="store_true", help="print one JSON value")
    if rolls:
        source = parser.add_mutually_exclusive_group()
        source.add_argument("--seed", type=int, metavar="N", help="roll the same dice every time")
        source.add_argument("--dice", metavar="5,3,6", help="faces already rolled, in the order drawn")
    return parser


def dice_from(arguments: argparse.Namespace) -> Dice:
    if arguments.dice is not None:
        return TypedDice(read_faces(arguments.dice))
    return Dice(None if arguments.seed is None else random.Random(arguments.seed))
