"""Rest: an hour for Stun, or a day for Physical, for all at once."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import TYPE_CHECKING, Annotated, ClassVar, Self

from msgspec import Meta

from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.odds.arithmetic import add
from qdr_desktop.odds.distribution import Distribution
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.care.treatment import (
    MISHAP,
    MISHAP_TITLE,
    boxes_healed,
    is_flesh,
    mishap_roll,
    play_mishap,
)
from qdr_desktop.rules.sr4.fight.actions.together import Together
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import Damage, Effects, Heal
from qdr_desktop.rules.sr4.fight.rolls.odds import ActionOdds, Chances
from qdr_desktop.rules.sr4.fight.rolls.records import (
    MEMBER,
    CombatantRef,
    Record,
    Role,
)
from qdr_desktop.rules.sr4.fight.rolls.result import Play, Result
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll, Step
from qdr_desktop.rules.sr4.pools.terms import Pool

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight


class Sleeper(Record, frozen=True):
    who: CombatantRef
    pool: Pool
    boxes: int


def _sleeper(combatant: Combatant, *, stun: bool) -> Sleeper | None:
    """Returns what rest can heal for them.

    Physical heals only once all Stun is gone, and nothing heals while they bleed.
    """
    character, condition = combatant.character, combatant.condition
    bleeds = combatant.health == "dying" and not combatant.is_stabilised
    boxes = condition.stun if stun else 0 if condition.stun else condition.physical
    if not boxes or bleeds or combatant.health == "dead" or not is_flesh(combatant):
        return None
    dice = character.body + (character.willpower if stun else character.body)
    return Sleeper(combatant.ref, Pool.of(dice, medicine=condition.care.rest_dice), boxes)


class Rest(Together, frozen=True, kw_only=True, tag="rest"):
    roll_titles: ClassVar[Mapping[Role, str]] = {MEMBER: N_("{name} rests"), MISHAP: MISHAP_TITLE}

    sleepers: tuple[Sleeper, ...]
    stun: bool = False
    hits_per_box: Annotated[int, Meta(ge=1)] = 1
    mishap_boxes: Annotated[int, Meta(ge=2, le=6)] = 3

    @classmethod
    def of(cls, fight: Sr4Fight, members: Iterable[Combatant], *, stun: bool) -> Self | None:
        """Returns None if that rest would heal none of them."""
        sleepers = tuple(found for each in members if (found := _sleeper(each, stun=stun)))
        if not sleepers:
            return None
        return cls(
            actor=sleepers[0].who,
            pool=sleepers[0].pool,
            sleepers=sleepers,
            stun=stun,
            hits_per_box=fight.rulebook.number("care/rest_hits"),
            mishap_boxes=fight.rulebook.number("care/mishap"),
            table_rules=fight.table_rules,
        )

    def _boxes(self, sleeper: Sleeper, hits: int) -> int:
        return min(sleeper.boxes, hits // self.hits_per_box)

    def rolls(self) -> list[PlannedRoll]:
        rolls = [PlannedRoll(MEMBER, each.who, each.pool) for each in self.sleepers]
        return rolls + [mishap_roll(each.who, self.mishap_boxes) for each in self.sleepers]

    def resolve(self, play: Play) -> Result[Self]:
        for each in self.sleepers:
            play.figure("healed", each.who.id, self._boxes(each, play.hits(MEMBER, each.who)))
        for each in self.sleepers:
            play_mishap(play, MEMBER, each.who, each.who)
        return Result(self)

    def gain(self, result: Result[Action]) -> int:
        return sum(result.figures.values())

    def is_better(self, now: Result[Action], then: Result[Action], step: Step) -> float:
        return float(self.gain(then) > self.gain(now))

    def boxes_of(self, sleeper: Sleeper, chances: Chances) -> Distribution:
        return chances.hits(MEMBER, sleeper.who).mapped(lambda hits: self._boxes(sleeper, hits))

    def odds(self, chances: Chances) -> ActionOdds:
        boxes = reduce(add, (self.boxes_of(each, chances) for each in self.sleepers))
        return ActionOdds(boxes.at_least(1), gain=boxes)

    def effects(self, result: Result[Action]) -> Effects:
        track = "stun" if self.stun else "physical"
        for each in self.sleepers:
            yield Heal(each.who.id, track, result.figure("healed", each.who.id))
            if mishap := result.step(MISHAP, each.who.id):
                yield Damage(each.who.id, track, mishap.hits)

    def caption(self) -> str:
        return _("An hour of rest") if self.stun else _("A day of rest")

    def gain_title(self) -> str:
        return _("Boxes healed")

    def headline(self, result: Result[Action]) -> str:
        return boxes_healed(self.gain(result))

    def verdict(self, result: Result[Action], who: int) -> str:
        if mishap := result.step(MISHAP, who):
            return ngettext("{n} box worse", "{n} boxes worse", mishap.hits).format(n=mishap.hits)
        return _("{n} healed").format(n=result.figure("healed", who))

    def remarks(self, result: Result[Action]) -> list[str]:
        glitched = (step.who.name for step in result.steps if step.rolled and step.rolled.glitch)
        return [_("{name} needs twice as long.").format(name=name) for name in glitched]

    def detail(self, result: Result[Action]) -> list[str]:
        line = _("{name}: {result}.")
        verdicts = [
            line.format(name=each.who.name, result=self.verdict(result, each.who.id))
            for each in self.sleepers
        ]
        return verdicts + self.remarks(result)
