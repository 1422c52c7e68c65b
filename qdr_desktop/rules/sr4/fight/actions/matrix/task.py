"""The common tasks of the Matrix: each is a simple, an opposed or an extended test."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Self

from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.odds.arithmetic import subtract
from qdr_desktop.rules.sr4.characters.attributes import MAX_RATING
from qdr_desktop.rules.sr4.characters.care import MAX_COUNT
from qdr_desktop.rules.sr4.characters.condition import Status
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.matrix.base import (
    NODE,
    IconDamage,
    MatrixAction,
    task_options,
    task_pool,
)
from qdr_desktop.rules.sr4.fight.actions.options import Number, Option
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import AddStatus, Effects, RemoveStatus
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.odds import ActionOdds, Chances
from qdr_desktop.rules.sr4.fight.rolls.records import OWN_ROLL, Cost, Role
from qdr_desktop.rules.sr4.fight.rolls.result import Play, Result
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll
from qdr_desktop.rules.sr4.matrix.tasks import TESTS
from qdr_desktop.rules.sr4.pools.terms import Pool, dice_words
from qdr_desktop.rules.sr4.pools.words import count_of_hits

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

_MOST = 99
_BOMB_DICE = 2  # for each point of its rating
_RATING_TITLES = {"decrypt": N_("Encrypt rating"), "defuse": N_("Data bomb's rating")}


def _progress(actor: Combatant, name: str) -> Status:
    """Returns the status that holds an extended test's sum, or an empty one."""
    status_id = f"matrix/{name}"
    return actor.condition.status_with(status_id) or Status(status_id, TESTS[name].title)


def _difficulty(actor: Combatant, name: str) -> Number:
    """Returns the field of the one number that says how hard the task is."""
    task, key = TESTS[name], f"matrix/{name}"
    typed_before = _progress(actor, name).figure("difficulty")
    if name in _RATING_TITLES:
        return Number(key, _RATING_TITLES[name], 1, MAX_RATING, typed_before or 3)
    if task.against:
        return Number(
            key, task.against, 0, _MOST, tip=N_("The dice against it. With 0, only the hits count.")
        )
    usual = actor.rulebook.number(task.rule) if task.rule else task.threshold
    return Number(key, N_("Threshold"), int(task.extended), _MOST, typed_before or usual)


class MatrixTask(MatrixAction, frozen=True, kw_only=True, tag="matrix_task"):
    """A task in the Matrix.

    An extended test is made roll by roll, and `progress` keeps its sum in between.
    """

    names = tuple(TESTS)
    roll_titles: ClassVar[Mapping[Role, str]] = {"opposition": N_("The other side rolls")}

    difficulty: int = 0
    threshold: int = 0
    against: int = 0
    progress: Status | None = None
    icon_boxes: int = 0  # that there are to mend

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        usual = task_options(actor, TESTS[key[1]])
        return usual if key[1] == "mend" else [*usual, _difficulty(actor, key[1])]

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        name, task = key[1], TESTS[key[1]]
        difficulty = _difficulty(actor, name).of(actor)
        if name == "defuse":
            threshold, against = 0, difficulty * _BOMB_DICE
        elif name == "decrypt":
            threshold, against = difficulty * fight.rulebook.number("matrix/decrypt"), 0
        else:
            threshold, against = (0, difficulty) if task.against else (difficulty, 0)
        return cls(
            actor=actor.ref,
            task=name,
            pool=task_pool(actor, task),
            cost=Cost(actions=task.actions),
            difficulty=difficulty,
            threshold=threshold,
            against=against,
            progress=_progress(actor, name) if task.extended else None,
            icon_boxes=actor.condition.icon if name == "mend" else 0,
            table_rules=fight.table_rules,
        )

    def _so_far(self, name: str = "hits") -> int:
        return self.progress.figure(name) if self.progress else 0

    @property
    def _needed(self) -> int:
        return max(1, self.threshold) - self._so_far()

    def rolls(self) -> list[PlannedRoll]:
        other = [PlannedRoll("opposition", NODE, Pool(self.against))] if self.against else []
        return [*super().rolls(), *other]

    def resolve(self, play: Play) -> Result[Self]:
        hits = play.hits(OWN_ROLL, self.actor)
        return Result(self, net_hits=hits - (play.hits("opposition", NODE) if self.against else 0))

    def gain(self, result: Result[Action]) -> int:
        return max(0, result.net_hits)

    def gain_title(self) -> str:
        return _("Net hits") if self.against else _("Hits")

    def succeeded(self, result: Result[Action]) -> bool:
        return result.net_hits >= self._needed

    def odds(self, chances: Chances) -> ActionOdds:
        net = chances.hits(OWN_ROLL, self.actor)
        if self.against:
            net = subtract(net, chances.hits("opposition", NODE))
        return ActionOdds(net.at_least(self._needed), gain=net.clipped(0, None))

    def effects(self, result: Result[Action]) -> Effects:
        if self.icon_boxes:
            yield IconDamage(self.actor.id, "icon", -result.hits)
        if self.progress and self.succeeded(result):
            yield RemoveStatus(self.actor.id, self.progress.id)
        elif self.progress:
            figures = (
                ("hits", self._so_far() + result.hits),
                ("rolls", min(MAX_COUNT, self._so_far("rolls") + 1)),
                ("difficulty", self.difficulty),
            )
            yield AddStatus(self.actor.id, Status(self.progress.id, self.progress.name, figures=figures))

    def _sum_words(self, hits: int) -> str:
        return _("{hits} of {needed} hits").format(hits=self._so_far() + hits, needed=self.threshold)

    def preview(self) -> list[str]:
        if self.progress:
            return [_("Extended test: {sum} so far.").format(sum=self._sum_words(0))]
        return [_("Against {dice}.").format(dice=dice_words(self.against))] if self.against else []

    def headline(self, result: Result[Action]) -> str:
        if self.task == "mend":
            n = min(self.icon_boxes, result.hits)
            return ngettext("{n} box mended", "{n} boxes mended", n).format(n=n)
        if self.progress and not self.succeeded(result):
            return self._sum_words(result.hits)
        if self.progress:
            n = self._so_far("rolls") + 1
            return ngettext("Done in {n} roll", "Done in {n} rolls", n).format(n=n)
        if self.against and self.succeeded(result):
            return ngettext("{n} net hit", "{n} net hits", result.net_hits).format(n=result.net_hits)
        if not (self.against or self.threshold):
            return count_of_hits(result.hits)
        text = _("Success, {hits}") if self.succeeded(result) else _("Failure, {hits}")
        return text.format(hits=count_of_hits(result.hits))

    def detail(self, result: Result[Action]) -> list[str]:
        if self.progress:
            return [
                f"{self._sum_words(result.hits)}." if self.succeeded(result) else _("Roll again to go on.")
            ]
        if self.task == "notice" and self.succeeded(result):
            return [_("Each net hit tells one fact.")]
        if self.task == "redirect" and self.succeeded(result):
            return [_("Each net hit raises the trace's threshold by 1.")]
        return []
