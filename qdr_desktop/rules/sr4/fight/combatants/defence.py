"""A combatant as a target: the dice to get out of the way, and what is there to resist with."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

from qdr_desktop.rules.sr4.characters.modifiers import TEST, modified
from qdr_desktop.rules.sr4.fight.combatants.state import Stance, Vision
from qdr_desktop.rules.sr4.fight.plan import Light
from qdr_desktop.rules.sr4.fight.rolls.records import Target
from qdr_desktop.rules.sr4.pools.terms import Pool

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
_PRONE, _PRONE_METRES = -2, 5
_AT_RANGE: dict[Stance, int] = {"running": 2, "in_melee": -3}
_COVER: dict[Stance, int] = {"partial_cover": 2, "good_cover": 4}
AREA_ATTACK = -2


def visibility(light: tuple[Light, ...], vision: Vision) -> int:
    return sum(_VISIBILITY[each][_VISIONS.index(vision)] for each in set(light))


def cover(combatant: Combatant) -> int:
    return max([0, *(dice for stance, dice in _COVER.items() if stance in combatant.state.stance)])


def prone_dice(combatant: Combatant, distance: float) -> int:
    """What lying prone does to the defence against a ranged attack: it only hinders at close range."""
    return _PRONE if distance <= _PRONE_METRES and "prone" in combatant.state.stance else 0


def _defends(combatant: Combatant) -> bool:
    return combatant.can_act and "unaware" not in combatant.state.stance


def _reaction(combatant: Combatant, stances: dict[Stance, int], manner: str, **skills: int) -> Pool:
    state = combatant.state
    pool = combatant.modified(Pool.of(combatant.character.reaction, **skills), TEST, "defence", manner)
    pool = pool.plus(defended=-state.defences)
    return pool.plus(**{stance: dice for stance, dice in stances.items() if stance in state.stance})


def _evasion(combatant: Combatant) -> int:
    return max(0, combatant.skill_dice("Dodge"), combatant.skill_dice("Gymnastics"))


def ranged_defence(combatant: Combatant) -> Pool | None:
    """Under the old rules, cover takes dice from the attacker instead."""
    if not _defends(combatant):
        return None
    full = _evasion(combatant) if combatant.state.full_defence else 0
    pool = _reaction(combatant, _ALWAYS | _AT_RANGE, "ranged", full_defence=full)
    return pool.plus(cover=0 if combatant.rulebook.old else cover(combatant))


class Guard(NamedTuple):
    way: Literal["parry", "block", "dodge"]
    dice: int
    reach: int


def _guard(combatant: Combatant, reach: int) -> Guard:
    """The way that was chosen, or else the one that gives the most dice against this Reach."""
    weapons = [weapon for weapon in combatant.character.attacks if weapon.melee]
    bare = max([0, *(weapon.reach for weapon in weapons if weapon.skill == "Unarmed Combat")])
    guards = [
        Guard("dodge", combatant.skill_dice("Dodge"), bare),
        Guard("block", combatant.skill_dice("Unarmed Combat"), bare),
        *(
            Guard("parry", combatant.skill_dice(w.skill), w.reach)
            for w in weapons
            if w.skill != "Unarmed Combat"
        ),
    ]
    chosen = [guard for guard in guards if guard.way == combatant.state.melee_defence] or guards
    return max(chosen, key=lambda guard: guard.dice + guard.reach - reach)


def melee_defence(combatant: Combatant, reach: int) -> tuple[Pool | None, int]:
    """The defender's pool, and the dice that Reach gives to the attacker or takes away."""
    if not _defends(combatant):
        return None, 0 if combatant.rulebook.holds("reach_hinders") else max(0, reach)
    guard = _guard(combatant, reach)
    full = max(_evasion(combatant), guard.dice) if combatant.state.full_defence else 0
    pool = _reaction(
        combatant, {"prone": _PRONE, **_ALWAYS}, "melee", **{guard.way: guard.dice}, full_defence=full
    )
    mine, theirs = max(0, guard.reach - reach), max(0, reach - guard.reach)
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
