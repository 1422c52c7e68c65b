"""An SR4 fight together with the library's characters in it. Every change gives a new one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import structs

from qdr_desktop.rules.fight.ground import Ground
from qdr_desktop.rules.fight.order import Order
from qdr_desktop.rules.fight.roster import Combatant, Roster
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.fight.action import Glitches
from qdr_desktop.rules.sr4.fight.person import Person
from qdr_desktop.rules.sr4.fight.rulebook import Rulebook
from qdr_desktop.rules.sr4.fight.state import Fighter, Grunts, Sr4Fight


class Shared(NamedTuple):
    """What a library group lends to a fight."""

    character: Character
    condition: Condition


@dataclass(frozen=True)
class Battle:
    roster: Roster = Roster()  # noqa: RUF009 (it is frozen)
    order: Order = Order()  # noqa: RUF009
    state: Sr4Fight = Sr4Fight()  # noqa: RUF009
    library: Mapping[int, Shared] = field(default_factory=dict)
    glitches: Glitches = Glitches()  # noqa: RUF009
    ground: Ground = Ground()  # noqa: RUF009
    # From a moment ago. Whoever has not changed since keeps what was worked out about them.
    known: Mapping[int, Person] = field(default_factory=dict, compare=False, repr=False)

    @property
    def rulebook(self) -> Rulebook:
        return self.state.rulebook

    @cached_property
    def people(self) -> dict[int, Person]:
        made = map(self._person, self.roster)
        return {each.id: self.known[each.id] if self.known.get(each.id) == each else each for each in made}

    def _person(self, combatant: Combatant) -> Person:
        fighter = self.state.fighters.get(combatant.id, Fighter())
        shared = None if fighter.group_id is None else self.library.get(fighter.group_id)
        character = fighter.character or (shared.character if shared else None)
        condition = fighter.condition or (shared.condition if shared else Condition())
        grunts = self.state.squads.get(combatant.squad or 0, Grunts()) if fighter.grunt else None
        return Person(
            combatant, fighter, character or Character(), condition, grunts, self.rulebook, character is None
        )

    def get(self, who: int | None) -> Person | None:
        return None if who is None else self.people.get(who)

    def changed(self, **fields: Any) -> "Battle":
        return replace(self, state=structs.replace(self.state, **fields), known=self.people)

    def with_people(self, people: Iterable[Person]) -> "Battle":
        """Puts what has changed about each back where it belongs: in the fight, the squad or the library."""
        fighters, squads, library = dict(self.state.fighters), dict(self.state.squads), dict(self.library)
        for person in people:
            fighter, before = person.fighter, self.people[person.id]
            if person.grunts and person.grunts != before.grunts:
                squads[person.combatant.squad or 0] = person.grunts
            group_id = fighter.group_id if fighter.group_id in library else None
            if person.condition != before.condition:
                if group_id is None or fighter.condition:
                    fighter = structs.replace(fighter, condition=person.condition)
                else:
                    library[group_id] = library[group_id]._replace(condition=person.condition)
            if person.character is not before.character:
                if group_id is None or fighter.character:
                    fighter = structs.replace(fighter, character=person.character)
                else:
                    library[group_id] = library[group_id]._replace(character=person.character)
            fighters[person.id] = fighter
        return replace(self.changed(fighters=fighters, squads=squads), library=library)

    def with_person(self, person: Person) -> "Battle":
        return self.with_people([person])

    def target_of(self, person: Person) -> Person | None:
        """The chosen one; or else the first enemy, if need be one who is down; or anybody else."""
        chosen = self.get(person.fighter.plan.target)
        if chosen and chosen.id != person.id:
            return chosen
        others = [each for each in self.people.values() if each.id != person.id]
        side = person.combatant.side
        return min(
            others, key=lambda each: (each.combatant.side == side, each.status != "standing"), default=None
        )

    def distance(self, person: Person, other: Person) -> float:
        """From the map; or else as last typed for these two, or for anybody."""
        known = (
            self.ground.between(person.id, other.id),
            person.fighter.distances.get(other.id),
            other.fighter.distances.get(person.id),
        )
        return next((metres for metres in known if metres is not None), person.fighter.plan.distance)

    def with_distance(self, person: Person, other: Person | None, metres: float) -> "Battle":
        person = person.planning(distance=metres)
        if other is None:
            return self.with_person(person)
        pairs = ((person, other), (other, person))
        return self.with_people(
            one.changed(distances={**one.fighter.distances, two.id: metres}) for one, two in pairs
        )
