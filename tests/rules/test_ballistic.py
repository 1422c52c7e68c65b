import math
from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from qdr_desktop.rules.ballistic import spotting, words
from qdr_desktop.rules.ballistic.advice import advice, line_advice, plan_for, reach_warning
from qdr_desktop.rules.ballistic.aiming import aiming
from qdr_desktop.rules.ballistic.chances import chances_of
from qdr_desktop.rules.ballistic.engagement import Engagement
from qdr_desktop.rules.ballistic.engagement import shoot as shoot_into
from qdr_desktop.rules.ballistic.impacts import impact_map
from qdr_desktop.rules.ballistic.scale import measure, value_of
from qdr_desktop.rules.ballistic.scenario import Scenario
from qdr_desktop.rules.ballistic.shot import fire
from qdr_desktop.rules.scene.geometry import Point
from tests.support.common import assert_same_odds, enumerate_rolls, with_dice

tenths = st.integers(1, 300).map(lambda n: n / 10)
scenarios = st.builds(
    Scenario,
    pb=st.integers(5, 30),
    lb=st.integers(0, 15),
    level=st.integers(-3, 5),
    difficulty=st.integers(-3, 3),
    stop_at_shooter=st.booleans(),
    lateral_in_metres=st.booleans(),
    open_roll=st.booleans(),
    target=tenths,
    aim=tenths,
    radius=st.sampled_from([0.1, 1, 2.5, 5]),
)


def shoot(*faces, **fields):
    return with_dice(lambda dice: fire(Scenario(**fields), dice), *faces)


def places(impacts, mirror=1):
    found = defaultdict(float)
    for x, y, chance in zip(impacts.x.tolist(), impacts.y.tolist(), impacts.chances.tolist(), strict=True):
        found[round(mirror * x, 6), round(y, 6)] += chance
    return found


def test_the_scale():
    assert [measure(value) for value in (-3, 0, 1, 9, 15, 23)] == [0.5, 1, 1.25, 8, 30, 200]
    assert (value_of(750), value_of(2500)) == (29, 34)
    assert all(value_of(measure(value)) == value for value in range(-60, 61))


@pytest.mark.parametrize(
    ("aim", "pb", "lb", "level", "faces", "expected"),
    [
        (30, 22, 8, 2, (7, 6, 3, 5), (3, 5, 3, -0.8, 27)),
        (50, 20, 5, 0, (4, 4, 3, 3), (0, 14, 25, -8, 25)),
        (100, 20, 5, 0, (2, 5, 6, 6), (-3, 23, 200, 15, -100)),
        (10, 20, 5, 0, (5, 5, 9, 2), (0, 0, 1, 1.5, 9)),
    ],
)
def test_the_worked_examples(aim, pb, lb, level, faces, expected):
    shot = shoot(*faces, aim=aim, pb=pb, lb=lb, level=level)
    assert (shot.ds, shot.eb, shot.short, *shot.impact) == expected
    assert ("out of reach" in words.landing(shot)) == (expected[-1] < 0)


def test_the_switches():
    assert shoot(2, 5, 6, 6, aim=100, pb=20, lb=5, level=0, stop_at_shooter=True).impact == (15, 0)
    assert shoot(7, 6, 3, 5, aim=30, lateral_in_metres=True).impact.x == -2.5
    opened = shoot(10, 10, 3, 10, 1, 10, 2, open_roll=True)
    assert (opened.ds, opened.lateral_roll.value) == (2 + 23 - 11, 8)
    assert shoot(3, 5, aim=30, ds=3).impact == (-0.8, 27)


def test_a_bearing_turns_the_shot():
    assert shoot(7, 6, 3, 5, aim=30, aim_bearing=90).impact == pytest.approx((27, 0.8))


@pytest.mark.parametrize("bearing", [0, 33, -171.3])
def test_the_edge_of_the_effect_is_a_hit(bearing):
    turned = {"aim_bearing": bearing, "target_bearing": bearing}
    engagement = Engagement.of(Scenario(20, 5, 0, aim=10, target=11, radius=2.5, **turned))
    assert with_dice(lambda dice: shoot_into(engagement, dice), 5, 5, 9, 2).hit


