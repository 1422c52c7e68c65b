"""Changes to a sheet's rows. `Changes` are the sheet's fields that change, with their new values."""

from typing import Any

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.book_names import name_key
from qdr_desktop.rules.sr2d6.sheet import (
    LISTS,
    MAX_ROWS,
    SETUP_FIELDS,
    ListKind,
    Row,
    Sheet,
    Skill,
    Spell,
    Weapon,
)
from qdr_desktop.rules.sr2d6.skills import SKILLS, known_skill
from qdr_desktop.rules.sr2d6.spells import known_spell
from qdr_desktop.rules.sr2d6.weapons import armor_implied_by, skill_implied_by

Changes = dict[str, Any]

_FULL = {
    "skills": N_("A sheet holds at most {most} skills."),
    "weapons": N_("A sheet holds at most {most} weapons."),
    "spells": N_("A sheet holds at most {most} spells."),
}


def _new_weapon(sheet: Sheet, name: str) -> Weapon:
    physical = [skill for skill in sheet.skills if skill.attribute in ("quickness", "strength")]
    skill = skill_implied_by(name) or next((each.name for each in physical), "")
    return Weapon(skill=skill, damage="", armor=armor_implied_by(skill, sheet) or "ballistic")


def _new_row(sheet: Sheet, kind: ListKind, name: str) -> Skill | Weapon | Spell:
    """Makes a row whose damage or drain code is empty, since only the book knows it."""
    if len(getattr(sheet, kind)) >= MAX_ROWS:
        raise InputError(_(_FULL[kind]).format(most=MAX_ROWS))
    if kind == "weapons":
        return _new_weapon(sheet, name)
    return Skill() if kind == "skills" else Spell()


def _implied_by_name(kind: ListKind, name: str) -> Changes:
    if kind == "skills" and (skill := known_skill(name)):
        return {"attribute": SKILLS[skill]}
    if kind == "spells" and (spell := known_spell(name)):
        return spell._asdict()
    return {}


def _with_skill(sheet: Sheet, weapon: Weapon, skill: str) -> Weapon:
    """The armor follows the skill, unless it was chosen against the last one, as for gel rounds."""
    follows = armor_implied_by(weapon.skill, sheet) in (None, weapon.armor)
    armor = armor_implied_by(skill, sheet) if follows else None
    return replace(weapon, skill=skill, armor=armor or weapon.armor)


def _weapons_following(sheet: Sheet, skill: Skill, new_name: str) -> tuple[Weapon, ...]:
    if sheet.find_skill(skill.name) is not skill:
        return sheet.weapons
    key = name_key(skill.name)
    return tuple(_with_skill(sheet, w, new_name) if name_key(w.skill) == key else w for w in sheet.weapons)


def change_row(sheet: Sheet, row: Row, **values: Any) -> Changes:
    """The row after a list's last one is added. The fields of Damage and Drain are the sheet's own."""
    kind, index = row
    if kind not in LISTS:
        return values
    rows, changes = list(getattr(sheet, kind)), {}
    if index == len(rows):
        rows.append(_new_row(sheet, kind, values.get("name", "")))
    elif kind == "skills" and "name" in values:
        changes["weapons"] = _weapons_following(sheet, rows[index], values["name"])
    if "name" in values and name_key(values["name"]) != name_key(rows[index].name):
        values = _implied_by_name(kind, values["name"]) | values
    if kind == "weapons" and "skill" in values:
        rows[index] = _with_skill(sheet, rows[index], values["skill"])
    if kind == "spells" and "level" in values and _implied_by_name(kind, rows[index].name).get("stun"):
        values["stun"] = True  # a Stunbolt at level S still stuns
    rows[index] = replace(rows[index], **values)
    return {**changes, kind: tuple(rows), "selected": row}


def remove_row(sheet: Sheet, row: Row) -> Changes:
    kind, index = row
    rows = getattr(sheet, kind)
    selected = (kind, min(index, len(rows) - 2)) if len(rows) > 1 else ("resist", 0)
    return {kind: rows[:index] + rows[index + 1 :], "selected": selected}


def change_situation(sheet: Sheet, row: Row, situation: int) -> Changes:
    if row[0] not in LISTS:
        return {"resist_situation" if row[0] == "resist" else "drain_situation": situation}
    return change_row(sheet, row, situation=situation) if sheet.has_row(row) else {}


def place_of(sheet: Sheet, row: Row, of: Sheet) -> Row | None:
    """Where a row of another version of the sheet is now. It may have moved, or else been renamed."""
    kind, index = row
    if kind not in LISTS or not of.has_row(row):
        return row
    names, old_names = ([each.name for each in getattr(version, kind)] for version in (sheet, of))
    if names[index : index + 1] == [old_names[index]]:
        return row
    if old_names[index] in names:
        return kind, names.index(old_names[index])
    return row if len(names) == len(old_names) and names[index] not in old_names else None


def with_situations(sheet: Sheet, of: Sheet) -> Sheet:
    """Returns the sheet with each row's situation taken from another version of the sheet."""
    for kind in LISTS:
        rows = getattr(sheet, kind)
        places = {
            place_of(sheet, (kind, index), of): each.situation
            for index, each in enumerate(getattr(of, kind))
            if each.situation
        }
        if places or any(each.situation for each in rows):
            placed = (replace(each, situation=places.get((kind, n), 0)) for n, each in enumerate(rows))
            sheet = replace(sheet, **{str(kind): tuple(placed)})
    return sheet


def set_up_like(sheet: Sheet, earlier: Sheet) -> Sheet:
    """The sheet as it is now, set up for the roll that an earlier version of it made."""
    kind, index = earlier.selected
    if not (row := place_of(sheet, earlier.selected, earlier)):
        name = quoted(getattr(earlier, kind)[index].name)
        raise InputError(_("{name} is no longer on this sheet.").format(name=name))
    sheet = replace(sheet, **{field: getattr(earlier, field) for field in SETUP_FIELDS} | {"selected": row})
    return replace(sheet, **change_situation(sheet, row, earlier.situation_of(earlier.selected)))
