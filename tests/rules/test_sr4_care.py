"""Healing and the party's tests. The figures are those of the rules' examples, or plain binomial sums."""

from fractions import Fraction
from itertools import product
from math import comb

import msgspec
import pytest

from qdr_desktop.dice import TypedDice
from qdr_desktop.rules.fight.commands import RollInitiative
from qdr_desktop.rules.fight.state import FightOutcome
from qdr_desktop.rules.fight.view import roll_view
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.skills import Skill
from qdr_desktop.rules.sr4.fight.actions.care.rest import Rest
from qdr_desktop.rules.sr4.fight.party import afterwards, group_setup
from qdr_desktop.rules.sr4.fight.party.afterwards import CareSetup
from qdr_desktop.rules.sr4.fight.party.gathering import after_result
from qdr_desktop.rules.sr4.fight.party.group_setup import GroupSetup
from qdr_desktop.rules.sr4.fight.rolls.odds import Chances, odds_of
from qdr_desktop.rules.sr4.fight.rolls.records import Overrides
from qdr_desktop.rules.sr4.fight.rolls.result import roll
from qdr_desktop.rules.sr4.pools.setup import Source
from tests.support.characters import HEALER, MEDIC
from tests.support.fights import empty, join, sent

FIRST_AID, STABILISE, HEAL = ("first_aid", ""), ("stabilise", ""), ("spell", "Heal")
DOC, MAGICIAN, PATIENT = 1, 2, 3


def hurt(fight, physical=0, stun=0, who=PATIENT):
    return fight.with_combatant(fight.combatants[who].damaged("physical", physical).damaged("stun", stun))


def ward(physical, stun=0, patient=None, medic=MEDIC):
    fight = join(join(empty(), "Doc", medic, "runners"), "Wisp", HEALER, "runners")
    return hurt(join(fight, "Slab", patient or Character(body=4), "runners"), physical, stun)


def care(fight, who, key, force=None, **options):
    options = {"care_place": "street"} | options
    return fight.planned(
        fight.combatants[who].planning(action=key, patient=PATIENT, force=force, options=options)
    )


def given(fight, action, hits):
    typed = Overrides(hits={f"attack/{action.actor.id}": hits, f"drain/{action.actor.id}": 9})
    result = roll(action, TypedDice([]), typed)
    stored = msgspec.json.encode(FightOutcome(sr4=result))
    assert msgspec.json.decode(stored, type=FightOutcome).sr4 == result
    return fight.with_result(result).applied(), result


def wounds(fight, who=PATIENT):
    condition = fight.combatants[who].condition
    return condition.physical, condition.stun


def exactly(dice, hits):
    return comb(dice, hits) * Fraction(1, 3) ** hits * Fraction(2, 3) ** (dice - hits)


def at_least(dice, hits):
    return sum(exactly(dice, each) for each in range(hits, dice + 1))


def test_the_worked_example_from_first_aid_to_heal():
    fight = ward(7)
    aid = care(fight, DOC, FIRST_AID)
    assert aid.pool.size == 11
    expected = sum(exactly(11, hits) * min(3, hits - 2) for hits in range(3, 12))
    assert odds_of(aid).gain.mean == pytest.approx(float(expected))
    fight, _result = given(fight, aid, 6)
    assert wounds(fight) == (4, 0)
    heal = care(fight, MAGICIAN, HEAL, force=3)
    assert (heal.drain.value, heal.drain.physical) == (2, False)
    fight, result = given(fight, heal, 4)
    assert wounds(fight) == (1, 0)
    assert heal.detail(result)[-1] == "It lasts once held for 4 turns."


def test_each_care_works_once_and_new_damage_is_a_new_set():
    fight, _result = given(ward(7), care(ward(7), DOC, FIRST_AID), 3)
    again = care(fight, DOC, FIRST_AID)
    assert "Slab has had First Aid for these wounds." in again.cautions(fight, fight.combatants[DOC])
    assert wounds(given(fight, again, 6)[0]) == (6, 0)
    fight = hurt(fight, 2)
    assert wounds(given(fight, care(fight, DOC, FIRST_AID), 6)[0]) == (6, 0)


def test_first_aid_cannot_follow_heal_and_whole_patients_start_afresh():
    fight, _result = given(ward(7), care(ward(7), MAGICIAN, HEAL), 1)
    assert (
        "cannot follow Heal" in afterwards.offer(fight, CareSetup(), "first_aid", fight.get(PATIENT)).why_not
    )
    assert afterwards.offer(fight, CareSetup(), "heal", fight.get(PATIENT)).given
    fight = hurt(hurt(fight, -6), 3)
    assert wounds(given(fight, care(fight, DOC, FIRST_AID), 5)[0]) == (0, 0)


@pytest.mark.parametrize(
    ("options", "patient", "dice"),
    [
        ({"care_place": "clinic"}, Character(), 13),
        ({"care_place": "combat", "medkit": 0, "no_supplies": 1}, Character(), 1),
        ({"care_helpers": 5, "patient_struggles": 1, "care_manner": "remote"}, Character(), 10),
        ({"care_manner": "alone"}, Character(), 4),
        ({}, Character(magic=1, essence_lost=5), 7),
    ],
)
def test_a_medics_dice(options, patient, dice):
    assert care(ward(7, patient=patient), DOC, FIRST_AID, **options).pool.size == dice


def test_the_untrained_use_the_medkit_as_their_skill():
    fight = ward(7, medic=Character(logic=3, medkit=4))
    aid = care(fight, DOC, FIRST_AID)
    assert aid.pool.size == 3 + 4 - 2
    assert wounds(given(fight, aid, 9)[0]) == (3, 0)


