"""A grenade or a rocket: it scatters, and everybody in the blast resists."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, ClassVar, Self

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _
from qdr_desktop.odds.budget import PYTHON_STEP, charge
from qdr_desktop.phrases import metres
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.rules.sr4.fight.actions import arms, blasts
from qdr_desktop.rules.sr4.fight.actions.attack import Arrival, Attack, needed_target
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.options import Option
from qdr_desktop.rules.sr4.fight.actions.weapon import WeaponAttack, Wielding, distance_to_aim
from qdr_desktop.rules.sr4.fight.combatants import defence
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import Effect, Effects
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls import damage
from qdr_desktop.rules.sr4.fight.rolls.odds import Chances
from qdr_desktop.rules.sr4.fight.rolls.records import OWN_ROLL, Blow, Role, Scatter, Target, key_of
from qdr_desktop.rules.sr4.fight.rolls.result import Harm, Play, Result
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll, Step
from qdr_desktop.rules.sr4.pools.terms import Pool

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

_DIRECTIONS = (
    N_("It lands {distance} beyond the aim."),
    N_("It lands {distance} off, beyond and to the right."),
    N_("It lands {distance} off, short and to the right."),
    N_("It lands {distance} short of the aim."),
    N_("It lands {distance} off, short and to the left."),
    N_("It lands {distance} off, beyond and to the left."),
)


class PutGrenadesAway(Effect, frozen=True):
    """Sets up again what the thrower did before, so that the next Enter throws no second one."""

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        thrown, earlier = combatant.plan.action, combatant.plan.main_action
        if not (thrown and earlier and GrenadeThrow.is_by_hand(combatant, thrown)):
            return combatant
        if GrenadeThrow.is_by_hand(combatant, earlier):
            earlier = None  # their usual attack
        return combatant.planning(action=earlier, at_spot=False)


class GrenadeThrow(WeaponAttack, frozen=True, kw_only=True, tag="grenade"):
    """Throws a grenade. Only the first target can defend, and nobody if it is thrown `at_spot`."""

    roll_titles: ClassVar[Mapping[Role, str]] = {
        **Attack.roll_titles,
        "scatter": N_("Scatter"),
        "direction": N_("Direction"),
    }

    blow: Blow
    scatter: Scatter
    at_spot: bool = False

    @classmethod
    def uses(cls, weapon: Weapon) -> bool:
        return arms.explodes(weapon)

    @classmethod
    def keys(cls, actor: Combatant) -> list[ActionKey]:
        """The book's three grenades are at everybody's hand, since few sheets list them."""
        return [*super().keys(actor), *(("grenade", kind) for kind in arms.GRENADES)]

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        return key[1] in arms.GRENADES if key[0] == "grenade" else super().takes(actor, key)

    @classmethod
    def is_by_hand(cls, actor: Combatant, key: ActionKey) -> bool:
        """Whether that entry is a grenade, and not a launcher."""
        weapon = arms.loaded_weapon(actor, key[1]) if key[0] == "weapon" else None
        return cls.takes(actor, key) and (weapon is None or weapon.is_thrown)

    @classmethod
    def title_of(cls, actor: Combatant, key: ActionKey) -> str:
        title = super().title_of(actor, key)
        return _(title) if key[0] == "grenade" else title

    @classmethod
    def weapon_options(cls, actor: Combatant, weapon: Weapon) -> list[Option]:
        return ["ranged", "cover", "shot", "grenade", "area", "spot"]

    @classmethod
    def with_weapon(cls, fight: Sr4Fight, actor: Combatant, weapon: Weapon) -> Self:
        held, rulebook = Wielding(fight, actor, weapon), fight.rulebook
        target = None if actor.plan.at_spot else needed_target(fight, actor)
        cost, distance = held.cost(), distance_to_aim(fight, actor)
        pool = held.shooting_pool(target, distance, cost.rounds)
        blow = replace(
            held.blow(),
            net_hits_add=rulebook.holds("net_hits_add_to_blast"),
            falloff=held.strike.falloff,
            radius=held.strike.radius,
        )
        scatter = Scatter(*rulebook.numbers(f"scatter/{weapon.scatter or 'standard'}"))
        targets = []
        for each, place, sheltered_from in blasts.in_danger(fight, actor, target, blow, scatter, distance):
            dodging = each.ranged_defence() if target and each.id == target.id else None
            caught = held.target(
                each, dodging, prone=defence.prone_dice(each, distance), area=defence.AREA_ATTACK
            )
            targets.append(replace(caught, place=place, sheltered_from=sheltered_from))
        return cls(
            actor=actor.ref,
            pool=pool,
            title=weapon.name,
            blow=blow,
            targets=tuple(targets),
            scatter=scatter,
            at_spot=target is None,
            on_map=blasts.line_on_map(fight, actor, target),
            cost=cost,
            table_rules=fight.table_rules,
        )

    @property
    def radius(self) -> float:
        return damage.blast_reach(self.blow) - 0.001  # distances are rounded down

    def rolls(self) -> list[PlannedRoll]:
        rolls = [PlannedRoll(OWN_ROLL, self.actor, self.pool)]
        rolls += self._defence_rolls(self.targets[0]) if self.targets else []
        rolls.append(PlannedRoll("scatter", self.actor, Pool(self.scatter.dice), sides=6))
        rolls.append(PlannedRoll("direction", self.actor, Pool(1), sides=damage.DIRECTIONS))
        return rolls + [roll for target in self.targets for roll in self._resisting_rolls(target)]

    def effects(self, result: Result[Action]) -> Effects:
        yield from super().effects(result)
        yield PutGrenadesAway(self.actor.id)

    def resolve(self, play: Play) -> Result[Self]:
        net = self._net_hits(play, self.targets[0]) if self.targets else play.hits(OWN_ROLL, self.actor)
        off = damage.scattered(self.scatter, play.hits("scatter", self.actor), net)
        direction = play.hits("direction", self.actor) if off else 1
        if play.dice and not 1 <= direction <= damage.DIRECTIONS:
            raise InputError(_("The direction is one die: 1 to 6."), key_of("direction", self.actor.id))
        harms = []
        for target in self.targets:
            away = damage.metres_from_blast(target, off, direction)
            away = play.overrides.figures.get(key_of("distance", target.who.id), away)
            harm = Harm(target.who.id, net, away, stun=self.blow.stun)
            if away is not None:
                harm = self._struck(play, harm, target, self.blow)
            harms.append(self._overruled(play, harm, target))
        return Result(self, harms=tuple(harms), blast=(off, direction))

    def explains(self, result: Result[Action]) -> bool:
        return super().explains(result) and (
            result.blast is None or 1 <= result.blast[1] <= damage.DIRECTIONS
        )

    def aimed_at(self) -> tuple[int, ...]:
        return () if self.at_spot else super().aimed_at()

    def _landings(self, chances: Chances) -> dict[tuple[int, int, int], float]:
        """The chance of each (metres off the aim, direction, net hits that add to the DV)."""
        net = self._net_odds(chances, self.targets[0] if self.targets else None)
        rolled, directions = (
            chances.hits("scatter", self.actor),
            list(chances.hits("direction", self.actor).items()),
        )
        charge(PYTHON_STEP * len(net) * len(rolled))
        scatters: dict[tuple[int, int], float] = defaultdict(float)
        for hits, chance in net.clipped(0, None).items():
            for total, of_total in rolled.items():
                added = hits if self.blow.net_hits_add else 0
                scatters[damage.scattered(self.scatter, total, hits), added] += chance * of_total
        landings: dict[tuple[int, int, int], float] = defaultdict(float)
        for (off, added), chance in scatters.items():
            for direction, of_direction in directions:
                landings[off, direction if off else 1, added] += chance * of_direction
        return landings

    def _arrivals(self, chances: Chances, target: Target) -> Iterable[tuple[Arrival | None, float]]:
        if "landings" not in chances.shared:
            chances.shared["landings"] = self._landings(chances)
        landings, reach = chances.shared["landings"], damage.blast_reach(self.blow)
        charge(3 * PYTHON_STEP * len(landings))
        arrivals: dict[Arrival | None, float] = defaultdict(float)
        for (off, direction, added), chance in landings.items():
            away = damage.metres_from_blast(target, off, direction)
            arrivals[None if away is None or away >= reach else (added, away)] += chance
        return arrivals.items()

    def is_better(self, now: Result[Action], then: Result[Action], step: Step) -> float:
        """The thrower wants it to land nearer, and the one who dodges farther off."""
        if step.role in (OWN_ROLL, "defence") and now.blast and then.blast:
            return float(
                then.blast[0] < now.blast[0] if step.role == OWN_ROLL else then.blast[0] > now.blast[0]
            )
        return super().is_better(now, then, step)

    def narrowed(self, result: Result[Action], step: Step) -> Result[Action]:
        first = [target.who.id for target in self.targets[:1]]
        return self._only(result, first if step.role == OWN_ROLL else {*first, step.who.id})

    def _unharmed_words(self, harm: Harm) -> str:
        return _("Behind a wall") if harm.metres is None else _("Unharmed")

    def detail(self, result: Result[Action]) -> list[str]:
        off, direction = result.blast or (0, 1)
        landing = (
            _(_DIRECTIONS[direction - 1]).format(distance=metres(off)) if off else _("It lands on the spot.")
        )
        return [self._opening(), landing, *self._each_target(result, only_hurt=True)]

    def _dv_working(self, blow: Blow, harm: Harm) -> str:
        text = _("DV {base} is {dv} at {distance}.")
        return text.format(base=blow.dv, dv=harm.modified_dv, distance=metres(harm.metres or 0))

    def working(self, result: Result[Action]) -> list[str]:
        step, lines = result.step("scatter", self.actor.id), super().working(result)
        if not (step and result.blast):
            return lines
        text = _("A scatter of {rolled}, less {each} for each net hit, leaves {left}.")
        each, left = metres(self.scatter.less_per_hit), metres(result.blast[0])
        return [text.format(rolled=metres(step.hits), each=each, left=left), *lines]
