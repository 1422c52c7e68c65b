"""Dice that may not be what was meant. Each gets a note, or is refused, with its other readings."""

import re
from collections.abc import Sequence

from qdr_desktop.formula.choices import Comparison
from qdr_desktop.formula.doubts import Fix, FormulaError, Span
from qdr_desktop.formula.pools.compare import Compare, near
from qdr_desktop.formula.pools.spelling import Spelled, as_comparison
from qdr_desktop.formula.source import Source
from qdr_desktop.formula.terms import Term
from qdr_desktop.formula.throwing import Group, Throwing
from qdr_desktop.i18n import N_, _
from qdr_desktop.phrases import quoted


def _could_drop(dice: str, number: int) -> bool:
    count = re.match(r"([0-9]*)\s*[dwt]", dice)
    return not re.search(r"k|d[hl]|[<=>{]", dice) and (not count or number < int(count[1] or 1))


def other_readings(source: Source, dice: Span, die: Span, *, fills: bool, alone: bool) -> list[Fix]:
    """For a `die` right after `dice`. The last fix keeps it dice of dice, with brackets that say so."""
    (dice_start, dice_end), (die_start, die_end) = dice, die
    gap, gap_and_die = (dice_end, die_start), (dice_end, die_end)
    letter, number = source.at(die)[0].lower(), source.at(die)[1:]
    explodes = source.at(dice).endswith("!")
    fixes = []
    if letter == "t" and number.isdigit():
        word = "" if fills and not explodes else "cs"
        fixes.append(source.fix(gap_and_die, f"{word}>={number}"))
    elif dice_end < die_start and number != "1":
        fixes += [source.fix(gap, "; ")] if alone else []
        fixes.append(source.fix(gap, "+"))
    elif letter == "d" and number.isdigit() and _could_drop(source.at(dice).lower(), int(number)):
        if explodes:
            fixes.append(source.fix((dice_end - len("!"), die_end), f"xdl{number}"))
        else:
            fixes.append(source.fix(gap_and_die, f"dl{number}"))
    return [*fixes, source.fix((dice_start, die_start), f"({source.at(dice)})")]


def note_dice_of_dice(source: Source, dice: Span, die: Span, *, fills: bool, alone: bool) -> None:
    source.note(
        N_("This is read as dice of dice: {first} says how many {second} are rolled."),
        *other_readings(source, dice, die, fills=fills, alone=alone),
        first=source.at(dice),
        second=source.at(die),
    )


def note_highlights(source: Source, highlights: Sequence[Spelled]) -> None:
    for ending in highlights:
        template = N_("{ending} is skipped: in Roll20 it only colours a fumble.")
        source.note(template, source.fix(ending.span, ""), ending=source.at(ending.span))


def note_negative_keep(source: Source, endings: Sequence[Spelled]) -> None:
    """5d6k-2 keeps the lowest 2 in some rollers."""
    if not endings or source.at(endings[-1].span).lower() != "k":
        return
    start, end = endings[-1].span
    if minus := re.compile(r"-([0-9]+)(?![\w.])").match(source.code, end):
        span = (start, minus.end())
        template = N_("{ending} keeps the highest die and then subtracts. It does not keep the lowest.")
        source.note(template, source.fix(span, f"kl{minus[1]}"), ending=source.at(span))


def note_signed_d20(source: Source, span: Span) -> None:
    if found := re.fullmatch(r"([+-])\s*(1?d20)", source.at(span), re.IGNORECASE):
        source.note(
            N_("The sign of {dice} is read as a sign, and not as advantage or disadvantage."),
            source.fix(span, f"{found[2]} {'adv' if found[1] == '+' else 'dis'}"),
            dice=source.at(span),
        )


def note_odd_die(source: Source, term: Throwing, die: Span, faces: Span) -> None:
    """A sign where the faces belong, no faces, or fewer than no dice."""
    typed, typed_faces = source.at(die), source.at(faces).strip()
    if typed_faces.startswith(("+", "-")):
        template = N_("In {dice}, the number after the sign is read as the faces of the die.")
        faces_start, _end = faces
        source.note(template, source.fix((faces_start, faces_start), "6"), dice=typed)
    elif term.faces.fixed and term.faces.lowest < 1:
        others = {"00": "%", "0": "10"}
        fixes = [source.fix(faces, others[typed_faces])] if typed_faces in others else []
        source.note(N_("{dice} is read as dice with one face, which always show 1."), *fixes, dice=typed)
    if term.count.fixed and term.count.lowest < 0:
        source.note(N_("{dice} asks for fewer than no dice, so none are rolled."), dice=typed)


def check_bare_count(
    source: Source, term: Throwing | Group, endings: Sequence[Spelled], *, fills: bool
) -> None:
    """5d10>=8 counts dice to some rollers, and tests their sum to others."""
    bare = next((ending for ending in endings if not ending.word), None)
    if not (bare and bare.point):
        return
    typed = source.at(term.span)
    summed = [as_comparison(source, bare)] if bare is endings[-1] else []
    if not fills:
        message = _("{dice} could count the dice, or compare totals.").format(dice=quoted(typed))
        raise FormulaError(message, bare.span, [*summed, source.fix(term.span, f"({typed})")])
    if term.most_kept <= 1:
        return
    answers = set(map(bare.point.meets, term.countable()))
    if len(answers) == 1:
        if True in answers:
            message = _("{dice} counts dice one by one, and every one would succeed.")
        else:
            message = _("{dice} counts dice one by one, and none could succeed.")
        raise FormulaError(message.format(dice=quoted(typed)), bare.span, summed)
    if isinstance(term, Throwing):
        source.note(
            N_("{dice} counts the dice that succeed. With spaces, it tests their sum."), *summed, dice=typed
        )


def _could_be_counted(dice: Term, point: Compare) -> bool:
    if not isinstance(dice, Throwing) or dice.most_kept <= 1 or dice.endings.total.count:
        return False
    return len({point.meets(value) for pool in dice.pools for value in pool.die.values(near([point]))}) > 1


def note_summed(source: Source, comparison: Comparison, left: Span, right: Span) -> None:
    """5d10 >= 8, where a count would have made sense too."""
    dice, goal = comparison.parts
    if dice.span != left or not re.fullmatch(r"\w+", source.at(right)) or not goal.fixed:
        return
    if _could_be_counted(dice, Compare(comparison.sign, int(goal.lowest))):
        ending = Spelled(right, "", comparison.sign, source.at(right), int(goal.lowest))
        (_start, dice_end), (_start, goal_end) = left, right
        point, between = ending.inclusive_points()[0], (dice_end, goal_end)
        fixes = [source.fix(between, point)]
        if isinstance(dice, Throwing) and dice.endings.explosion:
            is_open = not dice.endings.explosion.point  # the point may have been meant for it
            fixes = [source.fix(between, f"cs{point}"), *(fixes if is_open else [])]
        elif source.at(left).lower().endswith(("ro", "rr")):  # a bare sign would become the reroll's point
            fixes = [source.fix(between, f"cs{point}")]
        source.note(
            N_("{dice} tests the sum of the dice. Without spaces, the sign applies to each die."),
            *fixes,
            dice=source.at(comparison.span),
        )
