"""What was typed or pasted, made ready for the parser with every position kept."""

import re
from collections.abc import Container
from dataclasses import dataclass, field

from qdr_desktop.formula.doubts import LONGEST_SPELLING, Fix, FormulaError, Note, Span
from qdr_desktop.formula.names import NAME
from qdr_desktop.i18n import _
from qdr_desktop.limits import may_be_thousands, plain_signs
from qdr_desktop.phrases import grouped, quoted

MAX_LENGTH = 2000
MAX_DEPTH = 50
MAX_REPEATS = 1000
LABEL = r"\[[^\[\]]*\]"

COMMAND = re.compile(
    r"\s*(?:(?:[/!]r(?:oll)?|(?P<secret>/gmroll|/gr|/w\s+gm))(?![^\W\d])|(?P<name>output)(?!\w))",
    re.IGNORECASE,
)
_AVRAE_REPEATS = re.compile(r"\s*(!rr)\s+[0-9]+\s", re.IGNORECASE)
_INLINE = re.compile(r"\s*(\[\[).*?(\]\])\s*(?:#.*)?", re.DOTALL)
_REPEATS = re.compile(r"\s*(?P<count>[0-9]+)(?:\s*x|\s+(?=[0-9]+[dwtкд]))", re.IGNORECASE)
_HASHED_REPEATS = re.compile(r"\s*[0-9]+\s*(#)\s*[(0-9]*[dwtкд][0-9%f(]", re.IGNORECASE)
_LANDMARKS = re.compile(rf"{LABEL}|(?P<call>(?:{NAME})\s*\()|{NAME}|[(){{}},]")
_CLOSING = {"(": ")", "{": "}"}


def too_deep(span: Span) -> FormulaError:
    message = _("This formula passes the limit of {limit} levels of nesting.")
    return FormulaError(message.format(limit=MAX_DEPTH), span)


def check_length(typed: str) -> None:
    if len(typed) > MAX_LENGTH:
        message = _("This formula passes the limit of {limit} characters.")
        raise FormulaError(message.format(limit=grouped(MAX_LENGTH)), (MAX_LENGTH, len(typed)))


def spelled_fix(formula: str, excerpt: str) -> Fix:
    """A fix that is shown whole, or as the excerpt if it is too long for that."""
    return Fix(formula, formula if len(formula) <= LONGEST_SPELLING else excerpt)


@dataclass
class Source:
    """A formula's text, made ready for the parser.

    `code` is `typed` in its plain spelling, with blanks for all that is not arithmetic or dice.
    """

    typed: str
    code: str
    comment: str = ""
    is_secret: bool = False
    repeats: int = 1
    repeats_span: Span | None = None
    notes: list[Note] = field(default_factory=list)

    def at(self, span: Span) -> str:
        return self.code[span[0] : span[1]]

    def put(self, start: int, text: str) -> None:
        self.code = self.code[:start] + text + self.code[start + len(text) :]

    def blank(self, span: Span) -> None:
        self.put(span[0], " " * (span[1] - span[0]))

    def fix(self, span: Span, text: str) -> Fix:
        """The formula with `text` in the place of `span`."""
        formula = (self.typed[: span[0]] + text + self.typed[span[1] :]).strip()
        return spelled_fix(formula, f"…{self.typed[max(0, span[0] - 8) : span[0]]}{text}…")

    def note(self, template: str, *fixes: Fix, **pieces: str) -> None:
        self.notes.append(Note(template, pieces, fixes))


def comment_start(text: str) -> int:
    """Where the first # outside a label is, or else the end."""
    return next((mark.start() for mark in re.finditer(f"{LABEL}|#", text) if mark[0] == "#"), len(text))


def without_words(text: str) -> str:
    """The text with its labels blanked and its comment cut off, so that every position stays."""
    code = plain_signs(text[: comment_start(text)])
    return re.sub(rf"(?<!\[){LABEL}", lambda label: " " * len(label[0]), code)


