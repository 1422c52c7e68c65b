"""What each row of a sheet rolls."""

from collections.abc import Sequence

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.sr2d6.actions import Action, Caught, Drain, Side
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


def plain_defender(sheet: Sheet) -> Sheet:
    """The defender that the sheet's own three figures describe."""
    armor = sheet.defender_armor
    return Sheet(body=sheet.defender_body, willpower=sheet.defender_willpower, ballistic=armor, impact=armor)


def _attack(sheet: Sheet, weapon: Weapon, defender: Sheet) -> Action:
    effort = _skill_check(sheet, "attack", sheet.skill_named(weapon.skill), weapon.situation)
    if not weapon.damage:
        message = _("{name} needs its damage code from the book, such as 9M or (STR+2)M.")
        raise InputError(message.format(name=quoted(weapon.name)), "damage")
    harm = read_damage(weapon.damage, sheet.strength)
    typed = sheet.defender_successes
    resistance = defender.resistance(weapon.armor) if typed is None else typed
    return Action("attack", weapon.name, effort, _defence(resistance, harm), harm)


def spell_drain(sheet: Sheet, spell: Spell) -> Drain:
    if not spell.drain:
        message = _("{name} needs its drain code from the book, such as (M) or +1(DL).")
        raise InputError(message.format(name=quoted(spell.name)), "drain")
    return draining(read_drain(spell.drain, spell.force, spell.level, sheet.magic), sheet.drain_resistance)


def _spell(sheet: Sheet, spell: Spell, target: Sheet | None) -> Action:
    if not (skill := sheet.spellcasting):
        raise InputError(_("Casting needs the skill Sorcery. Add it to the sheet."), "skill")
    defender, typed = target or plain_defender(sheet), sheet.defender_successes
    written = spell_resistance(
        spell.kind, body=defender.body, willpower=defender.willpower, impact=defender.impact
    )
    effort = _skill_check(sheet, "casting", skill, spell.situation)
    action = casting(spell, effort, written if typed is None else typed, spell_drain(sheet, spell))
    if action.heals and target:
        return replace(action, healable=0 if target.standing == "dead" else target.physical)
    return action


def action_for(sheet: Sheet, row: Row, target: Sheet | None = None) -> Action:
    """Returns what a row rolls.

    The `target` is the defender, or a healing spell's patient. Without one, `plain_defender` defends.
    """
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
        return _attack(sheet, sheet.weapons[index], target or plain_defender(sheet))
    if kind == "spells":
        return _spell(sheet, sheet.spells[index], target)
    skill = sheet.skills[index]
    return Action("skill", skill.name, _skill_check(sheet, "test", skill, skill.situation))


def area_action(sheet: Sheet, row: Row, targets: Sequence[tuple[str, Sheet]]) -> Action:
    """A spell cast once on these named targets, who each resist alone. Typed successes are the first's."""
    (first_name, first), *others = targets
    action = action_for(sheet, row, first)
    if not others:
        return action
    untyped = replace(sheet, defender_successes=None)
    caught = (Caught(name, action_for(untyped, row, target).resistance) for name, target in others)
    return replace(action, resistance=None, area=(Caught(first_name, action.resistance), *caught))
