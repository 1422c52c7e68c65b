"""The marks on logged rolls that do not count."""

from typing import Literal

from qdr_desktop.i18n import N_, _

Mark = Literal["", "discarded", "undone", "rolled_again"]  # a roll that counts has the empty one

_WORDS: dict[str, str] = {
    "discarded": N_("Discarded: {result}"),
    "undone": N_("Undone: {result}"),
    "rolled_again": N_("Replaced: {result}"),
}


def marked(result: str, mark: str) -> str:
    """Puts the mark in front of a roll's result, so that nobody takes it for one that counts."""
    return _(_WORDS[mark]).format(result=result) if mark in _WORDS else result
