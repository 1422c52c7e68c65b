"""The fight of a first start. Its characters are its own, so it needs nothing from the library."""

from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.i18n import _
from qdr_desktop.rules.fight.commands import Join
from qdr_desktop.rules.fight.engine import step
from qdr_desktop.rules.fight.roster import NewCombatant, Side
from qdr_desktop.rules.fight.state import FightState
from qdr_desktop.rules.sr4.characters import templates
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState
from qdr_desktop.rules.sr4.fight.fight import Sr4Fight


def _with_steady_ids(character: Character) -> Character:
    """Gives the gear fixed ids, so that the example is the same at every start."""
    return replace(
        character,
        weapons=tuple(replace(weapon, id=weapon.name) for weapon in character.weapons),
        spells=tuple(replace(spell, id=spell.name) for spell in character.spells),
    )


def example() -> FightState:
    cast: list[tuple[str, Character, Side, int]] = [
        (_("Kestrel"), templates.samurai(), "runners", 1),
        (_("Wisp"), templates.magician(), "runners", 1),
        (_("Ganger"), templates.ganger(), "opposition", 3),
    ]
    fight = Sr4Fight.of(FightState())
    for name, character, side, size in cast:
        newcomer = NewCombatant(name, CombatantState(character=_with_steady_ids(character)))
        fight, _events = step(fight, Join([newcomer], side, size), Dice())
    return replace(fight.state, example=True)
