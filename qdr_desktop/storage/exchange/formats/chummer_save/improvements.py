"""The bonuses that a save lists and does not total."""

from collections import defaultdict
from xml.etree.ElementTree import Element

from qdr_desktop.storage.exchange.formats.chummer_save.tree import is_on, items, key, number


class Improvements:
    def __init__(self, root: Element) -> None:
        self._listed: set[str] = set()
        self._by_type: dict[str, list[Element]] = defaultdict(list)
        self._by_source: dict[str, list[Element]] = defaultdict(list)
        self._bonuses: dict[tuple[str, str | None], int] = {}
        for one in items(root, "improvements/improvement"):
            kind = key(one, "improvementttype")  # Chummer's own spelling
            self._listed.add(kind)
            if is_on(one, "enabled"):
                self._by_type[kind].append(one)
                self._by_source[key(one, "improvementsource")].append(one)

    def lists(self, kind: str) -> bool:
        """Whether there is one of this type at all, be it switched off."""
        return kind.casefold() in self._listed

    def of_type(self, kind: str) -> list[Element]:
        return self._by_type[kind.casefold()]

    def from_source(self, source: str) -> list[Element]:
        return self._by_source[source.casefold()]

    def bonus(self, kind: str, improved: str | None = None) -> int:
        """Of all with this type, or only of those that improve the thing named."""
        if (kind, improved) not in self._bonuses:
            chosen = [one for one in self.of_type(kind) if improved in (None, key(one, "improvedname"))]
            self._bonuses[kind, improved] = _total(chosen)
        return self._bonuses[kind, improved]


def _total(improvements: list[Element]) -> int:
    """Of those that share a `unique` only the highest counts, and `precedence0` shuts out all others."""
    values: dict[str, list[int]] = defaultdict(list)
    for one in improvements:
        values[key(one, "unique")].append(number(one, "val"))
    if "precedence0" in values:
        return max(values["precedence0"])
    return sum(max(shared) if unique else sum(shared) for unique, shared in values.items())
