"""The books' skills, weapons, spells and traditions. The rules know them by their English names."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from qdr_desktop.i18n import pgettext
from qdr_desktop.phrases import alphabetical

K = TypeVar("K")
CONTEXT = "book name"


@lru_cache(maxsize=2048)
def name_key(name: str) -> str:
    """Names that differ only in letter case or spacing have the same key."""
    return " ".join(name.casefold().split())


def translated_name(name: str) -> str:
    """A name of the user's own is in no catalogue, and stays as it is."""
    return pgettext(CONTEXT, name) if name else ""


def in_shown_order(names: Iterable[str]) -> list[str]:
    """Sorts the rules' names by their translations."""
    return sorted(names, key=lambda name: alphabetical(translated_name(name)))


def english_name(typed: str, known: Iterable[str]) -> str:
    """The known name whose translation was typed, or else what was typed."""
    key = name_key(typed)
    translations = ((name, translated_name(name)) for name in known)
    return next((name for name, own in translations if own != name and name_key(own) == key), typed)


def name_and_rating(typed: str) -> tuple[str, str]:
    """Splits a text such as "Pistols 4". The rating is empty if none was typed."""
    found = re.fullmatch(r"(.*?[^\d\s])\s*(\d+)", typed.strip())
    return (found[1], found[2]) if found else (typed.strip(), "")


def found_by_name(text: str, names: Mapping[K, str]) -> K | None:
    """The key of the one with that name, or else of the first whose name holds the text."""
    wanted = name_key(text)
    exact = [key for key, name in names.items() if name_key(name) == wanted]
    return next(
        iter(exact or [key for key, name in names.items() if wanted and wanted in name_key(name)]), None
    )
