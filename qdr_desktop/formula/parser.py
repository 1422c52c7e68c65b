"""Text to syntax tree, or an error that points at its cause."""

import re
from functools import cache
from typing import TYPE_CHECKING, Any

from qdr_desktop.formula.doubts import FormulaError, Span
from qdr_desktop.formula.names import NAME
from qdr_desktop.formula.source import LABEL, Source
from qdr_desktop.i18n import _
from qdr_desktop.phrases import quoted

if TYPE_CHECKING:
    from lark import Lark

Node = Any  # lark's: a token is a string with a `type`, and a tree has `data` and `children`

SIGN = r"(?:>=|<=|<>|=(?!=)|[<>≥≤])"
_TAKES_POINT = rf"(?!(?<=\s)!=)(?:r[or]?|!!?(?:p(?![hl]))?|xo?|e|c[sf]|f|df(?=[0-9(]|{SIGN}))"
_TAKES_NUMBER = r"(?:min?|max?|k[hl]?|[dp][hl])"
_SIGNED = rf"(?:{_TAKES_POINT}|(?<!\s)){SIGN}"  # with no letters, the sign must touch the die
_ENDING = rf"(?:{_SIGNED}|{_TAKES_POINT}|{_TAKES_NUMBER})"

# `faces` repeats `atom` so that the parser has states of its own for what follows a die. Only there
# does the lexer look for endings, which is what tells `2d6>=5` from `2+6>=5`.
_GRAMMAR = rf"""
rolls: roll (";" roll)*
roll: comparison LAST_WORD?
?comparison: sum (COMPARE sum)*
?sum: product (ADD product)*
?product: unary (MUL unary)*
?unary: labelled | ADD+ labelled -> signed
?labelled: dice LABEL?
?dice: (atom | group) throw* | throw+ -> uncounted
throw: (D ADD* faces | D PERCENT | D LISTED | FUDGE | LONE_FUDGE) ending*
group: BRACE _list END_BRACE ending* | OPEN comparison "," _list CLOSE ending*
ending: ENDING | OPEN_ENDING faces
?atom: NUMBER | NAME | NAME OPEN _list? CLOSE -> call | OPEN comparison CLOSE -> bracket
?faces: NUMBER | NAME | NAME OPEN _list? CLOSE -> call | OPEN comparison CLOSE -> bracket
_list: comparison ("," comparison)*

LAST_WORD.4: /(adv|dis|crit)(?!\w)/i
OPEN_ENDING.3: /{_ENDING}(?=\()|{_SIGNED}(?=[^\W\d])/i
ENDING.2: /{_ENDING}[0-9]*/i
LONE_FUDGE.1: /df(?=!(?!=))/i
COMPARE: />=|<=|<>|!=|==?|[<>≥≤≠]/
ADD: /[+-]/
MUL: /[*\/]/
D: /[dwt](?![^\W\d])/i
FUDGE: /[dwt]f/i
LISTED: /\{{[^{{}}]*\}}/
LABEL: /{LABEL}/
PERCENT: "%"
OPEN: "("
CLOSE: ")"
BRACE: "{{"
END_BRACE: "}}"
NUMBER: /[0-9]+(\.[0-9]*)?|\.[0-9]+/
NAME: /{NAME}/
%ignore /\s+/
"""
_SPLIT_ENDING = re.compile(
    rf"(?:(?<=[0-9%}})fF])(?P<sign>{SIGN})|(?<![^\W\d]){_ENDING})(?P<gap>\s+)$", re.IGNORECASE
)
_OPERAND = re.compile(rf"[0-9]+(\.[0-9]*)?|\.[0-9]+|{NAME}|[({{]")


def span_of(node: Node) -> Span:
    first = last = node
    while not isinstance(first, str):
        first = first.children[0]
    while not isinstance(last, str):
        last = last.children[-1]
    return first.start_pos, last.end_pos  # type: ignore[attr-defined]


def kind_of(node: Node) -> str:
    """A token's type, or a tree's rule."""
    return str(getattr(node, "type", None) or node.data)


@cache
def _parser() -> "Lark":
    from lark import Lark  # at first use: it would slow the start of the window

    return Lark(_GRAMMAR, start="rolls", parser="lalr")


def _misplaced(source: Source, span: Span, wants_operand: bool) -> FormulaError:
    if operand := _OPERAND.match(source.code, span[0]):
        span = operand.span()
    text = source.at(span)
    if operand and not wants_operand and (split := _SPLIT_ENDING.search(source.code, 0, span[0])):
        fixes = [source.fix(split.span("gap"), "")]
        if split["sign"]:
            fixes.append(source.fix((split.start(), split.start()), " "))
        if split[0].lower().startswith("x"):
            fixes.insert(0, source.fix((split.start(), split.start() + 1), "*"))
        return FormulaError(_("An ending takes its number right after it, with no space."), span, fixes)
    if wants_operand:
        message = _("A number or a die is missing before {text}.")
    elif operand:
        message = _("An operator, such as + or *, is missing before {text}.")
    else:
        message = _("{text} has no meaning here.")
    times = re.search(r"x\s*$", source.code[: span[0] + (text in "xX")], re.IGNORECASE)
    fixes = [source.fix((times.start(), times.start() + 1), "*")] if times else []
    return FormulaError(message.format(text=quoted(text)), span, fixes)


def syntax_tree(source: Source) -> Node:
    from lark import UnexpectedCharacters, UnexpectedToken

    try:
        return _parser().parse(source.code)
    except UnexpectedCharacters as error:
        at = error.pos_in_stream or 0
        message = _("{text} has no meaning here.").format(text=quoted(source.code[at]))
        raise FormulaError(message, (at, at + 1)) from None
    except UnexpectedToken as error:
        span = (error.token.start_pos or 0, error.token.end_pos or 0)
        if error.token.type == "$END":
            message = _("A number or a die is missing after {text}.")
            raise FormulaError(message.format(text=quoted(source.at(span))), span) from None
        raise _misplaced(source, span, wants_operand="NUMBER" in error.expected) from None
