"""The forecast, against what can be known without it. The margins are three standard deviations."""

from math import comb, sqrt

import pytest
from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.rules.fight.commands import Join, Roll, RollInitiative, UseMap
from qdr_desktop.rules.fight.events import Applied
from qdr_desktop.rules.fight.forecast import squads, words
from qdr_desktop.rules.fight.forecast.forecast import Forecast, margin_of, tactics_for
from qdr_desktop.rules.fight.forecast.play import play
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.fight.state import FightState
from qdr_desktop.rules.sr2d6 import sheet as sheets
from qdr_desktop.rules.sr2d6.fight import SheetFight
from qdr_desktop.rules.sr4.characters import templates
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.skills import Skill
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.rules.sr4.fight.commands import PrepareRolls
from qdr_desktop.rules.sr4.fight.rolls.records import Overrides
from tests.support.fights import MAGE, TARGET, changed, duel, empty, gunner, join, sent


def unwatched(_fight, _events):
    pass


def figures(fight, fights=400, metres=10):
    forecast = Forecast(tactics_for(fight, metres), seed=1)
    for _ in range(fights):
        forecast.play_one(unwatched)
    return forecast.figures()


def near(chance, fights):
    return pytest.approx(chance, abs=3 * sqrt(chance * (1 - chance) / fights))


def actions_of(fight, who, metres=10):
    """What that combatant does in one fight."""
    done = []

    def watch(_fight, events):
        done.extend(
            each.outcome.sr4.action
            for each in events
            if isinstance(each, Applied) and each.outcome.actor == who
        )

    play(tactics_for(fight, metres), 1, watch)
    return done


def duellist(dice, **figures):
    """One shot a turn, which drops whomever it hits. They defend with one die."""
    gun = Weapon(id="gun", name="Gun", skill="Pistols", damage="90P", range_class="smg", modes=("SS",))
    skills = (Skill("Pistols", 1, "agility"),)
    return Character(agility=dice - 1, reaction=1, skills=skills, weapons=(gun,), **figures)


def hit_chance(dice):
    def hits(size, k):
        return comb(size, k) * 2 ** (size - k) / 3**size

    return sum(hits(dice, a) * hits(1, d) for a in range(dice + 1) for d in range(min(a, 2)))


def test_a_duel_that_can_be_worked_out():
    found = figures(duel(duellist(2, initiative_bonus=20), duellist(4)), 1500)
    first, second = hit_chance(2), hit_chance(4)
    ends = 1 - (1 - first) * (1 - second)
    assert found.runners_win == near(first / ends, 1500)
    assert found.turns == pytest.approx(1 / ends, abs=0.05)
    assert [each.down for each in found.fates] == [found.opposition_wins, found.runners_win]
    assert found.runner_down == found.fates[0].dying == found.opposition_wins


def test_a_mirror_match_is_even_though_every_initiative_ties():
    quick_draw = duellist(12, intuition=0, initiative_bonus=0)
    fight = duel(quick_draw, quick_draw).with_score(1, 9).with_score(2, 9)
    assert figures(fight).runners_win == near(0.5, 400)


def test_a_mirror_match_of_squads():
    fight = join(join(empty(), "A", templates.soldier(), "runners", 2), "B", templates.soldier(), size=2)
    assert figures(fight, 300).runners_win == near(0.5, 300)


def test_sides_that_cannot_hurt_each_other():
    tank = replace(gunner(), hardened_armor=60)
    found = figures(duel(tank, tank), 3)
    assert (found.undecided, found.turns, found.runner_down) == (1, 20, 0)


def test_an_empty_side_is_refused_and_a_fallen_one_has_lost():
    with pytest.raises(InputError, match="each side"):
        tactics_for(join(empty(), "A", TARGET), 10)
    fight = duel(gunner())
    found = figures(fight.with_combatant(fight.combatants[2].damaged("stun", 10)), 3)
    assert (found.runners_win, found.turns) == (1, 0)


def test_a_waiting_result_counts():
    fight = sent(
        duel(gunner("30P"), duellist(20, initiative_bonus=30)),
        PrepareRolls(Overrides(hits={"attack/1": 9})),
        Roll(),
    )
    assert figures(fight, 5).runners_win == 1


def test_the_margin_is_wilsons():
    assert (margin_of(0.5, 100), margin_of(1, 10)) == pytest.approx((0.0962, 0.1388), abs=1e-4)


