"""A bag's variables, edited in place, and its quick modifiers."""

from functools import partial
from itertools import count

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSlider, QWidget

from qdr_desktop.formula.bag import Variable
from qdr_desktop.i18n import _
from qdr_desktop.limits import range_of
from qdr_desktop.models.tabs.formula import FormulaModel
from qdr_desktop.widgets.common.fields import Choice, NumberField, TextField
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.parts import (
    ENTER_KEYS,
    Button,
    Note,
    box,
    column,
    follow_in_tab_order,
    heading,
    label,
    row,
    styled,
    tooltip,
)
from qdr_desktop.widgets.formula.scrolling import scroll_to


class VariableRow(QWidget):
    """Whichever variable stands at `index`. Its slider's range, and its removal, are folded away."""

    def __init__(self, model: FormulaModel, form: Form, index: int) -> None:
        super().__init__()
        self._model, self._index, self.key = model, index, f"variable/{index}/"
        limits = range_of(Variable, "value")
        self.name = styled(TextField(self._read_name, letters=6), "cell")
        self.value = NumberField(limits, _("Value"))
        self.low, self.high = (
            NumberField(limits, name, steppers=False) for name in (_("Lowest"), _("Highest"))
        )
        for part, field, name in (
            ("label", self.name, _("Name in formulas")),
            ("value", self.value, _("Value")),
            ("low", self.low, _("Lowest")),
            ("high", self.high, _("Highest")),
        ):
            form.bind(self.key + part, field, name, partial(self._get, part), partial(self._put, part))
        self.slider = slider = QSlider(Qt.Orientation.Horizontal)
        slider.setPageStep(1)
        slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        slider.actionTriggered.connect(lambda: self._put("value", slider.sliderPosition()))
        slider.sliderReleased.connect(model.services.history.end_gesture)
        self.more = Button("⋯", self._toggle, "quiet", _("Change the slider's range, or remove the variable"))
        self.remove = Button(_("Remove"), lambda: model.put_variable(index, None), "quiet")
        self._range = box(row(self.low, label("…", "small"), self.high, None, self.remove, spacing=4))
        self.fault = Note("warning")
        first = row(self.name, (slider, 1), self.value, self.more, spacing=4)
        noted = form.noted(self.name, self.value, self.low, self.high)
        self.setLayout(column(first, self._range, noted, self.fault, spacing=2))
        self._range.hide()

    @property
    def _variable(self) -> Variable:
        return self._model.bag.variables[self._index]

    def _read_name(self, text: str) -> str:
        """A name that came wrong from a file is marked, but holds up no roll."""
        return text if text == self._variable.label else self._model.read_label(self._index, text)

    def _get(self, part: str) -> object:
        return getattr(self._variable, part)

    def _put(self, part: str, value: int) -> None:
        old = self._variable
        new = old.with_value(value) if part == "value" else replace(old, **{part: value})
        self._model.put_variable(self._index, new, merge=True)

    def _toggle(self) -> None:
        self._range.setVisible(self._range.isHidden())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.name.hasFocus():
            if not self.name.fault:
                self.value.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            super().keyPressEvent(event)

    def refresh(self) -> None:
        variable = self._variable
        self.slider.setRange(variable.low, max(variable.low, variable.high))
        self.slider.setValue(variable.value)
        for widget in (self.slider, self.value):
            widget.setAccessibleName(variable.label)
        self.name.setToolTip(tooltip("\n".join(filter(None, [variable.name, variable.note]))))
        self.fault.say(f"⚠ {variable.fault}" if variable.fault else "")
        if not variable.low <= variable.value <= variable.high:
            self._range.show()

    def retire(self) -> None:
        for field in self.findChildren(TextField):
            field.blockSignals(True)  # losing the focus must not edit a variable that is gone
        self.hide()
        self.deleteLater()


def _start_typing(field: TextField) -> None:
    field.setFocus()
    field.selectAll()
    scroll_to(field)


class BagPanel(QWidget):
    def __init__(self, model: FormulaModel, form: Form, chooser: Choice) -> None:
        super().__init__()
        self._model, self._form = model, form
        self.rows: list[VariableRow] = []
        self._rows = column(spacing=2)
        modifiers = TextField(
            model.read_modifiers, lambda all_: "  ".join(m.caption for m in all_), "+1  -50%  str"
        )
        tip = _("Buttons under the result, which add to it: a number, a share such as -50%, or a variable")
        form.bind(
            "modifiers",
            modifiers,
            _("Quick modifiers"),
            lambda: model.bag.modifiers,
            model.set_modifiers,
            tip,
        )
        self.add = Button(_("+ Add a variable"), self._add, "quiet")
        title = row(heading(_("Dice bag")), None, self.add)
        self.setLayout(column(title, chooser, self._rows, form.line(modifiers), spacing=4))

    def _add(self) -> None:
        name = next(name for name in (f"var{n}" for n in count(1)) if name not in self._model.bag.values)
        if added := self._add_row(name):
            _start_typing(added.name)

    def add_variable(self, name: str) -> None:
        """Adds one that a formula uses, and puts the cursor in its value."""
        if added := self._add_row(name):
            _start_typing(added.value)

    def _add_row(self, name: str) -> VariableRow | None:
        size = len(self._model.bag.variables)
        self._model.put_variable(size, Variable(name))
        return self.rows[-1] if len(self.rows) > size else None

    def show_bag(self) -> None:
        size, before = len(self._model.bag.variables), len(self.rows)
        while len(self.rows) > size:
            gone = self.rows.pop()
            self._form.forget(gone.key)
            gone.retire()
        while len(self.rows) < size:
            self.rows.append(VariableRow(self._model, self._form, len(self.rows)))
            self._rows.addWidget(self.rows[-1])
            self.rows[-1].show()
        if size > before:
            follow_in_tab_order(self.add, self)
        for variable_row in self.rows:
            variable_row.refresh()