@pytest.mark.parametrize(
    ("target", "radius", "pb", "lb", "direct", "better_aim", "better"),
    [
        (15, 3, 18, 6, 0.5076, 17.5, 0.6846),
        (25, 5, 22, 8, 0.7152, 28, 0.8370),
        (150, 10, 33, 10, 0.55, 160, 0.7842),
    ],
)
def test_the_planning_table(target, radius, pb, lb, direct, better_aim, better):
    scenario = Scenario(pb, lb, 2, target=target, radius=radius, aim=target)
    assert impact_map(scenario).hit == pytest.approx(direct)
    assert impact_map(replace(scenario, aim=better_aim)).hit == pytest.approx(better)
    assert aiming(scenario).best_chance >= better - 1e-12


@given(scenarios)
@settings(max_examples=25)
def test_the_map_sums_to_one_and_mirrors(scenario):
    impacts = impact_map(scenario)
    assert impacts.chances.sum() == pytest.approx(1, abs=1e-12)
    assert_same_odds(places(impacts), places(impacts, -1), 0)


@given(scenarios, st.sampled_from([0, 20]))
@settings(max_examples=8)
def test_the_map_agrees_with_the_roller_over_all_dice(scenario, bearing):
    scenario = replace(scenario, aim_bearing=bearing)
    shots, cut = enumerate_rolls(lambda dice: fire(scenario, dice), 0.9e-4)
    impacts, landed = impact_map(scenario), defaultdict(float)
    for shot, chance in shots.items():
        landed[round(shot.impact.x, 6), round(shot.impact.y, 6)] += chance
    assert cut < 0.04 * scenario.open_roll + 1e-12
    assert_same_odds(places(impacts), landed, cut)

    def chance_of(condition):
        return sum(chance for shot, chance in shots.items() if condition(shot))

    assert impacts.hit == pytest.approx(
        chance_of(lambda shot: shot.miss <= scenario.radius + 1e-9), abs=cut + 1e-9
    )
    assert chance_of(lambda shot: shot.miss < impacts.median_miss - 1e-6) < 0.5
    assert chance_of(lambda shot: shot.miss <= impacts.median_miss + 1e-6) >= 0.5 - cut - 1e-9


@given(scenarios)
@settings(max_examples=15)
def test_no_aim_beats_the_best_aim(scenario):
    best = aiming(scenario)
    best_miss = impact_map(replace(scenario, aim=best.best_aim)).median_miss
    aims = [n / 10 for n in range(1, 700)]
    for aim in aims:
        other = impact_map(replace(scenario, aim=aim))
        assert other.hit <= best.best_chance + 1e-12
        assert other.hit < best.best_chance * (1 - 1e-13) or other.median_miss >= best_miss - 1e-8


def test_advice_and_warnings():
    def advice(**fields):
        scenario = Scenario(**fields)
        best = aiming(scenario)
        text = line_advice(scenario.target, impact_map(scenario).hit, best.best_aim, best.best_chance)
        return text.replace("\u00a0", " ")

    assert advice() == "Aim 3 m behind the target: 84 % instead of 72 %."
    assert advice(target=5000).startswith("Unreachable")
    assert advice(target=70).startswith("Aim")
    assert [bool(reach_warning(Scenario(target=target))) for target in (60, 61)] == [False, True]


@pytest.mark.parametrize(
    ("faces", "illusion", "aside", "distance"),
    [
        ((5, 5, 2, 1, 1, 2), 0, -4, 112.5),
        ((5, 5, 3, 3, 4, 4), 0, 4, 87.5),
        ((1, 10, 1, 2, 9, 2), 0, 25, 50),
        ((5, 5, 2, 1, 1, 2), -20, -4, 92.5),
        ((1, 10, 1, 2, 9, 2), -50, 25, 25),
        ((1, 10, 2, 1, 9, 2), 50, 25, 225),
    ],
)
def test_the_estimate_covers_distance_direction_and_illusion(faces, illusion, aside, distance):
    engagement = replace(Engagement.of(Scenario(target=100, target_bearing=40)), illusion=illusion)
    estimate = with_dice(lambda dice: spotting.estimate(engagement, dice), *faces)
    assert estimate.believed_distance == pytest.approx(distance)
    assert estimate.bearing == pytest.approx(40 + math.degrees(math.atan2(aside, 100)), abs=0.05)
    assert abs(estimate.bearing - 40) <= 14


def test_the_call():
    heard = spotting.call(shoot(4, 4, 3, 3, aim=50, pb=20, lb=5, level=0, target=50))
    assert words.call_words(heard) == "It fell well short, and well to the left"


