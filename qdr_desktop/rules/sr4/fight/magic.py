"""From a caster's plan to an `Action`: spells, summoning and binding."""

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.sr4.characters.spells import Spell
from qdr_desktop.rules.sr4.fight import attacks, blasts, defence
from qdr_desktop.rules.sr4.fight.action import (
    Action,
    ActionKind,
    Blow,
    Cost,
    Counterspelling,
    Drain,
    Pool,
    Target,
)
from qdr_desktop.rules.sr4.fight.battle import Battle
from qdr_desktop.rules.sr4.fight.gaps import GapError
from qdr_desktop.rules.sr4.fight.person import Person
from qdr_desktop.rules.sr4.fight.rulebook import Rulebook

LEAST_SPIRIT_DRAIN = 2


def check_force(force: int, magic: int) -> None:
    if force > 2 * magic:
        message = _("Force {force} is too high: with Magic {magic}, the most is {most}.")
        raise InputError(message.format(force=force, magic=magic, most=2 * magic), "force")


def spell_drain(force: int, magic: int, modifier: int, pool: Pool, rulebook: Rulebook) -> Drain:
    return Drain(max(rulebook.number("least_drain"), force // 2 + modifier), pool, physical=force > magic)


def force_of(person: Person) -> int:
    return person.fighter.plan.force or max(1, person.character.magic)


def _drain_pool(person: Person) -> Pool:
    dice = person.character.drain_pool
    if dice is None:
        message = _(
            "The tradition of {name} is not known. With which attribute, beside Willpower, is drain resisted?"
        )
        raise GapError(message.format(name=person.name), "drain_attribute", person.id)
    return Pool.of(dice, wounds=person.wound_modifier if person.rulebook.holds("wounds_hinder_drain") else 0)


def _casting(battle: Battle, person: Person, kind: ActionKind, skill: str, **terms: int) -> Action:
    force = force_of(person)
    check_force(force, person.character.magic)
    pool = person.burdened(attacks.skill_pool(person, skill)).plus(
        **terms, modifier=person.fighter.plan.modifier
    )
    escapes = battle.rulebook.holds("edge_escapes_force")
    return Action(
        kind, person.roller, pool, force=force, edge_escapes_force=escapes, glitches=battle.glitches
    )


def conjuring(battle: Battle, person: Person, *, binds: bool) -> Action:
    action = _casting(battle, person, "bind" if binds else "summon", "Binding" if binds else "Summoning")
    force = force_of(person)
    drain = Drain(LEAST_SPIRIT_DRAIN, _drain_pool(person), physical=force > person.character.magic)
    return replace(
        action, drain=drain, spirit_dice=force * battle.rulebook.number("binding_dice") if binds else force
    )


def _kind_of(person: Person, spell: Spell) -> ActionKind:
    if spell.category != "combat":
        return "spell"
    if spell.delivery is None:
        message = _("It is not known whether {spell} is direct or indirect.").format(spell=spell.name)
        raise GapError(message, "delivery", person.id, spell.id)
    if spell.damage is None:
        message = _("It is not known whether {spell} does Physical or Stun damage.").format(spell=spell.name)
        raise GapError(message, "spell_damage", person.id, spell.id)
    return spell.delivery


def _can_counter(person: Person, caster: Person) -> bool:
    return person.id != caster.id and person.can_act and person.rating("Counterspelling") > 0


def counterspellers(battle: Battle, caster: Person) -> list[Person]:
    return [each for each in battle.people.values() if _can_counter(each, caster)]


def counterspeller(battle: Battle, caster: Person) -> Person | None:
    """The chosen one, for as long as they can."""
    chosen = battle.get(caster.fighter.plan.counterspeller)
    return chosen if chosen and _can_counter(chosen, caster) else None


def _target(caster: Person, person: Person, spell: Spell, kind: ActionKind) -> Target:
    modifier = caster.fighter.plan.defence_modifier
    if kind == "indirect":
        dodging = defence.ranged_defence(
            person, area=defence.AREA_ATTACK if spell.area else 0, modifier=modifier
        )
        return defence.as_target(person, dodging, person.character.impact, magical=True)
    attribute = person.character.willpower if spell.mana else person.character.body
    return replace(defence.as_target(person, Pool.of(attribute, modifier=modifier), 0), hardened=0)


def casting(battle: Battle, person: Person, spell: Spell) -> Action:
    plan, kind, force = person.fighter.plan, _kind_of(person, spell), force_of(person)
    if spell.drain is None:
        message = _("The drain of {spell} is {code}. Type it in the form (F/2)+1.")
        raise GapError(
            message.format(spell=spell.name, code=quoted(spell.drain_code)), "drain_code", person.id, spell.id
        )
    aims_at_nobody = plan.at_spot and (spell.area or kind == "spell")
    target = None if aims_at_nobody else attacks.needed_target(battle, person)
    terms = attacks.shooting_terms(battle, person, target) if kind == "indirect" else {}
    action = _casting(battle, person, kind, "Spellcasting", **terms)
    caught = blasts.in_area(battle, person, target, force) if spell.area else [target] if target else []
    guard = counterspeller(battle, person)
    targets = tuple(
        replace(
            _target(person, each, spell, kind),
            guarded=bool(guard and guard.combatant.side == each.combatant.side),
        )
        for each in caught
    )
    if guard and any(each.guarded for each in targets):
        resists = kind == "indirect" and battle.rulebook.holds("counterspelling_resists")
        counter = Counterspelling(guard.roller, guard.skill_dice("Counterspelling"), resists)
        action = replace(action, counterspelling=counter)
    drain = spell_drain(force, person.character.magic, spell.drain, _drain_pool(person), battle.rulebook)
    if kind == "direct" and battle.rulebook.holds("net_hits_add_drain"):
        drain = replace(drain, net_hits_add=True)
    blow = Blow(max(0, force + plan.extra_dv), spell.damage == "stun", "half" if kind == "indirect" else 0)
    return replace(
        action,
        title=spell.name,
        on_map=blasts.line_on_map(battle, person, target) if spell.area else None,
        blow=None if kind == "spell" else blow,
        targets=targets,
        drain=drain,
        cost=Cost(sustains=spell.sustained),
    )
