"""Casting a spell: a direct or an indirect combat spell, or any other."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Self

from msgspec.structs import replace

from qdr_desktop.i18n import N_
from qdr_desktop.odds.arithmetic import subtract
from qdr_desktop.odds.budget import CALL, charge
from qdr_desktop.odds.distribution import Distribution, merge
from qdr_desktop.odds.lazy import np
from qdr_desktop.rules.sr4.characters.gaps import Gap, GapError, modifier_gaps
from qdr_desktop.rules.sr4.characters.modifiers import skill_tag, spell_tag
from qdr_desktop.rules.sr4.characters.spells import Spell
from qdr_desktop.rules.sr4.fight.actions import blasts, magic, sustaining
from qdr_desktop.rules.sr4.fight.actions.attack import Attack, needed_target
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.options import Option
from qdr_desktop.rules.sr4.fight.actions.weapon import shooting_terms, sight_dice
from qdr_desktop.rules.sr4.fight.combatants import defence
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import Effects, Sustain
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.odds import Chances, hits_of
from qdr_desktop.rules.sr4.fight.rolls.records import (
    OWN_ROLL,
    Blow,
    CombatantRef,
    Cost,
    Counterspelling,
    Role,
    Target,
)
from qdr_desktop.rules.sr4.fight.rolls.result import Play, Result
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll
from qdr_desktop.rules.sr4.pools.terms import Pool

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight


def _can_counter(combatant: Combatant, caster: Combatant) -> bool:
    return combatant.id != caster.id and combatant.can_act and combatant.rating("Counterspelling") > 0


def counterspellers(fight: Sr4Fight, caster: Combatant) -> list[Combatant]:
    return [each for each in fight.combatants.values() if _can_counter(each, caster)]


def counterspeller(fight: Sr4Fight, caster: Combatant) -> Combatant | None:
    """The chosen one, for as long as they can."""
    chosen = fight.get(caster.plan.counterspeller)
    return chosen if chosen and _can_counter(chosen, caster) else None


def _guards(
    fight: Sr4Fight, caster: Combatant, targets: list[Combatant], category: str, *, resists: bool
) -> tuple[Counterspelling | None, set[int], tuple[Counterspelling, ...]]:
    """The chosen counterspeller's roll and whom it guards; and the rolls of those who do better alone."""

    def roll_of(magician: Combatant) -> Counterspelling:
        terms = magician.modified(Pool(), "counterspelling", skill_tag("Counterspelling"), category).terms
        return Counterspelling(magician.ref, magician.skill_dice("Counterspelling"), resists, terms)

    guard = counterspeller(fight, caster)
    shared = roll_of(guard) if guard else None
    guarded, alone = set(), []
    for each in targets:
        offered = shared if guard and guard.side == each.side else None
        own = (
            roll_of(each)
            if _can_counter(each, caster) and fight.rulebook.holds("counterspells_self")
            else None
        )
        if own and not (offered and offered.pool.size >= own.pool.size):
            alone.append(own)
        elif offered:
            guarded.add(each.id)
    return shared if guarded else None, guarded, tuple(alone)


