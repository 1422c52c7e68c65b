"""The SR4 Pool tab's page."""

from PySide6.QtWidgets import QLayout, QSizePolicy

from qdr_desktop.i18n import _
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.models.tabs.sr4 import Sr4Model
from qdr_desktop.rules.sr4.characters.sources import title_of
from qdr_desktop.widgets.common.parts import box, card, column, row
from qdr_desktop.widgets.common.result_view import ResultParts
from qdr_desktop.widgets.common.stacking import Arranged
from qdr_desktop.widgets.common.tab_view import TabView, copy_text
from qdr_desktop.widgets.common.theme import scaled
from qdr_desktop.widgets.sr4.character_panel import CharacterPanel
from qdr_desktop.widgets.sr4.odds_panel import OddsPanel
from qdr_desktop.widgets.sr4.options_panel import OptionsPanel
from qdr_desktop.widgets.sr4.pool_card import PoolCard
from qdr_desktop.widgets.sr4.result_card import ResultCard

_SIDE_WIDTH = 310
_DICE_ROW_HEIGHT, _DICE_ROWS_IN_VIEW = 27, 5
_STRIP_TOP_HEIGHT = 316  # enough for the usual results, so that the buttons under them stay in place


class Sr4View(TabView[Sr4Model]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "sr4", ResultParts(_("Type the pool and press Enter."), height=56))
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
        self.character = CharacterPanel(workspace, model, form)
        typed = self.typed_dice(
            _("Faces rolled on the table, such as 5 3 6 6 4. They serve the next roll or use of Edge.")
        )
        self.options = OptionsPanel(model, form, typed, self._buy)
        self.buy = self.options.buy
        self.odds = OddsPanel(model)
        self._top = box(column(self.pool_card, (self.result_card, 1), spacing=5))
        self._options_card = card(self.options)
        for part in (self.character, self._options_card):  # their column keeps its width, whatever they hold
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.finish(column(self.header(), (Arranged(self._side_by_side, self._strip), 1), spacing=2))
        self.show_width()

    def _side_by_side(self) -> QLayout:
        side = column(self.character, (self._options_card, 1), spacing=5)
        side.addStrut(scaled(_SIDE_WIDTH))
        return row((column((self._top, 3), (self.odds, 2), spacing=5), 1), side, spacing=5)

    def _strip(self) -> QLayout:
        return column((self._top, 1), self.character, self.odds, self._options_card, spacing=5)

    def show_width(self) -> None:
        self._top.setMinimumHeight(scaled(_STRIP_TOP_HEIGHT) if self.narrow else 0)
        self.odds.show_width(narrow=self.narrow)

    def hasHeightForWidth(self) -> bool:
        return True  # the page scrolls when its unfolded parts need more height

    def start_modifier(self, typed: str) -> None:
        """It adds to a modifier that the preset has already."""
        field, present = self.form["modifier"], self.model.value.modifier
        if present:
            typed = f"{present}{typed}" if typed in "+-" else f"{present}+{typed}"
        field.start_typing(typed)

    def ask_for_character(self) -> None:
        self.character.ask_for_character()

    def open_character(self) -> None:
        self.character.open_page()

    def unsaved_title(self) -> str:
        source, group = self.model.value.source, self.model.library.groups.get(self.model.group_id or 0)
        return f"{group.name} › {title_of(source)}" if source and group else ""

    def roll(self) -> None:
        if not self.model.continues:
            super().roll()
        elif not self._refuses():
            self.model.roll_on()

    def _buy(self) -> None:
        if not self._refuses():
            self.model.buy_hits()

    def show_value(self) -> None:
        self.pool_card.show_value()
        self.options.show_value()
        self.character.show_character()
        self._show_next_step()

    def show_error(self) -> None:
        super().show_error()
        if self.model.error:  # the odds were cleared before it was known
            self.odds.show_odds()

    def show_result(self) -> None:
        super().show_result()
        detail, dice = self.result.detail, self.result.dice
        detail.setVisible(bool(detail.text()))
        dice.setMinimumHeight(_DICE_ROW_HEIGHT * min(len(dice.rows), _DICE_ROWS_IN_VIEW))
        self._show_next_step()

    def _show_next_step(self) -> None:
        self.result_card.show_state()
        self.roll_button.set_caption(_("Next roll") if self.model.continues else _("Roll"))
