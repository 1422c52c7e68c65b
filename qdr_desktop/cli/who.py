"""Finds the combatant that a command names."""

from collections.abc import Mapping

from qdr_desktop.cli.library import opened_database
from qdr_desktop.errors import InputError
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.book_names import name_key
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.fight.state import FightState
from qdr_desktop.rules.sr4.fight.combatants import kinds
from qdr_desktop.rules.sr4.fight.combatants.base import LibraryCharacter
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState
from qdr_desktop.rules.sr4.fight.fight import Sr4Fight
from qdr_desktop.storage.library.library import Library

Characters = Mapping[int, tuple[str, LibraryCharacter]]  # each one's name and figures, by their group's id


def library_characters() -> Characters:
    with opened_database() as database:
        groups = Library(database).groups()
    return {
        group.id: (group.name, LibraryCharacter(contents.character, contents.condition))
        for group in groups
        if (contents := group.readable_contents) and contents.character
    }


def empty_fight(characters: Characters) -> Sr4Fight:
    return Sr4Fight.of(FightState(), {group_id: lent for group_id, (_name, lent) in characters.items()})


def newcomer(who: str, characters: Characters) -> NewCombatant:
    """A character of the library by its name, in any letter case; or what another kind makes of the text."""
    for same in (str.strip, name_key):
        for group_id, (name, _lent) in characters.items():
            if same(name) == same(who):
                return NewCombatant(name, CombatantState(group_id=group_id))
    for kind in kinds().values():
        if found := kind.named(who, characters):
            return found
    raise InputError(f"There is no character {quoted(who)}. See qdr characters.")
