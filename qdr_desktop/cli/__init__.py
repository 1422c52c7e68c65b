"""The qdr command: the window's rules and library, for scripts and chat bots."""

import io
import json
import os
import sys
from collections.abc import Sequence

import msgspec

from qdr_desktop import __version__
from qdr_desktop.chat.failures import ChatError
from qdr_desktop.cli import characters, chat, forecast, formula, library, sheet, shot, sr4
from qdr_desktop.cli.arguments import Parser
from qdr_desktop.errors import QdrError
from qdr_desktop.formula.doubts import FormulaError


def parser() -> Parser:
    top = Parser(prog="qdr", description="Roll dice, work out exact odds, and reach the saved presets.")
    top.add_argument("--version", action="version", version=f"qdr {__version__}")
    commands = top.add_subparsers(required=True, metavar="COMMAND")
    for module in (formula, sr4, sheet, shot, library, characters, forecast):
        module.add_commands(commands)
    return top


def _json(data: object) -> str:
    return bytes(data).decode() if isinstance(data, msgspec.Raw) else json.dumps(data)


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A Windows pipe defaults to a code page that has no ≡.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        arguments = parser().parse_args(argv)
        hook = chat.hook_from(arguments)
        text, data = arguments.run(arguments)
        print(_json(data) if arguments.json else text.replace("\u00a0", " "), flush=True)
        if hook:
            chat.post_roll(hook, arguments, text, data)
    except ChatError as error:
        print("qdr: Posting failed.", error, file=sys.stderr)
        return 1
    except QdrError as error:
        where = [f"(At character {error.span[0] + 1}.)"] if isinstance(error, FormulaError) else []
        print("qdr:", *str(error).split(), *where, file=sys.stderr)
        return 2
    except SystemExit as stop:  # --help and --version
        return int(stop.code or 0)
    except OSError as error:
        os.dup2(
            os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno()
        )  # or the exit would flush, and fail, again
        if not isinstance(error, BrokenPipeError):
            print(f"qdr: {error.strerror or error}.", file=sys.stderr)
            return 2
    return 0
