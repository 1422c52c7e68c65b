"""What a viewer may see of a fight, and of one of its rolls. Players get none of the opposition's figures."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from qdr_desktop.i18n import _
from qdr_desktop.phrases import ARROW, listed
from qdr_desktop.rules.fight import scores
from qdr_desktop.rules.fight.fight import Fight
from qdr_desktop.rules.fight.ground import token_id
from qdr_desktop.rules.fight.roster import RosterEntry, Side
from qdr_desktop.rules.fight.state import FightOutcome, FightState
from qdr_desktop.rules.fight.vitals import Vitals
from qdr_desktop.rules.report import Report
from qdr_desktop.rules.scene.scene import Scene
from qdr_desktop.rules.sr2d6 import words as sheet_words
from qdr_desktop.rules.sr2d6.fight_state import Strike
from qdr_desktop.rules.sr4.fight.actions.registry import AnyAction
from qdr_desktop.rules.sr4.fight.actions.volley import Volley
from qdr_desktop.rules.sr4.fight.rolls import words as sr4_words
from qdr_desktop.rules.sr4.fight.rolls.result import Result

Viewer = Literal["gm", "players"]


class Row(NamedTuple):
    """One line of the list. One who is `done` has acted in this pass, or has no action in it."""

    entry: RosterEntry
    vitals: Vitals
    acting: bool
    done: bool


class Overview(NamedTuple):
    """The list of combatants, as a viewer may see it.

    The rows are in the order of this pass; then those who have no action in it; and last who is out.
    """

    rows: list[Row]
    turn: int
    pass_number: int
    passes: int
    beaten: Side | None


def _is_secret(entry: RosterEntry, viewer: Viewer) -> bool:
    return viewer == "players" and entry.side == "opposition"


def view(fight: Fight, viewer: Viewer = "gm") -> Overview:
    order, vitals = fight.order, fight.vitals()
    if viewer == "players" and any(each.hidden for each in fight.roster):
        # A runner's notes may name others, as in "surprised by Sniper".
        seen = replace(fight.roster, members=tuple(each for each in fight.roster if not each.hidden))
        vitals = {**vitals, **fight.changed(roster=seen).without_leavers().vitals()}
    waiting = order.waiting(fight.ranks)
    places = {who: place for place, who in enumerate((*order.acted, *waiting))}
    to_come = set(waiting)
    rows = [
        Row(each, vitals[each.id], [each.id] == waiting[:1], order.turn > 0 and each.id not in to_come)
        for each in fight.roster
    ]

    def place(row: Row) -> tuple[bool, int, int]:
        return (
            row.vitals.out and not row.acting,
            places.get(row.entry.id, len(places)),
            -(row.vitals.score or 0),
        )

    if order.turn:
        rows.sort(key=place)
    if viewer == "players":
        rows = [_for_players(row) for row in rows if not row.entry.hidden]
        return Overview(rows, order.turn, order.pass_number, order.pass_number, None)
    rows = [_noting_hidden(row) if row.entry.hidden else row for row in rows]
    return Overview(rows, order.turn, order.pass_number, order.passes(fight.ranks), fight.beaten)


def _for_players(row: Row) -> Row:
    """Who of the opposition is done would give their passes away, so only who acts is marked."""
    if not _is_secret(row.entry, "players"):
        # The name after the arrow is a spell's subject, who may be hidden.
        notes = tuple(note.partition(ARROW)[0] for note in row.vitals.notes)
        return row._replace(vitals=row.vitals._replace(notes=notes))
    return row._replace(vitals=Vitals(None, out=row.vitals.out), done=False)


def _noting_hidden(row: Row) -> Row:
    return row._replace(vitals=row.vitals._replace(notes=(_("hidden"), *row.vitals.notes)))


def ground_view(fight: Fight) -> Scene:
    """The map for the players, without those who are hidden."""
    scene, hidden = fight.ground.scene, {token_id(each.id) for each in fight.roster if each.hidden}
    return replace(scene, tokens=tuple(token for token in scene.tokens if token.id not in hidden))


def _sr4_view(result: Result[AnyAction], state: FightState, hidden: set[int]) -> Report:
    """Neither a runner's wound nor the opposition's success is shown as good."""
    action = result.action
    report = action.report(result, hidden) if isinstance(action, Volley) else sr4_words.report(result, hidden)
    runners = {entry.id for entry in state.roster if entry.side == "runners"}
    if any(harm.boxes and harm.who in runners for harm in result.harms):
        return replace(report, tone="bad")
    actor = state.roster.get(result.action.actor.id)
    if report.tone == "good" and actor and actor.side == "opposition":
        return replace(report, tone="plain")
    return report


def _strike_view(strike: Strike, state: FightState, hidden: set[int]) -> Report:
    """A roll that wounds a runner is never shown as good."""
    places = [place for place, who in enumerate(strike.targets) if who in hidden]
    report = sheet_words.report(strike.outcome, hide_roller=strike.actor in hidden, hidden_targets=places)
    runners = {entry.id for entry in state.roster if entry.side == "runners"}
    struck = zip(strike.targets, strike.outcome.singles, strict=False)
    if report.tone == "good" and any(who in runners and each.level for who, each in struck):
        return replace(report, tone="warning")
    return report


def roll_view(outcome: FightOutcome, state: FightState, viewer: Viewer = "gm") -> Report:
    """The roll in words. `state` is the fight as it was then."""
    hidden = {entry.id for entry in state.roster if _is_secret(entry, viewer)}
    if viewer != "gm" and outcome.is_secret:
        return Report(_("A secret roll"))
    if outcome.sr4:
        return _sr4_view(outcome.sr4, state, hidden)
    if strike := outcome.sr2d6:
        return _strike_view(strike, state, hidden)
    shown = [each for each in outcome.scores if viewer == "gm" or each.side == "runners"]
    return scores.report(shown, state.order.turn)


def without_hidden(outcome: FightOutcome, then: FightState, now: FightState) -> FightOutcome | None:
    """Returns the outcome as the players may see it.

    It is None for a secret roll, and for one about somebody who was hidden `then`, or is `now`.
    """
    concerned = set(then.roster.ids)
    hidden = {each.id for each in (*then.roster, *now.roster) if each.hidden}
    if outcome.is_secret or concerned & hidden:
        return None
    if not outcome.scores:
        return outcome
    seen = tuple(each for each in outcome.scores if not each.hidden and each.who not in hidden)
    return replace(outcome, scores=seen) if seen else None


def public_roll(outcome: FightOutcome, then: FightState, now: FightState) -> Report | None:
    """What the players' window shows of a roll. Of the opposition's, that is only the harm that it does."""
    seen = without_hidden(outcome, then, now)
    if seen is None:
        return None
    if seen.scores:
        has_runners = any(each.side == "runners" for each in seen.scores)
        return roll_view(seen, then, "players") if has_runners else None
    report = roll_view(seen, then, "players")
    actor = then.roster.get(seen.actor)
    if actor is None or actor.side == "runners":
        return replace(report, working=())
    struck = [harm.who for harm in seen.sr4.harms] if seen.sr4 else seen.sr2d6.targets if seen.sr2d6 else ()
    names = [each.name for each in then.roster if each.id in struck]
    return Report(report.headline, f"{actor.name}{ARROW}{listed(names)}", tone=report.tone) if names else None
