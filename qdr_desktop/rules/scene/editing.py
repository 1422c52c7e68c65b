"""Making, moving and scaling the things of a scene."""

import re

from qdr_desktop.i18n import _
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.rules.scene.scene import (
    PICTURE_ID,
    Picture,
    Place,
    Scene,
    Side,
    Thing,
    Token,
    is_part_of_map,
    new_id,
)


def _unused(pattern: str, first: int, scene: Scene) -> str:
    """`pattern` with the first number for its {n} that gives a new name."""
    taken = {token.name for token in scene.tokens} | {place.name for place in scene.places}
    names = (pattern.replace("{n}", str(n)) for n in range(first, first + len(taken) + 1))
    return next(name for name in names if name not in taken)


def new_token(scene: Scene, side: Side, at: Point) -> Token:
    """Makes a token that is named after the last of its side: "Ganger 2" follows "Ganger 1"."""
    others = scene.on_side(side)
    if others and (numbered := re.fullmatch(r"(.{1,150} )([0-9]{1,6})", others[-1].name)):
        name = _unused(numbered[1] + "{n}", int(numbered[2]), scene)
    elif side == "enemy":
        name = _unused(_("Enemy {n}"), len(others) + 1, scene)
    else:
        name = _unused(_("Friend {n}"), 1, scene)
    return Token(new_id(), name, at, side)


def rectangle(corner: Point, opposite: Point) -> tuple[Point, ...]:
    return (corner, Point(opposite.x, corner.y), opposite, Point(corner.x, opposite.y))


def new_place(scene: Scene, corner: Point, opposite: Point) -> Place:
    name = _unused(_("Place {n}"), len(scene.places) + 1, scene)
    return Place(new_id(), name, rectangle(corner, opposite))


def shifted(thing: Thing, by: Point, corner: int | None = None) -> Thing:
    """Returns the thing moved as a whole, or with only the point `corner` moved."""
    points = enumerate(thing.points)
    return thing.placed([point.plus(by).rounded(9) if corner in (None, n) else point for n, point in points])


def moved(scene: Scene, thing: Thing, by: Point, corner: int | None = None) -> Scene:
    """Returns the scene with the thing moved. The picture takes its walls along."""
    if isinstance(thing, Picture):
        return Scene.of([shifted(each, by) if is_part_of_map(each) else each for each in scene.things])
    return scene.having(shifted(thing, by, corner))


def laid_on(scene: Scene, battle_map: Scene) -> Scene:
    """The scene with the map's picture and walls, centred under its tokens. An earlier map makes way."""
    picture = battle_map.picture
    assert picture
    xs, ys = zip(*(token.at for token in scene.tokens), strict=True) if scene.tokens else ([0], [0])
    by = Point((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2).minus(picture.centre).rounded(1)
    coming = [shifted(thing, by) for thing in battle_map.things if is_part_of_map(thing)]
    return Scene.of([*scene.without(PICTURE_ID).things, *coming])


def scaled(thing: Thing, factor: float, about: Point) -> Thing:
    return thing.placed([point.minus(about).times(factor).plus(about).rounded(6) for point in thing.points])


def rescaled(scene: Scene, factor: float, about: Point, *, picture_only: bool) -> Scene:
    return Scene.of(
        [
            scaled(thing, factor, about) if is_part_of_map(thing) or not picture_only else thing
            for thing in scene.things
        ]
    )
