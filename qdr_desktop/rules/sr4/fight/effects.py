"""What a result does to the fight. An action lists its effects, and `apply_effects` marks them."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import count
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from qdr_desktop.rules.sr4.characters.condition import MAX_SUSTAINED, Status
from qdr_desktop.rules.sr4.fight.actions import arms
from qdr_desktop.rules.sr4.fight.combatants.base import ACTIONS_IN_PASS, Combatant
from qdr_desktop.rules.sr4.fight.combatants.state import Phase, Stance
from qdr_desktop.rules.sr4.fight.rolls.records import Cost

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight


class Effect(Struct, frozen=True):
    """A change to the combatant `who`. If they have left the fight, it does nothing."""

    who: int

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        raise NotImplementedError


class FightEffect(Struct, frozen=True):
    """A change to more than one combatant, such as somebody's arrival."""

    def on(self, fight: Sr4Fight) -> Sr4Fight:
        raise NotImplementedError


Effects = Iterable[Effect | FightEffect]


class Damage(Effect, frozen=True):
    track: str
    boxes: int

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.damaged(self.track, self.boxes)


class Heal(Effect, frozen=True):
    track: str
    boxes: int

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.damaged(self.track, -self.boxes)


class AddStatus(Effect, frozen=True):
    """Where the same status is there already, the longer and the worse of the two count."""

    status: Status

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        status = self.status
        for old in combatant.statuses:
            if old.id == status.id and old.turns and status.turns:
                worse = old if old.stops_acting else status
                status = replace(worse, turns=max(old.turns, status.turns))
        return combatant.with_status(status)


class RemoveStatus(Effect, frozen=True):
    status_id: str

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.without_status(self.status_id)


class Sustain(Effect, frozen=True):
    """The caster keeps a spell up from now on."""

    spell: str
    focus: str = ""
    link: str = ""
    benefit: Status | None = None  # of a spell on the caster themselves

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        if combatant.condition.sustained >= MAX_SUSTAINED:
            return combatant
        if self.benefit:
            return combatant.with_status(replace(self.benefit, sustained=True, focus=self.focus))
        taken = {status.id for status in combatant.statuses}
        status_id = next(each for n in count() if (each := f"spell {n}") not in taken)
        return combatant.with_status(
            Status(status_id, self.spell, sustained=True, focus=self.focus, link=self.link)
        )


class TakeStance(Effect, frozen=True):
    stance: Stance
    holds: bool = True

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.with_stance(self.stance, holds=self.holds)


class CountDefence(Effect, frozen=True):
    """Notes a defence, so that the next one before their own action has a die less."""

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.changed(defences=combatant.state.defences + 1)


class SpendEdge(Effect, frozen=True):
    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.spending_edge()


class SpendFreeAction(Effect, frozen=True):
    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        """Notes the Free Action as spent, unless no initiative was rolled and so there are no passes."""
        return combatant.changed(phase=replace(combatant.state.phase, free_spent=fight.order.turn > 0))


class SpendAction(Effect, frozen=True):
    """Uses up actions and rounds, and notes the recoil and the targets of this pass."""

    cost: Cost
    aimed_at: tuple[int, ...] = ()

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        cost, phase = self.cost, combatant.state.phase
        weapon = arms.loaded_weapon(combatant, cost.weapon) if cost.weapon else None
        if weapon and weapon.capacity:
            combatant = arms.loading(combatant, weapon.id, rounds=max(0, weapon.rounds_loaded - cost.rounds))
        phase = replace(
            phase,
            actions=phase.actions + cost.actions,
            rounds=phase.rounds + cost.rounds if weapon and weapon.modes else phase.rounds,
            fired=(*phase.fired, (cost.weapon, cost.fire)) if cost.fire else phase.fired,
            targets=tuple(dict.fromkeys((*phase.targets, *self.aimed_at))),
        )
        if not fight.order.turn and phase.actions >= ACTIONS_IN_PASS:
            phase = Phase()  # without initiative, no Next will end the pass
        return combatant.changed(
            phase=phase,
            defences=0,
            full_defence=None,
            delay=None,
            zone=None,
            plan=combatant.plan.after_action(),
        )


def apply_effects(fight: Sr4Fight, effects: Effects) -> Sr4Fight:
    """Applies them in order. A combatant is put back once for a run of effects, since that is slow."""
    changed: Combatant | None = None
    for effect in effects:
        if changed and (isinstance(effect, FightEffect) or effect.who != changed.id):
            fight, changed = fight.with_combatant(changed), None
        if isinstance(effect, FightEffect):
            fight = effect.on(fight)
        elif combatant := changed or fight.combatants.get(effect.who):
            changed = effect.on(combatant, fight)
    return fight.with_combatant(changed) if changed else fight
