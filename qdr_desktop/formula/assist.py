"""Help while a formula is typed: completion, the argument at the cursor, and the edits that buttons make."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from qdr_desktop.formula.catalogue import Entry, entries, entry_of
from qdr_desktop.formula.functions.registry import FUNCTIONS
from qdr_desktop.formula.names import NAME
from qdr_desktop.formula.source import LABEL, MAX_LENGTH, comment_start

_LAST_WORD = re.compile(r"(?<=[\w)\]}!%])(?<!\b[dwt])\s+(adv|dis|crit)\s*$", re.IGNORECASE)
_D20 = re.compile(r"(?<![\w.)])1?[dwt]20(?![\w!])", re.IGNORECASE)
_OPERAND_DUE = re.compile(r"(^|[-+*/(,{;<>=]|^\s*([0-9]+x|[/!]r(oll)?)|(?<![^\W\d])[dwt]\s)\s*$")
# Straight after dice, as in 6d6>=5, a comparison counts them instead.
_END_OF_SUM = re.compile(r"\S(?=\s+[<>=]|\s+(adv|dis|crit)\b|\s*;)|[-+]\s*([0-9]+|[^\W\d]{2,})(?=[<>=])")


class Edit(NamedTuple):
    """A formula, and the stretch of it to select."""

    text: str
    start: int
    end: int


def words_of(entry: Entry) -> list[str]:
    """Splits a function's signature into its name, and then by turns the signs and the arguments."""
    return re.findall(r"\w+|\W+", entry.signature)


def _in_words(before_cursor: str) -> bool:
    """Whether the cursor is in a label, a comment or a query."""
    return bool(re.search(r"#|\?\{[^}]*$|(?<!\[)\[(?!\[)", re.sub(LABEL, "", before_cursor)))


def completions(before_cursor: str, variables: Iterable[str]) -> tuple[str, list[str]]:
    """The name being typed, and what it could become."""
    before_cursor = before_cursor[-MAX_LENGTH:]
    found = re.search(r"(?<![^\W\d])[^\W\d]{2}\w*$", before_cursor)
    if not found or _in_words(before_cursor):
        return "", []
    names = [*sorted(variables), *(f"{name}(" for name in sorted(FUNCTIONS))]
    typed = found[0].casefold()
    # After an operand, letters are an ending or a last word, and Enter must roll.
    if typed in names or not _OPERAND_DUE.search(before_cursor[: found.start()]):
        return "", []
    return found[0], [name for name in names if name.startswith(typed)]


def argument_at(before_cursor: str) -> tuple[Entry, str] | None:
    """The call that the cursor is in, and the name of the argument being typed."""
    calls: list[tuple[str, int]] = []
    code = re.sub(f"{LABEL}|#.*", "", before_cursor[:MAX_LENGTH])
    for mark in re.finditer(rf"({NAME})\s*\(|{NAME}|[(){{}},]", code):
        if mark[0].endswith(("(", "{")):
            calls.append(((mark[1] or "").casefold(), 0))
        elif mark[0] in (")", "}") and calls:
            calls.pop()
        elif mark[0] == "," and calls:
            calls[-1] = (calls[-1][0], calls[-1][1] + 1)
    for name, index in reversed(calls):
        if function := FUNCTIONS.get(name):
            parameters = function.parameters()
            return entry_of(name, function), parameters[index] if index < len(parameters) else ""
    return None


def _split(formula: str) -> tuple[str, str, str]:
    """The arithmetic, an adv, dis or crit after it, and the comment with its space before."""
    at = comment_start(formula)
    code, comment = formula[:at].rstrip(), f" {formula[at:]}".rstrip()
    if word := _LAST_WORD.search(code):
        return code[: word.start()], word[1].lower(), comment
    return code, "", comment


def _joined(code: str, word: str, comment: str) -> str:
    return f"{code} {word}".rstrip() + comment


