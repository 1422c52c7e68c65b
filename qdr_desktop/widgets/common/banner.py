"""A line of words with its buttons, which takes no room while it says nothing."""

from PySide6.QtWidgets import QFrame, QWidget

from qdr_desktop.widgets.common.parts import announce, label, row, set_flag, styled


class Banner(QFrame):
    def __init__(self, *buttons: QWidget) -> None:
        super().__init__()
        self.words = label(wrap=True)
        styled(self, "banner").setLayout(row((self.words, 1), *buttons, margin=3))
        self.hide()

    def say(self, text: str, alarm: bool = True) -> None:
        self.words.setText(text)
        set_flag(self, "alarm", alarm and bool(text))  # restyling an empty one would slow the start
        self.setVisible(bool(text))
        announce(self, text)
