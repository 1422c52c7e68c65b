"""Translation. Nothing is translated until the window chooses a language, so the command stays English."""

import gettext
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

_ENGLISH = gettext.NullTranslations()
_chosen = _ENGLISH
_for_now = ContextVar[gettext.NullTranslations | None]("catalogue_for_now", default=None)


def use_catalogue(catalogue: gettext.NullTranslations | None) -> None:
    """Chooses the language of all texts. None goes back to English."""
    global _chosen
    _chosen = catalogue or _ENGLISH


def _catalogue() -> gettext.NullTranslations:
    return _for_now.get() or _chosen


def is_english() -> bool:
    return _catalogue() is _ENGLISH


def language_code() -> str:
    """The code in the header of the catalogue in use, such as "de"."""
    return _catalogue().info().get("language", "en")


@contextmanager
def speaking(catalogue: gettext.NullTranslations) -> Iterator[None]:
    """Uses another language inside the block, on this thread alone."""
    token = _for_now.set(catalogue)
    try:
        yield
    finally:
        _for_now.reset(token)


def in_english() -> AbstractContextManager[None]:
    """Uses English inside the block, for stored text, so that a library moves between languages."""
    return speaking(_ENGLISH)


def _(text: str) -> str:
    # To gettext, the empty text is the catalogue's header.
    return _catalogue().gettext(text) if text else ""


def ngettext(one: str, many: str, n: int) -> str:
    return _catalogue().ngettext(one, many, abs(n))


def pgettext(context: str, text: str) -> str:
    """Translates a short text that has several meanings, such as "Force" or "Hit"."""
    return _catalogue().pgettext(context, text)


def N_(text: str) -> str:
    """Marks a text in a table, which `_` translates where it is shown."""
    return text
