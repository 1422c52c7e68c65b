"""The window around a character's page. What is typed counts at once, and Ctrl+Z takes it back."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from qdr_desktop.errors import QdrError
from qdr_desktop.i18n import _
from qdr_desktop.models.session.preset_actions import PresetActions
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.models.tabs.character import add_character
from qdr_desktop.rules.sr4.characters.templates import TEMPLATES
from qdr_desktop.storage.library.records import MAX_NAME, Group
from qdr_desktop.widgets.character.editing_window import EditingWindow
from qdr_desktop.widgets.character.page import CharacterPage
from qdr_desktop.widgets.common.dialogs import Question
from qdr_desktop.widgets.common.fields import Choice, TextField
from qdr_desktop.widgets.common.manual_key import set_manual_page
from qdr_desktop.widgets.common.parts import (
    Button,
    column,
    fit_screen,
    follow_in_tab_order,
    row,
    styled,
)
from qdr_desktop.widgets.common.theme import scaled


class CharacterDialog(EditingWindow):
    def __init__(self, parent: QWidget, workspace: Workspace, group_id: int) -> None:
        super().__init__(parent, workspace, group_id)
        model = self.model
        self.name = styled(TextField(letters=30), "title")
        self.name.setAccessibleName(_("Name"))
        self.name.setMaxLength(MAX_NAME)
        self.page = CharacterPage(model.character, self)
        self.companions = Button(_("Spirits and drones…"), self._open_companions)
        top = row(
            (self.name, 1),
            self.hint,
            self.companions,
            Button(_("Close"), self.close, tip=_("Esc")),
            spacing=12,
        )
        self.setLayout(column(top, self.error, (self.page, 1), margin=8))
        fit_screen(self, QSize(scaled(1220), scaled(640)))
        self.page.edited.connect(model.change)
        self.name.editingFinished.connect(self._rename)
        follow_in_tab_order(self.name, self)
        self.follow()
        self.page.form.fields["body"].setFocus(Qt.FocusReason.TabFocusReason)

    def show_group(self, group: Group) -> None:
        self.setWindowTitle(group.name)
        if self.name.property("stored") != group.name:  # a name that is being typed stays
            self.name.setProperty("stored", group.name)
            self.name.show_value(group.name)
        if self.model.character != self.page.form.value:
            self.error.say("")
            self.page.show_character(self.model.character)

    def _open_companions(self) -> None:
        from qdr_desktop.widgets.companions.editor import CompanionEditor  # it brings in the fight's rules

        CompanionEditor(self, self._workspace, self.model.group_id).open()

    def _rename(self) -> None:
        group = self.model.group
        try:
            if group and self.name.text() != group.name:
                PresetActions(self._workspace).rename(group, self.name.text())
        except QdrError as error:
            self.error.say(str(error))
        else:
            self.error.say("")

    def done(self, result: int) -> None:
        self._rename()
        super().done(result)


def open_character(parent: QWidget, workspace: Workspace, group_id: int) -> None:
    """Shows that group's page, or brings it to the front."""
    if fault := workspace.library.group_fault(group_id):
        workspace.told.emit(fault, True)
        return
    window = parent.window()
    shown = (one for one in window.findChildren(CharacterDialog) if one.isVisible())
    dialog = next((one for one in shown if one.model.group_id == group_id), None)
    dialog = dialog or CharacterDialog(window, workspace, group_id)
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()


def ask_for_character(parent: QWidget, workspace: Workspace) -> None:
    """Makes one from a template, and opens its page."""
    titles = list(TEMPLATES)
    template = Choice([(title, _(title)) for title in titles])
    name = QLineEdit(placeholderText=template.currentText())
    template.currentTextChanged.connect(name.setPlaceholderText)
    made = []

    def add() -> None:
        character = TEMPLATES[titles[template.currentIndex()]]()
        made.append(
            add_character(workspace.services, name.text().strip() or template.currentText(), character)
        )

    def show() -> None:
        workspace.revealed.emit(made[0].id)
        workspace.switch_group(made[0].id)
        open_character(parent, workspace, made[0].id)

    fields = {_("Name"): name, _("Start from"): template}
    question = Question(parent.window(), _("New character"), fields, add, _("Create"))
    set_manual_page(question, "characters.md")
    question.remark.say(
        _("Every figure can be changed afterwards. A Chummer save comes in by File › Import.")
    )
    question.accepted.connect(show)
    question.open()
