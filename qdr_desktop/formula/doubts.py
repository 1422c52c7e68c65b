"""What is said of a formula that is refused or doubtful, with the spellings that would settle it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.phrases import quoted, sentences

Span = tuple[int, int]
LONGEST_SPELLING = 48


class Fix(NamedTuple):
    """`formula` is the whole of it, mended. `spelling` is as much of that as is worth showing."""

    formula: str
    spelling: str


def _offer(fixes: Sequence[Fix]) -> str:
    spellings = [quoted(fix.spelling, LONGEST_SPELLING) for fix in fixes]
    if len(spellings) > 1:
        return _("Did you mean {some} or {last}?").format(some=", ".join(spellings[:-1]), last=spellings[-1])
    return _("Did you mean {spelling}?").format(spelling=spellings[0]) if spellings else ""


@dataclass(frozen=True)
class Note:
    """How a doubtful formula was read. It is put into words late, as formulas are kept across languages."""

    template: str
    pieces: Mapping[str, str]
    fixes: tuple[Fix, ...] = ()

    @property
    def message(self) -> str:
        return _(self.template).format_map({name: quoted(text) for name, text in self.pieces.items()})

    @property
    def text(self) -> str:
        return sentences(self.message, _offer(self.fixes))


class FormulaError(InputError):
    """Its text ends by offering the `fixes`; `message` is for where they are buttons."""

    def __init__(self, message: str, span: Span, fixes: Sequence[Fix] = (), *, offered: bool = False) -> None:
        """`offered` says that the message names the fix itself."""
        super().__init__(message if offered else sentences(message, _offer(fixes)), "formula")
        self.message, self.span, self.fixes = message, span, tuple(fixes)
