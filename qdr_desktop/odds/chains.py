"""Odds for throws that may call for further throws, from the same step that rolls them."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import TypeVar

from qdr_desktop.errors import InputError
from qdr_desktop.odds.arithmetic import add
from qdr_desktop.odds.budget import CALL, PYTHON_STEP, charge, foresee, spent
from qdr_desktop.odds.distribution import NEGLIGIBLE, Distribution, merge

State = TypeVar("State", bound=Hashable)
_CERTAIN = 1 - 1e-12
_NEVER_ENDS = "This roll may never end, so it has no odds."


def _cut(part: Distribution) -> Distribution:
    return Distribution(part.values, part.chances, True)


def _loop(again: Distribution, stop: Distribution) -> Distribution:
    """Any number of `again`, then `stop`. Each round doubles the number of throws covered."""
    if again.mass > _CERTAIN:
        raise InputError(_NEVER_ENDS)
    total, again = _cut(stop), _cut(again)
    while again.mass > NEGLIGIBLE:
        total = merge([total, add(total, again)])
        again = add(again, again)
    return total


def chain_odds(
    start: State,
    die_in: Callable[[State], Distribution],
    step: Callable[[State, int], tuple[int, State | None]],
) -> Distribution:
    """The total of a chain. `step` gives what a throw adds, and the next state or None to stop."""
    known: dict[State, dict[State | None, Distribution]] = {}

    def moves_from(state: State) -> dict[State | None, Distribution]:
        if state not in known:
            die = die_in(state)
            charge(2 * CALL + 3 * PYTHON_STEP * len(die))
            grouped: defaultdict[State | None, list[tuple[int, float]]] = defaultdict(list)
            for throw, chance in die.items():
                gain, following = step(state, throw)
                grouped[following].append((gain, chance))
            moves = {key: Distribution.of(pairs, die.endless) for key, pairs in grouped.items()}
            if state in moves and moves.keys() <= {state, None}:
                moves = {None: _loop(moves[state], moves.get(None, merge([])))}
            known[state] = moves
        return known[state]

    ended, frontier, running = merge([]), {start: Distribution.constant(0)}, 1.0
    while frontier:
        if running < NEGLIGIBLE:
            return _cut(ended)
        before = spent()
        arrivals: defaultdict[State | None, list[Distribution]] = defaultdict(list)
        for state, reached in frontier.items():
            for following, gain in moves_from(state).items():
                arrivals[following].append(add(reached, gain))
        if None in arrivals:
            ended = merge([ended, *arrivals[None]] if len(ended) else arrivals[None])
        circling = arrivals.keys() - {None} == frontier.keys()
        frontier = {state: merge(parts) for state, parts in arrivals.items() if state is not None}
        earlier, running = running, sum(part.mass for part in frontier.values())
        if circling and running > NEGLIGIBLE:
            if running / earlier > _CERTAIN:
                raise InputError(_NEVER_ENDS)
            foresee((spent() - before) * math.log(NEGLIGIBLE / running) / math.log(running / earlier))
    return ended
