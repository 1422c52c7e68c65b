"""Battle maps in the Universal VTT form, which Dungeondraft and other map makers export."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _, ngettext
from qdr_desktop.phrases import grouped, metres, number, sentences
from qdr_desktop.rules.ballistic.weapons import first_engagement
from qdr_desktop.rules.scene.geometry import ORIGIN, Point, part_within
from qdr_desktop.rules.scene.scene import MAP_WALL_PREFIX, MAX_WALLS, Picture, Scene, Wall
from qdr_desktop.storage.exchange.formats.files import shaped
from qdr_desktop.storage.exchange.formats.picture_files import refuse_unusable_picture
from qdr_desktop.storage.exchange.transfer import Export, ExportedGroup, ExportedPreset
from qdr_desktop.storage.kinds.kind_shot import KIND
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.links import Links
from qdr_desktop.storage.library.pictures import key_of

SQUARE = 1.5  # metres; the file does not say
MOST_POINTS = 100_000  # a cropped map keeps the whole building's walls

_Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]
_Extent = Annotated[float, Meta(ge=0.01, le=10_000)]


class _Spot(Struct):
    """A point of the map, in squares, with y down."""

    x: _Coordinate
    y: _Coordinate


class _Size(Struct):
    x: _Extent
    y: _Extent


class _Resolution(Struct):
    map_size: _Size
    map_origin: _Spot


class _Portal(Struct):
    bounds: tuple[_Spot, _Spot]
    closed: bool = True


class _File(Struct):
    resolution: _Resolution
    image: bytes
    line_of_sight: list[list[_Spot]] = []
    objects_line_of_sight: list[list[_Spot]] = []
    portals: list[_Portal] = []
    lights: Any = None


class BattleMap(NamedTuple):
    """A battle map that has been read.

    `scene` is centred on the origin, and `summary` says what was read and what was not.
    """

    scene: Scene
    picture: bytes
    summary: str


def is_battle_map(data: object) -> bool:
    return isinstance(data, dict) and ("resolution" in data or "line_of_sight" in data)


def _pieces(file: _File) -> Iterator[tuple[_Spot, _Spot, Literal["", "shut", "open"]]]:
    lines = file.line_of_sight + file.objects_line_of_sight
    if sum(map(len, lines)) + 2 * len(file.portals) > MOST_POINTS:
        raise InputError(_("It passes the limit of {most} points.").format(most=grouped(MOST_POINTS)))
    for line in lines:
        for start, end in pairwise(line):
            yield start, end, ""
    for portal in file.portals:
        yield *portal.bounds, "shut" if portal.closed else "open"


def _walls(file: _File, size: Point) -> tuple[list[Wall], bool]:
    """What lies on the picture, in metres from its centre; and whether any lay off it."""
    origin, walls, is_cropped = file.resolution.map_origin, list[Wall](), False
    for first, second, door in _pieces(file):
        whole = [Point(spot.x - origin.x, spot.y - origin.y) for spot in (first, second)]
        if not (part := part_within(whole[0], whole[1], size)):
            is_cropped = True
            continue
        start, end = (Point(x - size.x / 2, size.y / 2 - y).times(SQUARE).rounded(6) for x, y in part)
        if start != end:
            walls.append(Wall(f"{MAP_WALL_PREFIX}{len(walls)}", start, end, door=door))
        if len(walls) > MAX_WALLS:
            raise InputError(_("It passes the limit of {most} walls.").format(most=grouped(MAX_WALLS)))
    return walls, is_cropped


def _summary(picture: Picture, walls: list[Wall]) -> str:
    doors = sum(bool(wall.door) for wall in walls)
    n = len(walls) - doors
    return _("The map is {width} × {height}, at {square} to a square, with {walls} and {doors}.").format(
        width=number(picture.width),
        height=metres(picture.height),
        square=metres(SQUARE),
        walls=ngettext("{n} wall", "{n} walls", n).format(n=grouped(n)),
        doors=ngettext("{n} door", "{n} doors", doors).format(n=grouped(doors)),
    )


def read(data: object) -> BattleMap:
    if not is_battle_map(data):
        raise InputError(_("It is not a battle map in Universal VTT form."))
    file = shaped(data, _File)
    if not file.image:
        raise InputError(_("It holds no picture."))
    refuse_unusable_picture(file.image)
    size = Point(file.resolution.map_size.x, file.resolution.map_size.y)
    picture = Picture(key_of(file.image), ORIGIN, size.x * SQUARE, size.y * SQUARE, size.x)
    walls, is_cropped = _walls(file, size)
    summary = sentences(
        _summary(picture, walls),
        _("Walls that lie off the picture are left out.") if is_cropped else "",
        _("Its lights are not used.") if file.lights else "",
    )
    return BattleMap(Scene.of([picture, *walls]), file.image, summary)


def as_export(battle_map: BattleMap, name: str) -> Export:
    """One scene for the Ballistic Shot tab, with a shooter and a target standing on the map."""
    engagement = first_engagement()
    engagement = engagement.staged(Scene.of([*engagement.scene.tokens, *battle_map.scene.things]))
    preset = ExportedPreset(name, KIND.name, KIND.to_file(engagement.on_the_picture(), Links()))
    group = ExportedGroup(_("Battle maps"), Contents(), [preset])
    return Export([group], [battle_map.picture], [battle_map.summary], opens=True)
