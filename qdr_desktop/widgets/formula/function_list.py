"""The searchable list of notation and functions."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTreeWidget, QTreeWidgetItem, QWidget

from qdr_desktop.formula import catalogue
from qdr_desktop.formula.catalogue import Entry
from qdr_desktop.i18n import _
from qdr_desktop.phrases import sentences
from qdr_desktop.widgets.common.fields import SearchField
from qdr_desktop.widgets.common.parts import ENTER_KEYS, Button, column, label, tooltip
from qdr_desktop.widgets.common.theme import scaled


def _about(entry: Entry) -> str:
    """Describes a function: its game, how it is written, and what it does."""
    point = _("P is a face, such as 6, or a test, such as >=5.") if entry.signature.endswith("P") else ""
    return "\n".join([f"{entry.game} · {entry.signature}", sentences(entry.plain_help, point)])


class _List(QTreeWidget):
    def sizeHint(self) -> QSize:
        return QSize(100, scaled(130))

    minimumSizeHint = sizeHint

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_rows()

    def fit_rows(self) -> None:
        """A title that is too long takes more lines, which the tree does not allow for by itself."""
        metrics, room = self.fontMetrics(), self.columnWidth(0) - scaled(10)
        for item in filter(None, map(self.topLevelItem, range(self.topLevelItemCount()))):
            words = metrics.boundingRect(0, 0, room, 0, Qt.TextFlag.TextWordWrap, item.text(0))
            item.setSizeHint(0, QSize(room, words.height() + 6))


class FunctionList(QWidget):
    chosen = Signal(object)  # an Entry

    def __init__(self) -> None:
        super().__init__()
        self.shown: list[Entry] = []
        self.search = SearchField(
            _("Search the notation and functions"), _("Search: advantage, Fate, reroll…")
        )
        self.list = _List(columnCount=2)
        self.list.setRootIsDecorated(False)
        self.list.setHeaderHidden(True)
        self.list.setWordWrap(True)
        self.list.setAccessibleName(_("Notation and functions"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.help, self.insert = label(role="small", wrap=True), Button("", self._choose, "quiet")
        self.insert.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(column(self.search, (self.list, 1), self.help, self.insert, spacing=4))
        self.search.textChanged.connect(self._filter)
        self.list.currentItemChanged.connect(self._describe)
        self.list.itemDoubleClicked.connect(self._choose)
        self._filter()

    def _filter(self) -> None:
        self.list.clear()
        self.shown = catalogue.search(self.search.text())
        for entry in self.shown:
            item = QTreeWidgetItem(self.list, [entry.title, entry.name or entry.signature])
            item.setToolTip(0, tooltip(f"{entry.title}\n{_about(entry)}"))
        self.list.fit_rows()
        self._select(0)
        self._describe()

    @property
    def _place(self) -> int:
        return self.list.currentIndex().row()

    def _select(self, place: int) -> None:
        if item := self.list.topLevelItem(place):
            self.list.setCurrentItem(item)

    def _current(self) -> Entry | None:
        return self.shown[self._place] if 0 <= self._place < len(self.shown) else None

    def _describe(self) -> None:
        entry = self._current()
        self.help.setText(
            _about(entry) if entry else _("Nothing matches. Try a game's name, or fewer words.")
        )
        self.insert.set_caption(_("Insert {example}").format(example=entry.example) if entry else "")
        self.insert.setEnabled(entry is not None)

    def _choose(self) -> None:
        if entry := self._current():
            self.chosen.emit(entry)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._choose()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.search.hasFocus():
            self._select(self._place + (1 if event.key() == Qt.Key.Key_Down else -1))
        else:
            super().keyPressEvent(event)
