"""The commands of a Shadowrun 4 fight, beside those of every game."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _
from qdr_desktop.rules.fight.commands import Amend, AmendInitiative, Change
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.rules.sr4.characters import gaps
from qdr_desktop.rules.sr4.characters.ammunition import AmmunitionKind
from qdr_desktop.rules.sr4.characters.condition import GrenadeKind, Status
from qdr_desktop.rules.sr4.characters.gaps import Gap
from qdr_desktop.rules.sr4.characters.lasting import ended
from qdr_desktop.rules.sr4.characters.matrix_gear import Sim
from qdr_desktop.rules.sr4.characters.modifiers import Modifier
from qdr_desktop.rules.sr4.fight import advice, initiative
from qdr_desktop.rules.sr4.fight.actions import arms, registry
from qdr_desktop.rules.sr4.fight.advice import AttackChoice
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.combatants.state import Stance
from qdr_desktop.rules.sr4.fight.fight import Sr4Fight
from qdr_desktop.rules.sr4.fight.plan import ActionKey, Light, Tactic, ticked
from qdr_desktop.rules.sr4.fight.rolls import result as results
from qdr_desktop.rules.sr4.fight.rolls.records import Overrides
from qdr_desktop.rules.sr4.fight.rulebook import Rulebook
from qdr_desktop.rules.sr4.pools.play import EdgeUse

MAX_STATUS_NAME = 60


class CombatantChange(Change[Sr4Fight], frozen=True):
    """A command that changes one combatant. If they have left the fight, it does nothing."""

    title = N_("Edit")
    who: int

    def applied(self, fight: Sr4Fight) -> Sr4Fight:
        combatant = fight.get(self.who)
        return fight.with_combatant(self.on(combatant, fight)) if combatant else fight

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        raise NotImplementedError


# Setting an action up.


class Choose(CombatantChange, frozen=True):
    """Takes an entry of the list of actions."""

    key: ActionKey

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return registry.choosing(combatant, self.key)


class Declare(CombatantChange, frozen=True):
    """Sets fields of the combatant's `Plan`."""

    fields: Mapping[str, Any]

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.planning(**self.fields)


class SetOption(CombatantChange, frozen=True):
    """Sets one of an action's own options."""

    key: str
    value: int | str

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.planning(options={**combatant.plan.options, self.key: self.value})


class SwitchSim(CombatantChange, frozen=True):
    title = N_("Switch the sim mode")
    sim: Sim

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.with_condition(combatant.persona.in_sim(self.sim))


class SetTactic(CombatantChange, frozen=True):
    tactic: Tactic
    holds: bool

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.planning(tactics=ticked(combatant.plan.tactics, self.tactic, on=self.holds))


class AlsoCatch(CombatantChange, frozen=True):
    """Says how many metres `other` stands beside the aim. With None, they are not caught."""

    other: int
    metres: float | None

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        others = {who: at for who, at in combatant.plan.others.items() if who != self.other}
        return combatant.planning(
            others=others if self.metres is None else {**others, self.other: self.metres}
        )


class TakeAttack(CombatantChange, frozen=True):
    title = N_("Take the best attack")
    attack: AttackChoice

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return advice.taking(combatant, self.attack)


class MoveIntoZone(Change[Sr4Fight], frozen=True):
    """Sets up the roll of one who moves into the `shooter`'s suppressive fire, out of turn if need be."""

    title = N_("Move into suppressive fire")
    who: int
    shooter: int

    def applied(self, fight: Sr4Fight) -> Sr4Fight:
        if (mover := fight.get(self.who)) is None:
            return fight
        mover = mover.planning(
            main_action=registry.main_action(mover), action=("enter_zone", str(self.shooter))
        )
        return fight.with_combatant(mover).changed(actor=None if self.who == fight.acting else self.who)


class SetDistance(Change[Sr4Fight], frozen=True):
    """Sets the distance to the aim. Between two combatants it is remembered, for both."""

    title = N_("Change the distance")
    who: int
    other: int | None
    metres: float

    def applied(self, fight: Sr4Fight) -> Sr4Fight:
        one, other = fight.get(self.who), fight.get(self.other)
        if one is None:
            return fight
        one = one.planning(distance=self.metres)
        if other is None:
            return fight.with_combatant(one)
        pairs = ((one, other), (other, one))
        return fight.with_combatants(
            a.changed(distances={**a.state.distances, b.id: self.metres}) for a, b in pairs
        )


class AimAtSpot(Change[Sr4Fight], frozen=True):
    title = N_("Move the aim")
    at: Point

    def applied(self, fight: Sr4Fight) -> Sr4Fight:
        if not (actor := fight.actor):
            return fight
        return fight.with_combatant(actor.planning(at_spot=True)).changed(
            ground=replace(fight.ground, spot=self.at)
        )


class SetLight(Change[Sr4Fight], frozen=True):
    title = N_("Edit")
    light: Light
    holds: bool

    def applied(self, fight: Sr4Fight) -> Sr4Fight:
        return fight.with_own(light=ticked(fight.own.light, self.light, on=self.holds))


class ChangeRules(Change[Sr4Fight], frozen=True):
    title = N_("Change the rules")
    rulebook: Rulebook

    def applied(self, fight: Sr4Fight) -> Sr4Fight:
        return fight.with_own(rulebook=self.rulebook)


# Dice from the table, and Edge.


