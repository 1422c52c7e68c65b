"""The way in: read a formula, then roll it or ask for its odds."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.formula.builder import build
from qdr_desktop.formula.functions.base import Thrown
from qdr_desktop.formula.functions.successes import Shadowrun4
from qdr_desktop.formula.parser import syntax_tree, tidy
from qdr_desktop.formula.terms import Call, Term, Trace
from qdr_desktop.odds.summary import Summary


class Rolled(NamedTuple):
    """`parts` pairs each stretch of the formula that threw dice with what it threw."""

    total: int
    text: str
    parts: list[tuple[str, Thrown]]


class FormulaOdds(NamedTuple):
    totals: Summary
    glitch: float | None = None
    critical_glitch: float | None = None


@dataclass(frozen=True)
class Formula:
    text: str
    term: Term

    def roll(self, dice: Dice) -> Rolled:
        trace: Trace = []
        total = int(self.term.roll(dice, trace))
        # An outer call comes after the calls inside it, and its text stands for them too.
        pieces, done_from = [], len(self.text)
        for (start, end), thrown in reversed(trace):
            if end <= done_from:
                pieces += [self.text[end:done_from], thrown.text]
                done_from = start
        text = (self.text[:done_from] + "".join(reversed(pieces))).strip()
        return Rolled(total, text, [(self.text[a:b], thrown) for (a, b), thrown in trace if thrown.throws])

    def odds(self) -> FormulaOdds:
        term = self.term
        totals = Summary.of(term.odds().truncated())
        if isinstance(term, Call) and issubclass(term.function, Shadowrun4):
            glitches = term.odds_of(Shadowrun4.glitch_odds)
            return FormulaOdds(totals, glitches.at_least(1), glitches.at_least(2))
        return FormulaOdds(totals)


@lru_cache(maxsize=128)
def _read(text: str, variables: tuple[tuple[str, int], ...]) -> Formula:
    text = tidy(text)
    return Formula(text, build(syntax_tree(text), {name.casefold(): value for name, value in variables}))


def read(text: str, variables: Mapping[str, int] | None = None) -> Formula:
    return _read(text, tuple(variables.items()) if variables else ())


def fault(text: str, variables: Mapping[str, int]) -> str:
    """Why it cannot be read, or empty."""
    try:
        read(text, variables)
    except InputError as error:
        return str(error)
    return ""
