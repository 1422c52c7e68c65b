"""Shadowrun 4 in the Fight tab: who is in it, and their initiative."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.character import add_character
from qdr_desktop.models.tabs.fight.game import Candidate, Game, Track, Vitals
from qdr_desktop.rules.fight.order import Rank
from qdr_desktop.rules.fight.scores import Score
from qdr_desktop.rules.sr4.characters.templates import TEMPLATES
from qdr_desktop.rules.sr4.fight import conduct, initiative, row_words
from qdr_desktop.rules.sr4.fight.action import Glitches, Overrides
from qdr_desktop.rules.sr4.fight.battle import Battle, Shared
from qdr_desktop.rules.sr4.fight.person import Person
from qdr_desktop.rules.sr4.fight.state import Fighter
from qdr_desktop.rules.sr4.pools.play import EdgeUse
from qdr_desktop.storage.kinds.kind_fight import FightOutcome
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.merging import merged

if TYPE_CHECKING:
    from qdr_desktop.models.tabs.fight.tab import FightModel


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
    score, out = person.score, not person.can_act
    return Vitals(score, tracks, notes + row_words.notes(person), out, person.edge, applied.edge_left)


class Sr4Lineup(Game):
    """Joins the fight to the library's characters, as a `Battle`, and stores what changes in either."""

    def __init__(self, model: "FightModel") -> None:
        super().__init__(model)
        self._battle, self._glitches = Battle(), Glitches()
        self._ranks: dict[int, Mapping[int, Rank]] = {}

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
            rolled, score = person.fighter.initiative, person.score
            if rolled and rolled.roll and (attempt := rolled.roll.attempt) and score is not None:
                scores.append(
                    Score(
                        person.name,
                        person.combatant.side,
                        score,
                        score - attempt.hits,
                        attempt.tally.throws,
                        attempt.glitch,
                        person.wound_modifier,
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
