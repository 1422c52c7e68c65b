"""The exact odds of the present aim, and the best aim."""

from PySide6.QtWidgets import QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.shot import ShotModel
from qdr_desktop.phrases import about_metres, percent
from qdr_desktop.rules.ballistic import advice
from qdr_desktop.rules.ballistic.chances import Chances
from qdr_desktop.widgets.common.charts import Figures
from qdr_desktop.widgets.common.parts import Button, Note, column, heading, label, tooltip
from qdr_desktop.widgets.common.tab_view import odds_status
from qdr_desktop.widgets.shot.aim_chart import AimChart


class OddsPanel(QWidget):
    def __init__(self, model: ShotModel) -> None:
        super().__init__()
        self._model = model
        self.chance, self.figures = Figures(_("Chance to hit"), 2.1), Figures(_("Scatter and score"), 1.1)
        self.figures.setToolTip(
            tooltip(_("The score is the enemies that this aim should catch, less the friends."))
        )
        self.chart, self.advice, self.warning = AimChart(model), label(wrap=True), Note("warning")
        self.best_aim = Button(_("Best aim"), model.aim_best, "offer")
        parts = (self.chance, self.figures, self.chart, self.best_aim, self.warning, self.advice)
        self.setLayout(column(heading(_("Exact odds")), *parts, spacing=5))
        for odds in (model.odds.chances, model.odds.plan):
            odds.changed.connect(self._follow)
        self._follow()

    def _show_figures(self, chances: Chances) -> None:
        value = self._model.value
        if len(value.scene.on_side("enemy")) == 1:
            self.chance.show_figures({_("to hit"): percent(chances.enemies)})
            first = {_("median miss"): about_metres(chances.impacts.median_miss)}
        else:
            self.chance.show_figures({_("enemies caught, on average"): advice.score(chances.enemies)})
            first = {_("friends caught"): advice.score(chances.friends)}
        self.figures.show_figures(first | {_("score"): advice.score(chances.score)})
        reach = advice.reach_warning(value.scenario) if value.target else ""
        self.warning.say("\n".join(filter(None, (advice.friends_warning(value.scene, chances), reach))))

    def _follow(self) -> None:
        odds, value = self._model.odds, self._model.value
        chances, plan = odds.chances.value, odds.plan.value
        self.chart.update()
        if chances:
            self._show_figures(chances)
        else:
            self.chance.show_figures({})
            self.figures.show_figures({})
            self.warning.say("")
        is_known = bool(plan) and not odds.is_searching
        if not chances:
            self.advice.setText(odds_status(odds.chances))
        elif plan and is_known:
            self.advice.setText(advice.advice(value, chances, plan))
        else:
            self.advice.setText(
                _("Looking for the best aim…") if odds.is_searching else odds_status(odds.plan)
            )
        self.chart.setAccessibleDescription(self.advice.text())
        best = plan.best if plan and is_known and plan.best.score > 0 else None
        aim = advice.aim_of(best.distance, best.bearing) if best else ""
        self.best_aim.set_caption(_("Best aim: {aim}").format(aim=aim) if best else _("Best aim"))
        self.best_aim.setEnabled(bool(best) or odds.is_searching)
