"""The main window: the tabs between two docks."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QDockWidget,
    QLineEdit,
    QMainWindow,
    QMenu,
    QMenuBar,
    QWidget,
)

from qdr_desktop import APP_NAME
from qdr_desktop.i18n import _
from qdr_desktop.models.store import timer
from qdr_desktop.models.workspace import Workspace
from qdr_desktop.widgets.banners import Banners, News
from qdr_desktop.widgets.common.parts import box, column
from qdr_desktop.widgets.common.theme import apply_theme
from qdr_desktop.widgets.pages import Pages

_FIRST_SIZE = QSize(1280, 688)  # with a title bar, 1280 × 720
_DOCK_WIDTHS = [196, 176]


class MainWindow(QMainWindow):
    first_painted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._painted = False
        apply_theme(workspace.look.theme, workspace.look.large_text, styled=False)
        self.setWindowTitle(APP_NAME)
        self.setAcceptDrops(True)
        self.tabs, self.banners = Pages(workspace), Banners(workspace)
        self.news = News(self.tabs)
        workspace.told.connect(self.news.tell)
        self.setCentralWidget(box(column(self.banners, (self.tabs, 1), spacing=0)))
        self._layout_timer = timer(self, 300, self.remember_layout)
        self.docks = [
            self._dock("Presets", _("Presets"), Qt.DockWidgetArea.LeftDockWidgetArea),
            self._dock("Log", _("Log"), Qt.DockWidgetArea.RightDockWidgetArea),
        ]
        self.menus = [
            QMenu(title, self) for title in (_("&File"), _("&Edit"), _("&Roll"), _("&View"), _("&Help"))
        ]
        self.setMenuBar(bar := QMenuBar())
        for menu in self.menus:
            bar.addMenu(menu)
        self._apply_look()
        self._restore_layout()
        self.view().first_field.setFocus()
        if isinstance(field := self.view().first_field, QLineEdit):
            field.selectAll()
        workspace.look_changed.connect(self._apply_look)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_look)
        if workspace.services.awake:
            self._furnish()
        else:
            workspace.services.woke.connect(self._furnish)

    def _furnish(self) -> None:
        """What the docks and menus hold follows the first paint, so that the tab is there sooner."""
        from qdr_desktop.widgets.actions import Actions
        from qdr_desktop.widgets.chat.switch import ChatSwitch
        from qdr_desktop.widgets.log_dock import LogDock
        from qdr_desktop.widgets.menus import fill_menus
        from qdr_desktop.widgets.presets_dock import PresetsDock

        # A menu bar that the system draws, as on macOS, has no corner.
        host = self.tabs if self.menuBar().isNativeMenuBar() else self.menuBar()
        self.chat = ChatSwitch(self.workspace, host)
        self.presets, self.log = PresetsDock(self.workspace), LogDock(self.workspace, self.chat.send)
        for dock, content in zip(self.docks, (self.presets, self.log), strict=True):
            dock.setWidget(content)
        self.commands = Actions(
            self.workspace,
            pages=self.tabs,
            news=self.news,
            presets=self.presets,
            log=self.log,
            chat=self.chat,
            docks=self.docks,
        )
        fill_menus(self.menus, self.commands)
        self.tabs.tabBar().setAccessibleName(_("Tabs"))

    def _dock(self, name: str, title: str, area: Qt.DockWidgetArea) -> QDockWidget:
        dock = QDockWidget(title, self)
        dock.setObjectName(name)
        dock.setWidget(QWidget())
        dock.installEventFilter(self)
        self.addDockWidget(area, dock)
        return dock

    def _apply_look(self) -> None:
        apply_theme(self.workspace.look.theme, self.workspace.look.large_text)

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
            self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize()))
        if not (docks and self.restoreState(QByteArray(docks))):
            self.resizeDocks(self.docks, _DOCK_WIDTHS, Qt.Orientation.Horizontal)

    def remember_layout(self) -> None:
        self._layout_timer.stop()
        self.workspace.store.remember(
            "window", (bytes(self.saveGeometry().data()), bytes(self.saveState().data()))
        )

    def _layout_changed(self, event: QEvent) -> None:
        moves = (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.HideToParent, QEvent.Type.ShowToParent)
        if self._painted and event.type() in moves and self.isVisible():
            self._layout_timer.start()
            QTimer.singleShot(0, self.news, self.news.place)

    def eventFilter(self, watched: Any, event: QEvent) -> bool:
        self._layout_changed(event)
        return False

    moveEvent = resizeEvent = _layout_changed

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
