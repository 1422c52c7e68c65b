"""Edits to a character from which something else follows by the rules."""

from msgspec.structs import replace

from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.spells import drain_attribute_of
from qdr_desktop.rules.sr4.characters.weapons import MODES, SCATTER_OF_RANGE, Mode, RangeClass, Weapon


def with_tradition(character: Character, tradition: str) -> Character:
    """Sets the tradition, and its drain attribute if the books have one."""
    attribute = drain_attribute_of(tradition) or character.drain_attribute
    return replace(character, tradition=tradition, drain_attribute=attribute)


def with_damage(weapon: Weapon, code: str) -> Weapon:
    """Sets the damage code, and unloads a round whose own code names no DV."""
    if weapon.load().damage and weapon.loaded_damage(0) is None:
        weapon = weapon.loaded_with("regular")
    return replace(weapon, damage=code)


def with_range(weapon: Weapon, range_class: RangeClass | None) -> Weapon:
    """Sets the range class, and with it the scatter. A melee weapon loses its fire modes."""
    modes = () if range_class == "melee" else weapon.modes
    return replace(weapon, range_class=range_class, modes=modes, scatter=SCATTER_OF_RANGE.get(range_class))


def with_mode(mode: Mode, weapon: Weapon, wanted: bool) -> Weapon:
    modes = {*weapon.modes, mode} if wanted else set(weapon.modes) - {mode}
    return replace(weapon, modes=tuple(one for one in MODES if one in modes))
