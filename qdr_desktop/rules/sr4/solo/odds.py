"""The odds of a player's action or of an attack on them, and what full defence and Edge are worth."""

from collections.abc import Mapping
from math import isclose
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from qdr_desktop.odds.summary import Summary
from qdr_desktop.rules.sr4.fight.rolls import steps
from qdr_desktop.rules.sr4.fight.rolls.edge_odds import hits_with_edge
from qdr_desktop.rules.sr4.fight.rolls.odds import ActionOdds, HarmOdds, odds_of
from qdr_desktop.rules.sr4.fight.rolls.records import OWN_ROLL
from qdr_desktop.rules.sr4.fight.rolls.result import supposing
from qdr_desktop.rules.sr4.fight.rolls.steps import Step
from qdr_desktop.rules.sr4.pools.play import EdgeUse
from qdr_desktop.rules.sr4.solo.announced import Announced
from qdr_desktop.rules.sr4.solo.inputs import Attacked
from qdr_desktop.rules.sr4.solo.planning import Planned, attack_on
from qdr_desktop.rules.sr4.solo.played import Played
from qdr_desktop.rules.sr4.solo.player import ME, Player

FULL_DEFENCE = "full_defence"
EDGE_ROLES = ("defence", "resist")
_WORTHLESS = 0.005


class SoloOdds(Struct, frozen=True):
    """`outcomes` are the hits or the like, or the boxes taken.

    `saves` has the boxes that full defence saves on average, and Edge before the roll of each role.
    """

    outcomes: Summary
    drain: Summary | None = None
    harm: HarmOdds | None = None
    saves: Mapping[str, float] = {}
    success: float | None = None  # where it takes more than an outcome above 0
    is_test: bool = True  # taking a drug, for one, cannot fail and has no hits
    rigger: Summary | None = None  # the boxes of whoever is jumped into the vehicle that is attacked


class EdgeOffer(NamedTuple):
    """One use of Edge for a roll.

    `worth` is the hits that it adds to the player's own roll on average, or else the boxes it saves.
    """

    step: Step
    use: EdgeUse
    worth: float


def own_odds(planned: Planned) -> SoloOdds:
    odds = odds_of(planned.action, planned.overrides)
    drain = None if odds.drain is None else Summary.of(odds.drain)
    says_more = not odds.harm and not isclose(odds.success, odds.outcomes.at_least(1))
    return SoloOdds(
        Summary.of(odds.outcomes),
        drain,
        odds.harm,
        success=odds.success if says_more else None,
        is_test=odds != ActionOdds(success=1.0),
    )


def _mean_boxes(player: Player, told: Announced, answer: Attacked) -> float:
    planned = attack_on(player, told, answer)
    return odds_of(planned.action, planned.overrides).outcomes.mean


def attacked_odds(player: Player, told: Announced, answer: Attacked) -> SoloOdds:
    def defending(*, fully: bool) -> float:
        state = replace(player.state, situation=replace(player.state.situation, full_defence=fully))
        return _mean_boxes(replace(player, state=state), told, answer)

    saves = {FULL_DEFENCE: defending(fully=False) - defending(fully=True)}
    for role in EDGE_ROLES:
        others = tuple(each for each in answer.edge_on if each != role)
        without, with_edge = (replace(answer, edge_on=roles) for roles in (others, (*others, role)))
        saves[role] = _mean_boxes(player, told, without) - _mean_boxes(player, told, with_edge)
    planned = attack_on(player, told, answer)
    odds = odds_of(planned.action, planned.overrides)
    rigger = Summary.of(odds.rigger) if odds.rigger else None
    return SoloOdds(Summary.of(odds.outcomes), harm=odds.harm, saves=saves, rigger=rigger)


def _worth(played: Played, step: Step, use: EdgeUse) -> float:
    result = played.result
    hits = hits_with_edge(result, step, use)
    if step.role == OWN_ROLL:
        return hits.mean - step.hits
    worth, boxes = 0.0, result.action.boxes_taken(result, ME)
    for n, chance in hits.items():
        then = supposing(result, step.key, n)
        worth += chance * (boxes - result.action.boxes_taken(then, ME))
    return worth


def edge_offers(played: Played) -> list[EdgeOffer]:
    """Returns the best use of Edge on each of the player's rolls that it can help, and against a glitch."""
    offers = []
    for step in played.result.steps:
        uses = steps.edge_uses(step) if step.who.id == ME else []
        dice = [EdgeOffer(step, use, _worth(played, step, use)) for use in uses if use != "negate"]
        best = max(dice, key=lambda offer: offer.worth, default=None)
        stunned = step.role == "shock" and any(harm.shocked_down for harm in played.result.harms)
        if best and (best.worth > _WORTHLESS or stunned):
            offers.append(best)
        if "negate" in uses:
            offers.append(EdgeOffer(step, "negate", 0.0))
    return offers
