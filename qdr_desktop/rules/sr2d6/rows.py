"""What each row of a sheet rolls."""

from qdr_desktop.errors import InputError
from qdr_desktop.rules.sr2d6.actions import Action, Check
from qdr_desktop.rules.sr2d6.codes import Harm, read_damage, read_drain
from qdr_desktop.rules.sr2d6.modifiers import resistance_modifier
from qdr_desktop.rules.sr2d6.sheet import RowKind, Sheet, Skill, Spell, Weapon


def _skill_check(sheet: Sheet, skill: Skill, label: str) -> Check:
    check = Check(label, sheet.modifier_of(skill))
    return check.plus(sheet.wound_modifier, "wounds").plus(sheet.situation, "situation")


def _attack(sheet: Sheet, weapon: Weapon, defender: Sheet | None) -> Action:
    effort = _skill_check(sheet, sheet.skill_named(weapon.skill), "Attack")
    harm = read_damage(weapon.damage, sheet.strength)
    written = resistance_modifier(sheet.defender_body, sheet.defender_armor)
    resistance = Check("Resistance", defender.resistance(weapon.armor) if defender else written)
    typed = sheet.defender_successes
    defence = resistance.against(harm, "Power") if typed is None else typed
    return Action(weapon.name or "Attack", effort, defence, harm, "attack")


def _drain_check(sheet: Sheet, harm: Harm) -> Check:
    return Check("Drain", sheet.drain_resistance).against(harm, "Drain")


def _spell(sheet: Sheet, spell: Spell) -> Action:
    if not sheet.spellcasting:
        raise InputError("Casting needs the skill Sorcery. Add it to the sheet.", "skill")
    harm = read_drain(spell.drain, spell.force, spell.level, sheet.magic)
    casting = _skill_check(sheet, sheet.spellcasting, "Casting")
    return Action(spell.name or "Spell", casting, _drain_check(sheet, harm), harm, "drain")


def action_for(sheet: Sheet, row: tuple[RowKind, int], defender: Sheet | None = None) -> Action:
    kind, index = row
    if kind == "resist":
        harm = read_damage(sheet.incoming, sheet.attacker_strength, "incoming")
        check = Check("Resistance", sheet.resistance(sheet.incoming_armor)).against(harm, "Power")
        check = check.plus(sheet.situation, "situation")
        return Action(f"Resist {harm.code}", sheet.attacker_successes, check, harm, "resist")
    if kind == "drain":
        harm = read_drain(sheet.drain, sheet.drain_force, sheet.drain_level, sheet.magic)
        check = _drain_check(sheet, harm).plus(sheet.situation, "situation")
        return Action(f"Drain {harm.power}{harm.level}", None, check, harm, "drain")
    if index >= len(getattr(sheet, kind)):
        raise InputError("Choose a row of the sheet to roll.")
    if kind == "weapons":
        return _attack(sheet, sheet.weapons[index], defender)
    if kind == "spells":
        return _spell(sheet, sheet.spells[index])
    skill = sheet.skills[index]
    return Action(skill.name or "Skill", _skill_check(sheet, skill, "Test"))
