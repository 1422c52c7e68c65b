"""The odds of the formula, beside those that are pinned."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy, QWidget

from qdr_desktop.formula import grades
from qdr_desktop.formula.grades import Game
from qdr_desktop.formula.input import MAX_PINS
from qdr_desktop.formula.language import FormulaOdds
from qdr_desktop.i18n import _, pgettext
from qdr_desktop.models.tabs.formula import FormulaModel
from qdr_desktop.phrases import number, percent, shortened
from qdr_desktop.widgets.common.charts import BarChart, Bars, Figures, LineKey
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.parts import (
    Button,
    Note,
    ShortLabel,
    box,
    column,
    heading,
    label,
    row,
    styled,
    tooltip,
)
from qdr_desktop.widgets.common.stacking import Arranged, is_narrow
from qdr_desktop.widgets.common.tab_view import odds_status
from qdr_desktop.widgets.common.theme import scaled
from qdr_desktop.widgets.formula.button_row import ButtonRow, Offer

_NAMED_GRADES = ("savage", "coc")  # Vampire counts successes, as a plain chart does


def _main_figure(odds: FormulaOdds, at_least: int | None) -> str:
    """What a formula is compared by, in a few words."""
    if odds.is_test:
        return _("{chance} to hit").format(chance=percent(odds.hit or 0))
    if odds.game in _NAMED_GRADES:
        return _("{chance} to succeed").format(chance=percent(odds.totals.totals.at_least(grades.SUCCESS)))
    if at_least is None:
        return _("mean {mean}").format(mean=number(odds.totals.mean))
    chance = percent(odds.totals.totals.at_least(at_least))
    return _("mean {mean}, {chance}").format(mean=number(odds.totals.mean), chance=chance)


def _grade_bars(
    game: Game, odds: FormulaOdds, last: int | None, pinned: Sequence[FormulaOdds | None]
) -> Bars:
    """One bar for each of a game's grades, with a line for each pinned formula of the same game."""
    names = grades.chart_names(game)
    best = grades.FUMBLE + len(names) - 1

    def chances(of: FormulaOdds) -> list[float]:
        totals = of.totals.totals
        return [*map(totals.exactly, range(grades.FUMBLE, best)), totals.at_least(best)]

    return Bars(
        "",
        names,
        chances(odds),
        goal=grades.SUCCESS - grades.FUMBLE,
        rolled=None if last is None else min(last, best) - grades.FUMBLE,
        compared=[chances(each) if each and each.game == game else () for each in pinned],
    )


def _grade_figures(odds: FormulaOdds) -> dict[str, str]:
    totals = odds.totals.totals
    better = _("with a raise") if odds.game == "savage" else _("hard or better")
    return {
        _("to succeed"): percent(totals.at_least(grades.SUCCESS)),
        better: percent(totals.at_least(grades.SUCCESS + 1)),
    }


class PinKey(QWidget):
    """A pinned formula's line, name and figures. Only the name gives way when room is short."""

    def __init__(self, model: FormulaModel, slot: int) -> None:
        super().__init__()
        self.name, self.figure = ShortLabel("strong"), ShortLabel()
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.remove = Button("✕", partial(model.unpin, slot), "quiet", _("Unpin this formula"))
        self.setLayout(row(LineKey(slot), (self.name, 1), self.figure, self.remove, spacing=4))
        self.hide()


