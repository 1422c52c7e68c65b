"""One blast: where it goes off, what it does to each token, and its shape."""

import math
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from qdr_desktop.odds.lazy import np
from qdr_desktop.rules.scene.cover import cover_of, place_at, wall_segments
from qdr_desktop.rules.scene.geometry import EDGE_TOLERANCE, Point, distances_to_segments
from qdr_desktop.rules.scene.scene import Name, Scene, Side, Wall

Fate = Literal["caught", "sheltered", "clear"]
_RAYS = 90
_CLEAR_NAMED = 5


class Projectile(NamedTuple):
    """What is thrown or fired.

    `damage` is that at the centre, and `loss` comes off it for each whole metre.
    """

    radius: float
    damage: int | None = None
    loss: int = 0

    def damage_at(self, distance: float) -> int | None:
        if self.damage is None:
            return None
        return max(0, self.damage - self.loss * math.floor(distance + EDGE_TOLERANCE))


class Effect(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What a blast did to one token, under the name that it had then. Sheltered is behind a wall."""

    known_by = ("name",)

    token_id: str
    name: Name
    side: Side
    fate: Fate
    distance: Annotated[float, Meta(ge=0)]
    damage: int | None = None


class Blast(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`radius` has the place's factor in it, so a dud's is 0. `effects` come nearest first.

    Where more than a few are clear, they have no effects, and are only counted in `others_clear`.
    """

    at: Point
    radius: Annotated[float, Meta(ge=0, le=1e6)]
    effects: tuple[Effect, ...] = ()
    place: Name | None = None
    others_clear: int = 0

    def caught(self, side: Side | None = None) -> list[Effect]:
        return [each for each in self.effects if each.fate == "caught" and side in (None, each.side)]


def blast_at(scene: Scene, at: Point, projectile: Projectile) -> Blast:
    exposures = cover_of(scene, projectile.radius).exposures(np.array([at.x], float), np.array([at.y], float))
    effects = []
    for token, (within, caught) in zip(scene.tokens, exposures, strict=True):
        distance = round(math.dist(at, token.at), 9)
        fate: Fate = "caught" if len(caught) else "sheltered" if len(within) else "clear"
        damage = projectile.damage_at(distance) if fate == "caught" else None
        effects.append(Effect(token.id, token.name, token.side, fate, distance, damage))
    effects.sort(key=lambda effect: effect.distance)
    if sum(effect.fate == "clear" for effect in effects) > _CLEAR_NAMED:
        effects = [effect for effect in effects if effect.fate != "clear"]
    place = place_at(scene, at)
    radius = projectile.radius * place.factor if place else projectile.radius
    return Blast(at, radius, tuple(effects), place.name if place else None, len(scene.tokens) - len(effects))


def outline(walls: tuple[Wall, ...], at: Point, radius: float) -> list[Point]:
    """The edge of the ground that a blast reaches, for drawing."""
    segments = wall_segments(walls)
    x1, y1, x2, y2 = (segments[distances_to_segments(at.x, at.y, segments) <= radius] - (*at, *at)).T
    ends = np.arctan2(np.concatenate([y1, y2]), np.concatenate([x1, x2]))
    angles = np.sort(np.concatenate([np.linspace(-math.pi, math.pi, _RAYS), ends - 1e-6, ends + 1e-6]))
    across, up = np.cos(angles), np.sin(angles)
    with np.errstate(divide="ignore", invalid="ignore"):  # a ray along a wall never meets it
        slant = np.outer(across, y2 - y1) - np.outer(up, x2 - x1)
        far, share = (x1 * y2 - y1 * x2) / slant, (np.outer(up, x1) - np.outer(across, y1)) / slant
    met = (far > EDGE_TOLERANCE) & (share >= 0) & (share <= 1)
    lengths = np.where(met, far, radius).min(axis=1, initial=radius)
    return list(map(Point, (at.x + lengths * across).tolist(), (at.y + lengths * up).tolist()))
