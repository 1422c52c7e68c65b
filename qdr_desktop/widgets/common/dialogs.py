"""The few dialogs: a short question, and choosing a file."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QDir, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QFormLayout, QWidget

from qdr_desktop.errors import QdrError
from qdr_desktop.i18n import _
from qdr_desktop.widgets.common.manual_key import add_manual_key
from qdr_desktop.widgets.common.parts import Note, column
from qdr_desktop.widgets.common.theme import scaled


class Question(QDialog):
    """Stays open, with the reason, while `answer` raises a QdrError."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        fields: Mapping[str, QWidget],
        answer: Callable[[], object],
        verb: str = "",
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        add_manual_key(self)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(scaled(340))
        self._answer, self.fields = answer, fields
        self.form = QFormLayout()
        for caption, field in fields.items():
            field.setAccessibleName(caption)
            self.form.addRow(caption, field)
        self.remark, self.error = Note("muted"), Note()
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.buttons.addButton(verb or _("OK"), QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.setLayout(column(self.form, self.remark, self.error, self.buttons, spacing=10, margin=14))

    def accept(self) -> None:
        try:
            self._answer()
        except QdrError as error:
            self.error.say(str(error))
        else:
            super().accept()


def _file_dialog(parent: QWidget, title: str) -> QFileDialog:
    dialog = QFileDialog(parent, title, parent.window().property("folder") or QDir.homePath())
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.filesSelected.connect(
        lambda names: parent.window().setProperty("folder", str(Path(names[0]).parent))
    )
    return dialog


def ask_file_to_open(parent: QWidget, title: str, kinds: list[str], chosen: Callable[[Path], object]) -> None:
    dialog = _file_dialog(parent, title)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilters(kinds)
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    dialog.open()


def ask_files_to_open(
    parent: QWidget, title: str, kinds: list[str], chosen: Callable[[list[Path]], object]
) -> None:
    dialog = _file_dialog(parent, title)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.setNameFilters(kinds)
    dialog.filesSelected.connect(lambda names: chosen([Path(name) for name in names]))
    dialog.open()


def ask_for_folder(parent: QWidget, title: str, chosen: Callable[[Path], object]) -> None:
    dialog = _file_dialog(parent, title)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    dialog.open()


def ask_file_to_save(
    parent: QWidget, title: str, name: str, kinds: Mapping[str, str], chosen: Callable[[Path], object]
) -> None:
    """`kinds` maps a description to its ending, which a name typed without one is given."""
    dialog = _file_dialog(parent, title)
    endings = {f"{kind} (*{ending})": ending for kind, ending in kinds.items()}
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(endings))
    dialog.setDefaultSuffix(next(iter(endings.values())))
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(endings[kind]))
    dialog.selectFile("".join(letter if letter.isalnum() or letter in " -_()" else "_" for letter in name))
    dialog.fileSelected.connect(lambda path: chosen(Path(path)))
    dialog.open()
