"""The odds of the formula, beside those that are pinned."""

from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy, QWidget

from qdr_desktop.formula.input import MAX_PINS, Pin
from qdr_desktop.formula.language import FormulaOdds
from qdr_desktop.i18n import _, pgettext
from qdr_desktop.models.tabs.formula import FormulaModel
from qdr_desktop.phrases import number, percent, shortened
from qdr_desktop.widgets.common.charts import BarChart, Bars, Figures, LineKey
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.parts import Button, ShortLabel, column, heading, label, row, styled, tooltip
from qdr_desktop.widgets.common.tab_view import odds_status
from qdr_desktop.widgets.common.theme import scaled
from qdr_desktop.widgets.formula.button_row import ButtonRow, Offer


def _main_figure(odds: FormulaOdds, at_least: int | None) -> str:
    """What a formula is compared by, in a few words."""
    if odds.is_test:
        return _("{chance} to hit").format(chance=percent(odds.hit or 0))
    if at_least is None:
        return _("mean {mean}").format(mean=number(odds.totals.mean))
    chance = percent(odds.totals.totals.at_least(at_least))
    return _("mean {mean}, {chance}").format(mean=number(odds.totals.mean), chance=chance)


def _pin_name(pin: Pin) -> str:
    values = ", ".join(f"{name} {number(value)}" for name, value in pin.variables)
    return f"{pin.formula} ({values})" if values else pin.formula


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
        self.keys, keys = [PinKey(model, slot) for slot in range(MAX_PINS)], QGridLayout()
        keys.setSpacing(0)
        keys.setHorizontalSpacing(10)
        for slot, key in enumerate(self.keys):
            keys.addWidget(key, *divmod(slot, 2))
            keys.setColumnStretch(slot % 2, 1)
        title = row(
            heading(_("Exact odds")), (self.status, 1), label(_("At least"), "small"), at_least, self.pin
        )
        parts = (title, form.noted(at_least), self.rolls, self.figures, (self.chart, 1), keys)
        styled(self, "card").setLayout(column(*parts, spacing=3, margin=8))
        model.odds_of_each.changed.connect(self.refresh)
        for odds in (model.odds, *model.pinned_odds):
            odds.changed.connect(self.refresh)

    def _show_pins(self) -> None:
        model = self._model
        self.pin.setEnabled(model.can_pin)
        # Lines need room to part.
        self.chart.setMinimumHeight(scaled(110) if len(model.value.pins) > 1 else 0)
        for slot, (key, odds) in enumerate(zip(self.keys, model.pinned_odds, strict=True)):
            key.setVisible(slot < len(model.value.pins))
            if slot < len(model.value.pins):
                name = _pin_name(model.value.pins[slot])
                key.name.setText(name)
                key.setToolTip(tooltip(f"{name}\n{odds_status(odds)}".strip()))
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
        figures = {
            _("mean"): number(totals.mean),
            pgettext("standard deviation", "spread"): number(totals.spread),
        }
        if at_least is not None:
            figures[_("at least {total}").format(total=number(at_least))] = percent(
                totals.totals.at_least(at_least)
            )
        for caption, chance in (
            (_("to hit"), odds.hit),
            (_("critical hit"), odds.critical_hit),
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
        known = (each.fresh for each in model.pinned_odds)
        pinned = [each.totals if each and not each.is_test else None for each in known]
        self.chart.show_bars(Bars.of(_("total"), odds.totals, model.value.at_least, last, pinned))
