"""The tabs' pages. Each is built when it is first shown."""

from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.widgets.common.parts import Scroller, column
from qdr_desktop.widgets.common.theme import scaled
from qdr_desktop.widgets.tabs import TABS


class Pages(QTabWidget):
    outgrown = Signal()  # a page has to scroll sideways

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._views: dict[str, Any] = {}
        self._scrollers: dict[str, Scroller] = {}
        self._pages = {kind: QWidget() for kind in TABS}
        for kind, tab in TABS.items():
            self.addTab(self._pages[kind], _(tab.title))
        self._follow_tab()
        self.currentChanged.connect(lambda index: self.go_to(list(TABS)[index]))
        workspace.current_changed.connect(self._follow_tab)
        workspace.roll_asked.connect(self.roll)
        workspace.modifier_started.connect(lambda typed: self.view().start_modifier(typed))

    def view(self, kind: str = "") -> Any:
        """By default, the one that is shown."""
        kind = kind or self._workspace.current
        if kind not in self._views:
            self._scrollers[kind] = scroller = Scroller(layout := column())  # a small screen scrolls
            scroller.horizontalScrollBar().rangeChanged.connect(self._follow_range)
            self._pages[kind].setLayout(column(scroller))
            self._views[kind] = TABS[kind].new_view(self._workspace)
            layout.addWidget(self._views[kind])
        return self._views[kind]

    @property
    def scroller(self) -> Scroller:
        """Around the page in view."""
        return self._scrollers[self._workspace.current]

    def width_needed(self) -> int:
        """For the titles, and for the page in view without scrolling sideways."""
        view = self.view()
        view.ensurePolished()
        least: QSize = view.minimumSizeHint().expandedTo(view.minimumSize())
        bar = self.scroller.verticalScrollBar()
        width = least.width() + (bar.sizeHint().width() if bar.isVisible() else 0)
        return max(width, scaled(TABS[self._workspace.current].width), self.tabBar().sizeHint().width())

    def _follow_range(self, _least: int, most: int) -> None:
        if most:
            self.outgrown.emit()

    def roll(self) -> None:
        self.view().roll()

    def _follow_tab(self) -> None:
        self.view()
        focused = self.window().focusWidget()
        self.blockSignals(True)
        self.setCurrentIndex(list(TABS).index(self._workspace.current))
        self.blockSignals(False)
        if focused and not self.isAncestorOf(focused):
            focused.setFocus()  # a preset was loaded from a dock, and the keyboard stays there

    def go_to(self, kind: str) -> None:
        self._workspace.show_tab(kind)
        if not self.tabBar().hasFocus():
            self.view().first_field.setFocus(Qt.FocusReason.ShortcutFocusReason)
