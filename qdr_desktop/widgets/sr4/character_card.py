"""Whose pool it is. With no character it is one line, unless Edge has been spent or wounds are marked."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame

from qdr_desktop.i18n import _, ngettext
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.models.tabs.sr4 import Sr4Model
from qdr_desktop.widgets.common.fields import Choice
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.parts import Button, column, follow_in_tab_order, row, styled, tooltip

if TYPE_CHECKING:
    from qdr_desktop.widgets.sr4.character_panel import CharacterPanel


class CharacterCard(QFrame):
    def __init__(
        self, workspace: Workspace, model: Sr4Model, form: Form, on_load: Callable[[], None]
    ) -> None:
        super().__init__()
        self._workspace, self._model, self._form, self._on_load = workspace, model, form, on_load
        self._panel: CharacterPanel | None = None
        self.page_button = Button("", self._edit_or_add, "quiet")
        self._chooser = form.bind(
            "group", Choice(), _("Character"), lambda: model.character_id, model.choose_group
        )
        self._title = row((self._chooser, 1), self.page_button, spacing=2)
        self._lines = column(self._title, spacing=3, margin=8)
        styled(self, "card").setLayout(self._lines)

    @property
    def panel(self) -> "CharacterPanel":
        """All that stands under the title. It is built at its first use, which a plain pool never makes."""
        if not self._panel:
            from qdr_desktop.widgets.sr4.character_panel import CharacterPanel

            self._panel = CharacterPanel(self._model, self._form, self.page_button, self._on_load)
            self._title.insertWidget(1, self._panel.buttons.more)
            self._lines.addWidget(self._panel)
            follow_in_tab_order(self._chooser, self)
            self._show_panel()
        return self._panel

    @property
    def _needs_panel(self) -> bool:
        model, condition = self._model, self._model.condition
        is_marked = condition.physical or condition.stun or condition.edge_spent
        has_statuses = condition.statuses or model.contents.situation.statuses
        return bool(model.has_character or model.value.attacked or is_marked or has_statuses)

    def _show_panel(self) -> None:
        self.panel.show_character()
        self.panel.setVisible(self._needs_panel)

    def _edit_or_add(self) -> None:
        if self._model.has_character:
            self.open_page()
        else:
            self.ask_for_character()

    def open_page(self) -> None:
        """Opens the character's page. With no character chosen, it asks for a new one."""
        from qdr_desktop.widgets.character.dialog import open_character  # not needed for the first paint

        if self._model.group_id is None:
            self.ask_for_character()
        else:
            open_character(self, self._workspace, self._model.group_id)

    def ask_for_character(self) -> None:
        from qdr_desktop.widgets.character.dialog import ask_for_character

        ask_for_character(self, self._workspace)

    def show_character(self) -> None:
        self._chooser.set_options([(None, _("No character")), *self._model.characters.items()])
        self._show_page_button()
        if self._panel or self._needs_panel:
            self._show_panel()

    def _show_page_button(self) -> None:
        if not self._model.has_character:
            caption, tip = _("New…"), _("Make a character (Ctrl+N)")
        elif gaps := self.panel.count_gaps():
            caption = ngettext("⚠ {n} gap…", "⚠ {n} gaps…", gaps).format(n=gaps)
            tip = _("The character's page has gaps to fill (Ctrl+I)")
        else:
            caption, tip = _("Edit…"), _("The character's page (Ctrl+I)")
        self.page_button.set_caption(caption)
        self.page_button.setToolTip(tooltip(tip))
