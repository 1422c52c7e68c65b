"""The Formula tab's page."""

from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from qdr_desktop.formula import assist, words
from qdr_desktop.formula.catalogue import Entry
from qdr_desktop.formula.macros import Query
from qdr_desktop.i18n import _, pgettext
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.models.tabs.formula import FormulaModel
from qdr_desktop.phrases import shortened
from qdr_desktop.widgets.common.parts import (
    Button,
    Fold,
    Scroller,
    box,
    card,
    column,
    follow_in_tab_order,
    label,
    row,
)
from qdr_desktop.widgets.common.result_view import ResultParts
from qdr_desktop.widgets.common.stacking import Arranged
from qdr_desktop.widgets.common.tab_view import TabView
from qdr_desktop.widgets.common.theme import scaled
from qdr_desktop.widgets.formula.bag_panel import BagPanel
from qdr_desktop.widgets.formula.button_row import ButtonRow, Offer, OneLineFlow
from qdr_desktop.widgets.formula.function_list import FunctionList
from qdr_desktop.widgets.formula.hint import Hint
from qdr_desktop.widgets.formula.line import FormulaLine
from qdr_desktop.widgets.formula.my_rolls import MyRolls
from qdr_desktop.widgets.formula.odds_card import OddsCard
from qdr_desktop.widgets.formula.query_dialog import ask_queries
from qdr_desktop.widgets.formula.scrolling import scroll_to
from qdr_desktop.widgets.formula.tiles import MOST_TILES, Tiles

_DICE = (4, 6, 8, 10, 12, 20, 100)


