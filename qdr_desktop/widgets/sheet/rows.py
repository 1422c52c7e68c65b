"""The rows of the sheet: each with its cells, its modifier and odds, and a button that rolls it."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QLabel, QLineEdit, QSizePolicy, QWidget

from qdr_desktop.errors import InputError
from qdr_desktop.limits import max_length_of, range_of
from qdr_desktop.models.sheet import SheetModel
from qdr_desktop.phrases import percent, signed
from qdr_desktop.rules.sr2d6.codes import LEVELS
from qdr_desktop.rules.sr2d6.rows import action_for
from qdr_desktop.rules.sr2d6.sheet import RowKind, Skill, Spell
from qdr_desktop.rules.sr2d6.skills import ATTRIBUTES
from qdr_desktop.rules.sr2d6.words import check_working
from qdr_desktop.widgets.common.fields import Choice, NumberField, TextField
from qdr_desktop.widgets.common.form import Field, Form
from qdr_desktop.widgets.common.parts import (
    ENTER_KEYS,
    Button,
    Note,
    column,
    label,
    row,
    set_flag,
    styled,
    tooltip,
)
from qdr_desktop.widgets.common.theme import scaled

ARMORS = [("ballistic", "Ballistic"), ("impact", "Impact")]
WOUND_LEVELS = [(level, level) for level in LEVELS]
# Each cell's field, its caption, and its share of the row.
COLUMNS: dict[str, tuple[tuple[str, str, int], ...]] = {
    "skills": (("name", "Skills", 9), ("rating", "Rating", 3), ("attribute", "Attribute", 7)),
    "weapons": (
        ("name", "Weapons", 7),
        ("skill", "Skill", 6),
        ("damage", "Damage", 6),
        ("armor", "Armor", 6),
    ),
    "spells": (("name", "Spells", 9), ("force", "Force", 3), ("level", "Level", 3), ("drain", "Drain", 5)),
    "resist": (("", "Resist", 7), ("incoming", "Code", 6), ("incoming_armor", "Armor", 6)),
}
COLUMNS["drain"] = (("", "Resist", 7), ("drain", "Code", 6), ("", "", 6))
_FIGURES = (("Mod.", 30), ("Chance", 44), ("Mean", 34))
_BUTTONS_WIDTH = 56


class CommitOnEnter(QObject):
    """Enter in a cell of the sheet only commits its value."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.KeyPress
            and isinstance(event, QKeyEvent)
            and event.key() in ENTER_KEYS
        ):
            if isinstance(watched, QLineEdit):
                watched.editingFinished.emit()
                watched.selectAll()
            return True
        return False


def _sharing(widget: QWidget, share: int) -> tuple[QWidget, int]:
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return widget, share


class _Column(QLabel):
    """Keeps to its width, in step with the text size."""

    def __init__(self, text: str, role: str, width: int) -> None:
        super().__init__(text)
        self._width = width
        styled(self, role).setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setFixedWidth(scaled(width))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self.setFixedWidth(scaled(self._width))


def column_titles(kind: str) -> QWidget:
    cells = [
        _sharing(label(caption if index else caption.upper(), "small" if index else "heading"), share)
        for index, (_, caption, share) in enumerate(COLUMNS[kind])
    ]
    figures = (_Column(text, "small", width) for text, width in (*_FIGURES, ("", _BUTTONS_WIDTH)))
    titles, layout = QWidget(), row(*cells, *figures, spacing=3)
    layout.setContentsMargins(6, 0, 0, 0)
    titles.setLayout(layout)
    return titles


