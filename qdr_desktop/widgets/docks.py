"""The two docks, which give way when the tab needs their room, and come back when it does not."""

from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.workspace import Workspace
from qdr_desktop.widgets.common.parts import Button
from qdr_desktop.widgets.pages import Pages

_LEFT, _RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
_SEPARATOR = 5  # as in style.qss


class Dock(QDockWidget):
    """It is `away` while it has given way, which is not the same as closed by the user."""

    wanted = Signal()

    def __init__(self, name: str, title: str, width: int, pages: Pages, corner: Qt.Corner) -> None:
        super().__init__(title)
        self.setObjectName(name)
        self.setWidget(QWidget())
        self.away, self.usual_width = False, width
        self.button: Button | None = None
        self._pages, self._corner = pages, corner

    @property
    def has_keyboard(self) -> bool:
        focused = self.window().focusWidget()
        return focused is not None and self.isAncestorOf(focused)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # Only a drag says how wide it is wanted: a narrow window squeezes it too.
        if QApplication.mouseButtons() and not self.isFloating():
            self.usual_width = self.width()

    def set_away(self, away: bool) -> None:
        """Meanwhile, a button beside the tabs' titles stands in for it."""
        self.away = away
        self.setVisible(not away)
        if away and not self.button and not self._pages.cornerWidget(self._corner):
            self.button = Button("", self.wanted.emit, "dock", self.windowTitle())
            self.button.setObjectName(self.objectName())
            self._pages.setCornerWidget(self.button, self._corner)
        if self.button:
            self.button.setVisible(away)


class Docks(QObject):
    """A dock that the user is working in stays until they roll, or turn to the page."""

    def __init__(self, window: QMainWindow, pages: Pages, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._pages = window, pages
        self.presets = Dock("Presets", _("Presets"), 196, pages, Qt.Corner.TopLeftCorner)
        self.log = Dock("Log", _("Log"), 176, pages, Qt.Corner.TopRightCorner)
        self.both = (self.presets, self.log)
        self._first_to_go = [self.log, self.presets]
        self._chosen: Dock | None = None  # in the View menu; it stays until the tab or the window changes
        self._overstaying = False
        for dock, side in zip(self.both, (_LEFT, _RIGHT), strict=True):
            window.addDockWidget(side, dock)
            dock.toggleViewAction().triggered.connect(lambda shown, dock=dock: self._choose(dock, shown))
        pages.installEventFilter(self)
        pages.outgrown.connect(self._make_room, Qt.ConnectionType.QueuedConnection)
        workspace.current_changed.connect(self._follow_tab)
        workspace.log.added.connect(self._end_visit, Qt.ConnectionType.QueuedConnection)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_keyboard)

    @property
    def states(self) -> list[tuple[int, bool]]:
        """What Qt's own saved state lacks: each one's usual width, and whether it is only away."""
        return [(dock.usual_width, dock.away) for dock in self.both]

    def restore(self, places: bytes, states: list[tuple[int, bool]]) -> None:
        if not (places and self._window.restoreState(places)):
            self._give_usual_widths(list(self.both))
            return
        for dock, (width, away) in zip(self.both, states, strict=False):
            dock.usual_width = width
            if away:
                dock.set_away(True)

    def visit(self, dock: Dock, field: QWidget) -> None:
        """Shows it, even if it was closed or has no room, with the keyboard in this field."""
        self._bring_back(dock)
        field.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self._fit()

    def _follow_tab(self) -> None:
        self._chosen = None
        self._fit()

    def follow_window(self) -> None:
        self._chosen = None
        self._fit(spare_visited=False)

    def _choose(self, dock: Dock, shown: bool) -> None:
        if shown:
            self._chosen = dock
            self._bring_back(dock)
        self._fit()

    def _bring_back(self, dock: Dock) -> None:
        self._first_to_go.sort(key=lambda each: each is dock)
        was_away = dock.away
        dock.set_away(False)
        dock.raise_()  # it may share its place with the other
        if was_away:
            self._give_usual_widths([dock])

    def _give_usual_widths(self, docks: list[Dock]) -> None:
        self._window.resizeDocks(docks, [dock.usual_width for dock in docks], Qt.Orientation.Horizontal)

    def _width_of(self, docks: list[Dock]) -> int:
        by_side = {}
        for dock in sorted(docks, key=lambda dock: dock.usual_width):
            by_side[self._window.dockWidgetArea(dock)] = dock.usual_width + _SEPARATOR
        return sum(by_side.values())

    def _fit(self, *, spare_visited: bool = True, may_return: bool = True) -> None:
        wanted = [
            dock
            for dock in self._first_to_go
            if ((dock.away and may_return) or not dock.isHidden())
            and not dock.isFloating()
            and self._window.dockWidgetArea(dock) in (_LEFT, _RIGHT)
        ]
        room, staying = self._window.width() - self._pages.width_needed(), list(wanted)
        for dock in wanted:
            spared = dock is self._chosen or (spare_visited and dock.has_keyboard)
            if self._width_of(staying) > room and not spared:
                staying.remove(dock)
        self._overstaying = self._width_of(staying) > room and staying != [self._chosen] and bool(staying)
        returning = [dock for dock in staying if dock.away]
        for dock in wanted:
            if dock not in staying and dock.has_keyboard:
                self._pages.view().first_field.setFocus(Qt.FocusReason.ShortcutFocusReason)
            if dock.away == (dock in staying):
                dock.set_away(not dock.away)
        if returning:
            self._give_usual_widths(returning)

    def _make_room(self) -> None:
        """For a page that has grown. None comes back, or they would come and go with each result."""
        if not QApplication.mouseButtons():
            self._fit(may_return=False)

    def _end_visit(self) -> None:
        if self._overstaying and not (QApplication.activePopupWidget() or QApplication.activeModalWidget()):
            self._overstaying = False
            self._fit(spare_visited=False)

    def _follow_keyboard(self, _old: QWidget | None, new: QWidget | None) -> None:
        if self._overstaying and new and self._pages.isAncestorOf(new):
            QTimer.singleShot(0, self, self._end_visit)

    def eventFilter(self, watched: Any, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Enter:
            self._end_visit()  # now, before the pointer is aimed at anything
        return False
