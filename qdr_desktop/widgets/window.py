"""The main window: four tabs between two docks."""

import importlib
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
    QTabWidget,
    QWidget,
)

from qdr_desktop import APP_NAME
from qdr_desktop.models.store import timer
from qdr_desktop.models.workspace import TABS, Workspace
from qdr_desktop.widgets.banners import Banners, News
from qdr_desktop.widgets.common.parts import Scroller, box, column
from qdr_desktop.widgets.common.theme import apply_theme

# Each tab's view by name, and its page of the manual. A view is built when it is first shown.
_VIEWS = {
    "sr4": ("sr4.view", "Sr4View", "sr4.md"),
    "2d6": ("sheet.view", "SheetView", "sheet.md"),
    "shot": ("shot.view", "ShotView", "shot.md"),
    "formula": ("formula.view", "FormulaView", "formulas.md"),
}
_FIRST_SIZE = QSize(1280, 688)  # with a title bar, 1280 × 720
_DOCK_WIDTHS = [196, 176]


class MainWindow(QMainWindow):
    first_painted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._views: dict[str, Any] = {}
        self.manual: Any = None
        self._painted = False
        apply_theme(workspace.look.theme, workspace.look.large_text, styled=False)
        self.setWindowTitle(APP_NAME)
        self.setAcceptDrops(True)
        self.tabs, self.banners = QTabWidget(), Banners(workspace)
        self.news = News(self.tabs)
        workspace.told.connect(self.news.tell)
        self._pages = {kind: column() for kind in TABS}
        for kind, (title, _) in TABS.items():
            self.tabs.addTab(Scroller(self._pages[kind]), title)  # a small screen scrolls; nothing is cut off
        self.setCentralWidget(box(column(self.banners, (self.tabs, 1), spacing=0)))
        self._layout_timer = timer(self, 300, self._remember_layout)
        self.docks = [
            self._dock("Presets", Qt.DockWidgetArea.LeftDockWidgetArea),
            self._dock("Log", Qt.DockWidgetArea.RightDockWidgetArea),
        ]
        self.menus = {title: QMenu(title, self) for title in ("&File", "&Edit", "&Roll", "&View", "&Help")}
        self.setMenuBar(bar := QMenuBar())
        for menu in self.menus.values():
            bar.addMenu(menu)
        self._follow_tab()
        self._apply_look()
        self._restore_layout()
        self.view().first_field.setFocus()
        if isinstance(field := self.view().first_field, QLineEdit):
            field.selectAll()
        self.tabs.currentChanged.connect(lambda index: self.go_to(list(TABS)[index]))
        workspace.current_changed.connect(self._follow_tab)
        workspace.look_changed.connect(self._apply_look)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_look)
        if workspace.services.awake:
            self._furnish()
        else:
            workspace.services.woke.connect(self._furnish)

    def _furnish(self) -> None:
        """What the docks and menus hold follows the first paint, so that the tab is there sooner."""
        from qdr_desktop.widgets.log_dock import LogDock
        from qdr_desktop.widgets.menus import fill_menus
        from qdr_desktop.widgets.presets_dock import PresetsDock

        self.presets, self.log = PresetsDock(self.workspace), LogDock(self.workspace)
        for dock, content in zip(self.docks, (self.presets, self.log), strict=True):
            dock.setWidget(content)
        fill_menus(self)
        self.tabs.tabBar().setAccessibleName("Tabs")

    def _dock(self, title: str, area: Qt.DockWidgetArea) -> QDockWidget:
        dock = QDockWidget(title, self)
        dock.setObjectName(title)
        dock.setWidget(QWidget())
        dock.installEventFilter(self)
        self.addDockWidget(area, dock)
        return dock

    def _apply_look(self) -> None:
        apply_theme(self.workspace.look.theme, self.workspace.look.large_text)

    def view(self, kind: str = "") -> Any:
        kind = kind or self.workspace.current
        if kind not in self._views:
            module, name, _ = _VIEWS[kind]
            self._views[kind] = getattr(importlib.import_module(f"{__package__}.{module}"), name)(
                self.workspace
            )
            self._pages[kind].addWidget(self._views[kind])
        return self._views[kind]

    def _follow_tab(self) -> None:
        self.view()
        focused = self.focusWidget()
        self.tabs.blockSignals(True)
        self.tabs.setCurrentIndex(list(TABS).index(self.workspace.current))
        self.tabs.blockSignals(False)
        if focused and not self.tabs.isAncestorOf(focused):
            focused.setFocus()  # a preset was loaded from a dock, and the keyboard stays there

    def go_to(self, kind: str) -> None:
        self.workspace.show_tab(kind)
        if not self.tabs.tabBar().hasFocus():
            self.view().first_field.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def focus_dock(self, field: QLineEdit) -> None:
        next(dock for dock in self.docks if dock.isAncestorOf(field)).show()
        field.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def show_manual(self, page: str = "") -> None:
        from qdr_desktop.widgets.help import Manual

        self.manual = self.manual or Manual(self)
        self.manual.show_page(page or _VIEWS[self.workspace.current][2])

    def show_about(self) -> None:
        from qdr_desktop.widgets.help import show_about

        show_about(self)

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

    def _remember_layout(self) -> None:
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
        self._remember_layout()
        for child in self.findChildren(QWidget):
            if child.isWindow() and child.isVisible() and not isinstance(child, QDockWidget):
                child.close()
        self.workspace.store.flush()
