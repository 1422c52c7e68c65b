"""What a combatant can attack with, as it is loaded now, and how far it reaches."""

import math
from typing import Any, NamedTuple, get_args

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _
from qdr_desktop.phrases import metres
from qdr_desktop.rules.sr4.characters.ammunition import AMMUNITION_TITLES, AmmunitionKind
from qdr_desktop.rules.sr4.characters.codes import read_damage
from qdr_desktop.rules.sr4.characters.condition import GrenadeKind, Load
from qdr_desktop.rules.sr4.characters.gaps import Gap, GapError
from qdr_desktop.rules.sr4.characters.weapons import Strike, Weapon
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.plan import ActionKey, Fire
from qdr_desktop.rules.sr4.fight.rulebook import ENTRIES, LEAST_METRES, TIMES_STRENGTH, Rulebook

GRENADES: tuple[GrenadeKind, ...] = get_args(GrenadeKind)


class FireMode(NamedTuple):
    rounds: int
    actions: int
    modes: frozenset[str]


FIRE: dict[Fire, FireMode] = {
    "single": FireMode(1, 1, frozenset({"SS", "SA"})),
    "short": FireMode(3, 1, frozenset({"BF", "FA"})),
    "long": FireMode(6, 1, frozenset({"FA"})),
    "full": FireMode(10, 2, frozenset({"FA"})),
}
FIRE_TITLES: dict[tuple[Fire, bool], str] = {
    ("single", False): N_("One shot"),
    ("short", False): N_("Short burst"),
    ("short", True): N_("Short, wide"),
    ("long", False): N_("Long burst"),
    ("long", True): N_("Long, wide"),
    ("full", False): N_("Full burst"),
    ("full", True): N_("Full, wide"),
}


def grenade_title(kind: GrenadeKind) -> str:
    """Returns the grenade's name in English, as it is stored."""
    return ENTRIES[f"grenade/{kind}"].title


def _with_warhead(weapon: Weapon, kind: GrenadeKind, rulebook: Rulebook) -> Weapon:
    dv, ap, falloff, radius = rulebook.numbers(f"grenade/{kind}")
    mark = {"fragmentation": "P(f)", "high_explosive": "P", "flash_bang": "S"}[kind]
    blast = f"(-{falloff}/m)" if falloff > 0 else f"({max(0, radius)}m)"
    return replace(weapon.loaded_with("regular"), damage=f"{max(0, dv)}{mark} {blast}", ap=ap, dv_bonus=0)


def loaded_weapon(combatant: Combatant, weapon_id: str) -> Weapon | None:
    """Returns one of their weapons, with the ammunition and the rounds that are in it now."""
    weapon = combatant.character.weapon(weapon_id)
    if weapon is None or (load := combatant.condition.load_of(weapon_id)) is None:
        return weapon
    if load.grenade and weapon.scatter:
        weapon = _with_warhead(weapon, load.grenade, combatant.rulebook)
    elif load.ammunition and load.ammunition in weapon.ammunition_kinds:
        weapon = weapon.loaded_with(load.ammunition)
    return weapon if load.rounds is None else replace(weapon, rounds=load.rounds)


def listed_gun(combatant: Combatant, key: ActionKey) -> Weapon:
    """Returns the loaded weapon of an entry that the action is known to take, such as "reload"."""
    weapon = loaded_weapon(combatant, key[1])
    assert weapon
    return weapon


def weapon_for(combatant: Combatant, key: ActionKey) -> Weapon | None:
    """The weapon or the book's grenade that an entry of the list of actions stands for, if any."""
    sort, item = key
    if sort == "grenade" and item in GRENADES:
        thrown = Weapon(
            id=item,
            name=grenade_title(item),
            skill="Throwing Weapons",
            range_class="grenade",
            scatter="standard",
        )
        return _with_warhead(thrown, item, combatant.rulebook)
    return loaded_weapon(combatant, item) if sort == "weapon" else None


def loading(combatant: Combatant, weapon_id: str, **fields: Any) -> Combatant:
    """Changes fields of the weapon's `Load`."""
    condition = combatant.condition
    return combatant.with_condition(
        condition.with_load(replace(condition.load_of(weapon_id) or Load(weapon_id), **fields))
    )


def ammunition_choices(weapon: Weapon) -> list[tuple[AmmunitionKind | GrenadeKind | None, str]]:
    """What a weapon of the sheet can be loaded with, each with its title. None is the sheet's own."""
    if weapon.scatter:
        return [(None, _("As on the sheet")), *((kind, _(grenade_title(kind))) for kind in GRENADES)]
    kinds = [(kind, _(AMMUNITION_TITLES[kind])) for kind in weapon.ammunition_kinds]
    if weapon.own_ammunition:
        return [(None, weapon.own_ammunition_name or _("As on the sheet")), *kinds]
    return [*kinds]


