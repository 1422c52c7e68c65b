"""Endings as they are typed. Where other rollers disagree, this refuses, or notes how it read them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise

from qdr_desktop.dice import MAX_FACES
from qdr_desktop.formula.doubts import Fix, FormulaError, Span
from qdr_desktop.formula.pools.compare import Compare, near
from qdr_desktop.formula.pools.endings import Endings, Explosion, Reroll
from qdr_desktop.formula.pools.pool import KEEP_ALL, Count, Keep, Total
from qdr_desktop.formula.source import Source
from qdr_desktop.i18n import N_, _
from qdr_desktop.phrases import grouped, quoted


class Step(IntEnum):
    """The kinds of ending, in the order that they are written and applied."""

    REROLL, EXPLODE, CLAMP, KEEP, COUNT, FAILURE, HIGHLIGHT = range(7)


STEPS = {
    **dict.fromkeys(["r", "ro", "rr"], Step.REROLL),
    **dict.fromkeys(["!", "!!", "!p", "!!p", "x", "xo", "e"], Step.EXPLODE),
    **dict.fromkeys(["min", "max"], Step.CLAMP),
    **dict.fromkeys(["kh", "kl", "dh", "dl"], Step.KEEP),
    **dict.fromkeys(["", "cs"], Step.COUNT),
    "f": Step.FAILURE,
    "cf": Step.HIGHLIGHT,
}
SYNONYMS = {"mi": "min", "ma": "max", "k": "kh", "ph": "dh", "pl": "dl", "df": "f"}
MAX_ENDINGS = 16
_STRICT_AFTER = ("rr", "x", "xo", "e")  # Roll20, which reads > as ≥, has none of these


@dataclass(frozen=True)
class Spelled:
    """One ending. `word` is a key of STEPS, empty for a bare count, and `argument` is its number as typed."""

    span: Span
    word: str
    sign: str
    argument: str
    number: int | None

    @property
    def step(self) -> Step:
        return STEPS[self.word]

    @property
    def point(self) -> Compare | None:
        return None if self.number is None else Compare(self.sign or "=", self.number)

    def inclusive_points(self) -> list[str]:
        """Spells the test as other rollers may mean it: a strict sign has two readings."""
        if self.sign not in ("<", ">") or self.number is None:
            return [self.sign + self.argument]
        step = 1 if self.sign == ">" else -1
        moved = str(self.number + step) if self.argument.isdigit() else f"{self.argument}{step:+}"
        return [f"{self.sign}={moved if moved.isdigit() else f'({moved})'}", f"{self.sign}={self.argument}"]


def as_comparison(source: Source, ending: Spelled) -> Fix:
    """The same sign with spaces around it, where it compares totals."""
    sign = "!=" if ending.word == "!" else ending.sign
    return source.fix(ending.span, f" {sign} {ending.argument}".rstrip())


def _refuse(source: Source, ending: Spelled, message: str, *fixes: Fix) -> FormulaError:
    return FormulaError(message.format(ending=quoted(source.at(ending.span))), ending.span, fixes)


def _check_number(source: Source, ending: Spelled) -> None:
    if ending.number is None and (ending.sign or ending.step in (Step.CLAMP, Step.COUNT, Step.FAILURE)):
        fixes = []
        if later := re.compile(r"\s*(-?)\s*([0-9]+)").match(source.code, ending.span[1]):
            fixes.append(source.fix(later.span(), f"(-{later[2]})" if later[1] else later[2]))
        if not ending.word:
            fixes.append(as_comparison(source, ending))
        message = _("{ending} needs a number right after it, with no space. A negative one needs brackets.")
        raise _refuse(source, ending, message, *fixes)
    if ending.step == Step.KEEP and (ending.number or 0) < 0:
        raise _refuse(source, ending, _("{ending} cannot keep or drop fewer than no dice."))
    if ending.step == Step.CLAMP and abs(ending.number or 0) > MAX_FACES:
        message = _("A face cannot pass the limit of {limit}.").format(limit=grouped(MAX_FACES))
        raise _refuse(source, ending, message)


def _check_meaning(source: Source, ending: Spelled, is_lone_d20: bool) -> None:
    points = ending.inclusive_points()
    if ending.word == "r":
        fixes = [source.fix(ending.span, word + point) for word in ("ro", "rr") for point in points]
        message = _(
            "Rollers disagree on {ending}: “ro” rerolls once, and “rr” until the die shows otherwise."
        )
        raise _refuse(source, ending, message, *fixes)
    if len(points) > 1 and ending.word not in _STRICT_AFTER:
        fixes = [source.fix(ending.span, ending.word + point) for point in points]
        if ending.word == "cs" and is_lone_d20:
            message = _("In Roll20, {ending} only colours a critical hit. Here it would count successes.")
            raise _refuse(source, ending, message, source.fix(ending.span, ""), *fixes)
        if not ending.word:
            fixes.append(as_comparison(source, ending))
        raise _refuse(source, ending, _("Rollers disagree on whether {ending} includes the number."), *fixes)


def _may_follow(earlier: Spelled, later: Spelled) -> bool:
    if earlier.step == later.step == Step.REROLL:
        return earlier.word == later.word
    if earlier.step == later.step:
        return {earlier.word, later.word} in ({"min", "max"}, {"dh", "dl"})
    return earlier.step < later.step or (later.step == Step.EXPLODE and earlier.step >= Step.COUNT)


def _in_order(source: Source, endings: Sequence[Spelled]) -> str:
    text, takes_a_point = "", False
    for ending in sorted(endings, key=lambda ending: ending.step):
        if takes_a_point and not ending.word:  # a bare count would be read as that point
            text += "cs"
        text += source.at(ending.span)
        takes_a_point = ending.step == Step.EXPLODE or (ending.step == Step.REROLL and not ending.point)
    return text


def _check_order(source: Source, endings: Sequence[Spelled]) -> None:
    for index, later in enumerate(endings):
        for earlier in endings[:index]:
            if earlier.step == later.step == Step.KEEP and {earlier.word[0], later.word[0]} == {"k", "d"}:
                message = _("Rollers disagree on a keep with a drop. Drop at both ends with “dh” and “dl”.")
                raise _refuse(source, later, message)
            if {earlier.step, later.step} == {Step.EXPLODE, Step.CLAMP}:
                raise _refuse(source, later, _("A die that explodes cannot also have a least or a most."))
            if _may_follow(earlier, later):
                continue
            if earlier.step == later.step:
                raise _refuse(source, later, _("{ending} is a second ending of the same kind."))
            fixes = [source.fix((endings[0].span[0], endings[-1].span[1]), _in_order(source, endings))]
            if (later.word, later.sign) == ("!", "="):
                fixes.append(as_comparison(source, later))
            message = _(
                "{ending} comes too late: endings go in the order reroll, explode, clamp, keep, count."
            )
            raise _refuse(source, later, message, *fixes)
    for earlier, later in pairwise(endings):
        if earlier.step == Step.EXPLODE and earlier.point and not later.word:
            counted = source.fix((later.span[0], later.span[0]), "cs")
            message = _("{ending} could belong to the explosion, count the dice, or test their sum.")
            raise _refuse(source, later, message, counted, as_comparison(source, later))


def _explosion(source: Source, ending: Spelled, keeps: bool) -> Explosion:
    word, point, typed = ending.word, ending.sign + ending.argument, source.at(ending.span)
    if keeps and word in ("!", "!p"):
        apart = [source.fix(ending.span, f"x{point}")] if word == "!" else []
        template = N_(
            "With a keep or a drop, {ending} adds each extra throw to its die. “x” keeps them apart."
        )
        source.note(template, *apart, source.fix(ending.span, f"!{typed}"), ending=typed)
    if (word, ending.sign) == ("!", "="):
        template = N_("{ending} is read as an explosion on that face, and not as “not equal”.")
        source.note(
            template, as_comparison(source, ending), source.fix(ending.span, f"x{point}"), ending=typed
        )
    elif word == "x" and point and not ending.sign:
        template = N_("{ending} is read as an explosion on that face, and not as “times”.")
        fixes = source.fix(ending.span, f"*{point}"), source.fix(ending.span, f"x={point}")
        source.note(template, *fixes, ending=typed)
    elif word == "e" and not ending.sign:
        template = N_("{ending} is read as Avrae does: that face alone explodes, again and again.")
        once, endless = (f"xo>={point}", f"x={point}") if point else ("xo", "x")
        source.note(template, source.fix(ending.span, once), source.fix(ending.span, endless), ending=typed)
    summed = word.startswith("!!") or (keeps and word.startswith("!"))
    return Explosion(ending.point, once=word == "xo", summed=summed, penetrating=word.endswith("p"))


def _keep(endings: Sequence[Spelled]) -> Keep:
    numbers = {ending.word: 1 if ending.number is None else ending.number for ending in endings}
    return Keep(numbers.get("kh"), numbers.get("kl"), numbers.get("dh", 0), numbers.get("dl", 0))


def _count(source: Source, success: Spelled | None, failure: Spelled | None) -> Count | None:
    if not (success and success.point):
        if failure:
            raise _refuse(source, failure, _("{ending} takes away from a count, as in 5d10>=6f1."))
        return None
    if success.word == "cs":
        template = N_("{ending} is read as a count of successes, and not as a highlight on the sum.")
        source.note(template, source.fix(success.span, ""), ending=source.at(success.span))
    if not (failure and failure.point):
        return Count(success.point)
    points = success.point, failure.point
    if any(all(point.meets(value) for point in points) for value in near(points)):
        raise _refuse(source, failure, _("With {ending}, a die could be both a success and a failure."))
    return Count(*points)


def read_endings(source: Source, endings: Sequence[Spelled], *, is_lone_d20: bool = False) -> Endings:
    if len(endings) > MAX_ENDINGS:
        message = _("This die passes the limit of {limit} endings.").format(limit=MAX_ENDINGS)
        raise FormulaError(message, endings[MAX_ENDINGS].span)
    for ending in endings:
        _check_number(source, ending)
        _check_meaning(source, ending, is_lone_d20)
    _check_order(source, endings)
    of = {step: [ending for ending in endings if ending.step == step] for step in Step}
    first = {step: found[0] for step, found in of.items() if found}
    reroll = explosion = None
    if rerolls := of[Step.REROLL]:
        reroll = Reroll(tuple(ending.point for ending in rerolls), once=rerolls[0].word == "ro")
    if Step.EXPLODE in first:
        explosion = _explosion(source, first[Step.EXPLODE], keeps=Step.KEEP in first)
    if reroll and explosion:
        source.note(N_("The extra throws of an explosion are rerolled too, unlike in Foundry and Avrae."))
    clamps = {ending.word: ending.number or 0 for ending in of[Step.CLAMP]}
    if len(clamps) == 2 and clamps["min"] > clamps["max"]:
        raise _refuse(source, of[Step.CLAMP][1], _("The least that a die can be is above the most."))
    keep = _keep(of[Step.KEEP]) if Step.KEEP in first else KEEP_ALL
    total = Total(keep, _count(source, first.get(Step.COUNT), first.get(Step.FAILURE)))
    worked_out = any(ending.argument and not ending.argument.isdigit() for ending in endings)
    return Endings(reroll, explosion, clamps.get("min"), clamps.get("max"), total, worked_out)
