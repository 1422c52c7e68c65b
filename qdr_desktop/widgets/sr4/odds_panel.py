"""The odds of the test as it is set up, and what Edge would make of them."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.models.tabs.sr4 import Sr4Model
from qdr_desktop.phrases import number, percent
from qdr_desktop.widgets.common.charts import BarChart, Bars, Figures
from qdr_desktop.widgets.common.parts import ShortLabel, column, heading, row
from qdr_desktop.widgets.common.tab_view import odds_status

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.pools.odds import Sr4Odds

_ADVICE = {
    None: N_("no Edge"),
    "before": N_("Edge before"),
    "after": N_("Edge dice after"),
    "reroll": N_("reroll misses"),
}
_ROLLS_SHOWN = 12


class OddsPanel(QWidget):
    def __init__(self, model: Sr4Model) -> None:
        super().__init__()
        self._model = model
        self.figures, self.advice = Figures(_("Odds")), Figures(_("Edge advice"), 1.15)
        self.chart, self.rolls_chart = (
            BarChart(_("Chart of hits")),
            BarChart(_("Chance to finish within so many rolls")),
        )
        self._status, self._advice_title = ShortLabel("small"), heading(_("Success with Edge"))
        charts = row((self.chart, 1), (self.rolls_chart, 1), spacing=14)
        title = row(heading(_("Exact odds")), None, self._status)
        self.setLayout(column(title, self.figures, (charts, 1), self._advice_title, self.advice, spacing=4))
        self.rolls_chart.hide()
        model.odds.changed.connect(self.show_odds)
        model.result_changed.connect(self.show_odds)
        self.show_odds()

    def _figures(self, odds: "Sr4Odds") -> dict[str, str]:
        test = self._model.value
        goal = max(1, test.threshold)
        chances = {ngettext("at least {n} hit", "at least {n} hits", goal).format(n=goal): odds.success}
        if test.kind == "opposed":
            chances = {_("win"): odds.success, _("tie"): odds.tie, _("lose"): odds.loss}
        elif test.kind == "extended":
            chances = {_("finishes"): odds.success}
        chances |= {_("glitch"): odds.glitch, _("critical glitch"): odds.critical_glitch}
        return {
            **{name: percent(chance) for name, chance in chances.items()},
            _("mean hits"): number(odds.hits.mean),
        }

    def show_odds(self) -> None:
        model, odds = self._model, self._model.odds.value
        test, status = model.value, odds_status(model.odds)
        legend = _("Left: one roll. Right: done within n rolls") if test.kind == "extended" else ""
        self._status.setText(status if odds and status else legend)
        self.figures.show_figures(self._figures(odds) if odds else {})
        self.rolls_chart.setVisible(bool(odds and odds.within))
        advice = {_(_ADVICE[use]): chance for use, chance in odds.with_edge.items()} if odds else {}
        useful = len(advice) > 1 and test.kind != "initiative"
        best = max(advice, key=lambda name: round(advice[name], 9)) if useful else ""
        self.advice.show_figures({name: percent(chance) for name, chance in advice.items() if useful}, best)
        self._advice_title.setText(_("Success with Edge").upper() if useful else "")
        if not odds:
            self.chart.show_bars(
                None, status or (_("Mend the input to see its odds.") if model.error else "")
            )
            return
        goal = test.threshold if test.threshold and test.kind in ("simple", "teamwork") else None
        self.chart.show_bars(Bars.of(_("hits"), odds.hits, goal, model.last_hits))
        if odds.within:
            # Up to the roll by which it is all but decided.
            last = next(n for n, chance in enumerate(odds.within) if chance >= 0.995 * odds.success)
            rolls = range(last, -1, -(last // _ROLLS_SHOWN + 1))[::-1]
            self.rolls_chart.show_bars(
                Bars(_("rolls"), [str(n + 1) for n in rolls], [odds.within[n] for n in rolls])
            )
