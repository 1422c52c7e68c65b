"""Sets up a player's own action, or an attack on them, as an action of the fight."""

from typing import NamedTuple

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.skills import Skill
from qdr_desktop.rules.sr4.characters.sources import action_key, action_source
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.rules.sr4.companions.owned import titles_of
from qdr_desktop.rules.sr4.fight.actions import arms, registry
from qdr_desktop.rules.sr4.fight.actions.attack import Attack
from qdr_desktop.rules.sr4.fight.actions.cast import Casting
from qdr_desktop.rules.sr4.fight.actions.options import Option
from qdr_desktop.rules.sr4.fight.actions.registry import ActionEntry, AnyAction
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState, Stance
from qdr_desktop.rules.sr4.fight.plan import Plan
from qdr_desktop.rules.sr4.fight.rolls.records import OWN_ROLL, Overrides, key_of
from qdr_desktop.rules.sr4.pools.setup import Source, Sr4Test
from qdr_desktop.rules.sr4.pools.terms import Pool
from qdr_desktop.rules.sr4.solo.announced import Announced
from qdr_desktop.rules.sr4.solo.inputs import Attacked
from qdr_desktop.rules.sr4.solo.player import ME, OTHER, Player

_COVER: dict[str | None, Stance] = {"partial": "partial_cover", "good": "good_cover"}


class Planned(NamedTuple):
    """An action that is ready to be rolled."""

    action: AnyAction
    overrides: Overrides
    cautions: tuple[str, ...] = ()


class Chosen(NamedTuple):
    """One of the player's actions, with their choices in the combatant's plan. It may not be possible now."""

    entry: ActionEntry
    me: Combatant

    @property
    def title(self) -> str:
        return self.entry.type.title_of(self.me, self.entry.key)

    @property
    def options(self) -> list[Option]:
        return self.entry.type.options(self.me, self.entry.key)

    @property
    def weapon(self) -> Weapon | None:
        """The weapon of the chosen action, if it has one, as it is loaded now."""
        return arms.weapon_for(self.me, self.entry.key)


def every_action(player: Player) -> dict[Source, str]:
    """Returns the title of all that this character can do without a fight around them."""
    me = player.combatant
    alone = (entry for entry in registry.entries(me) if not entry.type.needs_fight)
    return {action_source(key, player.companion): kind.title_of(me, key) for kind, key in alone}


def companions_actions(player: Player) -> dict[Source, str]:
    """Returns all that the character's spirits and vehicles can do. Each title starts with who does it."""
    actions: dict[Source, str] = {}
    for companion_id, name in titles_of(player.character, player.state.condition).items():
        try:
            own = every_action(replace(player, companion=companion_id))
        except InputError:  # a spirit whose type is a gap can do nothing
            continue
        actions |= {source: f"{name} · {title}" for source, title in own.items()}
    return actions


def chosen(player: Player, test: Sr4Test) -> Chosen:
    me, choices, key = player.combatant, test.choices, action_key(test.source)
    entry = next((each for each in registry.entries(me) if each.key == key), None)
    if entry is None:
        raise InputError(_("The character no longer has this. Pick something else, or type a pool."))
    me = registry.choosing(me, entry.key).planning(
        at_spot="spot" in entry.type.options(me, entry.key),
        fire=next((fire for fire in arms.FIRE if fire == choices.fire), None),
        wide=choices.wide,
        force=choices.force,
        options=dict(choices.options),
        modifier=test.modifier,
    )
    return Chosen(entry, me)


def own_action(player: Player, test: Sr4Test) -> Planned:
    """Plans the player's own action.

    An attack has no target: its hits and its damage are for the game master.
    """
    choice = chosen(player, test)
    me, weapon = choice.me, choice.weapon
    if weapon and not weapon.melee:
        me = me.planning(distance=arms.range_ends(me, weapon)[test.choices.range_band])
    fight = player.fight(plan=me.plan)
    action = fight.planned(me)
    if isinstance(action, Attack):  # where a blast lands is not known here, so it does not catch its thrower
        action = replace(action, targets=tuple(each for each in action.targets if each.who.id != ME))
    cautions = tuple(line for line in action.cautions(fight, me) if line)
    if isinstance(action, Attack):
        action = replace(action, targets=())
    edge_first = (key_of(OWN_ROLL, ME),) if test.edge_before else ()
    return Planned(action, Overrides(edge_first=edge_first), cautions + player.cautions)


def _attacker(told: Announced, modifier: int) -> CombatantState:
    """Makes up somebody who has just that weapon or spell, and is about to use it on the player."""
    plan = Plan(target=ME, fire=told.burst, wide=told.wide, defence_modifier=modifier)
    if told.spell:
        casting = Skill("Spellcasting", 1, "magic")
        character = Character(magic=told.dv, skills=(casting,), spells=(told.spell,), drain_attribute="logic")
        plan = replace(plan, action=("spell", told.spell.id), counterspeller=ME)
    else:
        marks = ("(e)" if told.electric else "") + ("(f)" if told.flechette else "")
        weapon = Weapon(
            id="told",
            name="",
            damage=f"{told.dv}{'S' if told.stun else 'P'}{marks}",
            ap=told.ap,
            fire=told.fire,
            range_class="smg" if told.manner == "ranged" else "melee",  # a blast meets the armor of melee
            modes=("SA", "FA") if told.manner == "ranged" else (),
        )
        character, plan = Character(weapons=(weapon,)), replace(plan, action=("weapon", weapon.id))
    return CombatantState(character=character, condition=Condition(), plan=plan)


def attack_on(player: Player, told: Announced, answer: Attacked) -> Planned:
    """Plans an attack on the player.

    Final damage is a sure hit, which nobody defends against and to which no net hits add.
    """
    final = told.hits is None
    stance = [_COVER[told.cover]] if told.cover else []
    if told.unaware or final:
        stance.append("unaware")
    fight = player.fight(_attacker(told, answer.modifier), stance=tuple(stance))
    action = fight.planned(fight.combatants[OTHER])
    assert isinstance(action, Attack) and action.blow
    own_side = tuple(target for target in action.targets if target.who.id == ME)
    blow = replace(action.blow, net_hits_add=not final)
    action = replace(action, pool=Pool(), drain=None, targets=own_side, blow=blow)
    if final and isinstance(action, Casting):
        action = replace(action, counterspelling=None)
    with_edge = (key_of(role, ME) for role in answer.edge_on)
    overrides = Overrides(
        hits={key_of(OWN_ROLL, OTHER): 1 if told.hits is None else told.hits},
        edge_first=tuple(key for key in with_edge if key in action.planned_rolls),
    )
    return Planned(action, overrides, player.cautions)
