"""The fields of a scenario, and the two helpers beside them."""

from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from qdr_desktop.limits import Range, range_of
from qdr_desktop.models.shot import ShotModel, example_weapons
from qdr_desktop.phrases import metres
from qdr_desktop.rules.ballistic.scale import measure, value_of
from qdr_desktop.rules.ballistic.scenario import Scenario
from qdr_desktop.rules.ballistic.spotting import CORRECTIONS
from qdr_desktop.widgets.common.fields import Choice, NumberField
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.parts import Button, Fold, column, heading, label, row

_SWITCHES = {
    "open_roll": ("Open roll", "A 10 on either die is rolled again and added"),
    "stop_at_shooter": (
        "Stop at the shooter's feet",
        "A shot never lands behind the shooter, as in the French original",
    ),
    "lateral_in_metres": ("Lateral roll in metres", "Adds the lateral roll to the Measure, not to the Value"),
}


class ShotInputs(QWidget):
    def __init__(self, model: ShotModel, form: Form) -> None:
        super().__init__()
        self._model, self._form = model, form
        weapons = Choice(
            [(None, "Your own weapon"), *((w, f"{w.name} (our figures)") for w in example_weapons())]
        )
        form.bind(
            "weapon",
            weapons,
            "Weapon",
            lambda: model.weapon,
            model.choose_weapon,
            "The book gives no weapons: these examples are ours",
        )
        self.switches = Fold("Rule switches", self._switches)
        self.spotting, self.converter = (
            Fold("Estimate and correct", self._spotting),
            Fold("Value, Measure, Pb", self._converter),
        )
        self.corrections: list[Button] = []
        self._belief = label(role="muted", wrap=True)
        self._belief.setParent(self)
        self._belief.hide()
        layout = column(
            form.line(form.number("target", "Target, m"), form.number("target_bearing", "Target bearing, °")),
            form.line(form.number("aim", "Aim, m"), form.number("aim_bearing", "Aim bearing, °")),
            heading("Weapon"),
            weapons,
            form.line(
                form.number("pb", "Pb", tip="Vertical precision"),
                form.number("lb", "Lb", tip="Lateral stability"),
                form.number("radius", "Radius, m", tip="The effect radius"),
            ),
            heading("Shooter"),
            form.line(
                form.number("level", "Level"),
                form.number("difficulty", "Difficulty", tip="Added to the roll: positive is easier"),
                form.number("ds", "DS", "roll", "A DS rolled at the table, for the next shot"),
            ),
            self.switches,
            self.spotting,
            self.converter,
            None,
        )
        layout.setContentsMargins(0, 0, 4, 0)
        self.setLayout(layout)

    def _switches(self) -> QLayout:
        return column(*(self._form.tick(key, text, tip) for key, (text, tip) in _SWITCHES.items()), spacing=4)

    def _spotting(self) -> QLayout:
        model = self._model
        self.corrections = [Button(text, partial(model.correct, text), "quiet") for text in CORRECTIONS]
        much_nearer, nearer, farther, much_farther = self.corrections
        self.estimate = Button("Estimate the distance", model.estimate)
        self._belief.show()
        self.show_scenario()
        perception = self._form.line(self._form.number("perception", "Perception level"))
        return column(
            perception,
            self.estimate,
            self._belief,
            row(nearer, farther, spacing=0),
            row(much_nearer, much_farther, spacing=0),
            spacing=4,
        )

    def _converter(self) -> QLayout:
        """A scratch pad: what is typed here belongs to no scenario."""
        pad = {"value": 15, "measure": 30.0, "reach": 60.0}
        form, values = Form(self._model), range_of(Scenario, "pb")

        def convert(**fields: float) -> None:
            pad.update(fields)
            form.refresh()

        def derive() -> None:
            if not self.reach.fault:
                self._model.derive_pb(pad["reach"])

        def field(key: str, name: str, limits: Range) -> NumberField:
            return NumberField(limits, name, steppers=key == "value")

        self.value, self.measure = (
            field("value", "Value", values),
            field("measure", "Measure", Range(1e-6, 1e6, False)),
        )
        self.reach = field("reach", "Longest reach, m", range_of(Scenario, "aim"))
        form.bind(
            "value", self.value, "Value", lambda: pad["value"], lambda v: convert(value=v, measure=measure(v))
        )
        form.bind(
            "measure",
            self.measure,
            "Measure",
            lambda: pad["measure"],
            lambda m: convert(value=value_of(m), measure=m),
        )
        form.bind("reach", self.reach, "Longest reach, m", lambda: pad["reach"], lambda m: convert(reach=m))
        tip = "Our rule: Pb = Value(longest reach) + 6 − Level"
        self.derive = Button("Set Pb from this reach", derive, tip=tip)
        return column(form.line(self.value, self.measure), form.line(self.reach), self.derive, spacing=4)

    def show_scenario(self) -> None:
        scenario = self._model.value
        self.switches.set_in_use([text for key, (text, _) in _SWITCHES.items() if getattr(scenario, key)])
        self._belief.setText(
            f"The character believes {metres(scenario.belief)}." if scenario.belief else "No estimate yet."
        )
        for button in self.corrections:
            button.setEnabled(scenario.belief is not None)
