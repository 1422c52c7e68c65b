"""The character sheet itself."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QGridLayout, QLabel, QLayout, QWidget

from qdr_desktop.limits import max_length_of
from qdr_desktop.models.sheet import SheetModel
from qdr_desktop.models.workspace import Workspace
from qdr_desktop.phrases import signed
from qdr_desktop.rules.sr2d6.codes import BOXES
from qdr_desktop.rules.sr2d6.modifiers import Worked, attribute_modifier
from qdr_desktop.rules.sr2d6.sheet import MAX_BOXES, TRACK, RowKind, Sheet
from qdr_desktop.rules.sr2d6.skills import ATTRIBUTES, SKILLS
from qdr_desktop.widgets.common.fields import TextField
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.monitor import Monitor
from qdr_desktop.widgets.common.parts import (
    Button,
    Note,
    column,
    follow_in_tab_order,
    label,
    row,
    styled,
    tooltip,
)
from qdr_desktop.widgets.sheet.rows import CommitOnEnter, SheetRow, column_titles

_LISTS: tuple[RowKind, ...] = ("skills", "weapons", "spells")
_SCORES = (*ATTRIBUTES, "magic", "ballistic", "impact")


def _centred(made: QLabel) -> QLabel:
    made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return made


class _SkillOffers(QCompleter):
    """Shadowrun 3's skills. Tab takes the only one that is left."""

    def __init__(self, name: TextField) -> None:
        super().__init__(sorted(SKILLS), name, caseSensitivity=Qt.CaseSensitivity.CaseInsensitive)
        self._name = name
        self.setFilterMode(Qt.MatchFlag.MatchContains)
        self.setMaxVisibleItems(12)
        name.setCompleter(self)
        self.activated.connect(lambda _: name.take_text())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        tab = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Tab
        if (
            tab
            and event.type() == QEvent.Type.KeyPress
            and watched is not self._name
            and self.completionCount() == 1
        ):
            self._name.setText(self.currentCompletion())
            self._name.take_text()
        return super().eventFilter(watched, event)


