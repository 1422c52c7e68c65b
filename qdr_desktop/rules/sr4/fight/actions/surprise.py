"""Surprise: everybody rolls Reaction + Intuition, and is surprised by all who have more hits."""

from __future__ import annotations

from math import prod
from typing import TYPE_CHECKING, ClassVar, Self

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.odds.arithmetic import add
from qdr_desktop.odds.distribution import Distribution, merge
from qdr_desktop.phrases import listed
from qdr_desktop.rules.fight.roster import Side
from qdr_desktop.rules.sr4.characters.modifiers import TEST
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.groups import Group
from qdr_desktop.rules.sr4.fight.actions.minor import (
    FREE,
    MinorAction,
)
from qdr_desktop.rules.sr4.fight.actions.options import OneOf, Option
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import Effect, Effects
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.odds import ActionOdds, Chances
from qdr_desktop.rules.sr4.fight.rolls.records import OWN_ROLL, CombatantRef, Record
from qdr_desktop.rules.sr4.fight.rolls.result import Play, Result
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll, Step
from qdr_desktop.rules.sr4.pools.terms import Pool

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

_READINESS = (("unready", N_("Not ready")), ("warned", N_("Warned, +3")), ("ambush", N_("In ambush, +6")))
_TIP = N_("Whoever lies in ambush is never surprised.")
READINESS: dict[Side, OneOf] = {
    "runners": OneOf("surprise_runners", N_("Runners"), _READINESS, _TIP),
    "opposition": OneOf("surprise_opposition", N_("Opposition"), _READINESS, _TIP),
}
_MOST_NAMES = 8


class Watcher(Record, frozen=True):
    """One who rolls for surprise."""

    who: CombatantRef
    side: Side
    pool: Pool
    immune: bool = False


class BeSurprised(Effect, frozen=True):
    by: tuple[int, ...]

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.changed(surprised_by=self.by)


def _watcher(combatant: Combatant, readiness: str) -> Watcher:
    character = combatant.character
    pool = combatant.modified(Pool(character.reaction + character.intuition), TEST, "surprise")
    terms = {"warned": {N_("warned"): 3}, "ambush": {N_("ambush"): 6}}.get(readiness, {})
    immune = readiness == "ambush" or not combatant.can_be_surprised
    return Watcher(combatant.ref, combatant.side, pool.plus(**terms), immune)


