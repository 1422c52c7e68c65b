"""What stands on the map. Each thing has an `id` that it keeps for life."""

import os
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Literal, Self, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.phrases import grouped, metres
from qdr_desktop.rules.scene.geometry import Point

MAX_TOKENS, MAX_WALLS, MAX_PLACES = 200, 5000, 100
MAX_COORDINATE = 1_000_000.0
PICTURE_ID = "picture"
MAP_WALL_PREFIX = "map-"  # begins the id of a wall that came with the picture

Id = Annotated[str, Meta(min_length=1, max_length=100)]
Name = Annotated[str, Meta(max_length=200)]
Side = Literal["enemy", "friend"]
Length = Annotated[float, Meta(ge=0.01, le=MAX_COORDINATE)]


class SceneError(InputError, ValueError):
    """A scene is not valid. Being a ValueError, it keeps its words when a file is decoded."""


def new_id() -> str:
    return os.urandom(5).hex()


class Token(Struct, frozen=True, forbid_unknown_fields=True):
    known_by = ("id",)

    id: Id
    name: Name
    at: Point
    side: Side = "enemy"

    @property
    def points(self) -> tuple[Point, ...]:
        return (self.at,)

    def placed(self, points: Sequence[Point]) -> Self:
        return replace(self, at=points[0])


