"""Asks under which name, and in which group, a tab is saved."""

from typing import Any

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.tab import TabModel
from qdr_desktop.widgets.common.dialogs import Question
from qdr_desktop.widgets.common.manual_key import set_manual_page


def ask_to_save(parent: QWidget, model: TabModel[Any, Any], suggestion: str, other_group: str = "") -> None:
    """With an `other_group`, it suggests a copy there, in place of the preset that the tab holds."""
    library, name, group = model.library, QLineEdit(suggestion), QComboBox(editable=True)
    group.addItems([each.name for each in library.groups.values()])
    group.setCompleter(None)  # type: ignore[arg-type]
    own = library.groups.get(model.group_id or 0)
    group.setCurrentText(other_group or (own.name if own else _("My rolls")))
    held = None if other_group else model.preset

    def chosen_name() -> str:
        """The player view suggests a stand-in for the real name."""
        return held.name if held and name.text() == suggestion else name.text().strip()

    fields = {_("Name"): name, _("Group"): group}
    question = Question(
        parent, _("Save preset"), fields, lambda: model.save(group.currentText(), chosen_name()), _("Save")
    )

    set_manual_page(question, "presets.md")

    def foretell() -> None:
        question.remark.say(model.document.foretell_saving(group.currentText(), chosen_name()))

    name.textChanged.connect(foretell)
    group.currentTextChanged.connect(foretell)
    foretell()
    name.selectAll()
    question.open()
