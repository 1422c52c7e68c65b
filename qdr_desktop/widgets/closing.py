"""The question before the window closes with work that could not be saved."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from qdr_desktop.errors import QdrError
from qdr_desktop.i18n import _, ngettext
from qdr_desktop.models.session.rescue import Unsaved
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.phrases import listed, quoted
from qdr_desktop.widgets.common.dialogs import ask_for_folder
from qdr_desktop.widgets.common.manual_key import add_manual_key
from qdr_desktop.widgets.common.parts import Note, column, label
from qdr_desktop.widgets.common.theme import scaled


def _losses(workspace: Workspace, unsaved: Unsaved) -> list[str]:
    lines = []
    if n := len(unsaved.rolls):
        lines.append(ngettext("{n} roll is not saved.", "{n} rolls are not saved.", n).format(n=n))
    names = [group.name or _("Without a group") for group in unsaved.groups]
    names += [workspace.preset_name(preset) for preset in unsaved.presets]
    if names:
        message = _("Changes to {names} are not saved.")
        lines.append(message.format(names=listed(map(quoted, dict.fromkeys(names)))))
    return lines


class ClosingQuestion(QDialog):
    """Asks about unstored work. It is accepted once that is saved elsewhere, or the user gives it up."""

    def __init__(self, parent: QWidget, workspace: Workspace, unsaved: Unsaved) -> None:
        super().__init__(parent)
        self._unsaved = unsaved
        self.setWindowTitle(_("Closing would lose work"))
        add_manual_key(self, "files.md#when-something-goes-wrong")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(scaled(480))
        self.cause = label(workspace.store.trouble, wrap=True)
        self.losses = label("\n".join(_losses(workspace, unsaved)), "medium", wrap=True)
        advice = _(
            "Choose a folder on another drive. The rolls are saved there as a spreadsheet, "
            "and the changes as a file that you can import later."
        )
        self.error = Note()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.save = buttons.addButton(_("Save elsewhere…"), QDialogButtonBox.ButtonRole.AcceptRole)
        self.lose = buttons.addButton(_("Close without saving"), QDialogButtonBox.ButtonRole.DestructiveRole)
        self.save.setDefault(True)
        self.save.clicked.connect(self._ask_for_folder)
        self.lose.clicked.connect(self.accept)
        buttons.rejected.connect(self.reject)
        parts = (self.losses, self.cause, label(advice, "muted", wrap=True), self.error, buttons)
        self.setLayout(column(*parts, spacing=10, margin=14))
        self.save.setFocus()

    def _ask_for_folder(self) -> None:
        ask_for_folder(self, _("Save elsewhere"), self._save_in)

    def _save_in(self, folder: Path) -> None:
        try:
            self._unsaved.save_in(folder)
        except QdrError as error:
            self.error.say(str(error))
        else:
            self.accept()
