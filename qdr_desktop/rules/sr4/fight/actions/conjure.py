"""Summoning and binding a spirit. The spirit's own hits decide the drain."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Self

from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.odds.arithmetic import subtract
from qdr_desktop.odds.distribution import Distribution
from qdr_desktop.rules.sr4.fight.actions import magic
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.options import Option
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.odds import ActionOdds, Chances
from qdr_desktop.rules.sr4.fight.rolls.records import OWN_ROLL, CombatantRef, Drain, Role
from qdr_desktop.rules.sr4.fight.rolls.result import Play, Result
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll
from qdr_desktop.rules.sr4.fight.rulebook import Rulebook
from qdr_desktop.rules.sr4.pools.terms import Pool, dice_words

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

SPIRIT = CombatantRef(id=-1)
LEAST_SPIRIT_DRAIN = 2


class Conjuring(Action, frozen=True, kw_only=True):
    """An opposed test of the `skill` against the spirit's dice."""

    group = "magic"
    skill: ClassVar[str]
    spirit_dice: int = 0

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        character = actor.character
        conjures = super().takes(actor, key) and character.magic
        return bool(conjures and (character.spells or character.skill("Summoning")))  # an adept does not

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        return ["modifier", "magic"]

    @classmethod
    def _spirit_dice(cls, force: int, rulebook: Rulebook) -> int:
        return force

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        force = magic.checked_force(actor)
        return cls(
            actor=actor.ref,
            pool=actor.skill_pool(cls.skill).plus(modifier=actor.plan.modifier),
            force=force,
            drain=Drain(
                LEAST_SPIRIT_DRAIN, magic.drain_pool(actor), physical=force > actor.character.magic_for_force
            ),
            spirit_dice=cls._spirit_dice(force, fight.rulebook),
            table_rules=fight.table_rules,
        )

    def services(self, net_hits: int) -> int:
        return max(0, net_hits)

    def rolls(self) -> list[PlannedRoll]:
        return [*super().rolls(), PlannedRoll("spirit", SPIRIT, Pool(self.spirit_dice))]

    def resolve(self, play: Play) -> Result[Self]:
        return Result(self, net_hits=play.hits(OWN_ROLL, self.actor) - play.hits("spirit", SPIRIT))

    def draining_hits(self, result: Result[Action]) -> int:
        return result.hits - result.net_hits

    def drain_value(self, drain: Drain, hits: int) -> int:
        return max(drain.value, 2 * hits)

    def gain(self, result: Result[Action]) -> int:
        return max(0, result.net_hits)

    def gain_title(self) -> str:
        return _("Services")

    def odds(self, chances: Chances) -> ActionOdds:
        net = subtract(chances.hits(OWN_ROLL, self.actor), self.draining_odds(chances))
        return ActionOdds(net.at_least(1), gain=net.mapped(self.services))

    def draining_odds(self, chances: Chances) -> Distribution:
        return chances.hits("spirit", SPIRIT)

    def preview(self) -> list[str]:
        return [_("The spirit: {dice}").format(dice=dice_words(self.spirit_dice))]


class Summon(Conjuring, frozen=True, kw_only=True, tag="summon"):
    menu_title, skill = N_("Summon a spirit"), "Summoning"
    roll_titles: ClassVar[Mapping[Role, str]] = {
        OWN_ROLL: N_("{name} summons"),
        "spirit": N_("The spirit resists"),
    }

    def caption(self) -> str:
        return _("Summoning, Force {force}").format(force=self.force)

    def headline(self, result: Result[Action]) -> str:
        count = self.services(result.net_hits)
        return ngettext("{n} service", "{n} services", count).format(n=count) if count else _("No spirit")


class Bind(Conjuring, frozen=True, kw_only=True, tag="bind"):
    menu_title, skill = N_("Bind a spirit"), "Binding"
    roll_titles: ClassVar[Mapping[Role, str]] = {**Summon.roll_titles, OWN_ROLL: N_("{name} binds")}

    @classmethod
    def _spirit_dice(cls, force: int, rulebook: Rulebook) -> int:
        return force * rulebook.number("binding_dice")

    def services(self, net_hits: int) -> int:
        """The first net hit only binds."""
        return max(0, net_hits - 1)

    def caption(self) -> str:
        return _("Binding, Force {force}").format(force=self.force)

    def headline(self, result: Result[Action]) -> str:
        if result.net_hits <= 0:
            return _("Not bound")
        count = self.services(result.net_hits)
        return ngettext("Bound, {n} more service", "Bound, {n} more services", count).format(n=count)
