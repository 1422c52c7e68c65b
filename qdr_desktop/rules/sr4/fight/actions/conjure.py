"""Summoning and binding a spirit. The spirit's own hits decide the drain."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Self

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.odds.arithmetic import subtract
from qdr_desktop.odds.distribution import Distribution
from qdr_desktop.rules.fight.roster import MAX_COMBATANTS
from qdr_desktop.rules.sr4.characters.modifiers import spirit_tag
from qdr_desktop.rules.sr4.characters.spirits import (
    MAX_FORCE,
    MAX_SERVICES,
    MAX_SPIRITS,
    SPIRIT_TITLES,
    Spirit,
    SpiritType,
    count_of_services,
)
from qdr_desktop.rules.sr4.companions import owned
from qdr_desktop.rules.sr4.companions.spirit_figures import types_called_by
from qdr_desktop.rules.sr4.fight.actions import magic
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.companions.spirit_effects import Arrive, BecomeBound, unbound_spirit
from qdr_desktop.rules.sr4.fight.actions.options import OneOf, Option
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import Effects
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
_LONGEST_ID = 80


def _types(summoner: Combatant) -> OneOf:
    choices = tuple((each, SPIRIT_TITLES[each]) for each in types_called_by(summoner.character))
    return OneOf("spirit_type", N_("Spirit"), choices)


class Conjuring(Action, frozen=True, kw_only=True):
    """An opposed test of the `skill` against the spirit's dice."""

    group = "magic"
    skill: ClassVar[str]
    spirit_dice: int = 0
    spirit_type: SpiritType | None = None  # None in a result of format 2, which brings no spirit

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        character = actor.character
        conjures = super().takes(actor, key) and character.magic
        return bool(conjures and (character.spells or character.skill("Summoning")))  # an adept does not

    @classmethod
    def _spirit_dice(cls, force: int, rulebook: Rulebook) -> int:
        return force

    @classmethod
    def _against(cls, fight: Sr4Fight, actor: Combatant, force: int, spirit_type: SpiritType | None) -> Self:
        magic.check_force(force, actor.character.magic_for_force)
        return cls(
            actor=actor.ref,
            pool=actor.skill_pool(cls.skill, spirit_tag(spirit_type or "")).plus(
                modifier=actor.plan.modifier
            ),
            force=force,
            drain=Drain(
                LEAST_SPIRIT_DRAIN,
                magic.drain_pool(actor),
                physical=magic.is_overcast(force, actor.character.magic_for_force),
            ),
            spirit_type=spirit_type,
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
        dice = dice_words(self.spirit_dice)
        if self.spirit_type:
            return [_("{name}: {figure}").format(name=_(SPIRIT_TITLES[self.spirit_type]), figure=dice)]
        return [_("The spirit: {dice}").format(dice=dice)]


class Summon(Conjuring, frozen=True, kw_only=True, tag="summon"):
    menu_title, skill = N_("Summon a spirit"), "Summoning"
    roll_titles: ClassVar[Mapping[Role, str]] = {
        OWN_ROLL: N_("{name} summons"),
        "spirit": N_("The spirit resists"),
    }

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        return ["modifier", "magic", _types(actor)]

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        force, chosen = magic.checked_force(actor), _types(actor).of(actor)
        if force > MAX_FORCE:
            raise InputError(_("A spirit's Force is at most {most}.").format(most=MAX_FORCE), "force")
        if len(fight.roster) >= MAX_COMBATANTS or len(actor.condition.spirits) >= MAX_SPIRITS:
            raise InputError(_("There is no room for another spirit."))
        return cls._against(fight, actor, force, next(each for each in SPIRIT_TITLES if each == chosen))

    def cautions(self, fight: Sr4Fight, actor: Combatant) -> list[str]:
        lines = super().cautions(fight, actor)
        if earlier := unbound_spirit(fight, actor):
            lines.append(
                _("If a new spirit comes, {name} leaves: it is not bound.").format(name=earlier.title)
            )
        return lines

    def effects(self, result: Result[Action]) -> Effects:
        if self.spirit_type and self.force and (services := self.services(result.net_hits)):
            spirit_id = f"summoned {result.id}"[:_LONGEST_ID]
            spirit = Spirit(
                spirit_id, self.spirit_type, min(self.force, MAX_FORCE), min(services, MAX_SERVICES)
            )
            yield Arrive(self.actor.id, spirit)

    def caption(self) -> str:
        return _("Summoning, Force {force}").format(force=self.force)

    def detail(self, result: Result[Action]) -> list[str]:
        if not self.spirit_type or result.net_hits <= 0:
            return super().detail(result)
        text = _("A {spirit} comes, at Force {force}.")
        return [text.format(spirit=_(SPIRIT_TITLES[self.spirit_type]), force=self.force)]

    def headline(self, result: Result[Action]) -> str:
        count = self.services(result.net_hits)
        return count_of_services(count) if count else _("No spirit")


class Bind(Conjuring, frozen=True, kw_only=True, tag="bind"):
    menu_title, skill = N_("Bind a spirit"), "Binding"
    roll_titles: ClassVar[Mapping[Role, str]] = {**Summon.roll_titles, OWN_ROLL: N_("{name} binds")}

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        return ["modifier"] if owned.unbound_spirit(actor.condition) else ["modifier", "magic"]

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        """Binds the spirit that was summoned. Without one, it only counts the services."""
        if spirit := unbound_spirit(fight, actor):
            return cls._against(fight, actor, spirit.force, spirit.type)
        return cls._against(fight, actor, magic.force_of(actor), None)

    def cautions(self, fight: Sr4Fight, actor: Combatant) -> list[str]:
        lines = super().cautions(fight, actor)
        if self.spirit_type is None:
            lines.append(_("{name} has no summoned spirit to bind.").format(name=actor.name))
        elif sum(each.bound for each in actor.condition.spirits) >= actor.character.charisma:
            lines.append(_("{name} has as many bound spirits as Charisma allows.").format(name=actor.name))
        return lines

    def effects(self, result: Result[Action]) -> Effects:
        if self.spirit_type and result.net_hits > 0:
            yield BecomeBound(self.actor.id, self.services(result.net_hits))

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
