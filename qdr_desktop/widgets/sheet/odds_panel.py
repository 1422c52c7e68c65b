"""The exact odds of a 2D6 action: a chart of what it does, and under it a spell's drain."""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from qdr_desktop.i18n import _, pgettext
from qdr_desktop.phrases import percent
from qdr_desktop.rules.sr2d6.actions import Action, Outcome
from qdr_desktop.rules.sr2d6.odds import Result, drain_odds, healing_odds, wound_odds, wound_of
from qdr_desktop.widgets.common.charts import BarChart, Bars, Figures
from qdr_desktop.widgets.common.parts import ShortLabel, box, column, heading, row


def _caption(result: Result, action: Action) -> str:
    if result == "miss":
        return pgettext("odds of a spell", "fails") if action.kind == "spell" else pgettext("odds", "miss")
    return pgettext("odds of a wound", "none") if result == "none" else result


def _level_bars(chances: dict[Result, float], action: Action, rolled: Result | None) -> Bars:
    index = list(chances).index(rolled) if rolled else None
    return Bars("", [_caption(result, action) for result in chances], list(chances.values()), rolled=index)


def _count_bars(unit: str, chances: Mapping[int, float], rolled: int | None) -> Bars:
    counts = sorted(chances)
    at_least = [sum(chance for count, chance in chances.items() if count >= least) for least in counts]
    index = None if rolled is None else counts.index(rolled)
    return Bars(unit, list(map(str, counts)), [chances[count] for count in counts], at_least, 1, index)


def _drain_of(outcome: Outcome | None) -> Result | None:
    return (outcome.drain_level or "none") if outcome else None


def _charted(action: Action, rolled: Outcome | None) -> tuple[str, Bars]:
    if action.area:
        _title, bars = _charted(action.singles[0], rolled.singles[0] if rolled else None)
        return _("Exact odds: wound of {name}").format(name=action.area[0].name), bars
    if action.harm:
        return _("Exact odds: wound, Light to Deadly"), _level_bars(
            wound_odds(action), action, wound_of(rolled) if rolled else None
        )
    if action.kind == "drain" and action.drain:
        return _("Exact odds: drain"), _level_bars(drain_odds(action.drain), action, _drain_of(rolled))
    if action.heals:
        return _("Exact odds: healing"), _count_bars(
            _("boxes"), healing_odds(action), rolled.healed if rolled else None
        )
    successes = _count_bars(
        pgettext("unit of the odds", "successes"),
        action.own_check.odds(),
        rolled.successes if rolled else None,
    )
    return _("Exact odds: successes"), successes


class OddsPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title, self.chart = ShortLabel("heading"), BarChart(_("Odds of this roll"))
        self.drain = Figures(_("Odds of the drain"), size=1.0)
        self._drain_line = box(row(heading(_("Drain")), (self.drain, 1)))
        self.setLayout(column(self.title, (self.chart, 1), self._drain_line, spacing=1))

    def show_odds(self, action: Action | None, last: Outcome | None, instead: str) -> None:
        """The `last` roll is marked if it was this very action. Without an action, it says `instead`."""
        rolled = last if last and last.action == action else None
        title, bars = _charted(action, rolled) if action else (_("Exact odds"), None)
        self.title.setText(title.upper())
        self.chart.show_bars(bars, "" if bars else instead)
        self._drain_line.setVisible(bool(action and action.kind == "spell"))
        if action and action.drain:
            chances, drained = drain_odds(action.drain), _drain_of(rolled)
            figures = {_caption(result, action): percent(chance) for result, chance in chances.items()}
            self.drain.show_figures(figures, _caption(drained, action) if drained else "")
