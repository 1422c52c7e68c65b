"""The Ballistic Shot tab."""

import math
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from qdr_desktop.i18n import _
from qdr_desktop.limits import range_of
from qdr_desktop.models.session.services import Services
from qdr_desktop.models.tabs.armoury import Armoury
from qdr_desktop.models.tabs.battle_maps import BattleMaps
from qdr_desktop.models.tabs.document import Document
from qdr_desktop.models.tabs.shot_odds import ShotOdds
from qdr_desktop.models.tabs.tab import TabModel
from qdr_desktop.rules.ballistic import spotting
from qdr_desktop.rules.ballistic.engagement import MAX_IMPACTS, Engagement, Landing, shoot
from qdr_desktop.rules.ballistic.scenario import Scenario, Shooting, allowed_distance, precision_for
from qdr_desktop.rules.ballistic.weapons import Weapon, first_engagement
from qdr_desktop.rules.report import Report
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.rules.scene.scene import Scene
from qdr_desktop.storage.exchange.formats.files import write_bytes
from qdr_desktop.storage.kinds.kind_shot import KIND, Outcome, ShotRoll
from qdr_desktop.storage.library.examples import is_example
from qdr_desktop.storage.library.held import Held
from qdr_desktop.storage.library.library import numbered
from qdr_desktop.storage.log.entry import LogEntry

_HANDLING = ("pb", "lb", "radius", "level", "difficulty", "open_roll", "stop_at_shooter", "lateral_in_metres")


def _handling_of(shooting: Shooting) -> dict[str, Any]:
    return {name: getattr(shooting, name) for name in _HANDLING}


class ShotDocument(Document[Engagement]):
    def _differs_from(self, state: Engagement) -> bool:
        # Shots alone do not make a scene that was never saved worth a preset of its own.
        return super()._differs_from(state if self.preset else replace(state, impacts=self.value.impacts))


