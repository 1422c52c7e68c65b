"""Common weapons and spells, so that a character can be made without looking anything up."""

import os
from typing import TypeVar

from msgspec.structs import replace

from qdr_desktop.rules.book_names import english_name, name_key, translated_name
from qdr_desktop.rules.sr4.characters.codes import Penetration, drain_code
from qdr_desktop.rules.sr4.characters.spells import Category, Delivery, Spell, SpellDamage
from qdr_desktop.rules.sr4.characters.weapons import MODES, SCATTER_OF_RANGE, RangeClass, Sight, Weapon

Item = TypeVar("Item", Weapon, Spell)
_GUN_SKILLS: dict[RangeClass, str] = {
    "smg": "Automatics",
    "assault_rifle": "Automatics",
    "shotgun": "Longarms",
    "sniper_rifle": "Longarms",
    "light_mg": "Heavy Weapons",
}


def _gun(
    name: str,
    range_class: RangeClass,
    damage: str,
    modes: str,
    *,
    rounds: int,
    ap: Penetration = 0,
    rc: int = 0,
    sight: Sight = "none",
    skill: str = "",
) -> Weapon:
    skill = skill or _GUN_SKILLS.get(range_class, "Pistols")
    return Weapon(
        id=name,
        name=name,
        skill=skill,
        damage=damage,
        ap=ap,
        range_class=range_class,
        modes=tuple(mode for mode in MODES if mode in modes),
        recoil_compensation=rc,
        heavy=skill == "Heavy Weapons",
        sight=sight,
        capacity=rounds,
    )


def _melee(name: str, skill: str, damage: str, *, ap: Penetration = 0, reach: int = 0) -> Weapon:
    return Weapon(id=name, name=name, skill=skill, damage=damage, ap=ap, range_class="melee", reach=reach)


def _thrown(name: str, range_class: RangeClass, damage: str, *, ap: int = 0) -> Weapon:
    weapon = Weapon(id=name, name=name, skill="Throwing Weapons", damage=damage, ap=ap)
    return replace(weapon, range_class=range_class, scatter=SCATTER_OF_RANGE.get(range_class))


def _combat(
    name: str, delivery: Delivery, damage: SpellDamage, drain: int, *, mana: bool = False, area: bool = False
) -> Spell:
    code = drain_code(drain)
    return Spell(id=name, name=name, mana=mana, damage=damage, delivery=delivery, area=area, drain_code=code)


def _sustained(name: str, category: Category, drain: int, *, mana: bool = False, area: bool = False) -> Spell:
    code = drain_code(drain)
    return Spell(id=name, name=name, category=category, mana=mana, area=area, sustained=True, drain_code=code)


