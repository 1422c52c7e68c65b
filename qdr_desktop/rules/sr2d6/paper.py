"""The sheet as tables with every modifier worked out: what is printed, and what is copied as text."""

from typing import NamedTuple

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.phrases import percent, signed
from qdr_desktop.rules.sr2d6.actions import Check
from qdr_desktop.rules.sr2d6.modifiers import attribute_modifier
from qdr_desktop.rules.sr2d6.rows import action_for
from qdr_desktop.rules.sr2d6.sheet import RowKind, Sheet
from qdr_desktop.rules.sr2d6.skills import ATTRIBUTES

REMINDER = (
    "Skill or attack: 2d6 + modifier + situation + wounds. A positive result is the number of successes.",
    "Resist damage: 2d6 + modifier − (Power − 4). Drain: the same, with its Power. Wounds do not count.",
    "Every 2 net successes stage the level by one. L, M, S and D fill 1, 3, 6 and 10 boxes.",
    "A 2 on the dice is no successes. A 12 is at least one.",
)


class Table(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: list[tuple[str, ...]]


def penalty_at(boxes: int) -> str:
    hurt = Sheet(stun=boxes)
    return hurt.condition or signed(hurt.wound_modifier)


def _figures(sheet: Sheet, kind: RowKind, index: int) -> tuple[str, str, str, str]:
    """The row's final code, its modifier, its chance, and the drain test's modifier."""
    try:
        action = action_for(sheet, (kind, index))
    except InputError:
        return "?", "?", "?", "?"
    check, resistance = action.own_check, action.resistance
    drain = signed(resistance.modifier) if isinstance(resistance, Check) else ""
    harm = action.harm
    code = harm.code + " Physical" * (kind == "spells" and not harm.stun) if harm else ""
    return code, signed(check.modifier), percent(check.chance), drain


def _code(typed: str, final: str) -> str:
    return final if final.upper().startswith(typed.upper().strip()) else f"{typed} = {final}"


def tables(sheet: Sheet) -> list[Table]:
    """Unhurt, and in no particular situation."""
    sheet = replace(sheet, stun=0, physical=0, situation=0)
    scores = [sheet.attribute(name) for name in ATTRIBUTES]
    attributes = [
        ("Rating", *map(str, scores), str(sheet.magic)),
        ("Modifier", *(signed(attribute_modifier(score).value) for score in scores), ""),
    ]
    resistances: list[tuple[str, ...]] = [
        (f"Damage, {armor.title()} armor {getattr(sheet, armor)}", worked.steps, signed(worked.value))
        for armor, worked in (
            ("ballistic", sheet.resistance("ballistic")),
            ("impact", sheet.resistance("impact")),
        )
    ]
    if sheet.spellcasting:
        resistances.append(("Drain", sheet.drain_resistance.steps, signed(sheet.drain_resistance.value)))
    skills: list[tuple[str, ...]] = [
        (skill.name, str(skill.rating), skill.attribute.title(), *_figures(sheet, "skills", index)[1:3])
        for index, skill in enumerate(sheet.skills)
    ]
    weapons: list[tuple[str, ...]] = []
    for index, weapon in enumerate(sheet.weapons):
        code, modifier, chance, _ = _figures(sheet, "weapons", index)
        weapons.append(
            (weapon.name, weapon.skill, _code(weapon.damage, code), weapon.armor.title(), modifier, chance)
        )
    spells: list[tuple[str, ...]] = []
    for index, spell in enumerate(sheet.spells):
        code, modifier, _, drain = _figures(sheet, "spells", index)
        spells.append((spell.name, str(spell.force), spell.level, _code(spell.drain, code), modifier, drain))
    everything = [
        Table("Attributes", ("", *(name.title() for name in ATTRIBUTES), "Magic"), attributes),
        Table("Resistance", ("Against", "Working", "Modifier"), resistances),
        Table("Skills", ("Skill", "Rating", "Attribute", "Modifier", "Chance"), skills),
        Table("Weapons", ("Weapon", "Skill", "Damage", "Armor", "Modifier", "Chance"), weapons),
        Table("Spells", ("Spell", "Force", "Level", "Drain", "Modifier", "Drain test"), spells),
    ]
    return [table for table in everything if table.rows]


def as_text(sheet: Sheet) -> str:
    lines = [sheet.name or "Shadowrun 2D6 character"]
    for table in tables(sheet):
        rows = [table.columns, *table.rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines += ["", table.title.upper(), *("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)]
    wounds = f"Stun {sheet.stun}, Physical {sheet.physical}: wound modifier {signed(sheet.wound_modifier)}"
    return "\n".join([*lines, "", wounds])
