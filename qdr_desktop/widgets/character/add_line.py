"""A line in which a name is typed, completed and added with Enter."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QCompleter

from qdr_desktop.errors import InputError
from qdr_desktop.rules.book_names import name_key
from qdr_desktop.widgets.common.fields import TextField
from qdr_desktop.widgets.common.parts import ENTER_KEYS, Note

MAX_TYPED = 200


def completions(typed: str, names: Iterable[str]) -> list[str]:
    """The names in which a word starts with what is typed; first those that start with it themselves."""
    start = name_key(typed)
    found = [name for name in names if f" {start}" in f" {name.casefold()}"]
    return sorted(found, key=lambda name: (name.casefold() != start, not name.casefold().startswith(start)))


class AddLine(TextField):
    """The field that adds an item, and offers names for it.

    Enter takes the marked offer; after Escape has closed the offers, it takes the text as typed.
    """

    def __init__(
        self, name: str, hint: str, offers: Callable[[str], list[str]], add: Callable[[str], None]
    ) -> None:
        super().__init__(hint=hint)
        self.setAccessibleName(name)
        self.setMaxLength(MAX_TYPED)
        self._offers, self._add = offers, add
        self.error = Note()
        self._model = QStringListModel(self)
        self._completer = QCompleter(self._model, self, maxVisibleItems=12)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setWidget(self)
        self._completer.activated.connect(self._take)
        self.textEdited.connect(self._follow_typing)

    @property
    def popup(self) -> QAbstractItemView:
        popup = self._completer.popup()
        assert popup
        return popup

    def _follow_typing(self) -> None:
        self.error.say("")
        if self.text().strip():
            self.show_offers()
        else:
            self.popup.hide()

    def show_offers(self) -> None:
        offers = self._offers(self.text())
        self._model.setStringList(offers)
        if offers:
            self._completer.complete()
            self.popup.setCurrentIndex(self.popup.model().index(0, 0))
        else:
            self.popup.hide()

    def _take(self, text: str) -> None:
        self.popup.hide()
        if not text.strip():
            return
        try:
            self._add(" ".join(text.split()))
        except InputError as error:
            self.error.say(str(error))
        else:
            self.clear()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            marked = self.popup.currentIndex().data() if self.popup.isVisible() else None
            self._take(marked or self.text())
        elif event.key() == Qt.Key.Key_Down and not self.popup.isVisible():
            self.show_offers()
        else:
            super().keyPressEvent(event)
