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


def other_readings(source: Source, first: Span, second: Span, *, fills: bool, alone: bool) -> list[Fix]:
    """For a die right after dice. The last fix keeps it dice of dice, with brackets that say so."""
    fixes, gap, both = [], (first[1], second[0]), (first[1], second[1])
    letter, number = source.at(second)[0].lower(), source.at(second)[1:]
    if letter == "t" and number.isdigit():
        word = "" if fills and not source.at(first).endswith("!") else "cs"
        fixes.append(source.fix(both, f"{word}>={number}"))
    elif gap[0] < gap[1] and number != "1":
        fixes += [source.fix(gap, "; ")] if alone else []
        fixes.append(source.fix(gap, "+"))
    elif letter == "d" and number.isdigit() and _could_drop(source.at(first).lower(), int(number)):
        exploding = source.at(first).endswith("!")
        fixes.append(
            source.fix((first[1] - 1, second[1]), f"xdl{number}")
            if exploding
            else source.fix(both, f"dl{number}")
        )
    return [*fixes, source.fix((first[0], second[0]), f"({source.at(first)})")]


def note_dice_of_dice(source: Source, first: Span, second: Span, *, fills: bool, alone: bool) -> None:
    source.note(
        N_("This is read as dice of dice: {first} says how many {second} are rolled."),
        *other_readings(source, first, second, fills=fills, alone=alone),
        first=source.at(first),
        second=source.at(second),
    )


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
        source.note(template, source.fix((faces[0], faces[0]), "6"), dice=typed)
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
        point, between = ending.inclusive_points()[0], (left[1], right[1])
        fixes = [source.fix(between, point)]
        if isinstance(dice, Throwing) and dice.endings.explosion:
            is_open = not dice.endings.explosion.point  # the point may have been meant for it
            fixes = [source.fix(between, f"cs{point}"), *(fixes if is_open else [])]
        source.note(
            N_("{dice} tests the sum of the dice. Without spaces, the sign applies to each die."),
            *fixes,
            dice=source.at(comparison.span),
        )
