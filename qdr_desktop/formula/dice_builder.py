"""The part of the builder that reads dice and groups, and notes where they may not be what was meant."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from qdr_desktop.dice import MAX_FACES
from qdr_desktop.formula import pitfalls
from qdr_desktop.formula.doubts import Fix, FormulaError, Span
from qdr_desktop.formula.parser import SIGN, Node, kind_of, span_of
from qdr_desktop.formula.pools.compare import plain_sign
from qdr_desktop.formula.pools.dice import Listed, PoolDie
from qdr_desktop.formula.pools.endings import Endings
from qdr_desktop.formula.pools.pool import KEEP_ALL, Keep
from qdr_desktop.formula.pools.spelling import STEPS, SYNONYMS, Spelled, Step, as_comparison, read_endings
from qdr_desktop.formula.source import Source
from qdr_desktop.formula.terms import Constant, Sum, Term
from qdr_desktop.formula.throwing import FUDGE, Braces, Group, Throwing
from qdr_desktop.i18n import _
from qdr_desktop.phrases import grouped, quoted

Build = Callable[[Node, int], Term]
_ENDING = re.compile(rf"^(.*?)({SIGN}|)([0-9]*)$")
_RUN = re.compile(r"\s*([+-]?[0-9]+)\s*(?:\.\.\s*([+-]?[0-9]+)\s*)?")
_PLAIN_D20 = re.compile(r"1?\s*[dwt]\s*20", re.IGNORECASE)
# The endings that a die letter has always been able to follow.
_BEFORE_A_DIE = re.compile(r"\s*!?\s*((k[hl]?|d[hl])[0-9]*)?\s*", re.IGNORECASE)


def sign_of(tokens: Iterable[Node]) -> int:
    return -1 if sum(token == "-" for token in tokens) % 2 else 1


def _listed(token: Node) -> Listed:
    runs = []
    for item in token[1:-1].split(","):
        if not (found := _RUN.fullmatch(item)):
            message = _("List the faces as whole numbers and ranges, as in {example}.")
            raise FormulaError(message.format(example="d{0,1,3..5}"), span_of(token))
        first, last = int(found[1]), int(found[2] or found[1])
        if max(abs(first), abs(last)) > MAX_FACES:
            message = _("A face cannot pass the limit of {limit}.")
            raise FormulaError(message.format(limit=grouped(MAX_FACES)), span_of(token))
        runs.append(range(first, last + 1) if first <= last else range(first, last - 1, -1))
    die = Listed(tuple(runs))
    if die.sides > MAX_FACES:
        message = _("This die passes the limit of {limit} faces.")
        raise FormulaError(message.format(limit=grouped(MAX_FACES)), span_of(token))
    return die


def _split(node: Node) -> tuple[list[Node], list[Node]]:
    """A throw's or a group's own children, and its endings."""
    endings = [child for child in node.children if kind_of(child) == "ending"]
    return node.children[: len(node.children) - len(endings)], endings


class DiceBuilder:
    """`fills` holds the spans of what fills a formula, a bracket or an argument."""

    def __init__(self, source: Source, build: Build, whole: Build) -> None:
        self._source, self._build, self._whole = source, build, whole
        self._advantage: Node | None = None  # the last word, until it has found its d20
        self._crit: Node | None = None
        self._has_doubled = False
        self._roll_span = (0, 0)
        self.fills: set[Span] = set()

    def start(self, formula: Node, last_word: Node | None) -> None:
        is_crit = last_word is not None and last_word.casefold() == "crit"
        self._advantage, self._crit = (None, last_word) if is_crit else (last_word, None)
        self._roll_span, self._has_doubled = span_of(formula), False
        if not last_word:
            pitfalls.note_signed_d20(self._source, self._roll_span)

    def finish(self) -> None:
        if self._advantage:
            message = _("{word} needs a plain d20 or 1d20 to roll twice.")
            raise FormulaError(message.format(word=quoted(self._advantage)), span_of(self._advantage))

        if not self._has_doubled:
            self.refuse_crit()

    def refuse_crit(self) -> None:
        """Called for what has no plain double. It does nothing in a roll that does not end in crit."""
        if self._crit:
            message = _("{word} needs a fixed number of dice to double, with no keep and no game's function.")
            raise FormulaError(message.format(word=quoted(self._crit)), span_of(self._crit))

    def _doubled(self, count: Term, faces: Term, endings: Endings) -> tuple[Term, Endings]:
        if not (count.fixed and faces.fixed) or endings.total.keep != KEEP_ALL:
            self.refuse_crit()
        self._has_doubled = True
        worked_out = endings.worked_out or not isinstance(count, Constant) or bool(count.name)
        twice = Constant((count.span[0], count.span[0]), 2 * int(count.lowest))
        return twice, replace(endings, is_as_typed=False, worked_out=worked_out)

    def _spelled(self, node: Node, depth: int) -> Spelled:
        token, *value = node.children
        ((word, sign, digits),) = _ENDING.findall(token.casefold())
        word, number = SYNONYMS.get(word, word), int(digits) if digits else None
        if word not in STEPS:
            raise FormulaError(_("{text} has no meaning here.").format(text=quoted(token)), span_of(token))
        if not value:
            return Spelled(span_of(node), word, plain_sign(sign), digits, number)
        term, span = self._build(value[0], depth), span_of(value[0])
        if not term.fixed or term.lowest != int(term.lowest):
            ending = Spelled(span_of(node), word, plain_sign(sign), self._source.at(span), None)
            fixes = [] if word else [as_comparison(self._source, ending)]
            raise FormulaError(_("An ending takes a whole number, with no dice in it."), span, fixes)
        return Spelled(span_of(node), word, plain_sign(sign), self._source.at(span), int(term.lowest))

    def _die(self, span: Span, children: list[Node], depth: int) -> tuple[Term, PoolDie | None]:
        """The number of faces, and the die itself if they are not numbered from 1."""
        kind = kind_of(children[-1])
        if kind.endswith("FUDGE"):
            return Constant(span, 3), FUDGE
        if kind == "LISTED":
            die = _listed(children[-1])
            return Constant(span, die.sides), die
        if kind == "PERCENT":
            return Constant(span_of(children[-1]), 100), None
        faces = self._build(children[-1], depth)
        if sign_of(children[1:-1]) < 0:
            return Sum((span_of(children[1])[0], span_of(children[-1])[1]), [(-1, faces)]), None
        return faces, None

    def _refuse_die_after(self, start: int, earlier: Node, throw: Node) -> None:
        source, (_own, endings) = self._source, _split(earlier)
        end = span_of(earlier)[1]
        spelling = source.at((span_of(endings[0])[0], end)) if endings else ""
        if kind_of(earlier) == "throw" and _BEFORE_A_DIE.fullmatch(spelling):
            return
        fixes = pitfalls.other_readings(source, (start, end), span_of(throw), fills=False, alone=False)
        if endings and not (last := self._spelled(endings[-1], 0)).word:
            fixes = [as_comparison(source, last), fixes[-1]]
        message = _("A die cannot follow this ending or group directly.")
        raise FormulaError(message, span_of(throw), fixes)

    def throws(self, node: Node, depth: int) -> Term:
        """2d6, or dice of dice such as 2d6d4, where each further operator is one more level."""
        whole, counted = span_of(node), kind_of(node) == "dice"
        throws = node.children[1:] if counted else node.children
        depth += len(throws) - 1
        for earlier, throw in zip(node.children, node.children[1:], strict=False):
            if kind_of(earlier) in ("throw", "group"):
                self._refuse_die_after(whole[0], earlier, throw)
        term = self._build(node.children[0], depth) if counted else Constant((whole[0], whole[0]), 1)
        for index, throw in enumerate(throws):
            if index:
                fills, alone = whole in self.fills, whole == self._roll_span
                pitfalls.note_dice_of_dice(self._source, term.span, span_of(throw), fills=fills, alone=alone)
            term = self._throw((whole[0], span_of(throw)[1]), term, throw, depth)
        return term

    def _throw(self, span: Span, count: Term, throw: Node, depth: int) -> Throwing:
        source, (own, nodes) = self._source, _split(throw)
        faces, special = self._die(span, own, depth)
        spelled, noted = [self._spelled(node, depth) for node in nodes], len(source.notes)
        die_span = (span[0], span_of(own[-1])[1])
        highlights = [ending for ending in spelled if ending.step == Step.HIGHLIGHT]
        spelled = [ending for ending in spelled if ending.step != Step.HIGHLIGHT]
        keeps = any(ending.step == Step.KEEP for ending in spelled)
        is_lone_d20 = faces.lowest == faces.highest == 20 and (count.highest == 1 or keeps)
        endings = read_endings(source, spelled, is_lone_d20=is_lone_d20)
        if highlights:
            pitfalls.note_highlights(source, highlights)
            endings = replace(endings, is_as_typed=False)
        if self._crit:
            count, endings = self._doubled(count, faces, endings)
        if self._advantage and _PLAIN_D20.fullmatch(source.at(die_span)) and not any(e.word for e in spelled):
            keep = Keep(highest=1) if self._advantage.casefold() == "adv" else Keep(lowest=1)
            count, endings = (
                Constant((span[0], span[0]), 2),
                replace(endings, total=replace(endings.total, keep=keep)),
            )
            self._advantage = None
        try:
            term = Throwing(span, count, faces, endings, special)
        except FormulaError as error:
            # 1d6x10 cannot explode, so its other reading is all the likelier.
            others = [note.fixes[0] for note in source.notes[noted:] if note.fixes]
            raise FormulaError(error.message, error.span, others) from None
        pitfalls.note_negative_keep(source, spelled)
        pitfalls.note_odd_die(source, term, die_span, (span_of(own[0])[1], die_span[1]))
        pitfalls.check_bare_count(source, term, spelled, fills=span in self.fills)
        return term

    def group(self, node: Node, depth: int) -> Term:
        source, span, (own, nodes) = self._source, span_of(node), _split(node)
        parts = [self._whole(part, depth + 1) for part in own[1:-1]]
        spelled = [self._spelled(ending, depth) for ending in nodes]
        self._check_group(own, spelled)
        if not spelled:
            return Braces(span, [(1, part) for part in parts])
        term = Group(span, parts, read_endings(source, spelled).total)
        pitfalls.check_bare_count(source, term, spelled, fills=span in self.fills)
        return term

    def _unwrapped(self, braces: Span, dice: Node, first: Spelled) -> list[Fix]:
        """{5d10!!}>=8 with its ending put on the dice, where it must not become part of one of theirs."""
        if kind_of(dice) not in ("dice", "uncounted") or first.step not in (Step.KEEP, Step.COUNT):
            return []
        source, (start, end) = self._source, span_of(dice)
        text, endings = source.at((start, end)), [self._spelled(e, 0) for e in _split(dice.children[-1])[1]]
        if first.step == Step.KEEP:
            for ending in (ending for ending in endings if ending.word == "!"):  # a keep would make it !!
                text = source.at((start, ending.span[0])) + "x" + source.at((ending.span[0] + 1, end))
        elif endings and not first.word:
            text += "cs"
        return [source.fix(braces, text)]

    def _check_group(self, own: list[Node], spelled: Sequence[Spelled]) -> None:
        source, span = self._source, (span_of(own[0])[0], span_of(own[-1])[1])
        inside = source.at((span[0] + 1, span[1] - 1))
        if own[0] == "(" and not any(ending.step == Step.KEEP for ending in spelled):
            message = _("A list in round brackets needs a keep after it. Braces sum or count their parts.")
            raise FormulaError(message, span, [source.fix(span, f"{{{inside}}}")])
        if spelled and len(own) == 3:
            first = spelled[0]
            fixes = self._unwrapped(span, own[1], first)
            if not first.word:
                fixes.append(
                    source.fix((span[0], first.span[1]), f"({inside}) {first.sign} {first.argument}")
                )
            message = _(
                "Rollers disagree on an ending after a group of one part: it may mean its dice or its sum."
            )
            raise FormulaError(message, (span[0], spelled[-1].span[1]), fixes)
        for ending in spelled:
            if ending.step < Step.KEEP or ending.step == Step.HIGHLIGHT:
                fixes = [as_comparison(source, ending)] if (ending.word, ending.sign) == ("!", "=") else []
                if ending.word == "x" and ending.argument and not ending.sign:
                    fixes = [source.fix(ending.span, f"*{ending.argument}")]
                raise FormulaError(
                    _("The parts of a group can only be kept, dropped or counted."), ending.span, fixes
                )
