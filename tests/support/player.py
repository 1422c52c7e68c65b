"""A user of the window, who has only the keyboard and the mouse."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QDialog


class Player:
    """Hands on the keyboard and the mouse."""

    def __init__(self, window, qtbot):
        self.window, self.qtbot = window, qtbot

    def keys(self, *chords):
        for chord in chords:
            combination = QKeySequence(chord)[0]
            target = QApplication.activePopupWidget() or QApplication.focusWidget()
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            QApplication.processEvents()

    def click(self, widget, at=None, double=False):
        QApplication.processEvents()
        assert widget.isVisible()
        where = at or widget.rect().center()
        if not at and widget.inherits("QCheckBox"):
            where.setX(8)
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=where)
        if double:
            QTest.mouseDClick(widget, Qt.MouseButton.LeftButton, pos=where)
        QApplication.processEvents()

    def type(self, field, text, *then):
        self.click(field)
        field.setFocus()
        QTest.keyClick(field, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
        QTest.keyClicks(field, text) if text else QTest.keyClick(field, Qt.Key.Key_Delete)
        self.keys(*then)

    def choose(self, choice: QComboBox, caption):
        choice.setFocus()
        self.keys("Home")
        for _ in range(choice.count()):
            if not choice.currentText().startswith(caption):
                self.keys("Down")
        assert choice.currentText().startswith(caption)

    def tab(self, number):
        self.keys(f"Ctrl+{number}")
        return self.window.view()

    def roll_with(self, faces):
        self.type(self.window.view().form["dice"], faces, "Ctrl+R")
        return self.window.view().result.headline.text()

    def answer(self, **texts):
        (dialog,) = (each for each in self.window.findChildren(QDialog) if each.isVisible())
        self.qtbot.waitUntil(dialog.isActiveWindow)
        for field, text in zip(dialog.fields.values(), texts.values(), strict=False):
            self.type(field.lineEdit() if isinstance(field, QComboBox) else field, text)
        self.keys("Return")
        self.activate()

    def activate(self):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)

    def click_preset(self, name, double=False):
        dock = self.window.presets
        found = next(p for p in self.window.workspace.library.presets.values() if p.name == name)
        self.click(dock.tree.viewport(), dock.tree.visualItemRect(dock.item_of(found.id)).center(), double)
