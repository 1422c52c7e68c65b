"""What a viewer may see of a fight, and of one of its rolls. Players get none of the opposition's figures."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from qdr_desktop.i18n import _
from qdr_desktop.rules.fight import scores
from qdr_desktop.rules.fight.fight import Fight
from qdr_desktop.rules.fight.roster import RosterEntry, Side
from qdr_desktop.rules.fight.state import FightOutcome, FightState
from qdr_desktop.rules.fight.vitals import Vitals
from qdr_desktop.rules.report import Report
from qdr_desktop.rules.sr2d6 import words as sheet_words
from qdr_desktop.rules.sr2d6.fight_state import Strike
from qdr_desktop.rules.sr4.fight.rolls import words as sr4_words

Viewer = Literal["gm", "players"]


class Row(NamedTuple):
    """One line of the list. One who is `done` has acted in this pass, or has no action in it."""

    entry: RosterEntry
    vitals: Vitals
    acting: bool
    done: bool


class Overview(NamedTuple):
    """The rows are in the order of this pass; then those who have no action in it; and last who is out."""

    rows: list[Row]
    turn: int
    pass_number: int
    passes: int
    beaten: Side | None


def _is_secret(entry: RosterEntry, viewer: Viewer) -> bool:
    return viewer == "players" and entry.side == "opposition"


def view(fight: Fight, viewer: Viewer = "gm") -> Overview:
    order, vitals = fight.order, fight.vitals()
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
    rows = [
        row._replace(vitals=Vitals(None, out=row.vitals.out)) if _is_secret(row.entry, viewer) else row
        for row in rows
    ]
    return Overview(rows, order.turn, order.pass_number, order.passes(fight.ranks), fight.beaten)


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
        return sr4_words.report(outcome.sr4, hidden)
    if strike := outcome.sr2d6:
        return _strike_view(strike, state, hidden)
    shown = [each for each in outcome.scores if viewer == "gm" or each.side == "runners"]
    return scores.report(shown, state.order.turn)
