"""A result in words, with all its working. What is particular to an action, the action says itself."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from msgspec.structs import replace

from qdr_desktop.i18n import N_, _
from qdr_desktop.phrases import number, sentences
from qdr_desktop.rules.report import DiceRow, Report, Tone
from qdr_desktop.rules.sr4.characters.codes import damage_code, penetration_words
from qdr_desktop.rules.sr4.fight.rolls.records import MEMBER, OWN_ROLL, Blow
from qdr_desktop.rules.sr4.fight.rolls.result import Result
from qdr_desktop.rules.sr4.fight.rolls.steps import Step
from qdr_desktop.rules.sr4.pools import chat_words
from qdr_desktop.rules.sr4.pools.play import EdgeUse
from qdr_desktop.rules.sr4.pools.terms import Pool, dice_words, pool_working
from qdr_desktop.rules.sr4.pools.words import count_of_hits

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.actions.base import Action

_EDGE_SPENT: dict[EdgeUse, str] = {
    "before": N_("Edge before the roll."),
    "after": N_("Edge dice added."),
    "reroll": N_("Edge: misses rerolled."),
    "long_shot": N_("Edge: long shot."),
    "negate": N_("Edge: glitch negated."),
}


def box_words(boxes: int, *, stun: bool) -> str:
    return (_("{n} Stun") if stun else _("{n} Physical")).format(n=boxes)


def blow_words(blow: Blow) -> str:
    ap = penetration_words(blow.ap)
    text = _("{code}, AP {ap}, burst +{burst}") if blow.burst else _("{code}, AP {ap}")
    return text.format(code=damage_code(blow.dv, stun=blow.stun), ap=ap, burst=blow.burst)


def glitch_words(step: Step) -> str:
    rolled = step.rolled
    if not rolled or not rolled.glitch:
        return ""
    return _("Critical glitch!") if rolled.critical else _("Glitch!")


def step_working(step: Step, action: Action) -> str:
    rolled, summed = step.rolled, step.summed
    thrown = number(step.hits) if summed else count_of_hits(step.hits)
    if not rolled:
        thrown = _("{hits}, as typed").format(hits=thrown)
    elif rolled.hits > step.hits:
        thrown = _("{dice} = {hits} ({rolled} rolled)").format(
            dice=rolled.tally.text, hits=thrown, rolled=rolled.hits
        )
    else:
        thrown = f"{rolled.tally.text} = {thrown}"
    pool = _pool_of(action, step)
    size = pool_working(pool) if pool else dice_words(step.size)
    line = _("{step}: {pool}; {thrown}.").format(step=action.roll_title(step), pool=size, thrown=thrown)
    edge = _(_EDGE_SPENT[rolled.edge_use]) if rolled and rolled.edge_use else ""
    return sentences(line, _("Edge spent at the table.") if step.edge_at_table else edge, glitch_words(step))


def _pool_of(action: Action, step: Step) -> Pool | None:
    """Returns the pool that a roll was planned with; None if the table has typed another."""
    planned = action.planned_rolls.get(step.key)
    return planned.pool if planned and planned.pool.size == step.size else None


def dice_row(step: Step, label: str = "") -> DiceRow:
    """Dice that typed hits have overruled are struck out."""
    throws = step.attempt.tally.throws if step.attempt else ()
    return DiceRow(label, tuple(replace(each, dropped=True) for each in throws) if step.given else throws)


def drain_words(result: Result[Action]) -> str:
    drain = result.action.drain
    if not drain:
        return ""
    if not result.drain:
        return _("No drain gets through.")
    return _("Drain: {boxes}.").format(boxes=box_words(result.drain, stun=not drain.physical))


def drain_working(result: Result[Action]) -> str:
    action, step = result.action, result.step("drain", result.action.actor.id)
    if not action.drain or not step:
        return ""
    code, left = (
        damage_code(result.drain_value, stun=not action.drain.physical),
        result.drain_value - step.hits,
    )
    return _("Drain {code} − {resisted} resisted leaves {boxes}.").format(
        code=code, resisted=step.hits, boxes=max(0, left)
    )


def _detail(result: Result[Action]) -> str:
    action = result.action
    glitches = (
        _("{step}: {glitch}").format(step=action.roll_title(step), glitch=glitch_words(step))
        for step in result.steps
        if step.rolled and step.rolled.glitch
    )
    return sentences(*action.detail(result), drain_words(result), *glitches)


def _tone(result: Result[Action]) -> Tone:
    own = result.steps[0].rolled if result.steps else None
    if own and own.glitch:
        return "bad" if own.critical else "warning"
    return "good" if result.action.succeeded(result) else "plain"


def _outcomes(result: Result[Action]) -> list[str]:
    lines = result.action.working(result)
    return [*lines, drain_working(result)] if result.action.drain else lines


def reckoning(result: Result[Action]) -> list[str]:
    """The working without the dice, for where those are in sight."""
    action = result.action
    sums = [
        _("{step}: {pool}.").format(step=action.roll_title(step), pool=pool_working(pool))
        for step in result.steps
        if (pool := _pool_of(action, step)) and pool.terms
    ]
    return [*_outcomes(result), *sums]


def _for_chat(result: Result[Action]) -> tuple[str, ...]:
    """Tells the table each pool with its terms, and what was typed in, overruled or bought with Edge."""
    action, lines = result.action, []
    is_one_pool = sum(step.role == OWN_ROLL for step in result.steps) == 1
    for step in result.steps:
        pool, rolled, title = _pool_of(action, step), step.rolled, action.roll_title(step)
        if step.role in (OWN_ROLL, MEMBER):
            size = pool_working(pool) if pool else dice_words(step.size)
            if step.role == OWN_ROLL and is_one_pool:
                lines.append(chat_words.pool_sentence(size))
            else:
                lines.append(_("{step}: {pool}.").format(step=title, pool=size))
        if step.given or step.key in result.overrides.faces:
            lines.append(_("{step}: typed in, not rolled by the program.").format(step=title))
        if step.spent_edge:
            edge = (
                chat_words.edge_sentence(rolled.edge_use)
                if rolled and rolled.edge_use
                else _("Edge spent at the table.")
            )
            lines.append(_("{name}: {working}").format(name=step.who.name, working=edge))
    return (*lines, _("Overruled by the game master.")) if result.overrides.figures else tuple(lines)


def report(result: Result[Action], hidden: Collection[int] = ()) -> Report:
    """The rolls of those who are `hidden` are left out, and with them the sums that would give them away."""
    action, others = result.action, result.steps[1:]
    if any(who in hidden for who in (*(step.who.id for step in others), *action.unrolled_opponents)):
        open_steps = (result.steps[0], *(step for step in others if step.who.id not in hidden))
        return replace(report(replace(result, steps=open_steps)), working=())
    working = [step_working(step, action) for step in result.steps]
    rows = (dice_row(step, action.roll_title(step)) for step in result.steps)
    return Report(
        action.headline(result),
        _detail(result),
        (*working, *_outcomes(result)),
        tuple(row for row in rows if row.throws),
        _tone(result),
        for_chat=_for_chat(result),
    )