def test_the_best_weapon_is_taken_fired_twice_and_reloaded():
    weak, strong = (gunner(damage, modes=("SA",), capacity=3).weapons[0] for damage in ("2P", "6P"))
    shooter = replace(gunner(), weapons=(replace(weak, id="weak"), replace(strong, name="Strong")))
    wall = Character(body=30, extra_physical_boxes=40, extra_stun_boxes=40, strength=0, agility=0)
    done = actions_of(duel(shooter, wall), 1, metres=9)
    assert [type(each).__name__ for each in done[:5]] == ["Shot", "Shot", "Shot", "Reloading", "Shot"]
    assert {each.title for each in done} == {"Strong"} and dict(done[1].pool.terms) == {"recoil": -1}


def test_a_spell_is_cast_at_the_casters_magic_and_never_an_area_spell():
    done = actions_of(changed(duel(MAGE, force=9), 1), 1)
    assert {(each.title, each.force) for each in done} == {("Manabolt", 5)}


def test_who_has_only_melee_stands_up_and_runs():
    brawler = Character(strength=9, agility=9, skills=(Skill("Unarmed Combat", 6, "agility"),))
    statue = Character(initiative_bonus=-20)
    done = actions_of(changed(duel(brawler, statue), 1, stance=("prone",)), 1, metres=40)
    assert [type(each).__name__ for each in done[:4]] == ["StandUp", "Run", "Run", "Melee"]


def test_the_map_gives_the_distances():
    fight = sent(
        duel(gunner(range_class="taser", modes=("SA",)), Character(initiative_bonus=-20)), UseMap(True)
    )
    assert dict(actions_of(fight, 1, metres=1)[0].pool.terms) == {"range": -1}  # the sides line up 10 m apart


def test_it_says_whom_it_cannot_play():
    left_out = tactics_for(duel(gunner("Special")), 10).left_out
    assert "A: “Gun” needs a damage code" in left_out[0] and "T has no weapon" in left_out[-1]


def test_a_typical_fight_is_one_that_was_played():
    forecast = Forecast(tactics_for(duel(duellist(20, initiative_bonus=20), duellist(2)), 10), seed=2)
    for _ in range(20):
        forecast.play_one(unwatched)
    turn, shot, ending = words.story(forecast.tactics, forecast.typical_seed(), unwatched)
    assert turn.startswith("Turn 1") and shot.startswith("A: Gun against T.") and ending == "The runners win."


def test_a_squad_grows_and_shrinks_and_keeps_its_lieutenant():
    fight = join(
        join(join(empty(), "A", gunner(), "runners"), "Guard", TARGET, size=3, rating=2),
        "Boss",
        MAGE,
        squad=2,
    )
    fight = sent(fight, UseMap(True), RollInitiative())
    tactics = tactics_for(fight, 10)
    (squad,) = squads.squads_of(fight, tactics)
    larger, smaller = (sent(fight, *squads.resizing(fight, tactics, squad, size)) for size in (5, 1))
    assert [each.name for each in smaller.roster] == ["A", "Guard 1", "Boss"]
    newcomer = larger.combatants[7]
    assert (newcomer.name, newcomer.edge, newcomer.score) == ("Guard 5", 2, larger.score(2))
    assert larger.ground.between(4, 7) == 3


def test_a_2d6_mirror_match_and_a_lopsided_one():
    def sheet(rating):
        skills, weapons = (
            (sheets.Skill("Pistols", rating, "quickness"),),
            (sheets.Weapon("Toy", "Pistols", "2L"), sheets.Weapon("Gun", "Pistols", "9S")),
        )
        return sheets.Sheet("S", quickness=rating, skills=skills, weapons=weapons)

    def fight(one, other):
        start = SheetFight(state=FightState(game="sr2d6"), library={1: one, 2: other})
        return sent(
            start, Join([NewCombatant("A", 1)], "runners"), Join([NewCombatant("B", 2)], "opposition")
        )

    assert figures(fight(sheet(5), sheet(5))).runners_win == near(0.5, 400)
    lopsided = tactics_for(fight(sheet(8), sheets.Sheet("Bystander")), 10)
    assert lopsided.left_out == ["B has nothing to attack with, and does nothing."]
    assert "A: Gun against B." in " ".join(words.story(lopsided, 1, unwatched))
