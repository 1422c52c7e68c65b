"""The list of actions: what is used most stands in it, and each other group is one line."""

from functools import partial

from PySide6.QtWidgets import QMenu

from qdr_desktop.i18n import _
from qdr_desktop.phrases import shortened
from qdr_desktop.rules.sr4.fight.actions import registry
from qdr_desktop.rules.sr4.fight.actions.groups import GROUP_TITLES, Group
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.widgets.common.fields import Choice
from qdr_desktop.widgets.common.menu_parts import add_action, passing_menu
from qdr_desktop.widgets.common.parts import literal

_UNFOLDED: tuple[Group, ...] = ("weapons", "spells")
_MOST_UNFOLDED = 12
_MOST_LETTERS = 60


class ActionChoice(Choice):
    """The arrow keys and a typed first letter go through all entries, as in any other choice."""

    def __init__(self) -> None:
        super().__init__()
        self._groups: list[Group] = []

    def show_actions_of(self, actor: Combatant) -> None:
        listed = [entry for found in registry.grouped(actor).values() for entry in found]
        self._groups = [entry.group for entry in listed]
        self.set_options([(entry.key, entry.type.title_of(actor, entry.key)) for entry in listed])

    def showPopup(self) -> None:
        menu = passing_menu(self)
        menu.setMinimumWidth(self.width())
        for group in dict.fromkeys(self._groups):
            indexes = [index for index, own in enumerate(self._groups) if own == group]
            if group in _UNFOLDED and len(indexes) <= _MOST_UNFOLDED:
                self._list(menu, indexes)
                menu.addSeparator()
            elif len(indexes) == 1:
                self._list(menu, indexes)
            else:
                self._list(menu.addMenu(_(GROUP_TITLES[group])), indexes)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _list(self, menu: QMenu, indexes: list[int]) -> None:
        for index in indexes:
            title = literal(shortened(self.itemText(index), _MOST_LETTERS))
            action = add_action(menu, title, partial(self.activated.emit, index))
            if index == self.currentIndex():
                action.setCheckable(True)
                action.setChecked(True)
