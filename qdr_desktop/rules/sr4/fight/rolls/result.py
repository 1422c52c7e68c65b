"""An action from its first roll to its result.

It can be played again over the dice that already lie on the table. That is how Edge, typed hits and the
game master's word change one number and let the rest follow, without rolling anything twice.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from copy import copy
from typing import TYPE_CHECKING, Generic, TypeVar

from msgspec import field
from msgspec.structs import replace

from qdr_desktop.dice import Dice, TypedDice
from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.sr4.fight.rolls import steps
from qdr_desktop.rules.sr4.fight.rolls.records import MAX_DICE, CombatantRef, Overrides, Record, Role, key_of
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll, Step
from qdr_desktop.rules.sr4.pools.play import Attempt, EdgeUse

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.actions.base import Action

A = TypeVar("A", bound="Action")
A_co = TypeVar("A_co", bound="Action", covariant=True)


class Harm(Record, frozen=True):
    """What came of an attack for one target. `dv` is None where nothing got through."""

    who: int
    net_hits: int = 0
    metres: int | None = None  # from a blast; None behind a wall
    modified_dv: int | None = None
    dv: int | None = None
    stun: bool = False
    boxes: int = 0
    knocked_down: bool = False
    shock_turns: int = 0
    shocked_down: bool = False


class Result(Record, Generic[A_co], frozen=True):
    """An action with its dice and the numbers that came of them. The action makes its effects from these.

    `unused` rolls no longer matter, but lie there still in case they do again.
    """

    known_by = ("id",)

    action: A_co
    overrides: Overrides = Overrides()
    steps: tuple[Step, ...] = ()
    unused: tuple[Step, ...] = ()
    harms: tuple[Harm, ...] = ()
    blast: tuple[int, int] | None = None  # metres from the aim, and the direction die
    net_hits: int = 0  # of an opposed test that is no attack
    drain_value: int = 0
    drain: int = 0
    figures: dict[str, int] = field(default_factory=dict)  # an action's own, by `key_of`
    id: str = ""

    def step(self, role: Role, who: int) -> Step | None:
        return next((step for step in self.steps if step.role == role and step.who.id == who), None)

    def figure(self, name: str, who: int) -> int:
        return self.figures.get(key_of(name, who), 0)

    @property
    def is_whole(self) -> bool:
        """Whether its rolls and numbers fit its action. One read from a file might not."""
        return bool(self.steps or not self.action.planned_rolls) and self.action.explains(self)

    @property
    def hits(self) -> int:
        """The hits of the first roll, which is the actor's."""
        return self.steps[0].hits if self.steps else 0

    @property
    def edge_spenders(self) -> list[int]:
        """The ids of those who spend Edge on this result, once for each point."""
        return [step.who.id for step in (*self.steps, *self.unused) if step.spent_edge]


def step_for(planned: PlannedRoll, key: str, overrides: Overrides) -> Step:
    """The roll before it is made, with the pool that the table may have typed."""
    size = overrides.pools.get(key, planned.pool.size)
    if size > MAX_DICE:
        message = _("A pool of {size} passes the limit of {most} dice in a fight.")
        raise InputError(message.format(size=size, most=MAX_DICE))
    return Step(planned.role, planned.who, size, sides=planned.sides)


def steps_ahead(action: Action, overrides: Overrides) -> list[Step]:
    """Every roll that the action may take, before any is made."""
    return [step_for(planned, key, overrides) for key, planned in action.planned_rolls.items()]


