"""The presets of a first start, named in the window's language."""

from collections.abc import Iterator
from typing import Any

from qdr_desktop.assets import resource
from qdr_desktop.i18n import _
from qdr_desktop.storage.exchange.formats import files, own
from qdr_desktop.storage.exchange.transfer import Export

# A skill's name is how the rules find it, so it stays as it is wherever it stands.
_RULES_KEYS = ("skills", "source")
_WORD_KEYS = ("name", "projectile_name", "note", "specialisation")


def _texts(value: Any) -> Iterator[tuple[dict[str, Any], str]]:
    """Yields each object that holds a text for people, with that text's key."""
    if isinstance(value, list):
        for item in value:
            yield from _texts(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            if key in _WORD_KEYS and item:
                yield value, key
            elif key == "skills":  # a preset that is built on a skill repeats its specialisation
                yield from ((skill, "specialisation") for skill in item if skill.get("specialisation"))
            elif key not in _RULES_KEYS:
                yield from _texts(item)


def _document() -> Any:
    return files.read_json(resource("examples.qdrpresets").read_text(encoding="utf-8"))


def example_texts() -> list[str]:
    return [holder[key] for holder, key in _texts(_document())]


def is_example(group: str, preset: str) -> bool:
    """Goes by the names, in English or in the window's language."""
    names = {name for text in example_texts() for name in (text, _(text))}
    return group in names and preset in names


def examples() -> Export:
    document = _document()
    for holder, key in _texts(document):
        holder[key] = _(holder[key])
    return own.read(document)
