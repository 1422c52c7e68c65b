"""The sheet as tables with every modifier worked out: what is printed, and what is copied as text."""

from typing import NamedTuple

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _, pgettext
from qdr_desktop.phrases import percent, sentences, signed
from qdr_desktop.rules.book_names import translated_name
from qdr_desktop.rules.sr2d6.codes import read_damage
from qdr_desktop.rules.sr2d6.labels import (
    ARMOR_NAMES,
    ATTRIBUTE_NAMES,
    DRAIN_EXAMPLES,
    DRAIN_LEGEND,
    LEVEL_LEGEND,
    LINK_NAMES,
    initiative_code,
    kind_name,
    level_code,
)
from qdr_desktop.rules.sr2d6.modifiers import Check, Modifier, attribute_modifier
from qdr_desktop.rules.sr2d6.rows import spell_drain
from qdr_desktop.rules.sr2d6.sheet import Sheet, Skill, Spell, Weapon
from qdr_desktop.rules.sr2d6.skills import ATTRIBUTES
from qdr_desktop.rules.sr2d6.spells import HARMFUL, spell_resistance
from qdr_desktop.rules.sr2d6.wounds import Wounds

_REMINDERS = (
    N_("Skill or attack: 2d6 + modifier + situation + wounds. A positive result is the number of successes."),
    N_("A 2 on the dice is no successes. A 12 is at least one."),
    N_("Every 2 net successes move the wound one level along L, M, S, D. Below L there is none."),
    N_("Every 2 successes against drain take off one level. Wounds do not count against resisting."),
)
_RESISTANCE_NOTE = N_(
    "Roll 2d6 and add the figure under the Power; each further point of Power is −1 more. "
    "Base is the figure for Power 4. "
    "A spell's Power is its Force. The lines for spells are this program's own rule."
)
_SPELL_RESISTANCES = {
    "mana": N_("Mana spells"),
    "physical": N_("Physical spells"),
    "elemental": N_("Elemental spells"),
}
_POWERS = range(1, 17)
_BLANK = ""  # to be filled in by hand


class Table(NamedTuple):
    """From the column `figures` on, the cells are figures. `modifiers` are the columns that stand out."""

    title: str
    columns: tuple[str, ...]
    rows: list[tuple[str, ...]]
    figures: int
    modifiers: tuple[int, ...] = ()
    note: str = ""


def title(sheet: Sheet) -> str:
    return sheet.name or _("Shadowrun 2D6 character")


def reminders() -> list[str]:
    return list(map(_, _REMINDERS))


def track_notes(sheet: Sheet) -> list[str]:
    overflow = _(
        "Stun past the last box fills Physical. Physical overflow of more than {body} (Body) is death."
    )
    return [_(LEVEL_LEGEND), overflow.format(body=sheet.body)]


def penalty_at(boxes: int) -> str:
    hurt = Sheet(stun=boxes)
    return (
        pgettext("short, in a box of a track", "down") if hurt.wounds.is_out else signed(hurt.wounds.modifier)
    )


def _figures(sheet: Sheet, skill: Skill | None) -> tuple[str, str]:
    """The modifier and the chance, unhurt and in no particular situation."""
    if not skill:
        return _BLANK, _BLANK
    check = Check("test", sheet.modifier_of(skill))
    return signed(check.modifier), percent(check.chance)


def _code(typed: str, final: str) -> str:
    return final if final.upper().startswith(typed.upper().strip()) else f"{typed} = {final}"


def _attributes(sheet: Sheet) -> Table:
    scores = [sheet.attribute(name) for name in ATTRIBUTES]
    columns = ("", *(_(ATTRIBUTE_NAMES[name]) for name in ATTRIBUTES), _("Magic"), _("Initiative"))
    rows = [
        (_("Rating"), *map(str, scores), str(sheet.magic), initiative_code(sheet)),
        (_("Modifier"), *(signed(attribute_modifier(score)) for score in scores), "", ""),
    ]
    return Table(_("Attributes"), columns, rows, figures=1)


