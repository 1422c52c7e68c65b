"""What a game shows on top of a scene."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from qdr_desktop.rules.scene.blast import Blast
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.widgets.scene.sketch import Sketch

Layer = Callable[[Sketch], None]


class Marker(NamedTuple):
    """A point of the game's own, such as an aim. `verb` moves it in the context menu: "Aim here"."""

    id: str
    at: Point
    label: str
    verb: str = ""
    shape: Literal["crosshair", "diamond"] = "crosshair"
    follows: bool = False  # it lies on a token, and moves with it


class Impact(NamedTuple):
    number: int
    at: Point
    hit: bool


@dataclass(frozen=True)
class Overlay:
    markers: Sequence[Marker] = ()
    notes: Mapping[str, str] = field(default_factory=dict)  # beside a token, by its id
    fallen: Collection[str] = ()  # tokens that are drawn grey
    actor: str = ""  # the token that acts: an arrowhead
    facing: float = 0.0  # its bearing
    impacts: Sequence[Impact] = ()
    chosen: int | None = None  # the number of the impact that stands out
    blast: Blast | None = None
    also_in_view: Sequence[Point] = ()
    measured: bool = True  # without it there is no scale, and no distance to what is out of view
    ground: Layer | None = None  # under everything; drawn anew only when it no longer compares equal
    shading: Layer | None = None  # over the places and the blast, and under the walls
