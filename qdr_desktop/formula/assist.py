"""Help while a formula is typed, and the manual's list of functions: all from their definitions."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from qdr_desktop.formula.functions import FUNCTIONS
from qdr_desktop.formula.parser import MAX_LENGTH, NAME


class Entry(NamedTuple):
    name: str
    signature: str
    help: str
    example: str

    @property
    def plain_help(self) -> str:
        """Without the manual's Markdown."""
        return self.help.replace("`", "")


def entries() -> list[Entry]:
    return [Entry(name, f.signature, f.help(), f.example) for name, f in sorted(FUNCTIONS.items())]


def words_of(entry: Entry) -> list[str]:
    """Its signature in pieces: the name, then by turns the signs and the arguments."""
    return re.findall(r"\w+|\W+", entry.signature)


def completions(before_cursor: str, variables: Iterable[str]) -> tuple[str, list[str]]:
    """The name being typed, and what it could become."""
    found = re.search(r"(?<![^\W\d])[^\W\d]{2}\w*$", before_cursor[-MAX_LENGTH:])
    if not found:
        return "", []
    names = [*sorted(variables), *(f"{name}(" for name in sorted(FUNCTIONS))]
    typed = found[0].casefold()
    if typed in names or re.search("[0-9]$", before_cursor[: found.start()]):
        return "", []
    return found[0], [name for name in names if name.startswith(typed)]


def argument_at(before_cursor: str) -> tuple[Entry, str] | None:
    """The call that the cursor is in, and the name of the argument being typed."""
    calls: list[tuple[str, int]] = []
    for mark in re.finditer(rf"({NAME})\s*\(|{NAME}|[(),]", before_cursor[:MAX_LENGTH]):
        if mark[0].endswith("("):
            calls.append(((mark[1] or "").casefold(), 0))
        elif mark[0] == ")" and calls:
            calls.pop()
        elif mark[0] == "," and calls:
            calls[-1] = (calls[-1][0], calls[-1][1] + 1)
    for name, index in reversed(calls):
        if function := FUNCTIONS.get(name):
            parameters = function.parameters()
            entry = Entry(name, function.signature, function.help(), function.example)
            return entry, parameters[index] if index < len(parameters) else ""
    return None


def with_die(formula: str, sides: int) -> str:
    """One more die at the end: '2d6' becomes '3d6' or '2d6+1d8'."""
    formula = formula.rstrip()
    if found := re.search(rf"(?:^|(?<=[+(,]))\s*([0-9]{{0,5}})d{sides}$", formula, re.IGNORECASE):
        return f"{formula[: found.start(1)]}{int(found[1] or 1) + 1}d{sides}"
    return f"{formula}{'' if formula[-1:] in '+-*/(,' else '+'}1d{sides}"


def manual() -> str:
    rows = "".join(f"| `{entry.signature}` | {entry.help} | `{entry.example}` |\n" for entry in entries())
    return (
        "# Functions\n\nArguments in square brackets may be left out. `roll` and `next` are formulas, thrown "
        "afresh for each die.\nSee [Formulas](formulas.md) for the rest of the language.\n\n"
        f"| Call | Value | Example |\n|---|---|---|\n{rows}"
    )
