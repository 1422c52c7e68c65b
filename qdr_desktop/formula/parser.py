"""Text to syntax tree, or an error that points at its cause."""

import re
from functools import cache
from typing import TYPE_CHECKING

from qdr_desktop.errors import InputError
from qdr_desktop.limits import may_be_thousands, plain_signs
from qdr_desktop.phrases import quoted

if TYPE_CHECKING:
    from lark import Lark, Token, Tree

MAX_LENGTH = 2000
MAX_DEPTH = 50
TOO_DEEP = f"This formula passes the limit of {MAX_DEPTH} levels of nesting."
# A name with digits starts with two letters, and a lone d, w or t is the dice operator.
NAME = r"[^\W\d]{2}\w*|(?![dwtDWT])[^\W\d]"

Span = tuple[int, int]

_GRAMMAR = rf"""
?sum: product (ADD product)*
?product: unary (MUL unary)*
?unary: dice | ADD+ dice -> signed
?dice: atom | atom throw+ | throw+ -> uncounted
throw: (D ADD* atom | D PERCENT | FUDGE) BANG? KEEP?
?atom: NUMBER | NAME | call | OPEN sum CLOSE -> bracket
call: NAME OPEN (sum ("," sum)*)? CLOSE

ADD: /[+-]/
MUL: /[*\/]/
D: /[dwt](?![^\W\d])/i
FUDGE: /[dwt]f/i
KEEP: /(kh|kl|dh|dl|k)([0-9]+|(?![^\W\d]))/i
PERCENT: "%"
BANG: "!"
OPEN: "("
CLOSE: ")"
NUMBER: /[0-9]+(\.[0-9]*)?|\.[0-9]+/
NAME: /{NAME}/
%ignore /\s+/
"""
_CHAT_COMMAND = re.compile(r"\s*/r(oll)?(?![^\W\d])", re.IGNORECASE)
_LANDMARKS = re.compile(rf"(?P<call>(?:{NAME})\s*\()|{NAME}|[(),]")


class FormulaError(InputError):
    def __init__(self, message: str, span: Span) -> None:
        super().__init__(message, "formula")
        self.span = span


def _is_decimal_comma(before: str, after: str) -> bool:
    """Not in '1d20,2d6', which is a list, nor in '1,000'."""
    whole, part = re.search(r"(?<![\w.,])[0-9]+$", before), re.match(r"[0-9]+(?![\w.,])", after)
    return bool(whole and part and not may_be_thousands(f"{whole[0]},{part[0]}"))


def tidy(text: str) -> str:
    """The plain spelling of what was typed or pasted, with every position kept."""
    if len(text) > MAX_LENGTH:
        message = f"This formula passes the limit of {MAX_LENGTH:,} characters."
        raise FormulaError(message, (MAX_LENGTH, len(text)))
    text = plain_signs(text)
    if command := _CHAT_COMMAND.match(text):
        text = " " * command.end() + text[command.end() :]
    if not text.strip():
        raise FormulaError("The formula is empty. Try 3d6+2.", (0, len(text)))
    letters = list(text)
    brackets: list[re.Match[str]] = []
    for mark in _LANDMARKS.finditer(text):
        at = mark.end() - 1
        if text[at] == "(":
            brackets.append(mark)
            if len(brackets) > MAX_DEPTH:
                raise FormulaError(TOO_DEEP, (at, at + 1))
        elif text[at] == ")":
            if not brackets:
                raise FormulaError("This bracket closes, but was never opened.", (at, at + 1))
            brackets.pop()
        elif text[at] == "," and not (brackets and brackets[-1]["call"]):
            if _is_decimal_comma(text[:at], text[at + 1 :]):
                letters[at] = "."
    if brackets:
        raise FormulaError("This bracket is never closed.", (brackets[-1].end() - 1, brackets[-1].end()))
    return "".join(letters)


@cache
def _parser() -> "Lark":
    from lark import Lark  # at first use: it would slow the start of the window

    return Lark(_GRAMMAR, start="sum", parser="lalr")


def syntax_tree(text: str) -> "Tree[Token] | Token":
    """`text` has been through `tidy`."""
    from lark import UnexpectedCharacters, UnexpectedToken

    try:
        return _parser().parse(text)
    except UnexpectedCharacters as error:
        at = error.pos_in_stream or 0
        raise FormulaError(f"{quoted(text[at])} has no meaning here.", (at, at + 1)) from None
    except UnexpectedToken as error:
        token = error.token
        span = (token.start_pos or 0, token.end_pos or 0)
        if token.type == "$END":
            message = f"A number or a die is missing after {quoted(text[span[0] : span[1]])}."
        elif "NUMBER" in error.expected:
            message = f"A number or a die is missing before {quoted(token)}."
        elif token.type in ("NUMBER", "NAME", "OPEN"):
            message = f"An operator, such as + or *, is missing before {quoted(token)}."
        else:
            message = f"{quoted(token)} has no meaning here."
        raise FormulaError(message, span) from None
