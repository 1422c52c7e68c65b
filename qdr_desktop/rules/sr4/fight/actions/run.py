"""Running: toward the target, away from it, or wherever the game master says."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from qdr_desktop.i18n import N_, _
from qdr_desktop.phrases import metres
from qdr_desktop.rules.fight.ground import token_id
from qdr_desktop.rules.scene.geometry import Point, towards
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.minor import (
    MinorAction,
    cost_of_free_action,
)
from qdr_desktop.rules.sr4.fight.actions.options import OneOf, Option
from qdr_desktop.rules.sr4.fight.actions.suppress import crosses
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import Effect, Effects, FightEffect, SpendFreeAction
from qdr_desktop.rules.sr4.fight.plan import MAX_METRES, ActionKey, ticked
from qdr_desktop.rules.sr4.fight.rolls.records import Target
from qdr_desktop.rules.sr4.fight.rolls.result import Result

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

STOPS_SHORT = 1.0  # metres from the target, which is near enough for melee
DIRECTION = OneOf(
    "run_direction",
    N_("Where to"),
    (("toward", N_("Toward the target")), ("away", N_("Away from the target")), ("other", N_("Elsewhere"))),
    N_("On the map, the token moves in a straight line. To go round a wall, choose Elsewhere and drag it."),
)


def metres_in_a_pass(fight: Sr4Fight, runner: Combatant) -> float:
    """The running rate is for a whole turn, and is shared among all of that turn's passes."""
    return round(runner.character.running_rate / fight.order.passes(fight.ranks), 1)


def _end_of_way(here: Point, there: Point, nearer: float) -> Point:
    return here.plus(towards(nearer, there.minus(here).bearing)).rounded(2)


class StartRunning(Effect, frozen=True):
    """The combatant leaves any cover, and is running until the turn ends."""

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        stance = tuple(each for each in combatant.state.stance if each not in ("partial_cover", "good_cover"))
        return combatant.changed(
            stance=ticked(stance, "running", on=True),
            ran_this_turn=True,
            phase=replace(combatant.state.phase, ran=True),
        )


class Approach(FightEffect, frozen=True):
    """Brings `who` that many metres nearer to `other`, or farther off for a minus."""

    who: int
    other: int
    metres: float

    def on(self, fight: Sr4Fight) -> Sr4Fight:
        runner, other = fight.get(self.who), fight.get(self.other)
        if runner is None or other is None:
            return fight
        here, there = fight.ground.at(self.who), fight.ground.at(self.other)
        if here and there:
            return self._moved(fight, _end_of_way(here, there, self.metres))
        apart = min(MAX_METRES, max(0.0, round(fight.distance(runner, other) - self.metres, 1)))
        return fight.with_combatants(
            one.changed(distances={**one.state.distances, two.id: apart})
            for one, two in ((runner, other), (other, runner))
        )

    def _moved(self, fight: Sr4Fight, to: Point) -> Sr4Fight:
        scene = fight.ground.scene
        tokens = tuple(
            replace(each, at=to) if each.id == token_id(self.who) else each for each in scene.tokens
        )
        return fight.changed(ground=replace(fight.ground, scene=replace(scene, tokens=tokens)))


class Run(MinorAction, frozen=True, kw_only=True, tag="run"):
    """With a target, the runner ends up `apart` from them, having come `nearer` by so many metres."""

    menu_title = N_("Run")

    reach: float = 0.0
    nearer: float = 0.0
    apart: float = 0.0

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        return super().takes(actor, key) and "prone" not in actor.state.stance

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        return [DIRECTION]

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        target, direction = fight.target_of(actor), DIRECTION.of(actor)
        run = cls(actor=actor.ref, cost=cost_of_free_action(actor), reach=metres_in_a_pass(fight, actor))
        if target is None or direction == "other":
            return run
        before = fight.distance(actor, target)
        nearer = -run.reach if direction == "away" else min(run.reach, max(0.0, before - STOPS_SHORT))
        return replace(
            run, targets=(Target(target.ref),), nearer=round(nearer, 1), apart=round(before - nearer, 1)
        )

    def cautions(self, fight: Sr4Fight, actor: Combatant) -> list[str]:
        lines = super().cautions(fight, actor)
        if fight.order.turn and actor.state.phase.ran:
            lines.append(_("{name} has already run in this pass.").format(name=actor.name))
        warning = _("That may lead into the suppressive fire of {name}. The row's menu rolls for it.")
        return lines + [warning.format(name=each.name) for each in self._suppressors(fight)]

    def _suppressors(self, fight: Sr4Fight) -> Iterator[Combatant]:
        """Yields those whose fire lies in the runner's way; if the way is not known, all who suppress."""
        here = fight.ground.at(self.actor.id)
        there = fight.ground.at(self.targets[0].who.id) if self.targets else None
        for each in fight.combatants.values():
            zone = each.state.zone if each.can_act and each.id != self.actor.id else None
            if zone and here and there and zone.wedge:
                if crosses(zone.wedge, here, _end_of_way(here, there, self.nearer)):
                    yield each
            elif zone:
                yield each

    def effects(self, result: Result[Action]) -> Effects:
        yield SpendFreeAction(self.actor.id)
        yield StartRunning(self.actor.id)
        if self.targets:
            yield Approach(self.actor.id, self.targets[0].who.id, self.nearer)

    def _where(self) -> list[str]:
        text = _("That leaves {distance} to {name}.")
        return [text.format(distance=metres(self.apart), name=each.who.name) for each in self.targets]

    def preview(self) -> list[str]:
        reach = _("Up to {distance} in this pass.").format(distance=metres(self.reach))
        return [reach, *self._where(), *super().preview()]

    def headline(self, result: Result[Action]) -> str:
        if self.targets:
            return _("Runs {distance}").format(distance=metres(abs(self.nearer)))
        return _("Runs up to {distance}").format(distance=metres(self.reach))

    def detail(self, result: Result[Action]) -> list[str]:
        return [*self._where(), *super().detail(result)]