class Casting(Attack, frozen=True, kw_only=True):
    """A subclass says which spells it `casts`. The Force caps the hits."""

    is_resisted: ClassVar[bool] = False
    counts_as_defence: ClassVar[bool] = False
    roll_titles: ClassVar[Mapping[Role, str]] = {
        **Attack.roll_titles,
        OWN_ROLL: N_("{name} casts"),
        "counter": N_("{name} counters"),
        "defence": N_("{name} resists"),
    }

    counterspelling: Counterspelling | None = None  # for the targets that are `guarded`
    focus: str = ""  # see `Status.focus`
    own_counterspelling: tuple[Counterspelling, ...] = ()  # of targets who guard only themselves

    @classmethod
    def casts(cls, spell: Spell) -> bool:
        raise NotImplementedError

    @classmethod
    def keys(cls, actor: Combatant) -> list[ActionKey]:
        return magic.spell_keys(actor)

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        spell = magic.spell_for(actor, key)
        return spell is not None and cls.casts(spell)

    @classmethod
    def title_of(cls, actor: Combatant, key: ActionKey) -> str:
        return magic.listed_spell(actor, key).name

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        options: list[Option] = ["modifier", "aimed", "sight", "magic", "spell"]
        if (spell := magic.listed_spell(actor, key)).sustained:
            options.append(sustaining.focus_option(actor, spell))
        return [*options, "area", "spot"] if spell.area else options

    @classmethod
    def _situation(cls, fight: Sr4Fight, caster: Combatant, target: Combatant | None) -> dict[str, int]:
        """The terms that the caster's situation adds to the pool."""
        looks = target is not None and fight.rulebook.holds("light_hinders_direct")
        return {"visibility": sight_dice(fight, caster) if looks else 0}

    @classmethod
    def _target(cls, fight: Sr4Fight, caster: Combatant, combatant: Combatant, spell: Spell) -> Target:
        pool = combatant.spell_resistance(spell).plus(modifier=caster.plan.defence_modifier)
        target = replace(combatant.as_target(pool, 0, "magical"), hardened=0)
        return combatant.against_direct_spell(target, spell)

    @classmethod
    def _blow(cls, caster: Combatant, spell: Spell, dv: int) -> Blow | None:
        return None

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        spell, plan, rulebook = magic.listed_spell(actor, key), actor.plan, fight.rulebook
        if spell.lacks_effect:
            raise GapError(Gap("effect", spell), actor.id)
        if spell.drain is None:
            raise GapError(Gap("drain_code", spell), actor.id)
        target = None if plan.at_spot and "spot" in cls.options(actor, key) else needed_target(fight, actor)
        force, category = magic.checked_force(actor), spell_tag(spell.category)
        pool = magic.casting_pool(actor, spell)
        caught = blasts.in_area(fight, actor, target, force) if spell.area else [target] if target else []
        resists = cls.is_resisted and rulebook.holds("counterspelling_resists")
        counter, guarded, own_counters = _guards(fight, actor, caught, category, resists=resists)
        targets = tuple(
            replace(cls._target(fight, actor, each, spell), guarded=each.id in guarded) for each in caught
        )
        blow = cls._blow(actor, spell, max(0, force + plan.extra_dv))
        drain = magic.casting_drain(actor, force, spell.drain)
        if blow and not cls.is_resisted and rulebook.holds("net_hits_add_drain"):
            drain = replace(drain, net_hits_add=True)
        return cls(
            actor=actor.ref,
            pool=pool.plus(**cls._situation(fight, actor, target), modifier=plan.modifier),
            title=spell.name,
            blow=blow,
            targets=targets,
            on_map=blasts.line_on_map(fight, actor, target) if spell.area else None,
            force=force,
            edge_escapes_force=rulebook.holds("edge_escapes_force"),
            counterspelling=counter,
            own_counterspelling=own_counters,
            drain=drain,
            focus=sustaining.chosen_focus(actor, spell),
            cost=Cost(sustains=spell.sustained),
            table_rules=fight.table_rules,
        )

    @property
    def radius(self) -> float:
        return self.force or 0

    def cautions(self, fight: Sr4Fight, actor: Combatant) -> list[str]:
        unsettled = [gap.sentence for gap in modifier_gaps(actor.character, "casting")]
        return super().cautions(fight, actor) + unsettled

    def rolls(self) -> list[PlannedRoll]:
        rolls = super().rolls()
        counters = (each for each in (self.counterspelling, *self.own_counterspelling) if each)
        rolls[1:1] = [PlannedRoll("counter", each.who, each.pool) for each in counters]
        return rolls

    def guard_of(self, target: Target, *, resisting: bool) -> CombatantRef | None:
        own = (each for each in self.own_counterspelling if each.who.id == target.who.id)
        counter = self.counterspelling if target.guarded else next(own, None)
        return counter.who if counter and counter.resists == resisting else None

    def resolve(self, play: Play) -> Result[Self]:
        """Counterspelling is rolled once, before any target's own roll."""
        play.hits(OWN_ROLL, self.actor)
        if self.counterspelling:
            play.hits("counter", self.counterspelling.who)
        return super().resolve(play)

    def draining_hits(self, result: Result[Action]) -> int:
        """The most net hits on any target."""
        return max([0, *(harm.net_hits for harm in result.harms)])

    def draining_odds(self, chances: Chances) -> Distribution:
        if not (self.drain and self.drain.net_hits_add and self.targets):
            return hits_of(0)
        # The targets share the casting roll and the Counterspelling.
        counter, parts = self.counterspelling, []
        countering = chances.hits("counter", counter.who) if counter else hits_of(0)
        defences = []
        for target in self.targets:
            own = self._defence_odds(chances, target)
            defences.append(
                (
                    own if target.guarded else self._guarded(chances, own, target, resisting=False),
                    target.guarded,
                )
            )
        cast = chances.hits(OWN_ROLL, self.actor)
        charge(CALL * len(defences) * (cast.high + 1) * len(countering))
        for extra, of_extra in countering.items():
            # The lowest defence, as far as it can matter.
            at_least = np.ones(cast.high + 2)
            for hits, guarded in defences:
                shift = extra if guarded else 0
                at_least *= [hits.at_least(least - shift) for least in range(cast.high + 2)]
            lowest = Distribution.from_dense(0, at_least - np.append(at_least[1:], 0.0))
            parts.append(subtract(cast, lowest).clipped(0, None).scaled(of_extra))
        return merge(parts)

    def effects(self, result: Result[Action]) -> Effects:
        takes_hold = result.hits > 0 and (not result.harms or any(harm.net_hits > 0 for harm in result.harms))
        if self.cost.sustains and takes_hold:
            yield Sustain(self.actor.id, self.title, self.focus)
        yield from super().effects(result)

    def caption(self) -> str:
        return magic.casting_caption(self.title, self.force)