class ShotModel(TabModel[Engagement, Outcome]):
    """The Shot tab. An impact's number is its place among the value's `impacts`, from 1."""

    kind, document_type = KIND, ShotDocument

    def __init__(self, services: Services) -> None:
        super().__init__(services, first_engagement())
        self.odds, self.armoury, self.maps = ShotOdds(services), Armoury(services), BattleMaps(services)
        self._wants_best_aim = False
        self.in_players_hands = False  # the tab shows the player view
        self.odds.plan.changed.connect(self._take_best_aim)
        self.document.switched.connect(self._follow_switch)

    def work_out(self) -> None:
        self._wants_best_aim = False
        self.odds.follow(self.value)

    def _become(self, text: str, value: Engagement, *, gesture: bool = False) -> None:
        self.edit(text, gesture, **asdict(value))

    def _follow_switch(self, before: Held[Engagement]) -> None:
        if (self.held.preset_id, self.value.scene) != (before.preset_id, before.value.scene):
            self.show_entry(None)

    def stage(self, scene: Scene, text: str, gesture: bool = False) -> None:
        before, after = self.value, self.value.staged(scene)
        has_new_map = scene.picture and scene.picture.squares and not before.scene.picture
        if has_new_map and self._is_unplaced:
            after = after.on_the_picture()  # nobody has been placed yet, and the map may be small
        self._become(text, after, gesture=gesture)

    @property
    def _is_unplaced(self) -> bool:
        """Whether the shooter and the target still stand where a new scene has put them."""
        tokens, base = self.value.scene.tokens, self.held.base
        return not self.preset and base is not None and tokens == base.scene.tokens and len(tokens) == 2

    def new_scene(self) -> None:
        """One shooter and one target on open ground. The weapon, the skill and the rule switches stay."""
        value = self.value
        scene = Weapon.used_in(value).taken_into(replace(first_engagement(), **_handling_of(value)))
        distance = allowed_distance(spotting.spoken(scene.reach * 0.4))
        self.load(replace(scene, difficulty=0).with_target_at(distance, 0), None, None, _("New scene"))

    def revert(self) -> None:
        if not self.in_players_hands:
            super().revert()

    @property
    def place_for_example(self) -> tuple[str, str] | None:
        """A group and a free name under which to save an example, so that it stays as it came."""
        preset, groups, own = self.preset, self.library.groups, _("My rolls")
        if not (preset and is_example(groups[preset.group_id].name, preset.name)):
            return None
        taken = {each.name for each in self.library.presets.values() if groups[each.group_id].name == own}
        return own, next(name for name in numbered(preset.name) if name not in taken)

    def choose_shooter(self, token_id: str) -> None:
        self._become(_("Change the shooter"), self.value.staged(self.value.scene, token_id))

    def choose_target(self, token_id: str) -> None:
        self._become(_("Change the target"), self.value.with_target(token_id))

    def aim_at_enemy(self, token_id: str) -> None:
        """Makes that enemy the target, and lets the aim follow it again."""
        self._become(_("Move the aim"), self.value.with_target(token_id).aimed_at_target())

    def place_target(self, distance: float, bearing: float) -> None:
        self._become(_("Move the target"), self.value.with_target_at(distance, bearing), gesture=True)

    def _sight(self, point: Point) -> tuple[float, float]:
        """Returns a point's distance and bearing, both rounded to about a decimetre."""
        distance, bearing = self.value.sight(point)
        decimals = max(1, math.ceil(math.log10(distance / 5)))
        return allowed_distance(round(distance, 1)), round(bearing, decimals) + 0.0

    def move_aim(self, to: Point) -> None:
        aim, bearing = self._sight(to)
        self.edit(_("Move the aim"), merge=True, aim=aim, aim_bearing=bearing)

    def move_belief(self, to: Point) -> None:
        self._become(_("Move the belief"), spotting.believing(self.value, *self._sight(to)), gesture=True)

    def aim_at(self, distance: float, bearing: float) -> None:
        self.edit(_("Move the aim"), aim=distance, aim_bearing=bearing)

    def aim_best(self) -> None:
        """Moves the aim to the best point, at once or as soon as the search is done."""
        self._wants_best_aim = True
        self.odds.search_now()
        self._take_best_aim()

    def _take_best_aim(self) -> None:
        if self._wants_best_aim and not self.odds.is_searching:
            self._wants_best_aim = False
            if (plan := self.odds.plan.value) and plan.is_worth_taking:
                self.aim_at(plan.best.distance, plan.best.bearing)

    def choose_weapon(self, weapon: Weapon | None) -> None:
        if weapon:
            self._become(_("Choose a weapon"), weapon.taken_into(self.value))

    def keep_weapon(self, name: str) -> None:
        weapon = replace(Weapon.used_in(self.value), name=" ".join(name.split()))
        with self.services.history.step(_("Keep the weapon")):
            self.armoury.keep(weapon)
            self.choose_weapon(weapon)

    def derive_pb(self, longest_reach: float) -> None:
        self.set("pb", range_of(Scenario, "pb").clamp(precision_for(longest_reach, self.value.level)))

    def new_roll(self, outcome: Outcome, action: str = "roll") -> ShotRoll:
        """The log gets the scene without the earlier impacts, which it holds already."""
        return replace(super().new_roll(outcome, action), inputs=replace(self.value, impacts=()))

    def roll(self) -> None:
        if self.in_players_hands:
            self.roll_for_player()
        else:
            self._fire()

    @property
    def awaits_estimate(self) -> bool:
        return self.value.target is not None and self.value.belief is None

    def roll_for_player(self) -> None:
        """The estimate comes first: until then the aim is the GM's, and a shot would mark the target."""
        if self.awaits_estimate:
            self.estimate()
        else:
            self._fire()

    def _fire(self) -> None:
        if landing := self.throw(lambda dice: shoot(self.value, dice)):
            roll = self.new_roll(landing)
            # Like typed dice, a typed DS was rolled for this shot only.
            impacts = (*self.value.impacts, landing)[-MAX_IMPACTS:]
            self.set_quietly(impacts=impacts, ds=None, correction=spotting.next_correction(self.value))
            self.publish_roll(roll)

    def repeat(self, action: str) -> None:
        if action == "estimate":
            self.estimate()
        else:
            self.roll()

    def restored(self, present: Engagement, logged: Engagement) -> Engagement:
        """The logged weapon and aim, in today's scene. The aim is the same spot on the ground."""
        if self.in_players_hands:
            return present  # an older aim may be the GM's, and an older state had no estimate yet
        fixed = replace(logged, aim_follows=False)
        aimed = super().restored(present, fixed.staged(present.scene, present.shooter_id))
        aimed = replace(aimed, aim_follows=logged.aim_follows)
        return Weapon.used_in(logged).taken_into(replace(aimed, **_handling_of(logged)))

    @property
    def chosen(self) -> int | None:
        """The number of the impact whose result is on the screen."""
        if self.shown and isinstance(landing := self.shown.outcome, Landing):
            impacts = self.value.impacts
            return next((n for n in range(len(impacts), 0, -1) if impacts[n - 1].id == landing.id), None)
        return None

    def choose_impact(self, number: int) -> None:
        """Shows the result of that impact, to which Copy and Roll again then apply."""
        landing = self.value.impacts[number - 1]
        fired, roll = landing.shot.scenario, self.new_roll(landing)
        aim, bearing = self.value.sight(landing.shooter.plus(fired.aim_point))
        inputs = replace(roll.inputs, aim=aim, aim_bearing=bearing, ds=None, **_handling_of(fired))
        self.show_entry(LogEntry.of(replace(roll, inputs=inputs, dice=landing.shot.faces)))

    def clear_impacts(self) -> None:
        if self.chosen:
            self.show_entry(None)
        self.edit(_("Clear the impacts"), impacts=())

    @property
    def player_report(self) -> Report | None:
        """All that the player may see of the result on the screen, while the target lies where it did."""
        if not self.shown:
            return None
        outcome = self.shown.outcome
        then = outcome.shot.scenario if isinstance(outcome, Landing) else self.shown.inputs.scenario
        return (
            KIND.view(self.shown, "player_view")
            if then.target_point == self.value.scenario.target_point
            else None
        )

    @property
    def has_estimated(self) -> bool:
        """Whether the distance to the target, as it now lies from the shooter, has been estimated."""
        return self.value.belief is not None and self.value.estimated == self.value.scenario.target_point

    def estimate(self) -> None:
        """Rolls an estimate. A player gets only one, since the mean of many would give the truth away."""
        if self.in_players_hands and self.has_estimated:
            self.services.told.emit(_("You have had your estimate. Fire, and correct it."), False)
        elif estimate := self.throw(lambda dice: spotting.estimate(self.value, dice)):
            believing = spotting.believing(self.value, estimate.distance, estimate.bearing)
            after = replace(believing, estimated=believing.scenario.target_point)
            if self.in_players_hands:
                self.set_quietly(**asdict(after))
                self.publish(estimate, "estimate")
                return
            with self.services.history.step(_("Estimate")):
                self._become(_("Estimate"), after)
                self.publish(estimate, "estimate")
                self.mark_undone_on_undo()

    @property
    def open_call(self) -> spotting.Call | None:
        """The spotter's call for the last shot, if that missed and can still be corrected."""
        value = self.value
        if not (value.correction and value.impacts) or (last := value.impacts[-1]).hit:
            return None
        return spotting.call(last.shot)

    def correct(self, along: int, across: int) -> None:
        """Takes the place of the correction that was chosen since the last shot."""
        self.set_quietly(**asdict(spotting.corrected(self.value, along, across)))

    def aim_behind(self, behind: int) -> None:
        self.set_quietly(**asdict(spotting.aiming_behind(self.value, behind)))

    def forget_belief(self) -> None:
        self._become(_("Forget the estimate"), spotting.without_belief(self.value))

    @staticmethod
    def save_picture(path: Path, data: bytes) -> None:
        write_bytes(path, data)
