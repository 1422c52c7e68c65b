"""Messages across the top of the window. None of them stops the game."""

from PySide6.QtWidgets import QTabWidget, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.store import timer
from qdr_desktop.models.workspace import Workspace
from qdr_desktop.widgets.common.banner import Banner
from qdr_desktop.widgets.common.parts import Button, column
from qdr_desktop.widgets.common.theme import scaled
from qdr_desktop.widgets.import_banner import ImportBanner

_NEWS_STAYS_MS = 10_000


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
        self._layout = column(self.trouble, self.damage, spacing=3)
        self.setLayout(self._layout)
        workspace.store.trouble_changed.connect(self._show_state)
        workspace.damage_changed.connect(self._show_state)
        self.importing: ImportBanner | None = None
        workspace.importer.changed.connect(self._show_import)
        self._show_state()

    def _show_import(self) -> None:
        importer = self._workspace.importer
        if not self.importing and (importer.batch or importer.offers):  # built only when it is first wanted
            self.importing = ImportBanner(self._workspace)
            self._layout.addWidget(self.importing)
        if self.importing:
            self.importing.show_state()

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