class FormulaView(TabView[FormulaModel]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "formula", ResultParts(_("Type a formula and press Enter."), 52))
        self._rolled_text: str | None = None  # the formula that was just rolled, until it is touched
        entry, result = card(self._entry(), spacing=3), self._result_card()
        self.odds = OddsCard(self.model, self.form)
        self.my_rolls = MyRolls(workspace, self.model, after=self.form["dice"])
        self.bag = BagPanel(self.model, self.form, self.group_choice(_("Dice bag"), _("No dice bag")))
        self.notation = Fold(_("What you can type"), self._function_list)
        self.notation.button.clicked.connect(self._follow_notation)
        self._side = column(self.my_rolls, self.bag, self.notation, None, spacing=8)
        self._side.setContentsMargins(0, 0, 4, 0)
        self._side_card = card(Scroller(self._side, 254))
        # On a narrow page these two take what stands at the side of a wide one.
        self._rolls_slot, self._bag_slot = column(margin=8), column(margin=8)
        self._narrow_cards = box(self._rolls_slot, "card"), box(self._bag_slot, "card")
        rolls_card, bag_card = self._narrow_cards
        body = row(self._side_card, (column((result, 1), rolls_card, (self.odds, 1), bag_card), 1))
        self.hint.variable_wanted.connect(self.bag.add_variable)
        self.model.asked.connect(self._ask)
        self.finish(column(self.header(), entry, (body, 1), spacing=5))
        self.show_width()

    def show_width(self) -> None:
        if self.narrow:
            self._rolls_slot.addWidget(self.my_rolls)
            self._bag_slot.addWidget(self.bag)
            self._bag_slot.addWidget(self.notation)
        else:
            for place, part in enumerate((self.my_rolls, self.bag, self.notation)):
                self._side.insertWidget(place, part)
        self._side_card.setVisible(not self.narrow)
        for narrow_card in self._narrow_cards:
            narrow_card.setVisible(self.narrow)
        self.hint.follow_width()
        self.show_result()
        follow_in_tab_order(self.line, self)

    def _function_list(self) -> QLayout:
        self.functions = FunctionList()
        self.functions.chosen.connect(self._insert_example)
        return column(self.functions)

    def _follow_notation(self) -> None:
        if self.notation.is_open:
            self.functions.search.setFocus()
            scroll_to(self.notation)
        else:
            self.line.setFocus()

    def _entry(self) -> QLayout:
        form = self.form
        self.first_field = self.line = form.bind("formula", FormulaLine(self.model), _("Formula"))
        self.hint = Hint(self.model, self.line, after=self.roll_button)
        self.line.cursorPositionChanged.connect(lambda: self.hint.refresh())
        self.line.selectionChanged.connect(self._follow_selection)
        self.die_buttons = {
            sides: Button(
                pgettext("a die", "d{sides}").format(sides=sides),
                partial(self._add_die, sides),
                tip=_("Add a d{sides}").format(sides=sides),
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
        dice, options = (
            box(OneLineFlow(*buttons, clear, spacing=3)),
            box(row(label(_("Times"), "small"), times, typed, spacing=3)),
        )
        tools = Arranged(
            lambda: row(dice, None, options, spacing=3),
            lambda: column(dice, row(options, None), spacing=3),
        )
        return column(
            row((self.line, 1), self.roll_button), self.hint, tools, form.noted(times, typed), spacing=3
        )

    def _result_card(self) -> QWidget:
        result, self.tiles = self.result, Tiles()
        self.modifiers = ButtonRow(6, after=result.working)
        result.name.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.modifiers.chosen.connect(self._modify)
        self.critical = Button("", self.model.add_critical_dice, "offer")
        self.critical.setMinimumWidth(scaled(30))
        foot = row(self.modifiers, (result.name, 1), self.copy_button())
        parts = (result.headline, (self.tiles, 5), result.detail, (result.dice, 4), (result.working, 1))
        return box(column(*parts, row(self.critical, None), foot, spacing=3, margin=8), "card")

    def start_modifier(self, typed: str) -> None:
        self.line.apply(assist.with_modifier(self.line.text(), typed))

    def _ask(self, queries: Sequence[Query]) -> None:
        chat = self.workspace.chat
        is_secret = chat.is_in_secret  # Roll in secret is long over when the answers come

        def roll(answers: dict[str, str]) -> None:
            with chat.in_secret() if is_secret else nullcontext():
                self.model.roll_with(answers)

        ask_queries(self, queries, roll)

    def _follow_selection(self) -> None:
        if self.line.hasFocus() and self.line.selectedText() != self.line.text():
            self._rolled_text = None

    @property
    def _was_just_rolled(self) -> bool:
        return self.line.text().strip() == self._rolled_text

    def _add_die(self, sides: int) -> None:
        afresh = self._was_just_rolled or self.line.selectedText() == self.line.text()
        self._rolled_text = None
        self.line.replace_text(assist.with_die("" if afresh else self.line.text(), sides))

    def _toggle_advantage(self, word: str) -> None:
        with self.model.services.history.step(_("Change the advantage")):
            if assist.advantage_of(self.line.text()) is None:
                self._add_die(20)
            self.line.replace_text(assist.with_advantage(self.line.text(), word))
        self.show_value()

    def _insert_example(self, entry: Entry) -> None:
        text, selection = ("", (0, 0)) if self._was_just_rolled else (self.line.text(), self.line.selection)
        self._rolled_text = None
        self.line.apply(assist.with_example(text, *selection, entry))
        scroll_to(self.line)

    def _modify(self, index: int) -> None:
        with self.workspace.reporting():
            self.model.add_to_roll(self.model.bag.modifiers[index])

    def _mark_new(self) -> None:
        super()._mark_new()
        if self.workspace.look.animation:
            self.tiles.tumble()
        self.line.selectAll()  # the next formula, or die button, starts afresh; Enter rolls this one again
        self._rolled_text = self.model.shown.outcome.formula if self.model.shown else None
        if self.narrow:
            scroll_to(self.result.detail)
            scroll_to(self.line)

    def _mark_refused(self) -> None:
        super()._mark_refused()
        self.tiles.mark_stale()
        self.hint.refresh(finished=True)
        scroll_to(self.line)

    def show_value(self) -> None:
        self.bag.show_bag()
        self.my_rolls.refresh()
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
        """Shows errors under the formula."""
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
        owed = self.model.critical_dice
        self.critical.set_caption(_("Critical hit: add {dice}").format(dice=shortened(owed, 20)))
        self.critical.setVisible(bool(owed))
        self.modifiers.setEnabled(shown is not None and shown.outcome.takes_changes)
        self.odds.refresh()
