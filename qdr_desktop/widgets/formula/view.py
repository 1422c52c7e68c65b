"""The Formula tab's page."""

from functools import partial
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLayout, QSizePolicy, QWidget

from qdr_desktop.formula import assist
from qdr_desktop.formula.bag import Modifier
from qdr_desktop.formula.parser import FormulaError
from qdr_desktop.models.formula import FormulaModel
from qdr_desktop.models.workspace import Workspace
from qdr_desktop.odds.summary import Summary
from qdr_desktop.phrases import number, percent
from qdr_desktop.widgets.common.charts import BarChart, Bars, Figures
from qdr_desktop.widgets.common.menu_parts import menu_button
from qdr_desktop.widgets.common.parts import (
    Button,
    Scroller,
    ShortLabel,
    card,
    column,
    empty,
    heading,
    label,
    row,
    set_flag,
    styled,
    tooltip,
)
from qdr_desktop.widgets.common.result_view import ResultParts
from qdr_desktop.widgets.common.tab_view import TabView, odds_status
from qdr_desktop.widgets.formula.bag_panel import BagPanel
from qdr_desktop.widgets.formula.function_list import FunctionList
from qdr_desktop.widgets.formula.line import FormulaLine

_DICE = (4, 6, 8, 10, 12, 20, 100)
_MODIFIER_BUTTONS = 6
_USUAL_HINT = "Try 3d6+2, 4d6kh3 or 3d6!. ↑ and ↓ bring back earlier formulas."