def with_die(formula: str, sides: int) -> str:
    """Adds one die at the end: '2d6' becomes '3d6' or '2d6+1d8'."""
    code, word, comment = _split(formula)
    found = re.search(rf"(?:^|(?<=[+(,;{{]))\s*([0-9]{{0,5}})([dwt]){sides}$", code, re.IGNORECASE)
    if found and not (word and sides == 20):
        code = f"{code[: found.start(1)]}{int(found[1] or 1) + 1}{found[2]}{sides}"
    else:
        code = f"{code}{'' if _OPERAND_DUE.search(code) else '+'}1d{sides}"
    return _joined(code, word, comment)


def with_modifier(formula: str, typed: str) -> Edit:
    """The first sign or digit of a modifier, after the first roll's sum and before what it must beat."""
    code = re.sub(LABEL, lambda label: "_" * len(label[0]), _split(formula)[0])
    while bracket := re.search(r"[({][^(){}]*[)}]", code):
        code = code.replace(bracket[0], "_" * len(bracket[0]))
    end = _END_OF_SUM.search(code)
    at = end.end() if end else len(code)
    start = formula[:at] + (typed if typed in "+-" else f"+{typed}")
    return Edit(start + formula[at:], len(start), len(start))


def _with_d20(formula: str) -> tuple[str, str, str] | None:
    """The formula around its first roll that has a plain d20."""
    code = _split(formula)[0]
    masked = re.sub(LABEL, lambda label: " " * len(label[0]), code)
    if not (die := _D20.search(masked)):
        return None
    end = masked.find(";", die.end())
    if end < 0:
        return _split(formula)
    roll, word, _comment = _split(formula[:end])
    return roll, word, formula[end:]


def advantage_of(formula: str) -> str | None:
    """'adv', 'dis' or empty; None if there is no d20 to give it to."""
    found = _with_d20(formula) if formula.strip() else ("", "", "")
    return found[1] if found else None


def with_advantage(formula: str, word: str) -> str:
    """Sets 'adv' or 'dis', or takes it off if it is set. An empty formula becomes a d20."""
    if not (found := _with_d20(formula if formula.strip() else "1d20")):
        return formula
    code, present, rest = found
    return _joined(code, "" if present == word else word, rest)


def with_example(formula: str, start: int, end: int, entry: Entry) -> Edit:
    """Puts an example in. It replaces only another example, or the part selected from `start` to `end`.

    A function of numbers takes what is there as its first argument: min(2d6+3,1d20).
    """
    if (start, end) == (0, len(formula)):  # to select all says nothing about where it should go
        start = end
    before, after = formula[:start], formula[end:]
    is_word = entry.signature in ("adv", "dis") and advantage_of(formula) is not None
    if not formula.strip() or (not is_word and any(formula == other.example for other in entries())):
        return Edit(entry.example, len(entry.example), len(entry.example))
    if is_word:
        text = (
            formula if advantage_of(formula) == entry.signature else with_advantage(formula, entry.signature)
        )
        return Edit(text, len(text), len(text))
    if start < end or (before.strip() and _OPERAND_DUE.search(before)):
        return Edit(before + entry.example + after, start + len(entry.example), start + len(entry.example))
    code, word, comment = _split(formula)
    function, is_one_roll = FUNCTIONS.get(entry.name), not re.search(r";|^\s*([0-9]+\s*x|[/!])", code)
    if function and function.parameters()[0] in ("a", "x") and entry.name != "rand" and is_one_roll:
        other = entry.example[:-1].partition(",")[2]
        head = f"{entry.name}({code}{',' if other else ''}"
        return Edit(_joined(f"{head}{other})", word, comment), len(head), len(head) + len(other))
    if entry.signature == "crit" and not word:
        text = _joined(code, "crit", comment)
        return Edit(text, len(text), len(text))
    if entry.signature == "Nx" and is_one_roll:
        return Edit(f"6x {formula.strip()}", 0, 1)
    if entry.is_operand:
        head = code if _OPERAND_DUE.search(code) else f"{code}+"
        return Edit(_joined(head + entry.example, word, comment), len(head), len(head + entry.example))
    head, example = f"{_joined(code, word, '')}; ", entry.example.removeprefix("6x ")
    return Edit(head + example + comment, len(head), len(head + example))
