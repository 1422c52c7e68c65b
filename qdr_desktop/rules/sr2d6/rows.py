"""What each row of a sheet rolls."""

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.sr2d6.actions import Action, Drain, Side
from qdr_desktop.rules.sr2d6.codes import Harm, read_damage, read_drain
from qdr_desktop.rules.sr2d6.modifiers import Check, ResistanceModifier, Role, SkillModifier
from qdr_desktop.rules.sr2d6.sheet import Row, Sheet, Skill, Spell, Weapon
from qdr_desktop.rules.sr2d6.spells import HARMFUL, spell_resistance


def resisting(harm: Harm, written: ResistanceModifier, *, attacker_successes: int, situation: int) -> Action:
    return Action(
        "resist", "", attacker_successes, Check("resistance", written, harm.power, 0, situation), harm
    )


def draining(harm: Harm, written: SkillModifier, situation: int = 0) -> Drain:
    return Drain(Check("drain", written, harm.power, situation=situation), harm)


def casting(spell: Spell, effort: Check, resistance: ResistanceModifier | int, drain: Drain) -> Action:
    """The Force is the Power of a harmful spell, and the most boxes that a healing one takes off."""
    if spell.kind not in HARMFUL:
        return Action(
            "spell", spell.name, effort, heals=spell.force if spell.kind == "healing" else 0, drain=drain
        )
    harm = Harm(spell.force, spell.level, spell.stun)
    return Action("spell", spell.name, effort, _defence(resistance, harm), harm, drain=drain)


def _defence(resistance: ResistanceModifier | int, harm: Harm) -> Side:
    return resistance if isinstance(resistance, int) else Check("resistance", resistance, harm.power)


def _skill_check(sheet: Sheet, role: Role, skill: Skill, situation: int) -> Check:
    return Check(role, sheet.modifier_of(skill), wounds=sheet.wounds.modifier, situation=situation)


def _plain_defender(sheet: Sheet) -> Sheet:
    armor = sheet.defender_armor
    return Sheet(body=sheet.defender_body, willpower=sheet.defender_willpower, ballistic=armor, impact=armor)


def _attack(sheet: Sheet, weapon: Weapon, defender: Sheet) -> Action:
    effort = _skill_check(sheet, "attack", sheet.skill_named(weapon.skill), weapon.situation)
    harm = read_damage(weapon.damage, sheet.strength)
    typed = sheet.defender_successes
    resistance = defender.resistance(weapon.armor) if typed is None else typed
    return Action("attack", weapon.name, effort, _defence(resistance, harm), harm)


def _spell(sheet: Sheet, spell: Spell, defender: Sheet) -> Action:
    if not (skill := sheet.spellcasting):
        raise InputError(_("Casting needs the skill Sorcery. Add it to the sheet."), "skill")
    drain = draining(read_drain(spell.drain, spell.force, spell.level, sheet.magic), sheet.drain_resistance)
    written = spell_resistance(
        spell.kind, body=defender.body, willpower=defender.willpower, impact=defender.impact
    )
    typed = sheet.defender_successes
    effort = _skill_check(sheet, "casting", skill, spell.situation)
    return casting(spell, effort, written if typed is None else typed, drain)


def action_for(sheet: Sheet, row: Row, defender: Sheet | None = None) -> Action:
    """Without a `defender`, the figures that the sheet holds for one are used."""
    kind, index = row
    if not sheet.has_row(row):
        raise InputError(_("Choose a row of the sheet to roll."))
    if kind == "resist":
        return resisting(
            read_damage(sheet.incoming, sheet.attacker_strength, "incoming"),
            sheet.resistance(sheet.incoming_armor),
            attacker_successes=sheet.attacker_successes,
            situation=sheet.resist_situation,
        )
    if kind == "drain":
        harm = read_drain(sheet.drain, sheet.drain_force, sheet.drain_level, sheet.magic)
        return Action("drain", drain=draining(harm, sheet.drain_resistance, sheet.drain_situation))
    if kind == "weapons":
        return _attack(sheet, sheet.weapons[index], defender or _plain_defender(sheet))
    if kind == "spells":
        return _spell(sheet, sheet.spells[index], defender or _plain_defender(sheet))
    skill = sheet.skills[index]
    return Action("skill", skill.name, _skill_check(sheet, "test", skill, skill.situation))
