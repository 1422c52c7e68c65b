"""The fifteen worked examples. The target has Body 4, Reaction 4, Willpower 3 and armor 8/6."""

from functools import partial

import pytest
from msgspec.structs import replace

from qdr_desktop.dice import TypedDice
from qdr_desktop.rules.fight.order import Order
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.skills import Skill
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.rules.sr4.fight import initiative
from qdr_desktop.rules.sr4.fight.actions import arms
from qdr_desktop.rules.sr4.fight.rolls.odds import odds_of
from tests.support.fights import MAGE, TARGET, action, applied, changed, duel, empty, gunner, join, played


def wound(result):
    """The DV with its type, and the dice that resist it."""
    harm = result.harms[0]
    return f"{harm.dv}{'S' if harm.stun else 'P'}", result.step("resist", 2).size


def boxes(combatant):
    return [(track.filled, track.boxes) for track in combatant.tracks]


def rest_of_turn(fight):
    passes, order, ranking = {}, fight.order, partial(initiative.ranks, fight)
    while order:
        passes.setdefault(order.pass_number, []).append(fight.combatants[order.acting(ranking)].name)
        order = order.after_action(ranking)
    return "; ".join(", ".join(names) for names in passes.values())


def test_initiative_and_a_wound_that_reorders_it():
    fight, faces = empty().changed(order=Order(1)), []
    for name, pool, hits, passes in (("A", 9, 3, 3), ("B", 8, 5, 1), ("C", 10, 1, 2)):
        fight = join(fight, name, Character(reaction=pool - 3, intuition=3, passes=passes))
        faces += [5] * hits + [3] * (pool - hits)
    fight = fight.with_initiative([1, 2, 3], TypedDice(faces))
    assert [combatant.score for combatant in fight.combatants.values()] == [12, 13, 11]
    assert rest_of_turn(fight) == "B, A, C; A, C; A"
    fight = fight.with_combatant(fight.combatants[1].damaged("physical", 6))
    assert fight.combatants[1].score == 10
    assert rest_of_turn(fight) == "B, C, A; C, A; A"


def test_a_shot_is_physical_stun_or_a_miss():
    fight = duel(gunner())
    result = played(fight, 4, 1, 3)
    assert wound(result) == ("8P", 11)
    assert (result.harms[0].boxes, result.harms[0].knocked_down) == (5, True)
    harm = played(fight, 3, 1, 3).harms[0]
    assert (harm.boxes, harm.stun) == (4, True)
    miss = played(fight, 2, 2)
    assert (miss.harms[0].dv, miss.harms[0].boxes, miss.step("resist", 2)) == (None, 0, None)


def test_a_narrow_burst_does_not_count_against_armor():
    harm = played(duel(gunner("6P"), fire="long"), 2, 1, 4).harms[0]
    assert (harm.modified_dv, harm.dv, harm.stun, harm.boxes) == (7, 12, True, 8)


def test_recoil_adds_up_in_a_pass_and_heavy_weapons_double_it():
    fight = duel(gunner(recoil_compensation=2), fire="short").changed(order=Order(1))
    assert action(fight).pool.size == 12
    assert dict(action(applied(fight, 0)).pool.terms) == {"recoil": -3}
    heavy = duel(gunner(recoil_compensation=3, heavy=True), fire="full")
    assert dict(action(heavy).pool.terms) == {"recoil": -12}


def test_a_third_defence_in_good_cover_against_a_wide_burst():
    fight = duel(gunner(), replace(TARGET, skills=(Skill("Dodge", 3, "reaction"),)), fire="short", wide=True)
    fight = applied(applied(changed(fight, 2, stance=("good_cover",)), 0), 0)
    assert action(fight).targets[0].defence.size == 4
    assert action(changed(fight, 2, full_defence="owed")).targets[0].defence.size == 7


