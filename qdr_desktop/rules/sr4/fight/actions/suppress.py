"""Suppressive fire: its hits are a threshold for all who stand in the open in its wedge, or move into it."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, ClassVar, Self

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.odds.distribution import Distribution
from qdr_desktop.rules.scene.geometry import Point, towards
from qdr_desktop.rules.sr4.characters.modifiers import TEST
from qdr_desktop.rules.sr4.fight.actions import arms, blasts
from qdr_desktop.rules.sr4.fight.actions.attack import Attack, needed_target
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.groups import Group
from qdr_desktop.rules.sr4.fight.actions.minor import (
    FREE,
    ResumeMainAction,
)
from qdr_desktop.rules.sr4.fight.actions.options import Number, Option
from qdr_desktop.rules.sr4.fight.actions.weapon import Wielding, distance_to_aim
from qdr_desktop.rules.sr4.fight.combatants import defence
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.combatants.state import Wedge, Zone
from qdr_desktop.rules.sr4.fight.effects import (
    Effect,
    Effects,
    SpendEdge,
)
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.odds import Chances
from qdr_desktop.rules.sr4.fight.rolls.records import Blow, Cost, Target
from qdr_desktop.rules.sr4.fight.rolls.result import Harm, Play, Result
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll
from qdr_desktop.rules.sr4.pools.terms import Pool
from qdr_desktop.rules.sr4.pools.words import count_of_hits

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

ROUNDS = 20
WIDTH = Number(
    "zone_width", N_("Width in metres"), low=1, high=10, usual=10, tip=N_("Of the wedge's far end")
)
_PAST_THE_AIM = 2.0  # ours: metres, so that those beside the target are in the wedge too
_STEPS_OF_A_WAY = 100
_NOT_COUNTED = ("further_target", "cover", "called_shot")


def corners(wedge: Wedge) -> tuple[Point, Point, Point]:
    """Returns the gun, and the two far corners."""
    gun, aim = Point(*wedge.gun), Point(*wedge.aim)
    bearing = aim.minus(gun).bearing
    end = gun.plus(towards(math.dist(gun, aim) + _PAST_THE_AIM, bearing))
    return (
        gun,
        end.plus(towards(wedge.width / 2, bearing - 90)),
        end.plus(towards(wedge.width / 2, bearing + 90)),
    )


def _covers(wedge: Wedge, at: Point) -> bool:
    gun, aim = Point(*wedge.gun), Point(*wedge.aim)
    length = math.dist(gun, aim) + _PAST_THE_AIM
    beside, ahead = at.minus(gun).turned(-aim.minus(gun).bearing).rounded(6)
    return 0 < ahead <= length and abs(beside) <= wedge.width / 2 * ahead / length


def crosses(wedge: Wedge, start: Point, end: Point) -> bool:
    """Whether a straight way leads into the wedge."""
    shares = (n / _STEPS_OF_A_WAY for n in range(1, _STEPS_OF_A_WAY + 1))
    return any(_covers(wedge, start.plus(end.minus(start).times(share))) for share in shares)


def _in_zone(
    fight: Sr4Fight, actor: Combatant, target: Combatant | None, wedge: Wedge | None
) -> list[Combatant]:
    """Lists who is under fire: on a map all whom no wall shelters, or else the target and the ticked."""
    if wedge is None:
        return blasts.in_area(fight, actor, target, 0)
    in_sight = blasts.in_area(fight, actor, actor, math.ceil(math.dist(*corners(wedge)[:2])))
    inside = [each for each in in_sight if (at := fight.ground.at(each.id)) and _covers(wedge, at)]
    return sorted(inside, key=lambda each: target is None or each.id != target.id)


def _is_exposed(combatant: Combatant) -> bool:
    return (
        combatant.has_body
        and combatant.health == "standing"
        and "prone" not in combatant.state.stance
        and not defence.cover(combatant)
    )


def _as_target(held: Wielding, combatant: Combatant) -> Target:
    """Returns them as a target, who rolls Reaction + Edge, and Dodge too on full defence."""
    pool = None
    if combatant.present().ranged_defence() is not None:
        dodge = max(0, combatant.skill_dice("Dodge")) if combatant.state.full_defence else 0
        pool = Pool.of(combatant.character.reaction + combatant.edge, full_defence=dodge)
        pool = combatant.modified(pool, TEST, "defence", "ranged")
    return held.target(combatant, pool)


class LayZone(Effect, frozen=True):
    zone: Zone

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.changed(zone=replace(self.zone, is_new=combatant.id == fight.acting))


class StopWhenLow(Effect, frozen=True):
    """A gun that has too few rounds to suppress again is set up for ordinary shots."""

    weapon_id: str

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        weapon = arms.loaded_weapon(combatant, self.weapon_id)
        if weapon and weapon.capacity and weapon.rounds_loaded < ROUNDS:
            return combatant.planning(action=("weapon", weapon.id), at_spot=False)
        return combatant


class StrayBullets(Attack, frozen=True, kw_only=True):
    """Suppressive fire against those in its zone.

    Fewer hits than the threshold is one hit at the weapon's own DV.
    """

    counts_as_defence: ClassVar[bool] = False

    blow: Blow

    def aimed_at(self) -> tuple[int, ...]:
        return ()

    def _struck(self, play: Play, harm: Harm, target: Target, blow: Blow) -> Harm:
        struck = super()._struck(play, replace(harm, net_hits=0), target, blow)
        return replace(struck, net_hits=harm.net_hits)

    def _unharmed_words(self, harm: Harm) -> str:
        return _("Not hit") if harm.net_hits <= 0 else super()._unharmed_words(harm)


class Suppress(StrayBullets, frozen=True, kw_only=True, tag="suppress"):
    group: ClassVar[Group | None] = "weapons"

    wedge: Wedge | None = None

    @classmethod
    def keys(cls, actor: Combatant) -> list[ActionKey]:
        return [("suppress", weapon.id) for weapon in actor.character.weapons if "FA" in weapon.modes]

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        weapon = actor.character.weapon(key[1]) if key[0] == "suppress" else None
        return weapon is not None and "FA" in weapon.modes and not arms.explodes(weapon)

    @classmethod
    def title_of(cls, actor: Combatant, key: ActionKey) -> str:
        return _("Suppress with {weapon}").format(weapon=arms.listed_gun(actor, key).title)

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        return ["modifier", "aimed", "sight", "shot", "area", "spot", WIDTH]

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        weapon, rulebook = arms.listed_gun(actor, key), fight.rulebook
        if weapon.capacity and weapon.rounds_loaded < ROUNDS:
            message = _("Suppressive fire takes {needed} rounds, and {weapon} has {left}.")
            raise InputError(message.format(needed=ROUNDS, weapon=weapon.title, left=weapon.rounds_loaded))
        held = Wielding(fight, actor.planning(called_dv=0, fire="full"), weapon)
        target = None if actor.plan.at_spot else needed_target(fight, actor)
        pool = held.shooting_pool(target, distance_to_aim(fight, actor), ROUNDS)
        left_out = _NOT_COUNTED if rulebook.holds("suppressing_recoil") else (*_NOT_COUNTED, "recoil")
        line = blasts.line_on_map(fight, actor, target)
        wedge = Wedge(*line, WIDTH.of(actor)) if line else None
        spared = None if rulebook.holds("suppressing_friends") else actor.side
        caught = [
            each
            for each in _in_zone(fight, actor, target, wedge)
            if each.id != actor.id and each.side != spared and _is_exposed(each)
        ]
        return cls(
            actor=actor.ref,
            pool=Pool(pool.base, tuple(term for term in pool.terms if term[0] not in left_out)),
            title=weapon.name,
            blow=replace(held.blow(), net_hits_add=False),
            targets=tuple(_as_target(held, each) for each in caught),
            wedge=wedge,
            cost=Cost(weapon=weapon.id, rounds=ROUNDS),
            table_rules=fight.table_rules,
        )

    def effects(self, result: Result[Action]) -> Effects:
        if result.hits:
            yield LayZone(self.actor.id, Zone(result.hits, self.cost.weapon, self.blow, self.wedge))
        yield from super().effects(result)
        yield StopWhenLow(self.actor.id, self.cost.weapon)

    def succeeded(self, result: Result[Action]) -> bool:
        return result.hits > 0

    def caption(self) -> str:
        return _("Suppress with {weapon}").format(weapon=self.title)

    def preview(self) -> list[str]:
        n = len(self.targets)
        exposed = ngettext("{n} stands in the open in it.", "{n} stand in the open in it.", n).format(n=n)
        return [*super().preview(), exposed] if n else super().preview()

    def headline(self, result: Result[Action]) -> str:
        return super().headline(result) if self.targets else count_of_hits(result.hits)

    def detail(self, result: Result[Action]) -> list[str]:
        threshold = _("Suppressive fire, threshold {threshold}.").format(threshold=result.hits)
        if len(self.targets) == 1:
            return [threshold, self._opening()]
        return [threshold, *self._each_target(result, only_hurt=True)]


class EnterZone(StrayBullets, frozen=True, kw_only=True, tag="enter_zone"):
    """Rolls for entering suppressive fire.

    The actor is its one target. Its entry has the shooter's id, and is listed only while chosen.
    """

    menu_title = N_("Move into suppressive fire")
    needs_fight: ClassVar[bool] = True

    threshold: int

    @classmethod
    def keys(cls, actor: Combatant) -> list[ActionKey]:
        key = actor.plan.action
        return [key] if key and cls.takes(actor, key) else []

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        return []

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        shooter = next((each for each in fight.combatants.values() if str(each.id) == key[1]), None)
        zone = shooter.state.zone if shooter and shooter.can_act else None
        if not (shooter and zone and (weapon := arms.loaded_weapon(shooter, zone.weapon_id))):
            raise InputError(_("That suppressive fire has ended."))
        target = _as_target(Wielding(fight, shooter.planning(fire="full"), weapon), actor)
        return cls(
            actor=actor.ref,
            pool=target.defence or Pool(),
            blow=zone.blow,
            targets=(target,),
            threshold=zone.threshold,
            cost=FREE,
            table_rules=fight.table_rules,
        )

    def cautions(self, fight: Sr4Fight, actor: Combatant) -> list[str]:
        return []

    def rolls(self) -> list[PlannedRoll]:
        return super().rolls()[1:]

    def resolve(self, play: Play) -> Result[Self]:
        (target,) = self.targets
        hits = 0 if target.defence is None else play.hits("defence", target.who)
        harm = Harm(target.who.id, self.threshold - hits, stun=self.blow.stun)
        if harm.net_hits > 0:
            harm = self._struck(play, harm, target, self.blow)
        return Result(self, harms=(self._overruled(play, harm, target),))

    def _net_odds(self, chances: Chances, target: Target | None) -> Distribution:
        return self._defence_odds(chances, self.targets[0]).mapped(lambda hits: self.threshold - hits)

    def all_effects(self, result: Result[Action]) -> Effects:
        yield from map(SpendEdge, result.edge_spenders)
        yield from self.effects(result)
        yield ResumeMainAction(self.actor.id)

    def succeeded(self, result: Result[Action]) -> bool:
        return not super().succeeded(result)

    def _against(self) -> list[str]:
        return [_("It takes {hits} not to be hit.").format(hits=count_of_hits(self.threshold))]

    def detail(self, result: Result[Action]) -> list[str]:
        return [_("{means}.").format(means=self.caption()), *self._against()]
