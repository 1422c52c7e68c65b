"""The party's rolls and chores. Each takes effect at once, as one step to undo."""

import uuid
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.models.session.odds import Odds
from qdr_desktop.models.tabs.fight.sr4 import Sr4Game
from qdr_desktop.models.tabs.fight.tab import FightModel, PartyPage
from qdr_desktop.rules.fight.state import FightOutcome, FightState
from qdr_desktop.rules.sr4.fight.actions.care.rest import Rest
from qdr_desktop.rules.sr4.fight.actions.group_test import GroupTest
from qdr_desktop.rules.sr4.fight.actions.registry import AnyAction
from qdr_desktop.rules.sr4.fight.actions.together import Together
from qdr_desktop.rules.sr4.fight.combatants.base import LibraryCharacter
from qdr_desktop.rules.sr4.fight.fight import Sr4Fight
from qdr_desktop.rules.sr4.fight.party import afterwards, gathering, group_setup
from qdr_desktop.rules.sr4.fight.party.afterwards import CareKind, CareSetup, Chore
from qdr_desktop.rules.sr4.fight.party.gathering import Known
from qdr_desktop.rules.sr4.fight.party.group_setup import GroupSetup
from qdr_desktop.rules.sr4.fight.rolls import result as results
from qdr_desktop.rules.sr4.fight.rolls.edge_odds import EdgeOdds, edge_odds
from qdr_desktop.rules.sr4.fight.rolls.records import Overrides
from qdr_desktop.rules.sr4.fight.rolls.result import Result
from qdr_desktop.rules.sr4.fight.state import Sr4State
from qdr_desktop.rules.sr4.pools.play import EdgeUse

# What is about to be rolled: the test, a rest, or some care for the patient of that name.
Job = Literal["test", "hour", "day"] | tuple[CareKind, str]
_TEST_KEY, _CARE_KEY = "party/test", "party/care"


class Done(NamedTuple):
    """A result that has taken effect, with the gathering before and after it."""

    result: Result[AnyAction]
    before: Sr4Fight
    after: Sr4Fight


def _outcome(result: Result[AnyAction]) -> FightOutcome:
    return FightOutcome(
        actor=None if isinstance(result.action, Together) else result.action.actor.id, sr4=result
    )


