"""The Formula tab's input, and its result in words."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from qdr_desktop.dice import Dice
from qdr_desktop.formula.bag import Modifier
from qdr_desktop.formula.language import Formula, Rolled
from qdr_desktop.phrases import number, term
from qdr_desktop.rules.report import DiceRow, Report, Tone

_TOTALS_IN_HEADLINE = 12
_WORST_FIRST: tuple[Tone, ...] = ("bad", "warning")


@dataclass(frozen=True)
class FormulaOutcome:
    """`changes` are the quick modifiers added since: each one's caption, and what it added to each roll."""

    formula: str
    rolls: tuple[Rolled, ...]
    changes: tuple[tuple[str, tuple[int, ...]], ...] = ()

    @property
    def totals(self) -> list[int]:
        return [roll.total + sum(c[index] for _, c in self.changes) for index, roll in enumerate(self.rolls)]

    def modified(self, modifier: Modifier, variables: Mapping[str, int]) -> "FormulaOutcome":
        change = (modifier.caption, tuple(modifier.change(total, variables) for total in self.totals))
        return replace(self, changes=(*self.changes, change))


def roll(formula: Formula, times: int, dice: Dice) -> FormulaOutcome:
    rolls = []
    for _ in range(times):
        dice.spend(formula.term.size)
        rolls.append(formula.roll(dice))
    return FormulaOutcome(formula.text.strip(), tuple(rolls))


def report(outcome: FormulaOutcome) -> Report:
    totals, several = outcome.totals, len(outcome.rolls) > 1
    working, rows = [], []
    for index, rolled in enumerate(outcome.rolls):
        changes = "".join(f" {term(amounts[index])}" for _, amounts in outcome.changes)
        working.append(f"{rolled.text} = {rolled.total}" + (changes and f", then{changes} = {totals[index]}"))
        for source, thrown in rolled.parts:
            label = f"Roll {index + 1}" if several else source if len(rolled.parts) > 1 else ""
            rows.append(DiceRow(label, tuple(thrown.throws), thrown.pips))
    throws = [thrown for rolled in outcome.rolls for _, thrown in rolled.parts]
    notes = [outcome.formula + "".join(f", {caption}" for caption, _ in outcome.changes)]
    if several:
        notes.append(f"{len(totals)} rolls, sum {number(sum(totals))}")
        more = ", …" * (len(totals) > _TOTALS_IN_HEADLINE)
        headline = ", ".join(map(number, totals[:_TOTALS_IN_HEADLINE])) + more
        return Report(headline, " · ".join(notes), tuple(working), tuple(rows))
    alarms = dict.fromkeys(thrown.remark for thrown in throws if thrown.tone != "plain")
    notes += [thrown.remark for thrown in throws if thrown.remark and thrown.tone == "plain"]
    tone: Tone = next(
        (tone for tone in _WORST_FIRST if any(thrown.tone == tone for thrown in throws)), "plain"
    )
    return Report(
        ", ".join([number(totals[0]), *alarms]), " · ".join(notes), tuple(working), tuple(rows), tone
    )
