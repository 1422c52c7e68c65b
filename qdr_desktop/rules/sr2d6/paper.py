"""The sheet as tables with every modifier worked out: what is printed, and what is copied as text."""

from typing import NamedTuple

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _, pgettext
from qdr_desktop.phrases import percent, signed
from qdr_desktop.rules.book_names import translated_name
from qdr_desktop.rules.sr2d6.actions import Action
from qdr_desktop.rules.sr2d6.labels import (
    ARMOR_NAMES,
    ATTRIBUTE_NAMES,
    SPELL_KIND_NAMES,
    initiative_code,
    level_code,
)
from qdr_desktop.rules.sr2d6.modifiers import Modifier, attribute_modifier
from qdr_desktop.rules.sr2d6.rows import action_for
from qdr_desktop.rules.sr2d6.sheet import Row, Sheet
from qdr_desktop.rules.sr2d6.skills import ATTRIBUTES
from qdr_desktop.rules.sr2d6.working import modifier_steps
from qdr_desktop.rules.sr2d6.wounds import Wounds

_REMINDERS = (
    N_("Skill or attack: 2d6 + modifier + situation + wounds. A positive result is the number of successes."),
    N_("Resist damage: 2d6 + modifier − (Power − 4). Drain: the same, with its Power. Wounds do not count."),
    N_("Every 2 net successes stage the level by one. L, M, S and D fill 1, 3, 6 and 10 boxes."),
    N_("A 2 on the dice is no successes. A 12 is at least one."),
)
_SPELL_REMINDER = N_(
    "Our own rule: a spell's Power is its Force. Willpower resists mana spells, and Body the others, "
    "with half of Impact against elemental ones."
)
_UNKNOWN = "?"


class Table(NamedTuple):
    """From the column `figures` on, the cells are figures. `modifiers` are the columns that stand out."""

    title: str
    columns: tuple[str, ...]
    rows: list[tuple[str, ...]]
    figures: int
    modifiers: tuple[int, ...] = ()


def title(sheet: Sheet) -> str:
    return sheet.name or _("Shadowrun 2D6 character")


def reminders(sheet: Sheet) -> list[str]:
    return [_(line) for line in ((*_REMINDERS, _SPELL_REMINDER) if sheet.spells else _REMINDERS)]


def penalty_at(boxes: int) -> str:
    hurt = Sheet(stun=boxes)
    return (
        pgettext("short, in a box of a track", "down") if hurt.wounds.is_out else signed(hurt.wounds.modifier)
    )


def _action(sheet: Sheet, row: Row) -> Action | None:
    try:
        return action_for(sheet, row)
    except InputError:
        return None


def _figures(action: Action | None) -> tuple[str, str]:
    """The modifier and the chance, unhurt and in no particular situation."""
    if not action:
        return _UNKNOWN, _UNKNOWN
    check = replace(action.own_check, wounds=0, situation=0)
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
    written: dict[str, Modifier] = {
        _("Damage, Ballistic armor {armor}").format(armor=sheet.ballistic): sheet.resistance("ballistic"),
        _("Damage, Impact armor {armor}").format(armor=sheet.impact): sheet.resistance("impact"),
    }
    if sheet.spellcasting:
        written[_("Drain")] = sheet.drain_resistance
    rows: list[tuple[str, ...]] = [
        (name, modifier_steps(each), signed(each.value)) for name, each in written.items()
    ]
    return Table(
        _("Resistance"), (_("Against"), _("Working"), _("Modifier")), rows, figures=2, modifiers=(2,)
    )


def _skills(sheet: Sheet) -> Table:
    rows: list[tuple[str, ...]] = []
    for index, skill in enumerate(sheet.skills):
        figures = _figures(_action(sheet, ("skills", index)))
        rows.append(
            (translated_name(skill.name), str(skill.rating), _(ATTRIBUTE_NAMES[skill.attribute]), *figures)
        )
    columns = (_("Skill"), _("Rating"), _("Attribute"), _("Modifier"), _("Chance"))
    return Table(_("Skills"), columns, rows, figures=1, modifiers=(3,))


def _weapons(sheet: Sheet) -> Table:
    rows: list[tuple[str, ...]] = []
    for index, weapon in enumerate(sheet.weapons):
        action = _action(sheet, ("weapons", index))
        code = _code(weapon.damage, action.harm.code if action and action.harm else _UNKNOWN)
        rows.append(
            (
                weapon.name,
                translated_name(weapon.skill),
                code,
                _(ARMOR_NAMES[weapon.armor]),
                *_figures(action),
            )
        )
    columns = (_("Weapon"), _("Skill"), _("Damage"), _("Armor"), _("Modifier"), _("Chance"))
    return Table(_("Weapons"), columns, rows, figures=4, modifiers=(4,))


def _spells(sheet: Sheet) -> Table:
    rows: list[tuple[str, ...]] = []
    for index, spell in enumerate(sheet.spells):
        action = _action(sheet, ("spells", index))
        code = test = _UNKNOWN
        if action and (drain := action.drain):
            code = drain.harm.code if drain.harm.stun else _("{code} Physical").format(code=drain.harm.code)
            test = signed(drain.check.modifier)
        kind, level = _(SPELL_KIND_NAMES[spell.kind]), level_code(spell.level, stun=spell.stun)
        rows.append(
            (spell.name, kind, str(spell.force), level, _code(spell.drain, code), _figures(action)[0], test)
        )
    columns = (_("Spell"), _("Kind"), _("Force"), _("Level"), _("Drain"), _("Modifier"), _("Drain test"))
    return Table(_("Spells"), columns, rows, figures=2, modifiers=(5, 6))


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
