"""What stands on the map. Each thing has an `id` that it keeps for life."""

import os
from collections.abc import Sequence
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.phrases import metres
from qdr_desktop.rules.scene.geometry import Point

MAX_TOKENS, MAX_WALLS, MAX_PLACES = 200, 500, 100
MAX_COORDINATE = 1_000_000.0
PICTURE_ID = "picture"

Id = Annotated[str, Meta(min_length=1, max_length=100)]
Name = Annotated[str, Meta(max_length=200)]
Side = Literal["enemy", "friend"]
Length = Annotated[float, Meta(ge=0.01, le=MAX_COORDINATE)]


class SceneError(InputError, ValueError):
    """As a ValueError, it reaches the reader of a file with its words."""


def new_id() -> str:
    return os.urandom(5).hex()


class Token(Struct, frozen=True, forbid_unknown_fields=True):
    id: Id
    name: Name
    at: Point
    side: Side = "enemy"

    @property
    def points(self) -> tuple[Point, ...]:
        return (self.at,)

    def placed(self, points: Sequence[Point]) -> Self:
        return replace(self, at=points[0])


class Wall(Struct, frozen=True, forbid_unknown_fields=True):
    """A lobbed shot flies over it. A blast does not pass through it."""

    id: Id
    start: Point
    end: Point
    name: Name = ""

    @property
    def points(self) -> tuple[Point, ...]:
        return (self.start, self.end)

    def placed(self, points: Sequence[Point]) -> Self:
        return replace(self, start=points[0], end=points[1])


class Place(Struct, frozen=True, forbid_unknown_fields=True):
    """An area. `factor` multiplies the radius of a blast that starts in it: 0 is a dud."""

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


class Scene(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    """Of places that overlap, the last is on top."""

    tokens: tuple[Token, ...] = ()
    walls: tuple[Wall, ...] = ()
    places: tuple[Place, ...] = ()
    picture: Picture | None = None

    def __post_init__(self) -> None:
        if len(self.tokens) > MAX_TOKENS:
            raise SceneError(_("A scene holds at most {most} tokens.").format(most=MAX_TOKENS))
        if len(self.walls) > MAX_WALLS:
            raise SceneError(_("A scene holds at most {most} walls.").format(most=MAX_WALLS))
        if len(self.places) > MAX_PLACES:
            raise SceneError(_("A scene holds at most {most} places.").format(most=MAX_PLACES))
        things = self.things
        if len({thing.id for thing in things}) < len(things):
            raise SceneError(_("Two things in the scene have the same id."))
        if any(abs(n) > MAX_COORDINATE for thing in things for point in thing.points for n in point):
            message = _("Nothing in a scene can lie more than {most} from its middle.")
            raise SceneError(message.format(most=metres(MAX_COORDINATE)))

    @property
    def things(self) -> tuple[Thing, ...]:
        return (*self.tokens, *self.walls, *self.places, *([self.picture] if self.picture else []))

    def find(self, thing_id: str) -> Thing | None:
        return next((thing for thing in self.things if thing.id == thing_id), None)

    def token(self, token_id: str) -> Token | None:
        return next((token for token in self.tokens if token.id == token_id), None)

    def on_side(self, side: Side) -> tuple[Token, ...]:
        return tuple(token for token in self.tokens if token.side == side)

    @staticmethod
    def of(things: Sequence[Thing]) -> "Scene":
        return Scene(
            tuple(thing for thing in things if isinstance(thing, Token)),
            tuple(thing for thing in things if isinstance(thing, Wall)),
            tuple(thing for thing in things if isinstance(thing, Place)),
            next((thing for thing in things if isinstance(thing, Picture)), None),
        )

    def having(self, thing: Thing) -> "Scene":
        """With the thing added, or in the place of the one that has its id."""
        return Scene.of([*({each.id: each for each in self.things} | {thing.id: thing}).values()])

    def without(self, thing_id: str) -> "Scene":
        return Scene.of([thing for thing in self.things if thing.id != thing_id])