class PartyModel(QObject):
    """It shows the last roll, which is `done`; or else the `job` that is set up, with its `overrides`."""

    changed = Signal()

    def __init__(self, tab: FightModel) -> None:
        super().__init__(tab)
        self.tab, self.services, self._game = tab, tab.services, Sr4Game(tab.services)
        self.test = replace(self.services.store.recall(_TEST_KEY, GroupSetup()), against=None)
        self.care = self.services.store.recall(_CARE_KEY, CareSetup())
        self.job: Job | None = "test"
        self.overrides, self.error = Overrides(), ""
        self.done: Done | None = None
        self.edge_odds: Odds[EdgeOdds] = self.services.new_odds()
        self._gathering: tuple[object, Sr4Fight] | None = None
        tab.changed.connect(self.changed)

    # Who is there.

    @property
    def library(self) -> dict[int, Known]:
        library = self.services.library
        every = ((group, library.contents(group.id)) for group in library.groups.values())
        return {
            group.id: Known(group.name, LibraryCharacter(own.character, own.condition), own.in_party)
            for group, own in every
            if own.character
        }

    def _real_fight(self) -> Sr4Fight | None:
        """The example stands in only for as long as there is no party."""
        fight = self.tab.fight
        if not isinstance(fight, Sr4Fight) or (fight.state.example and self.tab.game.party()):
            return None
        return fight

    @property
    def fight(self) -> Sr4Fight:
        """The gathering: the fight, and the members of the party who are not in it."""
        real, library, rules = self._real_fight(), self.library, self.services.table_rules
        empty = FightState(sr4=Sr4State(rulebook=self.tab.value.sr4.rulebook))
        made_from = (real or empty, library, rules)
        if self._gathering is None or self._gathering[0] != made_from:
            fight = replace(real or Sr4Fight.of(empty), table_rules=rules, applied_before=False)
            self._gathering = made_from, gathering.gathered(fight, library)
        return self._gathering[1]

    def set_member(self, group_id: int, member: bool) -> None:
        self.services.library.change_contents(
            group_id, _("Change the party"), partial(replace, in_party=member)
        )

    def runners_outside_party(self) -> list[int]:
        """Returns the groups of the characters who fight on the runners' side, but are no members."""
        library = self.library
        groups = (gathering.group_played_by(each.state) for each in gathering.runners(self.fight))
        return [group for group in groups if group in library and not library[group].in_party]

    def admit_runners(self) -> None:
        with self.tab.step(_("Change the party")):
            for group_id in self.runners_outside_party():
                self.set_member(group_id, True)

    # Setting a roll up.

    def set_up(self, job: Job | None) -> None:
        if job != self.job or self.done:
            self.overrides = Overrides()
        self.job, self.done, self.error = job, None, ""
        self.changed.emit()

    def set_test(self, **fields: Any) -> None:
        self.test = replace(self.test, **fields)
        if fields.keys() & {"test", "against"}:
            self.overrides = Overrides()  # what was typed belonged to another test
        self.services.store.remember(_TEST_KEY, self.test)
        self.set_up("test")

    def set_care(self, **fields: Any) -> None:
        self.care = replace(self.care, **fields)
        self.services.store.remember(_CARE_KEY, self.care)
        self.changed.emit()

    def rest(self, *, stun: bool) -> Rest | None:
        return Rest.of(self.fight, afterwards.patients(self.fight), stun=stun)

    def planned(self) -> tuple[Sr4Fight, AnyAction] | None:
        """Returns the job's action, if there is anything to do. An InputError says why it cannot be done."""
        fight, job = self.fight, self.job
        action: AnyAction | None = None
        if job == "test":
            fight, action = group_setup.planned(fight, self.library, self.test)
        elif isinstance(job, tuple):
            for patient in afterwards.patients(fight):
                if patient.name == job[1]:
                    action = afterwards.offer(fight, self.care, job[0], patient).action
        elif job:
            afterwards.refuse_rest_while_dying(fight)
            action = self.rest(stun=job == "hour")
        return (fight, action) if action else None

    # Rolling.

    def roll(self) -> None:
        self.services.store.poll()  # another window may just have given the same care

        def play(dice: Dice) -> None:
            if planned := self.planned():
                before, action = planned
                overrides = Overrides() if self.done else self.overrides
                result = results.roll(action, dice, overrides, uuid.uuid4().hex)
                self._take(
                    action.caption(), Done(result, before, gathering.after_result(before, result)), dice
                )

        self._attempt(play)

    def roll_again(self, test: GroupTest) -> None:
        """Sets a test from the log up again, and rolls it with everybody's dice as they are now."""
        try:
            self.test = group_setup.as_before(self.fight, self.library, test)
        except InputError as error:
            self.error = str(error)
            self.changed.emit()
        else:
            self.set_up("test")
            self.roll()

    @property
    def can_amend(self) -> bool:
        """Whether nothing has happened to anybody since the last roll, so that it can still be changed."""
        if not self.done:
            return False
        after, library = self.done.after, self.library
        pairs = ((each, after.get(each.id)) for each in self.fight.combatants.values())
        return all(
            then and (now.entry, now.state, now.squad) == (then.entry, then.state, then.squad)
            for now, then in pairs
        ) and all(group in library and library[group].lent == lent for group, lent in after.library.items())

    def overrule(self, overrides: Overrides) -> None:
        if self.done:
            self._amend(_("Type a roll or a number"), partial(results.overruled, self.done.result, overrides))
        else:
            self.overrides, self.error = overrides, ""
            self.changed.emit()

    def spend_edge(self, key: str, use: EdgeUse) -> None:
        if self.done:
            self._amend(_("Spend Edge"), partial(results.with_edge, self.done.result, key, use))

    def _amend(self, text: str, replay: Callable[[Dice], Result[AnyAction]]) -> None:
        self.services.store.poll()

        def play(dice: Dice) -> None:
            if not self.done or not self.can_amend:
                raise InputError(_("Something has happened since this roll, so it stays as it is."))
            result, before = replay(dice), self.done.before
            self._take(text, Done(result, before, gathering.after_result(before, result)), dice, self.done)

        self._attempt(play)

    def _attempt(self, play: Callable[[Dice], None]) -> None:
        self.error = ""
        try:
            play(Dice(self.services.generator))
        except InputError as error:
            self.error = str(error)
        self.changed.emit()

    def _take(self, text: str, done: Done, dice: Dice, earlier: Done | None = None) -> None:
        with self.tab.step(text):
            self._store(earlier.after if earlier else done.before, done.after, text)
            page: PartyPage = "test" if isinstance(done.result.action, GroupTest) else "afterwards"
            self.tab.log_aside(
                _outcome(done.result), earlier and _outcome(earlier.result), done.before, page, dice
            )
            self.services.history.record("-", self._show_done, earlier, done)
            self._show_done(earlier, done)

    def _show_done(self, _before: Done | None, done: Done | None) -> None:
        self.done, self.overrides = done, Overrides()
        if done:
            self.edge_odds.ask(done.result, partial(edge_odds, done.result))
        self.changed.emit()

    def _store(self, before: Sr4Fight, after: Sr4Fight, text: str) -> None:
        if self._real_fight() and after.own != before.own:
            self.tab.send(gathering.TakeOver(after.own.combatants, after.own.squads), text)
        for group_id, old in before.library.items():
            if (new := after.library[group_id]) != old:
                self._game.store(group_id, old, new, text)

    def do(self, chore: Chore) -> None:
        self.services.store.poll()
        before = after = self.fight
        for member in afterwards.patients(before):
            for command in afterwards.chore_for(member, chore):
                after = command.applied(after)
        text = _(afterwards.CHORE_TITLES[chore])
        with self.tab.step(text):
            self._store(before, after, text)
