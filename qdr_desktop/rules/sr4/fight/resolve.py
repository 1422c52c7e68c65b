"""An action from its first roll to its boxes.

It can be played again over the dice that already lie on the table. That is how Edge, typed hits and the
game master's word change one number and let the rest follow, without rolling anything twice.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from qdr_desktop.dice import Dice, TypedDice
from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.sr4.fight import damage, steps
from qdr_desktop.rules.sr4.fight.action import (
    MAX_DICE,
    Action,
    Blow,
    Figure,
    Overrides,
    Record,
    Role,
    Roller,
    Target,
    key_of,
)
from qdr_desktop.rules.sr4.fight.steps import Step
from qdr_desktop.rules.sr4.pools.play import Attempt, EdgeUse


class Harm(Record, frozen=True):
    """What came of it for one target. `dv` is None where nothing got through."""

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


class Result(Record, frozen=True):
    """`unused` rolls no longer matter, but lie there still in case they do again."""

    action: Action
    overrides: Overrides = Overrides()
    steps: tuple[Step, ...] = ()
    unused: tuple[Step, ...] = ()
    harms: tuple[Harm, ...] = ()
    blast: tuple[int, int] | None = None  # metres from the aim, and the direction die
    net_hits: int = 0  # against a spirit
    drain_value: int = 0
    drain: int = 0

    def step(self, role: Role, who: int) -> Step | None:
        return next((step for step in self.steps if step.role == role and step.who.id == who), None)

    @property
    def is_whole(self) -> bool:
        """One from a file may not be."""
        harmed, targets = [harm.who for harm in self.harms], [each.who.id for each in self.action.targets]
        lands = self.blast is None or 1 <= self.blast[1] <= damage.DIRECTIONS
        return (
            bool(self.steps)
            and harmed == targets
            and lands
            and bool(self.action.blow or not self.action.scatter)
        )

    @property
    def hits(self) -> int:
        return self.steps[0].hits

    @property
    def edge_spenders(self) -> list[int]:
        """An id for each point."""
        return [step.who.id for step in (*self.steps, *self.unused) if step.spent_edge]


SPIRIT = Roller(id=-1)


def size_of(overrides: Overrides, role: Role, who: int, size: int) -> int:
    size = overrides.pools.get(key_of(role, who), size)
    if size > MAX_DICE:
        message = _("A pool of {size} passes the limit of {most} dice in a fight.")
        raise InputError(message.format(size=size, most=MAX_DICE))
    return size


def resist_size(action: Action, target: Target) -> int:
    assert action.blow
    return target.body + damage.armor_against(action.blow, target)


class _Play:
    """Without `dice`, a roll that is still to be made counts no hits."""

    def __init__(
        self, action: Action, overrides: Overrides, lying: Iterable[Step], dice: Dice | None
    ) -> None:
        self.action, self.overrides, self.dice = action, overrides, dice
        self.lying = {step.key: step for step in lying}
        self.steps: list[Step] = []
        self.counter_hits = 0

    def figure(self, name: Figure, who: int, value: int) -> int:
        return self.overrides.figures.get(key_of(name, who), value)

    def _attempt(self, step: Step) -> Attempt | None:
        key, overrides = step.key, self.overrides
        earlier = self.lying.pop(key, None)
        if earlier and earlier.attempt and earlier.size == step.size:
            return earlier.attempt
        if key in overrides.hits or self.dice is None:
            return None
        dice = TypedDice(overrides.faces[key]) if key in overrides.faces else self.dice
        try:
            attempt = steps.throw(step, self.action.glitches, dice, edge_first=key in overrides.edge_first)
            if dice is not self.dice:
                dice.finish()
        except InputError as error:
            raise InputError(str(error), error.field if dice is self.dice else key) from None
        return attempt

    def roll(self, role: Role, who: Roller, size: int, cap: int | None = None) -> int:
        step = Step(role, who, size_of(self.overrides, role, who.id, size))
        attempt, given = self._attempt(step), self.overrides.hits.get(step.key)
        hits, at_table = 0, given is not None and step.key in self.overrides.edge_first
        escapes = self.action.edge_escapes_force
        if given is not None:
            hits = steps.given_hits(given, cap, with_edge=at_table, edge_escapes=escapes)
        elif attempt:
            hits = steps.rolled_hits(attempt, cap, edge_escapes=escapes)
        self.steps.append(
            replace(step, hits=hits, attempt=attempt, given=given is not None, edge_at_table=at_table)
        )
        return hits

    def net_hits(self, hits: int, target: Target) -> int:
        if target.defence is not None:
            hits -= self.roll("defence", target.who, target.defence.size)
        counter = self.action.counterspelling
        return hits - self.counter_hits if counter and target.guarded and not counter.resists else hits

    def strike(self, harm: Harm, target: Target, blow: Blow) -> Harm:
        who, direct = target.who.id, self.action.kind == "direct"
        wound = damage.wound_from(blow, target, max(0, harm.net_hits), harm.metres or 0)
        if wound is None:
            return harm
        dv = boxes = self.figure("dv", who, wound.dv)
        if not direct:
            boxes -= self.roll("resist", target.who, resist_size(self.action, target))
        if target.guarded and self.action.counterspelling and self.action.counterspelling.resists:
            boxes -= self.counter_hits
        harm = replace(harm, modified_dv=wound.modified_dv, dv=dv, stun=wound.stun, boxes=max(0, boxes))
        if not blow.electric:
            return harm
        stands = self.roll("shock", target.who, target.shock_pool) >= damage.SHOCK_THRESHOLD
        return replace(harm, shock_turns=damage.SHOCK_TURNS + max(0, harm.net_hits), shocked_down=not stands)

    def ruled(self, harm: Harm, target: Target) -> Harm:
        boxes = self.figure("boxes", harm.who, harm.boxes)
        falls = boxes >= max(1, target.knocked_down_by)
        return replace(
            harm,
            boxes=boxes,
            stun=bool(self.figure("stun", harm.who, harm.stun)),
            knocked_down=bool(self.figure("knockdown", harm.who, falls)),
        )

    def aimed(self, hits: int, target: Target) -> Harm:
        blow = self.action.blow
        harm = Harm(target.who.id, self.net_hits(hits, target), stun=bool(blow and blow.stun))
        return self.ruled(self.strike(harm, target, blow) if blow and harm.net_hits > 0 else harm, target)

    def thrown(self, hits: int) -> tuple[tuple[int, int], list[Harm]]:
        action, actor = self.action, self.action.actor
        assert action.scatter and action.blow
        net = self.net_hits(hits, action.targets[0]) if action.targets else hits
        metres = damage.scattered(action.scatter, self.roll("scatter", actor, action.scatter.dice), net)
        direction = self.roll("direction", actor, 1) if metres else 1
        if self.dice and not 1 <= direction <= damage.DIRECTIONS:
            raise InputError(_("The direction is one die: 1 to 6."), key_of("direction", actor.id))
        harms = []
        for target in action.targets:
            away = damage.metres_from_blast(target, metres, direction)
            away = self.overrides.figures.get(key_of("distance", target.who.id), away)
            harm = Harm(target.who.id, net, away, stun=action.blow.stun)
            harms.append(self.ruled(harm if away is None else self.strike(harm, target, action.blow), target))
        return (metres, direction), harms

    def result(self) -> Result:
        action, result = self.action, Result(self.action, self.overrides)
        hits = self.roll("attack", action.actor, action.pool.size, action.hit_cap)
        if counter := action.counterspelling:
            self.counter_hits = self.roll("counter", counter.who, counter.dice)
        draining_hits = 0
        if action.conjures:
            draining_hits = self.roll("spirit", SPIRIT, action.spirit_dice)
            result = replace(result, net_hits=hits - draining_hits)
        elif action.scatter:
            blast, harms = self.thrown(hits)
            result = replace(result, blast=blast, harms=tuple(harms))
        else:
            result = replace(result, harms=tuple(self.aimed(hits, target) for target in action.targets))
            draining_hits = max([0, *(harm.net_hits for harm in result.harms)])
        if drain := action.drain:
            value = damage.drain_value(action, drain, draining_hits)
            left = max(0, value - self.roll("drain", action.actor, drain.pool.size))
            result = replace(result, drain_value=value, drain=self.figure("drain", action.actor.id, left))
        unused = tuple(step for step in self.lying.values() if step.attempt)
        return replace(result, steps=tuple(self.steps), unused=unused)


def roll(action: Action, dice: Dice, overrides: Overrides | None = None) -> Result:
    """Dice are drawn for the attack, Counterspelling, each target's defence and resistance, and the drain."""
    return _Play(action, overrides or Overrides(), (), dice).result()


