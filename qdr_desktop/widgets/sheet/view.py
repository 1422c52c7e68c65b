"""The 2D6 Sheet tab's page: the sheet on the left, the selected row's roll on the right."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QLocale, QRect, Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.models.tabs import printing
from qdr_desktop.models.tabs.sheet import SheetModel
from qdr_desktop.phrases import listed, shortened
from qdr_desktop.rules.sr2d6 import paper
from qdr_desktop.rules.sr2d6.labels import DICE_TIP
from qdr_desktop.widgets.common.dialogs import ask_file_to_save
from qdr_desktop.widgets.common.menu_parts import menu_button
from qdr_desktop.widgets.common.parts import (
    Button,
    Item,
    Scroller,
    box,
    column,
    follow_in_tab_order,
    literal,
    row,
    tooltip,
)
from qdr_desktop.widgets.common.stacking import Arranged, is_narrow
from qdr_desktop.widgets.common.tab_view import TabView, copy_text
from qdr_desktop.widgets.common.theme import scaled
from qdr_desktop.widgets.sheet.defender import DefenderPanel
from qdr_desktop.widgets.sheet.odds_panel import OddsPanel
from qdr_desktop.widgets.sheet.page import SheetPage
from qdr_desktop.widgets.sheet.result import PairsResult
from qdr_desktop.widgets.sheet.setup import SetupPanel

_LONGEST_NAME = 14
_NESTED_LAYOUTS = 3  # a list's new height reaches the page, then the scroller's content, then the scroller
_NARROW_WORKING, _WIDE_WORKING = 64, 600  # the working's height gives way, so that Apply stays in view


def _tight_card(*items: Item) -> QFrame:
    return box(column(*items, spacing=2, margin=7), "card")


class _SheetScroller(Scroller):
    """In a narrow window the whole tab scrolls, so this takes the full height of what it holds."""

    def __init__(self, page: QWidget) -> None:
        super().__init__(column(page))
        self._page = page

    def hasHeightForWidth(self) -> bool:
        return is_narrow(self)

    def heightForWidth(self, width: int) -> int:
        return self._page.heightForWidth(width)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and is_narrow(self):
            self.updateGeometry()
        return super().event(event)


def _bring_into_view(widget: QWidget, part: QRect) -> None:
    """Scrolls every area that the widget lies in."""
    area = widget.parentWidget()
    while area:
        if isinstance(area, QScrollArea) and (content := area.widget()):
            area.ensureVisible(
                0, widget.mapTo(content, part.center()).y(), 0, part.height() // 2 + scaled(36)
            )
        area = area.parentWidget()


class SheetView(TabView[SheetModel]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "2d6", PairsResult())
        model, form = self.model, self.form
        self.page, self.defender = SheetPage(model, form, self.roll), DefenderPanel(model, form)
        self._scroller = _SheetScroller(self.page)
        self.page.cursor_moved.connect(_bring_into_view)
        dice = self.typed_dice(_(DICE_TIP))
        dice.setPlaceholderText(_("such as 5 4"))
        self.setup, self.odds = SetupPanel(self, dice), OddsPanel()
        self.apply = Button(_("Apply"), self._apply_wounds, "offer")
        self._cards = self._arranged()
        model.rolled.connect(self._show_roll)
        model.refused.connect(self._show_roll)
        model.refused.connect(lambda: self.page.selected_table().go_to_fault())
        self.new_button = Button(_("New sheet"), self._new_sheet, "quiet")
        header = self.header(self.new_button, self._paper_button())
        self._shown_sheet: int | None = None
        self.first_field = self.page.name
        self.finish(column(header, (self._cards, 1), spacing=4))
        self.first_field = self.setup.situation
        for keys, action in (
            ("F6", self._switch_side),
            ("Ctrl+Return", self._apply_wounds),
            ("Ctrl+Enter", self._apply_wounds),
        ):
            QShortcut(QKeySequence(keys), self, action, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)

    def _arranged(self) -> Arranged:
        result = self.result
        outcome = _tight_card(
            result.headline,
            result.detail,
            (result.dice, 1),
            result.working,
            row((result.name, 1), self.apply, self.copy_button()),
        )
        sheet = _tight_card((self._scroller, 1))
        resisting, defender = _tight_card(self.page.resisting), _tight_card(self.defender)
        setup, odds = _tight_card(self.setup), _tight_card(self.odds)
        return Arranged(
            wide=lambda: row(
                (column((sheet, 1), resisting, defender, spacing=5), 8),
                (column(setup, (outcome, 2), (odds, 1), spacing=5), 5),
            ),
            narrow=lambda: column(setup, outcome, odds, defender, sheet, resisting, spacing=5),
        )

    def show_width(self) -> None:
        policies = Qt.ScrollBarPolicy
        self._scroller.setVerticalScrollBarPolicy(
            policies.ScrollBarAlwaysOff if self.narrow else policies.ScrollBarAsNeeded
        )
        self.result.working.setMaximumHeight(scaled(_NARROW_WORKING if self.narrow else _WIDE_WORKING))
        self.setup.rows.setVisible(self.narrow)
        self.setup.show_action()
        self.form.refresh()
        follow_in_tab_order(self.new_button, self._cards)

    def _show_roll(self) -> None:
        """Scrolls to the roll in a narrow window, where a row's own Roll button is far below the result."""
        if self.narrow:
            _bring_into_view(self.setup, self.setup.rect())

    def _paper_button(self) -> Button:
        letter_first = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        pdfs = {
            _("Save as PDF, {size}…").format(size=size): partial(self._ask_for_pdf, size)
            for size in sorted(printing.PAPER_SIZES, reverse=letter_first)
        }
        as_text = {_("Copy the sheet as text"): lambda: copy_text(paper.as_text(self.model.value))}
        return menu_button(_("Print or PDF"), {_("Print…"): self.ask_to_print, **pdfs, **as_text})

    def _show_selected_row(self) -> None:
        for _level in range(_NESTED_LAYOUTS):
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        table = self.page.selected_table()
        self._scroller.verticalScrollBar().setValue(0)
        if not self.narrow:
            _bring_into_view(table, table.cursor_rect())

    def _switch_side(self) -> None:
        """Between the selected row and its roll, without passing through other rows as Tab would."""
        if not self.page.finish_typing():
            return
        if any(part.isAncestorOf(self.focusWidget()) for part in (self.page, self.page.resisting)):
            self.setup.situation.setFocus(Qt.FocusReason.ShortcutFocusReason)
            self._show_roll()
        else:
            self.page.selected_table().go_to_selected()

    def _refuses(self) -> bool:
        return not self.page.finish_typing() or super()._refuses()

    def suggested_name(self) -> str:
        return super().suggested_name() or self.model.value.name

    def _new_sheet(self) -> None:
        self.model.new_sheet()
        self.page.name.setFocus()
        _bring_into_view(self.page.name, self.page.name.rect())

    def _apply_wounds(self) -> None:
        with self.workspace.reporting():
            if standing := self.model.apply_wounds():
                self.workspace.told.emit(standing, False)

    def _ask_for_pdf(self, size: str) -> None:
        name = self.suggested_name() or _("Character")
        ask_file_to_save(self, _("Save as PDF"), name, {"PDF": ".pdf"}, partial(self.save_pdf, size=size))

    def save_pdf(self, path: Path, size: str) -> None:
        with self.workspace.reporting():
            printing.save_pdf(self.model.value, path, size)
            self.workspace.told.emit(_("Saved {name}.").format(name=path.name), False)

    def ask_to_print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter  # looks for printers, which takes a while

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        dialog = QPrintDialog(printer, self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if dialog.exec():
            with self.workspace.reporting():
                printing.print_sheet(self.model.value, printer)

    def start_modifier(self, typed: str) -> None:
        self.setup.situation.start_typing(typed)

    def show_value(self) -> None:
        self.page.show_sheet()
        self.defender.show_defender()
        self.setup.show_action()
        self._show_odds_and_offer()
        if self._shown_sheet != self.model.held.unsaved_id:  # each load has an id of its own
            self._shown_sheet = self.model.held.unsaved_id
            QTimer.singleShot(0, self, self._show_selected_row)

    def show_result(self) -> None:
        super().show_result()
        self.result.dice.setVisible(self.model.report is not None)
        self._show_odds_and_offer()

    def _show_odds_and_offer(self) -> None:
        model, victims = self.model, self.model.victims
        last = model.shown.outcome.result if model.shown else None
        self.odds.show_odds(model.action, last, _("Mend the row to see its odds."))
        tip = _("Apply to {names} (Ctrl+Enter)").format(names=listed(victims))
        whom = _("Apply to {name}").format(name=literal(shortened(listed(victims), _LONGEST_NAME)))
        self.apply.set_caption(whom if len(victims) == 1 else _("Apply"))
        self.apply.setToolTip(tooltip(tip))
        self.apply.setAccessibleName(tip)
        self.apply.setVisible(bool(victims))
