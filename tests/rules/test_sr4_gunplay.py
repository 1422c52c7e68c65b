"""Suppressive fire and two guns, with the worked examples of the rules."""

import random

import pytest
from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.rules.fight.commands import Apply, EditMap, Next, Roll, UseMap
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.skills import Skill
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.rules.sr4.fight import commands
from qdr_desktop.rules.sr4.fight.actions import arms
from qdr_desktop.rules.sr4.fight.rolls import words
from qdr_desktop.rules.sr4.fight.rolls.edge_odds import edge_odds
from qdr_desktop.rules.sr4.fight.rolls.odds import odds_of
from qdr_desktop.rules.sr4.fight.rolls.records import Overrides
from qdr_desktop.rules.sr4.fight.rolls.result import roll
from tests.support.fights import TARGET, action, changed, duel, gunner, join, sent
from tests.support.turns import begun, chosen, rolled


def suppressing(rounds=30):
    fight = duel(gunner("6P", capacity=30, rounds=rounds), replace(TARGET, edge=2))
    return chosen(begun(join(fight, "U", TARGET)), "suppress", "gun")


@pytest.mark.parametrize(("hits", "stun"), [(2, 6), (3, 0)])
def test_the_example_of_suppressive_fire(hits, stun):
    fight = suppressing()
    assert (action(fight).pool.size, action(fight).targets[0].defence.size) == (12, 6)
    fight = sent(rolled(fight, {"attack/1": 3, "defence/2": hits, "resist/2": 0}), Apply())
    me, target = fight.combatants[1], fight.combatants[2]
    assert (target.condition.stun, target.condition.physical) == (stun, 0)
    assert (arms.loaded_weapon(me, "gun").rounds_loaded, me.actions_left) == (10, 0)


def test_suppressive_fire_needs_twenty_rounds():
    with pytest.raises(InputError, match="takes 20 rounds, and Gun has 19"):
        action(suppressing(19))


@pytest.mark.parametrize("stance", ["prone", "partial_cover"])
def test_the_prone_and_those_in_cover_are_safe(stance):
    assert action(changed(suppressing(), 2, stance=(stance,))).targets == ()


@pytest.mark.parametrize(
    ("at", "caught"), [((4, 10), True), ((4, 5), False), ((0, 13), False), ((0, -3), False)]
)
def test_on_the_map_the_wedge_says_who_is_in_it(at, caught):
    fight = sent(suppressing(), UseMap(True))
    *others, last = (scene := fight.ground.scene).tokens
    fight = sent(fight, EditMap(replace(scene, tokens=(*others, replace(last, at=Point(*at))))))
    assert [each.who.id for each in action(fight).targets] == ([2, 3] if caught else [2])


def test_the_zone_meets_whoever_enters_until_the_shooters_next_action():
    fight = sent(rolled(suppressing(), {"attack/1": 1, "defence/2": 1}), Next())
    assert fight.combatants[1].notes() == ("suppresses (1)",)
    entering = sent(fight, commands.MoveIntoZone(3, 1))
    assert odds_of(entering.planned()).success == pytest.approx((2 / 3) ** 7)
    mover = sent(rolled(entering, {"defence/3": 0, "resist/3": 4}), Apply()).combatants[3]
    assert (mover.condition.stun, mover.actions_left) == (2, 2)
    fight = sent(fight, Next(), Next())
    while fight.acting != 1:
        fight = sent(fight, Next())
    assert fight.combatants[1].state.zone
    assert sent(fight, Next()).combatants[1].state.zone is None


@pytest.mark.parametrize(("direction", "warned"), [("toward", True), ("away", False)])
def test_a_run_through_the_wedge_gets_a_warning(direction, warned):
    fight = sent(suppressing(), UseMap(True))
    *others, last = (scene := fight.ground.scene).tokens
    fight = sent(fight, EditMap(replace(scene, tokens=(*others, replace(last, at=Point(0, 20))))))
    fight = sent(rolled(fight, {"attack/1": 1, "defence/2": 1}), Next(), Next())
    fight = chosen(fight, "run", run_direction=direction)
    assert any("suppressive fire of A" in line for line in fight.cautions(fight.planned())) == warned


def gunslinger(**fields):
    gun = Weapon(id="a", name="A", damage="5P", range_class="heavy_pistol", modes=("SA",), sight="smartlink")
    guns = (replace(gun, capacity=15), replace(gun, id="b", name="B", capacity=15))
    character = Character(agility=5, skills=(Skill("Pistols", 6, "agility"),), weapons=guns, **fields)
    return chosen(begun(join(duel(character, distance=5), "U", TARGET)), "two_guns")


def pools(fight):
    return [shot.pool.size for shot in action(fight).shots]


@pytest.mark.parametrize(("ambidextrous", "dice"), [(False, [5, 2]), (True, [5, 4])])
def test_the_example_of_two_guns(ambidextrous, dice):
    assert pools(sent(gunslinger(ambidextrous=ambidextrous), commands.SetBoxes(1, "stun", 3))) == dice


def test_the_pool_is_divided_as_the_player_likes_and_a_second_target_costs_two():
    fight = sent(gunslinger(ambidextrous=True), commands.SetOption(1, "two_guns_shift", -3))
    assert pools(fight) == [3, 8]
    assert pools(sent(fight, commands.AlsoCatch(1, 3, 0))) == [3, 6]


def test_each_shot_is_defended_alone_and_then_each_gun_suffers_both_recoils():
    fight = gunslinger(ambidextrous=True)
    assert [shot.targets[0].defence.size for shot in action(fight).shots] == [4, 3]
    hits = {"attack/1": 2, "defence/2": 1, "resist/2": 5}
    fight = rolled(fight, hits | {"second_attack/1": 4, "second_defence/2": 0, "second_resist/2": 7})
    assert words.report(fight.result).headline == "1 Stun · 2 Physical"
    fight = sent(fight, Apply())
    me, target = fight.combatants[1], fight.combatants[2]
    assert (target.condition.stun, target.condition.physical, target.state.defences) == (1, 2, 2)
    assert ([arms.loaded_weapon(me, gun).rounds for gun in "ab"], me.actions_left) == ([14, 14], 1)
    assert pools(fight) == [4, 3]


def test_the_odds_of_two_guns_agree_with_rolling_them():
    planned, dice = action(gunslinger()), Dice(random.Random(1))
    rolls = [roll(planned, dice) for _try in range(2000)]
    assert odds_of(planned).outcomes.mean == pytest.approx(sum(map(planned.gain, rolls)) / 2000, abs=0.15)


def test_edge_and_the_game_master_reach_the_second_shot():
    fight = sent(gunslinger(), Roll())
    assert 0 < edge_odds(fight.result)["second_attack/1", "after"] < 1
    fight = sent(fight, commands.Overrule(Overrides(figures={"second_boxes/2": 9, "boxes/2": 1})))
    assert [harm.boxes for harm in fight.result.harms] == [1, 9]
