"""The window in which a character's spirits and vehicles are typed in. Changes count at once."""

from functools import partial
from typing import get_args

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QLayout, QWidget

from qdr_desktop.i18n import _, pgettext
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.phrases import sentences
from qdr_desktop.rules.book_names import name_and_rating, translated_name
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.spirits import SPIRIT_TITLES, Spirit
from qdr_desktop.rules.sr4.characters.vehicles import Vehicle, VehicleSkill
from qdr_desktop.rules.sr4.characters.weapons import RANGE_TITLES, Weapon
from qdr_desktop.rules.sr4.companions import common_vehicles, owned, spirit_figures
from qdr_desktop.rules.sr4.fight.rulebook import Rulebook
from qdr_desktop.storage.library.records import Group
from qdr_desktop.widgets.character.add_line import AddLine, completions
from qdr_desktop.widgets.character.binder import Binder, captioned
from qdr_desktop.widgets.character.editing_window import EditingWindow
from qdr_desktop.widgets.character.rows import ItemCard, Row
from qdr_desktop.widgets.character.weapons import WeaponCard, WeaponRow
from qdr_desktop.widgets.common.fields import Choice, TextField, Tick
from qdr_desktop.widgets.common.parts import (
    Button,
    Scroller,
    box,
    column,
    empty,
    fit_screen,
    heading,
    label,
    row,
    set_flag,
)
from qdr_desktop.widgets.common.stacking import Flow
from qdr_desktop.widgets.common.theme import scaled

_SPIRIT_WIDTHS = (32, 30, 12, 12, 14)
_VEHICLE_WIDTHS = (40, 10, 10, 10, 10, 10, 10)


class SpiritRow(Row[Spirit]):
    def __init__(self, spirit: Spirit) -> None:
        super().__init__(spirit)
        form = self.form
        self._figures, self._powers = label(role="muted", wrap=True), Flow(spacing=8)
        self.power_ticks: dict[str, Tick] = {}
        cells = (
            form.choice("type", _("Spirit"), SPIRIT_TITLES),
            form.text("name", _("Name")),
            form.number("force", _("Force")),
            form.number("services", _("Services")),
            form.tick("bound", _("Bound")),
        )
        self._more = box(column(self._figures, label(_("Optional powers"), "small"), self._powers, spacing=2))
        self._more.setParent(self)
        self._more.hide()
        self.lay_out(cells, _SPIRIT_WIDTHS)

    def details(self) -> QLayout:
        layout = column(self._more)
        self._more.show()
        return layout

    def _toggle(self, power: str, _wanted: bool) -> None:
        spirit = self.form.value
        self.edited.emit(replace(spirit, powers=spirit_figures.toggled(spirit, power)), "")

    def show_item(self, item: Spirit, character: Character) -> None:
        super().show_item(item, character)
        self.mark_gaps([] if item.type else ["type"])
        self._figures.setText(sentences(*spirit_figures.description(item, Rulebook())) if item.type else "")
        powers = spirit_figures.optional_powers(item)
        if powers != tuple(self.power_ticks):
            empty(self._powers)
            self.power_ticks = {power: Tick(translated_name(power)) for power in powers}
            for power, tick in self.power_ticks.items():
                tick.edited.connect(partial(self._toggle, power))
                self._powers.addWidget(tick)
        has_room = spirit_figures.powers_to_choose(item, Rulebook()) > 0
        for power, tick in self.power_ticks.items():
            tick.setChecked(power in item.powers)
            tick.setEnabled(has_room or power in item.powers)


class SpiritCard(ItemCard[Spirit]):
    """Spirits are part of the character's condition, so this card has its own list and signal."""

    part = "spirits"
    spirits_edited = Signal(object, str)

    def __init__(self, character: Character) -> None:
        super().__init__(character)
        self.spirits: tuple[Spirit, ...] = ()
        hint = _("Add a spirit: its type and Force, or ↓ for a list")
        self.add = AddLine(_("Add a spirit"), hint, self._offers, self._add)
        captions = (_("Spirit"), _("Name"), _("Force"), _("Services"), "")
        top = row(heading(_("Spirits")), (self.add, 1), spacing=12)
        self.lay_out(top, captions=captions, widths=_SPIRIT_WIDTHS)

    @property
    def items(self) -> tuple[Spirit, ...]:
        return self.spirits

    def key_of(self, item: Spirit) -> str:
        return item.id

    def new_row(self, item: Spirit) -> SpiritRow:
        return SpiritRow(item)

    def _set(self, items: list[Spirit], gesture: str) -> None:
        self.spirits_edited.emit(tuple(items), gesture)

    def _offers(self, typed: str) -> list[str]:
        name, force = name_and_rating(typed)
        return [f"{title} {force}".strip() for title in completions(name, map(_, SPIRIT_TITLES.values()))]

    def _add(self, typed: str) -> None:
        spirit = owned.new_spirit(typed, self.character)
        self.put(spirit)
        if added := self.rows.get(spirit.id):
            added.form.fields["services"].setFocus(Qt.FocusReason.TabFocusReason)


