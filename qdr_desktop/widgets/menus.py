"""The menu bar, which is also where every shortcut is defined."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction, QActionGroup, QDesktopServices, QKeySequence
from PySide6.QtWidgets import QMenu

from qdr_desktop.models.workspace import TABS
from qdr_desktop.storage.records import FAVOURITES
from qdr_desktop.widgets.common.menu_parts import add_action
from qdr_desktop.widgets.common.parts import literal

if TYPE_CHECKING:
    from qdr_desktop.widgets.window import MainWindow


def _add(
    menu: QMenu, text: str, keys: str, action: Callable[[], object], checked: bool | None = None
) -> QAction:
    made = add_action(menu, text, action)
    made.setShortcut(QKeySequence(keys))
    if checked is not None:
        made.setCheckable(True)
        made.setChecked(checked)
    return made


def _file(menu: QMenu, window: "MainWindow") -> None:
    _add(menu, "&Save preset…", "Ctrl+S", lambda: window.view().ask_to_save())
    menu.addSeparator()
    _add(menu, "&Import…", "Ctrl+O", window.presets.ask_to_import)
    _add(menu, "&Export all presets…", "Ctrl+E", window.presets.ask_to_export)
    _add(menu, "Export the &log…", "", window.log.ask_to_export)
    _add(menu, "&Print the 2D6 sheet…", "Ctrl+P", lambda: window.view("2d6").ask_to_print())
    menu.addSeparator()
    folder = QUrl.fromLocalFile(window.workspace.store.folder)
    _add(menu, "Open the &data folder", "", lambda: QDesktopServices.openUrl(folder))
    _add(menu, "&Quit", "Ctrl+Q", window.close)


def _say_step(window: "MainWindow", word: str, step: Callable[[], str], *_: object) -> None:
    """The step may be out of sight."""
    if step() and not window.news.is_alarm:
        window.workspace.told.emit(f"{word}: {step()}.", False)


def _edit(menu: QMenu, window: "MainWindow") -> None:
    history = window.workspace.history
    undo, redo = history.createUndoAction(menu, "&Undo"), history.createRedoAction(menu, "&Redo")
    for action, step in ((undo, history.redoText), (redo, history.undoText)):
        action.triggered.connect(partial(_say_step, window, "Undone" if action is undo else "Redone", step))
    undo.setShortcut(QKeySequence("Ctrl+Z"))
    redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
    menu.addActions([undo, redo])
    menu.addSeparator()
    _add(menu, "&Copy the result", "Ctrl+Shift+C", lambda: window.view().copy_result())
    _add(
        menu, "Copy the result as &Markdown", "Ctrl+Shift+M", lambda: window.view().copy_result(markdown=True)
    )
    menu.addSeparator()
    _add(menu, "&Find a preset", "Ctrl+F", lambda: window.focus_dock(window.presets.search))
    _add(menu, "Filter the &log", "Ctrl+L", lambda: window.focus_dock(window.log.filter))


def _roll(menu: QMenu, window: "MainWindow") -> None:
    _add(menu, "&Roll", "Ctrl+R", lambda: window.view().roll())
    menu.addSeparator()
    workspace = window.workspace
    actions = {
        n: _add(menu, "Favourite", f"Alt+{n}", partial(workspace.roll_favourite, n)) for n in FAVOURITES
    }

    def name_favourites() -> None:
        names = workspace.favourite_names
        for number, action in actions.items():
            action.setText(f"&{number}  {literal(names.get(number, '(no favourite)'))}")

    menu.aboutToShow.connect(name_favourites)


def _view(menu: QMenu, window: "MainWindow") -> None:
    workspace, look = window.workspace, window.workspace.look
    for number, (kind, (title, _)) in enumerate(TABS.items(), 1):
        _add(menu, title, f"Ctrl+{number}", partial(window.go_to, kind))
    menu.addSeparator()
    menu.addActions([dock.toggleViewAction() for dock in window.docks])
    menu.addSeparator()
    themes = QActionGroup(menu)
    for theme, text in (("system", "Follow the &system"), ("light", "&Light"), ("dark", "&Dark")):
        themes.addAction(_add(menu, text, "", partial(workspace.set_look, theme=theme), look.theme == theme))
    menu.addSeparator()
    _add(
        menu,
        "Larger &text",
        "Ctrl+T",
        lambda: workspace.set_look(large_text=not workspace.look.large_text),
        look.large_text,
    )
    _add(
        menu,
        "&Animate rolls",
        "",
        lambda: workspace.set_look(animation=not workspace.look.animation),
        look.animation,
    )


def _help(menu: QMenu, window: "MainWindow") -> None:
    _add(menu, "&Manual", "F1", window.show_manual)
    _add(menu, "&Keyboard shortcuts", "Ctrl+/", lambda: window.show_manual("shortcuts.md"))
    _add(menu, "&About", "", window.show_about)


def fill_menus(window: "MainWindow") -> None:
    for menu, fill in zip(window.menus.values(), (_file, _edit, _roll, _view, _help), strict=True):
        fill(menu, window)
