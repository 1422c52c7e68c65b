"""The actions between attacks, with the worked examples of the rules."""

from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from qdr_desktop.dice import TypedDice
from qdr_desktop.errors import InputError
from qdr_desktop.rules.fight.commands import Apply, ChooseActor, Next, Roll, TypeScore, UseMap
from qdr_desktop.rules.fight.engine import step
from qdr_desktop.rules.fight.events import Applied, Rolled
from qdr_desktop.rules.fight.view import roll_view
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.fight import commands
from qdr_desktop.rules.sr4.fight.actions import arms
from qdr_desktop.rules.sr4.fight.rolls.odds import odds_of
from tests.support.fights import TARGET, action, changed, duel, gunner, join, sent
from tests.support.turns import begun, chosen, done, rolled


def test_an_action_without_dice_takes_one_step_and_leaves_the_weapon_set_up():
    fight = chosen(begun(changed(duel(gunner()), 1, stance=("prone",))), "stand_up")
    fight, events = step(fight, Roll(), TypedDice([]))
    me = fight.combatants[1]
    assert [type(each) for each in events] == [Rolled, Applied]
    assert (fight.waiting, me.state.stance, me.actions_left, action(fight).title) == (None, (), 1, "Gun")


@pytest.mark.parametrize(("hits", "stance"), [(1, ("prone",)), (2, ())])
def test_the_wounded_stand_up_with_two_hits(hits, stance):
    fight = sent(begun(changed(duel(gunner()), 1, stance=("prone",))), commands.SetBoxes(1, "stun", 3))
    fight = sent(fight, ChooseActor(1))
    assert action(chosen(fight, "stand_up")).pool.size == 3 + 3 - 1
    assert done(fight, "stand_up", hits={"attack/1": hits}).combatants[1].state.stance == stance


@pytest.mark.parametrize(("sight", "left"), [("none", 0), ("smartlink", 1)])
def test_a_smartgun_is_reloaded_in_one_simple_action(sight, left):
    me = done(begun(duel(gunner(capacity=30, rounds=2, sight=sight))), "reload", "gun").combatants[1]
    assert (arms.loaded_weapon(me, "gun").rounds_loaded, me.actions_left) == (30, left)


def test_aiming_adds_up_to_half_the_skill_and_is_spent_by_the_shot():
    fight = done(done(done(duel(gunner()), "aim"), "aim"), "aim")
    assert action(fight).pool.size == 15
    with pytest.raises(InputError, match=r"at most \+3"):
        action(chosen(fight, "aim"))
    assert action(sent(fight, Roll(), Apply())).pool.terms == ()


def test_a_run_covers_a_share_of_the_turn_and_ends_with_it():
    fight = done(begun(duel(gunner(), replace(TARGET, passes=2), distance=30)), "run")
    me = fight.combatants[1]
    assert (fight.distance(me, fight.combatants[2]), me.actions_left, me.state.stance) == (
        17.5,
        2,
        ("running",),
    )
    assert sent(fight, Next(), Next()).combatants[1].state.stance == ("running",)
    assert sent(fight, Next(), Next(), Next()).combatants[1].state.stance == ()


def test_a_run_on_the_map_stops_beside_the_target():
    assert done(sent(duel(gunner()), UseMap(True)), "run").ground.between(1, 2) == 1


def test_a_second_free_action_takes_a_simple_one():
    me = done(done(begun(duel(gunner())), "run"), "drop_prone").combatants[1]
    assert (me.actions_left, me.state.stance) == (1, ("prone",))


def test_cover_takes_a_simple_action_and_helps_the_defence():
    fight = done(begun(duel(TARGET, gunner())), "take_cover", cover="good_cover")
    assert (fight.combatants[1].actions_left, action(fight, 2).targets[0].defence.size) == (1, 4 + 4)


def test_any_skill_is_an_action():
    fight = chosen(begun(duel(gunner())), "skill_test", test_skill="Perception", test_threshold=2)
    assert odds_of(action(fight)).success == pytest.approx(1 / 9)  # Intuition 3, untrained
    assert sent(fight, Roll(), Apply()).combatants[1].actions_left == 0