def fired_at_belief(belief, bearing=0.0, **fields):
    engagement = spotting.believing(Engagement.of(Scenario(**fields)), belief, bearing)
    return replace(engagement, correction=spotting.next_correction(engagement))


@pytest.mark.parametrize(("target", "radius"), [(8, 5), (21, 5), (25, 1), (150, 10), (400, 20), (3000, 20)])
@pytest.mark.parametrize("share", [-0.4, -0.3, -0.2, -0.12, -0.08, 0.08, 0.12, 0.2, 0.3])
def test_the_correction_that_answers_a_call_takes_off_most_of_a_miss(target, radius, share):
    """The belief is right, and the shot falls off by a share of the distance, in depth and to the side."""
    before, miss = fired_at_belief(target, target=target, radius=radius), share * target
    shot = replace(shoot(5, 5, 5, 5, target=target, radius=radius), impact=Point(miss, target + miss))
    heard = spotting.call(shot)
    after = spotting.corrected(before, -heard.along, -heard.across)
    steps = (after.aim - target, target * math.tan(math.radians(after.aim_bearing)))
    assert all(0.45 <= -step / miss <= 2.05 for step in steps)


def test_8_m_short_at_21_m_is_well_short_and_is_cured():
    shot = replace(shoot(5, 5, 5, 5, target=21), impact=Point(0, 13))
    assert words.call_words(spotting.call(shot)) == "It fell well short"
    assert spotting.corrected(fired_at_belief(21, target=21), 2, 0).aim == 30


def test_a_shot_allows_one_correction_which_can_be_changed_and_never_adds_up():
    unfired = spotting.believing(Engagement.of(Scenario()), 28, 0)
    assert spotting.corrected(unfired, 1, 0) == unfired
    fired = replace(fired_at_belief(28), aim=31)
    once = spotting.corrected(fired, 1, 0)
    assert (once.belief, once.aim) == (32, 35)
    assert spotting.corrected(once, 1, 0) == once
    assert spotting.corrected(spotting.corrected(once, -2, 1), 0, 0) == fired


@pytest.mark.parametrize(
    ("belief", "expected"),
    [
        (17, "near: aim at it"),
        (18, "far: aim a little behind"),
        (60, "far: aim"),
        (61, "probably out of reach"),
    ],
)
def test_the_players_advice_follows_from_the_belief_alone(belief, expected):
    (told,) = {words.player_advice(fired_at_belief(belief, target=target)) for target in (5, 500)}
    assert expected in told
    assert "reach about 60" in told


def test_aiming_behind_the_belief_makes_up_for_an_average_shortfall():
    # Measure(2 × 14 − 22 − 2) is 2.5 m.
    assert [spotting.aiming_behind(fired_at_belief(25), n).aim for n in range(3)] == [25, 27.5, 30]


def test_the_maximum_aim_drops_an_average_shot_at_the_shooters_feet():
    assert Scenario().maximum_aim == 250
    assert shoot(5, 5, 5, 5, aim=250, pb=22, level=2).local.y == 0


@pytest.mark.parametrize("target", [120, 300, 2000])
def test_the_best_aim_never_turns_its_back_on_a_far_target(target):
    engagement = Engagement.of(Scenario(target=target, aim=target))
    arguments = (engagement.scenario, engagement.shooter.at, engagement.scene)
    plan = plan_for(*arguments)
    assert not plan.is_worth_taking or abs(plan.best.bearing) <= 46
    if target >= 300:
        assert advice(engagement, chances_of(*arguments), plan).startswith("Out of reach")


def test_the_aim_follows_the_target_until_it_is_moved():
    following = Engagement.of(Scenario()).with_target_at(40, 10)
    assert (following.aim, following.aim_bearing) == (40, 10)
    typed = replace(following, aim=30.0)
    for distance in (3, 30, 300):
        typed = typed.with_target_at(distance, 10)
    assert typed.aim == 30
    assert typed.aimed_at_target().with_target_at(12, 0).aim == 12


def test_the_aim_stays_on_the_ground_when_the_shooter_moves():
    before = Engagement.of(Scenario(aim=28, target=24))
    after = before.staged(before.scene.having(replace(before.shooter, at=before.on_map(7, -90))))
    assert (after.scenario.target, after.on_map(after.aim, after.aim_bearing)) == (
        25,
        pytest.approx((0, 28), abs=1e-6),
    )
