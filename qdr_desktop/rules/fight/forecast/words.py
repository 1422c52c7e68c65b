"""A forecast in words, and one of its fights line by line."""

from typing import Any

from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.phrases import decimal_mark, grouped, metres, percent, sentences
from qdr_desktop.rules.fight.events import Applied, Event, InitiativeRolled
from qdr_desktop.rules.fight.fight import Fight
from qdr_desktop.rules.fight.forecast.forecast import Figures
from qdr_desktop.rules.fight.forecast.play import MOST_TURNS, Watcher, play
from qdr_desktop.rules.fight.forecast.sr4_tactics import MELEE_REACH
from qdr_desktop.rules.fight.forecast.tactics import Tactics
from qdr_desktop.rules.fight.state import GameName
from qdr_desktop.rules.fight.view import roll_view
from qdr_desktop.rules.sr4.fight.rolls.words import drain_words

MOST_LINES = 400
_ENDINGS = {
    "runners": N_("The runners win."),
    "opposition": N_("The opposition wins."),
    None: N_("The fight is undecided."),
}


def sampled_percent(share: float) -> str:
    """In whole per cent, since a sample tells no more. What was seen at all is never 0, nor 100."""
    return percent(min(0.99, max(0.01, round(share, 2))) if 0 < share < 1 else share).replace(
        f"{decimal_mark()}0", ""
    )


def headline(figures: Figures) -> str:
    if not figures.turns:
        return _("The fight is over: one side has nobody left standing.")
    turns = round(figures.turns)
    text = ngettext(
        "The runners win {chance} (±{margin}), in {n} turn; somebody goes down in {down}.",
        "The runners win {chance} (±{margin}), in {n} turns; somebody goes down in {down}.",
        turns,
    )
    return text.format(
        chance=sampled_percent(figures.runners_win),
        margin=max(1, round(100 * figures.margin)),
        n=turns,
        down=sampled_percent(figures.runner_down),
    )


def detail(figures: Figures) -> str:
    lines = [_("The opposition wins {chance}.").format(chance=sampled_percent(figures.opposition_wins))]
    if figures.undecided:
        text = _("In {chance}, no side has won after {n} turns.")
        lines.append(text.format(chance=sampled_percent(figures.undecided), n=MOST_TURNS))
    sample = ngettext(
        "This is a sample of {n} fight, and not exact.",
        "This is a sample of {n} fights, and not exact.",
        figures.fights,
    )
    return sentences(*lines, sample.format(n=grouped(figures.fights)))


def assumptions(game: GameName) -> str:
    lines = [
        _("Everybody takes the attack with the most boxes to expect, and keeps their target until it drops."),
        _("A new target is a standing enemy, at random."),
    ]
    if game == "sr2d6":
        return sentences(*lines, _("Spells are cast at the sheet's Force. Nobody flees or heals."))
    return sentences(
        *lines,
        _("Spells are cast at a Force of the caster's Magic, and empty guns are reloaded."),
        _("Melee needs {distance} or less: who has nothing else runs there.").format(
            distance=metres(MELEE_REACH)
        ),
        _("Nobody spends Edge, flees, heals, takes full defence, throws a grenade or summons."),
    )


def _line(fight: Fight, event: Event) -> str:
    if isinstance(event, InitiativeRolled):
        return _("{name}: {working}").format(
            name=_("Turn {turn}").format(turn=fight.order.turn),
            working=roll_view(event.outcome, fight.state).detail,
        )
    if not isinstance(event, Applied) or not (actor := fight.roster.get(event.outcome.actor)):
        return ""
    report, result, strike = roll_view(event.outcome, fight.state), event.outcome.sr4, event.outcome.sr2d6
    what, target = "", None
    if strike:
        what, target = strike.outcome.action.name, fight.roster.get(strike.target)
    elif result and result.harms:
        what, target = result.action.caption(), fight.roster.get(result.harms[0].who)
        if (rounds := result.action.cost.rounds) > 1:
            what = ngettext("{weapon}, {n} round", "{weapon}, {n} rounds", rounds).format(
                weapon=what, n=rounds
            )
    attack = _("{means} against {name}.").format(means=what, name=target.name) if target else ""
    drain = drain_words(result) if result and result.drain else ""
    return _("{name}: {working}").format(
        name=actor.name, working=sentences(attack, f"{report.headline}.", drain)
    )


def story(tactics: Tactics[Any], seed: int, watcher: Watcher) -> list[str]:
    """The fight of that seed, with a line for each action."""
    lines: list[str] = []

    def note(fight: Fight, events: list[Event]) -> None:
        watcher(fight, events)
        if len(lines) < MOST_LINES:
            lines.extend(filter(None, (_line(fight, event) for event in events)))

    winner = play(tactics, seed, note).winner
    return [*lines, *(["…"] if len(lines) >= MOST_LINES else []), _(_ENDINGS[winner])]
