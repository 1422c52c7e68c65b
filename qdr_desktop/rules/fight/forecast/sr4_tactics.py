"""How Shadowrun 4 combatants fight in a forecast: each takes the attack with the most boxes to expect."""

from bisect import bisect_left
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.fight.commands import Command
from qdr_desktop.rules.fight.forecast.tactics import LEAST_BOXES, Tactics
from qdr_desktop.rules.fight.ground import Ground
from qdr_desktop.rules.fight.order import Order
from qdr_desktop.rules.fight.roster import Roster
from qdr_desktop.rules.fight.state import FightOutcome
from qdr_desktop.rules.scene.scene import Scene
from qdr_desktop.rules.sr4.characters.gaps import Gap, GapError
from qdr_desktop.rules.sr4.characters.weapons import UNARMED_ID, Weapon
from qdr_desktop.rules.sr4.fight.actions import arms, registry
from qdr_desktop.rules.sr4.fight.actions.attack import Attack
from qdr_desktop.rules.sr4.fight.combatants import defence
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState, Phase
from qdr_desktop.rules.sr4.fight.commands import Choose, Declare
from qdr_desktop.rules.sr4.fight.effects import SpendAction
from qdr_desktop.rules.sr4.fight.fight import Sr4Fight
from qdr_desktop.rules.sr4.fight.plan import ActionKey, Fire, Plan
from qdr_desktop.rules.sr4.fight.rolls.odds import Chances
from qdr_desktop.rules.sr4.fight.rolls.records import Overrides

MELEE_REACH = 2  # metres
_STAND_UP, _RUN = ("stand_up", ""), ("run", "")
_ONE_SHOT: "FireChoice" = ("single", False)
FireChoice = tuple[Fire, bool]  # the mode, and whether the burst is wide


class Routine(NamedTuple):
    """A pass with one weapon or spell. `second` is for the second Simple Action, if it leaves one."""

    boxes: float
    key: ActionKey
    first: FireChoice
    second: FireChoice | None
    is_melee: bool


def _apart(fight: Sr4Fight, metres: float) -> Sr4Fight:
    """Returns the fight with no map, and with everybody that far from everybody."""
    fight = fight.with_combatants(
        each.planning(distance=metres).changed(distances={}) for each in fight.combatants.values()
    )
    return fight.changed(ground=Ground())


def _prepared(fight: Sr4Fight, metres: float) -> Sr4Fight:
    """Returns the fight to forecast.

    A waiting result counts. What was set up for the next attack does not, but for its target.
    """
    fight = replace(fight, hands_on_plans=False)  # each keeps a target of their own
    fight = fight.resumed().applied().with_own(overrides=Overrides()).changed(actor=None)
    fight = fight.with_combatants(
        each.changed(plan=Plan(target=each.plan.target, counterspeller=each.plan.counterspeller))
        for each in fight.combatants.values()
    )
    if not fight.ground.in_use:
        return _apart(fight, metres)
    return fight.changed(ground=replace(fight.ground, scene=Scene(fight.ground.scene.tokens)))


def _attack_keys(combatant: Combatant) -> list[ActionKey]:
    """Their own weapons that do not explode, and their combat spells for one target."""
    character = combatant.character
    keys = [("weapon", each.id) for each in character.attacks if not arms.explodes(each)]
    keys += [("spell", each.id) for each in character.spells if each.category == "combat" and not each.area]
    open_keys = {entry.key for entry in registry.entries(combatant)}
    return [key for key in keys if key in open_keys]


def _range_ends(combatant: Combatant) -> list[float]:
    """The distances at which one of their attacks changes."""
    ends: set[float] = {MELEE_REACH, defence.PRONE_METRES}
    for weapon in combatant.character.attacks:
        if weapon.range_class and not weapon.melee:
            ends.update(arms.range_ends(combatant, weapon))
    return sorted(ends)


def _fresh(combatant: Combatant) -> Combatant:
    """Returns the combatant as at the start of a pass, with every gun full."""
    for weapon in combatant.character.weapons:
        if weapon.capacity:
            combatant = arms.loading(combatant, weapon.id, rounds=weapon.capacity)
    return combatant.changed(phase=Phase(), defences=0, full_defence=None, surprised_by=())