class Wall(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    """A lobbed shot flies over it. A blast does not pass through it, unless it is an open door."""

    known_by = ("id",)

    id: Id
    start: Point
    end: Point
    name: Name = ""
    door: Literal["", "shut", "open"] = ""

    @property
    def came_with_picture(self) -> bool:
        return self.id.startswith(MAP_WALL_PREFIX)

    def swung(self) -> Self:
        """Opens a shut door, and shuts an open one."""
        return replace(self, door="open" if self.door == "shut" else "shut")

    @property
    def points(self) -> tuple[Point, ...]:
        return (self.start, self.end)

    def placed(self, points: Sequence[Point]) -> Self:
        return replace(self, start=points[0], end=points[1])


class Place(Struct, frozen=True, forbid_unknown_fields=True):
    """An area. `factor` multiplies the radius of a blast that starts in it: 0 is a dud."""

    known_by = ("id",)

    id: Id
    name: Name
    corners: Annotated[tuple[Point, ...], Meta(min_length=3, max_length=16)]
    factor: Annotated[float, Meta(ge=0, le=10)] = 1.0

    @property
    def points(self) -> tuple[Point, ...]:
        return self.corners

    def placed(self, points: Sequence[Point]) -> Self:
        return replace(self, corners=tuple(points))


class Picture(Struct, frozen=True, forbid_unknown_fields=True):
    """A battle map: the hash under which the library holds its file, and where it lies."""

    hash: Id
    centre: Point
    width: Length
    height: Length
    squares: Annotated[float, Meta(gt=0, le=MAX_COORDINATE)] | None = None  # across, if its grid is known

    @property
    def id(self) -> str:
        return PICTURE_ID

    @property
    def points(self) -> tuple[Point, ...]:
        """The lower left and the upper right corner."""
        half = Point(self.width / 2, self.height / 2)
        return (self.centre.minus(half), self.centre.plus(half))

    def placed(self, points: Sequence[Point]) -> Self:
        low, high = points
        width, height = (round(length, 6) for length in high.minus(low))
        if not 0.01 <= min(width, height) <= max(width, height) <= MAX_COORDINATE:
            message = _("Each side of the picture must measure from {least} to {most}.")
            raise SceneError(message.format(least=metres(0.01), most=metres(MAX_COORDINATE)))
        return replace(self, centre=low.plus(high).times(0.5), width=width, height=height)


Thing = Token | Wall | Place | Picture
T = TypeVar("T")


def _refuse_far_points(things: Sequence[Thing]) -> None:
    if any(abs(n) > MAX_COORDINATE for thing in things for point in thing.points for n in point):
        message = _("Nothing in a scene can lie more than {most} from its middle.")
        raise SceneError(message.format(most=metres(MAX_COORDINATE)))


@lru_cache(maxsize=4 * MAX_WALLS)
def _checked_id(wall: Wall) -> str:
    _refuse_far_points([wall])
    return wall.id


@lru_cache(maxsize=8)
def _walls_by_id(walls: tuple[Wall, ...]) -> dict[str, Wall]:
    """Checks the walls too. Both steps are cached, since each move of a drag makes a new scene."""
    return dict(zip(map(_checked_id, walls), walls, strict=True))


def _exchanged(things: tuple[T, ...], old: T, new: T) -> tuple[T, ...]:
    index = things.index(old)
    return (*things[:index], new, *things[index + 1 :])


class Scene(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    """All that is on a map.

    `walls` is all that stops a blast, shut doors included. Of places that overlap, the last is on top.
    """

    tokens: tuple[Token, ...] = ()
    walls: tuple[Wall, ...] = ()
    places: tuple[Place, ...] = ()
    picture: Picture | None = None
    open_doors: tuple[Wall, ...] = ()

    def __post_init__(self) -> None:
        if len(self.tokens) > MAX_TOKENS:
            raise SceneError(_("A scene holds at most {most} tokens.").format(most=MAX_TOKENS))
        if len(self.walls_and_doors) > MAX_WALLS:
            raise SceneError(_("A scene holds at most {most} walls.").format(most=grouped(MAX_WALLS)))
        if len(self.places) > MAX_PLACES:
            raise SceneError(_("A scene holds at most {most} places.").format(most=MAX_PLACES))
        others, walls = self.all_but_walls, _walls_by_id(self.walls_and_doors)
        other_ids = {thing.id for thing in others if thing.id not in walls}
        if len(other_ids) + len(walls) < len(others) + len(self.walls_and_doors):
            raise SceneError(_("Two things in the scene have the same id."))
        _refuse_far_points(others)

    @property
    def walls_and_doors(self) -> tuple[Wall, ...]:
        return self.walls + self.open_doors

    @property
    def all_but_walls(self) -> tuple[Thing, ...]:
        return (*self.tokens, *self.places, *([self.picture] if self.picture else []))

    @property
    def things(self) -> tuple[Thing, ...]:
        return (*self.tokens, *self.walls_and_doors, *self.places, *([self.picture] if self.picture else []))

    def find(self, thing_id: str) -> Thing | None:
        other = next((thing for thing in self.all_but_walls if thing.id == thing_id), None)
        return other or _walls_by_id(self.walls_and_doors).get(thing_id)

    def token(self, token_id: str) -> Token | None:
        return next((token for token in self.tokens if token.id == token_id), None)

    def on_side(self, side: Side) -> tuple[Token, ...]:
        return tuple(token for token in self.tokens if token.side == side)

    @staticmethod
    def of(things: Sequence[Thing]) -> "Scene":
        walls = [thing for thing in things if isinstance(thing, Wall)]
        return Scene(
            tuple(thing for thing in things if isinstance(thing, Token)),
            tuple(wall for wall in walls if wall.door != "open"),
            tuple(thing for thing in things if isinstance(thing, Place)),
            next((thing for thing in things if isinstance(thing, Picture)), None),
            tuple(wall for wall in walls if wall.door == "open"),
        )

    def having(self, thing: Thing) -> "Scene":
        """Returns the scene with the thing added, or in the place of the one that has its id."""
        old = self.find(thing.id)
        if isinstance(old, Token) and isinstance(thing, Token):  # a drag must not sort all the walls anew
            tokens = _exchanged(self.tokens, old, thing)
            return Scene(tokens, self.walls, self.places, self.picture, self.open_doors)
        if isinstance(old, Wall) and isinstance(thing, Wall) and "open" not in (old.door, thing.door):
            walls = _exchanged(self.walls, old, thing)
            return Scene(self.tokens, walls, self.places, self.picture, self.open_doors)
        return Scene.of([*({each.id: each for each in self.things} | {thing.id: thing}).values()])

    def without(self, thing_id: str) -> "Scene":
        """Returns the scene without that thing. A picture takes the walls that came with it along."""
        things = [thing for thing in self.things if thing.id != thing_id]
        if thing_id == PICTURE_ID:
            things = [thing for thing in things if not is_part_of_map(thing)]
        return Scene.of(things)


def is_part_of_map(thing: Thing) -> bool:
    """Whether it is the picture, or a wall that came with it. These move and scale as one."""
    return isinstance(thing, Picture) or (isinstance(thing, Wall) and thing.came_with_picture)
