"""Chooses who else an area spell catches, beside its first target."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QMenu, QSizePolicy

from qdr_desktop.i18n import _, ngettext, pgettext
from qdr_desktop.phrases import listed
from qdr_desktop.widgets.common.menu_parts import add_action
from qdr_desktop.widgets.common.parts import Button, literal, tooltip


class Bystander(NamedTuple):
    """Somebody whom the area can catch."""

    id: int
    name: str
    caught: bool
    is_enemy: bool = False


class _TickingMenu(QMenu):
    """Stays open while entries are ticked with the mouse."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        entry = self.actionAt(event.position().toPoint())
        if entry and entry.isCheckable():
            entry.trigger()
        else:
            super().mouseReleaseEvent(event)


class CaughtButton(Button):
    """`edited` gives the ids of all who are caught. `nobody_else` stands in a menu that has no names."""

    edited = Signal(object)

    def __init__(self, bystanders: Callable[[], Sequence[Bystander]], nobody_else: str) -> None:
        super().__init__("")
        self._bystanders, self._nobody_else = bystanders, nobody_else
        self.setAccessibleName(_("Also in the area"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._menu = _TickingMenu(self)
        self._menu.aboutToShow.connect(self._fill_menu)
        self.setMenu(self._menu)

    def _fill_menu(self) -> None:
        menu, bystanders = self._menu, self._bystanders()
        menu.clear()
        if enemies := tuple(each.id for each in bystanders if each.is_enemy):
            add_action(menu, _("All enemies who stand"), partial(self.edited.emit, enemies))
        if any(each.caught for each in bystanders):
            add_action(menu, _("Nobody else"), partial(self.edited.emit, ()))
        menu.addSeparator()
        for each in bystanders:
            entry = add_action(menu, literal(each.name), partial(self._toggle, each.id))
            entry.setCheckable(True)
            entry.setChecked(each.caught)
        if not bystanders:
            menu.addAction(self._nobody_else).setEnabled(False)

    def _toggle(self, who: int) -> None:
        self.edited.emit(tuple(each.id for each in self._bystanders() if each.caught != (each.id == who)))

    def show_caught(self) -> None:
        names = [each.name for each in self._bystanders() if each.caught]
        count = ngettext("{n} other", "{n} others", len(names)).format(n=len(names))
        nobody = pgettext("also in the area", "nobody")
        self.set_caption(f"{count if names else nobody} ▾")
        self.setToolTip(
            tooltip(listed(names, len(names)) or _("Tick who else is caught. Each resists alone."))
        )
