"""The bonuses that a save lists and does not total."""

from collections import defaultdict
from functools import cached_property
from xml.etree.ElementTree import Element

from qdr_desktop.storage.exchange.formats.chummer_save.tree import is_on, items, key, number, text

# Improvements of these types do nothing unless they have a number.
_WITHOUT_NUMBER = ("text", "selectweapon", "selectsenseware", "attribute", "skill")


class Improvements:
    def __init__(self, root: Element) -> None:
        self._listed: set[str] = set()
        self._by_type: dict[str, list[Element]] = defaultdict(list)
        self._by_source: dict[str, list[Element]] = defaultdict(list)
        self._bonuses: dict[tuple[str, str | None], int] = {}
        self._root = root
        self._effective: set[str] = set()
        self.enabled: list[Element] = []
        for one in items(root, "improvements/improvement"):
            kind = key(one, "improvementttype")  # Chummer's own spelling
            self._listed.add(kind)
            if is_on(one, "enabled"):
                self.enabled.append(one)
                if kind not in _WITHOUT_NUMBER or number(one, "val") or number(one, "aug"):
                    self._effective.add(key(one, "sourcename"))
                self._by_type[kind].append(one)
                self._by_source[key(one, "improvementsource")].append(one)

    def lists(self, kind: str) -> bool:
        """Whether there is one of this type at all, be it switched off."""
        return kind.casefold() in self._listed

    def of_type(self, kind: str) -> list[Element]:
        return self._by_type[kind.casefold()]

    def from_source(self, source: str) -> list[Element]:
        return self._by_source[source.casefold()]

    def has_effect(self, item: Element) -> bool:
        """Whether the item gives an improvement that does something. Old saves know it by its name."""
        return not self._effective.isdisjoint({key(item, "guid"), key(item, "name")} - {""})

    @cached_property
    def _item_names(self) -> dict[str, str]:
        return {key(item, "guid"): text(item, "name") for item in self._root.iterfind(".//guid/..")}

    def giver(self, improvement: Element) -> str:
        """Returns the name of the quality, power or item that gives it, or else the kind of its source."""
        source = key(improvement, "sourcename")
        named = self._item_names.get(source) if source else None
        return text(improvement, "customname") or named or text(improvement, "improvementsource")

    def by_giver(self, kind: str, improved: str | None = None) -> dict[str, int]:
        """Returns the same as `bonus`, in parts that are named after what gives them."""
        parts: dict[str, int] = defaultdict(int)
        for one in _counting(self._chosen(kind, improved)):
            parts[self.giver(one) or kind] += number(one, "val")
        return parts

    def _chosen(self, kind: str, improved: str | None) -> list[Element]:
        return [one for one in self.of_type(kind) if improved in (None, key(one, "improvedname"))]

    def bonus(self, kind: str, improved: str | None = None) -> int:
        """Returns the bonus from all improvements of this type, or from those of the thing named."""
        if (kind, improved) not in self._bonuses:
            counting = _counting(self._chosen(kind, improved))
            self._bonuses[kind, improved] = sum(number(one, "val") for one in counting)
        return self._bonuses[kind, improved]


def _counting(improvements: list[Element]) -> list[Element]:
    """Of those that share a `unique`, only the highest counts.

    `precedence0` shuts out all others. Failing that, those of `precedence1` do, and add to each other.
    """
    shared: dict[str, list[Element]] = defaultdict(list)
    for one in improvements:
        shared[key(one, "unique")].append(one)
    if "precedence0" in shared:
        shared = {"precedence0": shared["precedence0"]}
    elif "precedence1" in shared:
        return shared["precedence1"]
    plain = shared.pop("", [])
    return plain + [max(alike, key=lambda one: number(one, "val")) for alike in shared.values()]
