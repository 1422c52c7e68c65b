"""A player's spirits and vehicles, without a fight around them."""

import random

import pytest

from qdr_desktop.dice import Dice
from qdr_desktop.rules.sr4.characters.condition import CompanionCondition, Condition
from qdr_desktop.rules.sr4.pools.setup import Sr4Test
from qdr_desktop.rules.sr4.solo import odds, planning, played, words
from qdr_desktop.rules.sr4.solo.announced import read_announced
from qdr_desktop.rules.sr4.solo.inputs import Attacked, Situation
from qdr_desktop.rules.sr4.solo.played import Played
from qdr_desktop.rules.sr4.solo.player import Player, State
from tests.support.companions import BOUND, MAGE, RIGGER

JUMPED_IN = Condition(sim="hot", companions=(CompanionCondition("dog", control="jumped"),))
SPIRIT = Player("Wisp", MAGE, State(Condition(spirits=(BOUND,)), Situation()), companion=BOUND.id)
DRONE = Player("Wren", RIGGER, State(JUMPED_IN, Situation()), companion="dog")


def rolled(player, planned):
    return Played.read(played.roll(player, planned, Dice(random.Random(1)), "id").stored())


@pytest.mark.parametrize(("player", "name"), [(SPIRIT, "Spirit of Fire"), (DRONE, "Doberman")])
def test_every_action_rolls_under_its_name_and_leaves_the_owner_alone(player, name):
    sources = planning.every_action(player)
    assert "Initiative" in sources.values()
    for source in sources:
        planned = planning.own_action(player, Sr4Test(source=source))
        result = rolled(player, planned)
        assert words.caption(result).startswith(name) and words.report(result).headline
        assert odds.own_odds(planned).outcomes.mean > 0
        assert result.charged(player).condition.loads == ()


@pytest.mark.parametrize(
    ("player", "said", "headline"),
    [
        (DRONE, "manabolt force 6, 6 hits", "No effect"),
        (DRONE, "powerbolt force 6, 5 hits", "Resisted"),
        (DRONE, "powerbolt force 6, 6 hits", "7 Physical"),
        (DRONE, "12S", "No effect"),
        (DRONE, "6S(e) AP-half 30 hits", "Shorted out"),
        (DRONE, "6P", "The armor holds"),
        (SPIRIT, "10P", "The armor holds"),
    ],
)
def test_an_announced_attack_meets_its_own_rules(player, said, headline):
    told, answer = read_announced(said), Attacked(said)
    planned = planning.attack_on(player, told, answer)
    assert words.report(rolled(player, planned)).headline == headline
    assert all(words.preview(planned))
    assert (odds.attacked_odds(player, told, answer).harm.wound > 0) == (headline == "7 Physical")
