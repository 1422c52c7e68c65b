"""Messages across the top of the window. None of them stops the game."""

from PySide6.QtWidgets import QFrame, QTabWidget, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.store import timer
from qdr_desktop.models.workspace import Workspace
from qdr_desktop.widgets.common.parts import Button, announce, column, label, row, set_flag, styled
from qdr_desktop.widgets.common.theme import scaled

_NEWS_STAYS_MS = 10_000


class Banner(QFrame):
    def __init__(self, *buttons: Button) -> None:
        super().__init__()
        self.words = label(wrap=True)
        styled(self, "banner").setLayout(row((self.words, 1), *buttons, margin=3))
        self.hide()

    def say(self, text: str, alarm: bool = True) -> None:
        self.words.setText(text)
        set_flag(self, "alarm", alarm and bool(text))  # restyling an empty one would slow the start
        self.setVisible(bool(text))
        announce(self, text)


class News(Banner):
    """Floats beside the tabs' titles: were it to push the page down, a click would land on something else."""

    def __init__(self, tabs: QTabWidget) -> None:
        super().__init__(Button(_("Dismiss"), lambda: self.say(""), "quiet"))
        self._tabs = tabs
        self.setParent(tabs)
        self._fade = timer(self, _NEWS_STAYS_MS, self.hide)

    def tell(self, text: str, failure: bool) -> None:
        self.say(text[:600], failure)
        (self._fade.stop if failure else self._fade.start)()
        self.place()
        self.raise_()

    @property
    def is_alarm(self) -> bool:
        return self.isVisible() and bool(self.property("alarm"))

    def place(self) -> None:
        room = self._tabs.width()
        width = min(room, max(room - self._tabs.tabBar().sizeHint().width() - 8, scaled(340)))
        self.setGeometry(room - width, 0, width, self.heightForWidth(width))


class Banners(QWidget):
    """What stays true until it is dealt with."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.restore = Button(_("Restore the backup"), lambda: workspace.answer_damage(restore=True), "offer")
        self.trouble = Banner()
        self.damage = Banner(
            self.restore, Button(_("Dismiss"), lambda: workspace.answer_damage(restore=False), "quiet")
        )
        self.setLayout(column(self.trouble, self.damage, spacing=3))
        workspace.store.trouble_changed.connect(self._show_state)
        workspace.damage_changed.connect(self._show_state)
        self._show_state()

    def _show_state(self) -> None:
        trouble, (aside, backup) = self._workspace.store.trouble, self._workspace.damage
        warning = _("Cannot save. {cause} You can go on rolling, but nothing new is being kept.")
        self.trouble.say(warning.format(cause=trouble) if trouble else "")
        found = (
            _("The library file was damaged, and is set aside as {file}.").format(file=aside)
            if aside
            else _("The library file is missing.")
        )
        offer = (
            _("Restore the newest automatic backup?")
            if backup
            else _("There is no backup; what could be read was kept.")
        )
        self.damage.say(f"{found} {offer}" if aside or backup else "")
        self.restore.setVisible(bool(backup))
