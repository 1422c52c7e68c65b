"""The rules of an SR4 fight at their borders: the last box, the last metre, the last point."""

import pytest
from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.rules.fight.order import Order
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.skills import Skill
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.rules.sr4.fight import initiative
from qdr_desktop.rules.sr4.fight.actions import arms
from qdr_desktop.rules.sr4.fight.rolls import damage
from qdr_desktop.rules.sr4.fight.rolls.records import Blow, Target
from qdr_desktop.rules.sr4.fight.rolls.words import report
from tests.support.fights import MAGE, MANABOLT, TARGET, action, applied, changed, duel, gunner, join, played

FIST = ("weapon", "unarmed")


def test_each_way_to_fire_has_its_title_rounds_and_actions():
    gun = gunner(recoil_compensation=9)
    found = {}
    for (fire, wide), title in arms.fire_choices(gun.weapons[0]):
        shot = action(duel(gun, fire=fire, wide=wide))
        found[title] = (
            shot.cost.rounds,
            shot.cost.actions,
            shot.blow.burst,
            shot.targets[0].defence.size - 4,
        )
    assert found == {
        "One shot": (1, 1, 0, 0),
        "Short burst": (3, 1, 2, 0),
        "Short, wide": (3, 1, 0, -2),
        "Long burst": (6, 1, 5, 0),
        "Long, wide": (6, 1, 0, -5),
        "Full burst": (10, 2, 9, 0),
        "Full, wide": (10, 2, 0, -9),
    }


def test_more_dv_adds_and_no_dv_is_under_0():
    assert [action(duel(gunner(), extra_dv=more)).blow.dv for more in (2, -9)] == [7, 0]
    assert action(duel(MAGE, force=4, extra_dv=2)).blow.dv == 6


def test_a_shotgun_on_narrow_spread_and_a_burst_of_two():
    shotgun = gunner("7P", range_class="shotgun", ammunition="flechette", capacity=9, rounds=2)
    assert action(duel(shotgun)).blow.dv == 9
    assert dict(action(duel(shotgun, fire="short")).pool.terms) == {"recoil": -2}
    with pytest.raises(InputError, match="at most 2 targets"):
        action(join(duel(shotgun, spread="medium", others={3: 0, 4: 0}), "U", TARGET, size=2))


def test_a_blast_ends_where_its_dv_is_0_or_at_its_radius():
    fading, flat = Blow(10, falloff=2), Blow(6, radius=10)
    assert [damage.wound_from(fading, Target(), 0, metres) is None for metres in (4, 5)] == [False, True]
    assert damage.wound_from(Blow(5, falloff=2), Target(), 0, 2).dv == 1
    assert (damage.blast_reach(fading), damage.blast_reach(flat)) == (5, 11)


def test_a_grunt_is_out_with_the_last_box_and_can_be_killed_by_it():
    grunt = join(duel(gunner()), "G", Character(), size=2, rating=1).combatants[3]
    assert [grunt.damaged("stun", boxes).health for boxes in (9, 10)] == ["standing", "unconscious"]
    assert grunt.damaged("physical", 10).health == "dead"
    assert grunt.spending_edge().spending_edge(-1).edge_left == 1


def test_the_dying_lose_a_box_every_body_turns():
    fight, boxes = duel(gunner()).after_turn(), []
    fight = fight.with_combatant(fight.combatants[2].damaged("physical", 10))
    for _ in range(8):
        fight = fight.after_turn()
        boxes.append(fight.combatants[2].condition.physical)
    assert boxes == [10, 10, 10, 11, 11, 11, 11, 12]


def test_an_own_action_ends_the_earlier_defences_and_untrained_full_defence_adds_nothing():
    assert applied(changed(duel(gunner()), 1, defences=2), 0).combatants[1].state.defences == 0
    assert action(changed(duel(gunner()), 2, full_defence="owed")).targets[0].defence.size == 4


def test_reach_counts_as_a_difference():
    def armed(reach, rating):
        stick = Weapon(id="s", name="Stick", skill="Clubs", damage="4P", range_class="melee", reach=reach)
        return replace(
            TARGET,
            weapons=(stick,),
            skills=(Skill("Clubs", rating, "agility"), Skill("Dodge", 3, "reaction")),
        )

    blow = action(duel(armed(1, 3), armed(3, 1), action=("weapon", "s")))
    assert (blow.pool.terms, dict(blow.targets[0].defence.terms)) == ((), {"parry": 1, "reach": 2})


def test_one_hit_sustains_a_spell_and_a_tie_binds_no_spirit():
    armor = replace(MANABOLT, id="armor", category="manipulation", sustained=True)
    fight = duel(replace(MAGE, spells=(armor,)), action=("spell", "armor"), at_spot=True)
    assert [applied(fight, hits).combatants[1].condition.sustained for hits in (0, 1)] == [0, 1]
    assert report(played(duel(MAGE, action=("bind", "")), 2, 2)).headline == "Not bound"


def test_a_tie_is_a_graze_only_with_a_hit():
    assert ["graze" in report(played(duel(gunner()), hits, hits)).text for hits in (0, 1)] == [False, True]


def test_a_pass_can_be_bought_with_edge_until_the_one_after_ones_last():
    def can_buy(edge, pass_number):
        fight = duel(gunner(), replace(TARGET, edge=edge)).with_score(2, 9)
        fight = fight.changed(order=Order(1, pass_number))
        return initiative.can_buy_pass(fight, fight.combatants[2])

    assert [can_buy(1, 2), can_buy(1, 3), can_buy(0, 1)] == [True, False, False]
