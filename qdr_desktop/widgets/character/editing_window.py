"""What the windows that edit a character share."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.models.tabs.character import CharacterModel
from qdr_desktop.storage.library.records import Group
from qdr_desktop.widgets.common.manual_key import add_manual_key
from qdr_desktop.widgets.common.parts import Note, label
from qdr_desktop.widgets.common.undo_keys import add_undo_keys


class EditingWindow(QDialog):
    """A window whose changes count at once, and can be undone. It closes when its character is deleted.

    A subclass lays out its fields with `hint` and `error`, gives `show_group`, and then calls `follow`.
    """

    def __init__(self, parent: QWidget, workspace: Workspace, group_id: int) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        add_manual_key(self, "characters.md")
        self._workspace = workspace
        self.model = CharacterModel(workspace.services, group_id)
        self.error = Note()
        self.hint = label(_("Changes count at once. Ctrl+Z takes them back."), "muted")
        workspace.library.changed.connect(self.follow)
        workspace.library.contents_changed.connect(self.follow)
        workspace.told.connect(self._tell_failure)
        add_undo_keys(self, workspace)

    def show_group(self, group: Group) -> None:
        raise NotImplementedError

    def follow(self) -> None:
        if group := self.model.group:
            self.show_group(group)
        else:
            self.close()

    def _tell_failure(self, text: str, failure: bool) -> None:
        """Shows a failure here, since the main window's own message may lie behind this one."""
        if failure:
            self.error.say(text)

    def done(self, result: int) -> None:
        self._workspace.history.end_gesture()
        super().done(result)