WEAPONS = (
    _gun("Streetline Special", "light_pistol", "4P", "SS", rounds=6),
    _gun("Colt America L36", "light_pistol", "4P", "SA", rounds=11),
    _gun("Fichetti Security 600", "light_pistol", "4P", "SA", rounds=30, rc=1, sight="laser"),
    _gun("Ares Predator IV", "heavy_pistol", "5P", "SA", rounds=15, ap=-1),
    _gun("Colt Manhunter", "heavy_pistol", "5P", "SA", rounds=16, ap=-1, sight="laser"),
    _gun("Ruger Super Warhawk", "heavy_pistol", "6P", "SS", rounds=6, ap=-2),
    _gun("Defiance EX Shocker", "taser", "8S(e)", "SS", rounds=4, ap="half"),
    _gun("Steyr TMP", "light_pistol", "4P", "SA/BF/FA", rounds=30, sight="laser", skill="Automatics"),
    _gun("Uzi IV", "smg", "5P", "BF", rounds=24, rc=1, sight="laser"),
    _gun("HK-227X", "smg", "5P", "SA/BF/FA", rounds=28, rc=1),
    _gun("Ingram Smartgun X", "smg", "5P", "BF/FA", rounds=32, rc=3),
    _gun("AK-97", "assault_rifle", "6P", "SA/BF/FA", rounds=38, ap=-1),
    _gun("Ares Alpha", "assault_rifle", "6P", "SA/BF/FA", rounds=42, ap=-1, rc=2),
    _gun("Remington 990", "shotgun", "7P", "SA", rounds=8, ap=-1),
    _gun("Ranger Arms SM-4", "sniper_rifle", "8P", "SA", rounds=15, ap=-3),
    _gun("Ingram White Knight", "light_mg", "6P", "BF/FA", rounds=50, ap=-1, rc=6),
    _melee("Knife", "Blades", "(STR/2+1)P"),
    _melee("Sword", "Blades", "(STR/2+3)P", reach=1),
    _melee("Katana", "Blades", "(STR/2+3)P", ap=-1, reach=1),
    _melee("Combat Axe", "Blades", "(STR/2+4)P", ap=-1, reach=2),
    _melee("Club", "Clubs", "(STR/2+1)P", reach=1),
    _melee("Stun Baton", "Clubs", "6S(e)", ap="half", reach=1),
    _melee("Spur", "Unarmed Combat", "(STR/2+3)P"),
    _thrown("Throwing Knife", "knife", "(STR/2+1)P"),
    _thrown("Fragmentation Grenade", "grenade", "12P(f) (-1/m)", ap=5),
    _thrown("High Explosive Grenade", "grenade", "10P (-2/m)", ap=-2),
    _thrown("Flash-Bang Grenade", "grenade", "6S (10m Radius)", ap=-3),
)
SPELLS = (
    _combat("Manabolt", "direct", "physical", 0, mana=True),
    _combat("Manaball", "direct", "physical", 2, mana=True, area=True),
    _combat("Stunbolt", "direct", "stun", -1, mana=True),
    _combat("Stunball", "direct", "stun", 1, mana=True, area=True),
    _combat("Powerbolt", "direct", "physical", 1),
    _combat("Powerball", "direct", "physical", 3, area=True),
    _combat("Clout", "indirect", "stun", 0),
    _combat("Flamethrower", "indirect", "physical", 3),
    _combat("Fireball", "indirect", "physical", 5, area=True),
    _combat("Lightning Bolt", "indirect", "physical", 3),
    _combat("Ball Lightning", "indirect", "physical", 5, area=True),
    _sustained("Armor", "manipulation", 3),
    _sustained("Levitate", "manipulation", 1),
    _sustained("Physical Barrier", "manipulation", 3, area=True),
    _sustained("Increase Reflexes", "health", 2),
    _sustained("Increase [Attribute]", "health", -2),
    _sustained("Combat Sense", "detection", 2, mana=True),
    Spell(id="Heal", name="Heal", category="health", drain_code="(Damage Value)-2"),
    Spell(id="Stabilize", name="Stabilize", category="health", drain_code="(Overflow damage)-2"),
    _sustained("Improved Invisibility", "illusion", 1),
    _sustained("Detect Life", "detection", 0, mana=True, area=True),
)


def _new_id() -> str:
    return os.urandom(6).hex()


def _common(name: str, items: tuple[Item, ...]) -> Item | None:
    """A copy of it, named in the window's language."""
    key = name_key(english_name(name, (item.name for item in items)))
    known = next((item for item in items if name_key(item.name) == key), None)
    return replace(known, id=_new_id(), name=translated_name(known.name)) if known else None


def new_weapon(name: str) -> Weapon:
    """Makes a weapon with the figures of the common one of that name; any other starts with gaps."""
    return _common(name, WEAPONS) or Weapon(id=_new_id(), name=name, modes=("SA",))


def new_spell(name: str) -> Spell:
    """Makes a spell with the figures of the common one of that name; any other starts with gaps."""
    return _common(name, SPELLS) or Spell(id=_new_id(), name=name, drain_code="")
