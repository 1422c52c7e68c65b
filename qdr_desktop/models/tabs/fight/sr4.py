"""Shadowrun 4 in the Fight tab: the action, its odds and its result."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.models.session.odds import Odds
from qdr_desktop.models.tabs.fight.sr4_lineup import Sr4Lineup
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.rules.sr4.fight import advice, conduct, gaps, odds, resolve
from qdr_desktop.rules.sr4.fight.action import Action, Overrides
from qdr_desktop.rules.sr4.fight.battle import Battle
from qdr_desktop.rules.sr4.fight.edge_odds import EdgeOdds, edge_odds
from qdr_desktop.rules.sr4.fight.person import Person
from qdr_desktop.rules.sr4.fight.resolve import Result
from qdr_desktop.rules.sr4.fight.state import Fighter
from qdr_desktop.rules.sr4.pools.play import EdgeUse
from qdr_desktop.storage.kinds.kind_fight import Fight, FightOutcome

if TYPE_CHECKING:
    from qdr_desktop.models.tabs.fight.tab import FightModel


def _outcome(result: Result) -> FightOutcome:
    return FightOutcome(actor=result.action.actor.id, sr4=result)


class Sr4Game(Sr4Lineup):
    """`action` is what Roll would do now, and None while `model.error` says why it cannot."""

    def __init__(self, model: "FightModel") -> None:
        super().__init__(model)
        self.action: Action | None = None
        self.odds: Odds[odds.ActionOdds] = model.services.new_odds()
        self.forces: Odds[list[advice.AtForce]] = model.services.new_odds()
        self.dangers: Odds[dict[int, float]] = model.services.new_odds()  # for the map
        self.edge_odds: Odds[EdgeOdds] = model.services.new_odds()

    @property
    def person(self) -> Person | None:
        """The actor."""
        return self.battle.get(self.model.actor)

    @property
    def result(self) -> Result | None:
        return self.model.value.sr4.result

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
