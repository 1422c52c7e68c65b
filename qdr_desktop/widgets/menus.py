"""The menu bar, which is also where every shortcut is defined."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import asdict
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from qdr_desktop.i18n import _
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.storage.library.records import FAVOURITES
from qdr_desktop.widgets.actions import Actions
from qdr_desktop.widgets.common.menu_parts import add_action
from qdr_desktop.widgets.common.parts import literal
from qdr_desktop.widgets.language import language_names
from qdr_desktop.widgets.tabs import TABS


def _add(
    menu: QMenu, text: str, keys: str, action: Callable[[], object], *, checked: bool | None = None
) -> QAction:
    made = add_action(menu, text, action)
    made.setShortcut(QKeySequence(keys))
    if checked is not None:
        made.setCheckable(True)
        made.setChecked(checked)
    return made


def _file(menu: QMenu, actions: Actions) -> None:
    _add(menu, _("&Save preset…"), "Ctrl+S", actions.save_preset)
    menu.addSeparator()
    _add(menu, _("&Import…"), "Ctrl+O", lambda: actions.presets.ask_to_import())
    _add(menu, _("Import a &folder…"), "Ctrl+Shift+O", lambda: actions.presets.ask_to_import_folder())
    _add(menu, _("&Export all presets…"), "Ctrl+E", lambda: actions.presets.ask_to_export())
    _add(menu, _("Export the &log…"), "", lambda: actions.log.ask_to_export())
    for tab in TABS.values():
        for command in tab.commands:
            _add(menu, _(command.title), command.keys, partial(actions.call_view, tab.kind, command.method))
    menu.addSeparator()
    _add(menu, _("Open the &data folder"), "", actions.open_data_folder)
    _add(menu, _("&Quit"), "Ctrl+Q", actions.quit)


def _edit(menu: QMenu, actions: Actions) -> None:
    history = actions.workspace.history
    undo, redo = history.createUndoAction(menu, _("&Undo")), history.createRedoAction(menu, _("&Redo"))
    for action, move in ((undo, actions.undo), (redo, actions.redo)):
        action.triggered.disconnect()  # the workspace may refuse
        action.triggered.connect(move)
    undo.setShortcut(QKeySequence("Ctrl+Z"))
    redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
    menu.addActions([undo, redo])
    menu.addSeparator()
    _add(menu, _("&Copy the result"), "Ctrl+Shift+C", actions.copy_result)
    _add(menu, _("Copy the result as &Markdown"), "Ctrl+Shift+M", partial(actions.copy_result, markdown=True))
    menu.addSeparator()
    _add(menu, _("&Find a preset"), "Ctrl+F", actions.find_preset)
    _add(menu, _("Filter the &log"), "Ctrl+L", actions.filter_log)
    menu.addSeparator()
    _add(menu, _("Remove the e&xamples"), "", actions.workspace.remove_examples)


def _chat(menu: QMenu, actions: Actions) -> None:
    setup = actions.workspace.chat.setup
    _add(menu, _("Roll in &secret"), "Ctrl+Shift+R", actions.roll_in_secret)
    switch = _add(menu, _("Send all rolls to the &chat"), "Ctrl+K", actions.chat.flip, checked=False)
    _add(menu, _("Send &this roll to the chat"), "Ctrl+Shift+K", lambda: actions.log.send())
    _add(menu, _("Set &up the chat…"), "", actions.chat.ask_to_set_up)
    menu.aboutToShow.connect(lambda: switch.setChecked(setup.is_sending))


def _roll(menu: QMenu, actions: Actions) -> None:
    _add(menu, _("&Roll"), "Ctrl+R", actions.pages.roll)
    menu.addSeparator()
    _chat(menu, actions)
    menu.addSeparator()
    workspace = actions.workspace
    entries = {n: _add(menu, str(n), f"Alt+{n}", partial(workspace.roll_favourite, n)) for n in FAVOURITES}

    def name_favourites() -> None:
        names = workspace.favourite_names
        for number, entry in entries.items():
            name = names.get(number) or _("(no favourite)")
            entry.setText(f"&{number}  {literal(name)}")

    menu.aboutToShow.connect(name_favourites)


def _add_switch(menu: QMenu, text: str, keys: str, workspace: Workspace, field: str) -> None:
    def flip() -> None:
        workspace.set_look(**{field: not asdict(workspace.look)[field]})

    _add(menu, text, keys, flip, checked=asdict(workspace.look)[field])


def _view(menu: QMenu, actions: Actions) -> None:
    workspace = actions.workspace
    for number, tab in enumerate(TABS.values(), 1):
        _add(menu, _(tab.title), f"Ctrl+{number}", partial(actions.pages.go_to, tab.kind))
    _shown_tabs(menu.addMenu(_("Sho&w tabs")), workspace)
    menu.addSeparator()
    menu.addActions([dock.toggleViewAction() for dock in actions.docks.both])
    _add_switch(menu, _("&Keep on top"), "", workspace, "on_top")
    menu.addSeparator()
    themes = QActionGroup(menu)
    for theme, text in (("system", _("Follow the &system")), ("light", _("&Light")), ("dark", _("&Dark"))):
        choose = partial(workspace.set_look, theme=theme)
        themes.addAction(_add(menu, text, "", choose, checked=workspace.look.theme == theme))
    menu.addSeparator()
    _add_switch(menu, _("Larger &text"), "Ctrl+T", workspace, "large_text")
    _add_switch(menu, _("&Animate rolls"), "", workspace, "animation")
    _languages(menu.addMenu(_("Lan&guage")), workspace)


def _shown_tabs(menu: QMenu, workspace: Workspace) -> None:
    def flip(kind: str) -> None:
        workspace.set_tab_hidden(kind, kind not in workspace.look.hidden_tabs)

    entries = {
        kind: _add(menu, _(tab.title), "", partial(flip, kind), checked=True) for kind, tab in TABS.items()
    }

    def show_ticks() -> None:
        shown = [kind for kind in TABS if kind not in workspace.look.hidden_tabs]
        for kind, entry in entries.items():
            entry.setChecked(kind in shown)
            entry.setEnabled(shown != [kind])

    menu.aboutToShow.connect(show_ticks)


def _languages(menu: QMenu, workspace: Workspace) -> None:
    choices = QActionGroup(menu)
    for code, name in ({"": _("The system's language")} | language_names(workspace.store.folder)).items():
        choose = partial(workspace.set_language, code)
        choices.addAction(_add(menu, literal(name), "", choose, checked=code == workspace.language))


def _help(menu: QMenu, actions: Actions) -> None:
    _add(menu, _("&Manual"), "F1", actions.show_manual)
    _add(menu, _("&Keyboard shortcuts"), "Ctrl+/", partial(actions.show_manual, "shortcuts.md"))
    _add(menu, _("&About"), "", actions.show_about)


def fill_menus(menus: Sequence[QMenu], actions: Actions) -> None:
    for menu, fill in zip(menus, (_file, _edit, _roll, _view, _help), strict=True):
        fill(menu, actions)
