"""The scene at the table: who shoots what at whom, and every impact so far."""

import math
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.ballistic.scenario import Bearing, Scenario, Shooting, allowed_distance
from qdr_desktop.rules.ballistic.shot import Shot, fire
from qdr_desktop.rules.scene.blast import Blast, Projectile, blast_at
from qdr_desktop.rules.scene.geometry import ORIGIN, Point, plain_bearing, towards
from qdr_desktop.rules.scene.scene import Id, Name, Scene, Token, new_id

MAX_IMPACTS = 1000
_FARTHEST_IMPACT = 1e200  # only hundreds of tens, typed into an open roll, pass it

Damage = Annotated[int, Meta(ge=0, le=10_000)]
Grade = Annotated[int, Meta(ge=-2, le=2)]


class Landing(Struct, frozen=True, forbid_unknown_fields=True, tag="landing", dict=True):
    """A shot and its consequence. `shooter` is where it was fired from, and `enemies` how many there were."""

    known_by = ("id",)

    id: Id
    shooter: Point
    enemies: int
    shot: Shot
    blast: Blast

    @cached_property
    def hit(self) -> bool:
        return bool(self.blast.caught("enemy"))


class Correction(Struct, frozen=True, forbid_unknown_fields=True):
    """The one correction that a shot allows. It can be changed until the next shot, and never adds up.

    `believed` is where on the map the belief lay when the shot was fired. `along` and `across` are 0,
    ±1 (a little) or ±2 (much); + is farther or to the right.
    """

    believed: Point
    along: Grade = 0
    across: Grade = 0


class Engagement(Shooting, frozen=True, kw_only=True, dict=True):
    """The Shot tab's state: a scene, a shooter and a weapon.

    The target is the enemy that is estimated, and that the spotter's calls refer to.
    """

    scene: Scene
    shooter_id: Id = "shooter"
    target_id: str = "target"
    typed_bearing: Bearing = 0.0  # the target's, which stays 270 and does not turn into −90
    projectile_name: Name = ""
    damage: Damage | None = None
    loss: Damage = 0
    illusion: Annotated[int, Meta(ge=-50, le=50)] = 0  # per cent
    belief_bearing: Bearing = 0.0
    estimated: Point | None = None  # where the target stood, seen from the shooter, at the last estimate
    impacts: tuple[Landing, ...] = ()
    aim_follows: bool = True  # false once the target has moved while the aim lay elsewhere
    behind: Annotated[int, Meta(ge=0, le=2)] = 0  # the player aims at the belief, a little or well behind it
    correction: Correction | None = None

    @staticmethod
    def of(scenario: Scenario) -> "Engagement":
        """Sets up the scenario with one shooter and one target on open ground."""
        shooter = Token("shooter", _("Shooter"), ORIGIN, "friend")
        return Engagement(
            **{name: getattr(scenario, name) for name in Shooting.__struct_fields__},
            scene=Scene((shooter, Token("target", _("Target"), scenario.target_point))),
            typed_bearing=scenario.target_bearing,
            belief_bearing=scenario.target_bearing if scenario.belief else 0.0,
        )

    @property
    def shooter(self) -> Token:
        """Two windows' edits can merge into a scene without it. The shot then comes from the origin."""
        return self.scene.token(self.shooter_id) or Token(self.shooter_id, "", ORIGIN, "friend")

    @cached_property
    def target(self) -> Token | None:
        enemies = self.scene.on_side("enemy")
        return next((each for each in enemies if each.id == self.target_id), enemies[0] if enemies else None)

    @property
    def projectile(self) -> Projectile:
        return Projectile(self.radius, self.damage, self.loss)

    @cached_property
    def scenario(self) -> Scenario:
        """The shot as seen from the shooter. With no enemy, the aim is the target."""
        distance, bearing = self.sight(self.target.at) if self.target else (self.aim, self.aim_bearing)
        if abs(math.remainder(bearing - self.typed_bearing, 360)) < 1e-6:
            bearing = self.typed_bearing
        fields = {name: getattr(self, name) for name in Shooting.__struct_fields__}
        return Scenario(**fields, target=distance, target_bearing=bearing)

    def sight(self, point: Point) -> tuple[float, float]:
        """Returns a point's distance and bearing from the shooter."""
        seen = point.minus(self.shooter.at)
        return allowed_distance(round(seen.distance, 9)), plain_bearing(seen.bearing)

    def on_map(self, distance: float, bearing: float) -> Point:
        return self.shooter.at.plus(towards(distance, bearing))

    @property
    def aim_is_on_target(self) -> bool:
        """Whether the aim moves with the target, as it does until the user or an estimate moves it."""
        if not (self.aim_follows and self.target and self.belief is None):
            return False
        return math.dist(self.on_map(self.aim, self.aim_bearing), self.target.at) < 1e-6

    def aimed_at_target(self) -> "Engagement":
        scenario = self.scenario
        return replace(self, aim=scenario.target, aim_bearing=scenario.target_bearing, aim_follows=True)

    def _followed_by_aim(self, after: "Engagement") -> "Engagement":
        """The state `after` a change that may have moved the target."""
        if after.target == self.target:
            return after
        if self.aim_is_on_target or (self.aim_follows and not self.target and self.belief is None):
            return after.aimed_at_target()
        return replace(after, aim_follows=False)  # or a target that passes under the aim would take it along

    def with_target(self, token_id: str) -> "Engagement":
        return self._followed_by_aim(replace(self, target_id=token_id))

    def staged(self, scene: Scene, shooter_id: str = "") -> "Engagement":
        """In another scene, or with another shooter. The aim and the belief keep their spots on the map."""
        return self._followed_by_aim(
            self._seen_from(replace(self, scene=scene, shooter_id=shooter_id or self.shooter_id))
        )

    def _seen_from(self, after: "Engagement") -> "Engagement":
        if after.shooter.at == self.shooter.at:
            return after
        aim, bearing = after.sight(self.on_map(self.aim, self.aim_bearing))
        after = replace(after, aim=aim, aim_bearing=bearing)
        if self.belief is None:
            return after
        belief, bearing = after.sight(self.on_map(self.belief, self.belief_bearing))
        return replace(after, belief=belief, belief_bearing=bearing)

    def with_target_at(self, distance: float, bearing: float) -> "Engagement":
        if not self.target:
            return self
        scene = self.scene.having(replace(self.target, at=self.on_map(distance, bearing)))
        return self._followed_by_aim(replace(self, scene=scene, typed_bearing=bearing))

    def on_the_picture(self) -> "Engagement":
        """Moves the shooter into the lower part of the picture, and the target into the upper."""
        picture, target = self.scene.picture, self.target
        if not (picture and target):
            return self
        half = Point(0, min(0.3 * picture.height, self.scenario.target / 2))
        scene = self.scene.having(replace(self.shooter, at=picture.centre.minus(half).rounded(1)))
        return self.staged(scene.having(replace(target, at=picture.centre.plus(half).rounded(1))))


def shoot(engagement: Engagement, dice: Dice) -> Landing:
    shot, shooter, scene = fire(engagement.scenario, dice), engagement.shooter.at, engagement.scene
    if not shot.short < _FARTHEST_IMPACT:
        raise InputError(_("These dice throw the shot off any map."), "dice")
    blast = blast_at(scene, shooter.plus(shot.impact), engagement.projectile)
    return Landing(new_id(), shooter, len(scene.on_side("enemy")), shot, blast)