class OddsCard(QFrame):
    def __init__(self, model: FormulaModel, form: Form) -> None:
        super().__init__()
        self._model = model
        self.figures, self.chart = Figures(_("Odds"), 1.35), BarChart(_("Chart of totals"))
        self.status = ShortLabel("small")
        tip = _("Keep these odds on the chart, then type another formula. Up to four can be pinned.")
        self.pin = Button(_("Pin to compare"), model.pin, "quiet", tip)
        tip = _("The total to reach: its chance is shown, and the roll says Hit or Miss")
        at_least = form.number("at_least", _("At least"), "n", tip, letters=4)
        self.rolls = ButtonRow(3, self.pin, role="")
        self.rolls.chosen.connect(model.chart)
        self.keys = [PinKey(model, slot) for slot in range(MAX_PINS)]
        self.contest = Note("strong")
        name, goal = heading(_("Exact odds")), box(row(label(_("At least"), "small"), at_least))
        title = Arranged(
            lambda: row(name, (self.status, 1), goal, self.pin),
            lambda: column(row(name, (self.status, 1)), row(goal, None, self.pin), spacing=2),
        )
        keys = Arranged(partial(self._key_grid, 2), partial(self._key_grid, 1))
        parts = (title, form.noted(at_least), self.rolls, self.contest, self.figures, (self.chart, 1), keys)
        styled(self, "card").setLayout(column(*parts, spacing=3, margin=8))
        model.odds_of_each.changed.connect(self.refresh)
        for odds in (model.odds, *model.pinned_odds):
            odds.changed.connect(self.refresh)

    def _key_grid(self, across: int) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(0)
        grid.setHorizontalSpacing(10)
        for slot, key in enumerate(self.keys):
            grid.addWidget(key, *divmod(slot, across))
            grid.setColumnStretch(slot % across, 1)
        return grid

    def _show_pins(self) -> None:
        model = self._model
        self.pin.setEnabled(model.can_pin)
        # Lines need room to part.
        self.chart.setMinimumHeight(scaled(110) if len(model.value.pins) > 1 or is_narrow(self) else 0)
        contests = [model.contest(slot) for slot in range(len(model.value.pins))]
        invitation = _("Type another formula to see which wins.") if contests else ""
        self.contest.say(
            next(filter(None, reversed(contests)), "…" if model.odds.busy and contests else invitation)
        )
        for slot, (key, odds) in enumerate(zip(self.keys, model.pinned_odds, strict=True)):
            key.setVisible(slot < len(model.value.pins))
            if slot < len(model.value.pins):
                name = model.value.pins[slot].name
                key.name.setText(name)
                key.setToolTip(tooltip(f"{name}\n{odds_status(odds) or contests[slot]}".strip()))
                known = odds.fresh
                missing = "…" if odds.busy else _("no odds")
                key.figure.setText(_main_figure(known, model.value.at_least) if known else missing)

    def _show_rolls(self) -> None:
        """Of several rolls at once, each has its figure here, and a click puts it on the chart."""
        model, offers = self._model, []
        rolls = model.formula.rolls if model.formula and len(model.formula.rolls) > 1 else ()
        each = model.odds_of_each.fresh
        for index, roll in enumerate(rolls):
            caption = shortened(roll.text, 16)
            if each and index < len(each):
                caption = f"{caption}: {_main_figure(each[index], None)}"
            offers.append(Offer(caption, _("Show the odds of {formula}").format(formula=roll.text)))
        self.rolls.show_offers(offers)
        for index, button in enumerate(self.rolls.buttons):
            button.setCheckable(not button.menu())
            button.setChecked(index == model.charted)

    def _figures(self, odds: FormulaOdds, last: int | None) -> dict[str, str]:
        totals, at_least = odds.totals, self._model.value.at_least
        if odds.is_test:
            hit = odds.hit or 0
            return {pgettext("verdict", "Miss"): percent(1 - hit), pgettext("verdict", "Hit"): percent(hit)}
        if odds.game in _NAMED_GRADES:
            return _grade_figures(odds)
        figures = {_("mean"): number(totals.mean)}
        if not odds.game:
            figures[pgettext("standard deviation", "spread")] = number(totals.spread)
        if at_least is not None:
            figures[_("at least {total}").format(total=number(at_least))] = percent(
                totals.totals.at_least(at_least)
            )
        for caption, chance in (
            (_("to hit"), odds.hit),
            (_("critical hit"), odds.critical_hit),
            (_("messy critical"), odds.messy or None),
            (_("bestial if it fails"), odds.bestial or None),
            (_("glitch"), odds.glitch),
            (pgettext("glitch", "critical"), odds.critical_glitch),
        ):
            if chance is not None:
                figures[caption] = percent(chance)
        if last is not None:
            better = _("better than {share}").format(share=percent(totals.totals.below(last)))
            figures[_("your {total}").format(total=number(last))] = better
        return figures

    def refresh(self) -> None:
        model = self._model
        odds, status = model.odds.value, odds_status(model.odds)
        self._show_pins()
        self._show_rolls()
        if not odds:
            self.status.setText("")
            self.figures.show_figures({})
            self.chart.show_bars(None, status or _("The odds appear as soon as the formula is whole."))
            return
        rest = _("Endless tail left out: {chance}").format(chance=f"{odds.totals.rest:.0e}")
        self.status.setText(status or (rest if odds.totals.rest else ""))
        last = None if model.odds.busy else model.last_total
        self.figures.show_figures(self._figures(odds, last))
        if odds.is_test:  # its chance is compared in the keys: lines over totals would say nothing
            self.chart.show_bars(Bars.of("", odds.totals, 1, last).as_verdicts())
            return
        known = [each.fresh for each in model.pinned_odds]
        if odds.game and odds.game in _NAMED_GRADES:
            self.status.setText(status)  # the last bar holds the endless tail
            self.chart.show_bars(_grade_bars(odds.game, odds, last, known))
            return
        pinned = [each.totals if each and not each.is_test else None for each in known]
        unit = _("successes") if odds.game else _("total")
        self.chart.show_bars(Bars.of(unit, odds.totals, model.value.at_least, last, pinned))
