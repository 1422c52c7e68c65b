"""One roll within an action. The dice and Edge are those of any other test, in `play`."""

from qdr_desktop.dice import Dice
from qdr_desktop.rules.report import Throw
from qdr_desktop.rules.sr4.characters.standing import Standing
from qdr_desktop.rules.sr4.fight.action import Glitches, Record, Role, Roller, key_of
from qdr_desktop.rules.sr4.pools import play
from qdr_desktop.rules.sr4.pools.play import Attempt, EdgeUse, Outcome
from qdr_desktop.rules.sr4.pools.pool import Tally
from qdr_desktop.rules.sr4.pools.setup import Setup, Sr4Test

SUMMED: tuple[Role, ...] = ("scatter", "direction")


class Step(Record, frozen=True):
    """`hits` are those that count, or the sum of a scatter roll. `given` ones were typed, not rolled."""

    role: Role
    who: Roller
    size: int
    hits: int = 0
    attempt: Attempt | None = None
    given: bool = False
    edge_at_table: bool = False  # the given hits had Edge in them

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
        return self.who.edge > 0 and self.role not in SUMMED


def _setup(size: int, edge: int, glitches: Glitches, *, edge_first: bool = False) -> Setup:
    test = Sr4Test(
        pool=size,
        edge_before=edge_first,
        glitch_rule=glitches.rule,
        reroll_clears_glitch=glitches.reroll_clears,
    )
    return Setup(test, Standing(edge=edge, edge_left=edge))


def throw(step: Step, glitches: Glitches, dice: Dice, *, edge_first: bool = False) -> Attempt:
    if step.role in SUMMED:
        throws = tuple(Throw(dice.roll(6)) for _ in range(step.size))
        total = sum(each.value for each in throws)
        return Attempt(Tally(throws, total), step.size, total, glitch=False)
    return play.roll(_setup(step.size, step.who.edge, glitches, edge_first=edge_first), dice).last


def _outcome(step: Step, attempt: Attempt, glitches: Glitches) -> Outcome:
    return Outcome(_setup(step.size, step.who.edge, glitches), (attempt,))


def edge_uses(step: Step) -> list[EdgeUse]:
    """What a point of Edge could still do for this roll."""
    if not step.rolled or not step.takes_edge:
        return []
    return play.edge_uses(_outcome(step, step.rolled, Glitches()), 1)


def with_edge(step: Step, use: EdgeUse, glitches: Glitches, dice: Dice) -> Attempt:
    assert step.attempt
    return play.spend_edge(_outcome(step, step.attempt, glitches), use, dice).last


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
