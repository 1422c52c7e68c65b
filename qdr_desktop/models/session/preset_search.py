"""The search of the presets' list. It finds a character's derived pools too."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from qdr_desktop.i18n import _
from qdr_desktop.models.session.library import LibraryModel
from qdr_desktop.rules.book_names import translated_name
from qdr_desktop.rules.sr4.characters import sources
from qdr_desktop.rules.sr4.pools.setup import Source
from qdr_desktop.storage.library.records import Preset


class Pool(NamedTuple):
    """One of a character's pools that is no preset."""

    group_id: int
    source: Source
    name: str


Found = Preset | Pool
Rank = tuple[int, int]


class _Query:
    def __init__(self, text: str) -> None:
        self.words = text.casefold().split()
        self._starts = [re.compile(rf"(?<![^\W_]){re.escape(word)}") for word in self.words]
        self._known: dict[str, list[int | None]] = {}

    def _fits(self, name: str) -> list[int | None]:
        """Rates each typed word: 0 if it starts a word of the name, 1 if it is inside one, else None."""
        if name not in self._known:
            plain = name.casefold()
            self._known[name] = [
                None if word not in plain else int(not start.search(plain))
                for word, start in zip(self.words, self._starts, strict=True)
            ]
        return self._known[name]

    def touches(self, name: str) -> bool:
        return any(fit is not None for fit in self._fits(name))

    def rank(self, group: str, name: str) -> Rank | None:
        """Counts the words that start no word, then those that only the group has. None is no match."""
        inside = by_group = 0
        for own, groups in zip(self._fits(name), self._fits(group), strict=True):
            if own is None and groups is None:
                return None
            inside += 0 not in (own, groups)
            by_group += own is None
        return inside, by_group


def _pools(library: LibraryModel, query: _Query, actions: Iterable[Pool]) -> Iterator[Pool]:
    """Those whose own name has a word of the query: a character's name alone lists only its presets."""
    titles = [(source, sources.title_of(source)) for source in sources.COMMON]
    titles += [(source, _(title)) for source, title in sources.USUAL.items()]
    common = {source: title for source, title in reversed(titles) if query.touches(title)}
    served = {(p.group_id, translated_name(p.chummer_skill) or p.name) for p in library.presets.values()}
    for group_id in library.groups:
        if character := library.contents(group_id).character:
            own = {Source("skill", skill.name): translated_name(skill.name) for skill in character.skills}
            own |= sources.own_actions(character) | sources.matrix_actions(character)
            own |= {pool.source: pool.name for pool in actions if pool.group_id == group_id}
            found = {source: name for source, name in own.items() if query.touches(name)}
            for source, name in (found | dict(reversed(common.items()))).items():
                if source.kind == "action" or (group_id, name) not in served:
                    yield Pool(group_id, source, name)


def _exists(library: LibraryModel, found: Found) -> bool:
    if isinstance(found, Preset):
        return True
    contents = library.contents(found.group_id)
    if found.source.kind == "action":
        return contents.is_character
    return sources.pool_of(contents.roller, found.source) is not None


def search(
    library: LibraryModel,
    text: str,
    *,
    name_of: Callable[[Preset], str],
    group_id: int | None,
    most: int,
    actions: Sequence[Pool] = (),
) -> list[Found]:
    """The best first. Among equals, those of the group in use, and then presets before pools.

    `actions` are all that the character in use can do, beyond what is on their sheet.
    """
    query = _Query(text)
    ranked: list[tuple[Rank, bool, Found]] = []
    candidates: list[Found] = [*library.presets.values(), *_pools(library, query, actions)]
    for found in candidates:
        name = name_of(found) if isinstance(found, Preset) else found.name
        if (rank := query.rank(library.groups[found.group_id].name, name)) is not None:
            ranked.append((rank, found.group_id != group_id, found))
    ranked.sort(key=lambda each: each[:2])
    return list(islice((found for *_order, found in ranked if _exists(library, found)), most))
