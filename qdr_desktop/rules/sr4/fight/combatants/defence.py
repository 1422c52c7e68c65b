"""A combatant as a target: the dice to get out of the way, and what is there to resist with."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

from qdr_desktop.rules.sr4.characters.modifiers import TEST, modified, skill_tag
from qdr_desktop.rules.sr4.characters.senses import Senses
from qdr_desktop.rules.sr4.characters.specialisations import covers
from qdr_desktop.rules.sr4.fight.combatants.state import Stance, Vision
from qdr_desktop.rules.sr4.fight.plan import Light
from qdr_desktop.rules.sr4.fight.rolls.records import Target
from qdr_desktop.rules.sr4.pools.terms import SPECIALISATION_DICE, Pool

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.combatants.base import Combatant

_VISIONS: tuple[Vision, ...] = ("normal", "low_light", "thermographic", "ultrasound")
_VISIBILITY: dict[Light, tuple[int, int, int, int]] = {
    "partial_light": (-2, 0, -2, -1),
    "dark": (-6, -6, -3, -3),
    "glare": (-1, -1, -1, 0),
    "light_smoke": (-2, -1, 0, -1),
    "heavy_smoke": (-4, -2, -2, -2),
    "thermal_smoke": (-4, -2, -6, -2),
}
_ALWAYS: dict[Stance, int] = {"in_vehicle": 3}
_PRONE, PRONE_METRES = -2, 5
_AT_RANGE: dict[Stance, int] = {"running": 2, "in_melee": -3}
_COVER: dict[Stance, int] = {"partial_cover": 2, "good_cover": 4}
AREA_ATTACK = -2


def visibility(light: tuple[Light, ...], vision: Vision, senses: Senses) -> int:
    """Returns the dice that the light costs.

    The best of plain sight and the sheet's `senses` counts, unless a `vision` is chosen for the fight.
    """
    has = (True, senses.low_light, senses.thermographic, senses.ultrasound)
    columns = [n for n in range(len(has)) if has[n]] if vision == "normal" else [_VISIONS.index(vision)]
    hindering = set(light) - {"glare"} if senses.flare_compensation else set(light)
    return max(sum(_VISIBILITY[each][column] for each in hindering) for column in columns)


def cover(combatant: Combatant) -> int:
    return max([0, *(_COVER.get(stance, 0) for stance in combatant.state.stance)])


def prone_dice(combatant: Combatant, distance: float) -> int:
    """What lying prone does to the defence against a ranged attack: it only hinders at close range."""
    return _PRONE if distance <= PRONE_METRES and "prone" in combatant.state.stance else 0


def _defends(combatant: Combatant) -> bool:
    return combatant.can_act and "unaware" not in combatant.state.stance


def _in_stance(combatant: Combatant, pool: Pool, stances: dict[Stance, int]) -> Pool:
    state = combatant.state
    pool = pool.plus(defended=-state.defences)
    if not state.stance:
        return pool
    return pool.plus(**{stance: dice for stance, dice in stances.items() if stance in state.stance})


def _full_defences(combatant: Combatant, *more: str) -> list[tuple[int, tuple[str, ...]]]:
    """Returns the dice of each skill that full defence could add, with its tag; the first is no skill."""
    skills = ("Dodge", "Gymnastics", *more) if combatant.state.full_defence else ()
    return [(0, ()), *((combatant.skill_dice(skill), (skill_tag(skill),)) for skill in skills)]


def ranged_defence(combatant: Combatant) -> Pool | None:
    reaction, modifiers = combatant.character.reaction, combatant.modifiers
    pools = [
        modified(Pool.of(reaction, full_defence=dice), modifiers, TEST, "defence", "ranged", *tags)
        for dice, tags in _full_defences(combatant)
    ]
    return at_range(combatant, max(pools, key=lambda pool: pool.size))


def at_range(combatant: Combatant, pool: Pool) -> Pool | None:
    """Adds the situation to a defence. Under the old rules, cover takes dice from the attacker instead."""
    if not _defends(combatant):
        return None
    pool = _in_stance(combatant, pool, _ALWAYS | _AT_RANGE)
    return pool.plus(cover=0 if combatant.rulebook.old else cover(combatant))


class Guard(NamedTuple):
    way: Literal["parry", "block", "dodge"]
    skill: str
    reach: int
    specialised: bool = False  # in the weapon that parries


def _guards(combatant: Combatant) -> list[Guard]:
    """Returns the guards of the way that was chosen, or else all."""
    character = combatant.character
    weapons = [weapon for weapon in character.attacks if weapon.melee]
    bare = max([0, *(weapon.reach for weapon in weapons if weapon.skill == "Unarmed Combat")])
    guards = [Guard("dodge", "Dodge", bare), Guard("block", "Unarmed Combat", bare)]
    for weapon in weapons:
        if weapon.skill != "Unarmed Combat":
            skill = character.skill(weapon.skill)
            specialised = weapon.specialised or bool(skill and covers(skill, weapon))
            guards.append(Guard("parry", weapon.skill, weapon.reach, specialised))
    return [guard for guard in guards if guard.way == combatant.state.melee_defence] or guards


def _best_guard(combatant: Combatant) -> tuple[Guard, Pool]:
    """Returns the guard that gives the most dice, its Reach included, and its pool without the Reach."""
    modifiers, choices = combatant.modifiers, []
    for guard in _guards(combatant):
        pool = Pool(combatant.character.reaction).plus(
            **{guard.way: combatant.skill_dice(guard.skill)},
            specialisation=SPECIALISATION_DICE if guard.specialised else 0,
        )
        for dice, full_tags in _full_defences(combatant, guard.skill):
            tags = (TEST, "defence", "melee", skill_tag(guard.skill), *full_tags)
            choices.append((guard, modified(pool.plus(full_defence=dice), modifiers, *tags)))
    return max(choices, key=lambda choice: choice[1].size + choice[0].reach)


def melee_defence(combatant: Combatant, reach: int) -> tuple[Pool | None, int]:
    guard, pool = _best_guard(combatant)
    return in_melee(combatant, pool, guard.reach, reach)


def in_melee(combatant: Combatant, pool: Pool, own_reach: int, reach: int) -> tuple[Pool | None, int]:
    """Returns the defence in its situation, and the dice that Reach gives to the attacker or takes away."""
    if not _defends(combatant):
        return None, 0 if combatant.rulebook.holds("reach_hinders") else max(0, reach)
    pool = _in_stance(combatant, pool, {"prone": _PRONE, **_ALWAYS})
    mine, theirs = max(0, own_reach - reach), max(0, reach - own_reach)
    if combatant.rulebook.holds("reach_hinders"):
        mine, theirs = -theirs, -mine
    return pool.plus(reach=mine), theirs


def as_target(combatant: Combatant, defence: Pool | None, armor: int, tags: tuple[str, ...]) -> Target:
    character, rulebook, modifiers = combatant.character, combatant.rulebook, combatant.modifiers
    force = 0 if "magical" in tags else combatant.state.spirit_force
    footing = character.body - rulebook.number("gel_knockdown") if "gel" in tags else character.body
    return Target(
        who=combatant.ref,
        defence=defence,
        body=character.resist_pool,
        resist_terms=modified(Pool(), modifiers, "resist", *tags).terms,
        armor=armor,
        hardened=max(character.hardened_armor, force and force * rulebook.number("spirit_armor")),
        shock_pool=character.body + character.willpower + character.impact // 2,
        shock_terms=modified(Pool(), modifiers, "shock", *tags).terms if "electricity" in tags else (),
        knocked_down_by=min(footing, rulebook.number("sure_knockdown")),
        dropped_by_physical=combatant.boxes_to_drop("physical"),
        dropped_by_stun=combatant.boxes_to_drop("stun"),
    )
