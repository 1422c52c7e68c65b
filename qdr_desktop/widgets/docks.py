"""The two docks, which give way when the tab needs their room, and come back when it does not."""

from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.widgets.common.parts import Button
from qdr_desktop.widgets.pages import Pages

_LEFT, _RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
_SEPARATOR = 5  # as in style.qss


class Dock(QDockWidget):
    """A side panel. It is `away` while the window is too narrow, which differs from being closed."""

    wanted = Signal()

    def __init__(self, name: str, title: str, width: int, pages: Pages, corner: Qt.Corner) -> None:
        super().__init__(title)
        self.setObjectName(name)
        self.setWidget(QWidget())
        self.away = False
        self.usual_width = self.given_width = self._first_width = width
        self.button: Button | None = None
        self._pages, self._corner = pages, corner

    @property
    def least_width(self) -> int:
        """The width down to which it narrows before it gives way, even if it was dragged wider."""
        return min(self.usual_width, self._first_width)

    @property
    def has_keyboard(self) -> bool:
        focused = self.window().focusWidget()
        return focused is not None and self.isAncestorOf(focused)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        dragged = QApplication.mouseButtons() and self.width() != self.given_width
        if dragged and not self.isFloating():
            self.usual_width = self.given_width = self.width()

    def set_away(self, away: bool) -> None:
        self.away = away
        self.setVisible(not away)
        self.offer_button()

    def offer_button(self) -> None:
        """While it is away or closed, a button beside the tabs' titles stands in for it."""
        if self.isHidden() and not self.button and not self._pages.cornerWidget(self._corner):
            self.button = Button("", self.wanted.emit, "dock", self.windowTitle())
            self.button.setObjectName(self.objectName())
            self._pages.setCornerWidget(self.button, self._corner)
        if self.button:
            self.button.setVisible(self.isHidden())

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        QTimer.singleShot(0, self, self.offer_button)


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
            return
        if not states and (layout := self._window.layout()):  # version 1 kept the widths in `places` alone
            layout.activate()
            states = [(dock.usual_width if dock.isHidden() else dock.width(), False) for dock in self.both]
        for dock, (width, away) in zip(self.both, states, strict=False):
            dock.usual_width = width
            if away:
                dock.set_away(True)
            dock.offer_button()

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
        dock.set_away(False)
        dock.raise_()  # it may share its place with the other

    def _width_of(self, docks: list[Dock]) -> int:
        """The least that they take together."""
        by_side = {}
        for dock in sorted(docks, key=lambda dock: dock.least_width):
            by_side[self._window.dockWidgetArea(dock)] = dock.least_width + _SEPARATOR
        return sum(by_side.values())

    def _share(self, docks: list[Dock], spare: int) -> None:
        """Gives each dock as nearly its usual width as the spare room allows."""
        for dock in reversed(docks):
            dock.given_width = min(dock.usual_width, dock.least_width + spare)
            spare -= dock.given_width - dock.least_width
        self._window.resizeDocks(docks, [dock.given_width for dock in docks], Qt.Orientation.Horizontal)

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
        for dock in wanted:
            if dock not in staying and dock.has_keyboard:
                self._pages.view().first_field.setFocus(Qt.FocusReason.ShortcutFocusReason)
            if dock.away == (dock in staying):
                dock.set_away(not dock.away)
        self._share(staying, max(0, room - self._width_of(staying)))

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
