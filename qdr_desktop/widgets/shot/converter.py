"""A scratch pad for Values and Measures. What is typed here belongs to no scene."""

from PySide6.QtWidgets import QWidget

from qdr_desktop.i18n import _
from qdr_desktop.limits import Range, range_of
from qdr_desktop.models.tabs.shot import ShotModel
from qdr_desktop.rules.ballistic.scale import measure, value_of
from qdr_desktop.rules.ballistic.scenario import Scenario
from qdr_desktop.widgets.common.fields import NumberField
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.parts import Button, column, label


class Converter(QWidget):
    def __init__(self, model: ShotModel) -> None:
        super().__init__()
        self._model, self._form = model, Form(model)
        self._pad = {"value": 15, "measure": 30.0, "reach": 60.0}
        self.value = self._field("value", _("Value"), range_of(Scenario, "pb"))
        self.measure = self._field("measure", _("Measure"), Range(1e-6, 1e6, whole=False))
        self.reach = self._field("reach", _("Longest reach, m"), range_of(Scenario, "aim"))
        tip = _("Our rule: Pb = Value(longest reach) + 6 − Level")
        self.derive = Button(_("Set the weapon to this reach"), self._derive, tip=tip)
        lines = (self._form.line(self.value, self.measure), self._form.line(self.reach))
        text = _("The rule counts in Values. 10 more on a Value is ten times its Measure, in metres.")
        self.setLayout(column(label(text, "small", wrap=True), *lines, self.derive, spacing=4))

    def _field(self, key: str, name: str, limits: Range) -> NumberField:
        field = NumberField(limits, name, steppers=limits.whole)
        return self._form.bind(
            key, field, name, lambda: self._pad[key], lambda figure: self._take(key, figure)
        )

    def _take(self, key: str, figure: float) -> None:
        self._pad[key] = figure
        if key == "value":
            self._pad["measure"] = measure(int(figure))
        elif key == "measure":
            self._pad["value"] = value_of(figure)
        self._form.refresh()

    def _derive(self) -> None:
        if not self.reach.fault:
            self._model.derive_pb(self._pad["reach"])
