"""The line that a formula is typed in: completion, earlier formulas, and the error underlined in place."""

from PySide6.QtCore import QPointF, QStringListModel, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QCompleter

from qdr_desktop.formula import assist
from qdr_desktop.models.tabs.formula import FormulaModel
from qdr_desktop.widgets.common.fields import TextField
from qdr_desktop.widgets.common.parts import ENTER_KEYS, styled
from qdr_desktop.widgets.common.theme import colours


class FormulaLine(TextField):
    def __init__(self, model: FormulaModel) -> None:
        super().__init__(hint="3d6+2")
        self._model = model
        styled(self, "medium")
        self.underlined: tuple[int, int] | None = None
        self._back, self._draft = 0, ""
        self._names = QStringListModel(self)
        self.offers = QCompleter(
            self._names, self, completionMode=QCompleter.CompletionMode.UnfilteredPopupCompletion
        )
        self.offers.setWidget(self)
        self.offers.activated.connect(self._complete)
        self.textEdited.connect(self._offer)
        model.rolled.connect(self._leave_history)

    def _up_to(self, position: int) -> str:
        # Qt counts UTF-16 units, and Python characters.
        return self.text().encode("utf-16-le", "surrogatepass")[: 2 * position].decode("utf-16-le", "replace")

    @property
    def before_cursor(self) -> str:
        return self._up_to(self.cursorPosition())

    @property
    def selection(self) -> tuple[int, int]:
        """The start and the end of the selected text, or else the cursor's place twice."""
        if not self.hasSelectedText():
            return len(self.before_cursor), len(self.before_cursor)
        return len(self._up_to(self.selectionStart())), len(self._up_to(self.selectionEnd()))

    def apply(self, edit: assist.Edit) -> None:
        self.replace_text(edit.text)
        start, end = (len(edit.text[:at].encode("utf-16-le", "surrogatepass")) // 2 for at in edit[1:])
        self.setCursorPosition(start)
        self.setSelection(start, end - start)

    def underline(self, span: tuple[int, int] | None) -> None:
        self.underlined = span
        self.update()

    def replace_text(self, text: str) -> None:
        """Replaces the text as one step to undo, apart from the typing before it."""
        history = self._model.services.history
        history.end_gesture()
        self.setText(text)
        self.take_text()
        history.end_gesture()
        self.setFocus()

    def _leave_history(self) -> None:
        self._back = 0

    def _offer(self) -> None:
        self._leave_history()
        names = assist.completions(self.before_cursor, self._model.bag.values)[1]
        self._names.setStringList(names)
        if popup := self.offers.popup():
            if names and self.hasFocus():
                place = self.cursorRect()
                place.setWidth(180)
                self.offers.complete(place)
                popup.setCurrentIndex(self.offers.completionModel().index(0, 0))
            else:
                popup.hide()

    def _complete(self, name: str) -> None:
        typed = assist.completions(self.before_cursor, self._model.bag.values)[0]
        self.cursorBackward(True, len(typed))
        self.insert(name)

    def _recall(self, step: int) -> None:
        if not self._back:
            self._draft = self.text()
        earlier = [*(text for text in self._model.earlier if text != self._draft), self._draft]
        self._back = min(max(0, self._back + step), len(earlier) - 1)
        self.replace_text(earlier[-1 - self._back])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.offers.popup()
        if popup and popup.isVisible() and event.key() in (*ENTER_KEYS, Qt.Key.Key_Tab):
            popup.hide()
            self._complete(popup.currentIndex().data() or self._names.stringList()[0])
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._recall(1 if event.key() == Qt.Key.Key_Up else -1)
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        popup = self.offers.popup()
        return not (popup and popup.isVisible()) and super().focusNextPrevChild(forward)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.underlined and self.text():
            width = self.fontMetrics().horizontalAdvance
            origin = self.cursorRect().center().x() + 1 - width(self.before_cursor)
            start, end = (origin + width(self.text()[:index]) for index in self.underlined)
            y = self.height() / 2 + self.fontMetrics().height() / 2
            wave = [
                QPointF(x, y - 3 * (n % 2))
                for n, x in enumerate(range(max(0, start), min(self.width(), max(end, start + 8)) + 1, 3))
            ]
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor(colours().bad), 1.6))
                painter.drawPolyline(wave)
