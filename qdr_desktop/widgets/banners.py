"""Messages across the top of the window. None of them stops the game."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QWidget

from qdr_desktop.models.workspace import Workspace
from qdr_desktop.widgets.common.parts import Button, announce, column, label, row, set_flag, styled

_NEWS_STAYS_MS = 10_000


class Banner(QFrame):
    def __init__(self, *buttons: Button) -> None:
        super().__init__()
        self.words = label(wrap=True)
        styled(self, "banner").setLayout(row((self.words, 1), *buttons, margin=5))
        self.hide()

    def say(self, text: str, alarm: bool = True) -> None:
        self.words.setText(text)
        set_flag(self, "alarm", alarm)
        self.setVisible(bool(text))
        announce(self, text)


class Banners(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.restore = Button("Restore the backup", lambda: workspace.answer_damage(restore=True), "offer")
        self.trouble = Banner()
        self.damage = Banner(
            self.restore, Button("Dismiss", lambda: workspace.answer_damage(restore=False), "quiet")
        )
        self.news = Banner(Button("Dismiss", lambda: self.news.say(""), "quiet"))
        self._fade = QTimer(self, singleShot=True, interval=_NEWS_STAYS_MS)
        self._fade.timeout.connect(self.news.hide)
        self.setLayout(column(self.trouble, self.damage, self.news, spacing=3))
        workspace.told.connect(self._tell)
        workspace.store.trouble_changed.connect(self._show_state)
        workspace.damage_changed.connect(self._show_state)
        self._show_state()

    def _tell(self, text: str, failure: bool) -> None:
        self.news.say(text[:600], failure)
        (self._fade.stop if failure else self._fade.start)()

    def _show_state(self) -> None:
        trouble, (aside, backup) = self._workspace.store.trouble, self._workspace.damage
        self.trouble.say(
            trouble and f"Cannot save. {trouble} You can go on rolling, but nothing new is being kept."
        )
        found = (
            f"The library file was damaged, and is set aside as {aside}."
            if aside
            else "The library file is missing."
        )
        offer = (
            "Restore the newest automatic backup?"
            if backup
            else "There is no backup; what could be read was kept."
        )
        self.damage.say(f"{found} {offer}" if aside or backup else "")
        self.restore.setVisible(bool(backup))
