"""The scene and its blasts, against a plain account of the rule in exact fractions."""

import math
import random
from fractions import Fraction
from itertools import product

import msgspec
import pytest
from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.odds.budget import Budget
from qdr_desktop.rules.ballistic.best_aim import best_aim
from qdr_desktop.rules.ballistic.chances import chances_of
from qdr_desktop.rules.ballistic.scenario import Scenario
from qdr_desktop.rules.ballistic.shot import fire
from qdr_desktop.rules.scene.blast import Projectile, blast_at, outline
from qdr_desktop.rules.scene.editing import laid_on, moved, new_token, rectangle, rescaled
from qdr_desktop.rules.scene.geometry import ORIGIN, Point
from qdr_desktop.rules.scene.scene import Picture, Place, Scene, Token, Wall
from qdr_desktop.rules.scene.words import consequence
from tests.support.common import enumerate_rolls

GANG = (
    Token("a", "Ganger 1", Point(-2.1, 24.3)),
    Token("b", "Ganger 2", Point(1.2, 26.4)),
    Token("c", "Ganger 3", Point(4.3, 25.2)),
    Token("d", "Wisp", Point(-3.2, 19.1), "friend"),
)
WALL = Wall("w", Point(-6.05, 22.2), Point(6.1, 22.35))


def area(name, x1, y1, x2, y2, factor=1.0):
    return Place(name, name, rectangle(Point(x1, y1), Point(x2, y2)), factor)


def random_scene(seed, tokens=5, walls=7, places=2):
    """On whole metres, so that impacts meet edges, walls and their ends."""
    draw = random.Random(seed)

    def spot():
        return Point(draw.randint(-7, 7), draw.randint(8, 20))

    return Scene(
        tuple(Token(f"t{n}", "", spot(), "friend" if n % 3 == 2 else "enemy") for n in range(tokens)),
        tuple(Wall(f"w{n}", spot(), spot()) for n in range(walls)),
        tuple(area(f"p{n}", *spot(), *spot(), draw.choice([0, 0.5, 1, 2])) for n in range(places)),
    )


