"""The Formula tab's page."""

from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from qdr_desktop.formula import assist, words
from qdr_desktop.formula.catalogue import Entry
from qdr_desktop.i18n import _, pgettext
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.models.tabs.formula import FormulaModel
from qdr_desktop.phrases import shortened
from qdr_desktop.widgets.common.parts import Button, Scroller, box, card, column, heading, label, row
from qdr_desktop.widgets.common.result_view import ResultParts
from qdr_desktop.widgets.common.tab_view import TabView
from qdr_desktop.widgets.formula.bag_panel import BagPanel
from qdr_desktop.widgets.formula.button_row import ButtonRow, Offer
from qdr_desktop.widgets.formula.function_list import FunctionList
from qdr_desktop.widgets.formula.hint import Hint
from qdr_desktop.widgets.formula.line import FormulaLine
from qdr_desktop.widgets.formula.odds_card import OddsCard
from qdr_desktop.widgets.formula.tiles import MOST_TILES, Tiles

_DICE = (4, 6, 8, 10, 12, 20, 100)


class FormulaView(TabView[FormulaModel]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "formula", ResultParts(_("Type a formula and press Enter."), 52))
        self.bag = BagPanel(self.model, self.form, self.group_choice(_("Dice bag"), _("No dice bag")))
        self.functions = FunctionList()
        self.functions.chosen.connect(self._insert_example)
        self.odds = OddsCard(self.model, self.form)
        side = column(self.bag, heading(_("What you can type")), (self.functions, 1))
        side.setContentsMargins(0, 0, 4, 0)
        body = row(card(Scroller(side, 254)), (column((self._result_card(), 1), (self.odds, 1)), 1))
        self.finish(column(self.header(), card(self._entry(), spacing=3), (body, 1), spacing=5))

    def _entry(self) -> QLayout:
        form = self.form
        self.first_field = self.line = form.bind("formula", FormulaLine(self.model), _("Formula"))
        self.hint = Hint(self.model, self.line, after=self.roll_button)
        self.line.cursorPositionChanged.connect(lambda: self.hint.refresh())
        self.die_buttons = {
            sides: Button(
                f"d{sides}", partial(self._add_die, sides), tip=_("Add a d{sides}").format(sides=sides)
            )
            for sides in _DICE
        }
        self.advantage_buttons = {}
        for word, caption, name, tip in (
            (
                "adv",
                pgettext("advantage", "Adv"),
                _("Advantage"),
                _("Roll the d20 twice, and keep the higher"),
            ),
            (
                "dis",
                pgettext("disadvantage", "Dis"),
                _("Disadvantage"),
                _("Roll the d20 twice, and keep the lower"),
            ),
        ):
            button = Button(caption, partial(self._toggle_advantage, word), tip=f"{name}\n{tip}")
            button.setCheckable(True)
            button.setAccessibleName(name)
            self.advantage_buttons[word] = button
        times = form.number("times", _("Times"), tip=_("Roll it this many times at once"))
        typed = self.typed_dice(_("Faces in the order drawn, such as 5 3 6"))
        clear = Button(_("Clear"), lambda: self.line.replace_text(""), "quiet")
        buttons = (*self.die_buttons.values(), *self.advantage_buttons.values())
        tools = row(*buttons, clear, None, label(_("Times"), "small"), times, typed, spacing=3)
        return column(
            row((self.line, 1), self.roll_button), self.hint, tools, form.noted(times, typed), spacing=3
        )

    def _result_card(self) -> QWidget:
        result, self.tiles = self.result, Tiles()
        self.modifiers = ButtonRow(6, after=result.working)
        self.modifiers.chosen.connect(self._modify)
        foot = row(self.modifiers, None, result.name, self.copy_button())
        parts = (result.headline, (self.tiles, 5), result.detail, (result.dice, 4), (result.working, 1), foot)
        return box(column(*parts, spacing=3, margin=8), "card")

    def start_modifier(self, typed: str) -> None:
        self.line.apply(assist.with_modifier(self.line.text(), typed))

    def _add_die(self, sides: int) -> None:
        is_all_selected = self.line.selectedText() == self.line.text()
        self.line.replace_text(assist.with_die("" if is_all_selected else self.line.text(), sides))

    def _toggle_advantage(self, word: str) -> None:
        with self.model.services.history.step(_("Change the advantage")):
            if assist.advantage_of(self.line.text()) is None:
                self._add_die(20)
            self.line.replace_text(assist.with_advantage(self.line.text(), word))
        self.show_value()

    def _insert_example(self, entry: Entry) -> None:
        self.line.apply(assist.with_example(self.line.text(), *self.line.selection, entry))

    def _modify(self, index: int) -> None:
        with self.workspace.reporting():
            self.model.add_to_roll(self.model.bag.modifiers[index])

    def _mark_new(self) -> None:
        super()._mark_new()
        if self.workspace.look.animation:
            self.tiles.tumble()
        self.line.selectAll()  # the next formula, or die button, starts afresh; Enter rolls this one again

    def _mark_refused(self) -> None:
        super()._mark_refused()
        self.tiles.mark_stale()
        self.hint.refresh(finished=True)

    def show_value(self) -> None:
        self.bag.show_bag()
        present = assist.advantage_of(self.model.value.formula)
        for word, button in self.advantage_buttons.items():
            button.setChecked(word == present)
        tip = _("Add {modifier} to this roll")
        modifiers = self.model.bag.modifiers
        self.modifiers.show_offers(
            [Offer(shortened(m.caption, 12), tip.format(modifier=m.name or m.caption)) for m in modifiers]
        )
        self.odds.refresh()

    def show_error(self) -> None:
        """They stand under the formula."""
        self.hint.refresh()

    def show_result(self) -> None:
        super().show_result()
        shown = self.model.shown
        if shown and self.result.name.text() == shown.outcome.formula[:60]:
            self.result.name.setText("")  # the detail says so already
        is_tiled = shown is not None and 1 < len(shown.outcome.rolls) <= MOST_TILES
        self.tiles.show_reports(words.tiles(shown.outcome) if shown and is_tiled else ())
        for part in (self.result.headline, self.result.dice, self.result.working):
            part.setVisible(not is_tiled)
        self.modifiers.setEnabled(shown is not None)
        self.odds.refresh()
