"""The fight of a first start. Its characters are its own, so it needs nothing from the library."""

from dataclasses import replace

from msgspec import structs

from qdr_desktop.i18n import _
from qdr_desktop.rules.fight.roster import Side
from qdr_desktop.rules.sr4.characters import templates
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.fight import conduct
from qdr_desktop.rules.sr4.fight.battle import Battle
from qdr_desktop.rules.sr4.fight.state import Fighter


def _with_steady_ids(character: Character) -> Character:
    """So that the example is the same at every start, and does not count as changed."""
    return structs.replace(
        character,
        weapons=tuple(structs.replace(weapon, id=weapon.name) for weapon in character.weapons),
        spells=tuple(structs.replace(spell, id=spell.name) for spell in character.spells),
    )


def example() -> Battle:
    cast: list[tuple[str, Character, Side, int]] = [
        (_("Kestrel"), templates.samurai(), "runners", 1),
        (_("Wisp"), templates.magician(), "runners", 1),
        (_("Ganger"), templates.ganger(), "opposition", 3),
    ]
    battle = Battle()
    for name, character, side, size in cast:
        roster, ids = battle.roster.joined(name, side, size)
        recruit = conduct.Recruit(Fighter(character=_with_steady_ids(character)))
        battle = conduct.enlisted(replace(battle, roster=roster), ids, recruit)
    return battle