class Sr4Tactics(Tactics[Sr4Fight]):
    """Attacks are ranked once for each pair and range, with the two as they stood at the start."""

    def __init__(self, fight: Sr4Fight, metres: float) -> None:
        super().__init__(_prepared(fight, metres))
        self._likeness: dict[int, int] = {}  # the first combatant who fights just like this one
        self._ends: dict[int, list[float]] = {}
        self._routines: dict[tuple[int, int, int], list[Routine]] = {}
        self._boxes: dict[tuple[Hashable, ...], float] = {}
        looks: list[tuple[object, int]] = []
        for who, each in self.start.combatants.items():
            state = replace(each.state, initiative=None, plan=Plan(), phase=Phase())
            look = (each.side, each.character, each.condition, state)
            self._likeness[who] = first = next((other for seen, other in looks if seen == look), who)
            if first == who:
                looks.append((look, who))
                self._ends[who] = _range_ends(each)
                self.left_out += self._gaps(each)

    def _gaps(self, combatant: Combatant) -> list[str]:
        if not self.takes_part(combatant.id):
            return [_("{name} is only in the Matrix, and is left out.").format(name=combatant.name)]
        if combatant.missing:
            return [Gap("character", name=combatant.name).sentence]
        keys, lines = _attack_keys(combatant), []
        for key in keys:
            try:
                self.start.planned(_fresh(combatant).planning(action=key))
            except GapError as error:
                if error.who == combatant.id:
                    text = _("{name}: {gap} Until then, the forecast leaves out what needs it.")
                    lines.append(text.format(name=combatant.name, gap=str(error)))
            except InputError:
                pass  # out of range, which running mends
        if len(lines) == len(keys):
            lines.append(
                _("{name} has nothing to attack with, and does nothing.").format(name=combatant.name)
            )
        elif keys == [("weapon", UNARMED_ID)] and not combatant.rating("Unarmed Combat"):
            lines.append(_("{name} has no weapon, and fights unarmed.").format(name=combatant.name))
        return list(dict.fromkeys(lines))

    def takes_part(self, who: int) -> bool:
        return self.start.combatants[who].has_body

    def is_down(self, fight: Sr4Fight, who: int) -> bool:
        combatant = fight.combatants.get(who)
        return combatant is None or combatant.missing or combatant.health != "standing"

    def is_dying(self, fight: Sr4Fight, who: int) -> bool:
        return who in fight.combatants and fight.combatants[who].health in ("dying", "dead")

    def target_of(self, fight: Sr4Fight, who: int) -> int | None:
        return fight.combatants[who].plan.target

    def boxes_dealt(self, outcome: FightOutcome) -> int:
        return sum(harm.boxes for harm in outcome.sr4.harms) if outcome.sr4 else 0

    def copy_of(self, fight: Sr4Fight, who: int) -> CombatantState | None:
        state = fight.combatants[who].state
        if state.lieutenant:
            return None
        stance = tuple(each for each in state.stance if each != "prone")
        return CombatantState(
            kind=state.kind,
            details=state.details,
            group_id=state.group_id,
            character=state.character,
            stance=stance,
            vision=state.vision,
        )

    def _expected(self, action: Attack) -> float:
        """Many ways to fire come to the same numbers, whose odds are worked out once."""
        numbers = (
            type(action),
            action.blow,
            action.targets,
            *(each.pool.size for each in action.planned_rolls.values()),
        )
        if numbers not in self._boxes:
            self._boxes[numbers] = action.harm_odds(Chances(action), action.targets[0]).mean
        return self._boxes[numbers]

    def _attack(self, fight: Sr4Fight, actor: Combatant, key: ActionKey, fire: FireChoice) -> Attack | None:
        weapon = arms.weapon_for(actor, key)
        if weapon and arms.has_fired_its_share(actor, weapon, fire[0]):
            return None
        try:
            action = fight.planned(actor.planning(action=key, fire=fire[0], wide=fire[1]))
        except InputError:
            return None
        is_usable = isinstance(action, Attack) and action.blow and action.targets
        return (
            action
            if isinstance(action, Attack) and is_usable and action.cost.actions <= actor.actions_left
            else None
        )

    def _routines_with(
        self, fight: Sr4Fight, actor: Combatant, target: Combatant, key: ActionKey
    ) -> Iterator[Routine]:
        weapon = arms.weapon_for(actor, key)
        fires = [fire for fire, _title in arms.fire_choices(weapon)] if weapon else []
        later = fight.with_combatant(target.changed(defences=1))
        for first in fires or [_ONE_SHOT]:
            if not (action := self._attack(fight, actor, key, first)):
                continue
            spent = SpendAction(actor.id, action.cost, action.aimed_at()).on(actor, fight)
            seconds = (
                (self._expected(again), second)
                for second in dict.fromkeys((first, ("short", first[1]), _ONE_SHOT))
                if second in fires
                and spent.actions_left
                and (again := self._attack(later, spent, key, second))
            )
            more, second = max(seconds, default=(0.0, None))
            yield Routine(self._expected(action) + more, key, first, second, bool(weapon and weapon.melee))

    def _ranked(self, who: int, target_id: int, distance: float) -> list[Routine]:
        """The best first. Melee is in it at any distance."""
        who, target_id = self._likeness[who], self._likeness[target_id]
        ends = self._ends[who]
        band = bisect_left(ends, distance)
        if (found := self._routines.get((who, target_id, band))) is None:
            pair = tuple(each for each in self.start.roster if each.id in (who, target_id))
            fight = self.start.changed(roster=Roster(pair), order=Order(1), ground=Ground())
            fight = _apart(fight, ends[band] if band < len(ends) else distance)
            fight = fight.with_combatants(map(_fresh, fight.combatants.values()))
            actor, target = fight.combatants[who].planning(target=target_id), fight.combatants[target_id]
            every = (
                each for key in _attack_keys(actor) for each in self._routines_with(fight, actor, target, key)
            )
            useful = (each for each in every if each.boxes >= LEAST_BOXES)
            found = self._routines[who, target_id, band] = sorted(useful, key=lambda each: -each.boxes)
        return found

    def set_up(self, fight: Sr4Fight, who: int, target: int) -> list[Command] | None:
        actor = fight.combatants[who]
        distance = fight.distance(actor, fight.combatants[target])
        for routine in self._ranked(who, target, distance):
            weapon = arms.weapon_for(actor, routine.key)
            if routine.is_melee and distance > MELEE_REACH:
                continue
            if weapon and weapon.capacity and not weapon.rounds_loaded:
                if weapon.can_be_reloaded:
                    return [Declare(who, {"target": target}), Choose(who, ("reload", weapon.id))]
                continue
            if routine.is_melee and "prone" in actor.state.stance:
                return [Declare(who, {"target": target}), Choose(who, _STAND_UP)]
            return self._firing(actor, target, routine, weapon)
        return self._closing_in(actor, target, distance)

    def _firing(
        self, actor: Combatant, target: int, routine: Routine, weapon: Weapon | None
    ) -> list[Command] | None:
        fire = routine.second if actor.state.phase.actions else routine.first
        if fire is None or (weapon and arms.has_fired_its_share(actor, weapon, fire[0])):
            return None
        plan = actor.plan
        if (plan.action, plan.target, plan.fire, plan.wide) == (routine.key, target, *fire):
            return []
        return [
            Declare(actor.id, {"action": routine.key, "target": target, "fire": fire[0], "wide": fire[1]})
        ]

    def _closing_in(self, actor: Combatant, target: int, distance: float) -> list[Command] | None:
        """Returns the commands to run closer, if the actor can do harm only from nearer."""
        if distance <= MELEE_REACH or actor.state.phase.ran or not self._ranked(actor.id, target, 0):
            return None
        return [
            Declare(actor.id, {"target": target}),
            Choose(actor.id, _STAND_UP if "prone" in actor.state.stance else _RUN),
        ]
