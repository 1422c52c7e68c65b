"""The questions that a macro asks before it rolls."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from qdr_desktop.formula.macros import Query
from qdr_desktop.i18n import _
from qdr_desktop.phrases import shortened
from qdr_desktop.widgets.common.dialogs import Question
from qdr_desktop.widgets.common.fields import Choice
from qdr_desktop.widgets.common.parts import literal


def _field(query: Query) -> QLineEdit | Choice:
    if query.options:
        return Choice([(option.answer, option.caption) for option in query.options], letters=12)
    field = QLineEdit(query.default)
    field.selectAll()
    return field


def _answer(query: Query, field: QLineEdit | Choice) -> str:
    if isinstance(field, Choice):
        return query.options[field.currentIndex()].answer
    return field.text().strip() or "0"


def ask_queries(parent: QWidget, queries: Sequence[Query], roll: Callable[[dict[str, str]], object]) -> None:
    """Calls `roll` with the answers by their prompts. If that refuses them, the dialog stays and says why."""
    fields = {query: _field(query) for query in queries}
    dialog = Question(
        parent,
        _("Before the roll"),
        {query.prompt or "?": field for query, field in fields.items()},
        lambda: roll({query.prompt: _answer(query, field) for query, field in fields.items()}),
        _("Roll"),
    )
    for query, field in fields.items():
        if isinstance(caption := dialog.form.labelForField(field), QLabel):
            caption.setTextFormat(Qt.TextFormat.PlainText)
            caption.setText(literal(shortened(query.prompt or "?", 60)))
    dialog.open()
