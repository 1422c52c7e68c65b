"""The odds of a fight, against plain enumeration of every number of hits."""

import math
import random
from collections import defaultdict
from itertools import product

import pytest
from msgspec.structs import replace

from qdr_desktop.dice import Dice, TypedDice
from qdr_desktop.rules.sr4.fight import advice
from qdr_desktop.rules.sr4.fight.actions.cast import DirectSpell
from qdr_desktop.rules.sr4.fight.actions.shoot import Shot
from qdr_desktop.rules.sr4.fight.actions.throw import GrenadeThrow
from qdr_desktop.rules.sr4.fight.rolls import result as results
from qdr_desktop.rules.sr4.fight.rolls.edge_odds import edge_odds
from qdr_desktop.rules.sr4.fight.rolls.odds import Chances, odds_of
from qdr_desktop.rules.sr4.fight.rolls.records import (
    Blow,
    CombatantRef,
    Counterspelling,
    Drain,
    Overrides,
    Scatter,
    Target,
)
from qdr_desktop.rules.sr4.pools.terms import Pool
from tests.support.fights import MAGE, TARGET, action, duel, gunner

A, T, U = CombatantRef(1, "A", 2), CombatantRef(2, "T", 2), CombatantRef(3, "U", 2)


def hits(dice):
    dice = max(0, dice)
    return [(k, math.comb(dice, k) * 2 ** (dice - k) / 3**dice) for k in range(dice + 1)]


def hits_with_sixes(dice):
    """One die makes k hits by k − 1 sixes and a five, or by k sixes and a miss."""
    one = [(0, 4 / 6), *((k, 6.0 ** -(k - 1) / 6 + 6.0**-k * 4 / 6) for k in range(1, 20))]
    total = {0: 1.0}
    for _ in range(dice):
        before, total = total, defaultdict(float)
        for (a, p), (b, q) in product(before.items(), one):
            total[a + b] += p * q
    return list(total.items())


def as_table(harm):
    tracks = {"P": harm.physical, "S": harm.stun}
    return {(kind, n): p for kind, track in tracks.items() for n, p in enumerate(track) if p > 1e-15}


def same(found, expected):
    expected = {key: p for key, p in expected.items() if p > 1e-15}
    return all(abs(found.get(key, 0) - expected.get(key, 0)) < 1e-11 for key in {*found, *expected})


@pytest.mark.parametrize("seed", range(40))
def test_an_attack(seed):
    r = random.Random(seed)
    pool, defence, body, dv = r.randint(-1, 14), r.randint(-1, 8), r.randint(1, 6), r.randint(0, 9)
    worn, hardened = r.choice([(0, 0), (6, 0), (9, 0), (0, 8), (3, 6)])
    ap, burst, stun = r.choice([0, -1, -4, 5, "half"]), r.choice([0, 2, 9]), r.random() < 0.2

    def pierced(armor):
        return math.ceil(armor / 2) if ap == "half" else max(0, armor + ap) if armor else 0

    expected, miss, armor = defaultdict(float), 0.0, pierced(worn + hardened)
    for (a, p), (d, q), (resisted, w) in product(hits(pool), hits(defence), hits(body + armor)):
        boxes = dv + a - d + burst - resisted
        if a <= d:
            miss += p * q * w
        elif boxes > 0 and not (hardened and dv + a - d <= pierced(hardened)):
            expected["S" if stun or dv + a - d <= armor else "P", boxes] += p * q * w
    target = Target(
        T, Pool(defence), body=body, armor=worn, hardened=hardened, dropped_by_physical=6, dropped_by_stun=10
    )
    harm = odds_of(Shot(actor=A, pool=Pool(pool), blow=Blow(dv, stun, ap, burst), targets=(target,))).harm
    assert same(as_table(harm), expected)
    drop = sum(p for (kind, n), p in expected.items() if n >= {"P": 6, "S": 10}[kind])
    assert (harm.miss, harm.drop) == pytest.approx((miss, drop), abs=1e-11)


def test_every_face_of_a_small_attack_rolls_as_the_odds_say():
    attack = Shot(actor=A, pool=Pool(3), blow=Blow(1), targets=(Target(T, Pool(1), body=1, armor=2),))
    rolled = defaultdict(float)
    for faces in product((2, 5), repeat=7):
        harm = results.roll(attack, TypedDice(faces)).harms[0]
        if harm.boxes:
            rolled["S" if harm.stun else "P", harm.boxes] += 2 ** faces.count(2) / 3**7
    assert same(as_table(odds_of(attack).harm), rolled)


def test_edge_dice_escape_the_force_of_a_countered_spell():
    spell = DirectSpell(
        actor=A,
        pool=Pool(5),
        blow=Blow(2),
        targets=(Target(T, Pool(2), guarded=True),),
        force=2,
        counterspelling=Counterspelling(U, 2),
    )
    expected = defaultdict(float)
    for (own, p), (edge, q), (d, w) in product(hits_with_sixes(5), hits_with_sixes(2), hits(4)):
        if (net := min(own, 2) + edge - d) > 0:
            expected["P", 2 + net] += p * q * w
    assert same(as_table(odds_of(spell, Overrides(edge_first=("attack/1",))).harm), expected)