class Surprise(MinorAction, frozen=True, kw_only=True, tag="surprise"):
    """All roll for surprise, which uses up no action. The odds and `gain` are for the actor's side."""

    menu_title, needs_body = N_("Surprise"), False
    group: ClassVar[Group | None] = "other"

    watchers: tuple[Watcher, ...] = ()
    side: Side = "runners"

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        return [*READINESS.values()]

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        awake = sorted(
            (each for each in fight.combatants.values() if each.can_act), key=lambda c: c.id != actor.id
        )
        if len({each.side for each in awake}) < len(READINESS):
            raise InputError(_("Surprise needs somebody on each side."), "action")
        watchers = tuple(_watcher(each, READINESS[each.side].of(actor)) for each in awake)
        return cls(
            actor=actor.ref,
            pool=watchers[0].pool,
            cost=FREE,
            watchers=watchers,
            side=actor.side,
            table_rules=fight.table_rules,
        )

    def cautions(self, fight: Sr4Fight, actor: Combatant) -> list[str]:
        return []

    def rolls(self) -> list[PlannedRoll]:
        return [PlannedRoll(OWN_ROLL, each.who, each.pool) for each in self.watchers]

    def resolve(self, play: Play) -> Result[Self]:
        """The hits are noted as figures, since the players' view leaves the opposition's rolls out."""
        for each in self.watchers:
            play.figure("hits", each.who.id, play.hits(OWN_ROLL, each.who))
        return Result(self)

    def figures(self, result: Result[Action]) -> list[tuple[str, str, int]]:
        return []

    def _surprisers(self, result: Result[Action]) -> dict[int, list[Watcher]]:
        """Returns, for each watcher's id, all who have surprised them, friend or foe."""
        hits = {each.who.id: result.figure("hits", each.who.id) for each in self.watchers}
        return {
            one.who.id: [
                other for other in self.watchers if not one.immune and hits[other.who.id] > hits[one.who.id]
            ]
            for one in self.watchers
        }

    def _caught_out(self, result: Result[Action]) -> list[tuple[Watcher, list[Watcher]]]:
        """Lists those who are surprised by an enemy, each with those enemies."""
        surprisers = self._surprisers(result)
        pairs = ((one, [by for by in surprisers[one.who.id] if by.side != one.side]) for one in self.watchers)
        return [(one, enemies) for one, enemies in pairs if enemies]

    def explains(self, result: Result[Action]) -> bool:
        return [step.who.id for step in result.steps] == [each.who.id for each in self.watchers]

    def effects(self, result: Result[Action]) -> Effects:
        for who, surprisers in self._surprisers(result).items():
            yield BeSurprised(who, tuple(each.who.id for each in surprisers))

    def gain(self, result: Result[Action]) -> int:
        """The enemies who are surprised by anybody of the actor's side."""
        return sum(1 for one, _enemies in self._caught_out(result) if one.side != self.side)

    def gain_title(self) -> str:
        return _("Enemies surprised")

    def odds(self, chances: Chances) -> ActionOdds:
        """Once the best hits of the actor's side are given, each enemy is surprised or not on their own."""
        ours = [chances.hits(OWN_ROLL, each.who) for each in self.watchers if each.side == self.side]
        theirs = [
            chances.hits(OWN_ROLL, each.who)
            for each in self.watchers
            if each.side != self.side and not each.immune
        ]
        parts = []
        for best in range(max(hits.high for hits in ours) + 1):
            chance = prod(hits.below(best + 1) for hits in ours) - prod(hits.below(best) for hits in ours)
            if chance > 0:
                count = Distribution.constant(0)
                for hits in theirs:
                    count = add(count, Distribution.of([(0, hits.at_least(best)), (1, hits.below(best))]))
                parts.append(count.scaled(chance))
        surprised = merge(parts)
        return ActionOdds(surprised.at_least(1), gain=surprised)

    def is_better(self, now: Result[Action], then: Result[Action], step: Step) -> float:
        """More hits help if they reach or pass those of an enemy."""
        side = next(each.side for each in self.watchers if each.who.id == step.who.id)

        def balance(result: Result[Action]) -> int:
            return sum(-len(by) if one.side == side else len(by) for one, by in self._caught_out(result))

        return float(balance(then) > balance(now))

    def preview(self) -> list[str]:
        return [_("Everybody rolls Reaction + Intuition. It counts for one pass.")]

    def headline(self, result: Result[Action]) -> str:
        n = len(self._caught_out(result))
        return (
            ngettext("{n} is surprised", "{n} are surprised", n).format(n=n)
            if n
            else _("Nobody is surprised")
        )

    def succeeded(self, result: Result[Action]) -> bool:
        return {one.side for one, _enemies in self._caught_out(result)} == {"opposition"}

    def detail(self, result: Result[Action]) -> list[str]:
        sides = [one.side for one, _enemies in self._caught_out(result)]
        text = _("Runners: {runners}. Opposition: {opposition}.")
        return (
            [text.format(runners=sides.count("runners"), opposition=sides.count("opposition"))]
            if sides
            else []
        )

    def working(self, result: Result[Action]) -> list[str]:
        """Those who are surprised by the same enemies share a sentence."""
        groups: dict[tuple[str, ...], list[str]] = {}
        for one, enemies in self._caught_out(result):
            groups.setdefault(tuple(each.who.name for each in enemies), []).append(one.who.name)
        return [
            _("{names}: surprised by {others}.").format(
                names=listed(names, _MOST_NAMES), others=listed(enemies, _MOST_NAMES)
            )
            for enemies, names in groups.items()
        ]
