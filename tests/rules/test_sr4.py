import pytest

from qdr_desktop.errors import InputError
from qdr_desktop.rules.die import D6
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.standing import Standing
from qdr_desktop.rules.sr4.pools import play
from qdr_desktop.rules.sr4.pools.pool import PoolRule
from qdr_desktop.rules.sr4.pools.setup import Setup, Sr4Test
from qdr_desktop.rules.sr4.pools.words import report
from tests.support.common import with_dice


def roll(*faces, standing=None, **fields):
    setup = Setup(Sr4Test(**{"pool": len(faces), **fields}), standing or Standing())
    return with_dice(lambda dice: play.roll(setup, dice), *faces)


def edge(outcome, use, *faces):
    return with_dice(lambda dice: play.spend_edge(outcome, use, dice), *faces)


@pytest.mark.parametrize(
    ("faces", "text", "hits"),
    [
        ((5, 4, 4), "[5!,4,4]", 1),
        ((5, 3, 6, 6, 4), "[5!,3,6!»6!»4]", 3),
        ((1, 1, 6, 3), "[1,1,6!»3≡G]", 1),
        ((1, 1, 3), "[1,1,3≡C]", 0),
        ((2, 3, 4), "[2,3,4]", 0),
    ],
)
def test_the_sources_examples(faces, text, hits):
    tally = roll(*faces, pool=3, roll_again=True).last.tally
    assert (tally.text, tally.hits) == (text, hits)


@pytest.mark.parametrize(
    ("rule", "glitches"),
    [
        ("all_dice", [False, False, True]),
        ("starting_pool", [True, True, True]),
        ("first_throws", [True, False, False]),
    ],
)
def test_the_three_glitch_rules(rule, glitches):
    rolls = [(1, 1, 4, 6, 3), (1, 3, 4, 6, 1), (1, 3, 6, 1)]
    assert [
        roll(*faces, pool=len(faces) - 1, roll_again=True, glitch_rule=rule).last.glitch for faces in rolls
    ] == glitches


@pytest.mark.parametrize(
    ("faces", "headline", "glitch_in_sr5"),
    [
        ((6, 1), "1 hit, glitch", False),
        ((1, 1, 3, 4), "Critical glitch", False),
        ((1, 1, 6, 1, 5, 3, 4, 1), "2 hits, glitch", False),
        ((1, 1, 5), "1 hit, glitch", True),
    ],
)
def test_half_the_dice_is_a_glitch(faces, headline, glitch_in_sr5):
    assert report(roll(*faces)).headline == headline
    assert (
        with_dice(lambda dice: PoolRule(more_than_half=True).roll(D6, len(faces), dice), *faces).glitch
        == glitch_in_sr5
    )


def test_the_glitch_arithmetic_is_shown():
    assert "2 ones of 5 dice" in report(roll(1, 1, 3, 5, 5)).text


def test_a_reroll_keeps_the_hits_and_brings_no_extra_throw():
    assert edge(roll(5, 5, 6, 2, 3, 4), "reroll", 5, 6, 2).hits == 5


@pytest.mark.parametrize("clears", [False, True])
def test_whether_a_reroll_clears_a_glitch(clears):
    assert edge(roll(1, 1, 5, reroll_clears_glitch=clears), "reroll", 2, 3).last.glitch != clears


def test_edge_before_adds_the_attribute_and_allows_no_other_use():
    outcome = roll(*[2] * 15, pool=12, edge_before=True, standing=Standing(edge=3, edge_left=2))
    assert len(outcome.last.tally.throws) == 15
    assert play.edge_uses(outcome, 2) == []


def test_only_edge_dice_thrown_after_follow_the_rule_of_six():
    assert edge(roll(6, 2, 3, standing=Standing(edge=2)), "after", 6, 5, 4).hits == 3


def test_edge_dice_have_the_glitch_judged_anew():
    assert not edge(roll(1, 1, 5), "after", 2, 2, 2).last.glitch


def test_a_long_shot_has_no_rule_of_six():
    empty = roll(pool=2, modifier=-3)
    assert (empty.hits, empty.last.glitch, play.edge_uses(empty, 1)) == (0, False, ["long_shot"])
    assert edge(empty, "long_shot", 6, 6, 2).hits == 2


def test_negating_a_glitch_keeps_the_hits():
    assert report(edge(roll(1, 1, 5), "negate")).headline == "1 hit"
    assert "negate" not in play.edge_uses(roll(2, 1, 5), 1)


def test_no_edge_left():
    with pytest.raises(InputError, match="No Edge"):
        roll(edge_before=True, standing=Standing(edge=1, edge_left=0))
    assert play.edge_uses(roll(2), 0) == []


@pytest.mark.parametrize(
    ("threshold", "words"), [(1, "Critical success: 4 net"), (2, "Success: 3 net"), (6, "Failure: 1 short")]
)
def test_threshold(threshold, words):
    assert report(roll(5, 5, 5, 5, 5, threshold=threshold)).detail.startswith(words)


def test_buying_cap_haste_and_gremlins():
    assert play.buy(Setup(Sr4Test(pool=11))).hits == 2
    assert report(roll(5, 5, 5, 5, 5, hit_cap=3)).headline == "3 hits (5 rolled)"
    assert roll(2, 2, 5, 5, rushed=True).last.glitch
    assert roll(1, 5, 5, 5, 5, 5, gremlins=2).last.glitch
    assert not roll(5, 5, gremlins=4).last.glitch


def test_opposed():
    against_nothing = roll(5, 5, 5, kind="opposed", opponent_pool=0)
    assert report(against_nothing).headline == "3 net hits"
    assert not against_nothing.opponent.glitch
    tie = report(roll(5, 2, 5, 1, pool=2, kind="opposed", opponent_pool=2))
    assert tie.headline == "Tie"
    assert "opponent has a glitch" in tie.detail


def test_a_shrinking_extended_test_runs_out_of_dice():
    first = roll(5, 5, 2, kind="extended", shrinking=True, threshold=5)
    shown = report(with_dice(lambda dice: play.roll_on(first, dice, to_the_end=True), 5, 2, 5))
    assert (shown.headline, shown.detail) == ("4 of 5", "Failed after 3 rolls")


def test_glitches_in_an_extended_test():
    assert not roll(1, 1, 2, kind="extended", threshold=5).can_continue
    assert roll(5, 5, 5, 1, 1, 1, 2, pool=6, kind="extended", threshold=9, glitch_costs_hits=True).hits == 1


def test_teamwork_is_capped_by_the_leaders_skill():
    outcome = roll(5, 5, 5, 2, 2, 2, 2, pool=2, kind="teamwork", helpers=(3,), leader_skill=2)
    assert len(outcome.last.tally.throws) == 4


def test_initiative():
    assert report(roll(5, 6, 2, 2, kind="initiative")).headline == "Initiative 6"


def test_wounds():
    assert Condition(physical=2, stun=2).wound_modifier(Character()) == 0
    assert Condition(physical=3, stun=3).wound_modifier(Character()) == -2
    assert (
        Sr4Test(pool=10, resists_damage=True).size_for(Standing.of(Character(body=4), Condition(physical=6)))
        == 10
    )
    assert Condition().with_stun(Character(body=5, willpower=4), 12) == Condition(stun=10, physical=2)
