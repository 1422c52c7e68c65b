"""What spirits and vehicles share: they may belong to a character, who then keeps their wounds."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Self

import msgspec
from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.book_names import found_by_name, name_key
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.spirits import Spirit
from qdr_desktop.rules.sr4.characters.vehicles import Vehicle
from qdr_desktop.rules.sr4.companions.owned import Owned, owned_by, titles_of
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant, LibraryCharacter
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState
from qdr_desktop.rules.sr4.pools.terms import Pool

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

Library = Mapping[int, tuple[str, LibraryCharacter]]


def state_of(owned: Owned, group_id: int | None = None) -> CombatantState:
    """Returns the state with which a spirit or a vehicle joins a fight.

    With a `group_id` it is that character's, and the fight stores only enough to find it.
    """
    if isinstance(owned, Vehicle):
        details = {"id": owned.id} if group_id is not None else as_details(owned)
        return CombatantState(kind="vehicle", details=details, group_id=group_id)
    spirit = owned if group_id is None else Spirit(owned.id, owned.type, owned.force)
    return CombatantState(kind="spirit", details=as_details(spirit), group_id=group_id)


def as_details(owned: Owned) -> dict[str, Any]:
    """Goes through JSON, so that the details are equal before and after they are stored."""
    details: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(owned))
    return details


def companions_of(group_id: int, name: str, owner: LibraryCharacter) -> list[NewCombatant]:
    """Returns all that the character can bring into a fight."""
    titles = titles_of(*owner)
    return [
        NewCombatant(titles[key], state_of(each, group_id), name)
        for key, each in owned_by(*owner).items()
        if not (isinstance(each, Spirit) and each.type is None)
    ]


def absent_companions(fight: Sr4Fight, owner: Combatant) -> list[NewCombatant]:
    """Returns those of the combatant's that are not in the fight yet."""
    group_id = owner.state.group_id
    if group_id is None or group_id not in fight.library or not owner.state.plays(group_id):
        return []
    present = {
        each.state.details.get("id") for each in fight.combatants.values() if each.state.group_id == group_id
    }
    every = companions_of(group_id, owner.name, fight.library[group_id])
    return [each for each in every if each.source.details["id"] not in present]


def owned_newcomers(library: Library, kind: str) -> list[NewCombatant]:
    every = (
        each for group_id, (name, lent) in library.items() for each in companions_of(group_id, name, lent)
    )
    return [each for each in every if each.source.kind == kind]


def named_companion(text: str, library: Library, kind: str) -> NewCombatant | None:
    """Finds OWNER/NAME. Both names may hold a slash themselves."""
    for group_id, (name, lent) in library.items():
        parts = text.split("/")
        count = name.count("/") + 1
        if len(parts) > count and name_key("/".join(parts[:count])) == name_key(name):
            own = companions_of(group_id, name, lent)
            owned = owned_by(*lent)
            wanted = "/".join(parts[count:])
            place = found_by_name(wanted, dict(enumerate(each.name for each in own)))
            if place is None:
                place = found_by_name(
                    wanted, {n: owned[each.source.details["id"]].name for n, each in enumerate(own)}
                )
            if place is None:
                message = _("{name} has no drone, vehicle or spirit {wanted}.")
                raise InputError(message.format(name=name, wanted=quoted(wanted.strip())))
            return own[place] if own[place].source.kind == kind else None
    return None


class Companion(Combatant, frozen=True):
    """A spirit or a vehicle.

    `owner` is the library's character, and `owner_id` their combatant if they are in the fight too.
    """

    owner: LibraryCharacter | None = None
    owner_id: int | None = None

    is_companion = True

    @property
    def companion_id(self) -> str:
        return str(self.state.details.get("id", ""))

    @property
    def is_kept_by_owner(self) -> bool:
        """A second copy, and the members of a squad, have wounds of their own."""
        return self.owner is not None and not self.state.condition

    def with_owner(self, lent: LibraryCharacter, states: Mapping[int, CombatantState]) -> Self:
        group_id = self.state.group_id
        owner_id = next((who for who, each in states.items() if each.plays(group_id)), None)
        condition = self.state.condition or lent.condition.companion(self.companion_id).condition
        return replace(self, owner=lent, owner_id=owner_id, condition=condition)

    def with_owners_condition(self, condition: Condition) -> Self:
        assert self.owner
        return replace(self, owner=self.owner._replace(condition=condition))

    def kept_in(self, lent: LibraryCharacter, before: Combatant) -> LibraryCharacter:
        if self.owner and isinstance(before, Companion) and self.owner is not before.owner:
            lent = self.owner
        if self.state.condition or self.condition == before.condition:
            return lent
        kept = lent.condition.companion(self.companion_id).holding(self.condition)
        return lent._replace(condition=lent.condition.with_companion(kept))

    def tests(self) -> dict[str, str]:
        """Returns the titles of the tests that it has in the list of actions, by their names."""
        raise NotImplementedError

    def test_pool(self, name: str) -> Pool:
        raise NotImplementedError

    def test_threshold(self, name: str, threshold: int) -> int:
        return threshold

    def description(self) -> list[str]:
        """Returns its figures in a few sentences."""
        raise NotImplementedError
