"""What all magical actions share: the Force, and the drain."""

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.sr4.characters.gaps import Gap, GapError
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.rolls.records import Drain
from qdr_desktop.rules.sr4.fight.rulebook import Rulebook
from qdr_desktop.rules.sr4.pools.terms import Pool


def check_force(force: int, magic: int) -> None:
    if force > 2 * magic:
        message = _("Force {force} is too high: with Magic {magic}, the most is {most}.")
        raise InputError(message.format(force=force, magic=magic, most=2 * magic), "force")


def force_of(caster: Combatant) -> int:
    return caster.plan.force or max(1, caster.character.magic_for_force)


def checked_force(caster: Combatant) -> int:
    force = force_of(caster)
    check_force(force, caster.character.magic_for_force)
    return force


def spell_drain(force: int, magic: int, modifier: int, pool: Pool, rulebook: Rulebook) -> Drain:
    return Drain(max(rulebook.number("least_drain"), force // 2 + modifier), pool, physical=force > magic)


def drain_pool(caster: Combatant) -> Pool:
    dice = caster.character.drain_pool
    if dice is None:
        raise GapError(Gap("tradition"), caster.id)
    wounds = caster.wound_modifier if caster.rulebook.holds("wounds_hinder_drain") else 0
    return caster.modified(Pool.of(dice, wounds=wounds), "drain")
