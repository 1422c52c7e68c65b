"""The fields of the target, the aim, the weapon and the shooter."""

from PySide6.QtWidgets import QLayout, QLineEdit, QWidget

from qdr_desktop.i18n import N_, _
from qdr_desktop.limits import max_length_of, range_of
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.models.tabs.shot import ShotModel
from qdr_desktop.rules.ballistic.advice import ranges
from qdr_desktop.rules.ballistic.scenario import Scenario
from qdr_desktop.rules.ballistic.weapons import Weapon, example_weapons
from qdr_desktop.widgets.common.dialogs import Question
from qdr_desktop.widgets.common.fields import Choice, NumberField
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.parts import Button, Fold, box, column, label, row, tooltip
from qdr_desktop.widgets.common.theme import scaled
from qdr_desktop.widgets.shot.aim_chart import AimChart
from qdr_desktop.widgets.shot.converter import Converter
from qdr_desktop.widgets.shot.odds_panel import OddsPanel
from qdr_desktop.widgets.shot.spotting_panel import SpottingPanel

_SWITCHES = {
    "open_roll": (N_("Open roll: tens roll on"), N_("A 10 on either die is rolled again and added")),
    "stop_at_shooter": (
        N_("Stop at the shooter's feet"),
        N_("A shot never lands behind the shooter, as in the French original"),
    ),
    "lateral_in_metres": (
        N_("Side roll in metres"),
        N_("Adds the roll for the side as plain metres, and not as steps of the scale"),
    ),
}
_RANGES = N_(
    "Aim straight at a near target, and behind a far one. An average roll gets no farther than the reach. "
    "At the maximum aim, Measure(Pb + DS), it drops at the shooter's feet."
)


def _legible(value: float) -> float:
    """What was typed stays as typed. What follows from a place on the map is cut to two decimals."""
    return round(value, 5 if abs(round(value, 5) - value) < 1e-8 else 2) + 0.0


