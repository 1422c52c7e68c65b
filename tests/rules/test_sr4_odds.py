import json
from collections import defaultdict

import pytest

from qdr_desktop.formula.language import read
from qdr_desktop.formula.sr4_die import sr4_setup
from qdr_desktop.rules.sr4.characters.standing import Standing
from qdr_desktop.rules.sr4.pools import play
from qdr_desktop.rules.sr4.pools.odds import odds, rescue_odds
from qdr_desktop.rules.sr4.pools.setup import Setup, Sr4Test
from tests.support.common import assert_same_odds, enumerate_rolls, shared, with_dice

# A three-sided die keeps enumeration short, and still has a failure, a miss and a hit.
SMALL = {"die": "1d3", "target": 3, "pool": 3}
SETTINGS = [
    {"die": "1d6", "target": 5},
    {"threshold": 2, "modifier": -1, "specialised": True},
    {"pool": 0},
    {"pool": -1, "edge_before": True},
    {"rushed": True},
    {"hit_cap": 1, "threshold": 2},
    {"die": "2d2", "target": 4, "fail": 2, "pool": 2},
    {"target": 1, "fail": 2},
    {"again": 2, "roll_again": True, "pool": 1, "die": "1d3-1", "fail": 0, "target": 1},
    *({"gremlins": level, "pool": 4} for level in (1, 2, 4)),
    *(
        {"pool": 2, "glitch_rule": rule, "gremlins": gremlins, how: True}
        for rule in ("all_dice", "starting_pool", "first_throws")
        for gremlins in (0, 1)
        for how in ("roll_again", "edge_before")
    ),
    {"kind": "opposed", "opponent_pool": 2},
    {"kind": "opposed", "opponent_hits": 1, "hit_cap": 2},
    {"kind": "teamwork", "pool": 0, "helpers": (2, 1), "leader_skill": 2},
    {"kind": "initiative"},
]
EXTENDED = [
    {"shrinking": True},
    {"pool": 2, "max_rolls": 3, "hit_cap": 1},
    {"pool": 2, "max_rolls": 3, "glitch_costs_hits": True, "glitch_die": 2},
    {"pool": 2, "max_rolls": 2, "glitch_costs_hits": True, "glitch_die": 2, "gremlins": 2},
    {"pool": 1, "max_rolls": 2, "edge_before": True, "glitch_costs_hits": True, "glitch_die": 2},
]


def set_up(**fields):
    return sr4_setup(Sr4Test(**{**SMALL, **fields}), Standing(edge=1))


def marginal(chances, place):
    result = defaultdict(float)
    for key, chance in chances.items():
        result[key[place]] += chance
    return result


@pytest.mark.parametrize("fields", SETTINGS, ids=str)
def test_odds_equal_enumeration_of_the_roller(fields):
    setup = set_up(**fields)

    def facts(dice):
        outcome = play.roll(setup, dice)
        tie = bool(outcome.opponent) and outcome.hits == outcome.opponent.hits
        return outcome.hits, outcome.success, outcome.last.glitch, outcome.last.critical, tie

    (chances, cut), computed = enumerate_rolls(facts, 1e-9), odds(setup)
    assert cut < 1e-5
    assert_same_odds(dict(computed.hits.totals.items()), marginal(chances, 0), cut)
    for place, chance in enumerate(
        (computed.success, computed.glitch, computed.critical_glitch, computed.tie), 1
    ):
        assert chance == pytest.approx(marginal(chances, place)[True], abs=cut + 1e-10)


@pytest.mark.parametrize("fields", EXTENDED, ids=str)
def test_extended_odds_equal_enumeration(fields):
    setup = set_up(kind="extended", threshold=2, **fields)

    def finished_after(dice):
        outcome = play.roll_on(play.roll(setup, dice), dice, to_the_end=True)
        return len(outcome.attempts) if outcome.success else 99

    chances, cut = enumerate_rolls(finished_after, 1e-10)
    within = odds(setup).within
    assert within[-1] > 0
    for rolls, chance in enumerate(within, 1):
        assert chance == pytest.approx(sum(p for n, p in chances.items() if n <= rolls), abs=cut + 1e-10)


@pytest.mark.parametrize(
    "fields", [{}, {"roll_again": True, "pool": 1}, {"kind": "opposed", "opponent_pool": 1}], ids=str
)
@pytest.mark.parametrize("use", ["after", "reroll"])
def test_edge_advice_equals_enumeration(fields, use):
    setup = set_up(**{"threshold": 2, "pool": 2, **fields})

    def succeeds(dice):
        outcome = play.roll(setup, dice)
        return (play.spend_edge(outcome, use, dice) if use in play.edge_uses(outcome, 1) else outcome).success

    chances, cut = enumerate_rolls(succeeds, 1e-10)
    assert odds(setup).with_edge[use] == pytest.approx(chances[True], abs=cut + 1e-10)


def test_the_chance_of_a_rescue():
    failed = with_dice(
        lambda dice: play.roll(Setup(Sr4Test(3, threshold=2), Standing(edge=3)), dice), 5, 2, 2
    )
    assert rescue_odds(failed) == pytest.approx({"reroll": 1 - (2 / 3) ** 2, "after": 1 - (2 / 3) ** 3})


def test_four_dice_glitch_more_often_than_three():
    assert [odds(Setup(Sr4Test(pool))).glitch for pool in (3, 4)] == pytest.approx([16 / 216, 171 / 1296])


def test_the_reference_odds():
    cases = json.loads(shared("vectors/sr4-odds.json").read_text(encoding="utf-8"))
    assert cases
    for case in cases:
        summary, glitch, critical = read(case["formula"]).odds()[:3]
        computed = [glitch, critical, *map(summary.totals.exactly, range(len(case["hits"])))]
        assert computed == pytest.approx([case["glitch"], case["critical_glitch"], *case["hits"]], abs=1e-10)
