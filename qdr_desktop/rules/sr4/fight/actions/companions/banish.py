"""Banishing: each net hit cancels one of a spirit's services."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Self

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.odds.arithmetic import subtract
from qdr_desktop.rules.sr4.characters.modifiers import spirit_tag
from qdr_desktop.rules.sr4.characters.spirits import MAX_FORCE, count_of_services
from qdr_desktop.rules.sr4.fight.actions import magic
from qdr_desktop.rules.sr4.fight.actions.attack import needed_target
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.companions.spirit_effects import CancelServices
from qdr_desktop.rules.sr4.fight.actions.conjure import LEAST_SPIRIT_DRAIN, Conjuring
from qdr_desktop.rules.sr4.fight.actions.options import Number, Option
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.combatants.kind_spirit import USUAL_FORCE, SpiritCombatant
from qdr_desktop.rules.sr4.fight.effects import Effects
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.odds import ActionOdds, Chances
from qdr_desktop.rules.sr4.fight.rolls.records import OWN_ROLL, Drain, Role, Target
from qdr_desktop.rules.sr4.fight.rolls.result import Result

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

FORCE = Number("banished_force", N_("The spirit's Force"), low=1, high=MAX_FORCE, usual=USUAL_FORCE)
BINDER = Number(
    "binders_magic",
    N_("Its binder's Magic"),
    low=0,
    high=50,
    tip=N_("Only for a bound spirit. If its binder is in the library, their Magic counts by itself."),
)


def _force_of(target: Combatant) -> int:
    return target.spirit.force if isinstance(target, SpiritCombatant) else target.state.spirit_force


class Banish(Conjuring, frozen=True, kw_only=True, tag="banish"):
    """Takes services from a spirit. `owed` are those that it has, if the fight knows them."""

    menu_title, skill = N_("Banish a spirit"), "Banishing"
    roll_titles: ClassVar[Mapping[Role, str]] = {
        OWN_ROLL: N_("{name} banishes"),
        "spirit": N_("The spirit resists"),
    }

    spirit_force: int = 0
    owed: int | None = None

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        return super().takes(actor, key) and actor.character.skill(cls.skill) is not None

    @classmethod
    def prefers(cls, other: Combatant) -> bool:
        return _force_of(other) > 0

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        return ["modifier", FORCE, BINDER] if actor.state.alone else ["modifier", "aimed", BINDER]

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        target = None if actor.state.alone else needed_target(fight, actor)
        force, binder = _force_of(target) if target else FORCE.of(actor), BINDER.of(actor)
        if target and not force:
            raise InputError(
                _("{name} is no spirit. Choose another target.").format(name=target.name), "target"
            )
        owed, tags = None, []
        if isinstance(target, SpiritCombatant):
            owed, tags = target.spirit.services, [spirit_tag(str(target.spirit.type))]
            if target.owner:
                binder = target.owner.character.magic_for_force if target.spirit.bound else 0
        is_physical = magic.is_overcast(force, actor.character.magic_for_force)
        return cls(
            actor=actor.ref,
            pool=actor.skill_pool(cls.skill, *tags).plus(modifier=actor.plan.modifier),
            targets=(Target(target.ref),) if target else (),
            drain=Drain(LEAST_SPIRIT_DRAIN, magic.drain_pool(actor), physical=is_physical),
            spirit_dice=max(0, force + binder + (actor.plan.defence_modifier if target else 0)),
            spirit_force=force,
            owed=owed,
            table_rules=fight.table_rules,
        )

    def effects(self, result: Result[Action]) -> Effects:
        if self.targets and result.net_hits > 0:
            yield CancelServices(self.targets[0].who.id, result.net_hits)

    def gain_title(self) -> str:
        return _("Services cancelled")

    def success_title(self) -> str:
        return _("Success") if self.owed is None else _("It leaves")

    def odds(self, chances: Chances) -> ActionOdds:
        net = subtract(chances.hits(OWN_ROLL, self.actor), self.draining_odds(chances))
        return ActionOdds(net.at_least(self.owed or 1), gain=net.mapped(self.services))

    def caption(self) -> str:
        return _("Banishing, Force {force}").format(force=self.spirit_force)

    def headline(self, result: Result[Action]) -> str:
        n = result.net_hits
        if n <= 0:
            return _("It stays")
        if self.owed is not None and n >= self.owed:
            return _("Banished")
        return ngettext("{n} service cancelled", "{n} services cancelled", n).format(n=n)

    def preview(self) -> list[str]:
        owed = [_("It owes {services}.").format(services=count_of_services(self.owed))] if self.owed else []
        return [*super().preview(), *owed]
