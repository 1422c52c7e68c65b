"""What the menus and the shortcuts do. The window makes it, and the menus call it."""

from functools import cached_property
from typing import TYPE_CHECKING

from qdr_desktop.i18n import _
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.widgets.banners import News
from qdr_desktop.widgets.chat.switch import ChatSwitch
from qdr_desktop.widgets.common.manual_key import open_manual
from qdr_desktop.widgets.docks import Docks
from qdr_desktop.widgets.pages import Pages
from qdr_desktop.widgets.tabs import TABS

if TYPE_CHECKING:
    from qdr_desktop.widgets.help import Manual
    from qdr_desktop.widgets.log_dock import LogDock
    from qdr_desktop.widgets.presets_dock import PresetsDock


class Actions:
    def __init__(
        self,
        workspace: Workspace,
        *,
        pages: Pages,
        news: News,
        chat: ChatSwitch,
        docks: Docks,
    ) -> None:
        self.workspace, self.pages, self.docks = workspace, pages, docks
        self.chat, self._news = chat, news
        self.manual: Manual | None = None

    @cached_property
    def presets(self) -> "PresetsDock":
        from qdr_desktop.widgets.presets_dock import PresetsDock

        self.docks.presets.setWidget(made := PresetsDock(self.workspace))
        return made

    @cached_property
    def log(self) -> "LogDock":
        from qdr_desktop.widgets.log_dock import LogDock

        self.docks.log.setWidget(made := LogDock(self.workspace, self.chat.send))
        return made

    def call_view(self, kind: str, method: str) -> None:
        getattr(self.pages.view(kind), method)()

    def save_preset(self) -> None:
        self.pages.view().ask_to_save()

    def copy_result(self, *, markdown: bool = False) -> None:
        self.pages.view().copy_result(markdown=markdown)

    def roll_in_secret(self) -> None:
        with self.workspace.chat.in_secret():
            self.pages.roll()

    def open_data_folder(self) -> None:
        from PySide6.QtCore import QUrl  # not needed at the start
        from PySide6.QtGui import QDesktopServices

        QDesktopServices.openUrl(QUrl.fromLocalFile(self.workspace.store.folder))

    def quit(self) -> None:
        self.pages.window().close()

    def undo(self) -> None:
        if self.workspace.undo():
            self._say_step(_("Undone: {step}."), self.workspace.history.redoText())

    def redo(self) -> None:
        if self.workspace.redo():
            self._say_step(_("Redone: {step}."), self.workspace.history.undoText())

    def _say_step(self, message: str, step: str) -> None:
        """Says which step was undone or redone, since it may be out of sight."""
        if step and not self._news.is_alarm:
            self.workspace.told.emit(message.format(step=step), False)

    def find_preset(self) -> None:
        self.docks.visit(self.docks.presets, self.presets.search)
        self.presets.search.selectAll()

    def filter_log(self) -> None:
        self.docks.visit(self.docks.log, self.log.filter)
        self.log.filter.selectAll()

    def show_manual(self, page: str = "") -> None:
        """Opens the manual at that page, or else at the page of the tab in view."""
        self.manual = open_manual(self.pages.window(), page or TABS[self.workspace.current].manual_page)

    def show_about(self) -> None:
        from qdr_desktop.widgets.help import show_about

        show_about(self.pages.window())
