"""Spirits and vehicles on the Fight tab: the selected one's switch or services, and lines for its menu."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from qdr_desktop.errors import QdrError
from qdr_desktop.i18n import _
from qdr_desktop.limits import range_of
from qdr_desktop.phrases import sentences
from qdr_desktop.rules.book_names import translated_name
from qdr_desktop.rules.fight.commands import Join
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.sr4.characters.spirits import Spirit
from qdr_desktop.rules.sr4.characters.vehicles import CONTROL_TITLES, Control
from qdr_desktop.rules.sr4.companions import spirit_figures
from qdr_desktop.rules.sr4.fight.actions.companions.commands import (
    ChangeSpirit,
    Dismiss,
    SetControl,
    UseService,
)
from qdr_desktop.rules.sr4.fight.combatants.companion import Companion, absent_companions
from qdr_desktop.rules.sr4.fight.combatants.kind_spirit import SpiritCombatant
from qdr_desktop.rules.sr4.fight.combatants.kind_vehicle import VehicleCombatant
from qdr_desktop.rules.sr4.fight.commands import Adjust
from qdr_desktop.widgets.common.fields import Choice, NumberField, translated
from qdr_desktop.widgets.common.menu_parts import add_action
from qdr_desktop.widgets.common.parts import Button, box, column, label, literal, row
from qdr_desktop.widgets.fight.sr4.situation import Situation


class CompanionSwitches(QWidget):
    """The controls for the selected spirit or vehicle. They are hidden for any other combatant."""

    def __init__(self, now: Situation) -> None:
        super().__init__()
        self._now = now
        self.control = now.bind(
            "control",
            Choice(translated(CONTROL_TITLES.items())),
            _("Control"),
            lambda: now.selected.control if isinstance(now.selected, VehicleCombatant) else "pilot",
            self._set_control,
            _("Pools and initiative follow. Jumping in from AR goes to hot sim."),
        )
        self.force, self.services = (
            self._spirit_field("force", _("Force")),
            self._spirit_field("services", _("Services")),
        )
        self.use_service = Button("−1", self._use_service, "chip", _("Use a service"))
        self._spirit_line = box(
            row(
                label(_("Force"), "small"),
                (self.force, 1),
                label(_("Services"), "small"),
                (self.services, 1),
                self.use_service,
                spacing=4,
            )
        )
        self.figures = label(role="small", wrap=True)
        faults = now.form.noted(self.force, self.services)
        self.setLayout(column(self.control, self._spirit_line, faults, self.figures, spacing=2))

    def _set_control(self, control: Control) -> SetControl:
        self._now.model.keep_selected()
        return SetControl(self._now.selected.id, control)

    def _use_service(self) -> None:
        self._now.model.keep_selected()
        self._now.model.send(UseService(self._now.selected.id))

    def _spirit_field(self, key: str, name: str) -> NumberField:
        now = self._now
        field = NumberField(range_of(Spirit, key), name, letters=2)
        field.setMinimumWidth(30)
        return now.bind(
            f"spirit/{key}",
            field,
            name,
            lambda: getattr(now.selected.spirit, key) if isinstance(now.selected, SpiritCombatant) else 1,
            lambda value: ChangeSpirit(now.selected.id, {key: value}),
        )

    def show_value(self) -> None:
        selected = self._now.selected
        self.setVisible(selected.is_companion and not selected.missing)
        if not isinstance(selected, Companion) or selected.missing:
            return
        self.control.setVisible(isinstance(selected, VehicleCombatant) and selected.is_kept_by_owner)
        self._spirit_line.setVisible(isinstance(selected, SpiritCombatant) and not selected.has_left)
        self.use_service.setEnabled(isinstance(selected, SpiritCombatant) and selected.spirit.services > 0)
        self.figures.setText(sentences(*selected.description()))


def _bring_in(now: Situation, newcomer: NewCombatant) -> None:
    try:
        now.model.add(Join([newcomer], now.selected.side))
    except QdrError as error:
        now.model.services.told.emit(str(error), True)


def _add_powers(menu: QMenu, now: Situation, spirit: SpiritCombatant) -> None:
    chosen = spirit_figures.chosen_powers(spirit.spirit)
    has_room = spirit_figures.powers_to_choose(spirit.spirit, spirit.rulebook) > 0
    powers = menu.addMenu(_("Optional powers"))
    powers.setEnabled(has_room or bool(chosen))
    for power in spirit_figures.optional_powers(spirit.spirit):
        command = ChangeSpirit(spirit.id, {"powers": spirit_figures.toggled(spirit.spirit, power)})
        action = add_action(powers, translated_name(power), partial(now.model.try_to, command))
        action.setCheckable(True)
        action.setChecked(power in chosen)
        action.setEnabled(has_room or power in chosen)


def fill_companion_menu(menu: QMenu, now: Situation) -> None:
    selected, send = now.selected, now.model.try_to
    if absent := absent_companions(now.fight, selected):
        folder = menu.addMenu(_("Bring in"))
        for newcomer in absent:
            add_action(folder, literal(newcomer.name), partial(_bring_in, now, newcomer))
    if isinstance(selected, SpiritCombatant) and not (selected.missing or selected.has_left):
        _add_powers(menu, now, selected)
        add_action(menu, _("Dismiss the spirit"), partial(send, Dismiss(selected.id)))
    if selected.state.spirit_force:
        text = _("Is no longer a spirit of Force {force}").format(force=selected.state.spirit_force)
        add_action(menu, text, partial(send, Adjust(selected.id, "spirit_force", 0), text))
