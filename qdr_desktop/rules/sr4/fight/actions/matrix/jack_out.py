"""Leaving VR by force, which brings dumpshock. Black IC that has struck must be shaken off first."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Self

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _
from qdr_desktop.odds.arithmetic import subtract
from qdr_desktop.odds.distribution import Distribution
from qdr_desktop.rules.sr4.characters.codes import damage_code
from qdr_desktop.rules.sr4.characters.modifiers import TEST
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.matrix import base
from qdr_desktop.rules.sr4.fight.actions.matrix.base import DUMPSHOCK, NODE, LeaveVr, MatrixAction
from qdr_desktop.rules.sr4.fight.actions.options import Number, Option
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import Effects
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.odds import ActionOdds, Chances
from qdr_desktop.rules.sr4.fight.rolls.records import OWN_ROLL, Cost, Role
from qdr_desktop.rules.sr4.fight.rolls.result import Play, Result
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll
from qdr_desktop.rules.sr4.matrix.persona import HELD_ID, Dumpshock
from qdr_desktop.rules.sr4.pools.terms import Pool, dice_words

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight


def _grip(actor: Combatant) -> Number | None:
    held = actor.condition.status_with(HELD_ID)
    if not held:
        return None
    return Number("grip", N_("IC's rating + Response"), 1, 200, max(1, held.figure("dice")))


class JackOut(MatrixAction, frozen=True, kw_only=True, tag="jack_out"):
    """Leaves the Matrix. With a `grip`, Black IC opposes that with so many dice."""

    names = ("jack_out",)
    roll_titles: ClassVar[Mapping[Role, str]] = {
        OWN_ROLL: N_("{name} jacks out"),
        "grip": N_("The IC holds on"),
        DUMPSHOCK: base.DUMPSHOCK_ROLL_TITLE,
    }
    figure_titles: ClassVar[Mapping[str, str]] = {DUMPSHOCK: base.DUMPSHOCK_FIGURE_TITLE}

    grip: int = 0
    shock: Dumpshock | None = None

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        grip = _grip(actor)
        return ["modifier", "sim", grip] if grip else ["sim"]

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        shock, grip = actor.persona.dumpshock(), _grip(actor)
        if not shock:
            raise InputError(_("{name} is in AR, with nothing to jack out of.").format(name=actor.name))
        pool = Pool(shock.dice)
        return cls(
            actor=actor.ref,
            task=key[1],
            pool=actor.modified(pool, TEST).plus(modifier=actor.plan.modifier) if grip else pool,
            grip=grip.of(actor) if grip else 0,
            shock=shock if not grip or fight.rulebook.holds("matrix/jack_out_shocks") else None,
            cost=Cost(actions=2 if grip else 0),
            table_rules=fight.table_rules,
        )

    def rolls(self) -> list[PlannedRoll]:
        struggle = [*super().rolls(), PlannedRoll("grip", NODE, Pool(self.grip))] if self.grip else []
        return [*struggle, base.dumpshock_roll(self.shock, self.actor)] if self.shock else struggle

    def resolve(self, play: Play) -> Result[Self]:
        net = play.hits(OWN_ROLL, self.actor) - play.hits("grip", NODE) if self.grip else 1
        if net > 0 and self.shock:
            base.resolve_dumpshock(play, self.shock, self.actor)
        return Result(self, net_hits=net)

    def effects(self, result: Result[Action]) -> Effects:
        if result.net_hits <= 0:
            return ()
        if self.shock:
            return base.dumpshock_effects(result, self.shock, self.actor.id)
        return (LeaveVr(self.actor.id),)

    def gain(self, result: Result[Action]) -> int:
        return int(result.net_hits > 0)

    def gain_title(self) -> str:
        return _("Boxes")

    def odds(self, chances: Chances) -> ActionOdds:
        """The success is to get out, and the outcomes are the boxes of dumpshock that then follow."""
        out, boxes = 1.0, Distribution.constant(0)
        if self.grip:
            out = subtract(chances.hits(OWN_ROLL, self.actor), chances.hits("grip", NODE)).at_least(1)
        if shock := self.shock:
            boxes = chances.hits(DUMPSHOCK, self.actor).mapped(lambda hits: max(0, shock.dv - hits))
        return ActionOdds(out, gain=boxes)

    def preview(self) -> list[str]:
        lines = [_("Against {dice}.").format(dice=dice_words(self.grip))] if self.grip else []
        if shock := self.shock:
            text = _("Dumpshock {code}, resisted with {dice}")
            lines.append(
                text.format(code=damage_code(shock.dv, stun=shock.stun), dice=dice_words(shock.dice))
            )
        return lines

    def headline(self, result: Result[Action]) -> str:
        return _("Jacked out") if result.net_hits > 0 else _("Still held")

    def detail(self, result: Result[Action]) -> list[str]:
        if result.net_hits > 0 and self.shock:
            return [base.dumpshock_words(result, self.shock, self.actor.id)]
        return []
