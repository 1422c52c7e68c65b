"""The roster, the order and the map, with no game behind them."""

import pytest

from qdr_desktop.errors import InputError
from qdr_desktop.rules.fight.ground import Ground
from qdr_desktop.rules.fight.order import Order
from qdr_desktop.rules.fight.roster import Roster


def counting_down(scores):
    """Ten comes off each score in each pass."""
    return lambda number: {
        who: (left,) for who, score in scores.items() if (left := score - 10 * (number - 1)) > 0
    }


def walk(order, ranking):
    actors = []
    while order:
        actors.append((order.pass_number, order.acting(ranking)))
        order = order.after_action(ranking)
    return actors


def test_a_squad_is_numbered_and_counts_on():
    roster, first = Roster().joined("Ganger", "opposition", 3)
    roster, second = roster.without(first[1]).joined("Ganger", "opposition", 2)
    assert [member.name for member in roster] == ["Ganger 1", "Ganger 3", "Ganger 2", "Ganger 4"]
    assert second == [4, 5] and [member.squad for member in roster] == [1, 1, 4, 4]


def test_a_namesake_gets_a_number_and_an_id_is_never_used_again():
    roster, _ = Roster().joined("Wisp", "runners")
    roster, (twin,) = roster.joined("Wisp", "runners")
    assert roster.get(twin).name == "Wisp 2"
    assert roster.without(twin).joined("Other", "runners")[1] == [3]


def test_more_than_200_are_refused_in_words():
    roster, _ = Roster().joined("Rat", "opposition", 200)
    with pytest.raises(InputError, match="at most 200 combatants, and this would make 201"):
        roster.joined("Rat", "opposition")


def test_the_game_decides_the_passes():
    ranking = counting_down({1: 12, 2: 21, 3: 5})
    assert Order().acting(ranking) is None
    assert Order(1).passes(ranking) == 3
    assert walk(Order(1), ranking) == [(1, 2), (1, 1), (1, 3), (2, 2), (2, 1), (3, 2)]


def test_nobody_acts_twice_in_a_pass_and_a_newcomer_acts_in_it():
    order = Order(1).after_action(counting_down({1: 9, 2: 8, 3: 7}))
    assert walk(order, counting_down({1: 2, 2: 8, 3: 7, 4: 10})) == [(1, 4), (1, 2), (1, 3)]


def test_whoever_has_begun_keeps_the_action_until_they_leave():
    order, ranking = Order(1, begun=2), counting_down({1: 9, 3: 7})
    assert order.waiting(ranking) == [2, 1, 3]
    assert order.without(2).waiting(ranking) == [1, 3]


def test_the_map_has_a_token_for_each_and_keeps_their_places():
    roster, _ = Roster().joined("Runner", "runners")[0].joined("Rat", "opposition", 30)
    ground = Ground(in_use=True).peopled(roster)
    assert len({token.at for token in ground.scene.tokens}) == 31
    assert ground.between(1, 2) == 10
    later = ground.peopled(roster.without(2).changed(3, name="King"))
    assert (later.at(2), later.at(3), later.scene.tokens[1].name) == (None, ground.at(3), "King")
    assert Ground(scene=ground.scene).between(1, 2) is None
