"""A bag's variables, each with a slider, and its quick modifiers."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox, QLineEdit, QSlider, QWidget

from qdr_desktop.formula.bag import Variable
from qdr_desktop.limits import Range, range_of
from qdr_desktop.models.formula import FormulaModel
from qdr_desktop.phrases import shortened
from qdr_desktop.widgets.common.dialogs import Question
from qdr_desktop.widgets.common.fields import Choice, NumberField, TextField
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.parts import Button, box, column, empty, follow_in_tab_order, heading, row
from qdr_desktop.widgets.common.theme import scaled


class BagPanel(QWidget):
    def __init__(self, model: FormulaModel, form: Form, chooser: Choice) -> None:
        super().__init__()
        self._model, self._form = model, form
        self._listed: list[Variable] = []
        self.sliders: list[QSlider] = []
        self._rows = column(spacing=2)
        modifiers = TextField(
            model.read_modifiers, lambda all_: "  ".join(m.caption for m in all_), "+1  -50%  str"
        )
        tip = "Buttons under the result, which add to it: a number, a share such as -50%, or a variable"
        form.bind(
            "modifiers",
            modifiers,
            "Quick modifiers",
            lambda: model.contents.bag.modifiers,
            lambda new: model.set_modifiers(new, True),
            tip,
        )
        self.add = Button("+ Add a variable", lambda: self._edit(len(self._listed)), "quiet")
        self.setLayout(
            column(
                row(heading("Dice bag"), None, self.add), chooser, self._rows, form.line(modifiers), spacing=4
            )
        )

    def _set_value(self, index: int, value: int) -> None:
        self._model.put_variable(
            index, replace(self._model.contents.bag.variables[index], value=value), merge=True
        )

    def _row(self, index: int, variable: Variable) -> QWidget:
        put = partial(self._set_value, index)
        field = NumberField(Range(variable.low, variable.high), variable.label)
        self._form.bind(
            f"variable/{index}",
            field,
            variable.label,
            lambda: self._model.contents.bag.variables[index].value,
            put,
        )
        slider = QSlider(Qt.Orientation.Horizontal)
        slider.setRange(variable.low, variable.high)
        slider.setPageStep(1)
        slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        slider.setAccessibleName(variable.label)
        slider.actionTriggered.connect(lambda: put(slider.sliderPosition()))
        slider.sliderReleased.connect(self._model.services.history.end_gesture)
        self.sliders.append(slider)
        about = " ".join(
            filter(None, [variable.name, variable.note, "(click to rename it, or change its range)"])
        )
        name = Button(shortened(variable.label, 8), partial(self._edit, index), "fold", about)
        name.setMinimumWidth(scaled(52))
        return box(column(row(name, (slider, 1), field), self._form.noted(field), spacing=0))

    def _edit(self, index: int) -> None:
        old = self._model.contents.bag.variables[index] if index < len(self._listed) else Variable("")
        name, limits = QLineEdit(old.label, placeholderText="str"), range_of(Variable, "value")
        numbers = {
            "Value": QLineEdit(str(old.value)),
            "Lowest": QLineEdit(str(old.low)),
            "Highest": QLineEdit(str(old.high)),
        }

        def answer() -> None:
            value, low, high = (int(limits.read(field.text(), caption)) for caption, field in numbers.items())
            self._model.put_variable(
                index, replace(old, label=name.text().strip(), value=value, low=low, high=high)
            )

        question = Question(self, "Variable", {"Name in formulas": name, **numbers}, answer)
        if index < len(self._listed):
            remove = question.buttons.addButton("Remove", QDialogButtonBox.ButtonRole.DestructiveRole)
            remove.clicked.connect(lambda: self._model.put_variable(index, None))
            remove.clicked.connect(question.reject)
        question.open()

    def show_bag(self) -> None:
        variables = self._model.contents.bag.variables
        if (listed := [replace(variable, value=0) for variable in variables]) != self._listed:
            self._listed, self.sliders = listed, []
            self._form.forget("variable/")
            for field in self.findChildren(NumberField):
                field.blockSignals(True)
            empty(self._rows)
            for index, variable in enumerate(variables):
                self._rows.addWidget(self._row(index, variable))
            follow_in_tab_order(self.add, self)
        for slider, variable in zip(self.sliders, variables, strict=True):
            slider.setValue(variable.value)