class FormulaView(TabView[FormulaModel]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "formula", ResultParts("Type a formula and press Enter.", 52))
        model, result = self.model, self.result
        self.bag, self.functions = (
            BagPanel(model, self.form, self.group_choice("Dice bag", "No dice bag")),
            FunctionList(),
        )
        self.functions.chosen.connect(self._insert_example)
        self.modifier_buttons: list[Button] = []
        self._modifiers, self._modifier_row = tuple[Modifier, ...](), row(spacing=4)
        side = column(self.bag, heading("Functions"), (self.functions, 1))
        side.setContentsMargins(0, 0, 4, 0)
        outcome = card(
            result.headline,
            result.detail,
            (result.dice, 4),
            (result.working, 1),
            row(self._modifier_row, None, result.name, self.copy_button()),
            spacing=3,
        )
        body = row(card(Scroller(side, 254)), (column((outcome, 1), (self._odds_card(), 1)), 1))
        self.finish(column(self.header(), card(self._entry(), spacing=3), (body, 1), spacing=5))
        for signal in (model.odds.changed, model.pinned_odds.changed):
            signal.connect(self._show_odds)

    def _entry(self) -> QLayout:
        form = self.form
        self.first_field = self.line = styled(
            form.bind("formula", FormulaLine(self.model), "Formula"), "medium"
        )
        self.line.cursorPositionChanged.connect(self._show_hint)
        self.hint = styled(QLabel(textFormat=Qt.TextFormat.RichText), "muted")
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.die_buttons = {
            sides: Button(f"d{sides}", partial(self._add_die, sides), tip=f"Add a d{sides}")
            for sides in _DICE
        }
        times, typed = (
            form.number("times", "Times", tip="Roll it this many times at once"),
            self.typed_dice("Faces in the order drawn, such as 5 3 6"),
        )
        clear = Button("Clear", lambda: self.line.replace_text(""), "quiet")
        tools = row(*self.die_buttons.values(), clear, None, label("Times", "small"), times, typed, spacing=4)
        return column(
            row((self.line, 1), self.roll_button), self.hint, tools, form.noted(times, typed), spacing=4
        )

    def _odds_card(self) -> QWidget:
        self.figures, self.chart = Figures("Odds", 1.35), BarChart("Chart of totals")
        self.status, self.comparison = ShortLabel("small"), ShortLabel("warning")
        self.pin = Button(
            "", self.model.toggle_pin, "quiet", "Keep this formula's odds on the chart, then type another"
        )
        at_least = self.form.number("at_least", "At least", "n", letters=4)
        title = row(heading("Exact odds"), (self.status, 1), label("At least", "small"), at_least, self.pin)
        return card(
            title, self.form.noted(at_least), self.figures, (self.chart, 1), self.comparison, spacing=3
        )

    def _add_die(self, sides: int) -> None:
        self.line.replace_text(
            assist.with_die("" if self.line.selectedText() == self.line.text() else self.line.text(), sides)
        )

    def _insert_example(self, example: str) -> None:
        """At the cursor if an operand is due there, else in place of the formula."""
        if not self.line.hasSelectedText() and self.line.before_cursor.rstrip()[-1:] not in tuple("+-*/(,"):
            self.line.selectAll()
        self.line.insert(example)
        self.line.setFocus()

    def _mark_new(self) -> None:
        super()._mark_new()
        self.line.selectAll()  # the next formula, or die button, starts afresh; Enter rolls this one again

    def _mark_refused(self) -> None:
        super()._mark_refused()
        self._show_hint(finished=True)

    def _show_hint(self, *_: int, finished: bool = False) -> None:
        error, call = self.model.error, assist.argument_at(self.line.before_cursor)
        fault = error if error and error.field != "dice" and self.line.text().strip() else None
        parts = []
        if call:
            entry, argument = call
            parts.append(
                "".join(
                    f"<b><u>{w}</u></b>" if n and w == argument else w
                    for n, w in enumerate(assist.words_of(entry))
                )
            )
        # While a call is being typed its bracket is bound to be open, which is no news.
        typing = not finished and self.line.hasFocus() and self.line.before_cursor == self.line.text()
        if fault and not (call and typing and "never closed" in str(fault)):
            parts.insert(0, escape(str(fault)))
        else:
            fault = None
            parts.append(escape(call[0].plain_help) if call else _USUAL_HINT)
        self.hint.setText(" &nbsp; ".join(parts))
        self.hint.setToolTip(tooltip(str(fault or (call[0].plain_help if call else ""))))
        self.line.setAccessibleDescription(str(fault or ""))
        set_flag(self.hint, "role", "error" if fault else "muted")
        self.line.underline(error.span if isinstance(error, FormulaError) else None)

    def show_value(self) -> None:
        self.bag.show_bag()
        self.pin.set_caption("Unpin" if self.model.value.pinned else "Pin to compare")
        if (modifiers := self.model.contents.bag.modifiers) != self._modifiers:
            self._modifiers = modifiers
            empty(self._modifier_row)
            self.modifier_buttons = [
                Button(
                    m.caption[:12],
                    partial(self._modify, m),
                    "offer",
                    f"Add {m.name or m.caption} to the last roll",
                )
                for m in modifiers[:_MODIFIER_BUTTONS]
            ]
            if rest := modifiers[_MODIFIER_BUTTONS:]:
                self.modifier_buttons.append(
                    menu_button("More", {m.caption: partial(self._modify, m) for m in rest}, "offer")
                )
            for button in self.modifier_buttons:
                self._modifier_row.addWidget(button)
        self._show_odds()

    def show_error(self) -> None:
        """The hint line shows them, under the formula."""
        self._show_hint()

    def _modify(self, modifier: Modifier) -> None:
        with self.workspace.reporting():
            self.model.add_to_roll(modifier)

    def show_result(self) -> None:
        super().show_result()
        self._show_odds()

    def _figures(self, totals: Summary) -> dict[str, str]:
        model, figures = self.model, {"mean": number(totals.mean), "spread": number(totals.spread)}
        if model.value.at_least is not None:
            figures[f"at least {number(model.value.at_least)}"] = percent(
                totals.totals.at_least(model.value.at_least)
            )
        return figures

    def _show_odds(self) -> None:
        model = self.model
        odds, pinned, status = model.odds.value, model.pinned_odds.value, odds_status(model.odds)
        for button in self.modifier_buttons:
            button.setEnabled(model.outcome is not None)
        rest = f"Endless tail left out: {odds.totals.rest:.0e}" if odds and odds.totals.rest else ""
        self.status.setText((status or rest) if odds else "")
        versus = (
            ", ".join(f"{name}: {figure}" for name, figure in self._figures(pinned.totals).items())
            if pinned
            else ""
        )
        self.comparison.setText(
            f"─●─ {model.value.pinned}   {versus or odds_status(model.pinned_odds) or 'no odds'}"
        )
        self.comparison.setVisible(bool(model.value.pinned))
        if not odds:
            self.figures.show_figures({})
            self.chart.show_bars(None, status or "The odds appear as soon as the formula is whole.")
            return
        figures, last = self._figures(odds.totals), None if model.odds.busy else model.last_total
        if odds.glitch is not None and odds.critical_glitch is not None:
            figures |= {"glitch": percent(odds.glitch), "critical": percent(odds.critical_glitch)}
        if last is not None:
            figures[f"your {number(last)}"] = f"better than {percent(odds.totals.totals.below(last))}"
        self.figures.show_figures(figures)
        self.chart.show_bars(
            Bars.of("total", odds.totals, model.value.at_least, last, pinned.totals if pinned else None)
        )
