"""The 2D6 Sheet tab's page: the sheet on the left, the selected row's roll on the right."""

from pathlib import Path

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QWidget

from qdr_desktop.models import printing
from qdr_desktop.models.sheet import SheetModel
from qdr_desktop.models.workspace import Workspace
from qdr_desktop.phrases import percent, shortened
from qdr_desktop.rules.sr2d6 import paper
from qdr_desktop.rules.sr2d6.actions import Action, Check, wound_odds
from qdr_desktop.rules.sr2d6.words import check_working
from qdr_desktop.widgets.common.charts import BarChart, Bars
from qdr_desktop.widgets.common.dialogs import ask_file_to_save
from qdr_desktop.widgets.common.fields import Choice
from qdr_desktop.widgets.common.menu_parts import menu_button
from qdr_desktop.widgets.common.parts import (
    Button,
    Scroller,
    ShortLabel,
    box,
    card,
    column,
    label,
    row,
    styled,
)
from qdr_desktop.widgets.common.result_view import ResultParts
from qdr_desktop.widgets.common.tab_view import TabView, copy_text
from qdr_desktop.widgets.sheet.page import SheetPage
from qdr_desktop.widgets.sheet.rows import WOUND_LEVELS


class SheetView(TabView[SheetModel]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "2d6", ResultParts("Click Roll on any row.", 52))
        form, result = self.form, self.result
        self.page = SheetPage(workspace, self.model, form, self.roll)
        self.title, self.working = ShortLabel("strong"), label(role="small", wrap=True)
        self.chart, self._chart_title = BarChart("Odds of the selected row"), ShortLabel("heading")
        self.apply = Button("", self._apply_wound, "offer")
        situation = form.number(
            "situation", "Situation", tip="Added to the roll: SR3's +2 to a target number is −2 here"
        )
        typed = self.typed_dice("Two faces for each test: the attack or casting first, then the resistance")
        typed.setPlaceholderText("such as 5 4")
        self._panels = self._opposition()
        setup = card(
            self.title,
            self.working,
            *self._panels.values(),
            self.error,
            row((form.line(situation, typed), 1), column(None, self.roll_button)),
            spacing=4,
        )
        styled(result.detail, "strong")
        outcome = card(
            result.headline,
            result.detail,
            (result.dice, 1),
            result.working,
            row(result.name, None, self.apply, self.copy_button()),
            spacing=3,
        )
        right = column(setup, (outcome, 2), (card(self._chart_title, (self.chart, 1), spacing=0), 1))
        sizes = sorted(
            printing.PAPER_SIZES,
            reverse=QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem,
        )
        on_paper = {
            "Print…": self.ask_to_print,
            **{f"Save as PDF, {size}…": lambda size=size: self._ask_for_pdf(size) for size in sizes},
            "Copy the sheet as text": lambda: copy_text(paper.as_text(self.model.value)),
        }
        self.new_button = Button("New sheet", self._new_sheet, "quiet")
        header = self.header(self.new_button, menu_button("Print or PDF", on_paper))
        self.first_field = self.page.name
        body = row((card(Scroller(column(self.page))), 8), (Scroller(right), 5))
        self.finish(column(header, (body, 1), spacing=4))
        self.first_field = situation

    def _opposition(self) -> dict[str, QWidget]:
        form = self.form
        defender = form.bind("defender", Choice(), "Defender")
        typed = form.number(
            "defender_successes", "Or their successes", "roll", "Type them to roll the attack alone"
        )
        self._plain_defender = box(
            form.line(
                form.number("defender_body", "Their Body"), form.number("defender_armor", "Their armor")
            )
        )
        strength = form.number("attacker_strength", "Their Strength", tip="For a code such as (STR+2)M")
        force = form.number("drain_force", "Force", tip="For a code such as +1(M)")
        return {
            "weapons": box(column(form.line(defender, typed), self._plain_defender, spacing=4)),
            "resist": box(form.line(form.number("attacker_successes", "Attacker's successes"), strength)),
            "drain": box(form.line(force, form.bind("drain_level", Choice(WOUND_LEVELS), "Damage level"))),
        }

    def suggested_name(self) -> str:
        return super().suggested_name() or self.model.value.name

    def _new_sheet(self) -> None:
        self.model.new_sheet()
        self.page.name.setFocus()

    def _apply_wound(self) -> None:
        with self.workspace.reporting():
            self.workspace.told.emit(self.model.apply_wound(), False)

    def _ask_for_pdf(self, size: str) -> None:
        name = self.suggested_name() or "Character"
        ask_file_to_save(self, "Save as PDF", name, {"PDF": ".pdf"}, lambda path: self.save_pdf(path, size))

    def save_pdf(self, path: Path, size: str) -> None:
        with self.workspace.reporting():
            printing.save_pdf(self.model.value, path, size)
            self.workspace.told.emit(f"Saved {path.name}.", False)

    def ask_to_print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter  # looks for printers, which takes a while

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        dialog = QPrintDialog(printer, self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if dialog.exec():
            with self.workspace.reporting():
                printing.print_sheet(self.model.value, printer)

    def show_value(self) -> None:
        model, sheet = self.model, self.model.value
        self.page.show_sheet()
        for kind, panel in self._panels.items():
            panel.setVisible(kind == sheet.selected[0])
        others = model.other_sheets() if sheet.selected[0] == "weapons" else {}
        self.form["defender"].set_options(
            [(None, "Body and armor"), *((key, f"{key[1]} ({key[0]})") for key in others)]
        )
        self._plain_defender.setVisible(sheet.defender is None and sheet.defender_successes is None)
        action = model.action
        harm = (
            f" · {action.harm.code}"
            if action and action.harm and sheet.selected[0] in ("weapons", "spells")
            else ""
        )
        self.title.setText(action.name + harm if action else "This row cannot be rolled yet")
        checks = (
            [half for half in (action.effort, action.resistance) if isinstance(half, Check)] if action else []
        )
        lines = [f"{check.label}: {check_working(check)}" for check in checks]
        self.working.setText("\n".join([checks[0].written.working, *lines] if checks else []))
        self._show_odds()
        self._show_offer()

    def _show_odds(self) -> None:
        action, last = self.model.action, self.model.resolution
        rolled = last if last and last.action == action else None
        if not action:
            self.chart.show_bars(None, "Mend the row to see its odds.")
        elif action.harm:
            chances = wound_odds(action)
            index = list(chances).index(rolled.outcome) if rolled else None
            self.chart.show_bars(Bars("", list(chances), list(chances.values()), rolled=index))
        else:
            self.chart.show_bars(_success_bars(action, rolled.successes[0] if rolled else None))
        subject = (
            "successes" if not action or not action.harm else "drain" if action.kind == "drain" else "wound"
        )
        casting = (
            f" · casts {percent(action.own_check.chance)}"
            if action and action.kind == "drain" and action.effort
            else ""
        )
        self._chart_title.setText(f"Exact odds: {subject}{casting}".upper())

    def show_result(self) -> None:
        super().show_result()
        self._show_odds()
        self._show_offer()

    def _show_offer(self) -> None:
        self.apply.setVisible(bool(self.model.victim))
        self.apply.set_caption(f"Apply to {shortened(self.model.victim, 20)}")


def _success_bars(action: Action, rolled: int | None) -> Bars:
    odds = action.own_check.odds()
    counts = sorted(odds)
    at_least = [sum(chance for count, chance in odds.items() if count >= least) for least in counts]
    index = None if rolled is None else counts.index(rolled)
    return Bars("count", list(map(str, counts)), [odds[count] for count in counts], at_least, 1, index)
