"""The way in: read a formula, then roll it or ask for its odds."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.formula import foreign
from qdr_desktop.formula.builder import Builder
from qdr_desktop.formula.choices import Attack, Comparison
from qdr_desktop.formula.doubts import FormulaError, Note, Span
from qdr_desktop.formula.functions.games import Vampire
from qdr_desktop.formula.functions.successes import Shadowrun4
from qdr_desktop.formula.grades import Game
from qdr_desktop.formula.macros import Macro, Query
from qdr_desktop.formula.offers import OfferCheck
from qdr_desktop.formula.outcome import Compared, Part, Remark, Rolled, written
from qdr_desktop.formula.parser import span_of, syntax_tree
from qdr_desktop.formula.source import MAX_LENGTH, Source, check_length, tidy
from qdr_desktop.formula.terms import Call, Labelled, Term, Trace
from qdr_desktop.formula.throwing import Throwing
from qdr_desktop.i18n import N_, _
from qdr_desktop.limits import plain_signs
from qdr_desktop.odds.distribution import Number
from qdr_desktop.odds.summary import Summary

_NATURALS: dict[int, Remark] = {20: "natural_20", 1: "natural_1"}


class FormulaOdds(NamedTuple):
    """The odds of a formula.

    `hit` is for a comparison or an attack, critical hits included. The totals are grades of a `game`.
    """

    totals: Summary
    glitch: float | None = None
    critical_glitch: float | None = None
    hit: float | None = None
    critical_hit: float | None = None
    is_test: bool = False
    game: Game | None = None
    messy: float | None = None
    bestial: float | None = None


@dataclass(frozen=True)
class OneRoll:
    """What stands between semicolons. `span` is its place in `code`, less an adv or dis that `text` holds."""

    code: str
    span: Span
    text: str
    term: Term

    @cached_property
    def _core(self) -> Term:
        return self.term.parts[0] if isinstance(self.term, Labelled) else self.term

    @cached_property
    def _game(self) -> Game | None:
        return self._core.function.graded_as if isinstance(self._core, Call) else None

    @cached_property
    def _is_attack(self) -> bool:
        return isinstance(self._core, Attack)

    @cached_property
    def is_test(self) -> bool:
        """Whether it gives 1 for a hit and 0 for a miss."""
        core = self._core
        if isinstance(core, Throwing) and (count := core.endings.total.count):
            return core.most_kept == 1 and core.bounded and not count.failure
        return isinstance(core, Comparison)

    def roll(self, dice: Dice) -> Rolled:
        trace = Trace()
        exact = self.term.roll(dice, trace)
        total, code = int(exact), self.code
        # An outer call comes after the calls inside it, and its text stands for them too.
        pieces, parts, done_from = [], [], self.span[1]
        for index in reversed(range(len(trace.thrown))):
            (start, end), thrown = trace.thrown[index]
            if seen := end <= done_from:
                pieces += [code[end:done_from], thrown.text]
                done_from = start
            if thrown.throws:
                label, unseen = trace.label_of.get(index, ""), "" if seen else thrown.text
                throws = tuple(thrown.throws)
                parts.append(
                    Part(code[start:end], int(thrown.value), throws, thrown.pips, label, unseen, thrown.body)
                )
        return Rolled(
            total,
            code[self.span[0] : done_from] + "".join(reversed(pieces)),
            self.text,
            tuple(reversed(parts)),
            exact="" if exact == total else written(exact),
            subtotals=_subtotals(trace) if trace.labels else (),
            remarks=_remarks(trace),
            is_test=self.is_test,
            compared=self._compared(trace) if self.is_test else None,
            graded=trace.thrown[-1][1].graded if self._game else None,
            to_hit=trace.to_hit if self._is_attack else None,
        )

    def _compared(self, trace: Trace) -> Compared | None:
        if isinstance(self._core, Throwing) and (count := self._core.endings.total.count):
            face = next((t.value for t in trace.thrown[-1][1].throws if not t.dropped), 0)
            return Compared(str(face), count.success.sign, str(count.success.number))
        return trace.compared

    def odds(self) -> FormulaOdds:
        core, totals = self._core, Summary.of(self.term.odds().truncated())
        if isinstance(core, Call) and issubclass(core.function, Shadowrun4):
            glitches = core.odds_of(Shadowrun4.glitch_odds)
            return FormulaOdds(totals, glitches.at_least(1), glitches.at_least(2))
        if isinstance(core, Call) and issubclass(core.function, Vampire):
            messy, bestial = core.odds_of(Vampire.messy_odds), core.odds_of(Vampire.bestial_odds)
            return FormulaOdds(totals, game=self._game, messy=messy.at_least(1), bestial=bestial.at_least(1))
        if isinstance(core, Attack):
            branches = core.branch_odds()
            return FormulaOdds(
                totals, hit=branches.at_least(Attack.HIT), critical_hit=branches.at_least(Attack.CRITICAL)
            )
        if self.is_test:
            return FormulaOdds(totals, hit=totals.totals.at_least(1), is_test=True)
        return FormulaOdds(totals, game=self._game)


def _subtotals(trace: Trace) -> tuple[tuple[str, str], ...]:
    sums: dict[str, Number] = {}
    for label, value in trace.labels:
        sums[label] = sums.get(label, 0) + value
    return tuple((label, written(value)) for label, value in sums.items())


def _remarks(trace: Trace) -> tuple[Remark, ...]:
    remarks, naturals = trace.remarks, []
    for _span, thrown in trace.thrown:
        remarks += thrown.remarks
        if thrown.natural is not None:
            naturals.append(thrown.natural)
    if len(naturals) == 1 and naturals[0] in _NATURALS:
        remarks.append(_NATURALS[naturals[0]])
    return tuple(dict.fromkeys(remarks)) if remarks else ()


@dataclass(frozen=True)
class Formula:
    """All that was typed: its `rolls` are made `repeats` times over. `variables` are those that it names.

    Its `queries` were answered when it was read. A formula that `is_secret` is not sent to the chat.
    """

    text: str
    rolls: tuple[OneRoll, ...]
    repeats: int
    comment: str
    notes: tuple[Note, ...]
    variables: tuple[tuple[str, int], ...]
    is_several: bool
    is_secret: bool
    queries: tuple[Query, ...] = ()

    @property
    def term(self) -> Term:
        if self.is_several:
            raise InputError(_("This takes one roll, and not several."), "formula")
        return self.rolls[0].term

    def roll_each(self, dice: Dice, times: int = 1) -> list[Rolled]:
        rounds = times * self.repeats
        # Each roll makes a record, which costs about as much again as its arithmetic.
        dice.spend(rounds * sum(10 + 2 * roll.term.size for roll in self.rolls) if rounds > 1 else 0)
        return [roll.roll(dice) for index in range(rounds) for roll in self.rolls]

    def roll(self, dice: Dice) -> Rolled:
        """Several rolls come back as one, with their sum."""
        if not self.is_several:
            return self.rolls[0].roll(dice)
        each = self.roll_each(dice)
        return Rolled(sum(rolled.total for rolled in each), "; ".join(rolled.text for rolled in each))

    def odds(self) -> FormulaOdds:
        """Works out the odds of one roll, however often it is repeated."""
        if len(self.rolls) > 1:
            raise InputError(_("Each of these rolls has odds of its own. Ask for one at a time."), "formula")
        return self.rolls[0].odds()


def _note_repeats(source: Source, rolls: list[OneRoll]) -> None:
    if not (span := source.repeats_span):
        return
    typed = source.typed[span[0] : span[1]].strip()
    if len(rolls) > 1:
        source.note(N_("{repeats} repeats all of these rolls, and not only the first."), repeats=typed)
    elif rolls[0].term.fixed or source.code[span[1]] == "(":
        times = source.fix(span, f"{source.repeats}*")
        source.note(N_("{repeats} repeats the roll, and does not multiply it."), times, repeats=typed)


def _plain_formula(text: str, variables: Mapping[str, int]) -> Formula:
    """Reads a text with no macro in it. Its offers are not yet checked."""
    source = tidy(text, variables)
    builder, tree, rolls = Builder(source, variables), syntax_tree(source), []
    builder.check_variables(tree)
    for node in tree.children:
        rolls.append(
            OneRoll(source.code, span_of(node.children[0]), source.at(span_of(node)), builder.roll(node))
        )
    _note_repeats(source, rolls)
    return Formula(
        text,
        tuple(rolls),
        source.repeats,
        source.comment,
        tuple({(note.template, *note.pieces.values()): note for note in source.notes}.values()),
        tuple(builder.used.items()),
        is_several=len(rolls) > 1 or source.repeats_span is not None,
        is_secret=source.is_secret,
    )


def _notes(formula: Formula, macro: Macro, check: OfferCheck) -> list[Note]:
    notes = list(formula.notes)
    if notes and (maiden := foreign.dice_maiden_fix(macro.text)):  # to mend half of it would change its sense
        notes = [replace(notes[0], fixes=(maiden,))]
    return [replace(note, fixes=tuple(map(macro.typed_fix, check.sound(note.fixes)))) for note in notes]


def _query_note(query: Query) -> Note:
    template = N_("The window asks for {prompt} at each roll. The odds and the command take {default}.")
    return Note(template, {"prompt": query.prompt, "default": query.caption_of(query.default)})


@lru_cache(maxsize=128)
def _read(text: str, variables: tuple[tuple[str, int], ...], answers: tuple[tuple[str, str], ...]) -> Formula:
    check_length(text)
    values = {plain_signs(name).casefold(): value for name, value in variables}
    macro, read_plain = Macro(text, dict(answers)), partial(_plain_formula, variables=values)
    check = OfferCheck(read_plain)
    check_length(macro.text)
    try:
        formula = read_plain(macro.text)
    except FormulaError as first_error:
        error = foreign.better_error(macro.text, first_error, values, read_plain)
        error.span = macro.typed_span(error.span)
        error.fixes = tuple(map(macro.typed_fix, check.sound(error.fixes)))
        raise error from None
    notes = (*_notes(formula, macro, check), *map(_query_note, macro.queries))
    return replace(formula, text=text, notes=notes, queries=macro.queries)


def read(
    text: str, variables: Mapping[str, int] | None = None, answers: Mapping[str, str] | None = None
) -> Formula:
    """Reads a formula. `answers` are to the formula's queries, by their prompts."""
    return _read(
        text, tuple(variables.items()) if variables else (), tuple(answers.items()) if answers else ()
    )


def queries_of(text: str) -> tuple[Query, ...]:
    """What the formula asks before it rolls, even if it could not be read with the default answers."""
    return Macro(text, {}).queries if len(text) <= MAX_LENGTH else ()


def fault(text: str, variables: Mapping[str, int]) -> str:
    """Why it cannot be read, or empty."""
    try:
        read(text, variables)
    except InputError as error:
        return str(error)
    return ""