def overruled(result: Result, overrides: Overrides, dice: Dice) -> Result:
    before = result.overrides
    lying = (
        step
        for step in (*result.steps, *result.unused)
        if before.faces.get(step.key) == overrides.faces.get(step.key)
    )
    return _Play(result.action, overrides, lying, dice).result()


def with_edge(result: Result, key: str, use: EdgeUse, dice: Dice) -> Result:
    lying = [
        replace(step, attempt=steps.with_edge(step, use, result.action.glitches, dice))
        if step.key == key
        else step
        for step in (*result.steps, *result.unused)
    ]
    return _Play(result.action, result.overrides, lying, dice).result()


def supposing(result: Result, key: str, hits: int) -> Result:
    """What these hits, which are past any cap already, would make of it. Nothing new is rolled."""
    overrides = replace(result.overrides, hits={**result.overrides.hits, key: hits})
    action = replace(result.action, force=None) if key == result.steps[0].key else result.action
    return _Play(action, overrides, (*result.steps, *result.unused), None).result()


def steps_ahead(action: Action, overrides: Overrides) -> list[Step]:
    """Every roll that the action may take, before any is made."""
    ahead: list[tuple[Role, Roller, int]] = [("attack", action.actor, action.pool.size)]
    if action.counterspelling:
        ahead.append(("counter", action.counterspelling.who, action.counterspelling.dice))
    if action.conjures:
        ahead.append(("spirit", SPIRIT, action.spirit_dice))
    if action.scatter:
        ahead += [("defence", each.who, each.defence.size) for each in action.targets[:1] if each.defence]
        ahead += [("scatter", action.actor, action.scatter.dice), ("direction", action.actor, 1)]
    for target in action.targets:
        if target.defence and not action.scatter:
            ahead.append(("defence", target.who, target.defence.size))
        if action.blow and action.kind != "direct":
            ahead.append(("resist", target.who, resist_size(action, target)))
        if action.blow and action.blow.electric:
            ahead.append(("shock", target.who, target.shock_pool))
    if action.drain:
        ahead.append(("drain", action.actor, action.drain.pool.size))
    return [Step(role, who, size_of(overrides, role, who.id, size)) for role, who, size in ahead]
