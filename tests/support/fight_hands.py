"""A game master's hands on the Fight tab."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QDialog

from qdr_desktop.rules.fight.commands import Join
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.records import to_json


class Table:
    def __init__(self, player):
        self.player, self.workspace = player, player.window.workspace
        self.view = player.tab(5)
        self.model, self.page, self.game = self.view.model, self.view.page, self.view.model.game
        self.form = self.page.form

    def seat(self, name, character, side="runners", *, in_library=False, size=1):
        """Gives the id of its group, if it has one."""
        source, group_id = CombatantState(character=character), None
        if in_library:
            data = to_json(Contents(character=character))
            group_id = self.workspace.library.perform("", lambda library: library.add_group(name, data)).id
            source = CombatantState(group_id=group_id)
        self.model.add(Join([NewCombatant(name, source)], side, size, alone=self.model.value.example))
        return group_id

    def combatant(self, name):
        return next(each for each in self.model.fight.combatants.values() if each.name == name)

    @property
    def names(self):
        return [row.entry.name for row in self.view.order.roster.rows]

    @property
    def acting(self):
        return next(row.entry.name for row in self.view.order.roster.rows if row.acting)

    @property
    def headline(self):
        return self.view.result.headline.text()

    @property
    def pool(self):
        return self.page.pool.text().replace("\u00a0", " ")

    def click_row(self, name, *, on_score=False, double=False):
        roster = self.view.order.roster
        rect = roster.visualRect(roster.index_of(self.combatant(name).id))
        self.player.click(
            roster.viewport(), QPoint(15, rect.center().y()) if on_score else rect.center(), double
        )

    def line(self, title):
        QApplication.processEvents()
        return next(
            line for line in self.page.rolls.lines if line.title.text().startswith(title) and line.isVisible()
        )

    def roll_at_table(self, **typed):
        """For the first roll of each role, such as attack="4"."""
        if not self.page.real_dice.isChecked():
            self.player.click(self.page.real_dice)
        for role, text in typed.items():
            self.player.type(
                next(line for line in self.page.rolls.lines if line.key.startswith(role)).hits, text
            )
        self.player.keys("Return")

    def pick(self, button, text):
        """From the button's menu."""
        menu = button.menu()
        menu.popup(button.mapToGlobal(QPoint()))
        action = next(each for each in menu.actions() if text in each.text() and each.isEnabled())
        self.player.click(menu, menu.actionGeometry(action).center())
        if not self.dialogs:
            self.player.activate()

    @property
    def dialogs(self):
        return [each for each in self.player.window.findChildren(QDialog) if each.isVisible()]

    def dialog(self):
        (dialog,) = self.dialogs
        self.player.qtbot.waitUntil(dialog.isActiveWindow)
        return dialog

    def click_candidate(self, dialog, text):
        items = (dialog.list.item(n) for n in range(dialog.list.count()))
        item = next(each for each in items if each.text().startswith(text))
        self.player.click(dialog.list.viewport(), dialog.list.visualItemRect(item).center())
