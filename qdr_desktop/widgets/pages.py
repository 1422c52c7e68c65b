"""The tabs' pages. Each is built when it is first shown."""

from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.widgets.common.parts import Scroller, column, set_flag
from qdr_desktop.widgets.common.theme import scaled
from qdr_desktop.widgets.tabs import TABS

_FULL_TITLES_FROM = 640
_ROOM_AROUND_RESULT = 80


class Pages(QTabWidget):
    titles_shortened = Signal(bool)  # or lengthened again
    outgrown = Signal()  # a page has to scroll sideways

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._views: dict[str, Any] = {}
        self._scrollers: dict[str, Scroller] = {}
        self._wide_widths: dict[str, int] = {}  # what each page needed when it was last wide
        self._window_width: int | None = None
        self._pages = {kind: QWidget() for kind in TABS}
        for kind, tab in TABS.items():
            self.addTab(self._pages[kind], _(tab.title))
        self._follow_tab()
        self.currentChanged.connect(lambda index: self.go_to(list(TABS)[index]))
        self.outgrown.connect(self._fit_page, Qt.ConnectionType.QueuedConnection)
        workspace.current_changed.connect(self._follow_tab)
        workspace.look_changed.connect(self._hide_tabs)
        workspace.roll_asked.connect(self.roll)
        workspace.modifier_started.connect(lambda typed: self.view().start_modifier(typed))

    def view(self, kind: str = "") -> Any:
        """Returns the view of that kind of tab, or else the one that is shown. It is built at first use."""
        kind = kind or self._workspace.current
        if kind not in self._views:
            self._scrollers[kind] = scroller = Scroller(layout := column())  # a small screen scrolls
            scroller.horizontalScrollBar().rangeChanged.connect(self._follow_range)
            self._pages[kind].setLayout(column(scroller))
            self._views[kind] = TABS[kind].new_view(self._workspace)
            layout.addWidget(self._views[kind])
            self._views[kind].model.rolled.connect(self._reveal_result, Qt.ConnectionType.QueuedConnection)
        return self._views[kind]

    @property
    def scroller(self) -> Scroller:
        """The scroll area around the page in view."""
        return self._scrollers[self._workspace.current]

    def width_needed(self) -> int:
        """The width for the tabs' titles, and for the page in view with its cards side by side."""
        return max(self._wide_width(), self.tabBar().sizeHint().width())

    def _wide_width(self) -> int:
        kind, view = self._workspace.current, self.view()
        if not view.narrow:
            view.ensurePolished()
            least: QSize = view.minimumSizeHint().expandedTo(view.minimumSize())
            bar = self.scroller.verticalScrollBar()
            self._wide_widths[kind] = least.width() + (bar.sizeHint().width() if bar.isVisible() else 0)
        return max(self._wide_widths.get(kind, 0), scaled(TABS[kind].width))

    def follow_window(self, width: int) -> None:
        """The window's width decides, so that a page does not stack while a dock pays a visit."""
        self._window_width = width
        short = width < scaled(_FULL_TITLES_FROM)
        if short != self.has_short_titles:
            set_flag(self.tabBar(), "short", short)
            for index, tab in enumerate(TABS.values()):
                self.setTabText(index, _(tab.short_title if short and tab.short_title else tab.title))
            self.titles_shortened.emit(short)
        self._fit_page()

    @property
    def has_short_titles(self) -> bool:
        return bool(self.tabBar().property("short"))

    def _fit_page(self) -> None:
        if self._window_width is not None:
            self.view().set_narrow(self._window_width < self._wide_width())

    def _reveal_result(self) -> None:
        """A stacked page may have been scrolled to some option far from its result."""
        view = self.view()
        if view.narrow and view.result.headline.isVisible():
            self.scroller.ensureWidgetVisible(view.result.headline, 0, _ROOM_AROUND_RESULT)

    def _follow_range(self, _least: int, most: int) -> None:
        if most:
            self.outgrown.emit()

    def roll(self) -> None:
        self.view().roll()

    def _follow_tab(self) -> None:
        self.view()
        self._fit_page()
        focused = self.window().focusWidget()
        self.blockSignals(True)
        index = list(TABS).index(self._workspace.current)
        self.setTabVisible(index, True)
        self.setCurrentIndex(index)
        self.blockSignals(False)
        self._hide_tabs()
        if focused and not self.isAncestorOf(focused):
            focused.setFocus()  # a preset was loaded from a dock, and the keyboard stays there

    def _hide_tabs(self) -> None:
        workspace = self._workspace
        for index, kind in enumerate(TABS):
            self.setTabVisible(index, kind == workspace.current or kind not in workspace.look.hidden_tabs)

    def go_to(self, kind: str) -> None:
        self._workspace.show_tab(kind)
        if not self.tabBar().hasFocus():
            self.view().take_keyboard()
