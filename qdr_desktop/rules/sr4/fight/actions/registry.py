"""Every kind of action, and which of them a combatant has chosen."""

from functools import lru_cache
from typing import NamedTuple, get_args

from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.dice_pools import weapon_pool
from qdr_desktop.rules.sr4.characters.weapons import UNARMED_ID, Weapon
from qdr_desktop.rules.sr4.fight.actions import (
    boost_spell,
    cast,
    conjure,
    drug,
    group_test,
    melee,
    posture,
    ready,
    run,
    shoot,
    skill_test,
    suppress,
    surprise,
    throw,
    two_guns,
    volley,
    wait,
)
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.care import first_aid, medicine, rest, spells, stabilise
from qdr_desktop.rules.sr4.fight.actions.companions import banish, own_test
from qdr_desktop.rules.sr4.fight.actions.groups import GROUP_OF_SORT, GROUP_TITLES, Group
from qdr_desktop.rules.sr4.fight.actions.matrix import cybercombat, hack, jack_out, task, thread
from qdr_desktop.rules.sr4.fight.actions.minor import MinorAction
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.plan import ActionKey

# In the order of the list of actions. Where two would take an entry, the earlier one has it.
AnyAction = (
    shoot.Shot
    | melee.Melee
    | two_guns.TwoGuns
    | suppress.Suppress
    | suppress.EnterZone
    | cast.DirectSpell
    | cast.IndirectSpell
    | spells.HealSpell
    | spells.StabilizeSpell
    | spells.Remedy
    | boost_spell.BoostSpell
    | cast.OtherSpell
    | throw.GrenadeThrow
    | conjure.Summon
    | conjure.Bind
    | banish.Banish
    | own_test.OwnTest
    | own_test.OwnInitiative
    | ready.TakeAim
    | ready.Reloading
    | posture.StandUp
    | posture.TakeCover
    | posture.DropProne
    | run.Run
    | wait.Delay
    | wait.Defend
    | skill_test.SkillTest
    | surprise.Surprise
    | drug.TakeDrug
    | first_aid.FirstAid
    | stabilise.Stabilise
    | medicine.Medicine
    | rest.Rest
    | group_test.GroupTest
    | volley.Volley
    | hack.Hack
    | task.MatrixTask
    | cybercombat.MatrixAttack
    | cybercombat.MatrixDefence
    | jack_out.JackOut
    | thread.Thread
)
ACTION_TYPES: tuple[type[Action], ...] = get_args(AnyAction)


class ActionEntry(NamedTuple):
    """An entry of the list of actions, with the kind of action that it stands for."""

    type: type[Action]
    key: ActionKey

    @property
    def group(self) -> Group:
        return self.type.group or GROUP_OF_SORT.get(self.key[0], "other")


def _entry(combatant: Combatant, key: ActionKey) -> ActionEntry | None:
    if not combatant.allows(key):
        return None
    for action_type in ACTION_TYPES:
        if (combatant.has_body or not action_type.needs_body) and action_type.takes(combatant, key):
            return ActionEntry(action_type, key)
    return None


def entries(combatant: Combatant) -> list[ActionEntry]:
    """Lists all that the combatant can do."""
    keys = dict.fromkeys(key for action_type in ACTION_TYPES for key in action_type.keys(combatant))
    return [entry for key in keys if (entry := _entry(combatant, key))]


def grouped(combatant: Combatant) -> dict[Group, list[ActionEntry]]:
    """Lists all that the combatant can do, in the groups that have anything for them."""
    groups: dict[Group, list[ActionEntry]] = {group: [] for group in GROUP_TITLES}
    for entry in entries(combatant):
        groups[entry.group].append(entry)
    return {group: found for group, found in groups.items() if found}


@lru_cache(maxsize=64)
def _usual_key(character: Character) -> ActionKey:
    """A caster's first combat spell; or else the gun, or the blade, with the most dice."""

    def worth(weapon: Weapon) -> tuple[bool, int, int]:
        strike, pool = weapon.strike(character.strength), weapon_pool(character, character.modifiers, weapon)
        return bool(weapon.modes), pool.size if pool else 0, strike.dv if strike else 0

    spells = [spell for spell in character.spells if spell.category == "combat"]
    if spells and character.magic:
        return "spell", min(spells, key=lambda spell: (spell.area, spell.delivery != "direct")).id
    ready = [each for each in character.attacks if not each.scatter and each.strike(character.strength)]
    return "weapon", max(ready, key=worth).id if ready else UNARMED_ID


def chosen(combatant: Combatant) -> ActionEntry:
    """What the plan says, for as long as that is open to them; or else their usual attack."""
    key = combatant.state.plan.action or combatant.usual_action
    entry = _entry(combatant, key) if key else None
    return entry or _entry(combatant, _usual_key(combatant.character)) or entries(combatant)[0]


def main_action(combatant: Combatant) -> ActionKey | None:
    """What they go back to after a small action."""
    entry = chosen(combatant)
    is_small = issubclass(entry.type, MinorAction | suppress.EnterZone)
    return combatant.plan.main_action if is_small else entry.key


def choosing(combatant: Combatant, key: ActionKey) -> Combatant:
    entry = _entry(combatant, key)
    if entry is None:
        return combatant
    if issubclass(entry.type, MinorAction) or throw.GrenadeThrow.is_by_hand(combatant, key):
        combatant = combatant.planning(main_action=main_action(combatant))
    return entry.type.when_chosen(combatant.planning(action=key), key)