class DirectSpell(Casting, frozen=True, kw_only=True, tag="direct"):
    """A combat spell that deals Force + net hits, which neither armor nor Body lessens."""

    @classmethod
    def casts(cls, spell: Spell) -> bool:
        return spell.category == "combat" and spell.delivery != "indirect"

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        return [*super().options(actor, key), "cover"]

    @classmethod
    def _cover(cls, fight: Sr4Fight, target: Combatant | None) -> int:
        return defence.cover(target) if target and fight.rulebook.holds("cover_against_direct") else 0

    @classmethod
    def _situation(cls, fight: Sr4Fight, caster: Combatant, target: Combatant | None) -> dict[str, int]:
        """Under the old rules, cover takes dice from the caster. An area spell needs sight too."""
        light = sight_dice(fight, caster) if fight.rulebook.holds("light_hinders_direct") else 0
        return {"visibility": light, "cover": -cls._cover(fight, target) if fight.rulebook.old else 0}

    @classmethod
    def _target(cls, fight: Sr4Fight, caster: Combatant, combatant: Combatant, spell: Spell) -> Target:
        target = super()._target(fight, caster, combatant, spell)
        cover = 0 if fight.rulebook.old else cls._cover(fight, combatant)
        return replace(target, defence=target.defence and target.defence.plus(cover=cover))

    @classmethod
    def _blow(cls, caster: Combatant, spell: Spell, dv: int) -> Blow:
        return Blow(dv, spell.damage == "stun")


class IndirectSpell(Casting, frozen=True, kw_only=True, tag="indirect"):
    """A ranged attack, which meets half the Impact armor."""

    is_resisted: ClassVar[bool] = True
    counts_as_defence: ClassVar[bool] = True
    roll_titles: ClassVar[Mapping[Role, str]] = {**Casting.roll_titles, "defence": N_("{name} defends")}

    @classmethod
    def casts(cls, spell: Spell) -> bool:
        return spell.category == "combat" and spell.delivery == "indirect"

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        return [*super().options(actor, key), "ranged", "cover", "dodged"]

    @classmethod
    def _situation(cls, fight: Sr4Fight, caster: Combatant, target: Combatant | None) -> dict[str, int]:
        return shooting_terms(fight, caster, target)

    @classmethod
    def _target(cls, fight: Sr4Fight, caster: Combatant, combatant: Combatant, spell: Spell) -> Target:
        dodging, area = combatant.facing(caster).ranged_defence(), defence.AREA_ATTACK if spell.area else 0
        dodging = dodging and dodging.plus(
            prone=defence.prone_dice(combatant, fight.distance(caster, combatant)),
            area=area,
            modifier=caster.plan.defence_modifier,
        )
        tags = ["magical", spell.damage_element] if spell.damage_element else ["magical"]
        return combatant.as_target(dodging, combatant.worn_armor(impact=True), *tags)

    @classmethod
    def _blow(cls, caster: Combatant, spell: Spell, dv: int) -> Blow:
        return Blow(dv, spell.damage == "stun", "half")


class OtherSpell(Casting, frozen=True, kw_only=True, tag="spell"):
    """A spell that does no damage. It gives its hits, or its net hits if somebody resists it."""

    @classmethod
    def casts(cls, spell: Spell) -> bool:
        return spell.category != "combat"

    @classmethod
    def when_chosen(cls, actor: Combatant, key: ActionKey) -> Combatant:
        """Starts with no target, since most such spells have nobody to resist them."""
        return actor.planning(at_spot=True)

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        return [*super().options(actor, key), "spot"]
