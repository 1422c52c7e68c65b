"""Finds the words that a window cuts off."""

from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QStyle,
    QStyleOptionComboBox,
    QWidget,
)

from qdr_desktop.widgets.common.parts import Scroller, ShortLabel


def _room_in(choice):
    choice.initStyleOption(option := QStyleOptionComboBox())
    field = QStyle.SubControl.SC_ComboBoxEditField
    return choice.style().subControlRect(QStyle.ComplexControl.CC_ComboBox, option, field, choice).width()


def _cut_in(widget):
    width_of = widget.fontMetrics().horizontalAdvance
    if isinstance(widget, Scroller):
        if widget.horizontalScrollBar().maximum():
            yield f"the page with {widget.findChild(QLabel).text()}"
    elif isinstance(widget, QLabel) and widget.wordWrap():
        too_low = widget.heightForWidth(widget.width()) > widget.height()
        if too_low or any(
            width_of(word) > widget.width() for word in widget.text().split(" ") if "\n" not in word
        ):
            yield widget.text()
    elif isinstance(widget, QLabel | QAbstractButton) and not isinstance(widget, ShortLabel):
        if len(widget.text()) > 2 and widget.sizeHint().width() > widget.width() + 1:
            yield widget.text()
    elif isinstance(widget, QLineEdit):
        if not widget.text() and width_of(widget.placeholderText()) > widget.width() - 12:
            yield widget.placeholderText()
    elif isinstance(widget, QComboBox):
        if not widget.isEditable() and width_of(widget.currentText()) > _room_in(widget):
            yield widget.currentText()
    elif isinstance(widget, QHeaderView):
        for n in range(widget.count()):
            title = str(widget.model().headerData(n, widget.orientation()) or "")
            if 0 < widget.sectionSize(n) < width_of(title):
                yield title


def cut_off(window):
    """A ShortLabel is left out: it ends in … by design, and holds the user's own names."""
    for _ in range(3):
        QApplication.processEvents()
    return {text for each in window.findChildren(QWidget) if each.isVisible() for text in _cut_in(each)}
