"""One test that several roll at once: against a threshold, or against a character or a squad."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated, NamedTuple, Self

from msgspec import Meta
from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _, ngettext
from qdr_desktop.odds.distribution import Distribution
from qdr_desktop.rules.sr4.characters import sources
from qdr_desktop.rules.sr4.characters.modifiers import TEST
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.together import Together
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.rolls.odds import ActionOdds, Chances
from qdr_desktop.rules.sr4.fight.rolls.records import (
    MEMBER,
    CombatantRef,
    Record,
)
from qdr_desktop.rules.sr4.fight.rolls.result import Play, Result
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll, Step
from qdr_desktop.rules.sr4.pools.pool import hits_to_buy
from qdr_desktop.rules.sr4.pools.setup import Source
from qdr_desktop.rules.sr4.pools.terms import Pool, pool_working
from qdr_desktop.rules.sr4.pools.words import count_of_hits

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

OPPOSING = "opposing"
# What the other side usually rolls against a skill. Any other skill meets itself.
_OPPOSED_BY = {
    "Perception": "Infiltration",
    "Infiltration": "Perception",
    "Disguise": "Perception",
    "Palming": "Perception",
    "Shadowing": "Perception",
    "Forgery": "Perception",
    "Etiquette": "Perception",
}


def usual_answer(test: Source) -> Source:
    return Source("skill", _OPPOSED_BY[test.name]) if test.name in _OPPOSED_BY else test


def pool_for(combatant: Combatant, test: Source) -> Pool | None:
    """Returns their dice as they are now, or None if they cannot roll that test."""
    if not combatant.can_act or (dice := sources.pool_of(combatant.character, test)) is None:
        return None
    if test.kind == "skill":
        return combatant.skill_pool(test.name)
    return combatant.modified(Pool(dice), TEST, f"attribute:{test.name}")


class Member(Record, frozen=True):
    who: CombatantRef
    pool: Pool


class Opponent(Record, frozen=True):
    """A character, or a squad that rolls as one. One that `buys` its hits does not roll."""

    who: CombatantRef
    pool: Pool
    test: Source
    buys: bool = False

    @property
    def bought_hits(self) -> int:
        return hits_to_buy(self.pool.size)


def opponent_of(name: str, group: Sequence[Combatant], test: Source) -> Opponent:
    """A group rolls its best pool, and a die for each further member who can."""
    able = [(pool, each) for each in group if (pool := pool_for(each, test))]
    if not able:
        message = _("{name} cannot roll {test} now.")
        raise InputError(message.format(name=name, test=sources.title_of(test)))
    pool, best = max(able, key=lambda pair: pair[0].size)
    further = min(len(able) - 1, best.rulebook.number("most_group_dice"))
    return Opponent(replace(best.ref, name=name), pool.plus(group=further), test)


class GroupOdds(NamedTuple):
    each: dict[int, float]
    anybody: float
    everybody: float


class GroupTest(Together, frozen=True, kw_only=True, tag="group_test"):
    """A member makes it with the `threshold`, or with more hits than the `opponent`, who rolls once."""

    test: Source
    members: Annotated[tuple[Member, ...], Meta(min_length=1)]
    threshold: int = 1
    opponent: Opponent | None = None
    secret: bool = False

    @classmethod
    def of(cls, fight: Sr4Fight, rollers: Iterable[Combatant], test: Source, modifier: int = 0) -> Self:
        """Sets up the test for these combatants. Whoever cannot roll it is left out."""
        members = tuple(
            Member(each.ref, pool.plus(modifier=modifier))
            for each in rollers
            if (pool := pool_for(each, test))
        )
        if not members:
            raise InputError(_("Nobody here can roll {test}.").format(test=sources.title_of(test)))
        first = members[0]
        return cls(
            actor=first.who, pool=first.pool, test=test, members=members, table_rules=fight.table_rules
        )

    @property
    def is_secret(self) -> bool:
        return self.secret

    @property
    def unrolled_opponents(self) -> tuple[int, ...]:
        return (self.opponent.who.id,) if self.opponent and self.opponent.buys else ()

    def rolls(self) -> list[PlannedRoll]:
        rolls = [PlannedRoll(MEMBER, each.who, each.pool) for each in self.members]
        if self.opponent and not self.opponent.buys:
            rolls.append(PlannedRoll(OPPOSING, self.opponent.who, self.opponent.pool))
        return rolls

    def resolve(self, play: Play) -> Result[Self]:
        """Each member's figure is the hits that they have beyond those that they needed."""
        hits = {each.who.id: play.hits(MEMBER, each.who) for each in self.members}
        needed = self.threshold
        if opponent := self.opponent:
            needed = 1 + (opponent.bought_hits if opponent.buys else play.hits(OPPOSING, opponent.who))
        for who, own in hits.items():
            play.figure("spare", who, own - needed)
        return Result(self)

    def makes_it(self, result: Result[Action], who: int) -> bool:
        return result.figure("spare", who) >= 0

    def gain(self, result: Result[Action]) -> int:
        return sum(self.makes_it(result, each.who.id) for each in self.members)

    def succeeded(self, result: Result[Action]) -> bool:
        return self.gain(result) == len(self.members)

    def is_better(self, now: Result[Action], then: Result[Action], step: Step) -> float:
        more = self.gain(then) - self.gain(now)
        return float(more > 0 if step.role == MEMBER else more < 0)

    def _needed(self, chances: Chances) -> Distribution:
        if not (opponent := self.opponent):
            return Distribution.constant(self.threshold)
        if opponent.buys:
            return Distribution.constant(opponent.bought_hits + 1)
        return chances.hits(OPPOSING, opponent.who).mapped(lambda hits: hits + 1)

    def group_odds(self, chances: Chances) -> GroupOdds:
        """All meet the same roll of the opponent, so their chances are independent only given that."""
        hits = {each.who.id: chances.hits(MEMBER, each.who) for each in self.members}
        each, anybody, everybody = dict.fromkeys(hits, 0.0), 0.0, 0.0
        for needed, weight in self._needed(chances).items():
            makes = {who: own.at_least(needed) for who, own in hits.items()}
            for who, chance in makes.items():
                each[who] += weight * chance
            anybody += weight * (1 - math.prod(1 - chance for chance in makes.values()))
            everybody += weight * math.prod(makes.values())
        return GroupOdds(each, min(1.0, anybody), min(1.0, everybody))

    def odds(self, chances: Chances) -> ActionOdds:
        return ActionOdds(self.group_odds(chances).anybody)

    def caption(self) -> str:
        test = sources.title_of(self.test)
        if self.opponent:
            return _("{test} against {name}").format(test=test, name=self.opponent.who.name)
        return _("Everybody rolls {test} ({threshold})").format(test=test, threshold=self.threshold)

    def roll_title(self, step: Step) -> str:
        if step.role == OPPOSING and self.opponent:
            return _("{name}: {action}").format(
                name=step.who.name, action=sources.title_of(self.opponent.test)
            )
        return step.who.name

    def headline(self, result: Result[Action]) -> str:
        made, count = self.gain(result), len(self.members)
        if count == 1:
            text = _("{name} makes it") if made else _("{name} does not make it")
            return text.format(name=self.actor.name)
        if made in (0, count):
            return _("Everybody makes it") if made else _("Nobody makes it")
        return ngettext("{n} of {all} makes it", "{n} of {all} make it", made).format(n=made, all=count)

    def verdict(self, result: Result[Action], who: int) -> str:
        if self.makes_it(result, who):
            return _("makes it")
        return _("ties") if self.opponent and result.figure("spare", who) == -1 else _("fails")

    def detail(self, result: Result[Action]) -> list[str]:
        line = _("{name}: {hits}, {verdict}.")
        return [
            line.format(
                name=step.who.name, hits=count_of_hits(step.hits), verdict=self.verdict(result, step.who.id)
            )
            for step in result.steps
            if step.role == MEMBER
        ]

    def working(self, result: Result[Action]) -> list[str]:
        return self.preview()

    def preview(self) -> list[str]:
        if not self.opponent or not self.opponent.buys:
            return []
        who, pool, hits = self.opponent.who, self.opponent.pool, self.opponent.bought_hits
        line = _("{name}: {pool}, which buy {hits}.")
        return [line.format(name=who.name, pool=pool_working(pool), hits=count_of_hits(hits))]