def _skip_wrapping(source: Source, variables: Container[str]) -> None:
    """A chat command, the brackets of an inline roll, and the comment."""
    command = COMMAND.match(source.code)
    if command and not (command["name"] and "output" in variables):
        source.blank(command.span())
        source.is_secret = bool(command["secret"])
    elif repeats := _AVRAE_REPEATS.match(source.code):
        source.blank(repeats.span(1))
        source.put(repeats.end() - 1, "x")
    end = len(source.code)
    if inline := _INLINE.fullmatch(source.code):
        source.blank(inline.span(1))
        source.blank(inline.span(2))
        end = inline.start(2)
    if hashed := _HASHED_REPEATS.match(source.code):
        message = _("“#” starts a comment here, so these dice would not be rolled.")
        raise FormulaError(message, hashed.span(1), [source.fix(hashed.span(1), "x ")])
    if (at := comment_start(source.code)) < len(source.code):
        source.comment = source.typed[at + 1 : end if end > at else None].strip()
        source.blank((at, len(source.code)))


def _take_repeats(source: Source) -> None:
    if found := _REPEATS.match(source.code):
        source.repeats, source.repeats_span = int(found["count"]), (found.start("count"), found.end())
        if not 1 <= source.repeats <= MAX_REPEATS:
            message = _("A formula can be repeated from 1 to {limit} times.")
            raise FormulaError(message.format(limit=grouped(MAX_REPEATS)), found.span("count"))
        source.blank(found.span())


def _is_decimal_comma(before: str, after: str) -> bool:
    """Says whether a comma is a decimal mark. It is none in '1d20,2d6' or in '1,000'."""
    whole, part = re.search(r"(?<![\w.,])[0-9]+$", before), re.match(r"[0-9]+(?![\w.,])", after)
    return bool(whole and part and not may_be_thousands(f"{whole[0]},{part[0]}"))


def _is_kept_from(before: str, after: str) -> bool:
    """Whether the bracket between them is a list to keep from, and not the faces of a die."""
    is_faces = re.search(r"(?<![^\W\d])[dwt][\s+-]*$", before, re.IGNORECASE)
    return bool(re.match(r"\s*(k|[dp][hl])", after, re.IGNORECASE)) and not is_faces


def _is_russian_die(code: str, at: int, variables: Container[str]) -> bool:
    if code[at].casefold() not in ("к", "д") or re.match(r"[^\W\d]", code[at + 1 :]):
        return False
    touches_number = re.search(r"[0-9)]$", code[:at]) or re.match(r"\s*[0-9%({]", code[at + 1 :])
    return code[at].casefold() not in variables or bool(touches_number)


def _settle_marks(source: Source, variables: Container[str]) -> None:
    """Checks the brackets, and settles what depends on its surroundings: commas and die letters."""
    code = source.code
    opened: list[tuple[int, bool, list[int]]] = []  # where, whether it holds a list, and its commas
    commas: list[int] = []
    for mark in _LANDMARKS.finditer(code):
        start, at = mark.start(), mark.end() - 1
        if code[at] == "]":
            source.put(start + 1, source.typed[start + 1 : at])
            continue
        is_die = _is_russian_die(code, start, variables)
        if is_die:
            source.put(start, "d")
        if code[at] in _CLOSING:
            opened.append((at, code[at] == "{" or bool(mark["call"] and not is_die), []))
            if len(opened) > MAX_DEPTH:
                raise too_deep((at, at + 1))
        elif code[at] in _CLOSING.values():
            if not opened or _CLOSING[code[opened[-1][0]]] != code[at]:
                raise FormulaError(_("This bracket closes, but was never opened."), (at, at + 1))
            opening, is_list, inside = opened.pop()
            if inside and not is_list and not _is_kept_from(source.code[:opening], code[at + 1 :]):
                commas += inside
        elif code[at] == ",":
            (opened[-1][2] if opened else commas).append(at)
    if opened:
        raise UnclosedError(_("This bracket is never closed."), (opened[-1][0], opened[-1][0] + 1))
    for at in commas:
        if _is_decimal_comma(code[:at], code[at + 1 :]):
            source.put(at, ".")


class UnclosedError(FormulaError):
    """No news while a call is still being typed."""


def tidy(typed: str, variables: Container[str] = ()) -> Source:
    check_length(typed)
    source = Source(typed, plain_signs(typed))
    _skip_wrapping(source, variables)
    _take_repeats(source)
    if not source.code.strip():
        if span := source.repeats_span:
            message = _("A number or a die is missing after {text}.")
            raise FormulaError(message.format(text=quoted(typed[span[0] : span[1]])), span)
        raise FormulaError(_("The formula is empty. Try 3d6+2."), (0, len(typed)))
    _settle_marks(source, variables)
    return source