def _resistances(sheet: Sheet) -> Table:
    """Makes the table of resistances: each base modifier, then the whole modifier for each Power."""
    written: dict[str, Modifier] = {
        _("Bullets (Ballistic {armor})").format(armor=sheet.ballistic): sheet.resistance("ballistic"),
        _("Blows, blasts (Impact {armor})").format(armor=sheet.impact): sheet.resistance("impact"),
    }
    for kind in HARMFUL:
        written[_(_SPELL_RESISTANCES[kind])] = spell_resistance(
            kind, body=sheet.body, willpower=sheet.willpower, impact=sheet.impact
        )
    if sheet.spellcasting:
        written[_("Drain")] = sheet.drain_resistance
    rows = [
        (name, signed(each.value), *(signed(Check("resistance", each, power).modifier) for power in _POWERS))
        for name, each in written.items()
    ]
    columns = (_("Against Power"), pgettext("base modifier", "Base"), *map(str, _POWERS))
    return Table(_("Resisting"), columns, rows, figures=1, modifiers=(1,), note=_(_RESISTANCE_NOTE))


def _skills(sheet: Sheet) -> Table:
    rows: list[tuple[str, ...]] = [
        (translated_name(each.name), str(each.rating), _(LINK_NAMES[each.attribute]), *_figures(sheet, each))
        for each in sheet.skills
    ]
    columns = (_("Skill"), _("Rating"), _("Attribute"), _("Modifier"), _("Chance"))
    return Table(_("Skills"), columns, rows, figures=1, modifiers=(3,))


def _weapon_row(sheet: Sheet, weapon: Weapon) -> tuple[str, ...]:
    try:
        code = _code(weapon.damage, read_damage(weapon.damage, sheet.strength).code)
    except InputError:
        code = weapon.damage
    figures = _figures(sheet, sheet.find_skill(weapon.skill))
    return (weapon.name, translated_name(weapon.skill), code, _(ARMOR_NAMES[weapon.armor]), *figures)


def _weapons(sheet: Sheet) -> Table:
    rows = [_weapon_row(sheet, weapon) for weapon in sheet.weapons]
    columns = (_("Weapon"), _("Skill"), _("Damage"), _("Resisted by"), _("Modifier"), _("Chance"))
    return Table(_("Weapons"), columns, rows, figures=4, modifiers=(4,))


def _drain_cells(sheet: Sheet, spell: Spell) -> tuple[str, str]:
    """The drain as it comes out, and the whole modifier for resisting it."""
    try:
        drain = spell_drain(sheet, spell)
    except InputError:
        return spell.drain, _BLANK
    code = drain.harm.code if drain.harm.stun else _("{code} Physical").format(code=drain.harm.code)
    return _code(spell.drain, code), signed(drain.check.modifier)


def _spells(sheet: Sheet) -> Table:
    casting = _figures(sheet, sheet.spellcasting)[0]
    rows: list[tuple[str, ...]] = [
        (
            spell.name,
            kind_name(spell.kind, area=spell.is_area),
            str(spell.force),
            level_code(spell.level, stun=spell.stun),
            casting,
            *_drain_cells(sheet, spell),
        )
        for spell in sheet.spells
    ]
    columns = (_("Spell"), _("Kind"), _("Force"), _("Level"), _("Casting"), _("Drain"), _("Resist drain"))
    note = sentences(_(DRAIN_LEGEND), _(DRAIN_EXAMPLES))
    return Table(_("Spells"), columns, rows, figures=2, modifiers=(4, 6), note=note)


def tables(sheet: Sheet) -> list[Table]:
    """The attributes first. Empty lists are left out."""
    everything = (make(sheet) for make in (_attributes, _resistances, _skills, _weapons, _spells))
    return [table for table in everything if table.rows]


def _wounds_line(wounds: Wounds) -> str:
    return _("Stun {stun}, Physical {physical}: wound modifier {modifier}").format(
        stun=wounds.stun, physical=wounds.physical, modifier=signed(wounds.modifier)
    )


def as_text(sheet: Sheet) -> str:
    lines = [title(sheet)]
    for table in tables(sheet):
        rows = [table.columns, *table.rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines += ["", table.title.upper(), *("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)]
    return "\n".join([*lines, "", _wounds_line(sheet.wounds)])