@pytest.mark.parametrize(
    ("ammunition", "expected"),
    [
        ("apds", ("7P", 7)),
        ("ex_explosive", ("8P", 10)),
        ("flechette", ("9S", 14)),
        ("gel", ("6S", 11)),
        ("stick_n_shock", ("8S", 7)),
    ],
)
def test_ammunition(ammunition, expected):
    fight = duel(gunner())
    fight = fight.with_combatant(arms.loading(fight.combatants[1], "gun", ammunition=ammunition))
    assert wound(played(fight, 3, 1, shock=3)) == expected


def test_hardened_armor():
    fight = duel(gunner("6P"), replace(TARGET, ballistic=0, impact=0, hardened_armor=8), fire="short")
    assert played(fight, 2, 1).harms[0].dv is None
    assert wound(played(fight, 3, 1)) == ("10P", 11)


def test_melee_with_the_longer_reach():
    sword = Weapon(
        id="s", name="Sword", skill="Blades", damage="(STR/2+3)P", ap=-1, range_class="melee", reach=1
    )
    fight = duel(Character(strength=5, agility=5, skills=(Skill("Blades", 4, "agility"),), weapons=(sword,)))
    assert action(fight).pool.size == 10
    assert wound(played(fight, 4, 2)) == ("8P", 9)


def test_stun_spills_over_and_overflow_kills():
    combatant = duel(gunner()).combatants[2].damaged("stun", 8).damaged("physical", 7).damaged("stun", 5)
    assert (boxes(combatant), combatant.health) == ([(10, 10), (10, 10)], "dying")
    combatant = combatant.damaged("physical", 4)
    assert (combatant.condition.overflow(TARGET), combatant.health) == (4, "dying")
    assert combatant.damaged("physical", 1).health == "dead"


def test_a_grenade_scatters_and_fades():
    fight = duel(gunner(), action=("grenade", "high_explosive"))
    result = played(fight, 2, 0, scatter=5, direction=2)
    assert (result.blast[0], wound(result)) == (3, ("4S", 8))
    result = played(fight, 5, 0, scatter=5)
    assert (result.blast[0], wound(result)[0]) == (0, "10P")


def test_a_grunt_has_one_track():
    fight = join(empty(), "Ganger", Character(body=3, willpower=5), size=2, rating=1)
    grunt = fight.combatants[1].damaged("stun", 4).damaged("physical", 3)
    assert (boxes(grunt), grunt.wound_modifier) == ([(7, 11)], -2)


def test_force_caps_the_hits_of_a_manabolt():
    result = played(duel(MAGE, action=("spell", "bolt"), force=5), 7, 2, drain=1)
    assert (result.hits, result.harms[0].boxes, result.harms[0].stun) == (5, 8, False)
    assert (result.drain_value, result.drain, result.action.drain.physical) == (2, 1, False)


def test_an_overcast_flamethrower():
    result = played(duel(MAGE, action=("spell", "flame"), force=7), 3, 1, drain=2)
    assert wound(result) == ("9P", 7)
    assert (result.drain_value, result.drain, result.action.drain.physical) == (6, 4, True)


@pytest.mark.parametrize(
    ("means", "force", "hits", "expected"),
    [
        ("summon", 4, (4, 1), (3, 2, False)),
        ("bind", 4, (5, 3), (1, 6, False)),
        ("summon", 6, (2, 4), (0, 8, True)),
    ],
)
def test_summoning_and_binding(means, force, hits, expected):
    result = played(duel(MAGE, action=(means, ""), force=force), *hits)
    services = result.action.services(result.net_hits)
    assert (services, result.drain_value, result.action.drain.physical) == expected
    assert result.step("spirit", -1).size == {"summon": force, "bind": 2 * force}[means]


def test_the_odds_of_twelve_dice():
    harm = odds_of(action(duel(gunner()))).harm
    found = (harm.miss, 1 - harm.miss - harm.wound, sum(harm.stun), sum(harm.physical), harm.mean)
    assert found == pytest.approx((0.123121, 0.027828, 0.322007, 0.527045, 3.898624), abs=5e-7)
