"""A squad's turn: one roll and one Apply, with each attack meeting the target as the last one left it."""

import random

import msgspec
from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.rules.fight.commands import (
    Apply,
    ChooseActor,
    Hide,
    Join,
    Next,
    Roll,
    RollInitiative,
    TypeScore,
)
from qdr_desktop.rules.fight.engine import step
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.fight.state import FightState
from qdr_desktop.rules.fight.view import roll_view
from qdr_desktop.rules.sr4.fight import commands
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState
from qdr_desktop.rules.sr4.fight.fight import Sr4Fight
from qdr_desktop.rules.sr4.fight.rolls.records import Overrides
from qdr_desktop.rules.sr4.fight.volleys import InVolley, SetHabit
from tests.support.fights import TARGET, gunner

TOUGH = replace(TARGET, extra_physical_boxes=40, extra_stun_boxes=40, body=9)
GUARDS, RUNNERS = (1, 2, 3), (4, 5)


def play(fight, *sent, dice=None):
    dice = dice or Dice(random.Random(5))
    for command in sent:
        fight, _events = step(fight, command, dice)
    return fight


def squad(*options, runner=TOUGH, gun=None):
    """Guard 1 acts first, then the runners, then the other guards."""
    guard = gun or gunner(capacity=30)
    scores = {1: 30, 4: 20, 5: 19, 2: 10, 3: 9}
    return play(
        Sr4Fight.of(FightState()),
        Join([NewCombatant("Guard", CombatantState(character=guard))], "opposition", 3),
        Join([NewCombatant(name, CombatantState(character=runner)) for name in "AB"], "runners"),
        *(TypeScore(who, score) for who, score in scores.items()),
        RollInitiative(),
        *(commands.SetOption(1, option, 1) for option in options),
    )


def pairs(fight):
    return [(each.action.actor.id, each.harms[0].who) for each in fight.result.action.attacks]


def test_it_gives_what_the_same_dice_give_one_by_one():
    together = play(squad("together", "twice"), Roll(), Apply())
    singly = play(squad(), *(each for who in GUARDS * 2 for each in (ChooseActor(who), Roll(), Apply())))
    for who in (*GUARDS, *RUNNERS):
        one, other = together.combatants[who], singly.combatants[who]
        assert (one.condition, one.state.defences) == (other.condition, other.state.defences)
    assert together.combatants[4].state.defences == 6
    assert together.combatants[3].condition.loads[0].rounds == 28


def test_next_ends_the_action_of_all_who_attacked():
    fight = play(squad("together"), Roll(), Next())
    assert set(fight.order.acted) == set(GUARDS) and set(fight.order.waiting(fight.ranks)) == set(RUNNERS)


def test_it_spreads_evenly_and_leaves_out_who_is_hidden():
    assert pairs(play(squad("together", "spread_out"), Roll())) == [(1, 4), (2, 5), (3, 4)]
    assert pairs(play(squad("together", "spread_out"), Hide([5], True), Roll())) == [(1, 4), (2, 4), (3, 4)]


def test_the_rest_turn_to_the_next_that_stands_and_stop_when_none_does():
    fight = play(squad("together", "twice", runner=TARGET, gun=gunner("40P", extra_dice=30)), Roll())
    assert pairs(fight) == [(1, 4), (2, 5)]
    report = roll_view(fight.waiting, fight.state)
    assert (report.headline, report.tone) == ("2 are out", "bad")
    assert "No attack from Guard 3." in report.detail


def test_an_overruled_attack_changes_the_targets_of_those_after_it_and_keeps_their_dice():
    fight = play(squad("together", runner=TARGET, gun=gunner("40P", extra_dice=30)), Roll())
    second = fight.result.action.attacks[1].steps[0]
    fight = play(fight, InVolley(0, commands.Overrule(Overrides(hits={"attack/1": 0}))))
    assert pairs(fight) == [(1, 4), (2, 4), (3, 5)]
    assert fight.result.action.attacks[1].steps[0] == second


def test_edge_on_a_later_defence_is_paid_once():
    fight = play(squad("together"), commands.SetStance(4, "good_cover", True), Roll())
    first = fight.result.action.attacks[0]
    fight = play(fight, InVolley(1, commands.EdgeOnRoll("defence/4", "after")))
    assert fight.result.action.attacks[0] == first
    assert play(fight, Apply()).combatants[4].condition.edge_spent == 1


def test_a_member_with_an_empty_gun_is_named_and_keeps_their_action():
    fight = play(squad("together"), commands.Reload(2, "gun", 0), Roll())
    assert "No attack from Guard 2." in roll_view(fight.waiting, fight.state).detail
    fight = play(fight, Next())
    assert 2 in fight.order.waiting(fight.ranks)


def test_one_by_one_a_member_starts_with_what_the_last_one_did():
    fight = play(squad(), commands.Declare(1, {"target": 5, "fire": "short", "modifier": -2}), Roll(), Next())
    plan = fight.combatants[2].plan
    assert (plan.target, plan.fire, plan.modifier) == (5, "short", -2)


def test_a_waiting_turn_is_stored_whole():
    state = play(squad("together", "twice"), Roll()).state
    assert msgspec.json.decode(msgspec.json.encode(state), type=FightState) == state


def test_the_first_tick_counts_for_everybody_and_a_later_one_for_one():
    fight = play(squad(), SetHabit(1, "twice", True), SetHabit(4, "twice", False))
    assert [who for who, each in fight.combatants.items() if not each.plan.options["twice"]] == [4]
