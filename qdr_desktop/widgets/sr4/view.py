"""The SR4 Pool tab's page."""

import math
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLayout, QScrollArea, QSizePolicy

from qdr_desktop.i18n import _
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.models.tabs.sr4 import Sr4Model
from qdr_desktop.rules.sr4.characters.sources import title_of
from qdr_desktop.widgets.common.parts import Button, box, card, column, follow_in_tab_order, row
from qdr_desktop.widgets.common.result_view import ResultParts
from qdr_desktop.widgets.common.stacking import Arranged
from qdr_desktop.widgets.common.tab_view import TabView, copy_text
from qdr_desktop.widgets.common.theme import scaled
from qdr_desktop.widgets.sr4.character_card import CharacterCard
from qdr_desktop.widgets.sr4.odds_panel import OddsPanel
from qdr_desktop.widgets.sr4.options_panel import OptionsPanel
from qdr_desktop.widgets.sr4.pool_card import PoolCard
from qdr_desktop.widgets.sr4.result_card import ResultCard

if TYPE_CHECKING:
    from qdr_desktop.widgets.sr4.attacked_card import AttackedCard
    from qdr_desktop.widgets.sr4.character_panel import CharacterPanel

_SIDE_WIDTH = 310
_DICE_LINE_HEIGHT, _DICE_LINES_IN_VIEW, _DICE_IN_A_LINE = 27, 5, 12
# In a strip, the input and the usual results fit into these, so that the buttons under them stay in place.
_PLAIN_HEIGHT, _FIGHTING_HEIGHT = 300, 350


