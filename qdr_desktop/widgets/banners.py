"""What the window has to say. None of it stops the game."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMainWindow, QTabWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.session.earlier_imports import advice_to_import_again
from qdr_desktop.models.session.store import timer
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.widgets.common.parts import Button
from qdr_desktop.widgets.notices import Notice, Strips

if TYPE_CHECKING:
    from qdr_desktop.widgets.import_banner import ImportBanner

_NEWS_STAYS_MS = 10_000
_MOST_LETTERS = 600


class News(Notice):
    """The latest message. It fades, unless it reports a failure or is being read."""

    def __init__(self) -> None:
        super().__init__(Button("✕", lambda: self.say(""), "quiet", _("Dismiss")))
        self._fade = timer(self, _NEWS_STAYS_MS, lambda: self.say(""))
        self.more.clicked.connect(self._fade.stop)

    def tell(self, text: str, failure: bool) -> None:
        self.say(text[:_MOST_LETTERS], failure)
        (self._fade.stop if failure else self._fade.start)()

    @property
    def is_alarm(self) -> bool:
        return self.isVisible() and bool(self.property("alarm"))


class Banners(Strips):
    """The news, and what stays true until it is dealt with."""

    def __init__(self, window: QMainWindow, tabs: QTabWidget, workspace: Workspace) -> None:
        super().__init__(window, tabs)
        self._workspace = workspace
        self.restore = Button(_("Restore the backup"), lambda: workspace.answer_damage(restore=True), "offer")
        dismiss = Button("✕", lambda: workspace.answer_damage(restore=False), "quiet", _("Dismiss"))
        self.news, self.trouble, self.damage = News(), Notice(), Notice(self.restore, dismiss)
        for notice in (self.news, self.trouble, self.damage):
            self.add(notice)
        self.importing: ImportBanner | None = None
        self.advice: Notice | None = None
        self._advise_soon = timer(self, 0, self._advise)
        workspace.library.changed.connect(self._advise_soon.start)
        workspace.player_view_changed.connect(self._withdraw_advice)
        workspace.importer.arrived.connect(self._withdraw_advice)
        self._advise_soon.start()
        workspace.told.connect(self.news.tell)
        workspace.player_view_changed.connect(lambda: self.news.say(""))  # it may name a hidden scene
        workspace.store.trouble_changed.connect(self._show_state)
        workspace.damage_changed.connect(self._show_state)
        workspace.importer.changed.connect(self._show_import)
        self._show_state()

    def _advise(self) -> None:
        """Advises once to import again. The advice does not fade, and waits for the game master's view."""
        if self._workspace.player_view or not (text := advice_to_import_again(self._workspace.services)):
            return
        if not self.advice:
            self.advice = Notice(Button("✕", self._withdraw_advice, "quiet", _("Dismiss")))
            self.add(self.advice)
        self.advice.say(text, alarm=False)

    def _withdraw_advice(self) -> None:
        if self.advice:
            self.advice.say("")
        self._advise_soon.start()

    def _show_import(self) -> None:
        importer = self._workspace.importer
        if not self.importing and importer.has_news:  # built only when it is first wanted
            from qdr_desktop.widgets.import_banner import ImportBanner

            self.importing = ImportBanner(self._workspace)
            self.add(self.importing)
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
        self.restore.setVisible(bool(backup))
        self.damage.say(f"{found} {offer}" if aside or backup else "")
