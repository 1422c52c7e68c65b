"""What all magical actions share: the spell, the pool, the Force and the drain."""

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.sr4.characters.dice_pools import casting_roll
from qdr_desktop.rules.sr4.characters.gaps import Gap, GapError
from qdr_desktop.rules.sr4.characters.spells import Spell
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.records import Drain
from qdr_desktop.rules.sr4.fight.rulebook import Rulebook
from qdr_desktop.rules.sr4.pools.terms import Pool


def spell_keys(caster: Combatant) -> list[ActionKey]:
    return [("spell", spell.id) for spell in caster.character.spells]


def spell_for(caster: Combatant, key: ActionKey) -> Spell | None:
    """Returns the spell that an entry of the list of actions stands for, if it stands for one."""
    return caster.character.spell(key[1]) if key[0] == "spell" else None


def listed_spell(caster: Combatant, key: ActionKey) -> Spell:
    """Returns the spell of an entry that the action is known to take."""
    spell = spell_for(caster, key)
    assert spell
    return spell


def casting_pool(caster: Combatant, spell: Spell) -> Pool:
    return caster.skill_pool(*casting_roll(spell.category))


def casting_caption(spell_name: str, force: int | None) -> str:
    return _("{spell}, Force {force}").format(spell=spell_name, force=force)


def most_force(magic: int) -> int:
    return 2 * magic


def is_overcast(force: int, magic: int) -> bool:
    """Says whether the drain is Physical."""
    return force > magic


def check_force(force: int, magic: int) -> None:
    if force > most_force(magic):
        message = _("Force {force} is too high: with Magic {magic}, the most is {most}.")
        raise InputError(message.format(force=force, magic=magic, most=most_force(magic)), "force")


def force_of(caster: Combatant) -> int:
    return caster.plan.force or max(1, caster.character.magic_for_force)


def checked_force(caster: Combatant) -> int:
    force = force_of(caster)
    check_force(force, caster.character.magic_for_force)
    return force


def spell_drain(force: int, magic: int, modifier: int, pool: Pool, rulebook: Rulebook) -> Drain:
    value = max(rulebook.number("least_drain"), force // 2 + modifier)
    return Drain(value, pool, physical=is_overcast(force, magic))


def casting_drain(caster: Combatant, force: int, modifier: int) -> Drain:
    """Returns the drain of a spell whose code is (F/2) + `modifier`."""
    return spell_drain(force, caster.character.magic_for_force, modifier, drain_pool(caster), caster.rulebook)


def drain_pool(caster: Combatant) -> Pool:
    dice = caster.character.drain_pool
    if dice is None:
        raise GapError(Gap("tradition"), caster.id)
    wounds = caster.wound_modifier if caster.rulebook.holds("wounds_hinder_drain") else 0
    return caster.modified(Pool.of(dice, wounds=wounds), "drain")
