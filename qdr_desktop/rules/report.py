"""A roll as it is shown, logged and copied: the same shape for every game."""

from typing import Literal

from msgspec import Struct

Tone = Literal["plain", "good", "warning", "bad"]


class Throw(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One throw of one die. The log stores its fields by position, so a new field goes last."""

    value: int
    hit: bool = False
    failure: bool = False
    extra: bool = False
    dropped: bool = False


class DiceRow(Struct, frozen=True):
    """Dice that belong together. `pips` says that they are six-sided."""

    label: str
    throws: tuple[Throw, ...]
    pips: bool = True
    tone: Tone = "plain"  # of its label


class Report(Struct, frozen=True):
    """`for_chat` has the sentences that the chat gets in place of the working.

    They say what the table needs to trust a roll: its pool with the terms, Edge spent, hits bought.
    """

    headline: str
    detail: str = ""
    working: tuple[str, ...] = ()
    rows: tuple[DiceRow, ...] = ()
    tone: Tone = "plain"
    for_chat: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return "\n".join(line for line in (self.headline, self.detail, *self.working) if line)


def plain_row(label: str, faces: tuple[int, ...], pips: bool = True) -> DiceRow:
    return DiceRow(label, tuple(Throw(face) for face in faces), pips)