class ShotInputs(QWidget):
    def __init__(self, workspace: Workspace, model: ShotModel, form: Form) -> None:
        super().__init__()
        self._workspace, self._model, self._form = workspace, model, form
        self.targets, self.weapons = Choice(), Choice()
        form.bind(
            "target_id",
            self.targets,
            _("Target"),
            self._target_id,
            model.choose_target,
            _("The enemy that is estimated, and that the calls refer to"),
        )
        form.bind(
            "weapon",
            self.weapons,
            _("Weapon"),
            lambda: Weapon.used_in(model.value),
            model.choose_weapon,
            _("The book gives no weapons: the examples are ours"),
        )
        self.spotting_panel: SpottingPanel | None = None
        self.converter_panel: Converter | None = None
        self.keep = Button(
            _("Keep as a weapon…"), self._ask_to_keep, "quiet", _("Keep these figures under a name")
        )
        self.forget = Button(_("Forget"), self._forget, "quiet", _("Take this weapon off your list"))
        self._keeping = box(row(self.keep, self.forget, None, spacing=0))
        self.odds, self.ranges = OddsPanel(model), label(role="small", wrap=True)
        self.ranges.setToolTip(tooltip(_(_RANGES)))
        self.figures = Fold(_("The weapon's figures"), self._figures)
        self.aiming = Fold(_("Aim in figures"), self._aiming)
        self.spotting = Fold(_("Estimate and correct"), self._spotting)
        self.switches = Fold(_("Rule switches"), self._switches)
        self.converter = Fold(_("Scale converter"), self._converter)
        distance = self._sighted("target", _("Distance to target, m"))
        layout = column(
            form.line(self.weapons),
            form.line(
                form.number(
                    "level",
                    _("Skill level"),
                    tip=_("The shooter's Level with this weapon. Higher is better."),
                ),
                form.number(
                    "difficulty",
                    _("Bonus or penalty"),
                    tip=_("The difficulty, added to the roll: + is easier. Distance is no part of it."),
                ),
            ),
            self.targets,
            form.line(distance),
            self.ranges,
            self.odds,
            column(self.figures, self.aiming, self.spotting, self.switches, self.converter, spacing=0),
            None,
            spacing=5,
        )
        layout.setContentsMargins(0, 0, 4, 0)
        self.setLayout(layout)
        model.armoury.changed.connect(self._follow_armoury)

    def _figures(self) -> QLayout:
        form = self._form
        fields = (
            form.number(
                "pb",
                _("Range precision (Pb)"),
                tip=_("Higher is better: the shot falls less short, and reaches farther."),
            ),
            form.number(
                "lb",
                _("Side stability (Lb)"),
                tip=_("Higher is better: the shot strays less to the left or right."),
            ),
            form.number("radius", _("Blast radius, m"), tip=_("Whoever is this near the impact is caught.")),
            form.number("damage", _("Damage"), _("none"), _("The damage at the centre of the blast")),
            form.number(
                "loss", _("Damage lost per metre"), tip=_("What comes off the damage for each whole metre")
            ),
        )
        return column(*map(self._beside_name, fields), self._keeping, spacing=3)

    def _aiming(self) -> QLayout:
        tip = _("Degrees of success that were rolled at the table, for the next shot only. Higher is better.")
        fields = (
            self._sighted("aim", _("Aim distance, m")),
            self._sighted("aim_bearing", _("Aim direction, °")),
            self._sighted("target_bearing", _("Target direction, °")),
            self._form.number("ds", _("Degrees of success (DS)"), _("roll"), tip),
        )
        for field in fields[1:3]:
            field.setToolTip(tooltip(_("Clockwise from the top of the map")))
        fields[2].setEnabled(self._model.value.target is not None)
        return column(*map(self._beside_name, fields), AimChart(self._model), spacing=3)

    def _beside_name(self, field: NumberField) -> QLayout:
        name = label(field.accessibleName(), wrap=True)
        name.setToolTip(field.toolTip())
        field.setFixedWidth(scaled(72))
        return column(row((name, 1), field), self._form.noted(field), spacing=1)

    def _sighted(self, key: str, name: str) -> NumberField:
        """A distance or a bearing from the shooter."""
        model = self._model

        def move_target(figure: float) -> None:
            scenario = model.value.scenario
            if key == "target":
                model.place_target(figure, scenario.target_bearing)
            else:
                model.place_target(scenario.target, figure)

        field, put = (
            NumberField(range_of(Scenario, key), name),
            move_target if key.startswith("target") else None,
        )
        return self._form.bind(key, field, name, lambda: _legible(getattr(model.value.scenario, key)), put)

    def _target_id(self) -> str:
        return target.id if (target := self._model.value.target) else ""

    def _list_choices(self) -> None:
        value, kept = self._model.value, self._model.armoury.weapons
        self.targets.set_options(
            [
                (each.id, _("Aiming for {name}").format(name=each.name))
                for each in value.scene.on_side("enemy")
            ]
        )
        options = {weapon: weapon.name for weapon in kept}
        for weapon in example_weapons():
            options.setdefault(weapon, _("{weapon} (QDR's figures)").format(weapon=weapon.name))
        if (present := Weapon.used_in(value)) not in options:
            is_changed = any(weapon.name == present.name for weapon in options)
            name = _("{weapon}, changed").format(weapon=present.name) if is_changed else present.name
            options = {present: name or _("Your own weapon")} | options
        self.weapons.set_options(list(options.items()))
        self.keep.setHidden(present in kept)
        self.forget.setHidden(present not in kept)

    def _follow_armoury(self) -> None:
        self._list_choices()
        self._form.refresh()

    def _ask_to_keep(self) -> None:
        model = self._model
        name = QLineEdit(model.value.projectile_name, maxLength=max_length_of(Weapon, "name"))
        name.selectAll()
        question = Question(
            self, _("Keep the weapon"), {_("Name"): name}, lambda: model.keep_weapon(name.text()), _("Keep")
        )
        question.remark.say(_("With these figures, it will be on the list in every scene."))
        question.open()

    def _forget(self) -> None:
        with self._workspace.reporting():
            self._model.armoury.forget(self._model.value.projectile_name)

    def _switches(self) -> QLayout:
        ticks = (self._form.tick(key, _(text), _(tip)) for key, (text, tip) in _SWITCHES.items())
        return column(*ticks, spacing=4)

    def _spotting(self) -> QLayout:
        self.spotting_panel = SpottingPanel(self._model, self._form)
        return column(self.spotting_panel)

    def _converter(self) -> QLayout:
        self.converter_panel = Converter(self._model)
        return column(self.converter_panel)

    def show_value(self) -> None:
        value = self._model.value
        self._list_choices()
        self.targets.setHidden(len(value.scene.on_side("enemy")) < 2)
        for key in ("target", "target_bearing"):
            if key in self._form:
                self._form[key].setEnabled(value.target is not None)
        self.ranges.setText(ranges(value))
        self.aiming.set_in_use([] if value.ds is None else [_("The next shot has a typed DS")])
        self.switches.set_in_use([_(text) for key, (text, _tip) in _SWITCHES.items() if getattr(value, key)])
        self.spotting.set_in_use([_("An illusion is set")] if value.illusion else [])