def test_full_defence_after_the_last_action_costs_the_first_of_the_next_turn():
    fight = sent(begun(duel(replace(gunner(), passes=2))), Next(), Next(), Roll(), Apply())
    fight = sent(fight, commands.FullDefence(1, True), commands.HealAll(2), Next(), TypeScore(1, 30))
    assert (fight.order.turn, fight.acting, fight.actor.actions_left) == (2, 1, 0)
    fight = sent(fight, Next(), Next())
    assert (fight.order.pass_number, fight.acting, fight.actor.actions_left) == (2, 1, 2)


def test_whoever_delays_gives_way_and_acts_later_with_the_same_score():
    fight = done(begun(join(duel(gunner()), "U", TARGET)), "delay")
    assert (fight.acting, fight.vitals()[1].notes, fight.score(1)) == (2, ("delays",), 29)
    fight = sent(fight, Next(), ChooseActor(1), Roll(), Next())
    assert (fight.actor_id, fight.combatants[1].state.delay) == (3, None)


def test_a_delay_that_is_carried_over_replaces_the_next_action():
    fight = duel(replace(TARGET, passes=2), replace(gunner(), passes=2))
    fight = done(sent(begun(fight), Next()), "delay")
    assert (fight.order.pass_number, fight.acting) == (2, 1)
    fight = sent(done(sent(fight, ChooseActor(2)), "skill_test", hits={"attack/2": 0}), Next(), Next())
    assert (fight.acting, fight.actor.actions_left) == (2, 0)


def test_the_example_of_surprise():
    fight = join(duel(replace(gunner(), passes=2), gunner()), "U", gunner())
    fight = begun(done(fight, "surprise", hits={"attack/1": 3, "attack/2": 2, "attack/3": 4}))
    assert action(fight).targets[0].defence is None
    assert action(fight, 3).targets[0].defence is None
    assert action(fight, 2).targets[0].defence is not None
    assert fight.vitals()[1].notes == ("surprised by U",)
    at_second = sent(fight, commands.Declare(1, {"target": 3}))
    assert "A is surprised by U, and cannot act on them in this pass." in at_second.cautions(
        action(at_second)
    )
    fight = sent(fight, Next(), Next(), Next())
    assert fight.order.pass_number == 2
    assert action(fight).targets[0].defence
    assert action(fight, 3).targets[0].defence


def test_an_ambusher_has_six_more_dice_and_is_never_surprised():
    fight = chosen(duel(gunner()), "surprise", surprise_runners="ambush")
    assert [each.pool.size for each in action(fight).watchers] == [12, 7]
    fight = sent(rolled(fight, {"attack/1": 0, "attack/2": 5}), Apply())
    assert fight.combatants[1].state.surprised_by == ()


def test_the_odds_of_surprise_agree_with_counting():
    slow = Character(reaction=1, intuition=1)
    fight = join(join(duel(slow, slow), "U", slow), "B", slow, "runners")
    chance = {0: Fraction(4, 9), 1: Fraction(4, 9), 2: Fraction(1, 9)}
    counted = dict.fromkeys(range(3), Fraction(0))
    for a, b, t, u in product(chance, repeat=4):
        counted[(t < max(a, b)) + (u < max(a, b))] += chance[a] * chance[b] * chance[t] * chance[u]
    assert dict(odds_of(action(chosen(fight, "surprise"))).gain.items()) == pytest.approx(counted)


def test_the_players_view_of_surprise_has_the_verdict_but_not_the_oppositions_hits():
    fight = rolled(chosen(duel(gunner()), "surprise"), {"attack/1": 1, "attack/2": 4})
    report = roll_view(fight.waiting, fight.state, "players")
    assert (report.headline, "4 hits" in report.text) == ("1 is surprised", False)


def test_the_surprised_are_offered_a_target_that_they_can_act_on():
    fight = done(
        join(duel(gunner()), "U", TARGET), "surprise", hits={"attack/1": 3, "attack/2": 4, "attack/3": 2}
    )
    assert fight.target_id == 3
