"""`qdr sr4 pools`: the dice that the Fight tab would roll for one attack."""

from argparse import Namespace
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from qdr_desktop.cli import who
from qdr_desktop.cli.arguments import Answer, command
from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.book_names import found_by_name
from qdr_desktop.rules.fight.commands import Command, Join
from qdr_desktop.rules.fight.engine import step
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.vehicles import CONTROL_TITLES, Control
from qdr_desktop.rules.sr4.fight import commands
from qdr_desktop.rules.sr4.fight.actions import registry
from qdr_desktop.rules.sr4.fight.actions.attack import Attack
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.companions.commands import SetControl
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.combatants.kind_vehicle import VehicleCombatant
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState
from qdr_desktop.rules.sr4.fight.fight import Sr4Fight
from qdr_desktop.rules.sr4.fight.plan import ActionKey, Light, Plan
from qdr_desktop.rules.sr4.fight.rolls.records import OWN_ROLL, key_of
from qdr_desktop.rules.sr4.pools.terms import Pool, pool_working
from qdr_desktop.rules.sr4.pools.words import count_of_hits

_ATTACKER, _TARGET = 1, 2
_LIGHTS: dict[str, Light] = {"partial": "partial_light", "dark": "dark"}
_KEYS = (
    "pool",
    "dv",
    "type",
    "ap",
    "defence",
    "counterspelling",
    "resist",
    "hardened",
    "drain",
    "drain_type",
    "drain_pool",
)
_OF_THE_TARGET = ("defence", "counterspelling", "resist", "hardened")


def _action_key(attacker: Combatant, name: str) -> ActionKey:
    titles = {
        key: action_type.title_of(attacker, key)
        for action_type, key in registry.entries(attacker)
        if key[0] in ("weapon", "spell", "grenade")
    }
    if (key := found_by_name(name, titles)) is None:
        raise InputError(f"{attacker.name} has no weapon or spell {quoted(name)}. See qdr characters.")
    return key


def _with_control(fight: Sr4Fight, vehicle: VehicleCombatant, control: Control) -> Sr4Fight:
    """The rigger is on hot sim if jumped in, and otherwise in AR, whatever the window last had."""
    assert vehicle.owner
    condition = replace(vehicle.owner.condition, sim="hot" if control == "jumped" else "ar")
    return SetControl(vehicle.id, control).applied(
        fight.with_combatant(vehicle.with_owners_condition(condition))
    )


def _set_up(arguments: Namespace) -> Sr4Fight:
    """Builds the fight. Without a target, an ordinary person stands in, whose figures are left out."""
    if not arguments.at and (arguments.prone or arguments.full_defence):
        raise InputError("--prone and --full-defence are the target's, so they need --at.")
    characters = who.library_characters()
    fight = who.empty_fight(characters)

    def send(*sent: Command) -> None:
        nonlocal fight
        for each in sent:
            fight, _events = step(fight, each, Dice())

    nobody = NewCombatant("Nobody", CombatantState(character=Character()))
    send(
        Join([who.newcomer(arguments.by, characters)], "runners"),
        Join([who.newcomer(arguments.at, characters) if arguments.at else nobody], "opposition"),
    )
    if isinstance(fight.combatants[_TARGET], VehicleCombatant):
        send(SetControl(_TARGET, "pilot"))
    attacker = fight.combatants[_ATTACKER]
    if isinstance(attacker, VehicleCombatant):
        fight = _with_control(fight, attacker, arguments.control or "pilot")
    elif arguments.control:
        raise InputError("--control needs a drone or a vehicle as the attacker, written OWNER/DRONE.")
    send(
        commands.Choose(_ATTACKER, _action_key(fight.combatants[_ATTACKER], arguments.weapon)),
        commands.Declare(_ATTACKER, {"distance": arguments.metres, "force": arguments.force}),
        commands.SetStance(_TARGET, "prone", arguments.prone),
        commands.FullDefence(_TARGET, arguments.full_defence),
    )
    if arguments.light:
        send(commands.SetLight(_LIGHTS[arguments.light], True))
    return fight


def _is_immune(action: Action) -> bool:
    return any(each.is_immune for each in action.targets if each.who.id == _TARGET)


def _figures(action: Action, pools: Mapping[str, Pool]) -> dict[str, Any]:
    figures = dict.fromkeys(_KEYS) | {key: pool.size for key, pool in pools.items()}
    if isinstance(action, Attack) and (blow := action.blow) and not _is_immune(action):
        figures |= {
            "dv": blow.dv,
            "type": "S" if blow.stun else "P",
            "ap": blow.ap if action.is_resisted else None,
        }
        figures["hardened"] = next((each.hardened for each in action.targets if each.who.id == _TARGET), 0)
    if drain := action.drain:
        figures |= {"drain": drain.value, "drain_type": "P" if drain.physical else "S"}
    return figures


def _pools(arguments: Namespace) -> Answer:
    fight = _set_up(arguments)
    attacker = fight.combatants[_ATTACKER]
    # Without a tradition, any attribute will do: the drain's pool is then left out.
    tradition = attacker.character.drain_attribute
    action = fight.planned(
        replace(attacker, character=replace(attacker.character, drain_attribute=tradition or "logic"))
    )
    rolls = {"pool": key_of(OWN_ROLL, _ATTACKER)}
    if tradition:
        rolls["drain_pool"] = key_of("drain", _ATTACKER)
    if arguments.at:
        roles = {"defence": "defence", "counterspelling": "counter", "resist": "resist"}
        rolls |= {name: key_of(role, _TARGET) for name, role in roles.items()}
    pools = {
        name: action.planned_rolls[key].pool for name, key in rolls.items() if key in action.planned_rolls
    }
    if not arguments.at:  # Reach counts only against somebody's
        pools["pool"] = Pool(
            action.pool.base, tuple(term for term in action.pool.terms if term[0] != "reach")
        )
    figures = _figures(action, pools) | ({} if arguments.at else dict.fromkeys(_OF_THE_TARGET))
    lines = [
        f"{key.replace('_', ' ')}: {pool_working(pools[key]) if key in pools else value}"
        for key, value in figures.items()
        if value is not None
    ]
    if _is_immune(action):
        lines.append("It does nothing to this target.")
    lines += [f"against: {count_of_hits(each.given_hits)}" for each in action.targets if each.given_hits]
    return "\n".join([action.caption(), *lines]), figures


def add_command(tests: Any) -> None:
    pools = command(tests, "pools", "the dice that the Fight tab would roll for an attack", _pools)
    pools.add_argument("--by", required=True, metavar="WHO", help="the attacker")
    pools.add_argument("--with", required=True, dest="weapon", metavar="NAME", help="a weapon or a spell")
    pools.add_argument("--at", metavar="WHO", help="the target")
    pools.number("--metres", (Plan, "distance"), "the distance", default=Plan().distance)
    pools.add_argument("--light", type=str.lower, choices=_LIGHTS, help="partial light, or darkness")
    pools.number("--force", (Plan, "force"), "a spell's Force, if not the caster's Magic", default=None)
    pools.add_argument("--prone", action="store_true", help="the target lies prone")
    pools.add_argument("--full-defence", action="store_true", help="the target is on full defence")
    pools.add_argument(
        "--control", type=str.lower, choices=CONTROL_TITLES, help="who is in control of an attacking drone"
    )
