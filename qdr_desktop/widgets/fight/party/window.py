"""The party's window: a test for everybody, the care afterwards, and who belongs to it."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QTabWidget, QWidget

from qdr_desktop.errors import QdrError
from qdr_desktop.i18n import _
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.models.tabs.fight.party import PartyModel
from qdr_desktop.models.tabs.fight.sr4 import group_of
from qdr_desktop.models.tabs.fight.tab import FightModel, PartyPage
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.party import gathering
from qdr_desktop.widgets.character.dialog import open_character
from qdr_desktop.widgets.common.manual_key import add_manual_key
from qdr_desktop.widgets.common.parts import ENTER_KEYS, Button, column, fit_screen, label, row
from qdr_desktop.widgets.common.theme import scaled
from qdr_desktop.widgets.common.undo_keys import add_undo_keys
from qdr_desktop.widgets.fight.party.afterwards_page import AfterwardsPage
from qdr_desktop.widgets.fight.party.card import RollCard
from qdr_desktop.widgets.fight.party.group_page import GroupTestPage
from qdr_desktop.widgets.fight.party.members_page import MembersPage


class PartyWindow(QDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, tab: FightModel) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("The party"))
        add_manual_key(self, "party.md")
        self._workspace, self.model = workspace, PartyModel(tab)
        model = self.model
        self.test, self.afterwards, self.members = (
            GroupTestPage(model),
            AfterwardsPage(model),
            MembersPage(model),
        )
        self.card, self.pages = RollCard(model), QTabWidget()
        self.pages.addTab(self.test, _("Everybody rolls"))
        self.pages.addTab(self.afterwards, _("Afterwards"))
        self.pages.addTab(self.members, _("Members"))
        hint = label(_("Changes count at once. Ctrl+Z takes them back."), "muted")
        bottom = row(hint, None, Button(_("Close"), self.close, tip=_("Esc")))
        self._halves = row(self.pages, (self.card, 5), spacing=8)
        self.setLayout(column((self._halves, 1), bottom, margin=8))
        fit_screen(self, QSize(scaled(1180), scaled(560)))
        self.pages.currentChanged.connect(self._follow_page)
        self.afterwards.roll_wanted.connect(self.card.roll)
        self.afterwards.character_wanted.connect(self._open_character)
        model.changed.connect(self._show_value)
        workspace.history.failed.connect(self.card.error.say)
        add_undo_keys(self, workspace)

    def show_page(self, name: PartyPage) -> None:
        """Shows that page. With nobody to roll, it shows the one where the party is chosen."""
        page = {"test": self.test, "afterwards": self.afterwards, "members": self.members}[name]
        self.pages.setCurrentWidget(page if gathering.runners(self.model.fight) else self.members)
        self.show()
        self._follow_page()
        self.raise_()
        self.activateWindow()
        if page is self.test:
            self.test.form["test"].setFocus(Qt.FocusReason.TabFocusReason)

    def _follow_page(self) -> None:
        is_test = self.pages.currentWidget() is self.test
        self._halves.setStretch(0, 4 if is_test else 8)
        self.model.set_up("test" if is_test else None)

    def _show_value(self) -> None:
        page = self.pages.currentWidget()
        if self.isVisible() and isinstance(page, GroupTestPage | AfterwardsPage | MembersPage):
            page.show_value()
            self.card.setVisible(page is not self.members)
            self.card.show_value()

    def _open_character(self, combatant: Combatant) -> None:
        try:
            if (group_id := group_of(self.model.tab, combatant)) is not None:
                open_character(self, self._workspace, group_id)
        except QdrError as error:
            self.card.error.say(str(error))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif self.card.button.isVisible():
            self.card.button.click()
