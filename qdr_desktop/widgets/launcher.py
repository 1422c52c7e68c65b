"""Opens the workspace and its window, and opens both anew when another language is chosen."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer

from qdr_desktop.errors import QdrError
from qdr_desktop.i18n import _
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.widgets.language import apply_language
from qdr_desktop.widgets.tabs import MODEL_MAKERS
from qdr_desktop.widgets.window import MainWindow

_ASK_AGAIN_MS = 250


class Launcher(QObject):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        self._may_lose_work = False
        self._open("", awake=False)

    def _speak(self, language: str) -> str:
        """Gives why it cannot, if so."""
        try:
            apply_language(language, self._folder)
        except QdrError as error:
            return str(error)
        return ""

    def _open(self, language: str, *, awake: bool) -> None:
        # The choice is in the library, but the examples and the errors of opening it need a language first.
        failure = self._speak(language)
        self.workspace = workspace = Workspace(self._folder, MODEL_MAKERS, awake=awake)
        if workspace.language != language:
            failure = self._speak(workspace.language)
        workspace.translate_examples()
        self.window = MainWindow(workspace)
        self.window.installEventFilter(self)
        if failure:
            workspace.told.emit(failure, True)
        # Queued: the menu that asks belongs to the window that is about to go.
        workspace.language_chosen.connect(self._reopen, Qt.ConnectionType.QueuedConnection)

    def _reopen(self) -> None:
        old_window, old = self.window, self.workspace
        old_window.remember_layout()
        old.store.flush()
        if old.store.trouble:  # what waits in memory would go with the workspace
            old.told.emit(_("The language cannot change while nothing can be saved."), True)
            return
        if old.chat.is_busy:
            old.told.emit(_("The language changes once the chat has taken the waiting rolls."), False)
            QTimer.singleShot(_ASK_AGAIN_MS, old, self._reopen)
            return
        entries = old.shown_entries
        old.close()
        self._open(old.language, awake=True)
        for entry in entries:
            with self.workspace.reporting():
                self.workspace.tab(entry.kind).show_entry(entry)
        self.window.show()
        old_window.hide()
        old_window.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close and watched is self.window and self._asks_before_closing():
            event.ignore()
            return True
        return False

    def _asks_before_closing(self) -> bool:
        """Opens the question if closing would lose work, and gives whether it did."""
        if self._may_lose_work or self.workspace.store.try_to_save_all():
            return False
        from qdr_desktop.models.session.rescue import find_unsaved  # hardly ever needed
        from qdr_desktop.widgets.closing import ClosingQuestion

        unsaved = find_unsaved(self.workspace.store)
        if unsaved.is_empty:
            return False
        if not any(question.isVisible() for question in self.window.findChildren(ClosingQuestion)):
            question = ClosingQuestion(self.window, self.workspace, unsaved)
            # Queued: the question and its file dialog are still closing.
            question.accepted.connect(self._close_anyway, Qt.ConnectionType.QueuedConnection)
            question.open()
        return True

    def _close_anyway(self) -> None:
        self._may_lose_work = True
        self.window.close()

    def import_files(self, paths: Sequence[Path]) -> None:
        if paths:
            self.window.fill_docks()  # the list shows what arrives
            self.workspace.import_files(paths)

    def close(self) -> None:
        self.workspace.close()
