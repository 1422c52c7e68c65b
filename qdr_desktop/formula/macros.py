"""Roll20's macros. As in Roll20, queries and attributes are replaced as text before the dice are read."""

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from qdr_desktop.formula.doubts import Fix, Span
from qdr_desktop.formula.names import NAME
from qdr_desktop.formula.source import COMMAND, LABEL, spelled_fix

_ATTRIBUTE = r"@\{[^{}]+\}"
_QUERY = rf"\?\{{(?:{_ATTRIBUTE}|[^{{}}])*+\}}"
_QUERY_MARKS = re.compile(rf"\[\[|{LABEL}|{_ATTRIBUTE}|{_QUERY}|#")
_OTHER_MARKS = re.compile(rf"\[\[|\]\]|{LABEL}|{_ATTRIBUTE}|\s?&\{{tracker(?::[-+])?\}}|#", re.IGNORECASE)
_BAR_OUTSIDE_BRACES = re.compile(r"\|(?![^{}]*\})")


class Option(NamedTuple):
    """One entry of a query's list."""

    caption: str
    answer: str


class Query(NamedTuple):
    """A question that a formula asks at each roll. With `options`, one of them is chosen."""

    prompt: str
    default: str
    options: tuple[Option, ...] = ()

    def caption_of(self, answer: str) -> str:
        return next((option.caption for option in self.options if option.answer == answer), answer)


class Replacement(NamedTuple):
    """The text that takes the place of the stretch from `start` to `end`."""

    start: int
    end: int
    text: str


class _Rewriting:
    """A text with some stretches replaced, and the way back from the new text to the old one."""

    def __init__(self, old: str, replacements: Sequence[Replacement]) -> None:
        self.new, done = "", 0
        self._way_back: list[Replacement] = []
        for start, end, text in sorted(replacements):
            self.new += old[done:start]
            self._way_back.append(Replacement(len(self.new), len(self.new) + len(text), old[start:end]))
            self.new += text
            done = end
        self.new += old[done:]

    def old_span(self, span: Span) -> Span:
        """A span that reaches into a replaced stretch grows to hold all of it."""
        start, end = span
        for back in self._way_back:
            if back.start < start < back.end:
                start = back.start
            if back.start < end < back.end:
                end = back.end
        before = (back for back in self._way_back if back.end <= start)
        up_to_end = (back for back in self._way_back if back.end <= end and back.start < end)
        return start + _growth(list(before)), end + _growth(list(up_to_end))

    def restored(self, mended: str) -> str:
        """Takes the new text after an edit, and puts back each stretch that the edit has left whole."""
        if not self._way_back:
            return mended
        blocks = SequenceMatcher(None, self.new, mended).get_matching_blocks()
        kept = []
        for start, end, text in self._way_back:
            if block := next(
                (each for each in blocks if each.a <= start and end <= each.a + each.size), None
            ):
                kept.append(Replacement(start + block.b - block.a, end + block.b - block.a, text))
        return _Rewriting(mended, kept).new


def _growth(replacements: Sequence[Replacement]) -> int:
    return sum(len(text) - (end - start) for start, end, text in replacements)


def _query(typed: str) -> Query:
    prompt, *entries = (part.strip() for part in _BAR_OUTSIDE_BRACES.split(typed[2:-1]))
    if len(entries) < 2:
        return Query(prompt, entries[0] if entries and entries[0] else "0")
    options = []
    for entry in entries:
        caption, comma, answer = entry.partition(",")
        options.append(Option(caption.strip(), answer.strip() if comma else entry))
    return Query(prompt, options[0].answer, tuple(options))


def _variable(attribute: re.Match[str]) -> str:
    """@{Name|dex} is the variable dex, and @{Name|hp|max} is hp_max."""
    parts = [part.strip() for part in attribute[0][2:-1].split("|")]
    name = f"{parts[-2]}_max" if len(parts) > 2 and parts[-1].lower() == "max" else parts[-1]
    name = re.sub(r"\W", "_", name)
    if not re.fullmatch(NAME, name):
        name = f"my_{name}"
    before, after = attribute.string[: attribute.start()].rstrip(), attribute.string[attribute.end() :]
    stands_free = (not before or before[-1] in "+-*/(,{[;") and not re.match(r"\w|\s*[(@]", after)
    return name if stands_free else f"({name})"


def _is_outer(text: str, opening: re.Match[str], closing: re.Match[str]) -> bool:
    """Whether the brackets of an inline roll hold the whole formula."""
    before, after = text[: opening.start()].strip(), text[closing.end() :].strip()
    return (not before or bool(COMMAND.fullmatch(before))) and after[:1] in ("", "#")


def _other_replacements(text: str) -> list[Replacement]:
    """Finds the replacements for attributes, the turn tracker, and inline rolls in a formula."""
    replacements, opened = [], []
    for mark in _OTHER_MARKS.finditer(text):
        if mark[0] == "#":
            break
        if mark[0] == "[[":
            opened.append(mark)
        elif mark[0] == "]]":
            if opened and not _is_outer(text, opening := opened.pop(), mark):
                replacements += [Replacement(*opening.span(), "("), Replacement(*mark.span(), ")")]
        elif mark[0].startswith("@"):
            replacements.append(Replacement(*mark.span(), _variable(mark)))
        elif not mark[0].startswith("["):
            replacements.append(Replacement(*mark.span(), ""))
    return replacements


class Macro:
    """What was typed, as the plain formula `text`. A query with no answer takes its default."""

    def __init__(self, typed: str, answers: Mapping[str, str]) -> None:
        queries: dict[str, Query] = {}
        replacements = []
        for mark in _QUERY_MARKS.finditer(typed):
            if mark[0] == "#":
                break
            if mark[0].startswith("?"):
                query = _query(mark[0])
                query = queries.setdefault(query.prompt, query)  # the same prompt is asked only once
                replacements.append(Replacement(*mark.span(), answers.get(query.prompt, query.default)))
        self.queries = tuple(queries.values())
        self._answered = _Rewriting(typed, replacements)
        self._plain = _Rewriting(self._answered.new, _other_replacements(self._answered.new))
        self.text = self._plain.new

    def typed_span(self, span: Span) -> Span:
        return self._answered.old_span(self._plain.old_span(span))

    def typed_fix(self, fix: Fix) -> Fix:
        """A fix of the plain formula, with the macro's own spelling put back around it."""
        return spelled_fix(self._answered.restored(self._plain.restored(fix.formula)), fix.spelling)