def chosen_ammunition(combatant: Combatant, weapon: Weapon) -> AmmunitionKind | GrenadeKind | None:
    """Which of the `ammunition_choices` is in the loaded weapon."""
    if weapon.scatter:
        return load.grenade if (load := combatant.condition.load_of(weapon.id)) else None
    return None if weapon.own_ammunition else weapon.ammunition


def explodes(weapon: Weapon) -> bool:
    if weapon.melee:
        return False
    own = weapon.own_ammunition
    damage = read_damage(own.damage if own and own.damage else weapon.damage, 0)
    return bool(weapon.scatter or (damage and (damage.falloff or damage.radius)))


def fire_modes(weapon: Weapon) -> list[Fire]:
    """A launcher, and whatever has no modes, is shot one at a time."""
    found = [fire for fire, mode in FIRE.items() if not mode.modes.isdisjoint(weapon.modes)]
    return found if found and not weapon.scatter else ["single"]


def fire_choices(weapon: Weapon) -> list[tuple[tuple[Fire, bool], str]]:
    """Lists each way to fire the weapon, as (mode, wide), with its title."""
    modes = [] if weapon.melee else fire_modes(weapon)
    return [(choice, _(title)) for choice, title in FIRE_TITLES.items() if choice[0] in modes]


def fire_of(combatant: Combatant, weapon: Weapon) -> Fire:
    chosen, modes = combatant.plan.fire, fire_modes(weapon)
    return chosen if chosen and chosen in modes else modes[0]


def fires_once_in_a_pass(weapon: Weapon, fire: str) -> bool:
    """Says whether it can fire so only once in a pass: a long burst, or a single-shot weapon."""
    return fire == "long" or (fire == "single" and "SS" in weapon.modes and "SA" not in weapon.modes)


def has_fired_its_share(combatant: Combatant, weapon: Weapon, fire: str) -> bool:
    return (weapon.id, fire) in combatant.state.phase.fired and fires_once_in_a_pass(weapon, fire)


def fires_shot(weapon: Weapon) -> bool:
    """Whether it is a shotgun whose choke can be opened."""
    strike = weapon.strike(0) if weapon.range_class in ("shotgun", "shot") else None
    return bool(strike and strike.flechette)


def strike_of(combatant: Combatant, weapon: Weapon) -> Strike:
    if strike := weapon.strike(combatant.character.strength, combatant.rulebook.ammunition()):
        return strike
    raise GapError(Gap("ap" if read_damage(weapon.damage, 0) else "damage", weapon), combatant.id)


def range_ends(combatant: Combatant, weapon: Weapon) -> tuple[int, ...]:
    """Where short, medium, long and extreme range end, in metres."""
    kind = "shot" if fires_shot(weapon) else weapon.range_class
    if kind is None:
        raise GapError(Gap("range_class", weapon), combatant.id)
    ends = combatant.rulebook.numbers(f"range/{kind}")
    strength = combatant.character.strength if weapon.strength is None else weapon.strength
    if weapon.skill == "Throwing Weapons":
        strength += combatant.character.throw_range_bonus
    factor = strength if kind in TIMES_STRENGTH else 1
    if factor == 1 and not weapon.range_percent:
        return ends
    return tuple(math.ceil(end * factor * (100 + weapon.range_percent) / 100) for end in ends)


def range_band(combatant: Combatant, weapon: Weapon, distance: float) -> int:
    """0 for short, to 3 for extreme."""
    ends, least = range_ends(combatant, weapon), LEAST_METRES.get(weapon.range_class, 0)
    if distance < least:
        message = _("{distance} is too near: {weapon} needs at least {least}.")
        raise InputError(
            message.format(distance=metres(distance), weapon=weapon.title, least=metres(least)), "distance"
        )
    for band, end in enumerate(ends):
        if distance <= end:
            return band
    message = _("{distance} is out of range: {weapon} reaches {most}.")
    names = {"distance": metres(distance), "weapon": _(weapon.title), "most": metres(max(ends))}
    raise InputError(message.format(**names), "distance")


def recoil(combatant: Combatant, weapon: Weapon, rounds: int) -> int:
    """The dice that it costs to fire these rounds, after those of this pass."""
    if not combatant.feels_recoil:
        return 0
    compensation = weapon.recoil_compensation + weapon.load().recoil_compensation
    left = max(0, combatant.state.phase.rounds + rounds - 1 - compensation)
    if weapon.heavy:
        return 2 * left
    bursting_shotgun = rounds > 1 and weapon.range_class in ("shotgun", "shot")
    return left * combatant.rulebook.number("shotgun_recoil") if bursting_shotgun else left