class Play:
    """Makes the rolls that an action asks for, each once, and lets the table overrule its numbers.

    `on_table` are rolls that were made earlier. Without `dice`, one that is still to be made has no hits.
    `supposed` gives a roll other hits, which no cap touches.
    """

    def __init__(
        self,
        action: Action,
        overrides: Overrides,
        on_table: Iterable[Step],
        dice: Dice | None,
        supposed: Mapping[str, int] | None = None,
    ) -> None:
        self._action, self.overrides, self.dice, self._supposed = action, overrides, dice, supposed or {}
        self._on_table = {step.key: step for step in on_table}
        self._steps: dict[str, Step] = {}
        self._figures: dict[str, int] = {}
        self._prefix = ""

    def part(self, prefix: str) -> Play:
        """Returns the same play for an action within this one, whose roles and figures have that prefix."""
        part = copy(self)
        part._prefix = prefix
        return part

    def overruled(self, name: str, who: int, value: int) -> int:
        """The value, unless the table has typed another for it."""
        figures = self.overrides.figures
        return figures.get(key_of(self._prefix + name, who), value) if figures else value

    def figure(self, name: str, who: int, value: int) -> int:
        """Notes one of the action's own numbers in the result, where the table can type over it."""
        self._figures[key_of(self._prefix + name, who)] = value = self.overruled(name, who, value)
        return value

    def _attempt(self, step: Step, key: str) -> Attempt | None:
        overrides = self.overrides
        earlier = self._on_table.pop(key, None)
        if earlier and earlier.attempt and earlier.size == step.size:
            return earlier.attempt
        if key in overrides.hits or self.dice is None:
            return None
        dice = TypedDice(overrides.faces[key]) if key in overrides.faces else self.dice
        try:
            attempt = steps.throw(
                step, self._action.table_rules, dice, edge_first=key in overrides.edge_first
            )
            if dice is not self.dice:
                dice.finish()
        except InputError as error:
            raise InputError(str(error), error.field if dice is self.dice else key) from None
        return attempt

    def hits(self, role: Role, who: CombatantRef) -> int:
        """Makes one of the action's planned rolls, or recalls it. For dice that are added up, their sum."""
        key = key_of(self._prefix + role, who.id)
        if made := self._steps.get(key):
            return made.hits
        planned = self._action.planned_rolls[key]
        step = step_for(planned, key, self.overrides)
        attempt, given = self._attempt(step, key), self.overrides.hits.get(key)
        hits, at_table = 0, given is not None and key in self.overrides.edge_first
        escapes = self._action.edge_escapes_force
        if key in self._supposed:
            hits = given = self._supposed[key]
        elif given is not None:
            hits = steps.given_hits(given, planned.cap, with_edge=at_table, edge_escapes=escapes)
        elif attempt:
            hits = (
                attempt.hits
                if planned.cap is None
                else steps.rolled_hits(attempt, planned.cap, edge_escapes=escapes)
            )
        self._steps[key] = replace(
            step, hits=hits, attempt=attempt, given=given is not None, edge_at_table=at_table
        )
        return hits

    def made(self, role: Role, who: CombatantRef) -> Step:
        """The roll that `hits` has made, for an action that looks at its glitch."""
        return self._steps[key_of(role, who.id)]

    def result(self, action: A, result_id: str) -> Result[A]:
        result = action.resolve(self)
        if drain := action.drain:
            value = action.drain_value(
                drain, action.draining_hits(replace(result, steps=tuple(self._steps.values())))
            )
            left = max(0, value - self.hits("drain", action.actor))
            result = replace(result, drain_value=value, drain=self.overruled("drain", action.actor.id, left))
        unused = tuple(step for step in self._on_table.values() if step.attempt)
        made = tuple(self._steps.values())
        return replace(
            result, overrides=self.overrides, steps=made, unused=unused, figures=self._figures, id=result_id
        )


def roll(action: A, dice: Dice, overrides: Overrides | None = None, result_id: str = "") -> Result[A]:
    """Rolls an action.

    Dice are drawn in the order in which the action asks for its rolls, and last for the drain.
    """
    return Play(action, overrides or Overrides(), (), dice).result(action, result_id)


def overruled(result: Result[A], overrides: Overrides, dice: Dice) -> Result[A]:
    before = result.overrides
    on_table = (
        step
        for step in (*result.steps, *result.unused)
        if before.faces.get(step.key) == overrides.faces.get(step.key)
    )
    return Play(result.action, overrides, on_table, dice).result(result.action, result.id)


def with_edge(result: Result[A], key: str, use: EdgeUse, dice: Dice) -> Result[A]:
    on_table = [
        replace(step, attempt=steps.with_edge(step, use, result.action.table_rules, dice))
        if step.key == key
        else step
        for step in (*result.steps, *result.unused)
    ]
    return Play(result.action, result.overrides, on_table, dice).result(result.action, result.id)


def supposing(result: Result[A], key: str, hits: int) -> Result[A]:
    """What these hits, which are past any cap already, would make of it. Nothing new is rolled."""
    play = Play(result.action, result.overrides, (*result.steps, *result.unused), None, {key: hits})
    return play.result(result.action, result.id)


def carried_over(result: Result[Action] | None, action: Action, overrides: Overrides) -> Overrides:
    """When an action is rolled again, what was rolled at the table stands, if its pool is the same."""
    if not result or (result.action.actor, result.action.title) != (action.actor, action.title):
        return overrides
    sizes = {step.key: step.size for step in steps_ahead(action, overrides)}
    fitting = {step.key for step in result.steps if sizes.get(step.key) == step.size}
    hits = {key: typed for key, typed in result.overrides.hits.items() if key in fitting}
    faces = {key: typed for key, typed in result.overrides.faces.items() if key in fitting}
    with_edge = (key for key in result.overrides.edge_first if key in hits or key in faces)
    edge_first = tuple(sorted({*with_edge, *overrides.edge_first}))
    return replace(
        overrides, hits=hits | overrides.hits, faces=faces | overrides.faces, edge_first=edge_first
    )
