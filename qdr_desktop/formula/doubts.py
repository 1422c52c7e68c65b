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
    """An offer to mend a formula.

    `formula` is the whole of it, mended. `spelling` is as much of that as is worth showing.
    """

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
    """A formula cannot be read. Its text offers the `fixes`, and `message` is without them."""

    def __init__(
        self, message: str, span: Span, fixes: Sequence[Fix] = (), *, is_guess: bool = False
    ) -> None:
        """`is_guess` says that the fix is only the nearest known name, which the message names itself."""
        super().__init__(message, "formula")
        self.message, self.span, self.fixes, self.is_guess = message, span, tuple(fixes), is_guess

    def __str__(self) -> str:
        return self.message if self.is_guess else sentences(self.message, _offer(self.fixes))


class MissingVariableError(FormulaError):
    """The formula uses the variable `name`, which its dice bag lacks."""

    name = ""
