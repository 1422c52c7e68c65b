"""Odds for throws that may call for further throws, from the same step that rolls them."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import TypeVar

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _
from qdr_desktop.odds.arithmetic import add
from qdr_desktop.odds.budget import CALL, PYTHON_STEP, charge, foresee, spent
from qdr_desktop.odds.distribution import MACHINE_LIMIT, NEGLIGIBLE, Distribution, merge
from qdr_desktop.odds.lazy import Array, np

State = TypeVar("State", bound=Hashable)
_CERTAIN = 1 - 1e-12
_NEVER_ENDS = N_("This roll may never end, so it has no odds.")


def _cut(part: Distribution) -> Distribution:
    return Distribution(part.values, part.chances, True)


def _loop(again: Distribution, stop: Distribution) -> Distribution:
    """Any number of `again`, then `stop`. Each round doubles the number of throws covered."""
    chance = again.mass
    if chance > _CERTAIN:
        raise InputError(_(_NEVER_ENDS))
    throws = math.ceil(math.log(NEGLIGIBLE / 100) / math.log(chance))
    if again.whole and again.reach * throws < MACHINE_LIMIT:
        if len(again) == 1 and again.low > 0:  # the usual explosion: a plain geometric series
            charge(CALL + 40 * throws, throws)
            counts = np.arange(throws)
            return add(Distribution(counts * again.low, chance**counts, True), stop)
        # The totals that many throws are bound to reach, so that a refusal comes before the work.
        reach = min(abs(again.mean), throws * (again.span - 1) / 2) * throws / 2
        foresee(0, reach / max(1, int(np.gcd.reduce(again.values))))
    total, again = _cut(stop), _cut(again)
    while again.mass > NEGLIGIBLE:
        total = merge([total, add(total, again)])
        again = add(again, again)
    return total


def rerolled(faces: Distribution, again: Array, times: int | None) -> Distribution:
    """The last throw, when the faces marked `again` are thrown again at most `times` more, or without end."""
    charge(CALL + 20 * len(faces))
    again_chance, stay_chance = faces.part(again).mass, faces.part(~again).mass
    if not again_chance or not stay_chance:
        return faces
    # The chance that all the rerolls are used up.
    used_up = 0.0 if times is None else min(1.0, again_chance) ** min(times, 10**18)
    chances = faces.chances * np.where(again, used_up, (1 - used_up * again_chance) / stay_chance)
    return Distribution(faces.values, chances, faces.endless).part(chances > 0)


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

    nothing = Distribution.constant(0)
    ended, frontier, running = merge([]), {start: nothing}, 1.0
    while frontier:
        if running < NEGLIGIBLE:
            return _cut(ended)
        before = spent()
        arrivals: defaultdict[State | None, list[Distribution]] = defaultdict(list)
        for state, reached in frontier.items():
            for following, gain in moves_from(state).items():
                charge(6 * CALL)
                arrivals[following].append(gain if reached is nothing else add(reached, gain))
        if None in arrivals:
            ended = merge([ended, *arrivals[None]] if len(ended) else arrivals[None])
        circling = arrivals.keys() - {None} == frontier.keys()
        frontier = {state: merge(parts) for state, parts in arrivals.items() if state is not None}
        earlier, running = running, sum(part.mass for part in frontier.values())
        if circling and running > NEGLIGIBLE:
            if running / earlier > _CERTAIN:
                raise InputError(_(_NEVER_ENDS))
            foresee((spent() - before) * math.log(NEGLIGIBLE / running) / math.log(running / earlier))
    return ended
