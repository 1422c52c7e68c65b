"""Shortens names so that those with a long shared start can still be told apart."""

import re
from collections import defaultdict
from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

_WORD = re.compile(r"[\W_]*(?:[^\W\d_]+|\d+)(?:[)\]]+|[\W_]*$)?|[\W_]+")
_FEWEST_LETTERS = 2


class Namesakes:
    """Knows, for each of these names, the words at which it parts from the others."""

    def __init__(self, names: Iterable[str]) -> None:
        self._following: dict[str, set[str]] = defaultdict(set)  # by the start that they follow
        self._names: set[str] = set()
        self.add(names)

    def add(self, names: Iterable[str]) -> bool:
        """Whether any of them was new."""
        new = set(names) - self._names
        self._names |= new
        for name in new:
            start = ""
            for word in [*_WORD.findall(name), ""]:
                self._following[start].add(word)
                start += word
        return bool(new)

    def elided(self, name: str, metrics: QFontMetrics, width: int) -> str:
        """Shortens a name to that width. Its first word and those that tell it apart are cut last."""
        plain = metrics.elidedText(name, Qt.TextElideMode.ElideRight, width)
        if plain == name:
            return name
        words = _WORD.findall(name)
        telling = [n for n in range(1, len(words)) if len(self._following.get("".join(words[:n]), ())) > 1]
        if not telling or plain.startswith("".join(words[: telling[-1] + 1])):
            return plain
        letters = {n: len(words[n]) for n in (0, *telling)}
        while metrics.horizontalAdvance(text := _joined(words, letters)) > width:
            longest = 0 if letters[0] > _FEWEST_LETTERS + 1 else max(letters, key=letters.__getitem__)
            if letters[longest] <= _FEWEST_LETTERS:
                return metrics.elidedText(text, Qt.TextElideMode.ElideLeft, width)
            letters[longest] -= 1
        return text


def _joined(words: list[str], letters: dict[int, int]) -> str:
    """Joins so many `letters` of each word, with one ellipsis wherever something is left out."""
    text = ""
    for n, word in enumerate(words):
        kept = word[: letters.get(n, 0)]
        text += kept.lstrip() if text.endswith("…") else kept
        if kept != word and not text.endswith("…"):
            text += "…"
    return text
