"""Shadowrun 4 in the Fight tab."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.models.character import add_character
from qdr_desktop.models.fight.game import Candidate, Game, Track, Vitals
from qdr_desktop.models.odds import Odds
from qdr_desktop.rules.fight.order import Rank
from qdr_desktop.rules.fight.scores import Score
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.rules.sr4.combat import advice, conduct, gaps, initiative, odds, resolve, row_words
from qdr_desktop.rules.sr4.combat.action import Action, Glitches, Overrides
from qdr_desktop.rules.sr4.combat.battle import Battle, Shared
from qdr_desktop.rules.sr4.combat.edge_odds import EdgeOdds, edge_odds
from qdr_desktop.rules.sr4.combat.person import Person
from qdr_desktop.rules.sr4.combat.resolve import Result
from qdr_desktop.rules.sr4.combat.state import Fighter
from qdr_desktop.rules.sr4.play import EdgeUse
from qdr_desktop.rules.sr4.templates import TEMPLATES
from qdr_desktop.storage.contents import Contents
from qdr_desktop.storage.kinds.kind_fight import Fight, FightOutcome
from qdr_desktop.storage.merging import merged

if TYPE_CHECKING:
    from qdr_desktop.models.fight.tab import FightModel


class SquadOptions(NamedTuple):
    rating: int | None = None
    lieutenant: bool = False


def _with_shared(before: Shared, after: Shared, contents: Contents) -> Contents:
    """Built on what another window may have done meanwhile."""
    character = merged(before.character, after.character, contents.roller, mine_wins=True)
    condition = merged(before.condition, after.condition, contents.condition, mine_wins=True)
    return replace(contents, character=character, condition=condition)


def _vitals(person: Person, applied: Person) -> Vitals:
    """`applied` is the same person after the result that waits."""
    if person.missing:
        return Vitals(None, notes=row_words.notes(person), out=True)
    tracks = tuple(
        Track(*now, stun=index == 1, coming=then.filled - now.filled)
        for index, (now, then) in enumerate(zip(person.tracks, applied.tracks, strict=True))
    )
    coming = sum(track.coming for track in tracks)
    notes = (_("takes {boxes}").format(boxes=coming),) if coming else ()
    score, out = initiative.score(person), not person.can_act
    return Vitals(score, tracks, notes + row_words.notes(person), out, person.edge, applied.edge_left)


def _outcome(result: Result) -> FightOutcome:
    return FightOutcome(actor=result.action.actor.id, sr4=result)


class Sr4Game(Game):
    """`action` is what Roll would do now, and None while `model.error` says why it cannot."""

    def __init__(self, model: "FightModel") -> None:
        super().__init__(model)
        self._battle, self._glitches = Battle(), Glitches()
        self._ranks: dict[int, Mapping[int, Rank]] = {}
        self.action: Action | None = None
        self.odds: Odds[odds.ActionOdds] = model.services.new_odds()
        self.forces: Odds[list[advice.AtForce]] = model.services.new_odds()
        self.dangers: Odds[dict[int, float]] = model.services.new_odds()  # for the map
        self.edge_odds: Odds[EdgeOdds] = model.services.new_odds()

    @property
    def battle(self) -> Battle:
        fight, library = self.model.value, self.model.library
        lent = {fighter.group_id for fighter in fight.sr4.fighters.values()}
        shared = {
            group_id: Shared(contents.character, contents.condition)
            for group_id in lent
            if group_id in library.groups and (contents := library.contents(group_id)).character
        }
        battle = Battle(
            fight.roster, fight.order, fight.sr4, shared, self._glitches, fight.ground, self._battle.people
        )
        if battle != self._battle:  # or else the old one has its people looked up already
            self._battle, self._ranks = battle, {}
        return self._battle

    @property
    def person(self) -> Person | None:
        """The actor."""
        return self.battle.get(self.model.actor)

    @property
    def result(self) -> Result | None:
        return self.model.value.sr4.result

    def _read_table_rules(self) -> None:
        """Before dice fall. The SR4 tab may have changed them."""
        table = self.model.services.table_rules
        self._glitches = Glitches(table.glitch_rule, table.reroll_clears_glitch)

    def _store(self, after: Battle, text: str = "-") -> None:
        before = self.battle
        self.model.edit(text, merge=True, sr4=after.state)
        for group_id, shared in after.library.items():
            if shared != before.library[group_id]:
                change = partial(_with_shared, before.library[group_id], shared)
                self.model.library.change_contents(group_id, text, change, merge=True)

    def change(self, text: str, change: Callable[[Battle], Battle], *, typed: bool = False) -> None:
        """One step to undo; what is `typed` is one until the field is left."""
        after = change(self.battle)
        if typed:
            self._store(after, text)
        else:
            with self.model.step(text, at_once=False):
                self._store(after)

    def change_person(
        self, who: int, text: str, change: Callable[[Person], Person], *, typed: bool = False
    ) -> None:
        if who in self.battle.people:
            self.change(text, lambda battle: battle.with_person(change(battle.people[who])), typed=typed)

    def ranks(self, pass_number: int) -> Mapping[int, Rank]:
        battle = self.battle
        if pass_number not in self._ranks:
            self._ranks[pass_number] = initiative.ranks(battle, pass_number)
        return self._ranks[pass_number]

    def vitals(self) -> dict[int, Vitals]:
        battle = self.battle
        applied = conduct.applied(battle).people
        return {who: _vitals(person, applied[who]) for who, person in battle.people.items()}

    def characters(self) -> list[tuple[int, str]]:
        """The library's, by their groups' ids."""
        library = self.model.library
        return [
            (group.id, group.name)
            for group in library.groups.values()
            if library.contents(group.id).character
        ]

    def group_of(self, person: Person) -> int | None:
        """A character of the fight's own goes into the library first, for all who are made of it."""
        if (character := person.fighter.character) is None:
            return person.fighter.group_id
        name = person.name.rstrip("0123456789 ") or person.name
        with self.model.step(_("Put into the library")):
            group = add_character(self.model.services, name, character)
            alike = (each for each in self.battle.people.values() if each.fighter.character == character)
            self._store(
                self.battle.with_people(each.changed(group_id=group.id, character=None) for each in alike)
            )
        return group.id

    def candidates(self) -> list[Candidate]:
        found = [Candidate(name, Fighter(group_id=group_id)) for group_id, name in self.characters()]
        ready = _("ready-made")
        return found + [
            Candidate(_(name), Fighter(character=make()), ready) for name, make in TEMPLATES.items()
        ]

    def enlist(self, ids: list[int], source: Any, options: Any) -> None:
        self._store(conduct.enlisted(self.battle, ids, conduct.Recruit(source, *(options or SquadOptions()))))

    def forget_leavers(self) -> None:
        self._store(conduct.dismissed(self.battle))

    def reset(self) -> None:
        self.model.change(sr4=conduct.reset(self.model.value.sr4))

    def _scores(self, ids: list[int]) -> list[Score]:
        scores, people = [], self.battle.people
        for person in (people[who] for who in ids):
            rolled, score = person.fighter.initiative, initiative.score(person)
            if rolled and rolled.roll and (attempt := rolled.roll.attempt) and score is not None:
                scores.append(
                    Score(
                        person.name,
                        person.combatant.side,
                        score,
                        score - attempt.hits,
                        attempt.tally.throws,
                        attempt.glitch,
                    )
                )
        return scores

    def roll_initiative(self, ids: list[int], dice: Dice) -> list[Score]:
        self._read_table_rules()
        self._store(initiative.rolled_for(self.battle, ids, dice))
        return self._scores(ids)

    def set_score(self, who: int, score: int | None) -> None:
        self._store(initiative.with_score(self.battle, self.battle.people[who], score))

    def clear_scores(self) -> None:
        self._store(
            self.battle.with_people(each.changed(initiative=None) for each in self.battle.people.values())
        )

    def spend_edge_on_initiative(self, who: int, use: EdgeUse) -> None:
        after = self.model.throw(
            lambda dice: initiative.with_edge_on_roll(self.battle, self.battle.people[who], use, dice)
        )
        if after:
            self.change(_("Spend Edge"), lambda _before: after)
            self.model.publish(FightOutcome(actor=who, scores=tuple(self._scores([who]))), "initiative")

    def end_action(self, who: int) -> None:
        battle = self.battle.changed(overrides=Overrides())
        self._store(initiative.after_action(battle, battle.people[who]))

    def start_pass(self) -> None:
        self._store(initiative.in_new_pass(self.battle))

    def end_turn(self) -> None:
        self._store(initiative.after_turn(self.battle))

    @property
    def target(self) -> int | None:
        person = self.person
        target = self.battle.target_of(person) if person else None
        return target.id if target else None

    def aim_at(self, who: int) -> None:
        if person := self.person:
            self.model.set_quietly(
                sr4=self.battle.with_person(person.planning(target=who, at_spot=False)).state
            )

    def aim_at_spot(self, at: Point) -> None:
        if person := self.person:
            state = self.battle.with_person(person.planning(at_spot=True)).state
            self.model.edit(
                _("Move the aim"), merge=True, sr4=state, ground=replace(self.battle.ground, spot=at)
            )

    def _planned(self) -> Action:
        if (person := self.person) is None:
            raise InputError(_("Nobody is in the fight yet. Add characters first."))
        return conduct.planned(self.battle, person)

    def work_out(self) -> None:
        self._read_table_rules()
        battle, person, result, self.action = self.battle, self.person, self.result, None
        if result:
            self.edge_odds.ask(result, lambda: edge_odds(result))
        try:
            action, overrides = self._planned(), battle.state.overrides
            resolve.steps_ahead(action, overrides)  # refuses a pool that is too large
        except InputError:
            self.odds.clear()
            self.forces.clear()
            self.dangers.clear()
            raise
        self.action = action
        self.odds.ask((action, overrides), lambda: odds.odds(action, overrides))
        if battle.ground.in_use:
            self.dangers.ask((action, overrides), lambda: odds.wound_chances(action, overrides))
        if action.drain and person:
            self.forces.ask(
                (action, overrides, person.character, battle.ground), lambda: advice.by_force(battle, person)
            )
        else:
            self.forces.clear()

    def best_attacks(self) -> list[advice.Ranked]:
        return advice.best_attacks(self.battle, person) if (person := self.person) else []

    def fill_gap(self, gap: gaps.GapError, value: Any) -> None:
        """A library character's sheet is mended for good."""
        self.change_person(gap.who, _("Fill a gap"), lambda person: gaps.mended(person, gap, value))

    def _play(self, text: str, play: Callable[[Dice], Result], earlier: Result | None = None) -> None:
        def checked(dice: Dice) -> Result:
            result = play(dice)
            conduct.check_edge(self.battle, result)
            return result

        if result := self.model.throw(checked):
            with self.model.step(text):
                if not earlier:
                    self.model.begin_action()
                self.model.log(_outcome(result), _outcome(earlier) if earlier else None)
                self._store(self.battle.changed(result=result, overrides=Overrides()))

    def roll(self) -> None:
        def play(dice: Dice) -> Result:
            self._read_table_rules()
            action = self._planned()
            return resolve.roll(
                action, dice, conduct.carried_over(self.result, action, self.battle.state.overrides)
            )

        self._play(_("Roll"), play)

    def spend_edge(self, key: str, use: EdgeUse) -> None:
        if result := self.result:
            self._play(_("Spend Edge"), lambda dice: resolve.with_edge(result, key, use, dice), result)

    def edge_left(self, who: int) -> int:
        person = self.battle.get(who)
        return conduct.edge_left(self.battle, person, self.result) if person else 0

    @property
    def overrides(self) -> Overrides:
        """Those of the waiting result, or else for the next roll."""
        return self.result.overrides if self.result else self.battle.state.overrides

    def overrule(self, overrides: Overrides, *, typed: bool = False) -> None:
        text, result = _("Type a roll or a number"), self.result
        if result is None:
            self.change(text, lambda battle: battle.changed(overrides=overrides), typed=typed)
        elif overrides != result.overrides:
            self._play(text, lambda dice: resolve.overruled(result, overrides, dice), result)

    @property
    def waiting(self) -> FightOutcome | None:
        return _outcome(self.result) if self.result else None

    @property
    def action_is_over(self) -> bool:
        person = self.person
        return bool(person and (not person.actions_left or not person.can_act))

    def apply(self) -> None:
        self._store(conduct.applied(self.battle))

    def discard(self) -> None:
        self._store(self.battle.changed(result=None))

    def concerned(self, outcome: FightOutcome) -> set[int | None]:
        result = outcome.sr4
        rolling = (
            {step.who.id for step in result.steps} | {harm.who for harm in result.harms} if result else set()
        )
        return {outcome.actor, *rolling}

    def trimmed(self, fight: Fight) -> Fight:
        state = conduct.dismissed(Battle(fight.roster, state=fight.sr4)).state
        return replace(fight, sr4=replace(state, result=None))

    def restored(self, present: Fight, logged: Fight, actor: int) -> Fight:
        fighters, then = present.sr4.fighters, logged.sr4.fighters.get(actor, Fighter())
        again = replace(fighters.get(actor, Fighter()), plan=then.plan)
        return replace(present, sr4=replace(present.sr4, fighters={**fighters, actor: again}))
