"""The odds of a scene: everyone's chance with each edit, and the best aim once the edits pause."""

from msgspec.structs import replace
from PySide6.QtCore import QObject

from qdr_desktop.models.session.odds import Odds
from qdr_desktop.models.session.services import Services
from qdr_desktop.models.session.store import timer
from qdr_desktop.rules.ballistic.advice import Plan, plan_for
from qdr_desktop.rules.ballistic.chances import Chances, chances_of
from qdr_desktop.rules.ballistic.engagement import Engagement
from qdr_desktop.rules.ballistic.scenario import Scenario
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.rules.scene.scene import Scene

_PAUSE_MS = 150  # a search during a drag would only be thrown away, and slow the drag


class ShotOdds(QObject):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self.chances: Odds[Chances] = services.new_odds()
        self.plan: Odds[Plan] = services.new_odds()
        self._to_search: tuple[Scenario, Point, Scene] | None = None
        self._pause = timer(self, _PAUSE_MS, self.search_now)
        services.closing.connect(self._pause.stop)

    @property
    def is_searching(self) -> bool:
        """Whether a search is under way. If so, `plan` still holds the answer for an earlier scene."""
        return self._pause.isActive() or self.plan.busy

    def follow(self, engagement: Engagement) -> None:
        shooter, scene = engagement.shooter.at, engagement.scene
        scenario = replace(engagement.scenario, belief=None, perception=0)
        unaimed = replace(scenario, aim=1.0, aim_bearing=0.0, target=1.0, target_bearing=0.0)
        if (unaimed, shooter, scene) != self._to_search:
            self._to_search, was_searching = (unaimed, shooter, scene), self.is_searching
            self.plan.cancel()  # or the chances would wait behind it for the worker
            self._pause.start()
            if not was_searching:
                self.plan.changed.emit()
        self.chances.ask((scenario, shooter, scene), lambda: chances_of(scenario, shooter, scene))

    def search_now(self) -> None:
        self._pause.stop()
        if question := self._to_search:
            self.plan.ask(question, lambda: plan_for(*question))