class PrepareRolls(Change[Sr4Fight], frozen=True):
    """Gives the next roll typed dice, other pools, or Edge before it."""

    title = N_("Type a roll or a number")
    overrides: Overrides

    def applied(self, fight: Sr4Fight) -> Sr4Fight:
        return fight.with_own(overrides=self.overrides)


class Overrule(Amend[Sr4Fight], frozen=True):
    """Changes numbers of the waiting result. The rest follows anew."""

    title = N_("Type a roll or a number")
    overrides: Overrides

    def applied(self, fight: Sr4Fight, dice: Dice) -> Sr4Fight:
        assert fight.result
        return fight.with_result(results.overruled(fight.result, self.overrides, dice))


class EdgeOnRoll(Amend[Sr4Fight], frozen=True):
    """Spends Edge on the waiting result's roll of that `key`."""

    title = N_("Spend Edge")
    key: str
    use: EdgeUse

    def applied(self, fight: Sr4Fight, dice: Dice) -> Sr4Fight:
        assert fight.result
        return fight.with_result(results.with_edge(fight.result, self.key, self.use, dice))


class EdgeOnInitiative(AmendInitiative[Sr4Fight], frozen=True):
    title = N_("Spend Edge")
    use: EdgeUse

    def applied(self, fight: Sr4Fight, dice: Dice) -> Sr4Fight:
        return initiative.with_edge_on_roll(fight, fight.combatants[self.who], self.use, dice)


class GoFirst(CombatantChange, frozen=True):
    title = N_("Spend Edge")

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return initiative.going_first(fight, combatant)


class BuyPass(CombatantChange, frozen=True):
    title = N_("Spend Edge")

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return initiative.buying_pass(fight, combatant)


# A combatant's state.


class SetStance(CombatantChange, frozen=True):
    stance: Stance
    holds: bool

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.with_stance(self.stance, holds=self.holds)


class FullDefence(CombatantChange, frozen=True):
    """Starts or ends full defence, which uses up the combatant's next action."""

    title = N_("Full defence")
    holds: bool

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.changed(full_defence="owed" if self.holds else None)


class Adjust(CombatantChange, frozen=True):
    """Sets a stored field that no rule guards."""

    field: Literal["vision", "melee_defence", "spirit_force", "stabilised", "defences"]
    value: Any

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.changed(**{self.field: self.value})


class SetBoxes(CombatantChange, frozen=True):
    track: str
    filled: int

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.with_boxes(self.track, self.filled)


class SetEdge(CombatantChange, frozen=True):
    left: int

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.spending_edge(combatant.edge_left - self.left)


class HealAll(CombatantChange, frozen=True):
    title = N_("Heal all wounds")

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.healed()


class EndStatus(CombatantChange, frozen=True):
    status_id: str

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        condition = ended(combatant.sheet, combatant.condition, self.status_id)
        return combatant.with_condition(condition).without_status(self.status_id)


class AddOwnStatus(CombatantChange, frozen=True):
    """A status of the game master's own: a name, perhaps with dice on every test and a time limit."""

    title = N_("Add a status")
    name: str
    dice: int = 0
    turns: int | None = None

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        name = " ".join(self.name.split())
        if not name:
            raise InputError(_("Give the status a name."))
        if len(name) > MAX_STATUS_NAME:
            raise InputError(_("A status's name has at most {most} letters.").format(most=MAX_STATUS_NAME))
        modifiers = (Modifier(name, self.dice),) if self.dice else ()
        return combatant.with_status(Status(f"own {name.lower()}", name, modifiers, self.turns))


class SetSustained(CombatantChange, frozen=True):
    count: int

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.with_condition(combatant.condition.sustaining(self.count))


class Reload(CombatantChange, frozen=True):
    """Fills the weapon, or leaves that many `rounds` in it."""

    title = N_("Reload")
    weapon_id: str
    rounds: int | None = None

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        weapon = combatant.character.weapon(self.weapon_id)
        if weapon is None or (weapon.is_thrown and self.rounds is None):
            return combatant
        return arms.loading(
            combatant, weapon.id, rounds=weapon.capacity if self.rounds is None else self.rounds
        )


class ChangeAmmunition(CombatantChange, frozen=True):
    """Loads a kind of ammunition, or of grenade for a launcher. None is as on the sheet."""

    weapon_id: str
    kind: AmmunitionKind | GrenadeKind | None

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        weapon = combatant.character.weapon(self.weapon_id)
        if weapon and weapon.scatter:
            return arms.loading(combatant, self.weapon_id, grenade=self.kind)
        return arms.loading(combatant, self.weapon_id, ammunition=self.kind)


class FillGap(Change[Sr4Fight], frozen=True):
    """Mends the sheet for good. For a character that is gone, `value` is the group that takes its place."""

    title = N_("Fill a gap")
    who: int
    gap: Gap
    value: Any

    def applied(self, fight: Sr4Fight) -> Sr4Fight:
        if self.gap.field == "character":
            return fight.with_stored([self.who], group_id=self.value)
        combatant = fight.combatants[self.who]
        return fight.with_combatant(
            replace(combatant, character=gaps.filled(combatant.sheet, self.gap, self.value))
        )


class LinkToGroup(Change[Sr4Fight], frozen=True):
    """The combatant, and their copies in the squad, take their character from this library group."""

    title = N_("Put into the library")
    who: int
    group_id: int

    def applied(self, fight: Sr4Fight) -> Sr4Fight:
        return fight.with_stored(
            fight.made_with(fight.combatants[self.who]), group_id=self.group_id, character=None
        )
