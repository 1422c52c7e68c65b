"""The exact odds of the present aim, and the best aim."""

from PySide6.QtWidgets import QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.shot import ShotModel
from qdr_desktop.phrases import about_metres, percent
from qdr_desktop.rules.ballistic import advice
from qdr_desktop.rules.ballistic.chances import Chances
from qdr_desktop.widgets.common.charts import Figures
from qdr_desktop.widgets.common.parts import Button, Note, column, label, row, tooltip
from qdr_desktop.widgets.common.tab_view import odds_status
from qdr_desktop.widgets.common.theme import scaled


class OddsPanel(QWidget):
    def __init__(self, model: ShotModel) -> None:
        super().__init__()
        self._model = model
        self.chance = Figures(_("Chance to hit"), 1.7)
        self.advice, self.warning = label(wrap=True), Note("warning")
        self.best_aim = Button(_("Best aim"), model.aim_best, "offer")
        # It has room for the usual lines, so that what stands below does not jump as they come and go.
        words = row(column(self.advice, self.warning, None, spacing=2))
        words.addStrut(scaled(62))
        self.setLayout(column(self.chance, self.best_aim, words, spacing=4))
        for odds in (model.odds.chances, model.odds.plan):
            odds.changed.connect(self._follow)
        self._follow()

    def _show_figures(self, chances: Chances) -> None:
        value = self._model.value
        if len(value.scene.on_side("enemy")) > 1:
            figures = {
                _("enemies caught"): advice.score(chances.enemies),
                _("score"): advice.score(chances.score),
            }
            tip = _(
                "Both are averages. The score is the enemies that this aim should catch, less the friends."
            )
        else:
            miss = about_metres(round(chances.impacts.median_miss, 1))
            figures = {_("to hit"): percent(chances.enemies), _("usually off by"): miss}
            tip = _("Half of all shots land within {distance} of the target.").format(distance=miss)
        self.chance.show_figures(figures if value.target else {})
        self.chance.setToolTip(tooltip(tip))
        reach = advice.reach_warning(value.scenario) if value.target else ""
        self.warning.say("\n".join(filter(None, (advice.friends_warning(value.scene, chances), reach))))

    def _follow(self) -> None:
        odds, value = self._model.odds, self._model.value
        chances, plan = odds.chances.value, None if odds.is_searching else odds.plan.value
        if chances:
            self._show_figures(chances)
        else:
            self.chance.show_figures({})
            self.warning.say("")
        if not chances:
            self.advice.setText(odds_status(odds.chances))
        elif plan:
            self.advice.setText(advice.advice(value, chances, plan))
        elif odds.is_searching:
            self.advice.setText(_("Looking for the best aim…"))
        else:
            self.advice.setText(odds_status(odds.plan))
        is_better = bool(plan and chances and plan.improves_on(chances))
        caption = _("Best aim")
        if plan and plan.out_of_reach:
            caption = _("Out of reach")
        elif plan and is_better:
            caption = _("Best aim: {aim}").format(aim=advice.aim_of(plan.best.distance, plan.best.bearing))
        self.best_aim.set_caption(caption)
        self.best_aim.setEnabled(is_better or odds.is_searching)
