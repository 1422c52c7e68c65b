"""Initiative: the roll, the passes, the ties, and what Edge can do about them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.fight.order import Rank
from qdr_desktop.rules.fight.scores import Score
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.combatants.state import Initiative
from qdr_desktop.rules.sr4.fight.rolls import steps
from qdr_desktop.rules.sr4.fight.rolls.steps import Step
from qdr_desktop.rules.sr4.pools.play import Attempt, EdgeUse

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight


class Sr4Rank(NamedTuple):
    """A place in a pass. Each field decides only where all before it are equal, and higher is earlier."""

    goes_first: bool
    no_critical_glitch: bool
    score: int
    no_glitch: bool
    edge: int
    initiative: int
    reaction: int


def _dice_of(rolled: Initiative | None) -> Attempt | None:
    return rolled.roll.attempt if rolled and rolled.roll else None


def passes_of(combatant: Combatant) -> int:
    """Returns their passes in this turn, after a critical glitch and a pass bought with Edge."""
    count, rolled = combatant.passes, combatant.state.initiative
    if (dice := _dice_of(rolled)) and dice.critical:
        count = max(1, count - combatant.rulebook.number("critical_glitch_passes"))
    return count + 1 if rolled and rolled.extra_pass else count


def _rank(combatant: Combatant, pass_number: int) -> Sr4Rank | None:
    rolled = combatant.state.initiative
    if not rolled or not combatant.can_act or passes_of(combatant) < pass_number:
        return None
    score = combatant.score
    if score is None or score <= 0:
        return None
    dice = _dice_of(rolled)
    return Sr4Rank(
        goes_first=rolled.first_in_pass == pass_number,
        no_critical_glitch=not (dice and dice.critical),
        score=score,
        no_glitch=not (dice and dice.glitch),
        edge=combatant.edge,
        initiative=combatant.initiative,
        reaction=combatant.character.reaction,
    )


def ranks(fight: Sr4Fight, pass_number: int) -> dict[int, Rank]:
    """A combatant who has not changed keeps the rank that was worked out for them."""
    found: dict[int, Rank] = {}
    stand_ins: dict[int, int] = {}
    for who, combatant in fight.combatants.items():
        known = combatant.known_ranks
        if pass_number not in known:
            known[pass_number] = _rank(combatant, pass_number)
        if rank := known[pass_number]:
            found[who] = rank
            if absent := combatant.stands_in_for:
                stand_ins[who] = absent
    order = fight.order
    for who, absent in stand_ins.items():
        found.pop(absent, None)
        begun = (*order.acted, order.begun) if pass_number == order.pass_number else ()
        if absent in begun and who not in begun:  # the one action that the two share is used
            del found[who]
    return found


def with_shared_action_used(fight: Sr4Fight, who: int) -> Sr4Fight:
    """Whoever they stand in for has now acted too, whatever becomes of the two later in this pass."""
    absent, order = fight.combatants[who].stands_in_for, fight.order
    if absent is None or who != order.begun or absent in order.acted:
        return fight
    return fight.changed(order=replace(order, acted=(*order.acted, absent)))


def _thrown(fight: Sr4Fight, combatant: Combatant, dice: Dice) -> Initiative:
    step = Step("initiative", combatant.ref, combatant.initiative_dice)
    attempt = steps.throw(step, fight.table_rules, dice)
    return Initiative(combatant.initiative + attempt.hits, replace(step, hits=attempt.hits, attempt=attempt))


def rolled_for(fight: Sr4Fight, ids: list[int], dice: Dice) -> list[Combatant]:
    """Returns them with their scores. One whose group has rolled already takes that roll."""
    rolling = set(ids)
    rolls = {
        each.initiative_group: Initiative(rolled.unwounded, rolled.roll)
        for each in fight.combatants.values()
        if (rolled := each.state.initiative) and each.id not in rolling
    }
    found = []
    for each in (fight.combatants[who] for who in ids):
        if each.health == "standing" and not each.missing:
            if each.initiative_group not in rolls:
                rolls[each.initiative_group] = _thrown(fight, each, dice)
            found.append(each.changed(initiative=rolls[each.initiative_group]))
    return found


def scores(combatants: Iterable[Combatant]) -> list[Score]:
    first_of_group: dict[object, int] = {}
    return [
        Score(
            each.name,
            each.side,
            score,
            score - dice.hits,
            dice.tally.throws,
            dice.glitch,
            each.initiative_wounds,
            each.id,
            rolled_by=first_of_group.setdefault((each.initiative_group, dice.tally.throws), each.id),
        )
        for each in combatants
        if (dice := _dice_of(each.state.initiative)) and (score := each.score) is not None
    ]


def _for_group(fight: Sr4Fight, combatant: Combatant, unwounded: int, roll: Step | None) -> list[Combatant]:
    return [
        each.changed(
            initiative=replace(each.state.initiative or Initiative(0), unwounded=unwounded, roll=roll)
        )
        for each in fight.combatants.values()
        if each.initiative_group == combatant.initiative_group
    ]


def with_score(fight: Sr4Fight, combatant: Combatant, typed: int | None) -> list[Combatant]:
    """Returns all who take a score from the table, which has the wounds so far in it."""
    if typed is None:
        return [combatant.changed(initiative=None)]
    return _for_group(fight, combatant, typed - combatant.initiative_wounds, None)


def _paying(combatant: Combatant) -> Combatant:
    if not combatant.edge_left:
        raise InputError(_("{name} has no Edge left.").format(name=combatant.name))
    return combatant.spending_edge()


def _has_edge(fight: Sr4Fight, combatant: Combatant) -> bool:
    return not combatant.missing and fight.edge_left(combatant) > 0


def edge_uses(fight: Sr4Fight, combatant: Combatant) -> list[EdgeUse]:
    rolled = combatant.state.initiative
    return steps.edge_uses(rolled.roll) if rolled and rolled.roll and _has_edge(fight, combatant) else []


def with_edge_on_roll(fight: Sr4Fight, combatant: Combatant, use: EdgeUse, dice: Dice) -> Sr4Fight:
    rolled = combatant.state.initiative
    if not (rolled and rolled.roll):
        return fight
    attempt = steps.with_edge(rolled.roll, use, fight.table_rules, dice)
    unwounded = rolled.unwounded + attempt.hits - rolled.roll.hits
    roll = replace(rolled.roll, hits=attempt.hits, attempt=attempt)
    fight = fight.with_combatant(_paying(combatant))
    return fight.with_combatants(_for_group(fight, combatant, unwounded, roll))


def pass_to_go_first_in(fight: Sr4Fight, combatant: Combatant) -> int | None:
    """This one, or the next for someone who has had their action. None without such a pass, or Edge."""
    order, rolled = fight.order, combatant.state.initiative
    number = order.pass_number + 1 if combatant.id in (*order.acted, order.begun) else order.pass_number
    has_pass = (
        order.turn and rolled and rolled.first_in_pass != number and combatant.id in fight.ranks(number)
    )
    return number if has_pass and _has_edge(fight, combatant) else None


def going_first(fight: Sr4Fight, combatant: Combatant) -> Combatant:
    rolled, number = combatant.state.initiative, pass_to_go_first_in(fight, combatant)
    if not rolled or number is None:
        return combatant
    return _paying(combatant).changed(initiative=replace(rolled, first_in_pass=number))


def can_buy_pass(fight: Sr4Fight, combatant: Combatant) -> bool:
    rolled = combatant.state.initiative
    in_time = fight.order.turn and passes_of(combatant) + 1 >= fight.order.pass_number
    return bool(
        in_time and rolled and not rolled.extra_pass and combatant.can_act and _has_edge(fight, combatant)
    )


def buying_pass(fight: Sr4Fight, combatant: Combatant) -> Combatant:
    rolled = combatant.state.initiative
    if not rolled or not can_buy_pass(fight, combatant):
        return combatant
    return _paying(combatant).changed(initiative=replace(rolled, extra_pass=True))
