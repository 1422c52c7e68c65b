"""One combatant with all that belongs to them looked up: name, character, wounds and Edge."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import structs

from qdr_desktop.rules.fight.order import Rank
from qdr_desktop.rules.fight.roster import Combatant
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import MAX_BOXES, Condition, Status
from qdr_desktop.rules.sr4.fight.action import Pool, Roller
from qdr_desktop.rules.sr4.fight.damage import SHOCK_DICE
from qdr_desktop.rules.sr4.fight.rulebook import Rulebook
from qdr_desktop.rules.sr4.fight.state import Fighter, Grunts
from qdr_desktop.rules.sr4.pools.play import Attempt

SUSTAINING_DICE = -2
ACTIONS_IN_PASS = 2


class Track(NamedTuple):
    filled: int
    boxes: int


@dataclass(frozen=True)
class Person:
    """A `missing` one's character was deleted; the stand-in is never rolled for."""

    combatant: Combatant
    fighter: Fighter
    character: Character
    condition: Condition
    grunts: Grunts | None
    rulebook: Rulebook
    missing: bool = False

    @property
    def id(self) -> int:
        return self.combatant.id

    @property
    def name(self) -> str:
        return self.combatant.name

    @property
    def edge(self) -> int:
        return self.grunts.rating if self.grunts else self.character.edge

    @property
    def edge_left(self) -> int:
        if self.grunts:
            return max(0, self.grunts.rating - self.grunts.edge_spent)
        return self.condition.edge_left(self.character)

    @property
    def roller(self) -> Roller:
        return Roller(self.id, self.name, self.edge)

    @cached_property
    def tracks(self) -> tuple[Track, ...]:
        """Physical and Stun, or a grunt's one."""
        character, condition = self.character, self.condition
        if self.grunts:
            boxes = self.rulebook.number("grunt_boxes") + (max(character.body, character.willpower) + 1) // 2
            return (Track(condition.physical, boxes),)
        return Track(condition.physical, character.physical_boxes), Track(
            condition.stun, character.stun_boxes
        )

    @cached_property
    def wound_modifier(self) -> int:
        if self.grunts:
            return -(min(self.tracks[0]) // self.rulebook.number("grunt_wound_step"))
        return self.condition.wound_modifier(self.character)

    @cached_property
    def status(self) -> Status:
        if not self.grunts:
            return self.condition.status(self.character)
        if self.tracks[0].filled < self.tracks[0].boxes:
            return "standing"
        return "dead" if self.fighter.killed else "unconscious"

    @cached_property
    def can_act(self) -> bool:
        shock = self.fighter.shock
        return self.status == "standing" and not self.missing and not (shock and shock.down)

    @property
    def score(self) -> int | None:
        rolled = self.fighter.initiative
        return None if rolled is None else rolled.unwounded + self.wound_modifier

    @property
    def _initiative_dice(self) -> Attempt | None:
        rolled = self.fighter.initiative
        return rolled.roll.attempt if rolled and rolled.roll else None

    @cached_property
    def passes(self) -> int:
        """In this turn."""
        count, dice = min(self.character.passes, self.rulebook.number("most_passes")), self._initiative_dice
        if dice and dice.critical:
            count = max(1, count - self.rulebook.number("critical_glitch_passes"))
        return count + 1 if self.fighter.initiative and self.fighter.initiative.extra_pass else count

    @cached_property
    def rank(self) -> Rank | None:
        """Their place in any pass, unless Edge puts them first. None if they do not act."""
        score, dice, character = self.score, self._initiative_dice, self.character
        if score is None or score <= 0 or not self.can_act:
            return None
        critical, glitch = bool(dice and dice.critical), bool(dice and dice.glitch)
        return not critical, score, not glitch, self.edge, character.initiative, character.reaction

    @property
    def actions_left(self) -> int:
        if self.fighter.full_defence == "owed":
            return 0
        return max(0, ACTIONS_IN_PASS - self.fighter.phase.actions)

    def burdened(self, pool: Pool) -> Pool:
        """With what weighs on every test but resisting."""
        return pool.plus(
            wounds=self.wound_modifier,
            sustaining=SUSTAINING_DICE * self.fighter.sustained,
            shock=SHOCK_DICE if self.fighter.shock else 0,
        )

    def rating(self, skill: str) -> int:
        found = self.character.skill(skill)
        return found.rating if found else 0

    def skill_dice(self, skill: str) -> int:
        """What the skill adds to its attribute: −1 if it is untrained."""
        found = self.character.skill(skill)
        return self.character.skill_pool(found) - self.character.attribute(found.attribute) if found else -1

    def changed(self, **fields: Any) -> "Person":
        return replace(self, fighter=structs.replace(self.fighter, **fields))

    def planning(self, **fields: Any) -> "Person":
        return self.changed(plan=structs.replace(self.fighter.plan, **fields))

    def spending_edge(self, points: int = 1) -> "Person":
        """A negative number hands points back."""
        if not self.grunts:
            return replace(self, condition=self.condition.spending_edge(self.character, points))
        spent = min(self.grunts.rating, max(0, self.edge - self.edge_left + points))
        return replace(self, grunts=structs.replace(self.grunts, edge_spent=spent))

    def damaged(self, boxes: int, *, stun: bool) -> "Person":
        """A negative number heals."""
        if not self.grunts:
            return replace(self, condition=self.condition.damaged(self.character, boxes, stun=stun))
        filled = min(MAX_BOXES, max(0, self.condition.physical + boxes))
        hurt = replace(self, condition=structs.replace(self.condition, physical=filled))
        lethal = self.fighter.killed or (not stun and boxes > self.character.body)
        return hurt.changed(killed=lethal and hurt.status != "standing")

    def with_boxes(self, filled: int, *, stun: bool) -> "Person":
        """As typed, which is no attack: it kills no grunt."""
        change = filled - (self.condition.stun if stun else self.condition.physical)
        return self.damaged(change, stun=stun or bool(self.grunts))

    def healed(self) -> "Person":
        whole = replace(self, condition=Condition(edge_spent=self.condition.edge_spent))
        return whole.changed(killed=False, shock=None, stabilised=False, turns_dying=0)
