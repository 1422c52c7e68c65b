"""What the GM sees on the scene, and what the player does."""

from msgspec.structs import replace

from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.shot import ShotModel
from qdr_desktop.phrases import metres, percent
from qdr_desktop.rules.ballistic.chances import Chances
from qdr_desktop.rules.ballistic.engagement import Engagement, Landing
from qdr_desktop.rules.ballistic.spotting import players_aim
from qdr_desktop.rules.ballistic.words import side_of
from qdr_desktop.rules.scene.geometry import Point, towards
from qdr_desktop.rules.scene.scene import Scene
from qdr_desktop.widgets.scene.overlay import Impact, Marker, Overlay
from qdr_desktop.widgets.scene.sketch import DASHED, Label, Sketch
from qdr_desktop.widgets.shot.ground import Ground, shade

AIM, BELIEF = "marker:aim", "marker:belief"
_LAST_IN_VIEW = 3  # impacts, on the player's map
_ROOMY = 24  # pixels that an offset needs to be worth its label


def _impacts(value: Engagement) -> list[Impact]:
    return [Impact(n, landing.blast.at, landing.hit) for n, landing in enumerate(value.impacts, 1)]


def around(point: Point, radius: float) -> list[Point]:
    return [point.minus(Point(radius, radius)), point.plus(Point(radius, radius))]


def _offsets(sketch: Sketch, landing: Landing) -> None:
    """Draws the miss: from the aim back along the line of fire, then aside to the impact."""
    shot, colour = landing.shot, sketch.colours.text
    aim = landing.shooter.plus(shot.scenario.aim_point)
    corner = landing.shooter.plus(towards(shot.local.y, shot.scenario.aim_bearing))
    sketch.pen(colour, 1)
    for start, end, text in (
        (aim, corner, _("{distance} short").format(distance=metres(shot.short))),
        (corner, landing.blast.at, side_of(shot)),
    ):
        middle = sketch.line(start, end)
        if middle is not None and end.minus(start).distance * sketch.view.scale >= _ROOMY:
            sketch.wanted.append(Label(text, middle, colour, (4, 14, 26)))


def _notes(scene: Scene, chances: Chances) -> dict[str, str]:
    """A friend who is safe has none: beside the shooter, 0 % would pass for the chance to hit."""
    enemies = {token.id for token in scene.on_side("enemy")}
    return {key: percent(chance) for key, chance in chances.caught.items() if chance or key in enemies}


def gm_overlay(model: ShotModel, *, grid: bool) -> Overlay:
    value, chances, chosen = model.value, model.odds.chances.value, model.chosen
    shooter, aim = value.shooter.at, value.on_map(value.aim, value.aim_bearing)
    landing = value.impacts[chosen - 1] if chosen else None
    label = _("Aim {distance}").format(distance=metres(round(value.aim, 1)))
    markers = [Marker(AIM, aim, label, _("Aim here"), follows=value.aim_is_on_target)]
    if value.belief is not None:
        label = _("Belief {distance}").format(distance=metres(round(value.belief, 1)))
        believed = value.on_map(value.belief, value.belief_bearing)
        markers.insert(0, Marker(BELIEF, believed, label, _("Put the belief here"), "diamond"))

    # On open ground, the circle around a lone target is just where a shot must land.
    is_open = not (value.scene.walls or value.scene.places) and len(value.scene.on_side("enemy")) == 1
    lone_target = value.target if is_open else None

    def shading(sketch: Sketch) -> None:
        if chances:
            shade(sketch, chances.impacts, shooter, on_picture=value.scene.picture is not None)
        sketch.pen(sketch.colours.muted, 1, DASHED)
        sketch.line(shooter, aim)
        if landing:
            _offsets(sketch, landing)
        if lone_target and (pixels := value.radius * sketch.view.scale) < 2000:
            sketch.pen(sketch.colours.bad, 1)
            sketch.painter.drawEllipse(sketch.view.to_screen(lone_target.at), pixels, pixels)

    return Overlay(
        markers=markers,
        notes=_notes(value.scene, chances) if chances else {},
        actor=value.shooter_id,
        facing=value.aim_bearing,
        impacts=_impacts(value),
        chosen=chosen,
        blast=landing.blast if landing else None,
        also_in_view=around(value.target.at if value.target else aim, value.radius),
        ground=Ground(shooter, value.near_range, value.reach, value.maximum_aim, grid),
        shading=shading,
    )


def player_side(model: ShotModel) -> tuple[Scene, Overlay]:
    """No enemy, no blast and not the GM's aim: beside the belief, each would give the true distance away."""
    value = model.value
    markers = []
    in_view = [each.blast.at for each in value.impacts[-_LAST_IN_VIEW:] if not each.shot.is_behind_shooter]
    if value.belief is not None:
        label = _("You think it is here")
        markers.append(
            Marker(BELIEF, value.on_map(value.belief, value.belief_bearing), label, shape="diamond")
        )
        in_view += around(markers[0].at, value.belief / 8)
    if value.behind and (aim := players_aim(value)):
        markers.append(Marker(AIM, aim, _("Your aim")))
    overlay = Overlay(
        markers=markers,
        actor=value.shooter_id,
        facing=value.belief_bearing,
        impacts=_impacts(value),
        chosen=model.chosen,
        also_in_view=in_view,
        measured=False,
    )
    return replace(value.scene, tokens=value.scene.on_side("friend")), overlay
