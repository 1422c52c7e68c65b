"""The turn loop of every game. The window drives it, and so can anything else: it needs no Qt."""

from typing import TypeVar

from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.rules.fight import commands
from qdr_desktop.rules.fight.events import Amended, Applied, Discarded, Event, InitiativeRolled, Rolled
from qdr_desktop.rules.fight.fight import Fight
from qdr_desktop.rules.fight.order import Order
from qdr_desktop.rules.fight.roster import Roster
from qdr_desktop.rules.fight.state import FightOutcome

F = TypeVar("F", bound=Fight)


def step(fight: F, command: commands.Command, dice: Dice) -> tuple[F, list[Event]]:
    """Carries out one command. Returns the fight after it, and what happened. An InputError refuses it."""
    fight = fight.resumed()
    events: list[Event] = []
    match command:
        case commands.Roll():
            fight = _roll(fight, command.result_id, dice, events)
        case commands.Apply():
            fight = _apply(fight, dice, events)
        case commands.Next():
            fight = _next(fight, dice, events, past_idle=command.past_idle)
        case commands.Change():
            fight = command.applied(fight)
        case commands.Amend():
            fight = _amend(fight, command, dice, events)
        case commands.Discard():
            events += [Discarded(waiting)] if (waiting := fight.waiting) else []
            fight = fight.discarded()
        case commands.RollInitiative():
            fight = _roll_initiative(fight, dice, events)
        case commands.AmendInitiative():
            fight = command.applied(fight, dice)
            _report_scores(fight, [command.who], events, for_all=False)
        case commands.Join():
            fight = _join(fight, command, dice, events)
        case _:
            raise TypeError(f"not a command of the engine: {command!r}")
    return fight, events


def _roll(fight: F, result_id: str, dice: Dice, events: list[Event]) -> F:
    dropped, actor = fight.waiting, fight.actor_id
    if fight.order.begun != actor and actor == fight.acting:
        # From their first roll on, they keep the action whatever happens to the scores.
        fight = fight.changed(order=replace(fight.order, begun=actor))
    fight = fight.rolled(dice, result_id)
    waiting = fight.waiting
    assert waiting
    events.append(Rolled(waiting, dropped))
    if fight.applied_before:
        fight = replace(fight, applied_before=False)
    if not fight.result_is_final:
        return fight
    fight = _apply(fight, dice, events)
    return _next(fight, dice, events, past_idle=True) if fight.gives_way else fight


def _amend(fight: F, command: commands.Amend[F], dice: Dice, events: list[Event]) -> F:
    earlier = fight.waiting
    if earlier is None:
        return fight
    fight = command.applied(fight, dice)
    if (waiting := fight.waiting) and waiting != earlier:
        events.append(Amended(waiting, earlier))
    return fight


def _apply(fight: F, dice: Dice, events: list[Event]) -> F:
    """Applies the waiting result. Whoever it brings into a running turn rolls initiative."""
    waiting = fight.waiting
    if waiting is None:
        return fight
    events.append(Applied(waiting, fight.applied_before))
    last_id, fight = max([0, *fight.roster.ids]), fight.applied()
    arrived = [who for who in fight.roster.ids if who > last_id]
    return (
        _roll_scores(fight, arrived, dice, events, for_all=False) if arrived and fight.order.turn else fight
    )


def _next(fight: F, dice: Dice, events: list[Event], *, past_idle: bool) -> F:
    if not fight.roster:
        return fight
    if fight.interrupted:
        return _apply(fight, dice, events).changed(actor=None)
    acting = fight.acting
    if fight.order.begun != acting:
        fight = fight.changed(order=replace(fight.order, begun=acting))
    if fight.waiting:
        was_over = fight.beaten
        fight = _apply(fight, dice, events)
        if fight.beaten and not was_over:
            return fight
    turn = fight.order.turn
    fight = _end_action(fight, acting, dice, events)
    if not past_idle:
        return fight
    # A new turn stops at its first, idle or not, since its scores may yet be typed or rolled again.
    while fight.order.turn == turn and (acting := fight.acting) is not None and fight.is_idle(acting):
        fight = _end_action(fight.changed(order=replace(fight.order, begun=acting)), acting, dice, events)
    return fight


def _end_action(fight: F, acting: int | None, dice: Dice, events: list[Event]) -> F:
    if acting is not None and fight.roster.get(acting):
        others = [] if fight.is_idle(acting) else fight.acting_with(acting)
        fight = fight.after_action(acting)
        for who in others:
            handed_on = replace(fight.order, acted=(*fight.order.acted, acting), begun=who)
            fight, acting = fight.changed(order=handed_on).after_action(who), who
    order = fight.order.after_action(fight.ranks)
    if order is None:
        return _start_turn(fight, dice, events)
    if order.pass_number != fight.order.pass_number:
        fight = fight.in_new_pass()
    return fight.changed(order=order, actor=None)


def _roll_initiative(fight: F, dice: Dice, events: list[Event]) -> F:
    if not fight.roster:
        return fight
    fight = _apply(fight, dice, events)
    if fight.order.turn and fight.order.untouched:
        return _roll_scores(fight.without_scores(), fight.roster.ids, dice, events)
    return _start_turn(fight, dice, events)


def _start_turn(fight: F, dice: Dice, events: list[Event]) -> F:
    """Scores that were typed before the first turn stay."""
    if fight.order.turn:
        fight = fight.after_turn()
    fight = fight.in_new_pass().changed(order=fight.order.next_turn(), actor=None)
    return _roll_scores(fight, [who for who in fight.roster.ids if fight.score(who) is None], dice, events)


def _roll_scores(fight: F, ids: list[int], dice: Dice, events: list[Event], *, for_all: bool = True) -> F:
    fight = fight.with_initiative(ids, dice)
    _report_scores(fight, ids, events, for_all=for_all)
    return fight


def _report_scores(fight: Fight, ids: list[int], events: list[Event], *, for_all: bool) -> None:
    """Each score gets its place from the order itself, so that the card and the list agree on ties."""
    if scores := fight.scores(ids):
        ranked = Order(fight.order.turn).waiting(fight.ranks)
        places = {who: place for place, who in enumerate(ranked, 1)}
        hidden = {each.id for each in fight.roster if each.hidden}
        placed = tuple(
            replace(each, place=places.get(each.who, len(places) + 1), hidden=each.who in hidden)
            for each in scores
        )
        outcome = FightOutcome(actor=ids[0] if len(ids) == 1 else None, scores=placed)
        events.append(InitiativeRolled(outcome, for_all))


def _join(fight: F, command: commands.Join, dice: Dice, events: list[Event]) -> F:
    if command.alone:
        nobody = Roster(last_id=fight.roster.last_id)
        fight = fight.changed(roster=nobody, order=Order(), actor=None).without_leavers()
    joined: list[int] = []
    for newcomer in command.newcomers:
        roster, ids = fight.roster.joined(newcomer.name, command.side, command.size, command.squad)
        fight = fight.changed(roster=roster, example=False).enlisted(ids, newcomer.source, command.options)
        joined += ids
    if command.hidden:
        fight = fight.changed(roster=fight.roster.hiding(joined, hidden=True))
    return _roll_scores(fight, joined, dice, events, for_all=False) if fight.order.turn else fight
