"""Asks under which name, and in which group, a tab is saved."""

from typing import Any

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from qdr_desktop.models.tab import TabModel
from qdr_desktop.widgets.common.dialogs import Question


def ask_to_save(parent: QWidget, model: TabModel[Any], suggestion: str) -> None:
    library, name, group = model.library, QLineEdit(suggestion), QComboBox(editable=True)
    group.addItems([each.name for each in library.groups.values()])
    group.setCompleter(None)  # type: ignore[arg-type]
    own = library.groups.get(model.group_id or 0)
    group.setCurrentText(own.name if own else "My rolls")
    held = model.preset

    def chosen_name() -> str:
        """The player view suggests a stand-in for the real name."""
        return held.name if held and name.text() == suggestion else name.text().strip()

    fields = {"Name": name, "Group": group}
    question = Question(
        parent, "Save preset", fields, lambda: model.save(group.currentText(), chosen_name()), "Save"
    )

    def foretell() -> None:
        home = next((g.id for g in library.groups.values() if g.name == group.currentText().strip()), None)
        place = (home, chosen_name(), model.kind)
        if any((p.group_id, p.name, p.kind) == place for p in library.presets.values()):
            question.remark.say("Replaces the preset of this name. Undo brings the old one back.")
        else:
            question.remark.say(
                "A new preset." if home else "A new preset, in a new group: a character or a dice bag."
            )

    name.textChanged.connect(foretell)
    group.currentTextChanged.connect(foretell)
    foretell()
    name.selectAll()
    question.open()
