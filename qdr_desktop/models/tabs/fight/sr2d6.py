"""Shadowrun 2D6 in the Fight tab."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.models.session.drafts import has_unsaved_changes
from qdr_desktop.models.tabs.fight.game import Candidate, Game, Track, Vitals
from qdr_desktop.rules.fight.order import Rank
from qdr_desktop.rules.fight.roster import MAX_COMBATANTS
from qdr_desktop.rules.fight.scores import Score
from qdr_desktop.rules.report import Throw
from qdr_desktop.rules.sr2d6 import actions, fight
from qdr_desktop.rules.sr2d6.fight import Encounter, Person, Planned
from qdr_desktop.rules.sr2d6.fight_state import Fighter, Pick, Plan, SheetFight, Strike
from qdr_desktop.rules.sr2d6.labels import condition_word
from qdr_desktop.rules.sr2d6.sheet import Sheet
from qdr_desktop.rules.sr2d6.wounds import TRACK, Wounds
from qdr_desktop.storage.kinds.kind_2d6 import KIND as SHEETS
from qdr_desktop.storage.kinds.kind_fight import Fight, FightOutcome
from qdr_desktop.storage.library.records import Preset

if TYPE_CHECKING:
    from qdr_desktop.models.tabs.fight.tab import FightModel


@lru_cache(maxsize=MAX_COMBATANTS)
def _sheet_in(preset: Preset) -> Sheet | None:
    return preset.readable_state if preset.kind == SHEETS.name else None


def _vitals(encounter: Encounter, person: Person, pass_number: int) -> Vitals:
    score = encounter.score(person, pass_number)
    if not (sheet := person.sheet):
        return Vitals(score, notes=(_("no sheet"),), out=True)
    after = encounter.wounds_after_strike(person)
    tracks = (
        Track(sheet.physical, TRACK, coming=max(0, after.physical - sheet.physical)),
        Track(sheet.stun, TRACK, stun=True, coming=after.stun - sheet.stun),
    )
    return Vitals(score, tracks, tuple(filter(None, [condition_word(sheet)])), person.is_out)


def _for_roster(state: SheetFight, ids: list[int]) -> SheetFight:
    return replace(state, fighters={who: each for who, each in state.fighters.items() if who in ids})


class SheetGame(Game):
    """`planned` is what Roll would do now, and None while `model.error` says why it cannot."""

    def __init__(self, model: "FightModel") -> None:
        super().__init__(model)
        self.planned: Planned | None = None
        self._made_from: object = None
        self._encounter: Encounter

    @property
    def state(self) -> SheetFight:
        return self.model.value.sr2d6

    @property
    def encounter(self) -> Encounter:
        presets = (
            self.model.library.presets.get(each.preset_id or 0) for each in self.state.fighters.values()
        )
        saved = {preset.id: sheet for preset in presets if preset and (sheet := _sheet_in(preset))}
        parts = (self.model.value.roster, self.state, saved)
        if parts != self._made_from:
            self._made_from, self._encounter = parts, Encounter(*parts)
        return self._encounter

    @property
    def person(self) -> Person | None:
        """The actor."""
        return self.encounter.people.get(self.model.actor or 0)

    def has_unsaved_changes(self, person: Person) -> bool:
        """The fight goes by the sheet as it is saved."""
        preset = self.model.library.presets.get(person.fighter.preset_id or 0)
        return bool(preset and has_unsaved_changes(self.model.services, preset))

    def _change(self, **fields: Any) -> None:
        self.model.change(sr2d6=replace(self.state, **fields))

    def _with_fighter(self, who: int, **fields: Any) -> SheetFight:
        fighters = self.state.fighters
        return replace(
            self.state, fighters={**fighters, who: replace(fighters.get(who, Fighter()), **fields)}
        )

    def _with_plan(self, who: int, **fields: Any) -> SheetFight:
        return self._with_fighter(who, plan=replace(self.state.fighters.get(who, Fighter()).plan, **fields))

    def ranks(self, pass_number: int) -> Mapping[int, Rank]:
        return self.encounter.ranks(pass_number)

    def vitals(self) -> dict[int, Vitals]:
        encounter, now = self.encounter, self.model.value.order.pass_number
        return {who: _vitals(encounter, each, now) for who, each in encounter.people.items()}

    def candidates(self) -> list[Candidate]:
        library = self.model.library
        sheets = (each for each in library.presets.values() if _sheet_in(each))
        return [Candidate(each.name, each.id, library.groups[each.group_id].name) for each in sheets]

    def enlist(self, ids: list[int], source: Any, options: Any) -> None:
        self._change(fighters=self.state.fighters | fight.newcomers(self.state, ids, source))

    def forget_leavers(self) -> None:
        ids, strike = self.model.value.roster.ids, self.state.strike
        stays = strike and strike.actor in ids
        self.model.change(sr2d6=replace(_for_roster(self.state, ids), strike=strike if stays else None))

    def reset(self) -> None:
        self.model.change(sr2d6=fight.reset(self.state))

    def roll_initiative(self, ids: list[int], dice: Dice) -> list[Score]:
        encounter, scores, fighters = self.encounter, [], dict(self.state.fighters)
        for person in (encounter.people[who] for who in ids):
            if person.sheet and not person.is_out:
                rolled, faces = fight.roll_initiative(person.sheet, dice)
                fighters[person.id] = replace(person.fighter, initiative=rolled)
                score = rolled + encounter.score_modifier(person, self.model.value.order.pass_number)
                name, side = person.combatant.name, person.combatant.side
                throws, wounds = tuple(map(Throw, faces)), person.sheet.wounds.modifier
                scores.append(Score(name, side, score, score - sum(faces), throws, wounds=wounds))
        self._change(fighters=fighters)
        return scores

    def set_score(self, who: int, score: int | None) -> None:
        """It is the score as it stands now, after wounds and earlier passes."""
        modifier = self.encounter.score_modifier(
            self.encounter.people[who], self.model.value.order.pass_number
        )
        self.model.change(
            sr2d6=self._with_fighter(who, initiative=None if score is None else score - modifier)
        )

    def set_pass_cost(self, points: int) -> None:
        with self.model.step(_("Change the cost of a pass")):
            self._change(pass_cost=points)

    def clear_scores(self) -> None:
        self._change(
            fighters={who: replace(each, initiative=None) for who, each in self.state.fighters.items()}
        )

    def end_action(self, who: int) -> None:
        self._change(done=None)

    def end_turn(self) -> None:
        self.clear_scores()
        self._change(done=None)

    @property
    def target(self) -> int | None:
        target = self.encounter.target_of(person) if (person := self.person) else None
        return target.id if target else None

    def aim_at(self, who: int) -> None:
        if person := self.person:
            self.model.set_quietly(sr2d6=self._with_plan(person.id, target=who))

    def plan(self, text: str, *, typed: bool = False, **fields: Any) -> None:
        if person := self.person:
            self.model.edit(text, typed, sr2d6=self._with_plan(person.id, **fields))

    def choose(self, pick: Pick) -> None:
        """The situation and the Force belong to what was chosen before."""
        if (person := self.person) and pick != person.pick:
            plan = Plan(pick, person.fighter.plan.target)
            self.model.edit(_("Choose what to roll"), sr2d6=self._with_fighter(person.id, plan=plan))

    def _planned(self) -> Planned:
        if not (person := self.person):
            raise InputError(_("Nobody is in the fight yet. Add sheets first."))
        return self.encounter.planned(person)

    def work_out(self) -> None:
        self.planned = None
        self.planned = self._planned()

    def _play(self, dice: Dice) -> Strike:
        action, target = self._planned()
        return Strike(self.model.actor or 0, actions.roll(action, dice), target.id if target else None)

    def roll(self) -> None:
        if strike := self.model.throw(self._play):
            with self.model.step(_("Roll")):
                self.model.begin_action()
                self.model.log(FightOutcome(actor=strike.actor, sr2d6=strike))
                self._change(strike=strike)

    @property
    def waiting(self) -> FightOutcome | None:
        strike = self.state.strike
        return FightOutcome(actor=strike.actor, sr2d6=strike) if strike else None

    @property
    def action_is_over(self) -> bool:
        person = self.person
        return bool(person and (person.id == self.state.done or person.is_out))

    def _wound(self, who: int | None, wounding: Callable[[Sheet], Wounds]) -> None:
        person = self.encounter.people.get(who or 0)
        if not (person and person.sheet):
            return
        if person.fighter.wounds is None and person.fighter.preset_id is not None:
            self.model.library.change_state(
                person.fighter.preset_id, _("Change wounds"), lambda sheet: sheet.with_wounds(wounding(sheet))
            )
        else:
            self.model.change(sr2d6=self._with_fighter(person.id, wounds=wounding(person.sheet)))

    def set_wounds(self, who: int, **tracks: int) -> None:
        with self.model.step(_("Change wounds")):
            self._wound(who, lambda sheet: replace(sheet.wounds, **tracks))

    def apply(self) -> None:
        if not (strike := self.state.strike):
            return
        self._wound(strike.target, strike.outcome.target_after)
        self._wound(strike.actor, strike.outcome.roller_after)
        self.model.change(sr2d6=self._with_plan(strike.actor, defender_successes=None))
        people = self.encounter.people
        fallen = strike.target if strike.target in people and people[strike.target].is_out else None
        fighters = {
            who: replace(each, plan=replace(each.plan, target=None)) if each.plan.target == fallen else each
            for who, each in self.state.fighters.items()
        }
        self._change(fighters=fighters, strike=None, done=strike.actor)

    def discard(self) -> None:
        self._change(strike=None)

    def concerned(self, outcome: FightOutcome) -> set[int | None]:
        return {outcome.actor, outcome.sr2d6.target if outcome.sr2d6 else None}

    def trimmed(self, fight: Fight) -> Fight:
        """With what the program chose for the actor written down, so that Roll again chooses the same."""
        state, person = self.state, self.encounter.people.get(fight.actor or 0)
        if person and self.planned:
            action, target = self.planned
            aim = {"patient" if action.heals else "target": target.id} if target else {}
            state = self._with_plan(person.id, pick=person.pick, **aim)
        return replace(fight, sr2d6=replace(_for_roster(state, fight.roster.ids), strike=None))

    def restored(self, present: Fight, logged: Fight, actor: int) -> Fight:
        fighters, then = present.sr2d6.fighters, logged.sr2d6.fighters.get(actor, Fighter())
        again = replace(fighters.get(actor, Fighter()), plan=then.plan)
        return replace(present, sr2d6=replace(present.sr2d6, fighters={**fighters, actor: again}))
