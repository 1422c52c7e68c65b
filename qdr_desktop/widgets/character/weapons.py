"""The weapons on the character's page."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.rules.book_names import translated_name
from qdr_desktop.rules.sr4.characters import editing
from qdr_desktop.rules.sr4.characters.ammunition import AMMUNITION_TITLES
from qdr_desktop.rules.sr4.characters.catalogue import WEAPONS, new_weapon
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.codes import (
    Penetration,
    damage_code,
    penetration_words,
    read_penetration,
    shown_damage,
)
from qdr_desktop.rules.sr4.characters.dice_pools import weapon_pool
from qdr_desktop.rules.sr4.characters.specialisations import covers
from qdr_desktop.rules.sr4.characters.weapons import (
    MODES,
    RANGE_TITLES,
    UNARMED_ID,
    Mode,
    Weapon,
)
from qdr_desktop.widgets.character.add_line import AddLine, completions
from qdr_desktop.widgets.character.binder import grid
from qdr_desktop.widgets.character.rows import ItemCard, Row, hide_in_place
from qdr_desktop.widgets.common.fields import Choice, TextField
from qdr_desktop.widgets.common.parts import ShortLabel, box, column, heading, row, set_flag, tooltip
from qdr_desktop.widgets.common.stacking import Flow

_WIDTHS = (28, 16, 8, 16, 34)
_OWN_LOAD = "own"
_WEAPON_SKILLS = (
    "Archery",
    "Automatics",
    "Blades",
    "Clubs",
    "Heavy Weapons",
    "Longarms",
    "Pistols",
    "Throwing Weapons",
    "Unarmed Combat",
)
_MODES = {"SS": N_("SS"), "SA": N_("SA"), "BF": N_("BF"), "FA": N_("FA")}
_MODE_TIPS = {
    "SS": N_("Single shot"),
    "SA": N_("Semi-automatic"),
    "BF": N_("Burst fire"),
    "FA": N_("Full auto"),
}
_SIGHTS = {"none": N_("No sight"), "laser": N_("Laser sight, +1"), "smartlink": N_("Smartlink, +2")}
_SCATTERS = {
    None: N_("Does not scatter"),
    "standard": N_("Grenade"),
    "aerodynamic": N_("Aerodynamic grenade"),
    "launcher": N_("Grenade launcher"),
    "rocket": N_("Rocket or missile"),
    "airburst": N_("Airburst"),
}


def _read_ap(text: str) -> Penetration | None:
    if not text.strip():
        return None
    ap = read_penetration(text)
    if ap is None:
        raise InputError(_("AP must be a whole number, such as -1, or “half”."))
    return ap


def _write_ap(ap: Penetration | None) -> str:
    if ap is None:
        return ""
    return penetration_words(ap)


def _load_options(weapon: Weapon) -> list[tuple[str, str]]:
    kinds = dict.fromkeys([*weapon.ammunition_kinds, weapon.ammunition])
    options: list[tuple[str, str]] = [(kind, _(AMMUNITION_TITLES[kind])) for kind in kinds]
    if weapon.own_ammunition:
        options.append((_OWN_LOAD, weapon.own_ammunition_name))
    return options


def _load_of(weapon: Weapon) -> str:
    return _OWN_LOAD if weapon.own_ammunition else weapon.ammunition


def _with_load(weapon: Weapon, kind: Any) -> Weapon:
    return weapon if kind == _OWN_LOAD else weapon.loaded_with(kind)


def _has_mode(mode: Mode, weapon: Weapon) -> bool:
    return mode in weapon.modes


def attack_summary(character: Character, weapon: Weapon) -> str:
    """Returns a text such as "13 dice, 5P, AP −1", which is empty while a gap leaves it open."""
    pool, strike = weapon_pool(character, character.modifiers, weapon), weapon.strike(character.strength)
    if pool is None or strike is None:
        return ""
    dice = max(0, pool.size)
    damage = damage_code(strike.dv, stun=strike.stun)
    summary = ngettext("{n} die, {damage}, AP {ap}", "{n} dice, {damage}, AP {ap}", dice)
    return summary.format(n=dice, damage=damage, ap=_write_ap(strike.ap))


class WeaponRow(Row[Weapon]):
    def __init__(self, weapon: Weapon, character: Character) -> None:
        super().__init__(weapon)
        self._character = character
        self._skill: Choice | None = None
        self._load: Choice | None = None
        self._fire = ShortLabel("muted")
        self.summary = ShortLabel("strong")
        form = self.form
        cells = (
            form.text("name", _("Weapon"), get=lambda weapon: weapon.title),
            form.text(
                "damage",
                _("Damage"),
                hint="?",
                tip=_("Such as 5P, 6S(e), (STR/2+3)P, 10P (-2/m) or 6S (10m Radius)"),
                get=lambda weapon: shown_damage(weapon.damage),
                changed=editing.with_damage,
            ),
            form.bind("ap", TextField(_read_ap, _write_ap, "?"), _("AP"), tip=_("A number, or “half”")),
            self._fire,
            self.summary,
        )
        self.lay_out(cells, _WIDTHS)
        if weapon.id == UNARMED_ID:
            hide_in_place(self.remove, hidden=True)

    def details(self) -> QLayout:
        form = self.form
        self._skill = Choice(self._skill_options(form.value))
        self._skill.setPlaceholderText("?")
        self._load = Choice(_load_options(form.value))
        choices = grid(
            form.bind("skill", self._skill, _("Skill")),
            form.choice("range_class", _("Range"), RANGE_TITLES, changed=editing.with_range),
            form.choice("sight", _("Sight"), _SIGHTS),
            form.bind("ammunition", self._load, _("Ammunition"), get=_load_of, changed=_with_load),
            form.choice("scatter", _("Scatter"), _SCATTERS),
            columns=3,
        )
        modes = [
            form.tick(
                mode,
                _(_MODES[mode]),
                tip=_(_MODE_TIPS[mode]),
                get=partial(_has_mode, mode),
                changed=partial(editing.with_mode, mode),
            )
            for mode in MODES
        ]
        heavy = form.tick("heavy", _("Heavy"), tip=_("Recoil that is not compensated counts twice"))
        specialised = form.tick(
            "specialised",
            _("Specialised"),
            tip=_("The skill's specialisation adds 2 dice"),
            get=lambda weapon: weapon.specialised or self._is_covered(weapon),
        )
        magical = form.tick("magical", _("Magical"), tip=_("A spirit's Immunity does not stop it"))
        fire = form.tick("fire", _("Fire damage"))
        numbers = grid(
            form.number("recoil_compensation", _("Recoil compensation")),
            form.number("capacity", _("Capacity"), tip=_("With 0, rounds are not counted")),
            form.number("rounds", _("Rounds loaded"), hint=_("full")),
            form.number("reach", _("Reach")),
            form.number("extra_dice", _("Extra dice")),
            form.number("dv_bonus", _("Extra DV")),
            form.number("strength", _("Cyberlimb's Strength")),
            form.number("range_percent", _("Extra range, %")),
            columns=4,
        )
        specialised.setEnabled(not self._is_covered(form.value))
        return column(choices, box(Flow(*modes, heavy, specialised, magical, fire, spacing=8)), numbers)

    def _is_covered(self, weapon: Weapon) -> bool:
        """Whether the specialisation counts by its words, whatever the tick says."""
        skill = self._character.skill(weapon.skill)
        return bool(skill and covers(skill, weapon))

    def _skill_options(self, weapon: Weapon) -> list[tuple[str, str]]:
        names = [*_WEAPON_SKILLS, *(skill.name for skill in self._character.skills), weapon.skill]
        return [(name, translated_name(name)) for name in dict.fromkeys(names) if name]

    def show_item(self, item: Weapon, character: Character) -> None:
        self._character = character
        fire = ["/".join(_(_MODES[mode]) for mode in item.modes)]
        if item.own_ammunition or item.ammunition != "regular":
            fire.append(item.own_ammunition_name or _(AMMUNITION_TITLES[item.ammunition]))
        self._fire.setText(" · ".join(filter(None, fire)))
        self._fire.setToolTip(tooltip(self._fire.text()))
        if self._load:
            self._load.set_options(_load_options(item))
        if self._skill:
            self._skill.set_options(self._skill_options(item))
        if tick := self.form.fields.get("specialised"):
            tick.setEnabled(not self._is_covered(item))
        super().show_item(item, character)
        summary = attack_summary(character, item) if item.range_class else ""
        self.summary.setText(summary or _("⚠ has a gap"))
        self.summary.setToolTip(tooltip(summary))
        set_flag(self.summary, "role", "strong" if summary else "warning")


class WeaponCard(ItemCard[Weapon]):
    part = "weapons"

    def __init__(self, character: Character) -> None:
        super().__init__(character)
        names = [translated_name(weapon.name) for weapon in WEAPONS]
        hint = _("Add a weapon: type its name, or ↓ for a list")
        self.add = AddLine(_("Add a weapon"), hint, lambda typed: completions(typed, names), self._add)
        captions = (_("Weapon"), _("Damage"), _("AP"), _("Modes"), _("Attack"))
        self.lay_out(row(heading(_("Weapons")), (self.add, 1), spacing=12), captions=captions, widths=_WIDTHS)

    @property
    def items(self) -> tuple[Weapon, ...]:
        return self.character.attacks

    def key_of(self, item: Weapon) -> str:
        return item.id

    def new_row(self, item: Weapon) -> WeaponRow:
        return WeaponRow(item, self.character)

    def _add(self, name: str) -> None:
        weapon = new_weapon(name)
        self.edited.emit(replace(self.character, weapons=(*self.character.weapons, weapon)), "")
        if not weapon.damage and (added := self.rows.get(weapon.id)):
            added.toggle_details()
            added.form.fields["damage"].setFocus(Qt.FocusReason.TabFocusReason)
