"""The Ballistic Shot tab."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from qdr_desktop.assets import resource
from qdr_desktop.limits import range_of
from qdr_desktop.models.odds import Odds
from qdr_desktop.models.services import Services
from qdr_desktop.models.tab import TabModel
from qdr_desktop.rules.ballistic import spotting, words
from qdr_desktop.rules.ballistic.aiming import Aiming, aiming
from qdr_desktop.rules.ballistic.impacts import ImpactMap, impact_map
from qdr_desktop.rules.ballistic.scenario import Scenario, precision_for
from qdr_desktop.rules.ballistic.shot import Shot, fire
from qdr_desktop.rules.report import Report
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.storage.formats.files import replacing
from qdr_desktop.storage.held import Held
from qdr_desktop.storage.kinds.kind_shot import KIND

MAX_IMPACTS = 1000


class ExampleWeapon(Struct, frozen=True):
    name: str
    longest_reach: float
    typical_level: int
    lb: int
    radius: float

    @property
    def pb(self) -> int:
        return precision_for(self.longest_reach, self.typical_level)


class Plan(NamedTuple):
    scenario: Scenario
    impacts: ImpactMap
    aiming: Aiming


@cache
def example_weapons() -> list[ExampleWeapon]:
    return msgspec.json.decode(resource("weapons.json").read_bytes(), type=list[ExampleWeapon])


class ShotModel(TabModel[Scenario, tuple[Report, Report]]):
    """`shots` maps each impact's number to it. `player_report` is all that the player may see."""

    kind = KIND

    def __init__(self, services: Services) -> None:
        super().__init__(services, Scenario())
        self.plan: Odds[Plan] = services.new_odds()
        self.shots: dict[int, Shot] = {}
        self.chosen: int | None = None
        self._heard: tuple[Point, Report] | None = None
        self._estimated: Point | None = None
        self.refresh()

    @property
    def player_report(self) -> Report | None:
        """The last call or estimate, while the target stands where it did."""
        return self._heard[1] if self._heard and self._heard[0] == self.value.target_point else None

    @property
    def has_estimated(self) -> bool:
        return self.value.belief is not None and self._estimated == self.value.target_point

    def work_out(self) -> None:
        scenario = self.value
        self.plan.ask(scenario, lambda: Plan(scenario, impact_map(scenario), aiming(scenario)))

    def switch_to(self, held: Held[Scenario], text: str) -> None:
        if held.value.target_point != self.value.target_point:
            self._show_shots({})
        super().switch_to(held, text)

    def move(self, what: str, to: Point) -> None:
        """`what` is 'target' or 'aim'."""
        distance = range_of(Scenario, what).clamp(round(to.distance, 1 if to.distance < 1000 else 0))
        self.edit(f"Move the {what}", True, **{what: distance, f"{what}_bearing": round(to.bearing, 1) + 0.0})

    def nudge(self, what: str, farther: float, clockwise: float) -> None:
        """By steps of a degree, and of about a hundredth of the distance."""
        distance, bearing = getattr(self.value, what), getattr(self.value, f"{what}_bearing")
        step = 0.1 if distance < 20 else 0.5 if distance < 100 else 1 if distance < 1000 else 10
        self.move(what, Point(0, max(0.1, distance + farther * step)).turned(bearing + clockwise))

    def aim_at(self, distance: float) -> None:
        self.edit("Move the aim", aim=distance, aim_bearing=self.value.target_bearing)

    def aim_best(self) -> None:
        self.aim_at(aiming(self.value).best_aim)

    @property
    def weapon(self) -> ExampleWeapon | None:
        figures = (self.value.pb, self.value.lb, self.value.radius)
        return next((w for w in example_weapons() if (w.pb, w.lb, w.radius) == figures), None)

    def choose_weapon(self, weapon: ExampleWeapon | None) -> None:
        if weapon:
            self.edit("Choose a weapon", pb=weapon.pb, lb=weapon.lb, radius=weapon.radius)

    def derive_pb(self, longest_reach: float) -> None:
        self.set("pb", range_of(Scenario, "pb").clamp(precision_for(longest_reach, self.value.level)))

    def roll(self) -> None:
        if shot := self.throw(lambda dice: fire(self.value, dice)):
            self.chosen = next(reversed(self.shots), 0) + 1
            self.shots[self.chosen] = shot
            if len(self.shots) > MAX_IMPACTS:
                del self.shots[next(iter(self.shots))]
            self._heard = (self.value.target_point, words.player_report(shot))
            self.publish((words.report(shot), words.player_report(shot)))
            if self.value.ds is not None:
                self.set_quietly(ds=None)  # like typed dice, it was rolled for this shot only

    def repeat(self, action: str) -> None:
        if action == "estimate":
            self.estimate()
        else:
            self.roll()

    def choose_shot(self, number: int) -> None:
        if number in self.shots:
            self.chosen, self.report = number, words.report(self.shots[number])
            self.result_changed.emit()

    def _show_shots(self, shots: dict[int, Shot]) -> None:
        self.shots, self.chosen, self.report, self._heard = shots, None, None, None
        self.result_changed.emit()

    def clear_shots(self) -> None:
        other: dict[int, Shot] = {}

        def flip() -> None:
            nonlocal other
            shown, other = other, self.shots
            self._show_shots(shown)

        if self.shots:
            flip()
            self.services.history.toggle("Clear the impacts", flip)

    def estimate(self) -> None:
        if estimate := self.throw(lambda dice: spotting.estimate(self.value, dice)):
            self._believe("Estimate the distance", spotting.believing(self.value, estimate.spoken))
            self._estimated = target = self.value.target_point
            self._heard, self.chosen = (target, words.player_estimate(estimate)), None
            self.publish((words.estimate_report(estimate), words.player_estimate(estimate)), "estimate")

    def correct(self, correction: str) -> None:
        if self.value.belief is not None:  # without one, the aim may be the true distance
            self._believe(correction, spotting.corrected(self.value, correction))

    def _believe(self, text: str, scenario: Scenario) -> None:
        self.edit(text, belief=scenario.belief, aim=scenario.aim, aim_bearing=scenario.aim_bearing)

    def calls(self, most: int) -> list[tuple[int, spotting.Call]]:
        """Those of the last shots that were fired at the target where it stands now."""
        last, target = list(self.shots.items())[-most:], self.value.target_point
        return [
            (number, spotting.call(shot)) for number, shot in last if shot.scenario.target_point == target
        ]

    @staticmethod
    def save_picture(path: Path, draw: Callable[[Path], None]) -> None:
        with replacing(path) as partial:
            draw(partial)