@pytest.mark.parametrize(
    ("options", "left"), [({}, (0, 3)), ({"care_track": "stun"}, (2, 1)), ({"full_body_armor": 1}, (0, 4))]
)
def test_first_aid_heals_either_track(options, left):
    fight = ward(2, 4)
    assert wounds(given(fight, care(fight, DOC, FIRST_AID, **options), 5)[0]) == left


def test_a_critical_glitch_adds_boxes():
    fight = ward(4)
    result = roll(care(fight, DOC, FIRST_AID), TypedDice([1] * 11 + [3]))
    assert wounds(after_result(fight, result)) == (7, 0)


def test_heal_loses_dice_to_essence_and_is_held_in_a_fight():
    fight = sent(ward(5, patient=Character(essence_lost=4)), RollInitiative())
    heal = care(fight, MAGICIAN, HEAL, force=6)
    assert (heal.pool.size, heal.drain.value, heal.drain.physical) == (6, 3, True)
    fight, _result = given(fight, heal, 6)
    assert [status.turns for status in fight.get(MAGICIAN).statuses] == [5]  # the spare hit takes one off
    assert fight.get(MAGICIAN).skill_pool("Spellcasting").size == 8


def test_typed_boxes_are_somebody_elses():
    fight = ward(3)
    heal = care(fight, MAGICIAN, HEAL, strangers_boxes=9)
    after, result = given(fight, heal, 4)
    assert (heal.drain.value, heal.headline(result), wounds(after)) == (7, "4 boxes healed", (3, 0))


def test_other_drains_stand_as_written():
    fight = ward(15)
    assert care(fight, MAGICIAN, ("spell", "Antidote"), ailment_dv=8).drain.value == 6
    for force, stable in ((4, False), (5, True)):
        spell = care(fight, MAGICIAN, ("spell", "Stabilize"), force=force)
        assert spell.drain.value == 3
        assert given(fight, spell, 1)[0].get(PATIENT).is_stabilised == stable


def test_stabilising_gets_harder_and_holds_until_the_next_wound():
    fight = ward(11)
    assert odds_of(care(fight, DOC, STABILISE)).success == pytest.approx(float(at_least(11, 2)))
    fight, _result = given(fight, care(fight, DOC, STABILISE), 1)
    assert care(fight, DOC, STABILISE).pool.size == 9
    fight, _result = given(fight, care(fight, DOC, STABILISE), 2)
    assert fight.get(PATIENT).notes() == ("down", "stabilised")
    assert not hurt(fight, 1).get(PATIENT).is_stabilised


def test_rest_takes_stun_first_and_medicine_adds_dice():
    fight = ward(3, 2)
    fight, _result = given(fight, care(fight, DOC, ("medicine", "")), 2)
    assert Rest.of(fight, fight.combatants.values(), stun=False) is None
    hour = Rest.of(fight, fight.combatants.values(), stun=True)
    assert hour.pool.size == 4 + 3 + 2
    fight = after_result(fight, roll(hour, TypedDice([5, 5, 5, 2, 2, 2, 2, 2, 2])))
    assert wounds(fight) == (3, 0)
    day = Rest.of(fight, fight.combatants.values(), stun=False)
    assert day.pool.size == 8 + 2
    assert wounds(after_result(fight, roll(day, TypedDice([1] * 10 + [2])))) == (5, 0)


def with_skill(name, dice):
    return Character(skills=(Skill(name, dice - 3, "intuition"),))


def sneaking(**setup):
    fight = join(empty(), "A", with_skill("Infiltration", 5), "runners")
    fight = join(fight, "B", with_skill("Infiltration", 8), "runners")
    fight = join(fight, "Guard", with_skill("Perception", 6), size=2)
    for dice in (7, 5):
        fight = join(fight, "Other", with_skill("Perception", dice), squad=3)
    return group_setup.planned(fight, {}, GroupSetup(test=Source("skill", "Infiltration"), **setup))


def test_four_guards_roll_ten_dice_or_buy_two_hits():
    _fight, test = sneaking(against=("squad", 3))
    assert test.opponent.pool.size == 10
    anybody = everybody = 0
    for a, b, guards in product(range(6), range(9), range(11)):
        chance = exactly(5, a) * exactly(8, b) * exactly(10, guards)
        anybody += chance * (max(a, b) > guards)
        everybody += chance * (min(a, b) > guards)
    assert test.group_odds(Chances(test))[1:] == pytest.approx((float(anybody), float(everybody)))
    fight, test = sneaking(against=("squad", 3), they_buy_hits=True)
    result = roll(test, TypedDice([]), Overrides(hits={"member/1": 2, "member/2": 3}))
    assert test.detail(result) == ["A: 2 hits, ties.", "B: 3 hits, makes it."]
    assert "10 dice" in roll_view(FightOutcome(sr4=result), fight.state).text
    assert "10 dice" not in roll_view(FightOutcome(sr4=result), fight.state, "players").text


def test_a_threshold_and_a_secret():
    fight, test = sneaking(threshold=3, secret=True)
    odds = test.group_odds(Chances(test))
    assert odds.everybody == pytest.approx(float(at_least(5, 3) * at_least(8, 3)))
    outcome = FightOutcome(sr4=roll(test, TypedDice([]), Overrides(hits={"member/1": 2, "member/2": 3})))
    assert roll_view(outcome, fight.state).headline == "1 of 2 makes it"
    assert roll_view(outcome, fight.state, "players").text == "A secret roll"