class SheetPage(QWidget):
    def __init__(self, workspace: Workspace, model: SheetModel, form: Form, roll: Callable[[], None]) -> None:
        super().__init__()
        self._workspace, self._model, self._form, self._roll = workspace, model, form, roll
        self._commit = CommitOnEnter(self)
        self.name = styled(form.bind("name", TextField(hint="Character's name"), "Character's name"), "title")
        self.name.setMaxLength(max_length_of(Sheet, "name"))
        self.name.installEventFilter(self._commit)
        self.modifiers = {
            key: _centred(label(role="strong" if key in ATTRIBUTES else "small")) for key in _SCORES
        }
        self.rows: dict[RowKind, list[SheetRow]] = {kind: [] for kind in _LISTS}
        self.rows |= {
            "resist": [SheetRow(model, form, "resist", 0, roll)],
            "drain": [SheetRow(model, form, "drain", 0, roll)],
        }
        self._lists = {kind: column(spacing=0) for kind in _LISTS}
        self.adders = {
            kind: Button(f"+ Add a {kind[:-1]}", partial(self._add, kind), "quiet") for kind in _LISTS
        }
        self._wounds = Note("warning")
        sections = [
            column(column_titles(k), self._lists[k], row(self.adders[k], None), spacing=0) for k in _LISTS
        ]
        resisting = column(column_titles("resist"), *self.rows["resist"], *self.rows["drain"], spacing=0)
        layout = column(self.name, self._scores(), self._monitors(), *sections, resisting, None, spacing=7)
        layout.setContentsMargins(0, 0, 4, 0)
        self.setLayout(layout)

    def _scores(self) -> QLayout:
        grid, fields = QGridLayout(), []
        grid.setHorizontalSpacing(4)
        grid.setVerticalSpacing(1)
        for place, key in enumerate(_SCORES):
            name = f"{key.title()} armor" if key in ("ballistic", "impact") else key.title()
            field = styled(self._form.number(key, name, tip=name, steppers=False, letters=2), "medium")
            field.setAlignment(Qt.AlignmentFlag.AlignCenter)
            field.installEventFilter(self._commit)
            fields.append(field)
            caption = _centred(
                label(key.title() if key in ("ballistic", "impact") else key[:3].upper(), "small")
            )
            for line, widget in enumerate((caption, field, self.modifiers[key])):
                grid.addWidget(widget, line, place)
            grid.setColumnStretch(place, 1)
        return column(grid, self._form.noted(*fields), spacing=0)

    def _monitors(self) -> QLayout:
        model, form = self._model, self._form

        def wound(stun: int, physical: int) -> None:
            with self._workspace.reporting():
                model.set_wounds(stun, physical)

        stun = form.bind(
            "stun", Monitor("warning", TRACK), "Stun", put=lambda n: wound(n, model.value.physical)
        )
        physical = form.bind(
            "physical", Monitor("bad", MAX_BOXES), "Physical", put=lambda n: wound(model.value.stun, n)
        )
        for monitor in (stun, physical):
            monitor.set_track(TRACK, {boxes: level for level, boxes in BOXES.items()})
        return column(
            row(label("Stun", "small"), (stun, 1), label("Physical", "small"), (physical, 1)),
            self._wounds,
            spacing=2,
        )

    def _add(self, kind: RowKind) -> None:
        with self._workspace.reporting():
            self._model.add_row(kind)
            name = self.rows[kind][-1].cells["name"]
            name.setFocus()
            if isinstance(name, TextField) and (completer := name.completer()):
                QTimer.singleShot(0, name, completer.complete)  # once the row has its place

    def _match_rows(self, kind: RowKind) -> None:
        rows, wanted = self.rows[kind], len(getattr(self._model.value, kind))
        while len(rows) > wanted:
            self._form.forget(f"{kind}/{len(rows) - 1}/")
            gone = rows.pop()
            for cell in gone.cells.values():
                cell.blockSignals(True)
            if gone.isAncestorOf(self.focusWidget() or self):
                self.adders[kind].setFocus()
            gone.hide()
            gone.deleteLater()
        while len(rows) < wanted:
            added = SheetRow(self._model, self._form, kind, len(rows), self._roll)
            if kind == "skills" and isinstance(name := added.cells["name"], TextField):
                _SkillOffers(name)
            self._lists[kind].addWidget(added)
            follow_in_tab_order(self.adders[kind].previousInFocusChain() or self.name, added)
            rows.append(added)

    def _show_modifier(self, key: str, worked: Worked, meaning: str, caption: str = "") -> None:
        self.modifiers[key].setText(caption + signed(worked.value))
        self.modifiers[key].setToolTip(tooltip(f"{meaning}: {worked.working}"))
        self._form[key].setAccessibleDescription(f"{meaning} {worked.value}")

    def show_sheet(self) -> None:
        sheet = self._model.value
        for kind in _LISTS:
            self._match_rows(kind)
        for rows in self.rows.values():
            for each in rows:
                each.show_row()
        for name in ATTRIBUTES:
            self._show_modifier(name, attribute_modifier(sheet.attribute(name)), "Attribute modifier")
        for armor in ("ballistic", "impact"):
            self._show_modifier(armor, sheet.resistance(armor), "Damage resistance modifier", "resist ")
        self._show_modifier("magic", sheet.drain_resistance, "Drain resistance modifier", "drain ")
        self._form["reaction"].setPlaceholderText(str(sheet.attribute("reaction")))
        wounds = (
            f"Wounds: {signed(sheet.wound_modifier)} to skill and attack tests"
            if sheet.wound_modifier
            else ""
        )
        self._wounds.say(wounds + (sheet.condition and f". {sheet.condition.capitalize()}."))