class Sr4View(TabView[Sr4Model]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "sr4", ResultParts(_("Type the pool and press Enter."), height=52))
        model, form = self.model, self.form
        self.pool_card = PoolCard(model, form, self.roll_button, self.error)
        self.first_field = self.pool_card.pool
        copy = self.copy_button(
            {
                _("Dice only, as Quick Dice Roller shows them"): lambda: copy_text(model.dice_text),
                _("Formula"): lambda: copy_text(model.formula),
            }
        )
        self.result_card = ResultCard(model, self.result, copy)
        self.edge_buttons = self.result_card.edge_buttons
        self.character_card = CharacterCard(workspace, model, form, self.take_keyboard)
        self.pool_card.pool.words_typed.connect(self._start_attack)
        self.attacked_card: AttackedCard | None = None
        typed = self.typed_dice(
            _("Faces rolled on the table, such as 5 3 6 6 4. They serve the next roll or use of Edge.")
        )
        self.options = OptionsPanel(model, form, typed, self._buy)
        self.buy = self.options.buy
        self.odds = OddsPanel(model)
        self._input_area = column(self.pool_card, spacing=0)
        self._top = box(column(self._input_area, (self.result_card, 1), spacing=5))
        self._options_card = card(self.options)
        for part in (self.character_card, self._options_card):  # their column's width ignores what they hold
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.finish(column(self.header(), (Arranged(self._side_by_side, self._strip), 1), spacing=2))
        self.show_width()
        model.rolled.connect(self._select_attack)
        model.refused.connect(self._show_refusal)

    @property
    def character(self) -> "CharacterPanel":
        return self.character_card.panel

    def _side_by_side(self) -> QLayout:
        side = column(self.character_card, (self._options_card, 1), spacing=5)
        side.addStrut(scaled(_SIDE_WIDTH))
        return row((column((self._top, 3), (self.odds, 2), spacing=5), 1), side, spacing=5)

    def _strip(self) -> QLayout:
        return column((self._top, 1), self.character_card, self.odds, self._options_card, spacing=5)

    def show_width(self) -> None:
        self._reserve_height()
        self.odds.show_width(narrow=self.narrow)

    def _reserve_height(self) -> None:
        height = _FIGHTING_HEIGHT if self.model.has_character else _PLAIN_HEIGHT
        self._top.setMinimumHeight(scaled(height) if self.narrow else 0)

    def hasHeightForWidth(self) -> bool:
        return True  # the page scrolls when its unfolded parts need more height

    def start_modifier(self, typed: str) -> None:
        """Goes on with a typed modifier, which adds to one that the preset has already."""
        field, present = self.form["modifier"], self.model.value.modifier
        if present:
            typed = f"{present}{typed}" if typed in "+-" else f"{present}+{typed}"
        field.start_typing(typed)

    def ask_for_character(self) -> None:
        self.character_card.ask_for_character()

    def open_character(self) -> None:
        self.character_card.open_page()

    def take_keyboard(self) -> None:
        self.first_field = self.character.attacked if self.model.value.attacked else self.pool_card.pool
        super().take_keyboard()

    def unsaved_title(self) -> str:
        model = self.model
        source, group = model.value.source, model.library.groups.get(model.group_id or 0)
        if not group or not source or model.value.attacked:
            return group.name if group and model.has_character else ""
        if not model.value.is_action:
            return f"{group.name} › {title_of(source)}"
        chosen = model.solo.chosen if model.plays_solo else None
        if chosen and chosen.me.is_companion:
            return f"{chosen.me.name} › {chosen.title}"
        return f"{group.name} › {chosen.title}" if chosen else group.name

    def roll(self) -> None:
        model = self.model
        if model.plays_solo and model.solo.enter_marks:
            model.solo.mark()
        elif model.plays_solo and model.solo.takes_second_enter():
            return
        elif not model.continues:
            super().roll()
        elif not self._refuses():
            model.roll_on()

    def _start_attack(self, words: str) -> None:
        """The words that were begun in the pool's field go on in their own, which a low strip scrolls to."""
        field = self.character.attacked
        field.start_typing(words)
        if area := self._scroll_area():
            QTimer.singleShot(0, field, lambda: area.ensureWidgetVisible(field, 0, 4))

    def _scroll_area(self) -> QScrollArea | None:
        parent = self.parentWidget()
        while parent is not None and not isinstance(parent, QScrollArea):
            parent = parent.parentWidget()
        return parent

    def _select_attack(self) -> None:
        if self.model.value.attacked:
            self.take_keyboard()

    def _show_refusal(self) -> None:
        """While the words are being typed, what is missing is only a hint. After Enter it is an error."""
        if self.model.value.attacked and self.model.error and self.model.error.field != "dice":
            self.character.attacked_error.say(str(self.model.error))

    def _buy(self) -> None:
        if not self._refuses():
            self.model.buy_hits()

    def show_value(self) -> None:
        attacked = self.model.plays_solo and self.model.value.attacked is not None
        was_attacked = self.pool_card.isHidden() and self.attacked_card is not None
        self.character_card.show_character()
        if attacked and not self.attacked_card:
            self._add_attacked_card()
        if attacked and self.pool_card.isAncestorOf(self.focusWidget() or self):
            self.take_keyboard()
        self.pool_card.setHidden(attacked)
        if self.attacked_card:
            self.attacked_card.setVisible(attacked)
        if not attacked:
            self.pool_card.show_value()
        if was_attacked and not attacked:
            field = self.character.attacked
            if field.text() or not field.isModified():  # whoever deleted the words is about to type others
                self.take_keyboard()
        self.options.show_value()
        self._reserve_height()
        self._show_next_step()
        self.odds.show_odds()

    def _add_attacked_card(self) -> None:
        from qdr_desktop.widgets.sr4.attacked_card import AttackedCard  # it brings in the fight's rules

        button = Button("", self.roll, "primary", _("Ctrl+R, or Enter in a field"))
        self.attacked_card = AttackedCard(self.model, self.form, button)
        self._input_area.addWidget(self.attacked_card)
        follow_in_tab_order(self.character.attacked, self.attacked_card)

    def show_error(self) -> None:
        choices = self.pool_card.choices
        if choices and choices.gap.error and choices.isVisibleTo(self):
            self.error.say("")  # it stands beside the field that fills the gap
        else:
            super().show_error()

    def show_result(self) -> None:
        super().show_result()
        detail, dice = self.result.detail, self.result.dice
        detail.setVisible(bool(detail.text()))
        lines = len(dice.rows)
        if self.narrow and lines > 1:  # a long row would push the next one out of sight
            lines = sum(math.ceil(len(each.throws) / _DICE_IN_A_LINE) for each in dice.rows)
        dice.setMinimumHeight(_DICE_LINE_HEIGHT * min(lines, _DICE_LINES_IN_VIEW))
        self._show_next_step()

    def _show_next_step(self) -> None:
        self.result_card.show_state()
        if self.attacked_card:
            self.attacked_card.show_attack()
        self.roll_button.set_caption(_("Next roll") if self.model.continues else _("Roll"))
