"""The odds of the test as it is set up, and what Edge would make of them."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame, QSizePolicy

from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.models.tabs.sr4 import Sr4Model
from qdr_desktop.phrases import number, percent
from qdr_desktop.rules.sr4.pools.words import count_of_hits
from qdr_desktop.widgets.common.charts import BarChart, Bars, Figures
from qdr_desktop.widgets.common.parts import ShortLabel, box, column, heading, row, styled
from qdr_desktop.widgets.common.tab_view import odds_status
from qdr_desktop.widgets.common.theme import scaled
from qdr_desktop.widgets.sr4.unfolder import Unfolder

if TYPE_CHECKING:
    from qdr_desktop.odds.summary import Charted
    from qdr_desktop.rules.sr4.pools.chances import Sr4Odds

_ADVICE = {
    None: N_("no Edge"),
    "before": N_("Edge before"),
    "after": N_("Edge dice after"),
    "reroll": N_("reroll misses"),
}
_ROLLS_SHOWN = 12
_CHART_HEIGHT = 100


class OddsPanel(QFrame):
    """Folded, it is one line with the chance of success."""

    def __init__(self, model: Sr4Model) -> None:
        super().__init__()
        self._model, self._follows_solo = model, False
        self.figures, self.advice = Figures(_("Odds"), 1.3), Figures(_("Edge advice"), 1.15)
        self.chart = BarChart(_("Chart of hits"))
        self.rolls_chart = BarChart(_("Chance to finish within so many rolls"))
        self.summary, self._advice_title = ShortLabel("muted"), heading(_("Success with Edge"))
        charts = row((self.chart, 1), (self.rolls_chart, 1), spacing=14)
        body = box(column(self.figures, (charts, 1), self._advice_title, self.advice, spacing=4))
        self.chart.setMinimumHeight(scaled(_CHART_HEIGHT))
        self.unfolder = Unfolder(_("Exact odds"), body, model.services.store)
        layout = column(row(self.unfolder, (self.summary, 1)), (body, 1), spacing=2)
        layout.setContentsMargins(8, 3, 8, 3)
        styled(self, "card").setLayout(layout)
        self.rolls_chart.hide()
        for signal in (model.odds.changed, model.result_changed, self.unfolder.changed):
            signal.connect(self.show_odds)

    def show_width(self, *, narrow: bool) -> None:
        self.unfolder.follow_setting(
            "sr4/odds_open_in_strip" if narrow else "sr4/odds_open", open_at_first=not narrow
        )

    def _summary(self, odds: "Sr4Odds[Charted] | None") -> str:
        """Folded, the odds in one line. Unfolded, whatever has to be said about the chart."""
        model, test, status = self._model, self._model.value, odds_status(self._model.odds)
        if status or not odds:
            return status if odds or not self.unfolder.is_open else ""
        if self.unfolder.is_open:
            if model.odds_are_of_edge_roll:
                return _("Of the roll above, with its Edge")
            return _("Left: one roll. Right: done within n rolls") if test.kind == "extended" else ""
        if test.kind == "initiative":
            return _("{mean} hits on average").format(mean=number(odds.hits.mean))
        if test.kind == "opposed":
            return _("{chance} to win").format(chance=percent(odds.success))
        text = (
            _("{chance} for {hits}, with Edge") if model.odds_are_of_edge_roll else _("{chance} for {hits}")
        )
        return text.format(chance=percent(odds.success), hits=count_of_hits(test.goal))

    def _figures(self, odds: "Sr4Odds[Charted]") -> dict[str, str]:
        test = self._model.value
        goal = test.goal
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

    def _show_solo_odds(self) -> None:
        from qdr_desktop.rules.sr4.solo import words  # it brings in the fight's rules

        solo = self._model.solo
        if not self._follows_solo:
            self._follows_solo = True
            solo.odds.changed.connect(self.show_odds)
        odds, planned, status = solo.odds.fresh, solo.planned, odds_status(solo.odds)
        for part in (self._advice_title, self.advice):
            part.hide()
        if odds and not odds.is_test:
            odds, status = None, _("This takes no test.")
        self.figures.show_figures(words.odds_figures(odds, planned.action) if odds and planned else {})
        self.rolls_chart.setVisible(bool(odds and odds.drain))
        if not (odds and planned):
            self.summary.setText("" if self.unfolder.is_open else status)
            self.chart.show_bars(None, status or _("Mend the input to see its odds."))
            return
        self.summary.setText("" if self.unfolder.is_open else words.odds_line(odds, planned.action))
        unit = _("Boxes") if odds.harm else planned.action.gain_title()
        self.chart.show_bars(Bars.of(unit, odds.outcomes, None, None))
        if odds.drain:
            self.rolls_chart.setAccessibleName(_("Chart of drain"))
            self.rolls_chart.show_bars(Bars.of(planned.action.drain_words().title, odds.drain, None, None))

    def show_odds(self) -> None:
        height = QSizePolicy.Policy.Preferred if self.unfolder.is_open else QSizePolicy.Policy.Fixed
        self.setSizePolicy(QSizePolicy.Policy.Preferred, height)
        if self._model.plays_solo:
            self._show_solo_odds()
        else:
            self._show_pool_odds()

    def _show_pool_odds(self) -> None:
        model, odds = self._model, self._model.odds.value
        test, status = model.value, odds_status(model.odds)
        self.summary.setText(self._summary(odds))
        self.figures.show_figures(self._figures(odds) if odds else {})
        self.rolls_chart.setVisible(bool(odds and odds.within))
        advice = {_(_ADVICE[use]): chance for use, chance in odds.with_edge.items()} if odds else {}
        useful = (
            len(advice) > 1 and test.kind != "initiative" and bool(test.threshold or test.kind == "opposed")
        )
        best = max(advice, key=lambda name: round(advice[name], 9)) if useful else ""
        self.advice.show_figures({name: percent(chance) for name, chance in advice.items() if useful}, best)
        for part in (self._advice_title, self.advice):
            part.setVisible(useful)
        if not odds:
            self.chart.show_bars(
                None, status or (_("Mend the input to see its odds.") if model.error else "")
            )
            return
        goal = test.threshold if test.threshold and test.kind in ("simple", "teamwork") else None
        self.chart.show_bars(Bars.of(_("hits"), odds.hits, goal, model.last_hits))
        if odds.within:
            self.rolls_chart.setAccessibleName(_("Chance to finish within so many rolls"))
            # Up to the roll by which it is all but decided.
            last = next(n for n, chance in enumerate(odds.within) if chance >= 0.995 * odds.success)
            rolls = range(last, -1, -(last // _ROLLS_SHOWN + 1))[::-1]
            self.rolls_chart.show_bars(
                Bars(_("rolls"), [str(n + 1) for n in rolls], [odds.within[n] for n in rolls])
            )