def test_drain_that_grows_with_the_net_hits_on_any_target():
    spell = DirectSpell(
        actor=A,
        pool=Pool(6),
        blow=Blow(4),
        targets=(Target(T, Pool(2), guarded=True), Target(U, Pool(3))),
        force=4,
        counterspelling=Counterspelling(T, 2),
        drain=Drain(3, Pool(4), net_hits_add=True),
    )
    expected = defaultdict(float)
    for rolls in product(hits(6), hits(2), hits(2), hits(3), hits(4)):
        (cast, counter, one, other, resisted), chances = zip(*rolls, strict=True)
        net = max(0, min(cast, 4) - min(one + counter, other))
        expected[max(0, 3 + net - resisted)] += math.prod(chances)
    assert same(dict(odds_of(spell).drain.items()), expected)


def test_binding():
    found = odds_of(action(duel(MAGE, action=("bind", ""), force=3)))
    services, drain, bound = defaultdict(float), defaultdict(float), 0.0
    for (a, p), (spirit, q), (resisted, w) in product(hits(10), hits(6), hits(9)):
        services[max(0, a - spirit - 1)] += p * q * w
        drain[max(0, max(2, 2 * spirit) - resisted)] += p * q * w
        bound += p * q * w if a > spirit else 0
    assert same(dict(found.gain.items()), services) and same(dict(found.drain.items()), drain)
    assert found.success == pytest.approx(bound)


def test_a_grenade_for_somebody_beside_the_aim():
    blow = Blow(10, ap=-2, net_hits_add=False, falloff=2)
    beside = Target(U, body=3, armor=6, place=(3.0, 1.0))
    throw = GrenadeThrow(
        actor=A, pool=Pool(5), blow=blow, targets=(Target(T, Pool(2)), beside), scatter=Scatter(2, 2)
    )
    expected, die = defaultdict(float), range(1, 7)
    for (a, p), (d, q), one, two, way in product(hits(5), hits(2), die, die, die):
        off, angle = max(0, one + two - 2 * max(0, a - d)), math.radians(60 * (way - 1))
        dv = 10 - 2 * int(math.hypot(3 - off * math.sin(angle), 1 - off * math.cos(angle)) + 1e-9)
        for resisted, w in hits(7):
            if dv > resisted:
                expected["P" if dv > 4 else "S", dv - resisted] += p * q * w / 216
    assert same(as_table(throw.harm_odds(Chances(throw), beside)), expected)


def test_hits_from_the_table_are_certain_in_the_odds():
    harm = odds_of(
        action(duel(gunner())), Overrides(hits={"attack/1": 4}, faces={"defence/2": (5, 2, 2, 1)})
    ).harm
    assert same(as_table(harm), {("P", 8 - k): p for k, p in hits(11) if k < 8})


def test_the_chance_that_edge_helps():
    attack = Shot(actor=A, pool=Pool(4), blow=Blow(2), targets=(Target(T, Pool(3), body=5),))
    missed = results.roll(attack, TypedDice([5, 2, 2, 2, 5, 5, 2]))
    wounds = sum(p * q for (k, p), (r, q) in product(hits(3), hits(5)) if k >= 2 and 2 + (k - 1) - r > 0)
    assert edge_odds(missed)["attack/1", "reroll"] == pytest.approx(wounds)
    assert edge_odds(missed)["defence/2", "reroll"] == 0
    hit = results.roll(attack, TypedDice([5, 5, 2, 2, 5, 2, 2, 5, 2, 2, 2, 2]))
    chances = edge_odds(hit)
    assert chances["defence/2", "reroll"] == pytest.approx(1 - (2 / 3) ** 2)
    assert chances["resist/2", "reroll"] == pytest.approx(1 - (2 / 3) ** 4)
    assert chances["attack/1", "after"] == pytest.approx(1 - (2 / 3) ** 2)


def test_edge_cannot_help_a_spell_past_its_force_by_a_reroll():
    fight = duel(MAGE, action=("spell", "bolt"), force=1)
    result = results.roll(
        action(fight), Dice(random.Random(1)), Overrides(faces={"attack/1": (5,) + (2,) * 9})
    )
    chances = edge_odds(result)
    assert chances["attack/1", "reroll"] == 0 < chances["attack/1", "after"]


def test_the_best_attack_is_the_best_of_all_that_can_be_set_by_hand():
    fight = duel(gunner(recoil_compensation=5), replace(TARGET, ballistic=12, impact=12))
    ranked = advice.best_attacks(fight, fight.combatants[1])
    assert len(ranked) == 7 * 7  # modes by ammunition; bare hands do not reach
    by_hand = [
        odds_of(action(fight.with_combatant(advice.taking(fight.combatants[1], r.choice)))).harm
        for r in ranked
    ]
    assert by_hand == [each.odds for each in ranked]
    assert ranked[0].odds.drop == pytest.approx(max(harm.drop for harm in by_hand), abs=0.01)
    assert (ranked[0].choice.fire, ranked[0].choice.wide) == ("full", False)
    assert sum(each.choice.ammunition is None for each in ranked) == 7


def test_every_force_has_its_damage_and_drain():
    fight = duel(MAGE, action=("spell", "bolt"))
    forces = advice.by_force(fight, fight.combatants[1])
    assert [(each.force, each.physical_drain) for each in forces] == [(f, f > 5) for f in range(1, 11)]
    assert forces[7].odds.drain.mean == pytest.approx(sum(max(0, 4 - k) * p for k, p in hits(9)))
