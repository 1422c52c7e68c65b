"""What the tests of the SR4 Pool tab type and read."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support.fights import faces


def write(text):
    for letter in text:
        QTest.keyClicks(QApplication.focusWidget(), letter)


def next_dice(view, *rolls):
    view.model.set_typed_dice(" ".join(map(str, faces(*rolls))))


def plain(widget):
    return widget.text().replace("\u00a0", " ")
