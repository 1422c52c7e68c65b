"""What menus are made of."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from qdr_desktop.widgets.common.parts import Button


def add_action(menu: QMenu, text: str, action: Callable[[], object]) -> QAction:
    made = menu.addAction(text)
    made.triggered.connect(lambda: action())
    return made


def with_keys(text: str, keys: str) -> str:
    """A menu's entry with its keys at the side, named as this system and language name them."""
    return f"{text}\t{QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)}"


def passing_menu(parent: QWidget) -> QMenu:
    """Makes a menu that is deleted once it has been shown."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def menu_button(text: str, actions: Mapping[str, Callable[[], object]], role: str = "quiet") -> Button:
    button = Button(f"{text} ▾", role=role)
    menu = QMenu(button)
    for caption, action in actions.items():
        add_action(menu, caption, action)
    button.setMenu(menu)
    return button
