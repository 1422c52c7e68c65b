"""The player's side of the worked examples: Body 4, Reaction 4, Willpower 3, armor 8/6."""

import random
from itertools import product
from math import comb

import pytest
from msgspec.structs import replace

from qdr_desktop.dice import Dice, TypedDice
from qdr_desktop.errors import InputError
from qdr_desktop.rules.sr4.characters import sources, templates
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.skills import Skill
from qdr_desktop.rules.sr4.pools.setup import Sr4Test
from qdr_desktop.rules.sr4.solo import odds, planning, played, words
from qdr_desktop.rules.sr4.solo.announced import read_announced
from qdr_desktop.rules.sr4.solo.inputs import Attacked, Choices, Situation
from qdr_desktop.rules.sr4.solo.player import Player, State
from tests.support.fights import faces

FRESH = State(Condition(), Situation())
TARGET = Player(
    "Wren",
    Character(body=4, reaction=4, ballistic=8, impact=6, skills=(Skill("Dodge", 3, "reaction"),)),
    FRESH,
)


def rolled(player, planned, *rolls):
    result = played.roll(player, planned, dice := TypedDice(faces(*rolls)), "id")
    dice.finish()
    return result


def attacked(said, *rolls, player=TARGET):
    return rolled(player, planning.attack_on(player, read_announced(said), Attacked(said)), *rolls)


def using(player, title, **choices):
    source = next(source for source, own in sources.own_actions(player.character).items() if own == title)
    return planning.own_action(player, Sr4Test(source=source, choices=Choices(**choices)))


@pytest.mark.parametrize(
    ("said", "rolls", "headline"),
    [
        ("5P AP-1 4 hits", [(1, 4), (3, 11)], "5 Physical, knocked down"),
        ("5P AP-1 3 hits", [(1, 4), (3, 11)], "4 Stun, knocked down"),
        ("5P AP-1 2 hits", [(2, 4)], "Miss"),
        ("6P AP-1 long burst 2 hits", [(1, 4), (4, 11)], "8 Stun, knocked down"),
        ("5P AP-1 wide burst 1 hit good cover", [(1, 6)], "Miss"),
        ("8P AP-1", [(5, 11)], "3 Physical"),
        ("7P AP-1", [(5, 11)], "2 Stun"),
        ("melee 6P AP-1 4 hits", [(2, 7), (5, 9)], "3 Physical"),
        ("7P(f) AP+5 3 hits", [(1, 4), (8, 15)], "1 Stun"),
        ("grenade 4P -2", [(1, 8)], "3 Stun"),
        ("manabolt force 5, 7 hits", [(2, 3)], "8 Physical, knocked down"),
        ("flamethrower force 7 3 hits", [(1, 4), (6, 7)], "3 Physical"),
        ("fireball force 7", [(6, 7)], "1 Physical"),
    ],
)
def test_an_attack_as_it_is_announced(said, rolls, headline):
    assert words.report(attacked(said, *rolls)).headline == headline


def test_a_magician_counters_a_spell_on_themselves():
    wisp = Player("Wisp", templates.magician(), FRESH)
    assert words.report(attacked("manabolt f5 4", (2, 4), (2, 5), player=wisp)).headline == "Resisted"


def test_the_defence_is_charged_at_once_and_the_boxes_and_the_shock_only_once():
    result = attacked("6s(e) -half, 4", (2, 4), (5, 7), (3, 10))
    charged = replace(TARGET, state=result.charged(TARGET))
    assert (charged.state.condition.stun, charged.state.situation.defences) == (0, 1)
    marked = replace(TARGET, state=result.marked(charged))
    assert (marked.state.condition.stun, marked.state.situation.statuses[0].turns) == (3, 4)
    assert result.marked(marked) == marked.state


def test_what_full_defence_saves_is_the_difference_of_two_enumerations():
    def chance(hits, dice):
        return comb(dice, hits) * 2 ** (dice - hits) / 3**dice

    def mean(defence):
        return sum(
            chance(dodged, defence) * chance(soaked, 11) * max(0, 8 + 3 - dodged - soaked)
            for dodged, soaked in product(range(3), range(12))
        )

    found = odds.attacked_odds(TARGET, read_announced("8P AP-1 3 hits"), Attacked(""))
    assert (found.outcomes.mean, found.saves["full_defence"]) == pytest.approx((mean(4), mean(4) - mean(7)))


def test_edge_after_the_soak_is_worth_a_third_of_the_misses():
    offers = odds.edge_offers(attacked("20P AP-1", (2, 11)))
    assert [(offer.use, offer.worth) for offer in offers] == [("reroll", pytest.approx(3))]


def test_two_short_bursts_with_recoil_compensation_2():
    soldier, recoils = Player("Slab", templates.soldier(), FRESH), []
    for size in (12, 9):
        planned = using(soldier, "Ares Alpha", fire="short")
        recoils.append(dict(planned.action.pool.terms).get("recoil", 0))
        result = rolled(soldier, planned, (4, size))
        soldier = replace(soldier, state=result.charged(soldier))
    assert (recoils, soldier.state.condition.loads[0].rounds) == ([0, -3], 36)
    assert words.report(result).headline == "4 hits, 6P, AP −1, burst +2"


def test_force_caps_the_hits_and_overcasting_is_physical():
    wisp = Player("Wisp", templates.magician(), FRESH)
    capped = rolled(wisp, using(wisp, "Manabolt"), (7, 10), (1, 10))
    overcast = rolled(wisp, using(wisp, "Lightning Bolt", force=7), (3, 10), (2, 10))
    assert [words.report(each).headline for each in (capped, overcast)] == [
        "5 hits, drain 1S",
        "3 hits, drain 4P",
    ]
    with pytest.raises(InputError, match="the most is 10"):
        using(wisp, "Manabolt", force=11)


@pytest.mark.parametrize("template", templates.TEMPLATES.values())
def test_every_action_of_the_fight_rolls_without_a_target_and_is_read_back(template):
    player = Player("Wren", template(), FRESH)
    for source in planning.every_action(player):
        try:
            planned = planning.own_action(player, Sr4Test(source=source))
        except InputError:
            assert not source.name.startswith(("weapon/", "spell/"))
            continue
        result = played.roll(player, planned, Dice(random.Random(1)), "id")
        assert words.report(played.Played.read(result.stored())) == words.report(result)
        assert odds.own_odds(planned).outcomes.totals.mass == pytest.approx(1)
        assert result.is_latest(replace(player, state=result.charged(player)))


def test_a_grenade_is_thrown_at_nobody_in_particular():
    planned = using(Player("Slab", templates.soldier(), FRESH), "High Explosive Grenade")
    assert (planned.action.targets, planned.cautions) == ((), ())