class SheetRow(QFrame):
    """A click or the focus selects it. Enter rolls it, unless the cursor is in one of its cells."""

    def __init__(
        self, model: SheetModel, form: Form, kind: RowKind, index: int, roll: Callable[[], None]
    ) -> None:
        super().__init__()
        self._model, self._form, self.place = model, form, (kind, index)
        self._commit = CommitOnEnter(self)
        self._shown_for: object = None
        styled(self, "row").setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.cells = {field: self._cell(field, caption) for field, caption, _ in COLUMNS[kind] if field}
        title = "Damage" if kind == "resist" else "Drain"
        parts = [
            _sharing(self.cells.get(field) or label(title if caption else ""), share)
            for field, caption, share in COLUMNS[kind]
        ]
        self.figures = [
            _Column("", "muted" if n else "strong", width) for n, (_, width) in enumerate(_FIGURES)
        ]
        self.button = Button("Roll", self._select, "quiet")
        self.button.clicked.connect(lambda: roll())
        self.remove = Button("×", lambda: model.remove_row(kind, index), "quiet", "Remove this row")
        buttons = _Column("", "", _BUTTONS_WIDTH)
        buttons.setLayout(row(self.button, None, self.remove, spacing=0))
        self.remove.setVisible(kind not in ("resist", "drain"))
        self.fault = Note()
        layout = column(
            row(*parts, *self.figures, buttons, spacing=3),
            form.noted(*self.cells.values()),
            self.fault,
            spacing=0,
        )
        layout.setContentsMargins(3, 1, 0, 1)
        self.setLayout(layout)
        for widget in (*self.cells.values(), self.button):
            widget.installEventFilter(self)

    def _field(self, field: str, caption: str) -> Field:
        if field in ("rating", "force"):
            return NumberField(
                range_of(Skill if field == "rating" else Spell, field), caption, steppers=False
            )
        options: dict[str, Sequence[tuple[Any, str]]] = {
            "attribute": [(name, name.title()) for name in ATTRIBUTES],
            "armor": ARMORS,
            "incoming_armor": ARMORS,
            "level": WOUND_LEVELS,
            "skill": [],
        }
        if field in options:
            return Choice(options[field])
        text = TextField(hint="Name" if field == "name" else "")
        text.setMaxLength(max_length_of(Skill, "name"))
        return text

    def _cell(self, field: str, caption: str) -> Field:
        (kind, index), model = self.place, self._model
        cell = styled(self._field(field, caption), "cell")
        cell.installEventFilter(self._commit)
        typed = isinstance(cell, TextField)
        if kind in ("resist", "drain"):
            self._form.bind(
                f"row/{field}",
                cell,
                f"{kind.title()} {caption}",
                lambda: getattr(model.value, field),
                lambda v: model.set(field, v, typed),
            )
            return cell
        name = f"{kind.title()} {index + 1}, {field}"

        def get() -> Any:
            return getattr(getattr(model.value, kind)[index], field)

        return self._form.bind(
            f"{kind}/{index}/{field}", cell, name, get, lambda v: model.set_cell(kind, index, field, v, typed)
        )

    def _select(self) -> None:
        self._model.select(*self.place)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # The focus also moves by itself, when a row goes or the window wakes: that selects nothing.
        by_hand = (
            Qt.FocusReason.MouseFocusReason,
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        if event.type() == QEvent.Type.FocusIn and event.reason() in by_hand and self.isVisible():  # type: ignore[attr-defined]
            self._select()
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._select()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.button.click()

    def show_row(self) -> None:
        sheet, index = self._model.value, self.place[1]
        set_flag(self, "chosen", sheet.selected == self.place)
        for cell in self.cells.values():
            cell.setToolTip(tooltip(cell.text()) if isinstance(cell, TextField) else "")  # it may not fit
        if isinstance(skills := self.cells.get("skill"), Choice):
            names = dict.fromkeys([*(skill.name for skill in sheet.skills), sheet.weapons[index].skill])
            skills.set_options([(name, name) for name in names])
        try:
            action = action_for(sheet, self.place)
        except InputError as error:
            self._show(None, ["", "", ""], "", str(error))
            return
        check = action.own_check
        if (action.name, check) != self._shown_for:
            working = f"On the sheet: {check.written.working}\nThis roll: {check_working(check)}"
            self._show(
                (action.name, check),
                [signed(check.modifier), percent(check.chance), f"{check.mean:.1f}"],
                working,
                "",
            )
            self.button.setAccessibleName(
                f"Roll {action.name}, {check_working(check)}, {percent(check.chance)}"
            )

    def _show(self, shown_for: object, texts: list[str], working: str, fault: str) -> None:
        self._shown_for = shown_for
        for figure, text in zip(self.figures, texts, strict=True):
            figure.setText(text)
            figure.setToolTip(tooltip(working))
        self.fault.say(fault)
