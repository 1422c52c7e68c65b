"""The Fight tab's way to the party's window."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from qdr_desktop.i18n import N_, _
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.models.tabs.fight.tab import FightModel, PartyPage
from qdr_desktop.rules.sr4.fight.actions.group_test import GroupTest
from qdr_desktop.widgets.common.menu_parts import add_action, with_keys
from qdr_desktop.widgets.common.parts import Button

if TYPE_CHECKING:
    from qdr_desktop.widgets.fight.party.window import PartyWindow

_PAGES: dict[PartyPage, tuple[str, str]] = {
    "test": (N_("Everybody rolls…"), "Ctrl+G"),
    "afterwards": (N_("Afterwards: heal, rest, reload…"), "Ctrl+Shift+G"),
    "members": (N_("Who is in the party…"), ""),
}


class PartyButton(Button):
    """Opens the party's window. Its keys work wherever `page` is shown."""

    def __init__(self, page: QWidget, workspace: Workspace, model: FightModel) -> None:
        super().__init__(_("Party") + " ▾", role="quiet")
        self._workspace, self._model = workspace, model
        self.party_window: PartyWindow | None = None
        self.setMenu(menu := QMenu(self))
        self.fill(menu)
        for name, (_title, keys) in _PAGES.items():
            if keys:
                QShortcut(QKeySequence(keys), page, partial(self.open, name))
        model.party_wanted.connect(self.open)
        model.party_test_wanted.connect(self._roll_again)

    def _roll_again(self, test: GroupTest) -> None:
        if self.party_window:
            self.party_window.model.roll_again(test)

    def fill(self, menu: QMenu) -> None:
        for name, (title, keys) in _PAGES.items():
            add_action(menu, with_keys(_(title), keys) if keys else _(title), partial(self.open, name))

    def open(self, page: PartyPage) -> None:
        from qdr_desktop.widgets.fight.party.window import PartyWindow  # not needed for the first paint

        self.party_window = self.party_window or PartyWindow(self.window(), self._workspace, self._model)
        self.party_window.show_page(page)
