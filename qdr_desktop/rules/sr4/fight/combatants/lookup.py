"""Makes a `Combatant` from what the fight and the library store, and takes it apart again."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from qdr_desktop.rules.fight.roster import RosterEntry
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.lasting import without_links
from qdr_desktop.rules.sr4.fight.combatants import kinds
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant, LibraryCharacter
from qdr_desktop.rules.sr4.fight.combatants.kind_person import Person
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState, upgraded
from qdr_desktop.rules.sr4.fight.state import Sr4State


def look_up(entry: RosterEntry, own: Sr4State, library: Mapping[int, LibraryCharacter]) -> Combatant:
    """Joins what the fight stores about a combatant to their character. An unreadable one is missing."""
    state = own.combatants.get(entry.id) or CombatantState()
    lent = None if state.group_id is None else library.get(state.group_id)
    character = state.character or (lent.character if lent else None)
    condition = state.condition or (lent.condition if lent else Condition())
    if state.is_of_format_2:
        state, condition = upgraded(state, condition)
    parts = (
        entry,
        state,
        character or Character(),
        condition,
        own.squads.get(entry.squad or 0),
        own.rulebook,
    )
    if kind := kinds().get(state.kind):
        with suppress(msgspec.ValidationError):
            found = kind(*parts, missing=character is None)
            return (found.with_owner(lent, own.combatants) if lent else found).completed().boosted()
    return Person(*parts, missing=True)


def without_lone_spells(combatants: dict[int, Combatant]) -> dict[int, Combatant]:
    """A spell ends for one who exists only in this fight, once nobody here shares it with them."""
    links = Counter(status.link for each in combatants.values() for status in each.condition.statuses)
    lone = {link for link, sharers in links.items() if link and sharers == 1}
    for who, each in combatants.items() if lone else ():
        if each.state.condition:
            combatants[who] = each.with_condition(without_links(each.condition, lone)).boosted()
    return combatants


def put_back(
    now: Combatant, before: Combatant, lent: LibraryCharacter | None
) -> tuple[CombatantState, LibraryCharacter | None]:
    """Returns what the fight and the library are to store. A part that has not changed is the same object."""
    state = now.state
    if lent and now.is_companion:
        return replace(state, condition=state.condition and now.condition), now.kept_in(lent, before)
    if lent and not state.condition:
        if now.condition is not lent.condition:
            lent = LibraryCharacter(lent.character, now.condition)
    elif now.condition is not state.condition and (state.condition or now.condition != Condition()):
        state = replace(state, condition=now.condition)
    if now.sheet is not before.sheet and not now.is_companion:
        if lent and not state.character:
            lent = LibraryCharacter(now.sheet, lent.condition)
        else:
            state = replace(state, character=now.sheet)
    return state, lent
