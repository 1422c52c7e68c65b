"""A combatant as a target: the dice to get out of the way, and what is there to resist with."""

from typing import Literal, NamedTuple

from qdr_desktop.i18n import _
from qdr_desktop.rules.sr4.fight.action import Pool, Target
from qdr_desktop.rules.sr4.fight.gaps import GapError
from qdr_desktop.rules.sr4.fight.person import Person
from qdr_desktop.rules.sr4.fight.state import Light, Stance, Vision

_VISIONS: tuple[Vision, ...] = ("normal", "low_light", "thermographic", "ultrasound")
_VISIBILITY: dict[Light, tuple[int, int, int, int]] = {
    "partial_light": (-2, 0, -2, -1),
    "dark": (-6, -6, -3, -3),
    "glare": (-1, -1, -1, 0),
    "light_smoke": (-2, -1, 0, -1),
    "heavy_smoke": (-4, -2, -2, -2),
    "thermal_smoke": (-4, -2, -6, -2),
}
_ALWAYS: dict[Stance, int] = {"prone": -2, "in_vehicle": 3}
_AT_RANGE: dict[Stance, int] = {"running": 2, "in_melee": -3}
_COVER: dict[Stance, int] = {"partial_cover": 2, "good_cover": 4}
AREA_ATTACK = -2


def visibility(light: tuple[Light, ...], vision: Vision) -> int:
    return sum(_VISIBILITY[each][_VISIONS.index(vision)] for each in set(light))


def cover(person: Person) -> int:
    return max([0, *(dice for stance, dice in _COVER.items() if stance in person.fighter.stance)])


def present(person: Person) -> Person:
    if person.missing:
        message = _("The character of {name} is no longer in the library. Choose another.")
        raise GapError(message.format(name=person.name), "character", person.id)
    return person


def _defends(person: Person) -> bool:
    return person.can_act and "unaware" not in person.fighter.stance


def _reaction(person: Person, stances: dict[Stance, int], **skills: int) -> Pool:
    fighter = person.fighter
    pool = person.burdened(Pool.of(person.character.reaction, **skills)).plus(defended=-fighter.defences)
    return pool.plus(**{stance: dice for stance, dice in stances.items() if stance in fighter.stance})


def _evasion(person: Person) -> int:
    return max(0, person.skill_dice("Dodge"), person.skill_dice("Gymnastics"))


def ranged_defence(person: Person, **terms: int) -> Pool | None:
    """Under the old rules, cover takes dice from the attacker instead."""
    if not _defends(person):
        return None
    full = _evasion(person) if person.fighter.full_defence else 0
    pool = _reaction(person, _ALWAYS | _AT_RANGE, full_defence=full)
    return pool.plus(cover=0 if person.rulebook.old else cover(person), **terms)


class Guard(NamedTuple):
    way: Literal["parry", "block", "dodge"]
    dice: int
    reach: int


def _guard(person: Person, reach: int) -> Guard:
    """The way that was chosen, or else the one that gives the most dice against this Reach."""
    weapons = [weapon for weapon in person.character.attacks if weapon.melee]
    bare = max([0, *(weapon.reach for weapon in weapons if weapon.skill == "Unarmed Combat")])
    guards = [
        Guard("dodge", person.skill_dice("Dodge"), bare),
        Guard("block", person.skill_dice("Unarmed Combat"), bare),
        *(
            Guard("parry", person.skill_dice(w.skill), w.reach)
            for w in weapons
            if w.skill != "Unarmed Combat"
        ),
    ]
    chosen = [guard for guard in guards if guard.way == person.fighter.melee_defence] or guards
    return max(chosen, key=lambda guard: guard.dice + guard.reach - reach)


def melee_defence(person: Person, reach: int, **terms: int) -> tuple[Pool | None, int]:
    """The defender's pool, and the dice that Reach gives to the attacker or takes away."""
    if not _defends(person):
        return None, 0 if person.rulebook.holds("reach_hinders") else max(0, reach)
    guard = _guard(person, reach)
    full = max(_evasion(person), guard.dice) if person.fighter.full_defence else 0
    pool = _reaction(person, _ALWAYS, **{guard.way: guard.dice}, full_defence=full)
    mine, theirs = max(0, guard.reach - reach), max(0, reach - guard.reach)
    if person.rulebook.holds("reach_hinders"):
        mine, theirs = -theirs, -mine
    return pool.plus(reach=mine, **terms), theirs


def worn_armor(person: Person, *, impact: bool) -> int:
    return person.character.impact if impact else person.character.ballistic


def as_target(
    person: Person, defence: Pool | None, armor: int, *, magical: bool = False, gel: bool = False
) -> Target:
    character, rulebook, tracks = present(person).character, person.rulebook, person.tracks
    immunity = 0 if magical else person.fighter.spirit_force * rulebook.number("spirit_armor")
    footing = character.body - rulebook.number("gel_knockdown") if gel else character.body
    return Target(
        who=person.roller,
        defence=defence,
        body=character.resist_pool,
        armor=armor,
        hardened=max(character.hardened_armor, immunity),
        shock_pool=character.body + character.willpower + character.impact // 2,
        knocked_down_by=min(footing, rulebook.number("sure_knockdown")),
        dropped_by_physical=tracks[0].boxes - tracks[0].filled,
        dropped_by_stun=tracks[-1].boxes - tracks[-1].filled,
    )