def plainly_caught(scene, radius, impact, token):
    def turn(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    def exact(point):
        return [Fraction(str(round(n, 10))) for n in point]

    p, t, factor = exact(impact), exact(token.at), 1
    for place in scene.places:
        xs, ys = zip(*place.corners, strict=True)
        if min(xs) <= p[0] <= max(xs) and min(ys) <= p[1] <= max(ys):
            factor = place.factor
    if not factor or (p[0] - t[0]) ** 2 + (p[1] - t[1]) ** 2 > (radius * factor) ** 2:
        return False
    ends = [map(exact, wall.points) for wall in scene.walls]
    return not any(turn(a, b, p) * turn(a, b, t) < 0 >= turn(p, t, a) * turn(p, t, b) for a, b in ends)


@pytest.mark.parametrize(
    ("walls", "aim", "bearing", "caught", "score"),
    [
        ((), 25, 0, [0.7345, 0.6133, 0.4655, 0.3788], 1.4345),
        ((WALL,), 25, 0, [0.5490, 0.5431, 0.4085, 0.2701], 1.2305),
        ((WALL,), 28, 2, [0.7459, 0.7800, 0.7284, 0.0847], 2.1696),
    ],
)
def test_the_worked_scene(walls, aim, bearing, caught, score):
    chances = chances_of(Scenario(aim=aim, aim_bearing=bearing), ORIGIN, Scene(GANG, walls))
    assert list(chances.caught.values()) == pytest.approx(caught)
    assert chances.score == pytest.approx(score)


@pytest.mark.parametrize("seed", range(6))
def test_a_blast_catches_whom_the_plain_rule_does(seed):
    scene = random_scene(seed, walls=3 + 2 * seed)
    for impact in map(Point._make, product(range(-7, 8), range(8, 21, 2))):
        caught = {effect.token_id for effect in blast_at(scene, impact, Projectile(5)).caught()}
        assert caught == {token.id for token in scene.tokens if plainly_caught(scene, 5, impact, token)}


@pytest.mark.parametrize("bearing", [0, 7.5])
def test_the_chances_agree_with_the_roller_over_all_dice(bearing):
    scene, shooter, scenario = (
        random_scene(11),
        Point(1, -2),
        Scenario(pb=18, lb=5, aim=18, aim_bearing=bearing),
    )
    impacts, _ = enumerate_rolls(lambda dice: fire(scenario, dice).impact.plus(shooter))
    expected = {
        token.id: sum(chance for at, chance in impacts.items() if plainly_caught(scene, 5, at, token))
        for token in scene.tokens
    }
    assert any(expected.values())
    assert chances_of(scenario, shooter, scene).caught == pytest.approx(expected)


@pytest.mark.parametrize(
    ("seed", "fields"),
    [
        (1, {}),
        (2, {"stop_at_shooter": True, "pb": 14}),
        (3, {"lateral_in_metres": True}),
        (4, {"open_roll": True}),
    ],
)
def test_no_aim_on_the_grid_beats_the_best(seed, fields):
    scene, scenario = random_scene(seed, tokens=3, walls=3, places=1), Scenario(radius=3, **fields)

    def score(aim, bearing):
        return chances_of(replace(scenario, aim=aim, aim_bearing=bearing), ORIGIN, scene).score

    with Budget():
        best = best_aim(scenario, ORIGIN, scene)
    assert best.proven
    assert best.score == pytest.approx(score(best.distance, best.bearing), abs=1e-12)
    around = product(range(-6, 7), range(-6, 7))
    aims = [(max(0.5, round(best.distance) + a / 2), round(best.bearing) + b) for a, b in around]
    aims += product([n / 2 for n in range(14, 56, 2)], range(-42, 43, 3))
    assert max(score(*aim) for aim in aims) <= best.score + 1e-10


@pytest.mark.parametrize(
    ("target", "radius", "pb", "lb", "least"),
    [(15, 3, 18, 6, 0.6846), (25, 5, 22, 8, 0.8370), (150, 10, 33, 10, 0.7842)],
)
def test_one_enemy_scores_at_least_the_best_chance_along_the_line(target, radius, pb, lb, least):
    scene = Scene((Token("a", "", Point(0, target).turned(33.33)),))
    assert best_aim(Scenario(pb, lb, radius=radius), ORIGIN, scene).score >= least - 1e-12


def test_a_search_that_runs_out_of_budget_says_so():
    with Budget(0.05):
        best = best_aim(Scenario(), ORIGIN, Scene(GANG, (WALL,)))
    assert not best.proven
    assert best.score > 1.2305


def test_the_consequence_in_words():
    tokens = (Token("a", "Ganger 1", Point(1.2, 0)), Token("b", "Ganger 2", Point(-3, 0)))
    scene = Scene(
        (*tokens, Token("k", "Kestrel", Point(0, -25), "friend")),
        (Wall("w", Point(-1, -4), Point(-1, 4)),),
        (area("the canal", -9, -9, 9, 9, 0), area("the roof", -2, -2, 2, 2)),
    )

    def told(x, y):
        return consequence(blast_at(scene, Point(x, y), Projectile(5, 10, 1))).replace("\u00a0", " ")

    assert told(0, 0) == (
        "It lands on the roof: Ganger 1 takes 9 damage, 1.2 m from the blast; "
        "Ganger 2 is sheltered by a wall."
    )
    assert "Ganger 1 takes 9 damage, 1.9 m from" in told(-0.76, 0)
    assert told(-3, 0) == "It lands in the canal: a dud."
    assert told(0, -22) == "Kestrel takes 7 damage, 3 m from the blast."


def test_a_corner_does_not_leak():
    walls = (Wall("a", Point(-1, 3), Point(1, 1)), Wall("b", Point(1, 1), Point(3, -2)))
    (effect,) = blast_at(Scene((Token("t", "", Point(2, 2)),), walls), ORIGIN, Projectile(5)).effects
    assert effect.fate == "sheltered"


def test_the_outline_stops_at_a_wall():
    edge = outline((Wall("w", Point(-1, 2), Point(1, 2)),), ORIGIN, 5)
    for point in edge:
        behind = abs(point.bearing) < math.degrees(math.atan(0.5))
        assert (point.y if behind else point.distance) == pytest.approx(2 if behind else 5)


@pytest.mark.parametrize(
    ("most", "make", "words"),
    [
        (200, lambda n: Token(str(n), "", ORIGIN), "200 tokens"),
        (5000, lambda n: Wall(str(n), ORIGIN, Point(1, 1)), "5,000 walls"),
        (100, lambda n: area(str(n), 0, 0, 1, 1), "100 places"),
    ],
)
def test_the_limits_hold_for_edits_and_for_files(most, make, words):
    full = Scene.of([make(n) for n in range(most)])
    with pytest.raises(InputError, match=words):
        full.having(make(most))
    with pytest.raises(msgspec.ValidationError, match=words):
        msgspec.convert({words.split()[1]: msgspec.to_builtins([make(n) for n in range(most + 1)])}, Scene)
    assert msgspec.json.decode(msgspec.json.encode(full), type=Scene) == full


def test_new_tokens_continue_the_numbering():
    assert new_token(Scene(GANG), "enemy", ORIGIN).name == "Ganger 4"
    assert new_token(Scene(GANG), "friend", ORIGIN).name == "Friend 1"


def test_only_a_shut_door_shelters():
    door, token = Wall("d", Point(-1, 1), Point(1, 1), door="shut"), Token("t", "", Point(0, 2))
    shut = Scene((token,), (door,))
    opened = shut.having(door.swung())
    assert [blast_at(each, ORIGIN, Projectile(5)).effects[0].fate for each in (shut, opened)] == [
        "sheltered",
        "caught",
    ]
    assert (opened.walls, opened.having(opened.find("d").swung())) == ((), shut)


def test_a_maps_walls_move_scale_and_go_with_its_picture_and_the_users_own_stay():
    picture = Picture("hash", ORIGIN, 6, 6, squares=4)
    battle_map = Scene(walls=(Wall("map-0", Point(-3, 0), Point(3, 0)),), picture=picture)
    own = Scene((Token("a", "", Point(10, 10)),), (WALL,))
    scene = laid_on(laid_on(own, battle_map), battle_map)
    assert [wall.points for wall in scene.walls] == [WALL.points, ((7, 10), (13, 10))]
    assert moved(scene, scene.picture, Point(1, 2)).walls[1].points == ((8, 12), (14, 12))
    larger = rescaled(scene, 2, Point(10, 10), picture_only=True)
    assert [wall.points for wall in larger.walls] == [WALL.points, ((4, 10), (16, 10))]
    assert scene.without("picture") == own


def test_scaling_takes_the_picture_alone_or_everything():
    scene = Scene((Token("a", "", Point(3, 1)),), picture=Picture("hash", Point(2, 2), 4, 2))
    alone, together = (rescaled(scene, 3, Point(1, 1), picture_only=only) for only in (True, False))
    assert alone.picture == together.picture == Picture("hash", Point(4, 4), 12, 6)
    assert (alone.tokens[0].at, together.tokens[0].at) == ((3, 1), (7, 1))
