"""What a combatant can attack with, as it is loaded now, and how far it reaches."""

from functools import lru_cache
from typing import Any, NamedTuple, cast, get_args

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.phrases import metres, quoted
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.codes import read_damage
from qdr_desktop.rules.sr4.characters.weapons import UNARMED_ID, Strike, Weapon
from qdr_desktop.rules.sr4.fight.gaps import GapError
from qdr_desktop.rules.sr4.fight.person import Person
from qdr_desktop.rules.sr4.fight.rulebook import ENTRIES, TIMES_STRENGTH, Rulebook
from qdr_desktop.rules.sr4.fight.state import Fire, Grenade, Load, Means

GRENADES: tuple[Grenade, ...] = get_args(Grenade)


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


def grenade_title(kind: Grenade) -> str:
    """In English, as it is stored."""
    return ENTRIES[f"grenade/{kind}"].title


def _with_warhead(weapon: Weapon, kind: Grenade, rulebook: Rulebook) -> Weapon:
    dv, ap, falloff, radius = rulebook.numbers(f"grenade/{kind}")
    mark = {"fragmentation": "P(f)", "high_explosive": "P", "flash_bang": "S"}[kind]
    blast = f"(-{falloff}/m)" if falloff > 0 else f"({max(0, radius)}m)"
    return replace(weapon.loaded_with("regular"), damage=f"{max(0, dv)}{mark} {blast}", ap=ap, dv_bonus=0)


def choices(person: Person) -> list[Means]:
    """The book's three grenades are at everybody's hand, since few sheets list them."""
    character = person.character
    means: list[Means] = [("weapon", weapon.id) for weapon in character.attacks]
    means += [("spell", spell.id) for spell in character.spells]
    means += [("grenade", kind) for kind in GRENADES]
    conjures = character.magic and (character.spells or character.skill("Summoning"))  # an adept does not
    return [*means, ("summon", ""), ("bind", "")] if conjures else means


@lru_cache(maxsize=64)
def _usual_means(character: Character) -> Means:
    """A caster's first combat spell; or else the gun, or the blade, with the most dice."""

    def worth(weapon: Weapon) -> tuple[bool, int, int]:
        strike = weapon.strike(character.strength)
        return bool(weapon.modes), character.weapon_pool(weapon) or 0, strike.dv if strike else 0

    spells = [spell for spell in character.spells if spell.category == "combat"]
    if spells and character.magic:
        return "spell", min(spells, key=lambda spell: (spell.area, spell.delivery != "direct")).id
    ready = [each for each in character.attacks if not each.scatter and each.strike(character.strength)]
    return "weapon", max(ready, key=worth).id if ready else UNARMED_ID


def means_of(person: Person) -> Means:
    chosen = person.fighter.plan.means
    return chosen if chosen and chosen in choices(person) else _usual_means(person.character)


def choosing(person: Person, means: Means) -> Person:
    """Most spells other than combat spells have nobody to resist them."""
    spell = person.character.spell(means[1]) if means[0] == "spell" else None
    return person.planning(means=means, at_spot=bool(spell and spell.category != "combat"))


def weapon_for(person: Person, means: Means) -> Weapon | None:
    """With the ammunition and the rounds that it has in this fight. None for magic."""
    sort, item = means
    if sort == "grenade":
        kind = cast(Grenade, item)
        thrown = Weapon(
            id=kind,
            name=grenade_title(kind),
            skill="Throwing Weapons",
            range_class="grenade",
            scatter="standard",
        )
        return _with_warhead(thrown, kind, person.rulebook)
    weapon = person.character.weapon(item) if sort == "weapon" else None
    if weapon is None or (load := person.fighter.loads.get(item)) is None:
        return weapon
    if load.grenade and weapon.scatter:
        weapon = _with_warhead(weapon, load.grenade, person.rulebook)
    elif load.ammunition and load.ammunition in weapon.ammunition_kinds:
        weapon = weapon.loaded_with(load.ammunition)
    return weapon if load.rounds is None else replace(weapon, rounds=load.rounds)


def loading(person: Person, weapon_id: str, **fields: Any) -> Person:
    loads = person.fighter.loads
    return person.changed(loads={**loads, weapon_id: replace(loads.get(weapon_id, Load()), **fields)})


def fire_modes(weapon: Weapon) -> list[Fire]:
    """A launcher, and whatever has no modes, is shot one at a time."""
    found = [fire for fire, mode in FIRE.items() if not mode.modes.isdisjoint(weapon.modes)]
    return found if found and not weapon.scatter else ["single"]


def fire_of(person: Person, weapon: Weapon) -> Fire:
    chosen, modes = person.fighter.plan.fire, fire_modes(weapon)
    return chosen if chosen and chosen in modes else modes[0]


def fires_shot(weapon: Weapon) -> bool:
    """Whether it is a shotgun whose choke can be opened."""
    strike = weapon.strike(0) if weapon.range_class in ("shotgun", "shot") else None
    return bool(strike and strike.flechette)


def strike_of(person: Person, weapon: Weapon) -> Strike:
    if strike := weapon.strike(person.character.strength, person.rulebook.ammunition()):
        return strike
    names = {"weapon": weapon.title, "code": quoted(weapon.damage)}
    if read_damage(weapon.damage, 0):
        raise GapError(_("The AP of {weapon} is not known.").format(**names), "ap", person.id, weapon.id)
    message = _("The damage of {weapon} is {code}, which names no DV. Type a code such as 6P.")
    if weapon.scatter:
        message = _(
            "The damage of {weapon} is {code}. Choose its grenade, or type a code such as 10P (-2/m)."
        )
    raise GapError(message.format(**names), "damage", person.id, weapon.id)


def range_ends(person: Person, weapon: Weapon) -> tuple[int, ...]:
    """Where short, medium, long and extreme range end, in metres."""
    kind = "shot" if fires_shot(weapon) else weapon.range_class
    if kind is None:
        message = _("The range of {weapon} is not known.").format(weapon=weapon.title)
        raise GapError(message, "range_class", person.id, weapon.id)
    ends = person.rulebook.numbers(f"range/{kind}")
    strength = person.character.strength if weapon.strength is None else weapon.strength
    return tuple(end * strength for end in ends) if kind in TIMES_STRENGTH else ends


def range_band(person: Person, weapon: Weapon, distance: float) -> int:
    """0 for short, to 3 for extreme."""
    ends = range_ends(person, weapon)
    for band, end in enumerate(ends):
        if distance <= end:
            return band
    message = _("{distance} is out of range: {weapon} reaches {most}.")
    names = {"distance": metres(distance), "weapon": _(weapon.title), "most": metres(max(ends))}
    raise InputError(message.format(**names), "distance")


def recoil(person: Person, weapon: Weapon, rounds: int) -> int:
    """The dice that it costs to fire these rounds, after those of this pass."""
    compensation = weapon.recoil_compensation + weapon.load().recoil_compensation
    left = max(0, person.fighter.phase.rounds + rounds - 1 - compensation)
    if weapon.heavy:
        return 2 * left
    bursting_shotgun = rounds > 1 and weapon.range_class in ("shotgun", "shot")
    return left * person.rulebook.number("shotgun_recoil") if bursting_shotgun else left
