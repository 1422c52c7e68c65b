"""The list of actions: what is used most stands in it, and each other group is one line."""

from functools import partial

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QMenu

from qdr_desktop.i18n import _
from qdr_desktop.phrases import shortened
from qdr_desktop.rules.sr4.fight.actions import registry
from qdr_desktop.rules.sr4.fight.actions.groups import GROUP_TITLES, Group
from qdr_desktop.rules.sr4.fight.actions.registry import ActionEntry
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
        self._actor: Combatant | None = None
        self._groups: list[Group] = []

    def show_actions_of(self, actor: Combatant) -> None:
        """Finding all entries is slow, so it holds only the chosen one until it is used."""
        self._actor = actor
        self._hold(self._all_entries() if self.hasFocus() else [registry.chosen(actor)])

    def _all_entries(self) -> list[ActionEntry]:
        groups = registry.grouped(self._actor) if self._actor else {}
        return [entry for found in groups.values() for entry in found]

    def _hold(self, entries: list[ActionEntry]) -> None:
        if actor := self._actor:
            self._groups = [entry.group for entry in entries]
            self.set_options([(entry.key, entry.type.title_of(actor, entry.key)) for entry in entries])
            self.show_value(registry.chosen(actor).key)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._hold(self._all_entries())
        super().focusInEvent(event)

    def showPopup(self) -> None:
        self._hold(self._all_entries())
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
            action = add_action(menu, title, partial(self.edited.emit, self._options[index][0]))
            if index == self.currentIndex():
                action.setCheckable(True)
                action.setChecked(True)
