"""A Shadowrun 4 fight: its combatants, and its answers to the engine."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple, Self, cast

from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.fight.fight import Fight
from qdr_desktop.rules.fight.order import Rank
from qdr_desktop.rules.fight.scores import Score
from qdr_desktop.rules.fight.state import FightOutcome, FightState
from qdr_desktop.rules.fight.vitals import Vitals
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.lasting import links_of, lost_links, without_links
from qdr_desktop.rules.sr4.fight import initiative, targets, volleys
from qdr_desktop.rules.sr4.fight.actions import arms, registry
from qdr_desktop.rules.sr4.fight.actions.attack import Attack
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.registry import AnyAction
from qdr_desktop.rules.sr4.fight.actions.volley import SingleAttack, Volley
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant, LibraryCharacter
from qdr_desktop.rules.sr4.fight.combatants.lookup import look_up, put_back, without_lone_spells
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState, Phase, Squad
from qdr_desktop.rules.sr4.fight.effects import apply_effects
from qdr_desktop.rules.sr4.fight.plan import ticked
from qdr_desktop.rules.sr4.fight.rolls import result as results
from qdr_desktop.rules.sr4.fight.rolls.records import Overrides
from qdr_desktop.rules.sr4.fight.rolls.result import Result
from qdr_desktop.rules.sr4.fight.rulebook import Rulebook
from qdr_desktop.rules.sr4.fight.state import Sr4State
from qdr_desktop.rules.sr4.fight.vitals import vitals_of
from qdr_desktop.rules.sr4.pools.setup import TableRules


class SquadOptions(NamedTuple):
    """With a Professional `rating`, newcomers are grunts. A `lieutenant` joins a squad that is there."""

    rating: int | None = None
    lieutenant: bool = False


class Sr4Fight(Fight, frozen=True, kw_only=True):
    """A Shadowrun 4 fight, whose `library` has a `LibraryCharacter` for each group. Make it with `of`."""

    combatants: Mapping[int, Combatant]
    table_rules: TableRules = TableRules()
    holds_format_2: bool = False
    hands_on_plans: bool = True  # a squad's next member starts with what the last one did

    @classmethod
    def of(
        cls, state: FightState, library: Mapping[int, LibraryCharacter] | None = None, **facts: Any
    ) -> Self:
        """Looks up the combatants of a stored fight. `facts` are other fields, such as the `table_rules`."""
        library, own = library or {}, state.sr4
        combatants = without_lone_spells({entry.id: look_up(entry, own, library) for entry in state.roster})
        old = any(each.is_of_format_2 for each in own.combatants.values())
        return cls(state=state, library=library, combatants=combatants, holds_format_2=old, **facts)

    @property
    def own(self) -> Sr4State:
        return self.state.sr4

    @property
    def rulebook(self) -> Rulebook:
        return self.state.sr4.rulebook

    @property
    def result(self) -> Result[AnyAction] | None:
        return self.state.sr4.result

    def get(self, who: int | None) -> Combatant | None:
        return None if who is None else self.combatants.get(who)

    @property
    def actor(self) -> Combatant | None:
        return self.get(self.actor_id)

    def _looked_up_again(self, state: FightState, library: Mapping[int, LibraryCharacter]) -> Self:
        return self.of(
            state,
            library,
            table_rules=self.table_rules,
            applied_before=self.applied_before,
            hands_on_plans=self.hands_on_plans,
        )

    def with_state(self, state: FightState) -> Self:
        old, new = self.state.sr4, state.sr4
        same_parts = (
            new.combatants is old.combatants and new.squads is old.squads and new.rulebook is old.rulebook
        )
        if same_parts and state.roster is self.state.roster:
            return replace(self, state=state)
        return self._looked_up_again(state, self.library)

    def with_library(self, library: Mapping[int, Any]) -> Self:
        return self._looked_up_again(self.state, library)

    def with_own(self, **fields: Any) -> Self:
        """Replaces fields of the `Sr4State`."""
        return self.with_state(replace(self.state, sr4=replace(self.state.sr4, **fields)))

    def with_combatants(self, changed: Iterable[Combatant]) -> Self:
        """Puts what has changed about each back where it belongs: in the fight, the squad or the library."""
        own, library = self.state.sr4, self.library
        states, squads, combatants = dict(own.combatants), own.squads, dict(self.combatants)
        groups: set[int | None] = set()
        ended_spells: set[str] = set()
        # Companions come last, since they change what their owners keep.
        for each in sorted(changed, key=lambda each: each.is_companion):
            who, group_id = each.entry.id, each.state.group_id
            before = self.combatants[who]
            if before.condition.statuses:
                ended_spells |= lost_links(before.condition, each.condition)
            if each.squad is not before.squad and each.squad:
                squads = {**squads, each.entry.squad or 0: each.squad}
            lent = None if group_id is None else library.get(group_id)
            state, lent = put_back(each, before, lent)
            if lent and group_id is not None and lent is not library[group_id]:
                library = {**library, group_id: lent}
                groups.add(group_id)
            states[who] = state
            combatants[who] = (each if state is each.state else replace(each, state=state)).boosted()
        own = replace(own, combatants=states, squads=squads)
        if groups or squads is not self.own.squads:
            for who, each in combatants.items():
                if each.state.group_id in groups or each.squad is not squads.get(each.entry.squad or 0):
                    combatants[who] = look_up(each.entry, own, library)
        fight = replace(self, state=replace(self.state, sr4=own), library=library, combatants=combatants)
        return fight._without_spells(ended_spells)

    def _without_spells(self, links: set[str]) -> Self:
        """A spell that has ended for its caster ends for its subject, and the other way round."""
        if not links:
            return self
        return self.with_combatants(
            each.with_condition(without_links(each.condition, links))
            for each in self.combatants.values()
            if any(status.link in links for status in each.condition.statuses)
        )

    def with_combatant(self, combatant: Combatant) -> Self:
        return self.with_combatants((combatant,))

    def with_stored(self, who: Iterable[int], **fields: Any) -> Self:
        """Changes what these combatants are made of, such as their group or their kind."""
        states = self.own.combatants
        return self.with_own(
            combatants=states | {each: replace(states.get(each, CombatantState()), **fields) for each in who}
        )

    def resumed(self) -> Self:
        if not self.holds_format_2:
            return self
        old = (
            self.combatants[who]
            for who, state in self.own.combatants.items()
            if state.is_of_format_2 and who in self.combatants
        )
        return replace(self.with_combatants(old), holds_format_2=False)

    def enlisted(self, ids: list[int], source: CombatantState, options: SquadOptions | None) -> Self:
        """Only one of a kind shares the library's condition. A squad and a second copy have their own."""
        rating, lieutenant = options or SquadOptions()
        states, squads, squad = self.own.combatants, self.own.squads, self.combatants[ids[0]].entry.squad
        if rating is not None and squad is not None:
            squads = {**squads, squad: Squad(rating)}
        is_copy = any(
            (each.group_id, each.kind, each.details) == (source.group_id, source.kind, source.details)
            and not each.condition
            for each in states.values()
        )
        if squad is not None or is_copy or source.group_id is None:
            source = replace(source, condition=source.condition or Condition())
        kind = "grunt" if squad in squads and source.kind == "person" else source.kind
        source = replace(source, kind=kind, lieutenant=lieutenant)
        return self.with_own(combatants=states | dict.fromkeys(ids, source), squads=squads)

    def made_with(self, combatant: Combatant) -> list[int]:
        """The combatant, and the members of their squad who were added as copies of the same character."""
        squad, state = combatant.entry.squad, combatant.state
        if squad is None or state.lieutenant:
            return [combatant.id]
        members = (each for each in self.combatants.values() if each.entry.squad == squad)
        return [
            each.id
            for each in members
            if not each.state.lieutenant and each.state.character == state.character
        ]

    def without_leavers(self) -> Self:
        gone = (state for who, state in self.own.combatants.items() if who not in self.combatants)
        fight = self._without_spells(_own_links(gone))
        own, here = fight.own, fight.combatants
        squads = {each.entry.squad for each in here.values()}
        return fight.with_own(
            combatants={who: state for who, state in own.combatants.items() if who in here},
            squads={number: squad for number, squad in own.squads.items() if number in squads},
            result=own.result if own.result and own.result.action.actor.id in here else None,
        )

    def reset(self) -> Self:
        fight = self._without_spells(_own_links(self.own.combatants.values()))
        own = fight.own
        states = {who: _before_first_shot(state) for who, state in own.combatants.items()}
        squads = {number: Squad(squad.rating) for number, squad in own.squads.items()}
        return fight.changed(sr4=Sr4State(states, squads, own.light, own.rulebook))

    def is_out(self, who: int) -> bool:
        return not self.combatants[who].can_act

    def vitals(self) -> dict[int, Vitals]:
        return vitals_of(self)

    def ranking(self, pass_number: int) -> Mapping[int, Rank]:
        return initiative.ranks(self, pass_number)

    def score(self, who: int) -> int | None:
        return self.combatants[who].score

    def with_initiative(self, ids: list[int], dice: Dice) -> Self:
        return self.with_combatants(initiative.rolled_for(self, ids, dice))

    def scores(self, ids: list[int]) -> list[Score]:
        return initiative.scores(self.combatants[who] for who in ids)

    def with_score(self, who: int, score: int | None) -> Self:
        return self.with_combatants(initiative.with_score(self, self.combatants[who], score))

    def without_scores(self) -> Self:
        return self.with_combatants(each.changed(initiative=None) for each in self.combatants.values())

    def after_action(self, who: int) -> Self:
        """Earlier defences are forgotten, and full defence, a delay and suppressive fire move on."""
        fight = self if self.own.overrides == Overrides() else self.with_own(overrides=Overrides())
        fight = cast(Self, initiative.with_shared_action_used(fight, who))
        if self.hands_on_plans:
            fight = cast(Self, volleys.with_plan_handed_on(fight, self.combatants[who]))
        state = self.combatants[who].state
        if not (state.defences or state.full_defence or state.delay or state.zone):
            return fight
        defence = None
        if state.full_defence == "owed":  # an action that was already begun cannot pay for it
            defence = "owed" if state.phase.actions else "held"
        zone = replace(state.zone, is_new=False) if state.zone and state.zone.is_new else None
        delay = "held" if state.delay == "declared" else None
        return fight.with_combatant(
            self.combatants[who].changed(defences=0, full_defence=defence, delay=delay, zone=zone)
        )

    def acting_with(self, who: int) -> list[int]:
        return volleys.acting_with(self, self.combatants[who])

    def is_idle(self, who: int) -> bool:
        """Full defence has taken the action, or every runner has surprised them.

        A surprised runner is never idle, since their player may still want to do something.
        """
        combatant = self.combatants[who]
        state = combatant.state
        if state.phase.actions:
            return False
        if state.full_defence == "owed":
            return True
        if combatant.side == "runners" or not state.surprised_by:
            return False
        runners = (each for each in self.combatants.values() if each.side == "runners" and each.can_act)
        return all(each.id in state.surprised_by for each in runners)

    def in_new_pass(self) -> Self:
        """Surprise lasts until a pass has been played."""
        fresh, is_played = Phase(), self.order.turn > 0
        return self.with_combatants(
            each.changed(phase=fresh, surprised_by=() if is_played else each.state.surprised_by)
            for each in self.combatants.values()
            if each.state.phase != fresh or each.state.surprised_by
        )

    def after_turn(self) -> Self:
        return self.with_combatants(
            each.a_turn_later().changed(initiative=None) for each in self.combatants.values()
        )

    def target_of(self, combatant: Combatant) -> Combatant | None:
        return targets.target_of(self, combatant)

    def patient_of(self, combatant: Combatant) -> Combatant:
        return targets.patient_of(self, combatant)

    def distance(self, one: Combatant, other: Combatant) -> float:
        return targets.distance(self, one, other)

    @property
    def helps(self) -> bool:
        actor = self.actor
        return bool(actor and registry.chosen(actor).type.helps)

    @property
    def target_id(self) -> int | None:
        return self._target_id

    @cached_property
    def _target_id(self) -> int | None:
        if not (actor := self.actor):
            return None
        target = self.patient_of(actor) if self.helps else self.target_of(actor)
        return target.id if target else None

    def aimed_at(self, who: int) -> Self:
        if not (actor := self.actor):
            return self
        return self.with_combatant(
            actor.planning(patient=who) if self.helps else actor.planning(target=who, at_spot=False)
        )

    @property
    def action_is_over(self) -> bool:
        actor = self.actor
        return bool(actor and (not actor.actions_left or not actor.can_act))

    def planned(self, actor: Combatant | None = None) -> AnyAction:
        """What `Roll` would do now, for the actor or for another combatant."""
        if not (actor := actor or self.actor):
            raise InputError(_("Nobody is in the fight yet. Add characters first."))
        action_type, key = registry.chosen(actor.present())
        return cast(AnyAction, action_type.planned(self, actor, key))

    def is_outdated(self, action: Action) -> bool:
        """Whether the waiting result was rolled for something else than this planned action."""
        if not (result := self.result):
            return False
        rolled, planned = result.action, volleys.planned(self, action)
        if not isinstance(rolled, Volley):
            return rolled != action or planned is not None
        return rolled.attacks[0].action != action or planned != replace(rolled, attacks=(), targets=())

    def is_barred(self, action: Action) -> bool:
        """Whether the actor must leave this attack for the next pass. It can still be rolled."""
        actor = self.get(action.actor.id)
        if actor is None or not isinstance(action, Attack):
            return False
        if any(target.who.id in actor.state.surprised_by for target in action.targets[:1]):
            return True
        weapon = arms.loaded_weapon(actor, action.cost.weapon)
        return weapon is not None and arms.has_fired_its_share(actor, weapon, action.cost.fire)

    def cautions(self, action: Action) -> list[str]:
        """What to say beside the actor's planned action."""
        if self.result:
            warning = _("The set-up has changed. Apply the result as it is, or redo the roll.")
            return [warning] if self.is_outdated(action) else []
        return action.cautions(self, self.combatants[action.actor.id])

    def rolled(self, dice: Dice, result_id: str) -> Self:
        action = self.planned()
        overrides = results.carried_over(self.result, action, self.own.overrides)
        result = results.roll(action, dice, overrides, result_id)
        if volley := volleys.planned(self, action):
            first = cast(Result[SingleAttack], result)
            return self.with_result(volleys.rolled(self.discarded(), volley, [first], dice, result_id))
        return cast(Self, initiative.with_shared_action_used(self.with_result(result), action.actor.id))

    def with_result(self, result: Result[AnyAction]) -> Self:
        """Lets the result wait, unless it spends Edge that somebody lacks."""
        for step in result.steps:
            if step.spent_edge and (spender := self.get(step.who.id)) and self.edge_left(spender, result) < 0:
                raise InputError(
                    _("{name} has too little Edge left for that.").format(name=spender.name), step.key
                )
        return self.with_own(result=result, overrides=Overrides())

    def edge_left(self, combatant: Combatant, result: Result[AnyAction] | None = None) -> int:
        """After what is spent on that result, or on the waiting one. It is negative if that is too much."""
        result = result or self.result
        spenders = (self.get(who) for who in result.edge_spenders) if result else ()
        return combatant.edge_left - sum(
            1 for each in spenders if each and each.edge_account == combatant.edge_account
        )

    @property
    def waiting(self) -> FightOutcome | None:
        result = self.state.sr4.result
        return FightOutcome(actor=result.action.actor.id, sr4=result) if result else None

    @property
    def result_is_final(self) -> bool:
        return self.result is not None and all(step.summed for step in self.result.steps)

    @property
    def gives_way(self) -> bool:
        acting = self.get(self.acting)
        return acting is not None and acting.state.delay == "declared"

    def with_effects(self) -> Self:
        if not (result := self.result):
            return self
        after = cast(Self, apply_effects(self.discarded(), result.action.all_effects(result)))
        # Whoever aimed at one who has now fallen goes on to the next enemy.
        fallen = {
            harm.who for harm in result.harms if (hit := after.get(harm.who)) and hit.health != "standing"
        }
        if not fallen:
            return after
        return after.with_combatants(
            each.planning(target=None) for each in after.combatants.values() if each.plan.target in fallen
        )

    def discarded(self) -> Self:
        return self.with_own(result=None)

    def for_log(self, outcome: FightOutcome) -> FightState:
        concerned = {outcome.actor}
        if result := outcome.sr4:
            concerned |= {step.who.id for step in result.steps} | {
                each.who.id for each in result.action.targets
            }
        return self._only(concerned, outcome.actor).state

    def set_up_as(self, logged: FightState, actor: int) -> Self:
        return self.with_stored([actor], plan=logged.sr4.combatants.get(actor, CombatantState()).plan)


def _own_links(states: Iterable[CombatantState]) -> set[str]:
    """The spells shared by those of them whose condition the fight alone keeps, and which end with it."""
    return {link for state in states if state.condition for link in links_of(state.condition)}


def _before_first_shot(state: CombatantState) -> CombatantState:
    loads = tuple(replace(load, rounds=None) for load in state.condition.loads) if state.condition else ()
    return CombatantState(
        kind=state.kind,
        details=state.details,
        group_id=state.group_id,
        character=state.character,
        condition=state.condition and Condition(loads=loads),
        lieutenant=state.lieutenant,
        stance=ticked(state.stance, "prone", on=False),
        melee_defence=state.melee_defence,
        vision=state.vision,
        spirit_force=state.spirit_force,
        distances=state.distances,
        plan=state.plan,
    )
