"""A fight between sheets: SR3's initiative, and who does what to whom."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple, Self

from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.fight.fight import Fight
from qdr_desktop.rules.fight.order import Rank
from qdr_desktop.rules.fight.scores import Score
from qdr_desktop.rules.fight.state import FightOutcome, FightState
from qdr_desktop.rules.fight.vitals import Vitals, physical_track, stun_track
from qdr_desktop.rules.report import Throw
from qdr_desktop.rules.sr2d6 import actions, fight_planning
from qdr_desktop.rules.sr2d6.fight_combatant import SheetCombatant, looked_up
from qdr_desktop.rules.sr2d6.fight_planning import Planned
from qdr_desktop.rules.sr2d6.fight_state import SheetCombatantState, SheetState, Strike
from qdr_desktop.rules.sr2d6.labels import condition_word
from qdr_desktop.rules.sr2d6.sheet import Sheet
from qdr_desktop.rules.sr2d6.wounds import TRACK, Wounds


def roll_initiative(sheet: Sheet, dice: Dice) -> tuple[int, list[int]]:
    """The score before wounds, and the faces. It is no test, so the house rule leaves it alone."""
    faces = [dice.roll(6) for _die in range(sheet.initiative_dice)]
    return sheet.attribute("reaction") + sum(faces), faces


class SheetRank(NamedTuple):
    score: int
    reaction: int
    joined_early: int


class SheetFight(Fight, frozen=True, kw_only=True):
    """A Shadowrun 2D6 fight. Its `library` holds the saved sheets, by their presets' ids."""

    @property
    def own(self) -> SheetState:
        return self.state.sr2d6

    @cached_property
    def combatants(self) -> dict[int, SheetCombatant]:
        states = self.own.combatants
        return {
            each.id: looked_up(each, states.get(each.id, SheetCombatantState()), self.library)
            for each in self.roster
        }

    @property
    def actor(self) -> SheetCombatant | None:
        return self.combatants.get(self.actor_id or 0)

    def with_own(self, **fields: Any) -> Self:
        return self.changed(sr2d6=replace(self.own, **fields))

    def with_combatant(self, who: int, **fields: Any) -> Self:
        states = self.own.combatants
        return self.with_own(
            combatants={**states, who: replace(states.get(who, SheetCombatantState()), **fields)}
        )

    def planning(self, who: int, **fields: Any) -> Self:
        return self.with_combatant(who, plan=replace(self.combatants[who].state.plan, **fields))

    def wounded(self, who: int | None, wounding: Callable[[Sheet], Wounds]) -> Self:
        """The wounds go onto the saved sheet, unless the combatant has their own."""
        combatant = self.combatants.get(who or 0)
        if not (combatant and combatant.sheet):
            return self
        wounds, preset_id = wounding(combatant.sheet), combatant.state.preset_id
        if combatant.state.wounds is None and preset_id is not None:
            return self.with_library({**self.library, preset_id: combatant.sheet.with_wounds(wounds)})
        return self.with_combatant(combatant.id, wounds=wounds)

    def enlisted(self, ids: list[int], source: int | SheetCombatantState, options: None) -> Self:
        """Only a sheet that is added once shares its wounds. A squad and a second copy start unhurt."""
        states = self.own.combatants
        if isinstance(source, SheetCombatantState):  # one more like somebody who is here
            new = replace(source, wounds=Wounds())
        else:
            taken = any(each.preset_id == source and each.wounds is None for each in states.values())
            new = SheetCombatantState(source, wounds=Wounds() if taken or len(ids) > 1 else None)
        return self.with_own(combatants=states | dict.fromkeys(ids, new))

    def without_leavers(self) -> Self:
        ids, strike = set(self.roster.ids), self.own.strike
        states = {who: each for who, each in self.own.combatants.items() if who in ids}
        return self.with_own(combatants=states, strike=strike if strike and strike.actor in ids else None)

    def reset(self) -> Self:
        states = {
            who: SheetCombatantState(each.preset_id, each.sheet, None if each.wounds is None else Wounds())
            for who, each in self.own.combatants.items()
        }
        return self.changed(sr2d6=SheetState(states, self.own.pass_cost))

    def is_out(self, who: int) -> bool:
        return self.combatants[who].is_out

    def vitals(self) -> dict[int, Vitals]:
        after = self.applied().combatants
        return {who: self._vitals(each, after[who].sheet) for who, each in self.combatants.items()}

    def _vitals(self, combatant: SheetCombatant, after: Sheet | None) -> Vitals:
        score, sheet = self.score(combatant.id), combatant.sheet
        if not (sheet and after):
            return Vitals(score, notes=(_("no sheet"),), out=True)
        tracks = (
            physical_track(sheet.physical, TRACK, max(0, after.physical - sheet.physical)),
            stun_track(sheet.stun, TRACK, after.stun - sheet.stun),
        )
        return Vitals(score, tracks, tuple(filter(None, [condition_word(sheet)])), combatant.is_out)

    def _score_modifier(self, combatant: SheetCombatant, pass_number: int) -> int:
        wounds = combatant.sheet.wounds.modifier if combatant.sheet else 0
        return wounds - self.own.pass_cost * (pass_number - 1)

    def _score_in(self, combatant: SheetCombatant, pass_number: int) -> int | None:
        rolled = combatant.state.initiative
        return None if rolled is None else rolled + self._score_modifier(combatant, pass_number)

    def score(self, who: int) -> int | None:
        return self._score_in(self.combatants[who], self.order.pass_number)

    def ranking(self, pass_number: int) -> dict[int, Rank]:
        """All act in the first pass, and later those who are above 0. A tie goes to the higher Reaction."""
        ranks: dict[int, Rank] = {}
        for each in self.combatants.values():
            score = self._score_in(each, pass_number)
            if each.sheet and not each.is_out and score is not None and (pass_number == 1 or score > 0):
                ranks[each.id] = SheetRank(score, each.sheet.attribute("reaction"), joined_early=-each.id)
        return ranks

    def with_initiative(self, ids: list[int], dice: Dice) -> Self:
        states = dict(self.own.combatants)
        for each in (self.combatants[who] for who in ids):
            if each.sheet and not each.is_out:
                rolled, faces = roll_initiative(each.sheet, dice)
                states[each.id] = replace(each.state, initiative=rolled, initiative_faces=tuple(faces))
        return self.with_own(combatants=states)

    def scores(self, ids: list[int]) -> list[Score]:
        found = []
        for each in (self.combatants[who] for who in ids):
            faces, score = each.state.initiative_faces, self.score(each.id)
            if each.sheet and score is not None:
                name, side, wounds = each.entry.name, each.entry.side, each.sheet.wounds.modifier
                throws = tuple(map(Throw, faces))
                found.append(Score(name, side, score, score - sum(faces), throws, wounds=wounds, who=each.id))
        return found

    def with_score(self, who: int, score: int | None) -> Self:
        modifier = self._score_modifier(self.combatants[who], self.order.pass_number)
        return self.with_combatant(
            who, initiative=None if score is None else score - modifier, initiative_faces=()
        )

    def without_scores(self) -> Self:
        states = self.own.combatants.items()
        return self.with_own(
            combatants={who: replace(each, initiative=None, initiative_faces=()) for who, each in states}
        )

    def after_action(self, who: int) -> Self:
        return self.with_own(done=None)

    def after_turn(self) -> Self:
        return self.without_scores().with_own(done=None)

    @property
    def helps(self) -> bool:
        return bool((actor := self.actor) and fight_planning.heals(actor))

    @property
    def target_id(self) -> int | None:
        target = fight_planning.target_of(actor, self.combatants) if (actor := self.actor) else None
        return target.id if target else None

    def aimed_at(self, who: int) -> Self:
        """The patient is kept apart from the target, so that the next attack is not aimed at a friend."""
        if not (actor := self.actor):
            return self
        return self.planning(actor.id, patient=who) if self.helps else self.planning(actor.id, target=who)

    @property
    def action_is_over(self) -> bool:
        actor = self.actor
        return bool(actor and (actor.id == self.own.done or actor.is_out))

    def rolled(self, dice: Dice, result_id: str) -> Self:
        action, targets = self.planned()
        dice.draw_the_rest(None, actions.DICE_PER_TEST)
        strike = Strike(self.actor_id or 0, actions.roll(action, dice), id=result_id)
        if action.area:
            strike = replace(strike, area=tuple(each.id for each in targets))
        elif targets:
            strike = replace(strike, target=targets[0].id)
        return self.with_own(strike=strike)

    @property
    def waiting(self) -> FightOutcome | None:
        strike = self.own.strike
        return FightOutcome(actor=strike.actor, sr2d6=strike) if strike else None

    def with_effects(self) -> Self:
        if not (strike := self.own.strike):
            return self
        after = self
        for who, outcome in zip(strike.targets, strike.outcome.singles, strict=False):
            after = after.wounded(who, outcome.target_after)
        after = after.wounded(strike.actor, strike.outcome.roller_after)
        struck = [after.combatants[who] for who in strike.targets if who in after.combatants]
        fallen = {each.id for each in struck if each.is_out}
        mended = {each.id for each in struck if each.sheet and not each.sheet.physical}
        states = dict(after.own.combatants)
        for who, each in states.items():
            plan = replace(each.plan, defender_successes=None) if who == strike.actor else each.plan
            states[who] = replace(each, plan=plan.without(fallen, mended))
        return after.with_own(combatants=states, strike=None, done=strike.actor)

    def discarded(self) -> Self:
        return self.with_own(strike=None)

    def for_log(self, outcome: FightOutcome) -> FightState:
        """What the program chose for the actor is written down, so that Roll again chooses the same."""
        fight, strike = self, outcome.sr2d6
        targets = strike.targets if strike else ()
        if strike:
            fight = self.planning(strike.actor, pick=self.combatants[strike.actor].pick)
        if strike and targets:
            aim = "patient" if strike.outcome.action.heals else "target"
            fight = fight.planning(strike.actor, **{aim: targets[0]})
        return fight._only({outcome.actor, *targets}, outcome.actor).state

    def set_up_as(self, logged: FightState, actor: int) -> Self:
        return self.with_combatant(actor, plan=logged.sr2d6.combatants.get(actor, SheetCombatantState()).plan)

    def planned(self) -> Planned:
        """What `Roll` would do now."""
        if not (actor := self.actor):
            raise InputError(_("Nobody is in the fight yet. Add sheets first."))
        return fight_planning.planned(actor, self.combatants)
