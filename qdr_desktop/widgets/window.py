"""The main window: the tabs between two docks."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QDockWidget,
    QMainWindow,
    QMenu,
    QMenuBar,
    QWidget,
)

from qdr_desktop import APP_NAME
from qdr_desktop.i18n import _
from qdr_desktop.models.session.store import timer
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.widgets.common.theme import apply_theme
from qdr_desktop.widgets.docks import Docks
from qdr_desktop.widgets.pages import Pages

_FIRST_SIZE = QSize(1280, 688)  # with a title bar, 1280 × 720
LEAST_SIZE = QSize(360, 560)  # a strip beside a video call
_TITLE_BAR = QSize(0, 30)  # a guess, until the window has its frame


class MainWindow(QMainWindow):
    first_painted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._painted = False
        apply_theme(workspace.look.theme, workspace.look.large_text, styled=False)
        self.setWindowTitle(APP_NAME)
        self.setMinimumSize(LEAST_SIZE.boundedTo(self._first_size()))
        self.setAcceptDrops(True)
        self._early_news: list[tuple[str, bool]] = []
        workspace.told.connect(self._keep_news)
        self.tabs = Pages(workspace)
        self.setCentralWidget(self.tabs)
        self._layout_timer = timer(self, 300, self.remember_layout)
        self.docks = Docks(self, self.tabs, workspace)
        for dock in self.docks.both:
            dock.installEventFilter(self)
        self.menus = [
            QMenu(title, self) for title in (_("&File"), _("&Edit"), _("&Roll"), _("&View"), _("&Help"))
        ]
        self.setMenuBar(bar := QMenuBar())
        for menu in self.menus:
            bar.addMenu(menu)
        self._apply_look()
        self._restore_layout()
        self.view().take_keyboard()
        self.first_painted.connect(self._keep_on_screen)
        workspace.look_changed.connect(self._apply_look)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_look)
        if workspace.services.awake:
            self._furnish()
            self.fill_docks()
        else:
            workspace.services.woke.connect(self._furnish)
            workspace.services.first_odds_due.connect(self.fill_docks)

    def _keep_news(self, text: str, failure: bool) -> None:
        self._early_news.append((text, failure))

    def _furnish(self) -> None:
        """What the menus hold follows the first paint, so that the tab is there sooner."""
        from qdr_desktop.widgets.actions import Actions
        from qdr_desktop.widgets.banners import Banners
        from qdr_desktop.widgets.chat.switch import ChatSwitch
        from qdr_desktop.widgets.menus import fill_menus

        self.banners = Banners(self, self.tabs, self.workspace)
        self.news = self.banners.news
        self.workspace.told.disconnect(self._keep_news)
        for text, failure in self._early_news:
            self.news.tell(text, failure)
        # A menu bar that the system draws, as on macOS, has no corner.
        host = self.tabs if self.menuBar().isNativeMenuBar() else self.menuBar()
        self.chat = ChatSwitch(self.workspace, host)
        self.chat.set_short(self.tabs.has_short_titles)
        self.tabs.titles_shortened.connect(self.chat.set_short)
        self.commands = Actions(
            self.workspace, pages=self.tabs, news=self.news, chat=self.chat, docks=self.docks
        )
        self.docks.presets.wanted.connect(self.commands.find_preset)
        self.docks.log.wanted.connect(self.commands.filter_log)
        fill_menus(self.menus, self.commands)
        self.tabs.tabBar().setAccessibleName(_("Tabs"))

    def fill_docks(self) -> None:
        """Builds the docks' contents. That follows the first odds, unless a dock is wanted sooner."""
        self.presets, self.log = self.commands.presets, self.commands.log

    def _apply_look(self) -> None:
        apply_theme(self.workspace.look.theme, self.workspace.look.large_text)
        self._keep_on_top(self.workspace.look.on_top)
        if self.isVisible():
            QTimer.singleShot(0, self, self._fit)

    def _keep_on_top(self, on_top: bool) -> None:
        hint = Qt.WindowType.WindowStaysOnTopHint
        if on_top != bool(self.windowFlags() & hint):
            was_shown, place = self.isVisible(), self.geometry()
            self.setWindowFlag(hint, on_top)  # Qt hides the window for this
            if was_shown:
                self.setGeometry(place)
                self.show()
                self.activateWindow()

    def _fit(self) -> None:
        self.tabs.follow_window(self.width())
        self.docks.follow_window()

    def view(self, kind: str = "") -> Any:
        return self.tabs.view(kind)

    def go_to(self, kind: str) -> None:
        self.tabs.go_to(kind)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.workspace.import_files(
            [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        )

    def _restore_layout(self) -> None:
        geometry, docks = self.workspace.store.recall("window", (b"", b""), tuple[bytes, bytes])
        if not (geometry and self.restoreGeometry(QByteArray(geometry))):
            self.resize(self._first_size())
        self.docks.restore(docks, self.workspace.store.recall("docks", [], list[tuple[int, bool]]))

    def _first_size(self) -> QSize:
        return _FIRST_SIZE.boundedTo(self.screen().availableSize() - _TITLE_BAR)

    def _keep_on_screen(self) -> None:
        if self.size() == self._first_size():  # any other size is the user's
            frame = self.frameSize() - self.size()
            self.resize(self.size().boundedTo(self.screen().availableSize() - frame))

    def remember_layout(self) -> None:
        self._layout_timer.stop()
        self.workspace.store.remember(
            "window", (bytes(self.saveGeometry().data()), bytes(self.saveState().data()))
        )
        self.workspace.store.remember("docks", self.docks.states)

    def _layout_changed(self, event: QEvent) -> None:
        moves = (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.HideToParent, QEvent.Type.ShowToParent)
        if self._painted and event.type() in moves and self.isVisible():
            self._layout_timer.start()

    def eventFilter(self, watched: Any, event: QEvent) -> bool:
        self._layout_changed(event)
        return False

    moveEvent = _layout_changed

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        self._layout_changed(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self.first_painted.emit)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.remember_layout()
        for child in self.findChildren(QWidget):
            if child.isWindow() and child.isVisible() and not isinstance(child, QDockWidget):
                child.close()
        self.workspace.store.flush()