class _GunRow(WeaponRow):
    """A mounted gun's pool depends on who is in control, so its row shows none."""

    def show_item(self, item: Weapon, character: Character) -> None:
        super().show_item(item, character)
        is_whole = bool(item.range_class and item.strike(0))
        self.summary.setText(
            _(RANGE_TITLES[item.range_class]) if item.range_class and is_whole else _("⚠ has a gap")
        )
        self.summary.setToolTip("")
        set_flag(self.summary, "role", "muted" if is_whole else "warning")


class _GunCard(WeaponCard):
    @property
    def items(self) -> tuple[Weapon, ...]:
        return self.character.weapons

    def new_row(self, item: Weapon) -> WeaponRow:
        return _GunRow(item, self.character)


class VehicleRow(Row[Vehicle]):
    def __init__(self, vehicle: Vehicle) -> None:
        super().__init__(vehicle)
        self.guns: _GunCard | None = None
        numbers = (self.form.number(key, title) for key, title in _vehicle_figures().items())
        self.lay_out((self.form.text("name", _("Name")), *numbers), _VEHICLE_WIDTHS)

    def details(self) -> QLayout:
        form = self.form
        skill = Choice([(name, translated_name(name)) for name in get_args(VehicleSkill)], letters=18)
        skill.setPlaceholderText("?")
        autosofts = TextField(
            common_vehicles.read_autosofts, common_vehicles.autosoft_words, "Targeting 3, Clearsight 3"
        )
        tip = _(
            "Targeting, Defense, Maneuver and Clearsight count while it is on its own. Type them in English."
        )
        line = row(
            captioned(form.bind("skill", skill, _("Vehicle skill"))),
            (captioned(form.bind("autosofts", autosofts, _("Autosofts"), tip=tip)), 1),
        )
        carrier = Character(weapons=form.value.weapons)
        self.guns = _GunCard(carrier)
        self.guns.show_character(carrier)
        self.guns.edited.connect(self._take_guns)
        return column(line, self.guns)

    def _take_guns(self, carrier: Character, gesture: str) -> None:
        self.edited.emit(replace(self.form.value, weapons=carrier.weapons), gesture)

    def show_item(self, item: Vehicle, character: Character) -> None:
        super().show_item(item, character)
        self.mark_gaps([] if item.skill else ["skill"])
        if self.guns:
            self.guns.show_character(Character(weapons=item.weapons))


def _vehicle_figures() -> dict[str, str]:
    return {
        "pilot": _("Pilot"),
        "body": pgettext("of a vehicle", "Body"),
        "armor": pgettext("of a vehicle", "Armor"),
        "sensor": _("Sensor"),
        "response": _("Response"),
        "handling": _("Handling"),
    }


class VehicleCard(ItemCard[Vehicle]):
    part = "vehicles"

    def __init__(self, character: Character) -> None:
        super().__init__(character)
        names = [each.name for each in common_vehicles.VEHICLES]
        hint = _("Add a drone or a vehicle: type its name, or ↓ for a list")
        self.add = AddLine(
            _("Add a drone or a vehicle"), hint, lambda typed: completions(typed, names), self._add
        )
        self.form = Binder(character, self.edited.emit)
        rig = self.form.tick("control_rig", _("Control rig"), tip=_("Adds 2 dice while jumped in"))
        top = row(heading(_("Drones and vehicles")), (self.add, 1), rig, spacing=12)
        self.lay_out(top, captions=(_("Name"), *_vehicle_figures().values()), widths=_VEHICLE_WIDTHS)

    def key_of(self, item: Vehicle) -> str:
        return item.id

    def new_row(self, item: Vehicle) -> VehicleRow:
        return VehicleRow(item)

    def show_character(self, character: Character) -> None:
        super().show_character(character)
        self.form.show_value(character)

    def _add(self, name: str) -> None:
        self.put(common_vehicles.new_vehicle(name))


class CompanionEditor(EditingWindow):
    def __init__(self, parent: QWidget, workspace: Workspace, group_id: int) -> None:
        super().__init__(parent, workspace, group_id)
        model = self.model
        self.spirits, self.vehicles = SpiritCard(model.character), VehicleCard(model.character)
        cards = Scroller(column(self.spirits, self.vehicles, None))
        last = row(self.hint, None, Button(_("Close"), self.close, tip=_("Esc")))
        self.setLayout(column((cards, 1), self.error, last, margin=8))
        fit_screen(self, QSize(scaled(760), scaled(520)))
        self.spirits.spirits_edited.connect(model.change_spirits)
        self.vehicles.edited.connect(model.change)
        self.follow()
        first = self.spirits if model.character.magic else self.vehicles
        first.add.setFocus(Qt.FocusReason.TabFocusReason)

    def show_group(self, group: Group) -> None:
        self.setWindowTitle(_("Spirits and drones of {name}").format(name=group.name))
        character, self.spirits.spirits = self.model.character, self.model.spirits
        self.spirits.setVisible(bool(character.magic or self.model.spirits))
        for card in (self.spirits, self.vehicles):
            card.show_character(character)
