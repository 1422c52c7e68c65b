"""Input fields. Each shows a value with `show_value`, and reports the user's changes with `edited`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QPointF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSizePolicy, QWidget

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.limits import Range
from qdr_desktop.phrases import decimal_mark, isolated
from qdr_desktop.widgets.common.parts import set_flag
from qdr_desktop.widgets.common.theme import colours, faded

_UNSET = object()
_STEPPER_WIDTH = 16
_STEPS = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1, Qt.Key.Key_PageUp: 10, Qt.Key.Key_PageDown: -10}


def _chevron(field: QWidget, y: float, way: int) -> None:
    with QPainter(field) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(faded(colours().muted, 1 if field.isEnabled() else 0.4), 1.4))
        x = field.width() - _STEPPER_WIDTH / 2 - 1
        painter.drawPolyline([QPointF(x - 3.5, y), QPointF(x, y + 3.5 * way), QPointF(x + 3.5, y)])


def _typed(value: float | None) -> str:
    return "" if value is None else f"{value:.12g}".replace(".", decimal_mark())


class TextField(QLineEdit):
    """Text that `read` refuses stays in the field with its `fault`, and never reaches the model."""

    edited = Signal(object)
    fault_changed = Signal()

    def __init__(
        self,
        read: Callable[[str], Any] = str,
        write: Callable[[Any], str] = str,
        hint: str = "",
        letters: int = 8,
    ) -> None:
        super().__init__(placeholderText=hint)
        self._read, self._write, self._letters = read, write, letters
        self._value: Any = _UNSET
        self.fault = ""
        self.waits = False  # whether it reports a value only once that is typed to its end
        self.textEdited.connect(lambda: self.take_text(patient=True))
        self.editingFinished.connect(self.take_text)

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance("0" * self._letters) + self.textMargins().right() + 14
        return QSize(width, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(min(self.sizeHint().width(), 46), super().minimumSizeHint().height())

    def show_value(self, value: Any, force: bool = False) -> None:
        if value != self._value or (force and self.fault):
            self._value = value
            self.setText(self._write(value))
            if not self.hasFocus():
                self.setCursorPosition(0)
            self._set_fault("")

    def start_typing(self, text: str) -> None:
        """Takes the cursor and the text, as if these were the first keys typed into the field."""
        self.setFocus()
        self.setText(text)
        self.take_text(patient=True)

    def take_text(self, patient: bool = False) -> None:
        try:
            value = self._read(self.text())
        except InputError as error:
            # An empty field or a lone sign is on its way to a number.
            self._set_fault(
                "" if patient and self.text().strip() in ("", "+", "-", "0", "0.", "0,") else str(error)
            )
            return
        self._set_fault("")
        if value != self._value and not (patient and self.waits):
            self._value = value
            self.edited.emit(value)

    def drop_typing(self) -> None:
        self.setText(self._write(self._value))
        self._set_fault("")

    def _set_fault(self, fault: str) -> None:
        if fault != self.fault:
            self.fault = fault
            set_flag(self, "invalid", bool(fault))
            self.fault_changed.emit()

    def event(self, event: QEvent) -> bool:
        # Undo belongs to the window, not to the field.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo):
                if self.waits:
                    self.take_text()  # so that it is what the undo takes back
                return False
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            if self.fontMetrics().horizontalAdvance(self.text()) > self.width() - 8:
                self.setCursorPosition(0)  # of a text that is too long, the start says more than the end

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.fault and self._value is not _UNSET:
            self.show_value(self._value, force=True)
        else:
            super().keyPressEvent(event)


class NumberField(TextField):
    """Takes either decimal mark, and refuses in words where a spin box would clamp in silence."""

    def __init__(
        self, limits: Range, name: str, hint: str = "", steppers: bool = True, letters: int = 3
    ) -> None:
        super().__init__(self._number, _typed, hint, letters)
        self.limits, self._name, self._steppers = limits, name, steppers
        self.setAccessibleName(name)
        self.setMouseTracking(steppers)
        self.setTextMargins(0, 0, _STEPPER_WIDTH - 4 if steppers else 0, 0)

    def _number(self, text: str) -> float | None:
        return None if self.limits.optional and not text.strip() else self.limits.read(text, self._name)

    def step(self, steps: int) -> None:
        if self.waits:
            self.take_text()
        current = self._value if isinstance(self._value, int | float) else 0
        self.setText(self._write(self.limits.clamp(round(current + steps, 6))))
        self.selectAll()
        self.take_text()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if steps := _STEPS.get(Qt.Key(event.key())):
            self.step(steps)
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus() and event.angleDelta().y():
            self.step(1 if event.angleDelta().y() > 0 else -1)
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self.selectAll)  # after the click has placed the cursor

    def _over_steppers(self, event: QMouseEvent) -> bool:
        return self._steppers and event.position().x() >= self.width() - _STEPPER_WIDTH - 2

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._over_steppers(event) and event.button() == Qt.MouseButton.LeftButton:
            self.step(1 if event.position().y() < self.height() / 2 else -1)
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        (self.mousePressEvent if self._over_steppers(event) else super().mouseDoubleClickEvent)(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over = self._over_steppers(event)
        self.setCursor(Qt.CursorShape.ArrowCursor if over else Qt.CursorShape.IBeamCursor)
        if not over:
            super().mouseMoveEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._steppers:
            for way in (-1, 1):
                _chevron(self, self.height() * (0.5 + 0.14 * way), way)


class SearchField(QLineEdit):
    """Escape empties it. Qt's own clear button would load every image plugin at the start."""

    def __init__(self, name: str, hint: str = "") -> None:
        super().__init__(placeholderText=hint or name)
        self.setAccessibleName(name)
        self.setToolTip(_("Escape empties it"))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clear()
        else:
            super().keyPressEvent(event)


class Tick(QCheckBox):
    edited = Signal(object)

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.clicked.connect(lambda: self.edited.emit(self.isChecked()))

    def minimumSizeHint(self) -> QSize:
        return QSize(20, super().minimumSizeHint().height())

    def show_value(self, value: bool, force: bool = False) -> None:
        self.setChecked(value)


def translated(options: Iterable[tuple[Any, str]]) -> list[tuple[Any, str]]:
    """A table of a choice's options, in the window's language."""
    return [(value, _(caption)) for value, caption in options]


class Choice(QComboBox):
    """Options are pairs of a value and its caption."""

    edited = Signal(object)

    def __init__(self, options: Sequence[tuple[Any, str]] = (), letters: int = 4) -> None:
        super().__init__(maxVisibleItems=20, minimumContentsLength=letters)
        self._options: Sequence[tuple[Any, str]] = ()
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setIconSize(QSize(0, 0))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.set_options(options)
        self.activated.connect(lambda index: self.edited.emit(self._options[index][0]))

    def set_options(self, options: Sequence[tuple[Any, str]]) -> None:
        if options != self._options:
            self._options = options
            self.clear()
            self.addItems([isolated(caption) for _value, caption in options])

    def show_value(self, value: Any, force: bool = False) -> None:
        self.setCurrentIndex(
            next((index for index, (own, _caption) in enumerate(self._options) if own == value), -1)
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        _chevron(self, self.height() / 2 - 1.5, 1)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(500, self.view().sizeHintForColumn(0) + 24))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
