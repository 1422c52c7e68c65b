"""One roll within an action. The dice and Edge are those of any other test, in `play`."""

from msgspec import Struct

from qdr_desktop.dice import Dice
from qdr_desktop.rules.report import Throw
from qdr_desktop.rules.sr4.characters.standing import Standing
from qdr_desktop.rules.sr4.fight.rolls.records import CombatantRef, Record, Role, key_of
from qdr_desktop.rules.sr4.pools import play
from qdr_desktop.rules.sr4.pools.play import Attempt, EdgeUse, Outcome
from qdr_desktop.rules.sr4.pools.pool import PoolRule, Tally
from qdr_desktop.rules.sr4.pools.setup import Setup, Sr4Test, TableRules
from qdr_desktop.rules.sr4.pools.terms import Pool

_SUMMED_IN_FORMAT_2 = ("scatter", "direction")
_PLAIN = PoolRule()
_PLAIN_THROWS = {face: _PLAIN.read(face) for face in range(1, 7)}


class PlannedRoll(Struct, frozen=True):
    """A roll that an action may take. With `sides`, its dice have that many and are added up."""

    role: Role
    who: CombatantRef
    pool: Pool
    cap: int | None = None
    sides: int = 0


class Step(Record, frozen=True):
    """One roll within an action.

    `hits` are those that count, or the sum of a scatter roll. `given` ones were typed, not rolled.
    """

    role: Role
    who: CombatantRef
    size: int
    hits: int = 0
    attempt: Attempt | None = None
    given: bool = False
    edge_at_table: bool = False  # the given hits had Edge in them
    sides: int = 0

    @property
    def summed(self) -> bool:
        return bool(self.sides) or self.role in _SUMMED_IN_FORMAT_2

    @property
    def key(self) -> str:
        return key_of(self.role, self.who.id)

    @property
    def rolled(self) -> Attempt | None:
        """The dice, if they are what counts."""
        return None if self.given else self.attempt

    @property
    def spent_edge(self) -> bool:
        return self.edge_at_table or bool(self.attempt and self.attempt.edge_use)

    @property
    def takes_edge(self) -> bool:
        return self.who.edge > 0 and not self.summed


def _setup(size: int, edge: int, rules: TableRules, *, edge_first: bool = False) -> Setup:
    test = Sr4Test(
        pool=size,
        edge_before=edge_first,
        glitch_rule=rules.glitch_rule,
        reroll_clears_glitch=rules.reroll_clears_glitch,
    )
    return Setup(test, Standing(edge=edge, edge_left=edge))


def throw(step: Step, rules: TableRules, dice: Dice, *, edge_first: bool = False) -> Attempt:
    if step.summed:
        throws = tuple(Throw(dice.roll(step.sides or 6)) for _ in range(step.size))
        total = sum(each.value for each in throws)
        return Attempt(Tally(throws, total), step.size, total, glitch=False)
    if not edge_first:  # no extra throws, so every table counts glitches alike
        tally = _PLAIN.judge([_PLAIN_THROWS[face] for face in dice.roll_several(step.size, 6)])
        return Attempt(tally, step.size, tally.hits, tally.glitch)
    return play.roll(_setup(step.size, step.who.edge, rules, edge_first=edge_first), dice).last


def _outcome(step: Step, attempt: Attempt, rules: TableRules) -> Outcome:
    return Outcome(_setup(step.size, step.who.edge, rules), (attempt,))


def edge_uses(step: Step) -> list[EdgeUse]:
    """What a point of Edge could still do for this roll."""
    if not step.rolled or not step.takes_edge:
        return []
    return play.edge_uses(_outcome(step, step.rolled, TableRules()), 1)


def with_edge(step: Step, use: EdgeUse, rules: TableRules, dice: Dice) -> Attempt:
    assert step.attempt
    return play.spend_edge(_outcome(step, step.attempt, rules), use, dice).last


def _edge_dice_hits(attempt: Attempt) -> int:
    """The hits of the dice that Edge added, which are thrown after the pool's own."""
    if attempt.edge_use not in ("before", "after", "long_shot"):
        return 0
    dice = hits = 0
    for each in attempt.tally.throws:
        if not each.extra:
            dice += 1
        if each.hit and dice > attempt.size:
            hits += 1
    return hits


def _capped(own_hits: int, edge_hits: int, cap: int | None, *, edge_escapes: bool) -> int:
    if cap is None:
        return own_hits + edge_hits
    return min(own_hits, cap) + edge_hits if edge_escapes else min(own_hits + edge_hits, cap)


def given_hits(given: int, cap: int | None, *, with_edge: bool, edge_escapes: bool) -> int:
    """Which of the given hits came from Edge dice, only the table knows."""
    return given if with_edge and edge_escapes else _capped(given, 0, cap, edge_escapes=edge_escapes)


def rolled_hits(attempt: Attempt, cap: int | None, *, edge_escapes: bool) -> int:
    from_edge = _edge_dice_hits(attempt)
    return _capped(attempt.hits - from_edge, from_edge, cap, edge_escapes=edge_escapes)
